//! Compiled rules against the interpreter, on seeded random rule files.

mod contests;
mod lines;
mod plain;
mod random;
mod sums;

use grundy_rulebook::{Game, Rulebook, State};

fn game(text: &str) -> Game {
    let book = Rulebook::parse(text, None).unwrap_or_else(|error| panic!("{text}\n{error}"));
    Game::new(book.into(), &[]).unwrap()
}

/// `None` if `where` rules it out.
fn position(game: &Game, picture: &str) -> Option<State> {
    let cells = game.book().board().unwrap().alphabet.picture(picture, 0).unwrap();
    Some(State::Cells(cells)).filter(|state| game.is_legal(state).unwrap())
}

/// The seeds of a test. `SEEDS=N` tries so many times more.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("SEEDS").map_or(1, |times| times.parse().unwrap())
}
