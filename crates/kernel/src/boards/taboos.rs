//! Patterns of two cells that no move may make, by a `where` or on pain of losing. On a board
//! that has none, that is one more thing which a move asks of the cells around it.

use grundy_expr::term::{Datum, Letter, LetterSet, Offset, Op, Term, Ways};
use grundy_logic::Formula;

use super::case::{CELL, Case, any_cell, at};
use super::terms::{Reader, UNREAD, is_on, unread};
use crate::Checked;

/// A cell with one of the first letters, and at `offset` from it one of the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Taboo {
    sets: [LetterSet; 2],
    offset: Offset,
}

impl Taboo {
    /// The cells from which the first cell is one that `has` a letter of the first set.
    fn is_beside(self, has: &dyn Fn(Letter) -> Formula, reader: &Reader) -> Formula {
        let [row, col] = any_cell();
        let first = [row - self.offset.0, col - self.offset.1];
        at(reader.any_of(self.sets[0], has), &first).and(is_on(&first, &reader.sides))
    }

    /// That it is nowhere among the cells that `has` gives letters.
    pub fn is_absent(self, has: &dyn Fn(Letter) -> Formula, reader: &Reader) -> Formula {
        let is_here = self.is_beside(has, reader).and(reader.any_of(self.sets[1], has));
        !Formula::exists(CELL, is_here.and(is_on(&any_cell(), &reader.sides)))
    }

    /// Keeps `case` from writing the first cell of it. Its reverse sees to the second.
    pub fn restrict(self, case: &mut Case, reader: &Reader) {
        let writes = |letter| case.writes(letter);
        let beside = self.is_beside(&writes, reader).and(!case.written());
        case.when = case.when.clone().and(self.is_absent(&writes, reader));
        for (_, forbids) in (0..).zip(&mut case.forbids).filter(|it| self.sets[1].has(it.0)) {
            *forbids = forbids.clone().or(beside.clone());
        }
    }
}

impl Reader {
    fn any_of(&self, set: LetterSet, has: &dyn Fn(Letter) -> Formula) -> Formula {
        Formula::any((0..self.letters as Letter).filter(|&it| set.has(it)).map(has))
    }

    /// Adds taboos, each with its reverse, such that `term` is `wanted` exactly on the boards
    /// that have one.
    pub fn taboos(&mut self, term: &Term, wanted: bool, all: &mut Vec<Taboo>) -> Checked {
        let parts = &term.parts[..];
        match &term.op {
            Op::Not => self.taboos(&parts[0], !wanted, all),
            Op::And | Op::Or if matches!(term.op, Op::Or) == wanted => {
                parts.iter().try_for_each(|part| self.taboos(part, wanted, all))
            }
            Op::Defined(it) => self.inside(term, |inner| inner.taboos(&it.body, wanted, all)),
            Op::Has(ways) if wanted => self.pairs(&parts[0], *ways, all),
            Op::Compare(comparison) => {
                match (self.is_nonzero(*comparison, &parts[1])?, &parts[0].op) {
                    (some, Op::Fits(ways)) if some == wanted => {
                        self.pairs(&parts[0].parts[0], *ways, all)
                    }
                    _ => Err(UNREAD),
                }
            }
            _ => Err(UNREAD),
        }
    }

    fn pairs(&mut self, pattern: &Term, ways: Ways, all: &mut Vec<Taboo>) -> Checked {
        let Some(Datum::Pattern(pattern)) = self.known(pattern)? else { return Err(UNREAD) };
        for offsets in pattern.laid(ways).map_err(unread)? {
            let cells = pattern.cells().into_iter().zip(offsets);
            let cells: Vec<_> = cells.filter(|(set, _)| *set != LetterSet::ANY).collect();
            let [a, b] = cells[..] else { return Err(UNREAD) };
            for ((first, from), (second, to)) in [(a, b), (b, a)] {
                let taboo = Taboo { sets: [first, second], offset: (to.0 - from.0, to.1 - from.1) };
                if first.has(self.wall) {
                    return Err(UNREAD);
                }
                all.extend((!all.contains(&taboo)).then_some(taboo));
            }
        }
        Ok(())
    }
}
