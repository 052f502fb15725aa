//! Whether Left wins a sum moving first.
//!
//! Moves are first judged at a glance, which may settle them. The rest are then
//! made: split, added up and looked for in the table. Only those that are still
//! open are searched, the most promising first.

use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};

use super::amount::Amount;
use super::game::Setting;
use super::stack::{Candidate, Node};
use super::worker::mover;
use super::{Flow, Worker};
use crate::Bounds;

/// A sum whose bounds tell whether Left wins it moving first, or else its node.
pub type Seen = ControlFlow<bool, Node>;

/// The option of a [`Candidate`] that moves in the amount's number.
const IN_NUMBER: u32 = u32::MAX;

/// An entry's facts: the least number with which Left is known to win, and the
/// greatest with which Left is known to lose. Each is kept in 24 bits, as how
/// much it says, so 0 is no news.
pub(super) mod known {
    const BITS: u32 = 24;
    const MOST: i64 = (1 << BITS) - 1;

    #[inline]
    fn strength(number: i64, wins: bool) -> i64 {
        MOST / 2 + if wins { -number } else { number }
    }

    #[inline]
    pub fn verdict(facts: u64, number: i64) -> Option<bool> {
        let covers = |kept: u64, wins| kept != 0 && strength(number, wins) <= kept as i64;
        if covers(facts >> BITS, true) {
            Some(true)
        } else {
            covers(facts & MOST as u64, false).then_some(false)
        }
    }

    #[inline]
    pub fn with(facts: u64, number: i64, wins: bool) -> u64 {
        let mut sides = [facts & MOST as u64, facts >> BITS];
        let side = &mut sides[usize::from(wins)];
        *side = (strength(number, wins).clamp(0, MOST) as u64).max(*side);
        sides[1] << BITS | sides[0]
    }
}

