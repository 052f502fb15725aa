//! A proved theorem as one file that Lean 4 checks.
//!
//! The file has the game's moves, the chapters of the library in `lean/` that it
//! needs, and the proof. The library's tests for P-positions, values and periods
//! leave statements of plain arithmetic. For each, `certify` finds a case analysis,
//! or `digits` a table, that a checker in the library confirms. Both follow that
//! checker step by step, so what they find is accepted, and if they find nothing, no
//! file is written.

mod certify;
mod digits;
mod game;
mod library;
mod print;
mod steps;
mod term;
mod translate;

pub use game::export;
pub use library::export_library;

use grundy_core::Error;

fn unexportable(why: impl std::fmt::Display) -> Error {
    Error::unsettled(format!("this theorem cannot be exported to Lean yet: {why}"))
        .with_help("it is proved all the same; leave out --lean to read the proof")
}
