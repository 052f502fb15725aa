//! Linear constraints over the integers: a solution, or a certificate that there is
//! none. The method is Pugh's Omega test (1991).
//!
//! Atoms may be changed for sums of atoms along the way. That keeps each constraint's
//! greatest common divisor, so the rules that were used still apply to the atoms as given.

use std::collections::BTreeMap;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::certificate::{Certificate, Inference, Known, Rule};
use super::facts::Linear;

const MOST_CONSTRAINTS: usize = 600;

#[derive(Clone)]
pub struct Constraint {
    pub linear: Linear,
    /// If not, it is at least 0.
    pub is_zero: bool,
    pub rule: Rule,
}

/// An atom that it leaves out is 0.
pub type Model = FxHashMap<usize, i128>;

pub enum Outcome {
    Solved(Model),
    Refuted(Certificate),
}

/// The work that is left, and the names of facts. Where a function here gives
/// `None`, that work has run out or a number has overflowed.
pub struct Effort {
    pub steps: usize,
    pub last_known: Known,
}

impl Effort {
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps = self.steps.checked_sub(steps)?;
        Some(())
    }

    pub fn fresh(&mut self) -> Known {
        self.last_known += 1;
        self.last_known
    }
}

impl Constraint {
    /// `factor * other + self`.
    fn plus(&self, factor: i128, other: &Self) -> Option<Self> {
        let rule = Inference::Add(factor, other.rule.clone(), self.rule.clone()).into();
        Some(Self {
            linear: self.linear.plus(factor, &other.linear)?,
            is_zero: self.is_zero && other.is_zero,
            rule,
        })
    }

    fn rounded(mut self) -> Self {
        let divisor = self.linear.terms.iter().fold(0, |divisor, term| term.1.gcd(&divisor));
        if divisor > 1 {
            let (quotient, rest) = self.linear.constant.div_mod_floor(&divisor);
            self.linear.terms.iter_mut().for_each(|term| term.1 /= divisor);
            self.linear.constant = quotient;
            self.rule = Inference::Round(divisor, self.rule).into();
            if self.is_zero && rest != 0 {
                self.linear = Linear::constant(-1);
            }
        }
        self
    }
}

fn value(linear: &Linear, model: &Model) -> Option<i128> {
    linear.value(|atom| Some(model.get(&atom).copied().unwrap_or(0)))
}

pub fn solve(constraints: Vec<Constraint>, effort: &mut Effort) -> Option<Outcome> {
    effort.spend(constraints.len() + 1)?;
    let (mut equations, mut bounds) = (Vec::new(), BTreeMap::<_, Constraint>::new());
    for constraint in constraints.into_iter().map(Constraint::rounded) {
        match constraint.linear.as_constant() {
            Some(constant) if constant < 0 || constant > 0 && constraint.is_zero => {
                return Some(Outcome::Refuted(Certificate::done(constraint.rule)));
            }
            Some(_) => {}
            None if constraint.is_zero => equations.push(constraint),
            None if bounds
                .get(&constraint.linear.terms)
                .is_some_and(|old| old.linear.constant <= constraint.linear.constant) => {}
            None => drop(bounds.insert(constraint.linear.terms.clone(), constraint)),
        }
    }
    for bound in bounds.values() {
        if let Some(opposite) = bounds.get(&bound.linear.times(-1)?.terms)
            && bound.linear.constant.checked_add(opposite.linear.constant)? < 0
        {
            return Some(Outcome::Refuted(Certificate::done(bound.plus(1, opposite)?.rule)));
        }
    }
    let least = |equation: &Constraint| equation.linear.terms.iter().map(|term| term.1.abs()).min();
    equations
        .sort_by_key(|equation| std::cmp::Reverse((least(equation), equation.linear.terms.len())));
    match equations.pop() {
        Some(equation) => by_equation(
            equation,
            equations.into_iter().chain(bounds.into_values()).collect(),
            effort,
        ),
        None => by_bounds(bounds.into_values().collect(), effort),
    }
}

