//! Games in the terminal.

use serde_json::{Value, json};

use crate::Folder;

fn play(line: &str, typed: &str) -> (Value, String) {
    let ran = Folder::new().feed(&format!("play {line} --json"), typed);
    assert_eq!(ran.code, 0, "{ran:?}");
    (ran.json(), ran.err)
}

#[test]
fn perfect_play_punishes_a_mistake_and_the_review_names_it() {
    let (record, _) = play("bricks 7", "take 1\n1\n1\n");
    assert_eq!(record["winner"], "right");
    assert!(
        record["review"].as_str().unwrap().starts_with("Review: move 3 lost the game"),
        "{record}"
    );
}

#[test]
fn hints_and_undo_let_a_player_win() {
    let (record, talk) = play("bricks 4", "undo\n2\n");
    assert!(record["winner"] == "right" && talk.contains("no move to take back"));
    let (record, talk) = play("bricks 7", "2\nundo\nhint\nto 6\nnonsense\n99\ntake 2\nbricks(0)\n");
    assert!(
        talk.contains("Hint: take 1 from the pile of 7 wins") && talk.contains("not a legal move"),
        "{talk}"
    );
    assert_eq!((&record["winner"], record["moves"].as_array().unwrap().len()), (&json!("left"), 5));
}

#[test]
fn a_move_is_checked_at_any_size() {
    let huge = 10u128.pow(30);
    let (record, talk) =
        play(&format!("nim {huge} 5"), &format!("take 0 from 5\ntake {} from {huge}\n", huge - 6));
    assert!(talk.contains("not a legal move"));
    assert_eq!(
        (&record["moves"][1]["move"], &record["winner"]),
        (&json!("take 1 from the pile of 6"), &Value::Null)
    );
}

#[test]
fn partners_play_a_partizan_sum_and_misere_turns_the_end() {
    assert_eq!(play("'domineering(2, 2) + *' --partner", "a1\n1\n1\n").0["winner"], "left");
    assert_eq!(play("bricks 1 --misere", "1\n").0["winner"], "right");
    assert_eq!(play("nim 3 4 5 --second", "").0["moves"][0]["move"], "take 2 from the pile of 3");
}

#[test]
fn hex_is_played_with_the_swap_rule_and_saved() {
    let folder = Folder::new();
    let ran = folder.feed("play hex 3 --swap --save g.sgf", "z9\nb2\n");
    assert!(ran.out.contains("grundy plays: swap-pieces (perfect play)"), "{ran:?}");
    assert_eq!(folder.run("solve g.sgf --json").json()["position"], "hex(\"...|.O.|...\")");
    assert!(folder.feed("play hex 11 --time-limit 0.3", "a1\n").out.contains("a search move"));
}

#[test]
fn a_typed_value_keeps_its_signs() {
    let first_move = |line: &str, typed: &str| {
        let (record, talk) = play(&format!("{line} --partner"), &format!("{typed}\n"));
        (record["moves"][0]["move"].as_str().map(str::to_owned), talk)
    };
    for (line, typed, made) in [
        ("'^ + *'", "in *, move to 0", "in *, move to 0"),
        ("'^ + *'", "* to 0", "in *, move to 0"),
        ("'^ + *'", "In ^ move to 0.", "in ^, move to 0"),
        ("'{-1,1|}'", "Move to 1", "move to 1"),
        ("'{-1,1|}'", "move to  -1", "move to -1"),
        ("'{+-1,-1|}'", "Move to -1", "move to -1"),
        ("'^<3>' --first right", "to v[2]*", "move to v[2]*"),
        ("'clobber(2, 2)'", "b2-b1", "move b2 onto b1"),
    ] {
        assert_eq!(first_move(line, typed).0.as_deref(), Some(made), "{typed}");
    }
    for (line, typed) in
        [("'{-1|}'", "move to 1"), ("'{1/2|}'", "move to 1"), ("nim 1 7", "to 1.5")]
    {
        let (made, talk) = first_move(line, typed);
        assert!(made.is_none() && talk.contains("not a legal move"), "{typed}: {talk}");
    }
    assert!(first_move("'^ + *'", "move to 0").1.contains("that could be"));
}

#[test]
fn a_pass_is_typed_as_one() {
    let (record, _) = play("'{0,pass|} + dud' --partner", "pass\nPass\n");
    assert_eq!(record["moves"][0]["move"], "in {0,pass|}, pass");
    assert_eq!(record["moves"][1]["move"], "in dud, pass");
    let rules = "game g\nposition n\nmove n - 1\nmove n\ndraw when endless";
    let ran = Folder::new().with("g.game", rules).feed("play g.game 3 --partner --json", "pass\n");
    assert_eq!(ran.json()["moves"].as_array().unwrap().len(), 1, "{ran:?}");
}
