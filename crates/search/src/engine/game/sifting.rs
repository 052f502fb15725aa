//! The busiest loop of an impartial search: each option is split, and its components are
//! looked up. A look-up waits twice for memory, so the next options are split meanwhile.

use grundy_core::Result;

use super::{Played, UNSIZED};
use crate::engine::impartial::{bit, known, verdict};
use crate::engine::stack::{Component, Remainder, Stack};
use crate::engine::table::{self, Key, SharedTable};
use crate::engine::{Head, Signed};
use crate::{Judgement, Ruleset};

/// In ordering options: a small one is soon settled, and so is one of which much is known.
const COST_OF_A_CELL: i32 = 42;
const WORTH_OF_A_FACT: i32 = 64;
/// A smaller table is in the processor's cache, and less need be done while it is awaited.
const NEAR_BYTES: usize = 16 << 20;

/// A component of an option.
struct Piece<P> {
    position: P,
    /// Where its canonical words are, on the stack.
    start: u32,
    hash: u64,
}

pub struct Sieve<P> {
    pieces: Vec<Piece<P>>,
    /// Where each option's pieces end, and the nimber of its other components.
    ends: Vec<(usize, u32)>,
    /// The pieces whose nimbers are not known.
    unknown: Vec<usize>,
}

impl<P> Default for Sieve<P> {
    fn default() -> Self {
        Self { pieces: Vec::new(), ends: Vec::new(), unknown: Vec::new() }
    }
}

impl<R: Ruleset> Played<R> {
    #[inline(always)]
    pub(super) fn sift_list(
        &mut self,
        list: usize,
        game: Signed,
        nimber: u32,
        table: &SharedTable,
        to: &mut Stack,
    ) -> Result<u64> {
        let (count, width) = (self.lists[list].options.len(), self.rules.packed_words().max(1));
        let (head, first) = (Head::of_part(Head::NIMBER, game).0, to.remainders.len());
        self.sieve.pieces.clear();
        self.sieve.ends.clear();
        self.sieve.unknown.clear();
        let lag = if table.bytes() < NEAR_BYTES { 1 } else { 2 };
        let (mut found, mut fetched, mut recalled) = (0, 0, 0);
        for option in 0..count + lag {
            let split = self.sieve.pieces.len();
            if option < count {
                self.push_pieces([list, option], game, head, table, &mut to.words)?;
            }
            let Sieve { pieces, ends, unknown } = &mut self.sieve;
            pieces[fetched..split].iter().for_each(|piece| table.prefetch_entry(piece.hash));
            fetched = split;
            let Some(&(end, mut total)) = ends.get(option.wrapping_sub(lag)) else { continue };

            let (first_unknown, mut last_facts) = (unknown.len(), 0);
            for (at, &Piece { start, hash, .. }) in (recalled..).zip(&pieces[recalled..end]) {
                let facts =
                    table.facts(Key { head, body: &to.words[start as usize..][..width], hash });
                match known(facts) {
                    Some(own) => total ^= own,
                    None => {
                        unknown.push(at);
                        last_facts = facts;
                    }
                }
            }
            recalled = end;
            let parts = first_unknown..unknown.len();
            if parts.is_empty() {
                found |= bit(total);
                if total == nimber {
                    return Ok(found);
                }
            } else if parts.len() > 1 || verdict(last_facts, nimber ^ total).is_none() {
                let promise = last_facts.count_ones() as i32 * WORTH_OF_A_FACT;
                to.remainders.push(Remainder { parts, nimber: total, promise });
            }
        }
        self.push_remainders(first, game, to);
        Ok(found)
    }

    #[inline(always)]
    fn push_pieces(
        &mut self,
        [list, option]: [usize; 2],
        game: Signed,
        head: u64,
        table: &SharedTable,
        words: &mut Vec<u64>,
    ) -> Result<()> {
        self.components.clear();
        self.lists[list].split(&*self.rules, option, &mut self.components)?;
        let mut total = 0;
        for position in &self.components {
            if let Some(nimber) = self.rules.obvious_nimber(position) {
                total ^= nimber;
                continue;
            }
            let start = words.len();
            if R::IS_BITWISE && !self.shares_moves {
                self.pack(&self.rules.canonical(position.clone()), words);
            } else {
                self.pack_canonical(position.clone(), game, words);
            }
            let body = &words[start..][..self.rules.packed_words().max(1)];
            if let Some(nimber) = self.atlas.as_ref().and_then(|atlas| atlas.nimber(body)) {
                total ^= nimber;
                continue;
            }
            let hash = table::hash(head, body);
            table.prefetch(hash);
            self.sieve.pieces.push(Piece { position: position.clone(), start: start as u32, hash });
        }
        self.sieve.ends.push((self.sieve.pieces.len(), total));
        Ok(())
    }

    /// Gives the remainders from `first` on their parts, in place of pieces, and weighs them.
    #[inline(always)]
    fn push_remainders(&self, first: usize, game: Signed, to: &mut Stack) {
        let width = self.traits.width as u32;
        for remainder in &mut to.remainders[first..] {
            let first_part = to.parts.len();
            for &at in &self.sieve.unknown[remainder.parts.clone()] {
                let Piece { ref position, start, .. } = self.sieve.pieces[at];
                let size = self.rules.size(position).unwrap_or(UNSIZED);
                let promise = self.rules.judge_impartial(position).promise;
                remainder.promise = remainder.promise.wrapping_add(promise)
                    - size.min(1 << 12) as i32 * COST_OF_A_CELL;
                to.parts.push(Component {
                    game,
                    start,
                    width,
                    size,
                    is_small: false,
                    judgement: Judgement::NONE,
                });
            }
            remainder.parts = first_part..to.parts.len();
        }
    }
}
