//! Solving a proposition with parts that automata do not compute as they stand. It is
//! said in digits, if it can be. Otherwise it is taken by cases, and then weakened.

use grundy_core::Result;
use num_bigint::BigInt;
use num_traits::Signed;

use crate::compile::Compiler;
use crate::dfa::Var;
use crate::search::{Assignment, Case, Query, Solution};
use crate::store::{Effort, Finding, Linear, Operation, Prop, Refuter};
use crate::{Decided, Undecided};

/// How many solutions of a weakened proposition are tried in the real one.
const TRIALS: usize = 16;

enum Tried {
    Settled(Vec<Solution>),
    /// The real solutions, and the first that may not be.
    Open(Vec<Solution>),
}

impl Compiler {
    pub fn solve_awkward(&mut self, case: &Case, query: &Query) -> Decided<Vec<Solution>> {
        let measured = self.store.term_traits(&query.measures).vars;
        let unmeasured: Vec<Var> =
            query.unknowns.iter().copied().filter(|it| !measured.contains(it)).collect();
        let (prop, powers) = self.store.with_logarithms(&unmeasured, case.prop)?;
        let prop = self.store.in_digits(prop)?;
        let prop = self.store.simplify(prop)?;
        if !self.store.traits(prop).awkward {
            return self.solve_in_digits(prop, &powers, case, query, query.wanted);
        }
        let (mut suspects, mut doubtful) = (Vec::new(), None);
        if self.store.has_products(case.prop) {
            match self.by_cases(case, query)? {
                Tried::Settled(real) => return Ok(real),
                Tried::Open(found) => suspects = found,
            }
        }
        for &effort in self.store.efforts(prop)? {
            let spare = if matches!(effort, Effort::Plain | Effort::Thorough) { TRIALS } else { 0 };
            let weaker = self.store.weaken(prop, effort)?;
            let tried = self.solve_in_digits(weaker, &powers, case, query, query.wanted + spare)?;
            match self.real_ones(tried, spare, case, query)? {
                Tried::Settled(real) => return Ok(real),
                Tried::Open(found) => doubtful = Some(found),
            }
        }
        match (self.store.obstacle(prop), doubtful) {
            _ if !suspects.is_empty() => Ok(suspects),
            (None, Some(doubtful)) => Ok(doubtful),
            (obstacle, _) => Err(self.store.outside(obstacle.unwrap_or(Operation::Remainder))),
        }
    }

    /// In `prop`, each of `powers` stands for the base to the power of that unknown.
    fn solve_in_digits(
        &mut self,
        prop: Prop,
        powers: &[Var],
        case: &Case,
        query: &Query,
        wanted: usize,
    ) -> Decided<Vec<Solution>> {
        let dfa = self.solutions(prop)?;
        let mut solutions = self.least_members(dfa, case, query, wanted)?;
        let values = solutions.iter_mut().flat_map(|solution| &mut solution.values);
        for (_, value) in values.filter(|(var, _)| powers.contains(var)) {
            *value = self.workshop.numeration.digits(value)?.len().saturating_sub(1).into();
        }
        Ok(solutions)
    }

    /// The solutions of a weaker proposition are `tried` in order, so the first ones that
    /// are real are the least real ones.
    fn real_ones(
        &mut self,
        tried: Vec<Solution>,
        spare: usize,
        case: &Case,
        query: &Query,
    ) -> Decided<Tried> {
        let (mut real, mut is_sure) = (Vec::new(), tried.len() < query.wanted + spare);
        for solution in &tried {
            match self.is_real(case, &solution.values)? {
                Some(true) => real.push(solution.clone()),
                Some(false) => {}
                None => {
                    is_sure = false;
                    break;
                }
            }
            if real.len() == query.wanted {
                return Ok(Tried::Settled(real));
            }
        }
        if is_sure {
            return Ok(Tried::Settled(real));
        }
        let first = tried.into_iter().find(|solution| !real.contains(solution));
        real.extend(first.map(|solution| Solution { doubtful: true, ..solution }));
        Ok(Tried::Open(real))
    }

