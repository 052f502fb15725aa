//! Lists, folds and the functions of factors.

use grundy_core::ErrorKind;
use grundy_expr::term::{Checker, Datum, Interpreter, Type};
use grundy_expr::{Env, Expr, Parser};

use crate::{random, scope, value};

/// By the interpreter alone, with the same names as `value`.
fn interpreted(text: &str) -> grundy_core::Result<String> {
    let globals = ["a", "b", "n", "max"].map(|name| (name.to_owned(), Type::NUMBER));
    let mut term = Parser::new(text).last(Parser::item)?;
    Checker::new(globals.into(), &[], None).check(&mut term)?;
    Ok(Interpreter::new(&[7, 4, 0, 2].map(Datum::from), None).value(&term)?.to_string())
}

#[test]
fn every_clause_has_its_meaning_and_reads_back() {
    for text in [
        "[1, 2, 3][2] = 2 and len([]) = 0 and len(1..a) = 7 and (3..a)[2] = 4 and -[b][1] = -4",
        "[x * y for x in 1..2, y in x..3 if x != y] = [2, 3, 6]",
        "[a, ...[1, 2], ...digits(505)] = [7, 1, 2, 5, 0, 5] and digits(n) = [0]",
        "sum(digits(1001)) = 2 and sum({1, 1, 2}) = 3 and len({a, a}) = 1 and {2, 1, 1} = [1, 1, 2]",
        "xor([a, b]) = 3 and a xor (b) = 3 and xor(x for x in 1..3) = 0 and gcd([12, -18]) = 6",
        "min(1..a) = 1 and max(x - 9 for x in 1..a) = -2 and max(max) = 2 and min(a, b) = 4",
        "sum([]) + xor([]) + min([]) + max([]) + gcd([]) + count([]) = 0 and all([]) and not any([])",
        "count(even(x) for x in 1..a) = 3 and any(x = 2 for x in 1..10^30) and not all(x < 2 for x in 1..10^30)",
        "sum(a for a in 1..a) = 28 and sum(sum(1..x) for x in 1..3) = 10",
        "choices(x - 1..x for x in [a, b]) = [[6, 3], [6, 4], [7, 3], [7, 4]]",
        "len(choices([])) = 1 and len(choices([1..0])) = 0 and [1, 2] in choices([0..1, 0..2])",
        "divisors(12) = [1, 2, 3, 4, 6, 12] and len(divisors(n)) = 0 and 1 not in divisors(n)",
        "b in divisors(10^40) and len(divisors(10^40)) = 1681 and len(divisors(2^61 - 1)) = 2",
        "a in [x + 1 for x in 1..a] and a not in 1...3 and 10^29 in 1..10^30",
        "square(n) and square(10^40) and not square(-4) and fibonacci(n) and not fibonacci(b)",
        "power_of(2, 1) and power_of(3, 3^500) and not power_of(2, n) and not power_of(2, -2)",
        "valuation(2, n) = 0 and valuation(6, -72) = 2 and valuation(2, 3 * 2^9999) = 9999",
        "bit_count(2^100 - 1) = 100 and bit_and(a, 12) = 4 and bit_or(-8, a) = -1",
        "2^63 - 1 + 1 = 2^63 and -(-2^63) > 0 and abs(-2^63) = 2^63 and 2^62 * b / b = 2^62",
        "(if a > b then [1] else [2, 3]) = [1] and if n = 0 then all([]) else b = 5",
    ] {
        assert_eq!(
            (value(text).as_deref(), interpreted(text).as_deref()),
            (Ok("true"), Ok("true")),
            "{text}"
        );
        let expr = Expr::parse(text, &scope()).unwrap();
        assert_eq!(value(&expr.to_string()).as_deref(), Ok("true"), "{expr}");
    }
}

#[test]
fn what_has_no_value_is_bad_input() {
    for text in [
        "[1][0]",
        "[1][2]",
        "[1][10^30]",
        "power_of(1, 1)",
        "valuation(n, 4)",
        "bit_count(-1)",
        "[1, ...]",
    ] {
        assert_eq!(value(text).unwrap_err().kind(), ErrorKind::BadInput, "{text}");
    }
    for text in ["len(1..10^9)", "len(divisors((2^61 - 1) * (2^31 - 1)))"] {
        assert_eq!(value(text).unwrap_err().kind(), ErrorKind::Unsettled, "{text}");
    }
}

#[test]
fn factors_are_those_found_by_trying() {
    let mut fibonacci = vec![0, 1];
    (0..15).for_each(|at| fibonacci.push(fibonacci[at] + fibonacci[at + 1]));
    for n in 0..700_u32 {
        let divisors: Vec<u32> = (1..=n).filter(|d| n % d == 0).collect();
        let threes = (1..7).filter(|&times| n > 0 && n % 3_u32.pow(times) == 0).count();
        let text = format!(
            "divisors({n}) = {divisors:?} and valuation(3, {n}) = {threes} and [square({n}), fibonacci({n}), power_of(3, {n})] = {:?}",
            [
                n.isqrt().pow(2) == n,
                fibonacci.contains(&n),
                (0..7).any(|times| 3_u32.pow(times) == n)
            ]
        );
        assert_eq!(value(&text).as_deref(), Ok("true"), "{text}");
    }
}

#[test]
fn the_interpreter_agrees_with_the_evaluator() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..3000 {
        // Large numbers take the interpreter off its quick path.
        let text = random(&mut rng, 3, round % 2 == 0)
            .to_string()
            .replace('3', ["3", "9223372036854775807"][round / 2 % 2]);
        let kind = |result: grundy_core::Result<String>| result.map_err(|error| error.kind());
        assert_eq!(kind(interpreted(&text)), kind(value(&text)), "{text}");
    }
}

#[test]
fn a_name_that_is_put_in_is_not_captured() {
    let expr = Expr::parse("sum(b * a for b in 1..n)", &scope()).unwrap();
    let moved = expr.substitute_all(&["a", "n"], &[Expr::name("b") + 1, Expr::name("a")]);
    assert_eq!(moved.evaluate(&Env::of(&["a", "b"], &[7, 4])), Ok(140.into()));
    assert_eq!(value(&moved.to_string()).as_deref(), Ok("140"), "{moved}");
}
