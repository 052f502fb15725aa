//! The reader against a table of sentences, and against sentences that are damaged.

mod damaged;
mod games;
mod mirrors;
mod numbers;
mod table;
