//! `games`: the catalogue, each game with its rules and an example.

use std::io::Write;

use grundy_core::Result;
use grundy_core::text::fold_name;
use serde_json::json;

use super::wrap;
use crate::answer::{Content, write_line};
use crate::family::Listing;
use crate::{Answer, Engine, Format, Request};

pub(crate) fn answer(engine: &mut Engine, request: &Request) -> Result<Answer> {
    let (catalogue, wanted) = (&engine.games.catalogue, request.subject.trim());
    let mut listings: Vec<Listing> = Vec::new();
    if wanted.to_ascii_lowercase().ends_with(".game") {
        listings.push(catalogue.rule_file(wanted.as_ref())?.listing());
    } else if !wanted.is_empty() {
        listings.push(catalogue.find(wanted).ok_or_else(|| catalogue.unknown(wanted))?.listing());
    } else {
        for name in catalogue.names() {
            if listings.iter().all(|known| fold_name(&known.name) != fold_name(name)) {
                listings.extend(catalogue.find(name).map(|game| game.listing()));
            }
        }
    }
    let names: Vec<_> = listings.iter().map(|listing| listing.name.as_str()).collect();
    Ok(Answer::new(names.join(" "), listings))
}

impl Content for Vec<Listing> {
    fn formats(&self) -> Vec<Format> {
        vec![Format::Text, Format::Json]
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Json => write_line(json!({ "games": self }), out),
            _ => write_line(self.iter().map(text).collect::<Vec<_>>().join("\n\n"), out),
        }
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
