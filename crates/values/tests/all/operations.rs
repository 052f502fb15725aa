//! Properties, cooling and products, against their definitions and their laws.

use std::cmp::Ordering;
use std::collections::HashMap;

use grundy_core::{Budget, Player, Result};
use grundy_values::{Arena, Dyadic, NumberUpStar, Value};

use crate::plain::Trees;

/// Random values, and the arena that they are in.
struct Sample {
    arena: Arena,
    budget: Budget,
    values: Vec<Value>,
}

impl Sample {
    /// Trees of `depth` moves that end in small number-up-stars.
    fn hot(count: usize, depth: u32) -> Self {
        fn grow(
            arena: &mut Arena,
            budget: &Budget,
            random: &mut fastrand::Rng,
            depth: u32,
        ) -> Value {
            if depth == 0 || random.u8(..5) == 0 {
                return arena.number_up_star(NumberUpStar {
                    number: Dyadic::new(random.i8(-8..=8), random.u32(..3)),
                    ups: random.choice([0, 0, 0, 0, 1, -1, 2, -3]).unwrap().into(),
                    nimber: random.choice([0u8, 0, 0, 1, 1, 2, 3]).unwrap().into(),
                });
            }
            let [left, right] = [2, -2].map(|lead| {
                let option = |_| {
                    let (option, lead) =
                        (grow(arena, budget, random, depth - 1), arena.integer(lead));
                    arena.add(option, lead, budget).unwrap()
                };
                (0..1 + depth % 2).map(option).collect::<Vec<_>>()
            });
            arena.from_options(&left, &right, budget).unwrap()
        }
        let (mut arena, budget) = (Arena::new(), Budget::default());
        let mut random = fastrand::Rng::with_seed(6);
        let values = (0..count).map(|_| grow(&mut arena, &budget, &mut random, depth)).collect();
        Self { arena, budget, values }
    }

    fn plain(count: usize, depth: u32, all_small: bool) -> Self {
        let (mut arena, budget) = (Arena::new(), Budget::default());
        let (mut trees, mut random) = (Trees::default(), fastrand::Rng::with_seed(7));
        let value = |_| {
            let tree = trees.random(&mut random, depth, all_small);
            trees.value(tree, &mut arena, &budget)
        };
        let values = (0..count).map(value).collect();
        Self { arena, budget, values }
    }
}

fn sides(arena: &mut Arena, value: Value) -> [Vec<Value>; 2] {
    Player::BOTH.map(|player| arena.options(value, player).unwrap())
}

fn pairs(values: &[Value]) -> impl Iterator<Item = (Value, Value)> {
    values.windows(2).map(|pair| (pair[0], pair[1]))
}

/// The birthday, the count of stops, and the left and right stops.
fn measure(arena: &mut Arena, value: Value) -> (u32, u32, [Dyadic; 2]) {
    let [left, right] = sides(arena, value)
        .map(|side| side.into_iter().map(|option| measure(arena, option)).collect::<Vec<_>>());
    let birthday = left.iter().chain(&right).map(|option| option.0 + 1).max().unwrap_or(0);
    if let Some(number) = arena.as_number(value) {
        return (birthday, 1, [number.clone(), number]);
    }
    let left_stop = left.iter().map(|option| option.2[1].clone()).max().unwrap();
    let right_stop = right.iter().map(|option| option.2[0].clone()).min().unwrap();
    (birthday, left.iter().chain(&right).map(|option| option.1).sum(), [left_stop, right_stop])
}

#[test]
fn birthdays_and_stops_match_the_definitions() -> Result<()> {
    let Sample { mut arena, budget, values } = Sample::hot(200, 2);
    for value in values {
        let (birthday, count, stops) = measure(&mut arena, value);
        assert_eq!(arena.birthday(value, &budget)?, birthday.into());
        assert_eq!(arena.stop_count(value, &budget)?, count.into());
        assert_eq!(Player::BOTH.map(|first| arena.stop(value, first, &budget).unwrap()), stops);
    }
    Ok(())
}

