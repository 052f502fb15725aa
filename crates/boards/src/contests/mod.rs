//! A game with goals or draws, as a [`Contest`](grundy_search::Contest).

mod compiled;
mod lines;
mod referee;

pub use referee::Referee;
