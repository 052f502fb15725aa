//! Rule files: read, played and solved.

mod moves;
mod reading;
mod solving;
mod sweeping;
mod words;

use grundy_rules::{CompiledGame, Rules};

fn game(text: &str) -> CompiledGame {
    CompiledGame::new(Rules::parse(text, None).unwrap()).unwrap()
}

/// A game of one number, `n`.
fn pile_game(lines: &str) -> CompiledGame {
    game(&format!("game g\nposition n\n{lines}"))
}
