//! A game in progress: where it began, the moves since, and whose turn it is.

use std::fmt;

use grundy_core::{Error, Player, Result};

use crate::{Cell, Position};

/// What a player can do in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HexMove {
    Stone(Cell),
    /// The players exchange colours. The stone stays, and the same colour
    /// moves again.
    SwapSides,
    /// The players keep their colours. The stone is mirrored in the long
    /// diagonal and changes hands.
    SwapPieces,
    Pass,
    Resign,
}

impl HexMove {
    /// A move on `board` as it prints, in either case. A stone can be mirrored only on a
    /// square board, so elsewhere every swap leaves it, as benzene's `swap-pieces` does.
    pub fn read(name: &str, board: &Position) -> Result<Self> {
        Ok(match name.trim().to_lowercase().as_str() {
            "swap" | "swap-pieces" => Self::swap_on(board),
            "swap-sides" => Self::SwapSides,
            "pass" => Self::Pass,
            "resign" | "forfeit" => Self::Resign,
            _ => Self::Stone(board.cell(name)?),
        })
    }

    pub(crate) fn swap_on(board: &Position) -> Self {
        if board.rows() == board.cols() { Self::SwapPieces } else { Self::SwapSides }
    }
}

impl fmt::Display for HexMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(cell) => cell.fmt(f),
            Self::SwapSides => f.pad("swap-sides"),
            Self::SwapPieces => f.pad("swap-pieces"),
            Self::Pass => f.pad("pass"),
            Self::Resign => f.pad("resign"),
        }
    }
}

/// A line of play. As in SGF and HTP, the players need not take turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    start: Position,
    first: Player,
    moves: Vec<(Player, HexMove)>,
    position: Position,
}

impl Record {
    pub fn new(start: Position, first: Player) -> Self {
        Self { position: start.clone(), start, first, moves: Vec::new() }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn moves(&self) -> &[(Player, HexMove)] {
        &self.moves
    }

    /// The board now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn to_move(&self) -> Player {
        match self.moves.last() {
            None => self.first,
            Some(&(player, HexMove::SwapSides | HexMove::Resign)) => player,
            Some(&(player, _)) => player.opponent(),
        }
    }

    /// Who gave up, if that was the last move.
    pub fn resigned(&self) -> Option<Player> {
        self.moves.last().filter(|last| last.1 == HexMove::Resign).map(|last| last.0)
    }

    /// Whether the swap rule applies now: one stone, and no swap yet.
    pub fn can_swap(&self) -> bool {
        let stones: usize = Player::BOTH.map(|player| self.position.count(player)).iter().sum();
        stones == 1 && matches!(self.moves.last(), None | Some((_, HexMove::Stone(_))))
    }

    /// Makes a move. After an error the record is unchanged.
    pub fn play(&mut self, player: Player, turn: HexMove) -> Result<()> {
        match turn {
            HexMove::Stone(cell) => self.position.play(player, cell)?,
            HexMove::SwapSides | HexMove::SwapPieces if !self.can_swap() => {
                return Err(Error::bad_input("a swap is allowed only in reply to the first stone"));
            }
            HexMove::SwapPieces if self.position.rows() != self.position.cols() => {
                return Err(Error::bad_input("only a square board can be mirrored by a swap")
                    .with_help("use swap-sides"));
            }
            HexMove::SwapPieces => self.position = self.position.swapped(),
            HexMove::SwapSides | HexMove::Pass | HexMove::Resign => {}
        }
        self.moves.push((player, turn));
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<(Player, HexMove)> {
        let last = self.moves.pop()?;
        match last.1 {
            HexMove::Stone(cell) => self.position.set(cell, None),
            HexMove::SwapPieces => self.position = self.position.swapped(),
            HexMove::SwapSides | HexMove::Pass | HexMove::Resign => {}
        }
        Some(last)
    }
}
