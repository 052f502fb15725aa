//! How long a game lasts, if the winner hurries and the loser delays, and by which moves.

use grundy_core::{Player, Result};
use grundy_search::Wanted;
use grundy_walk::Verdict;

use super::{Analyst, Finding};
use crate::position::{Position, PositionMove};

impl Analyst<'_> {
    /// How many moves are left. It is `None` for a draw that may go on for ever.
    pub fn length(&mut self, position: &Position, mover: Player) -> Result<Option<u32>> {
        let is_endless = position.may_be_endless();
        if is_endless && self.verdict(position, mover)? == Verdict::Draw {
            return Ok(None);
        }
        match position.ask_each_kind(|part| part.length(position, mover, self))? {
            Some(length) => Ok(Some(length)),
            None if is_endless => {
                Ok(self.time_backwards(position, mover, u32::MAX)?.map(|(_, length)| length))
            }
            None => self.length_by_walk(position, mover).map(Some),
        }
    }

    /// The first move that keeps both the verdict and the length, if there is a length.
    pub fn timed_move(
        &mut self,
        position: &Position,
        mover: Player,
    ) -> Result<Option<PositionMove>> {
        let Some(left) = self.length(position, mover)?.and_then(|length| length.checked_sub(1))
        else {
            return Ok(None);
        };
        let Finding { verdict, basis } = self.judge(position, mover)?;
        if verdict == Verdict::Win
            && basis.hurries()
            && let Some((index, made)) =
                basis.winning_moves(position, mover, Wanted::One, self)?.pop()
        {
            return position.making(index, made, self.arena, self.budget).map(Some);
        }
        let (verdict, other) = (verdict.opposite(), mover.opponent());
        let is_walked =
            position.ask_each_kind(|part| part.length(position, mover, self))?.is_none();
        // An endless game may never be settled, so it is searched only so far ahead. The move
        // is mostly known already, and needs no looking ahead at all.
        for ahead in [0, left] {
            let every_part = 0..position.parts.len();
            let found =
                self.moves_to(position, every_part, mover, Wanted::One, |analyst, to| {
                    if is_walked && to.may_be_endless() {
                        return Ok(
                            analyst.time_backwards(to, other, ahead)? == Some((verdict, left))
                        );
                    }
                    Ok(analyst.verdict(to, other)? == verdict
                        && analyst.length(to, other)? == Some(left))
                })?;
            if let Some((index, made)) = found.into_iter().next() {
                return position.making(index, made, self.arena, self.budget).map(Some);
            }
        }
        Ok(None)
    }

    /// Orders `mover`'s `moves` by how far each is from keeping the length of `position`.
    pub fn sort_by_length(
        &mut self,
        position: &Position,
        mover: Player,
        moves: Vec<PositionMove>,
    ) -> Result<Vec<PositionMove>> {
        let Some(length) = self.length(position, mover)? else { return Ok(moves) };
        let timed = moves.into_iter().map(|made| {
            let after = self.length(&made.to, mover.opponent())?;
            Ok((after.map(|after| length.abs_diff(after + 1)), made))
        });
        let mut timed = timed.collect::<Result<Vec<_>>>()?;
        timed.sort_by_key(|&(gap, _)| gap);
        Ok(timed.into_iter().map(|(_, made)| made).collect())
    }
}
