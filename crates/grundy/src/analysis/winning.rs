//! The moves that win, or else draw.

use grundy_core::{Error, ErrorKind, Player, Result};
use grundy_search::Wanted;
use grundy_values::Value;
use grundy_walk::Verdict;
use num_bigint::{BigInt, BigUint};

use super::values::LARGE_NIMBER;
use super::{Analyst, Basis, Finding, MOST_OPTIONS, Reason};
use crate::part::{Part, PartMove, Playable};
use crate::position::{Position, PositionMove};

/// The parts' values, in order.
pub(super) struct ByValues(pub Vec<Value>);

impl Basis for ByValues {
    fn winning_moves(
        &self,
        sum: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let (values, budget) = (&self.0, analyst.budget);
        let total = analyst.arena.sum_if_cheap(values, budget);
        let found = in_parts(0..sum.parts.len(), wanted, |index| {
            let rest =
                total.and_then(|total| analyst.arena.subtract(total, values[index], budget).ok());
            let rest = rest.map_or_else(
                || [&values[..index], &values[index + 1..]].concat(),
                |rest| vec![rest],
            );
            match sum.parts[index].aimed_moves(&rest, mover, wanted, analyst)? {
                Some(moves) => Ok(moves),
                None => analyst.moves_that(&sum.parts[index], mover, wanted, |analyst, to| {
                    let after = analyst.values(to)?;
                    analyst.is_won_by_moving_to(&after, &rest, mover)
                }),
            }
        })?;
        if found.is_empty() {
            return Err(Error::unsettled(format!(
                "{mover} wins moving first, but the move was not found"
            )));
        }
        Ok(found)
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        Ok(Reason::Values(self.0.clone()))
    }
}

/// The moves that `find` gives in the parts at `indices`, until there are enough.
fn in_parts(
    indices: impl IntoIterator<Item = usize>,
    wanted: Wanted,
    mut find: impl FnMut(usize) -> Result<Vec<PartMove>>,
) -> Result<Vec<(usize, PartMove)>> {
    let (mut found, mut doubt) = (Vec::new(), None);
    for index in indices {
        match find(index) {
            // Another part may have a move that is easier to find.
            Err(error) if wanted == Wanted::One && error.kind() == ErrorKind::Unsettled => {
                doubt.get_or_insert(error);
            }
            moves => found.extend(moves?.into_iter().map(|made| (index, made))),
        }
        if wanted == Wanted::One && !found.is_empty() {
            return Ok(found);
        }
    }
    doubt.map_or(Ok(found), Err)
}

