//! Problems about a few numbers, as people pose them: with parameters, primes and powers.

use std::time::Duration;

use grundy::{Engine, Limits, Outcome};
use grundy_core::Budget;
use grundy_expr::{BigInt, Claim, Env, Value as Number};
use grundy_rules::{CompiledGame, RuleSolver, Rules};
use serde_json::{Value, json};

use crate::ladder::{notes, solve};
use crate::{Folder, ask};

const PROBLEMS: [&str; 2] =
    [include_str!("../problems.txt"), include_str!("../number_problems.txt")];

struct Problem {
    text: &'static str,
    rules: Rules,
    engine: Engine,
    truth: Claim,
}

fn problems(step: &str) -> Vec<Problem> {
    let texts = PROBLEMS.iter().flat_map(|file| file.split("\n\n"));
    let of_numbers =
        texts.filter(|text| notes(text, "step") == [step] && !text.contains("{piles}"));
    let all: Vec<Problem> = of_numbers.map(Problem::new).collect();
    assert!(all.len() >= 3, "{step}");
    all
}

impl Problem {
    fn new(text: &'static str) -> Self {
        let (rules, mut engine) = (Rules::parse(text, None).unwrap(), Engine::new());
        engine.add_rules(text).unwrap();
        let truth = Claim::parse(notes(text, "true")[0], &rules.scope()).unwrap();
        Self { text, rules, engine, truth }
    }

    /// The limit is generous, as it is wall time; the benchmark shows the speed.
    fn prove(&mut self, claim: Option<&str>, seconds: u64) -> Value {
        let request = json!({
            "command": "prove",
            "subject": self.rules.name,
            "claim": claim,
            "where": notes(self.text, "where").first(),
            "piles": matches!(self.truth, Claim::Value(_)).then_some("any"),
        });
        self.engine.set_limits(Limits::default().time(Duration::from_secs(seconds)));
        ask(&mut self.engine, request)
    }

    fn is_stated(&self, env: &Env) -> bool {
        let within = notes(self.text, "where").into_iter();
        let within =
            within.map(|it| grundy_expr::Expr::parse_condition(it, &self.rules.scope()).unwrap());
        within.chain(self.rules.domain.clone()).all(|it| it.holds(env).unwrap())
    }

    /// Compares with plain search, which knows no theorem.
    fn assert_true(&self, claim: &str) {
        let (rules, mut compared) = (&self.rules, 0);
        let claim = Claim::parse(claim, &rules.scope()).unwrap();
        let points = |count: usize, side: u64| {
            (0..side.pow(count as u32)).map(move |code| -> Vec<u64> {
                (0..count as u32).map(|place| code / side.pow(place) % side).collect()
            })
        };
        for values in points(rules.parameters.len(), 13) {
            let names = rules.parameters.iter().map(|it| it.name.clone());
            let set: Vec<(String, Number)> =
                names.zip(values.into_iter().map(Number::from)).collect();
            let Ok(bound) = rules.bind(&set) else { continue };
            let mut solver =
                RuleSolver::new(&CompiledGame::new(bound).unwrap(), &Budget::default());
            let side = [330, 40, 18][rules.dimension() - 1] / [1, 2, 4][rules.parameters.len()];
            for position in points(rules.dimension(), side) {
                let mut env = Env::of(&rules.position, &position);
                set.iter().for_each(|(name, value)| env.set(name, value.clone()));
                if self.is_stated(&env) {
                    let agrees = match &claim {
                        Claim::Type(outcome, it) => {
                            it.holds(&env).unwrap()
                                == (solver.outcome(&position).unwrap() == *outcome)
                        }
                        Claim::Value(it) => {
                            it.evaluate(&env).unwrap() == solver.grundy(&position).unwrap().into()
                        }
                    };
                    assert!(agrees, "{claim} at {env:?} in\n{}", self.text);
                    compared += 1;
                }
            }
        }
        assert!(compared > 30, "{}", self.text);
    }

    fn assert_proved(&mut self) {
        let found = self.prove(None, 120);
        assert_eq!(found["status"], "proved", "{}\n{found}", self.text);
        let claims: Vec<String> = serde_json::from_value(found["claims"].clone()).unwrap();
        assert_eq!(
            claims[0].starts_with("value"),
            matches!(self.truth, Claim::Value(_)),
            "{found}"
        );
        for claim in claims.iter().map(String::as_str).chain(notes(self.text, "true")) {
            self.assert_true(claim);
            assert_eq!(
                self.prove(Some(claim), 120)["status"],
                "proved",
                "{claim} in\n{}",
                self.text
            );
        }
    }

