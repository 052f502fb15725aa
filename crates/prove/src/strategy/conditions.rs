//! Finds a short condition that lies between two long ones: true wherever it
//! is needed, and only where it is permitted.

use grundy_expr::{Comparison, Expr, Kind, Operator, Range};
use grundy_logic::Formula;

use super::samples::{NO_VALUE, Sample, Samples};
use super::{Checker, Finding};
use crate::algebra::{distinct, simplify};
use crate::facts::facts;

const MAX_ROUNDS: usize = 5;
const MAX_ATOMS: usize = 4;
const MAX_ATOM_SIZE: usize = 13;
const MAX_LISTED: usize = 12;

pub(super) struct Problem<'a> {
    /// Where the condition matters.
    pub among: &'a Formula,
    /// Which of the samples are among those.
    pub sample_filter: Expr,
    pub needed: Expr,
    pub permitted: Expr,
}

/// A comparison, and whether it holds at each sample.
struct Atom {
    test: Expr,
    holds: Vec<bool>,
}

pub(super) fn between(checker: &Checker, samples: &mut Samples, problem: &Problem) -> Option<Expr> {
    let Problem { among, sample_filter, needed, permitted } = problem;
    let label = |sample: &Sample| {
        let holds = |condition: &Expr| condition.holds(&sample.env) == Ok(true);
        (holds(sample_filter) && (holds(needed) || !holds(permitted))).then(|| holds(needed))
    };
    let sentence = |test: &Expr| {
        let is_between = Expr::if_else(test.clone(), permitted, !needed.clone());
        (*among).clone().implies(is_between)
    };
    refine(checker, samples, &facts(&simplify(permitted)), &label, &sentence)
}

/// A short condition that is the same as `formula` at every legal position.
/// `holds` evaluates the formula at a small one.
pub fn describe(
    checker: &Checker,
    formula: &Formula,
    holds: &dyn Fn(&grundy_expr::Env) -> Option<bool>,
) -> Option<Expr> {
    let legal = Formula::from(checker.legal.clone());
    let sentence = |test: &Expr| legal.clone().implies(formula.clone().iff(test));
    let ends = checker.rules.ends_when.iter().flat_map(facts).collect::<Vec<_>>();
    refine(checker, &mut Samples::of_all(checker), &ends, &|sample| holds(&sample.env), &sentence)
}

/// One comparison that follows from `here`, and says as much as `rest` does of
/// the samples.
pub(super) fn implied(
    checker: &Checker,
    samples: &Samples,
    here: &Formula,
    rest: &Expr,
) -> Option<Expr> {
    let labels: Vec<_> = samples.points.iter().map(|sample| rest.holds(&sample.env).ok()).collect();
    let is_exact =
        |atom: &Atom| atom.holds.iter().zip(&labels).all(|(&holds, label)| Some(holds) == *label);
    // A strict comparison says more than the negation of the one before.
    let is_strict = |atom: &Atom| {
        use Comparison::{Equal, Greater, Less};
        matches!(atom.test.kind, Kind::Compare(Equal | Greater | Less, ..) | Kind::In(..))
    };
    let exact =
        atoms(samples, &[], &labels).into_iter().filter(|atom| is_exact(atom) && is_strict(atom));
    let holds = |test: &Expr| matches!(checker.find(&here.clone().implies(test)), Finding::Holds);
    exact.map(|atom| atom.test).take(2).find(holds)
}

fn refine(
    checker: &Checker,
    samples: &mut Samples,
    hints: &[Expr],
    label: &dyn Fn(&Sample) -> Option<bool>,
    sentence: &dyn Fn(&Expr) -> Formula,
) -> Option<Expr> {
    let mut labels = Vec::new();
    for _ in 0..MAX_ROUNDS {
        labels.extend(samples.points[labels.len()..].iter().map(label));
        let test = separate(&atoms(samples, hints, &labels), &labels)?;
        match checker.find(&sentence(&test)) {
            Finding::Holds => return Some(test),
            Finding::Fails(at) => samples.add_bare(checker, &at)?,
            Finding::Undecided => return None,
        }
    }
    None
}

