//! The catalogue's boards, which are proved by way of rule files with the same moves.

use std::collections::HashSet;

use grundy_core::{Player, Span};
use grundy_expr::Argument;
use grundy_rulebook::{Game, Rulebook, State};
use serde_json::json;

use crate::{Folder, json, run};

#[test]
fn each_rule_file_has_the_moves_of_its_game() {
    let (random, mut games) = (&mut fastrand::Rng::with_seed(1), 0);
    for (entry, text) in grundy_games::CATALOGUE.iter().filter_map(|it| Some((it, it.on_grids?))) {
        let game = Game::new(Rulebook::parse(text, None).unwrap().into(), &[]).unwrap();
        assert_eq!((&game.book().name[..], game.is_impartial()), (entry.name, entry.is_impartial));
        let build = |arguments: &[Argument]| entry.build(arguments, Span::default()).unwrap();
        let compiled = |state: &State| {
            let picture = game.book().board().unwrap().alphabet.text(state.cells().unwrap());
            build(&[picture.as_str().into()])
        };
        for (rows, cols) in (1..6).flat_map(|rows| (1..7).map(move |cols| (rows, cols))) {
            let mut state = game.start(rows, cols).unwrap();
            let size = [rows, cols]
                .map(|it| Argument { is_quoted: false, ..it.to_string().as_str().into() });
            assert_eq!(compiled(&state), build(&size));
            loop {
                let options =
                    Player::BOTH.map(|it| game.options(&state, it, usize::MAX).unwrap().concat());
                for (player, options) in Player::BOTH.into_iter().zip(&options) {
                    let moves =
                        compiled(&state).moves(player).unwrap().into_iter().map(|it| it.to.text());
                    let written = options.iter().map(|it| compiled(it).text());
                    assert_eq!(moves.collect::<HashSet<_>>(), written.collect(), "{state:?}");
                }
                let Some(next) = random.choice(options.concat()) else { break };
                state = next;
            }
        }
        games += 1;
    }
    assert_eq!(games, 5);
}

#[test]
fn the_catalogues_boards_have_their_theorems() {
    for (game, claim) in [
        ("cram", "N if odd(rows + cols)"),
        ("'impartial(domineering)'", "P if even(rows) and even(cols)"),
        ("col", "P if even(rows) or even(cols)"),
        ("snort", "N iff odd(rows) or odd(cols)"),
        ("node-kayles", "N if odd(rows) and odd(cols)"),
        ("domineering", "not L if rows == cols"),
        ("tic-tac-toe", "not P if true"),
    ] {
        assert_eq!(json(&format!("prove {game}"))["status"], "proved", "{game}");
        assert_eq!(json(&format!("prove {game} --claim '{claim}'"))["status"], "proved", "{game}");
    }
    assert_eq!(run("prove cram --misere").code, 3);
    assert_eq!(run("prove domineering --claim 'not L if true'").code, 1);
}

#[test]
fn large_boards_are_solved_and_played_by_the_mirror() {
    assert_eq!(json("solve cram 100 100")["type"], "P");
    assert_eq!(json("solve 'cram(10^30, 10^30 + 1)'")["type"], "N");
    assert_eq!(json("solve 'cram(100, 100) + snort(1000, 1000) + nim(1)'")["type"], "N");
    assert_eq!(run("solve cram 1001 1001").code, 3);
    assert_eq!(json("solve col 1000")["type"], "P");
    for (game, opening) in
        [("cram 101 100", "ax51 and ay51"), ("cram 9 10", "e5 and f5"), ("snort 9 9", "e5")]
    {
        let solved = json(&format!("solve {game}"));
        assert_eq!(
            (&solved["type"], &solved["method"]),
            (&json!("N"), &json!("a mirror strategy"))
        );
        assert!(
            solved["winning_moves"]["left"][0]["move"].as_str().unwrap().contains(opening),
            "{game}"
        );
    }
    assert_eq!(run("solve cram 101 101").code, 3);
    assert_eq!(run("solve cram 100 100 --misere").code, 3);
    let record = Folder::new().feed("play cram 100 100 --json", "a1 a2\nc5 d5\n").json();
    let replies = [1, 3].map(|at| &record["moves"][at]["move"]);
    assert_eq!(replies, ["cover cv99 and cv100", "cover cs96 and ct96"]);
}
