//! Claims and strategies in English, and claims of one direction. The wordings themselves are
//! tested in the crate `english`.

mod random;

use grundy::Engine;
use serde_json::{Value, json};

use crate::{ask, run};

/// The status of `prove GAME --KIND TEXT`, and its JSON.
fn judged(game: &str, kind: &str, text: &str) -> (String, Value) {
    let text = shlex::try_quote(text).unwrap();
    let ran = run(&format!("prove {game} --{kind} {text} --json --time-limit 10"));
    let answer = ran.json();
    let status = answer["status"].as_str().unwrap_or("bad input").to_owned();
    let code = ["proved", "refuted", "bad input"].iter().position(|it| *it == status).unwrap_or(3);
    assert_eq!(ran.code, code as i32, "{game} {text}: {ran:?}");
    (status, answer)
}

#[test]
fn every_row_of_the_table_holds() {
    for row in include_str!("../../sentences.tsv").lines().skip(1) {
        let [game, kind, text, wanted] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (status, answer) = judged(game, kind, text);
        assert_eq!(status, wanted, "{row}: {answer}");
        if status != "bad input" {
            for part in ["read_as", "read_in_words"] {
                assert_eq!(
                    judged(game, kind, answer[part].as_str().unwrap()).0,
                    wanted,
                    "{answer}"
                );
            }
        }
    }
}

#[test]
fn claims_are_judged_in_every_kind_of_game() {
    for (game, claim, wanted, at) in [
        ("bricks", "P if n % 6 == 0", "proved", json!(null)),
        ("bricks", "You win exactly when n is coprime to 3", "proved", json!(null)),
        ("bricks", "not P if odd(n)", "refuted", json!({ "n": "3" })),
        ("bricks", "You win only if n is odd", "refuted", json!({ "n": "2" })),
        (
            "bricks",
            "P if n % 3 == 0 or n == 10^20",
            "refuted",
            json!({ "n": "100000000000000000000" }),
        ),
        ("bricks", "You lose if n is 3, and win if n is 4", "proved", json!(null)),
        ("bricks", "You lose if n is 3, and win if n is 6", "refuted", json!({ "n": "6" })),
        ("bricks", "P if n < 0", "bad input", json!(null)),
        ("bricks --where 'n > 3'", "You win if n is less than 6", "proved", json!(null)),
        (
            "bricks --misere",
            "In misère Pick-Up-Bricks, 4 is a losing position",
            "proved",
            json!(null),
        ),
        ("bricks", "In misère Pick-Up-Bricks, 3 is a losing position", "bad input", json!(null)),
        (
            "bricks --piles any",
            "P iff the nim-sum of the remainders mod 3 is 0",
            "proved",
            json!(null),
        ),
        ("bricks --piles any", "P iff the nim-sum is 0", "refuted", json!({ "n": "3" })),
        ("nim --piles any --misere", "P iff the nim-sum is 0", "refuted", json!({ "n": "0" })),
        ("nim --piles any", "You lose if every pile is even", "refuted", json!({ "n": "2" })),
        ("nim --piles any", "You win if the sum of the piles is odd", "proved", json!(null)),
        ("take", "P iff n is a multiple of limit + 1", "proved", json!(null)),
        ("take", "You lose if n is a multiple of 4", "refuted", json!({ "n": "4", "limit": "2" })),
        ("kayles", "The first player wins unless the row is empty", "proved", json!(null)),
        ("wythoff", "You win if the piles are equal and not empty", "proved", json!(null)),
        ("cutcake", "The second player wins on square boards", "proved", json!(null)),
        ("staircase-nim --piles 3", "P iff the first pile equals the third", "proved", json!(null)),
        ("chomp", "The first player wins on every board except 1 × 1", "proved", json!(null)),
        ("chomp", "The first player always wins", "refuted", json!({ "rows": "1", "cols": "1" })),
        (
            "chomp",
            "N iff rows + cols > 2 and rows != 10^9",
            "refuted",
            json!({ "rows": "1000000000", "cols": "1" }),
        ),
        ("chomp", "P iff sum(d for d in 1..rows * cols) == 1", "conjectured", json!(null)),
        ("chomp", "Left wins if rows > 1", "bad input", json!(null)),
        ("chomp --misere", "N if rows > 1", "refuted", json!({ "rows": "2", "cols": "1" })),
        ("hex", "The first player wins exactly when the board is a square", "proved", json!(null)),
        ("hex", "not P if true", "proved", json!(null)),
        (
            "hex",
            "Left wins if there are more rows than columns",
            "refuted",
            json!({ "rows": "2", "cols": "1" }),
        ),
        ("hex", "N if rows < 1", "bad input", json!(null)),
        (
            "domineering",
            "The first player wins on square boards",
            "refuted",
            json!({ "rows": "1", "cols": "1" }),
        ),
    ] {
        let (status, answer) = judged(game, "claim", claim);
        assert_eq!(
            (status.as_str(), &answer["counterexample"]),
            (wanted, &at),
            "{game}: {claim}: {answer}"
        );
    }
}

#[test]
fn the_types_that_the_library_gives_agree_with_search() {
    let engine = &mut Engine::new();
    for (rows, cols) in (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))) {
        for game in ["hex", "chomp"] {
            let solved = ask(
                engine,
                json!({ "command": "solve", "subject": format!("{game}({rows}, {cols})") }),
            );
            let claim = format!(
                "{} if rows == {rows} and cols == {cols}",
                solved["type"].as_str().unwrap()
            );
            let answer =
                ask(engine, json!({ "command": "prove", "subject": game, "claim": claim }));
            assert_eq!(answer["status"], "proved", "{game}: {claim}");
        }
    }
}

