//! Who wins a position, by search. A game is a [`Ruleset`]; one position of
//! it, with its type erased, is a [`Board`]. Nothing here names a game.

mod board;
mod bounds;
mod engine;
mod forms;
mod ruleset;
mod saved;
mod solver;
mod value;

pub use board::Board;
pub use bounds::Bounds;
pub use ruleset::{BoardMove, Judgement, Ruleset};
pub use solver::{BoardSolver, Sum, SumMove, Wanted};
pub use value::ValueSolver;
