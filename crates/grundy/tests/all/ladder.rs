//! `solve` on the reference ladder's games, far beyond search.

use grundy::{Engine, Outcome};
use grundy_expr::{BigInt, Claim, Env};
use grundy_rules::Rules;
use serde_json::json;

use crate::{LADDER, ask};

pub fn notes<'a>(rung: &'a str, kind: &str) -> Vec<&'a str> {
    rung.lines().filter_map(|line| line.strip_prefix(&format!("# {kind}: "))).collect()
}

/// The type, once each winning move is seen to leave a loss.
pub fn solve(engine: &mut Engine, position: &str) -> Outcome {
    let solved = ask(engine, json!({ "subject": position }));
    for (name, other) in [("left", "right"), ("right", "left")] {
        let moves = solved["winning_moves"][name].as_array().unwrap();
        assert_eq!(solved[format!("{name}_first_wins")], moves.len() == 1, "{solved}");
        for made in moves {
            assert_eq!(
                ask(engine, json!({ "subject": made["to"] }))[format!("{other}_first_wins")],
                false,
                "{solved}"
            );
        }
    }
    serde_json::from_value(solved["type"].clone()).unwrap()
}

#[test]
fn solve_agrees_with_every_rung_near_ten_to_the_27() {
    let mut random = fastrand::Rng::with_seed(4);
    for rung in
        LADDER.split("\n\n").filter(|rung| !["beyond", "open"].contains(&notes(rung, "step")[0]))
    {
        let (rules, mut engine) = (Rules::parse(rung, None).unwrap(), Engine::new());
        engine.add_rules(rung).unwrap();
        for (kind, outcome) in [("P", Outcome::Previous), ("N", Outcome::Next)] {
            for numbers in notes(rung, kind) {
                assert_eq!(
                    solve(&mut engine, &format!("{}({numbers})", rules.name)),
                    outcome,
                    "{rung}"
                );
            }
        }
        let claims = [notes(rung, "true"), notes(rung, "known")].concat();
        for round in 0..12 {
            let mut far = || BigInt::from(10).pow(27) + random.u8(..9);
            let numbers: Vec<BigInt> = rules.position.iter().map(|_| far()).collect();
            let (mut env, mut arguments) = (
                Env::of(&rules.position, &numbers),
                numbers.iter().map(BigInt::to_string).collect::<Vec<_>>(),
            );
            for (index, parameter) in rules.parameters.iter().enumerate() {
                let value = if round % 2 == 0 {
                    BigInt::from(3 + 2 * index)
                } else {
                    BigInt::from(10).pow(27) + 20 * index + 9
                };
                arguments.push(format!("{}={value}", parameter.name));
                env.set(&parameter.name, value);
            }
            if rules.domain.iter().all(|domain| domain.holds(&env).unwrap()) {
                let position = format!("{}({})", rules.name, arguments.join(", "));
                let actual = solve(&mut engine, &position);
                for claim in &claims {
                    let agrees = match Claim::parse(claim, &rules.scope()).unwrap() {
                        Claim::Type(outcome, set) => {
                            set.holds(&env).unwrap() == (actual == outcome)
                        }
                        Claim::Value(value) => {
                            (value.evaluate(&env).unwrap() == 0.into())
                                == (actual == Outcome::Previous)
                        }
                    };
                    assert!(agrees, "{claim} at {position}");
                }
            }
        }
    }
}
