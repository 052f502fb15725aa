//! A period, by a repeated window.
//!
//! If no move takes more than `reach`, and the moves do not change when the
//! position is shifted, then each entry is fixed by the `reach` before it. So
//! once such a window recurs, all that follows recurs.

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_logic::Formula;
use grundy_rules::{CompiledGame, RuleSolver, Rules};

use super::induction::rules_are_defined;
use super::search::searched_code;
use crate::conditions::{at, has_values, legal, some_move};
use crate::refusal::require;
use crate::{Checked, Decider, Refusal, Repeat, RepeatingTable, Solution, Target};

const TAKEN: &str = "#taken";

/// Every move takes between 1 and `reach`. From `from` on, the moves of `n + unit`
/// are those of `n`, shifted. The `reach` entries before `from` recur `shift` later,
/// which is a multiple of `unit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub reach: usize,
    pub from: usize,
    pub unit: usize,
    pub shift: usize,
}

/// The part of a [`Window`] that is about the moves alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steadiness {
    pub reach: usize,
    pub from: usize,
    pub unit: usize,
}

impl Steadiness {
    pub(crate) fn verify(self, rules: &Rules, decider: &mut Decider) -> Checked {
        require(!rules.splits() && self.unit > 0, "no window decides these rules")?;
        rules_are_defined(rules, decider)?;
        decider.valid(&takes_at_most(rules, &self.reach.into()))?;
        decider.valid(&is_uniform_from(rules, &self.from.into(), self.unit))
    }
}

impl Window {
    pub(super) fn verify(
        self,
        rules: &Rules,
        solution: &Solution,
        decider: &mut Decider,
    ) -> Checked {
        let Self { reach, from, unit, shift } = self;
        let Solution::Table(table) = solution else {
            return Err(Refusal::Unfit("a window proves a table"));
        };
        let target = if table.gives_values() { Target::Values } else { Target::Types };
        require(target == Target::Types || has_values(rules), "these rules have no values")?;
        require(reach <= from && shift > 0 && shift.is_multiple_of(unit), "this is no window")?;
        Steadiness { reach, from, unit }.verify(rules, decider)?;

        let (budget, end) = (decider.budget(), from.saturating_add(shift));
        budget.ensure_room(end.saturating_mul(64))?;
        let mut solver = RuleSolver::new(&CompiledGame::new(rules.clone())?, budget);
        let code = |n: u64| {
            solver.is_legal(&[n])?.then(|| searched_code(&mut solver, &[n], target)).transpose()
        };
        let codes = (0..end as u64).map(code).collect::<Result<Vec<_>, _>>()?;
        let start = from - reach;
        require(codes[start..from] == codes[start + shift..], "the window does not recur")?;
        let repeat = Repeat { preperiod: start, period: shift };
        require(
            **table == RepeatingTable::least(&codes, repeat, target),
            "search gives another table",
        )
    }
}

/// That every move takes between 1 and `reach`.
pub fn takes_at_most(rules: &Rules, reach: &Expr) -> Formula {
    let n = Expr::name(&rules.position[0]);
    let strays = some_move(rules, None, |parts| {
        let to = &parts[0][0];
        to.clone().at_least(&n).or((to.clone() + reach).less_than(&n)).into()
    });
    !Formula::from(legal(rules)).and(strays)
}

/// That from `from` on, the moves of `n + unit` are those of `n`, shifted.
pub fn is_uniform_from(rules: &Rules, from: &Expr, unit: usize) -> Formula {
    let n = Expr::name(&rules.position[0]);
    let later = n.clone() + unit;
    let alike = |player: Player| {
        let takes = some_move(rules, Some(player), |parts| {
            (parts[0][0].clone() + Expr::name(TAKEN)).equals(&n).into()
        });
        takes.clone().iff(takes.with([(&rules.position[0], later.clone())]))
    };
    let players = &Player::BOTH[..if rules.is_impartial() { 1 } else { 2 }];
    let moves_alike =
        Formula::from(legal(rules)).implies(Formula::all(players.iter().copied().map(alike)));
    let legal_alike =
        Formula::from(legal(rules)).iff(at(rules, &legal(rules), std::slice::from_ref(&later)));
    let uniform = Formula::for_all([TAKEN], legal_alike.and(moves_alike));
    Formula::from(n.at_least(from)).implies(uniform)
}
