//! Rectangles of Chomp, which the first player wins by stealing, and the bars that
//! its two symmetry strategies settle.

use std::cmp::Ordering;

use grundy_core::{Error, Player, Result};
use grundy_games::chomp::Bar;
use grundy_search::{Board, Sum, Wanted};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use crate::analysis::{Analyst, Basis, Finding, Reason};
use crate::part::PartMove;
use crate::position::Position;

pub(super) const NAME: &str = "chomp";
/// A rectangle with more followers than this is not searched for a move.
const MOST_FOLLOWERS: f64 = 3e6;

fn sides(board: &Board) -> Option<(BigUint, BigUint)> {
    Bar::of(board)?.rectangle().map(|(rows, cols)| (rows.clone(), cols.clone()))
}

/// For a bar on its own, in normal play.
pub(super) fn finding(board: &Board) -> Option<Finding> {
    if sides(board).is_some_and(|(rows, cols)| !(rows * cols).is_one()) {
        return Some(Finding::new(true, Stealing(board.clone())));
    }
    by_symmetry(board).map(|moves| Finding::new(!moves.is_empty(), Symmetry(moves)))
}

struct Stealing(Board);

impl Basis for Stealing {
    fn winning_moves(
        &self,
        sum: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        match (symmetric_move(&self.0), wanted) {
            (Some(made), Wanted::One) => Ok(vec![(0, made)]),
            _ if is_worth_searching(&self.0) => {
                Sum::from(self.0.clone()).winning_moves(sum, mover, wanted, analyst)
            }
            (_, Wanted::One) => Ok(Vec::new()),
            (_, Wanted::All) => {
                Err(Error::unsettled("the bar is too large to search for all its winning moves")
                    .with_help("leave out --all-moves to learn who wins"))
            }
        }
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        Ok(Reason::Stealing(
            "If eating only the far corner lost, the reply that beat it could have been played \
             at once, so the first player wins every rectangle but 1 × 1 (`grundy prove chomp`).",
        ))
    }
}

/// All the winning moves.
struct Symmetry(Vec<PartMove>);

impl Basis for Symmetry {
    fn winning_moves(
        &self,
        _: &Position,
        _: Player,
        _: Wanted,
        _: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        Ok(self.0.iter().map(|made| (0, made.clone())).collect())
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        let argument = "An L is P when its arms are equal, and two lines are P when the one with \
                        the poison is longer by one square (`grundy prove chomp`).";
        Ok(Reason::Argument { method: "symmetry".to_owned(), sentences: vec![argument.to_owned()] })
    }
}

/// The winning move that a symmetry gives, at any size.
fn symmetric_move(board: &Board) -> Option<PartMove> {
    let (rows, cols) = sides(board)?;
    let (row, col) = grundy_prove::library::chomp::known_bite(&rows, &cols)?;
    Bar::of(board)?.bite(&(row - 1u8), &(col - 1u8)).map(PartMove::from)
}

/// The winning moves, of which there is at most one, of an L and of a bar that is
/// two squares thick.
fn by_symmetry(board: &Board) -> Option<Vec<PartMove>> {
    let bar = Bar::of(board)?;
    let runs = bar.runs();
    let height = |col: u8| runs.iter().filter(|run| run.0 > col.into()).map(|run| &run.1).sum();
    let (width, rows, second_column): (&BigUint, BigUint, BigUint) =
        (&runs[0].0, height(0), height(1));
    // The long line is to be one square longer than the other.
    let two_lines = |long: &BigUint, short: &BigUint| match long.cmp(&(short + 1u8)) {
        Ordering::Equal => None,
        Ordering::Less => Some((BigUint::one(), short - 1u8)),
        Ordering::Greater => Some((BigUint::ZERO, short + 1u8)),
    };
    let bite = match bar.two_rows() {
        Some((top, bottom)) => two_lines(top, bottom),
        None if *width == 2u8.into() => {
            two_lines(&rows, &second_column).map(|(col, row)| (row, col))
        }
        None if second_column.is_one() => match width.cmp(&rows) {
            Ordering::Equal => None,
            Ordering::Less => Some((width.clone(), BigUint::ZERO)),
            Ordering::Greater => Some((BigUint::ZERO, rows)),
        },
        None => return None,
    };
    bite.map(|(row, col)| bar.bite(&row, &col).map(PartMove::from)).into_iter().collect()
}

fn is_worth_searching(board: &Board) -> bool {
    let Some((rows, cols)) = sides(board) else { return true };
    let [short, long] =
        [(&rows).min(&cols), (&rows).max(&cols)].map(|side| side.to_u16().unwrap_or(u16::MAX));
    // A follower is a staircase, and there are (rows + cols choose rows) of those.
    let followers: f64 = (1..=short).map(|step| 1.0 + f64::from(long) / f64::from(step)).product();
    followers <= MOST_FOLLOWERS
}
