//! Finding the least solutions of a proposition. It is split into cases, by "or"
//! and by the values of bounded variables, and each case gets its own automaton.

use std::sync::Arc;

use num_bigint::BigInt;

use crate::Decided;
use crate::compile::Compiler;
use crate::dfa::{Dfa, Var};
use crate::store::{FIRST_FRESH, Linear, Prop};

/// A free variable with at most this many values is split into cases, …
const FEW_VALUES: usize = 12;
/// … unless that would make more cases than this.
const MAX_CASES: usize = 300;

pub(crate) type Assignment = Vec<(Var, BigInt)>;

#[derive(Default)]
pub(crate) struct Query {
    pub unknowns: Vec<Var>,
    /// Solutions are ordered by these in turn, then by their sum, then by each unknown.
    pub measures: Vec<Linear>,
    /// Numbers that are too large to be put into the proposition.
    pub given: Assignment,
    pub wanted: usize,
    /// Any real solution will do.
    pub in_any_order: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Solution {
    /// The measures, then the sum.
    pub rank: Vec<BigInt>,
    pub values: Assignment,
    /// It solves a weakened proposition, and maybe not the real one.
    pub doubtful: bool,
}

#[derive(Clone)]
pub(crate) struct Case {
    pub prop: Prop,
    pub fixed: Assignment,
    /// How many cases the fixed values make.
    siblings: usize,
}

impl Compiler {
    /// The least solutions in each case, all in order.
    pub fn search(&mut self, prop: Prop, query: &Query) -> Decided<Vec<Solution>> {
        let mut solutions = Vec::new();
        let mut cases = vec![Case { prop, fixed: Vec::new(), siblings: 1 }];
        while let Some(mut case) = cases.pop() {
            self.workshop.meter.budget().check()?;
            case.prop = self.store.simplify(case.prop)?;
            if let Some(smaller) = self.split(&case, query)? {
                cases.extend(smaller.into_iter().rev());
                continue;
            }
            solutions.extend(self.solve(&case, query)?);
            if query.in_any_order && solutions.iter().any(|solution| !solution.doubtful) {
                break;
            }
        }
        solutions.sort();
        solutions.dedup();
        Ok(solutions)
    }

    fn split(&mut self, case: &Case, query: &Query) -> Decided<Option<Vec<Case>>> {
        let disjuncts = self.store.disjuncts(case.prop);
        if disjuncts.len() != 1 {
            let same = |prop| Case { prop, fixed: case.fixed.clone(), siblings: case.siblings };
            return Ok(Some(disjuncts.into_iter().map(same).collect()));
        }
        let mut vars = query.unknowns.clone();
        vars.retain(|&var| self.store.mentions(case.prop, var));
        let few = FEW_VALUES.min(MAX_CASES / case.siblings).max(1);
        let Some((var, values)) = self.store.fewest_values(&vars, case.prop, few) else {
            return Ok(None);
        };
        let siblings = case.siblings.saturating_mul(values.len());
        let each = values.into_iter().map(|value| {
            let own = [(var, value)];
            let prop = self.store.fix(case.prop, &own)?;
            Ok(Case { prop, fixed: [&case.fixed[..], &own].concat(), siblings })
        });
        each.collect::<Decided<_>>().map(Some)
    }

    fn solve(&mut self, case: &Case, query: &Query) -> Decided<Vec<Solution>> {
        if self.store.traits(case.prop).awkward {
            return self.solve_awkward(case, query);
        }
        let dfa = self.solutions(case.prop)?;
        self.least_members(dfa, case, query, query.wanted)
    }

    pub fn least_members(
        &mut self,
        mut dfa: Arc<Dfa>,
        case: &Case,
        query: &Query,
        wanted: usize,
    ) -> Decided<Vec<Solution>> {
        if dfa.is_empty() {
            return Ok(Vec::new());
        }
        let mut open = query.unknowns.clone();
        open.retain(|var| case.fixed.iter().all(|(fixed, _)| fixed != var));
        let mut ranks = Vec::new();
        if !query.in_any_order {
            let mut sum = Linear::default();
            query.unknowns.iter().for_each(|&var| sum.add_part(self.store.var(var), 1.into()));
            for (measure, rank) in query.measures.iter().chain([&sum]).zip((FIRST_FRESH..).map(Var))
            {
                let track = self.store.var(rank).into();
                let bounds = self.store.at_most(measure, &track);
                let bounds = self.store.fix(bounds, &case.fixed)?;
                let bounds = self.solutions(bounds)?;
                dfa = self.workshop.and(&dfa, &bounds)?.into();
                ranks.push(rank);
            }
        }
        let mut solutions: Vec<Solution> = Vec::new();
        while solutions.len() < wanted {
            let mut known = query.given.clone();
            // The last round, for no track, only asks whether there is a member.
            for &var in ranks.iter().chain(&open).chain(&[Var(u32::MAX)]) {
                let Some(value) = self.workshop.least(&dfa, &known, var)? else {
                    return Ok(solutions);
                };
                known.push((var, value));
            }
            let (rank, found) = known[query.given.len()..known.len() - 1].split_at(ranks.len());
            let value_of = |var| found.iter().chain(&case.fixed).find(|(other, _)| *other == var);
            solutions.push(Solution {
                rank: rank.iter().map(|(_, value)| value.clone()).collect(),
                values: query.unknowns.iter().filter_map(|&var| value_of(var)).cloned().collect(),
                doubtful: false,
            });
            if solutions.len() < wanted {
                let point = self.workshop.point(found)?;
                let others = self.workshop.not(&point)?;
                dfa = self.workshop.and(&dfa, &others)?.into();
            }
        }
        Ok(solutions)
    }
}
