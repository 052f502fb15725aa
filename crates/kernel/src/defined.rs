//! Where an expression has a value. The decision procedure takes `x / 0` to be
//! 0, but a rule or claim that divides by zero is bad input, however far out.

use grundy_expr::{Expr, Function, Kind, Operator, Range};
use grundy_logic::Formula;
use grundy_rules::{MoveRule, Rules};
use num_traits::{Signed, Zero};

use crate::conditions::{SymbolicMove, legal};

/// That evaluating `expr` does not fail; plain `true` if it never can.
pub fn defined(expr: &Expr) -> Expr {
    let own = match &expr.kind {
        Kind::And(items) => return in_turn(items, true),
        Kind::Or(items) => return in_turn(items, false),
        Kind::If(test, then, otherwise) => {
            let branches =
                given(test, defined(then)).and(given(&test.negated(), defined(otherwise)));
            return defined(test).and(branches);
        }
        Kind::Binary(Operator::Divide | Operator::Remainder, _, by) | Kind::Congruent(_, _, by) => {
            match by.as_number() {
                Some(number) => (!number.is_zero()).into(),
                None => (**by).clone().differs(0),
            }
        }
        Kind::Binary(Operator::Power, _, exponent) => match exponent.as_number() {
            Some(number) => (!number.is_negative()).into(),
            None => (**exponent).clone().at_least(0),
        },
        Kind::Call(Function::Isqrt | Function::BitCount, items) => items[0].clone().at_least(0),
        Kind::Call(Function::PowerOf | Function::Valuation, items) => match items[0].as_number() {
            Some(base) => (*base >= 2.into()).into(),
            None => items[0].clone().at_least(2),
        },
        Kind::Computed(computation, _) if computation.may_fail() => is_evaluated(expr),
        Kind::In(_, range) if matches!(&**range, Range::Computed(it, _) if it.may_fail()) => {
            is_evaluated(expr)
        }
        Kind::Call(Function::Log, items) => {
            items[0].clone().at_least(2).and(items[1].clone().at_least(1))
        }
        _ => true.into(),
    };
    Expr::all(expr.children().into_iter().map(defined).chain([own]))
}

/// True wherever `expr` has a value. The decision procedure refuses a computation, so it
/// never takes this for granted.
fn is_evaluated(expr: &Expr) -> Expr {
    if expr.is_condition() { expr.clone().or(!expr.clone()) } else { expr.clone().equals(expr) }
}

/// Each condition is reached only if those before it came out as `goes_on`.
fn in_turn(conditions: &[Expr], goes_on: bool) -> Expr {
    let demand = |(index, condition): (usize, &Expr)| {
        let demand = defined(condition);
        if is_trivial(&demand) {
            return demand;
        }
        let before = conditions[..index].iter();
        given(
            &Expr::all(before.map(|other| if goes_on { other.clone() } else { other.negated() })),
            demand,
        )
    };
    Expr::all(conditions.iter().enumerate().map(demand))
}

fn given(hypothesis: &Expr, demand: Expr) -> Expr {
    if is_trivial(&demand) { demand } else { hypothesis.negated().or(demand) }
}

pub fn is_trivial(condition: &Expr) -> bool {
    condition.kind == Kind::Bool(true)
}

/// Formulas that are valid exactly if no line of the rules can fail.
pub fn for_rules(rules: &Rules) -> Vec<Formula> {
    let ends = rules.ends_when.iter().map(|ends| given(&legal(rules), defined(ends)));
    let mut all: Vec<Formula> = [defined(&legal(rules))]
        .into_iter()
        .chain(ends)
        .filter(|demand| !is_trivial(demand))
        .map(Formula::from)
        .collect();
    let open = Rules { domain: None, ..rules.clone() };
    for rule in &rules.moves {
        // A demand is put as the guard of the loops around it, which renames its choices to suit.
        let mut demand = |depth: usize, demand: Expr| {
            if !is_trivial(&demand) {
                let loops = rule.loops[..depth].to_vec();
                let failing = MoveRule {
                    loops,
                    guard: Some(demand.negated()),
                    parts: Vec::new(),
                    ..rule.clone()
                };
                let line = SymbolicMove::new(&open, &failing);
                all.push(
                    Formula::from(legal(rules))
                        .implies(!Formula::exists(line.choices, line.allowed)),
                );
            }
        };
        for (depth, each) in rule.loops.iter().enumerate() {
            let ends = defined(&Expr::from(0).within(each.range.clone()));
            let not_false = rule.fixed_conditions(depth).map(|it| given(&defined(it), it.clone()));
            demand(depth, given(&Expr::all(not_false), ends));
        }
        let guard = rule.guard.clone().unwrap_or(true.into());
        let numbers = Expr::all(rule.parts.iter().flatten().map(defined));
        demand(rule.loops.len(), defined(&guard).and(given(&guard, numbers)));
    }
    all
}