fn by_equation(
    equation: Constraint,
    mut others: Vec<Constraint>,
    effort: &mut Effort,
) -> Option<Outcome> {
    let &(atom, factor) = equation.linear.terms.iter().min_by_key(|term| term.1.abs())?;
    // The atom is what it is afterwards, plus this.
    let mut shift = Linear::default();
    if factor.abs() == 1 {
        shift = equation.linear.times(-factor)?;
        for other in others.iter_mut().filter(|other| other.linear.coefficient(atom) != 0) {
            *other = other.plus(-factor * other.linear.coefficient(atom), &equation)?;
        }
    } else {
        // A step of Euclid's algorithm on the equation's coefficients.
        let quotients = equation.linear.terms.iter().map(|&(other, its)| (other, -(its / factor)));
        shift.terms = quotients.filter(|term| term.0 != atom).collect();
        others.push(equation);
        for other in &mut others {
            other.linear = other.linear.plus(other.linear.coefficient(atom), &shift)?;
        }
    }
    let mut outcome = solve(others, effort)?;
    if let Outcome::Solved(model) = &mut outcome {
        let shift = value(&shift, model)?;
        *model.entry(atom).or_insert(0) += shift;
    }
    Some(outcome)
}

fn by_bounds(bounds: Vec<Constraint>, effort: &mut Effort) -> Option<Outcome> {
    // For each atom, above and below: how many bounds, and whether one has a factor.
    let mut sides = BTreeMap::<usize, [(usize, bool); 2]>::new();
    for &(atom, factor) in bounds.iter().flat_map(|bound| &bound.linear.terms) {
        let side = &mut sides.entry(atom).or_default()[usize::from(factor > 0)];
        *side = (side.0 + 1, side.1 || factor.abs() > 1);
    }
    let Some((&atom, _)) =
        sides.iter().min_by_key(|(_, [above, below])| (above.1 && below.1, above.0 * below.0))
    else {
        return Some(Outcome::Solved(Model::default()));
    };
    let with_sign = |sign| {
        bounds
            .iter()
            .enumerate()
            .filter(move |(_, bound)| bound.linear.coefficient(atom).signum() == sign)
    };
    let mut shadow: Vec<Constraint> = with_sign(0).map(|(_, bound)| bound.clone()).collect();
    for ((_, lower), (_, upper)) in
        with_sign(1).flat_map(|lower| with_sign(-1).map(move |upper| (lower, upper)))
    {
        let (a, b) = (lower.linear.coefficient(atom), -upper.linear.coefficient(atom));
        let nothing =
            Constraint { linear: Linear::default(), is_zero: true, rule: Inference::Nil.into() };
        shadow.push(match (a / a.gcd(&b), b / a.gcd(&b)) {
            (1, b) => upper.plus(b, lower)?,
            (a, 1) => lower.plus(a, upper)?,
            (a, b) => nothing.plus(a, upper)?.plus(b, lower)?,
        });
    }
    let mut model =
        match solve(Some(shadow).filter(|shadow| shadow.len() <= MOST_CONSTRAINTS)?, effort)? {
            Outcome::Solved(model) => model,
            refuted => return Some(refuted),
        };
    model.remove(&atom);
    // On each side, how far the atom may go that way, and the bound that says so.
    let [low, high] = [1, -1].map(|sign| {
        let reach = |(at, bound): (usize, &Constraint)| {
            Some((
                Integer::div_floor(
                    &value(&bound.linear, &model)?,
                    &bound.linear.coefficient(atom).abs(),
                ),
                at,
            ))
        };
        with_sign(sign).map(reach).collect::<Option<Vec<_>>>().map(|all| all.into_iter().min())
    });
    match (low?, high?) {
        (Some((down, lower)), Some((up, upper))) if -down > up => {
            let smaller = [lower, upper]
                .into_iter()
                .min_by_key(|&at| bounds[at].linear.coefficient(atom).abs())?;
            by_splinters(bounds, smaller, effort)
        }
        (low, high) => {
            model.insert(
                atom,
                0.max(low.map_or(0, |low| -low.0)).min(high.map_or(i128::MAX, |high| high.0)),
            );
            Some(Outcome::Solved(model))
        }
    }
}

/// A bound is met exactly, or else it can be tightened.
fn by_splinters(mut bounds: Vec<Constraint>, at: usize, effort: &mut Effort) -> Option<Outcome> {
    let (old, mut cases) = (bounds.swap_remove(at), Vec::new());
    effort.spend(50)?;
    for is_zero in [true, false] {
        let known = effort.fresh();
        let linear = Linear::constant(-i128::from(!is_zero)).plus(1, &old.linear)?;
        let new = Constraint {
            linear,
            is_zero,
            rule: Inference::Part(0, Inference::Known(known).into()).into(),
        };
        match grundy_core::deeper(|| Ok(solve([&bounds[..], &[new]].concat(), effort))).ok()?? {
            Outcome::Refuted(case) if case.needs(known) => cases.push((known, case)),
            outcome => return Some(outcome),
        }
    }
    Some(Outcome::Refuted(Certificate::cases(
        Inference::Tight(old.rule).into(),
        cases.try_into().ok()?,
    )))
}
