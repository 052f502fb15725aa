//! Canonical forms, order and sums.

use std::collections::BTreeSet;
use std::time::Duration;

use grundy_core::{Budget, ErrorKind, Outcome, Player};
use grundy_values::{Arena, Dyadic, NumberUpStar, Value};
use num_bigint::{BigInt, BigUint};

use crate::plain::Trees;

fn huge() -> BigUint {
    BigUint::from(10u8).pow(30)
}

/// Every set of values of which none is at most another.
fn antichains(values: &[Value], arena: &mut Arena, budget: &Budget) -> Vec<Vec<Value>> {
    let mut found = vec![Vec::new()];
    for &value in values {
        for chain in found.clone() {
            if chain.iter().all(|&other| arena.compare(value, other, budget).unwrap().is_none()) {
                found.push([chain, vec![value]].concat());
            }
        }
    }
    found
}

#[test]
fn days_one_to_three_bear_4_22_and_1474_values() {
    let (mut arena, budget) = (Arena::new(), Budget::default());
    let mut born = vec![Value::ZERO];
    for expected in [4, 22, 1474] {
        let sides = antichains(&born, &mut arena, &budget);
        let pairs = sides.iter().flat_map(|left| sides.iter().map(move |right| (left, right)));
        let next: BTreeSet<Value> =
            pairs.map(|(left, right)| arena.from_options(left, right, &budget).unwrap()).collect();
        assert_eq!(next.len(), expected);
        born = next.into_iter().collect();
    }
}

#[test]
fn forms_order_negatives_and_sums_match_the_definitions() {
    let (mut arena, budget) = (Arena::new(), Budget::default());
    let (mut trees, mut random) = (Trees::default(), fastrand::Rng::with_seed(2));
    for round in 0..600 {
        let [g, h] = [4, 3].map(|depth| trees.random(&mut random, depth, round % 2 == 0));
        let [a, b] = [g, h].map(|tree| trees.value(tree, &mut arena, &budget));
        let canonical = trees.spell(a, &mut arena);
        assert!(trees.equal(g, canonical) && trees.is_simplest(canonical));
        assert_eq!(arena.le(a, b, &budget).unwrap(), trees.le(g, h));
        assert_eq!(arena.le(b, a, &budget).unwrap(), trees.le(h, g));
        let (negative, sum) = (trees.negative(g), trees.add(g, h));
        assert_eq!(trees.value(negative, &mut arena, &budget), -a);
        assert_eq!(trees.value(sum, &mut arena, &budget), arena.add(a, b, &budget).unwrap());
    }
}

#[test]
fn values_form_an_ordered_group() {
    let (mut arena, budget) = (Arena::new(), Budget::default());
    let (mut trees, mut random) = (Trees::default(), fastrand::Rng::with_seed(3));
    for _ in 0..300 {
        let [a, b, c] = [(); 3].map(|()| {
            let all_small = random.bool();
            let tree = trees.random(&mut random, 3, all_small);
            trees.value(tree, &mut arena, &budget)
        });
        let mut add = |a, b| arena.add(a, b, &budget).unwrap();
        let (ab, bc, ac) = (add(a, b), add(b, c), add(a, c));
        assert_eq!(add(ab, c), add(a, bc));
        assert_eq!(add(ab, -a), b);
        assert_eq!(arena.compare(a, b, &budget), arena.compare(ac, bc, &budget));
    }
}

