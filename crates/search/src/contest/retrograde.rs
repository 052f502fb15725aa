//! A contest whose play may go on for ever: all that follows a position is listed,
//! and results spread backwards from the ends, the soonest first. What they never
//! reach is a draw.

use grundy_core::{Budget, Error, Result};
use grundy_walk::Verdict;

use super::{Contest, ContestSolver, Options, Score};
use crate::Wanted;
use crate::engine::table::hash;

const WON: Score = Score::after(1, Verdict::Win);
/// With more followers than this, so many positions are first searched for a near end.
const FEW: usize = 1 << 15;
const FREE: u32 = u32::MAX;
/// Positions and moves are numbered in 32 bits, with room for the index.
const MOST: usize = 1 << 31;

/// Works on one contest, which must be passed to every call, and whose surveys must
/// leave out only the moves that end the game.
#[derive(Default)]
pub struct Retrograde {
    /// The positions, in the order in which they were met.
    words: Vec<u64>,
    /// Their numbers, by their hashes; probed linearly.
    index: Vec<u32>,
    /// For each that has been surveyed: the best that a move which ends the game
    /// gives, and where its options end in `options`.
    endings: Vec<Verdict>,
    ends: Vec<u32>,
    options: Vec<u32>,
    /// For each that has been settled: the verdict, and how many moves are left.
    results: Vec<(Verdict, u32)>,
}

impl Retrograde {
    /// How many positions have been listed.
    pub fn positions(&self) -> u64 {
        self.ends.len() as u64
    }

    /// How it goes for the player to move, and in how many moves, unless it is a draw.
    pub fn result(
        &mut self,
        contest: &dyn Contest,
        position: &[u64],
        budget: &Budget,
    ) -> Result<(Verdict, Option<u32>)> {
        let result = self.settle(contest, position, budget);
        // What is left unfinished must not burden the next question.
        if self.results.len() * position.len() < self.words.len() {
            *self = Self::default();
        }
        result.map(|(verdict, moves)| (verdict, (verdict != Verdict::Draw).then_some(moves)))
    }

    fn settle(
        &mut self,
        contest: &dyn Contest,
        position: &[u64],
        budget: &Budget,
    ) -> Result<(Verdict, u32)> {
        let number = self.number(position, budget)? as usize;
        if number >= self.results.len() {
            let either = [Verdict::Win, Verdict::Loss];
            if !self.list_followers(contest, number + FEW, budget)?
                && let Some((_, verdict, moves)) =
                    ContestSolver::near_end(contest, &[position], &either, FEW as u64, budget)?
            {
                return Ok((verdict, moves));
            }
            self.list_followers(contest, usize::MAX, budget)?;
            self.results = self.work_backwards(budget)?;
        }
        Ok(self.results[number])
    }

