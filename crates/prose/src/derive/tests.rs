use grundy_expr::{Env, Expr, Scope};

use super::{Facts, lemmas, normal};

const NAMES: [&str; 4] = ["a", "b", "m", "v"];

fn read(text: &str) -> Expr {
    Expr::parse_condition(text, &Scope::new(NAMES)).unwrap()
}

fn small_points() -> Vec<Env> {
    let point =
        |code: u32| Env::of(&NAMES, &[code % 13, code / 13 % 13, code / 169 % 5, code / 845]);
    (0..13 * 13 * 5 * 4).map(point).collect()
}

#[test]
fn every_lemma_is_true_at_small_numbers() {
    let (points, mut applied) = (small_points(), 0);
    for scene in [
        "a % m == (a - b) % m and (a + 2m + v) % m > b % m and (b - a) % m > 0",
        "a / m == v and (a - v * m) / m < b / m",
        "min(a, b) + max(a, m, v) + abs(a - b) == (if a > b then m else v)",
        "2^v % 3 == 2^m % 6 and 3^v % 2 == 1 and log(2, a) < log(2, b) and log(3, a / m) > 0",
        "power_of(2, a) or power_of(2, b + 1) or 2^v == 2^valuation(2, a) % 5",
        "a * a % 4 == b^3 % 7 or square(a) or isqrt(b) > 1",
        "m ** v % (m + 1) == m ** v % (m - 1)",
        "b divides a and a % m == 0 and a % 6 > 0 and valuation(2, a) > 2^v",
        "prime(a) and a ** v % 6 == 1 and gcd(a, b) % 4 == 1 and b in digits(a * m)",
        "valuation(2, a) == valuation(2, a - 2^v) and valuation(3, a) > valuation(3, b)",
        "a / 2^valuation(2, a) == b / 2^valuation(2, b) and m * 2^v > 0",
        "bit_count(a) == bit_count(b) or bit_count(a - 2^valuation(2, a)) > bit_count(a - 2^log(2, a))",
        "a xor b xor m != 0 and a xor v xor m == a xor b",
    ] {
        for lemma in lemmas::offer(&Facts::of(&[read(scene)]), &true.into()).lemmas {
            let given = Expr::all([lemma.quiet, lemma.premises].concat());
            for env in points.iter().filter(|env| given.holds(env) == Ok(true)) {
                assert_ne!(
                    lemma.claim.holds(env),
                    Ok(false),
                    "{given} ⇒ {}, at {env:?}",
                    lemma.claim
                );
                applied += 1;
            }
        }
    }
    assert!(applied > 100_000, "{applied}");
}

#[test]
fn what_is_seen_is_true_and_its_normal_form_says_the_same() {
    let (points, mut random, mut seen) = (small_points(), fastrand::Rng::with_seed(1), 0);
    let mut literal = || {
        let mut term = || {
            let [x, y] = [(); 2].map(|()| NAMES[random.usize(..3)]);
            match (random.u8(..8), random.u8(2..5)) {
                (0, c) => format!("({x} + {y}) % {c}"),
                (1, c) => format!("{x} / {c}"),
                (2, c) => format!("{c} * {x} - {y}"),
                (3, _) => format!("min({x}, {y} + 1)"),
                (4, _) => format!("abs({x} - {y})"),
                (5, c) => (c - 2).to_string(),
                _ => x.to_owned(),
            }
        };
        let (left, right) = (term(), term());
        read(&format!("{left} {} {right}", ["==", "!=", "<", ">="][random.usize(..4)]))
    };
    for _ in 0..400 {
        let (given, claim) = ([literal(), literal(), literal()], literal());
        let (is_seen, plain) = (Facts::of(&given).shows(&claim), normal(&claim));
        seen += usize::from(is_seen);
        for env in &points[..845] {
            let holds = |condition: &Expr| condition.holds(env).unwrap();
            assert_eq!(holds(&plain), holds(&claim), "{claim}");
            assert!(!is_seen || holds(&claim) || !given.iter().all(holds), "{given:?} ⇒ {claim}");
        }
    }
    assert!(seen > 50, "{seen}");
}
