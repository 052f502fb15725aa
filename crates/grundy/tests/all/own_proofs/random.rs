//! Random games, claims and steps, against brute force.

use std::collections::BTreeMap;

use fastrand::Rng;
use grundy::Engine;
use grundy_core::{Outcome, Player};
use grundy_expr::{Env, Expr};
use grundy_rules::Rules;
use grundy_rules::testing::{Features, Minimax, positions, random_rules};
use serde_json::{Value, json};

use crate::ask;

const CONDITIONS: &[&str] = &[
    "X == 0",
    "X + Y == 0",
    "X < C",
    "X > Y",
    "X == Y",
    "X != Y",
    "X % 2 == 0",
    "X % 2 == 1",
    "X % 3 == 0",
    "X % 3 != 0",
    "X % 3 == 1",
    "(X + Y) % 2 == 0",
    "X >= C",
    "X > 0",
    "X >= 0",
];
const QUANTITIES: &[&str] = &["X", "X + Y", "2 * X + Y", "X - C", "a + b + c", "X % 4", "30 - X"];
const CHANGES: &[&str] = &["X - 1", "X - C", "0", "Y", "X - X % 3", "X / 2"];

/// A proof in formulas, which is easy to judge by plain evaluation.
struct Proof {
    losing: String,
    quantity: String,
    bound: Option<u8>,
    end: String,
    wins_at_end: bool,
    after: String,
    cases: Vec<(String, Vec<String>)>,
}

fn random_proof(rng: &mut Rng, names: &[String]) -> Proof {
    let total = names.join(" + ");
    let make = |rng: &mut Rng, templates: &[&str], own: Option<usize>| {
        let own = &names[own.unwrap_or_else(|| rng.usize(..names.len()))];
        let template = templates[rng.usize(..templates.len())].replace("a + b + c", &total);
        let piece = |letter| match letter {
            'X' => own.clone(),
            'Y' => names[rng.usize(..names.len())].clone(),
            'C' => rng.u8(1..=4).to_string(),
            _ => letter.to_string(),
        };
        template.chars().map(piece).collect::<String>()
    };
    let case = |rng: &mut Rng| {
        let (mut to, moved) = (names.to_vec(), rng.usize(..names.len()));
        to[moved] = make(rng, CHANGES, Some(moved));
        (make(rng, CONDITIONS, None), to)
    };
    let losing = make(rng, CONDITIONS, None);
    Proof {
        after: if rng.bool() { format!("not ({losing})") } else { make(rng, CONDITIONS, None) },
        losing,
        quantity: make(rng, QUANTITIES, None),
        bound: (rng.u8(..4) == 0).then(|| rng.u8(25..35)),
        end: make(rng, &CONDITIONS[..3], None),
        wins_at_end: rng.u8(..4) == 0,
        cases: (0..rng.usize(1..=3)).map(|_| case(rng)).collect(),
    }
}

/// The right proof for taking from 1 to `most`, but perhaps for one slip.
fn nearly_right(rng: &mut Rng, most: u8, misere: bool) -> Proof {
    let (period, lost) = (most + 1, u8::from(misere));
    let case =
        |take| (format!("n % {period} == {}", (take + lost) % period), vec![format!("n - {take}")]);
    let mut proof = Proof {
        losing: format!("n % {period} == {lost}"),
        quantity: "n".into(),
        bound: None,
        end: "n == 0".into(),
        wins_at_end: misere,
        after: format!("n % {period} != {lost}"),
        cases: (1..=most).map(case).collect(),
    };
    let slip = random_proof(rng, &["n".into()]);
    match rng.u8(..8) {
        0 => proof.losing = slip.losing,
        1 => proof.quantity = slip.quantity,
        2 => proof.end = slip.end,
        3 => proof.after = slip.after,
        4 => proof.cases[0] = slip.cases[0].clone(),
        5 => proof.losing += &format!(" and n != {}", period * 9 + lost),
        _ => {}
    }
    proof
}

impl Proof {
    fn request(&self, game: &str) -> Value {
        let case = |(when, to): &(String, Vec<String>)| json!({ "when": when, "move": format!("({})", to.join(", ")) });
        let proof = json!({
            "quantity": self.quantity, "bound": self.bound.map(|bound| bound.to_string()),
            "end": self.end, "wins_at_end": self.wins_at_end, "after": self.after,
            "cases": self.cases.iter().map(case).collect::<Vec<_>>(),
        });
        json!({ "command": "prove", "subject": game, "claim": format!("P iff {}", self.losing), "proof": proof })
    }

