//! Guesses a rank that shows a winner's progress.
//!
//! It is built greedily from sample moves, a term at a time. Each term rises on no move of the
//! loser's that is still tied, and lets the winner gain from as many positions as possible.

use grundy_core::{Player, Result};
use grundy_expr::{Comparison, Expr, Function, Kind};
use grundy_kernel::conditions::position;
use grundy_kernel::draws::{DrawStatement, Progress};
use grundy_kernel::points::Points;
use grundy_rules::Rules;
use grundy_walk::Verdict;
use rustc_hash::FxHashMap;

use super::chart::{Chart, Mover, Point};
use crate::algebra::{difference, distinct};
use crate::termination;

const MOST_TERMS: usize = 4;
/// So many of a loser's moves from one position are answered.
const MOST_ANSWERED: usize = 24;
/// A rank may be a table of so many positions.
const MOST_LISTED: usize = 40;

/// What a rank must do at some points, which go by their numbers.
#[derive(Default)]
pub(super) struct Demands {
    numbers: FxHashMap<Point, usize>,
    /// The second must not be above the first.
    kept: Vec<(usize, usize)>,
    /// One of the second must be below the first.
    lowered: Vec<(usize, Vec<usize>)>,
}

/// Who is to make progress, and whether by each turn or by each round.
pub(super) struct Race<'a> {
    pub statement: &'a DrawStatement,
    pub winner: Player,
    pub is_by_rounds: bool,
}

impl Race<'_> {
    pub fn progress(&self, rank: Vec<Expr>) -> Progress {
        if self.is_by_rounds { Progress::EachRound(rank) } else { Progress::EachTurn(rank) }
    }

    fn lost(&self) -> &Expr {
        self.statement.region(self.winner.opponent(), Verdict::Loss)
    }
}

impl Demands {
    fn number(&mut self, point: &[i64]) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(point.to_vec()).or_insert(next)
    }

    pub fn add(&mut self, mover: &mut Mover, race: &Race, point: &[i64]) -> Result<()> {
        let (env, winner) = (mover.env(point), race.winner);
        if race.lost().holds(&env)? {
            let followers = mover.followers(point, winner.opponent())?;
            let last = followers.len().saturating_sub(1);
            for (at, to) in followers.iter().enumerate() {
                if !race.is_by_rounds {
                    let pair = (self.number(point), self.number(to));
                    self.kept.push(pair);
                } else if at.min(last - at) < MOST_ANSWERED / 2 {
                    self.add_reply(mover, race, point, to)?;
                }
            }
        }
        if !race.is_by_rounds && race.statement.region(winner, Verdict::Win).holds(&env)? {
            self.add_reply(mover, race, point, point)?;
        }
        Ok(())
    }

    /// The winner must get below `last` by a move from `point`, unless the game is over.
    fn add_reply(
        &mut self,
        mover: &mut Mover,
        race: &Race,
        last: &[i64],
        point: &[i64],
    ) -> Result<()> {
        let mut good = Vec::new();
        for to in mover.followers(point, race.winner)? {
            if race.lost().holds(&mover.env(&to))? {
                good.push(self.number(&to));
            }
        }
        let last = self.number(last);
        self.lowered.extend((!good.is_empty()).then_some((last, good)));
        Ok(())
    }

    /// `like` has the axes.
    pub fn rank(&self, terms: &[Expr], like: &Points) -> Option<Vec<Expr>> {
        let mut points = like.select(&[]);
        points.columns.iter_mut().for_each(|column| column.resize(self.numbers.len(), 0));
        for (point, &at) in &self.numbers {
            points.columns.iter_mut().zip(point).for_each(|(column, &number)| column[at] = number);
        }
        let column = |term| points.column(term).ok().filter(|it| it.iter().all(|&n| n >= 0));
        let columns: Vec<_> = terms.iter().filter_map(|term| Some((term, column(term)?))).collect();
        let (mut kept, mut lowered, mut rank) =
            (self.kept.clone(), self.lowered.clone(), Vec::new());
        while !lowered.is_empty() {
            let gain = |values: &[i64]| {
                kept.iter().all(|&(from, to)| values[to] <= values[from]).then_some(())?;
                let mut gains = 0;
                for (from, good) in &lowered {
                    let least = good.iter().map(|&to| values[to]).min()?;
                    (least <= values[*from]).then_some(())?;
                    gains += usize::from(least < values[*from]);
                }
                let frees = kept.iter().any(|&(from, to)| values[to] < values[from]);
                (gains > 0 || frees).then_some(gains)
            };
            let usable = columns.iter().rev().filter_map(|it| Some((gain(&it.1)?, it)));
            let (_, (term, values)) = usable.max_by_key(|it| it.0)?;
            (rank.len() < MOST_TERMS).then(|| rank.push((*term).clone()))?;
            kept.retain(|&(from, to)| values[to] == values[from]);
            lowered.retain_mut(|(from, good)| {
                let is_tied = good.iter().all(|&to| values[to] >= values[*from]);
                good.retain(|&to| values[to] == values[*from]);
                is_tied
            });
        }
        Some(rank)
    }
}

/// Those of a measure, and the distances to where play ends.
pub(super) fn terms(rules: &Rules, statement: &DrawStatement) -> Vec<Expr> {
    let mut terms = termination::terms(rules);
    let regions = statement.sides.iter().map(|side| &side.regions[Verdict::Loss as usize]);
    for condition in rules.ends_when.iter().chain(regions) {
        condition.visit(&mut |node| {
            if let Kind::Compare(Comparison::Equal, a, b) = &node.kind {
                terms.push(Expr::call(Function::Abs, [difference(a, b)]));
            }
        });
    }
    distinct(terms)
}

/// The length of play from each of a few losses, which is a rank for rounds.
pub(super) fn listed(rules: &Rules, race: &Race, chart: &mut Chart) -> Option<Expr> {
    let lost = chart.points.satisfying(race.lost()).ok()?;
    (lost.len() <= MOST_LISTED && rules.parameters.is_empty()).then_some(())?;
    let mut by_length = std::collections::BTreeMap::<u32, Vec<Expr>>::new();
    for at in lost {
        let point = chart.points.point(at);
        let is_here = Expr::all(position(rules).into_iter().zip(&point).map(|(x, &n)| x.equals(n)));
        by_length
            .entry(chart.length(point, race.winner.opponent())? / 2)
            .or_default()
            .push(is_here);
    }
    let (longest, _) = by_length.pop_last()?;
    let cases = by_length.into_iter();
    Some(
        cases.rfold(longest.into(), |later, (rounds, at)| {
            Expr::if_else(Expr::any(at), rounds, later)
        }),
    )
}
