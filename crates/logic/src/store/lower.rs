//! From formulas and expressions to the store's propositions and terms.

use std::sync::Arc;

use grundy_core::deeper;
use grundy_expr::{Comparison, Expr, Function, Kind, Operator, Range};

use super::{FIRST_FRESH, Linear, Operation, Prop, Store};
use crate::dfa::Var;
use crate::{Automaton, Decided, Formula, Undecided};

struct Lowering<'a> {
    store: &'a mut Store,
    /// What the bound names stand for; the innermost is last.
    scope: Vec<(&'a str, Linear)>,
    /// A bound variable is numbered by its depth, so its name makes no difference.
    depth: u32,
    free: Vec<Var>,
}

impl Store {
    /// The proposition, and the names that are free in the formula as written.
    pub fn lower(&mut self, formula: &Formula) -> Decided<(Prop, Vec<Var>)> {
        let mut lowering = Lowering::new(self);
        Ok((lowering.formula(formula)?, lowering.free))
    }

    pub fn lower_term(&mut self, term: &Expr) -> Decided<Linear> {
        Lowering::new(self).term(term)
    }
}

fn misplaced(expr: &Expr, wanted: &str) -> Undecided {
    Undecided::Outside(format!("`{expr}` is not {wanted}"))
}

fn computed(what: &dyn std::fmt::Display) -> Undecided {
    Undecided::Outside(format!("`{what}` goes through a list that cannot be written out"))
}

impl<'a> Lowering<'a> {
    fn new(store: &'a mut Store) -> Self {
        Self { store, scope: Vec::new(), depth: 0, free: Vec::new() }
    }

    fn formula(&mut self, formula: &'a Formula) -> Decided<Prop> {
        self.store.meter.tick()?;
        deeper(|| Ok(self.connective(formula)))?
    }

    fn connective(&mut self, formula: &'a Formula) -> Decided<Prop> {
        Ok(match formula {
            Formula::Holds(condition) => self.condition(condition)?,
            Formula::Accepts(table, terms) => self.member(table, terms, None)?,
            Formula::Gives(table, terms, output) => {
                let (output, mut cases) = (self.term(output)?, Vec::new());
                for value in table.range() {
                    let is_output = self.store.equal(&output, &Linear::number(value));
                    let gives = self.member(table, terms, Some(value))?;
                    cases.push(self.store.and([is_output, gives]));
                }
                self.store.or(cases)
            }
            Formula::Not(inner) => !self.formula(inner)?,
            Formula::And(items) | Formula::Or(items) => {
                let items: Vec<Prop> =
                    items.iter().map(|item| self.formula(item)).collect::<Decided<_>>()?;
                if matches!(formula, Formula::And(_)) {
                    self.store.and(items)
                } else {
                    self.store.or(items)
                }
            }
            Formula::Exists(names, body) => self.exists(names, body, false)?,
            Formula::ForAll(names, body) => !self.exists(names, body, true)?,
            Formula::Let(bindings, body) => {
                let terms = self.terms(bindings.iter().map(|(_, term)| term))?;
                self.within(bindings.iter().map(|(name, _)| name.as_str()).zip(terms), body)?
            }
        })
    }

