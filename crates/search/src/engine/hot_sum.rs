//! Whether Left wins a sum of a few values, without adding them up: their thermographs
//! settle most sums, and their options the rest. Only a win is ever relied on.
//!
//! Cooling by `t` keeps sums, and moves a stop by at most `t`. So moving second, Left gets
//! at least the sum of the right walls at `t`, less `t`. Moving first, she gets that sum with
//! the left wall in place of any one of them.

use grundy_core::deeper;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::amount::{Amount, ONE};
use super::{Flow, Signed, Worker};

/// Walls are kept at so many temperatures, from 0 in steps of [`STEP`].
const HEIGHTS: usize = 8;
const STEP: i32 = ONE as i32 / 4;
/// A wall that would lie further out is moved to the left, and so stays a lower bound.
const FAR: i64 = 1 << 20;
/// With more parts, or walls this low, a sum might overflow.
const MOST_PARTS: usize = 12;
const LOWEST: i32 = -(FAR as i32);
/// A thread forgets its sums when it has this many.
const MAX_SUMS: usize = 100_000;

type Wall = [i32; HEIGHTS];
type Rests = SmallVec<[Signed; 8]>;

/// Lower bounds on a value's thermograph, in the steps of an amount's number.
#[derive(Clone, Copy)]
struct Walls {
    left: Wall,
    right: Wall,
    mean: i32,
}

#[derive(Default)]
pub struct HotSum {
    rests: Rests,
    number: i64,
}

impl HotSum {
    #[inline]
    pub fn push(&mut self, amount: Amount) {
        self.number += amount.number;
        if amount.rest != Amount::ZERO.rest {
            self.rests.push(amount.rest);
        }
    }
}

/// What one thread knows of hot sums.
#[derive(Default)]
pub struct HotSums {
    /// By a rest's side; the inner `None` is for one that has no walls here.
    walls: Vec<Option<Option<Walls>>>,
    /// Of those that have walls. They are asked for far more often.
    means: Vec<Option<i32>>,
    /// For rests and whether Left starts: the greatest number with which no win was found,
    /// and the least with which one was.
    known: FxHashMap<(Rests, bool), (i64, i64)>,
}

