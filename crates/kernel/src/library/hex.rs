//! Hex. Decided: the symmetry exchanges the players, and the pairing is a mirror
//! that the chains must cross. Cited: that a full board has exactly one winner, that an
//! extra stone never hurts, and that two chains cannot cross without meeting.

use grundy_core::Outcome;
use grundy_expr::{Claim, Expr};
use grundy_logic::Formula;

use super::{Cell, LibraryStatement, Stealing, of_cell, sentence};
use crate::conditions::speaks_of;
use crate::refusal::require;
use crate::{Checked, Decider, Refusal};

fn says(text: &str) -> Expr {
    sentence(text, &["n", "r", "c", "s", "d"])
}

fn touch(a: &Cell, b: &Cell) -> Expr {
    let near =
        "abs(r - s) <= 1 and abs(c - d) <= 1 and abs(r - s + c - d) <= 1 and (r != s or c != d)";
    says(near).substitute_all(&["r", "c", "s", "d"], &[a.clone(), b.clone()].concat())
}

fn same(a: &Cell, b: &Cell) -> Expr {
    a[0].clone().equals(&b[0]).and(a[1].clone().equals(&b[1]))
}

pub(super) fn verify(
    statement: &LibraryStatement,
    stealing: &Stealing,
    decider: &mut Decider,
) -> Checked {
    let LibraryStatement { claim, openings, pairing } = statement;
    let Stealing::Symmetry(image) = stealing else {
        return Err(Refusal::Unfit("Hex is stolen by a symmetry"));
    };
    let is_first_wins = *claim == Claim::Type(Outcome::Next, true.into());
    require(
        is_first_wins && openings.is_empty(),
        "stealing shows only that the first player wins",
    )?;
    let square = says("r in 1..n and c in 1..n");
    is_mirror(image, &square, &square, decider)?;
    for (from, to) in
        [("r == 1", "c == 1"), ("r == n", "c == n"), ("c == 1", "r == 1"), ("c == n", "r == n")]
    {
        decider.follows(&square.clone().and(says(from)), &of_cell(&says(to), image))?;
    }
    pairing.iter().try_for_each(|partner| verify_pairing(partner, decider))
}

fn verify_pairing(partner: &Cell, decider: &mut Decider) -> Checked {
    let near = says("r >= 1 and c >= 1 and r + c <= n + 1");
    let far = says("r <= n and c <= n + 1 and r + c > n + 1");
    is_mirror(partner, &near, &far, decider)?;
    decider.follows(&near.clone().and(says("c == 1")), &of_cell(&says("r == n"), partner))?;
    // A chain leaves the near triangle for a cell's partner, or for the cell below it.
    let (cell, next) = (["r", "c"].map(Expr::name), ["s", "d"].map(Expr::name));
    let crosses = Expr::all([near, of_cell(&far, &next), touch(&cell, &next)]);
    let is_beside = same(partner, &[cell[0].clone(), cell[1].clone() + 1]);
    decider
        .follows(&crosses, &is_beside.and(same(&next, partner).or(says("s == r + 1 and d == c"))))
}

/// That `image` takes the cells of `from` one to one onto those of `to`, and keeps
/// neighbours together.
fn is_mirror(image: &Cell, from: &Expr, to: &Expr, decider: &mut Decider) -> Checked {
    let names = ["n", "r", "c"].map(String::from);
    require(image.iter().all(|term| speaks_of(term, &names)), "this is no cell")?;
    let (cell, other) = (["r", "c"].map(Expr::name), ["s", "d"].map(Expr::name));
    let other_image = image.clone().map(|term| of_cell(&term, &other));
    let both = Formula::from(from.clone().and(of_cell(from, &other)));
    let has_source = Formula::exists(["r", "c"], from.clone().and(same(image, &other)));
    decider.follows(from, &of_cell(to, image))?;
    decider.all_valid(&[
        Formula::from(of_cell(to, &other)).implies(has_source),
        both.clone().and(same(image, &other_image)).implies(same(&cell, &other)),
        both.implies(Formula::from(touch(&cell, &other)).iff(touch(image, &other_image))),
    ])
}
