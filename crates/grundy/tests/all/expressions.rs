//! `prove` on rules and claims with divisors, kinds of number, `let` and short lists.

use grundy::{Engine, Request};
use serde_json::{Value, json};

/// What `prove` says of a game `g` with these lines.
fn prove(lines: &str, mut request: Value) -> Result<Value, grundy::Error> {
    let mut engine = Engine::new();
    engine.set_limits(grundy::Limits::default().time(std::time::Duration::from_secs(3)));
    engine.add_rules(&format!("game g\n{lines}"))?;
    (request["command"], request["subject"]) = ("prove".into(), "g".into());
    engine.ask(&serde_json::from_value::<Request>(request).unwrap())?.json()
}

fn status(lines: &str, claim: &str) -> String {
    prove(lines, json!({ "claim": claim })).unwrap()["status"].as_str().unwrap().to_owned()
}

const BRICKS: &str = "position n\nlet left_over = n % 3\nmove n - k for k in 1..2";

#[test]
fn short_lists_and_lets_are_written_out_and_proved() {
    let two = "position (a, b)\nmove (k, b) for k in 0..a - 1\nmove (a, k) for k in 0..b - 1";
    for (lines, claim) in [
        (two, "P iff xor([a, b]) == 0"),
        (two, "P iff all(x == max([a, b]) for x in [a, b])"),
        (two, "P iff len({a, b}) == 1"),
        (BRICKS, "P iff left_over == 0"),
        (BRICKS, "P iff sum(n + i for i in 1..3) % 9 == 6"),
        ("position n\nmove n - k for k in divisors(2)", "P iff n % 3 == 0"),
        ("position n\nmove n - k for k in 1..3 if power_of(2, k)", "P iff n % 3 == 0"),
        ("position n\nmove n - k for k in [x for x in 1..4 if square(x)]", "P iff n % 5 in {0, 2}"),
    ] {
        assert_eq!(status(lines, claim), "proved", "{claim}");
    }
    let given = json!({ "strategy": "n - left_over", "where": "left_over < 2" });
    assert_eq!(prove(BRICKS, given).unwrap()["status"], "proved");
}

#[test]
fn a_let_about_one_pile_is_not_for_two() {
    let error = prove(BRICKS, json!({ "piles": 2, "claim": "P iff left_over == 0" })).unwrap_err();
    assert!(error.help().unwrap().contains("speaks of one pile"), "{error}");
}

#[test]
fn the_divisors_of_a_number_are_not_that_number() {
    let lines = "position n\nwhere n in divisors(12)\nmove n - 1";
    assert_eq!(status(lines, "P iff n == 12"), "refuted");
    assert_eq!(status(lines, "P iff n in {1, 3, 6, 12}"), "proved");
}

#[test]
fn what_fails_only_far_out_is_not_proved() {
    for claim in [
        "P iff n % 3 == 0 * bit_count(10^9 - n)",
        "P iff n % 3 == 0 * valuation(10^9 - n, 8)",
        "P iff n % 3 == 0 * sum(1 / (n - 10^9) for d in digits(n))",
    ] {
        let answer = prove(BRICKS, json!({ "claim": claim }));
        assert!(answer.map_or(true, |answer| answer["status"] == "conjectured"), "{claim}");
    }
}
