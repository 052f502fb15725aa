//! The recursion: a position is split into components, whose values are added,
//! and a new component's value comes from those of its options.

use std::ops::Range;

use grundy_core::{Budget, Meter, Player, Result, deeper};
use grundy_values::{Arena, Value};
use smallvec::SmallVec;

use super::facts::Facts;
use super::game::{Game, Part, Source, Split, Sum};
use crate::{Bounds, Judgement, Temper};

/// The values of some of one player's options.
pub(super) type Values = SmallVec<[Value; 16]>;

/// How a component's value is found.
#[derive(Clone, Copy)]
enum Method {
    Mex,
    EveryOption,
    /// Pays only in a game that is cold, or can tell which moves are likely to be good.
    GiftHorses,
}

pub(super) struct Search<'a> {
    pub game: &'a mut dyn Game,
    pub facts: &'a mut Vec<Facts>,
    pub arena: &'a mut Arena,
    pub budget: &'a Budget,
    /// How much of the game's list is in use.
    pub height: usize,
    method: Method,
    meter: Meter,
    /// A stack of the parts of the positions being worked on.
    parts: Vec<Part>,
    /// The components that are waiting on this one.
    path: Vec<u32>,
}

impl<'a> Search<'a> {
    /// The value of the one position that `game` lists, from the `facts` known and learnt.
    pub fn run(
        game: &'a mut dyn Game,
        facts: &'a mut Vec<Facts>,
        arena: &'a mut Arena,
        budget: &'a Budget,
    ) -> Result<Value> {
        let Judgement { bounds, promise } = game.judge(0, Player::Left);
        let method = if game.is_impartial() {
            Method::Mex
        } else if game.temper() == Temper::Cold || bounds != Bounds::UNKNOWN || promise != 0 {
            Method::GiftHorses
        } else {
            Method::EveryOption
        };
        let (parts, path, meter) = (Vec::new(), Vec::new(), budget.meter());
        Self { game, facts, arena, budget, height: 1, method, meter, parts, path }.value(0)
    }

    #[inline]
    pub fn is_as_good(&mut self, player: Player, a: Value, b: Value) -> Result<bool> {
        self.arena.is_as_good(player, a, b, self.budget)
    }

    /// The places of `player`'s options. They stay until the height is lowered.
    #[inline]
    pub fn options(&mut self, of: Source, player: Player) -> Result<Range<usize>> {
        let start = self.height;
        self.height = self.game.list_options(of, player, start)?;
        Ok(start..self.height)
    }

    /// The value of the position at a place in the list.
    #[inline]
    pub fn value(&mut self, at: usize) -> Result<Value> {
        Ok(self.sum(at, false, true)?.expect("what is not known was worked out").0)
    }

    /// The value, if that needs no search.
    #[inline]
    pub fn known_value(&mut self, at: usize) -> Result<Option<Value>> {
        Ok(self.sum(at, false, false)?.map(|(value, _)| value))
    }

    /// The position at a place as a sum. If it `may_be_open`, the largest part that
    /// has no value yet is left so. `None` if that needs a search, and may have none.
    #[inline(always)]
    pub fn sum(&mut self, at: usize, may_be_open: bool, may_search: bool) -> Result<Option<Sum>> {
        self.meter.tick()?;
        let start = self.parts.len();
        let split = self.game.split(at, may_search.then_some(self.budget), &mut self.parts)?;
        let known = match split {
            Split::Recalled((value, None)) => return Ok(Some((value, None))),
            Split::Recalled(sum @ (_, Some(open))) if may_be_open && self.known(open).is_none() => {
                return Ok(Some(sum));
            }
            Split::Recalled((value, open)) => {
                self.parts.extend(open);
                value
            }
            Split::Parts { free_moves } => self.arena.integer(free_moves),
            Split::New => {
                self.parts.truncate(start);
                return Ok(None);
            }
        };
        let sum = self.add_parts(start, known, may_be_open, may_search)?;
        self.parts.truncate(start);
        if let Some(sum) = sum {
            self.game.remember(at, sum);
        }
        Ok(sum)
    }

    #[inline(always)]
    fn add_parts(
        &mut self,
        start: usize,
        known: Value,
        may_be_open: bool,
        may_search: bool,
    ) -> Result<Option<Sum>> {
        let (mut total, mut open) = (Value::ZERO, None);
        for at in start..self.parts.len() {
            let mut part = self.parts[at];
            if self.facts.len() <= part.number as usize {
                self.facts.resize(part.number as usize + 1, Facts::default());
            }
            let value = match self.known(part) {
                Some(value) => value,
                None if may_be_open && open.is_none() => {
                    open = Some(part);
                    continue;
                }
                None if !may_search => return Ok(None),
                None => {
                    if let Some(open) = &mut open
                        && self.game.size(open.number) < self.game.size(part.number)
                    {
                        std::mem::swap(open, &mut part);
                    }
                    self.work_out(part.number)?
                }
            };
            total = self.arena.add(total, value.negated_if(part.is_negated), self.budget)?;
        }
        Ok(Some((self.arena.add(total, known, self.budget)?, open)))
    }

    /// The value of a part's component, if it has been found.
    #[inline]
    fn known(&self, part: Part) -> Option<Value> {
        self.facts[part.number as usize].value()
    }

    /// The value of a component.
    #[inline(never)]
    pub fn work_out(&mut self, component: u32) -> Result<Value> {
        if let Some(value) = self.facts[component as usize].value() {
            return Ok(value);
        }
        let value = self.within(component, |this| match this.method {
            Method::Mex => this.mex_of_options(component),
            Method::EveryOption => this.by_every_option(component),
            Method::GiftHorses => this.by_gift_horses(component),
        })?;
        self.facts[component as usize].note_value(value);
        Ok(value)
    }

    /// The same for one whose comparisons did not pay. In a cold game, those of the
    /// positions that follow would not either.
    pub fn work_out_plainly(&mut self, component: u32) -> Result<Value> {
        let method = self.method;
        if self.game.temper() == Temper::Cold {
            self.method = Method::EveryOption;
        }
        let value = self.work_out(component);
        self.method = method;
        value
    }

    /// Does `work` on a component's options, and refuses play that never ends. The search
    /// would go round one cycle for ever, so one comparison a step finds it (Brent).
    #[inline]
    pub fn within<T>(
        &mut self,
        component: u32,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mark = self.path.len().checked_ilog2().map(|power| (1 << power) - 1);
        self.path.push(component);
        if let Some(mark) = mark.filter(|&mark| self.path[mark] == component) {
            return Err(grundy_walk::cycle(&self.path[mark..], |&one| Ok(self.game.text(one))));
        }
        let height = self.height;
        let result = deeper(|| work(self));
        self.height = height;
        self.path.pop();
        result
    }

    fn mex_of_options(&mut self, component: u32) -> Result<Value> {
        let mut values = Values::new();
        self.value_options(component, Player::Left, &mut values)?;
        Ok(self.arena.mex(&values))
    }

    fn by_every_option(&mut self, component: u32) -> Result<Value> {
        let mut sides = [Values::new(), Values::new()];
        for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
            self.value_options(component, player, side)?;
        }
        self.arena.from_options(&sides[0], &sides[1], self.budget)
    }

    fn value_options(&mut self, component: u32, player: Player, out: &mut Values) -> Result<()> {
        for option in self.options(Source::Component(component), player)?.rev() {
            out.push(self.value(option)?);
            self.height = option;
        }
        Ok(())
    }
}
