//! Give it the rules of a two-player game without chance, and it says who wins,
//! how to win, and proves it for every size.
//!
//! An [`Engine`] takes a [`Request`] and gives an [`Answer`], which can be read as
//! data, or written as text, as JSON, or as a picture.
//!
//! ```
//! use grundy::{Command, Engine, Player, Request, Verdict};
//!
//! let mut engine = Engine::new();
//! engine.add_rules("game chips\nposition n\nmove n - k for k in {1, 3, 4}")?;
//!
//! let solved = engine.ask(&Request::new(Command::Solve, "chips(10^30) + nim(2)"))?;
//! assert_eq!(solved.verdict(Player::Left), Some(Verdict::Win));
//! assert_eq!(solved.moves(Player::Left)[0].to, format!("chips({}6) + nim(2)", "9".repeat(29)));
//! assert_eq!(solved.value().and_then(|value| value.grundy()), Some(3));
//! assert_eq!(solved.json()?["type"], "N");
//!
//! let proved = engine.ask(&Request::new(Command::Prove, "chips"))?.theorem();
//! assert_eq!(proved.unwrap().claims, ["P iff n % 7 in {0, 2}"]);
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! A game that rule files cannot say is written in Rust, as a [`Game`].

#![warn(missing_docs)]

mod analysis;
mod answer;
mod catalogue;
mod charting;
#[cfg(feature = "cli")]
pub mod cli;
mod commands;
mod engine;
mod family;
mod games;
mod introduction;
mod limits;
mod part;
mod position;
mod request;
mod subject;
#[doc(hidden)]
pub mod web;

pub use answer::{Answer, Format, GameValue, Move, PositionType, Status, Theorem, error_json};
pub use engine::Engine;
pub use games::Game;
pub use grundy_core::{Error, ErrorKind, Outcome, Place, Player, Result};
pub use grundy_walk::Verdict;
pub use limits::Limits;
pub use request::{Command, Piles, Request};
