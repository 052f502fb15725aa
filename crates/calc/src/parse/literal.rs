//! Numbers, ups and stars. Written side by side they are added: `-1/2v3*2` is
//! `-1/2 + v3 + *2`, where the sign belongs to the number alone.

use grundy_core::{Error, Result};
use grundy_values::{Dyadic, NumberUpStar};
use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::Parser;
use super::cursor::{Cursor, starts_word};
use super::cycles::endless_power;
use super::numbers::{digits, small_digits, starts_number};
use crate::{Kind, Node, functions};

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

impl Parser<'_> {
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
            } else if let Some(power) = power_of_up(&mut cursor, start)? {
                let span = cursor.since(start);
                let power = Node::new(power, span)?;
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
            } else if let Some(tilt) = self.over_or_under()? {
                tilt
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

/// What follows the arrow at `start`, if it makes a power.
fn power_of_up(cursor: &mut Cursor, start: usize) -> Result<Option<Kind>> {
    let Some((exponent, is_sum)) = exponent(cursor)? else { return Ok(endless_power(cursor)) };
    match u32::try_from(exponent) {
        Ok(exponent @ 1..) => Ok(Some(Kind::UpPower { exponent, is_sum })),
        _ => Err(Error::bad_input("the power of an up must be from 1 to 2^32 - 1")
            .at(cursor.since(start))),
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
