//! The chart of such a rule file: its starts.

use std::sync::Arc;

use grundy_core::Result;
use grundy_expr::term::{Datum, Term};
use grundy_rulebook::Axes;

use super::BookGame;
use crate::analysis::Tables;
use crate::charting::{Charted, NumbersTest, Source, VALUE};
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
        value_test: None,
        is_for_students: false,
        game: Box::new(Starts { condition: condition.transpose()?, of, axes }),
    })
}

impl Charted for Starts {
    fn part(&self, numbers: &[u64], _: &mut Tables) -> Result<Option<Part>> {
        self.of.game.start_at(numbers)?.map(|state| self.of.part(state)).transpose()
    }

    fn value_test(&self, text: &str) -> Result<Option<NumbersTest>> {
        // The value is read as one more number of a start. A word's place in the count has no name.
        let mut named =
            Axes { width: self.axes.width + 1, counts_words: false, ..self.axes.clone() };
        if self.axes.counts_words {
            named.names.iter_mut().for_each(|name| name.insert_str(0, "..."));
        }
        named.names.push(VALUE.to_owned());
        let condition = Some((self.of.game.book().condition(text, &named)?, text.to_owned()));
        let starts = Self { of: self.of.clone(), axes: self.axes.clone(), condition };
        Ok(Some(Box::new(move |numbers| starts.admits(numbers))))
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
