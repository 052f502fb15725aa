//! Playing through a record's main line. Stones that are set up, not played,
//! make a new starting position.

use std::path::Path;

use grundy_core::{Error, Player, Result, files};

use super::dialect::{Dialect, two_letter_cell};
use super::syntax::{Property, main_line};
use crate::notation::{excerpt, prefixed};
use crate::{Cell, HexMove, Position, Record};

/// The standard's size for a Hex record without `SZ`.
const DEFAULT_SIDE: usize = 11;

/// Reads a record from a file. An error has its line and column there.
pub fn load(path: &Path) -> Result<Record> {
    load_moves(path, usize::MAX)
}

/// Like [`load`], but stops once `moves` moves are made.
pub fn load_moves(path: &Path, moves: usize) -> Result<Record> {
    let text = files::read_text(path)?;
    replay(&text, moves).map_err(|error| error.locate(&text, Some(&path.to_string_lossy())))
}

/// Reads a record from text. An error has its line and column there.
pub fn read(text: &str) -> Result<Record> {
    replay(text, usize::MAX).map_err(|error| error.locate(text, None))
}

fn replay(text: &str, most_moves: usize) -> Result<Record> {
    let line = main_line(text)?;
    let dialect = Dialect::of(&line)?;
    let board = match line.iter().find(|property| property.is("SZ")) {
        Some(size) => board_of_size(size.value).map_err(|error| error.at(size.span))?,
        None => Position::empty(DEFAULT_SIDE, DEFAULT_SIDE)?,
    };
    let mut reader = Reader { dialect, record: Record::new(board, Player::Left), moves: 0 };
    let mut is_turn_known = false;
    let mut rest = line.as_slice();
    for node in line.chunk_by(|one, other| one.node == other.node) {
        rest = &rest[node.len()..];
        // Properties have no order, but setting up comes before moving.
        for property in node.iter().filter(|property| !property.is_move()) {
            let prefix = |error| prefixed(&format!("before move {}", reader.moves + 1), &error);
            let changed =
                reader.set_up(property).map_err(|error| prefix(error).at(property.span))?;
            if let Some(position) = changed {
                let turn =
                    if is_turn_known { reader.record.to_move() } else { position.turn_by_count() };
                reader.record = Record::new(position, turn);
            }
        }
        for property in node.iter().filter(|property| property.is_move()) {
            if reader.moves == most_moves {
                return Ok(reader.record);
            }
            reader.moves += 1;
            is_turn_known = true;
            reader.play(property, node, rest).map_err(|error| {
                prefixed(&format!("move {}", reader.moves), &error).at(property.span)
            })?;
        }
        if let Some(property) = node.iter().find(|property| property.is("PL")) {
            let turn = reader.named_player(property).ok_or_else(|| {
                let message = format!("before move {}: PL names no player", reader.moves + 1);
                Error::bad_input(message).with_help("write PL[B] or PL[W]").at(property.span)
            })?;
            is_turn_known = true;
            if turn != reader.record.to_move() {
                reader.record = Record::new(reader.record.position().clone(), turn);
            }
        }
    }
    Ok(reader.record)
}

/// `7`, or `7:5` with the columns first.
fn board_of_size(size: &str) -> Result<Position> {
    let (cols, rows) = size.split_once(':').unwrap_or((size, size));
    match (rows.trim().parse(), cols.trim().parse()) {
        (Ok(rows), Ok(cols)) => Position::empty(rows, cols),
        _ => Err(Error::bad_input(format!("before move 1: `{}` is not a size", excerpt(size)))
            .with_help("write SZ[11], or SZ[7:5] for 7 columns and 5 rows")),
    }
}

struct Reader {
    dialect: Dialect,
    record: Record,
    moves: usize,
}

impl Reader {
    fn cell(&self, name: &str) -> Result<Cell> {
        let board = self.record.position();
        match two_letter_cell(name) {
            Some((row, col)) => board.cell_at(row, col).ok_or_else(|| board.off_the_board(name)),
            None => board.cell(name),
        }
    }

    /// The player that a move or a `PL` names.
    fn named_player(&self, property: &Property) -> Option<Player> {
        let is_black = match property.value.to_lowercase().as_str() {
            _ if property.is_move() => property.is("B"),
            _ if !property.is("PL") => return None,
            "b" | "black" | "1" => true,
            "w" | "white" | "2" => false,
            _ => return None,
        };
        Some(self.dialect.player(is_black))
    }

    /// The board after `AB`, `AW` or `AE`, whose value is a cell or a block.
    fn set_up(&self, property: &Property) -> Result<Option<Position>> {
        let stone = match property {
            _ if property.value.is_empty() => return Ok(None),
            _ if property.is("AB") => Some(self.dialect.player(true)),
            _ if property.is("AW") => Some(self.dialect.player(false)),
            _ if property.is("AE") => None,
            _ => return Ok(None),
        };
        let (from, to) = property.value.split_once(':').unwrap_or((property.value, property.value));
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        let mut position = self.record.position().clone();
        for row in from.row().min(to.row())..=from.row().max(to.row()) {
            for col in from.col().min(to.col())..=from.col().max(to.col()) {
                position.set(Cell::new(row, col), stone);
            }
        }
        Ok(Some(position))
    }

    fn play(&mut self, property: &Property, node: &[Property], rest: &[Property]) -> Result<()> {
        let player = self.dialect.player(property.is("B"));
        let turn = match property.value.to_lowercase().as_str() {
            "resign" | "forfeit" => HexMove::Resign,
            "pass" | "" => HexMove::Pass,
            "swap-sides" => HexMove::SwapSides,
            "swap" | "swap-pieces" => {
                let mut later = node.iter().filter(|other| !other.is_move()).chain(rest);
                let next = later.find_map(|later| self.named_player(later));
                self.dialect.swap(player, next, self.record.position())
            }
            _ => HexMove::Stone(self.cell(property.value)?),
        };
        self.record.play(player, turn)
    }
}
