//! The game that a controller is playing. A command that fails changes nothing.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use grundy_core::{Budget, Error, ErrorKind, Player, Result};

use super::clocks::Clocks;
use super::settings::Settings;
use crate::notation::prefixed;
use crate::{Cell, HexMove, HexSolver, Position, Record, sgf};

const DEFAULT_SIDE: usize = 11;
/// For a move that is wanted at once.
const HURRIED: Duration = Duration::from_millis(50);
/// For marking the moves that need not be considered.
const GLANCE: Duration = Duration::from_secs(1);

pub(super) struct Session<'a> {
    /// It holds no resignation: benzene records none, so controllers send no `undo` for one.
    record: Record,
    /// Who has given up, if nothing has been played or taken back since.
    resigned: Option<Player>,
    /// Whether the last move is a `swap-pieces` that may yet prove to be meant
    /// as benzene means it; see [`Self::record_for`].
    is_swap_in_doubt: bool,
    solver: HexSolver,
    limits: &'a dyn Fn() -> Budget,
    pub clocks: Clocks,
    pub settings: Settings,
    /// Stops the present command.
    pub interrupt: Arc<AtomicBool>,
    /// How many files of commands are being run, one from within another.
    pub open_files: usize,
    pub has_quit: bool,
}

impl<'a> Session<'a> {
    pub fn new(limits: &'a dyn Fn() -> Budget) -> Self {
        let board = Position::empty(DEFAULT_SIDE, DEFAULT_SIDE).expect("the size is allowed");
        Self {
            record: Record::new(board, Player::Left),
            resigned: None,
            is_swap_in_doubt: false,
            solver: HexSolver::new(),
            limits,
            clocks: Clocks::default(),
            settings: Settings::default(),
            interrupt: Arc::default(),
            open_files: 0,
            has_quit: false,
        }
    }

    pub fn position(&self) -> &Position {
        self.record.position()
    }

    pub fn to_move(&self) -> Player {
        self.record.to_move()
    }

    pub fn has_begun(&self) -> bool {
        !self.record.moves().is_empty()
    }

    pub fn diagram(&self) -> String {
        let lines = self.position().picture(&[]).lines(true);
        // An empty line would end the answer.
        lines.into_iter().filter(|line| !line.trim().is_empty()).collect::<Vec<_>>().join("\n")
    }

