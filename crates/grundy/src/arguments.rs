//! What a game's arguments mean: its numbers, pictures and parameters.

use grundy_calc::{Argument, GameCall};
use grundy_core::{Error, Result, Span};
use grundy_expr::{Parser, Token, Value};
use grundy_games::Datum;
use num_bigint::BigInt;

/// A game's name with its arguments, which stand at `span` in `source`.
pub(crate) struct Call<'a> {
    pub game: &'a GameCall,
    pub span: Span,
    pub source: &'a str,
}

impl Call<'_> {
    pub fn of_numbers<T>(numbers: &[u64], read: impl FnOnce(&Call) -> T) -> T {
        let (mut source, mut arguments) = (String::new(), Vec::new());
        for text in numbers.iter().map(u64::to_string) {
            let span = Span::new(source.len(), source.len() + text.len());
            source += &text;
            arguments.push(Argument { name: None, text, span, is_quoted: false });
        }
        let game = &GameCall { name: String::new(), name_span: Span::default(), arguments };
        read(&Call { game, span: Span::default(), source: &source })
    }

    pub fn parameters(&self) -> impl Iterator<Item = (&str, Span, &Argument)> {
        self.game.arguments.iter().filter_map(|argument| {
            let (name, span) = argument.name.as_ref()?;
            Some((name.as_str(), span.to(argument.span), argument))
        })
    }

    pub fn value(&self, argument: &Argument) -> Result<Value> {
        value(argument, self.source)
    }

    pub fn number(&self, argument: &Argument) -> Result<BigInt> {
        number(argument, self.source)
    }

    pub fn data(&self) -> Result<Vec<grundy_games::Argument>> {
        self.game.arguments.iter().map(|argument| datum(argument, self.source)).collect()
    }
}

fn value(argument: &Argument, source: &str) -> Result<Value> {
    let Span { start, end } = argument.span;
    let (value, read_to) = grundy_expr::argument(&source[..end], start)?;
    Parser::within(source, Span::new(read_to, end)).finish()?;
    Ok(value)
}

fn number(argument: &Argument, source: &str) -> Result<BigInt> {
    match value(argument, source)? {
        Value::Number(number) => Ok(number),
        Value::Set(_) => Err(Error::bad_input("a number is needed here, but this is a set")
            .at(argument.span)
            .with_help(
                "separate numbers by commas, or give a parameter by name, as in `set={1, 3}`",
            )),
    }
}

/// A number, a list in square brackets, or else text.
fn datum(argument: &Argument, source: &str) -> Result<grundy_games::Argument> {
    if let Some((name, span)) = &argument.name {
        return Err(Error::bad_input(format!("this game has no parameter `{name}`"))
            .at(*span)
            .with_help(format!("leave out `{name}=`")));
    }
    let mut parser = Parser::within(source, argument.span);
    let is_numeric =
        matches!(parser.peek(0), Token::Numeral(_)) || parser.sees(0, "(") || parser.sees(0, "-");
    let value = if argument.is_quoted {
        Datum::Text(argument.text.clone())
    } else if is_numeric {
        Datum::Number(number(argument, source)?)
    } else if parser.sees(0, "[") {
        let list = list(&mut parser, true)?;
        parser.finish()?;
        list.value
    } else {
        Datum::Text(argument.text.clone())
    };
    Ok(grundy_games::Argument { value, span: argument.span })
}

/// `[5, 3, 2]`. With `may_nest`, a member may be a list of numbers, as Chomp's equal rows are.
fn list(parser: &mut Parser, may_nest: bool) -> Result<grundy_games::Argument> {
    parser.expect("[")?;
    let mut members: Vec<grundy_games::Argument> = Vec::new();
    while !parser.eat("]") {
        members.push(if may_nest && parser.sees(0, "[") {
            list(parser, false)?
        } else {
            let member = parser.number()?;
            let value = Datum::Number(member.evaluate(&grundy_expr::Env::new())?);
            grundy_games::Argument { value, span: member.span }
        });
        if !parser.sees(0, "]") {
            parser.expect(",")?;
        }
    }
    let span = members.iter().map(|member| member.span).reduce(Span::to).unwrap_or_default();
    Ok(grundy_games::Argument { value: Datum::List(members), span })
}
