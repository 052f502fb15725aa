//! The rule files that come with grundy. They are read like anyone else's.

use grundy_core::Budget;
use grundy_core::text::fold_name;

use crate::Rules;

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../games/", $name, ".game")))),*]
    };
}

/// Each game's name and text.
pub const FILES: [(&str, &str); 10] = files![
    "bricks",
    "take",
    "nim",
    "subtraction",
    "chop",
    "wythoff",
    "cutcake",
    "kayles",
    "dawsons-kayles",
    "grundys-game"
];

/// Other names, and the games that they stand for.
pub const ALIASES: [(&str, &str); 1] = [("pick-up-bricks", "bricks")];

/// The game of that name, ignoring case, `-` and `_`.
pub fn find(name: &str) -> Option<Rules> {
    let is_it = |(known, _): &&(&str, &str)| fold_name(known) == fold_name(name);
    match ALIASES.iter().find(is_it) {
        Some((_, game)) => find(game),
        None => FILES.iter().find(is_it).map(read),
    }
}

pub fn all() -> impl Iterator<Item = Rules> {
    FILES.iter().map(read)
}

fn read((name, text): &(&str, &str)) -> Rules {
    // Under a watch of its own, so that the request's limits cannot make it fail.
    let rules = Budget::default().watch(|| Rules::parse(text, Some(&format!("{name}.game"))));
    rules.expect("the catalogue's files are sound")
}
