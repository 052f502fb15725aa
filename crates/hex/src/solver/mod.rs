//! The solver: who wins a position, and by which moves.
//!
//! It is a proof-number search (`search`, `worker`) in which every result is a
//! set of cells that the winner needs (`proof`), and is lent to other positions
//! (`library`). Each new position has its dead and captured cells filled in
//! (`inferior`), the opponent's threats found (`connections`), and the moves that
//! meet them all (`must_play`) put in order (`guide`, `prospect`). Only the first
//! three can decide anything; order costs only time.

mod analyst;
mod board;
mod carriers;
mod connections;
#[cfg(any(test, feature = "fitting"))]
pub mod fitting;
mod gains;
mod graph;
mod guide;
mod inferior;
mod lanes;
mod library;
mod must_play;
mod node;
mod pairs;
mod path;
mod processor;
mod proof;
mod prospect;
mod ring;
mod search;
mod set;
mod table;
#[cfg(test)]
mod tests;
mod worker;

use grundy_core::{Budget, Error, ErrorKind, Player, Result};

use self::search::Search;
use crate::{Cell, MAX_SIDE, Method, Position, Solved, pairing};

/// On a larger empty square board, finding one winning move takes too long to
/// try unasked.
const MOST_SIDE_FOR_A_MOVE: usize = 8;
/// Nobody has solved every opening of a larger board.
const MOST_SIDE_FOR_ALL_MOVES: usize = 9;

/// A proof, whatever the width of the board's bit sets.
struct Finding {
    winner: Player,
    /// The winner's first move; `None` if it does not matter.
    key: Option<Cell>,
    /// The empty cells that the winner needs.
    carrier: Vec<Cell>,
}

trait Engine: Send {
    fn solve(&mut self, position: &Position, mover: Player, budget: &Budget) -> Result<Finding>;

    /// After a search that was cut short: the moves that may still win.
    fn open_moves(&self, position: &Position, mover: Player) -> Vec<Cell>;

    fn analysed(&self) -> u64;
}

/// Solves positions, and remembers its work while the board's shape is the same.
#[derive(Default)]
pub struct HexSolver {
    engine: Option<((usize, usize), Box<dyn Engine>)>,
}

impl HexSolver {
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether `mover` wins by moving first. A finished game is won by the
    /// player who has joined their edges.
    pub fn solve(&mut self, position: &Position, mover: Player, budget: &Budget) -> Result<Solved> {
        if let Some(winner) = position.winner() {
            return Ok(Solved {
                wins: winner == mover,
                winning_move: None,
                method: Method::GameOver,
            });
        }
        if let Some((winner, answer)) = pairing::winner(position, mover) {
            let wins = winner == mover;
            let winning_move = wins.then(|| position.finishing_move(mover).or(answer)).flatten();
            return Ok(Solved { wins, winning_move, method: Method::Pairing });
        }
        if !position.is_blank() {
            return self.search(position, mover, budget);
        }
        let stolen = Solved { wins: true, winning_move: None, method: Method::Stealing };
        if position.rows() > MOST_SIDE_FOR_A_MOVE {
            return Ok(stolen);
        }
        match self.search(position, mover, budget) {
            Err(error) if error.kind() != ErrorKind::Cancelled => Ok(stolen),
            result => result,
        }
    }

    fn search(&mut self, position: &Position, mover: Player, budget: &Budget) -> Result<Solved> {
        let winning_move = match position.finishing_move(mover) {
            Some(cell) => Some(cell),
            None => {
                let finding = self.engine(position).solve(position, mover, budget)?;
                let any_move =
                    || finding.carrier.first().copied().or(position.empty_cells().next());
                finding.key.or_else(any_move).filter(|_| finding.winner == mover)
            }
        };
        Ok(Solved { wins: winning_move.is_some(), winning_move, method: Method::Search })
    }

    /// Every move with which `mover` wins, row by row.
    pub fn winning_moves(
        &mut self,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<Vec<Cell>> {
        let mut verdict = self.solve(position, mover, budget)?;
        if verdict.method == Method::Stealing {
            let side = position.rows();
            if side > MOST_SIDE_FOR_ALL_MOVES {
                let message = format!(
                    "the winning moves of the empty {side} × {side} board are out of reach"
                );
                return Err(Error::unsettled(message).with_help(
                    "the first player wins, by strategy stealing, which names no move",
                ));
            }
            verdict = self.search(position, mover, budget)?;
        }
        let Some(known) = verdict.winning_move else {
            return Ok(Vec::new());
        };
        // A stone never hurts, so one who could afford to pass cannot go wrong.
        if !self.solve(position, mover.opponent(), budget)?.wins {
            return Ok(position.legal_moves());
        }
        let mut winning = vec![known];
        let mut untried = position.legal_moves();
        untried.retain(|&cell| cell != known);
        let is_symmetric = position
            .cells()
            .all(|cell| position.stone(cell) == position.stone(position.turned(cell)));
        while let Some(cell) = untried.pop() {
            budget.check()?;
            if is_symmetric && winning.contains(&position.turned(cell)) {
                winning.push(cell);
                continue;
            }
            let after = position.after(mover, cell);
            let finding = self.engine(position).solve(&after, mover.opponent(), budget)?;
            if finding.winner == mover {
                winning.push(cell);
            } else {
                let is_needed = |cell: Cell| finding.carrier.contains(&cell);
                untried.retain(|&cell| {
                    is_needed(cell) && (!is_symmetric || is_needed(position.turned(cell)))
                });
            }
        }
        winning.sort_unstable();
        Ok(winning)
    }

    /// How many positions were analysed since the board's shape last changed.
    pub fn analysed(&self) -> u64 {
        self.engine.as_ref().map_or(0, |(_, engine)| engine.analysed())
    }

    /// The moves that no search has ruled out; all of them if it rules out all.
    pub(crate) fn open_moves(&mut self, position: &Position, mover: Player) -> Vec<Cell> {
        let moves = self.engine(position).open_moves(position, mover);
        if moves.is_empty() { position.legal_moves() } else { moves }
    }

    fn engine(&mut self, position: &Position) -> &mut dyn Engine {
        const WIDEST: usize = (MAX_SIDE * MAX_SIDE).div_ceil(64);
        let shape = (position.rows(), position.cols());
        self.engine.take_if(|(old, _)| *old != shape);
        let make = || -> Box<dyn Engine> {
            match (shape.0 * shape.1).div_ceil(64) {
                1 => Box::new(Search::<1>::new(position)),
                2 => Box::new(Search::<2>::new(position)),
                // Each width is a copy of the search, which a browser would have to download.
                3 if !cfg!(target_family = "wasm") => Box::new(Search::<3>::new(position)),
                _ => Box::new(Search::<WIDEST>::new(position)),
            }
        };
        &mut *self.engine.get_or_insert_with(|| (shape, make())).1
    }
}
