//! The lines that say what a position is.

use grundy_core::{Error, Result, Span};
use grundy_expr::term::Alphabet;
use grundy_expr::{MAX_NAMES, Parser, Token};

use crate::{Board, Field, FieldKind, Parameter, Rulebook, Shape};

const POSITIONS: &str = "write `position n`, or `position (a, b)`; for any number of piles, \
    `position {piles}`; where their order matters, `position [row]`";

impl Rulebook {
    pub(super) fn game_line(&mut self, parser: &mut Parser) -> Result<()> {
        if !matches!(parser.peek(0), Token::Word(_)) {
            return Err(parser.unexpected("a name that starts with a letter"));
        }
        // A game's name may hold `-`, so it is every token up to a space.
        while self.name.is_empty() || parser.span().start == parser.offset() {
            match parser.peek(0) {
                Token::Word(piece) | Token::Numeral(piece) => self.name.push_str(piece),
                Token::Symbol("-") => self.name.push('-'),
                _ => break,
            }
            parser.advance();
        }
        if parser.eat("(") {
            until_bracket(parser, |parser| {
                let name = new_name(parser, self.parameters.len(), |name| self.declares(name))?;
                let default = if parser.eat("=") { Some(parser.argument()?) } else { None };
                self.parameters.push(Parameter { name, is_set: false, default });
                Ok(())
            })?;
        }
        parser.finish().map_err(|error| {
            error.with_help("a name is one word, such as `my_game`; parameters follow in brackets")
        })
    }

    pub(super) fn position_line(&mut self, parser: &mut Parser) -> Result<()> {
        let mut fields = Vec::new();
        let mut read =
            |parser: &mut Parser| self.field(parser, &fields).map(|field| fields.push(field));
        if parser.sees(0, "(") && !parser.sees(1, ")") {
            parser.advance();
            until_bracket(parser, read)?;
        } else {
            read(parser)?;
        }
        let (start, is_without_0) = (parser.span(), parser.eat("without"));
        if is_without_0 {
            if *parser.peek(0) != Token::Numeral("0".to_owned()) {
                return Err(parser
                    .unexpected("`0`")
                    .with_help("write `without 0`; use `where` for the rest"));
            }
            parser.advance();
            if fields.iter().all(|field| field.kind == FieldKind::Number) {
                return Err(Error::bad_input(
                    "`without 0` takes zeros out of lists, and there is none",
                )
                .with_help("write `position {piles} without 0`, or `where n > 0`")
                .at(start));
            }
        }
        let name = &fields[0].name;
        parser.finish().map_err(|error| match parser.peek(0) {
            Token::Stray(':') | Token::Symbol("[" | "=") | Token::Word(_)
                if fields.len() == 1 && fields[0].kind == FieldKind::Number =>
            {
                error.with_help(format!(
                    "write `position {name}` for a number, `position [{name}]` for a list, or \
                     `position {{{name}}}` for one whose order does not matter"
                ))
            }
            _ => error.with_help(POSITIONS),
        })?;
        self.shape = Shape::Fields { fields, is_without_0 };
        Ok(())
    }

    fn field(&self, parser: &mut Parser, beside: &[Field]) -> Result<Field> {
        let (kind, close) = if parser.eat("[") {
            (FieldKind::Row, "]")
        } else if parser.eat("{") {
            (FieldKind::Bag, "}")
        } else {
            (FieldKind::Number, "")
        };
        match parser.peek(0) {
            Token::Word(_) => {}
            Token::Quoted(..) => {
                return Err(parser
                    .unexpected("a name")
                    .with_help("for letters, write `word \"AB\"` or `board \".XO\"`"));
            }
            _ => return Err(parser.unexpected("a name").with_help(POSITIONS)),
        }
        let is_taken = |name: &str| self.declares(name) || beside.iter().any(|it| it.name == name);
        let name = new_name(parser, beside.len(), is_taken)?;
        if kind != FieldKind::Number {
            parser
                .expect(close)
                .map_err(|error| error.with_help(format!("a list has one name: {POSITIONS}")))?;
        }
        Ok(Field { name, kind })
    }

    /// `word` is `board` or `word`.
    pub(super) fn board_line(&mut self, parser: &mut Parser, word: &str) -> Result<()> {
        let help = format!(
            "write `{word} \".XO\"`, with the letters that a cell can hold; the size is given with each position"
        );
        let Token::Quoted(letters, start) = parser.peek(0).clone() else {
            return Err(parser.unexpected("letters in quotes").with_help(help));
        };
        let span = parser.advance();
        let alphabet = Alphabet::declare(&letters, start).map_err(|error| error.at(span))?;
        self.shape = Shape::Board(Board { alphabet, is_word: word == "word", start: None });
        parser.finish().map_err(|error| error.with_help(help))
    }

    pub(super) fn start_line(&mut self, parser: &mut Parser, span: Span) -> Result<()> {
        let (message, help) = match &mut self.shape {
            Shape::Board(Board { start: start @ None, .. }) => {
                *start = Some(parser.expression()?);
                return Ok(());
            }
            Shape::Board(_) => {
                ("this is a second `start` line", "give the cases with `if … then … else …`")
            }
            _ => (
                "`start` is for a board or a word",
                "give the numbers with the command, as in `grundy solve my.game 3 4`",
            ),
        };
        Err(Error::bad_input(message).with_help(help).at(span))
    }
}

/// Has `read` read each item, up to the closing bracket.
fn until_bracket(
    parser: &mut Parser,
    mut read: impl FnMut(&mut Parser) -> Result<()>,
) -> Result<()> {
    while !parser.eat(")") {
        read(parser)?;
        if !parser.eat(",") && !parser.sees(0, ")") {
            let error = parser.unexpected("`,` or `)`");
            return Err(if parser.sees(0, "..") { error.with_help(POSITIONS) } else { error });
        }
    }
    Ok(())
}

pub(super) fn names_until_bracket(parser: &mut Parser) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    until_bracket(parser, |parser| {
        new_name(parser, names.len(), |name| names.iter().any(|it| it == name))
            .map(|name| names.push(name))
    })?;
    Ok(names)
}

/// A name that is being declared, after `before` others in its list.
pub(super) fn new_name(
    parser: &mut Parser,
    before: usize,
    is_taken: impl Fn(&str) -> bool,
) -> Result<String> {
    let (name, span) = parser.name()?;
    let (message, help) = if is_taken(&name) {
        (format!("the name `{name}` is already in use"), "choose another name")
    } else if parser.sees(0, "-") {
        ("only a game's name may contain `-`".to_owned(), "use `_` instead")
    } else if before >= MAX_NAMES {
        (format!("a list can have at most {MAX_NAMES} names"), "use fewer")
    } else {
        return Ok(name);
    };
    Err(Error::bad_input(message).with_help(help).at(span))
}
