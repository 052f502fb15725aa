//! Chomp: the first player wins on every rectangle but the poisoned cell
//! alone, by strategy stealing. Squares and narrow boards also have a move.

use std::sync::OnceLock;

use grundy_core::{Budget, Outcome};
use grundy_expr::{Claim, Env, Expr};
use grundy_kernel::library::{LibraryStatement, Stealing};
use grundy_kernel::{LibraryGame, Theorem};
use num_bigint::{BigInt, BigUint};

pub(super) fn stealing() -> (LibraryStatement, Stealing) {
    let corner = ["rows", "cols"].map(Expr::name);
    let [rows, cols] = &corner;
    let is = |side: &Expr, length: i32| side.clone().equals(length);
    let is_long = |side: &Expr| side.clone().at_least(2);
    let cell = |row: i32, column: i32| [row.into(), column.into()];
    let statement = LibraryStatement {
        claim: Claim::Type(Outcome::Previous, is(rows, 1).and(is(cols, 1))),
        openings: vec![
            (is(rows, 1).and(is_long(cols)), cell(1, 2)),
            (is(cols, 1).and(is_long(rows)), cell(2, 1)),
            (rows.clone().equals(cols).and(is_long(rows)), cell(2, 2)),
            (is(rows, 2).or(is(cols, 2)), corner.clone()),
        ],
        pairing: None,
    };
    (statement, Stealing::SpareMove(corner))
}

/// The cell to bite on a whole rectangle, as a row and a column counted from
/// 1, for the shapes whose opening the theorem gives.
pub fn known_bite(rows: &BigUint, cols: &BigUint) -> Option<(BigUint, BigUint)> {
    static THEOREM: OnceLock<Theorem<LibraryGame>> = OnceLock::new();
    if THEOREM.get().is_none() {
        let checked = super::theorem(LibraryGame::Chomp, &Budget::default()).ok()?;
        THEOREM.get_or_init(|| checked);
    }
    let env = Env::of(&["rows", "cols"], &[rows, cols].map(|side| BigInt::from(side.clone())));
    let openings = &THEOREM.get()?.statement().openings;
    let (_, [row, column]) = openings.iter().find(|(bars, _)| bars.holds(&env) == Ok(true))?;
    let number = |term: &Expr| term.evaluate(&env).ok()?.to_biguint();
    Some((number(row)?, number(column)?))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn bite(board: &[usize], row: usize, column: usize) -> Vec<usize> {
        let left = |(index, &length): (usize, &usize)| match index + 1 >= row {
            true => length.min(column - 1),
            false => length,
        };
        board.iter().enumerate().map(left).collect()
    }

    fn first_wins(board: &[usize], known: &mut HashMap<Vec<usize>, bool>) -> bool {
        if let Some(&wins) = known.get(board) {
            return wins;
        }
        let cells = (1..=board.len()).flat_map(|row| (1..=board[row - 1]).map(move |c| (row, c)));
        let wins = cells.skip(1).any(|(row, column)| !first_wins(&bite(board, row, column), known));
        known.insert(board.to_vec(), wins);
        wins
    }

    #[test]
    fn the_theorem_and_the_known_bites_agree_with_search() {
        let mut known = HashMap::new();
        for (rows, cols) in (1..=6).flat_map(|rows| (1..=6).map(move |cols| (rows, cols))) {
            let board = vec![cols; rows];
            assert_eq!(first_wins(&board, &mut known), rows * cols > 1);
            let found = known_bite(&rows.into(), &cols.into());
            assert_eq!(found.is_some(), rows * cols > 1 && (rows == cols || rows.min(cols) <= 2));
            if let Some((row, column)) = found {
                let after = bite(&board, row.try_into().unwrap(), column.try_into().unwrap());
                assert!(after != board && !first_wins(&after, &mut known));
            }
        }
    }
}
