//! Patterns in a row or a word: where their members and runs lie, and what a move leaves.

use grundy_expr::Expr;

use super::names::{self, INDEX};
use super::{Item, Scene, View};
use crate::Checked;
use crate::refusal::require;

/// Each new member that may vanish doubles the cases.
const MOST_VANISHING: usize = 4;

/// The places from `first` to `last`. It has none if `last` is one less.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub first: Expr,
    pub last: Expr,
    /// How many of the pattern's members stand before it.
    after_members: i64,
}

/// A part of what a move leaves.
#[derive(Clone, Debug)]
pub(super) enum Piece {
    Run(usize),
    Member(Expr),
}

impl Run {
    pub fn has(&self, index: Expr) -> Expr {
        index.clone().at_least(&self.first).and(index.at_most(&self.last))
    }

    pub fn length(&self) -> Expr {
        self.last.clone() + 1 - &self.first
    }
}

fn shifted(term: Expr, by: i64) -> Expr {
    match by {
        0 => term,
        1.. => term + by,
        _ => term - -by,
    }
}

impl Scene<'_> {
    /// Assumes that `members` lie as the pattern has them, and gives its runs.
    pub(super) fn fit_row(&mut self, is_run: &[bool], members: &[usize]) -> Checked<Vec<Run>> {
        require(!is_run.windows(2).any(|it| it[0] && it[1]), "a pattern has two runs together")?;
        let length = self.length(&self.at.list.clone())?;
        let (mut runs, mut next, mut seen) = (Vec::new(), Expr::from(1), 0);
        for (at, _) in is_run.iter().enumerate().filter(|(_, is_run)| !**is_run) {
            let place = names::place(members[seen]);
            if at > 0 && is_run[at - 1] {
                self.assume(place.clone().at_least(&next));
                runs.push(Run { first: next, last: place.clone() - 1, after_members: seen as i64 });
            } else {
                self.assume(place.clone().equals(next));
            }
            (next, seen) = (place + 1, seen + 1);
        }
        match is_run.last() {
            Some(true) => runs.push(Run { first: next, last: length, after_members: seen as i64 }),
            _ => self.assume(next.equals(length + 1)),
        }
        Ok(runs)
    }

    /// All members but these, as they are.
    pub(super) fn without(&self, members: &[usize]) -> View {
        let covered = self.members.iter().copied().filter(|it| !members.contains(it)).collect();
        View { covered, is_ordered: false, ..self.at.list.clone() }
    }

    pub(super) fn run_view(&self, run: &Run, members: &[usize]) -> View {
        let index = Expr::name(INDEX);
        let general = Item {
            is_present: run.has(index.clone()),
            index: index + 1 - &run.first,
            ..Item::unchanged()
        };
        View { general: Some(general), is_ordered: true, ..self.without(members) }
    }

    /// The rows that `pieces` make, each with when. There are several if a 0 vanishes.
    pub(super) fn rows_of(
        &self,
        pieces: &[Piece],
        runs: &[Run],
        members: &[usize],
    ) -> Checked<Vec<(Expr, View)>> {
        let may_vanish = self.game.played.book.is_without_0();
        let mut cases = vec![(Expr::from(true), Vec::new())];
        for piece in pieces {
            let mut vanished = Vec::new();
            for (when, kept) in &mut cases {
                if let (Piece::Member(value), true) = (piece, may_vanish) {
                    vanished.push((when.clone().and(value.clone().equals(0)), Vec::clone(kept)));
                    *when = when.clone().and(value.clone().differs(0));
                }
                kept.push(piece.clone());
            }
            cases.extend(vanished);
            require(cases.len() <= 1 << MOST_VANISHING, "a move makes too many members")?;
        }
        cases
            .into_iter()
            .map(|(when, kept)| Ok((when, self.row_of(&kept, runs, members)?)))
            .collect()
    }

    fn row_of(&self, pieces: &[Piece], runs: &[Run], members: &[usize]) -> Checked<View> {
        let (index, mut own) = (Expr::name(INDEX), Vec::new());
        // Each run that is kept, with the new place of its members.
        let mut kept: Vec<(usize, Expr)> = Vec::new();
        for piece in pieces {
            let made = own.len() as i64;
            match piece {
                Piece::Member(value) => {
                    let place =
                        kept.iter().fold(Expr::from(made + 1), |sum, it| sum + runs[it.0].length());
                    own.push(Item::new(place, value.clone()));
                }
                &Piece::Run(run) => {
                    require(
                        kept.last().is_none_or(|it| it.0 < run),
                        "a move reorders or repeats runs",
                    )?;
                    let dropped = (0..run).filter(|at| kept.iter().all(|it| it.0 != *at));
                    let place = shifted(index.clone(), made - runs[run].after_members);
                    kept.push((run, dropped.fold(place, |place, at| place - runs[at].length())));
                }
            }
        }
        let is_present = match kept.len() == runs.len() {
            true => true.into(),
            false => Expr::any(kept.iter().map(|it| runs[it.0].has(index.clone()))),
        };
        let place = kept.iter().rev().fold(None, |later, (run, place)| match later {
            Some(later) if later != *place => {
                Some(Expr::if_else(index.clone().at_most(&runs[*run].last), place, later))
            }
            _ => Some(place.clone()),
        });
        let general = place.map(|index| Item { is_present, index, ..Item::unchanged() });
        Ok(View { general, own, is_ordered: true, ..self.without(members) })
    }
}
