//! The search itself. It is compiled once, for no game in particular: each
//! game stands behind [`game::PackedGame`], and a component is a few machine words.
//!
//! A position is its large components and one [`amount::Amount`], the value of
//! all the small ones. [`partizan`] finds who wins such a sum, and
//! [`impartial`] finds nimbers; [`misere`] does without values, and [`contest`]
//! is for goals and draws. Every thread runs the same search from the
//! root; they share the [`table`], and keep apart by [`claims`].

pub mod amount;
mod claims;
mod contest;
mod cycle;
pub mod game;
mod hot_sum;
mod impartial;
pub mod ledger;
mod misere;
mod partizan;
mod root;
mod signed;
mod slices;
mod small;
mod stack;
pub mod table;
mod team;
mod worker;

pub use root::Term;
pub use signed::Signed;
pub use stack::Head;
pub use team::{Limit, Team};
pub use worker::{Flow, Worker};
