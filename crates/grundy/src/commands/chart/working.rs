//! `chart --explain`: how each cell follows from the cells that it moves to.

use grundy_core::{Error, Player, Result};
use num_bigint::BigInt;
use serde::Serialize;

use super::numbers_text;
use crate::analysis::Analyst;
use crate::answer::with_accents;
use crate::charting::{Cells, Source, value_text};
use crate::position::{Position, PositionMove};
use crate::{PositionType, Verdict};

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
    /// As the reason names it.
    pub words: String,
    #[serde(rename = "type")]
    pub position_type: PositionType,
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
            "a chart with its working has at most {MOST_CELLS} positions, and this one has more"
        ))
        .with_help("choose a smaller chart; lower --to, or leave out --explain"));
    }
    let mut steps = Vec::new();
    for (index, found) in cells.shown() {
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
            None if source.is_impartial => impartial_reason(&position, &left, found)?,
            None => partizan_reason(&position, [&left, &right], found)?,
        };
        let reason = if source.is_for_students { with_accents(&reason) } else { reason };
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
    let Analyst { arena, budget, .. } = analyst;
    let mut moves = from.distinct_moves(player, MOST_MOVES, arena, budget)?;
    if source.is_for_students && from.is_piles() {
        // Each cell that is moved to gets a ring, and (2, 3) and (3, 2) are two cells.
        moves = from.some_moves(player, MOST_MOVES, arena, budget)?.0;
    }
    let target = |made: PositionMove| {
        let (to, label) = (&made.to, label(&made.to, from, analyst)?);
        let words = match to.of_one_game() {
            None if source.is_for_students => in_words(&made, analyst)?,
            _ => label.clone(),
        };
        let value = has_values.then(|| {
            let value = analyst.loopy_value(&to.parts)?;
            match value.as_short() {
                Some(short) => {
                    value_text(short, source.is_impartial, analyst.arena, analyst.budget)
                }
                None => analyst.algebra(|it| it.text(value)),
            }
        });
        Ok(Target {
            value: value.transpose()?,
            position_type: analyst.position_type(to)?,
            label,
            words,
        })
    };
    moves.into_iter().map(target).collect()
}

/// A board is more easily told by the move that leads to it.
fn in_words(made: &PositionMove, analyst: &mut Analyst) -> Result<String> {
    match made.to.parts.iter().all(|part| part.fields().is_empty()) {
        true => Ok(format!("the position after “{}”", made.words)),
        false => Ok(format!("the position with {}", made.to.words(analyst.arena, analyst.budget)?)),
    }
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
    // With cycles, a value need not be a Grundy value, and the rule of the mex fails.
    match seen.iter().chain([&value]).all(|text| text.bytes().all(|it| it.is_ascii_digit())) {
        true => format!("mex{{{}}} = {value}", seen.join(", ")),
        false => {
            format!("the moves lead to {}; with the cycles, that makes {value}", seen.join(", "))
        }
    }
}

fn impartial_reason(
    position: &Position,
    targets: &[Target],
    found: PositionType,
) -> Result<String> {
    let of_type = |wanted| targets.iter().find(|target| target.position_type == wanted);
    Ok(match (of_type(PositionType::P), of_type(PositionType::D)) {
        (Some(target), _) => format!("{} is P, so N", target.words),
        (_, Some(target)) => format!("no move leads to P, but {} is D, so D", target.words),
        _ if targets.is_empty() => {
            let ending = position.ending_words(Player::Left)?;
            format!("{}, so {found}", ending.as_deref().unwrap_or("there is no move"))
        }
        _ => "every move leads to N, so P".to_owned(),
    })
}

fn partizan_reason(
    position: &Position,
    sides: [&[Target]; 2],
    found: PositionType,
) -> Result<String> {
    let has_draws = sides.iter().copied().flatten().any(|target| target.position_type.has_draw());
    let clause = |player: Player| -> Result<String> {
        let (side, letter) = (sides[player as usize], &player.to_string()[..1]);
        let verdict = found.first(player);
        let best = side.iter().find(|target| target.position_type.for_mover(player) == verdict);
        Ok(match (best, verdict) {
            (None, _) => {
                position.ending_words(player)?.unwrap_or_else(|| format!("{player} has no move"))
            }
            (Some(target), Verdict::Win) => format!("{player} wins by moving to {}", target.words),
            (Some(target), Verdict::Draw) => {
                format!("{player} cannot win but draws by moving to {}", target.words)
            }
            _ if has_draws => format!("every {player} move loses"),
            _ => format!("no {player} option is {letter} or P"),
        })
    };
    let mut clauses = vec![clause(Player::Left)?, clause(Player::Right)?];
    clauses.dedup();
    Ok(format!("{}, so {found}", clauses.join(", and ")))
}
