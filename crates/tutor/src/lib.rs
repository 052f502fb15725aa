//! Checks a proof that a student writes, one step at a time.
//!
//! The proof is the induction for impartial games: play ends, the claim is right where
//! there is no move, no move joins two losing positions, and each winning position has a
//! move to a losing one. Each step comes to a few `Demand`s, made of the kernel's
//! conditions, which are decided for every size or fail at a position. The proof is
//! complete only if they all hold, and `grundy_kernel` then makes a theorem of the claim.

mod demand;
mod draft;
mod examiner;
mod features;
mod reader;
mod review;
mod small;
mod steps;
mod tutor;
mod verdict;

pub use draft::Draft;
pub use review::{Namer, Review, Task};
