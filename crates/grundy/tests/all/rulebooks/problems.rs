//! Problems as people pose them: on lists, words and boards, with goals and draws.

use grundy::Engine;
use serde_json::json;

use crate::ask;

const PROBLEMS: &str = include_str!("../../problems.txt");
const POSITIONS: &str = include_str!("../../positions.tsv");

/// It knows every problem's game.
pub fn engine() -> Engine {
    let mut engine = Engine::new();
    for problem in PROBLEMS.split("\n\n") {
        engine.add_rules(problem).unwrap_or_else(|error| panic!("{problem}\n{error}"));
    }
    engine
}

#[test]
fn every_position_has_its_results_and_a_move_that_keeps_them() {
    let (engine, mut rows) = (&mut engine(), 0);
    for row in POSITIONS.lines().skip(1) {
        let row: Vec<_> = row.split('\t').collect();
        let solved = ask(engine, json!({ "subject": row[1] }));
        for (player, other, result) in [("left", "right", row[2]), ("right", "left", row[3])] {
            assert_eq!(solved[format!("{player}_first")], result, "{row:?}");
            for (kind, left) in [("winning_moves", "loss"), ("drawing_moves", "draw")] {
                for made in solved[kind][player].as_array().into_iter().flatten() {
                    let after = ask(engine, json!({ "subject": made["to"], "first": other }));
                    assert_eq!(after[format!("{other}_first")], left, "{row:?}: {made}");
                }
            }
        }
        rows += 1;
    }
    assert_eq!(rows, 763);
}

#[test]
#[ignore = "slow: it has Connect Four on 5 rows of 6"]
fn every_game_to_play_has_its_type() {
    let notes: Vec<_> =
        PROBLEMS.lines().filter_map(|line| line.strip_prefix("# solve: ")).collect();
    assert_eq!(notes.len(), 10);
    for note in notes {
        let (position, expected) = note.rsplit_once(' ').unwrap();
        assert_eq!(ask(&mut engine(), json!({ "subject": position }))["type"], expected, "{note}");
    }
}
