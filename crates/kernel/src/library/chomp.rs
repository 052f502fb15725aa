//! Chomp. Decided: on 1 × 1 there is no bite; on every other bar the spare bite eats
//! only what every bite eats; and each opening leaves a shape that an induction shows
//! to be lost. Cited: that stealing then wins (Gale, 1974), and that the two small
//! games below are Chomp on those shapes.

use grundy_core::Outcome;
use grundy_expr::{Claim, Expr};
use grundy_logic::Formula;
use grundy_rules::Rules;

use super::{Cell, LibraryStatement, Stealing, of_cell, sentence};
use crate::conditions::{position, speaks_of, total};
use crate::refusal::require;
use crate::{Certificate, Checked, Decider, Refusal, Solution, Statement, check};

/// The cells beside the poisoned one, in its row and in its column; and its P-positions.
const ARMS: [&str; 2] = [
    "game arms\nposition (a, b)\nmove (k, b) for k in 0..a - 1\nmove (a, k) for k in 0..b - 1",
    "a == b",
];
/// The lengths of two rows.
const TWO_ROWS: [&str; 2] = [
    "game rows\nposition (a, b)\nwhere a >= 1 and a >= b\n\
     move (k, min(k, b)) for k in 1..a - 1\nmove (a, k) for k in 0..b - 1",
    "a == b + 1",
];
/// Of the cells of a bar, those that make a P-position of one of those games.
const LOST_SHAPES: [&str; 3] = [
    "min(r, c) == 1 and max(r, c) <= min(rows, cols)",
    "rows == 2 and (r == 1 or c < cols)",
    "cols == 2 and (c == 1 or r < rows)",
];

fn says(text: &str) -> Expr {
    sentence(text, &["rows", "cols", "r", "c"])
}

/// That a bite at `cell` eats (`r`, `c`).
fn eats([row, column]: &Cell) -> Expr {
    Expr::name("r").at_least(row).and(Expr::name("c").at_least(column))
}

pub(super) fn verify(
    statement: &LibraryStatement,
    stealing: &Stealing,
    decider: &mut Decider,
) -> Checked {
    let (
        LibraryStatement { claim: Claim::Type(Outcome::Previous, losing), openings, pairing: None },
        Stealing::SpareMove(spare),
    ) = (statement, stealing)
    else {
        return Err(Refusal::Unfit("Chomp's P-positions are found by a spare move"));
    };
    let terms = openings.iter().flat_map(|(bars, bite)| bite.iter().chain([bars]));
    let is_of_bar = |expr| speaks_of(expr, &["rows", "cols"].map(String::from));
    require(terms.chain(spare).chain([losing]).all(is_of_bar), "this is not about the bar")?;
    let (bar, cell) = (says("rows >= 1 and cols >= 1"), says("r in 1..rows and c in 1..cols"));
    let bite = cell.clone().and(says("r + c > 2"));
    decider.follows(&bar.clone().and(losing.clone()), &bite.negated())?;
    let winning = bar.clone().and(losing.negated());
    decider.follows(&winning, &of_cell(&bite, spare))?;
    let other = ["#r", "#c"].map(Expr::name);
    decider.follows(
        &Expr::all([winning, of_cell(&bite, &other), cell.clone(), eats(spare)]),
        &eats(&other),
    )?;

    for [text, losing] in [ARMS, TWO_ROWS] {
        let rules = Rules::parse(text, None)?;
        let statement = Statement::of(Solution::Losing(sentence(losing, &["a", "b"])));
        let measure = vec![total(position(&rules))];
        check(&rules, statement, Certificate::Induction { measure, moves: Vec::new() }, decider)?;
    }
    for (bars, opening) in openings {
        let here = bar.clone().and(bars.clone());
        decider.follows(&here, &of_cell(&bite, opening))?;
        let leaves = |shape: &str| {
            let agrees = Formula::from(says(shape)).iff(eats(opening).negated());
            Formula::for_all(["r", "c"], Formula::from(&cell).implies(agrees))
        };
        decider.valid(&Formula::from(here).implies(Formula::any(LOST_SHAPES.map(leaves))))?;
    }
    Ok(())
}
