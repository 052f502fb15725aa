//! Draws and cycles through every command, with a token on a graph.

use std::collections::HashMap;

use grundy::Engine;
use serde_json::{Value, json};

use crate::{Folder, ask, json, run};

/// A token on each of two vertices, and a pile of Nim.
type State = [usize; 3];

struct Tokens(Vec<Vec<usize>>);

impl Tokens {
    fn text(&self, [one, other, pile]: State) -> String {
        let arrows = (0..self.0.len())
            .flat_map(|from| self.0[from].iter().map(move |to| format!("v{from}>v{to}")));
        let paths: Vec<_> = (0..self.0.len()).map(|at| format!("v{at}")).chain(arrows).collect();
        let token = |at| format!("token(\"{}\", at=\"v{at}\")", paths.join(", "));
        format!("{} + {} + nim({pile})", token(one), token(other))
    }

    fn options(&self, [one, other, pile]: State) -> Vec<State> {
        let firsts = self.0[one].iter().map(|&to| [to, other, pile]);
        let seconds = self.0[other].iter().map(|&to| [one, to, pile]);
        firsts.chain(seconds).chain((0..pile).rev().map(|left| [one, other, left])).collect()
    }

    /// Whether the player to move wins, and in how many moves. Draws are left out.
    fn solved(&self, states: &[State], misere: bool) -> HashMap<State, (bool, usize)> {
        let mut solved = HashMap::<State, (bool, usize)>::new();
        for round in 0..=states.len() {
            let before = solved.clone();
            for &state in states {
                let after: Vec<_> =
                    self.options(state).iter().map(|to| before.get(to).map(|to| to.0)).collect();
                let wins = if after.is_empty() { misere } else { after.contains(&Some(false)) };
                if wins || after.iter().all(|&wins| wins == Some(true)) {
                    solved.entry(state).or_insert((wins, round));
                }
            }
        }
        solved
    }
}

#[test]
fn sums_of_tokens_agree_with_plain_iteration() {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(3), HashMap::new());
    for case in 0..40 {
        let (size, misere, engine) = (random.usize(2..6), case % 3 == 0, &mut Engine::new());
        // Most arrows lead down, or nearly all would be draws.
        let mut targets = |from| {
            (0..size).filter(|&to| random.u8(..20) < if to < from { 10 } else { 2 }).collect()
        };
        let game = Tokens((0..size).map(&mut targets).collect());
        let states: Vec<State> = (0..size * size * 3)
            .map(|at| [at % size, at / size % size, at / size / size])
            .collect();
        let solved = game.solved(&states, misere);
        let named: HashMap<_, _> = states.iter().map(|&state| (game.text(state), state)).collect();
        let reached = |moves: &Value| -> Vec<State> {
            moves
                .as_array()
                .unwrap()
                .iter()
                .map(|made| named[made["to"].as_str().unwrap()])
                .collect()
        };
        for &state in random.choose_multiple(&states, 6) {
            let (subject, expected) = (game.text(state), solved.get(&state).copied());
            let request = json!({
                "subject": subject, "misere": misere, "all_moves": true, "length": true, "line": true,
            });
            let found = ask(engine, request);
            let name = expected.map_or("D", |(wins, _)| if wins { "N" } else { "P" });
            assert_eq!(found["type"], name, "{subject}");
            assert_eq!(found["length"], json!(expected.map(|timed| timed.1)), "{subject}");
            *seen.entry(name).or_insert(0) += 1;

            let mut best = game.options(state);
            best.retain(|to| solved.get(to).map(|timed| timed.0) == expected.map(|_| false));
            best.sort_by_key(|to| solved.get(to).map(|timed| timed.1));
            let kind = if expected.is_some() { "winning_moves" } else { "drawing_moves" };
            assert_eq!(reached(&found[kind]["left"]), best, "{subject}");

            let line = reached(&found["line"]["left"]);
            for (made, after) in line.iter().enumerate() {
                let left =
                    expected.map(|(wins, length)| (wins == (made % 2 == 1), length - made - 1));
                assert_eq!(solved.get(after).copied(), left, "{subject}");
            }
            let end = expected.map_or("repetition", |(wins, _)| if wins { "win" } else { "loss" });
            assert_eq!(found["line_end"]["left"], end, "{subject}");

            let tree = ask(
                engine,
                json!({ "command": "tree", "subject": subject, "misere": misere, "depth": 2 }),
            );
            assert_eq!(tree["type"], name, "{subject}");
        }
    }
    assert!(seen.len() == 3 && seen.values().all(|&count| count > 25), "{seen:?}");
}

