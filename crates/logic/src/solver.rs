//! The questions that can be asked of a formula.

use grundy_core::{Budget, Error};
use grundy_expr::Expr;
use num_traits::Signed;

use crate::compile::Compiler;
use crate::search::{Assignment, Query, Solution};
use crate::store::Prop;
use crate::{Automaton, Decided, Formula, Numeration, Undecided, Validity, Values};

/// A given number with more binary digits is read from a track of its own.
const SMALL_BITS: u64 = 7;

/// Decides formulas in one numeration. It remembers the automata that it has
/// made, so related questions should go to the same solver.
pub struct FormulaSolver {
    compiler: Compiler,
}

fn doubt() -> Undecided {
    Undecided::Outside("too little is known about remainders by a number that varies".into())
}

impl FormulaSolver {
    pub fn new(numeration: Numeration, budget: &Budget) -> Self {
        Self { compiler: Compiler::new(numeration, budget) }
    }

    pub fn numeration(&self) -> Numeration {
        self.compiler.workshop.numeration
    }

    /// Later questions are answered within this budget.
    pub fn set_budget(&mut self, budget: &Budget) {
        self.compiler.store.set_budget(budget);
        self.compiler.workshop.meter = budget.meter();
    }

    /// Whether the formula holds for all values of its free names. A
    /// counterexample has the least sum, and among those is first by name;
    /// only a symbolic modulus can hide a smaller one.
    pub fn check(&mut self, formula: &Formula) -> Decided<Validity> {
        self.check_least(formula, &[])
    }

    /// As [`Self::check`], but a counterexample is least by each of `measures` in
    /// turn, for certain. A measure below 0 counts as 0.
    pub fn check_least(&mut self, formula: &Formula, measures: &[Expr]) -> Decided<Validity> {
        let (prop, mut query) = self.pose(formula, &Values::new())?;
        let store = &mut self.compiler.store;
        query.measures =
            measures.iter().map(|term| store.lower_term(term)).collect::<Result<_, _>>()?;
        query.unknowns.extend(store.term_traits(&query.measures).vars);
        query.unknowns.sort_by(|a, b| store.name(*a).cmp(store.name(*b)));
        query.unknowns.dedup();
        let found = self.compiler.search(!prop, &query)?;
        let real = found.iter().find(|solution| !solution.doubtful).filter(|_| measures.is_empty());
        Ok(match real.or(found.first()) {
            None => Validity::Valid,
            Some(least) if least.doubtful => Validity::Unconfirmed(self.by_name(least)),
            Some(least) => Validity::Counterexample(self.by_name(least)),
        })
    }

    pub fn is_valid(&mut self, formula: &Formula) -> Decided<bool> {
        self.evaluate(formula, &Values::new())
    }

    /// Whether the formula holds at these values, whatever its other names are.
    pub fn evaluate(&mut self, formula: &Formula, values: &Values) -> Decided<bool> {
        let (prop, query) = self.pose(formula, values)?;
        let found = self.compiler.search(!prop, &Query { in_any_order: true, ..query })?;
        if !found.is_empty() && found.iter().all(|solution| solution.doubtful) {
            return Err(doubt());
        }
        Ok(found.is_empty())
    }

    /// The values with the least sum at which the formula holds.
    pub fn example(&mut self, formula: &Formula) -> Decided<Option<Values>> {
        Ok(self.witnesses(formula, &Values::new(), 1)?.pop())
    }

    /// Up to `wanted` values of the other names at which the formula holds, from
    /// the least sum on. The given numbers may be of any size.
    pub fn witnesses(
        &mut self,
        formula: &Formula,
        given: &Values,
        wanted: usize,
    ) -> Decided<Vec<Values>> {
        let (prop, query) = self.pose(formula, given)?;
        let found = self.compiler.search(prop, &Query { wanted, ..query })?;
        let real = found.iter().filter(|solution| !solution.doubtful).take(wanted);
        let real: Vec<Values> = real.map(|solution| self.by_name(solution)).collect();
        if real.len() < wanted && found.iter().any(|solution| solution.doubtful) {
            return Err(doubt());
        }
        Ok(real)
    }

    /// The minimal automaton that reads `names` and gives 1 where the formula holds.
    pub fn automaton(
        &mut self,
        formula: &Formula,
        names: &[impl AsRef<str>],
    ) -> Decided<Automaton> {
        let store = &mut self.compiler.store;
        let arguments: Vec<_> = names.iter().map(|name| store.named(name.as_ref())).collect();
        let (prop, free) = store.lower(formula)?;
        if let Some(&other) = free.iter().find(|var| !arguments.contains(var)) {
            let name = store.name(other);
            return Err(
                Error::bad_input(format!("the automaton would have to read `{name}` too")).into()
            );
        }
        let dfa = self.compiler.solutions(prop)?;
        Ok(self.compiler.workshop.tabulate(&dfa, &arguments)?)
    }

    fn pose(&mut self, formula: &Formula, values: &Values) -> Decided<(Prop, Query)> {
        let store = &mut self.compiler.store;
        let (prop, mut unknowns) = store.lower(formula)?;
        let (mut fixed, mut given) = (Assignment::new(), Assignment::new());
        let all_known = unknowns.iter().all(|&var| values.contains_key(store.name(var)));
        let substitute = store.traits(prop).awkward || all_known && !store.traits(prop).quantified;
        for var in unknowns.clone() {
            let Some(value) = values.get(store.name(var)) else { continue };
            if value.is_negative() {
                return Err(Error::bad_input(format!("{value} is not a natural number")).into());
            }
            let list =
                if substitute || value.bits() <= SMALL_BITS { &mut fixed } else { &mut given };
            list.push((var, value.clone()));
            unknowns.retain(|&other| other != var);
        }
        unknowns.sort_by(|a, b| store.name(*a).cmp(store.name(*b)));
        Ok((store.fix(prop, &fixed)?, Query { unknowns, given, wanted: 1, ..Query::default() }))
    }

    fn by_name(&self, solution: &Solution) -> Values {
        let name = |var| self.compiler.store.name(var).to_owned();
        solution.values.iter().map(|(var, value)| (name(*var), value.clone())).collect()
    }
}
