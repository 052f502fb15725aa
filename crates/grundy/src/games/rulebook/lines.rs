//! The cells that have ended a game: those that make its goal true.

use grundy_core::Result;
use grundy_expr::Comparison;
use grundy_expr::term::{Cells, Fold, Interpreter, Op, Term, Ways};
use grundy_rulebook::{Game, State};

pub(super) fn of_ending(game: &Game, state: &State) -> Result<Vec<Vec<usize>>> {
    let Some(cells) = state.cells() else { return Ok(Vec::new()) };
    let mut witness = Witness { cells, lines: Vec::new() };
    game.at(state, |interpreter| {
        for ending in &game.book().endings {
            if interpreter.holds(&ending.condition)? {
                return witness.gather(&ending.condition, interpreter);
            }
        }
        Ok(())
    })?;
    Ok(witness.lines)
}

struct Witness<'a> {
    cells: &'a Cells,
    lines: Vec<Vec<usize>>,
}

impl Witness<'_> {
    /// Adds the cells that `condition` rests on, if it holds. What is absent has no cells.
    fn gather(&mut self, condition: &Term, interpreter: &mut Interpreter) -> Result<()> {
        if !interpreter.holds(condition)? {
            return Ok(());
        }
        match (&condition.op, &condition.parts[..]) {
            (Op::Has(ways), [pattern]) => self.add_fits(pattern, *ways, interpreter),
            (Op::And, parts) => parts.iter().try_for_each(|part| self.gather(part, interpreter)),
            (Op::Or, [first, second]) => {
                self.gather(if interpreter.holds(first)? { first } else { second }, interpreter)
            }
            (Op::If, [test, then, otherwise]) => {
                self.gather(if interpreter.holds(test)? { then } else { otherwise }, interpreter)
            }
            (Op::Defined(instance), parts) => {
                let arguments = parts.iter().map(|part| interpreter.value(part));
                let arguments = arguments.collect::<Result<_>>()?;
                let outer = std::mem::replace(&mut interpreter.locals, arguments);
                self.gather(&instance.body, interpreter).map(|()| interpreter.locals = outer)
            }
            (Op::Fold(Fold::Any | Fold::All), [Term { op: Op::Each(names), parts, .. }]) => {
                self.gather_each(parts.split_at(names.len()), interpreter)
            }
            (Op::Compare(comparison), [Term { op, parts, .. }, _]) => match (op, comparison) {
                (Op::Fits(ways), Comparison::Equal | Comparison::Greater)
                | (Op::Fits(ways), Comparison::GreaterOrEqual) => {
                    self.add_fits(&parts[0], *ways, interpreter)
                }
                (Op::Cell, Comparison::Equal) => self.add_cell(parts, interpreter),
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// For the ranges of a `for`, and what follows them: its guard, and then its body.
    fn gather_each(
        &mut self,
        (ranges, rest): (&[Term], &[Term]),
        interpreter: &mut Interpreter,
    ) -> Result<()> {
        let Some((range, inner_ranges)) = ranges.split_first() else {
            return match rest {
                [guard, body] if interpreter.holds(guard)? => self.gather(body, interpreter),
                _ => Ok(()),
            };
        };
        let mut members = interpreter.members(range)?;
        while let Some(member) = members.advance()? {
            interpreter.with([member], |inner| self.gather_each((inner_ranges, rest), inner))?;
        }
        Ok(())
    }

    fn add_cell(&mut self, place: &[Term], interpreter: &mut Interpreter) -> Result<()> {
        let mut from_0 = Vec::new();
        for term in place {
            from_0.push(interpreter.number(term)?.small().unwrap_or(0).saturating_sub(1));
        }
        let index = match from_0[..] {
            [row, col] => self.cells.index((row, col)),
            _ => from_0.first().and_then(|&col| self.cells.index((0, col))),
        };
        self.lines.extend(index.map(|index| vec![index]));
        Ok(())
    }

    fn add_fits(
        &mut self,
        pattern: &Term,
        ways: Ways,
        interpreter: &mut Interpreter,
    ) -> Result<()> {
        let pattern = interpreter.value(pattern)?.pattern();
        let letters = pattern.cells();
        for offsets in pattern.laid(ways)? {
            for (row, col) in self.cells.places_of(&letters, &offsets)? {
                let under = offsets.iter().map(|(down, right)| (row + down, col + right));
                let mut line: Vec<_> = under.filter_map(|at| self.cells.index(at)).collect();
                line.sort_unstable();
                if !self.lines.contains(&line) {
                    self.lines.push(line);
                }
            }
        }
        Ok(())
    }
}