#[test]
fn half_a_draw_has_its_type_and_its_words() {
    let forever = "token(\"a>a\")";
    for (position, name, words) in [
        (format!("{{0|{forever}}}"), "NHat", "Left wins moving first, and it is a draw if Right"),
        (
            format!("-{{0|{forever}}}"),
            "NCheck",
            "Right wins moving first, and it is a draw if Left",
        ),
        (format!("{{{forever}|}}"), "PHat", "Left wins moving second"),
        (format!("{{|{forever}}}"), "PCheck", "Right wins moving second"),
        (format!("{forever} + domineering(2, 2) + 3"), "D", "it is a draw, whoever starts"),
    ] {
        let ran = run(&format!("solve '{position}' --explain"));
        assert!(ran.out.contains(&format!("Type {name}: {words}")), "{ran:?}");
        assert!(ran.out.contains(&format!(" {name}.\n")), "{ran:?}");
        for format in ["text", "svg", "dot", "tikz"] {
            let tree = run(&format!("tree '{position}' --format {format}"));
            assert!(tree.code == 0 && tree.out.contains(name), "{tree:?}");
        }
    }
}

#[test]
fn a_tree_shows_the_moves_of_each_position_once() {
    let tree = json("tree 'token(\"a>b>a>c\")'");
    let [b, c] = [0, 1].map(|at| &tree["left"][at]);
    assert_eq!((&b["type"], &c["type"], &c["repeat"]), (&json!("P"), &json!("P"), &Value::Null));
    assert_eq!((&b["left"][0]["repeat"], &b["left"][0]["left"]), (&json!(true), &json!([])));
}

#[test]
fn only_a_token_out_of_reach_of_cycles_has_a_value() {
    assert_eq!(json("eval 'token(\"z>z>a>b>c, a>c\", at=\"a\")'")["result"], "*2");
    assert_eq!(json("solve 'token(\"a->b→c, a -> c\", at=\"a, b\") + nim(10^30)'")["type"], "N");
    assert_eq!(json("solve token 'a>b>c' at=b")["position"], "token(\"a>b>c\", at=\"b\")");
    for (line, message) in [
        ("eval 'grundy(token(\"a>b>a\"))'", "loopy"),
        ("solve 'token(\"a-b\")'", "write a>b"),
        ("solve 'token(\"a>\")'", "something on each side"),
        ("solve 'token(\"\")'", "no vertex"),
        ("solve 'token(\"a>b\", at=\"\")'", "no vertex"),
        ("solve 'token(\"a>b\", at=\"c\")'", "no vertex `c`"),
        ("solve 'token(\"a b>c\")'", "cannot name a vertex"),
        ("solve 'token(3)'", "for example"),
        ("solve '-hex(2)'", "Hex cannot be part"),
    ] {
        let ran = run(line);
        assert!(ran.code == 2 && ran.err.contains(message), "{line}: {ran:?}");
    }
}

#[test]
fn play_makes_progress_and_ends_by_repetition() {
    let play = |line: &str, typed: &str| {
        let ran = Folder::new().feed(&format!("play {line} --json"), typed);
        (ran.json(), ran.err)
    };
    // From b, the move back to a also wins, but gets nowhere.
    let (record, _) = play("'token(\"a>b>a, b>c\")'", "b\n");
    assert_eq!(record["winner"], "right", "{record}");
    let (record, talk) = play("'token(\"a>b>a>c\")' --partner", "b\na\nb\na\n");
    assert!(record["draw"] == true && talk.contains("occurred three times"), "{talk}");
    assert!(record["review"].as_str().unwrap().contains("Left could still have forced a win"));
    let (record, _) = play("'token(\"a>a>b>c\")'", "b\n");
    let review = record["review"].as_str().unwrap();
    assert!(review.contains("move 1 lost the game") && review.contains("The drawing move was"));
}

#[test]
fn a_line_is_found_for_any_game_and_is_bounded() {
    let timed = json("solve 'domineering(3, 3) + nim(2)' --line --length");
    for side in ["left", "right"] {
        assert_eq!(timed["line"][side].as_array().unwrap().len(), timed["lengths"][side]);
        assert_eq!(timed["line_end"][side], timed[format!("{side}_first")]);
    }
    let long = json("solve bricks 10^30 --line --first right");
    assert_eq!(
        (&long["line"]["right"][1]["player"], &long["line_end"]["right"]),
        (&json!("left"), &json!("unfinished"))
    );
}
