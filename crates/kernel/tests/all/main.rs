//! The kernel accepts each kind of theorem, and refuses it with any one thing wrong.

mod certificates;
mod library;
mod misere;
mod statements;

use grundy_core::Budget;
use grundy_expr::{Claim, Expr, Scope};
use grundy_kernel::conditions::{position, total};
use grundy_kernel::{
    Certificate, Checkable, Decider, Refusal, Solution, Statement, Theorem, check,
};
use grundy_rules::Rules;

const BRICKS: &str = "position n\nmove n - k for k in 1..2";
const NIM: &str = "position n\nmove n - k for k in 1..n";
const KAYLES: &str = "position n\nmove a and n - k - a for k in 1..2, a in 0..n - k";

fn rules(text: &str) -> Rules {
    let title = if text.starts_with("game") { "" } else { "game g\n" };
    Rules::parse(&format!("{title}{text}"), None).unwrap()
}

fn scope() -> Scope {
    Scope::new(["n", "n1", "n2", "a", "b", "k", "m", "r", "c", "v", "rows", "cols"])
}

fn condition(text: &str) -> Expr {
    Expr::parse_condition(text, &scope()).unwrap()
}

fn term(text: &str) -> Expr {
    Expr::parse_number(text, &scope()).unwrap()
}

fn claim(text: &str) -> Claim {
    Claim::parse(text, &scope()).unwrap()
}

fn solution(text: &str) -> Solution {
    Solution::from_claim(&claim(text))
}

/// `None` for a refusal, which must be no mere limit.
fn checked<G: Checkable>(
    game: &G,
    statement: G::Statement,
    certificate: G::Certificate,
) -> Option<Theorem<G>> {
    match check(game, statement, certificate, &mut Decider::new(&Budget::default())) {
        Err(Refusal::Stopped(error)) if error.is_limit() => panic!("{error}"),
        result => result.ok(),
    }
}

fn solves(game: &str, solution: Solution, certificate: Certificate) -> Option<Theorem> {
    checked(&rules(game), Statement::of(solution), certificate)
}

fn by_induction(game: &str, stated: &str) -> Option<Theorem> {
    let measure = vec![total(position(&rules(game)))];
    solves(game, solution(stated), Certificate::Induction { measure, moves: Vec::new() })
}

/// Whether the kernel lets `basis` state this too, about `game`.
fn follows_for(game: &Rules, basis: &Theorem, add: impl FnOnce(&mut Statement)) -> bool {
    let mut statement = basis.statement().clone();
    add(&mut statement);
    checked(game, statement, Certificate::Corollary { basis: basis.clone(), values: None })
        .is_some()
}

fn follows(basis: &Theorem, add: impl FnOnce(&mut Statement)) -> bool {
    follows_for(basis.game(), basis, add)
}
