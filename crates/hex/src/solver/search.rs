//! The solver for one shape of board: it sets the threads to work on a question,
//! and keeps what they learn for the next.

use grundy_core::{Budget, Player, Result};

use super::analyst::Analyst;
use super::board::{Board, Stones};
use super::guide::Network;
use super::library::Library;
use super::node::{Key, State};
use super::proof::Proof;
use super::table::ProofTable;
use super::worker::{Task, Worker};
use super::{Engine, Finding};
use crate::{Cell, Position};

/// Most questions are settled sooner than threads can be started.
const POSITIONS_ALONE: u64 = 50;
const MOST_THREADS: usize = 64;

pub(super) struct Search<const N: usize> {
    pub board: Board<N>,
    pub table: ProofTable<N>,
    library: Library<N>,
    analysed: u64,
}

impl<const N: usize> Search<N> {
    pub fn new(position: &Position) -> Self {
        let (board, table) = (Board::under(position), ProofTable::new());
        Self { board, table, library: Library::default(), analysed: 0 }
    }

    /// The proof of a position that is filled in; `None` if each thread has
    /// analysed about `most` positions in vain.
    pub fn prove(
        &mut self,
        root: Key<N>,
        network: &Network,
        most: u64,
        budget: &Budget,
    ) -> Result<Option<Proof<N>>> {
        self.table.allow(budget.memory_left() / 2);
        let threads = budget.threads().min(MOST_THREADS);
        let task = Task::new(root, &self.table, budget, threads);
        let analyst = || Analyst::new(&self.board, network);
        let finish = |worker: &mut Worker<N>| {
            let result = worker.run(most);
            task.end();
            result
        };
        let mut first = Worker::new(&task, 0, analyst(), &mut self.library);
        let result = match first.run(if threads == 1 { most } else { POSITIONS_ALONE }) {
            Ok(None) if threads > 1 => std::thread::scope(|scope| {
                let start = |number| {
                    let (task, mut library) = (&task, first.library().clone());
                    let help =
                        move || finish(&mut Worker::new(task, number, analyst(), &mut library));
                    std::thread::Builder::new().spawn_scoped(scope, help).ok()
                };
                // If the system refuses a thread, fewer do the work.
                let helpers: Vec<_> = (1..threads).map_while(start).collect();
                helpers.into_iter().fold(finish(&mut first), |best, helper| {
                    let other =
                        helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                    match (&best, &other) {
                        (Ok(Some(_)), _) | (_, Ok(None)) => best,
                        _ => other,
                    }
                })
            }),
            result => result,
        };
        self.analysed += task.analysed();
        result
    }
}

impl<const N: usize> Engine for Search<N> {
    fn solve(&mut self, position: &Position, mover: Player, budget: &Budget) -> Result<Finding> {
        let mut analyst = Analyst::new(&self.board, Network::fitted());
        let filled = analyst.fill(Stones::of(position));
        let root = Key { stones: filled.stones, mover };
        let proof = match filled.winner.map(Proof::finished) {
            Some(proof) => proof,
            None => {
                let proof = self.prove(root, Network::fitted(), u64::MAX, budget)?;
                proof.expect("work ends at a proof or a limit")
            }
        };
        let carrier = proof.carrier | filled.captured[proof.winner];
        let cell = |index: usize| position.cell_numbered(index);
        Ok(Finding {
            winner: proof.winner,
            key: proof.key.map(|key| cell(key.into())),
            carrier: carrier.cells().map(cell).collect(),
        })
    }

    fn open_moves(&self, position: &Position, mover: Player) -> Vec<Cell> {
        let stones = Analyst::new(&self.board, Network::fitted()).fill(Stones::of(position)).stones;
        let live = self.table.with(Key { stones, mover }, None, |node| match &node.state {
            State::Open(open) => {
                open.live.cells().map(|cell| position.cell_numbered(cell)).collect()
            }
            State::Solved(_) => Vec::new(),
        });
        live.unwrap_or_default()
    }

    fn analysed(&self) -> u64 {
        self.analysed
    }
}
