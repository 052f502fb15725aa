//! Each part of a statement that must follow from its solution.

use std::sync::Arc;

use grundy_core::Player;
use grundy_expr::Strategy;
use grundy_kernel::consequences::{
    Advice, Aim, Case, Choice, Description, DigitRule, DigitShape, Duty, Mirror, Plan, Step, When,
};
use grundy_kernel::{Certificate, Output, Period, Solution, Statement, Theorem};
use grundy_logic::Numeration;

use crate::{
    BRICKS, KAYLES, by_induction, checked, claim, condition, follows, follows_for, rules, scope,
    solution, solves, term,
};

fn bricks() -> Theorem {
    by_induction(BRICKS, "value = n % 3").unwrap()
}

#[test]
fn a_claim_must_hold_within_its_restriction() {
    let holds = |basis: &Theorem, stated: &str, within: &str| {
        follows(basis, |statement| {
            (statement.claims, statement.restriction) =
                (vec![claim(stated)], Some(condition(within)))
        })
    };
    assert!(
        holds(&bricks(), "N iff n % 3 > 0", "true")
            && holds(&bricks(), "P iff n % 6 == 0", "even(n)")
    );
    for (stated, within) in [
        ("P iff n % 6 == 0", "even(n) or n == 10^9 + 5"),
        ("value = min(n % 3, 1)", "true"),
        ("L iff n % 3 != 0", "true"),
        ("P iff n % 3 == 0", "1 / 0 > 0"),
        ("P iff n % 3 == 0 * (1 / n)", "true"),
        ("P iff n % 3 == 0", "k > 0"),
    ] {
        assert!(!holds(&bricks(), stated, within), "{stated} where {within}");
    }
    assert!(!holds(&by_induction(BRICKS, "P iff n % 3 == 0").unwrap(), "value = n % 3", "true"));
}

#[test]
fn a_smaller_game_stands_only_for_positions_that_play_never_leaves() {
    let holds = |within: &str, stated: &str, restriction: Option<&str>| {
        let basis = by_induction(&format!("{BRICKS}\nwhere {within}"), stated).unwrap();
        follows_for(&rules(BRICKS), &basis, |statement| {
            statement.restriction = restriction.map(condition)
        })
    };
    assert!(holds("n < 99", "P iff n % 3 == 0", Some("n < 99")));
    assert!(
        !holds("n < 99", "P iff n % 3 == 0", Some("n < 100"))
            && !holds("n < 99", "P iff n % 3 == 0", None)
    );
    assert!(!holds("n >= 1", "P iff n % 3 == 1", Some("n >= 1")));
}

#[test]
fn values_come_only_from_a_theorem_about_the_same_game() {
    let holds = |values: Theorem, stated| {
        let basis = by_induction(BRICKS, "P iff n % 3 == 0").unwrap();
        let statement = Statement { claims: vec![claim(stated)], ..basis.statement().clone() };
        checked(&rules(BRICKS), statement, Certificate::Corollary { basis, values: Some(values) })
            .is_some()
    };
    assert!(holds(bricks(), "value = n % 3"));
    assert!(!holds(by_induction(crate::NIM, "value = n").unwrap(), "value = n"));
    assert!(!follows(&bricks(), |statement| statement.solution = solution("value = n % 4")));
}

#[test]
fn a_period_must_be_the_least_and_of_the_values() {
    let holds = |basis: &Theorem, period: i32, preperiod: i32| {
        follows(basis, |statement| {
            statement.period = Some(Period { period: period.into(), preperiod: preperiod.into() })
        })
    };
    assert!(holds(&bricks(), 3, 0));
    assert!(!holds(&bricks(), 6, 0) && !holds(&bricks(), 3, 1) && !holds(&bricks(), 2, 0));
    assert!(!holds(&by_induction(BRICKS, "P iff n % 3 == 0").unwrap(), 3, 0));
}

fn case(when: When, choices: &[&str], parts: &[&str]) -> Case {
    let choice = Choice { rule: 0, values: choices.iter().map(|choice| term(choice)).collect() };
    Case { when, choice, parts: parts.iter().map(|part| vec![term(part)]).collect() }
}

fn has_plan(basis: &Theorem, duty: Duty, cases: &[Case]) -> bool {
    follows(basis, |statement| statement.plans.push(Plan { duty, cases: cases.to_vec() }))
}

#[test]
fn a_plan_must_be_legal_win_and_be_printed_as_it_is() {
    let winning = || Duty::winning(&condition("n % 3 == 0"));
    let take = |when, amount: &str| case(when, &[amount], &[&format!("n - ({amount})")]);
    let (when, otherwise) = (|test| When::If(condition(test)), || When::Otherwise(None));
    let right =
        [take(when("n % 3 == 1"), "1"), take(When::Otherwise(Some(condition("n % 3 == 2"))), "2")];
    assert!(has_plan(&bricks(), winning(), &right));
    for wrong in [
        vec![],
        vec![right[0].clone()],
        vec![take(when("n == 1"), "n % 3")],
        vec![take(when("n % 3 == 1"), "1"), take(when("n == 2"), "2")],
        vec![take(when("n % 3 == 1 or n == 10^9 + 1"), "1"), take(otherwise(), "2")],
        vec![take(when("n % 3 == 1"), "1"), take(When::Otherwise(Some(condition("n > 2"))), "2")],
        vec![take(otherwise(), "n")],
        vec![take(When::ItServes, "1"), take(otherwise(), "5")],
        vec![case(otherwise(), &["n % 3"], &["n - 1"])],
        vec![case(otherwise(), &[], &["n - n % 3"])],
    ] {
        assert!(!has_plan(&bricks(), winning(), &wrong), "{wrong:?}");
    }
    // Each of these moves does its duty, but the duty is not to win.
    assert!(!has_plan(&bricks(), Duty::winning(&condition("even(n)")), &[take(otherwise(), "1")]));
    assert!(!has_plan(
        &bricks(),
        Duty { from: condition("n % 3 == 1"), ..winning() },
        &[take(otherwise(), "1")]
    ));
    assert!(!has_plan(&bricks(), Duty::to_zero(&term("n % 2")), &[take(otherwise(), "1")]));
    assert!(has_plan(
        &bricks(),
        Duty::to_smaller(&term("n % 3"), "v"),
        &[take(otherwise(), "n % 3 - v")]
    ));
    assert!(!has_plan(
        &bricks(),
        Duty::to_smaller(&term("n % 3"), "k"),
        &[take(otherwise(), "n % 3 - k")]
    ));
}

