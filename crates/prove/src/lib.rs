//! From rules to a theorem for every size.
//!
//! Small positions are charted by search, a short formula is guessed from the
//! chart, and `grundy_kernel` is asked for the theorem. When it refuses, the next
//! guess is made from a larger chart, or from the counterexample on. Nothing here
//! is trusted.
//!
//! ```
//! use grundy_core::Budget;
//! use grundy_prove::{Question, prove};
//! use grundy_rules::Rules;
//!
//! let rules = Rules::parse("game g\nposition n\nmove n - k for k in {1, 3, 4}", None)?;
//! let verdict = prove(&Question::new(rules), &Budget::default())?;
//! assert_eq!(verdict.theorem().unwrap().claims()[0].to_string(), "P iff n % 7 in {0, 2}");
//! # Ok::<(), grundy_core::Error>(())
//! ```

pub mod algebra;
mod answer;
mod as_automaton;
mod automata;
pub mod boards;
mod chart;
mod chart_maker;
mod decide;
mod deep;
pub mod draws;
pub mod facts;
mod find;
mod formulas;
mod guess;
mod hints;
mod induction;
mod inquiry;
mod judgement;
pub mod library;
pub mod lists;
pub mod misere;
mod periodic;
pub mod pile_values;
mod prover;
mod question;
mod reading;
mod repeat;
pub mod runs;
mod stand_in;
pub mod strategy;
mod termination;

pub use answer::{Goal, MAX_LISTED, Oracle, Want, too_many_to_list};
pub use as_automaton::{as_automaton, restated_by_automaton};
pub use grundy_kernel::consequences::given::{Fault, Parts};
pub use inquiry::{DEFAULT_TIME_LIMIT, find_theorem, obstacle_of, prove, prove_and_explain};
pub use judgement::{Attempt, Counterexample, Flaw, Judgement, RefutingMove, Sequence};
pub use periodic::heap_code;
pub use question::{OneWay, Question};
pub use reading::PILES;
pub use termination::measure;