const PLACES: u32 = 7;
const TAXES: std::ops::Range<i32> = -(1 << PLACES)..16 << PLACES;
type Stops = Vec<[Dyadic; 2]>;

/// The stops under each of `TAXES`, which count in units of `2^-PLACES`.
fn taxed_stops(arena: &mut Arena, value: Value, memo: &mut HashMap<Value, Stops>) -> Stops {
    if let Some(integer) = arena.as_number(value).filter(Dyadic::is_integer) {
        return vec![[integer.clone(), integer]; TAXES.len()];
    }
    if let Some(stops) = memo.get(&value) {
        return stops.clone();
    }
    let [left, right] = sides(arena, value)
        .map(|side| side.into_iter().map(|o| taxed_stops(arena, o, memo)).collect::<Vec<_>>());
    let mut stops = Stops::new();
    for (at, tax) in TAXES.map(|units| Dyadic::new(units, PLACES)).enumerate() {
        let frozen = stops.last().filter(|[left, right]| left == right).cloned();
        stops.push(frozen.unwrap_or_else(|| {
            let best_left = left.iter().map(|option| &option[at][1]).max().unwrap();
            let best_right = right.iter().map(|option| &option[at][0]).min().unwrap();
            [best_left - &tax, best_right + &tax]
        }));
    }
    memo.insert(value, stops.clone());
    stops
}

#[test]
fn thermographs_are_the_stops_of_the_taxed_game() -> Result<()> {
    let Sample { mut arena, budget, values } = Sample::hot(60, 3);
    let mut memo = HashMap::new();
    for value in values {
        let thermograph = arena.thermograph(value, &budget)?;
        for (units, stops) in TAXES.zip(taxed_stops(&mut arena, value, &mut memo)) {
            let tax = Dyadic::new(units, PLACES);
            assert_eq!([thermograph.left.at(&tax), thermograph.right.at(&tax)], stops);
            assert_eq!(tax >= thermograph.temperature, stops[0] == stops[1]);
        }
        assert_eq!(arena.mean(value, &budget)?, thermograph.mean);
        assert_eq!(arena.temperature(value, &budget)?, thermograph.temperature);
    }
    Ok(())
}

#[test]
fn cooling_means_and_reduced_forms_respect_sums() -> Result<()> {
    let Sample { mut arena, budget, values } = Sample::hot(150, 2);
    for ((a, b), quarters) in pairs(&values).zip((0..12).cycle()) {
        let (sum, tax) = (arena.add(a, b, &budget)?, Dyadic::new(quarters, 2));
        let cooled = [a, b, sum].map(|value| arena.cool(value, &tax, &budget).unwrap());
        assert_eq!(arena.add(cooled[0], cooled[1], &budget)?, cooled[2]);
        let means = [a, b, sum].map(|value| arena.mean(value, &budget).unwrap());
        assert_eq!(&means[0] + &means[1], means[2]);

        let reduced = arena.reduced(a, &budget)?;
        let difference = arena.subtract(a, reduced, &budget)?;
        assert_eq!(arena.nearby_number(difference, &budget)?, Some(Dyadic::ZERO));
        let frozen = arena.freeze(b, &budget)?;
        let mean = arena.number(means[1].clone());
        let nearby = arena.sum(&[a, frozen, -mean], &budget)?;
        assert_eq!(arena.reduced(nearby, &budget)?, reduced);
    }
    Ok(())
}

