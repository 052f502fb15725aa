//! The ladder of reference games: each is proved, and its claims are judged.

use std::time::Duration;

use grundy_core::{Budget, Outcome};
use grundy_expr::{Claim, Env, Expr, Scope};
use grundy_kernel::Theorem;
use grundy_prove::{Judgement, Question, prove};
use num_bigint::BigInt;

use crate::audit::{audit, question};

const LADDER: &str = include_str!("../../../grundy/tests/ladder.txt");

fn climb(step: &str) {
    let rungs: Vec<&str> =
        LADDER.split("\n\n").filter(|rung| notes(rung, "step") == [step]).collect();
    assert!(!rungs.is_empty());
    rungs.into_iter().for_each(|rung| holds(rung, step));
}

fn notes<'a>(rung: &'a str, kind: &str) -> Vec<&'a str> {
    rung.lines().filter_map(|line| line.strip_prefix(&format!("# {kind}: "))).collect()
}

/// The limit is generous, as it is wall time; the benchmark shows the speed.
fn settle(question: &Question) -> Judgement {
    prove(question, &Budget::default().with_time(Duration::from_secs(120))).unwrap()
}

fn holds(rung: &str, step: &str) {
    let question = question(rung);
    let to = [60, 20, 9][question.rules.dimension() - 1];
    let known = [notes(rung, "true"), notes(rung, "known")].concat();
    let known: Vec<Claim> =
        known.iter().map(|text| Claim::parse(text, &question.scope()).unwrap()).collect();
    match (settle(&question), step) {
        (Judgement::Conjectured(_) | Judgement::Unknown(_), "open") => {}
        (Judgement::Proved { theorem, .. }, _) if step != "open" => {
            audit(&question, &theorem, to);
            agrees_far_out(rung, &theorem, &known);
        }
        (Judgement::Conjectured(attempt), "beyond") => {
            for env in (1..3000).map(|n| Env::of(&question.position, &[n])) {
                assert_eq!(
                    attempt.claims[0].expr().holds(&env),
                    known[0].expr().holds(&env),
                    "{rung}"
                );
            }
        }
        (verdict, _) => panic!("{rung}\n{verdict:?}"),
    }
    for (kind, status) in [("true", "proved"), ("false", "refuted")] {
        for claim in notes(rung, kind) {
            let verdict = settle(&question.clone().with_claim(claim).unwrap());
            assert_eq!(verdict.status(), status, "{claim} in\n{rung}\n{verdict:?}");
        }
    }
}

fn agrees_far_out(rung: &str, theorem: &Theorem, known: &[Claim]) {
    let rules = theorem.solved_rules();
    for (kind, outcome) in [("P", Outcome::Previous), ("N", Outcome::Next)] {
        for position in notes(rung, kind) {
            let number = |text| {
                Expr::parse_number(text, &Scope::default()).unwrap().evaluate(&Env::new()).unwrap()
            };
            let numbers: Vec<BigInt> = position.split(',').map(number).collect();
            assert_eq!(theorem.outcome(&Env::of(&rules.position, &numbers)), Ok(outcome), "{rung}");
        }
    }
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let numbers: Vec<BigInt> =
            rules.position.iter().map(|_| BigInt::from(10).pow(27) + random.u8(..6)).collect();
        let mut env = Env::of(&rules.position, &numbers);
        rules
            .parameters
            .iter()
            .for_each(|parameter| env.set(&parameter.name, BigInt::from(random.u8(1..9))));
        if rules.domain.iter().all(|domain| domain.holds(&env).unwrap()) {
            for claim in known {
                let about = if matches!(claim, Claim::Value(_)) {
                    theorem.values().unwrap_or(theorem)
                } else {
                    theorem
                };
                assert!(
                    crate::audit::is_true(claim, &about.label(&env).unwrap(), &env),
                    "{claim} in\n{rung}"
                );
            }
        }
    }
}

macro_rules! steps {
    ($($step:ident),*) => {$(
        #[test]
        fn $step() {
            climb(stringify!($step));
        }
    )*};
}
steps!(worksheet, linear, splitting, beyond, open);
