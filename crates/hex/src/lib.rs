//! Hex. Left joins the top to the bottom, and Right the left side to the right.
//!
//! ```
//! use grundy_core::{Budget, Player};
//! use grundy_hex::{Position, HexSolver};
//!
//! let position = Position::from_moves(4, 4, "a1")?;
//! let verdict = HexSolver::new().solve(&position, Player::Right, &Budget::default())?;
//! assert!(verdict.wins);
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod cell;
pub mod htp;
mod notation;
mod pairing;
mod play;
mod position;
mod record;
pub mod sgf;
mod solver;
mod verdict;

pub use cell::Cell;
pub use play::{Choice, Quality};
pub use position::{MAX_SIDE, Position};
pub use record::{HexMove, Record};
pub use solver::HexSolver;
#[cfg(feature = "fitting")]
pub use solver::fitting::Fitting;
pub use verdict::{Method, Solved, empty_board};
