//! Games with cycles: their values, and the large sums that those settle.

use std::collections::{HashMap, HashSet};

use grundy::Engine;
use serde_json::{Value, json};

use crate::{ask, run};

/// Left's and Right's moves from each number.
struct Arrows(Vec<[Vec<usize>; 2]>);

/// The piles in rising order, and who moves.
type Turn = (Vec<usize>, usize);

/// Its values are hot and tangled, and take far longer to add than a search does.
const TANGLE: &str = include_str!("../tangle.game");

const SIDES: [&str; 2] = ["left", "right"];

impl Arrows {
    /// Most arrows lead down, or nearly all sums would be draws.
    fn random(random: &mut fastrand::Rng) -> Self {
        let mut targets = |from| {
            let chance = |to| if to < from { 10 } else { 3 * u8::from(from > 0) };
            (0..5).filter(|&to| random.u8(..20) < chance(to)).collect()
        };
        Self((0..5).map(|from| [targets(from), targets(from)]).collect())
    }

    fn rules(&self) -> String {
        let mut text = "game g\nposition n\ndraw when endless\nleft 0 if false\n".to_owned();
        for (from, sides) in self.0.iter().enumerate() {
            for (side, targets) in SIDES.iter().zip(sides) {
                targets.iter().for_each(|to| text += &format!("{side} {to} if n == {from}\n"));
            }
        }
        text
    }

    fn options(&self, piles: &[usize], mover: usize) -> Vec<Vec<usize>> {
        let with = |at: usize, to| [&piles[..at], &[to], &piles[at + 1..]].concat();
        let moves = |at: usize| self.0[piles[at]][mover].iter().map(move |&to| with(at, to));
        (0..piles.len()).flat_map(moves).collect()
    }

    /// Whether the player to move wins, in all that can follow. Draws are left out.
    fn solved(&self, piles: &[usize]) -> HashMap<Turn, bool> {
        let (mut pending, mut moves) = (vec![turn(piles, 0), turn(piles, 1)], HashMap::new());
        while let Some(from) = pending.pop() {
            moves.entry(from).or_insert_with_key(|(piles, mover)| {
                let options = self.options(piles, *mover);
                let after: HashSet<_> = options.iter().map(|to| turn(to, 1 - mover)).collect();
                pending.extend(after.iter().cloned());
                after
            });
        }
        let mut solved = HashMap::new();
        loop {
            let known = solved.len();
            for (from, after) in &moves {
                let wins = after.iter().any(|to| solved.get(to) == Some(&false));
                if wins || after.iter().all(|to| solved.get(to) == Some(&true)) {
                    solved.insert(from.clone(), wins);
                }
            }
            if solved.len() == known {
                return solved;
            }
        }
    }
}

fn turn(piles: &[usize], mover: usize) -> Turn {
    let mut piles = piles.to_vec();
    piles.sort_unstable();
    (piles, mover)
}

fn text(piles: &[usize]) -> String {
    format!("g({})", piles.iter().map(usize::to_string).collect::<Vec<_>>().join(", "))
}

fn piles_left(made: &Value) -> Vec<usize> {
    let numbers = made["to"].as_str().unwrap().trim_matches(['g', '(', ')']);
    numbers.split(", ").map(|number| number.parse().unwrap()).collect()
}

