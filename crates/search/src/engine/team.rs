//! What outlives one search, and the running of a search on several threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

use grundy_core::{Budget, Error, Result};

use super::claims::Claims;
use super::game::PackedGame;
use super::ledger::Ledger;
use super::table::SharedTable;
use super::worker::{Local, Stop};
use super::{Flow, Head, Term, Worker};
use crate::Board;

const MAX_THREADS: usize = 256;

/// A panic is passed on when the threads are joined, so poison tells nothing new.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// When a search gives up, for now.
#[derive(Clone, Copy)]
pub struct Limit {
    /// For each thread.
    pub positions: u64,
    /// By the budget's clock.
    pub time: Duration,
    pub threads: usize,
}

#[derive(Default)]
pub struct Shared {
    /// Every thread holds this for reading, except while one makes room.
    pub table: RwLock<SharedTable>,
    /// Held by the thread that waits to make room, so that no other starts to read.
    pub turnstile: Mutex<()>,
    pub table_limit: usize,
    pub ledger: Mutex<Ledger>,
    pub positions: AtomicU64,
}

/// What the threads of one search have in common.
pub struct Run {
    pub limit: Limit,
    /// With one thread there are none.
    pub claims: Option<Claims>,
    pub is_over: AtomicBool,
    /// When the search began, and how many positions had been searched by then.
    pub start: (Duration, u64),
}

#[derive(Default)]
pub struct Team {
    pub shared: Shared,
    /// Each game by its first board's text. One that a checkpoint names has its
    /// number before it is met.
    pub games: Vec<(String, Option<Box<dyn PackedGame>>)>,
    locals: Vec<Local>,
}

impl Team {
    /// `board`, with the number of its game.
    pub fn term(&mut self, board: &Board) -> Result<Term> {
        let plays =
            |game: &Option<Box<dyn PackedGame>>| game.as_ref().is_some_and(|it| it.plays(board));
        if let Some(game) = self.games.iter().position(|(_, game)| plays(game)) {
            return Ok(Term { game, board: board.clone() });
        }
        let name = board.text();
        let kept = self.games.iter().position(|(kept, game)| game.is_none() && *kept == name);
        let game = kept.unwrap_or(self.games.len());
        if game >= Head::MAX_GAMES {
            return Err(Error::unsettled("this sum has too many different games to search"));
        }
        self.games.resize_with(self.games.len().max(game + 1), Default::default);
        self.games[game] = (name, Some(board.inner.game(board.mode)));
        Ok(Term { game, board: board.clone() })
    }

    pub fn ledger(&mut self) -> &mut Ledger {
        self.shared.ledger.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn table(&mut self) -> &mut SharedTable {
        self.shared.table.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn positions(&self) -> u64 {
        self.shared.positions.load(Relaxed)
    }

    /// Gives `job` to each thread, and returns the first answer, if one comes
    /// within `limit`.
    pub fn run<T: Send>(
        &mut self,
        limit: Limit,
        budget: &Budget,
        job: &(dyn Fn(&mut Worker) -> Flow<T> + Sync),
    ) -> Result<Option<T>> {
        let threads = limit.threads.clamp(1, MAX_THREADS);
        self.locals.resize_with(self.locals.len().max(threads), Local::default);
        for local in &mut self.locals[..threads] {
            local.learn_games(self.games.iter().map(|(_, game)| game.as_deref()));
        }
        let run = Run {
            limit,
            claims: (threads > 1).then(Claims::new),
            is_over: AtomicBool::new(false),
            start: (budget.elapsed(), self.positions()),
        };
        let work = |local: &mut Local, is_first: bool| {
            let result = Worker::new(&self.shared, &run, local, budget, is_first).work(job);
            run.is_over.store(true, Relaxed);
            result
        };
        // A game's own arithmetic must keep to the limits on every thread.
        let help = |local| budget.watch(|| Ok(work(local, false)))?;
        let (first, others) = self.locals[..threads].split_at_mut(1);
        let results = std::thread::scope(|scope| {
            // If a thread cannot be had, the others do its share.
            let start = |local| std::thread::Builder::new().spawn_scoped(scope, || help(local));
            let helpers: Vec<_> = others.iter_mut().flat_map(start).collect();
            let mut results = vec![work(&mut first[0], true)];
            for helper in helpers {
                results
                    .push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            results
        });
        let mut failure = None;
        for result in results {
            match result {
                Ok(answer) => return Ok(Some(answer)),
                Err(Stop::Failed(error)) => failure = Some(error),
                Err(Stop::Spent | Stop::Again(_)) => {}
            }
        }
        failure.map_or(Ok(None), Err)
    }
}