    fn assert_solved_far_out(&mut self) {
        let (mut random, rules) = (fastrand::Rng::with_seed(5), self.rules.clone());
        let mut types = Vec::new();
        for round in 0..8 {
            let near = BigInt::from(10).pow(27) << (round / 4);
            let mut numbers: Vec<BigInt> =
                rules.position.iter().map(|_| &near + random.u8(..12)).collect();
            if !notes(self.text, "where").is_empty() {
                numbers[1] = &numbers[0] - 1;
            }
            let mut arguments: Vec<String> = numbers.iter().map(BigInt::to_string).collect();
            let mut env = Env::of(&rules.position, &numbers);
            for (index, parameter) in rules.parameters.iter().enumerate() {
                let small = BigInt::from([3 + 7 * index, 1002 + 1_000_000_000 * index][round % 2]);
                let value =
                    if ["target", "goal"].contains(&&*parameter.name) { &near * 2 } else { small };
                arguments.push(format!("{}={value}", parameter.name));
                env.set(&parameter.name, value);
            }
            let position = format!("{}({})", rules.name, arguments.join(", "));
            let is_lost = match &self.truth {
                Claim::Type(_, losing) => losing.holds(&env).unwrap(),
                Claim::Value(value) => value.evaluate(&env).unwrap() == BigInt::ZERO,
            };
            types.push(solve(&mut self.engine, &position));
            assert_eq!(types[round] == Outcome::Previous, is_lost, "{position}");
        }
        assert!(types.contains(&Outcome::Next), "{}", self.text);
    }
}

macro_rules! steps {
    ($($step:ident),*) => {$(
        mod $step {
            use super::*;

            #[test]
            fn each_is_proved_unaided_and_its_claims_read_back() {
                problems(stringify!($step)).iter_mut().for_each(Problem::assert_proved);
            }

            #[test]
            fn each_is_solved_near_ten_to_the_27() {
                problems(stringify!($step)).iter_mut().for_each(Problem::assert_solved_far_out);
            }
        }
    )*};
}
steps!(parameters, remainders, powers);

#[test]
fn what_is_beyond_proof_gets_its_conjecture() {
    for mut problem in problems("beyond") {
        let found = problem.prove(None, 8);
        assert_eq!(found["status"], "conjectured", "{}\n{found}", problem.text);
        problem.assert_true(found["claims"][0].as_str().unwrap());
    }
}

/// Each game has the claim's pattern on every chart, and leaves it somewhere beyond.
#[test]
fn a_pattern_that_breaks_far_out_is_never_proved() {
    let cases = [
        ("n % 3 == 0", "position n\nmove n - 2^k for k in 0..n\nmove n - 3 * 2^k for k in 70..n"),
        (
            "n % 4 == 0",
            "position n\nmove n - p for p in 1..n if p == 1 or prime(p) or p > 10^15 and prime(p - 1)",
        ),
        (
            "n % 4 == 0",
            "position n\nmove n - p for p in 1..n if (p == 1 or prime(p)) and n != 10^15 + 2",
        ),
        ("even(n)", "position n\nmove n - k for k in 1..n if gcd(n, k) in {1, 10^12}"),
        (
            "n % 10 == 0",
            "position n\nmove n - d for d in digits(n) if d > 0 and (n < 10^14 or d < 9)",
        ),
        (
            "power_of(2, n + 1)",
            "position n\nmove n - k for k in 1..n / 2\nmove n - 2^50 if n == 2^51 - 1",
        ),
        ("n == 0", "position n\nmove a and n - k - a for k in 1..2, a in 0..n - k if n != 10^12"),
    ];
    for (losing, rules) in cases {
        let text = format!("# true: P iff {losing}\ngame g\n{rules}").leak();
        let mut problem = Problem::new(text);
        let claimed = problem.prove(Some(&format!("P iff {losing}")), 1);
        assert_ne!(claimed["status"], "proved", "{text}");
    }
}

#[test]
fn a_theorem_that_has_a_formula_keeps_its_automaton() {
    for (step, game, numeration) in [
        ("powers", "golden", "Fibonacci numeration"),
        ("powers", "three_boxes", "base 2"),
        ("powers", "chocolate", "base 2"),
    ] {
        let mut problem = problems(step).into_iter().find(|it| it.rules.name == game).unwrap();
        let found = problem.prove(None, 120);
        assert_eq!(found["automaton"]["numeration"], numeration, "{found}");
        assert_eq!(found["claims"].as_array().unwrap().len(), 1, "{found}");
    }
}

#[test]
fn what_lean_was_given_as_an_automaton_or_by_types_it_still_is() {
    for (step, game) in [
        ("powers", "at_most_half"),
        ("powers", "three_boxes"),
        ("powers", "at_least_half"),
        ("parameters", "between"),
    ] {
        let problem = problems(step).into_iter().find(|it| it.rules.name == game).unwrap();
        let folder = Folder::new().with("g.game", problem.text);
        let ran = folder.run("prove g.game --lean g.lean --time-limit 120");
        assert_eq!(ran.code, 0, "{game}: {ran:?}");
        assert!(
            String::from_utf8(folder.read("g.lean")).unwrap().contains("main_theorem"),
            "{game}"
        );
    }
}
