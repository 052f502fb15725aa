//! The shortest line of play that beats a mirror on one board. It goes by the pictures
//! alone, so it serves every game on a grid, and shares nothing with the kernel's model.

use std::collections::{HashSet, VecDeque};

use grundy_core::{Error, Player, Result};
use grundy_draw::{Grid, Picture, Square};
use grundy_english::Image;
use grundy_prose::boards::{Beating, Downfall, Turn};
use grundy_walk::Verdict;

use crate::analysis::Analyst;
use crate::position::{Position, PositionMove};

/// One sense of a student's sentence.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Copier {
    pub image: Image,
    pub swaps: bool,
    pub opens: bool,
    /// The game's pieces, if it has just two kinds.
    pub colours: Option<[char; 2]>,
}

/// A position with the opponent to move, and the way to it.
struct Reached {
    position: Position,
    turns: Vec<Turn>,
}

fn grid(position: &Position) -> Result<Grid> {
    match position.lone().and_then(|part| part.picture(&[])) {
        Some(Picture::Grid(grid) | Picture::Hex(grid)) => Ok(grid),
        _ => Err(Error::unsettled("play leaves a position that is not drawn as a board")),
    }
}

fn changes(before: &Grid, after: &Grid) -> Result<Vec<usize>> {
    if before.squares.len() != after.squares.len() {
        return Err(Error::unsettled("a move changes the size of the board"));
    }
    Ok((0..before.squares.len()).filter(|&at| before.squares[at] != after.squares[at]).collect())
}

fn image_of(image: Image, grid: &Grid, cell: usize) -> usize {
    let (rows, cols) = (grid.squares.len() / grid.cols, grid.cols);
    let (row, col) = (cell / cols, cell % cols);
    let (up, back) = (rows - 1 - row, cols - 1 - col);
    let (row, col) = match image {
        Image::HalfTurn => (up, back),
        Image::LeftRight => (row, back),
        Image::TopBottom => (up, col),
        Image::Diagonal => (col, row),
        Image::OtherDiagonal => (back, up),
    };
    row * cols + col
}

/// Whether the middle of `cells` is as near to that of the board as half a cell.
fn is_central(cells: &[usize], grid: &Grid) -> bool {
    let is_even = |places: Vec<usize>, side: usize| {
        let ends = places.iter().min().zip(places.iter().max());
        ends.is_some_and(|(first, last)| (first + last).abs_diff(side - 1) <= 1)
    };
    is_even(cells.iter().map(|cell| cell / grid.cols).collect(), grid.squares.len() / grid.cols)
        && is_even(cells.iter().map(|cell| cell % grid.cols).collect(), grid.cols)
}

fn moves(position: &Position, player: Player, analyst: &mut Analyst) -> Result<Vec<PositionMove>> {
    Ok(position.some_moves(player, usize::MAX, analyst.arena, analyst.budget)?.0)
}

impl Copier {
    /// In a partizan game, it must work for either player.
    pub fn beaten_on(&self, start: &Position, analyst: &mut Analyst) -> Result<Option<Beating>> {
        let players = if self.opens { Player::BOTH } else { [Player::Right, Player::Left] };
        for copier in players.into_iter().take(if start.is_impartial() { 1 } else { 2 }) {
            if let Some((turns, downfall)) = self.line(start, copier, analyst)? {
                return Ok(Some(Beating {
                    image: self.image,
                    start: start.text(analyst.arena, analyst.budget)?,
                    board: grid(start)?,
                    copier: (!start.is_impartial()).then_some(copier),
                    turns,
                    downfall,
                }));
            }
        }
        Ok(None)
    }

