//! Theorems, limits and threads.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use grundy_core::Player::{Left, Right};
use grundy_core::{Budget, ErrorKind, Player};
use grundy_hex::{HexSolver, Method, Position, empty_board};

use crate::{board, names};

fn openings(side: usize, budget: &Budget) -> String {
    let position = Position::empty(side, side).unwrap();
    names(&HexSolver::new().winning_moves(&position, Left, budget).unwrap())
}

#[test]
fn the_winning_openings_are_the_known_ones() {
    assert_eq!(openings(4, &Budget::default()), "d1 c2 b3 a4");
    assert_eq!(openings(5, &Budget::default()), "e1 b2 c2 d2 e2 b3 c3 d3 a4 b4 c4 d4 a5");
}

#[test]
fn threads_change_no_answer() {
    let expected = openings(6, &Budget::default());
    assert_eq!(expected.split(' ').count(), 24);
    assert_eq!(openings(6, &Budget::default().with_threads(4)), expected);
}

/// Weights that do not fit the features change no answer, but take several times as long.
#[test]
fn the_guide_keeps_searches_small() {
    let mut solver = HexSolver::new();
    solver.winning_moves(&Position::empty(6, 6).unwrap(), Left, &Budget::default()).unwrap();
    assert!(solver.analysed() < 8000, "{}", solver.analysed());
}

#[test]
fn empty_boards_are_as_the_theorems_say() {
    for (rows, cols) in [(1, 1), (3, 3), (6, 6), (19, 19), (2, 3), (5, 4), (18, 19), (26, 3)] {
        let position = Position::empty(rows, cols).unwrap();
        let (outcome, method) = empty_board(rows.cmp(&cols));
        for mover in Player::BOTH {
            let verdict = HexSolver::new().solve(&position, mover, &Budget::default()).unwrap();
            assert_eq!(verdict.wins, outcome.first_wins(mover));
            let is_searched = rows == cols && rows < 19;
            assert_eq!(verdict.method, if is_searched { Method::Search } else { method });
            assert_eq!(verdict.winning_move.is_some(), verdict.wins && rows != 19);
        }
    }
}

#[test]
fn all_openings_of_a_large_board_are_refused_at_once() {
    let position = Position::empty(19, 19).unwrap();
    let error = HexSolver::new().winning_moves(&position, Left, &Budget::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsettled);
}

#[test]
fn the_pairing_beats_random_play() {
    let mut random = fastrand::Rng::with_seed(1);
    for (rows, cols, winner) in [(12, 13, Left), (9, 8, Right), (5, 9, Left)].repeat(10) {
        let mut position = Position::empty(rows, cols).unwrap();
        while let Some(cell) = random.choice(position.legal_moves()) {
            position = position.after(winner.opponent(), cell);
            let verdict = HexSolver::new().solve(&position, winner, &Budget::default()).unwrap();
            assert_eq!(verdict.method, Method::Pairing);
            position = position.after(winner, verdict.winning_move.unwrap());
        }
        assert_eq!(position.winner(), Some(winner));
    }
}

#[test]
fn a_finished_game_has_a_winner_and_no_moves() {
    let (position, budget) = (board(".X|X."), Budget::default());
    let verdict = HexSolver::new().solve(&position, Left, &budget).unwrap();
    assert_eq!(
        (verdict.wins, verdict.winning_move, verdict.method),
        (true, None, Method::GameOver)
    );
    assert!(!HexSolver::new().solve(&position, Right, &budget).unwrap().wins);
    assert!(HexSolver::new().winning_moves(&position, Left, &budget).unwrap().is_empty());
}

#[test]
fn a_limit_is_never_an_answer() {
    let hard = Position::from_moves(11, 11, "a2").unwrap();
    let brief = Budget::default().with_time(Duration::from_millis(50)).with_threads(2);
    let cancelled = Budget::default().with_cancel(Arc::new(AtomicBool::new(true)));
    let mut solver = HexSolver::new();
    for (budget, kind) in [(brief, ErrorKind::Time), (cancelled, ErrorKind::Cancelled)] {
        assert_eq!(solver.solve(&hard, Right, &budget).unwrap_err().kind(), kind);
    }
}

#[test]
fn a_search_that_was_cut_short_can_be_taken_up_again() {
    let position = Position::from_moves(6, 6, "a3").unwrap();
    let mut solver = HexSolver::new();
    let slice = || Budget::default().with_time(Duration::from_millis(3)).with_threads(2);
    let verdict =
        std::iter::repeat_with(|| solver.solve(&position, Right, &slice())).flatten().next();
    assert!(!verdict.unwrap().wins);
}
