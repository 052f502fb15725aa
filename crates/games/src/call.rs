//! A game's arguments, with the errors that its entry in the catalogue explains.

use grundy_core::{Error, Result, Span};
use grundy_expr::Argument;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::Entry;

/// A game's name applied to arguments.
pub(crate) struct Call<'a> {
    pub entry: &'a Entry,
    pub arguments: &'a [Argument],
    pub span: Span,
}

impl<'a> Call<'a> {
    /// The only argument, if it is a string.
    pub fn text(&self) -> Option<Text<'a>> {
        match self.arguments {
            [only] if only.is_text() => Some(Text::of(only)),
            _ => None,
        }
    }

    pub fn natural(&self, argument: &Argument) -> Result<BigUint> {
        let number = match argument.number() {
            Err(error)
                if !error.is_limit() && (argument.is_text() || argument.members()?.is_some()) =>
            {
                return Err(self.misfit_at(argument.span));
            }
            number => number?,
        };
        number.to_biguint().ok_or_else(|| {
            self.explained(Error::bad_input("a size cannot be negative")).at(argument.span)
        })
    }

    /// A natural number, or `u64::MAX` for one past every limit.
    pub fn size(&self, argument: &Argument) -> Result<u64> {
        Ok(self.natural(argument)?.to_u64().unwrap_or(u64::MAX))
    }

    /// The error for arguments of the wrong number or kind.
    pub fn misfit(&self) -> Error {
        self.misfit_at(self.span)
    }

    fn misfit_at(&self, span: Span) -> Error {
        let Entry { name, takes, .. } = self.entry;
        self.explained(Error::bad_input(format!("`{name}` takes {takes}"))).at(span)
    }

    pub fn explained(&self, error: Error) -> Error {
        error.with_help(format!("for example, {}", self.entry.example))
    }
}

/// A string argument.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl<'a> Text<'a> {
    pub fn of(argument: &'a Argument) -> Self {
        Self { text: &argument.text, span: argument.span }
    }

    /// The place in the input of some bytes of the string. If the string was
    /// not typed as it is, but with escapes, that is the whole argument.
    pub fn place(self, start: usize, end: usize) -> Span {
        let typed = self.span.end.saturating_sub(self.span.start);
        // Quotation marks are one byte each, or three if they are curly.
        match typed.checked_sub(self.text.len()) {
            Some(marks @ (0 | 2 | 6)) => {
                let offset = self.span.start + marks / 2;
                Span::new(offset + start, offset + end)
            }
            _ => self.span,
        }
    }

    pub fn chars(self) -> impl Iterator<Item = (char, Span)> {
        self.text.char_indices().map(move |(at, c)| (c, self.place(at, at + c.len_utf8())))
    }
}
