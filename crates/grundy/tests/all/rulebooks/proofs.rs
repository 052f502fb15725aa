//! `prove` on lists, words and boards: by the prover with `--piles K`, and else by search.

use std::time::Duration;

use grundy::{Engine, Limits, Request};
use serde_json::{Value, json};

use super::problems::engine;
use crate::ask;

fn prove(engine: &mut Engine, subject: &str, mut request: Value) -> Value {
    (request["command"], request["subject"]) = ("prove".into(), subject.into());
    ask(engine, request)
}

/// Each problem's game with each of its claims of this kind: `true` or `false`.
fn claims(kind: &str) -> Vec<(&'static str, &'static str, &'static str)> {
    let note = format!("# {kind}: ");
    let of_problem = |problem: &'static str| {
        let lines = || problem.lines();
        let step = lines().find_map(|line| line.strip_prefix("# step: ")).unwrap();
        let game = lines().find_map(|line| line.strip_prefix("game ")).unwrap();
        let claims = lines().filter_map(|line| line.strip_prefix(&note));
        let claims = claims.filter(|claim| claim.contains(" iff "));
        claims.map(|claim| (step, game, claim)).collect::<Vec<_>>()
    };
    include_str!("../../problems.txt").split("\n\n").flat_map(of_problem).collect()
}

#[test]
fn two_members_are_proved_and_what_is_found_reads_back() {
    let engine = &mut engine();
    for (step, game, claim) in claims("true") {
        if ["piles", "rows"].contains(&step) && game != "snap" {
            let judged = prove(engine, game, json!({ "piles": 2, "claim": claim }));
            assert_eq!(judged["status"], "proved", "{game}: {claim}");
        }
    }
    let merging = prove(engine, "take_or_merge", json!({ "piles": 3 }));
    assert_eq!(merging["status"], "proved");
    for game in ["greedy", "staircase-nim", "blackboard", "make_it_rise"] {
        let found = prove(engine, game, json!({ "piles": 2 }));
        assert!(found["statement"].as_str().unwrap().contains("Notation."), "{found}");
        let again = prove(engine, game, json!({ "piles": 2, "claim": found["claims"][0] }));
        assert_eq!(again["status"], "proved", "{game}");
    }
}

#[test]
fn a_claim_is_about_the_starts_alone() {
    let engine = &mut engine();
    // With a vanished pile, or out of order, each would be false.
    for (game, claim) in [("greedy", "P iff n1 >= n2"), ("first_pile_first", "P iff n1 == 1")] {
        let judged = prove(engine, game, json!({ "piles": 2, "claim": claim }));
        assert_eq!(judged["status"], "proved", "{game}");
    }
    let judged = prove(engine, "blackboard", json!({ "piles": 2, "claim": "L iff n1 == n2" }));
    assert_eq!(judged["counterexample"], json!({ "n1": "0", "n2": "2" }));
}

#[test]
fn a_strategy_may_give_a_list_in_braces_in_any_order() {
    let engine = &mut engine();
    let judge = |engine: &mut Engine, strategy| {
        prove(engine, "one_from_each_chosen", json!({ "piles": 2, "strategy": strategy }))
    };
    assert_eq!(judge(engine, "(n2 - n2 % 2, n1 - n1 % 2)")["status"], "proved");
    assert_eq!(judge(engine, "(n1, n2 - 1)")["status"], "refuted");
}

#[test]
fn goals_on_numbers_are_proved_and_have_no_values() {
    let engine = &mut Engine::new();
    for (ending, claim, status) in [
        ("mover wins when n <= 1", "P iff n <= 1 or n % 3 == 1", "proved"),
        ("mover loses when n == 0", "P iff n % 3 == 1", "proved"),
        ("mover loses when n == 5", "P iff n in {0, 3} or n >= 6 and n % 3 == 0", "proved"),
        ("mover loses when stuck", "P iff n % 3 == 1", "proved"),
        ("ends when n == 5 and not stuck", "P iff n % 3 == 0", "refuted"),
        ("left wins when n == 0", "L iff true", "proved"),
    ] {
        engine
            .add_rules(&format!("game g\nposition n\nmove n - k for k in 1..2\n{ending}"))
            .unwrap();
        let judged = prove(engine, "g", json!({ "claim": claim }));
        assert_eq!(judged["status"], status, "{ending}");
        assert!(!prove(engine, "g", json!({}))["claims"].to_string().contains("value"));
    }
}

