//! A theorem as an automaton, for other programs and for a picture.

use std::sync::Arc;

use grundy_core::Budget;
use grundy_expr::Expr;
use grundy_kernel::conditions::{legal, names};
use grundy_kernel::{Output, Solution, Theorem};
use grundy_logic::{Automaton, FormulaSolver, Numeration};

/// A formula with more different values gets none.
const MOST_VALUES: u32 = 16;

/// Its own; or one that computes its formula, if that is about digits or about a board
/// that splits. It gives 0 outside `where`.
pub fn as_automaton(theorem: &Theorem, budget: &Budget) -> Option<(Arc<Automaton>, Output)> {
    let (solution, rules) = (theorem.solution(), theorem.solved_rules());
    let (output, code) = match solution {
        Solution::Automaton { automaton, output } => return Some((automaton.clone(), *output)),
        Solution::Losing(losing) => (Output::Losing, Expr::if_else(losing.clone(), 1, 0)),
        Solution::Wins { left, right } => {
            (Output::Wins, Expr::if_else(left.clone(), 1, 0) + Expr::if_else(right.clone(), 2, 0))
        }
        Solution::Value(value) => (Output::Value, value.clone()),
        _ => return None,
    };
    let is_board = rules.splits() && rules.dimension() > 1;
    let numeration = Numeration::suiting(&code).or(is_board.then_some(Numeration::BINARY))?;
    let (mut solver, names) = (FormulaSolver::new(numeration, budget), names(rules));
    let mut sets = Vec::new();
    for value in 1..=MOST_VALUES + 1 {
        let reaches = legal(rules).and(code.clone().at_least(value));
        let set = solver.automaton(&reaches.into(), &names).ok()?;
        if set.range() == [0] {
            let step = |states: &Vec<usize>, column: &[u8]| {
                sets.iter()
                    .zip(states)
                    .map(|(set, &at): (&Automaton, _)| set.next(at, column))
                    .collect()
            };
            let sum = |states: &Vec<usize>| {
                sets.iter().zip(states).map(|(set, &at)| set.output(at)).sum()
            };
            let whole = Automaton::from_fn(numeration, names.len(), vec![0; sets.len()], step, sum);
            return Some((whole.into(), output));
        }
        sets.push(set);
    }
    None
}
