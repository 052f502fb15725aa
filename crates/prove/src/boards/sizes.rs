//! Sets of sizes: sampled on the small ones, named by a short formula, and then decided.

use std::sync::Arc;

use grundy_core::effort::spend;
use grundy_expr::{BigInt, Env, Expr, Function, Kind};
use grundy_kernel::boards::{BoardModel, Flip, Hypothesis, Types};
use grundy_kernel::{Checked, Decider, Refusal};
use grundy_logic::{Automaton, Formula, Values};
use rustc_hash::FxHashMap;

use super::passable;
use crate::algebra::distinct;
use crate::decide::read;

const LONGEST_SIDE: u32 = 9;
/// How many conditions `and` joins, and how many such `or` joins.
const MOST_WORDS: usize = 4;
const MOST_CLAUSES: usize = 4;
/// How often a formula that is wrong at a larger size is guessed again.
const MOST_RETRIES: usize = 6;

/// The size of a word about one name, or that compares two.
const PLAIN_WORD: usize = 3;

type Test<'a> = &'a dyn Fn(&Sample) -> bool;

pub(super) struct Sample {
    numbers: Vec<BigInt>,
    pub env: Env,
    /// Those that it may have, for all that is known.
    types: Types,
}

pub(super) struct Sizes<'a> {
    model: &'a BoardModel,
    /// The sizes that are asked about.
    pub domain: Expr,
    samples: Vec<Sample>,
    /// What formulas are made of, with whether each holds at each sample.
    words: Vec<(Expr, Vec<bool>)>,
    automata: FxHashMap<Formula, Checked<Arc<Automaton>>>,
}

impl Sample {
    fn would_learn(&self, types: Types) -> bool {
        let both = self.types.and(types);
        both != self.types && both.names().next().is_some()
    }
}

impl<'a> Sizes<'a> {
    pub fn new(
        model: &'a BoardModel,
        among: Option<&Expr>,
        decider: &mut Decider,
    ) -> Checked<Self> {
        let domain = Expr::all([model.domain()].into_iter().chain(among).cloned());
        let (samples, words, automata) = Default::default();
        let mut sizes = Self { model, domain, samples, words, automata };
        sizes.add_words(usual_words(model))?;
        sizes.borrow_words(among.unwrap_or(&true.into()), decider)?;
        Ok(sizes)
    }

    /// Takes its comparisons as words, and samples the least sizes where it holds.
    pub fn borrow_words(&mut self, condition: &Expr, decider: &mut Decider) -> Checked {
        let mut words = Vec::new();
        condition.visit(&mut |part| {
            let is_joint =
                matches!(part.kind, Kind::And(_) | Kind::Or(_) | Kind::Not(_) | Kind::Bool(_));
            if part.is_condition() && !is_joint {
                words.extend([part.clone(), part.negated()]);
            }
        });
        self.add_words(words)?;
        let within = Formula::from(self.domain.clone().and(condition.clone()));
        let Some(least) = decider.ask(&within, |solver| solver.example(&within))? else {
            return Ok(());
        };
        let (names, mut all) = (self.model.names(), vec![Vec::new()]);
        let sides = if self.model.is_word() { 1 } else { 2 };
        for (at, least) in read(&least, names).into_iter().enumerate() {
            let count = if at < sides {
                LONGEST_SIDE
            } else {
                [7, 4, 2, 1][(names.len() - sides).min(4) - 1]
            };
            let values = || (0..count).map(|more| &least + more);
            all = all
                .iter()
                .flat_map(|so_far: &Vec<_>| values().map(|it| [&so_far[..], &[it]].concat()))
                .collect();
        }
        all.into_iter().try_for_each(|numbers| self.add_sample(numbers))
    }

    fn add_words(&mut self, words: Vec<Expr>) -> Checked {
        for word in distinct(words) {
            if self.words.iter().all(|known| known.0 != word) {
                let holds =
                    self.samples.iter().map(|it| word.holds(&it.env)).collect::<Result<_, _>>()?;
                self.words.push((word, holds));
            }
        }
        Ok(())
    }

    fn add_sample(&mut self, numbers: Vec<BigInt>) -> Checked {
        let env = Env::of(self.model.names(), &numbers);
        if self.domain.holds(&env)? && self.samples.iter().all(|it| it.numbers != numbers) {
            for (word, holds) in &mut self.words {
                holds.push(word.holds(&env)?);
            }
            self.samples.push(Sample { numbers, env, types: self.model.types() });
        }
        Ok(())
    }

    pub fn may_learn(&self, types: Types) -> bool {
        self.samples.iter().any(|sample| sample.would_learn(types))
    }

    /// The samples of 4 or 5 cells a side that `flip` suits, and where `types` would be news.
    pub fn middling(&self, types: Types, flip: Flip) -> impl Iterator<Item = &Env> {
        let is_fit = move |it: &&Sample| self.is_middling(it, flip) && it.would_learn(types);
        self.samples.iter().filter(is_fit).map(|it| &it.env)
    }

    /// Whether `condition` rules out all of [`Self::middling`].
    pub fn lacks_middling(&self, condition: &Expr) -> bool {
        let mut samples = self.samples.iter().filter(|it| self.is_middling(it, Flip::None));
        samples.all(|it| condition.holds(&it.env) != Ok(true))
    }

    fn is_middling(&self, sample: &Sample, flip: Flip) -> bool {
        let sides = &sample.numbers[..if self.model.is_word() { 1 } else { 2 }];
        sides.iter().all(|side| [4.into(), 5.into()].contains(side))
            && (!flip.needs_square() || sides.first() == sides.last())
    }

    pub fn learn(&mut self, sizes: &Expr, types: Types) -> Checked {
        for sample in &mut self.samples {
            if sizes.holds(&sample.env)? {
                sample.types = sample.types.and(types);
            }
        }
        Ok(())
    }

    /// Sizes at which all `hypotheses` hold, for those where `types` would be news.
    pub fn where_hold(
        &mut self,
        hypotheses: &[Hypothesis],
        types: Types,
        decider: &mut Decider,
    ) -> Checked<Expr> {
        let mut hopeful: Vec<&Sample> =
            self.samples.iter().filter(|it| it.would_learn(types)).collect();
        let (names, mut automata, mut why) =
            (self.model.names(), Vec::new(), "it tells nothing new");
        for Hypothesis { formula, otherwise } in hypotheses {
            if hopeful.is_empty() {
                break;
            }
            let automaton = self.automata.entry(formula.clone()).or_insert_with(|| {
                let within = Formula::from(&self.domain).and(formula.clone());
                decider.ask(&within, |solver| solver.automaton(&within, names)).map(Arc::new)
            });
            let (automaton, before) = (automaton.clone()?, hopeful.len());
            hopeful.retain(|sample| automaton.run(&sample.numbers) == Ok(1));
            why = if hopeful.len() < before { otherwise } else { why };
            automata.push(automaton);
        }
        if hopeful.is_empty() {
            return Err(Refusal::Unfit(why));
        }
        let accepts = |it: &Arc<Automaton>| {
            Formula::Accepts(it.clone(), names.iter().map(Expr::name).collect())
        };
        let is_in = |sample: &Sample| automata.iter().all(|it| it.run(&sample.numbers) == Ok(1));
        let set = Formula::all(automata.iter().map(accepts));
        let found = self.part_of(&set, &is_in, &|sample| sample.would_learn(types), decider)?;
        found.ok_or(Refusal::Unfit(why))
    }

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
    fn part_of(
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
fn usual_words(model: &BoardModel) -> Vec<Expr> {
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
