//! What the catalogue says of each game.

use grundy_core::text::fold_name;
use grundy_core::{Result, Span};
use grundy_expr::Argument;
use grundy_search::Board;

use crate::CATALOGUE;
use crate::call::Call;
use crate::grid::{self, GridGame};

/// A game of the catalogue.
pub struct Entry {
    pub name: &'static str,
    /// In a sentence or two.
    pub rules: &'static str,
    /// What its arguments are: completes "`name` takes …".
    pub takes: &'static str,
    /// A position that is quickly solved.
    pub example: &'static str,
    pub is_impartial: bool,
    /// A rule file with the same moves on every grid, for the prover.
    pub on_grids: Option<&'static str>,
    pub(crate) constructor: fn(&Call) -> Result<Board>,
}

impl Entry {
    pub(crate) const fn on_grid<G: GridGame<N>, const N: usize>(
        rules: &'static str,
        example: &'static str,
    ) -> Self {
        let (name, takes, is_impartial) = (G::NAME, G::TAKES, G::IS_IMPARTIAL);
        Self {
            name,
            rules,
            takes,
            example,
            is_impartial,
            on_grids: None,
            constructor: grid::build::<G, N>,
        }
    }

    pub(crate) const fn with_rule_file(self, text: &'static str) -> Self {
        Self { on_grids: Some(text), ..self }
    }

    /// The position `name(arguments)`, which stands at `span`. Errors point
    /// into the text in which the spans were counted.
    pub fn build(&self, arguments: &[Argument], span: Span) -> Result<Board> {
        Argument::refuse_names(arguments)?;
        (self.constructor)(&Call { entry: self, arguments, span })
    }
}

/// The game called `name`, whatever its case, `-` and `_`.
pub fn find(name: &str) -> Option<&'static Entry> {
    let name = fold_name(name);
    CATALOGUE.iter().find(|entry| fold_name(entry.name) == name)
}
