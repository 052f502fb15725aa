//! The meanings that a template cannot make. An action that gives `None` refuses its parse.
//!
//! While a sentence is parsed, a meaning is text in the claim language, with these signs:
//!
//! | Sign | Is |
//! |---|---|
//! | `□` | the number that a property is said of |
//! | `◇` | "the other" of two piles |
//! | `a¦b`, `⋯xs` | a group of numbers; the members of a list |
//! | `¿k` | a letter that is no name in the game |
//! | `⟦k=E⟧`, `⟦k⟧` | a note that the letter is E; that it has been used |
//! | `↶n`, `◆` | a number before the move; the pile that is taken from |
//! | `§`, `¶` | the end of a field; of a statement, a case or a position |

mod groups;
mod letters;
mod moves;
mod series;
mod verdicts;

pub(crate) use self::letters::closed;
use self::letters::{form, ranges_of};
use crate::Vocabulary;
use crate::formula::{constant, is_plain_sum, names_in};

pub(crate) const LETTER: char = '¿';
pub(crate) const LIST: char = '⋯';
/// Starts the name of a message that stands in place of a meaning.
pub(crate) const REFUSAL: char = '⚠';

pub(crate) fn joined(members: &[String]) -> String {
    members.join("¦")
}

fn members(group: &str) -> Vec<&str> {
    group.split('¦').filter(|member| !member.is_empty()).collect()
}

/// A property, said of `number`.
fn is(number: &str, property: &str) -> String {
    property.replace('□', number)
}

fn chain(word: &str, parts: impl IntoIterator<Item = String>) -> String {
    format!("({})", parts.into_iter().collect::<Vec<_>>().join(&format!(" {word} ")))
}

fn or<'a>(conditions: impl IntoIterator<Item = &'a str>) -> Option<String> {
    Some(chain("or", conditions.into_iter().map(closed).collect::<Option<Vec<_>>>()?))
}

fn not(condition: &str) -> Option<String> {
    Some(format!("(not {})", closed(condition)?))
}

fn among(choices: &str) -> String {
    chain("or", members(choices).iter().map(|choice| format!("□ == {choice}")))
}

/// "Remainder 5" is taken at its word, but "5 mod 3" is 2.
fn congruent(choices: &str, modulus: &str) -> Option<String> {
    let each = |choice: &&str| match (constant(choice), constant(modulus)) {
        _ if choice.contains('%') => None,
        (Some(rest), Some(by @ 1..)) => Some(format!("□ % {by} == {}", rest.rem_euclid(by))),
        (Some(0), _) => Some(format!("{modulus} divides □")),
        _ => Some(format!("□ = {choice} (mod {modulus})")),
    };
    Some(chain("or", members(choices).iter().map(each).collect::<Option<Vec<_>>>()?))
}

fn leaves(choices: &str, modulus: &str) -> String {
    match choices.strip_prefix(LETTER).filter(|letter| letter.len() == 1) {
        Some(letter) => format!("(true⟦{letter}=(□ % {modulus})⟧)"),
        None => is(&format!("(□ % {modulus})"), &among(choices)),
    }
}

/// The positions whose one number has `property`. "3n" is not meant as n = 3n.
fn start(pile: &str, property: &str) -> Option<String> {
    let only = property.strip_prefix("(□ == ").and_then(|rest| rest.strip_suffix(')'));
    match only.and_then(|only| only.strip_prefix(LETTER)).filter(|letter| letter.len() == 1) {
        Some(letter) => Some(format!("(true⟦{letter}={pile}⟧)")),
        None if only == Some(pile) => Some("true".to_owned()),
        None => (!names_in(property).contains(&pile)).then(|| is(pile, property)),
    }
}

