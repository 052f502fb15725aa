//! A decision procedure for the arithmetic that finite automata can do: sums,
//! comparisons, remainders by constants, `xor`, and other automata, under "and",
//! "or", "not", "there is" and "for all" (Büchi, 1960; Bruyère and Hansel, 1997).
//!
//! ```
//! use grundy_core::Budget;
//! use grundy_expr::Expr;
//! use grundy_logic::{Formula, Numeration, FormulaSolver, Validity};
//!
//! // From a number that is no multiple of 3, taking 1 or 2 can leave one.
//! let (n, k) = (|| Expr::name("n"), || Expr::name("k"));
//! let wins = Expr::all([k().at_least(1), k().at_most(2), ((n() - k()) % 3).equals(0)]);
//! let claim = Formula::from((n() % 3).differs(0)).implies(Formula::exists(["k"], wins));
//! let mut solver = FormulaSolver::new(Numeration::BINARY, &Budget::default());
//! assert_eq!(solver.check(&claim)?, Validity::Valid);
//! # Ok::<(), grundy_core::Error>(())
//! ```
//!
//! A [`Formula`] is lowered into a `store` of shared propositions, rewritten
//! there until little is left, and compiled to a minimal automaton, a `dfa`.

mod automaton;
mod awkward;
mod compile;
mod dfa;
mod formula;
mod learn;
mod numeration;
mod search;
mod solver;
mod store;

pub use automaton::Automaton;
pub use formula::{Decided, Formula, Undecided, Validity, Values};
pub use learn::Sample;
pub use numeration::Numeration;
pub use solver::FormulaSolver;