    fn line(
        &self,
        start: &Position,
        copier: Player,
        analyst: &mut Analyst,
    ) -> Result<Option<(Vec<Turn>, Downfall)>> {
        let (board, first) = (grid(start)?, Reached { position: start.clone(), turns: Vec::new() });
        if self.image.needs_square() && board.squares.len() != board.cols * board.cols {
            return Ok(Some((Vec::new(), Downfall::NoDiagonal)));
        }
        if !self.opens {
            return self.line_from(first, copier, analyst);
        }
        // Where several moves are central, it is enough that one of them works.
        let mut beating = None;
        for made in moves(start, copier, analyst)? {
            let cells = changes(&board, &grid(&made.to)?)?;
            if is_central(&cells, &board) {
                let line = self.line_from(first.after(made, true)?, copier, analyst)?;
                let Some(line) = line else { return Ok(None) };
                beating.get_or_insert(line);
            }
        }
        Ok(match (beating, start.can_move(copier, analyst.arena, analyst.budget)?) {
            (None, true) => Some((Vec::new(), Downfall::NoCentre)),
            (None, false) => first.end(start.verdict_when_stuck(copier)?),
            (line, _) => line,
        })
    }

    fn line_from(
        &self,
        first: Reached,
        copier: Player,
        analyst: &mut Analyst,
    ) -> Result<Option<(Vec<Turn>, Downfall)>> {
        let (mut open, mut seen) = (VecDeque::from([first]), HashSet::new());
        while let Some(here) = open.pop_front() {
            let (before, tries) =
                (grid(&here.position)?, moves(&here.position, copier.opponent(), analyst)?);
            if tries.is_empty() {
                let verdict = here.position.verdict_when_stuck(copier.opponent())?.opposite();
                if let Some(line) = here.end(verdict) {
                    return Ok(Some(line));
                }
            }
            for tried in tries {
                analyst.budget.check()?;
                let there = here.after(tried, false)?;
                let (after, replies) =
                    (grid(&there.position)?, moves(&there.position, copier, analyst)?);
                if replies.is_empty() {
                    let verdict = there.position.verdict_when_stuck(copier)?;
                    if verdict == Verdict::Win {
                        continue;
                    } else if there.position.ending(copier)?.is_some() {
                        return Ok(there.end(verdict));
                    }
                }
                let cells = changes(&before, &after)?;
                let mut wanted = after.clone();
                for &cell in &cells {
                    wanted.squares[image_of(self.image, &after, cell)] =
                        self.coloured(after.squares[cell]);
                }
                let is_image = |it: &PositionMove| grid(&it.to).is_ok_and(|it| same(&it, &wanted));
                let Some(reply) = replies.into_iter().find(is_image) else {
                    let images = cells.iter().map(|&cell| image_of(self.image, &after, cell));
                    let mut images: Vec<_> = images.collect();
                    images.sort_unstable();
                    let overlaps = images.iter().any(|image| cells.contains(image));
                    return Ok(Some((there.turns, Downfall::NoImage { cells: images, overlaps })));
                };
                if seen.insert(reply.to.clone()) {
                    open.push_back(there.after(reply, true)?);
                }
            }
        }
        Ok(None)
    }

    fn coloured(&self, square: Square) -> Square {
        match (square, self.colours) {
            _ if !self.swaps => square,
            (Square::Stone(player), _) => Square::Stone(player.opponent()),
            (Square::Piece(letter, owner), Some(both)) if both.contains(&letter) => {
                Square::Piece(both[usize::from(letter == both[0])], owner)
            }
            _ => square,
        }
    }
}

/// Whoever a piece is drawn as belonging to.
fn same(one: &Grid, other: &Grid) -> bool {
    let plain = |square: &Square| match *square {
        Square::Piece(letter, _) => Square::Piece(letter, None),
        other => other,
    };
    one.squares.iter().map(plain).eq(other.squares.iter().map(plain))
}

impl Reached {
    fn after(&self, made: PositionMove, is_copiers: bool) -> Result<Self> {
        let turn = Turn { is_copiers, board: grid(&made.to)?, words: made.words };
        Ok(Self { position: made.to, turns: self.turns.iter().cloned().chain([turn]).collect() })
    }

    /// Play is over, with this result for the copier.
    fn end(&self, verdict: Verdict) -> Option<(Vec<Turn>, Downfall)> {
        let downfall = match verdict {
            Verdict::Win => return None,
            Verdict::Draw => Downfall::Drawn,
            Verdict::Loss => Downfall::Lost,
        };
        Some((self.turns.clone(), downfall))
    }
}
