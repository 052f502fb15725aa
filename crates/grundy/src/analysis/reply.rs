//! The move that grundy plays.

use grundy_core::{ErrorKind, Player, Result};
use grundy_search::Wanted;
use grundy_walk::Verdict;

use super::Analyst;
use crate::position::{Position, PositionMove};

/// So many moves, and answers to each, are looked at for an ending.
const MOST_HEEDED: usize = 100;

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
        let (first, at_once) =
            self.heed_endings(position, mover)?.unwrap_or((first, Verdict::Draw));
        if at_once == Verdict::Win {
            return Ok(Some(Reply { made: first, prospect: Some(Verdict::Win) }));
        }
        let solved = self.judge(position, mover).and_then(|finding| {
            let made = match finding.verdict {
                Verdict::Loss if position.may_be_endless() && !finding.basis.makes_progress() => {
                    self.timed_move(position, mover)?
                }
                _ => self.best_moves(position, mover, &finding, Wanted::One)?.pop(),
            };
            Ok((made, finding.verdict))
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

    /// In a game with endings, the move that does best in the next two turns, and how it
    /// does: a draw stands for all that is not yet won or lost.
    pub fn heed_endings(
        &mut self,
        position: &Position,
        mover: Player,
    ) -> Result<Option<(PositionMove, Verdict)>> {
        if position.endings().is_none() {
            return Ok(None);
        }
        let (mut best, other) = (None, mover.opponent());
        for made in position.some_moves(mover, MOST_HEEDED, self.arena, self.budget)?.0 {
            let mut verdict = made.to.ending(other)?.map_or(Verdict::Draw, Verdict::opposite);
            for answer in made.to.some_moves(other, MOST_HEEDED, self.arena, self.budget)?.0 {
                verdict = verdict.min(answer.to.ending(mover)?.unwrap_or(Verdict::Draw));
            }
            if best.as_ref().is_none_or(|&(_, so_far)| verdict > so_far) {
                best = Some((made, verdict));
            }
        }
        Ok(best)
    }
}
