//! Numbers, ups and stars. Written side by side they are added: `-1/2v3*2` is
//! `-1/2 + v3 + *2`, where the sign belongs to the number alone.

use grundy_core::effort::spend;
use grundy_core::{Error, Result, Span};
use grundy_expr::arithmetic::numeral_cost;
use grundy_values::{Dyadic, NumberUpStar};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Pow, Signed, Zero};

use super::Parser;
use super::cursor::{Cursor, starts_word};
use crate::{Kind, Node, functions};

/// Reading a numeral takes time that grows with the square of its length.
const MAX_DIGITS: usize = 100_000;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉";

#[rustfmt::skip]
const FRACTIONS: [(char, u8, u8); 15] = [
    ('½', 1, 2), ('¼', 1, 4), ('¾', 3, 4), ('⅛', 1, 8), ('⅜', 3, 8), ('⅝', 5, 8), ('⅞', 7, 8),
    ('⅓', 1, 3), ('⅔', 2, 3), ('⅕', 1, 5), ('⅖', 2, 5), ('⅗', 3, 5), ('⅘', 4, 5),
    ('⅙', 1, 6), ('⅚', 5, 6),
];

enum Ups {
    Multiple(BigInt),
    Power(Node),
}

/// Whether a word is a number of downs, such as `v`, `vv` or `v3`.
pub(super) fn is_downs(word: &str) -> bool {
    let count = word.trim_start_matches('v');
    let downs = word.len() - count.len();
    downs > 0 && (count.is_empty() || downs == 1 && count.bytes().all(|c| c.is_ascii_digit()))
}

fn fraction(cursor: &Cursor) -> Option<(u8, u8)> {
    let next = cursor.peek()?;
    FRACTIONS.iter().find(|(c, ..)| *c == next).map(|&(_, above, below)| (above, below))
}

fn starts_number(cursor: &Cursor) -> bool {
    let is_point = cursor.sees(".") && cursor.peek_at(1).is_some_and(|c| c.is_ascii_digit());
    cursor.sees_digit() || is_point || fraction(cursor).is_some()
}

fn digits(cursor: &mut Cursor) -> Result<Option<BigInt>> {
    let start = cursor.at;
    let digits = cursor.take_while(|c| c.is_ascii_digit());
    numeral(&digits, cursor.since(start))
}

fn numeral(digits: &str, span: Span) -> Result<Option<BigInt>> {
    if digits.len() > MAX_DIGITS {
        let message = format!("this numeral has more than {MAX_DIGITS} digits");
        return Err(Error::unsettled(message).at(span));
    }
    digits.parse().ok().map(|number| spend(2 * numeral_cost(&number)).map(|()| number)).transpose()
}

/// Raised or lowered digits, as in `↑²` and `↓₂`.
fn small_digits(cursor: &mut Cursor) -> Result<Option<BigInt>> {
    let digit =
        |c| [SUPERSCRIPTS, SUBSCRIPTS].iter().find_map(|set| set.chars().position(|d| d == c));
    let start = cursor.at;
    let run = cursor.take_while(|c| digit(c).is_some());
    let plain: String = run.chars().filter_map(digit).map(|digit| digit.to_string()).collect();
    numeral(&plain, cursor.since(start))
}

