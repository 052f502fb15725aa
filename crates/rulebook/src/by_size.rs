//! The positions of a game with lists of any length, by how much they hold.

use grundy_core::Result;
use grundy_core::effort::{STEP, spend};
use grundy_expr::term::Datum;

use crate::{Field, FieldKind, Game, State};

type Take<'a, T> = &'a mut dyn FnMut(&[T]) -> Result<()>;

impl Game {
    /// The legal ones whose numbers add up to `size`; with their length, unless `without 0`.
    pub fn lists_of_size(&self, size: u64) -> Result<Vec<State>> {
        let (least, mut states) = (u64::from(self.book().is_without_0()), Vec::new());
        fields(self.book().fields(), least, size, &mut Vec::new(), &mut |values| {
            if let Some(state) = self.state_of(values.to_vec())
                && self.is_legal(&state)?
            {
                states.push(state);
            }
            Ok(())
        })?;
        Ok(states)
    }
}

/// Each way to give `open` their values, of this size. A member counts one more than it is
/// above the `least`.
fn fields(
    open: &[Field],
    least: u64,
    size: u64,
    so_far: &mut Vec<Datum>,
    take: Take<Datum>,
) -> Result<()> {
    let Some((field, later)) = open.split_first() else { return take(so_far) };
    for own in if later.is_empty() { size } else { 0 }..=size {
        let mut go_on = |value| {
            so_far.push(value);
            let done = fields(later, least, size - own, so_far, take);
            so_far.pop();
            done
        };
        if field.kind == FieldKind::Number {
            go_on(Datum::from(own as i64))?;
            continue;
        }
        weights(own, field.kind == FieldKind::Bag, &mut Vec::new(), &mut |weights| {
            go_on(Datum::list_of(weights.iter().map(|weight| (weight - 1 + least).into())))
        })?;
    }
    Ok(())
}

/// Each way to add positive numbers to `so_far`, with this sum.
fn weights(sum: u64, must_rise: bool, so_far: &mut Vec<u64>, take: Take<u64>) -> Result<()> {
    spend(STEP)?;
    if sum == 0 {
        return take(so_far);
    }
    for weight in so_far.last().copied().filter(|_| must_rise).unwrap_or(1)..=sum {
        so_far.push(weight);
        weights(sum - weight, must_rise, so_far, take)?;
        so_far.pop();
    }
    Ok(())
}
