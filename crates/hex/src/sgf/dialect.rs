//! Which game a record is of, and whose conventions it follows.
//!
//! Little Golem writes no `GM`, names cells by two letters, and calls the first
//! player `W`, though that player joins top and bottom. Its `swap` mirrors the
//! stone, as the standard `swap-pieces` does. In benzene's records, and those
//! of early HexGui, both words leave the stone, and White moves again.

use grundy_core::{Error, Player, Result};

use super::syntax::Property;
use crate::notation::excerpt;
use crate::{HexMove, Position};

pub(super) struct Dialect {
    /// Who is called `B`.
    black: Player,
    is_benzene: bool,
}

impl Dialect {
    pub fn of(line: &[Property]) -> Result<Self> {
        let find = |name: &str| line.iter().find(|property| property.is(name));
        let text_of = |name| find(name).map_or(String::new(), |found| found.value.to_lowercase());
        let program = text_of("AP");
        let is_early_hexgui = program
            .strip_prefix("hexgui:0.")
            .is_some_and(|minor| minor.bytes().take_while(u8::is_ascii_digit).count() == 1);
        let is_benzene = is_early_hexgui
            || program.contains("benzene")
            || matches!(program.as_str(), "hexgui:1.0." | "hexgui:1.0.200");
        let mut dialect = Self { black: Player::Left, is_benzene };

        if let Some(game) = find("GM") {
            return match game.value.parse() {
                Ok(11) => Ok(dialect),
                Ok(1) => Err(another_game("Go", game)),
                _ => Err(another_game(&format!("game `{}`", excerpt(game.value)), game)),
            };
        }
        let event = text_of("EV");
        let is_little_golem = text_of("SO").contains("littlegolem") || event.starts_with("hex.");
        if let (true, Some((game, _)), Some(place)) =
            (is_little_golem, event.split_once('.'), find("EV"))
            && !game.starts_with("hex")
        {
            return Err(another_game(&excerpt(game), place));
        }
        if let Some(komi_or_handicap) = find("KM").or(find("HA")) {
            return Err(another_game("Go", komi_or_handicap));
        }
        let is_stone = |property: &&Property| property.is_move() || property.is("AB");
        if let Some(first) = line.iter().find(is_stone)
            && two_letter_cell(first.value).is_some()
        {
            if first.is("W") {
                dialect.black = Player::Right;
            } else if !is_little_golem && !line.iter().any(|property| property.value == "swap") {
                // Without GM, the standard says Go.
                return Err(another_game("Go", first));
            }
        }
        Ok(dialect)
    }

    /// The player whom the file calls Black, or else the other.
    pub fn player(&self, is_black: bool) -> Player {
        if is_black { self.black } else { self.black.opponent() }
    }

    /// What `swap` or `swap-pieces` means. Who moves next tells best.
    pub fn swap(&self, swapper: Player, next: Option<Player>, board: &Position) -> HexMove {
        match next {
            Some(next) if next != swapper => HexMove::SwapPieces,
            None if !self.is_benzene => HexMove::swap_on(board),
            _ => HexMove::SwapSides,
        }
    }
}

/// The row and column of a name such as `cd`.
pub(super) fn two_letter_cell(name: &str) -> Option<(usize, usize)> {
    let number = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a');
    match *name.as_bytes() {
        [col, row] if col.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            Some((number(row), number(col)))
        }
        _ => None,
    }
}

fn another_game(game: &str, evidence: &Property) -> Error {
    Error::bad_input(format!("move 1 cannot be played: this is a record of {game}, not of Hex"))
        .with_help("a Hex record has GM[11] in its first node")
        .at(evidence.span)
}
