//! The vocabulary of a strategy: the terms that its theorem and rules use, and
//! short formulas over them.

use grundy_expr::{Expr, Function, Kind, Operator, Range};
use grundy_rules::Rules;
use num_traits::ToPrimitive;

use crate::algebra::{Sum, distinct, xor_of, xor_operands};

const MAX_TERMS: usize = 14;
/// Only the first terms are combined three at a time, or divided.
const COMMON_TERMS: usize = 7;

/// The names, then the terms of `subjects` that are not sums; and the moduli.
pub(super) fn collect(
    rules: &Rules,
    names: &[String],
    subjects: &[&Expr],
    wanted: Option<&Expr>,
) -> (Vec<Expr>, Vec<Expr>) {
    let mut terms: Vec<Expr> = names.iter().map(Expr::name).collect();
    let mut moduli = Vec::new();
    let mut note = |node: &Expr| match &node.kind {
        Kind::Binary(Operator::Remainder, ..) => terms.push(node.clone()),
        Kind::Divides(modulus, multiple) => terms.push((**multiple).clone() % &**modulus),
        Kind::Congruent(a, b, modulus) => terms.extend([a, b].map(|x| (**x).clone() % &**modulus)),
        Kind::Call(Function::Even | Function::Odd, items) => terms.push(items[0].clone() % 2),
        Kind::Binary(Operator::Xor, ..) => {
            let operands = xor_operands(node);
            let without = |left_out| {
                let others = operands.iter().enumerate().filter(|&(index, _)| index != left_out);
                xor_of(others.map(|(_, &operand)| operand.clone()))
            };
            terms.extend((0..operands.len()).map(without));
        }
        Kind::Binary(Operator::Divide, ..) | Kind::Call(Function::Min | Function::Max, _) => {
            terms.push(node.clone());
        }
        _ => {}
    };
    subjects.iter().for_each(|subject| subject.visit(&mut note));
    let undoing = undoing(subjects, wanted);
    for each in rules.moves.iter().flat_map(|line| &line.loops) {
        if let Range::Interval(_, high) = &each.range {
            high.visit(&mut note);
        }
    }
    terms.splice(names.len()..names.len(), undoing);
    for term in &terms {
        if let Kind::Binary(Operator::Remainder, _, modulus) = &term.kind {
            moduli.push((**modulus).clone());
        }
    }
    terms.extend(moduli.iter().filter(|modulus| modulus.as_number().is_none()).cloned());
    let is_usable = |term: &Expr| {
        let used = term.free_names();
        !used.is_empty() && used.iter().all(|name| names.iter().any(|known| known == name))
    };
    let mut terms = distinct(terms.into_iter().filter(is_usable));
    terms.truncate(MAX_TERMS.max(names.len()));
    (terms, distinct(moduli))
}

/// Terms that undo a logarithm, a valuation or a quotient in `subjects`: so as to reach a
/// power, or the value `wanted`. The last subject is then the formula for values.
fn undoing(subjects: &[&Expr], wanted: Option<&Expr>) -> Vec<Expr> {
    let mut terms = Vec::new();
    let mut note = |node: &Expr| match (&node.kind, wanted) {
        (Kind::Call(Function::Log | Function::Valuation, items), Some(wanted)) => {
            terms.extend([wanted.clone(), wanted.clone() - 1].map(|it| items[0].clone().pow(it)));
        }
        (Kind::Call(Function::Log | Function::Valuation, items), None) => {
            terms.push(items[0].clone().pow(node));
        }
        (Kind::Call(Function::PowerOf, items), _) => {
            let place = items[0].clone().pow(Expr::call(Function::Log, items.clone()));
            terms.push(match &items[1].kind {
                Kind::Binary(Operator::Divide, _, unit) => (**unit).clone() * place,
                _ => place,
            });
        }
        // The largest number up to `whole` that is 2v + 1 times a power of 2.
        (Kind::Binary(Operator::Divide, ..), Some(wanted))
            if let Some(whole) = with_odd_part(node) =>
        {
            let odd = Expr::from(2) * wanted + 1;
            let times = Expr::call(Function::Log, [2.into(), whole.clone() / &odd]);
            terms.push(odd * Expr::from(2).pow(times));
        }
        (Kind::Binary(Operator::Divide, _, unit), _) if unit.as_number().is_none() => {
            let times = match (wanted, subjects) {
                (Some(wanted), &[.., value]) => vec![value.clone() - wanted, wanted.clone()],
                _ => vec![node.clone()],
            };
            terms.extend(times.into_iter().map(|times| times * &**unit));
        }
        _ => {}
    };
    subjects.iter().for_each(|subject| subject.visit(&mut note));
    terms
}

/// The x whose odd part a quotient takes, as in `x / 2^valuation(2, x)`.
fn with_odd_part(term: &Expr) -> Option<&Expr> {
    let mut wholes = Vec::new();
    term.visit(&mut |node| {
        if let Kind::Call(Function::Valuation, items) = &node.kind {
            wholes.extend((items[0] == 2.into()).then_some(&items[1]));
        }
    });
    wholes.pop()
}

