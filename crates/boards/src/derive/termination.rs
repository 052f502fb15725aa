//! Whether play must end.
//!
//! A measure is the number of cells that hold one of some letters, or the sum of their
//! rows or columns. If no rewrite raises a measure, those that lower it can be made only
//! so often, and may be set aside. Play ends if that leaves none.

use crate::description::{Cell, Description, Letters, Rewrite, members};

/// What a cell with one of the letters counts: a constant, and so much for each row and column.
const WEIGHTS: [[i64; 3]; 5] = [[1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

pub fn always_ends(rules: &Description) -> bool {
    let mut open: Vec<&Rewrite> = rules.rewrites.iter().collect();
    loop {
        let before = open.len();
        for letters in 1..rules.every_letter() {
            for weight in WEIGHTS {
                let change = |rewrite: &&Rewrite| greatest_change(&rewrite.cells, letters, weight);
                if open.iter().all(|rewrite| change(rewrite).is_some_and(|change| change <= 0)) {
                    open.retain(|rewrite| change(rewrite) == Some(0));
                }
            }
        }
        if open.is_empty() || open.len() == before {
            return open.is_empty();
        }
    }
}

/// The most that a rewrite adds to a measure, unless that depends on its place.
fn greatest_change(cells: &[Cell], letters: Letters, weight: [i64; 3]) -> Option<i64> {
    let [constant, per_row, per_col] = weight;
    let counts = |letter| i64::from(letters >> letter & 1);
    let (mut total, mut gained) = (0, 0);
    for cell in cells {
        let Some(new) = cell.becomes else { continue };
        let gains = members(cell.fits).map(|old| counts(new) - counts(old));
        let (least, most) = (gains.clone().min()?, gains.max()?);
        if constant == 0 && least != most {
            return None;
        }
        let (row, col) = cell.offset;
        total += most * (constant + per_row * i64::from(row) + per_col * i64::from(col));
        gained += most;
    }
    (constant != 0 || gained == 0).then_some(total)
}
