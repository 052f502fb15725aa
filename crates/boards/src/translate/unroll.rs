//! A condition of the rules, as tests of cells and patterns: its loops are written out,
//! and all that does not look at the cells is worked out.

use grundy_expr::Comparison;
use grundy_expr::term::{Cells, Datum, Fold, Interpreter, Op, Term, Ways};

use super::MOST_CELLS;
use super::source::Spelling;
use crate::description::{Condition, Letters, Place};

/// So many terms and cells are looked at for one description. The rest are left to the interpreter.
const MOST_STEPS: usize = 1 << 18;
/// A cell further out than this is as far beyond the edge.
const FAR: i64 = 1 << 20;

pub const TRUE: Condition = Condition::All(Vec::new());
const FALSE: Condition = Condition::Any(Vec::new());

/// Each method gives `None` for what it cannot write out. So it does for an error, which
/// the interpreter will report if play comes to it.
pub struct Unroller<'a> {
    globals: &'a [Datum],
    /// Only its size is read.
    board: &'a Cells,
    spelling: Spelling,
    locals: Vec<Datum>,
    steps: usize,
}

impl<'a> Unroller<'a> {
    pub fn new(globals: &'a [Datum], board: &'a Cells, spelling: Spelling) -> Self {
        Self { globals, board, spelling, locals: Vec::new(), steps: 0 }
    }

    /// The rows and the columns.
    pub fn size(&self) -> Place {
        (self.board.rows as i32, self.board.cols as i32)
    }

    /// `term`, where its local names have the values `locals`.
    pub fn unrolled(&mut self, term: &Term, locals: Vec<Datum>) -> Option<Condition> {
        let outer = std::mem::replace(&mut self.locals, locals);
        let condition = self.condition(term);
        self.locals = outer;
        condition
    }

    fn is_constant(&self, term: &Term) -> bool {
        let uses = term.uses(self.locals.len());
        !uses.cells && !uses.stuck
    }

