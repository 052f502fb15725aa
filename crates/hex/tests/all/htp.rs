//! Sessions of the text protocol.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use grundy_core::Budget;
use grundy_hex::htp::serve;

/// No search settles this in a test's time.
const HARD: &str = "boardsize 13\nplay b a2\n";

fn answers_within(time: Duration, input: &[u8]) -> Vec<String> {
    let (input, mut output) = (Cursor::new(input.to_vec()), Vec::new());
    serve(input, &mut output, None, || Budget::default().with_time(time)).unwrap();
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
        ("play-game b1 b2 b1", "? illegal move 3: b1 already holds a stone"),
        ("param_game game_time 5", "? the game time cannot be set once the game has started"),
        ("param_game komi 5", "? unknown setting `komi`"),
        ("param_game allow_swap", "? a setting needs a name and a value"),
        ("param_game allow_swap maybe", "? `maybe` is neither 0 nor 1"),
        ("param_dfpn threads 0", "? there are 1 to 1024 threads"),
        ("param_dfpn tt_bak_filename x", "? unknown setting"),
        ("time_left b NaN", "? `NaN` is not a number"),
        ("exec no-such-file.htp", "? cannot read no-such-file.htp"),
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

#[test]
fn a_resignation_is_scored_but_is_no_move_to_undo() {
    let won = "boardsize 2\nplay b a1\nplay w b1\nplay b a2\ngenmove w\n";
    assert_eq!(answers(format!("{won}undo\nall_legal_moves"))[4..], ["= resign", "=", "= a2 b2"]);

    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/resigned.sgf");
    std::fs::write(path, "(;GM[11]SZ[2];B[a1];W[resign])").unwrap();
    for start in [
        "boardsize 2\nplay b a1\nplay w resign",
        "boardsize 2\nplay b a1\nplay w forfeit\nplay w resign",
        "boardsize 2\nplay-game a1 resign",
        &format!("loadsgf \"{path}\""),
    ] {
        let answers = answers(format!("{start}\nfinal_score\nundo\nfinal_score\nall_legal_moves"));
        assert_eq!(answers[answers.len() - 4..], ["= B+", "=", "= cannot score", "= a1 b1 a2 b2"]);
    }
}

#[test]
fn an_interrupt_stops_a_running_search_and_no_later_one() {
    let ((input, mut to_engine), (from_engine, output)) =
        (std::io::pipe().unwrap(), std::io::pipe().unwrap());
    let (report, reports) = mpsc::channel();
    let progress = Arc::new(move |_: &str| report.send(()).unwrap_or_default());
    let engine = std::thread::spawn(move || {
        let budget = || Budget::default().with_time(Duration::from_secs(60));
        serve(input, output, None, || budget().with_progress(progress.clone()))
    });
    writeln!(to_engine, "{HARD}dfpn-solve-state w").unwrap();
    reports.recv().unwrap();
    // The input stays open after `quit`, as HexGui leaves it.
    writeln!(to_engine, "# interrupt\nboardsize 4\nplay b a1\ndfpn-solve-state w\nquit").unwrap();
    engine.join().unwrap().unwrap();
    let lines: Vec<_> = BufReader::new(from_engine).lines().map(Result::unwrap).collect();
    assert_eq!(lines.concat(), "= = = empty= = = white= ");
}

#[test]
fn an_interrupted_genmove_still_moves_and_a_partial_list_is_not_given() {
    let input = "dfpn-solver-find-winning w\ngenmove w\n# interrupt\nall_legal_moves";
    let answers = answers(format!("{HARD}{input}"));
    assert_eq!(answers[2], "? stopped: cancelled");
    let legal: Vec<_> = answers[4].split(' ').skip(1).collect();
    assert!(legal.len() == 13 * 13 - 2 && !legal.contains(&&answers[3][2..]), "{answers:?}");
}

#[test]
fn the_clocks_are_shown_set_and_run_down() {
    assert_eq!(last_answer("time_left"), "= Black: 1800, White: 1800");
    assert_eq!(last_answer("time_left w 7.5 0\ntime_left white"), "= 7.5");
    let timed = "param_game game_time 1\ntime_left b -3\n";
    assert_eq!(last_answer(&format!("{timed}time_left")), "= Black: 0, White: 1");
    assert_eq!(last_answer(&format!("{timed}boardsize 5\ntime_left")), "= Black: 1, White: 1");
    assert_eq!(
        last_answer(&format!("{timed}param_game")),
        "= \n[bool] allow_swap 0\n[bool] on_little_golem 0\n[string] game_time 1"
    );
    // Without the clock, this move would take all of the test's ten minutes.
    let left = last_answer(&format!("{timed}{HARD}genmove w\ntime_left w"));
    assert!(left[2..].parse::<f64>().unwrap() < 1.0, "{left}");
}

#[test]
fn the_solver_has_settings_and_takes_benzenes() {
    let settings = "param_dfpn use_guifx 1\nparam_dfpn timelimit 0.01\nparam_dfpn threads 2\n";
    assert_eq!(
        answers(format!("{settings}{HARD}dfs-solve-state w\nparam_dfpn")).concat(),
        "====== empty= \n[string] timelimit 0.01\n[string] threads 2"
    );
}

#[test]
fn on_a_board_that_is_not_square_a_swap_leaves_the_stone() {
    let start = "boardsize 3 2\nplay b c1\nplay w swap-pieces\n";
    assert_eq!(last_answer(&format!("{start}all_legal_moves")), "= a1 b1 a2 b2 c2");
    assert_eq!(last_answer(&format!("{start}genmove\ngenmove\nfinal_score")), "= B+");
    assert_eq!(last_answer(&format!("{start}undo\nundo\nall_legal_moves")), "= a1 b1 c1 a2 b2 c2");
}

#[test]
fn little_golem_is_told_of_a_swap_in_its_own_word() {
    let settings = "param_game allow_swap 1\nparam_game on_little_golem 1\n";
    assert_eq!(last_answer(&format!("{settings}boardsize 3\nplay b b2\ngenmove w")), "= swap");
}

#[test]
fn hexguis_consider_set_greys_the_moves_that_lose() {
    assert_eq!(last_answer("boardsize 2\nvc-build black"), "= a1 x b2 x");
}

#[test]
fn a_file_of_commands_is_run_up_to_its_first_error() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/commands.htp");
    std::fs::write(path, "# Set up.\nboardsize 2\n\nplay b a1\nplay w a1\nplay w b1\n").unwrap();
    let answers = answers(format!("exec \"{path}\"\nall_legal_moves"));
    assert!(answers[0].contains("a1 already holds a stone") && answers[0].contains("line 5"));
    assert_eq!(answers[1], "= b1 a2 b2");

    std::fs::write(path, format!("exec \"{path}\"")).unwrap();
    assert!(last_answer(&format!("exec \"{path}\"")).contains("over 8 deep"));
}
