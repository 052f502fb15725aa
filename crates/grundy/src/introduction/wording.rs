//! The rules in a student's words, which always say who wins.

use grundy_rulebook::{Ending, Rulebook, Winner};
use serde::Serialize;

use super::Parameter;
use super::title::capitalised;
use crate::family::Listing;

const VERBS: [&str; 7] = ["wins", "win", "winner", "loses", "lose", "loser", "won"];
/// How a sentence starts that says only who wins.
const OPENINGS: [&str; 4] = ["Whoever ", "The last ", "The player who ", "A player who "];

/// In each, a parameter's name in backticks stands for its value.
#[derive(Serialize)]
pub(crate) struct Wording {
    /// As the rules are written, which may be misère.
    pub plain: String,
    /// When misère play is asked for.
    pub misere: String,
}

impl Wording {
    pub(super) fn of(
        description: &str,
        listing: &Listing,
        book: Option<&Rulebook>,
        parameters: &[Parameter],
    ) -> Self {
        let mut said: Vec<String> = sentences(description).collect();
        if said.is_empty() {
            said.push("Two players move in turn.".to_owned());
        }
        let says_who_wins = said.iter().any(|sentence| is_about_winning(sentence));
        let is_misere = book.is_some_and(|book| book.misere);
        // Whether the description names a goal that is not the last move.
        let has_goal = listing.has_endings
            || book.is_none()
                && said.iter().any(|it| is_about_winning(it) && !is_only_about_winning(it));
        let endings = book.iter().flat_map(|book| &book.endings);
        if !says_who_wins {
            said.extend(endings.clone().map(ending));
        }
        if book.is_some_and(|book| book.is_endless) && !description.contains("draw") {
            said.push("Endless play is a draw.".to_owned());
        }
        let text = said.concat();
        let unsaid = parameters.iter().filter(|it| !text.contains(&format!("`{}`", it.name)));
        said.extend(unsaid.map(|Parameter { name, .. }| format!("Here {name} is `{name}`.")));

        let mut normal = said.clone();
        if !says_who_wins && !endings.clone().any(|it| it.text.ends_with("when stuck")) {
            let start = if has_goal { "Otherwise, whoever" } else { "Whoever" };
            normal.push(format!("{start} cannot move loses."));
        }
        let misere = match (has_goal, is_misere && says_who_wins) {
            // The author has said it already, perhaps with the exchange made.
            (true, true) => format!("{} This is misère play.", normal.join(" ")),
            (true, false) => format!(
                "{} But this is misère play: the winner and the loser are exchanged.",
                normal.join(" ")
            ),
            (false, is_own_sentence) => {
                said.retain(|sentence| is_own_sentence || !is_only_about_winning(sentence));
                let is_contradicted =
                    !is_own_sentence && said.iter().any(|it| is_about_winning(it));
                let start = if is_contradicted { "But this" } else { "This" };
                said.push(format!("{start} is misère play: whoever cannot move wins."));
                said.join(" ")
            }
        };
        Self { plain: if is_misere { misere.clone() } else { normal.join(" ") }, misere }
    }
}

fn sentences(text: &str) -> impl Iterator<Item = String> {
    let ended = |sentence: &str| match sentence.ends_with(['.', '!', '?', '"', '”', ')']) {
        true => sentence.to_owned(),
        false => format!("{sentence}."),
    };
    text.split_inclusive(". ").map(str::trim).filter(|it| !it.is_empty()).map(ended)
}

fn is_about_winning(sentence: &str) -> bool {
    let mut words = sentence.split(|c: char| !c.is_alphabetic());
    !sentence.ends_with('?') && words.any(|word| VERBS.contains(&word.to_lowercase().as_str()))
}

fn is_only_about_winning(sentence: &str) -> bool {
    OPENINGS.iter().any(|start| sentence.starts_with(start))
        && [" wins.", " loses."].iter().any(|end| sentence.ends_with(end))
        && !sentence.contains([',', ';', ':'])
}

/// A line such as `left wins when has("XXX" any way)`, as a sentence.
fn ending(ending: &Ending) -> String {
    let (result, condition) = ending.text.split_once("when").unwrap_or((&ending.text, ""));
    let result = match ending.winner {
        None => "play ends".to_owned(),
        Some(Winner::Nobody) => "it is a draw".to_owned(),
        Some(Winner::Mover) => "the player who has just moved wins".to_owned(),
        Some(Winner::Next) => "the player who has just moved loses".to_owned(),
        Some(Winner::Player(_)) => result.trim().to_owned(),
    };
    capitalised(&format!("{result} when {}.", in_words(condition.trim())))
}

fn in_words(condition: &str) -> String {
    const PHRASES: [(&str, &str); 9] = [
        ("stuck", "the next player cannot move"),
        (" any way", " in any direction"),
        (" turned", " across or down"),
        ("==", "="),
        ("!=", "≠"),
        ("<=", "≤"),
        (">=", "≥"),
        (" % ", " mod "),
        (" * ", " × "),
    ];
    let mut text = condition.to_owned();
    while let Some((before, rest)) = text.split_once("has(") {
        let (pattern, after) = rest.split_once(')').unwrap_or((rest, ""));
        let (before, verb) = match before.strip_suffix("not ") {
            Some(before) => (before, "there is no"),
            None => (before, "there is"),
        };
        text =
            format!("{before}{verb} {}{after}", pattern.replace('"', "").replace('|', " above "));
    }
    PHRASES.iter().fold(text, |text, (code, words)| text.replace(code, words))
}
