//! A function of some numbers that an [`Expr`] cannot say, such as `sum(digits(n))`.
//! It can be worked out and printed, and its shape may show that it has a value everywhere.
//! Nothing else is known of it.

use std::hash::{Hash, Hasher};

use grundy_core::{Error, Result, Span};
use num_bigint::BigInt;

use super::show::{Meanings, Showing};
use super::{Datum, Interpreter, Op, Slot, Term, Type};
use crate::{Env, Expr, Function, Operator, Value};

#[derive(Clone, Debug)]
pub struct Computation {
    term: Term,
    /// Where each input goes.
    inputs: Vec<Slot>,
    /// The parameters that are sets, by global slot and name, and those of them that are set.
    sets: Vec<(usize, String)>,
    given: Vec<(String, Value)>,
    /// How many globals and locals stand around the term.
    frame: (usize, usize),
    /// Its text, with a mark for each input. Two with the same are the same function.
    form: String,
    may_fail: bool,
}

impl Computation {
    pub(super) fn new(
        term: &Term,
        inputs: Vec<Slot>,
        sets: Vec<(usize, String)>,
        frame: (usize, usize),
        span: Span,
    ) -> Result<Self> {
        let mut term = term.clone();
        if term.span != span {
            term.rewrite(&mut |node| node.span = span);
        }
        let mut may_fail = false;
        term.visit_through(&mut |node| may_fail |= can_fail(node));
        let (given, form) = (Vec::new(), String::new());
        let mut new = Self { term, inputs, sets, given, frame, form, may_fail };
        let marks: Vec<Expr> =
            (0..new.inputs.len()).map(|at| Expr::name(format!("#{at}"))).collect();
        new.form = new.shown(&marks).map_err(|_| crate::grammar::too_deep(span))?;
        Ok(new)
    }

    pub fn is_condition(&self) -> bool {
        self.term.ty == Type::CONDITION
    }

    /// Whether some inputs might be bad input to it, as by a division by zero.
    pub fn may_fail(&self) -> bool {
        self.may_fail
    }

    /// About as [`Expr::size`] counts.
    pub fn size(&self) -> usize {
        self.form.len() / 2
    }

    /// The names of the parameters that it uses as sets, and that are not set.
    pub fn open_sets(&self) -> impl Iterator<Item = &str> {
        self.sets.iter().map(|(_, name)| name.as_str()).filter(|name| self.given(name).is_none())
    }

    /// With those of its sets that are among `values`.
    #[must_use]
    pub fn with_sets(&self, values: &[(String, Value)]) -> Self {
        let new = values.iter().filter(|(name, _)| self.open_sets().any(|open| open == name));
        Self { given: self.given.iter().chain(new).cloned().collect(), ..self.clone() }
    }

    fn given(&self, name: &str) -> Option<&Value> {
        self.given.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    /// The globals and the locals around the term.
    fn frame<T: Clone>(&self, unused: T, inputs: impl Iterator<Item = T>) -> (Vec<T>, Vec<T>) {
        let (mut globals, mut locals) =
            (vec![unused.clone(); self.frame.0], vec![unused; self.frame.1]);
        for (slot, input) in self.inputs.iter().zip(inputs) {
            match *slot {
                Slot::Global(at) => globals[at] = input,
                Slot::Local(at) => locals[at] = input,
            }
        }
        (globals, locals)
    }

    pub(crate) fn value(&self, inputs: Vec<BigInt>, env: &Env) -> Result<Datum> {
        let (mut globals, locals) = self.frame(Datum::from(0), inputs.into_iter().map(Datum::from));
        for (slot, name) in &self.sets {
            let Some(set @ Value::Set(_)) = self.given(name).or_else(|| env.get(name)) else {
                return Err(Error::bad_input(format!("`{name}` has no value as a set")));
            };
            globals[*slot] = set.into();
        }
        Interpreter::new(&globals, None).with(locals, |interpreter| interpreter.value(&self.term))
    }

    fn shown(&self, inputs: &[Expr]) -> Result<String> {
        let (mut globals, locals) = self.frame(Expr::from(0), inputs.iter().cloned());
        let mut taken: Vec<String> = self.sets.iter().map(|(_, name)| name.clone()).collect();
        taken.extend(inputs.iter().flat_map(Expr::free_names).map(str::to_owned));
        for (slot, name) in &self.sets {
            globals[*slot] = Expr::name(self.given(name).map_or(name.clone(), Value::to_string));
        }
        Showing { meanings: Some(Meanings { globals, locals, taken }), size: 0 }.item(&self.term)
    }

    /// Text that reads back, and needs no brackets around it.
    pub(crate) fn text(&self, inputs: &[Expr]) -> String {
        let text = self.shown(inputs).unwrap_or_else(|_| "…".to_owned());
        let mut term = &self.term;
        while let Op::Defined(instance) = &term.op {
            term = &instance.body;
        }
        let is_closed = super::lower::is_arithmetic(&term.op)
            || matches!(term.op, Op::In | Op::Interval | Op::Variable(..));
        if is_closed { format!("({text})") } else { text }
    }
}

/// Whether this one operation might fail, whatever its parts do.
fn can_fail(node: &Term) -> bool {
    let is_at_least = |part: usize, least: i32| matches!(&node.parts[part].op, Op::Number(number) if *number >= least.into());
    match node.op {
        Op::Binary(Operator::Divide | Operator::Remainder) => !is_at_least(1, 1),
        Op::Binary(Operator::Power) => !is_at_least(1, 0),
        Op::Congruent => !is_at_least(2, 1),
        Op::Function(Function::PowerOf | Function::Valuation) => !is_at_least(0, 2),
        Op::Function(Function::Isqrt | Function::Log | Function::BitCount) | Op::Index => true,
        _ => false,
    }
}

impl PartialEq for Computation {
    fn eq(&self, other: &Self) -> bool {
        self.form == other.form && self.given == other.given
    }
}

impl Eq for Computation {}

impl Hash for Computation {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.form.hash(state);
    }
}