impl Worker<'_> {
    /// About what many copies of `value` are worth, each.
    #[inline]
    pub(super) fn mean(&mut self, value: Amount) -> Flow<i64> {
        if let Some(&Some(mean)) = self.local.hot_sums.means.get(value.rest.side()) {
            return Ok(value.number + i64::from(mean));
        }
        Ok(value.number + self.walls(value.rest)?.map_or(-FAR, |walls| walls.mean.into()))
    }

    #[inline]
    fn walls(&mut self, rest: Signed) -> Flow<Option<&Walls>> {
        if !matches!(self.local.hot_sums.walls.get(rest.side()), Some(Some(_))) {
            self.learn_walls(rest)?;
        }
        Ok(self.local.hot_sums.walls[rest.side()].as_ref().and_then(Option::as_ref))
    }

    #[cold]
    fn learn_walls(&mut self, rest: Signed) -> Flow<()> {
        let walls = match self.facts(rest).is_number {
            // Any other number is too fine or too large for an amount's own.
            true => (rest == Amount::ZERO.rest).then_some(Walls {
                left: [0; HEIGHTS],
                right: [0; HEIGHTS],
                mean: 0,
            }),
            false => deeper(|| Ok(self.walls_by_options(rest)))??,
        };
        let HotSums { walls: kept, means, .. } = &mut self.local.hot_sums;
        kept.resize(kept.len().max(rest.side() + 1), None);
        means.resize(kept.len(), None);
        (kept[rest.side()], means[rest.side()]) = (Some(walls), walls.map(|walls| walls.mean));
        Ok(())
    }

    fn walls_by_options(&mut self, rest: Signed) -> Flow<Option<Walls>> {
        let (mut left, mut right) = ([i32::MIN; HEIGHTS], [i32::MAX; HEIGHTS]);
        for is_left in [true, false] {
            let options = self.options_of(rest, is_left)?;
            self.spend(options.len())?;
            for option in options {
                let Some(walls) = self.walls(option.rest)?.filter(|_| option.number > -FAR) else {
                    return Ok(None);
                };
                let number = option.number.min(FAR) as i32;
                for (height, tax) in (0..HEIGHTS).zip((0..).step_by(STEP as usize)) {
                    if is_left {
                        left[height] = left[height].max(walls.right[height] + number - tax);
                    } else {
                        right[height] = right[height].min(walls.left[height] + number + tax);
                    }
                }
            }
        }
        // At each height one of the two lines is to the left of the mast.
        let mean = (0..HEIGHTS).map(|at| left[at].min(right[at])).fold(i32::MIN, i32::max);
        let left = left.map(|stop| stop.max(mean).min(-LOWEST));
        let right = right.map(|stop| stop.min(mean).min(-LOWEST));
        Ok(right.iter().all(|&stop| stop > LOWEST).then_some(Walls { left, right, mean }))
    }

    fn options_of(&mut self, rest: Signed, is_left: bool) -> Flow<SmallVec<[Amount; 8]>> {
        let options = self.options(rest.negated_if(!is_left))?;
        Ok(options.iter().map(|option| option.negated_if(!is_left)).collect())
    }

    /// True only if Left wins `sum`, moving first if `starts` and else second.
    pub(super) fn surely_wins(&mut self, mut sum: HotSum, starts: bool) -> Flow<bool> {
        if sum.rests.is_empty() {
            return Ok(sum.number >= i64::from(starts));
        }
        let stops = self.stop_of(&sum.rests, starts)?;
        let Some([least, most]) = stops.map(|stops| stops.map(|stop| sum.number + i64::from(stop)))
        else {
            return Ok(false);
        };
        if least > 0 || most < 0 {
            return Ok(least > 0);
        }
        sum.rests.sort_unstable();
        let key = (sum.rests.clone(), starts);
        let known = self.local.hot_sums.known.get(&key);
        let (failed, won) = known.copied().unwrap_or((i64::MIN, i64::MAX));
        if sum.number <= failed || sum.number >= won {
            return Ok(sum.number >= won);
        }
        let wins = deeper(|| Ok(self.wins_by_options(&sum, starts)))??;
        let known = &mut self.local.hot_sums.known;
        if known.len() >= MAX_SUMS {
            known.clear();
        }
        known.insert(key, if wins { (failed, sum.number) } else { (sum.number, won) });
        Ok(wins)
    }

    /// The least that Left can stop with, and about the most.
    #[inline]
    fn stop_of(&mut self, rests: &[Signed], starts: bool) -> Flow<Option<[i32; 2]>> {
        let [mut left, mut right, mut widest] = [[0; HEIGHTS]; 3];
        for &rest in rests {
            let Some(walls) = self.walls(rest)?.filter(|_| rests.len() <= MOST_PARTS) else {
                return Ok(None);
            };
            for height in 0..HEIGHTS {
                left[height] += walls.left[height];
                right[height] += walls.right[height];
                widest[height] = widest[height].max(walls.left[height] - walls.right[height]);
            }
        }
        let (mut least, mut most) = (i32::MIN, i32::MAX);
        for height in 0..HEIGHTS {
            let (tax, widest) = (height as i32 * STEP, widest[height]);
            least = least.max(right[height] + if starts { widest } else { -tax });
            most = most.min(left[height] + if starts { tax } else { -widest });
        }
        Ok(Some([least, most]))
    }

    /// No rest is a number, so neither player need move in the number beside them.
    fn wins_by_options(&mut self, sum: &HotSum, starts: bool) -> Flow<bool> {
        let mut moves: SmallVec<[(i64, usize, Amount); 16]> = SmallVec::new();
        for (at, &rest) in sum.rests.iter().enumerate() {
            let before = self.mean(Amount { rest, number: 0 })?;
            for option in self.options_of(rest, starts)? {
                let gain = self.mean(option)? - before;
                moves.push((if starts { -gain } else { gain }, at, option));
            }
        }
        self.spend(moves.len())?;
        moves.sort_unstable_by_key(|&(loss, ..)| loss);
        for (_, at, option) in moves {
            let mut after = HotSum { rests: sum.rests.clone(), number: sum.number };
            after.rests.swap_remove(at);
            after.push(option);
            if self.surely_wins(after, !starts)? == starts {
                return Ok(starts);
            }
        }
        Ok(!starts)
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::Budget;
    use grundy_values::{Dyadic, Value};

    use super::*;
    use crate::engine::{Limit, Team};

    #[test]
    fn a_sure_win_is_a_win_and_few_ordinary_wins_are_missed() {
        let (mut team, budget) = (Team::default(), &Budget::default());
        let (mut random, arena) = (fastrand::Rng::with_seed(1), &mut team.ledger().arena);
        let mut values: Vec<Value> = (-9..10).map(|it| arena.number(Dyadic::new(it, 2))).collect();
        let ordinary = 160;
        while values.len() < 200 {
            if values.len() == ordinary {
                let odd =
                    [(1, 13), (-1, 30), (1i64 << 40, 0), (-(1 << 40), 0), (1500, 0), (-1500, 0)];
                values.extend(odd.map(|(top, places)| arena.number(Dyadic::new(top, places))));
            }
            let [left, right] = [(); 2].map(|()| {
                let [old, recent] =
                    [0, values.len() - 8].map(|from| random.usize(from..values.len()));
                let options =
                    [old % 19, old % 60, if recent < ordinary { old % 30 } else { recent }];
                options.map(|at| values[at])[random.usize(..3)..].to_vec()
            });
            values.push(arena.from_options(&left, &right, budget).unwrap());
        }
        let (mut wins, mut missed) = (0, 0);
        for round in 0..6000 {
            let known = if round % 4 == 0 { values.len() } else { ordinary };
            let parts: Vec<_> =
                (0..random.usize(..5)).map(|_| values[random.usize(..known)]).collect();
            let (ledger, starts) = (team.ledger(), random.bool());
            let sum = ledger.arena.sum(&parts, budget).unwrap();
            let truth = match starts {
                true => !ledger.arena.le(sum, Value::ZERO, budget).unwrap(),
                false => ledger.arena.le(Value::ZERO, sum, budget).unwrap(),
            };
            let amounts: Vec<_> =
                parts.iter().map(|&it| ledger.amount(it, budget).unwrap()).collect();
            let limit = Limit { positions: u64::MAX, time: std::time::Duration::MAX, threads: 1 };
            let is_sure = team.run(limit, budget, &|worker| {
                let mut sum = HotSum::default();
                amounts.iter().for_each(|&amount| sum.push(amount));
                worker.surely_wins(sum, starts)
            });
            let is_sure = is_sure.unwrap().unwrap();
            assert!(truth || !is_sure, "round {round}");
            missed += usize::from(truth && !is_sure && known == ordinary);
            wins += usize::from(is_sure);
        }
        assert!((2000..4000).contains(&wins) && missed < 10, "{wins} and {missed}");
    }
}
