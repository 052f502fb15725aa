//! `games`: the catalogue, each game with its rules and an example.

use std::io::Write;

use grundy_core::text::fold_name;
use grundy_core::{Budget, Result};
use serde::Serialize;
use serde_json::json;

use super::wrap;
use crate::answer::{Content, write_line};
use crate::family::Listing;
use crate::introduction::{Introduction, Variation};
use crate::subject::Subject;
use crate::{Answer, Engine, Format, Piles, Request};

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    listing: Listing,
    #[serde(flatten)]
    introduction: Introduction,
}

/// The subject is nothing, a name, a path, or a game with some of its parameters.
pub(crate) fn answer(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    let (catalogue, wanted) = (&engine.games.catalogue, request.subject.trim());
    let (mut games, mut given) = (Vec::new(), Vec::new());
    let named = |listing: Listing| (listing.name.clone(), listing);
    if wanted.is_empty() {
        for name in catalogue.names() {
            if games.iter().all(|(known, _): &(String, _)| fold_name(known) != fold_name(name)) {
                games.extend(catalogue.find(name).map(|game| named(game.listing())));
            }
        }
    } else if grundy_calc::is_path(wanted) {
        games.push((wanted.to_owned(), catalogue.rule_file(wanted.as_ref())?.listing()));
    } else if let Some(game) = catalogue.find(wanted) {
        games.push(named(game.listing()));
    } else if wanted.contains('=') {
        let subject = Subject::read(wanted, false, catalogue)?;
        games.push((subject.name, subject.family.listing()));
        given = subject.arguments;
    } else {
        return Err(catalogue.unknown(wanted));
    }
    let piles = request.piles.map(|piles| if let Piles::Count(count) = piles { count } else { 3 });
    let mut entries = Vec::new();
    for (name, listing) in games {
        let variation = Variation { listing: &listing, name: &name, given: &given, piles };
        let introduction = Introduction::of(&variation, engine, budget)?;
        entries.push(Entry { listing, introduction });
    }
    // A search for a start that was cut short must not pass for one that found none.
    budget.check()?;
    let names: Vec<_> = entries.iter().map(|entry| entry.listing.name.as_str()).collect();
    Ok(Answer::new(names.join(" "), entries))
}

impl Content for Vec<Entry> {
    fn formats(&self) -> Vec<Format> {
        vec![Format::Text, Format::Json]
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        if format == Format::Json {
            return write_line(json!({ "games": self }), out);
        }
        let texts: Vec<_> = self.iter().map(|entry| text(&entry.listing)).collect();
        write_line(texts.join("\n\n"), out)
    }
}

fn text(listing: &Listing) -> String {
    let Listing { name, takes, rules, example, .. } = listing;
    let mut lines = vec![if takes.is_empty() { name.clone() } else { format!("{name}: {takes}") }];
    lines.extend(Some(wrap(rules, "  ")).filter(|_| !rules.is_empty()));
    lines.extend(listing.statements().map(|line| format!("    {line}")));
    lines.extend(example.iter().map(|example| format!("  Example: {example}")));
    lines.join("\n")
}
