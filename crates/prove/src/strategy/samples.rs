//! Small positions to fit to, each with the moves that serve there.

use grundy_expr::{BigInt, Env, Expr, Value};
use grundy_kernel::conditions::names;
use grundy_kernel::consequences::{Aim, Duty};
use grundy_logic::Values;
use grundy_rules::CompiledGame;
use num_traits::ToPrimitive;
use rustc_hash::{FxHashMap, FxHashSet};

use super::checker::value_of;
use super::{Checker, terms};
use crate::algebra::distinct;

const WANTED: usize = 128;
const MAX_TRIES: usize = 2500;
/// Moves looked at from one sample, and moves kept of those that serve.
const MAX_MOVES: usize = 2000;
const MAX_SERVING: usize = 12;
/// Keeps every sum of a few terms inside an `i64`.
const MAX_TERM: i64 = 1 << 50;
/// Stands for a term that has no value at a sample. No move is near it.
pub(super) const NO_VALUE: i64 = MAX_TERM - 12_345;

pub(super) struct Samples {
    names: Vec<String>,
    /// What moves and conditions are built from.
    pub terms: Vec<Expr>,
    /// The constant and symbolic moduli of the game and its theorem.
    pub moduli: Vec<Expr>,
    pub points: Vec<Sample>,
    seen: FxHashSet<Vec<i64>>,
    games: FxHashMap<Vec<i64>, Option<CompiledGame>>,
}

pub(super) struct Sample {
    pub env: Env,
    /// The value of each of [`Samples::terms`].
    pub terms: Vec<i64>,
    /// The moves that serve: a line of the rules, and its choices.
    pub moves: Vec<(usize, Vec<i64>)>,
}

impl Samples {
    /// Legal positions of every kind, without their moves.
    pub fn of_all(checker: &Checker) -> Self {
        let mut samples = Self::empty(checker, &[], None);
        for numbers in samples.scattered(checker, &[]).take(WANTED * 2) {
            samples.points.extend(samples.sample(checker, &numbers));
        }
        samples
    }

    pub fn for_duty(checker: &Checker, duty: &Duty) -> Option<Self> {
        let subjects = [&duty.from, duty.aim.expr()];
        let wanted = match &duty.aim {
            Aim::Value { wanted, .. } => wanted.as_name().map(|_| wanted),
            _ => None,
        };
        let mut samples = Self::empty(checker, &subjects, wanted);
        for numbers in samples.scattered(checker, &subjects) {
            checker.budget.check().ok()?;
            if samples.points.len() < WANTED {
                samples.add(checker, duty, numbers);
            }
        }
        Some(samples)
    }

    /// Adds a counterexample and its neighbours; `None` if nothing is new.
    pub fn add_around(&mut self, checker: &Checker, duty: &Duty, at: &Values) -> Option<()> {
        let before = self.points.len();
        self.around(at)?.into_iter().for_each(|numbers| self.add(checker, duty, numbers));
        (self.points.len() > before).then_some(())
    }

    /// Adds a counterexample, without its moves.
    pub fn add_bare(&mut self, checker: &Checker, at: &Values) -> Option<()> {
        let sample = self.sample(checker, &self.around(at)?[0])?;
        self.points.push(sample);
        Some(())
    }

    fn empty(checker: &Checker, subjects: &[&Expr], wanted: Option<&Expr>) -> Self {
        let own = subjects.iter().flat_map(|subject| subject.free_names()).map(str::to_owned);
        let names = distinct(names(checker.rules).into_iter().chain(own));
        let (terms, moduli) = terms::collect(checker.rules, &names, subjects, wanted);
        let (seen, games) = Default::default();
        Self { names, terms, moduli, points: Vec::new(), seen, games }
    }