#[test]
fn a_plan_is_not_judged_by_the_first_part_that_it_leaves() {
    let search = Certificate::Search { measure: vec![term("n")] };
    let basis =
        solves(&format!("{KAYLES}\nmisere\nwhere n <= 3"), solution("P iff n == 1"), search)
            .unwrap();
    let duty = Duty {
        player: Player::Left,
        from: condition("n != 1"),
        aim: Aim::Reach(condition("n == 1")),
    };
    assert!(!has_plan(&basis, duty, &[case(When::Otherwise(None), &["1", "1"], &["1", "n - 2"])]));
    let halves = case(When::Otherwise(None), &["2 - n % 2", "(n - 1) / 2"], &["(n - 1) / 2"; 2]);
    assert!(!has_plan(&basis, Duty::halving(&condition("n == 1")), &[halves]));
}

#[test]
fn a_given_strategy_must_be_legal_and_win() {
    let holds = |text| {
        follows(&bricks(), |statement| {
            statement.given_strategy = Some(Strategy::parse(text, &scope(), 1).unwrap().into())
        })
    };
    assert!(holds("n - n % 3"));
    for wrong in [
        "0",
        "n - 1",
        "if n == 10^9 then n - 2 else n - n % 3",
        "n - n % 3 and 0",
        "n - n % 3 + 0 * (1 / (n - 4))",
    ] {
        assert!(!holds(wrong), "{wrong}");
    }
}

#[test]
fn a_goal_needs_a_move_that_fits_and_none_that_loses() {
    let holds = |when: &str, goal: &str| {
        let goal = Description::new(1, |new| condition(goal).substitute_all(&["n"], new));
        let cases = vec![(condition(when), Step::Any(goal))];
        follows(&bricks(), |statement| {
            statement.given_strategy = Some(Advice { cases: cases.clone() })
        })
    };
    assert!(holds("true", "n % 3 == 0") && holds("n % 3 != 0", "n % 3 == 0"));
    assert!(!holds("n != 10^9", "n % 3 == 0"));
    for wrong in ["n % 6 == 0", "n % 3 == 0 or n == 10^9", "true", "n % 3 == 0 * (1 / (n - 4))"] {
        assert!(!holds("true", wrong), "{wrong}");
    }
}

#[test]
fn a_mirror_must_be_one() {
    let two = |a: &str, b: &str| {
        format!("position (a, b)\nmove (a - k, b) for k in {a}\nmove (a, b - k) for k in {b}")
    };
    let holds = |basis: &Theorem, kept, is_copying| {
        follows(basis, |statement| statement.mirror = Some(Mirror { term: term(kept), is_copying }))
    };
    let nim = by_induction(&two("1..a", "1..b"), "P iff a == b").unwrap();
    assert!(holds(&nim, "a", true) && !holds(&nim, "a % 3", false));
    let bricks = by_induction(&two("1..2", "1..2"), "P iff a % 3 == b % 3").unwrap();
    assert!(holds(&bricks, "a % 3", false) && !holds(&bricks, "a % 3", true));
    let unlike = by_induction(&two("{1, 2}", "{1, 2, 4}"), "P iff a % 3 == b % 3").unwrap();
    assert!(!holds(&unlike, "a % 3", false));
}

#[test]
fn a_rule_of_digits_must_have_just_its_exceptions() {
    let shape = DigitShape::EndsIn { digit: 0, is_odd: true };
    let automaton = Arc::new(shape.automaton(Numeration::BINARY));
    let game = "position n\nwhere n >= 1\nmove n / 2 if even(n)";
    let induction = || Certificate::Induction { measure: vec![term("n")], moves: Vec::new() };
    assert!(
        solves(
            game,
            Solution::Automaton { automaton: automaton.clone(), output: Output::Losing },
            induction()
        )
        .is_none()
    );
    let shape = DigitShape::EndsIn { digit: 0, is_odd: false };
    let automaton = Arc::new(shape.automaton(Numeration::BINARY));
    let basis =
        solves(game, Solution::Automaton { automaton, output: Output::Losing }, induction())
            .unwrap();
    let right =
        DigitRule { shape, reads: vec!["n".into()], is_losing: true, exceptions: Vec::new() };
    let holds = |rule| follows(&basis, |statement| statement.digit_rule = Some(rule));
    assert!(holds(right.clone()));
    assert!(!holds(DigitRule { is_losing: false, ..right.clone() }));
    assert!(!holds(DigitRule { shape: DigitShape::OddDigitSum, ..right.clone() }));
    assert!(!holds(DigitRule { exceptions: vec![vec![5.into()]], ..right }));
}
