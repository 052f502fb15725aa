//! A game with goals or draws, as a [`Contest`](grundy_search::Contest).

mod columns;
mod compiled;
mod line_rules;
mod lines;
mod referee;

pub use referee::Referee;
