//! The only maker of theorems.
//!
//! [`check`] takes a game, a [`Statement`] of all that will be printed as true, and a
//! [`Certificate`] of why. It guesses nothing and words nothing, so whatever finds
//! the certificate may be wrong without harm.
//!
//! ```
//! use grundy_core::Budget;
//! use grundy_expr::Expr;
//! use grundy_kernel::{Certificate, Decider, Solution, Statement, check};
//! use grundy_rules::Rules;
//!
//! let rules = Rules::parse("game g\nposition n\nmove n - k for k in 1..2", None)?;
//! let (n, decider) = (Expr::name("n"), &mut Decider::new(&Budget::default()));
//! let losing = |modulus: i32| Statement::of(Solution::Losing((n.clone() % modulus).equals(0)));
//! let induction = || Certificate::Induction { measure: vec![n.clone()], moves: Vec::new() };
//! assert!(check(&rules, losing(3), induction(), decider).is_ok());
//! assert!(check(&rules, losing(4), induction(), decider).is_err());
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod any_theorem;
mod applied;
pub mod boards;
pub mod bounds;
mod certificate;
pub mod conditions;
pub mod consequences;
mod decider;
pub mod defined;
pub mod draws;
mod label;
pub mod library;
pub mod lists;
pub mod methods;
pub mod misere;
mod periodic;
pub mod pile_values;
mod played;
pub mod points;
mod refusal;
pub mod runs;
mod solution;
mod statement;
mod theorem;

pub use any_theorem::AnyTheorem;
pub use applied::AppliedSolution;
pub use certificate::Certificate;
pub use decider::Decider;
pub use label::{Label, Target};
pub use library::LibraryGame;
pub use periodic::{Period, Repeat, RepeatingTable, least_period};
pub use played::{Played, StartClaim};
pub use refusal::{Checked, Refusal};
pub use solution::{Output, Solution};
pub use statement::{Piles, Statement};
pub use theorem::{Checkable, Theorem, check};
