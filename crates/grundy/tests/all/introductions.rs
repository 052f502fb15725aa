//! What `games` tells a newcomer: a title, the rules in words, and a start.

use grundy::Engine;
use serde_json::{Value, json};

use crate::{LADDER, ask};

fn introduced(rules: &str) -> Value {
    let mut engine = Engine::new();
    let name = engine.add_rules(rules).unwrap();
    ask(&mut engine, json!({"command": "games", "subject": name}))["games"][0].take()
}

fn varied(game: &str, piles: Value) -> Value {
    let request = json!({"command": "games", "subject": game, "piles": piles});
    ask(&mut Engine::new(), request)["games"][0].take()
}

fn has_moves(engine: &mut Engine, start: &Value) -> bool {
    let moves = ask(engine, json!({"command": "moves", "subject": start}));
    moves["left"] != json!([]) || moves["right"] != json!([])
}

#[test]
fn games_go_by_their_titles() {
    for (name, title) in [
        ("bricks", "Pick-Up-Bricks"),
        ("cutcake", "Cut-Cake"),
        ("tic-tac-toe", "Tic-Tac-Toe"),
        ("moores-nim", "Moore's Nim"),
        ("northcott", "Northcott's game"),
        ("toads-and-frogs", "Toads and Frogs"),
    ] {
        assert_eq!(varied(name, Value::Null)["title"], title);
    }
    for (head, title) in [
        ("game odd_one", "Odd one"),
        ("# Pick-Up-Bricks: take one.\ngame odd_one", "Odd one"),
        ("# Take some chips: one, or none.\ngame chips", "Chips"),
        ("# Ada's game: take one.\ngame ada", "Ada's game"),
    ] {
        assert_eq!(introduced(&format!("{head}\nposition n\nmove n - 1"))["title"], title);
    }
}

#[test]
fn the_catalogue_starts_from_its_examples_and_says_who_wins() {
    let games = ask(&mut Engine::new(), json!({"command": "games"}));
    for game in games["games"].as_array().unwrap() {
        assert_eq!(game["start"], game["example"]);
        assert_ne!(game["group"], "other", "{game}");
        let [plain, misere] = ["plain", "misere"].map(|it| game["words"][it].as_str().unwrap());
        assert!(plain.contains("wins") || plain.contains("loses"), "{plain}");
        assert!(misere.contains("misère") && !misere.contains("Whoever takes"), "{misere}");
    }
}

#[test]
fn the_words_keep_the_authors_sentences_and_say_who_wins() {
    const PILE: &str = "game g\nposition n\nmove n - 1\n";
    const BOARD: &str = "game g\nboard \".X\"\nmove \".\" -> \"X\"\n";
    for (rules, words) in [
        (format!("# Take one\n{PILE}"), "Take one. Whoever cannot move loses."),
        (
            format!("# Take one. Who wins?\n{PILE}"),
            "Take one. Who wins? Whoever cannot move loses.",
        ),
        (
            format!("# Take one, and whoever takes the last loses.\n{PILE}misere"),
            "Take one, and whoever takes the last loses. This is misère play: whoever cannot move wins.",
        ),
        (
            format!("{PILE}misere"),
            "Two players move in turn. This is misère play: whoever cannot move wins.",
        ),
        (
            format!("# Mark a cell.\n{BOARD}mover loses when has(\"XXX\" any way)"),
            "Mark a cell. The player who has just moved loses when there is XXX in any direction. \
             Otherwise, whoever cannot move loses.",
        ),
    ] {
        assert_eq!(introduced(&rules)["words"]["plain"], words);
    }
}

#[test]
fn a_start_suits_the_rules() {
    for (rules, start) in [
        ("game g\nposition n\nmove n - k for k in {1, 3}", "g(10)"),
        ("game g\nposition n\nwhere n <= 21\nmove n + k for k in 1..3", "g(0)"),
        ("game g\nposition n\nwhere n >= 1 and n <= 99\nmove n * k for k in 2..9", "g(1)"),
        ("game g\nposition n\nwhere n <= 6\nmove n - 1", "g(6)"),
        ("game g\nposition n\nwhere n >= 500\nmove n - 2", "g(510)"),
        ("# Example: old(17)\ngame g\nposition n\nmove n - 1", "g(17)"),
        ("# Example: 17\ngame g\nposition n\nmove n - 1", "g(17)"),
        ("# Example: g(17)\ngame g\nposition n\nwhere n < 12\nmove n - 1", "g(10)"),
        ("game g(s)\nposition n\nmove n - k for k in s if k > 0", "g(10, s={1, 3, 4})"),
        ("game g(m)\nposition n\nwhere m == 4\nmove n - k for k in 1..m", "g(10, m=4)"),
        ("game g\nboard \".X\"\nmove \".\" -> \"X\"\nmover wins when has(\"XXXX\")", "g(4, 4)"),
    ] {
        assert_eq!(introduced(rules)["start"], start, "{rules}");
    }
    assert_eq!(introduced("game g\nposition n\nmove n - 1 if n < 0")["start"], Value::Null);
    for (game, piles, start) in [
        ("tic-tac-toe line=4", Value::Null, "tic-tac-toe(4, 4, line=4)"),
        ("take(limit=2)", json!(2), "take(5, 7, limit=2)"),
        ("nim", json!(1), "nim(10)"),
        ("bricks", json!("any"), "bricks(3, 4, 5)"),
        ("octal code=0.137", Value::Null, "octal(20, code=\"0.137\")"),
    ] {
        assert_eq!(varied(game, piles)["start"], start);
    }
    let start = &varied("subtraction(set={30, 45})", Value::Null)["start"];
    assert!(has_moves(&mut Engine::new(), start));
}

#[test]
fn every_rung_and_problem_has_a_start_with_moves() {
    let files = LADDER.split("\n\n").chain(include_str!("../problems.txt").split("\n\n"));
    let files: Vec<_> =
        files.filter(|text| text.lines().any(|it| it.starts_with("game "))).collect();
    assert!(files.len() > 60);
    for rules in files {
        let (mut engine, start) = (Engine::new(), &introduced(rules)["start"]);
        engine.add_rules(rules).unwrap();
        assert!(start.is_string() && has_moves(&mut engine, start), "{rules}");
    }
}
