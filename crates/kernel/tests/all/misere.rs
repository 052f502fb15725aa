//! Misère quotients, and games that play like Nim.

use grundy_core::Budget;
use grundy_heaps::Code;
use grundy_kernel::Repeat;
use grundy_kernel::methods::window::Steadiness;
use grundy_kernel::misere::{Element, MiserePiles, Monoid, NimLikePiles, Quotient, Recurrence};

use crate::{BRICKS, KAYLES, by_induction, checked, rules};

/// 1, a, b, ab, b² and ab², where a² = 1 and b³ = b.
const STEPS: [[Element; 6]; 2] = [[1, 0, 3, 2, 5, 4], [2, 3, 4, 5, 2, 3]];
const STEADY: Recurrence = Recurrence::Steady(Steadiness { reach: 2, from: 2, unit: 1 });

fn monoid(steps: &[[Element; 6]], losing: &[usize]) -> Option<Monoid> {
    let steps: Vec<_> = steps.iter().map(|step| step.to_vec()).collect();
    Monoid::new(&steps, (0..6).map(|it| losing.contains(&it)).collect(), &Budget::default()).ok()
}

/// The elements repeat from the start, if there is a reason.
fn holds(game: &str, monoid: &Monoid, elements: &[Element], why: Option<Recurrence>) -> bool {
    let quotient = Quotient {
        monoid: monoid.clone(),
        elements: elements.iter().copied().map(Some).collect(),
        repeat: why.as_ref().map(|_| Repeat { preperiod: 0, period: elements.len() }),
        nim_values: None,
    };
    checked(&MiserePiles(rules(&format!("{game}\nmisere"))), quotient, why).is_some()
}

#[test]
fn a_monoid_commutes_is_generated_and_has_no_two_elements_alike() {
    let found = monoid(&STEPS, &[1, 4]).unwrap();
    let relations: Vec<_> = found.relations().into_iter().map(|it| (it.0, it.1.clone())).collect();
    assert_eq!(relations, [(vec![0, 0], vec![]), (vec![1, 1, 1], vec![1])]);
    assert!(monoid(&[STEPS[0], [2, 3, 4, 5, 3, 3]], &[1, 4]).is_none());
    assert!(monoid(&STEPS[..1], &[1, 4]).is_none());
    assert!(monoid(&STEPS, &[1, 5]).is_none());
}

#[test]
fn only_the_true_p_elements_and_piles_pass() {
    let mut passed = Vec::new();
    for set in 0..1 << 6 {
        let losing: Vec<usize> = (0..6).filter(|it| set >> it & 1 == 1).collect();
        let Some(monoid) = monoid(&STEPS, &losing) else { continue };
        for code in 0..6 * 6 * 6 {
            let elements = [code % 6, code / 6 % 6, code / 36];
            if holds(BRICKS, &monoid, &elements, Some(STEADY)) {
                passed.push((losing.clone(), elements));
            }
        }
    }
    assert_eq!(passed, [(vec![1, 4], [0, 1, 2])]);
}

#[test]
fn a_period_needs_moves_that_repeat_and_is_checked_far_enough() {
    let tame = &monoid(&STEPS, &[1, 4]).unwrap();
    let later = format!("{BRICKS}\nmove n - 3 if n > 1000");
    assert!(holds(&later, tame, &[0, 1, 2, 0, 1], None));
    assert!(!holds(&later, tame, &[0, 1, 2], Some(STEADY)));
    let code = |digits: &[u8]| Some(Recurrence::TakeAndBreak(Code::new(digits.to_vec())));
    assert!(holds(KAYLES, tame, &[0, 1, 2, 3, 1], None));
    assert!(!holds(KAYLES, tame, &[0, 1, 2, 3, 1], code(&[0, 7, 7])));
    assert!(holds(BRICKS, tame, &[0, 1, 2], code(&[0, 3, 3])));
    assert!(!holds(&later, tame, &[0, 1, 2], code(&[0, 3, 3])));
}

#[test]
fn a_game_plays_like_nim_only_with_its_own_values_and_the_provisos() {
    let is_like_nim = |game: &str, of: &str, value: &str| {
        let values = by_induction(of, &format!("value = {value}")).unwrap();
        checked(&NimLikePiles(rules(&format!("{game}\nmisere"))), (), values).is_some()
    };
    assert!(is_like_nim(BRICKS, BRICKS, "n % 3"));
    assert!(!is_like_nim("position n\nmove n - 1", BRICKS, "n % 3"));
    // From 3, the only move is to the value 2.
    let skips = "position n\nwhere n <= 3\nmove n - 1\nmove 0 if n == 2";
    assert!(!is_like_nim(skips, skips, "n % 3"));
    // From 3, the value 0 is reached only by two large piles.
    let hides =
        "position n\nwhere n <= 3\nmove n - k for k in 1..2 if n <= 2\nmove 2 and 2 if n == 3";
    assert!(!is_like_nim(hides, hides, "if n == 3 then 1 else n"));
}
