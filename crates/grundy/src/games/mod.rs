//! Each kind of game, as a [`Family`] and a [`Playable`](crate::part::Playable).
//! No other module tells one kind from another.

mod board;
mod braces;
mod chomp;
mod hex;
#[cfg(test)]
mod noughts;
mod rule_file;
mod token;
mod user;
mod value;

use std::sync::Arc;

use crate::catalogue::Named;
use crate::family::Family;

pub(crate) use braces::Braces;
pub(crate) use rule_file::RuleFile;
pub use user::Game;
pub(crate) use user::UserGame;
pub(crate) use value::ValuePart;

/// The catalogue, in the order of the manual.
pub(crate) fn built_in() -> Vec<Named> {
    fn named<F: Family + 'static>(
        name: &str,
        make: impl Fn() -> F + Send + Sync + 'static,
    ) -> Named {
        (name.to_owned(), Box::new(move || Arc::new(make())))
    }
    let files = grundy_rules::catalogue::FILES.map(|(name, _)| {
        named(name, move || RuleFile::of_catalogue(name).expect("the catalogue lists it"))
    });
    let others = [named("octal", || RuleFile::Octal), named("hex", || hex::Hex)];
    let boards = grundy_games::CATALOGUE.iter().map(|entry| named(entry.name, move || entry));
    files
        .into_iter()
        .chain(others)
        .chain(boards)
        .chain([named("token", || token::TokenGame)])
        .collect()
}

pub(crate) fn by_alias(name: &str) -> Option<Arc<dyn Family>> {
    Some(Arc::new(RuleFile::of_catalogue(name)?))
}

/// The games that have files of their own.
pub(crate) fn with_records() -> [&'static dyn Family; 1] {
    [&hex::Hex]
}
