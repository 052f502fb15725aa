//! Moves as people see them. The words follow from what a move has changed, and so do
//! the cells that one would click.

mod cells;
mod lists;
mod piles;

pub use self::piles::{one_pile, several_piles, texts};
use crate::{Game, State};

impl Game {
    /// The words for the move from `from` that leaves `to`, and the cells that it touches
    /// in the picture of `from`.
    pub fn describe(&self, from: &State, to: &[State]) -> (String, Vec<usize>) {
        if to == std::slice::from_ref(from) {
            return ("pass".to_owned(), Vec::new());
        }
        match (self.book().board(), from.cells(), to.first().and_then(State::cells)) {
            (Some(board), Some(old), Some(new)) => cells::describe(&board.alphabet, old, new),
            _ => (lists::words(self.book(), from, to), lists::chips(self, from, to)),
        }
    }
}

/// How many members two rows share at their starts, and then at their ends.
fn shared_ends<T: PartialEq>(old: &[T], new: &[T]) -> (usize, usize) {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let backwards = old[start..].iter().rev().zip(new[start..].iter().rev());
    (start, backwards.take_while(|(a, b)| a == b).count())
}
