//! Getting rid of "there is" without an automaton, where that is cheap: by an
//! equation, by trying a few values, or by comparing lower with upper bounds.

use grundy_core::{Result, deeper};
use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::context::Context;
use super::{Linear, Node, Operation, Prop, Store};
use crate::dfa::{Relation, Var};

/// A variable is tried at each value in an interval of this length, …
const SHORT_INTERVAL: usize = 12;
/// … or in a list, so long as nested quantifiers make at most this many cases.
const MAX_COPIES: usize = 400;
/// Where automata cannot help, this many are tried.
const MAX_AWKWARD_COPIES: usize = 5000;
/// The most pairs of a lower and an upper bound that are compared.
const MAX_PAIRS: usize = 12;

impl Store {
    /// Simplifies "there are `vars` with `body`". The context says nothing of them.
    pub(super) fn eliminate(
        &mut self,
        vars: &[Var],
        body: Prop,
        context: &Context,
    ) -> Result<Prop> {
        let body = self.simplify_in(body, context)?;
        let whole = self.exists(vars, body);
        let node = self.node(whole).clone();
        let (vars, body) = match &*node {
            Node::Exists(vars, inner) if whole != body => (vars, *inner),
            _ => return Ok(whole),
        };
        let mut context = context.without(self, vars);
        let cases = match self.cases(vars, body, &mut context)? {
            Some(cases) => cases,
            None => return Ok(self.narrowest(vars, body)),
        };
        let mut results = Vec::new();
        for case in cases {
            match deeper(|| self.eliminate(vars, case, &context))? {
                Prop::TRUE => return Ok(Prop::TRUE),
                result => results.push(result),
            }
        }
        Ok(self.or(results))
    }

    /// Simpler bodies, of which one has a solution exactly when `body` has.
    fn cases(
        &mut self,
        vars: &[Var],
        body: Prop,
        context: &mut Context,
    ) -> Result<Option<Vec<Prop>>> {
        let disjuncts = self.disjuncts(body);
        if disjuncts.len() != 1 {
            return Ok(Some(disjuncts));
        }
        let items = self.conjuncts(body);
        for &var in vars {
            if let Some(term) = items.iter().find_map(|&item| self.solve_for(var, item)) {
                let both = [self.is_natural(&term), self.substitute(body, var, term)?];
                return Ok(Some(vec![self.and(both)]));
            }
        }
        if let Some(projected) = vars.iter().find_map(|&var| self.by_bounds(var, &items)) {
            return Ok(Some(vec![projected]));
        }
        let copies = context.copies + 1;
        let (interval, list) = match self.is_awkward_in(vars, body) {
            true => (MAX_AWKWARD_COPIES / copies, MAX_AWKWARD_COPIES / copies),
            false => (SHORT_INTERVAL.min(MAX_COPIES / copies), MAX_COPIES / copies),
        };
        let limits = Limits { interval: interval.max(1), list: list.max(1) };
        if let Some((var, values)) = self.fewest_values_in(vars, body, context, limits) {
            context.copies = copies * values.len().max(1) - 1;
            let each = values.into_iter().map(|value| self.fix(body, &[(var, value)]));
            return each.collect::<Result<_>>().map(Some);
        }
        for (at, &item) in items.iter().enumerate() {
            let options = self.disjuncts(item);
            let mut is_equation = |&option: &Prop| {
                let inner = self.conjuncts(option);
                vars.iter()
                    .any(|&var| inner.iter().any(|&item| self.solve_for(var, item).is_some()))
            };
            if (2..=limits.interval).contains(&options.len())
                && options.iter().all(&mut is_equation)
            {
                context.copies = copies * options.len() - 1;
                let others = self.and([&items[..at], &items[at + 1..]].concat());
                return Ok(Some(
                    options.into_iter().map(|option| self.and([others, option])).collect(),
                ));
            }
        }
        Ok(None)
    }

    /// Whether trying each value of `vars` may leave less that automata cannot do. A
    /// divisor that does not depend on them stays as it is.
    fn is_awkward_in(&self, vars: &[Var], body: Prop) -> bool {
        self.traits(body).awkward
            && self.awkward_parts(body).iter().any(|(_, operation, _, divisor)| {
                !matches!(operation, Operation::Quotient | Operation::Remainder)
                    || self.term_traits([divisor]).vars.iter().any(|var| vars.contains(var))
            })
    }