/// The comparisons worth trying, the plainest first.
fn atoms(samples: &Samples, hints: &[Expr], labels: &[Option<bool>]) -> Vec<Atom> {
    use Comparison::{Equal, Greater, GreaterOrEqual, LessOrEqual, NotEqual};
    let mut atoms = Vec::new();
    let mut add = |test: Expr, holds: &dyn Fn(&Sample) -> bool| {
        atoms.push(Atom { test, holds: samples.points.iter().map(holds).collect() });
    };
    let has_value = |index: usize| samples.points.iter().all(|at| at.terms[index] != NO_VALUE);
    let usable: Vec<_> = samples.terms.iter().enumerate().filter(|it| has_value(it.0)).collect();
    let terms = || usable.iter().copied();
    for comparison in [Greater, Equal, GreaterOrEqual, NotEqual] {
        for ((i, a), (j, b)) in terms().flat_map(|a| terms().map(move |b| (a, b))) {
            // "m is even" reads better than "n mod 2 > m mod 2".
            let is_obscure =
                (is_parity(a) || is_parity(b)) && matches!(comparison, Greater | GreaterOrEqual);
            if !is_obscure && (i < j || i > j && matches!(comparison, Greater | GreaterOrEqual)) {
                add(Expr::compare(comparison, a, b), &|at| {
                    comparison.holds(&at.terms[i], &at.terms[j])
                });
            }
        }
    }
    for (index, term) in terms() {
        let wanted = samples.points.iter().zip(labels).filter(|(_, label)| **label == Some(true));
        let mut values = distinct(wanted.map(|(sample, _)| sample.terms[index]));
        values.sort_unstable();
        for &value in values.iter().take(MAX_LISTED).chain(values.last()) {
            for comparison in [Equal, GreaterOrEqual, LessOrEqual] {
                add(Expr::compare(comparison, term, value), &|at| {
                    comparison.holds(&at.terms[index], &value)
                });
            }
        }
        let is_finite = matches!(&term.kind, Kind::Binary(Operator::Remainder, _, m) if m.as_number().is_some());
        if is_finite && (2..=MAX_LISTED).contains(&values.len()) {
            let set = Range::Set(values.iter().map(|&value| value.into()).collect());
            add(term.clone().within(set), &|at| values.contains(&at.terms[index]));
        }
        if term.as_name().is_some() {
            for parity in [0, 1] {
                add((term.clone() % 2).equals(parity), &|at| at.terms[index] % 2 == parity);
            }
        }
    }
    for hint in hints.iter().filter(|hint| hint.size() <= MAX_ATOM_SIZE) {
        add(hint.clone(), &|at| hint.holds(&at.env) == Ok(true));
    }
    atoms
}

fn is_parity(term: &Expr) -> bool {
    matches!(&term.kind, Kind::Binary(Operator::Remainder, _, modulus) if **modulus == 2.into())
}

/// An `or` of `and`s of a few atoms that agrees with the labels, built greedily.
fn separate(atoms: &[Atom], labels: &[Option<bool>]) -> Option<Expr> {
    let with_label = |label| (0..labels.len()).filter(move |&at| labels[at] == Some(label));
    let mut open: Vec<usize> = with_label(true).collect();
    let (mut alternatives, mut used) = (Vec::new(), 0);
    while !open.is_empty() {
        let (mut inside, mut wrong) = (open.clone(), with_label(false).collect::<Vec<_>>());
        let mut demands = Vec::new();
        while !wrong.is_empty() {
            let purity = |right: usize, wrong: usize| (right as f64 / (right + wrong) as f64).ln();
            let gain = |atom: &Atom| {
                let [right, still_wrong] =
                    [&inside, &wrong].map(|set| set.iter().filter(|&&at| atom.holds[at]).count());
                let gain =
                    right as f64 * (purity(right, still_wrong) - purity(inside.len(), wrong.len()));
                if right == 0 { 0.0 } else { gain }
            };
            // Of equals, `max_by` gives the last, so the plainest must come last.
            let (_, best) = atoms
                .iter()
                .rev()
                .map(|atom| (gain(atom), atom))
                .max_by(|a, b| a.0.total_cmp(&b.0))?;
            used += 1;
            if used > MAX_ATOMS {
                return None;
            }
            inside.retain(|&at| best.holds[at]);
            wrong.retain(|&at| best.holds[at]);
            demands.push(best.test.clone());
        }
        open.retain(|at| !inside.contains(at));
        alternatives.push(Expr::all(demands));
    }
    Some(Expr::any(alternatives))
}
