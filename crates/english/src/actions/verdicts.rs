//! Who wins, and whole statements: `force § types § positions § condition`.

use super::letters::form;
use super::{LETTER, is, not, series};
use crate::formula::with_names;
use crate::{Vocabulary, types};

#[rustfmt::skip]
pub(super) const ACTIONS: [&str; 17] = [
    "every-fares", "own-types", "necessary", "types-step", "values", "beaten", "for-player", "unbeaten",
    "only", "starting", "only-beaten", "none-fares", "types-are", "within", "next",
    "scoped", "naming",
];

/// `statement`, said only where `among` holds. What "otherwise" would mean after it is unclear.
fn scoped(among: &str, statement: &str) -> Option<String> {
    let [force, types, positions, condition] = statement.split('§').collect::<Vec<_>>()[..] else {
        return None;
    };
    ((positions, condition) != ("true", "true"))
        .then(|| format!("{force}§{types}§({positions} and {among})§{condition}¶unclear"))
}

pub(super) fn apply(action: &str, arguments: &[&str], game: &Vocabulary) -> Option<String> {
    Some(match (action, arguments) {
        ("every-fares", [pile, step, first, types]) => {
            format!("if§{types}§true§{}", super::apply("every-start", &[pile, step, first], game)?)
        }
        // In "the losing positions are 3n + 1", the pile's name is just a letter.
        ("own-types", [types, pile, pattern]) => {
            let lettered =
                with_names(pattern, &|name| (name == *pile).then(|| format!("{LETTER}k")));
            (!pattern.contains(LETTER) && pattern.contains(['*', '^'])).then_some(())?;
            format!("iff§{types}§true§{}", form(pile, &lettered, "", false)?)
        }
        ("necessary", [player, condition]) => {
            format!("only§{}§true§{condition}", if player.is_empty() { "N" } else { player })
        }
        ("types-step", [types, pile, step, first]) => {
            format!("iff§{types}§true§{}", super::apply("every-start", &[pile, step, first], game)?)
        }
        ("values", [pile, values]) => format!("value§{}", series::cycle(pile, values, 1)?),
        ("beaten", [winner]) => types::beaten(winner)?,
        ("for-player", ["N", player]) => (*player).to_owned(),
        ("for-player", ["P", player]) => types::beaten(player)?,
        ("for-player", _) => return None,
        ("unbeaten", [winner]) => format!("!{}", types::beaten(winner)?),
        ("only", [player, wanted]) => (player == wanted).then(|| (*player).to_owned())?,
        ("starting", [turn]) => (if *turn == "first" { "N" } else { "P" }).to_owned(),
        ("only-beaten", [winner, condition]) => {
            format!("only§{}§true§{condition}", types::beaten(winner)?)
        }
        ("none-fares", [pile, kind, types]) => format!("if§!{types}§true§{}", is(pile, kind)),
        ("types-are", [types, pile, property]) => {
            format!("iff§{types}§true§{}", is(pile, property))
        }
        ("within", [judgement, rule, exception]) => format!(
            "if§{judgement}§({rule} and {})¶if§!{judgement}§({rule} and {exception})",
            not(exception)?
        ),
        // Beside another, a statement of all positions is a part that has been cut off wrongly.
        ("next", both) if both.iter().any(|it| it.ends_with("§true§true")) => return None,
        ("next", [earlier, statement]) => format!("{earlier}¶{statement}"),
        ("scoped", [among, statement]) => scoped(among, statement)?,
        ("naming", [letters, statements]) => {
            let each = |statement: &str| match statement.split('§').collect::<Vec<_>>()[..] {
                [force, types, own, condition] => {
                    format!("{force}§{types}§({letters} and {own})§{condition}")
                }
                _ => statement.to_owned(),
            };
            statements.split('¶').map(each).collect::<Vec<_>>().join("¶")
        }
        _ => unreachable!("the grammar has no action {action} of {}", arguments.len()),
    })
}
