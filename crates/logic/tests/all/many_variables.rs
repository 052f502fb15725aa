//! Formulas in three to five free variables, against trying every small case.

use grundy_core::Budget;
use grundy_expr::{BigInt, Env, Expr};
use grundy_logic::{Formula, FormulaSolver, Numeration, Validity, Values};

use crate::enumeration::seeds;
use crate::random::{Generator, holds};

/// In the order of the alphabet, by which the solver breaks ties.
const NAMES: [&str; 5] = ["a", "b", "c", "x", "y"];

/// The last `count` names, so that `x`, which quantifiers hide, is among them.
fn names(count: usize) -> &'static [&'static str] {
    &NAMES[NAMES.len() - count..]
}

/// The tuples whose sum is at most `most`, by their sums and then as in a dictionary.
fn tuples(count: usize, most: u64) -> Vec<Vec<u64>> {
    let mut all = vec![Vec::new()];
    for _ in 0..count {
        let longer = |start: Vec<u64>| {
            (0..=most - start.iter().sum::<u64>()).map(move |next| [&start[..], &[next]].concat())
        };
        all = all.into_iter().flat_map(longer).collect();
    }
    all.sort_by_key(|tuple| tuple.iter().sum::<u64>());
    all
}

fn numbers(values: &Values, names: &[&str]) -> Vec<BigInt> {
    names.iter().map(|&name| values.get(name).cloned().unwrap_or_default()).collect()
}

fn big(tuple: &[u64]) -> Vec<BigInt> {
    tuple.iter().map(|&number| number.into()).collect()
}

/// A random formula that depends on all the names at once.
fn formula(generator: &mut Generator, names: &[&str], depth: u32) -> Formula {
    let weighted =
        names.iter().map(|&name| Expr::name(name) * [-1, 1, 2][generator.rng.usize(..3)]);
    let sum = weighted.reduce(|sum, term| sum + term).unwrap();
    let joint = match generator.rng.u32(..3) {
        0 => sum.at_most(generator.rng.i32(0..5)),
        1 => sum.congruent(generator.rng.i32(0..3), 3),
        _ => sum.differs(generator.rng.i32(0..5)),
    };
    let formula = generator.formula(depth);
    if generator.rng.bool() { formula.or(joint) } else { formula.iff(joint) }
}

fn agrees_in(numeration: Numeration, count: usize, cases: u64, depth: u32) {
    let (names, small) = (names(count), tuples(count, 9 - count as u64));
    let mut solver = FormulaSolver::new(numeration, &Budget::default());
    for seed in seeds(cases) {
        let mut generator = Generator::new(seed, names);
        generator.xor = numeration == Numeration::BINARY;
        let formula = formula(&mut generator, names, depth);
        let is_true = |tuple: &[BigInt]| holds(&formula, &Env::of(names, tuple));
        let mut far =
            || names.iter().map(|_| generator.rng.u64(..) >> generator.rng.u32(..64)).collect();
        let far: Vec<Vec<u64>> = (0..10).map(|_| far()).collect();

        // The tracks are in another order than the names.
        let backwards: Vec<_> = names.iter().rev().collect();
        let automaton = solver.automaton(&formula, &backwards).unwrap();
        for tuple in small.iter().chain(&far).map(|tuple| big(tuple)) {
            let accepted =
                automaton.run(&tuple.iter().rev().cloned().collect::<Vec<_>>()).unwrap() == 1;
            assert_eq!(accepted, is_true(&tuple), "seed {seed} at {tuple:?}: {formula:?}");
        }

        let tuple = big(&far[0]);
        let values: Values = names.iter().map(ToString::to_string).zip(tuple.clone()).collect();
        assert_eq!(solver.evaluate(&formula, &values), Ok(is_true(&tuple)), "seed {seed}");

        let least = small.iter().map(|tuple| big(tuple)).find(|tuple| !is_true(tuple));
        match solver.check(&formula).unwrap() {
            Validity::Counterexample(values) => {
                let found = numbers(&values, names);
                assert!(!is_true(&found), "seed {seed}: {formula:?}");
                assert!(least.is_none_or(|least| least == found), "seed {seed}: {formula:?}");
            }
            verdict => assert_eq!((verdict, least), (Validity::Valid, None), "seed {seed}"),
        }
    }
}

#[test]
fn binary_automata_agree_with_evaluation() {
    agrees_in(Numeration::BINARY, 3, 600, 3);
    agrees_in(Numeration::BINARY, 4, 300, 2);
    agrees_in(Numeration::BINARY, 5, 150, 1);
}

#[test]
fn ternary_automata_agree_with_evaluation() {
    agrees_in(Numeration::base(3), 3, 150, 2);
    agrees_in(Numeration::base(3), 4, 50, 1);
}

#[test]
fn fibonacci_automata_agree_with_evaluation() {
    agrees_in(Numeration::FIBONACCI, 3, 40, 0);
}

#[test]
fn several_names_are_quantified_at_once() {
    const MOST: u64 = 4;
    let (names, mut solver) =
        (names(4), FormulaSolver::new(Numeration::BINARY, &Budget::default()));
    let (free, bound) = names.split_at(2);
    let is_small = || Formula::all(bound.iter().map(|&name| Expr::name(name).at_most(MOST as i64)));
    for seed in seeds(200) {
        let mut generator = Generator::new(seed, names);
        generator.xor = true;
        let body = formula(&mut generator, names, 1);
        let [some, all] = [
            Formula::exists(bound.iter().copied(), is_small().and(body.clone())),
            Formula::for_all(bound.iter().copied(), is_small().implies(body.clone())),
        ]
        .map(|formula| solver.automaton(&formula, free).unwrap());
        for pair in tuples(2, 6) {
            let truths: Vec<bool> = (0..=MOST)
                .flat_map(|x| (0..=MOST).map(move |y| (x, y)))
                .map(|(x, y)| holds(&body, &Env::of(names, &big(&[pair[0], pair[1], x, y]))))
                .collect();
            assert_eq!(
                [&some, &all].map(|automaton| automaton.run(&big(&pair)).unwrap() == 1),
                [truths.contains(&true), !truths.contains(&false)],
                "seed {seed} at {pair:?}: {body:?}"
            );
        }
    }
}
