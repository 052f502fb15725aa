//! The moves from a batch of consecutive piles, in a game whose every move leaves one
//! smaller pile. A move may leave a pile that is outside `where`; it then counts for nothing.

use std::ops::Range;

use grundy_core::{Meter, Player};
use grundy_expr::{Comparison, Operator};

use super::column::{BATCH, Column, Lanes};
use super::line::CompiledLine;
use super::term::{Members, Term};
use super::{Generator, Options};

/// A longer run of neighbouring piles is quicker as a span than as single moves.
const MOST_SINGLES: i64 = 12;
/// A longer run of any other kind is quicker to search.
const MOST_STRIDES: i64 = 256;
const MOST_JUMPS: usize = 4 * BATCH;

/// Who may make a move: the even bits for Left, and the odd ones for Right.
pub(crate) type Movers = u8;

fn movers(mover: Option<Player>) -> Movers {
    mover.map_or(0xFF, |mover| 0x55 << u8::from(mover == Player::Right))
}

#[derive(Default)]
pub(crate) struct Batch {
    /// The pile of lane 0.
    pub first: usize,
    pub is_legal: Vec<bool>,
    /// Moves that take the same amount from every pile.
    pub takes: Vec<(Movers, usize)>,
    /// For each lane, the pile that a move leaves; or its own, if it has no such move.
    pub jumps: Vec<(Movers, Vec<u32>)>,
    /// For each lane, the piles that a run of moves leaves.
    pub spans: Vec<(Movers, Vec<Range<u32>>)>,
}

impl Batch {
    /// Works out each term for all the piles at once. That covers all that listing each
    /// pile's moves would work out, so it succeeds only where that would.
    pub fn at_once(generator: &Generator, first: usize, meter: &mut Meter) -> Option<Self> {
        let slots = vec![Column::Line { first: first as i64, step: 1 }];
        let (domain, ends_when, lines) = generator.terms()?;
        let is_legal = domain.map_or(Some(1.into()), |domain| domain.column(&slots))?;
        let has_ended = ends_when.map_or(Some(0.into()), |ends| ends.column(&slots))?;
        let is_playing = is_legal.and(&has_ended.not()?)?;
        let is_legal = is_legal.lanes()?.iter().map(|&truth| truth != 0).collect();
        let mut batch = Self { first, is_legal, ..Self::default() };
        for line in lines {
            meter.tick_by(8 * line.weight).ok()?;
            Listing { line, slots: slots.clone(), batch: &mut batch, meter }.enter(&is_playing)?;
        }
        Some(batch)
    }

    /// From the moves of each of `piles` in turn.
    pub fn one_by_one(generator: &mut Generator, piles: Range<usize>) -> Option<Self> {
        let mut batch = Self { first: piles.start, ..Self::default() };
        let (mut options, own, empty) = (Options::default(), batch.own_piles(), vec![0..0; BATCH]);
        for (lane, pile) in piles.map(|pile| pile as i64).enumerate() {
            batch.is_legal.push(generator.is_legal(&[pile]).ok()?);
            if !batch.is_legal[lane] {
                continue;
            }
            generator.list(&[pile], &mut options).ok()?;
            let (mut jumps, mut spans) = (0, 0);
            for run in options.runs() {
                let (first, last) = (run.first[0], run.at(run.count - 1)[0]);
                if first.max(last) >= pile {
                    return None;
                }
                if run.count as i64 > MOST_SINGLES && run.step[0].abs() == 1 {
                    let span = next(&mut batch.spans, &mut spans, movers(run.mover), &empty)?;
                    span[lane] = first.min(last) as u32..first.max(last) as u32 + 1;
                    continue;
                }
                for offset in 0..run.count {
                    next(&mut batch.jumps, &mut jumps, movers(run.mover), &own)?[lane] =
                        run.at(offset)[0] as u32;
                }
            }
        }
        Some(batch)
    }

    fn own_piles(&self) -> Vec<u32> {
        (self.first as u32..(self.first + BATCH) as u32).collect()
    }

