//! What a rewrite does where it fits.

use grundy_games::Bits;

use super::planes::{Planes, with_letter};
use super::shape::{Arm, Shape, ShapeMaker};
use crate::description::{Cell, Place, Rewrite, WALL};

/// A shape, with all that each player may do where it fits.
pub struct Spot<B> {
    pub shape: Shape<B>,
    pub changes: [Vec<Change<B>>; 2],
    /// How far from the anchor lie the cells that are sure to turn into walls.
    pub used_up: [Vec<i32>; 2],
}

/// Its cells are those of an anchor at bit 0, and turn round the ends of the word.
#[derive(PartialEq)]
pub struct Change<B> {
    changed: B,
    letters: Planes<B>,
    /// Cells that become walls, and may be beyond the edge.
    walled: Vec<Arm<B>>,
    /// With the anchor's offset.
    pub guard: Option<(usize, Place)>,
}

impl<B: Bits> Change<B> {
    #[inline]
    pub fn made(&self, planes: &Planes<B>, anchor: B) -> Planes<B> {
        let bit = anchor.first() as i32;
        let mut changed = self.changed.rotated(bit);
        for arm in &self.walled {
            changed = changed | (anchor & arm.inside).rotated(arm.places);
        }
        std::array::from_fn(|at| planes[at] & !changed | self.letters[at].rotated(bit))
    }
}

/// The first cell that must be on the board; one that changes, if any such does.
pub fn anchor(cells: &[Cell]) -> Option<Place> {
    let inside = cells.iter().filter(|cell| cell.is_inside());
    inside.min_by_key(|cell| cell.becomes.is_none()).map(|cell| cell.offset)
}

pub fn spots<B: Bits>(rewrites: &[Rewrite], maker: &mut ShapeMaker<B>) -> Option<Vec<Spot<B>>> {
    let mut spots: Vec<Spot<B>> = Vec::new();
    for Rewrite { mover, cells, only_at, guard } in rewrites {
        let anchor = anchor(cells)?;
        let shape = maker.shape(cells, anchor, only_at.as_deref())?;
        if shape.fits_nowhere() {
            continue;
        }
        let guard = guard.map(|guard| (guard, anchor));
        let mut change =
            Change { changed: B::NONE, letters: [B::NONE; _], walled: Vec::new(), guard };
        for (cell, letter) in cells.iter().filter_map(|cell| Some((cell, cell.becomes?))) {
            let arm = maker.arm(anchor, cell.offset);
            if cell.is_inside() {
                let bit = B::only(0).rotated(arm.places);
                change.changed = change.changed | bit;
                change.letters = with_letter(change.letters, bit, letter);
            } else {
                change.walled.push(arm);
            }
        }
        let at = spots.iter().position(|spot| spot.shape == shape).unwrap_or_else(|| {
            spots.push(Spot { shape, changes: Default::default(), used_up: Default::default() });
            spots.len() - 1
        });
        let used_up = cells.iter().filter(|cell| cell.is_inside() && cell.becomes == Some(WALL));
        let used_up = used_up.map(|cell| maker.arm(anchor, cell.offset).places);
        spots[at].used_up[*mover as usize].extend(used_up);
        let changes = &mut spots[at].changes[*mover as usize];
        if !changes.contains(&change) {
            changes.push(change);
        }
    }
    Some(spots)
}
