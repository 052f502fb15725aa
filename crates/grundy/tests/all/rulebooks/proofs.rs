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
        if ["piles", "rows", "words", "pairing", "cycles"].contains(&step) {
            let judged = prove(engine, game, json!({ "claim": claim }));
            assert_ne!(judged["status"], "refuted", "{game}: {judged}");
            assert_ne!(judged["status"], "proved", "{game}");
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
    for (game, request, why) in [
        ("heaps", json!({}), "--piles K"),
        ("heaps", json!({ "piles": "any" }), "any length"),
        ("snap", json!({ "piles": 2 }), "longer"),
        ("put_one_back", json!({}), "drawn"),
        ("dominoes", json!({}), "--claim"),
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
