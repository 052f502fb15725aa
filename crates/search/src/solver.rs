//! Who wins a sum of boards, and by which moves.

use std::path::Path;
use std::time::Duration;

use grundy_core::{Budget, Checkpoint, Error, Outcome, Player, Result};
use grundy_values::{Arena, Value};

use crate::engine::amount::Amount;
use crate::engine::{Flow, Limit, Team, Term, Worker};
use crate::forms::Forms;
use crate::{Board, BoardMove, saved};

/// A search of fewer positions is over before other threads could help.
const SHORT_SEARCH: u64 = 2000;
/// Marks the rules' edition, which a checkpoint keeps in place of its first game.
const EDITION: &str = "by the rules\n";

/// Boards played side by side, in normal play, with a value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sum {
    pub boards: Vec<Board>,
    pub value: Value,
}

impl From<Board> for Sum {
    fn from(board: Board) -> Self {
        Self { boards: vec![board], value: Value::ZERO }
    }
}

/// A move on the board at `index` of a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SumMove {
    pub index: usize,
    pub made: BoardMove<Board>,
}

/// How many winning moves to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    One,
    All,
}

/// Searches sums, and keeps what it learns for later questions.
#[derive(Default)]
pub struct BoardSolver {
    engine: Team,
    /// In bytes, besides the budget's own limit.
    table_limit: Option<usize>,
    checkpoint: Option<Checkpoint>,
}

type Job<'a, T> = &'a (dyn Fn(&mut Worker) -> Flow<T> + Sync);

impl BoardSolver {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_table_limit(bytes: usize) -> Self {
        Self { table_limit: Some(bytes), ..Self::default() }
    }

    /// Keeps the search of `boards`, which are written `title`, in the file at
    /// `path`, and resumes from that file if it exists. A file that is damaged,
    /// or is another position's, is refused and left as it is.
    pub fn keep_checkpoint(
        &mut self,
        path: &Path,
        title: &str,
        boards: &[Board],
        budget: &Budget,
    ) -> Result<()> {
        if let Some(board) =
            boards.iter().find(|board| board.inner.game(board.mode).traits().is_numbered)
        {
            return Err(Error::bad_input(format!(
                "the search of {board} cannot be kept in a checkpoint"
            ))
            .with_help("leave out --checkpoint; it is for games on grids and strips"));
        }
        let editions: String = boards.iter().map(|board| board.inner.edition()).collect();
        self.resume(path, title, &editions, budget)?;
        self.terms(boards).map(drop)
    }

    /// Starts afresh from the file at `path`, which is made if it does not exist.
    pub(crate) fn resume(
        &mut self,
        path: &Path,
        title: &str,
        edition: &str,
        budget: &Budget,
    ) -> Result<()> {
        let (mut checkpoint, body) = Checkpoint::open(path, &format!("the search of {title}"))?;
        let mut fresh = Self { table_limit: self.table_limit, ..Self::default() };
        fresh.size_table(budget);
        let edition = (!edition.is_empty()).then(|| format!("{EDITION}{edition}"));
        match body {
            Some(body) => saved::load(&mut fresh.engine, &body, &checkpoint, budget)?,
            None => {
                fresh.engine.games.extend(edition.clone().map(|edition| (edition, None)));
                saved::save(&mut fresh.engine, &mut checkpoint)?;
            }
        }
        let kept = fresh.engine.games.first().map(|(name, _)| name);
        if kept.filter(|name| name.starts_with(EDITION)) != edition.as_ref() {
            return Err(checkpoint.refusal("the game had other rules when it was written"));
        }
        *self = Self { checkpoint: Some(checkpoint), ..fresh };
        Ok(())
    }

    /// Saves the checkpoint, if there is one, for the last time.
    pub fn close_checkpoint(&mut self) -> Result<()> {
        self.checkpoint
            .take()
            .map_or(Ok(()), |mut checkpoint| saved::save(&mut self.engine, &mut checkpoint))
    }

    /// How many positions have been searched.
    pub fn positions(&self) -> u64 {
        self.engine.positions()
    }

    /// The type of `sum`.
    pub fn outcome(&mut self, sum: &Sum, arena: &mut Arena, budget: &Budget) -> Result<Outcome> {
        let left = self.wins_first(sum, Player::Left, arena, budget)?;
        Ok(Outcome::from_wins(left, self.wins_first(sum, Player::Right, arena, budget)?))
    }

