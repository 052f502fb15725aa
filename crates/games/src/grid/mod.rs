//! What all games on a grid share. A position is a few sets of cells, its
//! planes; a game says how they move, and [`OnGrid`] makes it a `Ruleset`.

mod bits;
#[cfg(test)]
mod example;
mod game;
mod layout;
mod on_grid;
#[cfg(test)]
mod quick_ways;
mod read;
mod symmetry;

use grundy_core::Player;
use grundy_draw::{Grid, Picture, Square};

pub use bits::{Bits, Wide};
pub use game::{GridGame, Marks, Start};
pub use layout::{Layout, Lines, grow, layout_size, pieces};
pub use on_grid::OnGrid;
pub use read::{Drawing, Letters, build};
pub use symmetry::{Frame, Symmetry};

/// Puts `player`'s set first, given Left's and Right's; and back again.
#[inline]
pub fn own_first<T>(player: Player, left: T, right: T) -> (T, T) {
    match player {
        Player::Left => (left, right),
        Player::Right => (right, left),
    }
}

/// What a letter of a picture shows.
pub fn square(letter: char) -> Square {
    match letter {
        '.' => Square::Empty,
        'X' => Square::Stone(Player::Left),
        'O' => Square::Stone(Player::Right),
        'T' => Square::Piece(letter, Some(Player::Left)),
        'F' => Square::Piece(letter, Some(Player::Right)),
        _ => Square::Blocked,
    }
}

pub fn picture_of_lines(lines: &[String]) -> Picture {
    let cols = lines.first().map_or(1, String::len);
    Picture::Grid(Grid { cols, squares: lines.concat().chars().map(square).collect() })
}

pub fn cell_name(row: u32, col: u32) -> String {
    Grid::cell_name(row as usize, col as usize)
}

#[cfg(test)]
mod tests {
    use grundy_core::{Budget, Span};
    use grundy_search::{BoardSolver, ValueSolver};
    use grundy_values::Arena;

    use super::*;

    /// The example has the moves of Snort on a grid, which shares no code with it.
    #[test]
    fn a_game_that_gives_only_its_moves_is_solved() {
        let (arena, budget) = (&mut Arena::new(), &Budget::default());
        for picture in ["...|...", "X..|...|..O", ".#.|...|X..", "......."] {
            let [own, known] = [&example::ENTRY, &crate::snort::ENTRY].map(|entry| {
                let board = entry.build(&[picture.into()], Span::default()).unwrap();
                let (boards, solver) = ([board.clone()], &mut BoardSolver::new());
                (
                    ValueSolver::new().value(&board, arena, budget).unwrap(),
                    solver.outcome(&board.clone().into(), arena, budget).unwrap(),
                    solver.grundy(&[board.impartial()], budget).unwrap(),
                    Player::BOTH.map(|player| solver.wins_misere(&boards, player, budget).unwrap()),
                )
            });
            assert_eq!(own, known, "{picture}");
        }
        let board = example::ENTRY.build(&[1.into(), 2.into()], Span::default()).unwrap();
        let first = &board.moves(Player::Left).unwrap()[0];
        assert_eq!((&*first.words, &*first.to.text()), ("play a1", "aloof(\"X.\")"));
    }
}
