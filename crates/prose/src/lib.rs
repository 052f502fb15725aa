//! Verdicts as text that a person can read and check.
//!
//! What is stated comes from a theorem of `grundy_kernel`, and the proof from its
//! certificate. A proof is put together from the shape of the theorem and of the moves,
//! never from a game's name. Each reason is put to the decision procedure
//! before it is printed. A step for which no short reason is found says that it
//! rests on a computation, and is listed in the report's `rests_on`.

pub mod automaton;
pub mod boards;
mod cases;
mod claims;
mod derive;
mod doubt;
mod draws;
mod ending;
mod given;
mod halves;
mod induction;
mod joint;
mod library;
mod lists;
pub mod misere;
mod moves;
mod notation;
mod paper;
mod periodic;
mod pile_values;
mod piles;
mod plain;
mod plan;
mod proved;
mod remainders;
mod report;
mod runs;
mod searched;
mod splits;
mod statement;
mod steps;
mod students;
mod unrolled;
mod why;
mod words;
mod writing;

pub use draws::why_drawn_or_not;
pub use lists::why_list;
pub use pile_values::why_worth;
pub use report::{Report, Status, type_fault, value_fault};
pub use runs::what_runs_are;
pub use searched::SearchedClaim;
pub use why::why;
