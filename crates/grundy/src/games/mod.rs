//! Each kind of game, as a [`Family`] and a [`Playable`](crate::part::Playable).
//! No other module tells one kind from another.

mod board;
mod braces;
mod chomp;
mod hackenbush;
mod hex;
mod labelled;
mod loopy_value;
mod mcgs;
mod numbers;
mod rulebook;
mod token;
mod user;
mod value;

use std::sync::Arc;

use grundy_core::{Budget, Result};
use grundy_rulebook::Rulebook;
use grundy_rules::Rules;

use crate::catalogue::Named;
use crate::family::Family;

pub(crate) use braces::Braces;
pub(crate) use labelled::{Labelled, Target};
pub(crate) use loopy_value::LoopyPart;
use numbers::RuleFile;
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
    let files = grundy_rules::catalogue::FILES.map(|(name, _)| -> Named {
        (name.to_owned(), Box::new(move || by_alias(name).expect("the catalogue lists it")))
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
    let Some(book) = grundy_rules::catalogue::book(name) else { return mcgs::find(name) };
    // Under a watch of its own, so that the request's limits cannot make it fail.
    Budget::default().watch(|| of_rulebook(book)).ok()
}

/// The game of a rule file. One about a few numbers has a faster search, and the prover.
pub(crate) fn of_rulebook(book: Rulebook) -> Result<Arc<dyn Family>> {
    Ok(match Rules::of(&book)? {
        Some(rules) => Arc::new(RuleFile::Read(Box::new(rules))),
        None => Arc::new(rulebook::Book(Arc::new(book))),
    })
}

/// How positions are written of the game `name`, which was called by `typed`. A path
/// stays one, since its game's name may not be known without it.
fn spelling(typed: &str, name: &str) -> String {
    if grundy_calc::is_path(typed) { grundy_calc::join_words(&[typed]) } else { name.to_owned() }
}

/// The games that have files of their own.
pub(crate) fn with_records() -> [&'static dyn Family; 1] {
    [&hex::Hex]
}
