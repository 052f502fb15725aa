//! The fast ways to values and periods, against the definition.

use grundy_core::Budget;
use grundy_heaps::{Code, Heaps};

fn digits(code: &str) -> Vec<u8> {
    code.chars().filter_map(|digit| digit.to_digit(16)).map(|digit| digit as u8).collect()
}

fn plain(digits: &[u8], is_unequal: bool, end: usize) -> Vec<u16> {
    let mut values: Vec<u16> = vec![0];
    for size in 1..end {
        let mut is_reached = vec![false; 4096];
        for (total, digit) in (0..=size).rev().zip(digits) {
            let mut reach =
                |bit: u8, value: u16| is_reached[usize::from(value)] |= digit & bit != 0;
            if total < size {
                reach(if total == 0 { 1 } else { 2 }, values[total]);
            }
            for a in (1..=total / 2).filter(|_| digit & 12 != 0) {
                if !is_unequal || 2 * a != total {
                    reach(4, values[a] ^ values[total - a]);
                }
                (1..total - a)
                    .take_while(|_| digit & 8 != 0)
                    .for_each(|b| reach(8, values[a] ^ values[b] ^ values[total - a - b]));
            }
        }
        values.push(is_reached.iter().position(|is_reached| !is_reached).unwrap() as u16);
    }
    values
}

fn check(digits: &[u8], is_unequal: bool, end: usize) {
    let (code, expected) = (Code::new(digits.to_vec()), plain(digits, is_unequal, end));
    let code = if is_unequal { code.unequal() } else { code };
    for threads in [1, 3] {
        let (mut heaps, budget) =
            (Heaps::new(code.clone()), Budget::default().with_threads(threads));
        [end / 3, end].into_iter().for_each(|end| heaps.extend(end, &budget).unwrap());
        assert_eq!(
            heaps.values().iter().zip(&expected).position(|(a, b)| a != b),
            None,
            "{code}, {threads} threads"
        );
    }
}

#[test]
fn random_codes_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        let (most, end) = if round % 5 == 0 { (16, 120) } else { (8, 1500) };
        let mut digits: Vec<u8> = (0..random.usize(1..7)).map(|_| random.u8(..most)).collect();
        digits[0] &= 12;
        check(&digits, round % 4 == 0, end);
    }
}

#[test]
fn sparse_and_dense_games_agree_far_enough_for_many_rare_heaps() {
    for (code, is_unequal) in [
        ("0.6", false),
        ("0.007", false),
        ("0.106", false),
        ("0.376", false),
        ("4", true),
        ("0.0064", false),
        ("0.04", true),
    ] {
        check(&digits(code), is_unequal, 12_000);
    }
}

#[test]
fn sparse_games_agree_past_their_last_rare_heaps() {
    check(&[0, 6], false, 42_000);
    check(&[4], true, 42_000);
}

#[test]
fn a_period_is_least_and_holds_beyond_what_proved_it() {
    let mut found = 0;
    for number in 0..1024u32 {
        let digits = digits(&format!("{}{:03o}", number / 512 * 4, number % 512));
        let mut heaps = Heaps::new(Code::new(digits.clone()));
        let Some(period) = heaps.find_period(600, &Budget::default()).unwrap() else { continue };
        heaps.extend(3000, &Budget::default()).unwrap();
        // Past the proof, values are copied.
        assert_eq!(heaps.values()[..900], plain(&digits, false, 900));
        let repeats = |from: usize, by: usize| {
            heaps.values()[from..].iter().zip(&heaps.values()[from + by..]).all(|(a, b)| a == b)
        };
        assert!(
            repeats(period.preperiod, period.period)
                && (1..period.period).all(|shorter| !repeats(1000, shorter))
        );
        assert!(period.preperiod == 0 || !repeats(period.preperiod - 1, period.period));
        found += 1;
    }
    assert!(found > 500);
}

#[test]
fn the_theorem_is_not_used_where_it_does_not_hold() {
    for code in [Code::new(digits("0.8")), Code::new(digits("4")).unequal()] {
        assert_eq!(Heaps::new(code).find_period(5000, &Budget::default()), Ok(None));
    }
}

#[test]
fn work_resumes_from_a_checkpoint() {
    let (folder, code) = (tempfile::tempdir().unwrap(), Code::new(digits("0.6")));
    let open = || {
        let mut heaps = Heaps::new(code.clone());
        heaps.keep_checkpoint(&folder.path().join("work")).unwrap();
        heaps
    };
    open().extend(1000, &Budget::default()).unwrap();
    let mut resumed = open();
    assert_eq!(resumed.values().len(), 1000);
    resumed.extend(3000, &Budget::default()).unwrap();
    assert_eq!(resumed.values(), plain(&[0, 6], false, 3000));
}
