//! What rule files, claims, strategies and a game's arguments are written in. Any of it
//! is a [`term`]; what is about integers alone becomes an [`Expr`].
//!
//! ```
//! use grundy_expr::{Env, Expr, Scope};
//!
//! let condition = Expr::parse_condition("N mod 3 ≠ 2k", &Scope::new(["n", "k"]))?;
//! assert_eq!(condition.to_string(), "n % 3 != 2 * k");
//! assert!(condition.holds(&Env::new().with("n", 7).with("k", 1))?);
//! # Ok::<(), grundy_core::Error>(())
//! ```
//!
//! Errors from functions that take text have their line and column. Those from
//! a [`Parser`] or from evaluating have only a span: the caller, who knows the
//! text, calls `Error::locate`.

mod argument;
pub mod arithmetic;
mod ast;
mod bitwise;
mod build;
mod claim;
pub mod defined;
mod eval;
mod factors;
mod grammar;
mod lexer;
mod lists;
mod parser;
mod print;
mod scope;
pub mod term;

pub use argument::Argument;
pub use ast::{Comparison, Expr, Function, Kind, Operator, Range, Spot};
pub use claim::{Claim, Strategy};
pub use eval::{Env, Value};
pub use lexer::{Token, split_comment};
pub use lists::MAX_NAMES;
pub use num_bigint::BigInt;
pub use parser::{MAX_DEPTH, Parser, argument, is_reserved};
pub use scope::{Scope, find_name};
