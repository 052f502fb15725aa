//! Hackenbush's principles against plain search, and on drawings beyond any search.

use fastrand::Rng;
use grundy::{Engine, Player};
use serde_json::{Value, json};

use super::graphs::Hackenbush;
use super::{Plain, Referee, side};
use crate::{ask, run};

fn explained(engine: &mut Engine, position: &str) -> Value {
    ask(engine, json!({ "subject": position, "explain": true }))
}

fn principles(solved: &Value) -> Vec<&str> {
    let steps = solved["principles"].as_array().into_iter().flatten();
    steps.map(|step| step["principle"].as_str().unwrap()).collect()
}

#[test]
fn the_principles_give_the_values_and_the_moves_of_plain_search() {
    let (mut random, mut referee, mut used) = (Rng::with_seed(5), Referee::new(), Vec::new());
    for at in 0..240 {
        let colours = [&["green"][..], &["blue", "red"]][at % 2];
        let drawing = Hackenbush::random(&mut random, 1 + at / 30, colours);
        let (text, value) = (drawing.text(), referee.value(&drawing));
        assert_eq!(referee.eval(text.clone()), value, "{text}");
        assert_eq!(referee.eval(format!("-{text} + ({value})")), "0", "{text}");
        let solved = explained(&mut referee.engine, &text);
        used.extend(principles(&solved).into_iter().map(str::to_owned));
        for player in Player::BOTH {
            let wins = referee.wins(&drawing, player, false);
            assert_eq!(solved[format!("{}_first_wins", side(player))], wins, "{text}");
        }
        let lines = solved["principles"].as_array().into_iter().flatten();
        let lines = lines.filter(|step| step["principle"] == "colon principle");
        for step in lines {
            let last = step["lines"].as_array().unwrap().last().unwrap().as_str().unwrap();
            let said = last.strip_prefix("So it equals ").unwrap().trim_end_matches('.');
            let (stalk, value) = said.split_once(", which is ").unwrap();
            for same in [stalk, step["position"].as_str().unwrap()] {
                assert_eq!(referee.eval(same.to_owned()), value, "{text}");
            }
        }
    }
    for principle in ["sign rule", "green stalk", "colon principle", "fusion principle", "sum"] {
        assert!(used.iter().filter(|it| *it == principle).count() >= 5, "{principle}");
    }
}

#[test]
fn large_drawings_are_solved_with_a_move() {
    let (mut random, engine) = (Rng::with_seed(6), &mut Engine::new());
    let stalk: String = (0..499).map(|_| if random.bool() { 'B' } else { 'R' }).collect();
    let green = Hackenbush::random(&mut random, 400, &["green"]).text();
    for position in [format!("hackenbush(\"B{stalk}\")"), format!("{green} + {green} + *")] {
        let solved = explained(engine, &position);
        assert!(!principles(&solved).is_empty());
        let after = &solved["winning_moves"]["left"][0]["to"];
        let answered = ask(engine, json!({ "subject": after }));
        assert_eq!(answered["right_first_wins"], false, "{position}");
    }
    let ring: Vec<_> = (1..=300).map(|at| format!("v{at}")).collect();
    let ring = format!("hackenbush(\"ground -g- {} -g- v1\")", ring.join(" -g- "));
    assert_eq!(ask(engine, json!({ "command": "eval", "subject": ring }))["result"], "*");
    let halves = format!("hackenbush(\"B{}\") == 1/{}", "R".repeat(100), 1u128 << 100);
    assert_eq!(ask(engine, json!({ "command": "eval", "subject": halves }))["result"], true);
    assert_eq!(run(&format!("solve hackenbush {}", "G".repeat(2001))).code, 3);
}

#[test]
fn a_drawing_too_large_for_a_set_has_the_moves_of_its_rules() {
    let drawing = Hackenbush::random(&mut Rng::with_seed(7), 140, &["blue", "red", "green"]);
    let count = |text: &str| text.matches('-').count();
    for player in Player::BOTH {
        let found = super::listed(&mut Engine::new(), &drawing.text(), player);
        let plain = drawing.options(player);
        assert!(found.iter().map(|it| count(it)).eq(plain.iter().map(|it| count(&it.text()))));
    }
}

#[test]
fn where_no_principle_applies_the_working_is_by_options() {
    for asked in [
        "'hackenbush(\"GB\")'",
        "'hackenbush(\"ground -blue- a -red- b -red- ground\")'",
        "'hackenbush(\"GG\")' --misere",
    ] {
        let text = run(&format!("solve {asked} --explain")).out;
        assert!(text.contains("From the smallest position up"), "{text}");
    }
    let text = run("eval 'hackenbush(\"BBRB\")' --explain").out;
    assert!(text.contains("1 + 1 - 1/2 + 1/4 = 7/4") && text.ends_with("\n7/4\n"), "{text}");
}
