//! What a newcomer to a game needs: its title, its rules in words, and a position to start from.

mod start;
mod title;
mod wording;

use grundy_calc::{GameCall, Kind};
use grundy_core::{Budget, Result};
use grundy_draw::Picture;
use grundy_expr::Argument;
use grundy_rulebook::Rulebook;
use grundy_rulebook::parameters::call_text;
use serde::Serialize;

use crate::Engine;
use crate::family::{Listing, Shape};
use crate::position::Position;
pub(crate) use start::counts_up;
use wording::Wording;

/// For a parameter that has neither a default nor an example. The first that works is taken.
const SAMPLE_NUMBERS: [&str; 8] = ["3", "2", "4", "5", "1", "6", "10", "21"];
const SAMPLE_SETS: [&str; 3] = ["{1, 3, 4}", "{1, 2}", "{2, 4}"];

#[derive(Serialize)]
pub(crate) struct Introduction {
    pub title: String,
    pub words: Wording,
    pub parameters: Vec<Parameter>,
    /// Whether its rule file says `misere`.
    pub misere: bool,
    /// The game's name, with the parameters that it cannot do without, or that were given.
    pub game: String,
    /// A legal position that has moves, if one was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// What its positions look like.
    pub group: Group,
}

#[derive(Clone, Serialize)]
pub(crate) struct Parameter {
    pub name: String,
    kind: ParameterKind,
    /// The one that was given, or else the example's, the default or a sample.
    pub value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<String>,
    /// Whether the value is a sample, which another may replace.
    #[serde(skip)]
    is_sample: bool,
    /// Whether positions must name it.
    #[serde(skip)]
    is_written: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum ParameterKind {
    Number,
    Set,
    Code,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Group {
    Piles,
    Rows,
    Boards,
    Graphs,
    Other,
}

/// A game, and how it is varied.
pub(crate) struct Variation<'a> {
    /// Of the whole family, with no parameter set.
    pub listing: &'a Listing,
    /// The name or the path by which the engine knows it.
    pub name: &'a str,
    /// The parameters that are set.
    pub given: &'a [Argument],
    /// How many piles of a one-number game are played together.
    pub piles: Option<usize>,
}

impl Introduction {
    pub fn of(variation: &Variation, engine: &mut Engine, budget: &Budget) -> Result<Self> {
        let Variation { listing, name, given, .. } = *variation;
        let book = listing.source.as_deref().map(|text| Rulebook::parse(text, None)).transpose()?;
        let example = listing.example.as_deref().and_then(arguments_of);
        let parameters = parameters(listing, book.as_ref(), given, example.as_deref());
        let search = start::Search::new(variation, book.as_ref(), example.as_deref(), budget);
        let found = choices(&parameters).find_map(|chosen| {
            search.find(&chosen, engine).map(|(text, position)| (chosen, text, position))
        });
        let group = group(listing, found.as_ref().map(|(.., position)| position));
        let (parameters, start) = match found {
            Some((chosen, text, _)) => (chosen, Some(text)),
            None => (parameters, None),
        };
        let (title, description) = title::part(listing);
        Ok(Self {
            title,
            words: Wording::of(&description, listing, book.as_ref(), &parameters),
            misere: book.is_some_and(|book| book.misere),
            game: call(name, &[], &parameters),
            parameters,
            start,
            group,
        })
    }

    /// The rules in words, with the parameters' values.
    pub fn rules(&self, misere: bool) -> String {
        let words = if misere { &self.words.misere } else { &self.words.plain };
        let filled = self.parameters.iter().fold(words.clone(), |words, parameter| {
            words.replace(&format!("`{}`", parameter.name), &parameter.value)
        });
        filled.replace('`', "")
    }
}

pub(crate) fn title(listing: &Listing) -> String {
    title::part(listing).0
}

/// The arguments of `text`, if it calls one game. Its name may be one that the game had before.
fn arguments_of(text: &str) -> Option<Vec<Argument>> {
    let name = text.trim().split(['(', ' ']).next()?;
    let node = grundy_calc::parse(text, &|word| word == name).ok()?;
    match node.kind {
        Kind::Game(GameCall { arguments, .. }) => Some(arguments),
        _ => None,
    }
}

fn is_named(argument: &Argument, wanted: &str) -> bool {
    argument.name.as_ref().is_some_and(|(name, _)| name.eq_ignore_ascii_case(wanted))
}

fn parameters(
    listing: &Listing,
    book: Option<&Rulebook>,
    given: &[Argument],
    example: Option<&[Argument]>,
) -> Vec<Parameter> {
    let declared = book.iter().flat_map(|book| &book.parameters).map(|it| {
        let kind = if it.is_set { ParameterKind::Set } else { ParameterKind::Number };
        (it.name.as_str(), kind, it.default.as_ref().map(ToString::to_string))
    });
    let code = listing.has_code.then_some(("code", ParameterKind::Code, None));
    let complete = |(name, kind, default): (&str, ParameterKind, Option<String>)| {
        let mut arguments = given.iter().chain(example.unwrap_or_default());
        let set = arguments.find(|it| is_named(it, name)).map(|it| match it.value() {
            Ok(value) if kind != ParameterKind::Code => value.to_string(),
            _ => it.text.clone(),
        });
        let value = set.or_else(|| default.clone());
        Parameter {
            name: name.to_owned(),
            kind,
            is_sample: value.is_none(),
            is_written: default.is_none() || value != default,
            value: value.unwrap_or_else(|| kind.sample(0)),
            default,
        }
    };
    declared.chain(code).map(complete).collect()
}

impl ParameterKind {
    fn sample(self, index: usize) -> String {
        let samples: &[&str] = if self == Self::Set { &SAMPLE_SETS } else { &SAMPLE_NUMBERS };
        samples[index % samples.len()].to_owned()
    }
}

/// `parameters`, and then the same with other samples, since `where` may refuse the first.
fn choices(parameters: &[Parameter]) -> impl Iterator<Item = Vec<Parameter>> {
    let samples = parameters.iter().filter(|it| it.is_sample).count().min(2);
    (0..SAMPLE_NUMBERS.len().pow(samples as u32)).map(|mut index| {
        let mut chosen = parameters.to_vec();
        for parameter in chosen.iter_mut().filter(|it| it.is_sample) {
            parameter.value = parameter.kind.sample(index % SAMPLE_NUMBERS.len());
            index /= SAMPLE_NUMBERS.len();
        }
        chosen
    })
}

/// The game `name` at the position that `arguments` write.
fn call(name: &str, arguments: &[String], parameters: &[Parameter]) -> String {
    let named = parameters.iter().filter(|it| it.is_written).map(|it| match it.kind {
        ParameterKind::Code => format!("{}=\"{}\"", it.name, it.value),
        _ => format!("{}={}", it.name, it.value),
    });
    call_text(&grundy_calc::join_words(&[name]), arguments.iter().cloned().chain(named))
}

fn group(listing: &Listing, start: Option<&Position>) -> Group {
    let part = start.and_then(|start| start.parts.first());
    match (listing.shape, part.and_then(|part| part.picture(&[]))) {
        (Some(Shape::Word), _) => Group::Rows,
        (Some(Shape::List), _) | (_, Some(Picture::Piles(_))) => Group::Piles,
        (None, Some(Picture::Grid(grid))) if grid.squares.len() == grid.cols => Group::Rows,
        (Some(Shape::Board), _) | (_, Some(Picture::Grid(_) | Picture::Hex(_))) => Group::Boards,
        (_, Some(Picture::Graph(_))) => Group::Graphs,
        _ => Group::Other,
    }
}
