//! The statements and certificates of theorems that no procedure finds.

pub mod chomp;

use grundy_core::{Budget, Error, Outcome, Result};
use grundy_expr::{Claim, Expr};
use grundy_kernel::library::{LibraryStatement, Stealing};
use grundy_kernel::{Decider, LibraryGame, Refusal, Theorem, check};

/// The theorem about the game's boards of every size.
pub fn theorem(game: LibraryGame, budget: &Budget) -> Result<Theorem<LibraryGame>> {
    let (statement, stealing) = match game {
        LibraryGame::Hex => hex(),
        LibraryGame::Chomp => chomp::stealing(),
    };
    check(&game, statement, stealing, &mut Decider::new(budget)).map_err(|refusal| match refusal {
        Refusal::Stopped(error) => error,
        _ => Error::unsettled("the theorem's hypotheses could not be checked"),
    })
}

fn hex() -> (LibraryStatement, Stealing) {
    let [n, r, c] = ["n", "r", "c"].map(Expr::name);
    let statement = LibraryStatement {
        claim: Claim::Type(Outcome::Next, true.into()),
        openings: Vec::new(),
        pairing: Some([n.clone() + 1 - &c, n + 2 - &r]),
    };
    (statement, Stealing::Symmetry([c, r]))
}