    fn within(
        &mut self,
        bindings: impl Iterator<Item = (&'a str, Linear)>,
        body: &'a Formula,
    ) -> Decided<Prop> {
        let outer = self.scope.len();
        self.scope.extend(bindings);
        let body = self.formula(body);
        self.scope.truncate(outer);
        body
    }

    fn exists(&mut self, names: &'a [String], body: &'a Formula, negate: bool) -> Decided<Prop> {
        let vars: Vec<Var> = (FIRST_FRESH + self.depth..).map(Var).take(names.len()).collect();
        let terms: Vec<Linear> = vars.iter().map(|&var| self.store.var(var).into()).collect();
        self.depth += vars.len() as u32;
        let body = self.within(names.iter().map(String::as_str).zip(terms), body)?;
        self.depth -= vars.len() as u32;
        Ok(self.store.exists(&vars, body.negated_if(negate)))
    }

    fn member(
        &mut self,
        table: &Arc<Automaton>,
        terms: &[Expr],
        output: Option<u32>,
    ) -> Decided<Prop> {
        if table.numeration() != self.store.numeration {
            let (theirs, ours) = (table.numeration(), self.store.numeration);
            return Err(Undecided::Outside(format!("it mixes {theirs} with {ours}")));
        }
        if table.arity() != terms.len() {
            return Err(Undecided::Outside(
                "an automaton is given the wrong count of numbers".into(),
            ));
        }
        let (test, terms) = (self.store.test(table, output), self.terms(terms)?);
        Ok(self.store.member(test, terms))
    }

    fn condition(&mut self, expr: &Expr) -> Decided<Prop> {
        self.store.meter.tick()?;
        Ok(match &expr.kind {
            Kind::Bool(truth) => Prop::constant(*truth),
            Kind::Not(inner) => !self.condition(inner)?,
            Kind::And(items) | Kind::Or(items) => {
                let items: Vec<Prop> =
                    items.iter().map(|item| self.condition(item)).collect::<Decided<_>>()?;
                if matches!(expr.kind, Kind::And(_)) {
                    self.store.and(items)
                } else {
                    self.store.or(items)
                }
            }
            Kind::If(test, a, b) => {
                let (test, a, b) = (self.condition(test)?, self.condition(a)?, self.condition(b)?);
                self.store.if_else(test, a, b)
            }
            Kind::Compare(comparison, a, b) => {
                let (a, b) = (self.term(a)?, self.term(b)?);
                match comparison {
                    Comparison::Equal => self.store.equal(&a, &b),
                    Comparison::NotEqual => !self.store.equal(&a, &b),
                    Comparison::Less => self.store.less(&a, &b),
                    Comparison::LessOrEqual => self.store.at_most(&a, &b),
                    Comparison::Greater => self.store.less(&b, &a),
                    Comparison::GreaterOrEqual => self.store.at_most(&b, &a),
                }
            }
            Kind::In(number, range) => self.is_in(number, range)?,
            Kind::Divides(divisor, multiple) => {
                let (divisor, multiple) = (self.term(divisor)?, self.term(multiple)?);
                self.divides(divisor, multiple)
            }
            Kind::Congruent(a, b, modulus) => {
                let (difference, modulus) =
                    (self.term(a)?.minus(&self.term(b)?), self.term(modulus)?);
                self.divides(modulus, difference)
            }
            Kind::Call(function, arguments) if function.is_condition() => {
                let mut numbers = self.terms(arguments)?.into_iter();
                let first = numbers.next().ok_or_else(|| misplaced(expr, "a condition"))?;
                let (operation, second) = match function {
                    Function::Even | Function::Odd => (Operation::Remainder, Linear::number(2)),
                    _ => (Operation::Call(*function), numbers.next().unwrap_or_default()),
                };
                self.gives_one(operation, first, second).negated_if(*function == Function::Even)
            }
            Kind::Computed(..) => return Err(computed(expr)),
            _ => return Err(misplaced(expr, "a condition")),
        })
    }

    fn gives_one(&mut self, operation: Operation, a: Linear, b: Linear) -> Prop {
        let result = self.store.apply(operation, a, b);
        self.store.equal(&result, &Linear::number(1))
    }

    fn divides(&mut self, divisor: Linear, multiple: Linear) -> Prop {
        let zero = Linear::default();
        let (by_zero, is_zero) =
            (self.store.equal(&divisor, &zero), self.store.equal(&multiple, &zero));
        let rest = self.store.apply(Operation::Remainder, multiple, divisor);
        let is_exact = self.store.equal(&rest, &zero);
        self.store.if_else(by_zero, is_zero, is_exact)
    }

    fn is_in(&mut self, number: &Expr, range: &Range) -> Decided<Prop> {
        let number = self.term(number)?;
        Ok(match range {
            Range::Interval(low, high) => {
                let (low, high) = (self.term(low)?, self.term(high)?);
                self.store.between(&low, &number, &high.offset(1))
            }
            Range::Set(items) => {
                let cases: Vec<Prop> =
                    self.terms(items)?.iter().map(|item| self.store.equal(&number, item)).collect();
                self.store.or(cases)
            }
            Range::Digits(whole) => {
                let whole = self.term(whole)?;
                self.gives_one(Operation::HasDigit, whole, number)
            }
            Range::Divisors(multiple) => {
                let multiple = self.term(multiple)?;
                let above = self.store.absolute(multiple.clone()).offset(1);
                let is_between = self.store.between(&Linear::number(1), &number, &above);
                let divides = self.divides(number, multiple);
                self.store.and([is_between, divides])
            }
            Range::Computed(..) => return Err(computed(range)),
            Range::Named(name, _) => {
                return Err(Undecided::Outside(format!("the set `{name}` is not given")));
            }
        })
    }

    fn terms<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Decided<Vec<Linear>> {
        exprs.into_iter().map(|expr| self.term(expr)).collect()
    }

    fn term(&mut self, expr: &Expr) -> Decided<Linear> {
        self.store.meter.tick()?;
        Ok(match &expr.kind {
            Kind::Number(number) => Linear::number(number.clone()),
            Kind::Name(name) => self.name(name),
            Kind::Negate(inner) => self.term(inner)?.times(-1),
            Kind::Binary(operator, a, b) => {
                let (a, b) = (self.term(a)?, self.term(b)?);
                let operation = match operator {
                    Operator::Add => return Ok(a.plus(&b)),
                    Operator::Subtract => return Ok(a.minus(&b)),
                    Operator::Multiply => Operation::Product,
                    Operator::Divide => Operation::Quotient,
                    Operator::Remainder => Operation::Remainder,
                    Operator::Power => Operation::Power,
                    Operator::Xor => Operation::Xor,
                };
                self.store.apply(operation, a, b)
            }
            Kind::If(test, a, b) => {
                let (test, a, b) = (self.condition(test)?, self.term(a)?, self.term(b)?);
                self.store.choice(test, a, b)
            }
            Kind::Call(function, arguments) => {
                let arguments = self.terms(arguments)?;
                self.call(*function, arguments).ok_or_else(|| misplaced(expr, "a number"))?
            }
            Kind::Computed(..) => return Err(computed(expr)),
            _ => return Err(misplaced(expr, "a number")),
        })
    }

    fn call(&mut self, function: Function, arguments: Vec<Linear>) -> Option<Linear> {
        let (store, mut arguments) = (&mut *self.store, arguments.into_iter());
        let first = arguments.next()?;
        Some(match function {
            Function::Min | Function::Max => arguments.fold(first, |a, b| {
                let keeps = store.at_most(&a, &b).negated_if(function == Function::Max);
                store.choice(keeps, a, b)
            }),
            Function::Abs => store.absolute(first),
            Function::Gcd if arguments.len() == 0 => store.absolute(first),
            Function::Gcd => arguments.fold(first, |a, b| store.apply(Operation::Gcd, a, b)),
            Function::Isqrt => store.apply(Operation::Isqrt, first, Linear::default()),
            Function::Log => store.apply(Operation::Log, first, arguments.next()?),
            Function::Valuation | Function::BitCount => {
                store.apply(Operation::Call(function), first, arguments.next().unwrap_or_default())
            }
            _ => return None,
        })
    }

    fn name(&mut self, name: &str) -> Linear {
        if let Some((_, term)) = self.scope.iter().rfind(|(bound, _)| *bound == name) {
            return term.clone();
        }
        let var = self.store.named(name);
        if !self.free.contains(&var) {
            self.free.push(var);
        }
        self.store.var(var).into()
    }
}