#[test]
fn sums_of_rule_files_agree_with_plain_search_and_wins_come_to_an_end() {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(5), HashMap::new());
    for _ in 0..150 {
        let (game, engine) = (Arrows::random(&mut random), &mut Engine::new());
        engine.add_rules(&game.rules()).unwrap();
        let start: Vec<usize> = (0..9).map(|_| random.usize(1..5)).collect();
        let (solved, case) = (game.solved(&start), game.rules() + &text(&start));
        let found = ask(engine, json!({ "subject": text(&start), "all_moves": true }));
        if found["method"] != "loopy values" {
            continue;
        }
        for (mover, side) in SIDES.into_iter().enumerate() {
            let wins = solved.get(&turn(&start, mover)).copied();
            let verdict = wins.map_or("draw", |wins| if wins { "win" } else { "loss" });
            assert_eq!(found[format!("{side}_first")], verdict, "{case}");
            *seen.entry(verdict).or_insert(0) += 1;

            let mut best = game.options(&start, mover);
            best.retain(|to| solved.get(&turn(to, 1 - mover)).copied() == wins.map(|_| false));
            let moves = &found[if wins.is_some() { "winning_moves" } else { "drawing_moves" }];
            let moves = moves[side].as_array().unwrap().iter().map(piles_left);
            assert_eq!(moves.collect::<HashSet<_>>(), HashSet::from_iter(best), "{case}");

            // The loser goes back to an earlier position whenever he can.
            let (mut piles, mut met) = (start.clone(), HashSet::new());
            while wins == Some(true) {
                assert!(met.insert(piles.clone()), "play goes round: {case}");
                let asked = json!({ "subject": text(&piles), "first": side });
                let left = piles_left(&ask(engine, asked)["winning_moves"][side][0]);
                assert_eq!(solved.get(&turn(&left, 1 - mover)), Some(&false), "{case}");
                let mut answers = game.options(&left, 1 - mover);
                random.shuffle(&mut answers);
                answers.sort_by_key(|to| (met.contains(to), to.iter().sum::<usize>()));
                let Some(answer) = answers.pop() else { break };
                piles = answer;
            }
        }
    }
    assert!(seen.len() == 3 && seen.values().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn a_win_is_found_where_every_winning_move_can_be_undone() {
    // Left walks to and fro, and from 6 can end the part; Right can always pass there.
    let rules = "game g\nposition n\ndraw when endless\nleft n - 1 if n > 1\n\
                 left (n + 1) % 7 if n > 0\nright n if n > 0";
    let engine = &mut Engine::new();
    engine.add_rules(rules).unwrap();
    let subject = text(&[2, 1, 3, 2, 4, 1, 3, 2]);
    let found = ask(engine, json!({ "subject": subject, "first": "left", "line": true }));
    assert_eq!(found["method"], "loopy values");
    assert_eq!(found["line_end"]["left"], "win", "{found}");
}

#[test]
fn values_and_labelled_braces_are_parts_whose_moves_read_back() {
    let engine = &mut Engine::new();
    for subject in [
        "on + {3|over} + token(\"a>b>a>c\")",
        "on - 1000000000",
        "over + 1000000000 + under + ^[on]",
        "a{{|a}|}",
        "-a{0,{pass|a}|nim(2)} + *",
        "impartial({0|b{pass|b,1}})",
        "(1 & 0) - Tiny(over)",
        "times(20, upon) + times(20, v) + {0|dud}",
    ] {
        let found = ask(engine, json!({ "subject": subject, "all_moves": true }));
        let mut type_of = |game: &str| {
            ask(engine, json!({ "command": "eval", "subject": format!("type({game})") }))["result"]
                .take()
        };
        assert_eq!(found["type"], type_of(subject), "{subject}");
        for (side, won) in [("left", ["L", "P", "PHat"]), ("right", ["R", "P", "PCheck"])] {
            for made in found["winning_moves"][side].as_array().unwrap() {
                let after = type_of(made["to"].as_str().unwrap());
                assert!(after == won[0] || after == won[1] || after == won[2], "{made}");
            }
        }
    }
}

#[test]
fn fox_and_geese_has_its_known_values() {
    let engine = &mut Engine::new();
    for (board, value) in [
        ("X.X.X.X.|.O......|........", "2over"),
        ("X.X.X.X.|.....O..|........", "3*"),
        ("X.X.X.X.|........|O.......", "{6|2over}"),
        ("X.X.X.X.|........|......O.", "{4over|3*}"),
    ] {
        let subject = format!("fox-and-geese(\"{board}\")");
        assert_eq!(ask(engine, json!({ "command": "eval", "subject": subject }))["result"], value);
    }
}

#[test]
fn values_that_cost_more_than_the_search_are_given_up_for_all_that_follows() {
    let engine = &mut Engine::new();
    engine.add_rules(TANGLE).unwrap();
    for subject in ["g(44) + g(43) + g(42) + *", "g(43) + g(44) + g(41) + *"] {
        assert_ne!(ask(engine, json!({ "subject": subject }))["method"], "loopy values");
    }
    assert_eq!(ask(engine, json!({ "subject": "times(20, upon)" }))["method"], "loopy values");
}

#[test]
fn huge_short_games_are_not_searched_beside_cycles_or_after_them() {
    for (subject, expected) in [
        ("over + nim(100000, 100000)", "L"),
        ("nim(100000) + under + nim(100000)", "R"),
        ("{1000000|pass}", "L"),
        ("{under|-1000000} + *", "R"),
        ("onside(-1000000over)", "R"),
        ("{pass|1000000000000}", "L"),
    ] {
        let found = ask(&mut Engine::new(), json!({ "subject": subject }));
        assert!(found["type"] == expected && found["method"] == "loopy values", "{found}");
    }
}

#[test]
fn short_parts_may_stand_anywhere_among_endless_ones() {
    let (engine, mut random) = (&mut Engine::new(), fastrand::Rng::with_seed(8));
    let terms =
        ["upon", "-upon", "over", "a{{|a}|}", "*3", "v", "+-1", "-1/2", "{1|*}", "^*", "-1"];
    let mut settled = 0;
    for _ in 0..25 {
        let parts: Vec<_> = (0..12).map(|_| *random.choice(&terms).unwrap()).collect();
        let asked = json!({ "subject": parts.join(" + "), "first": "left", "all_moves": true });
        let found = ask(engine, asked);
        settled += usize::from(found["method"] == "loopy values");
        for made in found["winning_moves"]["left"].as_array().unwrap() {
            let subject = format!("type({})", made["to"].as_str().unwrap());
            let after =
                ask(engine, json!({ "command": "eval", "subject": subject }))["result"].take();
            assert!(after == "L" || after == "P" || after == "PHat", "{made}");
        }
    }
    assert!(settled > 15, "{settled}");
}

#[test]
fn a_label_may_have_the_name_of_a_game() {
    let engine = &mut Engine::new();
    engine.add_rules("game a\nposition n\nmove n - 1").unwrap();
    let text = ask(engine, json!({ "subject": "b{{a(1)|b}|}" }))["position"].take();
    assert_eq!(text, "a{{a(1)|a}|}");
    assert_eq!(ask(engine, json!({ "subject": text }))["position"], text);
    assert_eq!(ask(engine, json!({ "command": "eval", "subject": "a{0|a}" }))["result"], "over");
    assert_eq!(run("eval 'nim{1|0}'").code, 2);
}

#[test]
fn labelled_braces_do_not_grow_by_being_read_back() {
    let (engine, mut subject) =
        (&mut Engine::new(), "a{b{a|a,c{a|b,0}}|c{a|b{a|a,c},0}}".to_owned());
    for _ in 0..8 {
        let found = ask(engine, json!({ "subject": subject, "all_moves": true }));
        let sides =
            ["winning_moves", "drawing_moves"].map(|kind| SIDES.map(|side| &found[kind][side]));
        let moves = sides.into_iter().flatten().filter_map(Value::as_array).flatten();
        let texts = moves.map(|made| made["to"].as_str().unwrap());
        subject = texts.max_by_key(|text| text.len()).unwrap().to_owned();
        assert!(subject.len() < 60, "{subject}");
    }
    assert_eq!(ask(engine, json!({ "subject": "a{{a|0},{pass|0}|0}" }))["position"], "{pass|0}");
}

#[test]
fn answers_about_loopy_values_say_what_they_mean() {
    let said = |line: &str| run(line).out.replace('\n', " ");
    let drawn = said("solve 'on + dud + nim(100, 100, 30)'");
    assert!(drawn.contains("to dud, so it is a draw") && drawn.contains("in on, pass,"), "{drawn}");
    assert!(!drawn.contains("= on") && drawn.contains("= *30"), "{drawn}");
    assert!(!said("solve 'times(20, upon)'").contains("first winning move"));
    assert!(said("solve '1 & 0'").contains("made to have these sides"));
    let ran = run("solve '{over|a{*|||*3|0,-1*,a||-1,-1*||||-1,-1*}} & off'");
    assert!(ran.code == 3 && ran.err.contains("cannot be played"), "{ran:?}");
}
