//! Whether the player to move in a [`Contest`] can reach an aim.
//!
//! An aim takes the place of a sum's number, with its sign changed: the lower
//! the aim, the easier it is reached. So the table's facts serve as they are.

use std::ops::Range;

use grundy_walk::Verdict;

use super::amount::Amount;
use super::partizan::known;
use super::stack::Node;
use super::{Flow, Worker};
use crate::{Contest, Score};

impl Worker<'_> {
    pub fn reaches(&mut self, contest: &dyn Contest, position: &[u64], aim: Score) -> Flow<bool> {
        let words = &mut self.local.stack.words;
        let place = words.len()..words.len() + position.len();
        words.extend(position);
        self.reaches_from(contest, &self.contest_node(place, aim, 0))
    }

    #[inline]
    fn contest_node(&self, position: Range<usize>, aim: Score, promise: i32) -> Node {
        let key = self.local.stack.key_of_contest(position);
        let amount = Amount::ZERO.plus((-aim.0).into());
        Node { first_part: 0, end_part: 0, amount, key, promise }
    }

    fn reaches_from(&mut self, contest: &dyn Contest, node: &Node) -> Flow<bool> {
        loop {
            if let Some(reaches) = self.recall_verdict(node) {
                return Ok(reaches);
            }
            let searched = self.claiming(node.ticket(), |this| {
                let before = this.positions - 1;
                let reaches = this.search_contest(contest, node)?;
                let learn = |facts| known::with(facts, node.amount.number, reaches);
                // A good move that was seen at a glance is cheaper to see again than to keep.
                if !reaches || this.positions - before > 1 || this.path.len() == 1 {
                    this.remember(&node.key, this.positions - before, learn);
                }
                Ok(reaches)
            });
            if let Some(reaches) = searched? {
                return Ok(reaches);
            }
        }
    }

    fn search_contest(&mut self, contest: &dyn Contest, node: &Node) -> Flow<bool> {
        let (aim, local) = (Score(-node.amount.number as i32), &mut *self.local);
        local.options.clear();
        let position = local.stack.whole(&node.key).body;
        let mut prospect = contest.survey(position, aim, &mut local.options)?;
        let (width, moves) = (position.len(), local.options.promises.len());
        self.spend((moves + 1) * width)?;
        if moves > 0 {
            // Play goes on after each option, so for two moves at least.
            prospect.least = prospect.least.max(Score::after(2, Verdict::Loss));
            prospect.most = prospect.most.min(Score::after(2, Verdict::Win));
        }
        if let Some(reaches) = prospect.reaches(aim) {
            return Ok(reaches);
        }
        let (first, start) = (self.local.stack.nodes.len(), self.local.stack.words.len());
        self.local.stack.words.extend(&self.local.options.words);
        for at in 0..moves {
            let place = start + at * width..start + (at + 1) * width;
            let child = self.contest_node(place, aim.counter(), self.local.options.promises[at]);
            self.prefetch(&child.key);
            self.local.stack.nodes.push(child);
        }
        for at in (first..self.local.stack.nodes.len()).rev() {
            match self.recall_verdict(&self.local.stack.nodes[at]) {
                Some(false) => return Ok(true),
                Some(true) => drop(self.local.stack.nodes.swap_remove(at)),
                None => {}
            }
        }
        self.local.stack.nodes[first..].sort_unstable_by_key(|child| child.promise);
        self.has_losing_child(first, moves, |this, child| this.reaches_from(contest, child))
    }
}
