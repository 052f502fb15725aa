//! The sections, games and commands of a test file, without its comments.

use grundy_core::{Error, Result, Span};
use grundy_values::Dyadic;
use num_bigint::{BigInt, BigUint};

#[derive(Clone, Copy)]
pub enum Kind {
    Section,
    Game,
    Commands,
}

/// What stands between a pair of brackets, or one word.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

impl<'a> Token<'a> {
    /// The token for a slice of this one's text.
    pub fn part(self, text: &'a str) -> Self {
        let start = self.span.start + (text.as_ptr() as usize - self.text.as_ptr() as usize);
        Self { kind: self.kind, text, span: Span::new(start, start + text.len()) }
    }

    pub fn fault(self, message: &str, help: &str) -> Error {
        Error::bad_input(message).with_help(help).at(self.span)
    }

    /// The commands of a block. A comma in round brackets belongs to a point.
    pub fn commands(self) -> impl Iterator<Item = Self> {
        let mut is_in_point = false;
        let commands = self.text.split(move |letter| {
            is_in_point = letter == '(' || is_in_point && letter != ')';
            letter == ',' && !is_in_point
        });
        commands.map(str::trim).filter(|text| !text.is_empty()).map(move |text| self.part(text))
    }
}

const BRACKETS: [(char, char, Kind); 3] =
    [('[', ']', Kind::Section), ('(', ')', Kind::Game), ('{', '}', Kind::Commands)];

pub fn split(text: &str) -> Result<Vec<Token<'_>>> {
    let whole = Token { kind: Kind::Game, text, span: Span::new(0, text.len()) };
    let unclosed = |opening: &str| {
        Error::bad_input(format!("this `{opening}` is never closed")).at(whole.part(opening).span)
    };
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let length = if rest.starts_with("/*") {
            comment_length(rest).ok_or_else(|| unclosed(&rest[..2]))?
        } else if let Some(&(open, close, kind)) = BRACKETS.iter().find(|b| rest.starts_with(b.0)) {
            let inside = &rest[1..];
            let end = inside.find([open, close]).filter(|&end| inside[end..].starts_with(close));
            let inside = &inside[..end.ok_or_else(|| unclosed(&rest[..1]))?];
            tokens.push(Token { kind, ..whole.part(inside) });
            inside.len() + 2
        } else {
            let end = rest.find(|c: char| c.is_whitespace() || "[({".contains(c));
            let word = &rest[..end.unwrap_or(rest.len())];
            tokens.push(whole.part(word));
            word.len()
        };
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// A comment may quote its own closing mark, as `'*/'`.
fn comment_length(comment: &str) -> Option<usize> {
    let mut ends = comment[2..].match_indices("*/").map(|(at, _)| at + 4);
    ends.find(|&end| !comment[end..].starts_with(['\'', '"']))
}

/// The members of a list, which has commas or spaces between them.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}

/// A list of just so many numbers, such as `2, -3 / 4`.
pub fn fractions<const COUNT: usize>(list: &str) -> Option<[Dyadic; COUNT]> {
    let closed_up = list.split('/').map(str::trim).collect::<Vec<_>>().join("/");
    let fraction = |item: &str| {
        let (top, bottom) = item.split_once('/').unwrap_or((item, "1"));
        let (top, bottom): (BigInt, BigUint) = (top.parse().ok()?, bottom.parse().ok()?);
        let places = bottom.trailing_zeros().filter(|_| bottom.count_ones() == 1)?;
        Some(Dyadic::new(top, places.try_into().ok()?))
    };
    items(&closed_up).map(fraction).collect::<Option<Vec<_>>>()?.try_into().ok()
}
