//! A `--where` that speaks of `value`, and so is applied once the cells are filled.

use grundy_calc::{Item, NoGames, Variables};
use grundy_core::{Error, Result};
use num_bigint::BigInt;

use super::Cells;
use crate::analysis::Analyst;
use crate::engine::{IS_WHOLE, only_for_play};
use crate::subject::Subject;

pub(crate) const VALUE: &str = "value";
/// These bind more loosely than `and`.
const LOOSE_WORDS: [&str; 7] = ["or", "xor", "implies", "iff", "if", "let", "for"];

/// It is given a cell's numbers, and after them its Grundy value.
pub(crate) type NumbersTest = Box<dyn Fn(&[u64]) -> Result<bool>>;

pub(crate) enum ValueTest {
    /// A position with a loopy value fails it.
    OfGrundyValue(NumbersTest),
    /// A partizan value is no number, so the calculator reads these, which must all hold.
    Calculated(Vec<String>),
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

pub(super) fn mentions_value(text: &str) -> bool {
    words(text).any(|word| word == VALUE)
}

/// What `and` joins outside all brackets; or the whole, if something looser might join those.
pub(super) fn conjuncts(text: &str) -> Vec<String> {
    let (mut found, mut depth) = (vec![String::new()], 0);
    for piece in text.split_whitespace() {
        let is_loose = words(piece).any(|word| LOOSE_WORDS.contains(&&*word.to_lowercase()))
            || ["||", "=>", "->", "∨", "⇒", "⇔"].iter().any(|sign| piece.contains(sign));
        let after = depth + piece.matches(['(', '{', '[']).count() as isize
            - piece.matches([')', '}', ']']).count() as isize;
        match found.last_mut() {
            _ if is_loose && depth.min(after) == 0 => return vec![text.to_owned()],
            Some(last) if piece != "and" || depth != 0 => {
                *last += if last.is_empty() { "" } else { " " };
                *last += piece;
            }
            _ => found.push(String::new()),
        }
        depth = after;
    }
    found
}

/// Refuses a test that the calculator would read otherwise than the rules' language does.
pub(super) fn ensure_one_meaning(test: &str, subject: &Subject) -> Result<()> {
    let of_rules = subject.rules.iter().flat_map(|rules| {
        rules.bound.iter().map(|it| &it.0).chain(rules.definitions.iter().map(|it| &it.name))
    });
    let of_book = subject.book.iter().flat_map(|(book, _)| {
        book.parameters.iter().map(|it| &it.name).chain(book.definitions.iter().map(|it| &it.name))
    });
    let is_used = |name: &&String| words(test).any(|word| word.eq_ignore_ascii_case(name));
    if let Some(name) = of_rules.chain(of_book).find(is_used) {
        return Err(Error::bad_input(format!("`{name}` cannot be compared with a partizan value"))
            .with_help("write its number instead"));
    }
    let is_arithmetic = |(at, _): (usize, &str)| {
        let before = test[..at].trim_end();
        let is_name = |word: &str| word.starts_with(char::is_alphabetic) && word != "v";
        (before.ends_with(')') || words(before).last().is_some_and(is_name))
            && test[at + 1..].trim_start().starts_with(|it: char| it.is_alphanumeric() || it == '(')
    };
    match test.match_indices(['*', '^']).any(is_arithmetic) {
        true => Err(Error::bad_input(format!("in `{test}`, `*` and `^` would be star and up"))
            .with_help("for a multiple, write `times(2, value)`; to add a star, `value + *2`")),
        false => Ok(()),
    }
}

impl ValueTest {
    /// Hides the cells that fail. `names` are those of their numbers.
    pub fn apply(&self, cells: &mut Cells, names: &[String], analyst: &mut Analyst) -> Result<()> {
        let (Some(values), mut meter) = (&cells.values, analyst.budget.meter()) else {
            return Ok(());
        };
        for index in 0..cells.types.len() {
            meter.tick()?;
            if cells.types[index].is_none() {
                continue;
            }
            let mut numbers = cells.numbers(index);
            let holds = match self {
                Self::OfGrundyValue(test) => {
                    let small = values.grundy(index).map(u64::from);
                    numbers.extend(small.or_else(|| values.text(index).parse().ok()));
                    numbers.len() > cells.dimension && test(&numbers)?
                }
                Self::Calculated(_) if !IS_WHOLE => return Err(only_for_play()),
                Self::Calculated(tests) => {
                    let mut variables = Variables::default();
                    for (name, &number) in names.iter().zip(&numbers) {
                        variables
                            .set(name, Item::Value(analyst.arena.number(BigInt::from(number))));
                    }
                    all_hold(tests, &values.text(index), variables, analyst)?
                }
            };
            if !holds {
                cells.types[index] = None;
            }
        }
        Ok(())
    }
}

fn all_hold(
    tests: &[String],
    value: &str,
    mut variables: Variables,
    Analyst { arena, budget, .. }: &mut Analyst,
) -> Result<bool> {
    let help = "in a partizan game, `value` takes the tests of `eval`, joined by `and`: \
                `value > 0 and is_number(value)`";
    let mut item = |text: &str, variables: &mut Variables| {
        grundy_calc::evaluate(text, false, arena, &mut NoGames, variables, budget).map(|it| it.item)
    };
    variables.set(VALUE, item(value, &mut Variables::default())?);
    for test in tests {
        match item(test, &mut variables.clone()) {
            Ok(Item::Truth(true)) => {}
            Ok(Item::Truth(false)) => return Ok(false),
            Ok(_) => {
                return Err(
                    Error::bad_input(format!("`{test}` is not true or false")).with_help(help)
                );
            }
            Err(error) if error.is_limit() => return Err(error),
            Err(error) => return Err(error.with_help(help)),
        }
    }
    Ok(true)
}
