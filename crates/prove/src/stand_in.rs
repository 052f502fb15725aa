//! Rules with numbers too large to chart past, such as "take up to a million".
//!
//! A symbolic parameter stands in for each such number. The more general game
//! is charted with small values of it and proved for all, and the number is put
//! back. Where the numbers are set parameters, the file itself is that game.

use grundy_core::{ErrorKind, Result};
use grundy_expr::{Env, Expr, Value};
use grundy_kernel::conditions::is_same_game;
use grundy_kernel::{Certificate, Solution, Target, Theorem};
use grundy_rules::{Parameter, Rules};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::decide::Check;
use crate::find::Effort;
use crate::guess::{shifted, tidy};
use crate::prover::Prover;

const LARGE: i64 = 500;
/// Numbers this close share a parameter; and parameters are at least this far apart.
const NEAR: i64 = 6;
const MOST_STAND_INS: usize = 2;

/// What a stand-in has in common with its number.
#[derive(Clone, Copy)]
pub(crate) enum StandInMatch {
    Size,
    /// A pattern with a period is likely to depend on a remainder too.
    Remainders,
}

impl StandInMatch {
    fn moduli(self) -> &'static [i64] {
        match self {
            Self::Size => &[1],
            Self::Remainders => &[12, 10, 14],
        }
    }
}

/// A game with parameters in place of its large numbers.
struct General {
    rules: Rules,
    /// The values of its last parameters.
    numbers: Vec<BigInt>,
    /// Those parameters are at least this.
    least: i64,
}

impl General {
    fn of(rules: &Rules) -> Option<Self> {
        let (mut rules, mut numbers) = (rules.clone(), Vec::new());
        exprs_mut(&mut rules).for_each(|expr| replace_large(expr, &mut numbers));
        rules.parameters.extend((0..numbers.len()).map(|index| Parameter {
            name: name(index),
            is_set: false,
            default: None,
        }));
        (1..=MOST_STAND_INS).contains(&numbers.len()).then_some(Self {
            rules,
            numbers,
            least: NEAR,
        })
    }

    /// The rules as they were before their parameters were set, if one of those is large.
    fn of_file(special: &Rules) -> Option<Self> {
        let mut set: Vec<(&str, &BigInt)> = Vec::new();
        let mut kept: Vec<(&str, Value)> = Vec::new();
        for (name, value) in &special.bound {
            match value {
                Value::Number(number) if number.is_positive() => set.push((name, number)),
                _ => kept.push((name, value.clone())),
            }
        }
        set.iter().any(|(_, number)| **number > LARGE.into()).then_some(())?;
        let file = Rules::parse(&special.text, special.file.as_deref()).ok()?;
        let mut rules = Rules { misere: special.misere, ..file }.bind(&kept).ok()?;
        rules.parameters.sort_by_key(|it| set.iter().position(|(name, _)| *name == it.name));
        let values: Vec<(&str, Value)> =
            set.iter().map(|&(name, number)| (name, number.clone().into())).collect();
        let numbers = set.into_iter().map(|(_, number)| number.clone()).collect();
        is_same_game(&rules.bind(&values).ok()?, special).then_some(Self {
            rules,
            numbers,
            least: 1,
        })
    }

    fn stand_ins(&self) -> &[Parameter] {
        &self.rules.parameters[self.rules.parameters.len() - self.numbers.len()..]
    }

    /// What the stand-ins have in common with the numbers, each true of those.
    fn demands(&self, modulus: i64) -> Vec<Expr> {
        let all = || self.stand_ins().iter().map(|it| Expr::name(&it.name)).zip(&self.numbers);
        let mut demands = Vec::new();
        for (stand_in, number) in all() {
            demands.push(stand_in.clone().at_least(self.least));
            if modulus > 1 {
                demands.push((stand_in.clone() % modulus).equals(number % modulus));
            }
            let smaller = all().filter(|(_, other)| *other < number);
            demands.extend(smaller.map(|(other, _)| stand_in.clone().greater_than(other)));
        }
        demands
    }

    fn prover(&self, modulus: i64, special: &Prover) -> Prover {
        let demands = self.demands(modulus).into_iter().chain(self.rules.domain.clone());
        special.sibling(&Rules { domain: Some(Expr::all(demands)), ..self.rules.clone() })
    }

