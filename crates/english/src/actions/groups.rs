//! What is said of several numbers, or of a list.

use super::{LIST, chain, closed, is, joined, members, not};
use crate::formula::{constant, names_in, with_names};
use crate::{Layout, Vocabulary};

/// Whether "mod" after it may be meant of all of it, as in "a + b mod 3".
pub(super) fn is_plain(number: &str) -> bool {
    let names = names_in(number);
    !number.contains('%') && (0..names.len()).all(|at| !names[..at].contains(&names[at]))
}

pub(super) fn whole(game: &Vocabulary) -> String {
    match &game.layout {
        Layout::List(name) => format!("{LIST}{name}"),
        Layout::Piles(piles) => joined(piles),
        _ => joined(&game.numbers),
    }
}

/// `function(PROPERTY for x in list)`, with a name that hides none.
fn over(function: &str, list: &str, property: &str, game: &Vocabulary) -> Option<String> {
    let mut name = "x".to_owned();
    while game.name(&name).is_some() {
        name.push('x');
    }
    Some(format!("{function}({} for {name} in {list})", closed(&is(&name, property))?))
}

/// `property`, said of each member.
fn of_each(group: &str, property: &str) -> Option<Vec<String>> {
    let all = members(group);
    let said = |(at, member): (usize, &&str)| {
        let other = if all.len() == 2 { all[1 - at] } else { "◇" };
        let said = is(member, &property.replace('◇', other));
        constant(member).is_none().then(|| closed(&said))?
    };
    all.iter().enumerate().map(said).collect()
}

fn quantified(function: &str, group: &str, property: &str, game: &Vocabulary) -> Option<String> {
    if let Some(list) = group.strip_prefix(LIST) {
        return over(function, list, property, game);
    }
    let each = of_each(group, property)?;
    Some(match function {
        "all" => chain("and", each),
        "any" => chain("or", each),
        _ => chain("+", each.iter().map(|it| format!("(if {it} then 1 else 0)"))),
    })
}

pub(super) fn fold(function: &str, group: &str) -> Option<String> {
    let all = members(group).into_iter().map(str::to_owned);
    Some(match (function, group.strip_prefix(LIST)) {
        ("*", Some(_)) => return None,
        (_, Some(list)) => format!("{function}({list})"),
        ("sum", _) => chain("+", all),
        ("*" | "xor", _) => chain(function, all),
        _ => format!("{function}({})", all.collect::<Vec<_>>().join(", ")),
    })
}

/// Of two numbers, the one that `number` is not.
pub(super) fn other(number: &str, game: &Vocabulary) -> Option<String> {
    let both = whole(game);
    let [a, b] = pair(&both)?.map(str::to_owned);
    let (most, least) = (fold("max", &both)?, fold("min", &both)?);
    let all = [(&a, &b), (&b, &a), (&most, &least), (&least, &most)];
    all.into_iter().find(|it| it.0 == number).map(|it| it.1.clone())
}

fn pair(group: &str) -> Option<[&str; 2]> {
    members(group).try_into().ok()
}

fn difference(group: &str) -> Option<String> {
    pair(group).map(|[a, b]| format!("abs({a} - {b})"))
}

/// That `function` is the same of all members.
fn same(group: &str, function: &str, game: &Vocabulary) -> Option<String> {
    if let Some(list) = group.strip_prefix(LIST) {
        let extreme = |which| over(which, list, function, game);
        return Some(format!("({} == {})", extreme("min")?, extreme("max")?));
    }
    let each = of_each(group, function)?;
    Some(chain("and", each.windows(2).map(|two| two.join(" == "))))
}

fn distinct(group: &str, function: &str) -> Option<String> {
    let each = of_each(group, function).filter(|_| !group.starts_with(LIST))?;
    let pairs = (0..each.len()).flat_map(|late| (0..late).map(move |early| (early, late)));
    Some(chain("and", pairs.map(|(a, b)| format!("{} != {}", each[a], each[b]))))
}

