//! A game's arguments, in brackets or as a shell likes them: `cutcake(4, 7)`,
//! `cutcake 4 7`, `cutcake 4,7` and `cutcake 4x7` are alike. They are only cut
//! apart here; the game reads them.

use grundy_core::effort::{STEP, spend};
use grundy_core::{Error, Result, Span};

use super::cursor::{Cursor, is_quote, plain, unclosed};
use super::{Parser, Within, eat_comparison};
use crate::Argument;

/// Takes a string, and gives the place of what is between its quotes.
pub(super) fn string(cursor: &mut Cursor) -> Result<Span> {
    let opening = *cursor;
    let quote = cursor.peek();
    cursor.advance();
    let start = cursor.at;
    cursor.take_while(|c| Some(c) != quote);
    let span = cursor.since(start);
    cursor.peek().ok_or_else(|| unclosed(opening))?;
    cursor.advance();
    Ok(span)
}

/// Takes one character, or a whole string, or brackets and all between them.
fn skip_piece(cursor: &mut Cursor) -> Result<()> {
    let mut open: Vec<(Cursor, char)> = Vec::new();
    loop {
        spend(4 * STEP)?;
        match (cursor.peek(), open.last()) {
            (Some(c), _) if is_quote(c) => drop(string(cursor)?),
            (None, Some(&(opening, _))) => return Err(unclosed(opening)),
            (Some(c @ (')' | '}' | ']')), Some(&(opening, closing))) => {
                if c != closing {
                    return Err(unclosed(opening));
                }
                open.pop();
                cursor.advance();
            }
            (c, _) => {
                let pairs = [('(', ')'), ('{', '}'), ('[', ']')].into_iter();
                open.extend(pairs.filter(|pair| Some(pair.0) == c).map(|pair| (*cursor, pair.1)));
                cursor.advance();
            }
        }
        if open.is_empty() {
            return Ok(());
        }
    }
}

fn starts_numeral(cursor: Cursor) -> bool {
    cursor.sees_digit() || cursor.sees("(")
}

/// Takes the `x` of `4x7`.
fn eat_by(cursor: &mut Cursor) -> bool {
    let mut ahead = *cursor;
    let found = ["x", "X", "×"].iter().any(|by| ahead.eat(by)) && starts_numeral(ahead.ahead());
    if found {
        *cursor = ahead;
    }
    found
}

/// Takes one argument, which stops where `ends` says.
fn argument(cursor: &mut Cursor, ends: impl Fn(Cursor, bool) -> bool) -> Result<Argument> {
    let name = cursor.binding();
    cursor.skip_spaces();
    let start = *cursor;
    let is_quoted = cursor.peek().is_some_and(is_quote);
    let span = if is_quoted {
        string(cursor)?
    } else {
        let is_numeric = starts_numeral(start);
        let mut end = start.at;
        while !matches!(cursor.peek(), None | Some(',' | ')' | '}' | ']')) {
            if end > start.at && ends(*cursor, is_numeric) {
                break;
            }
            if cursor.sees(" ") {
                cursor.skip_spaces();
                // What follows an operator and its spaces belongs to it.
                if cursor.peek().is_some_and(|c| "^*/%".contains(c)) {
                    cursor.take_while(|c| "^*/%".contains(c));
                    end = cursor.at;
                    cursor.skip_spaces();
                }
            } else {
                skip_piece(cursor)?;
                end = cursor.at;
            }
        }
        cursor.at = end;
        if end == start.at {
            return Err(cursor.expected("an argument"));
        }
        cursor.since(start.at)
    };
    Ok(Argument { name, text: cursor.source[span.start..span.end].to_owned(), span, is_quoted })
}

fn bracketed(cursor: &mut Cursor) -> Result<Vec<Argument>> {
    let opening = *cursor;
    skip_piece(&mut { opening })?;
    cursor.advance();
    let mut arguments = Vec::new();
    while !cursor.eat(")") {
        arguments.push(argument(cursor, |mut next, is_numeric| is_numeric && eat_by(&mut next))?);
        if !(cursor.eat(",") || eat_by(cursor) || cursor.ahead().sees(")")) {
            return Err(cursor.expected("`,` or `)`"));
        }
    }
    Ok(arguments)
}