    pub fn score(&self) -> &'static str {
        match self.position().winner().or(self.resigned.map(Player::opponent)) {
            Some(Player::Left) => "B+",
            Some(Player::Right) => "W+",
            None => "cannot score",
        }
    }

    pub fn resize(&mut self, rows: usize, cols: usize) -> Result<()> {
        let board =
            Position::empty(rows, cols).map_err(|error| prefixed("unacceptable size", &error))?;
        self.begin(Record::new(board, Player::Left), None);
        Ok(())
    }

    pub fn load(&mut self, path: &Path, moves: usize) -> Result<()> {
        let saved = sgf::load_moves(path, moves)?;
        let first = saved.moves().first().map_or(saved.to_move(), |&(player, _)| player);
        let mut record = Record::new(saved.start().clone(), first);
        for &(player, turn) in saved.moves().iter().filter(|made| made.1 != HexMove::Resign) {
            record.play(player, turn)?;
        }
        self.begin(record, saved.resigned());
        Ok(())
    }

    /// A new game on this board, in which Black and White make these moves in turn.
    pub fn play_game(&mut self, names: &[&str]) -> Result<()> {
        let mut game = Self::new(self.limits);
        game.resize(self.position().rows(), self.position().cols())?;
        for (player, name) in Player::BOTH.into_iter().cycle().zip(names) {
            game.play(player, name)?;
        }
        self.begin(game.record, game.resigned);
        self.is_swap_in_doubt = game.is_swap_in_doubt;
        Ok(())
    }

    pub fn forget(&mut self) {
        self.solver = HexSolver::new();
    }

    pub fn play(&mut self, player: Player, name: &str) -> Result<()> {
        let number = self.record.moves().len() + 1;
        let turn = HexMove::read(name, self.position());
        turn.and_then(|turn| self.make(player, turn))
            .map_err(|error| prefixed(&format!("illegal move {number}"), &error))
    }

    pub fn undo(&mut self) -> Result<()> {
        self.record.undo().ok_or_else(|| Error::bad_input("cannot undo"))?;
        (self.resigned, self.is_swap_in_doubt) = (None, false);
        Ok(())
    }

    pub fn make_move(&mut self, player: Player) -> Result<HexMove> {
        let watch = (self.limits)();
        let turn = self.choose_move(player)?;
        self.clocks.spend(player, watch.elapsed());
        self.make(player, turn).map(|()| turn)
    }

    /// If it is interrupted, it still gives a move.
    pub fn choose_move(&mut self, player: Player) -> Result<HexMove> {
        let (record, has_swap_rule) = (self.record_for(player), self.settings.has_swap_rule);
        if record.position().winner().is_some() {
            return Ok(HexMove::Resign);
        }
        let share = self.clocks.share(player, record.position().empty_cells().count());
        let budget = share.into_iter().fold(self.budget(), Budget::with_time);
        let choice = match self.solver.choose_move(&record, player, has_swap_rule, &budget) {
            Err(error) if error.kind() == ErrorKind::Cancelled => {
                let hurried = self.budget().with_cancel(Arc::default()).with_time(HURRIED);
                self.solver.choose_move(&record, player, has_swap_rule, &hurried)
            }
            choice => choice,
        };
        Ok(choice?.turn)
    }

    /// `None` if the controller has stopped the search, by an interrupt or by its own time limit.
    pub fn winner(&mut self, mover: Player) -> Result<Option<Player>> {
        let (record, whole) = (self.record_for(mover), self.budget());
        match self.solver.solve(record.position(), mover, &self.for_solver(&whole)) {
            Ok(verdict) => Ok(Some(if verdict.wins { mover } else { mover.opponent() })),
            Err(error) if error.kind() == ErrorKind::Cancelled => Ok(None),
            Err(error) if error.kind() == ErrorKind::Time && whole.check().is_ok() => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub fn winning_moves(&mut self, mover: Player) -> Result<Vec<Cell>> {
        let (record, budget) = (self.record_for(mover), self.for_solver(&self.budget()));
        self.solver.winning_moves(record.position(), mover, &budget)
    }

    /// The moves that a short search shows `mover` need not consider.
    pub fn needless_moves(&mut self, mover: Player) -> Vec<Cell> {
        let (record, budget) = (self.record_for(mover), self.budget().with_time(GLANCE));
        let position = record.position();
        let winning = self.solver.winning_moves(position, mover, &budget);
        let kept = winning.unwrap_or_else(|_| self.solver.open_moves(position, mover));
        position.legal_moves().into_iter().filter(|cell| !kept.contains(cell)).collect()
    }

    /// What the present command may spend.
    pub fn budget(&self) -> Budget {
        let budget = (self.limits)().with_cancel(self.interrupt.clone());
        self.settings.threads.into_iter().fold(budget, Budget::with_threads)
    }

    fn for_solver(&self, whole: &Budget) -> Budget {
        self.settings.solver_time.into_iter().fold(whole.clone(), Budget::with_time)
    }

    fn begin(&mut self, record: Record, resigned: Option<Player>) {
        (self.record, self.resigned, self.is_swap_in_doubt) = (record, resigned, false);
        self.clocks.restart();
    }

    fn make(&mut self, player: Player, turn: HexMove) -> Result<()> {
        let mut record = self.record_for(player);
        if turn != HexMove::Resign {
            record.play(player, turn)?;
        }
        (self.record, self.is_swap_in_doubt) = (record, turn == HexMove::SwapPieces);
        self.resigned = (turn == HexMove::Resign).then_some(player);
        Ok(())
    }

    /// The game, given who moves next. `swap-pieces` mirrors the stone, unless
    /// the same colour moves again: then, as in benzene, the stone has stayed.
    fn record_for(&self, mover: Player) -> Record {
        let mut record = self.record.clone();
        if self.is_swap_in_doubt && mover != record.to_move() {
            record.undo();
            record.play(mover, HexMove::SwapSides).expect("one swap is as legal as the other");
        }
        record
    }
}
