//! Sums and negatives. Each side of a sum is that side of the sum of those sides.

use grundy_core::{Player, Result};
use grundy_values::Value;
use num_bigint::{BigInt, Sign};
use rustc_hash::FxHashMap;

use crate::draft::Draft;
use crate::store::{Form, Options};
use crate::{Algebra, Loopy};

const ZERO: Form = Form::Short(Value::ZERO);

/// The sums of two forms that are the nodes of a graph, in the order they were met.
#[derive(Default)]
struct Met {
    list: Vec<[Form; 2]>,
    numbers: FxHashMap<[Form; 2], Form>,
}

impl Met {
    fn open(&mut self, pair: [Form; 2]) -> Form {
        *self.numbers.entry(pair).or_insert_with(|| {
            self.list.push(pair);
            Form::Open(self.list.len() as u32 - 1)
        })
    }
}

impl Algebra<'_> {
    pub fn add(&mut self, a: Loopy, b: Loopy) -> Result<Loopy> {
        let onside = self.add_forms(a.0[0], b.0[0], Player::Left)?;
        // A stopper and a short game add up to a stopper.
        let is_stopper = |a: Loopy, b| a.as_short().is_some() && self.is_stopper(b);
        if is_stopper(a, b) || is_stopper(b, a) {
            return Ok(Loopy([onside; 2]));
        }
        Ok(Loopy([onside, self.add_forms(a.0[1], b.0[1], Player::Right)?]))
    }

    pub fn sum(&mut self, terms: &[Loopy]) -> Result<Loopy> {
        // Short games add up far faster among themselves.
        let (short, loopy): (Vec<_>, Vec<_>) = terms.iter().partition(|it| it.as_short().is_some());
        short.into_iter().chain(loopy).try_fold(Value::ZERO.into(), |sum, term| self.add(sum, term))
    }

    /// The upsum if Left is `favoured`, and the downsum if Right is: one [`side`](Self::side)
    /// of `a + b`.
    pub fn side_of_sum(&mut self, a: Loopy, b: Loopy, favoured: Player) -> Result<Loopy> {
        let form = self.add_forms(a.0[favoured as usize], b.0[favoured as usize], favoured)?;
        self.side(Loopy([form; 2]), favoured)
    }

    pub fn negative(&mut self, value: Loopy) -> Result<Loopy> {
        let onside = self.negate(value.0[1], Player::Left)?;
        Ok(Loopy([onside, self.negate(value.0[0], Player::Right)?]))
    }

    /// The sum of `count` copies, or of the negative's.
    pub fn times(&mut self, count: &BigInt, value: Loopy) -> Result<Loopy> {
        if let Some(short) = value.as_short() {
            return Ok(self.arena.times(count, short, self.budget)?.into());
        }
        let value = if count.sign() == Sign::Minus { self.negative(value)? } else { value };
        let mut sum = Loopy::from(Value::ZERO);
        for bit in (0..count.bits()).rev() {
            self.meter.tick()?;
            sum = self.add(sum, sum)?;
            if count.magnitude().bit(bit) {
                sum = self.add(sum, value)?;
            }
        }
        Ok(sum)
    }

    /// How loopy a stopper is: the upsum of it and its negative.
    pub fn degree(&mut self, value: Loopy) -> Result<Loopy> {
        self.stopper(value, "a degree")?;
        let negative = self.negative(value)?;
        self.side_of_sum(value, negative, Player::Left)
    }

    pub(crate) fn add_forms(&mut self, a: Form, b: Form, favoured: Player) -> Result<Form> {
        let are_simplest = self.is_simplest(a) && self.is_simplest(b);
        // A comparison with a large number counts it down, so that is added last.
        for (a, b) in [(a, b), (b, a)] {
            if are_simplest
                && !(self.is_number(a) || self.is_number(b))
                && let Some(number) = self.large_stop(a)?
            {
                let rest = self.add_forms(a, Form::Short(-number), favoured)?;
                let sum = self.add_forms(rest, b, favoured)?;
                return self.add_forms(sum, Form::Short(number), favoured);
            }
        }
        let (mut met, mut nodes) = (Met::default(), Vec::new());
        let root = self.sum_or_node([a, b], favoured, &mut met)?;
        while let Some(&[a, b]) = met.list.get(nodes.len()) {
            let mut options = Options::default();
            for (side, player) in options.iter_mut().zip(Player::BOTH) {
                for (moved, other) in [(a, b), (b, a)] {
                    for option in self.moves_beside(&Draft::default(), moved, other, player)? {
                        side.push(self.sum_or_node([option, other], favoured, &mut met)?);
                    }
                }
            }
            nodes.push(options);
        }
        // Adding a number leaves a simplest form simplest.
        let sums = match are_simplest && (self.is_number(a) || self.is_number(b)) {
            true => self.by_components(&Draft::new(nodes), &mut Self::intern)?,
            false => self.sides(nodes, favoured)?,
        };
        let known = met.list.iter().zip(&sums).map(|(&[a, b], &sum)| ((a, b, favoured), sum));
        self.loops.sums.extend(known);
        Ok(root.within(&sums))
    }

    fn sum_or_node(&mut self, pair: [Form; 2], favoured: Player, met: &mut Met) -> Result<Form> {
        let [a, b] = [pair[0].min(pair[1]), pair[0].max(pair[1])];
        Ok(match (a, b) {
            (Form::Short(a), Form::Short(b)) => Form::Short(self.arena.add(a, b, self.budget)?),
            (ZERO, _) => b,
            (Form::Short(_), _) if self.has_only_passes(b).is_some() => b,
            _ if self.has_only_passes(a) == Some(favoured) => a,
            _ if self.has_only_passes(b) == Some(favoured) => b,
            _ => match self.loops.sums.get(&(a, b, favoured)) {
                Some(&known) => known,
                None => met.open([a, b]),
            },
        })
    }

    /// The negative of a side, which is the side that favours `favoured`.
    pub(crate) fn negate(&mut self, form: Form, favoured: Player) -> Result<Form> {
        let (mut met, mut nodes) = (Met::default(), Vec::new());
        let root = self.negative_or_node(form, &mut met);
        while let Some(&[form, _]) = met.list.get(nodes.len()) {
            let [left, right] = self.both_moves(form)?;
            let mut negative = |option| self.negative_or_node(option, &mut met);
            nodes.push([right, left].map(|side| side.into_iter().map(&mut negative).collect()));
        }
        let negatives = self.sides(nodes, favoured)?;
        self.loops.negatives.extend(met.list.iter().map(|it| it[0]).zip(negatives.iter().copied()));
        Ok(root.within(&negatives))
    }

    fn negative_or_node(&self, form: Form, met: &mut Met) -> Form {
        match form {
            Form::Short(value) => Form::Short(-value),
            _ => self.loops.negatives.get(&form).copied().unwrap_or_else(|| met.open([form, ZERO])),
        }
    }
}
