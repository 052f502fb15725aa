//! Proofs that are written once, for theorems that no procedure finds.

pub(crate) mod chomp;
pub(crate) mod cutcake;
pub(crate) mod hex;
pub(crate) mod wythoff;
