use std::time::Duration;

use grundy_core::{Budget, ErrorKind, Outcome, Player};
use grundy_expr::{Env, Expr, Scope};
use grundy_rules::testing::{Features, Minimax, positions, random_rules};
use grundy_rules::{CompiledGame, Condition, RuleSolver, catalogue, octal};
use grundy_values::Arena;

use crate::{game, pile_game};

fn solver(game: &CompiledGame) -> RuleSolver {
    RuleSolver::new(game, &Budget::default())
}

fn named(name: &str) -> RuleSolver {
    solver(&CompiledGame::new(catalogue::find(name).unwrap()).unwrap())
}

#[test]
fn random_games_agree_with_minimax() {
    for seed in 0..400 {
        let game = game(&random_rules(seed, Features::ALL));
        let (rules, mut solver, mut arena) = (game.rules(), solver(&game), Arena::new());
        let mut plain = Minimax::new(rules);
        let edges = if rules.splits() { [9, 3, 1] } else { [60, 6, 3] };
        let mut all = positions(rules.dimension(), edges[rules.dimension() - 1]);
        if seed % 2 == 0 {
            all.reverse();
        }
        for position in all {
            let context = format!("{position:?} of\n{}", rules.text);
            assert_eq!(solver.is_legal(&position), Ok(plain.is_legal(&position)), "{context}");
            if !plain.is_legal(&position) {
                assert!(!solver.outcome(&position).unwrap_err().is_limit());
                continue;
            }
            let outcome = plain.outcome(&position);
            assert_eq!(solver.outcome(&position), Ok(outcome), "{context}");
            for first in Player::BOTH {
                let length = plain.play(std::slice::from_ref(&position), first).1;
                assert_eq!(solver.length(&[&position], first), Ok(length), "{context}");
            }
            if !rules.misere {
                let value = solver.value(&position, &mut arena).unwrap();
                assert_eq!(arena.outcome(value, &Budget::default()), Ok(outcome), "{context}");
            }
            if !rules.misere && rules.is_impartial() {
                assert_eq!(solver.grundy(&position), Ok(plain.grundy(&position)), "{context}");
            }
        }
    }
}

#[test]
fn random_sums_agree_with_minimax() {
    for seed in 400..520 {
        let game = game(&random_rules(seed, Features::ALL));
        let (dimension, mut solver) = (game.rules().dimension(), solver(&game));
        let mut plain = Minimax::new(game.rules());
        let mut all = positions(dimension, [5, 2, 1][dimension - 1]);
        all.retain(|position| plain.is_legal(position));
        for sum in all.windows(2) {
            let [left, right] = Player::BOTH.map(|first| plain.play(sum, first));
            let found = (solver.outcome_of_sum(sum), solver.length(sum, Player::Right));
            let expected = (Ok(Outcome::from_wins(left.0, right.0)), Ok(right.1));
            assert_eq!(found, expected, "{sum:?} of\n{}", game.rules().text);
        }
    }
}

#[test]
fn long_runs_and_far_positions_agree_with_minimax() {
    for lines in [
        "move n - k for k in 1..n / 2",
        "move n - k for k in 3..70\nmove n / 3 if n > 0",
        "move k for k in n / 4..n - 2\nmove n - k for k in 1..60 if n % 7 == 0",
        "move n - k for k in 1..n if k * k <= n",
        "move n - 1 - (n * 2^62 / 2^62) % 3",
        "where n < 300 or n >= 10^12\nmove n - 1\nmove n + 10^12 if n < 300\nends when n == 10^12",
    ] {
        let game = pile_game(lines);
        let (mut solver, mut plain) = (solver(&game), Minimax::new(game.rules()));
        let values: Vec<u32> = (0..250).map(|n| plain.grundy(&[n])).collect();
        for n in (0..250).map(|at| at * 101 % 250) {
            assert_eq!(solver.grundy(&[n]), Ok(values[n as usize]), "{n} of {lines}");
            let is_lost = solver.outcome(&[n]) == Ok(Outcome::Previous);
            assert_eq!(is_lost, values[n as usize] == 0, "{n} of {lines}");
        }
    }
}

