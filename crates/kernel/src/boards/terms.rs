//! Terms of the rules as expressions, in which a letter is its number.

use grundy_core::Error;
use grundy_expr::Expr;
use grundy_expr::term::{Datum, Interpreter, Letter, Op, Slot, Term};
use grundy_logic::Formula;

use super::distances::by_cases;
use crate::library::Cell;
use crate::refusal::require;
use crate::{Checked, Refusal};

/// A range with more members gets a name, and is not written out.
const MOST_MEMBERS: usize = 12;
const MOST_STEPS: usize = 50_000;

pub(super) const UNREAD: Refusal =
    Refusal::Unfit("the rules ask something of the board that cannot be said cell by cell");

#[derive(Clone, Debug)]
pub(super) enum Value {
    Known(Datum),
    Open(Expr),
}

/// One value of a loop's name, or all of them by a new name.
pub(super) struct Choice {
    pub value: Value,
    pub name: Option<String>,
    pub when: Expr,
}

pub(super) struct Reader {
    pub letters: usize,
    pub wall: Letter,
    pub sides: [Expr; 2],
    pub globals: Vec<Value>,
    pub locals: Vec<Value>,
    /// Each name that stands for the letter in a cell, with the cell.
    pub looked_at: Vec<(String, Cell)>,
    /// What must hold for the patterns that were read to have a value.
    pub needs: Vec<Expr>,
    names: usize,
    steps: usize,
}

/// An error in the rules is left for search to report.
pub(super) fn unread(error: Error) -> Refusal {
    if error.is_limit() { error.into() } else { Refusal::Unfit("a rule may have no value") }
}

pub(super) fn is_on(cell: &Cell, sides: &[Expr; 2]) -> Expr {
    let within = |(at, side): (&Expr, &Expr)| at.clone().at_least(1).and(at.clone().at_most(side));
    Expr::all(cell.iter().zip(sides).map(within))
}

/// The cells at which `number` is that of `letter`.
pub(super) fn is_letter(number: &Expr, letter: Letter) -> Formula {
    number.clone().equals(u32::from(letter)).into()
}

pub(super) fn same(a: &Cell, b: &Cell) -> Expr {
    a[0].clone().equals(&b[0]).and(a[1].clone().equals(&b[1]))
}

impl Reader {
    pub fn new(letters: usize, wall: Letter, sides: [Expr; 2], globals: Vec<Value>) -> Self {
        let (locals, looked_at, needs) = Default::default();
        Self { letters, wall, sides, globals, locals, looked_at, needs, names: 0, steps: 0 }
    }

    pub fn fresh(&mut self) -> String {
        self.names += 1;
        format!("@{}", self.names)
    }

    /// The value of a term that depends on nothing open.
    pub fn known(&mut self, term: &Term) -> Checked<Option<Datum>> {
        self.steps += 1;
        require(self.steps <= MOST_STEPS, "the rules are too long when they are written out")?;
        let uses = term.uses(self.locals.len());
        let is_open = |slot: &Slot| matches!(self.value_in(*slot), Value::Open(_));
        if uses.size || uses.cells || uses.stuck || uses.slots.iter().any(is_open) {
            return Ok(None);
        }
        let data = |values: &[Value]| -> Vec<Datum> {
            let datum = |it: &Value| if let Value::Known(it) = it { it.clone() } else { 0.into() };
            values.iter().map(datum).collect()
        };
        let globals = data(&self.globals);
        let value = Interpreter::new(&globals, None).with(data(&self.locals), |it| it.value(term));
        value.map(Some).map_err(unread)
    }

    fn value_in(&self, slot: Slot) -> &Value {
        match slot {
            Slot::Global(at) => &self.globals[at],
            Slot::Local(at) => &self.locals[at],
        }
    }

    fn value(&mut self, term: &Term) -> Checked<Value> {
        match self.known(term)? {
            Some(datum) => Ok(Value::Known(datum)),
            None => self.open(term).map(Value::Open),
        }
    }

    /// A number, a condition or a letter, which has a value everywhere.
    pub fn plain(&mut self, term: &Term) -> Checked<Expr> {
        plain(self.value(term)?)
    }

    /// The same, for one that must look at no cell.
    pub fn blind(&mut self, term: &Term) -> Checked<Expr> {
        let expr = self.plain(term)?;
        if self.cells_in(&expr).is_empty() { Ok(expr) } else { Err(UNREAD) }
    }