#[test]
fn piles_of_a_game_whose_choices_are_lists_are_a_sum() {
    let engine = &mut Engine::new();
    engine.add_rules("game g\nposition n\nmove n - sum(s) for s in [[1], [1, 1]]").unwrap();
    let strategy = "if n1 % 3 > n2 % 3 then (n1 - (n1 - n2) % 3, n2) else (n1, n2 - (n2 - n1) % 3)";
    let request = json!({ "piles": 2, "claim": "P iff n1 = n2 (mod 3)", "strategy": strategy });
    assert_eq!(prove(engine, "g", request)["status"], "proved");
}

#[test]
fn search_refutes_each_false_claim_and_no_true_one() {
    let engine = &mut engine();
    for (_, game, claim) in claims("false") {
        assert_eq!(prove(engine, game, json!({ "claim": claim }))["status"], "refuted", "{game}");
    }
    engine.set_limits(Limits::default().time(Duration::from_millis(300)));
    for (step, game, claim) in claims("true") {
        if ["piles", "rows", "words", "pairing"].contains(&step) {
            let judged = prove(engine, game, json!({ "claim": claim }));
            assert_ne!(judged["status"], "refuted", "{game}: {judged}");
        }
    }
}

#[test]
fn a_counterexample_is_a_list_or_a_picture() {
    let engine = &mut engine();
    for (game, request, at) in [
        ("staircase", json!({ "claim": "value = xor(steps)" }), json!({ "steps": ["0", "1"] })),
        (
            "heaps",
            json!({ "claim": "P iff even(sum(piles))", "where": "len(piles) == 2" }),
            json!({ "piles": ["0", "2"] }),
        ),
        ("snap", json!({ "claim": "P iff n1 == n2", "piles": 2 }), json!({ "n1": "1", "n2": "3" })),
        ("cancel", json!({ "claim": "N iff has(\"AB\")" }), json!({ "word": "BA" })),
        ("take_or_pass", json!({ "claim": "D iff n >= 4" }), json!({ "n": "3" })),
        (
            "in_a_row",
            json!({ "claim": "N iff true", "where": "cols > 1" }),
            json!({ "rows": "1", "cols": "2", "board": "..", "k": "2" }),
        ),
    ] {
        assert_eq!(prove(engine, game, request)["counterexample"], at, "{game}");
    }
}

#[test]
fn what_is_not_taken_up_says_why() {
    let engine = &mut engine();
    // No formula fits it, so the answer does not depend on how far a timed search gets.
    let erratic = "game erratic\nposition [xs]\n\
        move [a, ...] -> [a - 1, ...] if a > 0 and sum(xs) * sum(xs) % 7 != len(xs)";
    engine.add_rules(erratic).unwrap();
    for (game, request, why) in [
        ("erratic", json!({}), "a number of piles"),
        ("heaps", json!({ "strategy": "take 1" }), "any length"),
        ("snap", json!({ "piles": 2 }), "longer"),
        ("put_one_back", json!({ "strategy": "(b, b)" }), "drawn"),
        ("connect_four", json!({}), "can still be tested"),
    ] {
        let answer = prove(engine, game, request);
        assert_eq!(answer["status"], "unknown");
        assert!(answer["statement"].as_str().unwrap().contains(why), "{answer}");
    }
    for (game, claim, why) in [
        ("heaps", "L iff true", "same moves"),
        ("heaps", "D iff true", "never drawn"),
        ("heaps", "P iff piles[1] == 0", "outside"),
        ("first_empty_pile_wins", "value = 0", "no Grundy values"),
    ] {
        let request = json!({ "command": "prove", "subject": game, "claim": claim });
        let error = engine.ask(&serde_json::from_value::<Request>(request).unwrap()).err().unwrap();
        assert!(error.message().contains(why), "{error}");
    }
}

fn of_rules(rules: &str, mut request: Value) -> grundy::Result<Value> {
    let mut engine = Engine::new();
    engine.add_rules(&format!("game g\n{rules}")).unwrap();
    (request["command"], request["subject"]) = ("prove".into(), "g".into());
    let request = serde_json::from_value::<Request>(request).unwrap();
    let answer = engine.ask(&request)?.render(grundy::Format::Json)?;
    Ok(serde_json::from_str(&answer).unwrap())
}

