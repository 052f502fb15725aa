//! Who wins a position, by search. A game is a [`Ruleset`]; one position of
//! it, with its type erased, is a [`Board`]. A game with goals or draws is a
//! [`Contest`]. Nothing here names a game.

mod board;
mod bounds;
mod contest;
mod engine;
mod forms;
mod pages;
mod ruleset;
mod saved;
mod solver;
mod value;

pub use board::Board;
pub use bounds::Bounds;
pub use contest::{Contest, ContestSolver, Options, Prospect, Retrograde, Score};
pub use pages::fill_with_zeros;
pub use ruleset::{Atlas, BoardMove, Judgement, Ruleset, Slice};
pub use solver::{BoardSolver, Sum, SumMove, Wanted};
pub use value::{Temper, ValueSolver};
