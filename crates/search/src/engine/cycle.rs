//! Play that returns to a position would be searched for ever. So whenever the
//! search gets twice as deep as before, it looks for such play.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::game::UNSIZED;
use super::stack::Component;
use super::{Flow, Signed, Worker};

struct Trail {
    path: Vec<Component>,
    on_path: FxHashSet<Vec<u64>>,
    seen: FxHashSet<Vec<u64>>,
    /// How many components to look at.
    limit: usize,
}

impl Worker<'_> {
    /// A game that tells its components' sizes is trusted to end.
    #[inline]
    pub(super) fn refuse_cycles(&mut self, parts: Range<usize>) -> Flow<()> {
        if self.path.len() < self.suspect_depth {
            return Ok(());
        }
        self.suspect_depth *= 2;
        for at in parts {
            let part = self.local.stack.parts[at];
            if part.size == UNSIZED {
                let (on_path, seen) = Default::default();
                let mut walk = Trail { path: Vec::new(), on_path, seen, limit: self.suspect_depth };
                self.walk(part, &mut walk)?;
            }
        }
        Ok(())
    }

    fn walk(&mut self, part: Component, walk: &mut Trail) -> Flow<()> {
        let words = self.local.stack.words[part.words()].to_vec();
        if walk.on_path.contains(&words) {
            let (game, stack) = self.local.game(part.game.index());
            let cycle = walk.path.iter().skip_while(|on| stack.words[on.words()] != words);
            let line: Vec<_> = cycle.chain([&part]).collect();
            let text = |on: &&Component| Ok(game.text(&stack.words[on.words()]));
            return Err(grundy_walk::cycle(&line, text).into());
        }
        if walk.seen.len() >= walk.limit || !walk.seen.insert(words.clone()) {
            return Ok(());
        }
        walk.on_path.insert(words.clone());
        walk.path.push(part);
        let plain = Signed::new(part.game.index(), false);
        for game in [plain, -plain] {
            self.level(|this| {
                let (part, first) = (Component { game, ..part }, this.local.stack.parts.len());
                let (list, count) = this.list_options(&part)?;
                (0..count).try_for_each(|option| this.split(&part, list, option))?;
                let mut parts = first..this.local.stack.parts.len();
                parts.try_for_each(|at| this.walk(this.local.stack.parts[at], walk))
            })?;
        }
        walk.path.pop();
        walk.on_path.remove(&words);
        Ok(())
    }
}