    /// For each step, whether it fails at `here`.
    fn faults(&self, rules: &Rules, here: &[u64]) -> Vec<bool> {
        let parsed = |text: &str| Expr::parse(text, &rules.scope()).unwrap();
        let holds =
            |text: &str, at: &[u64]| parsed(text).holds(&Env::of(&rules.position, at)).unwrap();
        let value = |text: &str, at: &[u64]| {
            i64::try_from(parsed(text).evaluate(&Env::of(&rules.position, at)).unwrap()).unwrap()
        };
        let options = Minimax::new(rules).options(here, Player::Left).into_iter();
        let options: Vec<Vec<u64>> = options.map(|parts| parts.concat()).collect();
        let (is_losing, is_over) = (holds(&self.losing, here), options.is_empty());
        let old = value(&self.quantity, here);
        let mut new = options.iter().map(|to| value(&self.quantity, to));
        let ends = match self.bound {
            None => old < 0 || new.any(|new| new >= old),
            Some(bound) => new.any(|new| new <= old || old > bound.into()),
        };
        let base = holds(&self.end, here) != is_over
            || is_over && (self.wins_at_end != rules.misere || is_losing == rules.misere);
        let spoils = |to: &Vec<u64>| !holds(&self.after, to) || holds(&self.losing, to);
        let moves = is_losing && (holds(&self.after, here) || options.iter().any(spoils));
        let is_due = !is_losing && !is_over;
        let case = |(when, to): &(String, Vec<String>)| {
            let to: Option<Vec<u64>> =
                to.iter().map(|it| value(it, here).try_into().ok()).collect();
            is_due
                && holds(when, here)
                && !to.is_some_and(|to| options.contains(&to) && holds(&self.losing, &to))
        };
        let cover = is_due && !self.cases.iter().any(|(when, _)| holds(when, here));
        [ends, base, moves].into_iter().chain(self.cases.iter().map(case)).chain([cover]).collect()
    }
}

#[test]
fn accepted_steps_hold_and_failing_positions_fail() {
    let (mut seen, mut complete) = (BTreeMap::new(), 0);
    for seed in 0..180 {
        let rng = &mut Rng::with_seed(seed);
        let (most, misere) = (rng.u8(1..=4), rng.bool());
        let text = match seed % 3 {
            0 => format!(
                "game g\nposition n\nmove n - k for k in 1..{most}\n{}",
                if misere { "misere" } else { "" }
            ),
            _ => random_rules(
                seed,
                Features { misere: true, nonlinear: seed % 9 == 1, ..Features::default() },
            ),
        };
        let (rules, mut engine) = (Rules::parse(&text, None).unwrap(), Engine::new());
        let proof = if seed % 3 == 0 {
            nearly_right(rng, most, misere)
        } else {
            random_proof(rng, &rules.position)
        };
        let request = proof.request(&engine.add_rules(&text).unwrap());
        let review = ask(&mut engine, request.clone());
        let context = format!("{text}\n{request}\n{review}");

        let mut minimax = Minimax::new(&rules);
        let mut range = positions(rules.dimension(), [50, 8, 4][rules.dimension() - 1]);
        range.retain(|at| minimax.is_legal(at));
        let faults: Vec<Vec<bool>> = range.iter().map(|at| proof.faults(&rules, at)).collect();
        for (step, verdict) in review["steps"].as_array().unwrap().iter().enumerate() {
            let status = verdict["status"].as_str().unwrap();
            let kind = if step == proof.cases.len() + 3 { 4 } else { step.min(3) };
            *seen.entry((kind, status.to_owned())).or_insert(0) += 1;
            if status != "fails" {
                assert!(["accepted", "idle", "tested"].contains(&status), "{context}");
                assert!(faults.iter().all(|faults| !faults[step]), "step {step} of {context}");
                continue;
            }
            let numbers = verdict["position"]["numbers"].as_array().unwrap().iter();
            let at: Vec<u64> = numbers.map(|it| it.as_str().unwrap().parse().unwrap()).collect();
            assert!(
                minimax.is_legal(&at) && proof.faults(&rules, &at)[step],
                "step {step} of {context}"
            );
            assert_eq!(
                verdict["position"]["is_over"],
                minimax.options(&at, Player::Left).is_empty()
            );
            assert_eq!(verdict["position"]["text"], rules.position_text(&at));
        }
        let all_stand =
            review["steps"].as_array().unwrap().iter().all(|it| it["status"] == "accepted");
        assert_eq!(review["complete"], all_stand, "{context}");
        if all_stand {
            complete += 1;
            let losing = Expr::parse(&proof.losing, &rules.scope()).unwrap();
            for at in &range {
                let is_lost = minimax.outcome(at) == Outcome::Previous;
                assert_eq!(losing.holds(&Env::of(&rules.position, at)), Ok(is_lost), "{context}");
            }
        }
    }
    for kind in 0..5 {
        for status in ["accepted", "fails"] {
            assert!(seen.get(&(kind, status.to_owned())) >= Some(&15), "{seen:?}");
        }
    }
    assert!(complete >= 10, "only {complete} proofs were complete");
}
