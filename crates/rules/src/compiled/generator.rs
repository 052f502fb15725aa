//! Listing a position's options on machine integers.

use grundy_core::{Budget, Error, Meter, Result};
use num_bigint::BigInt;

use super::line::CompiledLine;
use super::term::{COST_OF_A_STEP, Members, Term, digits, divisors};
use super::{Options, point, searchable, spend_if_costly};
use crate::CompiledGame;

pub(crate) struct Generator {
    game: CompiledGame,
    domain: Option<Term>,
    ends_when: Option<Term>,
    domain_cost: u64,
    ends_weight: u64,
    lines: Vec<CompiledLine>,
    scratch: Scratch,
}

struct Scratch {
    slots: Vec<i64>,
    /// What the move in hand leaves.
    numbers: Vec<i64>,
    meter: Meter,
}

/// Why compiled code did not finish.
enum Halt {
    Unsure,
    Limit(Error),
}

type Compiled<T> = std::result::Result<T, Halt>;

#[inline]
fn sure<T>(result: Option<T>) -> Compiled<T> {
    result.ok_or(Halt::Unsure)
}

impl Generator {
    pub fn new(game: &CompiledGame, budget: &Budget) -> Self {
        let rules = game.rules();
        let compile = |expr| Term::bounded(expr, &rules.position);
        let (domain, domain_cost) = rules.domain.as_ref().map(compile).unzip();
        let (ends_when, ends_cost) = rules.ends_when.as_ref().map(compile).unzip();
        let domain_cost = domain_cost.unwrap_or(0);
        let most_loops = rules.moves.iter().map(|rule| rule.loops.len()).max().unwrap_or(0);
        let slots = vec![0; rules.dimension() + most_loops];
        Self {
            game: game.clone(),
            domain,
            ends_when,
            domain_cost,
            ends_weight: ends_cost.unwrap_or(0) / COST_OF_A_STEP,
            lines: game
                .lines()
                .iter()
                .map(|line| CompiledLine::new(rules, line, domain_cost))
                .collect(),
            scratch: Scratch { slots, numbers: Vec::new(), meter: budget.meter() },
        }
    }

    pub fn game(&self) -> &CompiledGame {
        &self.game
    }

    /// The `where`, the `ends when` and the lines, if each is quick enough to be worked out
    /// for a whole batch with no look at the budget.
    pub(super) fn terms(&self) -> Option<(Option<&Term>, Option<&Term>, &[CompiledLine])> {
        const MOST_WEIGHT: u64 = 256;
        let weights = self.lines.iter().map(|line| line.weight);
        let mut weights = weights.chain([self.ends_weight, self.domain_cost / COST_OF_A_STEP]);
        let terms = (self.domain.as_ref(), self.ends_when.as_ref(), &self.lines[..]);
        weights.all(|weight| weight <= MOST_WEIGHT).then_some(terms)
    }

    pub fn set_budget(&mut self, budget: &Budget) {
        self.scratch.meter = budget.meter();
    }

    #[inline]
    pub fn is_legal(&self, position: &[i64]) -> Result<bool> {
        if position.len() != self.game.rules().dimension() {
            return Ok(false);
        }
        spend_if_costly(self.domain_cost)?;
        match self.domain.as_ref().map_or(Some(true), |domain| domain.holds(position)) {
            Some(is_legal) => Ok(is_legal),
            None => self.game.is_legal(&exact(position)),
        }
    }

    /// Replaces `out` by the options of a legal position, and says how many
    /// moves were tried.
    pub fn list(&mut self, position: &[i64], out: &mut Options) -> Result<u64> {
        let before = self.scratch.meter.steps();
        out.clear();
        match self.list_compiled(position, out) {
            Ok(()) => {}
            Err(Halt::Limit(error)) => return Err(error),
            Err(Halt::Unsure) => self.list_exactly(position, out)?,
        }
        Ok(self.scratch.meter.steps() - before)
    }

    fn list_compiled(&mut self, position: &[i64], out: &mut Options) -> Compiled<()> {
        if let Some(ends) = &self.ends_when {
            self.scratch.meter.weigh(self.ends_weight).map_err(Halt::Limit)?;
            if sure(ends.holds(position))? {
                return Ok(());
            }
        }
        self.scratch.slots.iter_mut().zip(position).for_each(|(slot, &number)| *slot = number);
        let (domain, dimension) = (self.domain.as_ref(), position.len());
        for line in &self.lines {
            self.scratch.meter.weigh(line.weight).map_err(Halt::Limit)?;
            Listing { line, domain, dimension, scratch: &mut self.scratch, out }.enter(0)?;
        }
        Ok(())
    }

    #[cold]
    fn list_exactly(&mut self, position: &[i64], out: &mut Options) -> Result<()> {
        out.clear();
        for made in self.game.moves(&exact(position), None, self.scratch.meter.budget()) {
            let made = made?;
            let numbers = searchable(&made.parts.concat()).map_err(|_| {
                let from = self.game.rules().position_text(position);
                Error::unsettled(format!("a move from {from} leaves a number too large to search"))
                    .with_help("if play can go on for ever, bound it with `where` or `ends when`")
            })?;
            out.push(made.mover, &point(&numbers)?);
            self.scratch.meter.tick()?;
        }
        Ok(())
    }
}

