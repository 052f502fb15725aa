//! Which positions a worksheet is about.

use std::ops::RangeInclusive;

use grundy_core::{Budget, Error, Player, Result};
use grundy_rulebook::parameters::call_text;

use super::sibling;
use crate::analysis::Analyst;
use crate::charting::{Cells, Source};
use crate::commands::chart::Chart;
use crate::family::{Listing, Shape};
use crate::position::Position;
use crate::subject::Subject;
use crate::{Command, Engine, Request};

/// How far a rule file's chart goes, by how many numbers a position has.
const CHART_LENGTHS: [u64; 5] = [19, 7, 3, 2, 1];
const BOARD_CHART_LENGTH: u64 = 4;
const SMALL_BOARDS: [&str; 3] = ["1, 3", "1, 4", "2, 2"];
/// Where no position is small, the least is looked for this far.
const PROBE_ENDS: [u64; 5] = [2000, 120, 30, 12, 7];

/// An example is played out for at most so many moves.
const MOST_PLAYED: usize = 200;

pub(super) struct Ground {
    pub title: String,
    pub is_impartial: bool,
    /// `None` if a position is a picture, and not numbers.
    pub chart: Option<Chart>,
    /// The smallest first.
    pub positions: Vec<Position>,
    /// Other starts, for a tree where `positions` lead to no small one.
    pub small_starts: Vec<Position>,
}

impl Ground {
    pub fn of(
        subject: &Subject,
        engine: &mut Engine,
        request: &Request,
        budget: &Budget,
    ) -> Result<Self> {
        let Listing { source, shape, example, sample, .. } = subject.listing();
        let twisted = |example: String| match subject.twist.is_made_impartial {
            true => format!("impartial({example})"),
            false => example,
        };
        // The chart of a list needs a length, and nobody could fill in that of a board.
        if let Some((_, settings)) =
            subject.book.as_ref().filter(|_| shape.is_some() && request.piles.is_none())
        {
            let arguments = example.as_deref().and_then(positional_arguments).or(sample.as_deref());
            let name = grundy_calc::join_words(&[&subject.name]);
            let call = |arguments: Option<&str>| {
                let settings = settings.iter().map(|(name, value)| format!("{name}={value}"));
                twisted(call_text(&name, arguments.map(str::to_owned).into_iter().chain(settings)))
            };
            let ground = Self::of_example(&call(arguments), engine, request, budget)?;
            let sizes = SMALL_BOARDS.into_iter().filter(|_| matches!(shape, Some(Shape::Board)));
            let read = |size| Some(engine.read(&call(Some(size)), request.misere, budget).ok()?.0);
            return Ok(Self { small_starts: sizes.filter_map(read).collect(), ..ground });
        }
        let example = example.filter(|_| source.is_none() && request.piles.is_none());
        match (Self::of_chart(engine, request, source.is_some(), budget), example) {
            (Err(error), Some(example)) if !error.is_limit() => {
                Self::of_example(&twisted(example), engine, request, budget)
            }
            (ground, _) => ground,
        }
    }

    /// The positions of a chart that fits on the page.
    pub fn of_chart(
        engine: &mut Engine,
        request: &Request,
        is_rule_file: bool,
        budget: &Budget,
    ) -> Result<Self> {
        let is_blank = !request.answers;
        let asked = Request { is_blank, ..sibling(request, Command::Chart, &request.subject) };
        let source = Source::read(engine, &asked)?;
        let analyst = &mut engine.analyst(budget);
        let chart = Chart::of(&source, &asked, range(&source, is_rule_file, analyst)?, analyst)?;
        let mut cells: Vec<_> =
            chart.cells.shown().map(|(index, _)| chart.cells.numbers(index)).collect();
        cells.sort_by_key(|numbers| numbers.iter().sum::<u64>());
        let positions =
            cells.iter().filter_map(|numbers| source.position(numbers, analyst.tables).transpose());
        Ok(Self {
            positions: positions.collect::<Result<_>>()?,
            title: source.title,
            is_impartial: source.is_impartial,
            chart: Some(chart),
            small_starts: Vec::new(),
        })
    }

    /// The positions of one game that starts from `example`.
    fn of_example(
        example: &str,
        engine: &mut Engine,
        request: &Request,
        budget: &Budget,
    ) -> Result<Self> {
        let (start, _) = engine.read(example, request.misere, budget)?;
        let (is_impartial, mut positions) = (start.is_impartial(), vec![start]);
        for player in Player::BOTH.into_iter().cycle().take(MOST_PLAYED) {
            let most = if positions[0].may_be_endless() { MOST_PLAYED } else { 1 };
            let (moves, _) = positions[0].some_moves(player, most, &mut engine.arena, budget)?;
            // A game that ends by a blunder has no small trees.
            let careful = engine.analyst(budget).heed_endings(&positions[0], player)?;
            let mut moves = careful.map(|(made, _)| made).into_iter().chain(moves);
            let Some(made) = moves.find(|made| !positions.contains(&made.to)) else { break };
            positions.insert(0, made.to);
        }
        let title = request.subject.clone();
        Ok(Self { title, is_impartial, chart: None, positions, small_starts: Vec::new() })
    }
}

/// What stands in the brackets of `example`, before its parameters.
fn positional_arguments(example: &str) -> Option<&str> {
    let inside = example.split_once('(')?.1.strip_suffix(')')?;
    let end = inside.find('=').and_then(|at| inside[..at].rfind(','));
    Some(&inside[..end.unwrap_or(inside.len())])
}

/// The numbers of a chart that fits on the page, and starts where the positions do.
fn range(
    source: &Source,
    is_rule_file: bool,
    analyst: &mut Analyst,
) -> Result<RangeInclusive<u64>> {
    let width = source.names.len();
    let &length = CHART_LENGTHS.get(width - 1).ok_or_else(|| {
        let most = CHART_LENGTHS.len();
        Error::unsettled(format!("a sheet has room for positions of at most {most} numbers"))
    })?;
    let length = if is_rule_file || width == 1 { length } else { length.min(BOARD_CHART_LENGTH) };
    let from = match least_number(source, length, analyst)? {
        Some(from) => from,
        None => least_number(source, PROBE_ENDS[width - 1], analyst)?
            .ok_or_else(|| Error::unsettled("no position is small enough for a sheet"))?,
    };
    let from = if from <= 1 { 0 } else { from };
    Ok(from..=from + length)
}

/// The least number in any legal position with numbers up to `to`. None is solved.
fn least_number(source: &Source, to: u64, analyst: &mut Analyst) -> Result<Option<u64>> {
    let cells = Cells::new(&(0..=to), source.names.len(), [false; 2], analyst.budget)?;
    let mut least = None;
    for numbers in (0..cells.types.len()).map(|index| cells.numbers(index)) {
        analyst.budget.check()?;
        if source.position(&numbers, analyst.tables)?.is_some() {
            least = numbers.into_iter().chain(least).min();
        }
    }
    Ok(least)
}
