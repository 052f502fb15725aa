//! Which positions a worksheet is about.

use grundy_core::{Budget, Error, Player, Result};
use serde_json::Value;

use super::sibling;
use crate::commands::chart;
use crate::subject::Subject;
use crate::{Command, Engine, Request};

/// How far a rule file's chart goes, by how many numbers a position has.
const CHART_LENGTHS: [u64; 5] = [19, 7, 3, 2, 1];
const BOARD_CHART_LENGTH: u64 = 4;
/// Where no position is small, the least is looked for this far.
const PROBE_ENDS: [u64; 5] = [2000, 120, 30, 12, 7];

pub(super) struct Ground {
    pub title: String,
    pub is_impartial: bool,
    /// `None` if a position is a picture, and not numbers.
    pub charting: Option<Request>,
    /// How many numbers a position has.
    pub width: usize,
    /// The smallest first.
    pub positions: Vec<String>,
}

fn cells(chart: &Value) -> impl Iterator<Item = &Value> {
    chart["cells"].as_array().into_iter().flatten()
}

fn numbers(cell: &Value) -> impl Iterator<Item = u64> {
    cell["at"].as_array().into_iter().flatten().filter_map(Value::as_u64)
}

/// The request for a chart that fits on the page, and how many numbers it has.
pub(super) fn charting(
    engine: &mut Engine,
    request: &Request,
    is_rule_file: bool,
    budget: &Budget,
) -> Result<(Request, usize)> {
    let asked = sibling(request, Command::Chart, &request.subject);
    let width = chart::names(engine, &asked)?.len();
    let &length = CHART_LENGTHS.get(width - 1).ok_or_else(|| {
        let most = CHART_LENGTHS.len();
        Error::unsettled(format!("a sheet has room for positions of at most {most} numbers"))
    })?;
    let length = if is_rule_file || width == 1 { length } else { length.min(BOARD_CHART_LENGTH) };
    let mut least = |to| -> Result<Option<u64>> {
        let chart = chart::answer(engine, &Request { to: Some(to), ..asked.clone() }, budget)?;
        Ok(cells(&chart.json()?).flat_map(numbers).min())
    };
    let from = match least(length)? {
        Some(from) => from,
        None => least(PROBE_ENDS[width - 1])?
            .ok_or_else(|| Error::unsettled("no position is small enough for a sheet"))?,
    };
    let from = if from <= 1 { 0 } else { from };
    Ok((Request { from, to: Some(from + length), ..asked }, width))
}

impl Ground {
    pub fn of(
        subject: &Subject,
        engine: &mut Engine,
        request: &Request,
        budget: &Budget,
    ) -> Result<Self> {
        let is_rule_file = subject.rules.is_some();
        let (charting, width) = match (
            charting(engine, request, is_rule_file, budget),
            subject.listing().example.filter(|_| !is_rule_file),
        ) {
            (Err(error), Some(example)) if !error.is_limit() && request.piles.is_none() => {
                let example = match subject.twist.is_made_impartial {
                    true => format!("impartial({example})"),
                    false => example,
                };
                return Self::of_example(&example, engine, request, budget);
            }
            (result, _) => result?,
        };
        let working = Request { explain: true, ..charting.clone() };
        let chart = chart::answer(engine, &working, budget)?.json()?;
        let mut starts: Vec<&Value> = cells(&chart).collect();
        starts.sort_by_key(|cell| numbers(cell).sum::<u64>());
        let positions = starts.iter().filter_map(|cell| cell["working"]["position"].as_str());
        Ok(Self {
            title: chart["game"].as_str().unwrap_or_default().to_owned(),
            is_impartial: chart["impartial"] == true,
            charting: Some(charting),
            width,
            positions: positions.map(str::to_owned).collect(),
        })
    }

    /// The positions of one game that starts from `example`.
    fn of_example(
        example: &str,
        engine: &mut Engine,
        request: &Request,
        budget: &Budget,
    ) -> Result<Self> {
        let (mut position, _) = engine.read(example, request.misere, budget)?;
        let (arena, mut positions) = (&mut engine.arena, Vec::new());
        let is_impartial = position.is_impartial();
        for player in Player::BOTH.into_iter().cycle() {
            positions.insert(0, position.text(arena, budget)?);
            let Some(made) = position.some_moves(player, 1, arena, budget)?.0.pop() else { break };
            position = made.to;
        }
        Ok(Self {
            title: request.subject.clone(),
            is_impartial,
            charting: None,
            width: 0,
            positions,
        })
    }
}
