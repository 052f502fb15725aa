//! A mirror that a student proposes: proved, beaten or conjectured.

use grundy::Engine;
use serde_json::{Value, json};

use super::PROBLEMS;
use crate::{ask, run};

fn engine() -> Engine {
    let mut engine = Engine::new();
    PROBLEMS[0].split("\n\n").for_each(|text| _ = engine.add_rules(text).unwrap());
    engine
}

fn judged(engine: &mut Engine, game: &str, strategy: &str, sizes: Option<&str>) -> Value {
    ask(
        engine,
        json!({ "command": "prove", "subject": game, "strategy": strategy, "where": sizes }),
    )
}

#[test]
fn a_mirror_that_works_is_proved_and_agrees_with_search() {
    let engine = &mut engine();
    let (even, odd) = ("even(rows) and even(cols)", "odd(rows) and odd(cols)");
    for (game, strategy, sizes, read_as, example) in [
        ("cram", "mirror", Some(even), "half turn", "(4, 4)"),
        (
            "cram",
            "play in the centre, then mirror",
            Some("odd(rows + cols)"),
            "centre, then half turn",
            "(3, 4)",
        ),
        ("col", "rotate by 180 degrees", Some("even(rows * cols)"), "half turn", "(3, 4)"),
        (
            "col",
            "if cols is even, left-right mirror with colours swapped",
            None,
            "if even(cols), left-right mirror, with colours swapped",
            "(3, 4)",
        ),
        (
            "snort",
            "take the middle, then use a half turn",
            Some(odd),
            "centre, then half turn",
            "(3, 3)",
        ),
        ("kings", "centre, then copy", Some(odd), "centre, then half turn", "(3, 5)"),
        ("bishops", "flip it horizontally", Some("even(rows)"), "top-bottom mirror", "(2, 3)"),
        (
            "skittles",
            "play in the middle and then mirror",
            None,
            "centre, then left-right mirror",
            "(8)",
        ),
    ] {
        let found = judged(engine, game, strategy, sizes);
        assert_eq!(
            (&found["status"], &found["read_as"]),
            (&json!("proved"), &json!(read_as)),
            "{game}: {found}"
        );
        let solved = ask(engine, json!({ "subject": format!("{game}{example}") }));
        assert_eq!(solved["type"], found["claims"][0].as_str().unwrap()[..1], "{game}");
    }
}

#[test]
fn a_mirror_that_fails_is_beaten_by_legal_play_on_the_least_board() {
    let engine = &mut engine();
    let even = Some("even(rows) and even(cols)");
    for (game, strategy, sizes, [rows, cols], why) in [
        ("cram", "reflect in the vertical axis", even, ["2", "2"], "no_image"),
        ("dominoes", "half turn", None, ["1", "2"], "no_image"),
        (
            "dominoes",
            "mirror",
            Some("odd(rows) and odd(cols) and rows > 1 and cols > 1"),
            ["3", "3"],
            "no_image",
        ),
        ("dominoes", "centre, then half turn", None, ["1", "1"], "loses"),
        ("domineering", "half turn", even, ["2", "2"], "no_image"),
        ("domineering", "transpose", Some("cols > rows"), ["1", "2"], "no_diagonal"),
        ("snort", "half turn", Some("rows > 3 and cols > 3"), ["4", "5"], "no_image"),
        ("col", "half turn, same colours", even, ["2", "2"], "no_image"),
        (
            "in_a_row(k=3)",
            "centre, then half turn",
            Some("rows == 3 and cols == 3"),
            ["3", "3"],
            "loses",
        ),
        ("walk", "half turn", None, ["1", "2"], "no_image"),
    ] {
        let found = judged(engine, game, strategy, sizes);
        assert_eq!(found["status"], "refuted", "{game}: {found}");
        let fault = &found["fault"];
        assert_eq!(
            (&found["counterexample"], &fault["mirror"]),
            (&json!({ "rows": rows, "cols": cols }), &json!(why)),
            "{game}: {found}"
        );
        let mut position = fault["position"].clone();
        for turn in fault["line"].as_array().unwrap() {
            let is_left = (fault["copier"] == "left") == (turn["by"] == "copier");
            let moves = ask(engine, json!({ "command": "moves", "subject": position }));
            let mut legal =
                moves[if is_left { "left" } else { "right" }].as_array().unwrap().iter();
            position = legal.find(|it| it["move"] == turn["move"]).unwrap()["to"].clone();
        }
    }
    let misere =
        run("prove cram --misere --strategy 'half turn' --where 'even(rows) and even(cols)'");
    assert!(misere.code == 1 && misere.out.contains("you have lost"), "{misere:?}");
}

#[test]
fn a_mirror_that_fails_only_far_away_is_conjectured() {
    let engine = &mut Engine::new();
    let rules = "game g\nword \"I\"\nmove \"I\" -> \"#\" at (r, c) if cols != 400 or c != 1";
    engine.add_rules(rules).unwrap();
    let found = judged(engine, "g", "mirror", Some("cols in {2, 4, 400}"));
    assert_eq!(found["status"], "conjectured", "{found}");
    assert!(found["proof"].as_str().unwrap().contains("(2 in all)"), "{found}");
}

#[test]
fn a_claim_is_judged_beside_the_mirror_and_other_words_are_refused() {
    for (claim, status) in [("P if true", "proved"), ("N if true", "refuted")] {
        let request = json!({
            "command": "prove", "subject": "cram", "strategy": "half turn", "claim": claim,
            "where": "even(rows) and even(cols)",
        });
        assert_eq!(ask(&mut Engine::new(), request)["status"], status);
    }
    for words in ["take 2", "mirror, with colours swapped", "if rows / 0 == 1, mirror"] {
        assert_eq!(run(&format!("prove cram --strategy '{words}'")).code, 2, "{words}");
    }
}
