//! Rule files about a few numbers, where the last move decides.
//!
//! [`Rules`] is such a file in integer expressions. Once its parameters are set, it makes a
//! [`CompiledGame`], which lists the moves from positions of any size. A [`RuleSolver`]
//! searches the positions that fit machine integers, and a [`Sweep`] settles all the piles
//! up to a size.
//!
//! ```
//! use grundy_core::{Budget, Outcome};
//! use grundy_rules::{CompiledGame, Rules, RuleSolver};
//!
//! let rules = Rules::parse("game bricks\nposition n\nmove n - k for k in {1, 2}", None)?;
//! let mut solver = RuleSolver::new(&CompiledGame::new(rules)?, &Budget::default());
//! assert_eq!(solver.outcome(&[9])?, Outcome::Previous);
//! assert_eq!(solver.grundy(&[11])?, 2);
//! # Ok::<(), grundy_core::Error>(())
//! ```

pub mod catalogue;
mod compiled;
mod game;
mod linear;
mod lower;
mod narrow;
mod octal;
mod picture;
mod piles;
mod reach;
mod reversed;
mod rules;
mod solver;
mod sweep;
mod tally;
#[cfg(feature = "testing")]
pub mod testing;
mod unroll;
mod words;

pub use compiled::{Condition, Lister, Run, searchable};
pub use game::{CompiledGame, Moves, RuleMove};
pub use grundy_rulebook::{FieldKind, Parameter};
pub use octal::octal;
pub use rules::{Loop, MoveRule, Rules};
pub use solver::RuleSolver;
pub use sweep::Sweep;
pub use unroll::{DrawingRules, Layout, Manner, Place, Unrolling};
