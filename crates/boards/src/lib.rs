//! Rule files for boards and words, compiled to bitboards for one size at a time.
//!
//! `translate` makes the rules a `Description`: rewrites and endings as plain data. From
//! that alone, `derive` finds what makes search fast, and `machine` makes each pattern a few
//! shifts. A game that the last move decides becomes a [`Board`](grundy_search::Board), by a
//! [`BoardMaker`]; one with goals or draws gets a [`Referee`]. Each declines what it cannot
//! hold, which is then left to the interpreter.

mod contests;
mod derive;
mod description;
mod machine;
mod sums;
mod translate;

pub use contests::Referee;
pub use sums::BoardMaker;