    /// The quantifier around only those conjuncts that need it.
    fn narrowest(&mut self, vars: &[Var], body: Prop) -> Prop {
        let (inside, mut outside): (Vec<Prop>, Vec<Prop>) = (self.conjuncts(body).into_iter())
            .partition(|&item| vars.iter().any(|&var| self.mentions(item, var)));
        let inside = self.and(inside);
        outside.push(self.exists(vars, inside));
        self.and(outside)
    }

    /// A comparison as `var` against a term without it: that term, and whether
    /// the variable was on the left.
    fn isolate(&mut self, var: Var, prop: Prop) -> Option<(Linear, bool)> {
        let part = self.var(var);
        let Node::Compare(form, _, bound) = &**self.node(prop) else { return None };
        let factor = self.form(*form).factor(part).filter(|factor| factor.magnitude().is_one())?;
        let mut term = self.form(*form).offset(-bound).times(-factor);
        term.add_part(part, BigInt::one());
        (!self.term_traits([&term]).vars.contains(&var)).then_some((term, factor.is_positive()))
    }

    fn solve_for(&mut self, var: Var, prop: Prop) -> Option<Linear> {
        let is_equation = matches!(**self.node(prop), Node::Compare(_, Relation::Equal, _));
        if !is_equation || prop.is_negated() || !self.mentions(prop, var) {
            return None;
        }
        self.isolate(var, prop).map(|(term, _)| term)
    }

    /// If `var` is only bounded, there is a value when no lower bound passes an
    /// upper one (Fourier and Motzkin).
    fn by_bounds(&mut self, var: Var, items: &[Prop]) -> Option<Prop> {
        let (own, mut others): (Vec<Prop>, Vec<Prop>) =
            items.iter().partition(|&&item| self.mentions(item, var));
        if !own
            .iter()
            .all(|&item| matches!(**self.node(item), Node::Compare(_, Relation::AtMost, _)))
        {
            return None;
        }
        let (mut lower, mut upper) = (vec![Linear::default()], Vec::new());
        for item in own {
            let (term, on_left) = self.isolate(var, item)?;
            match (on_left, item.is_negated()) {
                (true, false) => upper.push(term),
                (true, true) => lower.push(term.offset(1)),
                (false, false) => lower.push(term),
                (false, true) => upper.push(term.offset(-1)),
            }
        }
        if lower.len() * upper.len() > MAX_PAIRS {
            return None;
        }
        for low in &lower {
            others.extend(upper.iter().map(|high| self.at_most(low, high)));
        }
        Some(self.and(others))
    }

    /// Of `vars`, the one that has the fewest values where `prop` holds, with at
    /// least those values, if there are at most `few`.
    pub fn fewest_values(
        &mut self,
        vars: &[Var],
        prop: Prop,
        few: usize,
    ) -> Option<(Var, Vec<BigInt>)> {
        self.fewest_values_in(vars, prop, &Context::default(), Limits { interval: few, list: few })
    }

    fn fewest_values_in(
        &mut self,
        vars: &[Var],
        prop: Prop,
        context: &Context,
        limits: Limits,
    ) -> Option<(Var, Vec<BigInt>)> {
        let each =
            vars.iter().filter_map(|&var| Some((var, self.values(var, prop, context, limits)?)));
        let (var, values) = each.min_by_key(|(_, values)| values.len())?;
        Some((var, values.into_iter().map(BigInt::from).collect()))
    }

    fn values(
        &mut self,
        var: Var,
        prop: Prop,
        context: &Context,
        limits: Limits,
    ) -> Option<Vec<i64>> {
        let (items, mut context) = (self.conjuncts(prop), context.clone());
        items.iter().for_each(|&item| context.assume(self, item));
        if !context.propagate(self) {
            return Some(Vec::new());
        }
        let part = self.var(var);
        let range = context.part_range(self, part);
        let mut best = range.members(limits.interval);
        for item in items {
            if !item.is_negated() || !matches!(**self.node(item), Node::And(_)) {
                continue;
            }
            let options = self.disjuncts(item);
            if !options.iter().all(|&option| self.mentions(option, var)) {
                continue;
            }
            let each = options.into_iter().map(|option| self.values(var, option, &context, limits));
            let Some(lists) = each.collect::<Option<Vec<_>>>() else { continue };
            let mut values = lists.concat();
            values.sort_unstable();
            values.dedup();
            if values.len() <= best.as_ref().map_or(limits.list, Vec::len) {
                best = Some(values);
            }
        }
        best
    }
}

/// How many values are tried: of one interval, and in all.
#[derive(Clone, Copy)]
struct Limits {
    interval: usize,
    list: usize,
}
