//! `chart --explain`: how each cell follows from the cells that it moves to.

use grundy_core::{Error, Outcome, Player, Result};
use num_bigint::BigInt;
use serde::Serialize;

use super::numbers_text;
use crate::analysis::Analyst;
use crate::charting::{Cells, Source, value_text};
use crate::position::Position;

const MOST_CELLS: usize = 5000;
const MOST_MOVES: usize = 1000;

#[derive(Serialize)]
pub(super) struct CellWorking {
    pub position: String,
    pub left: Vec<Target>,
    pub right: Vec<Target>,
    pub reason: String,
}

/// A position that a cell moves to.
#[derive(Clone, Serialize)]
pub(super) struct Target {
    /// As a chart names it: `5`, `(2, 3)` or `(1, 2) + (1, 1)`.
    pub label: String,
    #[serde(rename = "type")]
    pub outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
}

pub(super) fn steps(
    source: &Source,
    cells: &Cells,
    analyst: &mut Analyst,
) -> Result<Vec<CellWorking>> {
    if cells.shown().nth(MOST_CELLS).is_some() {
        return Err(Error::unsettled(format!(
            "--explain works through at most {MOST_CELLS} positions"
        ))
        .with_help("lower --to"));
    }
    let mut steps = Vec::new();
    for (index, outcome) in cells.shown() {
        let Some(position) = source.position(&cells.numbers(index), analyst.tables)? else {
            continue;
        };
        let value = cells.values.as_ref().map(|values| values.text(index));
        let mut side = |player| targets(source, &position, player, value.is_some(), analyst);
        let left = side(Player::Left)?;
        let right = if source.is_impartial { left.clone() } else { side(Player::Right)? };
        let reason = match value {
            Some(value) if source.is_impartial => mex(&left, &value),
            Some(value) => format!(
                "{{{} | {}}} = {value}",
                values(&left).join(", "),
                values(&right).join(", ")
            ),
            None if source.is_impartial => impartial_reason(&left, outcome),
            None => partizan_reason([&left, &right], outcome),
        };
        let position = position.text(analyst.arena, analyst.budget)?;
        steps.push(CellWorking { position, left, right, reason });
    }
    Ok(steps)
}

fn targets(
    source: &Source,
    from: &Position,
    player: Player,
    has_values: bool,
    analyst: &mut Analyst,
) -> Result<Vec<Target>> {
    let moves = from.distinct_moves(player, MOST_MOVES, analyst.arena, analyst.budget)?;
    let target = |to: Position| {
        let value = has_values.then(|| {
            let value = analyst.value(&to.parts)?;
            value_text(value, source.is_impartial, analyst.arena, analyst.budget)
        });
        Ok(Target {
            value: value.transpose()?,
            outcome: analyst.outcome(&to)?,
            label: label(&to, from, analyst)?,
        })
    };
    moves.into_iter().map(|made| made.to).map(target).collect()
}

fn label(to: &Position, from: &Position, analyst: &mut Analyst) -> Result<String> {
    match (to.of_one_game(), &from.parts[..]) {
        (Some((_, parts)), [_]) => {
            Ok(parts.iter().map(|part| numbers_text(part)).collect::<Vec<_>>().join(" + "))
        }
        (Some((_, parts)), _) => Ok(numbers_text(&parts.concat() as &[BigInt])),
        _ => to.text(analyst.arena, analyst.budget),
    }
}

fn values(targets: &[Target]) -> Vec<&str> {
    targets.iter().filter_map(|target| target.value.as_deref()).collect()
}

fn mex(targets: &[Target], value: &str) -> String {
    let mut seen = values(targets);
    seen.sort_by_key(|digits| (digits.len(), *digits));
    seen.dedup();
    format!("mex{{{}}} = {value}", seen.join(", "))
}

fn impartial_reason(targets: &[Target], outcome: Outcome) -> String {
    match targets.iter().find(|target| target.outcome == Outcome::Previous) {
        Some(target) => format!("{} is P, so N", target.label),
        None if targets.is_empty() => format!("there is no move, so {outcome}"),
        None => "every move leads to N, so P".to_owned(),
    }
}

fn partizan_reason(sides: [&[Target]; 2], outcome: Outcome) -> String {
    let [left, right] = Player::BOTH.map(|player| {
        let (side, letter) = (sides[player as usize], &player.to_string()[..1]);
        match side.iter().find(|target| !target.outcome.first_wins(player.opponent())) {
            Some(target) => format!("{player} wins by moving to {}", target.label),
            None if side.is_empty() => format!("{player} has no move"),
            None => format!("no {player} option is {letter} or P"),
        }
    });
    format!("{left}, and {right}, so {outcome}")
}
