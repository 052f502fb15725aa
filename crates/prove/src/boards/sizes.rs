//! Sets of sizes: what is known of the small ones, and where hypotheses hold.

use std::sync::Arc;

use grundy_expr::{BigInt, Env, Expr, Kind};
use grundy_kernel::boards::{BoardModel, Flip, Hypothesis, Types};
use grundy_kernel::{Checked, Decider, Refusal};
use grundy_logic::{Automaton, Formula};
use rustc_hash::FxHashMap;

use super::naming::usual_words;
use crate::algebra::distinct;
use crate::decide::read;

pub(super) const LONGEST_SIDE: u32 = 8;
pub(super) struct Sample {
    numbers: Vec<BigInt>,
    pub env: Env,
    /// Those that it may have, for all that is known.
    types: Types,
}

pub(super) struct Sizes<'a> {
    pub model: &'a BoardModel,
    /// The sizes that are asked about.
    pub domain: Expr,
    pub samples: Vec<Sample>,
    /// What formulas are made of, with whether each holds at each sample.
    pub words: Vec<(Expr, Vec<bool>)>,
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

    pub fn add_words(&mut self, words: Vec<Expr>) -> Checked {
        for word in distinct(words) {
            if self.words.iter().all(|known| known.0 != word) {
                let holds =
                    self.samples.iter().map(|it| word.holds(&it.env)).collect::<Result<_, _>>()?;
                self.words.push((word, holds));
            }
        }
        Ok(())
    }

    pub fn add_sample(&mut self, numbers: Vec<BigInt>) -> Checked {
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
}
