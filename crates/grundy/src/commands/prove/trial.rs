//! Testing a claim by search on the small starts, where nothing can prove it.

use std::sync::Arc;
use std::time::Duration;

use grundy_calc::GameCall;
use grundy_core::text::list;
use grundy_core::{Budget, Error, ErrorKind, Result, Span};
use grundy_english::Form;
use grundy_expr::term::{Datum, Term};
use grundy_expr::{Argument, Value};
use grundy_kernel::Played;
use grundy_prose::{Report, SearchedClaim, type_fault, value_fault};
use grundy_prove::lists::WrongClaim;
use grundy_rulebook::parameters::{Setting, call_text, unset};
use grundy_rulebook::{Axes, Game, Parameter, Rulebook, State};
use num_bigint::BigInt;
use serde_json::json;

use super::claim::{BookClaim, in_full};
use super::starts::{self, Start};
use crate::analysis::Analyst;
use crate::position::Position;
use crate::subject::Subject;
use crate::{Engine, PositionType};

/// The search ends at this time, after this many starts, or at this size.
pub(super) const TIME: Duration = Duration::from_secs(3);
const ENOUGH_STARTS: usize = 30_000;
pub(super) const LARGEST_SIZE: u64 = 200;
/// An unset parameter goes up to this, or less far if that makes too many games.
const LARGEST_PARAMETER: u32 = 5;
const MOST_GAMES: usize = 64;

pub(super) struct Trial<'a> {
    pub subject: &'a Subject,
    pub book: &'a Arc<Rulebook>,
    pub settings: &'a [Setting],
    pub axes: Axes,
    /// All must hold.
    pub claims: Vec<BookClaim>,
    /// That of `--where`, with its text.
    pub condition: Option<(Term, &'a str)>,
}

/// How far the search has come.
#[derive(Default)]
struct Progress {
    /// Every start of at most this size has been tested, and so many there were.
    size: u64,
    starts: usize,
}

