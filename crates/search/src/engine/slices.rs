//! Winning with one hand tied. A player who gives up every move across some cuts of a
//! board plays a sum of thin slices, whose values can be worked out. Whoever wins that sum
//! wins the board. Lachmann, Moore and Rapaport cut empty rectangles so, in "Who wins
//! Domineering on rectangular boards?"; here each position is cut where that looks best.

use smallvec::SmallVec;

use super::amount::Amount;
use super::hot_sum::HotSum;
use super::stack::{Component, Node};
use super::worker::{Stop, mover};
use super::{Flow, Worker};

/// What a [`crate::Slice`] may cost once so many sums have been searched. Values then
/// take about as long as the search itself.
fn allowance(searched: u64) -> u32 {
    (searched.max(1).ilog2() + 2).max(13)
}

/// The best cut that is known of the lines before some line.
#[derive(Clone, Copy)]
struct Cut {
    mean: i64,
    /// Its last slice.
    start: usize,
    value: Amount,
}

impl Worker<'_> {
    /// Whether Left wins `node` moving first, if slices show it.
    #[inline]
    pub(super) fn verdict_by_slices(&mut self, node: &Node) -> Flow<Option<bool>> {
        // Slices are work too, and a run that may only look positions up does none.
        if !self.traits_of_largest(node).has_slices || self.is_spent() {
            return Ok(None);
        }
        if self.local.allowance < allowance(self.local.searched) {
            self.local.allowance = allowance(self.local.searched);
            // Larger slices may settle a position far above this one.
            if !self.path.is_empty() {
                return Err(Stop::Again(0));
            }
        }
        for is_left in [true, false] {
            if self.wins_sliced(node, is_left)? {
                return Ok(Some(is_left));
            }
        }
        Ok(None)
    }

    fn wins_sliced(&mut self, node: &Node, is_left: bool) -> Flow<bool> {
        let mut sum = HotSum::default();
        sum.push(node.amount.negated_if(!is_left));
        for at in node.parts() {
            let mut part = self.local.stack.parts[at];
            if !is_left {
                part.negate();
            }
            if !self.push_best_cut(&part, &mut sum)? {
                let Some(lower) = part.bounds().lower() else { return Ok(false) };
                sum.push(Amount::at_most(lower));
            }
        }
        self.surely_wins(sum, is_left)
    }

    /// Adds slices of `part` that are together no better for Left, if it can be cut.
    fn push_best_cut(&mut self, part: &Component, sum: &mut HotSum) -> Flow<bool> {
        let allowance = self.local.allowance;
        let mut slices = std::mem::take(&mut self.local.slices);
        let (game, stack) = self.local.game(part.game.index());
        let mark = stack.mark();
        let mut start = stack.words.len() as u32;
        let lines = game.slice(part.words(), mover(part), allowance, stack, &mut slices);
        self.spend(slices.len() * part.width as usize)?;

        let mut cuts: SmallVec<[Option<Cut>; 16]> = smallvec::smallvec![None; lines + 1];
        cuts[0] = Some(Cut { mean: 0, start: 0, value: Amount::ZERO });
        for lines in slices.drain(..) {
            let slice = Component { start, ..*part };
            start += part.width;
            let Some(before) = cuts[lines.start] else { continue };
            let value = self.value_of_slice(&slice)?;
            let mean = before.mean + self.mean(value)?;
            if cuts[lines.end].is_none_or(|best| mean > best.mean) {
                cuts[lines.end] = Some(Cut { mean, start: lines.start, value });
            }
        }
        self.local.slices = slices;
        self.local.stack.restore(mark);

        let mut end = lines;
        while let Some(cut) = cuts[end].filter(|_| end > 0) {
            sum.push(cut.value);
            end = cut.start;
        }
        Ok(end < lines)
    }
}
