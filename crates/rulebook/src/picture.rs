//! What a position looks like.

use grundy_core::Player;
use grundy_draw::{Grid, Picture, Square};
use grundy_expr::term::{Datum, Interpreter, Letter, Uses};

use crate::{Change, Game, State};

/// Larger piles and boards, or more piles, are written and not drawn.
const MOST_CHIPS: usize = 60;
const MOST_PILES: usize = 24;
const LONGEST_SIDE: usize = 100;

impl Game {
    /// `None` if it has no other picture than its text.
    pub fn picture(&self, state: &State) -> Option<Picture> {
        let Some((cells, board)) = state.cells().zip(self.book().board()) else {
            return self.piles(state).map(Picture::Piles);
        };
        let is_partizan = !self.book().is_impartial();
        let written = Player::BOTH.map(|player| self.letters_written_by(player));
        let square = |letter: Letter| match (
            board.alphabet.shown(letter),
            written.map(|set| set >> letter & 1 == 1),
        ) {
            ('.', _) => Square::Empty,
            ('#', _) => Square::Blocked,
            ('X', [_, false]) if is_partizan => Square::Piece('X', Some(Player::Left)),
            ('O', [false, _]) if is_partizan => Square::Piece('O', Some(Player::Right)),
            (shown, [true, false]) => Square::Piece(shown, Some(Player::Left)),
            (shown, [false, true]) => Square::Piece(shown, Some(Player::Right)),
            (shown, _) => Square::Piece(shown, None),
        };
        let squares = cells.letters.iter().map(|&letter| square(letter)).collect();
        let is_drawn = (1..=LONGEST_SIDE).contains(&cells.cols) && cells.rows <= LONGEST_SIDE;
        is_drawn.then_some(Picture::Grid(Grid { cols: cells.cols, squares }))
    }

    /// The sizes of the piles, if the position is drawn as piles.
    pub(crate) fn piles(&self, state: &State) -> Option<Vec<usize>> {
        let piles = match state.fields() {
            [Datum::List(members)] => members,
            numbers if self.book().is_of_numbers() => numbers,
            _ => return None,
        };
        let size = |pile: &Datum| {
            usize::try_from(pile.number().small()?).ok().filter(|&it| it <= MOST_CHIPS)
        };
        (1..=MOST_PILES).contains(&piles.len()).then(|| piles.iter().map(size).collect())?
    }

    /// A bit for each letter that one of `player`'s fixed patterns puts where it was not.
    fn letters_written_by(&self, player: Player) -> u64 {
        let mut written = 0;
        for line in self.book().moves.iter().filter(|line| line.is_for(player)) {
            if let Change::Rewrite { before, after, .. } = &line.change
                && [before, after].iter().all(|side| side.uses(usize::MAX) == Uses::default())
                && let Ok(rewrites) = self.rewrites(line, &mut Interpreter::new(&[], None))
            {
                let cells = rewrites.iter().take(1).flat_map(|it| it.before.iter().zip(&it.after));
                let new = cells.filter_map(|(old, new)| new.filter(|&new| old.only() != Some(new)));
                written = new.fold(written, |set, letter| set | 1 << letter);
            }
        }
        written
    }
}