    /// As [`ContestSolver::winning`], the soonest wins first.
    pub fn winning(
        &mut self,
        contest: &dyn Contest,
        options: &[Vec<u64>],
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Vec<usize>> {
        // After a near end, the other moves may lead among too many positions to list.
        let is_new = |option: &Vec<u64>| self.index.is_empty() || self.find(option).is_err();
        if wanted == Wanted::One && options.iter().any(is_new) {
            let (all, effort): (Vec<_>, _) =
                (options.iter().map(Vec::as_slice).collect(), 4 * FEW as u64);
            if let Some((place, ..)) =
                ContestSolver::near_end(contest, &all, &[Verdict::Loss], effort, budget)?
            {
                return Ok(vec![place]);
            }
        }
        let mut good = Vec::new();
        for (place, option) in options.iter().enumerate() {
            let (reply, moves) = self.result(contest, option, budget)?;
            good.extend((reply == Verdict::Loss).then_some((moves, place)));
        }
        good.sort_unstable();
        good.truncate(if wanted == Wanted::One { 1 } else { usize::MAX });
        Ok(good.into_iter().map(|(_, place)| place).collect())
    }

    /// The number of `position`, or else the free slot where it belongs.
    #[inline]
    fn find(&self, position: &[u64]) -> std::result::Result<u32, usize> {
        let mut slot = hash(0, position) as usize;
        loop {
            slot &= self.index.len() - 1;
            let number = self.index[slot];
            if number == FREE {
                return Err(slot);
            }
            let kept = &self.words[number as usize * position.len()..];
            if kept.iter().zip(position).all(|(kept, word)| kept == word) {
                return Ok(number);
            }
            slot += 1;
        }
    }

    #[inline]
    fn number(&mut self, position: &[u64], budget: &Budget) -> Result<u32> {
        if 2 * self.words.len() >= self.index.len() * position.len() {
            self.grow(position.len(), budget)?;
        }
        Ok(self.find(position).unwrap_or_else(|slot| {
            self.index[slot] = (self.words.len() / position.len()) as u32;
            self.words.extend(position);
            self.index[slot]
        }))
    }

    #[cold]
    fn grow(&mut self, width: usize, budget: &Budget) -> Result<()> {
        if self.index.len() >= MOST {
            return Err(too_many());
        }
        let slots = (2 * self.index.len()).max(64);
        budget.ensure_room(slots.saturating_mul(size_of::<u32>()))?;
        let (mut index, mut meter) = (vec![FREE; slots], budget.meter());
        for (number, position) in (0..).zip(self.words.chunks(width)) {
            meter.tick()?;
            let mut slot = hash(0, position) as usize;
            while index[slot & (slots - 1)] != FREE {
                slot = slot.wrapping_add(1);
            }
            index[slot & (slots - 1)] = number;
        }
        self.index = index;
        Ok(())
    }

    /// Whether all are listed, and no more than `most`.
    fn list_followers(
        &mut self,
        contest: &dyn Contest,
        most: usize,
        budget: &Budget,
    ) -> Result<bool> {
        let (width, mut options, mut meter) = (contest.width(), Options::default(), budget.meter());
        while let Some(position) = self.words[self.ends.len() * width..].get(..width) {
            if self.ends.len() >= most {
                return Ok(false);
            }
            options.clear();
            let least = contest.survey(position, WON, &mut options)?.least;
            meter.tick_by(1 + options.promises.len() as u64)?;
            for option in options.words.chunks(width).filter(|_| least < WON) {
                let number = self.number(option, budget)?;
                self.options.push(number);
            }
            if self.options.len() >= MOST {
                return Err(too_many());
            }
            self.ends.push(self.options.len() as u32);
            self.endings.push(match least {
                WON => Verdict::Win,
                Score::DRAW => Verdict::Draw,
                _ => Verdict::Loss,
            });
            if self.ends.len().is_multiple_of(1 << 12) {
                budget.report(|| format!("{} positions listed", self.ends.len()));
            }
        }
        Ok(true)
    }

    fn options_of(&self, position: usize) -> &[u32] {
        let start = position.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.options[start as usize..self.ends[position] as usize]
    }

    /// The positions that lead to each position, and where each one's start.
    fn parents(&self, budget: &Budget) -> Result<(Vec<u32>, Vec<u32>)> {
        let (mut starts, mut meter) = (vec![0; self.ends.len() + 1], budget.meter());
        for &option in &self.options {
            meter.tick()?;
            starts[option as usize] += 1;
        }
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut parents = vec![0; self.options.len()];
        for parent in 0..self.ends.len() {
            meter.tick()?;
            for &option in self.options_of(parent) {
                starts[option as usize] -= 1;
                parents[starts[option as usize] as usize] = parent as u32;
            }
        }
        Ok((parents, starts))
    }

    fn work_backwards(&self, budget: &Budget) -> Result<Vec<(Verdict, u32)>> {
        let count = self.ends.len();
        let numbers = count.saturating_mul(5).saturating_add(self.options.len());
        budget.ensure_room(numbers.saturating_mul(size_of::<u32>()))?;
        let (parents, starts) = self.parents(budget)?;
        let (mut results, mut settled) = (vec![(Verdict::Draw, 0); count], Vec::new());
        // How many of each position's moves are not yet known to lose.
        let mut hopes = Vec::with_capacity(count);
        for (position, &ending) in self.endings.iter().enumerate() {
            hopes.push(self.options_of(position).len() as u32 + u32::from(ending == Verdict::Draw));
            if hopes[position] == 0 {
                results[position] = (ending, 1);
                settled.push(position as u32);
            }
        }
        let (mut next, mut meter) = (0, budget.meter());
        while let Some(position) = settled.get(next).map(|&position| position as usize) {
            meter.tick()?;
            let (verdict, moves) = results[position];
            for &parent in &parents[starts[position] as usize..starts[position + 1] as usize] {
                let hopes = &mut hopes[parent as usize];
                if *hopes > 0 {
                    *hopes = if verdict == Verdict::Loss { 0 } else { *hopes - 1 };
                    if *hopes == 0 {
                        results[parent as usize] = (verdict.opposite(), moves + 1);
                        settled.push(parent);
                    }
                }
            }
            next += 1;
        }
        Ok(results)
    }
}

fn too_many() -> Error {
    Error::unsettled("this has more positions than can be numbered")
}
