//! The recursion: a position is split into components, whose values are added,
//! and a new component's value comes from those of its options.

use grundy_core::{Budget, Meter, Player, Result, deeper};
use grundy_values::{Arena, Value};
use smallvec::SmallVec;

use super::table::{Key, ValueTable};
use crate::{Bounds, Judgement, Ruleset};

/// The values of some of one player's options.
pub(super) type Values = SmallVec<[Value; 16]>;

/// How a component's value is found.
#[derive(Clone, Copy)]
enum Method {
    Mex,
    EveryOption,
    /// Pays only in a game that can tell which moves are likely to be good.
    GiftHorses,
}

pub(super) struct Search<'a, R: Ruleset> {
    pub rules: &'a R,
    pub arena: &'a mut Arena,
    pub budget: &'a Budget,
    /// A stack of the options and components being worked on.
    pub positions: Vec<R::Position>,
    method: Method,
    table: &'a mut ValueTable<R>,
    meter: Meter,
    /// The components whose values are waiting on this one.
    path: Vec<R::Position>,
}

impl<'a, R: Ruleset> Search<'a, R> {
    /// The value of `position`, from what `table` knows and learns.
    pub fn run(
        rules: &'a R,
        position: &R::Position,
        table: &'a mut ValueTable<R>,
        arena: &'a mut Arena,
        budget: &'a Budget,
    ) -> Result<Value> {
        let Judgement { bounds, promise } = rules.judge(position, Player::Left);
        let method = if table.shares_moves || rules.is_impartial() {
            Method::Mex
        } else if bounds == Bounds::UNKNOWN && promise == 0 {
            Method::EveryOption
        } else {
            Method::GiftHorses
        };
        let (positions, path, meter) = (Vec::new(), Vec::new(), budget.meter());
        Self { rules, arena, budget, positions, method, table, meter, path }.value(position)
    }

    #[inline]
    pub fn value(&mut self, position: &R::Position) -> Result<Value> {
        Ok(self.find(position, true)?.expect("what is not in the table was worked out"))
    }

    /// The value, if that needs no search.
    pub fn known_value(&mut self, position: &R::Position) -> Result<Option<Value>> {
        self.find(position, false)
    }

    fn find(&mut self, position: &R::Position, may_search: bool) -> Result<Option<Value>> {
        if let Some(value) = self.table.recall(position) {
            return Ok(Some(value));
        }
        self.meter.tick()?;
        let start = self.positions.len();
        self.rules.components(position, &mut self.positions)?;
        let (mut total, mut free_moves) = (Value::ZERO, 0);
        while let Some(mut component) = self.pop_above(start) {
            if !self.table.shares_moves {
                free_moves += i64::from(self.rules.take_free_moves(&mut component));
            }
            let key = Key::of(component, self.rules);
            let value = match self.table.get(&key) {
                Some(value) => value.negated_if(key.is_negated),
                None if may_search => self.work_out(key)?,
                None => {
                    self.positions.truncate(start);
                    return Ok(None);
                }
            };
            total = self.arena.add(total, value, self.budget)?;
        }
        if free_moves != 0 {
            let free_moves = self.arena.integer(free_moves);
            total = self.arena.add(total, free_moves, self.budget)?;
        }
        self.table.remember(position, total);
        Ok(Some(total))
    }

    /// The value of the component that has this key, which is new.
    #[inline(never)]
    fn work_out(&mut self, key: Key<R::Position>) -> Result<Value> {
        self.enter(&key.image)?;
        let value = deeper(|| match self.method {
            Method::Mex => self.mex_of_options(&key.image),
            Method::EveryOption => self.by_every_option(&key.image),
            Method::GiftHorses => self.by_gift_horses(&key.image),
        })?;
        self.path.pop();
        let is_negated = key.is_negated;
        self.table.insert(key, value, self.budget)?;
        Ok(value.negated_if(is_negated))
    }

    /// Extends the path, and refuses play that never ends. The search would go
    /// round one cycle for ever, so one comparison a step finds it (Brent).
    fn enter(&mut self, component: &R::Position) -> Result<()> {
        let mark = self.path.len().checked_ilog2().map(|power| (1 << power) - 1);
        if let Some(mark) = mark.filter(|&mark| self.path[mark] == *component) {
            let line: Vec<_> = self.path[mark..].iter().chain([component]).collect();
            return Err(grundy_walk::cycle(&line, |position| Ok(self.rules.text(position))));
        }
        self.path.push(component.clone());
        Ok(())
    }

    fn mex_of_options(&mut self, component: &R::Position) -> Result<Value> {
        let start = self.positions.len();
        self.rules.options(component, Player::Left, &mut self.positions)?;
        if !self.rules.is_impartial() {
            self.rules.options(component, Player::Right, &mut self.positions)?;
        }
        let mut values = Values::new();
        self.value_all_above(start, &mut values)?;
        Ok(self.arena.mex(&values))
    }

    fn by_every_option(&mut self, component: &R::Position) -> Result<Value> {
        let (mut sides, start) = ([Values::new(), Values::new()], self.positions.len());
        for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
            self.rules.sensible_options(component, player, &mut self.positions)?;
            self.value_all_above(start, side)?;
        }
        self.arena.from_options(&sides[0], &sides[1], self.budget)
    }

    fn value_all_above(&mut self, start: usize, values: &mut Values) -> Result<()> {
        while let Some(option) = self.pop_above(start) {
            values.push(self.value(&option)?);
        }
        Ok(())
    }

    #[inline]
    pub fn pop_above(&mut self, start: usize) -> Option<R::Position> {
        if self.positions.len() > start { self.positions.pop() } else { None }
    }
}
