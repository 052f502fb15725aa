//! What is known of a position, and how.

use std::cmp::Ordering;
use std::fmt;

use grundy_core::Outcome;

use crate::Cell;

/// How a position was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A player has joined their edges.
    GameOver,
    /// The first player wins on an empty square board. This names no move.
    Stealing,
    /// The player with the shorter way answers each stone on its partner cell.
    Pairing,
    Search,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::GameOver => "the game is over",
            Self::Stealing => "strategy stealing",
            Self::Pairing => "pairing strategy",
            Self::Search => "proof-number search",
        })
    }
}

/// The result for the player who moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solved {
    pub wins: bool,
    /// `None` if the player loses, has won already, or wins by stealing.
    pub winning_move: Option<Cell>,
    pub method: Method,
}

/// The type of an empty board of any size, from how its number of rows compares
/// with its number of columns.
pub fn empty_board(rows_to_cols: Ordering) -> (Outcome, Method) {
    match rows_to_cols {
        Ordering::Less => (Outcome::Left, Method::Pairing),
        Ordering::Equal => (Outcome::Next, Method::Stealing),
        Ordering::Greater => (Outcome::Right, Method::Pairing),
    }
}
