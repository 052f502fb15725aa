//! A board of squares.

use grundy_core::Player;
use serde::Serialize;

use crate::{Anchor, Color, Font, Point, Scene, Style};

const SIDE: f64 = 36.0;

/// What is on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Square {
    Empty,
    /// Out of play, and drawn so.
    Blocked,
    /// Not part of the board.
    Gone,
    /// A square of cake or chocolate.
    Cake,
    Poison,
    /// Left's are dark and Right's light.
    Stone(Player),
    /// A piece that shows a letter: a player's, or either's.
    Piece(char, Option<Player>),
    /// An empty cell with a note on it, such as a winning move.
    Mark(char),
}

impl Square {
    pub(super) fn letter(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Blocked => '#',
            Self::Gone => ' ',
            Self::Cake => '□',
            Self::Poison => '×',
            Self::Stone(Player::Left) => 'X',
            Self::Stone(Player::Right) => 'O',
            Self::Piece(letter, _) | Self::Mark(letter) => letter,
        }
    }

    pub(super) fn ground(self) -> Option<Style> {
        Some(match self {
            Self::Gone => return None,
            Self::Blocked => Style::filled(Color::MUTED).outlined(Color::INK, 1.0),
            Self::Cake | Self::Poison => Style::filled(Color::GOLD).outlined(Color::INK, 1.2),
            _ => Style::filled(Color::SHADE).outlined(Color::MUTED, 1.0),
        })
    }

    pub(super) fn draw_content(self, centre: Point, scene: &mut Scene) {
        let font = Font::new(17.0).bold();
        let owner = match self {
            Self::Stone(player) => Some(player),
            Self::Piece(_, owner) => owner,
            Self::Poison | Self::Mark(_) => return scene.text(centre, self.letter(), font),
            _ => return,
        };
        let (style, ink) = match owner {
            Some(Player::Left) => {
                (Style::filled(Color::BLUE).outlined(Color::INK, 1.2), Color::PAPER)
            }
            Some(Player::Right) => {
                (Style::filled(Color::PAPER).outlined(Color::RED, 3.0), Color::RED)
            }
            None => (Style::filled(Color::RULE).outlined(Color::GREEN, 2.0), Color::INK),
        };
        scene.circle(centre, 13.0, style);
        if let Self::Piece(letter, _) = self {
            scene.text(centre, letter, font.color(ink));
        }
    }
}

/// Cells in rows of equal length. Columns are lettered, and rows numbered
/// from 1 at the top.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Grid {
    pub cols: usize,
    /// Row by row.
    pub squares: Vec<Square>,
}

impl Grid {
    pub fn from_fn(rows: usize, cols: usize, square: impl Fn(usize, usize) -> Square) -> Self {
        Self { cols, squares: (0..rows * cols).map(|at| square(at / cols, at % cols)).collect() }
    }

    /// `a` to `z`, then `aa`, `ab`, …
    pub fn column_name(column: usize) -> String {
        let last = char::from(b'a' + (column % 26) as u8);
        if column < 26 {
            last.into()
        } else {
            format!("{}{last}", Self::column_name(column / 26 - 1))
        }
    }

    /// Columns are letters and rows are numbers, from `a1` at the top left.
    pub fn cell_name(row: usize, column: usize) -> String {
        format!("{}{}", Self::column_name(column), row + 1)
    }

    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = &[Square]> {
        self.squares.chunks(self.cols.max(1))
    }

    /// Draws every cell: `outline` draws the ground of the one at a centre.
    pub(super) fn draw_cells(
        &self,
        scene: &mut Scene,
        centre: impl Fn(usize, usize) -> Point,
        outline: impl Fn(&mut Scene, Point, Style),
    ) {
        for (cell, square) in self.squares.iter().enumerate() {
            let Some(ground) = square.ground() else { continue };
            let centre = centre(cell / self.cols, cell % self.cols);
            scene.cell(cell, |scene| {
                outline(scene, centre, ground);
                square.draw_content(centre, scene);
            });
        }
    }

    /// Writes the coordinates, each at `reach` from the centre of its first cell.
    pub(super) fn draw_labels(
        &self,
        scene: &mut Scene,
        centre: impl Fn(usize, usize) -> Point,
        reach: f64,
    ) {
        let font = Font::new(14.0).color(Color::MUTED);
        for column in 0..self.cols {
            let (x, y) = centre(0, column);
            scene.text((x, y - reach - 4.0), Self::column_name(column), font);
        }
        for row in 0..self.rows().len() {
            let (x, y) = centre(row, 0);
            scene.text((x - reach, y), (row + 1).to_string(), font.anchor(Anchor::End));
        }
    }

    pub(super) fn draw(&self, labelled: bool, scene: &mut Scene) {
        let centre = |row: usize, column: usize| (column as f64 * SIDE, row as f64 * SIDE);
        self.draw_cells(scene, centre, |scene, (x, y), ground| {
            scene.rect((x - SIDE / 2.0, y - SIDE / 2.0), (SIDE, SIDE), ground);
        });
        if labelled {
            self.draw_labels(scene, centre, SIDE * 0.7);
        }
    }

    pub(super) fn lines(&self, labelled: bool) -> Vec<String> {
        if labelled {
            return self.labelled_lines(0);
        }
        self.rows().map(|row| row.iter().map(|square| square.letter()).collect()).collect()
    }

    /// With coordinates, and each row `slant` further right than the one above.
    pub(super) fn labelled_lines(&self, slant: usize) -> Vec<String> {
        let margin = self.rows().len().to_string().len();
        let width = Self::column_name(self.cols.saturating_sub(1)).len() + 1;
        let names: String =
            (0..self.cols).map(|at| format!("{:>width$}", Self::column_name(at))).collect();
        let rows = self.rows().enumerate().map(|(index, row)| {
            let cells: String =
                row.iter().map(|square| format!("{:>width$}", square.letter())).collect();
            let indent = margin + slant * (index + 1);
            format!("{:>indent$}{cells}", index + 1).trim_end().to_owned()
        });
        std::iter::once(format!("{:margin$}{names}", "")).chain(rows).collect()
    }
}
