//! Short games as values.
//!
//! Two games are equal when either can replace the other in any sum without
//! changing who wins, and among equal games one is the simplest: the canonical
//! form. An [`Arena`] stores each canonical form once, so a [`Value`] is a
//! 32-bit id and equal games have equal ids.
//!
//! ```
//! use grundy_core::{Budget, Outcome};
//! use grundy_values::{Arena, Value};
//!
//! let (mut arena, budget) = (Arena::new(), Budget::default());
//! let up = arena.from_options(&[Value::ZERO], &[Value::STAR], &budget)?;
//! assert_eq!(up, Value::UP);
//! let up_star = arena.add(up, Value::STAR, &budget)?;
//! assert_eq!(arena.outcome(up_star, &budget)?, Outcome::Next);
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod arena;
mod atomic;
mod canonical;
mod dyadic;
mod followers;
mod heating;
mod misere;
mod number_up_star;
mod order;
mod print;
mod products;
mod properties;
mod rebuild;
mod shape;
mod stops;
mod sum;
mod sum_outcome;
mod thermograph;
mod uptimal;
mod value;
mod working;

pub use arena::Arena;
pub use dyadic::Dyadic;
pub use misere::{Genus, MisereForm, MisereForms};
pub use number_up_star::NumberUpStar;
pub use print::Notation;
pub use thermograph::{Corner, Thermograph, Wall};
pub use uptimal::Uptimal;
pub use value::Value;
pub use working::{Simplification, Working};
