//! One module for each step of the proof, with its check and its hints.

pub(crate) mod base;
pub(crate) mod case;
pub(crate) mod cover;
pub(crate) mod ends;
pub(crate) mod moves;
mod winning;
