//! All the piles at once, against the search.

use grundy_core::{Budget, ErrorKind};
use grundy_rules::testing::{Features, random_rules};
use grundy_rules::{CompiledGame, RuleSolver, Sweep};
use grundy_values::Arena;

use crate::{game, pile_game};

/// Gives whether the game was swept.
fn check(game: &CompiledGame, end: usize, has_small_values: bool) -> bool {
    let (budget, rules) = (&Budget::default(), game.rules());
    let (sweep, mut solver) = (Sweep { game, end, budget }, RuleSolver::new(game, budget));
    let Some(types) = sweep.types() else { return false };
    let (grundy_values, mut arena) = (sweep.grundy_values(), Arena::new());
    let values = has_small_values.then(|| sweep.values(&mut arena)).flatten();
    assert_eq!(grundy_values.is_some(), rules.is_impartial() && !rules.misere);
    assert_eq!(values.is_some(), has_small_values && !rules.misere);
    for (pile, &found) in types.iter().enumerate() {
        let (position, text) = (&[pile as u64], &rules.text);
        let is_legal = solver.is_legal(position).unwrap();
        assert_eq!(found, is_legal.then(|| solver.outcome(position).unwrap()), "{pile}: {text}");
        if let Some(found) = &grundy_values {
            let expected = if is_legal { solver.grundy(position) } else { Ok(Sweep::NOT_LEGAL) };
            assert_eq!(Ok(found[pile]), expected, "{pile}: {text}");
        }
        if let Some((places, different)) = &values {
            let expected = is_legal.then(|| solver.value(position, &mut arena).unwrap());
            assert_eq!(different.get(places[pile] as usize), expected.as_ref(), "{pile}: {text}");
        }
    }
    types.len() == end
}

#[test]
fn random_games_agree_with_the_search() {
    let games = (0..300).map(|seed| game(&random_rules(seed, Features::ALL)));
    let is_quick = |game: &CompiledGame| game.rules().moves.iter().all(|it| it.loops.len() < 2);
    let swept = games.filter(|game| is_quick(game) && check(game, 1100, false)).count();
    assert!(swept > 50, "{swept}");
}

/// They go on past the few batches that may be listed a pile at a time.
#[test]
fn every_kind_of_term_and_range_is_swept() {
    for lines in [
        "move n - k for k in {1, 3, 4, 700}",
        "move n - k for k in 1..100",
        "move n - k for k in 1..n / 2\nmove n / 3 if n > 0",
        "move k for k in n - 3..n - 1 if k % 5 != 2",
        "move n - k for k in 1..n if odd(n)\nmove n - k for k in 2..20 if 3 divides n",
        "move n - k for k in n % 17 + 1..n % 40",
        "move n - k * k for k in 1..isqrt(n)",
        "move n - 2^k for k in 0..n",
        "move n - k for k in 1..700 if prime(k) or k in {1, 4}",
        "move n - d for d in digits(n) if d > 0\nmisere",
        "move n / d for d in divisors(n) if d > 1",
        "move n - k for k in {gcd(n, 12, 18), max(2, bit_count(n), n % 7), 1 + (n xor 5) % 4}",
        "where n > 0\nmove n - log(3, n + 2)\nmove n - 1 - abs((40 - n) / 7 % 4)",
        "move if even(n) and not square(n) then n / 2 - 1 else n - 1 - (3n + 1) / (-5) % 3",
        "where n % 7 != 3\nends when n % 11 in 4..5\nmove n - k for k in 1..30",
        "move n - a - b for a in {1, 9}, b in 0..a if a + b != n % 10",
        "left n - k for k in 1..n / 9\nright n - k for k in 3..50\nmisere",
    ] {
        assert!(check(&pile_game(lines), 3000, false), "{lines}");
    }
    for lines in [
        "left n - k for k in {1, 4}\nright n - k for k in {2, 3}\nmove n - 1 if n % 5 == 0",
        "where n != 7\nleft n - k for k in 1..20\nright n - k for k in 1..20\nleft n - 21",
    ] {
        assert!(check(&pile_game(lines), 1100, true), "{lines}");
    }
}

#[test]
fn what_the_search_would_refuse_is_not_swept() {
    let budget = &Budget::default();
    for lines in ["move n - 1 - 0 / (n - 1500)", "move n - k for k in 0..20 if k > 0 or n == 1500"]
    {
        let game = &pile_game(lines);
        assert_eq!(Sweep { game, end: 2000, budget }.types(), None);
        let refusal = RuleSolver::new(game, budget).outcome(&[1500]).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::BadInput);
        assert!(check(game, 1500, false));
    }
}
