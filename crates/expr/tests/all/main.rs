//! The expression language, clause by clause.

mod terms;

use grundy_core::ErrorKind;
use grundy_expr::{Claim, Env, Expr, Function, Range, Scope, Strategy, Value, argument};

fn scope() -> Scope {
    Scope::new(["a", "b", "n", "max"])
}

fn value(text: &str) -> grundy_core::Result<String> {
    let (expr, env) =
        (Expr::parse(text, &scope())?, Env::of(&["a", "b", "n", "max"], &[7, 4, 0, 2]));
    Ok(if expr.is_condition() {
        expr.holds(&env)?.to_string()
    } else {
        expr.evaluate(&env)?.to_string()
    })
}

#[test]
fn every_clause_has_its_meaning() {
    for text in [
        "2^3^2 = 512 and -2^2 = -4 and a ** b = 2401 and a² = 49 and 0^0 = 1",
        "2a = 14 and 2a^2 = 98 and 2(a + 1) = 16 and max(max, 1) = 2",
        "-7 / 2 = -4 and -7 % 2 = 1 and 7 % -2 = 1 and 7 / -2 = -4 and a mod 4 = 3",
        "a xor b + 1 = 2 and -1 xor 5 = -6",
        "1 <= b < a != 8 and not 1 < a < b",
        "a in 1..7 and a not in {1, 2} and 0 in digits(105) and n not in 1..0",
        "7 divides a and not 0 divides a and 0 divides n",
        "a = b (mod 3) and a != b (mod 2) and a = 1(mod 3) and a mod 3 = b mod 3 and 1 = (a mod 3)",
        "n = 0 or 1 / n = 0",
        "not (n > 0 and 1 / n = 0)",
        "(if a > b then 1 else 1 / n) = 1 and if false then false else true",
        "gcd(12, -18) = 6 and isqrt(24) = 4 and log(2, 1024) = 10 and log(10, 999) = 2",
        "abs(b - a) = 3 and min(a, b, 5) = 4 and even(n) and odd(-a) and prime(2^61 - 1)",
        "not prime(3215031751) and not prime(1) and prime(2) and not prime(10^40 + 1)",
        "\u{feff}A\u{a0}−\tB × 2 ≤ −1 AND a ÷ 2 ≥ 3 And 2·a ≠ 1 and a – b\u{200b} in 1…3\r\n",
        "“a = 7”",
    ] {
        assert_eq!(value(text).as_deref(), Ok("true"), "{text}");
    }
}

#[test]
fn mistakes_are_pointed_at_with_a_fix() {
    for (text, column, help) in [
        ("a ^ b", 3, "`a ** b` for the power, or `a xor b`"),
        ("a = b + 1 mod 3", 11, "`a = b + 1 (mod 3)` for a congruence, or `a = b + 1 % 3`"),
        ("a > 1 && b > 1", 7, "write `and`"),
        ("a & b == 0", 3, "`bit_and(a, b)`"),
        ("palindrome(a)", 1, "the nearest functions are `prime`"),
        ("lg(a) > 1", 1, "did you mean `log`"),
        ("a(b + 1) > 1", 1, "to multiply"),
        ("a > 1 || b > 1", 7, "write `or`"),
        ("a and b > 1", 1, "a != 0"),
        ("1 + (a > b)", 5, "then 1 else 0"),
        ("mux + 1", 1, "`max`"),
        ("sqrt(4)", 1, "`isqrt`"),
        ("1.5", 2, "whole"),
        ("1e9", 2, "10^9"),
        ("(a + 1", 7, "`)`"),
        ("a in b", 6, "1..b"),
    ] {
        let error = value(text).unwrap_err();
        assert_eq!(error.place().unwrap().column, column, "{text}: {error}");
        assert!(error.help().unwrap().contains(help), "{text}: {error}");
    }
}

#[test]
fn bad_arithmetic_is_bad_input_and_huge_arithmetic_a_limit() {
    for text in ["a / n", "a % n", "2^-1", "isqrt(-1)", "log(1, 5)", "a = b (mod 0)"] {
        assert_eq!(value(text).unwrap_err().kind(), ErrorKind::BadInput, "{text}");
    }
    for text in ["9^9^9", "2^(10^30)", "prime(2^127 - 1)"] {
        assert_eq!(value(text).unwrap_err().kind(), ErrorKind::Unsettled, "{text}");
    }
}