#[test]
fn compiled_arithmetic_is_exact() {
    let (names, most) = (["a".to_owned(), "b".to_owned()], i64::MAX as u64);
    let numbers = [0, 1, 2, 3, 5, 9, 49, 97, 1 << 32, most - 1, most, u64::MAX];
    for text in [
        "(a - 4) / (b - 3) < -1",
        "(a - 7) % (b - 3) == 1",
        "a * b > a + b",
        "(a - 3) ** (b % 70 - 1) > 8",
        "(-a - 1 xor b) % 2 == 0",
        "gcd(a - 9, -b) == 3 or abs(-a - 1) == 2",
        "log(a, b) == isqrt(b - 2)",
        "prime(a - 2) and not even(b) and odd(a - 10)",
        "a - 2 divides b - 5",
        "a = 1 (mod b)",
        "a in digits(-b) or a in {b / 2, 5} or b in 2..a",
        "min(a, 10^30) == max(b, -10^30)",
        "(if a > b then a else 1 / a) == 1",
    ] {
        let expr = Expr::parse_condition(text, &Scope::new(&names)).unwrap();
        let compiled = Condition::new(&expr, &names);
        for pair in numbers.iter().flat_map(|&a| numbers.map(|b| [a, b])) {
            assert_eq!(
                compiled.holds(&pair),
                expr.holds(&Env::of(&names, &pair)),
                "{text} {pair:?}"
            );
        }
    }
}

#[test]
fn long_play_and_long_runs_cost_a_few_steps_a_position() {
    assert_eq!(named("bricks").outcome(&[300_000]), Ok(Outcome::Previous));
    let mut nim = named("nim");
    assert_eq!((nim.grundy(&[100_000]), nim.outcome(&[100_000])), (Ok(100_000), Ok(Outcome::Next)));
    assert!(nim.steps() < 5_000_000, "{}", nim.steps());
    let halving = pile_game("move n / 2 if n > 0");
    assert_eq!(solver(&halving).length(&[[1 << 60]], Player::Left), Ok(61));
}

#[test]
fn known_values_come_out() {
    let mut kayles = solver(&CompiledGame::new(octal("0.77").unwrap()).unwrap());
    let values: Vec<u32> = (0..12).map(|n| kayles.grundy(&[n]).unwrap()).collect();
    assert_eq!(values, [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]);
    let mut arena = Arena::new();
    assert_eq!(named("cutcake").value(&[4, 17], &mut arena), Ok(arena.integer(3)));
}

#[test]
fn a_cycle_is_shown_even_behind_a_winning_move() {
    for (lines, cycle) in [
        ("move n - k for k in 0..2", "g(5) → g(5)"),
        ("move 0 if n > 0\nmove n - 1 if n > 2\nmove 4 if n == 2", "g(4) → g(3) → g(2) → g(4)"),
        ("misere\nmove n and 1 if n > 1", "g(5) → g(5)"),
        ("move (n + 1) % 1000", "(1000 moves in all) → g(4) → g(5)"),
    ] {
        let mut solver = solver(&pile_game(lines));
        for _ in 0..2 {
            let error = solver.outcome(&[5]).unwrap_err();
            assert!(!error.is_limit() && error.message().ends_with(cycle), "{error}");
        }
    }
}

#[test]
fn endless_play_and_huge_searches_stop() {
    for lines in ["move n + 1", "move 2n"] {
        let error = solver(&pile_game(lines)).outcome(&[1]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsettled, "{error}");
    }
    let brief = Budget::default().with_time(Duration::from_millis(20));
    let divisors = pile_game("move n - k for k in 1..n if k divides n");
    assert_eq!(
        RuleSolver::new(&divisors, &brief).grundy(&[1 << 60]).unwrap_err().kind(),
        ErrorKind::Time
    );
    let small = Budget::default().with_memory(8 << 20);
    let error = RuleSolver::new(&pile_game("move n - 1"), &small).outcome(&[1 << 60]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Memory);
}

#[test]
fn faults_in_the_rules_keep_their_place() {
    let error = solver(&pile_game("move n - 1 if 6 / (n - 2) != 0")).outcome(&[4]).unwrap_err();
    assert_eq!((error.message(), error.place().unwrap().line), ("division by zero", 3));
}
