//! Nimbers, one question at a time: is this component ∗n? It is not, as soon as
//! one option is ∗n, and the other options need never be searched. Of a sum,
//! only the smaller parts need their nimbers. The method is from Lemoine and
//! Viennot, "Nimbers are inevitable".

use std::ops::Range;

use super::claims::Ticket;
use super::game::Sifted;
use super::stack::{Component, Key, Remainder};
use super::{Flow, Head, Worker};

/// An entry's facts are this with the nimber, or else a bit for each of the
/// first [`ASKED`] nimbers that the component is not.
const KNOWN: u64 = 1 << 32;
/// Larger nimbers are found from those of all the options.
const ASKED: u32 = 32;

#[inline]
pub(super) fn known(facts: u64) -> Option<u32> {
    (facts & KNOWN != 0).then_some(facts as u32)
}

#[inline]
pub(super) fn verdict(facts: u64, nimber: u32) -> Option<bool> {
    let is_excluded = nimber < ASKED && facts >> nimber & 1 == 1;
    known(facts).map(|known| known == nimber).or(is_excluded.then_some(false))
}

/// The bit of a nimber among the first [`ASKED`].
#[inline]
pub(super) fn bit(nimber: u32) -> u64 {
    1u32.checked_shl(nimber).map_or(0, u64::from)
}

