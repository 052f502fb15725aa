//! The move that grundy plays.

use grundy_core::{ErrorKind, Player, Result};
use grundy_search::Wanted;
use grundy_walk::Verdict;

use super::Analyst;
use crate::position::{Position, PositionMove};

#[derive(Clone)]
pub(crate) struct Reply {
    pub made: PositionMove,
    /// What the move gives against perfect play, if that was found within the limits.
    pub prospect: Option<Verdict>,
}

impl Analyst<'_> {
    /// `None` if `mover` has no move.
    pub fn reply(
        &mut self,
        position: &Position,
        mover: Player,
        has_swap_rule: bool,
    ) -> Result<Option<Reply>> {
        // A first move is mostly a small one, which leaves the opponent room to err.
        let (firsts, _) = position.some_moves(mover, 1, self.arena, self.budget)?;
        let Some(first) = firsts.into_iter().next() else { return Ok(None) };
        let own =
            position.ask_each_kind(|part| part.reply(position, mover, has_swap_rule, self))?;
        if own.is_some() {
            return Ok(own);
        }
        let solved = self.judge(position, mover).and_then(|finding| {
            Ok((self.best_moves(position, mover, &finding, Wanted::One)?.pop(), finding.verdict))
        });
        Ok(Some(match solved {
            Ok((Some(made), verdict)) => Reply { made, prospect: Some(verdict) },
            Ok((None, Verdict::Loss)) => Reply { made: first, prospect: Some(Verdict::Loss) },
            Err(error) if matches!(error.kind(), ErrorKind::BadInput | ErrorKind::Cancelled) => {
                return Err(error);
            }
            _ => Reply { made: first, prospect: None },
        }))
    }
}
