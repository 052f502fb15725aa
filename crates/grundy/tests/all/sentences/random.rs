//! Claims of one direction, and strategies with cases and goals, against brute force.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use grundy::{Engine, Limits, Request};
use grundy_core::{Outcome, Player};
use grundy_expr::{Env, Expr};
use grundy_rules::Rules;
use grundy_rules::testing::{Features, Minimax, positions, random_rules};
use serde_json::{Value, json};

const CONDITIONS: [&str; 9] = [
    "X == 0",
    "X == C",
    "X < C",
    "X == Y",
    "X > Y",
    "X % 2 == 0",
    "X % 3 == 0",
    "X % C == 0",
    "X % C != 0",
];

fn condition(rng: &mut Rng, names: &[String]) -> String {
    let template =
        CONDITIONS[rng.usize(..CONDITIONS.len())].replace('C', &rng.u8(2..=4).to_string());
    template
        .replace('X', &names[rng.usize(..names.len())])
        .replace('Y', &names[rng.usize(..names.len())])
}

/// Half of the games are so plain that a random guess is often right.
fn game(seed: u64, rng: &mut Rng) -> Rules {
    let text = match seed % 2 {
        0 => format!("game g\nposition n\nmove n - k for k in 1..{}", rng.u8(1..=3)),
        _ => random_rules(seed, Features { misere: true, ..Features::default() }),
    };
    Rules::parse(&text, None).unwrap()
}

/// Compares the verdicts on `kind`s with `fails`, which says whether one is wrong at a position.
fn compare<T>(
    kind: &str,
    make: impl Fn(&mut Rng, &[String]) -> (String, T),
    fails: impl Fn(&T, &dyn Fn(&str, &[u64]) -> bool, &mut Minimax, &[u64]) -> bool,
) {
    let mut seen = BTreeMap::new();
    for seed in 0..160 {
        let rng = &mut Rng::with_seed(seed);
        let (rules, mut engine) = (game(seed, rng), Engine::new());
        let (text, meaning) = make(rng, &rules.position);
        engine.set_limits(Limits::of_machine().time(Duration::from_secs(2)));
        let subject = engine.add_rules(&rules.text).unwrap();
        let request = json!({ "command": "prove", "subject": subject, kind: text });
        let answer = match engine.ask(&serde_json::from_value::<Request>(request).unwrap()) {
            Ok(answer) => answer.json().unwrap(),
            Err(error) if error.message().contains("says nothing") => continue,
            Err(error) => panic!("{}\n{text}: {error}", rules.text),
        };
        let holds = |text: &str, at: &[u64]| {
            Expr::parse(text, &rules.scope()).unwrap().holds(&Env::of(&rules.position, at)).unwrap()
        };
        let (minimax, context) =
            (&mut Minimax::new(&rules), format!("{}\n{text}\n{answer}", rules.text));
        if let Value::Object(named) = &answer["counterexample"] {
            let at: Vec<u64> = rules
                .position
                .iter()
                .map(|it| named[it].as_str().unwrap().parse().unwrap())
                .collect();
            assert!(minimax.is_legal(&at) && fails(&meaning, &holds, minimax, &at), "{context}");
        } else if answer["status"] == "proved" {
            for at in positions(rules.dimension(), [40, 8, 4][rules.dimension() - 1]) {
                assert!(
                    !(minimax.is_legal(&at) && fails(&meaning, &holds, minimax, &at)),
                    "{context}"
                );
            }
        }
        *seen.entry(answer["status"].as_str().unwrap().to_owned()).or_insert(0) += 1;
    }
    assert!(seen["proved"] >= 8 && seen["refuted"] >= 8, "{seen:?}");
}

#[test]
fn claims_of_one_direction() {
    let make = |rng: &mut Rng, names: &[String]| {
        let forms =
            [("P if", true), ("not P if", false), ("You win when", false), ("not N if", true)];
        let ((form, loses), condition) = (forms[rng.usize(..forms.len())], condition(rng, names));
        (format!("{form} {condition}"), (condition, loses))
    };
    compare("claim", make, |(condition, loses), holds, minimax, at| {
        holds(condition, at) && (minimax.outcome(at) == Outcome::Previous) != *loses
    });
}

#[test]
fn strategies_with_goals() {
    let make = |rng: &mut Rng, names: &[String]| {
        let [test, one, other] = [(); 3].map(|()| condition(rng, names));
        let (first, last) =
            (format!("if {test} move so that {one}"), format!("move so that {other}"));
        match rng.u8(..4) {
            0 => (first, vec![(test, one)]),
            1 => (
                format!("{first}; otherwise {last}"),
                vec![(test, one), ("true".to_owned(), other)],
            ),
            _ => (last, vec![("true".to_owned(), other)]),
        }
    };
    compare("strategy", make, |cases, holds, minimax, at| {
        let mut options: Vec<Vec<u64>> =
            minimax.options(at, Player::Left).iter().map(|it| it.concat()).collect();
        if options.is_empty() || minimax.outcome(at) == Outcome::Previous {
            return false;
        }
        let goal = cases.iter().find(|case| holds(&case.0, at));
        options.retain(|to| goal.is_some_and(|case| holds(&case.1, to)));
        options.is_empty() || options.iter().any(|to| minimax.outcome(to) != Outcome::Previous)
    });
}