    fn is_real(&mut self, case: &Case, values: &Assignment) -> Decided<Option<bool>> {
        let closed = self.store.fix(case.prop, values)?;
        match self.solutions(closed) {
            Ok(truth) => Ok(Some(!truth.is_empty())),
            Err(Undecided::Outside(_)) => Ok(None),
            Err(limit) => Err(limit),
        }
    }

    /// If the matter stays open, it gives at most one solution, which may not be the least.
    fn by_cases(&mut self, case: &Case, query: &Query) -> Decided<Tried> {
        let unknowns: Vec<Linear> =
            query.unknowns.iter().map(|&var| self.store.var(var).into()).collect();
        let mut others = Vec::new();
        for (var, value) in &case.fixed {
            let own = self.store.var(*var).into();
            others.push(self.store.equal(&own, &Linear::number(value.clone())));
        }
        let (mut refuter, mut solutions) = (Refuter::new(&mut self.store, case.prop)?, Vec::new());
        while solutions.len() < query.wanted {
            let mut best = None;
            if !least_model(&mut refuter, others.clone(), (query, &unknowns), &mut best)? {
                let real = best.filter(|it| self.is_real(case, &it.values) == Ok(Some(true)));
                return Ok(Tried::Open(Vec::from_iter(real)));
            }
            let Some(solution) = best else { break };
            let each = unknowns.iter().zip(&solution.values);
            let is_it: Vec<Prop> = each
                .map(|(term, (_, value))| {
                    refuter.store().equal(term, &Linear::number(value.clone()))
                })
                .collect();
            others.push(!refuter.store().and(is_it));
            solutions.push(solution);
        }
        for solution in &solutions {
            if self.is_real(case, &solution.values)? != Some(true) {
                return Ok(Tried::Open(Vec::new()));
            }
        }
        Ok(Tried::Settled(solutions))
    }
}

/// Leaves in `best` the least model at which all of `demands` hold, if there is one, and
/// says whether that is certain.
fn least_model(
    refuter: &mut Refuter,
    mut demands: Vec<Prop>,
    (query, unknowns): (&Query, &[Linear]),
    best: &mut Option<Solution>,
) -> Result<bool> {
    let sum = unknowns.iter().fold(Linear::default(), |sum, unknown| sum.plus(unknown));
    let solve = |refuter: &mut Refuter, demands: &[Prop], best: &mut Option<Solution>| {
        let all = refuter.store().and(demands.iter().copied());
        let finding = refuter.solve(all)?;
        if let Finding::Model(model) = &finding {
            let values = query.unknowns.iter().map(|&var| (var, model.of(refuter.store(), var)));
            *best = Some(Solution { rank: Vec::new(), values: values.collect(), doubtful: true });
        }
        Result::Ok(finding)
    };
    if let Finding::GaveUp = solve(refuter, &demands, best)? {
        return Ok(false);
    }
    let mut rank = Vec::new();
    for term in query.measures.iter().chain([&sum]).chain(unknowns).filter(|_| !query.in_any_order)
    {
        while let Some(Solution { values, .. }) = best {
            let Some(value) = refuter.store().value_at(term, values)? else { return Ok(false) };
            let bound = Linear::number(value.max(BigInt::ZERO));
            let is_less = refuter.store().at_most(&term.offset(1), &bound);
            let is_less = if bound.constant.is_positive() { is_less } else { Prop::FALSE };
            match solve(refuter, &[&demands[..], &[is_less]].concat(), best)? {
                Finding::GaveUp => return Ok(false),
                Finding::Model(_) => {}
                Finding::NoSolution => {
                    demands.push(refuter.store().at_most(term, &bound));
                    rank.push(bound.constant);
                    break;
                }
            }
        }
    }
    rank.truncate(query.measures.len() + 1);
    *best = best.take().map(|least| Solution { rank, doubtful: false, ..least });
    Ok(true)
}
