//! Powers, logarithms, primes, products and their kin, against plain evaluation.

use std::time::Duration;

use fastrand::Rng;
use grundy_core::Budget;
use grundy_expr::{BigInt, Env, Expr, Scope};
use grundy_logic::{Formula, FormulaSolver, Numeration, Undecided, Validity};

use crate::enumeration::seeds;

const NAMES: [&str; 3] = ["x", "y", "k"];

fn condition(text: &str) -> Expr {
    Expr::parse_condition(text, &Scope::new(NAMES)).unwrap()
}

fn verdict(formula: &Formula, budget: &Budget) -> Result<Validity, Undecided> {
    FormulaSolver::new(formula.numeration().unwrap_or(Numeration::BINARY), budget).check(formula)
}

/// A few random formulas need vast automata, and are left open.
fn briefly() -> Budget {
    Budget::default().with_time(Duration::from_secs(1))
}

fn pairs(side: i64) -> impl Iterator<Item = [i64; 2]> {
    (0..=side).flat_map(move |x| (0..=side).map(move |y| [x, y]))
}

#[test]
fn functions_of_digits_have_exact_automata() {
    let mut texts = Vec::from(
        [
            "bit_count(x) % 3 == bit_count(y) % 2",
            "bit_count(x + y) <= 2 or bit_count(y) == 3",
            "(log(2, x + 1) xor valuation(2, y)) == 0",
            "power_of(2, y) or power_of(4, x - y) or power_of(8, x)",
            "fibonacci(x - y)",
            "y == (x + isqrt(5 * x^2)) / 2",
            "isqrt(20 * (x - y) * (x - y)) <= y",
        ]
        .map(str::to_owned),
    );
    for base in [2, 3, 10] {
        texts.extend([
            format!("power_of({base}, x - y)"),
            format!("valuation({base}, x - 9) == valuation({base}, y) + 1"),
            format!("log({base}, x + 1) + 1 < (if y == 0 then 0 else log({base}, y) + 2)"),
            format!("(log({base}, x + 1) + valuation({base}, y) + x) % 3 == 1"),
            format!("valuation({base}, x) >= 2 or log({base}, y + 1) == 1"),
            format!("x - {base}^log({base}, x + 1) < {base}^(valuation({base}, y) + 1)"),
            format!("x >= {base} and y == {base}^(log({base}, x) - 1)"),
        ]);
    }
    for text in texts {
        let condition = condition(&text);
        let mut solver =
            FormulaSolver::new(Numeration::suiting(&condition).unwrap(), &Budget::default());
        let automaton = solver.automaton(&(&condition).into(), &NAMES[..2]).unwrap();
        let far =
            [[1 << 40, 1 << 39], [10_000_009, 1_000_000], [832_040, 1_346_269], [1_346_269, 0]];
        for pair in pairs(110).chain(far) {
            let expected = condition.holds(&Env::of(&NAMES, &pair)).unwrap();
            assert_eq!(
                automaton.run(&pair.map(BigInt::from)) == Ok(1),
                expected,
                "{text} at {pair:?}"
            );
        }
    }
}

#[test]
fn true_things_are_proved_and_near_misses_refuted() {
    let cases = [
        ("2^k % 3 != 0", "2^k % 3 != 0 and 2^k % 23 != 12"),
        ("3^k % 2 == 1 and 3^k % 5 != 0", "3^k % 7 != 5"),
        ("not prime(x) or x % 4 != 0", "not prime(x) or x % 4 != 2"),
        ("not square(x) or x % 4 <= 1", "not square(x) or x % 5 <= 1"),
        ("k^2 % 3 != 2 and k^3 % 9 in {0, 1, 8}", "k^3 % 7 <= 1"),
        ("even(x) or not k divides x or odd(k)", "odd(x) or not k divides x or even(k)"),
        ("gcd(x, k) != 1 or odd(x) or odd(k)", "gcd(x, k) != 1 or odd(x + k)"),
        ("k not in digits(x) or k <= 9", "k not in digits(x) or k == x % 10"),
        ("(x + k + 1) / (k + 1) == x / (k + 1) + 1", "(x + k) / (k + 1) == x / (k + 1) + 1"),
        ("(x + y * (k + 1)) % (k + 1) == x % (k + 1)", "(x + y * k) % (k + 1) == x % (k + 1)"),
        ("(y + 1) ** k % (y + 2) in {1, y + 1}", "(y + 1) ** k % (y + 2) == 1"),
        (
            "x == 0 or not k divides x or valuation(2, k) <= valuation(2, x)",
            "not k divides x or valuation(2, k) <= valuation(2, x)",
        ),
    ];
    for (right, wrong) in cases {
        assert_eq!(
            verdict(&condition(right).into(), &Budget::default()),
            Ok(Validity::Valid),
            "{right}"
        );
        let Ok(Validity::Counterexample(values)) =
            verdict(&condition(wrong).into(), &Budget::default())
        else {
            panic!("{wrong}");
        };
        let at = NAMES.map(|name| values.get(name).cloned().unwrap_or_default());
        assert_eq!(condition(wrong).holds(&Env::of(&NAMES, &at)), Ok(false), "{wrong}");
    }
}

