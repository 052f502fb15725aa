//! The decision procedure against trying every small case.

use grundy_core::Budget;
use grundy_expr::{BigInt, Env};
use grundy_logic::{Formula, FormulaSolver, Numeration, Validity};

use crate::random::{Generator, holds};

const SIDE: i64 = 9;

/// `CASES=5000` runs a longer search.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("CASES").map_or(usual, |cases| cases.parse().unwrap())
}

/// Pairs by their sum, and then by the first.
fn pairs() -> impl Iterator<Item = [i64; 2]> {
    (0..=SIDE).flat_map(|sum| (0..=sum).map(move |first| [first, sum - first]))
}

fn assert_least(verdict: &Validity, formula: &Formula, names: [&str; 2], seed: u64) {
    let least = pairs().find(|pair| !holds(formula, &Env::of(&names, pair)));
    match verdict {
        Validity::Valid => assert_eq!(least, None, "seed {seed}: {formula:?}"),
        Validity::Counterexample(values) => {
            let found = names.map(|name| values.get(name).cloned().unwrap_or_default());
            assert!(!holds(formula, &Env::of(&names, &found)), "seed {seed}: {formula:?}");
            if let Some(least) = least.filter(|_| names[0] != "m") {
                assert_eq!(found, least.map(BigInt::from), "seed {seed}: {formula:?}");
            }
        }
        Validity::Unconfirmed(_) => assert_eq!(names[0], "m", "seed {seed}: {formula:?}"),
    }
}

fn agrees_in(numeration: Numeration, cases: u64, depth: u32) {
    let mut solver = FormulaSolver::new(numeration, &Budget::default());
    for seed in seeds(cases) {
        let mut generator = Generator::new(seed, &["x", "y"]);
        generator.xor = numeration == Numeration::BINARY;
        let formula = generator.formula(depth);
        let automaton = solver.automaton(&formula, &["x", "y"]).unwrap();
        let far = [[1000, 37], [123_456, 123_457], [5, 999_999_999]];
        for pair in pairs().chain(far) {
            let expected = holds(&formula, &Env::of(&["x", "y"], &pair));
            let accepted = automaton.run(&pair.map(BigInt::from)) == Ok(1);
            assert_eq!(accepted, expected, "seed {seed} at {pair:?}: {formula:?}");
        }
        assert_least(&solver.check(&formula).unwrap(), &formula, ["x", "y"], seed);
    }
}

#[test]
fn binary_automata_agree_with_evaluation() {
    agrees_in(Numeration::BINARY, 400, 3);
}

#[test]
fn ternary_automata_agree_with_evaluation() {
    agrees_in(Numeration::base(3), 100, 2);
}

#[test]
fn fibonacci_automata_agree_with_evaluation() {
    agrees_in(Numeration::FIBONACCI, 60, 1);
}

#[test]
fn ostrowski_automata_agree_with_evaluation() {
    for (a, b) in [(2, 1), (3, -1), (2, 2)] {
        agrees_in(Numeration::recurrence(a, b).unwrap(), 30, 0);
    }
}

#[test]
fn symbolic_moduli_never_give_a_wrong_verdict() {
    for seed in seeds(200) {
        let mut generator = Generator::new(seed, &["m", "x"]);
        generator.symbolic = true;
        let formula = generator.formula(2);
        let verdict =
            FormulaSolver::new(Numeration::BINARY, &Budget::default()).check(&formula).unwrap();
        assert_least(&verdict, &formula, ["m", "x"], seed);
    }
}
