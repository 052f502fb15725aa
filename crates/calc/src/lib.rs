//! The language of positions and values: one parser for both, and the
//! calculator behind `eval`. It knows no game; a [`Host`] supplies those.
//!
//! ```
//! use grundy_calc::{NoGames, Variables, evaluate};
//! use grundy_core::Budget;
//! use grundy_values::Arena;
//!
//! let (mut arena, mut variables) = (Arena::new(), Variables::default());
//! let budget = Budget::default();
//! let answer = evaluate("{3|1} + ↑", false, &mut arena, &mut NoGames, &mut variables, &budget)?;
//! assert_eq!(answer.text, "{3^|1^}");
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod ast;
mod braces;
mod calculator;
mod explain;
mod functions;
mod help;
mod host;
mod item;
mod loopy;
mod misere;
mod names;
mod operations;
mod parse;
mod picture;

pub use ast::{Comparison, GameCall, Kind, MAX_DEPTH, Node, is_path};
pub use calculator::{Calculator, Evaluation, Variables, evaluate};
pub use functions::{Function, all as all_functions, find as find_function};
pub use grundy_expr::Argument;
pub use help::{NOTATION, help};
pub use host::{Host, NoGames};
pub use item::Item;
pub use loopy::{LOOPY_NAMES, with_algebra, with_loops};
pub use misere::partizan;
pub use parse::{join_words, parse};
