//! Short formulas for sets of sizes: guessed from the samples, and then decided.

use grundy_core::effort::spend;
use grundy_expr::{Expr, Function};
use grundy_kernel::boards::BoardModel;
use grundy_kernel::{Checked, Decider, Refusal};
use grundy_logic::{Formula, Values};

use super::passable;
use super::sizes::{LONGEST_SIDE, Sample, Sizes};
use crate::decide::read;

/// How many conditions `and` joins, and how many such `or` joins.
const MOST_WORDS: usize = 4;
const MOST_CLAUSES: usize = 4;
/// How often a formula that is wrong at a larger size is guessed again.
const MOST_RETRIES: usize = 6;

/// The size of a word about one name, or that compares two.
const PLAIN_WORD: usize = 3;

type Test<'a> = &'a dyn Fn(&Sample) -> bool;

impl Sizes<'_> {
    /// A short formula that lies between `least` and `most`, if one is found.
    pub fn name(
        &mut self,
        least: &Expr,
        most: &Expr,
        decider: &mut Decider,
    ) -> Checked<Option<Expr>> {
        let holds = |set: &Expr, sample: &Sample| set.holds(&sample.env) == Ok(true);
        let found =
            self.part_of(&most.into(), &|it| holds(most, it), &|it| holds(least, it), decider)?;
        let found = found.unwrap_or(false.into());
        let covers = decider.follows(&self.domain.clone().and(least.clone()), &found);
        Ok(passable(covers)?.map(|()| found))
    }

    /// A part of `set` that has many of the samples that are wanted.
    pub fn part_of(
        &mut self,
        set: &Formula,
        is_in: Test,
        is_wanted: Test,
        decider: &mut Decider,
    ) -> Checked<Option<Expr>> {
        let Some(any) = self.cover(set, [is_in, is_wanted], usize::MAX, decider)? else {
            return Ok(None);
        };
        // The greedy choice of `odd(rows + cols)` can lead to a longer formula.
        let plain = self.cover(set, [is_in, is_wanted], PLAIN_WORD, decider)?;
        let covered = |it: &Expr| {
            self.samples
                .iter()
                .filter(|sample| is_wanted(sample) && it.holds(&sample.env) == Ok(true))
                .count()
        };
        Ok(Some(
            plain
                .filter(|it| it.size() < any.size() && covered(it) >= covered(&any))
                .unwrap_or(any),
        ))
    }

    /// The same, from the words of at most this size.
    fn cover(
        &mut self,
        set: &Formula,
        [is_in, is_wanted]: [Test; 2],
        longest: usize,
        decider: &mut Decider,
    ) -> Checked<Option<Expr>> {
        let (mut clauses, mut retries) = (Vec::<Expr>::new(), 0);
        while clauses.len() < MOST_CLAUSES && retries <= MOST_RETRIES {
            let (inside, outside): (Vec<_>, Vec<_>) =
                (0..self.samples.len()).partition(|&at| is_in(&self.samples[at]));
            let is_open = |it: &Sample| {
                is_wanted(it) && clauses.iter().all(|known| known.holds(&it.env) != Ok(true))
            };
            let wanted: Vec<_> =
                inside.iter().copied().filter(|&at| is_open(&self.samples[at])).collect();
            let words: Vec<_> =
                (0..self.words.len()).filter(|&at| self.words[at].0.size() <= longest).collect();
            let mut best = Clause::default();
            self.improve(&mut best, (&mut Vec::new(), &words), [&wanted, &inside, &outside]);
            if best.wanted == 0 {
                break;
            }
            let clause = Expr::all(best.words.iter().map(|&at| self.words[at].0.clone()));
            match decider
                .valid(&Formula::from(self.domain.clone().and(clause.clone())).implies(set.clone()))
            {
                Ok(()) => clauses.push(clause),
                Err(Refusal::Fails(values)) => {
                    retries += 1;
                    self.add_exception(&values)?;
                }
                Err(refusal) => return Err(refusal),
            }
        }
        Ok((!clauses.is_empty()).then(|| Expr::any(clauses)))
    }

    /// Samples it, and lets a formula avoid it, unless it is one of a run.
    fn add_exception(&mut self, values: &Values) -> Checked {
        let (model, numbers) = (self.model, read(values, self.model.names()));
        for (name, number) in model.names().iter().zip(&numbers) {
            let avoiding = |back: u32| Expr::name(name).differs(number - back);
            let is_in_run =
                self.words.iter().any(|word| [avoiding(1), avoiding(2)].contains(&word.0));
            if *number > LONGEST_SIDE.into() && !is_in_run {
                self.add_words(vec![avoiding(0)])?;
            }
        }
        self.add_sample(numbers)
    }

    /// Tries each way to add some of `words` to `chosen`, which holds at these samples.
    fn improve(
        &self,
        best: &mut Clause,
        (chosen, words): (&mut Vec<usize>, &[usize]),
        [wanted, inside, outside]: [&[usize]; 3],
    ) {
        let own = Clause { words: chosen.clone(), wanted: wanted.len(), inside: inside.len() };
        if wanted.is_empty()
            || own.worth() <= best.worth()
            || spend(16 * outside.len() as u64).is_err()
        {
            return;
        }
        if outside.is_empty() {
            *best = own;
            return;
        }
        for (index, &at) in words.iter().enumerate().filter(|_| own.words.len() < MOST_WORDS) {
            let holds = &self.words[at].1;
            let is_last = chosen.len() + 1 == MOST_WORDS;
            if is_last && outside.iter().any(|&it| holds[it]) {
                continue;
            }
            let kept = |samples: &[usize]| -> Vec<usize> {
                samples.iter().copied().filter(|&it| holds[it]).collect()
            };
            let (wanted, left) = (kept(wanted), kept(outside));
            if left.len() < outside.len() && wanted.len() >= best.wanted {
                chosen.push(at);
                self.improve(best, (chosen, &words[index + 1..]), [&wanted, &kept(inside), &left]);
                chosen.pop();
            }
        }
    }
}

/// Words joined by `and`, and at how many samples they hold.
#[derive(Default)]
struct Clause {
    words: Vec<usize>,
    wanted: usize,
    inside: usize,
}

impl Clause {
    fn worth(&self) -> (usize, std::cmp::Reverse<usize>, usize) {
        (self.wanted, std::cmp::Reverse(self.words.len()), self.inside)
    }
}

/// None of them bounds a side by a number from above, so that a few small boards on which
/// an argument happens to work do not clutter a theorem.
pub(super) fn usual_words(model: &BoardModel) -> Vec<Expr> {
    let names: Vec<Expr> = model.names().iter().map(Expr::name).collect();
    let parities =
        |it: Expr| [Function::Even, Function::Odd].map(|parity| Expr::call(parity, [it.clone()]));
    let mut words: Vec<Expr> = names.iter().cloned().flat_map(parities).collect();
    for (at, later) in names.iter().enumerate() {
        for name in &names[..at] {
            words.extend(parities(name.clone() + later));
            let comparisons = match model.sides().contains(later) {
                true => [name.clone().equals(later), name.clone().differs(later)],
                false => [name.clone().at_least(later), name.clone().less_than(later)],
            };
            words.extend(comparisons);
        }
    }
    words.extend(names.iter().flat_map(|name| (1..=6).map(|least| name.clone().at_least(least))));
    words
}
