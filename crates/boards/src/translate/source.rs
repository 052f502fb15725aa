//! What only the rules as they were written can tell: what was not compiled, and
//! positions and moves as people see them.

use grundy_core::{Player, Result};
use grundy_draw::Picture;
use grundy_expr::term::{Cells, Datum, LetterSet, Offset, Term};
use grundy_rulebook::{Game, State};
use grundy_search::BoardMove;

use crate::description::{Cell, Letter, Pattern, Place, WALL};

/// Between the letters of the rules and those of a description, whose wall is the first.
#[derive(Clone, Copy)]
pub struct Spelling {
    pub letters: usize,
    wall: Letter,
}

impl Spelling {
    /// Either way.
    pub fn letter(self, letter: Letter) -> Letter {
        match letter {
            WALL => self.wall,
            _ if letter == self.wall => WALL,
            _ => letter,
        }
    }

    pub fn pattern(self, sets: &[LetterSet], offsets: &[Offset]) -> Pattern {
        let cell = |(set, &(row, col)): (&LetterSet, &Offset)| {
            let fitting = (0..self.letters as Letter).filter(|&letter| set.has(letter));
            let fits = fitting.fold(0, |fits, letter| fits | 1 << self.letter(letter));
            Cell { offset: (row as i32, col as i32), fits, becomes: None }
        };
        sets.iter().zip(offsets).map(cell).collect()
    }
}

pub struct Source {
    pub game: Game,
    pub spelling: Spelling,
    /// The rules in full, with their parameters.
    pub edition: String,
    name: String,
    /// One of the right size.
    board: Cells,
    /// Each by the number of its line, with the values of the names after `for`.
    guards: Vec<(usize, Vec<Datum>)>,
    conditions: Vec<Term>,
}

impl Source {
    pub(super) fn new(game: &Game, name: &str, board: &Cells) -> Option<Self> {
        let letters = game.book().board()?.alphabet.letters().len();
        let (title, text) = (game.call(name, Vec::new()), &game.book().text);
        Some(Self {
            game: game.clone(),
            spelling: Spelling { letters, wall: board.wall },
            edition: format!("{title}{}\n{text}", if game.shares_moves { ", shared" } else { "" }),
            name: name.to_owned(),
            board: board.clone(),
            guards: Vec::new(),
            conditions: Vec::new(),
        })
    }

    pub(super) fn keep_guard(&mut self, line: usize, chosen: &[Datum]) -> usize {
        self.guards.push((line, chosen.to_vec()));
        self.guards.len() - 1
    }

    pub(super) fn keep_condition(&mut self, condition: &Term) -> usize {
        self.conditions.push(condition.clone());
        self.conditions.len() - 1
    }

    pub fn state(&self, letters: impl Iterator<Item = Letter>) -> State {
        let letters = letters.map(|letter| self.spelling.letter(letter)).collect();
        State::Cells(Cells { letters, ..self.board.clone() })
    }

    pub fn letters<'a>(&self, state: &'a State) -> impl Iterator<Item = Letter> + use<'a> {
        let (spelling, cells) = (self.spelling, state.cells().into_iter());
        cells.flat_map(|cells| cells.letters.iter()).map(move |&letter| spelling.letter(letter))
    }

    /// Whether a guard lets its rewrite be made with its origin at this place.
    pub fn allows(&self, guard: usize, state: &State, (row, col): Place) -> Result<bool> {
        let (line, chosen) = &self.guards[guard];
        self.game.at(state, |interpreter| {
            interpreter.locals.clone_from(chosen);
            self.game.book().moves[*line].allows_at((row.into(), col.into()), interpreter)
        })
    }

    pub fn holds(&self, condition: usize, state: &State, is_stuck: bool) -> Result<bool> {
        self.game.at(state, |interpreter| {
            interpreter.is_stuck = if is_stuck { &|| Ok(true) } else { &|| Ok(false) };
            interpreter.holds(&self.conditions[condition])
        })
    }

    pub fn moves(&self, state: &State, player: Player) -> Result<Vec<BoardMove<State>>> {
        let described = |to: State| {
            let (words, cells) = self.game.describe(state, std::slice::from_ref(&to));
            BoardMove { words, cells, to }
        };
        Ok(self
            .game
            .options(state, player, usize::MAX)?
            .into_iter()
            .flatten()
            .map(described)
            .collect())
    }

    pub fn text(&self, state: &State) -> String {
        self.game.text(&self.name, state)
    }

    pub fn picture(&self, state: &State) -> Picture {
        self.game.picture(state).unwrap_or_else(|| Picture::Text(self.text(state)))
    }
}
