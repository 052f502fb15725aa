//! What the web app's board asks: typed positions, verdicts on moves, and winning lines.

use grundy::{Engine, Request};
use serde_json::{Value, json};

use crate::ask;

fn typed(game: &str, text: &str) -> Result<Value, grundy::Error> {
    let request = json!({ "command": "moves", "subject": text, "game": game });
    Engine::new().ask(&serde_json::from_value::<Request>(request).unwrap())?.json()
}

fn turn(engine: &mut Engine, position: &str, table: Value) -> Value {
    ask(engine, json!({ "command": "moves", "subject": position, "first": "left", "table": table }))
}

#[test]
fn a_position_is_read_as_people_type_it_and_said_as_they_do() {
    for (game, text, position, words) in [
        ("nim", "12", "nim(12)", "12 chips"),
        ("nim", "Piles of 3, 4 and 5.", "nim(3, 4, 5)", "piles of 3, 4 and 5"),
        ("nim", "nim 3 + *2", "nim(3) + *2", "3 chips, plus *2"),
        ("take limit=4", "1 2", "take(1, 2, limit=4)", "piles of 1 and 2"),
        ("take(limit=4)", "(take(1))", "take(1, limit=4)", "1 chip"),
        ("wythoff", "(3, 5)", "wythoff(3, 5)", "piles of 3 and 5"),
        ("wythoff", "b = 5, a = 3", "wythoff(3, 5)", "piles of 3 and 5"),
        ("cutcake", "8 × 5", "cutcake(8, 5)", "an 8 × 5 board"),
        ("cutcake", "2x1 and 2 by 2", "cutcake(2, 1) + cutcake(2, 2)", "pieces 2 × 1 and 2 × 2"),
        ("tic-tac-toe", "3", "tic-tac-toe(3, 3)", "a 3 × 3 board"),
        ("tic-tac-toe", "x . \n . o", "tic-tac-toe(\"X.|.O\")", "the board X.|.O"),
        ("hex", "2 a1", "hex(\"X.|..\")", "the board X.|.."),
        ("chomp", "5 3 2", "chomp([5, 3, 2])", "rows of 5, 3 and 2 squares"),
        ("nimble", "0 1 2", "nimble([0, 1, 2])", "piles of 0, 1 and 2"),
        ("sos", "S.O", "sos(\"S.O\")", "the row S.O"),
        ("turning-turtles", "turning-turtles(\"\")", "turning-turtles(\"\")", "the empty row"),
        ("token", "a>b", "token(\"a>b\", at=\"a\")", "the token on a"),
    ] {
        let read = typed(game, text).unwrap();
        assert_eq!((&read["position"], &read["words"]), (&json!(position), &json!(words)));
        assert_eq!(typed(game, read["typed"].as_str().unwrap()).unwrap()["position"], position);
    }
    assert_eq!(typed("take limit=2", "take(3, 4)").unwrap()["typed"], "3 4");
    assert_eq!(typed("chop", "chop(2, 3)").unwrap()["typed"], "2x3");
}

#[test]
fn a_typo_is_named_where_it_was_typed() {
    for (game, text, message, column) in [
        ("nim", " ", "type a position", None),
        ("nim", "3 4 q", "unknown name `q`", Some(5)),
        ("nim", "nimm(3)", "there is no game `nimm`", None),
        ("nim", "bricks(3)", "that is a position of another game", None),
        ("chop", "0x3", "that is not a legal position", None),
        ("take limit=3", "take(9, limit=4)", "in this game `limit` is 3, and not 4", None),
        ("octal code=\"0.7\"", "9 code=\"0.3\"", "in this game `code` is 0.7, and not 0.3", None),
        ("tic-tac-toe", "X.|.Z", "unknown letter `Z`", Some(5)),
    ] {
        let error = typed(game, text).unwrap_err();
        assert_eq!((error.message(), error.place().map(|it| it.column)), (message, column));
    }
}

#[test]
fn each_move_has_the_verdict_of_what_it_leaves() {
    let engine = &mut Engine::new();
    for position in [
        "kayles(7, 2)",
        "cutcake(2, 5) + nim(2)",
        "domineering(3, 4)",
        "hex(3)",
        "tic-tac-toe(\"O..|.X.|O..\")",
        "token(\"a>b>a, a>c>d, a>d\")",
        "nim(2, 2)",
    ] {
        let listed = turn(engine, position, json!({ "judge": "all" }));
        let (moves, known) = (listed["left"].as_array().unwrap(), &listed["known"]);
        let solve = |engine: &mut Engine, position: &Value, first: &str| {
            ask(engine, json!({ "subject": position, "first": first }))[format!("{first}_first")]
                .clone()
        };
        assert_eq!(known["verdict"], solve(engine, &json!(position), "left"));
        for (at, made) in moves.iter().enumerate() {
            let own = match solve(engine, &made["to"], "right").as_str().unwrap() {
                "win" => "loss",
                "loss" => "win",
                _ => "draw",
            };
            assert_eq!(known["moves"][at], own, "{position}: {made}");
        }
        let best = known["best"].as_u64().map(|at| &known["moves"][at as usize]);
        assert_eq!(best.unwrap_or(&json!("loss")), &known["verdict"]);
    }
}

#[test]
fn all_moves_are_listed_with_their_mirror_images() {
    for (position, count) in [("nim(900)", 900), ("chomp(30, 30)", 899), ("kayles(5)", 7)] {
        let listed = turn(&mut Engine::new(), position, json!({}));
        assert_eq!(listed["left"].as_array().unwrap().len(), count, "{position}");
        assert_eq!(listed["complete"], true);
    }
    assert_eq!(turn(&mut Engine::new(), "nim(10^9)", json!({}))["complete"], false);
}

#[test]
fn the_line_that_ended_a_game_is_found() {
    let engine = &mut Engine::new();
    let rules = "board \".X\"\nlet run(k) = has(\"X\" * k turned)\nmove \".\" -> \"X\"\n\
        mover wins when rows > 5 or run(3)\n\
        mover loses when any(all(cell(i, j) == \"X\" for i in {1, 3}) for j in 1..cols)";
    engine.add_rules(&format!("game own\n{rules}")).unwrap();
    for (position, lines) in [
        ("tic-tac-toe(\"..X|OX.|XO.\")", json!([[2, 4, 6]])),
        ("tic-tac-toe(\"XO|OX\")", json!([])),
        ("hex(\"XX.|.XO|X.O\")", json!([[1, 4, 6]])),
        ("hex(\"X.|OO\")", json!([[2, 3]])),
        ("own(\".X|.X|XX\")", json!([[1, 3, 5]])),
        ("own(\".X|..|XX\")", json!([[1], [5]])),
    ] {
        assert_eq!(turn(engine, position, json!({}))["lines"], lines, "{position}");
    }
}
