//! What a newcomer to such a rule file needs: its goal in words, and a position to try.

use std::sync::Arc;

use grundy_core::{Player, Result};
use grundy_rulebook::parameters::Setting;
use grundy_rulebook::{Board, FieldKind, Game, Rulebook};

use super::BookGame;
use crate::family::Shape;

impl BookGame {
    /// In the file's own words, if it has an opening comment.
    pub(super) fn goal(&self, misere: bool) -> String {
        let (book, mut sentences) = (self.game.book(), Vec::new());
        let is_described = !book.description.is_empty();
        if is_described {
            sentences.push(described(book, self.game.settings()));
        } else {
            let lines: Vec<_> = book.endings.iter().map(|it| format!("`{}`", it.text)).collect();
            sentences.push(format!("The game ends by these rules: {}.", lines.join("; ")));
            if !book.endings.iter().any(|ending| ending.text.ends_with("when stuck")) {
                sentences.push("Otherwise, whoever cannot move loses.".to_owned());
            }
        }
        let settings = self.game.settings().iter();
        let settings =
            settings.filter(|(name, _)| !book.description.contains(&format!("`{name}`")));
        sentences.extend(settings.map(|(name, value)| format!("Here `{name}` is {value}.")));
        if self.is_negated {
            sentences.push("The minus sign exchanges Left and Right.".to_owned());
        }
        if misere && !(is_described && book.misere) {
            sentences
                .push("This is misère play: the winner and the loser are exchanged.".to_owned());
        }
        sentences.join(" ")
    }
}

/// The opening comment, with the parameters' values in place of their names.
fn described(book: &Rulebook, settings: &[Setting]) -> String {
    settings.iter().fold(book.description.clone(), |text, (name, value)| {
        text.replace(&format!("`{name}`"), &value.to_string())
    })
}

pub(super) fn shape(book: &Rulebook) -> Option<Shape> {
    match book.board() {
        Some(board) if board.is_word => Some(Shape::Word),
        Some(_) => Some(Shape::Board),
        None => (!book.is_of_numbers()).then_some(Shape::List),
    }
}

/// The arguments of a small position, which is likely to have moves.
pub(super) fn sample(book: &Arc<Rulebook>) -> String {
    let Some(board) = book.board() else {
        let fields = book.fields().iter();
        let fields = fields.map(|it| if it.kind == FieldKind::Number { "4" } else { "[3, 5, 2]" });
        return fields.collect::<Vec<_>>().join(", ");
    };
    let (rows, cols) = if board.is_word { (1, 7) } else { (3, 3) };
    match start_has_moves(book, rows, cols) {
        Ok(false) => mixed_picture(board, rows, cols),
        _ if board.is_word => cols.to_string(),
        _ => format!("{rows}, {cols}"),
    }
}

fn start_has_moves(book: &Arc<Rulebook>, rows: usize, cols: usize) -> Result<bool> {
    let game = Game::new(book.clone(), &book.settings(&[])?)?;
    let start = game.start(rows, cols)?;
    let [left, right] = Player::BOTH.map(|player| game.options(&start, player, 1));
    Ok(!(left?.is_empty() && right?.is_empty()))
}

/// The letters in turn from the second on, each with the first after it.
fn mixed_picture(board: &Board, rows: usize, cols: usize) -> String {
    let letters: Vec<char> =
        board.alphabet.letters().iter().copied().filter(|&it| it != '#').collect();
    let pairs = letters.iter().skip(1).flat_map(|&letter| [letter, letters[0]]);
    let mut cells = pairs.cycle().chain(letters.first().copied().into_iter().cycle());
    let lines: Vec<String> = (0..rows).map(|_| cells.by_ref().take(cols).collect()).collect();
    format!("\"{}\"", lines.join("|"))
}
