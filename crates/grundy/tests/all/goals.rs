//! Games that end by a goal or a draw, as a class meets them.

use grundy::{Command, Engine, Player, Request, Verdict};
use serde_json::{Value, json};

use crate::{Folder, json, run};

const PASS: &str = "game pass\nposition n\ndraw when endless\nmove n - k for k in 0..2 if n > 0";
const CLIMB: &str =
    "game climb\nposition n\ndraw when endless\nmove n + 1 if n > 0\nmove 0 if n == 5";

fn folder() -> Folder {
    Folder::new().with("pass.game", PASS).with("climb.game", CLIMB)
}

#[test]
fn draws_reach_the_answer_and_are_never_shown_as_losses() {
    let ask = |request: &Request| Engine::new().ask(request).unwrap();
    let mut request = Request::new(Command::Solve, "tic-tac-toe(3, 3)");
    (request.all_moves, request.length) = (true, true);
    let empty = ask(&request).json().unwrap();
    assert_eq!((&empty["type"], &empty["length"]), (&"D".into(), &9.into()));
    assert_eq!((&empty["left_first"], &empty["left_first_wins"]), (&"draw".into(), &false.into()));
    assert_eq!(empty["winning_moves"]["left"], json!([]));

    // Against a corner only the centre draws, and a second cross wins.
    request.subject = "tic-tac-toe(\"X..|...|...\")".to_owned();
    let corner = ask(&request);
    assert_eq!(corner.position_type(), "NHat".parse().ok());
    assert_eq!(corner.verdict(Player::Right), Some(Verdict::Draw));
    let answers: Vec<_> = corner.moves(Player::Right).iter().map(|made| &made.to).collect();
    assert_eq!(answers, ["tic-tac-toe(\"X..|.O.|...\")"]);

    (request.command, request.first) = (Command::Play, Some(Player::Right));
    assert_eq!(ask(&request).json().unwrap()["prospect"], "draws");
}

#[test]
fn the_reasons_are_true_of_a_game_that_a_line_has_ended() {
    for (line, words) in [
        ("solve 'tic-tac-toe(\"XXX|OO.|...\")' --explain", "Left has won"),
        ("solve 'tic-tac-toe(\"XXX|OO.|...\")' --explain --misere", "Right has won"),
        ("solve '-tic-tac-toe(\"XXX|OO.|...\")' --explain", "Right has won"),
        ("solve 'tic-tac-toe(\"XOX|XOO|O..\")' --explain", "The game is drawn"),
        ("solve 'sos(\"SOS.\")' --explain", "the player to move has lost"),
        ("tree 'tic-tac-toe(\"XOX|XOO|O..\")'", "R (Right has won)"),
        ("chart sos --from 3 --to 3 --explain", "the player to move has lost, so P"),
    ] {
        let ran = run(line);
        let text = ran.out.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(text.contains(words) && !text.contains("cannot move"), "{line}: {ran:?}");
    }
    let ran = run("eval 'tic-tac-toe(2, 2)'");
    assert!(ran.code == 2 && ran.err.contains("has no value"), "{ran:?}");
}

#[test]
fn a_chart_has_draws_in_every_format() {
    let folder = folder();
    let chart = |options: &str| folder.run(&format!("chart pass.game --to 4 {options}"));
    assert_eq!(chart("--only D --count").out, "2\n");
    assert_eq!(
        chart("--length --format csv").out,
        "n,type,length\n0,P,0\n1,N,1\n2,N,1\n3,D,\n4,D,\n"
    );
    assert_eq!(chart("--length --json").json()["cells"][3]["length"], Value::Null);
    assert!(chart("--explain").out.contains("no move leads to P, but 3 is D, so D"));
    assert!(chart("--format svg").out.contains("it is a draw"));
    assert_eq!(chart("--values --json").json()["cells"][3]["value"], "{0|^[on]*} & {v[on]*|0}");
    assert_eq!(folder.run("chart pass.game --to 500 --length --format svg").code, 0);
}

#[test]
fn infinitely_many_positions_give_a_win_or_a_limit_and_never_a_draw() {
    let folder = folder();
    let won = folder.run("solve climb.game 1 --length --line --json").json();
    assert_eq!((&won["type"], &won["length"]), (&json!("N"), &json!(5)));
    assert_eq!(won["line"]["left"][4]["to"], "climb.game(0)");
    assert_eq!(folder.run("solve climb.game 6 --time-limit 0.3").code, 3);
    assert_eq!(folder.run("tree climb.game 1 --time-limit 0.3").code, 3);
}

#[test]
fn cells_and_columns_are_typed_as_people_say_them() {
    for (position, typed, made) in [
        ("tic-tac-toe 3 3", "B2", "put X on b2"),
        ("connect-four 4 4", "a", "put X on a4"),
        ("dodgem 3 3", "a2-b2", "move X from a2 to b2"),
        ("sos 4", "b1 o", "put O on b1"),
        ("'turning-turtles(\"THH\")'", "c1", "change c1 to T"),
        ("'turning-turtles(\"THH\")'", "b1 c1", "change b1 and c1 to T"),
    ] {
        let ran =
            Folder::new().feed(&format!("play {position} --partner --json"), format!("{typed}\n"));
        assert_eq!(ran.json()["moves"][0]["move"], made, "{ran:?}");
    }
}

#[test]
fn play_tells_the_goal_and_reviews_a_draw() {
    let ran = Folder::new()
        .feed("play tic-tac-toe 3 3 --partner", "a1\nb1\nc1\nb2\nb3\na3\na2\nc2\nc3\n");
    let text = ran.out.replace('\n', " ");
    for words in ["first to have 3 marks", "It is a draw.", "move 3 missed a win"] {
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
fn lists_words_and_boards_have_sheets() {
    for (game, words) in [
        ("tic-tac-toe", "N̂ if Left wins moving first"),
        ("sos --misere", "the winner and the loser are exchanged"),
        ("nimble", "Finish this game tree"),
        ("northcott", "Finish this game tree"),
        ("dodgem", "Finish this game tree"),
        ("turning-turtles", "Finish this game tree"),
        ("moores-nim most=3 --piles 2", "at most 3 piles"),
    ] {
        let sheet = json(&format!("worksheet {game}"));
        assert!(sheet["html"].as_str().unwrap().contains(words), "{game}: {}", sheet["html"]);
    }
    assert!(folder().run("worksheet pass.game --answers").out.contains("from 10 chips"));
}
