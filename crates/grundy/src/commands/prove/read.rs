//! Reading a claim or a strategy without judging it: for the web app, which shows the reading
//! as it is typed, and lays a claim over the student's chart. Nothing here solves a position.

use std::io::Write;

use grundy_core::{Budget, Error, Result};
use grundy_english::{Claim, Form, Reading, Vocabulary, menus, read_claim, read_mirror};
use grundy_expr::term::Datum;
use grundy_expr::{BigInt, Env, Parser, Token};
use grundy_prove::Question;
use grundy_rulebook::Game;
use grundy_rulebook::parameters::Setting;
use grundy_rules::Rules;
use serde_json::{Value, json};

use super::claim::{BookClaim, axes, vocabulary};
use super::{built_in, mirror, question};
use crate::answer::{Content, write_line};
use crate::subject::Subject;
use crate::{Answer, Engine, Format, Piles, Request};

/// The parameters that the subject sets.
pub(super) fn settings(subject: &Subject) -> &[Setting] {
    match (&subject.rules, &subject.book) {
        (_, Some((_, settings))) => settings,
        (Some(rules), _) => &rules.bound,
        _ => &[],
    }
}

/// The request's subject; if it is to be `general`, without the numbers that its claim or its
/// strategy names, which are given too. No theorem is for all sets, so those stay.
pub(super) fn subject(
    engine: &mut Engine,
    request: &Request,
    general: bool,
) -> Result<(Subject, Vec<Setting>)> {
    let mut subject = Subject::read(&request.subject, request.misere, &engine.games.catalogue)?;
    let named = match general && !settings(&subject).is_empty() {
        // A text that cannot be read names none, and gets its error later.
        true => Reader::new(engine, &subject, request)
            .map(|it| it.named_parameters(&subject, request))
            .unwrap_or_default(),
        false => Vec::new(),
    };
    let (freed, kept): (Vec<_>, Vec<_>) =
        settings(&subject).iter().cloned().partition(|it| named.contains(&it.0));
    if freed.is_empty() {
        return Ok((subject, freed));
    }
    if let Some((_, settings)) = &mut subject.book {
        *settings = kept;
    } else if let Some(rules) = &mut subject.rules {
        let open = Rules::parse(&rules.text, rules.file.as_deref())?.bind(&kept)?;
        let open = if subject.twist.is_made_impartial { open.impartial() } else { open };
        *rules = Rules { misere: rules.misere, ..open };
    }
    Ok((subject, freed))
}

fn words_of(text: &str) -> Vec<String> {
    let (mut parser, mut words) = (Parser::new(text), Vec::new());
    while !parser.at_end() {
        if let Token::Word(word) = parser.peek(0) {
            words.push(word.to_lowercase());
        }
        parser.advance();
    }
    words
}

struct Reader {
    game: Vocabulary,
    /// Unless the game has no form that the prover takes.
    question: Option<Question>,
}

impl Reader {
    fn new(engine: &mut Engine, subject: &Subject, request: &Request) -> Result<Self> {
        if let Some((book, _)) = &subject.book {
            let game = vocabulary(subject, book, &axes(book, request)?);
            let budget = Budget::default().with_time(super::rulebook::BRIEF);
            let count =
                if let Some(Piles::Count(count)) = request.piles { Some(count) } else { None };
            let rules = match request.claim {
                None => super::own_proof::rules(subject, count, &budget)?.ok(),
                Some(_) => None,
            };
            return Ok(Self { game, question: rules.map(Question::new) });
        }
        let Some(rules) = subject.rules.clone() else {
            return Ok(Self {
                game: built_in::starts(engine, subject, request)?.1,
                question: None,
            });
        };
        let question = question(rules, request.piles, request)?;
        Ok(Self { game: question.whole_vocabulary(), question: Some(question) })
    }

    fn claim(&self, text: &str) -> Result<Reading<Vec<Claim>>> {
        match &self.question {
            Some(question) => question.read_claim(text),
            None => read_claim(text, &self.game),
        }
    }

    fn named_parameters(&self, subject: &Subject, request: &Request) -> Vec<String> {
        let claim = request.claim.iter().filter_map(|text| Some(self.claim(text).ok()?.formal));
        // A formula is printed with its parameters' values.
        let strategy = request.strategy.iter().filter_map(|text| {
            let reading = self.strategy(text).ok()?;
            Some(if reading.is_english { reading.formal } else { text.clone() })
        });
        let mut words: Vec<String> =
            claim.chain(strategy).flat_map(|text| words_of(&text)).collect();
        for definition in self.game.scope.definitions.iter().rev() {
            if words.contains(&definition.name.to_lowercase()) {
                let span = definition.body.span;
                words.extend(words_of(
                    definition.source.0.get(span.start..span.end).unwrap_or_default(),
                ));
            }
        }
        let numbers =
            settings(subject).iter().filter(|it| matches!(it.1, grundy_expr::Value::Number(_)));
        numbers.map(|it| it.0.clone()).filter(|name| words.contains(&name.to_lowercase())).collect()
    }

    fn strategy(&self, text: &str) -> Result<Reading<()>> {
        let question = self.question.clone().map(|it| it.with_strategy(text)).transpose()?;
        let reading = question.and_then(|question| question.strategy);
        reading
            .map(|it| it.with(()))
            .ok_or_else(|| Error::bad_input("grundy cannot test a strategy for this game"))
    }
}

/// The value of each claim's formula at the cell with these numbers; a condition is 0 or 1.
type Evaluate<'a> = Box<dyn Fn(&[u64]) -> Option<Vec<BigInt>> + 'a>;

