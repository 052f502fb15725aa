//! One line of moves, compiled.

use grundy_core::Player;
use grundy_expr::{Expr, Range};
use num_traits::ToPrimitive;

use super::term::{COST_OF_A_STEP, MAX_COST, Members, Term, cost};
use crate::game::Line;
use crate::linear::{Linear, inequalities, may_fail, safe_conjuncts};
use crate::{MoveRule, Rules};

/// The slots hold the position's numbers, and then the `for` names.
pub(super) struct CompiledLine {
    pub mover: Option<Player>,
    pub loops: Vec<Members>,
    pub guard: Option<Term>,
    /// The numbers of every part, one part after another.
    pub numbers: Vec<Term>,
    /// See [`falling_numbers`](crate::narrow::falling_numbers).
    pub falling: Vec<Term>,
    /// For each `for` name, what must hold before its range is worth entering.
    pub gates: Vec<Vec<Term>>,
    /// How much each number grows with the last `for` name, if the line is
    /// straight: any choice between two legal ones is legal too.
    pub step: Option<Vec<i64>>,
    /// The most that one choice can cost, in a meter's cheap steps.
    pub weight: u64,
}

impl CompiledLine {
    pub fn new(rules: &Rules, Line { rule, falling, .. }: &Line, domain_cost: u64) -> Self {
        let loop_names = rule.loops.iter().map(|each| &each.name);
        let names: Vec<String> = rules.position.iter().chain(loop_names).cloned().collect();
        let compile = |expr: &Expr| Term::of(expr, &names);
        let conditions = rules.can_analyse(rule).then(|| conditions(rules, rule));
        let compile_all = |gate: &Vec<&Expr>| gate.iter().copied().map(compile).collect();
        let mut line = Self {
            mover: rule.mover,
            loops: rule.loops.iter().map(|each| Members::of(&each.range, &names)).collect(),
            guard: rule.guard.as_ref().map(compile),
            falling: falling.iter().map(compile).collect(),
            numbers: rule.parts.iter().flatten().map(compile).collect(),
            gates: gates(rule, conditions.as_ref()).iter().map(compile_all).collect(),
            step: conditions.and_then(|conditions| step(rule, &conditions)),
            weight: 0,
        };
        let terms = line.numbers.iter().chain(&line.guard).chain(&line.falling);
        let cost = cost(terms.chain(line.gates.iter().flatten()))
            + line.loops.iter().map(Members::cost).sum::<u64>()
            + domain_cost * rule.parts.len() as u64;
        if cost > MAX_COST {
            line.guard = Some(Term::Beyond);
        }
        Self { weight: 1 + cost / COST_OF_A_STEP, ..line }
    }
}

/// All that makes a move legal, in the order in which it is tested.
fn conditions(rules: &Rules, rule: &MoveRule) -> Expr {
    let naturals = rule.parts.iter().flatten().map(|number| number.clone().at_least(0));
    Expr::all(rule.guard.iter().cloned().chain(naturals).chain(rules.demands(rule)))
}

/// Puts each condition that cannot fail before the first loop that it does not
/// depend on.
fn gates<'a>(rule: &'a MoveRule, conditions: Option<&'a Expr>) -> Vec<Vec<&'a Expr>> {
    let mut gates = vec![Vec::new(); rule.loops.len()];
    for condition in conditions.or(rule.guard.as_ref()).into_iter().flat_map(safe_conjuncts) {
        let last_needed = rule.loops.iter().rposition(|each| condition.mentions(&each.name));
        if let Some(gate) = gates.get_mut(last_needed.map_or(0, |level| level + 1)) {
            gate.push(condition);
        }
    }
    gates
}

fn step(rule: &MoveRule, conditions: &Expr) -> Option<Vec<i64>> {
    let last = rule.loops.last().filter(|each| matches!(each.range, Range::Interval(..)))?;
    let is_convex = |condition: &Expr| {
        let is_linear = |form: &Linear| form.slope(&last.name).is_some();
        !condition.mentions(&last.name)
            || !may_fail(condition)
                && inequalities(condition).is_some_and(|forms| forms.iter().all(is_linear))
    };
    let slope = |number: &Expr| Linear::of(number).slope(&last.name)?.to_i64();
    let step = rule.parts.iter().flatten().map(slope).collect();
    if conditions.conjuncts().into_iter().all(is_convex) { step } else { None }
}
