//! A report for those who type no notation: the game by its title, and claims as mathematics.

use grundy_document::{Block, Run, Text};
use grundy_expr::{Expr, Scope};

use crate::Report;
use crate::words::{math, say};

impl Report {
    /// `title` takes the place of the game `name`, and of its parameters.
    #[must_use]
    pub fn for_students(mut self, name: &str, title: &str) -> Self {
        let Self { statement, strategy, proof, scope, .. } = &mut self;
        for block in [statement, strategy, proof].into_iter().flat_map(|it| &mut it.blocks) {
            match block {
                Block::Paragraph { text, .. } => {
                    let named = |run: &&mut Run| matches!(run, Run::Code(it) if is_game(it, name));
                    for run in text.0.iter_mut().filter(named) {
                        *run = Run::Words(title.to_owned());
                    }
                }
                Block::Display { lines } => {
                    for line in lines {
                        if let [Run::Code(code)] = &line.0[..]
                            && let Some(words) = claim_in_words(code, scope)
                        {
                            *line = Text::marked(&words);
                        }
                    }
                }
                _ => {}
            }
        }
        self
    }
}

/// Whether `code` is the game `name` with some parameters, and no position.
fn is_game(code: &str, name: &str) -> bool {
    let (called, rest) = code.split_once('(').unwrap_or((code, "="));
    let is_name = |text: &str| text.chars().all(|it| it.is_alphanumeric() || it == '_');
    called == name && rest.split_once('=').is_some_and(|(first, _)| is_name(first))
}

fn claim_in_words(claim: &str, scope: &Scope) -> Option<String> {
    if let Some(value) = claim.strip_prefix("value = ") {
        return Some(format!("The value is {}.", math(&Expr::parse_number(value, scope).ok()?)));
    }
    let (kind, rest) = claim.split_once(" if").filter(|(kind, _)| kind.len() <= "not P".len())?;
    let (link, rest) = rest.strip_prefix('f').map_or(("when", rest), |it| ("exactly when", it));
    Some(match Expr::parse_condition(rest, scope).ok()? {
        always if always == true.into() => format!("Every position is {kind}."),
        never if never == false.into() => format!("No position is {kind}."),
        condition => format!("A position is {kind} {link} {}.", say(&condition)),
    })
}