impl Worker<'_> {
    /// The sum of `amount` and the parts from `first` on, which are all large.
    #[inline]
    pub(super) fn see(&mut self, first: usize, amount: Amount, promise: i32) -> Seen {
        let lead = self.lead(amount);
        let stack = &mut self.local.stack;
        stack.simplify(first);
        let bounds = stack.parts[first..].iter().fold(lead, |sum, part| sum + part.bounds());
        if let Some(wins) = bounds.left_wins_first() {
            return Seen::Break(wins);
        }
        let (first_part, end_part) = (first as u32, stack.parts.len() as u32);
        let key = stack.key_of_sum(amount.rest, first);
        Seen::Continue(Node { first_part, end_part, amount, key, promise })
    }

    #[inline]
    pub(super) fn recall_verdict(&self, node: &Node) -> Option<bool> {
        known::verdict(self.recall(&node.key), node.amount.number)
    }

    pub(super) fn wins(&mut self, node: &Node) -> Flow<bool> {
        loop {
            if let Some(wins) = self.recall_verdict(node) {
                return Ok(wins);
            }
            if let Some(wins) = self.verdict_by_slices(node)? {
                return Ok(wins);
            }
            let searched = self.claiming(node.ticket(), |this| {
                let before = this.positions - 1;
                let wins = this.search(node)?;
                let learn = |facts| known::with(facts, node.amount.number, wins);
                this.remember(&node.key, this.positions - before, learn);
                Ok(wins)
            });
            if let Some(wins) = searched? {
                return Ok(wins);
            }
        }
    }

    fn search(&mut self, node: &Node) -> Flow<bool> {
        self.refuse_cycles(node.parts())?;
        self.local.searched += 1;
        let stack = &self.local.stack;
        let (first, first_list, first_node) =
            (stack.candidates.len(), stack.lists, stack.nodes.len());
        if self.glance(node)? {
            return Ok(true);
        }
        let end = self.local.stack.candidates.len();
        let order = |one: &Candidate| (Reverse(one.promise), one.part, one.option);
        let trusts_glance = self.traits_of_largest(node).trusts_glance && first < end;
        if trusts_glance {
            let candidates = &mut self.local.stack.candidates;
            let best = (first..end).min_by_key(|&at| order(&candidates[at])).unwrap_or(first);
            candidates.swap(first, best);
            let wins = match self.make(node, self.local.stack.candidates[first], first_list)? {
                Seen::Break(answer) => !answer,
                Seen::Continue(child) => !self.wins(&child)?,
            };
            if wins {
                return Ok(true);
            }
        }
        let others = first + usize::from(trusts_glance)..end;
        self.local.stack.candidates[others.clone()].sort_unstable_by_key(order);
        if self.make_moves(node, others, first_list, trusts_glance)? {
            return Ok(true);
        }
        self.has_losing_child(first_node, end - first, Self::wins)
    }

    /// Searches the nodes from `first_node` on, the last first, until `wins` fails of one.
    /// They are what is left of so many `moves`.
    #[inline]
    pub(super) fn has_losing_child(
        &mut self,
        first_node: usize,
        moves: usize,
        wins: impl Fn(&mut Self, &Node) -> Flow<bool>,
    ) -> Flow<bool> {
        let eldest = self.local.stack.nodes.len();
        // Moves that another thread is searching are left for a second pass.
        for may_wait in [true, false] {
            for at in (first_node..self.local.stack.nodes.len()).rev() {
                let child = self.local.stack.nodes[at];
                self.note_moves(self.local.stack.nodes.len() - first_node, moves);
                if may_wait && at + 1 != eldest && self.is_claimed(child.ticket()) {
                    continue;
                }
                if !wins(self, &child)? {
                    return Ok(true);
                }
                self.local.stack.nodes.swap_remove(at);
            }
        }
        Ok(false)
    }

    /// Whether a move wins at a glance. If none does, those that might have
    /// been pushed, and each part has its list of options.
    #[inline]
    fn glance(&mut self, node: &Node) -> Flow<bool> {
        let reply = self.lead(-node.amount);
        let has_rivals = node.parts().len() > 1 || node.amount != Amount::ZERO;
        for (index, at) in (0..).zip(node.parts()) {
            let part = self.local.stack.parts[at];
            let (list, _) = self.list_options(&part)?;
            let margin = reply + -self.bounds_without(node, at);
            let setting = Setting { mover: mover(&part), margin, part: index };
            let (game, stack) = self.local.game(part.game.index());
            let first = stack.candidates.len();
            if game.glance(list, setting, &mut stack.candidates) {
                return Ok(true);
            }
            let before = if has_rivals {
                game.promise(&stack.words[part.words()], setting.mover)
            } else {
                0
            };
            stack.parts[at].judgement.promise = before;
            for candidate in &mut stack.candidates[first..] {
                candidate.promise = candidate.promise.wrapping_sub(before);
            }
        }
        if node.amount == Amount::ZERO { Ok(false) } else { self.glance_at_amount(node) }
    }

    #[inline]
    fn bounds_without(&self, node: &Node, left_out: usize) -> Bounds {
        let others = node.parts().filter(|&at| at != left_out);
        others.fold(Bounds::ZERO, |sum, at| sum + self.local.stack.parts[at].bounds())
    }

    fn glance_at_amount(&mut self, node: &Node) -> Flow<bool> {
        let amount = node.amount;
        let (parts, before) = (self.bounds_without(node, usize::MAX), self.promise(amount));
        // Beside a game that is not a number, a move in a number is never best.
        let in_number = self.facts(amount.rest).is_number && amount.with_number_moved().is_some();
        let count = self.options(amount.rest)?.len();
        self.spend(count)?;
        for option in (0..count as u32).chain(in_number.then_some(IN_NUMBER)) {
            let after = self.amount_after(amount, option)?;
            match (self.lead(-after) + -parts).left_wins_first() {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => {
                    let gain = self.promise(after).wrapping_sub(before);
                    let promise = if option == IN_NUMBER { i32::MIN } else { gain };
                    let part = node.parts().len() as u32;
                    self.local.stack.candidates.push(Candidate { promise, part, option });
                }
            }
        }
        Ok(false)
    }

    fn amount_after(&mut self, amount: Amount, option: u32) -> Flow<Amount> {
        if option == IN_NUMBER {
            return Ok(amount.with_number_moved().unwrap_or(amount));
        }
        Ok(self.options(amount.rest)?[option as usize].plus(amount.number))
    }

    /// Whether one of these candidates is known to win once it is made. If none
    /// is, those that are still open have been pushed, the most promising last.
    #[inline]
    fn make_moves(
        &mut self,
        node: &Node,
        moves: Range<usize>,
        first_list: usize,
        keeps_order: bool,
    ) -> Flow<bool> {
        let first = self.local.stack.nodes.len();
        for at in moves {
            match self.make(node, self.local.stack.candidates[at], first_list)? {
                Seen::Break(false) => return Ok(true),
                Seen::Break(true) => {}
                Seen::Continue(mut child) => {
                    if keeps_order {
                        child.promise = -(at as i32);
                    }
                    self.prefetch(&child.key);
                    self.local.stack.nodes.push(child);
                }
            }
        }
        self.local.stack.nodes[first..].iter().for_each(|child| self.prefetch_entry(&child.key));
        for at in (first..self.local.stack.nodes.len()).rev() {
            match self.recall_verdict(&self.local.stack.nodes[at]) {
                Some(false) => return Ok(true),
                Some(true) => drop(self.local.stack.nodes.swap_remove(at)),
                None => {}
            }
        }
        self.local.stack.nodes[first..].sort_unstable_by_key(|child| child.promise);
        Ok(false)
    }

    /// The sum after a move, with the players exchanged.
    #[inline]
    fn make(&mut self, node: &Node, chosen: Candidate, first_list: usize) -> Flow<Seen> {
        let parts = &mut self.local.stack.parts;
        let (first, moved) = (parts.len(), node.parts().start + chosen.part as usize);
        for at in node.parts().filter(|&at| at != moved) {
            parts.push(parts[at]);
        }
        let (first_new, is_in_part) = (parts.len(), moved < node.parts().end);
        let amount = if is_in_part {
            let part = parts[moved];
            self.split(&part, first_list + chosen.part as usize, chosen.option as usize)?;
            self.absorb_small(first_new, node.amount)?
        } else {
            self.amount_after(node.amount, chosen.option)?
        };
        let mut promise = self.promise(amount);
        if !is_in_part && chosen.option == IN_NUMBER {
            promise = promise.wrapping_add(i32::MIN / 2);
        }
        for part in &mut self.local.stack.parts[first..] {
            promise = promise.wrapping_add(part.judgement.promise);
            part.negate();
        }
        Ok(self.see(first, -amount, promise))
    }
}
