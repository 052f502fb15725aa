//! The game that a controller is playing. A command that fails changes nothing.

use std::path::Path;
use std::time::Duration;

use grundy_core::{Budget, Error, Player, Result};

use crate::notation::prefixed;
use crate::{Cell, HexMove, HexSolver, Position, Record, sgf};

const DEFAULT_SIDE: usize = 11;

pub(super) struct Session<'a> {
    record: Record,
    solver: HexSolver,
    budget: &'a dyn Fn() -> Budget,
    /// Each player's time for the rest of the game, if the controller gave it.
    clocks: [Option<Duration>; 2],
    /// Whether the last move is a `swap-pieces` that may yet prove to be meant
    /// as benzene means it; see [`Self::record_for`].
    is_swap_in_doubt: bool,
    /// Whether `genmove` reckons with a swap. One that is played is accepted.
    pub has_swap_rule: bool,
    pub has_quit: bool,
}

impl<'a> Session<'a> {
    pub fn new(budget: &'a dyn Fn() -> Budget) -> Self {
        let board = Position::empty(DEFAULT_SIDE, DEFAULT_SIDE).expect("the size is allowed");
        Self {
            record: Record::new(board, Player::Left),
            solver: HexSolver::new(),
            budget,
            clocks: [None; 2],
            is_swap_in_doubt: false,
            has_swap_rule: false,
            has_quit: false,
        }
    }

    pub fn position(&self) -> &Position {
        self.record.position()
    }

    pub fn to_move(&self) -> Player {
        self.record.to_move()
    }

    pub fn diagram(&self) -> String {
        let lines = self.position().picture(&[]).lines(true);
        // An empty line would end the answer.
        lines.into_iter().filter(|line| !line.trim().is_empty()).collect::<Vec<_>>().join("\n")
    }

    pub fn score(&self) -> &'static str {
        match self.position().winner().or(self.record.resigned().map(Player::opponent)) {
            Some(Player::Left) => "B+",
            Some(Player::Right) => "W+",
            None => "cannot score",
        }
    }

    pub fn resize(&mut self, rows: usize, cols: usize) -> Result<()> {
        let board =
            Position::empty(rows, cols).map_err(|error| prefixed("unacceptable size", &error))?;
        self.begin(Record::new(board, Player::Left));
        Ok(())
    }

    pub fn load(&mut self, path: &Path, moves: usize) -> Result<()> {
        sgf::load_moves(path, moves).map(|record| self.begin(record))
    }

    pub fn forget(&mut self) {
        self.solver = HexSolver::new();
    }

    pub fn set_clock(&mut self, player: Player, seconds: f64) {
        self.clocks[player as usize] = Duration::try_from_secs_f64(seconds.max(0.0)).ok();
    }

    pub fn play(&mut self, player: Player, name: &str) -> Result<()> {
        let number = self.record.moves().len() + 1;
        let turn = HexMove::read(name, self.position());
        turn.and_then(|turn| self.make(player, turn))
            .map_err(|error| prefixed(&format!("illegal move {number}"), &error))
    }

    pub fn undo(&mut self) -> Result<()> {
        self.is_swap_in_doubt = false;
        self.record.undo().map(drop).ok_or_else(|| Error::bad_input("cannot undo"))
    }

    pub fn make_move(&mut self, player: Player) -> Result<HexMove> {
        let turn = self.choose_move(player)?;
        self.make(player, turn).map(|()| turn)
    }

    pub fn choose_move(&mut self, player: Player) -> Result<HexMove> {
        let record = self.record_for(player);
        if record.position().winner().is_some() {
            return Ok(HexMove::Resign);
        }
        let mut budget = (self.budget)();
        if let Some(clock) = self.clocks[player as usize] {
            // Games seldom fill half the board, and half the stones are own.
            let moves_to_come = record.position().empty_cells().count() as u32 / 4 + 2;
            budget = budget.with_time(clock / moves_to_come);
        }
        Ok(self.solver.choose_move(&record, player, self.has_swap_rule, &budget)?.turn)
    }

    pub fn winner(&mut self, mover: Player) -> Result<Player> {
        let record = self.record_for(mover);
        let verdict = self.solver.solve(record.position(), mover, &(self.budget)())?;
        Ok(if verdict.wins { mover } else { mover.opponent() })
    }

    pub fn winning_moves(&mut self, mover: Player) -> Result<Vec<Cell>> {
        let record = self.record_for(mover);
        self.solver.winning_moves(record.position(), mover, &(self.budget)())
    }

    fn begin(&mut self, record: Record) {
        (self.record, self.clocks, self.is_swap_in_doubt) = (record, [None; 2], false);
    }

    fn make(&mut self, player: Player, turn: HexMove) -> Result<()> {
        let mut record = self.record_for(player);
        record.play(player, turn)?;
        (self.record, self.is_swap_in_doubt) = (record, turn == HexMove::SwapPieces);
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
