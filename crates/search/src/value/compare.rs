//! Comparing a position with a value, without finding its own.
//!
//! `G >= H` unless some `G^R <= H` or some `H^L >= G`. That is a search for the winner
//! of `G - H`, which stops at the first good move where a value would need every one.

use std::cmp::Reverse;

use grundy_core::{Player, Result};
use grundy_values::Value;
use smallvec::SmallVec;

use super::game::{Part, Source};
use super::search::Search;
use crate::{Bounds, Judgement};

/// After this many searches a component is worked out, which answers every comparison.
/// Facts overwrite each other, and this bounds the work that is done again.
const MAX_SEARCHES: u8 = 48;

/// How a position compares with a target, for one player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// It is at least as good as this value, which is at least as good as the target.
    Reaches(Value),
    FallsShort,
    Unknown,
}

impl Search<'_> {
    /// Whether the position at a place is at least as good for `player` as `target`.
    #[inline]
    pub(super) fn reach(
        &mut self,
        at: usize,
        player: Player,
        target: Value,
        may_search: bool,
    ) -> Result<Reach> {
        let Some((known, open)) = self.sum(at, true, may_search)? else {
            return Ok(Reach::Unknown);
        };
        let Some(Part { number, is_negated }) = open else {
            return self.value_reach(known, player, target);
        };
        let rest = self.arena.add(target, -known, self.budget)?.negated_if(is_negated);
        let role = if is_negated { player.opponent() } else { player };
        let reaches = match self.recall(number, role, rest)? {
            Some(reaches) => reaches,
            None if may_search => self.settle(number, role, rest)?,
            None => return Ok(Reach::Unknown),
        };
        Ok(if reaches { Reach::Reaches(target) } else { Reach::FallsShort })
    }

    #[inline]
    pub(super) fn value_reach(
        &mut self,
        value: Value,
        player: Player,
        target: Value,
    ) -> Result<Reach> {
        let reaches = self.is_as_good(player, value, target)?;
        Ok(if reaches { Reach::Reaches(value) } else { Reach::FallsShort })
    }

    #[inline]
    fn recall(&mut self, component: u32, player: Player, target: Value) -> Result<Option<bool>> {
        self.facts[component as usize].reach(player, target, self.arena, self.budget)
    }

    /// Whether a component reaches `target`, when its facts do not tell.
    fn settle(&mut self, component: u32, player: Player, target: Value) -> Result<bool> {
        let searches = &mut self.facts[component as usize].searches;
        if *searches == MAX_SEARCHES {
            let value = self.work_out_plainly(component)?;
            return self.is_as_good(player, value, target);
        }
        *searches += 1;
        // A move in an integer loses a whole move, so it is the last resort.
        let is_integer = self.arena.is_integer(target);
        let (reaches, mark) = if !is_integer && self.loses_in_target(component, player, target)? {
            (false, target)
        } else {
            let opponent = player.opponent();
            match self.within(component, |this| this.good_move(component, opponent, target))? {
                // The component falls short of whatever the opponent's move reaches.
                Some(reached) => (false, reached),
                None => (!(is_integer && self.loses_in_target(component, player, target)?), target),
            }
        };
        self.facts[component as usize].note(player, reaches, mark);
        Ok(reaches)
    }

    /// Whether one of `player`'s options in `target` is as good for them as the component.
    fn loses_in_target(&mut self, component: u32, player: Player, target: Value) -> Result<bool> {
        let opponent = player.opponent();
        for option in self.arena.list_options(target, player)? {
            let loses = match self.recall(component, opponent, option)? {
                Some(loses) => loses,
                None => self.settle(component, opponent, option)?,
            };
            if loses {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// If one of `mover`'s options reaches `target`: a value as good as that, which it reaches.
    pub(super) fn good_move(
        &mut self,
        component: u32,
        mover: Player,
        target: Value,
    ) -> Result<Option<Value>> {
        self.find_move(Source::Component(component), mover, target, |this, option| {
            this.reach(option, mover, target, true)
        })
    }

    /// The same, where `search` is given the options that need it, the likeliest first.
    #[inline]
    pub(super) fn find_move(
        &mut self,
        of: Source,
        mover: Player,
        target: Value,
        mut search: impl FnMut(&mut Self, usize) -> Result<Reach>,
    ) -> Result<Option<Value>> {
        let options = self.options(of, mover)?;
        let start = options.start;
        let found = 'found: {
            let mut unknown: SmallVec<[(i32, usize); 16]> = SmallVec::new();
            for option in options.rev() {
                match self.reach(option, mover, target, false)? {
                    Reach::Reaches(value) => break 'found Some(value),
                    Reach::FallsShort => {}
                    Reach::Unknown => unknown.push((0, option)),
                }
            }
            let mut hopeful = 0;
            for next in 0..unknown.len() {
                let (_, option) = unknown[next];
                let Judgement { bounds, promise } = self.game.judge(option, mover);
                if let Some(worst) = self.at_best(bounds, mover.opponent())
                    && self.is_as_good(mover, worst, target)?
                {
                    break 'found Some(worst);
                }
                if self.may_reach(bounds, mover, target)? {
                    unknown[hopeful] = (promise, option);
                    hopeful += 1;
                }
            }
            unknown[..hopeful].sort_unstable_by_key(|&ranked| Reverse(ranked));
            for &(_, option) in &unknown[..hopeful] {
                if let Reach::Reaches(value) = search(self, option)? {
                    break 'found Some(value);
                }
            }
            None
        };
        self.height = start;
        Ok(found)
    }

    /// Whether a game within `bounds` can be as good for `player` as `target`.
    #[inline]
    pub(super) fn may_reach(
        &mut self,
        bounds: Bounds,
        player: Player,
        target: Value,
    ) -> Result<bool> {
        self.at_best(bounds, player).map_or(Ok(true), |best| self.is_as_good(player, best, target))
    }

    /// An integer that is at least as good for `player` as any game within `bounds`.
    #[inline]
    fn at_best(&mut self, bounds: Bounds, player: Player) -> Option<Value> {
        let is_right = player == Player::Right;
        let steps = if is_right { -bounds } else { bounds }.upper()?;
        let moves = (steps + Bounds::UNIT - 1).div_euclid(Bounds::UNIT);
        Some(self.arena.integer(moves).negated_if(is_right))
    }
}
