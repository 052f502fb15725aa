//! Which positions a worksheet is about.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use grundy_core::{Budget, Error, Player, Result};
use grundy_rulebook::parameters::call_text;
use num_traits::ToPrimitive;

use super::sibling;
use crate::analysis::Analyst;
use crate::charting::{Cells, Source};
use crate::commands::chart::Chart;
use crate::family::{Listing, Shape};
use crate::introduction::counts_up;
use crate::position::Position;
use crate::subject::Subject;
use crate::{Command, Engine, Request};

/// How far a rule file's chart goes, by how many numbers a position has.
const CHART_LENGTHS: [u64; 5] = [19, 7, 3, 2, 1];
/// The same where the game counts up, and how far that is followed.
const CLIMB_LENGTHS: [u64; 5] = [39, 10, 3, 2, 1];
const MOST_CLIMBED: usize = 20_000;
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
    /// The one that is played.
    pub start: Option<Position>,
    /// Those with the shortest games first.
    pub positions: Vec<Position>,
    /// Other starts, for a tree where `positions` lead to no small one.
    pub small_starts: Vec<Position>,
}

impl Ground {
    /// `start` is the one that the game is introduced with.
    pub fn of(
        subject: &Subject,
        start: Option<&str>,
        engine: &mut Engine,
        request: &Request,
        budget: &Budget,
    ) -> Result<Self> {
        let Listing { source, shape, .. } = subject.listing();
        let twisted = |position: &str| match subject.twist.is_made_impartial {
            true => format!("impartial({position})"),
            false => position.to_owned(),
        };
        let start = start.filter(|_| request.piles.is_none() || shape.is_none()).map(twisted);
        // The chart of a list needs a length, and nobody could fill in that of a board.
        if let (Some((_, settings)), Some(start), Some(shape)) = (&subject.book, &start, shape) {
            let ground = Self::of_example(start, engine, request, budget)?;
            let name = grundy_calc::join_words(&[&subject.name]);
            let read = |size: &str| {
                let settings = settings.iter().map(|(name, value)| format!("{name}={value}"));
                let call = call_text(&name, std::iter::once(size.to_owned()).chain(settings));
                Some(engine.read(&twisted(&call), request.misere, budget).ok()?.0)
            };
            let sizes = SMALL_BOARDS.into_iter().filter(|_| shape == Shape::Board);
            return Ok(Self { small_starts: sizes.filter_map(read).collect(), ..ground });
        }
        match (Self::of_chart(engine, request, source.is_some(), budget), start) {
            (Ok(ground), Some(start)) if source.is_some() => {
                Ok(Self { start: Some(engine.read(&start, request.misere, budget)?.0), ..ground })
            }
            (Err(error), Some(start))
                if !error.is_limit() && source.is_none() && request.piles.is_none() =>
            {
                Self::of_example(&start, engine, request, budget)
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
        let mut numbers = range(&source, is_rule_file, analyst)?;
        let summit = summit(&source, &numbers, analyst)?;
        if let Some(top) = summit {
            let most = CLIMB_LENGTHS[source.names.len() - 1];
            numbers = (*numbers.start()).max(top.saturating_sub(most))..=top;
        }
        let chart = Chart::of(&source, &asked, numbers, analyst)?;
        let mut cells: Vec<_> =
            chart.cells.shown().map(|(index, _)| chart.cells.numbers(index)).collect();
        cells.sort_by_key(|numbers| numbers.iter().sum::<u64>());
        if summit.is_some() {
            cells.reverse();
        }
        let positions =
            cells.iter().filter_map(|numbers| source.position(numbers, analyst.tables).transpose());
        let positions: Vec<_> = positions.collect::<Result<_>>()?;
        Ok(Self {
            start: positions.get(positions.len() * 2 / 3).cloned(),
            positions,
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
        let (title, start) = (request.subject.clone(), positions.last().cloned());
        Ok(Self { title, is_impartial, chart: None, start, positions, small_starts: Vec::new() })
    }
}

/// If the game counts up, the greatest number that play reaches from its least position in
/// `numbers`. A chart can only be filled in from there down.
fn summit(
    source: &Source,
    numbers: &RangeInclusive<u64>,
    analyst: &mut Analyst,
) -> Result<Option<u64>> {
    let Analyst { tables, arena, budget } = analyst;
    let cells = Cells::new(numbers, source.names.len(), [false; 2], budget)?;
    let mut rising: Vec<_> = (0..cells.types.len()).map(|index| cells.numbers(index)).collect();
    rising.sort_by_key(|numbers| numbers.iter().sum::<u64>());
    let mut start = None;
    for numbers in rising {
        start = source.position(&numbers, tables)?;
        if start.as_ref().map_or(Ok(false), |it| it.has_moves(arena, budget))? {
            break;
        }
    }
    let Some(start) = start else { return Ok(None) };
    if !counts_up(&start, arena, budget)? {
        return Ok(None);
    }
    let (mut pending, mut seen, mut top) = (vec![start.parts[0].clone()], HashSet::new(), 0);
    while let Some(part) = pending.pop() {
        budget.check()?;
        let numbers = part.numbered().into_iter().flat_map(|it| it.numbers());
        top = numbers.map(|it| it.to_u64().unwrap_or(u64::MAX)).fold(top, u64::max);
        if seen.len() > MOST_CLIMBED || top > MOST_CLIMBED as u64 {
            return Ok(None);
        }
        for player in Player::BOTH {
            for option in part.options(player, arena, budget)?.take(MOST_CLIMBED) {
                pending.extend(option?.into_iter().filter(|it| seen.insert(it.clone())));
            }
        }
    }
    Ok(Some(top))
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
