//! A sum that the mirror leaves, too large to search, in a game whose values are unknown.
//! Equal parts cancel, and so does a P-position.

use std::collections::HashMap;
use std::sync::Arc;

use grundy_core::{Error, Outcome, Player, Result};
use grundy_prove::{Goal, Oracle, Want};
use grundy_search::Wanted;
use num_bigint::BigInt;

use super::knowledge::{Knowledge, LARGE_HEAP};
use super::part::RulePart;
use crate::analysis::{Analyst, Basis, Finding, Reason};
use crate::part::PartMove;
use crate::position::Position;

struct Cancelling {
    oracle: Arc<Oracle>,
    /// The one part that does not cancel, and its index.
    left_over: Option<(usize, RulePart)>,
}

/// `parts` are of the game of `first`, in normal play. `None` unless all but one cancel.
pub(super) fn finding(
    first: &RulePart,
    parts: Vec<Vec<BigInt>>,
    analyst: &mut Analyst,
) -> Result<Option<Finding>> {
    let is_large = parts.iter().flatten().any(|number| *number > LARGE_HEAP.into());
    if !is_large || !first.rules().splits() || !first.rules().is_impartial() {
        return Ok(None);
    }
    let knowledge = Knowledge::of(&first.of, analyst.tables, analyst.budget);
    let Some(oracle) = knowledge.by_mirror(analyst.budget)? else { return Ok(None) };
    let mut unpaired = HashMap::new();
    for (index, part) in parts.into_iter().enumerate() {
        if unpaired.remove(&part).is_none() && oracle.outcome(&part)? == Outcome::Next {
            unpaired.insert(part, index);
        }
    }
    if unpaired.len() > 1 {
        return Ok(None);
    }
    let left_over = unpaired
        .into_iter()
        .next()
        .map(|(numbers, index)| (index, RulePart { numbers, ..first.clone() }));
    Ok(Some(Finding::new(left_over.is_some(), Cancelling { oracle, left_over })))
}

impl Basis for Cancelling {
    fn winning_moves(
        &self,
        _: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let Some((index, part)) = self.left_over.as_ref().filter(|_| wanted == Wanted::One) else {
            return Err(Error::unsettled(
                "the mirror gives one winning move, and there may be others",
            )
            .with_help("leave out --all-moves"));
        };
        let moves =
            self.oracle.moves(&part.numbers, mover, &Goal::Win, Want::One, analyst.budget)?;
        Ok(moves.into_iter().map(|parts| (*index, part.move_leaving(parts))).collect())
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        let rest = match self.left_over {
            Some(_) => {
                "One part is left, and by a theorem proved for every size it is an N-position."
            }
            None => "Nothing else is left.",
        };
        let sentences = vec![format!(
            "Equal parts cancel, as each move in one can be copied in the other, and so do P-positions. {rest}"
        )];
        Ok(Reason::Argument { method: "theorem".to_owned(), sentences })
    }
}
