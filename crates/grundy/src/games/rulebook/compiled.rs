//! Boards and words on bitboards. What cannot be compiled is played by the interpreter.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use grundy_boards::{BoardMaker, Referee};
use grundy_core::{Player, Result};
use grundy_rulebook::State;
use grundy_search::Wanted;
use rustc_hash::FxHashMap;

use super::BookGame;
use super::part::BookPart;
use crate::analysis::{Analyst, Basis, Finding, Tables};
use crate::part::{CloseCheckpoint, Part, PartMove};
use crate::position::Position;

type Size = (usize, usize);

/// A game's makers of boards, for the sizes that have been asked for.
#[derive(Default)]
pub(super) struct Makers(Mutex<FxHashMap<Size, Option<BoardMaker>>>);

impl BookGame {
    /// `state` as a board like the catalogue's, if the last move decides the game.
    pub(super) fn board(&self, state: &State) -> Result<Option<Part>> {
        let Some(cells) = state.cells() else { return Ok(None) };
        let size = (cells.rows, cells.cols);
        let mut makers = self.makers.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !makers.contains_key(&size) {
            let mut plain = self.game.clone();
            plain.shares_moves = false;
            let maker = BoardMaker::new(&plain, &self.spelling, cells)?;
            makers.extend([(size, maker)]);
        }
        Ok(makers[&size].as_ref().map(|maker| match maker.board(state) {
            board if self.game.shares_moves => Part::new(board.impartial()),
            board if self.is_negated => Part::new(board.negated()),
            board => Part::new(board),
        }))
    }
}

/// The referee of the last game, size and way of play that was asked about. Its table may
/// take all the memory, so no other is kept.
#[derive(Default)]
struct LastReferee {
    subject: Option<(Arc<BookGame>, Size, bool)>,
    referee: Option<Referee>,
}

impl BookPart {
    /// If `sum` is this board alone, and has goals or draws that can be compiled.
    fn referee<'t>(
        &self,
        sum: &Position,
        tables: &'t mut Tables,
    ) -> Result<Option<&'t mut Referee>> {
        let (book, is_alone) = (self.of.game.book(), sum.parts.len() == 1);
        let is_contest = is_alone && (book.has_goals() || book.is_endless);
        let Some(cells) = self.state.cells().filter(|_| is_contest) else { return Ok(None) };
        let subject = Some((self.of.clone(), (cells.rows, cells.cols), sum.misere));
        let last = tables.of::<LastReferee>();
        if last.subject != subject {
            *last =
                LastReferee { subject, referee: Referee::new(&self.of.game, cells, sum.misere)? };
        }
        Ok(last.referee.as_mut())
    }

    pub(super) fn refereed_finding(
        &self,
        sum: &Position,
        mover: Player,
        analyst: &mut Analyst,
    ) -> Result<Option<Finding>> {
        let Some(referee) = self.referee(sum, analyst.tables)? else { return Ok(None) };
        let verdict = referee.verdict(&self.state, self.role(mover), analyst.budget)?;
        let basis = Refereed { part: self.clone(), hurries: referee.is_endless() };
        Ok(Some(Finding { verdict, basis: Arc::new(basis) }))
    }

    pub(super) fn refereed_length(
        &self,
        sum: &Position,
        mover: Player,
        analyst: &mut Analyst,
    ) -> Result<Option<u32>> {
        let Some(referee) = self.referee(sum, analyst.tables)? else { return Ok(None) };
        referee.length(&self.state, self.role(mover), analyst.budget)
    }

    pub(super) fn keep_refereed_checkpoint(
        &self,
        sum: &Position,
        path: &Path,
        analyst: &mut Analyst,
    ) -> Result<Option<CloseCheckpoint>> {
        let title = sum.text(analyst.arena, analyst.budget)?;
        let Some(referee) = self.referee(sum, analyst.tables)? else { return Ok(None) };
        let close: CloseCheckpoint = |tables| {
            tables.of::<LastReferee>().referee.as_mut().map_or(Ok(()), Referee::close_checkpoint)
        };
        Ok(referee.keep_checkpoint(path, &title, analyst.budget)?.then_some(close))
    }
}

struct Refereed {
    part: BookPart,
    hurries: bool,
}

impl Basis for Refereed {
    fn hurries(&self) -> bool {
        self.hurries
    }

    fn winning_moves(
        &self,
        sum: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let (part, role) = (&self.part, self.part.role(mover));
        let options = part.of.game.options(&part.state, role, usize::MAX)?.concat();
        let Some(referee) = part.referee(sum, analyst.tables)? else {
            return analyst.by_trial(sum, [0], mover, wanted);
        };
        let winning = referee.winning(&options, role, wanted, analyst.budget)?.into_iter();
        Ok(winning.map(|at| (0, part.move_leaving(vec![options[at].clone()]))).collect())
    }
}
