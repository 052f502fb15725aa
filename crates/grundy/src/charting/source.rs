//! The game that a chart is about, and the position in each cell.

use std::ops::RangeInclusive;
use std::sync::Arc;

use grundy_calc::GameCall;
use grundy_core::{Error, Result, Span};
use grundy_expr::{Expr, Scope};
use grundy_rulebook::Board;
use grundy_rules::{Condition, Rules};

use super::by_value::{ValueTest, conjuncts, ensure_one_meaning, mentions_value};
use super::{Cells, NumbersTest, VALUE};
use crate::analysis::{Analyst, Tables};
use crate::engine::{IS_WHOLE, only_for_play};
use crate::family::{Family, Twist, Written};
use crate::part::Part;
use crate::position::{Position, no_misere_values};
use crate::subject::Subject;
use crate::{Command, Engine, Piles, Request};

/// A game is tried with up to this many numbers, each up to `MOST_PROBE`.
const MOST_NUMBERS: usize = 4;
const MOST_PROBE: u64 = 8;
const MOST_PILES: usize = 24;

/// A game whose positions are given by numbers.
pub(crate) trait Charted {
    /// `None` if the numbers are no legal position.
    fn part(&self, numbers: &[u64], tables: &mut Tables) -> Result<Option<Part>>;

    /// Whether a condition that the game has read itself lets a legal position be shown.
    fn admits(&self, _numbers: &[u64]) -> Result<bool> {
        Ok(true)
    }

    /// A condition that may speak of `value`, if the game reads conditions itself.
    fn value_test(&self, _condition: &str) -> Result<Option<NumbersTest>> {
        Ok(None)
    }

    /// The whole chart, by a quicker way than solving each cell.
    fn fill(
        &self,
        _: &Source,
        _: &Request,
        _range: &RangeInclusive<u64>,
        _: &mut Analyst,
    ) -> Result<Option<Cells>> {
        Ok(None)
    }
}

/// Any game, with the numbers as its arguments.
struct ByArguments {
    family: Arc<dyn Family>,
    twist: Twist,
}

impl ByArguments {
    fn written(&self, numbers: &[u64], tables: &mut Tables) -> Result<Option<Written>> {
        let arguments = numbers.iter().map(|&number| number.into()).collect();
        let call = GameCall { name: String::new(), name_span: Span::default(), arguments };
        match self.family.position(&call, Span::default(), self.twist, tables) {
            Err(error) if !error.is_limit() => Ok(None),
            written => written.map(Some),
        }
    }
}

impl Charted for ByArguments {
    fn part(&self, numbers: &[u64], tables: &mut Tables) -> Result<Option<Part>> {
        Ok(self.written(numbers, tables)?.and_then(|mut written| written.parts.pop()))
    }
}

pub(crate) struct Source {
    pub game: Box<dyn Charted>,
    pub title: String,
    pub names: Vec<String>,
    /// How many numbers each part of a position has.
    pub width: usize,
    /// If the one number counts off words, their letters.
    pub words: Option<Board>,
    pub misere: bool,
    pub is_impartial: bool,
    pub condition: Option<(Condition, String)>,
    pub value_test: Option<ValueTest>,
    /// Whether the working names positions and types as people do.
    pub is_for_students: bool,
}

impl Source {
    pub fn read(engine: &mut Engine, request: &Request) -> Result<Self> {
        // A game's own name `value` comes first.
        let error = match Self::read_by_numbers(engine, request) {
            Err(error) if !error.is_limit() => error,
            read => return read,
        };
        let condition = request.condition.as_deref().filter(|text| mentions_value(text));
        let Some(text) = condition.filter(|_| request.command == Command::Chart) else {
            return Err(error);
        };
        let mut with =
            |condition| Self::read_by_numbers(engine, &Request { condition, ..request.clone() });
        let source = with(None)?;
        if !request.values {
            return Err(error.with_help("to choose positions by their `value`, add --values"));
        }
        if !source.is_impartial {
            if !IS_WHOLE {
                return Err(only_for_play());
            }
            let (tests, others): (Vec<_>, Vec<_>) =
                conjuncts(text).into_iter().partition(|it| mentions_value(it));
            let source = with((!others.is_empty()).then(|| others.join(" and ")))?;
            let subject = Subject::read(&request.subject, request.misere, &engine.games.catalogue)?;
            tests.iter().try_for_each(|test| ensure_one_meaning(test, &subject))?;
            return Ok(Self { value_test: Some(ValueTest::Calculated(tests)), ..source });
        }
        let test = match source.game.value_test(text)? {
            Some(own) => own,
            None => {
                let subject =
                    Subject::read(&request.subject, request.misere, &engine.games.catalogue)?;
                let names = [&source.names[..], &[VALUE.to_owned()]].concat();
                let condition = condition_from(text, &names, subject.rules.as_ref())?;
                let text = text.to_owned();
                Box::new(move |numbers: &[u64]| {
                    condition.holds(numbers).map_err(|error| error.locate(&text, None))
                })
            }
        };
        Ok(Self { value_test: Some(ValueTest::OfGrundyValue(test)), ..source })
    }

