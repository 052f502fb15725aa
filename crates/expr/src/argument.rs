//! The one reader of a game's arguments. Only the game knows what each is meant to be,
//! so an argument is kept as it was typed, and read when the game asks.

use grundy_core::{Error, Result, Span};
use num_bigint::BigInt;

use crate::{Parser, Token, Value, arithmetic};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    /// The `limit` of `limit=3`, and where it is.
    pub name: Option<(String, Span)>,
    /// The source at `span`: without the name, the quotes or spaces around.
    pub text: String,
    pub span: Span,
    pub is_quoted: bool,
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::quoted(text, Span::new(0, text.len()))
    }
}

impl From<u64> for Argument {
    fn from(number: u64) -> Self {
        Self { is_quoted: false, ..Self::quoted(&number.to_string(), Span::default()) }
    }
}

impl Argument {
    pub fn quoted(text: &str, span: Span) -> Self {
        Self { name: None, text: text.to_owned(), span, is_quoted: true }
    }

    fn parser(&self) -> Parser<'_> {
        Parser::new(&self.text)
    }

    /// Whether it starts as neither a number nor a list does: a picture, say.
    pub fn is_text(&self) -> bool {
        self.is_quoted || {
            let parser = self.parser();
            !matches!(parser.peek(0), Token::Numeral(_))
                && !["(", "-", "["].iter().any(|start| parser.sees(0, start))
        }
    }

    /// A number, or a set such as `{1, 3, 4}`, `[1, 3, 4]` or `2..5`.
    pub fn value(&self) -> Result<Value> {
        let read = crate::argument(&self.text, 0).and_then(|(value, end)| {
            Parser::within(&self.text, Span::new(end, self.text.len())).finish().map(|()| value)
        });
        read.map_err(|error| error.shifted(self.span.start))
    }

    pub fn number(&self) -> Result<BigInt> {
        match self.value()? {
            Value::Number(number) => Ok(number),
            Value::Set(_) => Err(Error::bad_input("a number is needed here, but this is a set")
                .at(self.span)
                .with_help(
                    "separate numbers by commas, or give a parameter by name, as in `set={1, 3}`",
                )),
        }
    }

    /// The members of a list such as `[5, 3, 2]`, which may be lists of numbers.
    pub fn members(&self) -> Result<Option<Vec<Self>>> {
        let mut parser = self.parser();
        if self.is_quoted || !parser.sees(0, "[") {
            return Ok(None);
        }
        let spans = list(&mut parser, true).and_then(|spans| parser.finish().map(|()| spans));
        let offset = self.span.start;
        let member = |Span { start, end }| Self {
            is_quoted: false,
            ..Self::quoted(&self.text[start..end], Span::new(offset + start, offset + end))
        };
        Ok(Some(spans.map_err(|error| error.shifted(offset))?.into_iter().map(member).collect()))
    }

    /// Text as it is, and numbers and lists with their arithmetic done.
    pub fn plain(&self) -> Result<String> {
        if self.is_text() { Ok(self.text.clone()) } else { self.worked_out() }
    }

    fn worked_out(&self) -> Result<String> {
        let Some(members) = self.members()? else {
            return Ok(arithmetic::numeral(&self.number()?));
        };
        let members = members.iter().map(Self::worked_out).collect::<Result<Vec<_>>>()?;
        Ok(format!("[{}]", members.join(", ")))
    }

    /// For a game that has no parameters.
    pub fn refuse_names(arguments: &[Self]) -> Result<()> {
        let Some((name, span)) = arguments.iter().find_map(|each| each.name.as_ref()) else {
            return Ok(());
        };
        Err(Error::bad_input(format!("this game has no parameter `{name}`"))
            .at(*span)
            .with_help(format!("leave out `{name}=`")))
    }
}

/// Takes a list, and gives the places of its members.
fn list(parser: &mut Parser, may_nest: bool) -> Result<Vec<Span>> {
    parser.expect("[")?;
    let mut members = Vec::new();
    while !parser.eat("]") {
        let start = parser.span().start;
        if may_nest && parser.sees(0, "[") {
            list(parser, false)?;
        } else {
            parser.number()?;
        }
        members.push(Span::new(start, parser.offset()));
        if !parser.sees(0, "]") {
            parser.expect(",")?;
        }
    }
    Ok(members)
}