impl Worker<'_> {
    #[inline]
    fn key(&self, part: &Component) -> Key {
        self.local.stack.key_of_part(Head::NIMBER, part)
    }

    pub(super) fn nimber_of_sum(&mut self, mut parts: Range<usize>) -> Flow<u32> {
        parts.try_fold(0, |total, at| Ok(total ^ self.nimber(self.local.stack.parts[at])?))
    }

    /// Whether the sum of `parts`, of which the last is the largest, is ∗`nimber`.
    pub(super) fn sum_is(&mut self, mut parts: Range<usize>, nimber: u32) -> Flow<bool> {
        let Some(largest) = parts.next_back() else { return Ok(nimber == 0) };
        let nimber = nimber ^ self.nimber_of_sum(parts)?;
        self.is(self.local.stack.parts[largest], nimber)
    }

    fn nimber(&mut self, part: Component) -> Flow<u32> {
        if let Some(nimber) = known(self.recall(&self.key(&part))) {
            return Ok(nimber);
        }
        for nimber in 0..ASKED {
            if self.is_least(part, nimber, (1 << nimber) - 1)? {
                return Ok(nimber);
            }
        }
        self.mex(part)
    }

    /// The least nimber that no option has.
    fn mex(&mut self, part: Component) -> Flow<u32> {
        let (key, before) = (self.key(&part), self.positions);
        if let Some(nimber) = known(self.recall(&key)) {
            return Ok(nimber);
        }
        let nimber = self.level(|this| {
            let (list, count) = this.list_options(&part)?;
            let (mark, first) = (this.local.stack.mark(), this.local.stack.parts.len());
            let mut is_seen: smallvec::SmallVec<[bool; 64]> = smallvec::smallvec![false; count];
            for option in 0..count {
                this.split(&part, list, option)?;
                let nimber = this.nimber_of_sum(first..this.local.stack.parts.len())?;
                is_seen.get_mut(nimber as usize).into_iter().for_each(|seen| *seen = true);
                this.local.stack.restore(mark);
            }
            Ok(is_seen.iter().take_while(|&&seen| seen).count() as u32)
        })?;
        self.remember(&key, self.positions - before, |_| KNOWN | u64::from(nimber));
        Ok(nimber)
    }

    fn is(&mut self, part: Component, nimber: u32) -> Flow<bool> {
        if nimber < ASKED {
            return self.is_least(part, nimber, 0);
        }
        let (_, options) = self.level(|this| this.list_options(&part))?;
        Ok(nimber as usize <= options && self.nimber(part)? == nimber)
    }

    /// Whether `part` is ∗`nimber`, given that it is none of those `excluded`.
    fn is_least(&mut self, part: Component, nimber: u32, excluded: u64) -> Flow<bool> {
        let key = self.key(&part);
        loop {
            let old = self.recall(&key);
            if let Some(is_so) = verdict(old, nimber) {
                return Ok(is_so);
            }
            let searched = self.claiming(Ticket::new(key.hash, nimber.into()), |this| {
                let before = this.positions - 1;
                let new = this.search_nimber(part, nimber, old | excluded)?;
                let learn =
                    |old: u64| if (old | new) & KNOWN == 0 { old | new } else { old.max(new) };
                this.remember(&key, this.positions - before, learn);
                Ok(new)
            });
            if let Some(is_so) = searched?.and_then(|facts| verdict(facts, nimber)) {
                return Ok(is_so);
            }
        }
    }

    /// Facts about `part` that tell whether it is ∗`nimber`.
    fn search_nimber(&mut self, part: Component, nimber: u32, mut excluded: u64) -> Flow<u64> {
        self.local.stack.parts.push(part);
        self.refuse_cycles(self.local.stack.parts.len() - 1..self.local.stack.parts.len())?;
        let first = self.local.stack.remainders.len();
        let Sifted { options: count, found } = self.sift(&part, nimber)?;
        excluded |= found;
        if excluded & bit(nimber) != 0 {
            return Ok(excluded);
        }
        self.local.stack.remainders[first..].sort_unstable_by_key(|remainder| remainder.promise);
        if self.has_option(first, nimber, count)? {
            return Ok(excluded | bit(nimber));
        }
        for smaller in 0..nimber {
            if excluded & bit(smaller) == 0 && self.is_least(part, smaller, excluded)? {
                return Ok(KNOWN | u64::from(smaller));
            }
            excluded |= bit(smaller);
        }
        Ok(KNOWN | u64::from(nimber))
    }

    #[inline]
    fn sift(&mut self, part: &Component, nimber: u32) -> Flow<Sifted> {
        self.local.searched += 1;
        if self.local.searched.is_multiple_of(1 << 10) {
            let bytes = self.shared.table_limit.min(self.budget.memory_left()) / 3;
            self.local.game(part.game.index()).0.widen_atlas(bytes, self.budget)?;
        }
        let table = self.table.as_ref().expect("only `make_room` lets go of the table");
        let (game, stack) = self.local.game(part.game.index());
        let sifted = game.sift(part, nimber, table, stack)?;
        self.spend(2 * (sifted.options + 1) * part.width as usize)?;
        Ok(sifted)
    }

    /// Whether one of the remainders from `first` on is ∗`nimber`. They are of
    /// a component with `count` options, and the most promising is the last.
    fn has_option(&mut self, first: usize, nimber: u32, count: usize) -> Flow<bool> {
        let eldest = self.local.stack.remainders.len();
        for may_wait in [true, false] {
            for at in (first..self.local.stack.remainders.len()).rev() {
                self.note_moves(self.local.stack.remainders.len() - first, count);
                let Remainder { parts, nimber: total, .. } =
                    self.local.stack.remainders[at].clone();
                let parts = parts.start..self.local.stack.cancel(parts);
                self.local.stack.remainders[at].parts = parts.clone();
                if may_wait && at + 1 != eldest && self.is_taken(&parts, nimber ^ total) {
                    continue;
                }
                if self.sum_is(parts, nimber ^ total)? {
                    return Ok(true);
                }
                self.local.stack.remainders.swap_remove(at);
            }
        }
        Ok(false)
    }

    /// Whether another thread seems to be asking if the sum of `parts` is ∗`nimber`.
    #[inline]
    fn is_taken(&self, parts: &Range<usize>, nimber: u32) -> bool {
        let hash = |at: usize| self.key(&self.local.stack.parts[at]).hash;
        self.is_sharing()
            && !parts.is_empty()
            && self.is_claimed(Ticket::new(hash(parts.end - 1), nimber.into()))
    }
}
