//! A proved theorem as one file that Lean 4 checks.
//!
//! The file has the game's moves, the chapters of the library in `lean/` that it
//! needs, and the proof. The library's tests for P-positions, values and periods
//! leave statements of plain arithmetic. For each, `certify` finds a case analysis,
//! or `digits` a table, that a checker in the library confirms. Both follow that
//! checker step by step, so what they find is accepted, and if they find nothing, no
//! file is written.

mod boards;
mod certify;
#[cfg(feature = "check")]
pub mod check;
mod digits;
mod game;
mod library;
mod lists;
mod print;
mod steps;
mod term;
mod translate;

use grundy_core::{Budget, Error, Result};
use grundy_kernel::AnyTheorem;

/// The file for a theorem. It is unsettled if some step cannot be written.
pub fn export(theorem: &AnyTheorem, budget: &Budget) -> Result<String> {
    match theorem {
        AnyTheorem::Numbers(theorem) => game::export(theorem, budget),
        AnyTheorem::Library(theorem) => Ok(library::export_library(theorem)),
        AnyTheorem::Draws(theorem) => game::draws::export(theorem, budget),
        AnyTheorem::PileValues(theorem) => game::pile_values::export(theorem, budget),
        AnyTheorem::LikeNim(theorem) => game::like_nim::export(theorem, budget),
        AnyTheorem::Quotient(theorem) => game::quotient::export(theorem, budget),
        AnyTheorem::Lists(theorem) => lists::export(theorem, budget),
        AnyTheorem::Boards(theorem) => boards::export(theorem, budget),
        AnyTheorem::Runs { runs, pile } | AnyTheorem::OneRun { runs, pile } => {
            game::runs::export(runs, pile, budget)
        }
    }
}

fn unexportable(why: impl std::fmt::Display) -> Error {
    Error::unsettled(format!("this theorem cannot be exported to Lean yet: {why}"))
        .with_help("it is proved all the same; leave out --lean to read the proof")
}
