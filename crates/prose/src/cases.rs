//! Cases for a proof to follow, where the theorem has no strategy, or one that is hard to explain.
//! They are fitted to small positions, and only the proof shows that they are right.

use grundy_expr::{Env, Expr, Function, Kind, Operator, Range};
use grundy_kernel::conditions::{names, position};
use grundy_kernel::consequences::{Case, Choice, When};
use grundy_kernel::points::{Axis, Points};
use grundy_prove::algebra::{Sum, distinct, simplify};
use grundy_prove::strategy::parts_left;
use grundy_rules::Rules;

use crate::derive::{literals, normal};
use crate::moves::Move;
use crate::remainders::modulus;
use crate::steps::Task;
use crate::writing::Writer;

const MAX_SUBJECT_SIZE: usize = 48;
const MAX_CASES: usize = 8;
const MAX_TESTS: usize = 3;
const MAX_TEST_SIZE: usize = 24;
const MAX_CHOICES: usize = 160;
const POINTS: usize = 5000;
const SAMPLES: usize = 400;

/// The names in a task besides the game's: that of the value that is wanted.
pub(crate) fn wanted(rules: &Rules, task: &Task) -> Vec<Expr> {
    let (own, used) = (names(rules), task.from.free_names());
    used.into_iter().filter(|name| !own.iter().any(|it| it == name)).map(Expr::name).collect()
}

/// Small positions where a move is due, with no number above `high`.
pub(crate) fn samples(writer: &Writer, task: &Task, high: i64) -> Option<Points> {
    let rules = writer.checker.rules;
    let all = [names(rules), wanted(rules, task).iter().map(Expr::to_string).collect()].concat();
    let axis = |name| Axis { name, is_parameter: false, low: 0, high, is_open: true };
    let axes: Vec<Axis> = all.into_iter().map(axis).collect();
    let points = if (high as f64).powi(axes.len() as i32) <= POINTS as f64 {
        Points::filling(axes)
    } else {
        let mut random = fastrand::Rng::with_seed(1);
        let mut number = |_| {
            let most = [3, 9, high][random.usize(..3)];
            random.i64(0..=most)
        };
        Points {
            columns: axes.iter().map(|_| (0..POINTS).map(&mut number).collect()).collect(),
            axes,
        }
    };
    let points = points.select(&points.satisfying(&writer.checker.legal).ok()?);
    Some(points.select(&points.satisfying(&task.from).ok()?))
}

/// A list of cases that serves at every sample.
pub(crate) fn fitted(writer: &Writer, task: &Task) -> Option<Vec<Case>> {
    let rules = writer.checker.rules;
    (task.subject.size() <= MAX_SUBJECT_SIZE).then_some(())?;
    let quantities = quantities(&normal(task.subject));
    let choices = choices(rules, task, &quantities);
    (choices.len() <= MAX_CHOICES).then_some(())?;
    let serves = |choice: &Choice| Some(Move::of_choice(rules, choice)?.serves(task.aim));
    let serves: Vec<Expr> = choices.iter().map(serves).collect::<Option<_>>()?;
    let points = samples(writer, task, 48)?;
    let stride = (points.len() / SAMPLES..).find(|it| [2, 3, 5, 11].iter().all(|p| it % p != 0))?;
    let samples: Vec<Env> = (0..points.len()).step_by(stride).map(|at| points.env(at)).collect();
    let holds = |condition: &Expr, env: &Env| condition.holds(env) == Ok(true);
    samples.iter().rev().all(|env| serves.iter().any(|it| holds(it, env))).then_some(())?;
    writer.checker.budget.check().ok()?;
    let truth = |condition: &Expr| samples.iter().map(|env| holds(condition, env)).collect();
    let serves: Vec<Vec<bool>> = serves.iter().map(truth).collect();
    let tests = tests(rules, task, &quantities, &choices);
    let passes: Vec<Vec<bool>> = tests.iter().map(truth).collect();
    let (mut open, mut cases): (Vec<usize>, _) = ((0..samples.len()).collect(), Vec::new());
    while !open.is_empty() && cases.len() < MAX_CASES {
        let ways = serves
            .iter()
            .enumerate()
            .filter_map(|(at, serves)| Some((at, narrowed(&open, serves, &passes)?)));
        let (at, (used, covered)) =
            ways.min_by_key(|(_, (used, covered))| (open.len() - covered.len(), used.len()))?;
        let when = match Expr::all(used.iter().map(|&test| tests[test].clone())) {
            always if always == true.into() => When::Otherwise(None),
            test => When::If(test),
        };
        cases.push(Case {
            when,
            parts: parts_left(&choices[at], rules),
            choice: choices[at].clone(),
        });
        open.retain(|sample| !covered.contains(sample));
    }
    open.is_empty().then_some(cases)
}

/// A few tests that pass only where a move `serves`, and the samples that pass them.
fn narrowed(
    open: &[usize],
    serves: &[bool],
    passes: &[Vec<bool>],
) -> Option<(Vec<usize>, Vec<usize>)> {
    let (mut used, mut inside) = (Vec::new(), open.to_vec());
    while inside.iter().any(|&at| !serves[at]) {
        let served = inside.iter().filter(|&&at| serves[at]).count() as f64;
        let gain = |passes: &Vec<bool>| {
            let kept = || inside.iter().filter(|&&at| passes[at]);
            let right = kept().filter(|&&at| serves[at]).count() as f64;
            right * ((right / kept().count() as f64).ln() - (served / inside.len() as f64).ln())
        };
        // Of equals, `max_by` gives the last, so the plainest must come last.
        let gains = passes.iter().map(gain).enumerate().rev().filter(|(_, gain)| *gain > 0.0);
        let (best, _) =
            gains.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| used.len() < MAX_TESTS)?;
        used.push(best);
        inside.retain(|&at| passes[best][at]);
    }
    Some((used, inside))
}