/// Multiples of terms, added up, and perhaps then reduced or divided. Its last
/// constant is left for the fit to find.
#[derive(Clone, Debug)]
pub(super) struct Form {
    multiples: Vec<(usize, i64)>,
    finish: Finish,
}

#[derive(Clone, Copy, Debug)]
enum Finish {
    Nothing,
    Remainder { shift: i64, modulus: Modulus },
    Quotient { shift: i64, divisor: i64 },
}

#[derive(Clone, Copy, Debug)]
enum Modulus {
    Constant(i64),
    Term(usize),
}

impl Form {
    #[inline]
    pub fn value(&self, terms: &[i64]) -> i64 {
        let sum: i64 = self.multiples.iter().map(|&(term, times)| terms[term] * times).sum();
        match self.finish {
            Finish::Nothing => sum,
            Finish::Quotient { shift, divisor } => (sum + shift).div_euclid(divisor),
            Finish::Remainder { shift, modulus: Modulus::Constant(modulus) } => {
                (sum + shift).rem_euclid(modulus)
            }
            Finish::Remainder { shift, modulus: Modulus::Term(term) } => {
                (sum + shift).checked_rem_euclid(terms[term]).unwrap_or(0)
            }
        }
    }

    pub fn expr(&self, terms: &[Expr], constant: i64) -> Expr {
        let multiples =
            self.multiples.iter().map(|&(term, times)| Expr::from(times) * &terms[term]);
        let sum = multiples.fold(Expr::from(0), |sum, multiple| sum + multiple);
        let shifted = |shift: i64| Sum::of(&(sum.clone() + shift)).to_expr();
        let whole = match self.finish {
            Finish::Nothing => sum.clone(),
            Finish::Quotient { shift, divisor } => shifted(shift) / divisor,
            Finish::Remainder { shift, modulus: Modulus::Constant(modulus) } => {
                shifted(shift) % modulus
            }
            Finish::Remainder { shift, modulus: Modulus::Term(term) } => {
                shifted(shift) % &terms[term]
            }
        };
        Sum::of(&(whole + constant)).to_expr()
    }
}

fn pairs(count: usize, factors: &[(i64, i64)]) -> impl Iterator<Item = Vec<(usize, i64)>> {
    let places = (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)));
    places.flat_map(move |(a, b)| factors.iter().map(move |&(x, y)| vec![(a, x), (b, y)]))
}

/// Sums and differences of up to three terms, the shortest first.
pub(super) fn plain_forms(count: usize) -> Vec<Form> {
    let mut sums = vec![Vec::new()];
    sums.extend([1, -1].iter().flat_map(|&times| (0..count).map(move |term| vec![(term, times)])));
    sums.extend(pairs(count, &[(1, -1), (-1, 1), (1, 1)]));
    let common = count.min(COMMON_TERMS);
    for pair in pairs(common, &[(1, -1), (-1, 1), (1, 1), (-1, -1)]) {
        for third in pair[1].0 + 1..common {
            sums.extend([1, -1].map(|times| [&pair[..], &[(third, times)]].concat()));
        }
    }
    sums.into_iter().map(|multiples| Form { multiples, finish: Finish::Nothing }).collect()
}

/// Doubles, remainders and quotients of the first `names` terms.
pub(super) fn derived_forms(terms: &[Expr], moduli: &[Expr]) -> Vec<Form> {
    let names = terms.iter().take_while(|term| term.as_name().is_some()).count().min(COMMON_TERMS);
    let mut sums: Vec<Vec<(usize, i64)>> = (0..names).map(|name| vec![(name, 1)]).collect();
    sums.extend(pairs(names, &[(1, -1), (-1, 1), (1, 1)]));
    let mut finishes = Vec::new();
    for modulus in moduli {
        let constant = modulus.as_number().and_then(ToPrimitive::to_i64).filter(|&m| m > 1);
        let (modulus, shifts) = match (constant, terms.iter().position(|term| term == modulus)) {
            (Some(modulus), _) => (Modulus::Constant(modulus), modulus.min(8)),
            (None, Some(term)) => (Modulus::Term(term), 3),
            (None, None) => continue,
        };
        finishes.extend((0..shifts).map(|shift| Finish::Remainder { shift: -shift, modulus }));
    }
    for divisor in 2..=4 {
        finishes.extend((0..divisor).map(|shift| Finish::Quotient { shift, divisor }));
    }
    let doubled = pairs(names, &[(1, -2), (-2, 1), (2, -1), (-1, 2)])
        .chain((0..names).map(|name| vec![(name, 2)]));
    let finished = finishes
        .iter()
        .flat_map(|&finish| sums.iter().map(move |sum| Form { multiples: sum.clone(), finish }));
    doubled.map(|multiples| Form { multiples, finish: Finish::Nothing }).chain(finished).collect()
}