fn exact(position: &[i64]) -> Vec<BigInt> {
    position.iter().map(|&number| number.into()).collect()
}

/// The loops of one line, at one position.
struct Listing<'a> {
    line: &'a CompiledLine,
    domain: Option<&'a Term>,
    dimension: usize,
    scratch: &'a mut Scratch,
    out: &'a mut Options,
}

impl Listing<'_> {
    fn enter(&mut self, level: usize) -> Compiled<()> {
        let Some(members) = self.line.loops.get(level) else {
            return self.attempt().map(drop);
        };
        for gate in &self.line.gates[level] {
            if !sure(gate.holds(&self.scratch.slots))? {
                return Ok(());
            }
        }
        match members {
            Members::Interval(low, high) => {
                self.interval(level, self.value(low)?, self.value(high)?)
            }
            Members::Constants(all) => all.iter().try_for_each(|&each| self.choose(level, each)),
            Members::Set(all) => {
                all.iter().try_for_each(|each| self.choose(level, self.value(each)?))
            }
            Members::Digits(number) => {
                digits(self.value(number)?).try_for_each(|digit| self.choose(level, digit))
            }
            Members::Divisors(number) => {
                let number = self.value(number)?;
                let all = sure(divisors(number))?;
                let trials = number.unsigned_abs().isqrt();
                self.scratch.meter.tick_by(1 + trials / 8).map_err(Halt::Limit)?;
                all.into_iter().try_for_each(|divisor| self.choose(level, divisor))
            }
        }
    }

    #[inline]
    fn value(&self, term: &Term) -> Compiled<i64> {
        sure(term.value(&self.scratch.slots))
    }

    #[inline]
    fn set(&mut self, level: usize, choice: i64) -> Compiled<()> {
        self.scratch.slots[self.dimension + level] = choice;
        self.scratch.meter.tick_by(self.line.weight).map_err(Halt::Limit)
    }

    #[inline]
    fn choose(&mut self, level: usize, choice: i64) -> Compiled<()> {
        self.set(level, choice)?;
        if level + 1 == self.line.loops.len() {
            self.attempt().map(drop)
        } else {
            self.enter(level + 1)
        }
    }

    fn interval(&mut self, level: usize, low: i64, high: i64) -> Compiled<()> {
        if level + 1 < self.line.loops.len() {
            return (low..=high).try_for_each(|choice| self.choose(level, choice));
        }
        if low < high && self.add_run(level, low, high)? {
            return Ok(());
        }
        for choice in low..=high {
            self.set(level, choice)?;
            if !self.attempt()? && choice >= 0 && self.has_fallen() {
                break;
            }
        }
        Ok(())
    }

    /// Whether no larger choice can give a legal move.
    fn has_fallen(&self) -> bool {
        self.line.falling.iter().any(|number| self.value(number).is_ok_and(i64::is_negative))
    }

    /// Adds the whole interval at once, if the line is straight and both of the
    /// interval's ends are legal.
    fn add_run(&mut self, level: usize, low: i64, high: i64) -> Compiled<bool> {
        let count = high.checked_sub(low).and_then(|gap| usize::try_from(gap).ok()?.checked_add(1));
        let (Some(step), Some(mut count)) = (&self.line.step, count) else { return Ok(false) };
        self.set(level, high)?;
        if !self.is_legal()? {
            return Ok(false);
        }
        self.set(level, low)?;
        if !self.attempt()? {
            return Ok(false);
        }
        if self.is_mirrored(step, count) {
            count = count.div_ceil(2);
        }
        self.out.lengthen(step, count);
        Ok(true)
    }

    /// Whether the run's second half leaves the same two parts as its first.
    fn is_mirrored(&self, step: &[i64], count: usize) -> bool {
        let (first, parts) = (&self.scratch.numbers, self.dimension);
        let last = |at: usize| first[at] + step[at] * (count - 1) as i64;
        first.len() == 2 * parts
            && (0..parts).all(|at| last(at) == first[parts + at] && last(parts + at) == first[at])
    }

    /// Adds the move that the slots make, if it is legal.
    #[inline(always)]
    fn attempt(&mut self) -> Compiled<bool> {
        let is_legal = self.is_legal()?;
        if is_legal {
            self.out.push(self.line.mover, &self.scratch.numbers);
        }
        Ok(is_legal)
    }

    #[inline(always)]
    fn is_legal(&mut self) -> Compiled<bool> {
        let Scratch { slots, numbers, .. } = &mut *self.scratch;
        if let Some(guard) = &self.line.guard
            && !sure(guard.holds(slots))?
        {
            return Ok(false);
        }
        numbers.clear();
        let mut is_natural = true;
        for term in &self.line.numbers {
            let number = sure(term.value(slots))?;
            is_natural &= number >= 0;
            numbers.push(number);
        }
        if let Some(domain) = self.domain.filter(|_| is_natural) {
            for part in numbers.chunks(self.dimension) {
                if !sure(domain.holds(part))? {
                    return Ok(false);
                }
            }
        }
        Ok(is_natural)
    }
}