fn evaluator<'a>(
    subject: &'a Subject,
    request: &Request,
    (game, claims): (&Vocabulary, &[Claim]),
    width: usize,
) -> Result<Evaluate<'a>> {
    if let Some((book, settings)) = &subject.book {
        let own = axes(book, request)?;
        let read = |claim| {
            let claim = BookClaim::new(claim, book, &own)?;
            claim.ensure_suits(book, game, subject.is_misere()).map(|()| claim.term)
        };
        let terms = claims.iter().map(read).collect::<Result<Vec<_>>>()?;
        let is_a_start = own.names.is_empty() && width >= book.fields().len() || own.width == width;
        let Ok(game) = Game::new(book.clone(), settings) else { return Ok(Box::new(|_| None)) };
        return Ok(Box::new(move |numbers| {
            let state = game.start_at(is_a_start.then_some(numbers)?).ok()??;
            let value =
                |term| match game.value_about(term, &state, &numbers[..own.names.len()]).ok()? {
                    Datum::Truth(truth) => Some(truth.into()),
                    number => Some(number.number().big()),
                };
            terms.iter().map(value).collect()
        }));
    }
    let is_any = request.piles == Some(Piles::Any);
    let formula = |claim: &Claim| {
        let Some(rules) = &subject.rules else {
            return Ok((
                Some(built_in::formula(claim, game, subject.is_misere())?),
                game.numbers.clone(),
            ));
        };
        let is_of_each = is_any && claim.form == Form::Value;
        let piles =
            if is_any && !is_of_each { Some(Piles::Count(width.max(1))) } else { request.piles };
        let question = question(rules.clone(), piles, request)?.with_read_claim(claim)?;
        let whole = question.claim.map(|claim| claim.expr().clone());
        Ok((question.one_way.map(|it| it.condition).or(whole), question.position))
    };
    let formulas = claims.iter().map(formula).collect::<Result<Vec<_>>>()?;
    Ok(Box::new(move |numbers| {
        let value = |(formula, names): &(Option<grundy_expr::Expr>, Vec<String>)| {
            let (formula, mut sum) = (formula.as_ref()?, BigInt::ZERO);
            for part in numbers.chunks(names.len()) {
                let env =
                    Env::of(names, &part.iter().map(|&it| it.into()).collect::<Vec<BigInt>>());
                sum ^= if formula.is_condition() {
                    formula.holds(&env).ok()?.into()
                } else {
                    formula.evaluate(&env).ok()?
                };
            }
            Some(sum)
        };
        formulas.iter().map(value).collect()
    }))
}

pub(super) fn answer(
    engine: &mut Engine,
    request: &Request,
    cells: &[Vec<u64>],
    budget: &Budget,
) -> Result<Answer> {
    let subject = Subject::read(&request.subject, request.misere, &engine.games.catalogue)?;
    let reader = Reader::new(engine, &subject, request)?;
    let (game, freed) = (&reader.game, reader.named_parameters(&subject, request));
    let parameter = |(name, value): &Setting| json!({ "name": name, "value": value.to_string(), "named": freed.contains(name) });
    let mut json =
        json!({ "parameters": settings(&subject).iter().map(parameter).collect::<Vec<_>>() });
    let board = mirror::words(engine, &subject, request)?;
    let reading = match (&request.claim, &request.strategy) {
        (Some(text), _) => {
            let reading = reader.claim(text)?;
            let (claims, width) = (&reading.meaning, cells.first().map_or(0, Vec::len));
            let evaluate = evaluator(&subject, request, (game, claims), width)?;
            let allowed = |numbers: &Vec<u64>| {
                budget.check()?;
                let values =
                    (numbers.len() == width && width > 0).then(|| evaluate(numbers)).flatten();
                let allows = |name: &str, claim: &Claim, value: &BigInt| match claim.form {
                    Form::Value => (name == "P") == (*value == BigInt::ZERO),
                    form => form.allows(name, *value != BigInt::ZERO),
                };
                let mut types = game.types();
                types.retain(|name| {
                    claims
                        .iter()
                        .zip(values.iter().flatten())
                        .all(|(claim, value)| allows(name, claim, value))
                });
                Ok(types)
            };
            json["cells"] = json!(cells.iter().map(allowed).collect::<Result<Vec<_>>>()?);
            json["types"] = json!(game.types());
            Some(reading.with(()))
        }
        (None, Some(text)) if let Some(board) = &board => {
            json["is_mirror"] = true.into();
            Some(read_mirror(text, board)?.with(()))
        }
        (None, Some(text)) => Some(reader.strategy(text)?),
        (None, None) => {
            let all = menus(game);
            let has_strategy = game.is_impartial
                && reader.question.as_ref().is_some_and(|it| {
                    it.read_move(&format!("({})", it.position.join(", ")), game).is_ok()
                });
            json["menus"] = json!({
                "verdicts": all.verdicts, "links": all.links, "subjects": all.subjects,
                "properties": all.properties, "wholes": all.wholes,
                "moves": has_strategy.then_some(all.moves),
            });
            if let Some(board) = &board {
                json["mirrors"] = mirror::menus(board);
            }
            None
        }
    };
    if let Some(Reading { formal, words, .. }) = reading {
        (json["read_as"], json["read_in_words"]) = (json!(formal), json!(words));
    }
    Ok(Answer::new(String::new(), Read(json)))
}

struct Read(Value);

impl Content for Read {
    fn formats(&self) -> Vec<Format> {
        vec![Format::Json]
    }

    fn write(&self, _: Format, out: &mut dyn Write) -> Result<()> {
        write_line(&self.0, out)
    }
}
