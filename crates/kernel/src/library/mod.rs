//! Games that no rule file can say, and their theorems by strategy stealing.
//!
//! Each game is modelled here, cell by cell, for boards of every size. What the
//! argument needs of that model is decided; what is cited is said in its file.

mod chomp;
mod hex;

use grundy_core::{Budget, Outcome};
use grundy_expr::defined::defined;
use grundy_expr::{Claim, Expr, Scope};

use crate::conditions::speaks_of;
use crate::refusal::require;
use crate::theorem::sealed;
use crate::{Checkable, Checked, Decider, Refusal, Theorem};

const SIDES: [&str; 2] = ["rows", "cols"];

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

impl Theorem<LibraryGame> {
    /// Each type, with the whole boards of `rows` × `cols` that have it. In Hex, it is cited
    /// that whoever wins with the shorter way still does when the other's way gets longer.
    pub fn types(&self) -> Vec<(Outcome, Expr)> {
        let (statement, [rows, cols]) = (self.statement(), SIDES.map(Expr::name));
        match (self.game(), statement.claim.expr()) {
            (LibraryGame::Chomp, losing) => {
                vec![(Outcome::Previous, losing.clone()), (Outcome::Next, losing.negated())]
            }
            (LibraryGame::Hex, _) => {
                let shorter = [(Outcome::Left, &rows, &cols), (Outcome::Right, &cols, &rows)];
                let shorter = shorter.map(|(winner, a, b)| (winner, a.clone().less_than(b)));
                let paired = shorter.into_iter().filter(|_| statement.pairing.is_some());
                [(Outcome::Next, rows.clone().equals(&cols))].into_iter().chain(paired).collect()
            }
        }
    }

    /// That `claim` follows, for the boards where `among` holds.
    pub fn implies(&self, among: &Expr, claim: &Claim, decider: &mut Decider) -> Checked {
        let Claim::Type(claimed, condition) = claim else {
            return Err(Refusal::Unfit("the theorem gives no values"));
        };
        let is_of_sides = |expr| speaks_of(expr, &SIDES.map(String::from));
        require(is_of_sides(among) && is_of_sides(condition), "this is not about the board")?;
        let agrees = self.types().into_iter().map(|(actual, boards)| {
            boards.and(if actual == *claimed { condition.clone() } else { condition.negated() })
        });
        let holds = among.negated().or(defined(condition).and(Expr::any(agrees)));
        decider.follows(&sentence("rows >= 1 and cols >= 1", &SIDES), &defined(among).and(holds))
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
