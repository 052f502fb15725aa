//! The ways in which cells are paired: along a snake, or by a pattern that repeats.

use grundy_expr::term::Offset;
use grundy_expr::{Expr, Function, Kind, Operator};
use grundy_kernel::boards::{BoardModel, Pairs, Token, any_cell};
use grundy_kernel::library::Cell;

use crate::algebra::simplify;

/// The path from the top left corner, along each row and back along the next; or down each
/// column and up the next. Its cells are paired off in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snake {
    pub is_by_rows: bool,
    pub gap: Gap,
}

/// The cell that a snake passes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    None,
    Token,
    /// The one beside the token in the next line (1) or the one before (−1). It then gets the
    /// token's partner, which is as far from the token along its own line.
    Beside(i64),
}

/// A pairing, as it is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Snake(Snake),
    /// After so many rows and columns.
    Repeating(usize, usize),
}

pub(super) fn even(number: Expr) -> Expr {
    Expr::call(Function::Even, [simplify(&number)])
}

impl Snake {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let gaps = [Gap::None, Gap::Token, Gap::Beside(1), Gap::Beside(-1)];
        [true, false]
            .into_iter()
            .flat_map(move |is_by_rows| gaps.map(|gap| Self { is_by_rows, gap }))
    }

    pub(super) fn pairs(self, token: &Token, model: &BoardModel) -> Pairs {
        let lying = |[row, col]: Cell| if self.is_by_rows { [row, col] } else { [col, row] };
        let ([line, place], [_, length]) = (lying(any_cell()), lying(model.sides().clone()));
        let [own_line, own_place] = lying(token.start.clone());
        let is_at = |down: i64, along: i64| {
            line.clone()
                .equals(own_line.clone() + down)
                .and(place.clone().equals(own_place.clone() + along))
        };
        let (is_light, runs_back) = (even(line.clone() + &place), even(line.clone()));
        let around = |down: i64| {
            let gap_line = own_line.clone() + down;
            let is_nearer = Expr::if_else(
                runs_back.clone(),
                own_place.clone().less_than(&place),
                place.clone().less_than(&own_place),
            );
            let is_before =
                line.clone().less_than(&gap_line).or(line.clone().equals(gap_line).and(is_nearer));
            let leads = Expr::if_else(is_before, is_light.clone(), is_light.negated());
            [leads.clone(), leads.negated()].map(|it| it.and(is_at(down, 0).negated()))
        };
        let (mut ways, [onward, back]) = match self.gap {
            Gap::None => (Vec::new(), [is_light.clone(), is_light.negated()]),
            Gap::Token => (Vec::new(), around(0)),
            Gap::Beside(side) => (
                vec![((-side, side), is_at(side, 0)), ((side, -side), is_at(0, side))],
                around(side),
            ),
        };
        let along = |first: &Expr, second: &Expr| {
            Expr::if_else(runs_back.clone(), second.clone(), first.clone())
        };
        ways.extend([
            ((0, 1), along(&onward, &back).and(place.clone().less_than(length))),
            ((0, -1), along(&back, &onward).and(place.clone().at_least(2))),
            ((1, 0), onward),
            ((-1, 0), back),
        ]);
        let upright = |(way, cells): (Offset, Expr)| {
            (if self.is_by_rows { way } else { (way.1, way.0) }, cells)
        };
        Pairs(ways.into_iter().map(upright).collect())
    }
}

/// `ways` has the way from each cell of the top left block, row by row, if it is paired.
pub(super) fn repeating((rows, cols): (usize, usize), ways: &[Option<Offset>]) -> Pairs {
    let mut pairs: Vec<(Offset, Expr)> = Vec::new();
    for (cell, way) in ways.iter().enumerate().filter_map(|(cell, way)| Some((cell, (*way)?))) {
        let places = any_cell().into_iter().zip([(cell / cols, rows), (cell % cols, cols)]);
        let places = places.filter(|(_, (_, period))| *period > 1);
        let here =
            Expr::all(places.map(|(name, (at, period))| (name % period).equals((at + 1) % period)));
        match pairs.iter_mut().find(|known| known.0 == way) {
            Some((_, cells)) => *cells = cells.clone().or(here),
            None => pairs.push((way, here)),
        }
    }
    Pairs(pairs)
}

impl Layout {
    /// `pairs` is one that this module has made.
    pub fn of(pairs: &Pairs, token: Option<&Token>, model: &BoardModel) -> Self {
        let is_it =
            |snake: &Snake| token.is_some_and(|token| snake.pairs(token, model).0 == pairs.0);
        let [rows, cols] = any_cell().map(|name| {
            let mut period = 1;
            for (_, cells) in &pairs.0 {
                cells.visit(&mut |part| match &part.kind {
                    Kind::Binary(Operator::Remainder, of, by) if **of == name => {
                        period = by.as_number().and_then(|it| it.try_into().ok()).unwrap_or(1);
                    }
                    _ => {}
                });
            }
            period
        });
        Snake::all().find(is_it).map_or(Self::Repeating(rows, cols), Self::Snake)
    }
}
