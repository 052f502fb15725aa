//! The ways to show that a solution is right, one to a file.

pub mod bouton;
mod cake;
pub mod cutcake;
pub mod guy_smith;
pub mod halving;
pub mod induction;
mod instance;
mod lemma;
pub mod search;
pub mod window;

use grundy_rules::Rules;

pub use self::cake::Cake;
pub use self::guy_smith::HeapPeriod;
pub(crate) use self::lemma::narrowing;
pub use self::lemma::{narrowed, never_leaves};
pub use self::window::Window;
use crate::conditions::{names, speaks_of};
use crate::refusal::require;
use crate::{Certificate, Checked, Decider, Piles, Solution, Statement};

/// That the certificate gives the statement's solution, for its piles.
pub(crate) fn verify(
    rules: &Rules,
    statement: &Statement,
    certificate: &Certificate,
    decider: &mut Decider,
) -> Checked {
    let solution = &statement.solution;
    if !matches!(certificate, Certificate::Sum { .. } | Certificate::Corollary { .. }) {
        require(statement.piles == Piles::One, "this certificate is about one position")?;
        require(is_well_formed(rules, solution), "the solution is not about this position")?;
    }
    match certificate {
        Certificate::Induction { measure, moves } => {
            induction::verify(rules, solution, measure, moves, decider)
        }
        Certificate::Halving { measure } => halving::verify(rules, solution, measure, decider),
        Certificate::Instance { general, numbers, measure } => {
            instance::verify(rules, solution, general, numbers, measure)
        }
        Certificate::Window(window) => window.verify(rules, solution, decider),
        Certificate::GuySmith(period) => period.verify(rules, solution, decider),
        Certificate::Search { measure } => search::verify(rules, solution, measure, decider),
        Certificate::Bouton => bouton::verify(rules, solution, decider),
        Certificate::Quotient(piles) => {
            lemma::verify_lone_pile((rules, solution), (&piles.game().0, piles.lone_pile()))
        }
        Certificate::LikeNim(piles) => {
            lemma::verify_lone_pile((rules, solution), (&piles.game().0, piles.lone_pile()))
        }
        Certificate::CutCake { left_cuts } => cutcake::verify(rules, solution, *left_cuts, decider),
        Certificate::Sum { pile } => lemma::verify_sum(rules, statement, pile),
        Certificate::Corollary { basis, values } => {
            lemma::verify_corollary(rules, statement, basis, values.as_ref(), decider)
        }
    }
}

/// A stray name in a solution could be taken for one of a move's `for` names.
fn is_well_formed(rules: &Rules, solution: &Solution) -> bool {
    let names = names(rules);
    let is_condition = !matches!(solution, Solution::Value(_));
    let fits = match solution {
        Solution::Automaton { automaton, .. } => automaton.arity() == names.len(),
        Solution::Table(_) => names.len() == 1,
        Solution::MisereNim => rules.dimension() == 1,
        _ => true,
    };
    let exprs = solution.exprs();
    fits && exprs.iter().all(|expr| expr.is_condition() == is_condition && speaks_of(expr, &names))
}