#[test]
fn atomic_weights_add_and_two_ups_win() -> Result<()> {
    let Sample { mut arena, budget, values } = Sample::plain(200, 4, true);
    let two = arena.integer(2);
    for (a, b) in pairs(&values) {
        let sum = arena.add(a, b, &budget)?;
        let weights = [a, b, sum].map(|g| arena.atomic_weight(g, &budget).unwrap().unwrap());
        assert_eq!(arena.add(weights[0], weights[1], &budget)?, weights[2]);
        if arena.le(two, weights[2], &budget)? {
            assert_eq!(arena.compare(sum, Value::ZERO, &budget)?, Some(Ordering::Greater));
        }
    }
    Ok(())
}

#[test]
fn norton_products_are_linear_and_overheating_is_one() -> Result<()> {
    let Sample { mut arena, budget, values } = Sample::plain(150, 3, false);
    let one_star = arena.add(Value::ONE, Value::STAR, &budget)?;
    for (a, b) in pairs(&values) {
        let sum = arena.add(a, b, &budget)?;
        for unit in [Value::UP, one_star] {
            let products = [a, b, sum].map(|g| arena.norton_product(g, unit, &budget).unwrap());
            assert_eq!(arena.add(products[0], products[1], &budget)?, products[2]);
        }
        let ups = arena.norton_product(a, Value::UP, &budget)?;
        assert_eq!(arena.atomic_weight(ups, &budget)?, Some(a));
        let overheated = arena.overheat(a, one_star, Value::ONE, &budget)?;
        assert_eq!(arena.norton_product(a, one_star, &budget)?, overheated);
        assert_eq!(arena.cool(overheated, &Dyadic::ONE, &budget)?, a);
    }
    Ok(())
}

/// One step of each definition, which by induction is the whole of it.
#[test]
fn ordinal_sums_and_conway_products_match_the_definitions() -> Result<()> {
    let Sample { mut arena, budget, mut values } = Sample::plain(120, 2, false);
    values.extend([2u8, 7, 4, 13, 16, 3].map(|size| arena.nimber(size)));
    for (a, b) in pairs(&values) {
        let (in_a, in_b) = (sides(&mut arena, a), sides(&mut arena, b));
        let (mut grafts, mut products) = (in_a.clone(), [Vec::new(), Vec::new()]);
        for (side, &b1) in (0..2).flat_map(|side| in_b[side].iter().map(move |b1| (side, b1))) {
            grafts[side].push(arena.ordinal_sum(a, b1, &budget)?);
            for (other, options) in in_a.iter().enumerate() {
                for &a1 in options {
                    let [x, y, z] = [(a1, b), (a, b1), (a1, b1)]
                        .map(|(x, y)| arena.conway_product(x, y, &budget).unwrap());
                    products[side ^ other].push(arena.sum(&[x, y, -z], &budget)?);
                }
            }
        }
        let graft = arena.from_options(&grafts[0], &grafts[1], &budget)?;
        assert_eq!(arena.ordinal_sum(a, b, &budget)?, graft);
        let product = arena.from_options(&products[0], &products[1], &budget)?;
        assert_eq!(arena.conway_product(a, b, &budget)?, product);
    }
    Ok(())
}

#[test]
fn sums_of_powers_of_up_are_recognised() -> Result<()> {
    let (mut arena, budget) = (Arena::new(), Budget::default());
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..200 {
        let mut counts: Vec<i8> = (0..4).map(|_| random.i8(-2..=2)).collect();
        let nimber = random.u8(..3);
        let mut sum = arena.nimber(nimber);
        for (exponent, &count) in (1..).zip(&counts) {
            let power = arena.power(Value::UP, &exponent.into(), &budget)?;
            let term = arena.times(&count.into(), power, &budget)?;
            sum = arena.add(sum, term, &budget)?;
        }
        while counts.pop_if(|count| *count == 0).is_some() {}
        let uptimal =
            arena.uptimal(sum, &budget)?.unwrap_or_else(|| panic!("{counts:?} *{nimber}"));
        assert_eq!(uptimal.ups, counts.into_iter().map(Into::into).collect::<Vec<_>>());
        assert_eq!(uptimal.nimber, nimber.into());
    }
    Ok(())
}
