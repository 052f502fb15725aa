//! From a component to the words that stand for it in the table, and back.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::Played;
use crate::Ruleset;
use crate::engine::Signed;
use crate::engine::team::lock;
use crate::ruleset::fast_for;

/// The positions of a game that cannot pack them, as they were met.
pub struct Numbering<P> {
    numbers: FxHashMap<P, u64>,
    positions: Vec<P>,
}

impl<P> Default for Numbering<P> {
    fn default() -> Self {
        Self { numbers: FxHashMap::default(), positions: Vec::new() }
    }
}

impl<R: Ruleset> Played<R> {
    #[inline(always)]
    pub(super) fn pack(&self, component: &R::Position, out: &mut Vec<u64>) {
        if self.rules.packed_words() == 0 {
            out.push(self.number(component));
        } else {
            self.rules.pack(component, out);
        }
    }

    fn number(&self, component: &R::Position) -> u64 {
        let Numbering { numbers, positions } = &mut *lock(&self.numbering);
        numbers.get(component).copied().unwrap_or_else(|| {
            let number = positions.len() as u64;
            numbers.insert(component.clone(), number);
            positions.push(component.clone());
            number
        })
    }

    #[inline]
    pub(super) fn unpack(&self, words: &[u64]) -> R::Position {
        let unpacked = if self.traits.is_numbered { None } else { self.rules.unpack(words) };
        unpacked.unwrap_or_else(|| lock(&self.numbering).positions[words[0] as usize].clone())
    }

    /// Packs one fixed choice among the images of a component and of its
    /// negative, and returns the game with the sign that this needs.
    pub(super) fn pack_canonical(
        &self,
        component: R::Position,
        game: Signed,
        out: &mut Vec<u64>,
    ) -> Signed {
        fast_for::<R, _>(
            #[inline(always)]
            || self.pack_least(component, game, out),
        )
    }

    #[inline(always)]
    fn pack_least(&self, component: R::Position, game: Signed, out: &mut Vec<u64>) -> Signed {
        let is_impartial = self.traits.is_impartial;
        let game = Signed::new(game.index(), is_impartial).negated_if(game.is_negated());
        let leaning = self.rules.leaning(&component);
        let is_settled = leaning.is_gt() || is_impartial && !self.shares_moves;
        let negative = if is_settled { None } else { self.rules.negative(&component) };
        let start = out.len();
        let (mut next, rival, leading) = match negative {
            None => (component, None, game),
            Some(negative) => (negative, leaning.is_eq().then_some(component), -game),
        };
        // One call of `canonical`, as each is inlined.
        let (has_rival, mut rival) = (rival.is_some(), rival);
        loop {
            self.pack(&self.rules.canonical(next), out);
            let Some(other) = rival.take() else { break };
            next = other;
        }
        if !has_rival {
            return leading;
        }
        let (negative, plain) = out[start..].split_at_mut(self.traits.width);
        let order = negative.iter().cmp(plain.iter());
        if order.is_gt() {
            negative.copy_from_slice(plain);
        }
        out.truncate(start + self.traits.width);
        match order {
            Ordering::Less => -game,
            Ordering::Equal => Signed::new(game.index(), true),
            Ordering::Greater => game,
        }
    }
}
