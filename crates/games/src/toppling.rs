//! Toppling Dominoes. Dominoes stand in a row. A move topples one of yours to
//! the left or the right, and it knocks down all those on that side. Left owns
//! `X`, Right owns `O`, and either may topple `#`. Whoever cannot move loses.
//!
//! `toppling("XOX")` is 1/2, and a row of n `#` is the nimber ∗n.

use grundy_core::{Error, Player, Result};
use grundy_draw::{Grid, Picture, Square};
use grundy_search::{Board, BoardMove, Ruleset};

use crate::Entry;
use crate::call::Call;
use crate::grid::{Drawing, cell_name, own_first, square};

#[derive(PartialEq)]
struct Toppling;

/// The letters of the row.
type Row = Box<[u8]>;

pub const ENTRY: Entry = Entry {
    name: "toppling",
    rules: "Toppling Dominoes: topple one of your dominoes to the left or right, and all on that \
            side fall. Either player may topple a #.",
    takes: "a strip of `X`, `O` and `#`",
    example: "toppling(\"XO#OX\")",
    is_impartial: false,
    on_grids: None,
    constructor: build,
};

fn build(call: &Call) -> Result<Board> {
    let letters = [('X', "Left's"), ('O', "Right's"), ('#', "either player's")];
    let drawing = Drawing::from_call(call, &letters, &[])?;
    if drawing.rows > 1 {
        return Err(Error::bad_input("the dominoes stand in one row")
            .with_help("write several rows as a sum: toppling(\"XO\") + toppling(\"OXX\")")
            .at(drawing.cells[drawing.cols as usize].1));
    }
    Ok(Board::new(Toppling, drawing.cells.iter().map(|cell| cell.0 as u8).collect()))
}

/// Each domino that `player` may topple, the way that it falls, and what stays.
fn falls(row: &[u8], player: Player) -> impl Iterator<Item = (usize, &'static str, &[u8])> {
    let (_, others) = own_first(player, b'X', b'O');
    let own = (0..row.len()).filter(move |&at| row[at] != others);
    own.flat_map(|at| [(at, "left", &row[at + 1..]), (at, "right", &row[..at])])
}

impl Ruleset for Toppling {
    type Position = Row;

    fn options(&self, row: &Row, player: Player, out: &mut Vec<Row>) -> Result<()> {
        out.extend(falls(row, player).map(|(_, _, standing)| standing.into()));
        Ok(())
    }

    fn moves(&self, row: &Row, player: Player) -> Result<Vec<BoardMove<Row>>> {
        let moves = falls(row, player).map(|(at, way, standing)| BoardMove {
            words: format!("topple {} to the {way}", cell_name(0, at as u32)),
            // The domino, and then the last one that falls.
            cells: vec![at, if way == "left" { 0 } else { row.len() - 1 }],
            to: standing.into(),
        });
        Ok(moves.collect())
    }

    fn text(&self, row: &Row) -> String {
        format!("toppling(\"{}\")", String::from_utf8_lossy(row))
    }

    fn picture(&self, row: &Row) -> Picture {
        Picture::Grid(Grid::from_fn(1, row.len().max(1), |_, at| match row.get(at) {
            None => Square::Empty,
            Some(b'#') => Square::Piece('#', None),
            Some(&letter) => square(letter.into()),
        }))
    }

    fn is_impartial(&self) -> bool {
        false
    }

    fn canonical(&self, mut row: Row) -> Row {
        if row.iter().rev().lt(row.iter()) {
            row.reverse();
        }
        row
    }

    fn negative(&self, row: &Row) -> Option<Row> {
        let exchanged = |&domino: &u8| match domino {
            b'X' => b'O',
            b'O' => b'X',
            either => either,
        };
        Some(row.iter().map(exchanged).collect())
    }

    /// A row has few followers, so its value is soon found.
    fn small_size(&self) -> Option<u32> {
        Some(64)
    }

    fn size(&self, row: &Row) -> Option<u32> {
        Some(row.len() as u32)
    }
}