/// The remainders, quotients, logarithms and the like in `subject`.
fn quantities(subject: &Expr) -> Vec<Expr> {
    let mut found = Vec::new();
    subject.visit(&mut |node| match &node.kind {
        Kind::Binary(Operator::Remainder | Operator::Divide, ..) => found.push(node.clone()),
        Kind::Call(..) if !node.is_condition() => found.push(node.clone()),
        _ => {}
    });
    distinct(found)
}

fn choices(rules: &Rules, task: &Task, quantities: &[Expr]) -> Vec<Choice> {
    let mut all: Vec<Choice> =
        task.cases.into_iter().flatten().map(|case| case.choice.clone()).collect();
    let lesser = [wanted(rules, task), vec![0.into(), 1.into()]].concat();
    let gaps = quantities.iter().flat_map(|term| lesser.iter().map(move |it| term.clone() - it));
    let amounts: Vec<Expr> =
        (1..=3).map(Expr::from).chain(gaps).chain(exact_amounts(rules, task)).collect();
    for (rule, line) in rules.moves.iter().enumerate().filter(|(_, line)| line.is_for(task.player))
    {
        let values = match &line.loops[..] {
            [] => vec![Vec::new()],
            [each] => {
                let is_listed = matches!(each.range, Range::Interval(..) | Range::Set(_));
                let ends = each.range.children().into_iter().filter(|_| is_listed).cloned();
                let is_left = |&(_, new): &(Expr, &Expr)| new.as_name() == Some(&each.name);
                let pile = position(rules).into_iter().zip(&line.parts[0]).find(is_left);
                let value = |amount: &Expr| {
                    pile.iter().fold(amount.clone(), |amount, it| it.0.clone() - amount)
                };
                ends.chain(amounts.iter().map(value)).map(|value| vec![simplify(&value)]).collect()
            }
            _ => Vec::new(),
        };
        all.extend(values.into_iter().map(|values| Choice { rule, values }));
    }
    distinct(all)
}

/// Amounts that lead just to the wanted value, or to the power below.
fn exact_amounts(rules: &Rules, task: &Task) -> Vec<Expr> {
    let (wanted, mut amounts) = (wanted(rules, task), Vec::new());
    for (pile, v) in position(rules).iter().flat_map(|pile| wanted.iter().map(move |v| (pile, v))) {
        amounts.extend([0, 1, -1].map(|shift| pile.clone() - v + shift));
    }
    normal(task.subject).visit(&mut |node| match &node.kind {
        Kind::Binary(Operator::Divide, x, d) => {
            amounts.extend(wanted.iter().map(|v| (**x).clone() - v.clone() * &**d));
        }
        Kind::Call(Function::PowerOf, items) => {
            let Sum { terms, constant } = Sum::of(&items[1]);
            let power = items[0].clone().pow(Expr::call(Function::Log, items.clone()));
            if let [(pile, times)] = &terms[..] {
                amounts.push(pile.clone() - simplify(&(power - constant)) / times.clone());
            }
        }
        _ => {}
    });
    amounts
}

/// What a case may ask, the plainest first.
fn tests(rules: &Rules, task: &Task, quantities: &[Expr], choices: &[Choice]) -> Vec<Expr> {
    let mut all: Vec<Expr> = literals(&normal(&task.from)).into_iter().cloned().collect();
    // That the strategy's own moves are legal is what a xor's leading digit tells.
    let planned = task.cases.map_or(0, <[_]>::len).min(choices.len());
    let demands = |choices: &[Choice]| {
        let all: Vec<Expr> = choices.iter().map(|choice| normal(&choice.is_legal(rules))).collect();
        all.iter()
            .flat_map(literals)
            .filter(|it| it.size() <= MAX_TEST_SIZE)
            .cloned()
            .collect::<Vec<_>>()
    };
    all.extend(demands(&choices[..planned]));
    let numbers: Vec<Expr> =
        names(rules).into_iter().map(Expr::name).chain(wanted(rules, task)).collect();
    let mut terms = [quantities, &numbers].concat();
    if let ([pile], [v]) = (&rules.position[..], &wanted(rules, task)[..]) {
        let remainders = quantities.iter().filter(|it| modulus(it).is_some());
        terms.extend(remainders.map(|it| it.substitute_all(&[pile], std::slice::from_ref(v))));
    }
    for (at, term) in terms.iter().enumerate() {
        let is_remainder = matches!(term.kind, Kind::Binary(Operator::Remainder, ..));
        let count = modulus(term).filter(|_| is_remainder).unwrap_or(3).min(12);
        all.extend((0..count).map(|value| term.clone().equals(Expr::number(value))));
        for other in &terms[at + 1..] {
            all.extend([
                term.clone().equals(other),
                term.clone().less_than(other),
                term.clone().greater_than(other),
            ]);
        }
    }
    all.extend(
        demands(&choices[planned..])
            .into_iter()
            .filter(|it| !wanted(rules, task).is_empty() && it.size() > 3),
    );
    distinct(all.into_iter().flat_map(|test| [test.clone(), test.negated()]))
}
