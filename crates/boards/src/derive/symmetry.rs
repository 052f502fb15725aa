//! The turns, mirror images and exchanges of letters that leave the rules as they are.
//!
//! If the rules are the same everywhere, patterns are compared by their shapes, and a
//! symmetry serves any part of the board. Otherwise they are compared in every place that
//! they can have, and it serves the whole board.

use grundy_core::Player;
use grundy_games::Symmetry;

use super::Relettering;
use crate::description::{
    Cell, Condition, Description, Ending, Letter, Letters, Place, Rewrite, WALL, holds, origins,
    sorted,
};

/// Makes a position its negative: Left's moves and goals become Right's.
#[derive(Clone, Copy, PartialEq)]
pub struct Exchange {
    /// Its number, as for [`Symmetry`].
    pub image: u32,
    pub letters: Relettering,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Symmetries {
    /// A bit for the number of each image that is the same game.
    pub images: u8,
    pub exchange: Option<Exchange>,
}

/// Whether only the letters matter, and not their place: a wall is just like the edge.
pub fn is_shiftable(rules: &Description) -> bool {
    let keeps_walls = |cell: &Cell| !holds(cell.fits, WALL) || !cell.is_inside();
    let is_plain = |rewrite: &Rewrite| {
        rewrite.guard.is_none()
            && rewrite.only_at.is_none()
            && rewrite.cells.iter().all(keeps_walls)
    };
    rules.conditions().next().is_none() && rules.rewrites.iter().all(is_plain)
}

/// Whether one player can move just when the other can, so that the game is all-small.
pub fn has_moves_in_common(rules: &Description) -> bool {
    let [left, right] = Player::BOTH.map(|player| {
        let own = rules.rewrites.iter().filter(|rewrite| rewrite.mover == player);
        sorted(own.map(|one| shape(one.cells.iter().map(|&cell| Cell { becomes: None, ..cell }))))
    });
    rules.source.game.is_impartial() || is_shiftable(rules) && left == right
}

/// The cells on the board of a pattern, wherever it may lie, at their own places.
pub fn placements(
    rules: &Description,
    cells: &[Cell],
    only_at: Option<&[Place]>,
) -> Vec<Vec<Cell>> {
    let (rows, cols) = (rules.rows as i32, rules.cols as i32);
    let is_on = |&Cell { offset, .. }: &Cell| {
        (0..rows).contains(&offset.0) && (0..cols).contains(&offset.1)
    };
    let placed = |(row, col): Place| {
        let moved =
            |&cell: &Cell| Cell { offset: (row + cell.offset.0, col + cell.offset.1), ..cell };
        cells.iter().map(moved).filter(is_on).collect()
    };
    let origins = origins(cells, (rows, cols)).into_iter();
    origins
        .filter(|origin| only_at.is_none_or(|places| places.contains(origin)))
        .map(placed)
        .collect()
}

/// In order, with the first cell at the origin.
fn shape(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells = sorted(cells);
    let (top, left) = cells.first().map_or((0, 0), |cell| cell.offset);
    cells.iter_mut().for_each(|cell| cell.offset = (cell.offset.0 - top, cell.offset.1 - left));
    cells
}

impl Symmetries {
    pub const NONE: Self = Self { images: 1, exchange: None };

    /// Those of the whole board.
    pub fn of_board(rules: &Description) -> Self {
        if rules.is_opaque() {
            return Self::NONE;
        }
        let everywhere = |cells: &Vec<Cell>| placements(rules, cells, None);
        let placed = rules.with_patterns(&|patterns, is_placed| match is_placed {
            true => patterns.to_vec(),
            false => patterns.iter().flat_map(everywhere).collect(),
        });
        let moves = rules.rewrites.iter().flat_map(|Rewrite { mover, cells, only_at, .. }| {
            placements(rules, cells, only_at.as_deref()).into_iter().map(|cells| (*mover, cells))
        });
        Form { rules: &placed, moves: sorted(moves), is_shiftable: false }.symmetries()
    }

    /// Those of any part of it, for rules that are [shiftable](is_shiftable).
    pub fn of_shapes(rules: &Description) -> Self {
        let moves = rules.rewrites.iter().map(|one| (one.mover, shape(one.cells.clone())));
        Form { rules, moves: sorted(moves), is_shiftable: true }.symmetries()
    }
}

/// The rules, in a form that is equal for equal rules.
struct Form<'a> {
    rules: &'a Description,
    moves: Vec<(Player, Vec<Cell>)>,
    is_shiftable: bool,
}

