//! Patterns that only the richer guessers know are found from the rules alone.

use std::time::Duration;

use grundy_core::{Budget, Outcome};
use grundy_kernel::Piles;
use grundy_prove::{Judgement, Question, prove};

use crate::audit::{audit, question};

/// `;` ends a line. The limit is generous, as it is wall time.
fn judged(rules: &str, ask: impl FnOnce(Question) -> Question) -> (Question, Judgement) {
    let question = ask(question(&rules.replace("; ", "\n")));
    let verdict = prove(&question, &Budget::default().with_time(Duration::from_secs(120))).unwrap();
    (question, verdict)
}

fn proves(rules: &str, claim: &str) {
    let piles = if claim.starts_with("value") { Piles::Any } else { Piles::One };
    proves_with(rules, claim, |question| question.with_piles(piles).unwrap());
}

fn proves_with(rules: &str, claim: &str, ask: impl FnOnce(Question) -> Question) {
    let (question, verdict) = judged(rules, ask);
    let theorem = verdict.theorem().unwrap_or_else(|| panic!("{rules}\n{verdict:?}"));
    assert_eq!(
        theorem.claims().first().map(ToString::to_string).as_deref(),
        Some(claim),
        "{rules}"
    );
    audit(&question, theorem, if question.position.len() > 2 { 8 } else { 20 });
}

#[test]
fn moduli_and_walls_that_depend_on_parameters() {
    proves(
        "game g(k); position n; where k >= 3; move n - j for j in {1, 2, k}",
        "P iff if k % 3 == 0 then n % (k + 1) % 3 == 0 and n % (k + 1) != k else n % 3 == 0",
    );
    proves(
        "game g(a, b); position n; where 1 <= a < b; move n - a; move n - b",
        "P iff n % (a + b) < b and even(n % (a + b) / a)",
    );
    proves(
        "game g(k); position n; where k >= 2; move n - 1; move n - k",
        "value = if n % (k + 1) == k and even(k) then 2 else n % (k + 1) % 2",
    );
    proves(
        "game g(goal, most); position n; where most >= 1; move n + k for k in 1..most if n < goal",
        "P iff n > goal or (goal - n) % (most + 1) == 0",
    );
}

#[test]
fn huge_parameters_are_put_into_the_general_theorem() {
    let rules = "game g(a, b); position n; where 1 <= a < b; move n - a; move n - b";
    let (_, verdict) = judged(rules, |question| {
        Question::new(question.rules.bind(&[("b", 1_000_000.into()), ("a", 101.into())]).unwrap())
    });
    let claim = verdict.theorem().unwrap().claims()[0].to_string();
    assert_eq!(claim, "P iff n % 1000101 < 1000000 and even(n % 1000101 / 101)");
}

#[test]
fn powers_logarithms_and_valuations() {
    proves("game g; position n; move n - k for k in 1..n / 2", "P iff power_of(2, n + 1)");
    proves("game g; position n; move n - k for k in 1..2n / 3", "P iff power_of(3, 2 * n + 1)");
    proves(
        "game g; position n; move n - k for k in 1..n if 2k >= n",
        "value = if n == 0 then 0 else log(2, n) + 1",
    );
    proves(
        "game g; position (m, n); where m >= 2 and n >= 2; \
         move (m - k, n) for k in 1..m if 2k < m; move (m, n - k) for k in 1..n if 2k < n",
        "P iff max(m, n) % min(m, n) == 0 and power_of(2, max(m, n) / min(m, n))",
    );
}

#[test]
fn a_restriction_is_applied_before_an_automaton_is_named() {
    proves_with(
        "game g; position (n, most); move (n - k, 2k) for k in 1..min(n, most)",
        "P iff fibonacci(n)",
        |question| question.with_restriction("n >= 2 and most == n - 1").unwrap(),
    );
}

#[test]
fn conditions_are_said_as_people_say_them() {
    proves(
        "game g; position (m, n); where m >= 1 and n >= 1; \
         move (k, m - k) for k in 1..m - 1; move (k, n - k) for k in 1..n - 1",
        "P iff odd(m) and odd(n)",
    );
    proves(
        "game g; position (a, b, c, d); where a < b < c < d; move (k, b, c, d) for k in 0..a - 1; \
         move (a, k, c, d) for k in 0..b - 1; move (a, b, k, d) for k in 0..c - 1; \
         move (a, b, c, k) for k in 0..d - 1",
        "P iff b - a == d - c",
    );
}

#[test]
fn what_no_procedure_decides_is_conjectured_with_its_exceptions() {
    for (rules, claim) in [
        (
            "game g; position n; where n >= 1; move n - 1; move d for d in 2..n - 1 if n % d == 0",
            "P iff n in {1, 16, 34, 289} or prime(n) and n not in {2, 17}",
        ),
        (
            "game g; position (a, b); move (a - k * b, b) for k in 1..a if b > 0; \
             move (a, b - k * a) for k in 1..b if a > 0",
            "P iff a != b and abs(a * a - b * b) < a * b or min(a, b) == 0",
        ),
    ] {
        let (_, verdict) = judged(rules, |question| question);
        let Judgement::Conjectured(attempt) = verdict else { panic!("{rules}\n{verdict:?}") };
        assert_eq!(attempt.claims[0].to_string(), claim);
    }
}

#[test]
fn without_a_pattern_the_first_positions_are_given() {
    let (_, verdict) = judged("game g; position n; move n - k * k for k in 1..n", |it| it);
    let Judgement::Unknown(attempt) = verdict else { panic!("{verdict:?}") };
    let [sequence] = &attempt.sequences[..] else { panic!("{attempt:?}") };
    assert_eq!(sequence.outcome, Some(Outcome::Previous));
    assert_eq!(sequence.positions.concat()[..10], [0, 2, 5, 7, 10, 12, 15, 17, 20, 22]);
    assert!(attempt.methods.iter().all(|method| !method.contains("automata")), "{attempt:?}");
}