    /// The moves of one lane that are not in spans.
    #[inline]
    pub fn singles(&self, lane: usize) -> impl Iterator<Item = (Movers, usize)> {
        let takes = self.takes.iter().map(move |&(mover, take)| (mover, self.first + lane - take));
        takes.chain(self.jumps.iter().map(move |(mover, piles)| (*mover, piles[lane] as usize)))
    }
}

/// The first of `mover`'s moves past the `used` ones, which may be new and `blank`.
fn next<'a, T: Clone>(
    moves: &'a mut Vec<(Movers, Vec<T>)>,
    used: &mut usize,
    mover: Movers,
    blank: &[T],
) -> Option<&'a mut [T]> {
    let index = (*used..moves.len()).find(|&at| moves[at].0 == mover).unwrap_or_else(|| {
        moves.push((mover, blank.to_vec()));
        moves.len() - 1
    });
    *used = index + 1;
    (index < MOST_JUMPS).then(|| &mut moves[index].1[..])
}

/// The loops of one line. A `mask` says which lanes have come so far.
struct Listing<'a> {
    line: &'a CompiledLine,
    /// The pile, and the `for` names that have been entered.
    slots: Vec<Column>,
    batch: &'a mut Batch,
    meter: &'a mut Meter,
}

impl Listing<'_> {
    fn value(&self, term: &Term) -> Option<Column> {
        term.column(&self.slots)
    }

    fn narrow<'t>(
        &self,
        mask: &Column,
        tests: impl IntoIterator<Item = &'t Term>,
    ) -> Option<Column> {
        tests.into_iter().try_fold(mask.clone(), |mask, test| {
            if mask.same() == Some(0) { Some(mask) } else { mask.and(&self.value(test)?) }
        })
    }

    fn with<T>(&mut self, choice: Column, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.meter.tick_by(8 * self.line.weight).ok()?;
        self.slots.push(choice);
        let result = work(self);
        self.slots.pop();
        result
    }

    fn choose(&mut self, choice: Column, mask: &Column) -> Option<()> {
        self.with(choice, |listing| listing.enter(mask))
    }

    fn enter(&mut self, mask: &Column) -> Option<()> {
        let (line, level) = (self.line, self.slots.len() - 1);
        let Some(members) = line.loops.get(level) else { return self.attempt(mask) };
        let mask = &self.narrow(mask, &line.gates[level])?;
        match members {
            _ if mask.same() == Some(0) => Some(()),
            Members::Interval(low, high) => {
                self.interval(self.value(low)?, self.value(high)?, mask)
            }
            Members::Constants(all) => all.iter().try_for_each(|&it| self.choose(it.into(), mask)),
            Members::Set(all) => all.iter().try_for_each(|it| self.choose(self.value(it)?, mask)),
            Members::Digits(number) => {
                let (mut rest, mut mask) = (self.value(number)?.map(i32::abs)?, mask.clone());
                while mask.same() != Some(0) {
                    self.choose(rest.map(|rest| (rest as u32 % 10) as i32)?, &mask)?;
                    rest = rest.map(|rest| (rest as u32 / 10) as i32)?;
                    mask = mask.and(&rest.compare(Comparison::NotEqual, &0.into())?)?;
                }
                Some(())
            }
            Members::Divisors(number) => {
                divisors(&self.value(number)?)?.into_iter().try_for_each(|all| {
                    let all = Column::from_fn(|lane| all[lane])?;
                    let mask = mask.and(&all.compare(Comparison::NotEqual, &0.into())?)?;
                    // Even a lane with no divisor left must be safe to divide by.
                    self.choose(all.map(|divisor| divisor.max(1))?, &mask)
                })
            }
        }
    }

    fn interval(&mut self, low: Column, high: Column, mask: &Column) -> Option<()> {
        let gap = high.apply(Operator::Subtract, &low)?;
        let (is_last, [least, most]) = (self.slots.len() == self.line.loops.len(), gap.bounds());
        let reaches = |offset: i64| match offset <= least {
            true => Some(mask.clone()),
            false => mask.and(&gap.compare(Comparison::GreaterOrEqual, &offset.into())?),
        };
        if let Some(step) = self.line.step.as_ref().filter(|_| is_last && most >= MOST_SINGLES) {
            if step[0].abs() == 1 && self.span([&low, &high], &reaches(0)?).is_some() {
                return Some(());
            }
            if most > MOST_STRIDES {
                return None;
            }
        }
        for offset in 0..=most {
            let choice = low.apply(Operator::Add, &offset.into())?;
            let may_fall = is_last && !self.line.falling.is_empty() && choice.bounds()[0] >= 0;
            let mask = reaches(offset)?;
            let has_fallen = self.with(choice, |listing| {
                let is_negative = |it| listing.value(it).is_some_and(|it| it.bounds()[1] < 0);
                let has_fallen = may_fall && listing.line.falling.iter().any(is_negative);
                listing.enter(&mask).map(|()| has_fallen)
            })?;
            if has_fallen {
                break;
            }
        }
        Some(())
    }

    /// The line is straight, so all the moves between two legal ones are legal.
    fn span(&mut self, ends: [&Column; 2], mask: &Column) -> Option<()> {
        let line = self.line;
        let [one, other] = ends.map(|end| {
            self.with(end.clone(), |listing| {
                let fails = mask.and(&listing.narrow(mask, &line.guard)?.not()?)?;
                listing.value(&line.numbers[0]).filter(|_| fails.same() == Some(0))?.lanes()
            })
        });
        let (one, other, mask, first) = (one?, other?, mask.lanes()?, self.batch.first);
        let (mut spans, mut rises) = (vec![0..0; BATCH], false);
        grundy_core::fast(
            #[inline(always)]
            || {
                for (lane, span) in spans[..BATCH].iter_mut().enumerate() {
                    let (low, high) = (one[lane].min(other[lane]), one[lane].max(other[lane]));
                    let end = if mask[lane] != 0 { (high + 1).max(0) } else { 0 };
                    rises |= end > (first + lane) as i32;
                    *span = low.max(0).min(end) as u32..end as u32;
                }
            },
        );
        if rises {
            return None;
        }
        self.batch.spans.push((movers(line.mover), spans));
        (self.batch.spans.len() <= MOST_JUMPS).then_some(())
    }

    fn attempt(&mut self, mask: &Column) -> Option<()> {
        let (mask, mover) = (self.narrow(mask, &self.line.guard)?, movers(self.line.mover));
        if mask.same() == Some(0) {
            return Some(());
        }
        match (self.value(&self.line.numbers[0])?, mask.same()) {
            (left @ Column::Line { .. }, _) if left.bounds()[1] < 0 => Some(()),
            (Column::Line { first: first @ 0.., step: 1 }, Some(_)) => {
                let take = usize::try_from(self.batch.first as i64 - first).ok()?;
                (take > 0).then(|| self.batch.takes.push((mover, take)))
            }
            (left, _) => {
                let (mut piles, left, mask) =
                    (self.batch.own_piles(), left.lanes()?, mask.lanes()?);
                let rises = grundy_core::fast(
                    #[inline(always)]
                    || {
                        let mut rises = false;
                        for ((pile, &left), &mask) in piles.iter_mut().zip(&*left).zip(&*mask) {
                            let is_legal = (mask != 0) & (left >= 0);
                            rises |= is_legal & (left >= *pile as i32);
                            *pile = if is_legal { left as u32 } else { *pile };
                        }
                        rises
                    },
                );
                self.batch.jumps.push((mover, piles));
                (!rises && self.batch.jumps.len() <= MOST_JUMPS).then_some(())
            }
        }
    }
}

/// The first divisor of each lane's number, then the second, and so on, with 0 where it has
/// no more. Consecutive numbers are sieved.
fn divisors(numbers: &Column) -> Option<Vec<Lanes>> {
    let Column::Line { first: 1.., step: 1 } = numbers else { return None };
    let first = numbers.lanes()?[0] as usize;
    let (end, mut all, mut counts) = (first + BATCH, Vec::new(), [0; BATCH]);
    for small in 1..=end.isqrt() {
        for large in (first.div_ceil(small).max(small)..).take_while(|large| small * large < end) {
            let lane = small * large - first;
            for divisor in [small, large].into_iter().skip(usize::from(small == large)) {
                if counts[lane] == all.len() {
                    all.push([0; BATCH]);
                }
                all[counts[lane]][lane] = divisor as i32;
                counts[lane] += 1;
            }
        }
    }
    Some(all)
}
