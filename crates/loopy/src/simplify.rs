//! The simplest form of a stopper: no option is dominated or reversible, and no two nodes
//! are equal. Each step keeps the graph a stopper, and every node's value.

use grundy_core::{Player, Result};
use rustc_hash::FxHashSet;

use crate::Algebra;
use crate::draft::{Draft, sorted};
use crate::store::Form;

impl Algebra<'_> {
    /// The simplest forms of the nodes of one component of a stopper.
    pub(crate) fn simplest(&mut self, mut draft: Draft) -> Result<Vec<Form>> {
        if let [only] = &draft.nodes[..]
            && let Some(short) = self.short_game(only)?
        {
            return Ok(vec![short]);
        }
        // `x + over` is simplest as it stands. To check that would count a large x down.
        if let [[left, right]] = &draft.nodes[..]
            && let ([number], [Form::Open(_)]) | ([Form::Open(_)], [number]) =
                (&left[..], &right[..])
            && self.is_number(*number)
        {
            return self.intern(draft);
        }
        // A node's new options may be what reverses a move to it.
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            for index in 0..draft.nodes.len() {
                for player in Player::BOTH {
                    let options = draft.nodes[index][player as usize].clone();
                    let best = self.undominated(&mut draft, player, options)?;
                    draft.nodes[index][player as usize] = best;
                    let bypassed = self.bypassed(&mut draft, index, player)?;
                    is_changed |= bypassed != draft.nodes[index][player as usize];
                    draft.nodes[index][player as usize] = bypassed;
                }
            }
        }
        self.by_components(&draft, &mut Self::intern)
    }

    /// Of equal options the first stays, so one that is settled is preferred.
    pub(crate) fn undominated(
        &mut self,
        draft: &mut Draft,
        player: Player,
        options: Vec<Form>,
    ) -> Result<Vec<Form>> {
        let mut best: Vec<Form> = Vec::new();
        'options: for option in options {
            self.meter.tick_by(1 + best.len() as u64)?;
            for &other in &best {
                if self.is_as_good(draft, player, other, option)? {
                    continue 'options;
                }
            }
            for other in std::mem::take(&mut best) {
                if !self.is_as_good(draft, player, option, other)? {
                    best.push(other);
                }
            }
            best.push(option);
        }
        Ok(best)
    }

    /// `player`'s options from a node, with each reversible one replaced by the options
    /// from the reply that reverses it.
    pub(crate) fn bypassed(
        &mut self,
        draft: &mut Draft,
        index: usize,
        player: Player,
    ) -> Result<Vec<Form>> {
        let (node, mut pending) =
            (Form::Open(index as u32), draft.nodes[index][player as usize].clone());
        let (mut kept, mut seen) = (Vec::new(), FxHashSet::default());
        'options: while let Some(option) = pending.pop() {
            if !seen.insert(option) {
                continue;
            }
            for reply in self.moves(draft, option, player.opponent())? {
                if self.is_as_good(draft, player, node, reply)? {
                    pending.extend(self.moves(draft, reply, player)?);
                    continue 'options;
                }
            }
            kept.push(option);
        }
        Ok(sorted(kept))
    }
}
