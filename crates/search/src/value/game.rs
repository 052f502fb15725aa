//! A [`Ruleset`] as the search for values uses it: a component is a number, and
//! an option is a place in one list. So that search is compiled once for all games.

use std::any::Any;
use std::cmp::Ordering;
use std::sync::Arc;

use grundy_core::{Budget, Player, Result};
use grundy_values::Value;

use super::table::{Table, hash};
use crate::ruleset::fast_for;
use crate::{Judgement, Ruleset, Temper};

/// A component as it stands in a position. One number serves a component, its
/// symmetric images and their negatives.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub number: u32,
    pub is_negated: bool,
}

/// A position as a value, plus at most one open part, whose value was not known.
pub(super) type Sum = (Value, Option<Part>);

/// The position whose options are wanted.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Component(u32),
    Listed(usize),
}

pub(super) enum Split {
    /// The position was met a short while ago.
    Recalled(Sum),
    /// The position is the sum of its parts and this integer.
    Parts { free_moves: i64 },
    /// A part has no number yet.
    New,
}

pub(super) trait Game: Any + Send {
    /// Whether both players have the same moves, which are then listed for either.
    fn is_impartial(&self) -> bool;

    fn temper(&self) -> Temper;

    /// Lists `player`'s options from the place `start` on, and returns where they end.
    fn list_options(&mut self, of: Source, player: Player, start: usize) -> Result<usize>;

    /// Appends the parts of the position at a place. With a budget, new ones are
    /// given the next numbers, in order.
    fn split(&mut self, at: usize, room: Option<&Budget>, out: &mut Vec<Part>) -> Result<Split>;

    fn remember(&mut self, at: usize, sum: Sum);
    fn judge(&self, at: usize, mover: Player) -> Judgement;
    fn size(&self, component: u32) -> Option<u32>;
    fn text(&self, component: u32) -> String;
}

pub(super) struct Filed<R: Ruleset> {
    rules: Arc<R>,
    /// Whether the game is played as `impartial(G)`.
    shares_moves: bool,
    table: Table<R::Position>,
    list: Vec<R::Position>,
    components: Vec<R::Position>,
}

impl<R: Ruleset> Filed<R> {
    pub fn new(rules: Arc<R>, shares_moves: bool) -> Self {
        let (list, components) = (Vec::new(), Vec::new());
        Self { rules, shares_moves, table: Table::new(), list, components }
    }

    pub fn plays(&self, rules: &R, shares_moves: bool) -> bool {
        self.shares_moves == shares_moves && self.rules.plays_like(rules)
    }

    /// Puts `position` at the place 0.
    pub fn list_only(&mut self, position: &R::Position) {
        self.list = vec![position.clone()];
    }

    /// The image under which a component is filed, its hash, and whether it is
    /// that of the component's negative.
    #[inline(always)]
    fn key(&self, component: R::Position) -> (R::Position, u32, bool) {
        let leaning = self.rules.leaning(&component);
        let negative = if leaning.is_gt() { None } else { self.rules.negative(&component) };
        let plain = (leaning != Ordering::Less || negative.is_none()).then_some(component);
        let mut best: Option<(R::Position, u32, bool)> = None;
        for (position, is_negated) in [(plain, false), (negative, true)] {
            let Some(position) = position else { continue };
            let image = self.rules.canonical(position);
            let hash = hash(&image);
            // The high bits pick the slot, so choosing by them would crowd the low slots.
            if best.as_ref().is_none_or(|best| hash.rotate_right(6) < best.1.rotate_right(6)) {
                best = Some((image, hash, is_negated));
            }
        }
        best.expect("a component or its negative was taken")
    }
}

impl<R: Ruleset> Game for Filed<R> {
    fn is_impartial(&self) -> bool {
        self.shares_moves || self.rules.is_impartial()
    }

    fn temper(&self) -> Temper {
        self.rules.temper()
    }

    fn list_options(&mut self, of: Source, player: Player, start: usize) -> Result<usize> {
        self.list.truncate(start);
        let listed;
        let position = match of {
            Source::Component(number) => self.table.component(number),
            Source::Listed(at) => {
                listed = self.list[at].clone();
                &listed
            }
        };
        if self.is_impartial() {
            let movers = if self.rules.is_impartial() { 1 } else { 2 };
            for &mover in &Player::BOTH[..movers] {
                self.rules.options(position, mover, &mut self.list)?;
            }
        } else {
            self.rules.sensible_options(position, player, &mut self.list)?;
        }
        Ok(self.list.len())
    }

    fn split(&mut self, at: usize, room: Option<&Budget>, out: &mut Vec<Part>) -> Result<Split> {
        if let Some(sum) = self.table.recall(&self.list[at]) {
            return Ok(Split::Recalled(sum));
        }
        fast_for::<R, _>(
            #[inline(always)]
            || {
                self.components.clear();
                self.rules.components(&self.list[at], &mut self.components)?;
                let mut free_moves = 0;
                while let Some(mut component) = self.components.pop() {
                    if !self.shares_moves {
                        free_moves += i64::from(self.rules.take_free_moves(&mut component));
                    }
                    let (image, hash, is_negated) = self.key(component);
                    let number = match (self.table.number(&image, hash), room) {
                        (Some(number), _) => number,
                        (None, Some(budget)) => self.table.insert(image, hash, budget)?,
                        (None, None) => return Ok(Split::New),
                    };
                    out.push(Part { number, is_negated });
                }
                Ok(Split::Parts { free_moves })
            },
        )
    }

    fn remember(&mut self, at: usize, sum: Sum) {
        self.table.remember(&self.list[at], sum);
    }

    fn judge(&self, at: usize, mover: Player) -> Judgement {
        fast_for::<R, _>(
            #[inline(always)]
            || self.rules.judge(&self.list[at], mover),
        )
    }

    fn size(&self, component: u32) -> Option<u32> {
        self.rules.size(self.table.component(component))
    }

    fn text(&self, component: u32) -> String {
        self.rules.text(self.table.component(component))
    }
}