    fn read_by_numbers(engine: &mut Engine, request: &Request) -> Result<Self> {
        let subject = Subject::read(&request.subject, request.misere, &engine.games.catalogue)?;
        let piles = match request.piles {
            None => None,
            Some(Piles::Count(count)) => Some(count),
            Some(Piles::Any) => {
                return Err(Error::bad_input("a chart needs a number of piles")
                    .with_help("try --piles 2; --values gives the Grundy value of each pile"));
            }
        };
        let tables = &mut engine.games.tables;
        let own = subject.family.chart(&subject, piles, request.condition.as_deref(), tables)?;
        let condition = request.condition.as_ref().filter(|_| own.is_none());
        let mut source = match (own, subject.family.charted(&subject, tables)?, &subject.rules) {
            (Some(own), ..) => own,
            (_, Some(game), Some(rules)) => Self::of_rules(game, rules, piles)?,
            _ => Self::by_trial(&subject, piles, tables)?,
        };
        if source.misere && request.values {
            return Err(no_misere_values());
        }
        if let Some(count @ 2..) = piles {
            source.title += &format!(", {count} piles");
        }
        source.title += if source.misere { ", in misère play" } else { "" };
        if let Some(text) = condition {
            let condition = condition_from(text, &source.names, subject.rules.as_ref())?;
            source.condition = Some((condition, text.clone()));
        }
        Ok(source)
    }

    fn of_rules(game: Box<dyn Charted>, rules: &Rules, piles: Option<usize>) -> Result<Self> {
        Ok(Self {
            title: rules.title(),
            names: piles.map_or(Ok(rules.position.clone()), |count| rules.pile_names(count))?,
            width: rules.dimension(),
            words: None,
            misere: rules.misere,
            is_impartial: rules.is_impartial(),
            condition: None,
            value_test: None,
            is_for_students: false,
            game,
        })
    }

    /// Finds how many numbers a position has by trying some.
    fn by_trial(subject: &Subject, piles: Option<usize>, tables: &mut Tables) -> Result<Self> {
        let Subject { name, family, twist, .. } = subject;
        let game = ByArguments { family: family.clone(), twist: *twist };
        let widths = if family.is_sized_as_board() { 2..=2 } else { 1..=MOST_NUMBERS };
        let mut probes =
            widths.flat_map(|width| (1..=MOST_PROBE).map(move |number| vec![number; width]));
        let Some((width, written)) =
            probes.find_map(|numbers| Some((numbers.len(), game.written(&numbers, tables).ok()??)))
        else {
            return Err(Error::bad_input(
                "this game's positions are not lists of numbers, so it has no chart",
            )
            .with_help("`solve` and `tree` take one position"));
        };
        if let Some(refusal) =
            written.stands_alone.filter(|_| written.refuses_twists && twist.is_made_impartial)
        {
            return Err(refusal);
        }
        let numbered = |count: usize| (1..=count).map(|index| format!("n{index}")).collect();
        let names = match (piles, width) {
            (None | Some(1), 1) => vec!["n".to_owned()],
            (Some(count @ 2..=MOST_PILES), 1) => numbered(count),
            (Some(_), 1) => {
                return Err(Error::bad_input(format!(
                    "there must be from 1 to {MOST_PILES} piles"
                ))
                .with_help("change --piles"));
            }
            (Some(_), _) => {
                return Err(Error::bad_input(format!(
                    "a position of {name} is {width} numbers, not a pile"
                ))
                .with_help("leave out --piles"));
            }
            _ if family.is_sized_as_board() => vec!["rows".to_owned(), "cols".to_owned()],
            _ => numbered(width),
        };
        Ok(Self {
            game: Box::new(game),
            title: if twist.is_made_impartial {
                format!("impartial({name})")
            } else {
                name.clone()
            },
            names,
            width,
            words: None,
            misere: twist.misere,
            is_impartial: written.parts.iter().all(|part| part.is_impartial()),
            condition: None,
            value_test: None,
            is_for_students: false,
        })
    }

    /// The numbers of the cells that `--from` and `--to` ask for. For words, those are lengths.
    pub fn range(&self, from: u64, to: u64) -> Result<RangeInclusive<u64>> {
        let Some(board) = &self.words else { return Ok(from..=to) };
        let ends = board.words_below(from).zip(board.words_below(to + 1));
        ends.map(|(first, end)| first..=end - 1).ok_or_else(|| {
            Error::unsettled(format!("there are too many words of up to {to} letters"))
                .with_help("lower --to")
        })
    }

    /// Whether `--where` lets a legal position be shown.
    #[inline]
    pub fn admits(&self, numbers: &[u64]) -> Result<bool> {
        let Some((condition, text)) = &self.condition else { return self.game.admits(numbers) };
        condition.holds(numbers).map_err(|error| error.locate(text, None))
    }

    /// `None` if the numbers are no legal position.
    pub fn position(&self, numbers: &[u64], tables: &mut Tables) -> Result<Option<Position>> {
        let parts = numbers.chunks(self.width).map(|numbers| self.game.part(numbers, tables));
        let parts = parts.collect::<Result<Option<Vec<_>>>>()?;
        Ok(parts.map(|parts| Position { parts, misere: self.misere }))
    }
}

fn condition_from(text: &str, names: &[String], rules: Option<&Rules>) -> Result<Condition> {
    let Some(rules) = rules else {
        return Ok(Condition::new(&Expr::parse_condition(text, &Scope::new(names))?, names));
    };
    let mut scope = rules.claim_scope();
    scope.numbers.splice(..rules.dimension(), names.iter().cloned());
    Ok(Condition::new(&rules.with_parameters(&Expr::parse_condition(text, &scope)?), names))
}