/// The formulas for values too large to pack, against simplifying every move.
#[test]
fn large_numbers_ups_and_nimbers_follow_the_definitions() {
    let (mut arena, budget) = (Arena::new(), Budget::default());
    let (mut trees, mut random) = (Trees::default(), fastrand::Rng::with_seed(4));
    let numbers = [Dyadic::ZERO, 511.into(), Dyadic::new(-1, 10), Dyadic::new(3, 70)];
    let numbers = [&numbers[..], &[(1 << 17).into(), Dyadic::new(huge(), 0)]].concat();
    for round in 0..150 {
        let tree = trees.random(&mut random, 3, round % 2 == 0);
        let game = trees.value(tree, &mut arena, &budget);
        let large = arena.number_up_star(NumberUpStar {
            number: random.choice(&numbers).unwrap().clone(),
            ups: random.choice([0, 0, 0, 1, -1, 31, -32]).unwrap().into(),
            nimber: random.choice([0u8, 1, 2, 33]).unwrap().into(),
        });
        let [left, right] = Player::BOTH.map(|player| {
            let in_game = arena.options(game, player).unwrap().into_iter().map(|o| (o, large));
            let in_large = arena.options(large, player).unwrap().into_iter().map(|o| (game, o));
            in_game
                .chain(in_large)
                .map(|(a, b)| arena.add(a, b, &budget).unwrap())
                .collect::<Vec<_>>()
        });
        let sum = arena.add(game, large, &budget).unwrap();
        assert_eq!(arena.from_options(&left, &right, &budget).unwrap(), sum);
        assert_eq!(arena.outcome_of_sum(&[large, game], &budget), arena.outcome(sum, &budget));
    }
}

#[test]
fn a_huge_nimber_is_never_spelled_out() {
    let (mut arena, budget) = (Arena::new(), Budget::default());
    let (star, three) = (arena.nimber(huge()), arena.integer(3));
    let switch = arena.from_options(&[three], &[Value::ONE], &budget).unwrap();
    let sum = arena.add(switch, star, &budget).unwrap();
    let best = arena.add(three, star, &budget).unwrap();
    assert_eq!(arena.options(sum, Player::Left).unwrap(), [best]);

    let threat = arena.from_options(&[Value::ZERO], &[-three], &budget).unwrap();
    let tiny = arena.from_options(&[Value::ZERO], &[threat], &budget).unwrap();
    assert_eq!(arena.outcome_of_sum(&[tiny, star], &budget).unwrap(), Outcome::Next);
    assert_eq!(arena.options(star, Player::Left).unwrap_err().kind(), ErrorKind::Unsettled);

    let many = arena.times(&BigInt::from(huge()), switch, &budget).unwrap();
    assert_eq!(arena.as_integer(many), Some(BigInt::from(huge()) * 2));
}

#[test]
fn deep_games_do_not_overflow_the_stack_and_limits_hold() {
    let (mut arena, budget) = (Arena::new(), Budget::default());
    let mut deep = Value::ZERO;
    for level in 1..30_000 {
        let number = arena.integer(level);
        deep = arena.from_options(&[number], &[deep], &budget).unwrap();
    }
    let shifted = arena.add(deep, Value::ONE, &budget).unwrap();
    assert!(arena.le(deep, shifted, &budget).unwrap());
    let spent = budget.with_time(Duration::ZERO);
    assert_eq!(arena.add(deep, deep, &spent).unwrap_err().kind(), ErrorKind::Time);
}

#[test]
fn a_number_has_the_options_and_the_kind_that_its_fraction_says() {
    let (mut arena, budget) = (Arena::new(), Budget::default());
    // Both ends of the packed numbers, and what lies just beyond.
    let edge = 1i64 << 19;
    for numerator in (-40..=40).chain(edge - 3..edge + 3).chain(-edge - 3..-edge + 3) {
        for exponent in [0, 1, 3, 10, 11] {
            let number = Dyadic::new(numerator, exponent);
            let value = arena.number(number.clone());
            assert_eq!(arena.is_integer(value), number.is_integer(), "{number}");
            let lower = (!number.is_integer() || numerator > 0)
                .then(|| arena.number(&number - &Dyadic::new(1, number.exponent())));
            assert_eq!(arena.options(value, Player::Left), Ok(Vec::from_iter(lower)), "{number}");
        }
    }
    let three = arena.integer(3);
    let switch = arena.from_options(&[three], &[-Value::ONE], &budget).unwrap();
    for (value, spread) in [(switch, 4), (-switch, 4), (Value::STAR, 0), (Value::UP, 0)] {
        assert_eq!((arena.spread(value), arena.is_integer(value)), (spread, false));
    }
}
