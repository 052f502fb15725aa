//! What a game's name stands for: all its positions, and how they are read.

use std::path::Path;
use std::sync::Arc;

use grundy_calc::GameCall;
use grundy_core::{Error, Player, Result, Span};
use grundy_kernel::LibraryGame;
use grundy_rulebook::parameters::Setting;
use grundy_rulebook::{Parameter, Rulebook};
use grundy_rules::Rules;
use serde::Serialize;

use crate::analysis::Tables;
use crate::catalogue::Catalogue;
use crate::charting::{Charted, Source};
use crate::part::Part;
use crate::subject::Subject;

pub(crate) trait Family: Send + Sync {
    fn listing(&self) -> Listing;

    /// The position that `call`, which stands at `span`, writes.
    fn position(
        &self,
        call: &GameCall,
        span: Span,
        twist: Twist,
        tables: &mut Tables,
    ) -> Result<Written>;

    /// The position in a file of the game's own, if `path` names one.
    fn read_record(&self, _path: &Path, _: &Catalogue) -> Result<Option<Written>> {
        Ok(None)
    }

    /// The game as a rule file, with the parameters that `call` sets. The prover needs it.
    fn rules(&self, _call: &GameCall) -> Result<Option<Rules>> {
        Ok(None)
    }

    /// Or as a rule file of any other kind, with the parameters that `call` sets.
    fn rulebook(&self, _call: &GameCall) -> Result<Option<(Arc<Rulebook>, Vec<Setting>)>> {
        Ok(None)
    }

    /// Otherwise, a rule file with the same moves on every grid.
    fn on_grids(&self) -> Option<Arc<Rulebook>> {
        None
    }

    /// Or the library's theorem about it in normal play.
    fn theorem(&self) -> Option<LibraryGame> {
        None
    }

    /// Whether two numbers would be its rows and columns.
    fn is_sized_as_board(&self) -> bool {
        false
    }

    /// Its chart for `--piles` and `--where`, if its numbers are not just its arguments.
    fn chart(
        &self,
        _: &Subject,
        _piles: Option<usize>,
        _condition: Option<&str>,
        _: &mut Tables,
    ) -> Result<Option<Source>> {
        Ok(None)
    }

    /// Its own way to a chart. By default, each cell is read and solved like any position.
    fn charted(&self, _: &Subject, _: &mut Tables) -> Result<Option<Box<dyn Charted>>> {
        Ok(None)
    }
}

/// How what stands around a game changes its play.
#[derive(Clone, Copy, Default)]
pub(crate) struct Twist {
    pub is_negated: bool,
    pub is_made_impartial: bool,
    /// Whether `--misere` was given.
    pub misere: bool,
}

/// A position as it was read, with all else that its text tells.
#[derive(Default)]
pub(crate) struct Written {
    pub parts: Vec<Part>,
    /// Whether the game's own rules are misère.
    pub misere: bool,
    pub to_move: Option<Player>,
    /// Why it cannot be part of a sum or of another game.
    pub stands_alone: Option<Error>,
    /// Whether that also rules out −G and `impartial(G)`.
    pub refuses_twists: bool,
}

impl From<Part> for Written {
    fn from(part: Part) -> Self {
        Self { parts: vec![part], ..Self::default() }
    }
}

/// A game, as `grundy games` lists it.
#[derive(Default, Serialize)]
pub(crate) struct Listing {
    pub name: String,
    /// What its positions are written with.
    pub takes: String,
    pub rules: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub impartial: Option<bool>,
    /// Its rule file, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Of a rule file that is not about a few numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    /// If such a file has no example, the arguments of some position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<String>,
    /// Whether its rule file ends it by a goal or a draw.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_endings: bool,
    /// Whether its rules come from a parameter `code`.
    #[serde(skip)]
    pub has_code: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shape {
    List,
    Word,
    Board,
}

impl Listing {
    pub fn built_in(name: &str, takes: &str, rules: &str, example: &str, impartial: bool) -> Self {
        Self {
            name: name.to_owned(),
            takes: takes.to_owned(),
            rules: rules.to_owned(),
            example: Some(example.to_owned()),
            impartial: Some(impartial),
            ..Self::default()
        }
    }

    pub fn takes(position: String, parameters: &[Parameter]) -> String {
        parameters.iter().fold(position, |takes, Parameter { name, default, .. }| {
            format!(
                "{takes}, {name}={}",
                default.as_ref().map(ToString::to_string).unwrap_or_default()
            )
        })
    }

    pub fn of_rules(rules: &Rules) -> Self {
        Self {
            takes: Self::takes(rules.position.join(", "), &rules.parameters),
            impartial: Some(rules.is_impartial()),
            source: Some(rules.text.to_string()),
            name: rules.name.clone(),
            rules: rules.description.clone(),
            example: rules.example.clone(),
            ..Self::default()
        }
    }

    /// The lines of its rule file, without comments.
    pub fn statements(&self) -> impl Iterator<Item = &str> {
        let lines = self.source.iter().flat_map(|source| source.lines());
        lines.filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
    }
}