    fn restore(&self, expr: &Expr) -> Expr {
        let names: Vec<&str> = self.stand_ins().iter().map(|it| &*it.name).collect();
        let values: Vec<Expr> = self.numbers.iter().cloned().map(Expr::from).collect();
        tidy(expr.substitute_all(&names, &values))
    }
}

impl Prover {
    pub(crate) fn by_stand_ins(
        &mut self,
        target: Target,
        matching: StandInMatch,
    ) -> Result<Option<Theorem>> {
        let file = matches!(matching, StandInMatch::Size).then(|| General::of_file(&self.rules));
        for general in file.flatten().into_iter().chain(General::of(&self.rules)) {
            if let Some(theorem) = self.by_general(&general, target, matching)? {
                return Ok(Some(theorem));
            }
        }
        Ok(None)
    }

    fn by_general(
        &mut self,
        general: &General,
        target: Target,
        matching: StandInMatch,
    ) -> Result<Option<Theorem>> {
        for &modulus in matching.moduli() {
            let mut prover = general.prover(modulus, self);
            match forgiving(prover.briefly(|prover| prover.find(target, Effort::Light)))?.flatten()
            {
                Some(theorem) if matches!(theorem.argument(), Certificate::Induction { .. }) => {
                    let solution = theorem.solution().map(|expr| general.restore(expr));
                    return self.restored(general, solution, theorem);
                }
                // The mirror's conditions do not grow with the numbers.
                Some(theorem) if matches!(theorem.argument(), Certificate::Halving { .. }) => {
                    let solution = theorem.solution().map(|expr| general.restore(expr));
                    return Ok(self.briefly(|prover| prover.by_induction(&solution))?.held());
                }
                _ if forgiving(prover.measure())?.flatten().is_none() => break,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Proves a solution whose large numbers are those of the rules, for all their values.
    pub(crate) fn with_stand_ins(&mut self, solution: &Solution) -> Result<Option<Theorem>> {
        let Some(general) = General::of(&self.rules) else { return Ok(None) };
        let mut numbers = general.numbers.clone();
        let for_all = solution.map(|expr| {
            let mut expr = expr.clone();
            replace_large(&mut expr, &mut numbers);
            expr
        });
        let mut prover = general.prover(1, self);
        if numbers != general.numbers {
            return Ok(None);
        }
        match forgiving(prover.briefly(|prover| prover.by_induction(&for_all)))? {
            Some(Check::Holds(theorem)) => self.restored(&general, solution.clone(), theorem),
            _ => Ok(None),
        }
    }

    fn restored(
        &mut self,
        general: &General,
        solution: Solution,
        theorem: Theorem,
    ) -> Result<Option<Theorem>> {
        let measure = theorem.measure().iter().map(|term| general.restore(term)).collect();
        let instance =
            Certificate::Instance { general: theorem, numbers: general.numbers.clone(), measure };
        Ok(self.submit(solution, instance)?.held())
    }
}

/// Small stand-ins may break rules that are sound as they are written.
fn forgiving<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::BadInput | ErrorKind::Unsettled) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}

fn name(index: usize) -> String {
    format!("#large{index}")
}

fn exprs_mut(rules: &mut Rules) -> impl Iterator<Item = &mut Expr> {
    rules
        .moves
        .iter_mut()
        .flat_map(|rule| rule.exprs_mut())
        .chain(&mut rules.ends_when)
        .chain(&mut rules.domain)
}

fn replace_large(expr: &mut Expr, numbers: &mut Vec<BigInt>) {
    if numbers.len() > MOST_STAND_INS {
        return;
    }
    if expr.is_condition() || !expr.free_names().is_empty() {
        return expr.children_mut().into_iter().for_each(|child| replace_large(child, numbers));
    }
    let Some(number) = expr.evaluate(&Env::new()).ok().filter(|number| *number > LARGE.into())
    else {
        return;
    };
    let index = numbers
        .iter()
        .position(|known| (known - &number).abs() < NEAR.into())
        .unwrap_or_else(|| {
            numbers.push(number.clone());
            numbers.len() - 1
        });
    let offset = (number - &numbers[index]).to_i64().unwrap_or(0);
    *expr = shifted(Expr::name(name(index)), offset);
}
