//! Sessions of the text protocol.

use std::time::Duration;

use grundy_core::Budget;

fn answers_within(time: Duration, input: &[u8]) -> Vec<String> {
    let mut output = Vec::new();
    grundy_hex::htp::serve(input, &mut output, || Budget::default().with_time(time)).unwrap();
    let output = String::from_utf8(output).unwrap();
    output.split_terminator("\n\n").map(|answer| answer.trim_end().to_owned()).collect()
}

fn answers(input: impl AsRef<[u8]>) -> Vec<String> {
    answers_within(Duration::from_secs(600), input.as_ref())
}

fn last_answer(input: &str) -> String {
    answers(input).pop().unwrap()
}

#[test]
fn numbers_comments_and_quitting() {
    let input = "\u{feff}1 name\r\n\n# hello\n\tprotocol_version # two\n7 nonsense\nquit\nname\n";
    assert_eq!(answers(input), ["=1 grundy", "= 2", "?7 unknown command", "="]);
    let wide: Vec<u8> = input.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(answers(wide), answers(input));
}

#[test]
fn every_command_in_hexguis_menu_is_listed_and_known() {
    let listed = last_answer("list_commands");
    for entry in last_answer("hexgui-analyze_commands").lines() {
        let command = entry.split('/').nth(2).unwrap().split(' ').next().unwrap();
        assert!(listed.split_whitespace().any(|name| name == command), "{command}");
        assert_eq!(last_answer(&format!("known_command {command}")), "= true");
    }
    assert!(last_answer("hexgui-analyze_commands").contains("/Suggest a Move/"));
    assert_eq!(last_answer("known_command komi"), "= false");
}

#[test]
fn boardsize_gives_the_columns_first() {
    let input = "boardsize 3 2\nplay b c1\nall_legal_moves\ndfpn-solve-state white";
    assert_eq!(answers(input), ["=", "=", "= a1 b1 a2 b2 c2", "= black"]);
}

#[test]
fn solving_follows_play_and_undo() {
    let input = "boardsize 4\nplay black a1\ndfpn-solve-state\nundo\ndfpn-solver-find-winning b";
    assert_eq!(answers(input), ["=", "=", "= white", "=", "= d1 c2 b3 a4"]);
}

#[test]
fn a_game_is_played_to_its_end() {
    let answers =
        answers(format!("boardsize 3\n{}final_score", "genmove b\ngenmove w\n".repeat(5)));
    assert_eq!(answers[10..], ["= resign", "= B+"]);
}

#[test]
fn a_bad_command_changes_nothing() {
    let start = "boardsize 3\nplay b a1\n";
    let long = "x".repeat(200_000);
    for (command, complaint) in [
        ("play w a1", "? illegal move 2: a1 already holds a stone"),
        ("play w z9", "? illegal move 2: z9 is off the 3 × 3 board"),
        ("play green a2", "? `green` is not a colour"),
        ("play w", "? wrong number of arguments; write play COLOUR MOVE"),
        ("boardsize 0", "? unacceptable size"),
        ("boardsize 99", "? unacceptable size"),
        ("boardsize -1", "? `-1` is not a number"),
        ("loadsgf no-such-file.sgf", "? cannot read no-such-file.sgf"),
        ("12", "?12 unknown command"),
        (&long, "? the line is too long"),
    ] {
        let answers = answers(format!("{start}{command}\nshowboard"));
        assert!(answers[2].starts_with(complaint), "{}", answers[2]);
        assert_eq!(answers[3], last_answer(&format!("{start}showboard")));
    }
    assert_eq!(last_answer("undo"), "? cannot undo");
}

#[test]
fn a_limit_is_an_error_and_the_session_goes_on() {
    let answers =
        answers_within(Duration::from_millis(10), b"play b a2\ndfpn-solve-state\ngenmove w");
    assert!(answers[1].starts_with("? stopped at the time limit"), "{}", answers[1]);
    assert!(answers[2].starts_with("= "));
}

#[test]
fn who_moves_after_a_swap_tells_whether_the_stone_was_mirrored() {
    let start = "boardsize 2\nplay b b1\nplay w swap-pieces\n";
    assert_eq!(last_answer(&format!("{start}play b a1\nall_legal_moves")), "= b1 b2");
    assert_eq!(last_answer(&format!("{start}play w a1\nall_legal_moves")), "= a2 b2");
    let input = "boardsize 3\nparam_game allow_swap 1\nplay b b2\ngenmove w";
    assert_eq!(last_answer(input), "= swap-pieces");
}

#[test]
fn a_record_is_loaded_whole_or_up_to_a_move() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/short game.sgf");
    std::fs::write(path, "(;GM[11]SZ[2];B[a1];W[b1])").unwrap();
    assert_eq!(last_answer(&format!("loadsgf \"{path}\"\nall_legal_moves")), "= a2 b2");
    assert_eq!(last_answer(&format!("loadsgf \"{path}\" 1\nall_legal_moves")), "= b1 a2 b2");
}
