//! No wrong "proved": theorems against search, and checks against mutants.

use std::sync::Arc;

use grundy_core::Budget;
use grundy_expr::{Claim, Expr, Kind};
use grundy_kernel::conditions::{position, total};
use grundy_kernel::{Certificate, Decider, Piles, Solution, Statement, check};
use grundy_logic::Automaton;
use grundy_prove::as_automaton;

use crate::audit::{audit, question, verdict};

const WYTHOFF: &str = "game g\nposition (a, b)\nmove (a - k, b) for k in 1..a\nmove (a, b - k) for k in 1..b\nmove (a - k, b - k) for k in 1..a";
const HALVING: &str = "game g\nposition n\nmove n - 1\nmove n / 2 if n > 0";

#[test]
fn every_kind_of_theorem_agrees_with_search() {
    let games = [
        (WYTHOFF, 45),
        (HALVING, 900),
        ("game g\nposition n\nmove n - k for k in {2, 11, 37, 48}", 900),
        (
            "game g(low, high)\nposition n\nwhere 1 <= low <= high\nmisere\nmove n - k for k in low..high",
            60,
        ),
        ("game g\nposition n\nleft n - k for k in {1, 4}\nright n - k for k in {2, 3}", 200),
        ("game g\nposition n\nmove a and n - 2 - a for a in 0..n - 2", 22),
        (
            "game g\nposition (a, b, c, d, e)\nmove (a - 1, b + 1, c, d, e)\nmove (a, b - 1, c, d, e)\nmove (a, b, c - 2, d, e)\nmove (a, b, c, d - 1, e)\nmove (a, b, c, d, e - 1)",
            3,
        ),
    ];
    for (rules, to) in games {
        let question = question(rules);
        audit(&question, verdict(&question).theorem().unwrap_or_else(|| panic!("{rules}")), to);
    }
    let misere_nim = question("game g\nposition n\nmisere\nmove k for k in 0..n - 1")
        .with_piles(Piles::Count(4))
        .unwrap();
    audit(&misere_nim, verdict(&misere_nim).theorem().unwrap(), 4);
}

#[test]
fn a_claim_with_one_number_changed_is_refuted() {
    let games = [
        "game g\nposition n\nmove n - k for k in {1, 3, 4}",
        "game g(limit)\nposition n\nmove n - k for k in 1..limit",
        "game g\nposition (a, b)\nmove (a - 1, b)\nmove (a, b - 1)\nmove (a - 1, b - 1)",
    ];
    for rules in games {
        let question = question(rules);
        let claim = verdict(&question).theorem().unwrap().claims()[0].clone();
        let Claim::Type(outcome, condition) = &claim else { panic!("{claim}") };
        for target in 0.. {
            let (mut mutant, mut seen) = (condition.clone(), 0);
            mutant.rewrite(&mut |node| {
                if let Kind::Number(number) = &node.kind {
                    *node = Expr::number(number + u8::from(seen == target));
                    seen += 1;
                }
            });
            if target == seen {
                break;
            }
            let mutant = Claim::Type(*outcome, mutant).to_string();
            assert_eq!(
                verdict(&question.clone().with_claim(&mutant).unwrap()).status(),
                "refuted",
                "{mutant}"
            );
        }
    }
}

#[test]
fn an_automaton_with_one_change_fails_its_check() {
    for rules in [HALVING, WYTHOFF] {
        let question = question(rules);
        let found = as_automaton(verdict(&question).theorem().unwrap(), &Budget::default());
        let (automaton, output) = found.unwrap();
        let states = automaton.states();
        let next: Vec<u32> = (0..states).flat_map(|state| automaton.row(state).to_vec()).collect();
        let outputs: Vec<u32> = (0..states).map(|state| automaton.output(state)).collect();
        for place in 1..=next.len() + states {
            let (mut next, mut outputs) = (next.clone(), outputs.clone());
            match place.checked_sub(next.len()) {
                None => next[place] = (next[place] + 1) % states as u32,
                Some(state) => outputs.get_mut(state).into_iter().for_each(|output| *output ^= 1),
            }
            let mutant = Automaton::new(automaton.numeration(), automaton.arity(), next, outputs)
                .unwrap()
                .minimal();
            let is_same = mutant == *automaton;
            let solution = Solution::Automaton { automaton: Arc::new(mutant), output };
            let induction = Certificate::Induction {
                measure: vec![total(position(&question.rules))],
                moves: Vec::new(),
            };
            let decider = &mut Decider::new(&Budget::default());
            assert_eq!(
                check(&question.rules, Statement::of(solution), induction, decider).is_ok(),
                is_same,
                "{place}"
            );
        }
    }
}