    pub fn cells_in(&self, expr: &Expr) -> Vec<&(String, Cell)> {
        self.looked_at.iter().filter(|(name, _)| expr.mentions(name)).collect()
    }

    fn open(&mut self, term: &Term) -> Checked<Expr> {
        let parts = &term.parts[..];
        let expr = match &term.op {
            Op::Variable(_, slot) => plain(self.value_in(*slot).clone())?,
            Op::Rows => self.sides[0].clone(),
            Op::Cols => self.sides[1].clone(),
            Op::Defined(instance) => self.inside(term, |inner| inner.plain(&instance.body))?,
            Op::Cell => {
                let cell = [self.blind(&parts[0])?, self.blind(&parts[1])?];
                let seen = self.looked_at.iter().find(|it| it.1 == cell).map(|it| it.0.clone());
                Expr::name(seen.unwrap_or_else(|| {
                    let name = self.fresh();
                    self.looked_at.push((name.clone(), cell));
                    name
                }))
            }
            Op::In => {
                let member = self.plain(&parts[0])?;
                if let (Op::Interval, [low, high]) = (&parts[1].op, &parts[1].parts[..]) {
                    member.clone().at_least(self.plain(low)?).and(member.at_most(self.plain(high)?))
                } else {
                    let equal = |value| Ok(member.clone().equals(plain(value)?));
                    let members = self.listed(&parts[1])?.into_iter();
                    Expr::any(members.map(equal).collect::<Checked<Vec<_>>>()?)
                }
            }
            op => {
                let parts = parts.iter().map(|part| self.plain(part)).collect::<Checked<_>>()?;
                let expr = op.applied(parts).ok_or(UNREAD)?;
                by_cases(&expr).unwrap_or(expr)
            }
        };
        require(!expr.may_fail(), "a rule may have no value")?;
        require(
            expr.size() <= MOST_STEPS / 10,
            "the rules are too long when they are written out",
        )?;
        Ok(expr)
    }

    /// Reads the body of the `let` that `call` uses.
    pub fn inside<T>(
        &mut self,
        call: &Term,
        read: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let arguments = call.parts.iter().map(|part| self.value(part)).collect::<Checked<_>>()?;
        let outer = std::mem::replace(&mut self.locals, arguments);
        let result = read(self);
        self.locals = outer;
        result
    }

    /// Reads with further locals.
    pub fn with<T>(
        &mut self,
        values: impl IntoIterator<Item = Value>,
        read: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let outer = self.locals.len();
        self.locals.extend(values);
        let result = read(self);
        self.locals.truncate(outer);
        result
    }

    fn listed(&mut self, list: &Term) -> Checked<Vec<Value>> {
        match (self.known(list)?, &list.op) {
            (Some(Datum::List(members)), _) if members.len() <= 64 => {
                Ok(members.iter().cloned().map(Value::Known).collect())
            }
            (None, Op::List | Op::Set) => list.parts.iter().map(|it| self.value(it)).collect(),
            _ => Err(UNREAD),
        }
    }

    /// Between them, they give each member of `range`.
    pub fn choices(&mut self, range: &Term) -> Checked<Vec<Choice>> {
        let one = |value| Choice { value, name: None, when: true.into() };
        let (Op::Interval, [low, high]) = (&range.op, &range.parts[..]) else {
            return Ok(self.listed(range)?.into_iter().map(one).collect());
        };
        let (low, high) = (self.blind(low)?, self.blind(high)?);
        if let Some((low, high)) = small(&low).zip(small(&high))
            && high - low < MOST_MEMBERS as i64
        {
            return Ok((low..=high).map(|number| one(Value::Known(number.into()))).collect());
        }
        let name = self.fresh();
        let is_natural = small(&low).is_some_and(|low| low >= 0);
        let value = if is_natural { Expr::name(&name) } else { Expr::name(&name) + &low };
        let when = value.clone().at_least(low).and(value.clone().at_most(high));
        Ok(vec![Choice { value: Value::Open(value), name: Some(name), when }])
    }
}

pub(super) fn small(number: &Expr) -> Option<i64> {
    i32::try_from(number.as_number()?).ok().map(i64::from)
}

fn plain(value: Value) -> Checked<Expr> {
    match value {
        Value::Open(expr) => Ok(expr),
        Value::Known(Datum::Number(number)) => Ok(number.big().into()),
        Value::Known(Datum::Truth(truth)) => Ok(truth.into()),
        Value::Known(Datum::Letter(letter)) => Ok(Expr::number(letter)),
        Value::Known(_) => Err(UNREAD),
    }
}
