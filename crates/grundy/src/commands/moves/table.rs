//! What a page needs to draw a position, and to let every move be clicked.

use std::collections::HashSet;
use std::time::Duration;

use grundy_core::{Budget, Player, Result};
use grundy_values::Arena;
use num_bigint::BigInt;
use num_traits::Zero;
use serde_json::{Value, json};

use super::{MOST_MOVES, Moves};
use crate::Move;
use crate::part::{Part, PartMove};
use crate::position::{Position, PositionMove};

/// The moves may take this much of a reply, at about so much for each besides its texts.
const MOST_BYTES: usize = 6 << 20;
const BYTES_OF_A_MOVE: usize = 80;
/// No screen holds a larger pile, or more parts.
const MOST_CHIPS: usize = 1000;
const MOST_PARTS: usize = 2000;
/// A pile that is large enough to show how its game splits piles.
const SAMPLE_PILE: usize = 12;
const SAMPLE_TIME: Duration = Duration::from_millis(200);

/// `null` if they are too many.
pub(super) fn parts(position: &Position, arena: &mut Arena, budget: &Budget) -> Result<Value> {
    if position.parts.len() > MOST_PARTS {
        return Ok(Value::Null);
    }
    let (mut drawn, mut is_row) = (Vec::new(), false);
    for (index, part) in position.parts.iter().enumerate() {
        let before = index.checked_sub(1).and_then(|index| position.parts[index].numbered());
        let is_alike = before.is_some_and(|before| before.is_of_game_with(part));
        if !is_alike {
            is_row = is_row_of_pins(part, arena, budget).unwrap_or(false);
        }
        let fields = part.fields();
        drawn.push(json!({
            "text": part.text(arena, budget)?,
            "negated": part.is_negated(),
            "like_previous": is_alike,
            "pins": is_row,
            "picture": fields.is_empty().then(|| part.picture(&[])),
            "fields": fields,
        }));
    }
    Ok(drawn.into())
}

/// Whether it is a pile of a game whose moves may take from the middle.
fn is_row_of_pins(part: &Part, arena: &mut Arena, budget: &Budget) -> Option<bool> {
    let sample = part.numbered().filter(|it| it.numbers().len() == 1)?.at(vec![SAMPLE_PILE.into()]);
    let takes_from_middle = |pieces: Vec<Part>| {
        let sizes = pieces.iter().filter_map(|piece| piece.numbered()?.numbers().first());
        sizes.clone().filter(|size| !size.is_zero()).count() > 1
            && sizes.sum::<BigInt>() < SAMPLE_PILE.into()
    };
    let options =
        sample.options(Player::Left, arena, &budget.clone().with_time(SAMPLE_TIME)).ok()?;
    Some(options.take(SAMPLE_PILE * SAMPLE_PILE).map_while(Result::ok).any(takes_from_middle))
}

pub(super) fn moves(
    position: &Position,
    player: Player,
    arena: &mut Arena,
    budget: &Budget,
) -> Result<Moves> {
    let mut moves = Moves::none();
    let mut bytes = 0;
    for (index, part) in position.parts.iter().enumerate() {
        let numbers = part.numbered().map_or(&[][..], |it| it.numbers());
        let is_drawn = numbers.iter().all(|number| *number <= MOST_CHIPS.into());
        let (mut own, first) = (part.moves(player, arena, budget)?, moves.made.len());
        for made in own.by_ref().take(if is_drawn { usize::MAX } else { MOST_MOVES }) {
            budget.check()?;
            bytes += moves.add(making(position, index, made?), arena, budget)?;
            if bytes > MOST_BYTES {
                return Ok(Moves { is_complete: false, ..moves });
            }
        }
        moves.is_complete &= own.next().transpose()?.is_none();
        for mirrored in mirror_images(position, &moves.made[first..]) {
            bytes += moves.add(mirrored, arena, budget)?;
        }
    }
    Ok(moves)
}

/// On a page, a part goes by its place in the picture, and not by its notation.
fn making(position: &Position, index: usize, made: PartMove) -> PositionMove {
    let (part, place) = (&position.parts[index], index + 1);
    let is_alike = |other| part.numbered().is_some_and(|own| own.is_of_game_with(other));
    let has_twin = position.parts.iter().filter(|other| *other == part).nth(1).is_some();
    let words = match position.parts.iter().all(is_alike) {
        false if position.parts.len() > 1 => format!("in part {place}, {}", made.words),
        true if has_twin && position.is_piles() => format!("{} (pile {place})", made.words),
        true if has_twin => format!("{} (piece {place})", made.words),
        _ => made.words,
    };
    PositionMove { words, part: index, cells: made.cells, to: position.replacing(index, &made.to) }
}

/// Rules mostly list a split one way round. These leave the same pieces the other way round.
fn mirror_images(from: &Position, moves: &[PositionMove]) -> Vec<PositionMove> {
    let splits = moves.iter().filter(|made| made.places_left(from).len() > 1);
    let pieces = |made: &PositionMove| made.to.parts[made.places_left(from)].to_vec();
    let listed: HashSet<_> = splits.clone().map(pieces).collect();
    let mirrored = splits.filter(|made| from.parts[made.part].numbered().is_some()).map(|made| {
        let mut mirrored = made.clone();
        mirrored.to.parts[made.places_left(from)].reverse();
        mirrored
    });
    mirrored.filter(|made| !listed.contains(&pieces(made))).collect()
}

impl Moves {
    /// Gives about the bytes that it adds to a reply.
    pub(super) fn add(
        &mut self,
        made: PositionMove,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<usize> {
        let listed = Move::of(&made, arena, budget)?;
        let bytes = listed.words.len() + listed.to.len() + BYTES_OF_A_MOVE;
        self.listed.push(listed);
        self.made.push(made);
        Ok(bytes)
    }
}
