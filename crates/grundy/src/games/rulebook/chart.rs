//! The chart of such a rule file: its starts.

use std::sync::Arc;

use grundy_core::Result;
use grundy_expr::term::{Datum, Term};
use grundy_rulebook::Axes;

use super::BookGame;
use crate::analysis::Tables;
use crate::charting::{Charted, Source};
use crate::part::Part;
use crate::subject::Subject;

struct Starts {
    of: Arc<BookGame>,
    axes: Axes,
    /// That of `--where`, with its text.
    condition: Option<(Term, String)>,
}

pub(super) fn source(
    of: Arc<BookGame>,
    subject: &Subject,
    piles: Option<usize>,
    condition: Option<&str>,
) -> Result<Source> {
    let book = of.game.book();
    let axes = book.axes(piles)?;
    let condition = condition
        .map(|text| Ok::<_, grundy_core::Error>((book.condition(text, &axes)?, text.to_owned())));
    Ok(Source {
        title: of.twisted(of.game.call(&book.name, Vec::new())),
        names: axes.names.clone(),
        width: axes.width,
        words: book.board().filter(|_| axes.counts_words).cloned(),
        misere: subject.is_misere(),
        is_impartial: of.is_impartial,
        condition: None,
        is_for_students: false,
        game: Box::new(Starts { condition: condition.transpose()?, of, axes }),
    })
}

impl Charted for Starts {
    fn part(&self, numbers: &[u64], _: &mut Tables) -> Result<Option<Part>> {
        self.of.game.start_at(numbers)?.map(|state| self.of.part(state)).transpose()
    }

    fn admits(&self, numbers: &[u64]) -> Result<bool> {
        let (Some((condition, text)), game) = (&self.condition, &self.of.game) else {
            return Ok(true);
        };
        let Some(state) = game.start_at(&numbers[..self.axes.width])? else { return Ok(false) };
        let value = game
            .value_about(condition, &state, numbers)
            .map_err(|error| error.locate(text, None))?;
        Ok(value == Datum::Truth(true))
    }
}
