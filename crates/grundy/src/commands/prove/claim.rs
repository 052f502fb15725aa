//! A claim about a rule file with lists, cells, goals or draws, in the whole language.

use std::fmt;

use grundy_core::{Error, Outcome, Result};
use grundy_expr::Parser;
use grundy_expr::term::{Term, Type};
use grundy_rulebook::{Axes, Rulebook, Winner};

use crate::PositionType;

pub(super) struct BookClaim {
    /// `None` if it gives the value.
    pub of_type: Option<PositionType>,
    /// Its locals are the numbers of the axes.
    pub term: Term,
    /// The text that the term's spans count in.
    pub source: String,
}

impl BookClaim {
    pub fn read(text: &str, book: &Rulebook, axes: &Axes) -> Result<Self> {
        Parser::whole(text, &book.definitions, |parser| {
            let of_type = opening(parser)?;
            let (mut term, wanted) = match of_type {
                Some(_) => (parser.last(Parser::condition)?, Type::CONDITION),
                None => (parser.last(Parser::number)?, Type::NUMBER),
            };
            book.check_about(&mut term, wanted, axes)?;
            Ok(Self { of_type, term, source: text.to_owned() })
        })
    }

    /// Refuses a claim about what the game does not have.
    pub fn ensure_suits(&self, book: &Rulebook, is_impartial: bool, misere: bool) -> Result<()> {
        let may_draw =
            book.is_endless || book.endings.iter().any(|it| it.winner == Some(Winner::Nobody));
        let by_type = "claim a type, as in `P iff ...`";
        let (message, help) = match self.of_type {
            Some(claimed) if claimed.has_draw() && !may_draw => {
                ("this game is never drawn", "claim `P iff ...` or `N iff ...`")
            }
            Some(PositionType::P | PositionType::N | PositionType::D) => return Ok(()),
            Some(_) if is_impartial => (
                "both players have the same moves, so no position favours Left or Right",
                "claim `P iff ...` or `N iff ...`",
            ),
            None if !is_impartial => ("only an impartial game has Grundy values", by_type),
            None if misere => ("values are for normal play only", by_type),
            None if book.has_goals() || book.is_endless => {
                ("a game with a goal or a draw has no Grundy values", by_type)
            }
            _ => return Ok(()),
        };
        Err(Error::bad_input(message).with_help(help))
    }
}

/// Reads `value =`, or a type and `iff`.
fn opening(parser: &mut Parser) -> Result<Option<PositionType>> {
    let malformed = |parser: &Parser, wanted| {
        let help = "a claim reads `P iff CONDITION`, the same with `N`, `L`, `R` or `D`, or `value = NUMBER`";
        Err(parser.unexpected(wanted).with_help(help))
    };
    if parser.eat("value") {
        return if parser.eat("=") { Ok(None) } else { malformed(parser, "`=`") };
    }
    let words = [("losing", Outcome::Previous.into()), ("winning", Outcome::Next.into())];
    let mut types = PositionType::ALL.map(|each| (each.name(), each)).into_iter().chain(words);
    let Some((_, of_type)) = types.find(|(word, _)| parser.eat(word)) else {
        return malformed(parser, "a type or `value`");
    };
    let in_full = ["if", "and", "only", "if"];
    if in_full.iter().enumerate().all(|(ahead, word)| parser.sees(ahead, word)) {
        in_full.iter().try_for_each(|word| parser.expect(word))?;
    } else if !parser.eat("iff") && !parser.eat("<=>") {
        return malformed(parser, "`iff`");
    }
    Ok(Some(of_type))
}

/// A checked `term` as it is printed, or as `source` has it if that would be cut short.
pub(super) fn in_full(term: &Term, source: &str) -> String {
    let printed = term.to_string();
    if printed.contains('…') {
        source[term.span.start..term.span.end].to_owned()
    } else {
        printed
    }
}

impl fmt::Display for BookClaim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let term = in_full(&self.term, &self.source);
        match self.of_type {
            Some(of_type) => write!(f, "{of_type} iff {term}"),
            None => write!(f, "value = {term}"),
        }
    }
}
