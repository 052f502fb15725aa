//! Moves, as cases with goals. What a move takes or leaves is worked out before it.

use super::groups::{fold, whole};
use super::letters::{NAMED, notes};
use super::{LETTER, REFUSAL, chain, closed, is, members, not};
use crate::Vocabulary;
use crate::formula::{names_in, with_names};

#[rustfmt::skip]
pub(super) const ACTIONS: [&str; 26] = [
    "taken", "becomes", "brought", "unnamed", "take", "add", "take-member", "take-and",
    "take-from-all", "take-from-any", "take-from-two", "from", "change", "go-to", "go-to-named",
    "when", "when-not", "take-when", "made", "then-copy", "change-extreme",
    "take-from-and", "round-down", "when-else", "take-from-unsaid", "take-from-other",
];

/// With the position's names, and those of `let` lines, meaning what they did before the move.
fn old(text: &str, game: &Vocabulary) -> String {
    let varies = |name: &str| {
        game.numbers.iter().any(|own| own == name)
            || game.scope.definitions.iter().any(|it| it.name == name)
    };
    with_names(text, &|name| varies(name).then(|| format!("↶{name}"))).replace("↶↶", "↶")
}

/// `property`, whose names are old, said of `number`, which is about `pile`.
fn about(pile: &str, number: &str, property: &str, game: &Vocabulary) -> String {
    let other = match &game.numbers[..] {
        [a, b] => {
            if a == pile {
                b
            } else {
                a
            }
        }
        _ => "◇",
    };
    is(number, &old(&property.replace('◆', pile).replace('◇', other), game))
}

fn taken(pile: &str, property: &str, game: &Vocabulary) -> String {
    about(pile, &format!("(↶{pile} - {pile})"), property, game)
}

/// `goal`, with no number changed but those of `piles`.
fn only(piles: &[&str], goal: String, game: &Vocabulary) -> String {
    let others = game.numbers.iter().filter(|name| !piles.contains(&name.as_str()));
    chain("and", [goal].into_iter().chain(others.map(|name| format!("{name} == ↶{name}"))))
}

/// The piles that `source` may be, each with the condition under which it is.
fn sources(source: &str, game: &Vocabulary) -> Option<Vec<(String, String)>> {
    if game.numbers.iter().any(|name| name == source) {
        return Some(vec![("true".to_owned(), source.to_owned())]);
    }
    let group = whole(game);
    let is_meant = |function| fold(function, &group).is_some_and(|it| it == source);
    let (_, order) = [("max", ">="), ("min", "<=")].into_iter().find(|it| is_meant(it.0))?;
    let piles = members(&group);
    let case = |(at, pile): (usize, &&str)| {
        let tests = piles[at + 1..].iter().map(|later| format!("{pile} {order} {later}"));
        (chain("and", tests.chain(["true".to_owned()])), (*pile).to_owned())
    };
    Some(piles.iter().enumerate().map(case).collect())
}

/// A case for each pile that `source` may be.
fn in_pile(source: &str, game: &Vocabulary, goal: &dyn Fn(&str) -> String) -> Option<String> {
    let source = if source.is_empty() { game.pile()? } else { source };
    let case =
        |(test, pile): (String, String)| format!("{test}§{}", only(&[&pile], goal(&pile), game));
    Some(sources(source, game)?.into_iter().map(case).collect::<Vec<_>>().join("¶"))
}

/// `cases`, each under `condition` too, whose letters they may use.
fn when(condition: &str, cases: &str, game: &Vocabulary) -> Option<String> {
    if cases.starts_with(REFUSAL) {
        return Some(cases.to_owned());
    }
    let mut cases = cases.to_owned();
    for (letter, value) in notes(condition) {
        let Some(value) = value else { continue };
        if notes(&cases).iter().any(|other| other.0 == letter) {
            return None;
        }
        cases = cases.replace(&format!("{LETTER}{letter}"), &old(value, game));
    }
    let condition = closed(condition)?;
    let case = |case: &str| {
        case.split_once('§').map(|(test, goal)| format!("({condition} and {test})§{goal}"))
    };
    Some(cases.split('¶').map(case).collect::<Option<Vec<_>>>()?.join("¶"))
}

