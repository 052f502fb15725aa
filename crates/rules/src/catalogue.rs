//! The rule files that come with grundy. They are read like anyone else's.

use grundy_core::text::fold_name;
use grundy_core::{Budget, Result};
use grundy_rulebook::Rulebook;

use crate::Rules;

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../games/", $name, ".game")))),*]
    };
}

/// Each game's name and text.
pub const FILES: [(&str, &str); 21] = files![
    "bricks",
    "take",
    "nim",
    "subtraction",
    "chop",
    "wythoff",
    "cutcake",
    "kayles",
    "dawsons-kayles",
    "grundys-game",
    "moores-nim",
    "staircase-nim",
    "nimble",
    "silver-dollar",
    "turning-turtles",
    "tic-tac-toe",
    "connect-four",
    "sos",
    "dodgem",
    "northcott",
    "fox-and-geese"
];

/// Other names, and the games that they stand for.
pub const ALIASES: [(&str, &str); 3] = [
    ("pick-up-bricks", "bricks"),
    ("noughts-and-crosses", "tic-tac-toe"),
    ("northcotts-game", "northcott"),
];

/// The game of that name, ignoring case, `-` and `_`.
pub fn book(name: &str) -> Option<Rulebook> {
    let is_it = |(known, _): &&(&str, &str)| fold_name(known) == fold_name(name);
    match ALIASES.iter().find(is_it) {
        Some((_, game)) => book(game),
        None => FILES
            .iter()
            .find(is_it)
            .map(|(name, text)| sound(|| Rulebook::parse(text, Some(&format!("{name}.game"))))),
    }
}

/// The same, if it is about a few numbers.
pub fn find(name: &str) -> Option<Rules> {
    book(name).and_then(|book| sound(|| Rules::of(&book)))
}

/// Those that are about a few numbers.
pub fn all() -> impl Iterator<Item = Rules> {
    FILES.iter().filter_map(|(name, _)| find(name))
}

/// Under a watch of its own, so that the request's limits cannot make it fail.
fn sound<T>(read: impl FnOnce() -> Result<T>) -> T {
    Budget::default().watch(read).expect("the catalogue's files are sound")
}