#[test]
fn a_strategy_fails_by_a_gap_an_illegal_move_or_any_losing_move_that_it_allows() {
    for (game, strategy, fault, at) in [
        ("bricks", "if n % 3 == 1 take 1", json!("no_case"), json!({ "n": "2" })),
        (
            "bricks",
            "if n % 3 == 1 take 1\nif n % 3 == 2 and n != 2 * 10^12 take 2",
            json!("no_case"),
            json!({ "n": "2000000000000" }),
        ),
        ("bricks", "take 2", json!("illegal"), json!({ "n": "1" })),
        ("bricks", "take 1 or 2", json!("loses"), json!({ "n": "2" })),
        ("bricks", "leave a multiple of 6", json!("no_move"), json!({ "n": "4" })),
        (
            "bricks",
            "move so that n % 3 == 0 or n == 10^12",
            json!("loses"),
            json!({ "n": "1000000000001" }),
        ),
        ("nim --piles 2", "copy your opponent", json!(null), json!(null)),
        ("nim --piles any", "make the nim-sum 0", json!(null), json!(null)),
        (
            "bricks --piles any",
            "make the nim-sum 0",
            json!("no_move"),
            json!({ "n1": "0", "n2": "4" }),
        ),
        ("nim --piles 3", "make the nim-sum 0", json!(null), json!(null)),
        ("take", "leave a multiple of limit + 1", json!(null), json!(null)),
        ("kayles", "leave two equal piles", json!(null), json!(null)),
    ] {
        let (status, answer) = judged(game, "strategy", strategy);
        assert_eq!(
            status,
            if fault.is_null() { "proved" } else { "refuted" },
            "{strategy}: {answer}"
        );
        assert_eq!(
            (&answer["fault"]["move"], &answer["counterexample"]),
            (&fault, &at),
            "{strategy}"
        );
    }
}

#[test]
fn a_general_claim_is_for_all_values_of_the_parameters_that_it_names() {
    let status = |claim: &str, general: bool| {
        let request = json!({ "command": "prove", "subject": "take limit=3", "piles": 2, "claim": claim, "general": general });
        let answer = ask(&mut Engine::new(), request);
        (
            answer["status"].clone(),
            ["for every limit", "for all values of limit"]
                .iter()
                .any(|words| answer["statement"].as_str().unwrap().contains(words)),
        )
    };
    assert_eq!(status("P iff n1 % (limit + 1) == n2 % 4", false), (json!("proved"), false));
    assert_eq!(status("P iff n1 % (limit + 1) == n2 % 4", true), (json!("refuted"), true));
    assert_eq!(
        status("P iff the piles are congruent modulo limit + 1", true),
        (json!("proved"), true)
    );
    assert_eq!(status("P iff the piles are congruent modulo 4", true), (json!("proved"), false));
}

#[test]
fn a_refutation_with_a_parameter_of_0_gives_another_if_there_is_one() {
    let why = |claim: &str| {
        let (_, answer) = judged("take", "claim", claim);
        assert_eq!(answer["counterexample"], json!({ "n": "1", "limit": "0" }));
        assert!(answer["statement"].as_str().unwrap().contains("false for at least one"));
        answer["proof"].as_str().unwrap().to_owned()
    };
    assert!(why("P iff n is a multiple of 4").contains("also fails at n = 2 and limit = 1"));
    assert!(!why("N if n is 1").contains("also fails"));
}

#[test]
fn a_difference_is_divided_by_a_parameter() {
    let claim = "P iff the difference between the piles is divisible by limit + 1";
    assert_eq!(judged("take --piles 2", "claim", claim).0, "proved");
}

#[test]
fn a_claim_that_was_tried_nowhere_is_no_conjecture() {
    assert_eq!(judged("nim --piles any", "claim", "P if there are 5 piles").0, "unknown");
}

#[test]
fn a_claim_is_laid_over_a_chart_without_being_judged() {
    for (game, claim, cells, allowed) in [
        ("bricks", "odd numbers lose", json!([[1], [2]]), json!([["P"], ["P", "N"]])),
        ("take limit=3", "P iff limit divides n", json!([[3], [4]]), json!([["P"], ["N"]])),
        ("chomp", "squares lose", json!([[2, 2], [2, 3]]), json!([["P"], ["P", "N"]])),
        ("tic-tac-toe", "square boards are draws", json!([[3, 3]]), json!([["D"]])),
    ] {
        let request = json!({ "command": "prove", "subject": game, "claim": claim, "read": cells });
        let answer = ask(&mut Engine::new(), request);
        assert_eq!(answer["cells"], allowed, "{game}");
        assert!(answer["status"].is_null());
    }
}

#[test]
fn no_error_has_a_number_or_a_relation_that_might_be_the_answer() {
    for game in ["bricks", "nim --piles 2", "nim --piles any", "chop", "tic-tac-toe"] {
        for text in
            ["banana", "P iff", "P", "the first player wins if", "P iff ==", "you win by luck"]
        {
            let error = judged(game, "claim", text).1["error"].clone();
            let said = format!("{} {}", error["message"], error["help"])
                .replace("n1", "")
                .replace("n2", "");
            assert!(
                !said.contains(char::is_numeric) && !said.contains("equal"),
                "{game}: {text}: {said}"
            );
        }
    }
}
