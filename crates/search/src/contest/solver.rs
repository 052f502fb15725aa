//! How a contest goes whose play always ends, how soon, and by which moves.

use std::path::Path;

use grundy_core::{Budget, Error, Result};
use grundy_walk::Verdict;

use super::{Contest, Score};
use crate::engine::Worker;
use crate::{BoardSolver, Wanted};

/// The most moves to an end that counts as near.
const NEAR: u32 = 32;

/// Searches one contest, which must be passed to every call, and keeps what it learns.
#[derive(Default)]
pub struct ContestSolver(BoardSolver);

impl ContestSolver {
    /// As [`BoardSolver::keep_checkpoint`], for the rules written in `edition`.
    pub fn keep_checkpoint(
        &mut self,
        path: &Path,
        title: &str,
        edition: &str,
        budget: &Budget,
    ) -> Result<()> {
        self.0.resume(path, title, edition, budget)
    }

    pub fn close_checkpoint(&mut self) -> Result<()> {
        self.0.close_checkpoint()
    }

    /// How many positions have been searched.
    pub fn positions(&self) -> u64 {
        self.0.positions()
    }

    pub fn verdict(
        &mut self,
        contest: &dyn Contest,
        position: &[u64],
        budget: &Budget,
    ) -> Result<Verdict> {
        for (aim, verdict) in [(Score::WIN, Verdict::Win), (Score::DRAW, Verdict::Draw)] {
            if self.reaches(contest, position, aim, budget)? {
                return Ok(verdict);
            }
        }
        Ok(Verdict::Loss)
    }

    /// How many moves are left, unless it is a draw. No play is longer than `longest`.
    pub fn length(
        &mut self,
        contest: &dyn Contest,
        position: &[u64],
        longest: Option<u32>,
        budget: &Budget,
    ) -> Result<Option<u32>> {
        let verdict = self.verdict(contest, position, budget)?;
        if verdict == Verdict::Draw {
            return Ok(None);
        }
        let mut is_over_within = |moves: u32| -> Result<bool> {
            if longest.is_some_and(|longest| longest <= moves) {
                return Ok(true);
            }
            let reaches =
                self.reaches(contest, position, Score::parting(moves, verdict), budget)?;
            Ok(Verdict::from_wins(reaches) == verdict)
        };
        let (mut too_few, mut enough) = (0, 1);
        while !is_over_within(enough)? {
            (too_few, enough) = (enough, 2 * enough);
            if enough > Score::LONGEST {
                return Err(Error::unsettled("play goes on too long to count its moves"));
            }
        }
        while too_few + 1 < enough {
            let middle = too_few.midpoint(enough);
            *(if is_over_within(middle)? { &mut enough } else { &mut too_few }) = middle;
        }
        Ok(Some(enough))
    }

    /// The place of the first of `positions` to have one of `verdicts` soonest, that verdict
    /// and its length, if a search of about `effort` positions finds any. Play may be
    /// endless, as it is followed only so far.
    pub(super) fn near_end(
        contest: &dyn Contest,
        positions: &[&[u64]],
        verdicts: &[Verdict],
        effort: u64,
        budget: &Budget,
    ) -> Result<Option<(usize, Verdict, u32)>> {
        let (mut solver, alone) = (BoardSolver::new(), budget.clone().with_threads(1));
        for moves in 1..=NEAR {
            for (place, position) in positions.iter().enumerate() {
                for &verdict in verdicts {
                    let aim = Score::parting(moves, verdict);
                    let left = effort.saturating_sub(solver.positions());
                    let job = |worker: &mut Worker| worker.reaches(contest, position, aim);
                    let Some(reaches) = solver.attempt(left, &alone, &job)? else {
                        return Ok(None);
                    };
                    if Verdict::from_wins(reaches) == verdict {
                        return Ok(Some((place, verdict, moves)));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The places of those `options` by which the player who moves to them wins.
    pub fn winning(
        &mut self,
        contest: &dyn Contest,
        options: &[Vec<u64>],
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Vec<usize>> {
        let aim = Score::WIN.counter();
        self.0.unanswered((0..options.len()).collect(), wanted, budget, &|worker, &at| {
            worker.reaches(contest, &options[at], aim)
        })
    }

    fn reaches(
        &mut self,
        contest: &dyn Contest,
        position: &[u64],
        aim: Score,
        budget: &Budget,
    ) -> Result<bool> {
        self.0.finish(budget, &|worker| worker.reaches(contest, position, aim))
    }
}
