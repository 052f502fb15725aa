//! `chart`: the type or value of every position with small numbers.

mod bfile;
mod heat;
mod picture;
mod plot;
mod printer;
mod rows;
mod text;
mod working;

use std::io::Write;
use std::ops::RangeInclusive;

use grundy_core::text::count;
use grundy_core::{Budget, Error, Result};
use grundy_draw::Scene;
use grundy_rulebook::Board;

use crate::analysis::Analyst;
use crate::answer::Content;
use crate::charting::{Cells, Source};
use crate::{Answer, Engine, Format, PositionType, Request};

pub(super) struct Chart {
    pub title: String,
    /// Of the position's numbers.
    pub names: Vec<String>,
    /// If the one number counts off words, their letters.
    words: Option<Board>,
    pub is_impartial: bool,
    /// Whether the rules allow a draw.
    may_draw: bool,
    pub cells: Cells,
    /// How many cells are shown.
    count: usize,
    only: Option<PositionType>,
    is_count_alone: bool,
    is_blank: bool,
    /// One for each cell that is shown.
    working: Option<Vec<working::CellWorking>>,
}

pub(crate) fn answer(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    let chart = Chart::find(engine, request, budget)?;
    Ok(Answer::new(count(chart.count, "position"), chart))
}

impl Chart {
    fn find(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Self> {
        let to = request.to.ok_or_else(|| {
            Error::bad_input("a chart needs its greatest number").with_help("add, say, --to 20")
        })?;
        if to > i64::MAX as u64 {
            return Err(Error::unsettled("a chart's numbers must be below 2^63")
                .with_help("`solve` takes any size"));
        }
        if request.from > to {
            return Err(Error::bad_input(format!(
                "the chart's first number, {}, is past its last, {to}",
                request.from
            ))
            .with_help("exchange --from and --to"));
        }
        let source =
            Source { is_for_students: engine.is_for_students, ..Source::read(engine, request)? };
        Self::of(&source, request, source.range(request.from, to)?, &mut engine.analyst(budget))
    }

    pub fn of(
        source: &Source,
        request: &Request,
        range: RangeInclusive<u64>,
        analyst: &mut Analyst,
    ) -> Result<Self> {
        let cells = source.fill(request, &range, analyst)?;
        let working =
            request.explain.then(|| working::steps(source, &cells, analyst)).transpose()?;
        let first = cells.shown().next().map(|(index, _)| cells.numbers(index));
        let first = first.map(|numbers| source.position(&numbers, analyst.tables)).transpose()?;
        Ok(Self {
            may_draw: first.flatten().is_some_and(|position| position.may_draw()),
            title: source.title.clone(),
            names: source.names.clone(),
            words: source.words.clone(),
            is_impartial: source.is_impartial,
            count: cells.types.iter().filter(|found| found.is_some()).count(),
            cells,
            only: request.charted_type(),
            is_count_alone: request.count,
            is_blank: request.is_blank,
            working,
        })
    }

    /// Whether the game is impartial, and yet some value that is shown is no Grundy value.
    fn has_loopy_values(&self) -> bool {
        let values = self.cells.values.as_ref().filter(|_| self.is_impartial && self.may_draw);
        values.is_some_and(|values| self.cells.shown().any(|(at, _)| values.size(at).is_none()))
    }

    fn word(&self, index: usize) -> Option<String> {
        Some(self.words.as_ref()?.word_text(self.cells.from + index as u64))
    }

    /// A cell's position, shortly: `5`, `(2, 3)` or `AB`.
    fn name(&self, index: usize) -> String {
        match self.word(index) {
            Some(word) if word.is_empty() => "\"\"".to_owned(),
            word => word.unwrap_or_else(|| numbers_text(&self.cells.numbers(index))),
        }
    }
}

impl Content for Chart {
    fn formats(&self) -> Vec<Format> {
        let mut formats = vec![Format::Text, Format::Json, Format::Csv];
        if !self.is_count_alone {
            formats.extend(Format::PICTURES);
            formats.push(Format::Bfile);
        }
        formats
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Json => rows::json(self, out),
            Format::Csv if self.is_count_alone => Ok(writeln!(out, "count\n{}", self.count)?),
            Format::Csv => rows::csv(self, out),
            Format::Bfile => bfile::write(self, out),
            _ if self.is_count_alone => Ok(writeln!(out, "{}", self.count)?),
            _ => text::write(self, out),
        }
    }

    fn scene(&self) -> Result<Scene> {
        picture::scene(self)
    }

    fn is_impartial(&self) -> Option<bool> {
        Some(self.is_impartial)
    }
}

/// `5`, or `(2, 3)`.
fn numbers_text(numbers: &[impl ToString]) -> String {
    let texts: Vec<_> = numbers.iter().map(ToString::to_string).collect();
    if let [only] = &texts[..] { only.clone() } else { format!("({})", texts.join(", ")) }
}
