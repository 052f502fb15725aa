//! Rule files of every kind: numbers, lists, words and boards.
//!
//! A [`Rulebook`] is a file as it was read and checked. With its parameters set it is a
//! [`Game`], which plays by the letter of the rules. That is slow and plain: the crates
//! `rules` and `boards` compile what they can, and are tested against it.
//!
//! ```
//! use grundy_core::Player;
//! use grundy_rulebook::{Game, Rulebook};
//!
//! let text = "game merge\nposition {piles}\nmove {a, b, ...} -> {a + b, ...}";
//! let game = Game::new(Rulebook::parse(text, None)?.into(), &[])?;
//! let start = &game.read(&[&1.into(), &2.into(), &2.into()])?[0];
//! let options = game.options(start, Player::Left, usize::MAX)?;
//! assert_eq!(game.text("merge", &options[0][0]), "merge([2, 3])");
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod book;
mod by_size;
mod game;
mod matching;
mod moves;
pub mod parameters;
mod picture;
mod piles;
mod position;
mod read;
mod rewrite;
mod starts;
pub mod words;

pub use book::{
    Board, Change, Ending, Field, FieldKind, FieldPattern, Item, MoveLine, Rulebook, Shape, Winner,
};
pub use game::{Game, State};
pub use parameters::Parameter;
pub use rewrite::Rewrite;
pub use starts::Axes;