#[test]
fn depth_is_bounded_however_it_is_reached() {
    let many = |text: &str| text.repeat(50_000) + "1";
    let chains = format!("{}1{}", "(if 0 < ".repeat(40), " < 2 then 1 else 0)".repeat(40));
    for text in [many("("), many("-"), many("1 + "), many("2^"), many("not "), chains] {
        assert!(value(&text).unwrap_err().message().contains("nests"));
    }
    assert_eq!(value(&format!("{}true", "a = 1 or ".repeat(5000))).unwrap(), "true");
}

#[test]
fn arguments_stop_where_the_text_around_goes_on() {
    let text = "take(10^3 + 1, set={4, 1, 4}) + {1|0}";
    assert_eq!(argument(text, 5).unwrap(), (1001.into(), 13));
    assert_eq!(argument(text, 19).unwrap(), (Value::set([1, 4]), 28));
}

#[test]
fn claims_and_strategies_print_as_declared() {
    let claim = |text| Claim::parse(text, &scope()).unwrap().to_string();
    assert_eq!(claim("Losing if and only if N mod 3 = 0"), "P iff n % 3 == 0");
    assert_eq!(claim("VALUE = a ⊕ b+1"), "value = a xor (b + 1)");
    let text = "if a > b then (b, b) else (a, a) and (0, 1)";
    let strategy = Strategy::parse(text, &scope(), 2).unwrap();
    assert_eq!(strategy.to_string(), text);
    assert_eq!(strategy.cases()[1].0.pretty(), "a ≤ b");
    let logs = Expr::parse("log(2, a) + log(3, b)", &Scope::new(["a", "b"])).unwrap();
    assert_eq!(logs.pretty(), "⌊log₂(a)⌋ + ⌊log₃(b)⌋");
    assert!(Strategy::parse("a - 1", &scope(), 2).is_err());
}

fn random(rng: &mut fastrand::Rng, depth: u32, condition: bool) -> Expr {
    let choice = if depth == 0 { rng.u8(..2) } else { rng.u8(..12) };
    let leaf = rng.i32(-3..4);
    let mut part = |condition| random(rng, depth - 1, condition);
    match (condition, choice) {
        (false, 0) => leaf.into(),
        (false, 1) => Expr::name("a"),
        (false, 2) => -part(false),
        (false, 3) => part(false) + part(false),
        (false, 4) => part(false) - part(false),
        (false, 5) => part(false) * part(false),
        (false, 6) => part(false) / part(false),
        (false, 7) => part(false) % part(false),
        (false, 8) => part(false) ^ part(false),
        (false, 9) => part(false).pow(part(false)),
        (false, 10) => Expr::call(Function::Min, [part(false), part(false)]),
        (false, 11) if leaf < 0 => {
            Expr::parse(&format!("bit_and({}, {})", part(false), part(false)), &scope()).unwrap()
        }
        (true, 0 | 1) => Expr::name("b").at_most(leaf),
        (true, 2 | 3) => !part(true),
        (true, 4) => part(true).and(part(true)),
        (true, 5) => part(true).or(part(true)),
        (true, 6) => part(false).equals(part(false)),
        (true, 7) => part(false).divides(part(false)),
        (true, 8) => part(false).congruent(part(false), part(false)),
        (true, 9) => part(false).within(Range::Interval(part(false), part(false))),
        _ => Expr::if_else(part(true), part(condition), part(condition)),
    }
}

#[test]
fn what_is_printed_reads_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..3000 {
        let expr = random(&mut rng, 4, round % 2 == 0);
        assert_eq!(Expr::parse(&expr.to_string(), &scope()), Ok(expr));
    }
}

#[test]
fn bit_and_and_bit_or_work_digit_by_digit() {
    let [and, or] = ["bit_and(a, b)", "bit_or(a, b)"].map(|text| {
        let expr = Expr::parse(text, &scope()).unwrap();
        assert_eq!(expr.to_string(), text);
        expr
    });
    for (a, b) in (-9..20).flat_map(|a| (-9..20).map(move |b| (a, b))) {
        let env = Env::new().with("a", a).with("b", b);
        assert_eq!(and.evaluate(&env), Ok((a & b).into()));
        assert_eq!(or.evaluate(&env), Ok((a | b).into()));
    }
}