impl Analyst<'_> {
    /// One or all of the moves that keep `finding`, unless it is a loss. There may be
    /// none: if the game is over, or if only strategy stealing is known. In an endless game
    /// a slow win might never come, so the quickest is first.
    pub fn best_moves(
        &mut self,
        position: &Position,
        mover: Player,
        finding: &Finding,
        wanted: Wanted,
    ) -> Result<Vec<PositionMove>> {
        let every_part = 0..position.parts.len();
        let has_own = finding.basis.makes_progress();
        let must_hurry = finding.verdict == Verdict::Win && position.may_be_endless() && !has_own;
        if must_hurry && wanted == Wanted::One {
            return Ok(Vec::from_iter(self.timed_move(position, mover)?));
        }
        let moves = match finding.verdict {
            _ if wanted == Wanted::One
                && let Some(known) = finding.basis.known_move() =>
            {
                vec![known]
            }
            Verdict::Win => finding.basis.winning_moves(position, mover, wanted, self)?,
            Verdict::Draw if has_own => {
                finding.basis.winning_moves(position, mover, wanted, self)?
            }
            Verdict::Draw => self.leaving(Verdict::Draw, position, every_part, mover, wanted)?,
            Verdict::Loss => Vec::new(),
        };
        let in_position = |(index, made)| {
            self.budget.check()?;
            position.making(index, made, self.arena, self.budget)
        };
        let moves = moves.into_iter().map(in_position).collect::<Result<_>>()?;
        if must_hurry { self.sort_by_length(position, mover, moves) } else { Ok(moves) }
    }

    /// The winning moves in the parts at `indices`, by trying each.
    pub fn by_trial(
        &mut self,
        position: &Position,
        indices: impl IntoIterator<Item = usize>,
        mover: Player,
        wanted: Wanted,
    ) -> Result<Vec<(usize, PartMove)>> {
        self.leaving(Verdict::Loss, position, indices, mover, wanted)
    }

    /// The moves that leave the opponent with `verdict`.
    fn leaving(
        &mut self,
        verdict: Verdict,
        position: &Position,
        indices: impl IntoIterator<Item = usize>,
        mover: Player,
        wanted: Wanted,
    ) -> Result<Vec<(usize, PartMove)>> {
        self.moves_to(position, indices, mover, wanted, |analyst, to| {
            Ok(analyst.verdict(to, mover.opponent())? == verdict)
        })
    }

    /// The moves in the parts at `indices` that leave a position that `is_good`.
    pub(super) fn moves_to(
        &mut self,
        position: &Position,
        indices: impl IntoIterator<Item = usize>,
        mover: Player,
        wanted: Wanted,
        mut is_good: impl FnMut(&mut Self, &Position) -> Result<bool>,
    ) -> Result<Vec<(usize, PartMove)>> {
        in_parts(indices, wanted, |index| {
            self.moves_that(&position.parts[index], mover, wanted, |analyst, to| {
                is_good(analyst, &position.replacing(index, to))
            })
        })
    }

    fn moves_that(
        &mut self,
        part: &Part,
        mover: Player,
        wanted: Wanted,
        mut is_good: impl FnMut(&mut Self, &[Part]) -> Result<bool>,
    ) -> Result<Vec<PartMove>> {
        let mut found = Vec::new();
        for made in part.moves(mover, self.arena, self.budget)? {
            let made = made?;
            self.budget.check()?;
            if is_good(self, &made.to)? {
                found.push(made);
                if wanted == Wanted::One {
                    break;
                }
            }
        }
        Ok(found)
    }

    fn is_won_by_moving_to(
        &mut self,
        after: &[Value],
        rest: &[Value],
        player: Player,
    ) -> Result<bool> {
        let outcome = self.arena.outcome_of_sum(&[rest, after].concat(), self.budget)?;
        Ok(!outcome.first_wins(player.opponent()))
    }

    /// Whether [`Self::winning_nimbers`] gives all that is wanted. Beside other values,
    /// larger nimbers may win too, so all the winning moves are found by trying each.
    pub fn can_aim_at_nimbers(
        &mut self,
        part: &dyn Playable,
        rest: &[Value],
        mover: Player,
        wanted: Wanted,
    ) -> Result<bool> {
        if wanted == Wanted::One || rest.iter().all(|&value| self.arena.as_nimber(value).is_some())
        {
            return Ok(true);
        }
        part.all_options(mover, MOST_OPTIONS, self.arena, self.budget).map(|_| false)
    }

    /// Nimbers that `player` wins by moving to. Those that cancel the nimbers in
    /// `rest` nearly or wholly are tried, and small ones, which stand for all the
    /// others: past some size, every nimber acts alike.
    pub fn winning_nimbers(&mut self, rest: &[Value], player: Player) -> Result<Vec<BigUint>> {
        let stars = rest.iter().filter_map(|&value| self.arena.as_number_up_star(value));
        let theirs = stars.fold(BigUint::ZERO, |sum, parts| sum ^ parts.nimber);
        if rest.iter().all(|&value| self.arena.as_nimber(value).is_some()) {
            return Ok(vec![theirs]);
        }
        let mut winning = Vec::new();
        for size in
            (0..=LARGE_NIMBER).map(BigUint::from).flat_map(|small| [&theirs ^ &small, small])
        {
            let star = self.arena.nimber(size.clone());
            if !winning.contains(&size) && self.is_won_by_moving_to(&[star], rest, player)? {
                winning.push(size);
            }
        }
        Ok(winning)
    }

    /// The integer that is worst for `player` among those that `player` wins by moving to.
    pub fn least_winning_integer(&mut self, rest: &[Value], player: Player) -> Result<BigInt> {
        let is_right = player == Player::Right;
        let rest = self.arena.sum(rest, self.budget)?.negated_if(is_right);
        // For Left, the sum must be at least 0, so its right stop must be.
        let mut least = (-self.arena.stop(rest, Player::Right, self.budget)?.floor()) - 1u8;
        loop {
            let integer = self.arena.number(least.clone());
            if self.is_won_by_moving_to(&[integer], &[rest], Player::Left)? {
                return Ok(if is_right { -least } else { least });
            }
            least += 1u8;
        }
    }
}
