//! Reading a claim: in the claim language if it is that, and else as English.

use std::fmt;

use grundy_core::Result;
use grundy_expr::term::{Term, Type};
use grundy_expr::{Expr, Parser};

use crate::formula::{finished, shape};
use crate::parser::Sentence;
use crate::refusal::{Wanted, the_reading};
use crate::statements::{Statement, statements};
use crate::tokens::Token;
use crate::types::{self, Types};
use crate::{Reading, Vocabulary, sample, say};

/// What a claim says with its formula. A type goes by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Value,
    Iff(&'static str),
    If(&'static str),
    NotIf(&'static str),
}

impl Form {
    pub fn of_type(self) -> Option<&'static str> {
        match self {
            Self::Value => None,
            Self::Iff(name) | Self::If(name) | Self::NotIf(name) => Some(name),
        }
    }

    /// Whether a position may be of the type `actual`, where the condition `holds` or not.
    pub fn allows(self, actual: &str, holds: bool) -> bool {
        match self {
            Self::Value => true,
            Self::Iff(name) => holds == (name == actual),
            Self::If(name) => !holds || name == actual,
            Self::NotIf(name) => !holds || name != actual,
        }
    }
}

/// What stands before the formula.
impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value => f.write_str("value ="),
            Self::Iff(name) => write!(f, "{name} iff"),
            Self::If(name) => write!(f, "{name} if"),
            Self::NotIf(name) => write!(f, "not {name} if"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub form: Form,
    /// It is not checked, but would pass.
    pub term: Term,
    /// The text that the term's spans count in, if the user wrote it.
    pub source: Option<String>,
    /// The term, as it is printed.
    pub formula: String,
}

impl Claim {
    fn new(form: Form, formula: &Expr, game: &Vocabulary) -> Result<Self> {
        let formula = formula.to_string();
        let term = Parser::whole(&formula, &game.scope.definitions, |it| it.expression())?;
        Ok(Self { form, term, source: None, formula })
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.form, self.formula)
    }
}

fn reading(claims: Vec<Claim>, words: Vec<String>, is_english: bool) -> Reading<Vec<Claim>> {
    let formal = claims.iter().map(Claim::to_string).collect::<Vec<_>>().join("; ");
    Reading { meaning: claims, formal, words: words.join("; "), is_english }
}

/// Reads `value =`, or a type and `iff` or `if`.
fn opening(parser: &mut Parser) -> Option<Form> {
    if parser.eat("value") {
        return parser.eat("=").then_some(Form::Value);
    }
    let is_denied = parser.eat("not");
    let name = types::named(&mut |word| parser.eat(word))?;
    let in_full = ["if", "and", "only", "if"];
    let is_in_full = in_full.iter().enumerate().all(|(ahead, word)| parser.sees(ahead, word));
    if is_in_full && in_full.iter().all(|word| parser.eat(word))
        || parser.eat("iff")
        || parser.eat("<=>")
    {
        return (!is_denied).then_some(Form::Iff(name));
    }
    parser.eat("if").then_some(if is_denied { Form::NotIf(name) } else { Form::If(name) })
}

pub(crate) fn spelt(term: &Term, text: &str, game: &Vocabulary) -> Expr {
    shape(term, text, &|name| game.name(name).unwrap_or(name).to_owned())
}

/// `None` if it does not start as a claim of the claim language does.
fn formal(text: &str, game: &Vocabulary) -> Option<Result<Reading<Vec<Claim>>>> {
    let mut has_opened = false;
    let read = Parser::whole(text, &game.scope.definitions, |parser| {
        let (mut claims, mut words) = (Vec::new(), Vec::new());
        loop {
            let form = opening(parser).ok_or_else(|| parser.unexpected("a claim"))?;
            has_opened = true;
            let (term, wanted) = match form {
                Form::Value => (parser.number()?, Type::NUMBER),
                _ => (parser.condition()?, Type::CONDITION),
            };
            let goes_on = *parser.peek(0) == grundy_expr::Token::Stray(';');
            if !goes_on {
                parser.finish()?;
            }
            (game.check)(term.clone(), wanted)?;
            let expr = spelt(&term, text, game);
            let (source, formula) = (Some(text.to_owned()), expr.to_string());
            claims.push(Claim { form, term, source, formula });
            words.push(match form.of_type() {
                None => say::value(&expr, game),
                Some(name) => {
                    let types = Types::new(name);
                    let types = if form == Form::NotIf(name) { types.denied() } else { types };
                    let is_exact = form == Form::Iff(name);
                    Statement { types, condition: expr, is_exact }.words(game)
                }
            });
            if !goes_on {
                return Ok(reading(claims, words, false));
            }
            parser.advance();
        }
    });
    has_opened.then_some(read)
}

fn claims_of(statement: &Statement, game: &Vocabulary) -> Result<Vec<Claim>> {
    let Statement { types, condition, is_exact } = statement;
    let opposite = condition.negated();
    let forms = match (types.single(), is_exact) {
        (Some((name, false)), true) => vec![(Form::Iff(name), condition)],
        (Some((name, true)), true) => vec![(Form::Iff(name), &opposite)],
        (Some((name, false)), false) => vec![(Form::If(name), condition)],
        (Some((name, true)), false) => vec![(Form::NotIf(name), condition)],
        (None, _) => {
            let others = types.denied().within(game).into_iter().map(|name| (name, condition));
            let own = types.within(game).into_iter().filter(|_| *is_exact);
            let all = others.chain(own.map(|name| (name, &opposite)));
            all.map(|(name, condition)| (Form::NotIf(name), condition)).collect()
        }
    };
    forms.into_iter().map(|(form, condition)| Claim::new(form, condition, game)).collect()
}

fn english(meaning: &str, game: &Vocabulary) -> Result<Reading<Vec<Claim>>> {
    if let Some(value) = meaning.strip_prefix("value§") {
        let value = finished(value, Type::NUMBER, game)?;
        let claim = Claim::new(Form::Value, &value, game)?;
        return Ok(reading(vec![claim], vec![say::value(&value, game)], true));
    }
    let all = statements(meaning, game)?;
    let claims = all.iter().map(|it| claims_of(it, game)).collect::<Result<Vec<_>>>()?.concat();
    if claims.is_empty() {
        return Err(grundy_core::Error::bad_input("in this game, that is true of every position")
            .with_help("say who wins"));
    }
    Ok(reading(claims, all.iter().map(|it| it.words(game)).collect(), true))
}

/// One claim, or several that must all hold. Whether they suit the game, with no `L` in an
/// impartial one, is for the caller to check.
pub fn read_claim(text: &str, game: &Vocabulary) -> Result<Reading<Vec<Claim>>> {
    let mut sentence = Sentence::new(text, game);
    let formal = match formal(text, game) {
        Some(Ok(_)) if sentence.tokens.iter().any(Token::is_implied) => None,
        Some(Err(error)) if !error.is_limit() => Some(error),
        Some(read) => return read,
        None => None,
    };
    let read = |meaning: &str| english(meaning, game);
    let agree = |a: &Vec<Claim>, b: &Vec<Claim>| sample::same_claims(a, b, game);
    the_reading(&mut sentence, Wanted::Claim, formal, &read, &agree)
}
