//! A pairing of cells, each with another a few rows and columns away.

use grundy_expr::term::Offset;
use grundy_expr::{Env, Expr};
use grundy_logic::Formula;

use super::BoardModel;
use super::case::{CELL, any_cell, at};
use super::terms::is_on;
use crate::Checked;
use crate::refusal::require;

/// The first condition that holds of a cell gives the way to its partner. That cell is
/// paired only if it is on the board, and its own way leads back.
#[derive(Clone, Debug)]
pub struct Pairs(pub Vec<(Offset, Expr)>);

/// A formula about a cell, said of the one at `offset` from it.
pub(super) fn shifted(formula: impl Into<Formula>, (down, right): Offset) -> Formula {
    let [row, col] = any_cell();
    at(formula, &[row + down, col + right])
}

impl Pairs {
    /// Each way, with the cells that have their partner that way.
    pub(super) fn ways(&self, model: &BoardModel) -> Checked<Vec<(Offset, Formula)>> {
        let (mut earlier, mut leads) = (Expr::from(false), Vec::new());
        for (way, cells) in &self.0 {
            let is_short = way.0.unsigned_abs().max(way.1.unsigned_abs()) < 1 << 16;
            require(is_short && *way != (0, 0) && is_of_cell(cells, model), "this is no pairing")?;
            leads.push((*way, cells.clone().and(earlier.negated())));
            earlier = earlier.or(cells.clone());
        }
        let paired = |(way, cells): &(Offset, Expr)| {
            let back = leads.iter().filter(|it| it.0 == (-way.0, -way.1)).map(|it| it.1.clone());
            let there = is_on(&any_cell(), model.sides()).and(Expr::any(back));
            (*way, Formula::from(cells).and(shifted(there, *way)))
        };
        Ok(leads.iter().map(paired).collect())
    }

    /// Row by row, the index of each cell's partner. `sizes` has the model's names.
    pub fn partners(
        &self,
        (rows, cols): (usize, usize),
        sizes: &Env,
    ) -> Checked<Vec<Option<usize>>> {
        let mut leads = Vec::new();
        for (cell, env) in each_cell((rows, cols), sizes).enumerate() {
            let mut lead = None;
            for (way, cells) in &self.0 {
                if cells.holds(&env)? {
                    let row =
                        (cell / cols).checked_add_signed(way.0 as isize).filter(|&it| it < rows);
                    let col =
                        (cell % cols).checked_add_signed(way.1 as isize).filter(|&it| it < cols);
                    lead = row.zip(col).map(|(row, col)| row * cols + col);
                    break;
                }
            }
            leads.push(lead);
        }
        Ok((0..leads.len()).map(|at| leads[at].filter(|&it| leads[it] == Some(at))).collect())
    }
}

pub(super) fn is_of_cell(condition: &Expr, model: &BoardModel) -> bool {
    condition.is_condition() && model.is_about(condition, &CELL.map(String::from))
}

/// Row by row, `sizes` with the place of each cell.
pub fn each_cell((rows, cols): (usize, usize), sizes: &Env) -> impl Iterator<Item = Env> {
    (0..rows * cols).map(move |cell| {
        let [row, col] = [cell / cols, cell % cols].map(|it| it as u32 + 1);
        sizes.clone().with(CELL[0], row).with(CELL[1], col)
    })
}
