//! What a position looks like: a board, piles of chips, or just its text.

use grundy_draw::{Grid, Picture, Square};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::CompiledGame;

const MAX_SIDE: usize = 30;
const MAX_CHIPS: usize = 60;

impl CompiledGame {
    pub fn picture(&self, position: &[BigInt]) -> Picture {
        let rules = self.rules();
        let sizes = |allowed: std::ops::RangeInclusive<usize>| -> Option<Vec<usize>> {
            position
                .iter()
                .map(|size| size.to_usize().filter(|size| allowed.contains(size)))
                .collect()
        };
        let drawn = if rules.is_board() {
            sizes(1..=MAX_SIDE).map(|sides| {
                let down = usize::from(rules.position[0].eq_ignore_ascii_case("width"));
                Picture::Grid(Grid::from_fn(sides[down], sides[1 - down], |_, _| Square::Cake))
            })
        } else {
            let is_piles = rules.dimension() == 1 || rules.is_piles();
            sizes(0..=MAX_CHIPS).filter(|_| is_piles).map(Picture::Piles)
        };
        drawn.unwrap_or_else(|| Picture::Text(rules.position_text(position)))
    }
}