impl Parser<'_> {
    pub(super) fn sees_negative_number(&self) -> bool {
        let mut ahead = self.cursor;
        ahead.eat("-") && starts_number(&ahead.ahead()) && self.path_at(ahead.ahead()).is_none()
    }

    /// A number, ups and a star, of which at least one is present.
    pub(super) fn literal(&mut self) -> Result<Option<Node>> {
        let start = self.cursor.at;
        if self.cursor.sees("*(") {
            return self.computed_star().map(Some);
        }
        if self.cursor.sees("*[") {
            return self.misere_form().map(Some);
        }
        let number = self.number()?;
        let (has_number, middle) = (number.is_some(), self.cursor.at);
        let literal = self.ups_and_star(number, start)?;
        if has_number {
            self.note(start, middle);
        }
        Ok(literal)
    }

    /// What was read since `middle` has been added to the value that begins at `start`.
    fn note(&mut self, start: usize, middle: usize) {
        let source = self.cursor.source;
        self.notes.consider(&source[start..middle], &source[middle..self.cursor.at]);
    }

    /// Whether a `*` is next that cannot be a star, as in `5*{3|1}`, since a value follows
    /// it. Before a numeral it is one.
    pub(super) fn sees_multiplying_star(&self) -> bool {
        let mut ahead = self.cursor;
        ahead.eat("*") && {
            let ahead = ahead.ahead();
            let word = ahead.next_word();
            let is_name = ahead.peek().is_some_and(starts_word) && word != "where";
            is_name || matches!(ahead.peek(), Some('(' | '{' | '^')) || ahead.sees("*[")
        }
    }

    pub(super) fn number(&mut self) -> Result<Option<Dyadic>> {
        let start = self.cursor.at;
        let is_negative = self.sees_negative_number() && self.cursor.eat("-");
        let cursor = &mut self.cursor;
        if !starts_number(&cursor.ahead()) {
            return Ok(None);
        }
        cursor.skip_spaces();
        let (mut above, mut below) = (digits(cursor)?.unwrap_or_default(), BigInt::one());
        if let Some((part, whole)) = fraction(cursor) {
            cursor.advance();
            (above, below) = (above * whole + part, whole.into());
        } else if cursor.sees(".") && starts_number(cursor) {
            cursor.advance();
            let decimals = cursor.rest().bytes().take_while(u8::is_ascii_digit).count();
            let after = digits(cursor)?.unwrap_or_default();
            below = BigInt::from(10).pow(decimals.max(1));
            above = above * &below + after;
        } else if cursor.eat("/") {
            cursor.skip_spaces();
            below = digits(cursor)?.ok_or_else(|| cursor.expected("a denominator"))?;
        }
        let number = dyadic(above, below).map_err(|error| error.at(cursor.since(start)))?;
        Ok(Some(if is_negative { -&number } else { number }))
    }

    fn ups_and_star(&mut self, number: Option<Dyadic>, start: usize) -> Result<Option<Node>> {
        let ups = self.ups()?;
        let is_product = number.is_some() && ups.is_none() && self.sees_multiplying_star();
        let nimber = if is_product { None } else { self.star()? };
        if number.is_none() && ups.is_none() && nimber.is_none() {
            return Ok(None);
        }
        let mut parts = NumberUpStar::from(number.unwrap_or_default());
        parts.nimber = nimber.unwrap_or_default().into_parts().1;
        let mut terms = Vec::new();
        match ups {
            Some(Ups::Multiple(ups)) => parts.ups = ups,
            Some(Ups::Power(power)) => terms.push(power),
            None => {}
        }
        if terms.is_empty() || parts != NumberUpStar::default() {
            terms.push(self.node(Kind::Literal(parts), start)?);
        }
        self.joined(terms, start).map(Some)
    }

    fn ups(&mut self) -> Result<Option<Ups>> {
        let mut cursor = self.cursor.ahead();
        let start = cursor.at;
        let weight = |c| match c {
            '^' => 1,
            '⇑' => 2,
            '⤊' => 3,
            'v' | '↓' => -1,
            '⇓' => -2,
            '⤋' => -3,
            _ => 0_i64,
        };
        let first = cursor.peek().map_or(0, weight);
        if first == 0 || cursor.sees("v") && !is_downs(&cursor.next_word()) {
            return Ok(None);
        }
        let run = cursor.take_while(|c| weight(c).signum() == first.signum());
        let arrows: i64 = run.chars().map(weight).sum();
        let mut ups = Ups::Multiple(arrows.into());
        if arrows.abs() == 1 {
            if let Some(count) = digits(&mut cursor)? {
                ups = Ups::Multiple(count * arrows);
            } else if let Some((exponent, is_sum)) = exponent(&mut cursor)? {
                let span = cursor.since(start);
                let exponent = u32::try_from(exponent).ok().filter(|&exponent| exponent > 0);
                let exponent = exponent.ok_or_else(|| {
                    Error::bad_input("the power of an up must be from 1 to 2^32 - 1").at(span)
                })?;
                let power = Node::new(Kind::UpPower { exponent, is_sum }, span)?;
                let negative = |power| Node::new(Kind::Negative(Box::new(power)), span);
                ups = Ups::Power(if arrows > 0 { power } else { negative(power)? });
            }
        }
        self.cursor = cursor;
        self.refuse_operand("`^` and `v` are up and down here; powers are for a game's arguments")?;
        Ok(Some(ups))
    }

    fn star(&mut self) -> Result<Option<BigInt>> {
        if !self.cursor.eat("*") {
            return Ok(None);
        }
        let size = match digits(&mut self.cursor)? {
            None => small_digits(&mut self.cursor)?,
            size => size,
        };
        let hint = "`*` is star here: `2*3` is 2 + *3, and a multiple is `times(2, G)`";
        if size.is_none() && matches!(self.cursor.ahead().peek(), Some('*' | '^')) {
            return Err(self.cursor.expected("`+` or `-`").with_help(hint));
        }
        self.refuse_operand(hint)?;
        Ok(Some(size.unwrap_or_else(BigInt::one)))
    }

    /// Refuses what shows that the last symbol was meant as arithmetic.
    fn refuse_operand(&self, hint: &str) -> Result<()> {
        let ahead = self.cursor.ahead();
        let is_name = ahead.peek().is_some_and(starts_word) && ahead.next_word() != "where";
        if is_name || starts_number(&ahead) || matches!(ahead.peek(), Some('(' | '{')) {
            return Err(ahead.expected("`+` or `-`").with_help(hint));
        }
        Ok(())
    }

    /// `*(10^30)`: the size is arithmetic, like the argument of `nim`.
    fn computed_star(&mut self) -> Result<Node> {
        let start = self.cursor.at;
        self.cursor.advance();
        let opening = self.cursor;
        self.cursor.advance();
        let (size, end) = grundy_expr::argument(self.cursor.source, self.cursor.at)?;
        self.cursor.at = end;
        self.close(")", opening)?;
        self.nimber(size, start)
    }

    pub(super) fn nimber(&self, size: grundy_expr::Value, start: usize) -> Result<Node> {
        match size {
            grundy_expr::Value::Number(size) if !size.is_negative() => {
                let nimber = size.into_parts().1;
                self.node(Kind::Literal(NumberUpStar { nimber, ..NumberUpStar::default() }), start)
            }
            _ => Err(Error::bad_input("a nimber's size is a number from 0 up")
                .at(self.cursor.since(start))),
        }
    }

    /// Adds the ups, stars and tinies that follow `node`, and applies methods.
    pub(super) fn suffixes(&mut self, mut node: Node, start: usize) -> Result<Node> {
        loop {
            let ahead = self.cursor.ahead();
            let suffix = if self.cursor.sees(".") && self.cursor.peek_at(1).is_some_and(starts_word)
            {
                node = self.method(node, start)?;
                continue;
            } else if ["tiny", "miny"].contains(&ahead.next_word().to_lowercase().as_str()) {
                self.primary()?
            } else if self.sees_multiplying_star() {
                return Ok(node);
            } else if let Some(infinitesimal) = self.ups_and_star(None, ahead.at)? {
                self.note(start, ahead.at);
                infinitesimal
            } else if let Some(tiny) = self.tiny_sign()? {
                tiny
            } else {
                return Ok(node);
            };
            node = self.joined(vec![node, suffix], start)?;
        }
    }

    /// `⧾₂` and `⧿(1/2)`.
    pub(super) fn tiny_sign(&mut self) -> Result<Option<Node>> {
        let start = self.cursor.ahead().at;
        let mut signs = [("⧾", "tiny"), ("⧿", "miny")].into_iter();
        let Some((_, name)) = signs.find(|(sign, _)| self.cursor.eat(sign)) else {
            return Ok(None);
        };
        let threat = match small_digits(&mut self.cursor)? {
            Some(size) => self.node(Kind::Literal(Dyadic::from(size).into()), start)?,
            None => self.nested(self.within, Self::primary)?,
        };
        self.call(functions::named(name), vec![threat], start).map(Some)
    }
}

/// `<2>`, `²` or `[2]` after an up, and whether it is the last.
fn exponent(cursor: &mut Cursor) -> Result<Option<(BigInt, bool)>> {
    for (open, close) in [("<", ">"), ("[", "]")] {
        let mut ahead = *cursor;
        if ahead.eat_here(open)
            && let Some(exponent) = digits(&mut ahead)?
            && ahead.eat_here(close)
        {
            *cursor = ahead;
            return Ok(Some((exponent, open == "[")));
        }
    }
    Ok(small_digits(cursor)?.map(|exponent| (exponent, false)))
}

fn dyadic(above: BigInt, below: BigInt) -> Result<Dyadic> {
    if below.is_zero() {
        return Err(Error::bad_input("this divides by zero"));
    }
    let twos = below.trailing_zeros().unwrap_or(0) as u32;
    let (numerator, remainder) = above.div_rem(&(below >> twos));
    if !remainder.is_zero() {
        return Err(Error::bad_input("this number is not the value of any short game")
            .with_help("a denominator must be a power of two, as in 1/2, 3/4 or 5/16"));
    }
    Ok(Dyadic::new(numerator, twos))
}
