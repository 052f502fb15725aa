//! Any number of piles in misère play: as Nim is played, or by a quotient.

mod example;
mod like_nim;
mod monoid;
mod quotient;

pub use like_nim::why_like_nim;
pub(crate) use monoid::json;
pub(crate) use quotient::of_lone_pile;
pub use quotient::why_by_quotient;