/// Whether a bracketless argument ends before `next`.
fn ends_bare(next: Cursor, is_numeric: bool, within: Within) -> bool {
    let mut after = next;
    after.advance();
    match next.peek() {
        _ if is_numeric && eat_by(&mut { next }) => true,
        Some(' ') => {
            let mut operator = next.ahead();
            let is_spaced =
                !operator.take_while(|c| "^*/%".contains(c)).is_empty() && operator.sees(" ");
            !(is_numeric && is_spaced && starts_numeral(operator.ahead()))
        }
        Some('+') => !(is_numeric && starts_numeral(after)),
        Some('-') => is_numeric && !starts_numeral(after),
        Some('|') => within == Within::Braces,
        _ => is_numeric && eat_comparison(&mut { next }).is_some(),
    }
}

impl Parser<'_> {
    /// The arguments after the name of `game`.
    pub(super) fn arguments(&mut self, game: &str) -> Result<Vec<Argument>> {
        let is_spaced = self.cursor.sees(" ");
        let mut arguments = Vec::new();
        if self.cursor.ahead().sees("(") {
            self.cursor.skip_spaces();
            arguments = bracketed(&mut self.cursor)?;
            // `take(limit=3) 10` and `chop (1 + 2) 4` go on.
            if !is_spaced && arguments.iter().any(|argument| argument.name.is_none()) {
                return Ok(arguments);
            }
        }
        let (mut is_size, mut last) = (false, None);
        loop {
            let by = last.is_some() && eat_by(&mut self.cursor);
            let comma =
                self.within == Within::Line && !arguments.is_empty() && self.cursor.eat(",");
            if !(by || comma || self.cursor.sees(" ")) || !self.sees_argument() {
                break;
            }
            let within = self.within;
            last = Some(self.cursor.ahead()).filter(|&next| starts_numeral(next));
            arguments.push(argument(&mut self.cursor, |next, is_numeric| {
                ends_bare(next, is_numeric, within)
            })?);
            is_size = by;
        }
        if let Some(argument) = arguments.last().filter(|_| last.is_some() && !is_size) {
            self.refuse_loose_term(game, argument)?;
        }
        Ok(arguments)
    }

    fn sees_argument(&self) -> bool {
        let next = self.cursor.ahead();
        match next.peek() {
            None | Some(',' | ')' | '}' | ']' | '+' | '±' | ';' | ':') => false,
            Some('-') => next.peek_at(1).is_some_and(|c| c.is_ascii_digit()),
            Some('|') => self.within != Within::Braces && !next.sees("|>"),
            _ => next.next_word() != "where" && eat_comparison(&mut { next }).is_none(),
        }
    }

    /// In `nim 3 + 1`, the 1 may be a game of its own or part of the pile.
    fn refuse_loose_term(&self, game: &str, last: &Argument) -> Result<()> {
        let mut ahead = self.cursor.ahead();
        let operator = ahead.here();
        let Some(sign @ ('+' | '-')) = ahead.peek() else { return Ok(()) };
        ahead.advance();
        let term = ahead.ahead().rest().split(|c| plain(c) == ' ').next().unwrap_or_default();
        let is_digit = |c: char| c.is_ascii_digit();
        if term.starts_with(is_digit)
            && term.ends_with(is_digit)
            && term.chars().all(|c| is_digit(c) || "^*".contains(c))
        {
            let last = &last.text;
            return Err(Error::bad_input(format!(
                "without brackets, `{sign} {term}` is ambiguous"
            ))
            .at(operator)
            .with_help(format!(
                "write `{game}({last} {sign} {term})` for one number, \
                     or `{game}({last}) {sign} {term}` for two games"
            )));
        }
        Ok(())
    }
}