#[test]
fn writing_a_list_out_loses_no_error() {
    let row =
        "position [xs]\nlet f(x) = if len(xs) > 2 then x else 1\nmove [a, ...] -> [a - 1, ...]";
    for fails in [
        "if 6 / a > 1 or len(xs) == 2",
        "if 6 / a > 1 and len(xs) == 3",
        "if len([1 / x for x in xs]) > 0",
        "if [1, 6 / a][1] == 1",
        "if any([true, 6 / a > 0])",
        "if 1 in [1, 6 / a] or a > 0",
        "if not (6 / a in [x for x in xs if x < 0])",
        "if sum(1 for x in [6 / a]) == 1",
        "if f(6 / a) == 1",
        "if [6 / a] != xs",
        "for k in 1..6 / a, j in [[x] for x in xs if false]",
    ] {
        let said = match of_rules(&format!("{row} {fails}"), json!({ "piles": 2 })) {
            Ok(answer) => answer["statement"].to_string(),
            Err(error) => error.message().to_owned(),
        };
        let is_told = said.contains("division by zero") || said.contains("cannot be written out");
        assert!(is_told, "{fails}: {said}");
    }
    for (rules, piles, claim) in [
        (row, json!(2), "P iff even(n1) and (xs[3] > 0 or true)"),
        (row, json!(2), "P iff even(n1) and len([xs[3]]) == 1"),
        ("position n\nmove n - 1", json!(null), "P iff even(n) and (n < 9 or [1][n] > 0 or true)"),
    ] {
        let error = of_rules(rules, json!({ "piles": piles, "claim": claim })).expect_err(claim);
        assert!(error.message().contains("outside"), "{claim}: {error}");
    }
    let emptied = "position {xs} without 0\nmove {a, ...} -> {...}\nends when 9 / len(xs) < 2";
    let error = of_rules(emptied, json!({ "piles": 3 })).unwrap_err();
    assert!(error.to_string().contains("g([])"), "{error}");
}

#[test]
fn what_may_fail_is_still_proved_where_it_is_always_used() {
    let rules = "position n\nlet is_0(x) = x == 0\nwhere m >= 1\nmove n - k for k in 1..m";
    let mut engine = Engine::new();
    engine.add_rules(&format!("game g(m)\n{rules}")).unwrap();
    for claim in ["P iff is_0(n % (m + 1))", "P iff sum(x % (m + 1) for x in [n]) == 0"] {
        assert_eq!(
            prove(&mut engine, "g", json!({ "claim": claim }))["status"],
            "proved",
            "{claim}"
        );
    }
}

#[test]
fn a_searched_claim_names_its_starts() {
    let splits = "position {xs} without 0\nmove {a, ...} -> {k, a - k, ...} for k in 1..a - 1";
    let request = json!({ "piles": 13, "claim": "P iff even(sum(xs))" });
    let judged = of_rules(splits, request).unwrap();
    assert_eq!(judged["counterexample"]["n13"], "1");
    assert!(judged["statement"].as_str().unwrap().contains("the xs n1 to n13"), "{judged}");

    let dawdles = "position n\nmove n - k for k in 0..1\ndraw when endless";
    let judged = of_rules(dawdles, json!({ "piles": 2, "claim": "P iff true" })).unwrap();
    assert!(judged["statement"].as_str().unwrap().contains("with 2 piles"), "{judged}");

    let mut engine = Engine::new();
    engine.add_rules("game g(s)\nposition [xs]\nmove [a, ...] -> [a - k, ...] for k in s").unwrap();
    let judged = prove(&mut engine, "g", json!({ "piles": 2, "claim": "P iff true" }));
    assert_eq!(judged["status"], "refuted");
}

#[test]
fn search_reaches_the_starts_of_a_list_that_gets_shorter() {
    let request = json!({ "piles": 7, "claim": "P iff true" });
    let judged = of_rules("position [row]\nmove [a, ...] -> [...]", request).unwrap();
    assert_eq!(judged["status"], "refuted");
}

#[test]
fn long_endings_are_not_copied_to_every_line() {
    let rules = "position [xs] without 0\nmove [a, ...] -> [a - 1, ...] if xs[1] > 0\n\
                 left wins when count(x == y + 1 for x in xs, y in xs) == 3";
    let judged = of_rules(rules, json!({ "piles": 8 })).unwrap();
    assert!(judged["statement"].as_str().unwrap().contains("too long"), "{judged}");
}

#[test]
fn a_proof_about_a_list_says_only_what_is_so() {
    let halving = "position n\nmove n - k for k in 1..n / 2\nmover wins when n == 1";
    let found = of_rules(halving, json!({})).unwrap();
    assert_eq!(found["status"], "proved");
    assert!(!found.to_string().contains("grundy solve"), "{found}");

    let nim = "position {xs}\nmove {a, ...} -> {b, ...} for b in 0..a - 1";
    let judged = of_rules(nim, json!({ "piles": 2, "strategy": "(n1, n1)" })).unwrap();
    assert!(judged["strategy"].as_str().unwrap().contains("(n1, n1)"), "{judged}");
}
