//! The rules of a board of one size, compiled to bitboards.
//!
//! A [`Description`] is rewrites and endings as plain data. From it alone, `derive`
//! finds what makes search fast, and `machine` makes each pattern a few shifts. A
//! game that the last move decides becomes a [`Board`](grundy_search::Board), by
//! [`BoardMaker`]; one with goals or draws gets a [`Referee`]. Each declines what it
//! cannot hold, which is then left to the interpreter.

mod contests;
mod derive;
mod description;
mod machine;
mod sums;

pub use contests::Referee;
pub use description::{
    Cell, Condition, Description, Ending, Interpreter, Letter, Letters, MOST_LETTERS, Pattern,
    Place, Rewrite, Upshot, WALL,
};
pub use sums::BoardMaker;
