//! What can be known of a position and its moves in the time allowed.

use std::collections::HashMap;
use std::time::Duration;

use grundy_core::{ErrorKind, Player, Result};
use grundy_search::Wanted;
use grundy_walk::Verdict;
use serde::Serialize;

use super::Moves;
use crate::analysis::{Analyst, Reason};
use crate::position::{Position, PositionMove};
use crate::request::Judged;

const TIME_WITHOUT_LIMIT: Duration = Duration::from_secs(60);
/// Each move gets this long at first, so that a hard one cannot hide the easy ones.
const FIRST_TURN: Duration = Duration::from_millis(4);

/// All for the player to move. `None` is not known.
#[derive(Default, Serialize)]
pub(super) struct Known {
    verdict: Option<Verdict>,
    /// The argument for it, if it rests on a theorem.
    theorem: Option<String>,
    /// One for each listed move.
    moves: Vec<Option<Verdict>>,
    /// The place among them of a move that wins, or else draws.
    best: Option<usize>,
}

impl Known {
    /// The best move is added to `moves` if they lack it.
    pub fn find(
        position: &Position,
        mover: Player,
        moves: &mut Moves,
        which: Judged,
        analyst: &mut Analyst,
    ) -> Result<Self> {
        // The rest of the time is for writing the answer.
        let time = analyst.budget.time_left().unwrap_or(TIME_WITHOUT_LIMIT).mul_f32(0.7);
        let budget = &analyst.budget.clone().with_time(time);
        let hurried = &mut Analyst { tables: analyst.tables, arena: analyst.arena, budget };
        let mut known = Self::default();
        let finding = attempt(hurried, time / 2, |it| it.judge(position, mover))?;
        if let Some(finding) = finding {
            known.verdict = Some(finding.verdict);
            known.theorem = finding.basis.reason(position).ok().and_then(argument);
            let best = attempt(hurried, time / 3, |it| {
                it.best_moves(position, mover, &finding, Wanted::One)
            });
            if let Some(best) = best?.and_then(|mut best| best.pop()) {
                let listed = moves.made.iter().position(|made| made.to == best.to);
                known.best = Some(listed.unwrap_or(moves.made.len()));
                if listed.is_none() {
                    moves.add(best, hurried.arena, analyst.budget)?;
                }
            }
        }
        known.moves = vec![known.verdict.filter(|&it| it == Verdict::Loss); moves.made.len()];
        if let Some(best) = known.best {
            known.moves[best] = known.verdict;
        }
        known.try_each(&moves.made, mover, which, hurried)?;
        known.conclude(moves.is_complete);
        Ok(known)
    }

    fn try_each(
        &mut self,
        moves: &[PositionMove],
        mover: Player,
        which: Judged,
        analyst: &mut Analyst,
    ) -> Result<()> {
        let (mut settled, mut turn) = (HashMap::new(), FIRST_TURN);
        while self.moves.contains(&None) && turn < TIME_WITHOUT_LIMIT {
            for (at, made) in moves.iter().enumerate() {
                if which == Judged::Best && self.best.is_some() || analyst.budget.check().is_err() {
                    return Ok(());
                }
                let same = settled.entry(made.to.unordered()).or_insert(None);
                *same = same.or(self.moves[at]);
                if same.is_none() {
                    let reply = attempt(analyst, turn, |it| it.verdict(&made.to, mover.opponent()));
                    *same = reply?.map(Verdict::opposite);
                }
                self.moves[at] = *same;
                if *same == Some(self.verdict.unwrap_or(Verdict::Win)) {
                    self.best.get_or_insert(at);
                }
            }
            turn *= 4;
        }
        Ok(())
    }

    /// One winning move settles the position, and so do all the moves together.
    fn conclude(&mut self, are_all_listed: bool) {
        let greatest = self.moves.iter().copied().max().flatten();
        if greatest == Some(Verdict::Win) || are_all_listed && !self.moves.contains(&None) {
            self.verdict = self.verdict.or(greatest);
        }
        let is_best = |&it: &Option<Verdict>| it == self.verdict && it > Some(Verdict::Loss);
        self.best = self.best.or_else(|| self.moves.iter().position(is_best));
    }
}

/// `None` if it reaches any limit.
fn attempt<T>(
    analyst: &mut Analyst,
    time: Duration,
    work: impl FnOnce(&mut Analyst) -> Result<T>,
) -> Result<Option<T>> {
    match analyst.within(time, work) {
        Err(error) if error.is_limit() && error.kind() != ErrorKind::Cancelled => Ok(None),
        result => result,
    }
}

/// Without the command that proves it.
fn argument(reason: Reason) -> Option<String> {
    let text = match reason {
        Reason::Stealing(text) => format!("That is known by strategy stealing. {text}"),
        Reason::Argument { method, sentences } if method != "theorem" => sentences.join(" "),
        _ => return None,
    };
    Some(text.split_once(" (`").map_or(text.clone(), |(sentence, _)| format!("{sentence}.")))
}