    /// Lists of numbers, at several scales up to twice the largest constant.
    fn scattered(
        &self,
        checker: &Checker,
        subjects: &[&Expr],
    ) -> impl Iterator<Item = Vec<i64>> + use<> {
        let rules = checker.rules;
        let mut largest = 6;
        for expr in rules.moves.iter().flat_map(|line| line.exprs()).chain(subjects.iter().copied())
        {
            expr.visit(&mut |node| {
                largest = largest.max(node.as_number().and_then(BigInt::to_i64).unwrap_or(0))
            });
        }
        let reach =
            if self.names.len() == 1 { 3 * largest.min(100) + 20 } else { 2 * largest.min(25) + 4 };
        let parameters = rules.dimension()..rules.dimension() + rules.parameters.len();
        let (count, mut random) = (self.names.len(), fastrand::Rng::with_seed(1));
        (0..MAX_TRIES).map(move |_| {
            let number = |place| {
                let most = if parameters.contains(&place) {
                    6
                } else {
                    [3, 8, reach, reach][random.usize(..4)]
                };
                random.i64(0..=most)
            };
            (0..count).map(number).collect()
        })
    }

    /// The point itself, then points that differ from it in one number.
    fn around(&self, at: &Values) -> Option<Vec<Vec<i64>>> {
        let small = |name: &String| value_of(at, name).to_i64().filter(|&n| n < MAX_TERM);
        let centre: Vec<i64> = self.names.iter().map(small).collect::<Option<_>>()?;
        let mut points = vec![centre.clone()];
        for place in 0..centre.len() {
            for step in [1, 2, 3, 6, 12] {
                points.push(centre.clone());
                points.last_mut()?[place] += step;
            }
        }
        Some(points)
    }

    fn sample(&self, checker: &Checker, numbers: &[i64]) -> Option<Sample> {
        let env = Env::of(&self.names, numbers);
        checker.legal.holds(&env).ok().filter(|&is_legal| is_legal)?;
        let value = |term: &Expr| match term.evaluate(&env) {
            Ok(value) => value.to_i64().filter(|n| n.unsigned_abs() < MAX_TERM as u64),
            Err(_) => Some(NO_VALUE),
        };
        let terms = self.terms.iter().map(value).collect::<Option<_>>()?;
        Some(Sample { env, terms, moves: Vec::new() })
    }

    fn add(&mut self, checker: &Checker, duty: &Duty, numbers: Vec<i64>) {
        if self.seen.insert(numbers.clone())
            && let Some(mut sample) = self.sample(checker, &numbers)
            && duty.from.holds(&sample.env) == Ok(true)
        {
            sample.moves = self.serving(checker, duty, &numbers).unwrap_or_default();
            self.points.extend((!sample.moves.is_empty()).then_some(sample));
        }
    }

    fn serving(
        &mut self,
        checker: &Checker,
        duty: &Duty,
        numbers: &[i64],
    ) -> Option<Vec<(usize, Vec<i64>)>> {
        let rules = checker.rules;
        let (position, rest) = numbers.split_at(rules.dimension());
        let parameters = &rest[..rules.parameters.len()];
        let game = self.games.entry(parameters.to_vec()).or_insert_with(|| {
            let names = rules.parameters.iter().map(|parameter| &parameter.name);
            let values: Vec<_> = names.zip(parameters.iter().map(|&n| Value::from(n))).collect();
            rules.bind(&values).and_then(CompiledGame::new).ok()
        });
        let aims: Vec<Expr> =
            rules.moves.iter().map(|line| duty.aim.at(rules, &line.parts)).collect();
        let position: Vec<BigInt> = position.iter().map(|&n| n.into()).collect();
        let (mut env, mut serving) = (Env::of(&self.names, numbers), Vec::new());
        for step in
            game.as_ref()?.moves(&position, Some(duty.player), &checker.budget).take(MAX_MOVES)
        {
            let step = step.ok()?;
            for (each, choice) in rules.moves[step.rule].loops.iter().zip(&step.choices) {
                env.set(&each.name, choice.clone());
            }
            let of_this_line = serving.iter().filter(|(rule, _)| *rule == step.rule).count();
            if of_this_line < MAX_SERVING && aims[step.rule].holds(&env).ok()? {
                let small = |choice: &BigInt| {
                    choice.to_i64().filter(|n| n.unsigned_abs() < MAX_TERM as u64)
                };
                serving.push((step.rule, step.choices.iter().map(small).collect::<Option<_>>()?));
            }
        }
        Some(serving)
    }
}