    /// Whether `player` wins `sum` moving first.
    pub fn wins_first(
        &mut self,
        sum: &Sum,
        player: Player,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<bool> {
        let (terms, amount) = (self.terms(&sum.boards)?, self.amount(sum.value, arena, budget)?);
        self.finish(budget, &|worker| worker.first_wins(&terms, amount, player))
    }

    /// `player`'s winning moves on the boards. There may be none although
    /// `player` wins: then the way to win is a move in the value.
    pub fn winning_moves(
        &mut self,
        sum: &Sum,
        player: Player,
        wanted: Wanted,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Vec<SumMove>> {
        let (terms, amount) = (self.terms(&sum.boards)?, self.amount(sum.value, arena, budget)?);
        self.moves_that_win(&terms, player, wanted, budget, &|worker, after| {
            worker.first_wins(after, amount, player.opponent())
        })
    }

    /// Whether `player` wins the sum of `boards` moving first, in misère play.
    pub fn wins_misere(
        &mut self,
        boards: &[Board],
        player: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let terms = self.terms(boards)?;
        self.finish(budget, &|worker| worker.first_wins_misere(&terms, player))
    }

    pub fn winning_misere_moves(
        &mut self,
        boards: &[Board],
        player: Player,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Vec<SumMove>> {
        let terms = self.terms(boards)?;
        self.moves_that_win(&terms, player, wanted, budget, &|worker, after| {
            worker.first_wins_misere(after, player.opponent())
        })
    }

    fn moves_that_win(
        &mut self,
        terms: &[Term],
        player: Player,
        wanted: Wanted,
        budget: &Budget,
        opponent_wins: &(dyn Fn(&mut Worker, &[Term]) -> Flow<bool> + Sync),
    ) -> Result<Vec<SumMove>> {
        let mut moves = Vec::new();
        for (index, Term { board, .. }) in terms.iter().enumerate() {
            budget.check()?;
            moves.extend(board.moves(player)?.into_iter().map(|made| SumMove { index, made }));
        }
        self.unanswered(moves, wanted, budget, &|worker, tried| {
            let mut after = terms.to_vec();
            after[tried.index].board = tried.made.to.clone();
            opponent_wins(worker, &after)
        })
    }

    /// Those of the `open` moves to which the opponent has no answer.
    pub(crate) fn unanswered<M: Sync>(
        &mut self,
        mut open: Vec<M>,
        wanted: Wanted,
        budget: &Budget,
        has_answer: &(dyn Fn(&mut Worker, &M) -> Flow<bool> + Sync),
    ) -> Result<Vec<M>> {
        let mut found = Vec::new();
        // The table mostly knows one such move, so no move is searched for
        // long before all have been looked up.
        let mut positions = if wanted == Wanted::One { 0 } else { u64::MAX };
        while !open.is_empty() {
            for tried in std::mem::take(&mut open) {
                match self.attempt(positions, budget, &|worker| has_answer(worker, &tried))? {
                    None => open.push(tried),
                    Some(true) => {}
                    Some(false) if wanted == Wanted::One => return Ok(vec![tried]),
                    Some(false) => found.push(tried),
                }
            }
            positions = positions.saturating_mul(4).max(16);
        }
        Ok(found)
    }

    /// The Grundy value of a sum of boards, which must all be impartial.
    pub fn grundy(&mut self, boards: &[Board], budget: &Budget) -> Result<u32> {
        if let Some(board) = boards.iter().find(|board| !board.is_impartial()) {
            return Err(Error::bad_input(format!(
                "{board} is not impartial, so it has no Grundy value"
            )));
        }
        let terms = self.terms(boards)?;
        self.finish(budget, &|worker| worker.grundy(&terms))
    }

    fn terms(&mut self, boards: &[Board]) -> Result<Vec<Term>> {
        boards.iter().map(|board| self.engine.term(board)).collect()
    }

    /// `value`, carried over to the engine's own arena.
    fn amount(&mut self, value: Value, arena: &mut Arena, budget: &Budget) -> Result<Amount> {
        let ledger = self.engine.ledger();
        let own = Forms::of(&[value], arena)?.values(&mut ledger.arena, budget)?;
        ledger.amount(own.expect("forms that were just made are whole")[0], budget)
    }

    fn size_table(&mut self, budget: &Budget) {
        let room = self.engine.table().bytes() + budget.memory_left() / 4 * 3;
        self.engine.shared.table_limit = self.table_limit.unwrap_or(usize::MAX).min(room);
    }

    pub(crate) fn finish<T: Send>(&mut self, budget: &Budget, job: Job<T>) -> Result<T> {
        Ok(self
            .attempt(u64::MAX, budget, job)?
            .expect("a search with no limit ends in an answer or an error"))
    }

    /// `None` if `job` needs more than about so many positions.
    pub(crate) fn attempt<T: Send>(
        &mut self,
        positions: u64,
        budget: &Budget,
        job: Job<T>,
    ) -> Result<Option<T>> {
        budget.check()?;
        if positions > 0 {
            self.size_table(budget);
        }
        let alone =
            Limit { positions: positions.min(SHORT_SEARCH), time: Duration::MAX, threads: 1 };
        let mut answer = self.engine.run(alone, budget, job)?;
        let end = self.positions().saturating_add(positions);
        while answer.is_none() && positions > SHORT_SEARCH && self.positions() < end {
            let time = self
                .checkpoint
                .as_ref()
                .map_or(Duration::MAX, |checkpoint| budget.elapsed() + checkpoint.time_left());
            answer = self.engine.run(
                Limit { positions, time, threads: budget.threads() },
                budget,
                job,
            )?;
            if let Some(checkpoint) =
                self.checkpoint.as_mut().filter(|checkpoint| checkpoint.time_left().is_zero())
            {
                saved::save(&mut self.engine, checkpoint)?;
            }
        }
        Ok(answer)
    }
}
