//! Which of Cram's moves to try first. No simple rule tells which will have the nimber that
//! is sought, so those go first that are the soonest settled.

use crate::grid::{Bits, Frame, Layout};

/// A smaller component is soon settled wherever it is cut.
const LEAST_WITH_A_WAIST: i32 = 19;

/// Grows with the logarithm of the work that a component takes. The weights
/// were fitted on random positions of about thirty cells.
#[inline(always)]
pub fn difficulty<B: Bits>(layout: &Layout<B>, empty: B) -> i32 {
    let (down, across) = (layout.dominoes(empty, true), layout.dominoes(empty, false));
    let (frame, leaves) = (layout.frame(empty), empty & layout.beside_one(empty));
    10 * count(empty) + 30 * (count(down) + count(across))
        - 10 * count(layout.dominoes(down, false))
        + 60 * count(empty & layout.beside(leaves))
        - 50 * count(leaves)
        - 4 * (frame.rows * frame.cols) as i32
        - if count(empty) < LEAST_WITH_A_WAIST { 0 } else { waist(layout, empty, frame) }
}

/// What is saved if few dominoes join two large halves.
#[inline(always)]
fn waist<B: Bits>(layout: &Layout<B>, empty: B, frame: Frame) -> i32 {
    let (cells, is_upright) = (empty.lowered(frame.corner), frame.rows > frame.cols);
    let (rows, cols) = layout.lines(frame);
    let (lines, links) = (if is_upright { rows } else { cols }, layout.dominoes(cells, is_upright));
    let (mut saved, mut before) = (0, 0);
    for at in 0..lines.count - 1 {
        before += count(cells & lines.get(at));
        let smaller = before.min(count(cells) - before);
        saved = saved.max(22 * smaller - 70 * count(links & lines.get(at)));
    }
    saved
}

/// The options, with those first that block a narrow way: their pieces are the likeliest to be known.
#[inline(always)]
pub fn narrows_first<B: Bits>(layout: &Layout<B>, empty: B, out: &mut Vec<[B; 1]>) {
    let (down, across) = (layout.dominoes(empty, true), layout.dominoes(empty, false));
    let squares = layout.dominoes(down, false);
    let narrow_down = down & !squares & !layout.east(squares);
    let narrow_across = across & !squares & !layout.south(squares);
    let narrows =
        (narrow_down | layout.south(narrow_down) | narrow_across | layout.east(narrow_across))
            & !layout.beside_one(empty);
    let early_down = down & (narrows | layout.north(narrows));
    let early_across = across & (narrows | layout.west(narrows));
    for (down, across) in [(early_down, early_across), (down ^ early_down, across ^ early_across)] {
        for first in down.singles() {
            out.push([empty ^ first ^ layout.south(first)]);
        }
        for first in across.singles() {
            out.push([empty ^ first ^ layout.east(first)]);
        }
    }
}

#[inline(always)]
fn count<B: Bits>(cells: B) -> i32 {
    cells.count() as i32
}