pub(crate) fn apply<'a>(action: &str, arguments: &[&'a str], game: &Vocabulary) -> Option<String> {
    Some(match (action, arguments) {
        // "a mod 3 is b mod 4" compares two remainders.
        ("is", [number, property]) if number.contains('%') && property.contains("(mod ") => {
            return None;
        }
        ("is", [number, property]) => match groups::other(number, game) {
            Some(other) => is(number, &property.replace('◇', &other)),
            None => is(number, property),
        },
        ("start", [pile, property]) => start(pile, property)?,
        ("about", ["", function]) => is(game.pile()?, function),
        ("about", [number, function]) => is(number, function),
        ("bare", [pile, "", denied]) => is(pile, &not(denied)?),
        ("bare", [pile, property, _]) => is(pile, property),
        ("both-are", [a, p, b, q]) => format!("({} and {})", is(a, p), is(b, q)),
        ("or", all) => or(all.iter().copied())?,
        ("not", [condition]) => not(condition)?,
        ("nor", [a, b]) => format!("({} and {})", not(a)?, not(b)?),
        ("but", [rule, exception]) => format!("({rule} and {})", not(exception)?),
        ("narrowed", [noun, "", order, number]) => format!("({noun} and □ {order} {number})"),
        ("narrowed", [noun, property, ..]) => format!("({noun} and {property})"),
        ("among", [choices]) => among(choices),
        ("none-of", [choices]) => not(&among(choices))?,
        ("times", [factor, number]) => {
            format!("(□ == {} * {number})", if factor.is_empty() { "2" } else { factor })
        }
        // "3 + 1" is no divisor, since "a multiple of 3 + 1" means 3k + 1.
        ("divisor", [number]) if number.contains('%') || is_plain_sum(number) => return None,
        ("divisor", [number]) => (*number).to_owned(),
        // "1 mod 3" is no remainder, since "n is 1 mod 3" is a congruence.
        ("remainder" | "whole-remainder", [number, _]) if constant(number).is_some() => {
            return None;
        }
        ("whole-remainder", [number, _]) if !groups::is_plain(number) => return None,
        ("remainder" | "whole-remainder", [number, by]) => format!("({number} % {by})"),
        ("each-divides", [word, all]) => {
            let all = members(all);
            all.iter().all(|by| constant(by) > Some(1)).then_some(())?;
            chain(word, all.iter().map(|by| format!("{by} divides □")))
        }
        ("congruent", [choices, modulus]) => congruent(choices, modulus)?,
        ("incongruent", [choices, modulus]) => not(&congruent(choices, modulus)?)?,
        ("leaves", [choices, modulus]) => leaves(choices, modulus),
        ("is-left", [number, choices, modulus]) => is(number, &leaves(choices, modulus)),
        ("last-digit", [digits]) => {
            members(digits).iter().all(|digit| digit.len() == 1).then(|| leaves(digits, "10"))?
        }
        ("shifted", [noun, sign, amounts]) => {
            let shifted = |amount: &&str| is(&format!("(□ {sign} {amount})"), noun);
            chain("or", members(amounts).iter().map(shifted))
        }
        // "A multiple of limit + 1" has the one divisor, as in a formula.
        ("added", [noun, ..]) if noun.contains(" divides □") && names_in(noun) != ["divides"] => {
            return None;
        }
        ("added", _) => apply("shifted", arguments, game)?,
        // "Take n mod 3" is no congruence.
        ("amount", [property]) => (!property.contains("(mod ")).then(|| (*property).to_owned())?,
        // "Every third number" is 3, 6, 9, but "every other number" may be either half.
        ("every-start", [_, "" | "2", ""]) => format!("{REFUSAL}start"),
        ("every-start", [pile, step, ""]) => format!("({step} divides {pile})"),
        ("every-start", [pile, step, first]) => {
            let step = if step.is_empty() { "2" } else { step };
            form(pile, &format!("({step} * {LETTER}k + {first})"), "", false)?
        }
        ("stepping", [step, first]) => {
            form("□", &format!("({step} * {LETTER}k + {first})"), "", false)?
        }
        ("given", [noun, ""]) => (*noun).to_owned(),
        ("given", [_, number]) => format!("(□ == {number})"),
        ("exists", [number, pattern, range]) => {
            form(number, pattern, ranges_of(pattern, range)?, false)?
        }
        ("left-by", [pile, choices, modulus]) => {
            apply("becomes", &[pile, &leaves(choices, modulus)], game)?
        }
        ("zero-or", [noun, more]) => format!("(□ == 0 or {})", is(&format!("(□ - {more})"), noun)),
        ("ratio", [many, order, factor, few]) => {
            let or = |given: &'a str, usual| if given.is_empty() { usual } else { given };
            format!("({many} {} {} * {few})", or(order, "=="), or(factor, "2"))
        }
        ("set-form", [pile, pattern]) => form(pile, pattern, "", false)?,
        ("cycle", [pile, values, times]) => series::cycle(pile, values, times.parse().ok()?)?,
        ("form", [pattern, ranges]) => form("□", pattern, ranges_of(pattern, ranges)?, false)?,
        ("counted-from", [numbers]) => series::counted_from(numbers)?,
        ("continued", [first, last]) => series::continued(first, last)?,
        ("positions", [tuples, ranges]) => {
            letters::positions(tuples, ranges_of(tuples, ranges)?, game)?
        }
        ("in-names", [tuple, number]) => letters::in_names(tuple, number, game)?,
        ("positions-continued", [tuples]) => {
            letters::positions(&series::tuple_form(tuples)?, "", game)?
        }
        ("own", [tuple, positions]) => {
            (*tuple == joined(&game.numbers)).then(|| (*positions).to_owned())?
        }
        ("such", [tuple, condition]) => {
            format!("({} and {condition})", letters::positions(tuple, "", game)?)
        }
        ("letters", [tuple]) => {
            let is_letter = |it: &&str| it.strip_prefix(LETTER).is_some_and(|it| it.len() == 1);
            let is_plain = members(tuple).iter().all(is_letter) || *tuple == joined(&game.numbers);
            letters::positions(tuple, "", game).filter(|_| is_plain)?
        }
        ("multiples", [first, step, twice]) => (*first == "0" && *twice == format!("(2 * {step})"))
            .then(|| format!("({step} divides □)"))?,
        ("refuse", [message]) => format!("{REFUSAL}{message}"),
        _ if moves::ACTIONS.contains(&action) => moves::apply(action, arguments, game)?,
        _ if verdicts::ACTIONS.contains(&action) => verdicts::apply(action, arguments, game)?,
        _ => groups::apply(action, arguments, game)?,
    })
}
