//! Numerals, fractions and decimals.

use grundy_core::effort::spend;
use grundy_core::{Error, Result, Span};
use grundy_expr::arithmetic::numeral_cost;
use grundy_values::Dyadic;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Pow, Zero};

use super::Parser;
use super::cursor::Cursor;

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

fn fraction(cursor: &Cursor) -> Option<(u8, u8)> {
    let next = cursor.peek()?;
    FRACTIONS.iter().find(|(c, ..)| *c == next).map(|&(_, above, below)| (above, below))
}

pub(super) fn starts_number(cursor: &Cursor) -> bool {
    let is_point = cursor.sees(".") && cursor.peek_at(1).is_some_and(|c| c.is_ascii_digit());
    cursor.sees_digit() || is_point || fraction(cursor).is_some()
}

pub(super) fn digits(cursor: &mut Cursor) -> Result<Option<BigInt>> {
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
pub(super) fn small_digits(cursor: &mut Cursor) -> Result<Option<BigInt>> {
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