impl Trial<'_> {
    pub fn played(&self) -> Played {
        Played {
            book: self.book.clone(),
            settings: self.settings.to_vec(),
            misere: self.subject.is_misere(),
            shares_moves: self.subject.twist.is_made_impartial,
        }
    }

    /// `obstacle` says why there is no proof.
    pub fn report(&self, engine: &mut Engine, obstacle: &str, budget: &Budget) -> Result<Report> {
        let slice = budget.clone().with_time(TIME);
        let mut progress = Progress::default();
        let searched = slice.watch(|| self.search(&mut engine.analyst(&slice), &mut progress));
        let limit = match searched {
            Ok(Some(refutation)) => return Ok(refutation),
            Ok(None) => None,
            Err(limit) if limit.is_limit() => Some(limit),
            Err(error) => return Err(error),
        };
        if progress.starts == 0 {
            return Ok(untested(limit, obstacle));
        }
        let mut range = starts::up_to(self.book, &self.axes, progress.size);
        if let Some(largest) = self.largest_parameter() {
            let names: Vec<_> = self.unset().map(|it| format!("`{}`", it.name)).collect();
            range += &format!(", with no number above {largest} in {}", list(&names, "or"));
        }
        range += &format!(" ({} in all)", progress.starts);
        let mut report = self.searched(&self.claims).borne_out(&range, progress.size, obstacle);
        // The search is meant to end at a limit, so only Ctrl-C is worth telling of.
        report.limit = limit.filter(|limit| limit.kind() == ErrorKind::Cancelled);
        Ok(report)
    }

    fn search(&self, analyst: &mut Analyst, progress: &mut Progress) -> Result<Option<Report>> {
        let (games, mut tested) = (self.games()?, 0);
        for size in 0..=LARGEST_SIZE {
            analyst.budget.report(|| format!("testing the claim on starts of size {size}"));
            for game in &games {
                for start in starts::of_size(game, &self.axes, size)? {
                    analyst.budget.check()?;
                    if let Some((condition, text)) = &self.condition
                        && about(game, &start, condition, Some(text))? != Datum::Truth(true)
                    {
                        continue;
                    }
                    let mut is_spoken_of = false;
                    for claim in &self.claims {
                        let source = claim.is_typed.then_some(claim.source.as_str());
                        let said = about(game, &start, &claim.term, source)?;
                        if said == Datum::Truth(false) && !matches!(claim.form, Form::Iff(_)) {
                            continue;
                        }
                        is_spoken_of = true;
                        let position = self.position(game, &start, analyst)?;
                        if let Some((words, data)) = fault(claim.form, &said, &position, analyst)? {
                            let (at, position) =
                                (self.counterexample(game, &start), text(game, &start));
                            let searched = self.searched(std::slice::from_ref(claim));
                            return Ok(Some(searched.refuted(
                                at,
                                &position,
                                (&words, data),
                                "Search",
                            )));
                        }
                    }
                    tested += usize::from(is_spoken_of);
                }
            }
            *progress = Progress { size, starts: tested };
            if tested >= ENOUGH_STARTS {
                break;
            }
        }
        Ok(None)
    }

    pub fn refuted_by_theorem(&self, wrong: &WrongClaim) -> Report {
        let (claim, start) = (
            &self.claims[wrong.claim],
            Start { numbers: Vec::new(), parts: vec![wrong.state.clone()] },
        );
        let (words, data) =
            wrong_type(claim.form, wrong.holds, wrong.outcome.into()).unwrap_or_default();
        let (at, position) = (self.counterexample(&wrong.game, &start), text(&wrong.game, &start));
        self.searched(std::slice::from_ref(claim)).refuted_far_out(at, &position, (&words, data))
    }

    /// It is read as if it were typed, so that it is searched as `solve` would search it.
    fn position(&self, game: &Game, start: &Start, analyst: &mut Analyst) -> Result<Position> {
        let typed = |text: String| Argument { is_quoted: false, ..text.as_str().into() };
        let of_part = |state: &State| match self.picture(state) {
            Some(picture) => vec![picture.as_str().into()],
            None => state.fields().iter().map(|field| typed(field.to_string())).collect(),
        };
        let named = game.settings().iter().map(|(name, value)| Argument {
            name: Some((name.clone(), Span::default())),
            ..typed(value.to_string())
        });
        let arguments = start.parts.iter().flat_map(of_part).chain(named).collect();
        let Subject { name, family, twist, .. } = self.subject;
        let call = GameCall { name: name.clone(), name_span: Span::default(), arguments };
        let parts = family.position(&call, Span::default(), *twist, analyst.tables)?.parts;
        Ok(Position { parts, misere: self.subject.is_misere() })
    }

    fn picture(&self, state: &State) -> Option<String> {
        Some(self.book.board()?.alphabet.text(state.cells()?))
    }

    fn counterexample(&self, game: &Game, start: &Start) -> Vec<(String, serde_json::Value)> {
        let shown = |datum: &Datum| match datum {
            Datum::List(members) => members.iter().map(Datum::to_string).collect(),
            number => json!(number.to_string()),
        };
        let (axes, state) = (&self.axes, &start.parts[0]);
        let numbers = axes.names.iter().zip(&start.numbers).filter(|_| !axes.counts_words);
        let mut at: Vec<_> =
            numbers.map(|(name, n)| (name.clone(), json!(n.to_string()))).collect();
        if let Some(board) = self.book.board() {
            let name = if board.is_word { "word" } else { "board" };
            at.push((name.to_owned(), json!(self.picture(state))));
        } else if at.is_empty() {
            let fields = self.book.fields().iter().zip(state.fields());
            at.extend(fields.map(|(field, value)| (field.name.clone(), shown(value))));
        }
        let unset = game.settings().iter().filter(|setting| !self.settings.contains(setting));
        at.extend(unset.map(|(name, value)| (name.clone(), shown(&value.into()))));
        at
    }

    pub fn searched(&self, claims: &[BookClaim]) -> SearchedClaim {
        let settings = self.settings.iter().map(|(name, value)| format!("{name}={value}"));
        let title = call_text(&self.book.name, settings);
        SearchedClaim {
            title: match self.subject.twist.is_made_impartial {
                true => format!("impartial({title})"),
                false => title,
            },
            misere: self.subject.is_misere(),
            lists_at_start: match self.axes.names.is_empty() {
                true => Vec::new(),
                false => self.book.lists_at_start(&self.axes.names),
            },
            piles: self.axes.names.len().checked_div(self.axes.width).unwrap_or(1),
            condition: self.condition.as_ref().map(|(term, text)| in_full(term, text)),
            claims: claims.iter().map(BookClaim::to_string).collect(),
        }
    }

    fn unset(&self) -> impl Iterator<Item = &Parameter> {
        unset(&self.book.parameters, self.settings)
    }

    /// `None` if every parameter is set.
    fn largest_parameter(&self) -> Option<u32> {
        let are_few = |&largest: &u32| {
            let counts = self.unset().map(|parameter| values(parameter, largest).len());
            counts.fold(1, usize::saturating_mul) <= MOST_GAMES
        };
        self.unset().next().map(|_| (0..=LARGEST_PARAMETER).rfind(are_few).unwrap_or(0))
    }

    /// One for each choice of the unset parameters.
    pub fn games(&self) -> Result<Vec<Game>> {
        let (mut all, largest) = (vec![self.settings.to_vec()], self.largest_parameter());
        for parameter in self.unset() {
            let (earlier, values) =
                (std::mem::take(&mut all), values(parameter, largest.unwrap_or(0)));
            for settings in earlier {
                let own = values.iter().map(|value| (parameter.name.clone(), value.clone()));
                all.extend(own.map(|setting| [&settings[..], &[setting]].concat()));
            }
        }
        let game = |settings: &Vec<Setting>| {
            let mut game = Game::new(self.book.clone(), settings)?;
            game.shares_moves = self.subject.twist.is_made_impartial;
            Ok(game)
        };
        all.iter().map(game).collect()
    }
}

