//! Boards that are large enough to be cut into slices, or to be given an atlas.

use std::collections::HashMap;

use grundy_core::{Budget, Player, Span};
use grundy_search::{Board, BoardSolver, Sum, ValueSolver};
use grundy_values::{Arena, Dyadic, Value};

use crate::random_board;

fn board(name: &str, rows: u64, cols: u64) -> Board {
    grundy_games::find(name).unwrap().build(&[rows.into(), cols.into()], Span::default()).unwrap()
}

/// A row has 16 bits, and the player to move lays dominoes whose cells are `step` apart.
fn plainly_wins(cells: u128, step: u32, known: &mut HashMap<(u128, u32), bool>) -> bool {
    if let Some(&wins) = known.get(&(cells, step)) {
        return wins;
    }
    let mut dominoes = (0..128 - step).map(|at| (1 | 1 << step) << at);
    let wins = dominoes.any(|it| cells & it == it && !plainly_wins(cells ^ it, 17 - step, known));
    *known.entry((cells, step)).or_insert(wins)
}

#[test]
fn domineering_agrees_with_plain_play() {
    let (mut random, mut solver) = (fastrand::Rng::with_seed(2), BoardSolver::new());
    for round in 0..120 {
        let (rows, cols) = [(5, 5), (4, 6), (6, 4), (3, 9), (2, 12), (8, 3)][round % 6];
        let board = random_board(&mut random, ("domineering", rows, cols, "......#"));
        let text = board.text();
        let Some(picture) = text.split('"').nth(1) else { continue };
        let row = |row: &str| row.bytes().fold(0, |set, it| set << 1 | u128::from(it == b'.'));
        let cells = picture.split('|').fold(0, |set, line| set << 16 | row(line));
        let mut known = HashMap::new();
        for (player, step) in [(Player::Left, 16), (Player::Right, 1)] {
            let wins = solver.wins_first(
                &board.clone().into(),
                player,
                &mut Arena::new(),
                &Budget::default(),
            );
            assert_eq!(wins, Ok(plainly_wins(cells, step, &mut known)), "{board}");
        }
    }
}

/// Each sum is brought close to 0, where a bound that is a little wrong would show.
#[test]
fn close_sums_of_domineering_agree_with_their_values() {
    let (mut random, budget) = (fastrand::Rng::with_seed(4), &Budget::default());
    let (arena, mut values, mut solver) =
        (&mut Arena::new(), ValueSolver::new(), BoardSolver::new());
    let shapes = [(5, 5, "......#"), (4, 6, "........#"), (3, 9, ".......#"), (9, 9, "...####")];
    let others =
        [("domineering", 4, 4, "......#"), ("clobber", 2, 4, "XO"), ("amazons", 2, 5, "...XO")];
    for round in 0..120 {
        let (rows, cols, letters) = shapes[round % 4];
        let mut boards = vec![random_board(&mut random, ("domineering", rows, cols, letters))];
        if round % 5 < 2 {
            boards.push(random_board(&mut random, others[round % 3]).negated());
        }
        let parts: Vec<_> =
            boards.iter().map(|it| values.value(it, arena, budget).unwrap()).collect();
        let total = arena.sum(&parts, budget).unwrap();
        for player in Player::BOTH {
            let stop = arena.stop(total, player, budget).unwrap();
            let nudge = Dyadic::new(random.i64(-1..2), [3, 14][round % 2]);
            let number = arena.number(&nudge - &stop);
            let rest = random.choice([Value::ZERO, Value::ZERO, Value::STAR, -Value::UP]).unwrap();
            let sum =
                Sum { boards: boards.clone(), value: arena.add(number, rest, budget).unwrap() };
            let expected = arena.outcome_of_difference(total, -sum.value, budget);
            assert_eq!(solver.outcome(&sum, arena, budget), expected, "{boards:?}");
        }
    }
}

/// As Bullock's Obsequi finds them.
#[test]
fn domineering_has_its_published_winners() {
    for (rows, cols, left_wins_first) in [
        (6, 7, true),
        (7, 6, false),
        (6, 8, false),
        (7, 8, false),
        (6, 10, true),
        (4, 13, false),
        (7, 9, false),
        (8, 8, true),
    ] {
        let (sum, budget) =
            (board("domineering", rows, cols).into(), Budget::default().with_threads(2));
        let wins = BoardSolver::new().wins_first(&sum, Player::Left, &mut Arena::new(), &budget);
        assert_eq!(wins, Ok(left_wins_first), "{rows} by {cols}");
    }
}

/// As Beling's igsolve finds them.
#[test]
fn cram_has_its_published_values() {
    for (rows, cols, nimber, threads) in
        [(4, 7, 3, 1), (5, 6, 2, 2), (9, 4, 1, 2), (3, 11, 0, 1), (2, 21, 1, 1)]
    {
        let budget = Budget::default().with_threads(threads);
        assert_eq!(
            BoardSolver::new().grundy(&[board("cram", rows, cols)], &budget),
            Ok(nimber),
            "{rows} by {cols}"
        );
    }
}
