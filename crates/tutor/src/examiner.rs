//! Decides a demand for every size, or finds where it fails.

use std::time::Duration;

use grundy_core::{Budget, Player, Result};
use grundy_expr::{BigInt, Env, Expr};
use grundy_kernel::conditions::{can_reach, names, position};
use grundy_kernel::{Decider, Refusal};
use grundy_logic::Values;
use grundy_rules::Rules;

use crate::demand::{Demand, Scope, new_names, new_position};
use crate::small::{Point, Small};

/// For one question to the decision procedure. A student is waiting.
const PATIENCE: Duration = Duration::from_secs(3);
/// The positions and moves that are tried before it is asked, and after it has given up.
const FIRST_LOOK: usize = 600;
const LONG_LOOK: usize = 30_000;

pub(crate) enum Finding {
    /// For every size.
    Holds,
    Fails(Witness),
    /// Something in the demand has no value here.
    Undefined(Point),
    /// It holds at so many small positions, and was not decided.
    Tested(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Witness {
    pub at: Point,
    /// Where a move leads that breaks a demand on every move.
    pub to: Vec<BigInt>,
}

pub(crate) struct Examiner {
    rules: Rules,
    pub small: Small,
    pub decider: Decider,
}

/// What plain evaluation shows at one position.
enum Look {
    Passes,
    Found(Finding),
    /// There are too many moves, or a number is too large.
    Unsure,
}

impl Examiner {
    pub fn new(rules: &Rules, own_parameters: &[BigInt], budget: &Budget) -> Result<Self> {
        let mut decider = Decider::new(budget);
        decider.patience = Some(PATIENCE);
        Ok(Self {
            rules: rules.clone(),
            small: Small::new(rules, own_parameters, budget)?,
            decider,
        })
    }

    pub fn examine(&mut self, demand: &Demand) -> Result<Finding> {
        match self.search(demand, FIRST_LOOK)? {
            Finding::Tested(_) => {}
            found => return Ok(found),
        }
        let (values, is_certain) = match self.decider.valid(&demand.formula(&self.rules)) {
            Ok(()) => return Ok(Finding::Holds),
            Err(Refusal::Fails(values)) => (values, true),
            Err(Refusal::Unconfirmed(values)) => (values, false),
            Err(Refusal::Stopped(error)) => return Err(error),
            Err(_) => return self.search(demand, LONG_LOOK),
        };
        let at = read(&values, &names(&self.rules));
        let found = match self.look(demand, &at)? {
            Look::Found(found) => Some(found),
            Look::Unsure if is_certain => self.far_witness(demand, at).map(Finding::Fails),
            _ => None,
        };
        found.map_or_else(|| self.search(demand, LONG_LOOK), Ok)
    }

    /// Whether it was shown for every size.
    pub fn holds(&mut self, demand: &Demand) -> Result<bool> {
        Ok(matches!(self.examine(demand)?, Finding::Holds))
    }

    /// Where it fails, if that is known.
    pub fn witness(&mut self, demand: &Demand) -> Result<Option<Witness>> {
        Ok(if let Finding::Fails(witness) = self.examine(demand)? { Some(witness) } else { None })
    }

    /// The names' values at `point`, and those after a move `to` another position.
    pub fn env(&self, point: &[BigInt], to: &[BigInt]) -> Env {
        let mut env = Env::of(&names(&self.rules), point);
        new_names(&self.rules).iter().zip(to).for_each(|(name, it)| env.set(name, it.clone()));
        env
    }

    /// Up to `wanted` of the least positions that have a move, and where `condition` holds.
    pub fn examples(&mut self, condition: &Expr, wanted: usize) -> Result<Vec<Point>> {
        let mut found = Vec::new();
        for point in self.small.points.clone().iter().take(FIRST_LOOK) {
            if found.len() < wanted
                && condition.holds(&self.env(point, &[])) == Ok(true)
                && !self.small.options(point)?.is_over()
            {
                found.push(point.clone());
            }
        }
        Ok(found)
    }

    fn search(&mut self, demand: &Demand, mut work: usize) -> Result<Finding> {
        let mut tested = 0;
        for point in self.small.points.clone().iter() {
            match self.look(demand, point)? {
                Look::Passes => tested += 1,
                Look::Found(found) => return Ok(found),
                Look::Unsure => break,
            }
            let Some(left) = work.checked_sub(1 + self.small.options(point)?.list.len()) else {
                break;
            };
            work = left;
        }
        Ok(Finding::Tested(tested))
    }

    fn look(&mut self, demand: &Demand, point: &[BigInt]) -> Result<Look> {
        let options = self.small.options(point)?;
        let fails = |to: &[BigInt]| {
            Look::Found(Finding::Fails(Witness { at: point.to_vec(), to: to.to_vec() }))
        };
        let look = || {
            let holds = |test: &Expr, to: &[BigInt]| test.holds(&self.env(point, to));
            if demand.is_in_play && options.is_over() || !holds(&demand.given, &[])? {
                return Ok(Look::Passes);
            }
            if demand.scope == Scope::Position {
                return Ok(if holds(&demand.wanted, &[])? { Look::Passes } else { fails(&[]) });
            }
            for to in &options.list {
                match (demand.scope, holds(&demand.wanted, to)?) {
                    (Scope::EveryMove, false) => return Ok(fails(to)),
                    (Scope::SomeMove, true) => return Ok(Look::Passes),
                    _ => {}
                }
            }
            Result::Ok(match demand.scope {
                _ if !options.is_all => Look::Unsure,
                Scope::SomeMove => fails(&[]),
                _ => Look::Passes,
            })
        };
        let look = look();
        self.decider.budget().check()?;
        Ok(match look {
            Ok(look) => look,
            Err(error) if error.is_limit() => Look::Unsure,
            Err(_) => Look::Found(Finding::Undefined(point.to_vec())),
        })
    }

    /// Where the moves are too many to list, the decision procedure finds the one at fault.
    fn far_witness(&mut self, demand: &Demand, at: Point) -> Option<Witness> {
        if demand.scope != Scope::EveryMove {
            return Some(Witness { at, to: Vec::new() });
        }
        let rules = &self.rules;
        let breaks = can_reach(rules, Player::Left, &position(rules), &[new_position(rules)])
            .and(!demand.met());
        let given: Values = names(rules).into_iter().zip(at.clone()).collect();
        let found = self.decider.ask(&breaks, |solver| solver.witnesses(&breaks, &given, 1));
        Some(Witness { at, to: read(&found.ok()?.pop()?, &new_names(rules)) })
    }
}

/// A name that the formula did not mention may be 0.
fn read(values: &Values, names: &[String]) -> Point {
    names.iter().map(|name| values.get(name).cloned().unwrap_or_default()).collect()
}