/// How a claim is wrong, in words and for JSON.
pub(super) type Fault = (String, serde_json::Value);

/// How a claim whose formula is `said` is wrong about `position`, if it is.
pub(super) fn fault(
    form: Form,
    said: &Datum,
    position: &Position,
    analyst: &mut Analyst,
) -> Result<Option<Fault>> {
    if form != Form::Value {
        return Ok(wrong_type(form, *said == Datum::Truth(true), analyst.position_type(position)?));
    }
    let value = analyst.value(&position.parts)?;
    let parts = analyst.arena.as_number_up_star(value);
    let actual = parts.ok_or_else(|| Error::unsettled("a value is too large"))?.nimber;
    Ok((said.number().big() != BigInt::from(actual.clone())).then(|| {
        let words = format!("There the claim gives the value {said}, but the value is {actual}.");
        (words, value_fault(said, &actual))
    }))
}

/// The same, where its condition `holds` or not and the type is known.
pub(super) fn wrong_type(form: Form, holds: bool, actual: PositionType) -> Option<Fault> {
    let claimed = form.of_type().filter(|_| !form.allows(actual.name(), holds))?;
    let (fares, meaning) = (if holds { "holds" } else { "fails" }, actual.meaning());
    let words =
        format!("There the claim's condition {fares}, but the type is {actual}: {meaning}.");
    Some((words, type_fault(claimed, actual.name())))
}

/// On a claim that was tried at no start, because of `limit` or for want of one.
pub(super) fn untested(limit: Option<Error>, obstacle: &str) -> Report {
    let why = limit.as_ref().map_or("none of the small starts is spoken of", Error::message);
    let mut report = Report::unknown(&format!(
        "The claim was not tested: {why}. Nor was it proved: {obstacle}."
    ));
    report.limit = limit;
    report
}

/// The numbers up to `largest`, or the sets of the positive ones.
fn values(parameter: &Parameter, largest: u32) -> Vec<Value> {
    let set = |chosen: u32| Value::set((1..=largest).filter(|n| chosen >> (n - 1) & 1 == 1));
    match parameter.is_set {
        true => (0..1 << largest).map(set).collect(),
        false => (0..=largest).map(Value::from).collect(),
    }
}

fn text(game: &Game, start: &Start) -> String {
    let parts: Vec<_> = start.parts.iter().map(|part| game.text(&game.book().name, part)).collect();
    if game.shares_moves { format!("impartial({})", parts.join(" + ")) } else { parts.join(" + ") }
}

/// The value at `start` of a term that was read from `source`, if the user typed it.
fn about(game: &Game, start: &Start, term: &Term, source: Option<&str>) -> Result<Datum> {
    game.value_about(term, &start.parts[0], &start.numbers).map_err(|error| {
        if error.is_limit() {
            return error;
        }
        let place = format!("this happens at {}", text(game, start));
        let help = error.help().map_or(place.clone(), |help| format!("{place}; {help}"));
        let error = error.with_help(help);
        source.map_or(error.clone(), |source| error.locate(source, None))
    })
}
