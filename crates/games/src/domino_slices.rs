//! A Domineering board as lines across a player's dominoes. Left, who lays hers down the
//! columns, cuts between rows, which takes no move from Right; and Right cuts between columns.

use grundy_core::Player;
use grundy_search::Slice;

use crate::grid::{Bits, Layout, Lines, own_first};

/// What a cell costs, in eighths, in a slice that is one line thick, two, or more.
const COSTS: [u32; 3] = [2, 5, 7];

#[inline(always)]
pub fn slices<B: Bits>(
    layout: &Layout<B>,
    empty: B,
    player: Player,
    allowance: u32,
    out: &mut Vec<Slice<[B; 1]>>,
) -> usize {
    let frame = layout.frame(empty);
    let (rows, cols) = layout.lines(frame);
    let (lines, others) = own_first(player, rows, cols);
    // Thick slices of long lines are seldom met twice.
    let thickest = ((allowance + 2) / others.count).clamp(3, 8);
    let cells = empty.lowered(frame.corner);
    for start in 0..lines.count {
        let (onward, mut band) = (cells.lowered(start * lines.step), B::NONE);
        for last in 0..thickest.min(lines.count - start) {
            band = band | lines.get(last);
            if (onward & band).count() * COSTS[last.min(2) as usize] <= 8 * allowance {
                let lines = start as usize..(start + last + 1) as usize;
                out.push(Slice { lines, position: [onward & band] });
            }
        }
    }
    lines.count as usize
}

/// The options from the sides inwards, and then from the ends. A player who keeps to
/// one order comes to the same positions by many ways.
#[inline(always)]
pub fn outermost_first<B: Bits>(
    layout: &Layout<B>,
    empty: B,
    player: Player,
    out: &mut Vec<[B; 1]>,
) {
    let dominoes = layout.dominoes(empty, player == Player::Left);
    if dominoes.is_empty() {
        return;
    }
    let frame = layout.frame(empty);
    let (rows, cols) = layout.lines(frame);
    let (along, across) = own_first(player, rows, cols);
    let starts = Lines { count: along.count - 1, ..along };
    let ring = |lines: Lines<B>, depth: u32| lines.get(depth) | lines.get(lines.count - 1 - depth);
    for side in 0..across.count.div_ceil(2) {
        let (mut rest, mut end) = (dominoes.lowered(frame.corner) & ring(across, side), 0);
        while !rest.is_empty() {
            let chosen = rest & ring(starts, end);
            for first in chosen.singles() {
                out.push([empty ^ (first | first.raised(along.step)).raised(frame.corner)]);
            }
            (rest, end) = (rest ^ chosen, end + 1);
        }
    }
}
