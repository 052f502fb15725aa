//! The lines that say moves, as cases; and what they can make of each letter.

use grundy_expr::Expr;
use grundy_expr::term::LetterSet;
use grundy_logic::Formula;
use grundy_rulebook::{Change, MoveLine};

use super::case::Case;
use super::guards::{MOST_CASES, TOO_MANY};
use super::terms::{Reader, Value};
use crate::refusal::require;
use crate::{Checked, Decider, Refusal};

impl Reader {
    /// The cases of `line`, whose first `depth` loops have been entered.
    pub fn moves(&mut self, line: &MoveLine, depth: usize) -> Checked<Vec<Case>> {
        let Some((_, range)) = line.loops.get(depth) else { return self.rewrites(line) };
        let mut all = Vec::new();
        for choice in self.choices(range)? {
            let earlier = self.needs.len();
            let cases = self.with([choice.value], |inner| inner.moves(line, depth + 1))?;
            self.needs[earlier..]
                .iter_mut()
                .for_each(|it| *it = choice.when.negated().or(it.clone()));
            let names = choice.name.into_iter().collect();
            let chosen = Case { names, ..Case::when(choice.when, self.letters) };
            all.extend(cases.iter().map(|case| case.and(&chosen)));
            require(all.len() <= MOST_CASES, TOO_MANY)?;
        }
        Ok(all)
    }

    fn rewrites(&mut self, line: &MoveLine) -> Checked<Vec<Case>> {
        let Change::Rewrite { before, after, ways, place } = &line.change else {
            return Err(Refusal::Unfit("a move rewrites no pattern"));
        };
        let (before, after, mut all) = (self.tiles(before)?, self.tiles(after)?, Vec::new());
        for (case, first) in self.laid(&before, Some(&after), *ways)? {
            let named = first.into_iter().filter(|_| place.is_some()).map(Value::Open);
            match &line.guard {
                Some(guard) => {
                    let allowed = self.with(named, |inner| inner.cases(guard, true))?;
                    all.extend(allowed.iter().map(|allowed| case.and(allowed)));
                }
                None => all.push(case),
            }
        }
        Ok(all)
    }
}

/// For each letter, those that a cell may have after it. `on` is that the cell is on a board.
pub(super) fn futures(
    moves: &[Case],
    letters: usize,
    on: &Expr,
    decider: &mut Decider,
) -> Checked<Vec<LetterSet>> {
    let mut futures: Vec<_> = (0..letters).map(|letter| LetterSet(1 << letter)).collect();
    for (old, new) in
        (0..letters as u8).flat_map(|old| (0..letters as u8).map(move |new| (old, new)))
    {
        let writing = moves.iter().filter(|case| case.writes[usize::from(new)] != false.into());
        for case in writing {
            let is_ruled_out = case.always(case.writes(new).implies(case.forbids(old)));
            if futures[usize::from(old)].has(new) {
                break;
            }
            match decider.valid(&Formula::from(on).implies(is_ruled_out)) {
                Err(Refusal::Stopped(limit)) => return Err(limit.into()),
                Err(_) => {
                    let later = futures[usize::from(new)].0;
                    futures.iter_mut().filter(|it| it.has(old)).for_each(|it| it.0 |= later);
                }
                Ok(()) => {}
            }
        }
    }
    Ok(futures)
}
