//! That the rules have a value everywhere. The decision procedure takes `x / 0` to be
//! 0, but a rule or claim that divides by zero is bad input, however far out.

use grundy_expr::Expr;
use grundy_expr::defined::{defined, given, is_trivial};
use grundy_logic::Formula;
use grundy_rules::{MoveRule, Rules};

use crate::conditions::{SymbolicMove, legal};

/// Formulas that are valid exactly if no line of the rules can fail.
pub fn for_rules(rules: &Rules) -> Vec<Formula> {
    let ends = rules.ends_when.iter().map(|ends| given(&legal(rules), defined(ends)));
    let mut all: Vec<Formula> = [defined(&legal(rules))]
        .into_iter()
        .chain(ends)
        .filter(|demand| !is_trivial(demand))
        .map(Formula::from)
        .collect();
    let open = Rules { domain: None, ..rules.clone() };
    for rule in &rules.moves {
        // A demand is put as the guard of the loops around it, which renames its choices to suit.
        let mut demand = |depth: usize, demand: Expr| {
            if !is_trivial(&demand) {
                let loops = rule.loops[..depth].to_vec();
                let failing = MoveRule {
                    loops,
                    guard: Some(demand.negated()),
                    parts: Vec::new(),
                    ..rule.clone()
                };
                let line = SymbolicMove::new(&open, &failing);
                all.push(
                    Formula::from(legal(rules))
                        .implies(!Formula::exists(line.choices, line.allowed)),
                );
            }
        };
        for (depth, each) in rule.loops.iter().enumerate() {
            let ends = each.range.defined();
            let not_false = rule.fixed_conditions(depth).map(|it| given(&defined(it), it.clone()));
            demand(depth, given(&Expr::all(not_false), ends));
        }
        let guard = rule.guard.clone().unwrap_or(true.into());
        let numbers = Expr::all(rule.parts.iter().flatten().map(defined));
        demand(rule.loops.len(), defined(&guard).and(given(&guard, numbers)));
    }
    all
}