fn count_is(group: &str, property: &str, count: &str, game: &Vocabulary) -> Option<String> {
    match (&of_each(group, property).unwrap_or_default()[..], count) {
        ([a, b], "(□ == 1)") => Some(format!("({a} and not {b} or {b} and not {a})")),
        (_, "(□ >= 1)") => quantified("any", group, property, game),
        _ => Some(is(&quantified("count", group, property, game)?, count)),
    }
}

pub(super) fn apply(action: &str, arguments: &[&str], game: &Vocabulary) -> Option<String> {
    let all = |group, property| quantified("all", group, property, game);
    Some(match (action, arguments) {
        ("member", [group, place]) => match (group.strip_prefix(LIST), *place) {
            (Some(list), "last") => format!("{list}[len({list})]"),
            (Some(list), _) => format!("{list}[{place}]"),
            (None, "last") => (*members(group).last()?).to_owned(),
            _ => (*members(group).get(place.parse::<usize>().ok()?.checked_sub(1)?)?).to_owned(),
        },
        ("sized", [group, size]) => {
            (members(group).len().to_string() == *size).then(|| (*group).to_owned())?
        }
        ("named", [group]) => of_each(group, "□").map(|_| (*group).to_owned())?,
        ("map", ["", function]) => apply("map", &[&whole(game), function], game)?,
        ("map", [group, function]) => match group.strip_prefix(LIST) {
            Some(list) => format!("{LIST}{}", over("", list, function, game)?),
            None => joined(&of_each(group, function)?),
        },
        ("fold", [function, group]) => fold(function, group)?,
        ("difference", [group]) => difference(group)?,
        ("all" | "any" | "count", [group, property]) => quantified(action, group, property, game)?,
        ("not-all", [group, property]) => not(&all(group, property)?)?,
        ("none", [group, property]) => not(&quantified("any", group, property, game)?)?,
        ("all-or-all", [group, a, b]) => format!("({} or {})", all(group, a)?, all(group, b)?),
        ("one-and-other", [group, one, other]) => {
            pair(group)?;
            let other = is("◇", other);
            quantified("any", group, &format!("({one} and {other})"), game)?
        }
        ("or-swapped", [condition, group]) => {
            let [a, b] = pair(group)?;
            let other =
                |name: &str| [(a, b), (b, a)].iter().find(|it| it.0 == name).map(|it| it.1.into());
            let condition = closed(condition)?;
            format!("({condition} or {})", with_names(&condition, &other))
        }
        ("same", [group, function]) => same(group, function, game)?,
        ("not-same", [group, function]) => not(&same(group, function, game)?)?,
        ("distinct", [group, function]) => distinct(group, function)?,
        ("same-and" | "same-or", [group, function, property]) => {
            let word = action.trim_start_matches("same-");
            chain(word, [same(group, function, game)?, all(group, property)?])
        }
        ("same-remainders" | "other-remainders", [group, by, "" | "□"]) => {
            let group = if group.is_empty() { whole(game) } else { (*group).to_owned() };
            let same =
                (game.pile().is_none()).then(|| same(&group, &format!("(□ % {by})"), game))??;
            if action == "same-remainders" { same } else { not(&same)? }
        }
        ("same-remainders" | "other-remainders", _) => return None,
        ("pair-is", [group, one, other]) => {
            pair(group).map(|[a, b]| format!("({} and {})", is(a, one), is(b, other)))?
        }
        ("is-difference", [group]) => format!("(□ == {})", difference(group)?),
        ("some-same", [group, function]) => not(&distinct(group, function)?)?,
        ("coprime", [group]) => pair(group).map(|[a, b]| format!("(gcd({a}, {b}) == 1)"))?,
        ("count-is", [group, property, count]) => count_is(group, property, count, game)?,
        ("difference-is", [group, property]) => is(&difference(group)?, property),
        ("total-is", [group, property]) => is(&fold("sum", group)?, property),
        ("xor-is", [group, property]) => is(&fold("xor", group)?, property),
        ("area-is", [group, property]) => is(&fold("*", group)?, property),
        ("length-is", [group, property]) => is(&fold("len", group)?, property),
        _ => unreachable!("the grammar has no action {action} of {}", arguments.len()),
    })
}
