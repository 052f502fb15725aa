//! The arena, held to the plain definitions of the theory.

mod laws;
mod misere;
mod operations;
mod plain;
