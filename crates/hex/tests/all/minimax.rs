//! The solver, with all its pruning, against a search that tries every move.

use fastrand::Rng;
use grundy_core::{Budget, Player};
use grundy_hex::{Cell, HexSolver, Position};
use rustc_hash::FxHashMap;

/// Plays until the board is full, which changes no winner. A state is the set
/// of the start's empty cells that each player has taken.
struct Minimax {
    start: Position,
    cells: Vec<Cell>,
    known: FxHashMap<(u32, u32, Player), bool>,
}

impl Minimax {
    fn new(start: &Position) -> Self {
        let cells = start.empty_cells().collect();
        Self { start: start.clone(), cells, known: FxHashMap::default() }
    }

    fn wins(&mut self, own: u32, other: u32, mover: Player) -> bool {
        if let Some(&wins) = self.known.get(&(own, other, mover)) {
            return wins;
        }
        let size = self.cells.len();
        let wins = if (own | other).count_ones() as usize == size {
            let mut full = self.start.clone();
            for (bit, &cell) in self.cells.iter().enumerate() {
                full.set(cell, Some(if own >> bit & 1 == 1 { mover } else { mover.opponent() }));
            }
            full.winner().expect("a full board has a winner") == mover
        } else {
            let mut moves = (0..size).filter(|bit| (own | other) >> bit & 1 == 0);
            moves.any(|bit| !self.wins(other, own | 1 << bit, mover.opponent()))
        };
        self.known.insert((own, other, mover), wins);
        wins
    }

    fn winning_moves(&mut self, mover: Player) -> Vec<Cell> {
        let moves = self.cells.clone().into_iter().enumerate();
        moves.filter(|(bit, _)| !self.wins(0, 1 << bit, mover.opponent())).map(|at| at.1).collect()
    }
}

fn compare(position: &Position, solver: &mut HexSolver) {
    let budget = Budget::default();
    let mut minimax = Minimax::new(position);
    for mover in Player::BOTH {
        let expected = minimax.winning_moves(mover);
        let verdict = solver.solve(position, mover, &budget).unwrap();
        assert_eq!(verdict.wins, !expected.is_empty(), "{mover} first in {position}");
        assert_eq!(verdict.winning_move.is_some(), verdict.wins, "{mover} first in {position}");
        assert!(verdict.winning_move.is_none_or(|cell| expected.contains(&cell)), "{position}");
        let found = solver.winning_moves(position, mover, &budget).unwrap();
        assert_eq!(found, expected, "{mover} first in {position}");
    }
}

/// A position with few empty cells, in which no one stone decides the game.
fn close_position(rows: usize, cols: usize, empty: usize, random: &mut Rng) -> Position {
    loop {
        let mut position = Position::empty(rows, cols).unwrap();
        let mut cells: Vec<Cell> = position.cells().collect();
        random.shuffle(&mut cells);
        let mut left = cells.len();
        for cell in cells {
            let first = Player::BOTH[random.usize(..2)];
            let mut options =
                [first, first.opponent()].into_iter().map(|by| position.after(by, cell));
            let is_open = |next: &Position| {
                let ends =
                    |by| next.empty_cells().any(|cell| next.after(by, cell).winner().is_some());
                next.winner().is_none() && (left > 3 * empty || !Player::BOTH.into_iter().any(ends))
            };
            if let Some(next) = options.find(is_open) {
                (position, left) = (next, left - 1);
            }
            if left == empty {
                return position;
            }
        }
    }
}

fn compare_random(shapes: &[(usize, usize)], empty: usize, count: usize) {
    let mut random = Rng::with_seed(empty as u64);
    for &(rows, cols) in shapes {
        // One solver for all, so that proofs are lent between positions.
        let mut solver = HexSolver::new();
        for _ in 0..count {
            compare(&close_position(rows, cols, empty, &mut random), &mut solver);
        }
    }
}

#[test]
fn every_position_of_the_smallest_boards() {
    for (rows, cols) in [(1, 1), (1, 4), (4, 1), (2, 2), (2, 3), (4, 2), (3, 3)] {
        let mut solver = HexSolver::new();
        let mut position = Position::empty(rows, cols).unwrap();
        for mut code in 0..3_usize.pow((rows * cols) as u32) {
            for cell in position.cells() {
                position.set(cell, Player::BOTH.get(code % 3).copied());
                code /= 3;
            }
            if position.winner().is_none() {
                compare(&position, &mut solver);
            }
        }
    }
}

#[test]
fn close_positions_on_small_boards() {
    compare_random(&[(3, 4), (4, 4), (5, 4), (4, 6), (5, 5), (6, 6)], 11, 60);
}

#[test]
fn close_positions_on_boards_wider_than_a_word() {
    compare_random(&[(9, 9), (13, 13), (15, 14)], 10, 4);
}

#[test]
#[ignore = "slow: minimax over 15 empty cells"]
fn close_positions_with_more_room() {
    compare_random(&[(4, 4), (4, 5), (5, 5), (6, 5), (6, 6), (7, 7)], 15, 25);
}