    fn interpreter(&self, term: &Term) -> Option<Interpreter<'a>> {
        let mut interpreter = Interpreter::new(self.globals, Some(self.board));
        interpreter.locals.clone_from(&self.locals);
        self.is_constant(term).then_some(interpreter)
    }

    fn constant(&self, term: &Term) -> Option<Datum> {
        self.interpreter(term)?.value(term).ok()
    }

    fn step(&mut self) -> Option<()> {
        self.steps += 1;
        (self.steps <= MOST_STEPS).then_some(())
    }

    fn condition(&mut self, term: &Term) -> Option<Condition> {
        self.step()?;
        if self.is_constant(term) {
            return Some(truth(self.constant(term)? == Datum::Truth(true)));
        }
        match (&term.op, &term.parts[..]) {
            (Op::Stuck, _) => Some(Condition::Stuck),
            (Op::Not, [inner]) => self.condition(inner).map(not),
            (Op::And | Op::Or, parts) => {
                let mut joined = Joined::new(matches!(term.op, Op::And));
                for part in parts {
                    if !joined.is_settled {
                        joined.add(self.condition(part)?);
                    }
                }
                Some(joined.whole())
            }
            (Op::If, [test, then, otherwise]) => match self.condition(test)? {
                test if test == TRUE => self.condition(then),
                test if test == FALSE => self.condition(otherwise),
                test => {
                    let then = Joined::of(true, [test.clone(), self.condition(then)?]);
                    let otherwise = Joined::of(true, [not(test), self.condition(otherwise)?]);
                    Some(Joined::of(false, [then, otherwise]))
                }
            },
            (Op::Fold(fold @ (Fold::Any | Fold::All)), [Term { op: Op::Each(_), parts, .. }]) => {
                let mut joined = Joined::new(*fold == Fold::All);
                self.each(parts, &mut joined).map(|()| joined.whole())
            }
            (&Op::Has(ways), [pattern]) => self.count(pattern, ways, 1, i64::MAX),
            (&Op::Compare(comparison), [one, other]) if self.is_constant(one) => {
                self.compared(other, comparison.flipped(), self.constant(one)?)
            }
            (&Op::Compare(comparison), [one, other]) => {
                self.compared(one, comparison, self.constant(other)?)
            }
            (Op::In, [cell, letters]) => {
                let Datum::List(letters) = self.constant(letters)? else { return None };
                self.cell_is(cell, &letters)
            }
            (Op::Defined(instance), arguments) => {
                let arguments = arguments.iter().map(|argument| self.constant(argument));
                self.unrolled(&instance.body, arguments.collect::<Option<_>>()?)
            }
            _ => None,
        }
    }

    /// `parts` are the ranges that have yet to be entered, the condition and the member.
    fn each(&mut self, parts: &[Term], joined: &mut Joined) -> Option<()> {
        if let [filter, member] = parts {
            let filter = self.condition(filter)?;
            if filter != FALSE {
                let filter = if joined.needs_all { not(filter) } else { filter };
                joined.add(Joined::of(!joined.needs_all, [filter, self.condition(member)?]));
            }
            return Some(());
        }
        let (range, rest) = parts.split_first()?;
        let mut members = self.interpreter(range)?.members(range).ok()?;
        while let Some(member) = members.advance().ok()?.filter(|_| !joined.is_settled) {
            self.step()?;
            self.locals.push(member);
            self.each(rest, joined)?;
            self.locals.pop();
        }
        Some(())
    }

    fn compared(&mut self, term: &Term, comparison: Comparison, to: Datum) -> Option<Condition> {
        let Op::Fits(ways) = term.op else {
            let is_equal = self.cell_is(term, &[to])?;
            return Some(if comparison == Comparison::Equal { is_equal } else { not(is_equal) });
        };
        let (pattern, n) = (&term.parts[0], to.number().small()?.clamp(-FAR, FAR));
        match comparison {
            Comparison::Equal => self.count(pattern, ways, n, n),
            Comparison::NotEqual => self.count(pattern, ways, n, n).map(not),
            Comparison::Less => self.count(pattern, ways, 0, n - 1),
            Comparison::LessOrEqual => self.count(pattern, ways, 0, n),
            Comparison::Greater => self.count(pattern, ways, n + 1, i64::MAX),
            Comparison::GreaterOrEqual => self.count(pattern, ways, n, i64::MAX),
        }
    }

    fn count(&mut self, pattern: &Term, ways: Ways, least: i64, most: i64) -> Option<Condition> {
        let pattern = self.constant(pattern)?.pattern();
        let laid = pattern.laid(ways).ok()?;
        self.steps += laid.iter().map(Vec::len).sum::<usize>();
        self.step().filter(|()| laid.iter().all(|offsets| offsets.len() <= MOST_CELLS))?;
        let patterns = laid.iter().map(|offsets| self.spelling.pattern(&pattern.cells(), offsets));
        let within = |bound: i64| bound.clamp(0, u32::MAX.into()) as u32;
        if most < 0 {
            Some(FALSE)
        } else {
            Condition::count(patterns.collect(), within(least), within(most))
        }
    }

    fn cell_is(&self, cell: &Term, letters: &[Datum]) -> Option<Condition> {
        let (Op::Cell, [row, col]) = (&cell.op, &cell.parts[..]) else { return None };
        let from_0 =
            |term| Some(self.constant(term)?.number().small()?.clamp(-FAR, FAR) as i32 - 1);
        let place: Place = (from_0(row)?, from_0(col)?);
        let set = letters.iter().try_fold(0, |set: Letters, letter| match letter {
            &Datum::Letter(letter) => Some(set | 1 << self.spelling.letter(letter)),
            _ => None,
        });
        Some(Condition::cell(place, set?))
    }
}

fn truth(is_true: bool) -> Condition {
    if is_true { TRUE } else { FALSE }
}

fn not(condition: Condition) -> Condition {
    match condition {
        Condition::Not(inner) => *inner,
        _ if condition == TRUE || condition == FALSE => truth(condition == FALSE),
        _ => Condition::Not(Box::new(condition)),
    }
}

/// Conditions of which all must hold, or else any, without those that are constant.
struct Joined {
    needs_all: bool,
    parts: Vec<Condition>,
    is_settled: bool,
}

impl Joined {
    fn new(needs_all: bool) -> Self {
        Self { needs_all, parts: Vec::new(), is_settled: false }
    }

    fn of(needs_all: bool, parts: [Condition; 2]) -> Condition {
        let mut joined = Self::new(needs_all);
        parts.into_iter().for_each(|part| joined.add(part));
        joined.whole()
    }

    fn add(&mut self, part: Condition) {
        match (part, self.needs_all) {
            (Condition::All(parts), true) | (Condition::Any(parts), false) => {
                self.parts.extend(parts)
            }
            (part, _) if part == truth(!self.needs_all) => self.is_settled = true,
            (part, _) => self.parts.push(part),
        }
    }

    fn whole(mut self) -> Condition {
        match self.parts.len() {
            _ if self.is_settled => truth(!self.needs_all),
            1 => self.parts.remove(0),
            _ if self.needs_all => Condition::All(self.parts),
            _ => Condition::Any(self.parts),
        }
    }
}