impl Form<'_> {
    fn symmetries(&self) -> Symmetries {
        let may_transpose = self.is_shiftable || self.rules.rows == self.rules.cols;
        let images = (0..8).filter(|&image| may_transpose || !Symmetry::is_transposed(image));
        let is_same =
            |&image: &u32| self.is_kept(Exchange { image, letters: Relettering::NONE }, false);
        let mut pairings = Vec::new();
        pair_letters(Relettering::NONE, 1, self.rules.letters as Letter, &mut pairings);
        let mut exchanges = (images.clone())
            .flat_map(|image| pairings.iter().map(move |&letters| Exchange { image, letters }));
        Symmetries {
            images: images.filter(is_same).fold(0, |images, image| images | 1 << image),
            exchange: exchanges.find(|&exchange| self.is_kept(exchange, true)),
        }
    }

    fn image(&self, cells: &[Cell], Exchange { image, letters }: Exchange) -> Vec<Cell> {
        let (rows, cols) = (self.rules.rows as i32, self.rules.cols as i32);
        let moved = cells.iter().map(|&cell| Cell {
            offset: Symmetry::place(image, cell.offset, rows, cols),
            ..letters.of_cell(cell)
        });
        if self.is_shiftable { shape(moved) } else { sorted(moved) }
    }

    fn is_kept(&self, change: Exchange, swaps_players: bool) -> bool {
        let has_image = |(mover, cells): &(Player, Vec<Cell>)| {
            let mover = if swaps_players { mover.opponent() } else { *mover };
            self.moves.binary_search(&(mover, self.image(cells, change))).is_ok()
        };
        if !self.moves.iter().all(has_image) {
            return false;
        }
        let mut image = self.rules.with_patterns(&|patterns, _| {
            patterns.iter().map(|cells| self.image(cells, change)).collect()
        });
        if swaps_players {
            image.endings.iter_mut().for_each(|ending| ending.upshot = ending.upshot.exchanged());
        }
        image.legal == self.rules.legal && self.ends_alike(image.endings)
    }

    /// Whether `others` are the endings, in an order that cannot matter after a move.
    fn ends_alike(&self, mut others: Vec<Ending>) -> bool {
        self.rules.endings.iter().all(|ending| {
            let Some(at) = others.iter().position(|other| other == ending) else { return false };
            others.remove(at);
            others[..at].iter().all(|other| {
                other.upshot == ending.upshot || !self.may_bring_both(&other.when, &ending.when)
            })
        })
    }

    fn may_bring_both(&self, one: &Condition, other: &Condition) -> bool {
        let brings = |cells: &[Cell]| [one, other].iter().all(|it| may_turn(cells, it, true));
        self.rules.rewrites.iter().any(|rewrite| brings(&rewrite.cells))
    }
}

/// Whether a rewrite may give `condition` this `truth`, where it had the other.
fn may_turn(cells: &[Cell], condition: &Condition, truth: bool) -> bool {
    let enters = |set: Letters| {
        let is_new = |cell: &Cell| cell.becomes.is_some_and(|new| holds(set, new));
        cells.iter().any(|cell| is_new(cell) && cell.fits & !set != 0)
    };
    match condition {
        Condition::Count { patterns, least, most } => {
            let (has_floor, has_ceiling) = (*least > 0, *most < u32::MAX);
            let (by_gain, by_loss) =
                if truth { (has_floor, has_ceiling) } else { (has_ceiling, has_floor) };
            let mut tested = patterns.iter().flatten();
            tested.any(|cell| by_gain && enters(cell.fits) || by_loss && enters(!cell.fits))
        }
        Condition::Holds(cell) => enters(if truth { cell.fits } else { !cell.fits }),
        Condition::Not(inner) => may_turn(cells, inner, !truth),
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().any(|part| may_turn(cells, part, truth))
        }
        Condition::Stuck | Condition::Other(_) => true,
    }
}

/// Appends every way to exchange, in pairs, some of the letters from `next` up to `end`.
fn pair_letters(so_far: Relettering, next: Letter, end: Letter, out: &mut Vec<Relettering>) {
    if next >= end {
        return out.push(so_far);
    }
    pair_letters(so_far, next + 1, end, out);
    let is_free = |letter: Letter| so_far.of(letter) == letter;
    for partner in (next + 1..end).filter(|&partner| is_free(next) && is_free(partner)) {
        let mut paired = so_far;
        paired.0.swap(next.into(), partner.into());
        pair_letters(paired, next + 1, end, out);
    }
}
