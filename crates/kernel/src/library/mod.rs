//! Games that no rule file can say, and their theorems by strategy stealing.
//!
//! Each game is modelled here, cell by cell, for boards of every size. What the
//! argument needs of that model is decided; what is cited is said in its file.

mod chomp;
mod hex;

use grundy_core::Budget;
use grundy_expr::{Claim, Expr, Scope};

use crate::theorem::sealed;
use crate::{Checkable, Checked, Decider, Theorem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LibraryGame {
    /// The empty board of `n` × `n`; and for the pairing, of `n` × (`n` + 1).
    Hex,
    /// The whole bar of `rows` × `cols`.
    Chomp,
}

/// A cell's row and column, counted from 1.
pub type Cell = [Expr; 2];

#[derive(Clone, Debug)]
pub struct LibraryStatement {
    pub claim: Claim,
    /// Chomp's winning bites, each on the bars where its condition holds.
    pub openings: Vec<(Expr, Cell)>,
    /// Left wins Hex on `n` × (`n` + 1) by pairing (`r`, `c`) with this cell, where
    /// `r + c ≤ n + 1`.
    pub pairing: Option<Cell>,
}

/// Why the first player could take over any winning strategy of the second.
#[derive(Clone, Debug)]
pub enum Stealing {
    /// This first move does nothing that every other does not do too.
    SpareMove(Cell),
    /// An extra stone never hurts, and taking (`r`, `c`) to this cell exchanges the players.
    Symmetry(Cell),
}

impl sealed::Sealed for LibraryGame {}

impl Checkable for LibraryGame {
    type Statement = LibraryStatement;
    type Certificate = Stealing;

    fn verify(draft: &Theorem<Self>, decider: &mut Decider) -> Checked {
        match draft.game() {
            Self::Hex => hex::verify(draft.statement(), draft.certificate(), decider),
            Self::Chomp => chomp::verify(draft.statement(), draft.certificate(), decider),
        }
    }
}

/// A sentence of a model, which is part of the kernel.
fn sentence(text: &str, names: &[&str]) -> Expr {
    // Within a budget of its own, since the request's may have run out.
    Budget::default()
        .watch(|| Expr::parse_condition(text, &Scope::new(names)))
        .expect("the models are well formed")
}

/// A condition on the cell (`r`, `c`), said of another.
fn of_cell(condition: &Expr, cell: &Cell) -> Expr {
    condition.substitute_all(&["r", "c"], cell)
}
