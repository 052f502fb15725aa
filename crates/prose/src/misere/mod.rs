//! Any number of piles in misère play: as Nim is played, or by a quotient.

mod example;
mod like_nim;
mod monoid;
mod quotient;

pub(crate) use like_nim::lone_like_nim;
pub use like_nim::why_like_nim;
pub(crate) use monoid::json;
pub(crate) use quotient::lone_by_quotient;
pub use quotient::why_by_quotient;

/// The names of the two methods.
pub(crate) const BY_QUOTIENT: &str = "a misère quotient";
pub(crate) const LIKE_NIM: &str = "the values of normal play, and Bouton's argument";
