//! The reflections and the half turn of a board, perhaps with two letters exchanged.

use grundy_expr::Expr;
use grundy_expr::term::Letter;
use grundy_logic::Formula;

use super::case::{Case, any_cell, at};
use super::terms::is_letter;
use super::{BoardModel, Hypothesis};
use crate::Checked;
use crate::library::Cell;
use crate::refusal::require;

/// Each is its own inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    HalfTurn,
    LeftRight,
    TopBottom,
    /// In the line from the top left corner. This and the next are for squares.
    Diagonal,
    OtherDiagonal,
    /// Every cell stays.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub flip: Flip,
    pub exchanged: Option<[Letter; 2]>,
}

impl Flip {
    pub fn needs_square(self) -> bool {
        matches!(self, Self::Diagonal | Self::OtherDiagonal)
    }

    /// Where it takes a cell, given that cell's row and column counted from each side.
    pub fn choose<T>(self, [row, col]: [T; 2], [from_bottom, from_right]: [T; 2]) -> [T; 2] {
        match self {
            Self::HalfTurn => [from_bottom, from_right],
            Self::LeftRight => [row, from_right],
            Self::TopBottom => [from_bottom, col],
            Self::Diagonal => [col, row],
            Self::OtherDiagonal => [from_right, from_bottom],
            Self::None => [row, col],
        }
    }

    pub fn image(self, cell: &Cell, sides: &[Expr; 2]) -> Cell {
        self.choose(cell.clone(), [0, 1].map(|at| sides[at].clone() + 1 - &cell[at]))
    }
}

impl Symmetry {
    pub fn letter(self, letter: Letter) -> Letter {
        match self.exchanged {
            Some([a, b] | [b, a]) if letter == a => b,
            _ => letter,
        }
    }

    /// A formula about a cell, said of its image.
    pub(super) fn across(self, formula: impl Into<Formula>, model: &BoardModel) -> Formula {
        at(formula, &self.flip.image(&any_cell(), model.sides()))
    }

    /// That it takes the board to itself.
    pub(super) fn suits(self, model: &BoardModel) -> Checked<Hypothesis> {
        let are_letters = self.exchanged.iter().flatten().all(|it| model.letters().contains(it));
        require(are_letters, "the board has no such letter")?;
        let [rows, cols] = model.sides().clone();
        let fits = if self.flip.needs_square() { rows.equals(cols) } else { true.into() };
        Ok(Hypothesis::new(fits, "the board is not a square"))
    }

    /// The cells whose letter, which is the number `letter`, goes to that of their image.
    pub(super) fn keeps(self, letter: &Expr, model: &BoardModel) -> Formula {
        let is = |it: Letter| is_letter(letter, it);
        Formula::any(model.letters().map(|it| is(it).and(self.across(is(self.letter(it)), model))))
    }

    /// That wherever `case` applies to a board, `image` applies to that board's image, and
    /// writes the image of what `case` writes. Its values may use the names of `case`.
    pub fn takes(self, case: &Case, image: &Case, model: &BoardModel) -> Formula {
        let alike = model.letters().map(|letter| {
            let [forbids, writes] = [Case::forbids, Case::writes]
                .map(|part| self.across(part(image, self.letter(letter)), model));
            forbids.implies(case.forbids(letter)).and(writes.iff(case.writes(letter)))
        });
        case.always(image.when.clone().and(model.everywhere(Formula::all(alike))))
    }
}
