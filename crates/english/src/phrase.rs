//! Reading less than a sentence: the blanks of a student's proof. A meaning here is the
//! formula as it is printed.

use grundy_core::Result;
use grundy_expr::term::Type;
use grundy_expr::{Expr, Parser};

use crate::claim::spelt;
use crate::formula::finished;
use crate::parser::Sentence;
use crate::refusal::{Wanted, the_reading};
use crate::{Reading, Vocabulary, sample, say};

/// "n is odd", "the multiples of 3", "always".
pub fn read_condition(text: &str, game: &Vocabulary) -> Result<Reading<String>> {
    read(text, Wanted::Condition, game)
}

/// "the sum of the piles".
pub fn read_number(text: &str, game: &Vocabulary) -> Result<Reading<String>> {
    read(text, Wanted::Number, game)
}

/// Whether `text` is "otherwise", or means that.
pub fn is_otherwise(text: &str, game: &Vocabulary) -> Result<bool> {
    Ok(!Sentence::new(text, game).meanings("bare-otherwise")?.is_empty())
}

fn read(text: &str, wanted: Wanted, game: &Vocabulary) -> Result<Reading<String>> {
    let is_number = wanted == Wanted::Number;
    let kind = if is_number { Type::NUMBER } else { Type::CONDITION };
    let reading = |formula: Expr, is_english| {
        let words = if is_number { say::quantity } else { say::clause }(&formula, game);
        Reading { meaning: formula.to_string(), formal: formula.to_string(), words, is_english }
    };
    let formal = Parser::whole(text, &game.scope.definitions, |parser| {
        let term = parser.last(if is_number { Parser::expression } else { Parser::condition })?;
        (game.check)(term.clone(), kind).map(|()| spelt(&term, text, game))
    });
    let error = match formal {
        Err(error) if !error.is_limit() => error,
        read => return read.map(|formula| reading(formula, false)),
    };
    let read = |meaning: &str| finished(meaning, kind, game).map(|it| reading(it, true));
    let agree = |a: &String, b: &String| sample::same_formulas(a, b, &game.scope);
    the_reading(&mut Sentence::new(text, game), wanted, Some(error), &read, &agree)
}