pub(super) fn apply(action: &str, arguments: &[&str], game: &Vocabulary) -> Option<String> {
    let is_own = |name: &str| game.numbers.iter().any(|own| own == name);
    let take = |source, amount| in_pile(source, game, &|pile| taken(pile, amount, game));
    Some(match (action, arguments) {
        ("taken", [""]) => format!("(↶{0} - {0})", game.pile()?),
        ("taken", [pile]) => format!("(↶{pile} - {pile})"),
        // "Make the rows equal to the columns" does not say which of the two is to change.
        ("made", [number, property]) => match &game.numbers[..] {
            [a, b]
                if [(a, b), (b, a)]
                    .iter()
                    .any(|it| it.0 == number && *property == format!("(□ == {})", it.1)) =>
            {
                is(number, property)
            }
            _ => apply("brought", arguments, game)?,
        },
        // Copying keeps the piles equal, so it adds nothing to a move that makes them so.
        ("then-copy", [cases]) => {
            let plain = cases.replace('↶', "");
            let evens = |two: &[String]| {
                [(0, 1), (1, 0)]
                    .iter()
                    .any(|it| plain.contains(&format!("({} == {})", two[it.0], two[it.1])))
            };
            (cases.ends_with("halves") || game.numbers.len() == 2 && evens(&game.numbers))
                .then(|| (*cases).to_owned())?
        }
        // No move leaves "the pile" as it is.
        ("becomes", [pile, property])
            if property.replace(['(', ')'], "") == format!("□ == {pile}") =>
        {
            return None;
        }
        ("becomes" | "brought", [pile, property]) if is_own(pile) => {
            only(&[pile], about(pile, pile, property, game), game)
        }
        // "The larger pile" is that before the move, which `change` knows.
        ("brought", [number, property]) if sources(number, game).is_none() => is(number, property),
        ("becomes" | "brought", _) => return None,
        ("unnamed", [goal]) => (!goal.contains(NAMED)).then(|| (*goal).to_owned())?,
        ("take", [source, amount]) => take(source, amount)?,
        ("take-member", [group, place]) => {
            take(&super::groups::apply("member", &[group, place], game)?, "(□ == ↶◆)")?
        }
        // "The number of chips that leaves …" is not the whole pile.
        ("take-and", [pile, amount, _]) if *amount == format!("(□ == {pile})") => return None,
        ("take-and", [pile, amount, goal]) => {
            format!("true§({} and {goal})", taken(pile, amount, game))
        }
        ("add", [source, amount]) => in_pile(source, game, &|pile| {
            about(pile, &format!("({pile} - ↶{pile})"), amount, game)
        })?,
        ("take-from-all", [group, amount]) => {
            let piles = members(group);
            let each = chain("and", piles.iter().map(|pile| taken(pile, amount, game)));
            format!("true§{}", only(&piles, each, game))
        }
        ("take-from-any", [group, amount]) => {
            let each = |pile: &&str| only(&[pile], taken(pile, amount, game), game);
            format!("true§{}", chain("or", members(group).iter().map(each)))
        }
        // "Take everything" leaves nothing in any pile.
        ("take-from-unsaid", [_, "(□ == ↶◆)"]) => apply("take-from-all", arguments, game)?,
        // "All but one" may be of one pile, or of all the chips.
        ("take-from-unsaid", [_, amount]) if amount.contains('◆') => return None,
        ("take-from-unsaid", _) => apply("take-from-any", arguments, game)?,
        // Where both piles have the property, either is the other.
        ("take-from-other", [group, property, amount]) => {
            let [a, b] = members(group)[..] else { return None };
            let each = [(a, b), (b, a)].map(|(one, other)| {
                let goal = only(&[other], taken(other, amount, game), game);
                closed(&chain("and", [about(one, &format!("↶{one}"), property, game), goal]))
            });
            let test = super::groups::apply("any", &[group, property], game)?;
            format!("{test}§{}", chain("or", each.into_iter().collect::<Option<Vec<_>>>()?))
        }
        ("take-from-two", [a, one, b, other]) if a != b && is_own(a) && is_own(b) => {
            let both = chain("and", [taken(a, one, game), taken(b, other, game)]);
            format!("true§{}", only(&[a, b], both, game))
        }
        ("take-from-two", _) => return None,
        ("from", [source, goal]) => in_pile(source, game, &|_| (*goal).to_owned())?,
        // For a pile with a name, `made` has the meaning.
        ("change-extreme", [source, ..]) if is_own(source) => return None,
        ("take-from-and", [source, amount, goal]) => {
            in_pile(source, game, &|pile| format!("({} and {goal})", taken(pile, amount, game)))?
        }
        ("round-down", [pile, by]) => take(pile, &format!("(□ == {pile} % {by})"))?,
        ("change" | "change-extreme", [source, property, number]) => {
            let property = if number.is_empty() {
                (*property).to_owned()
            } else {
                format!("(□ == {number})")
            };
            in_pile(source, game, &|pile| about(pile, pile, &property, game))?
        }
        ("go-to-named", [number]) if !names_in(number).into_iter().any(is_own) => return None,
        ("go-to" | "go-to-named", [tuple]) => format!("true§to¦{tuple}"),
        ("when", [condition, cases]) => when(condition, cases, game)?,
        ("when-else", [condition, cases, others]) => {
            format!("{}¶{others}", when(condition, cases, game)?)
        }
        ("when-not", [condition, cases]) => when(&not(condition)?, cases, game)?,
        ("take-when", [earlier, pile, amount, condition]) => {
            let own = in_pile(pile, game, &|pile| taken(pile, &format!("(□ == {amount})"), game))?;
            format!("{earlier}¶{}", when(condition, &own, game)?)
        }
        _ => unreachable!("the grammar has no action {action} of {}", arguments.len()),
    })
}