/// A term that has a value everywhere.
fn random_term(rng: &mut Rng, names: &[&str]) -> String {
    let plain = |rng: &mut Rng| {
        let [a, b] = [(); 2].map(|()| names[rng.usize(..names.len())]);
        match rng.u8(..7) {
            0 => format!("({a} + {})", rng.u8(1..4)),
            1 => format!("({a} + {b})"),
            2 => format!("({a} - {b} + {})", rng.u8(..3)),
            3 => format!("(2 * {a})"),
            _ => a.to_owned(),
        }
    };
    let (a, b, base) = (plain(rng), plain(rng), rng.u8(2..5));
    let name = names[rng.usize(..names.len())];
    let one_if = |condition: String| format!("(if {condition} then 1 else 0)");
    match rng.u8(..19) {
        0 => format!("{a} * {b}"),
        1 => format!("{a} / (2 * {b} + 1)"),
        2 => format!("{a} % (abs({b}) + 1)"),
        3 => format!("gcd({a}, {b})"),
        4 => format!("{base}^{name}"),
        5 => format!("{a}^{}", rng.u8(2..7)),
        6 => format!("log({base}, abs({a}) + 1)"),
        7 => format!("valuation({base}, {a})"),
        8 => format!("isqrt(abs({a}))"),
        9 => format!("bit_count(abs({a}))"),
        10 => one_if(format!("prime({a})")),
        11 => one_if(format!("square({a})")),
        12 => one_if(format!("fibonacci({a})")),
        13 => one_if(format!("power_of({base}, {a})")),
        14 => one_if(format!("{a} divides {b}")),
        15 => one_if(format!("{a} in digits({b})")),
        16 => format!("({a}) ** {name}"),
        17 => one_if(format!("power_of(2, {a} / (abs({b}) + 1))")),
        _ => a,
    }
}

fn random_atom(rng: &mut Rng, names: &[&str]) -> String {
    let (a, b, modulus) = (random_term(rng, names), random_term(rng, names), rng.u8(2..8));
    match rng.u8(..5) {
        0 => format!("({a}) % {modulus} == {}", rng.u8(..modulus)),
        1 => format!("{a} == {}", rng.u8(..5)),
        2 => format!("{a} <= {}", names[rng.usize(..names.len())]),
        3 => format!("{a} == {b}"),
        _ => format!("{a} < {b}"),
    }
}

/// It is a wrong lemma that would call a case impossible, so each formula denies a few
/// things that are so at one point.
#[test]
fn what_holds_somewhere_is_never_found_impossible() {
    let mut refuted = 0;
    for seed in seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let at =
            [(); 2].map(|()| [rng.i64(0..5), rng.i64(0..40), 1 << rng.u8(..7)][rng.usize(..3)]);
        let env = Env::of(&NAMES, &at);
        let as_it_is = |fact: Expr| if fact.holds(&env).unwrap() { fact } else { fact.negated() };
        let mut facts: Vec<Expr> = (0..rng.u8(1..3))
            .map(|_| as_it_is(condition(&random_atom(rng, &NAMES[..2]))))
            .collect();
        // Without these, some other point would mostly fit.
        for (name, value) in NAMES.into_iter().zip(at) {
            facts.extend([
                Expr::name(name).at_least(value),
                (Expr::name(name) % 2).equals(value % 2),
            ]);
            facts.extend(
                rng.bool().then(|| (Expr::name(name) * 2).at_most(Expr::name("k") + 2 * value)),
            );
        }
        facts
            .push((Expr::name("k") + Expr::name("x")).at_most(at[0] + i64::from(rng.bool()) * 100));
        let denial = Expr::all(facts).negated();
        match verdict(&(&denial).into(), &briefly()) {
            Ok(Validity::Valid) => panic!("seed {seed}: {denial} fails at {at:?}"),
            Ok(Validity::Counterexample(values)) => {
                let found = NAMES.map(|name| values.get(name).cloned().unwrap_or_default());
                assert_eq!(
                    denial.holds(&Env::of(&NAMES, &found)),
                    Ok(false),
                    "seed {seed}: {denial}"
                );
                refuted += 1;
            }
            _ => {}
        }
    }
    assert!(refuted > 200, "{refuted}");
}

#[test]
fn some_choice_is_never_found_where_there_is_none() {
    let mut proved = 0;
    for seed in seeds(200) {
        let rng = &mut Rng::with_seed(seed);
        let wanted = condition(&format!("k <= x and {}", random_atom(rng, &["x", "k"])));
        let (modulus, least) = (rng.i64(1..4), rng.i64(0..8));
        let given = condition(&format!("x >= {least} and x % {modulus} == 0"));
        let has_choice =
            |x: i64| (0..=x).any(|k| wanted.holds(&Env::of(&["x", "k"], &[x, k])).unwrap());
        match verdict(&Formula::from(&given).implies(Formula::exists(["k"], &wanted)), &briefly()) {
            Ok(Validity::Valid) => {
                assert!(
                    (least..70).all(|x| x % modulus != 0 || has_choice(x)),
                    "seed {seed}: {wanted}"
                );
                proved += 1;
            }
            Ok(Validity::Counterexample(values)) => {
                assert!(!has_choice(i64::try_from(&values["x"]).unwrap()), "seed {seed}: {wanted}");
            }
            _ => {}
        }
    }
    assert!(proved > 40, "{proved}");
}
