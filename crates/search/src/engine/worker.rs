//! One thread of a search: its use of the table, and its limits.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{PoisonError, RwLockReadGuard};

use grundy_core::{Budget, Error, Player, Result, deeper};

use super::amount::{Amount, Copied};
use super::claims::{Ticket, UsualWork};
use super::game::{PackedGame, Traits};
use super::hot_sum::HotSums;
use super::small::Recent;
use super::stack::{Component, Key, Mark, Node, Stack};
use super::table::{Lease, SharedTable};
use super::team::{Run, Shared, lock};
use crate::Options;

/// Limits are checked after handling about this many words of positions.
const EFFORT_PER_CHECK: usize = 4096;
/// Places on the stack are held in 32 bits.
const MAX_STACK_WORDS: usize = 1 << 30;

/// Why a search has no answer.
pub enum Stop {
    Failed(Error),
    /// The run's limit is reached, or another thread has ended the run.
    Spent,
    /// The question at this depth is to be asked again: another thread has settled it, or
    /// this one knows more.
    Again(usize),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub type Flow<T> = std::result::Result<T, Stop>;

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub struct Local {
    pub(super) games: Vec<Option<Box<dyn PackedGame>>>,
    pub(super) recent: Vec<Recent>,
    pub(super) copied: Copied,
    pub(super) stack: Stack,
    lease: Lease,
    /// The values of the options of the small parts being worked out.
    pub(super) amounts: Vec<Amount>,
    pub(super) options: Options,
    pub(super) hot_sums: HotSums,
    /// What a slice may cost, for now.
    pub(super) allowance: u32,
    /// The lines of the slices being weighed.
    pub(super) slices: Vec<Range<usize>>,
    /// How many sums and nimbers this thread has searched for, besides small values.
    pub(super) searched: u64,
}

impl Local {
    pub(super) fn learn_games<'a>(
        &mut self,
        games: impl ExactSizeIterator<Item = Option<&'a (dyn PackedGame + 'static)>>,
    ) {
        self.games.resize_with(games.len(), Default::default);
        self.recent.resize_with(games.len(), Default::default);
        for (own, game) in self.games.iter_mut().zip(games).filter(|(own, _)| own.is_none()) {
            *own = game.map(PackedGame::fork);
        }
    }

    /// The game with this number, and the stack for it to work on.
    #[inline]
    pub(super) fn game(&mut self, index: usize) -> (&mut dyn PackedGame, &mut Stack) {
        let game = self.games[index].as_deref_mut();
        (game.expect("a part is of a game that has been met"), &mut self.stack)
    }
}

pub struct Worker<'a> {
    pub(super) shared: &'a Shared,
    pub(super) run: &'a Run,
    pub(super) local: &'a mut Local,
    pub(super) budget: &'a Budget,
    /// `None` only while room is being made.
    pub(super) table: Option<RwLockReadGuard<'a, SharedTable>>,
    /// The questions being searched, from the root.
    pub(super) path: Vec<Ticket>,
    /// The depth at which to look next for play that never ends.
    pub(super) suspect_depth: usize,
    pub(super) positions: u64,
    positions_reported: u64,
    effort: usize,
    pub(super) usual_work: UsualWork,
    is_first: bool,
    /// How many of the root's moves are settled, and how many it has.
    root_moves: (usize, usize),
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        shared: &'a Shared,
        run: &'a Run,
        local: &'a mut Local,
        budget: &'a Budget,
        is_first: bool,
    ) -> Self {
        local.stack.restore(Mark::default());
        local.amounts.clear();
        Self {
            shared,
            run,
            local,
            budget,
            table: None,
            path: Vec::new(),
            suspect_depth: 64,
            positions: 0,
            positions_reported: 0,
            effort: 0,
            usual_work: UsualWork::default(),
            is_first,
            root_moves: (0, 0),
        }
    }

    pub(super) fn work<T>(mut self, job: &dyn Fn(&mut Worker) -> Flow<T>) -> Flow<T> {
        self.rejoin_table();
        let result = job(&mut self);
        self.count_positions();
        result
    }

    /// Lets go of the table, in case another thread waits to make room.
    fn rejoin_table(&mut self) {
        self.table = None;
        drop(lock(&self.shared.turnstile));
        self.table = Some(self.shared.table.read().unwrap_or_else(PoisonError::into_inner));
    }

    #[inline]
    pub(super) fn prefetch(&self, key: &Key) {
        self.table.iter().for_each(|table| table.prefetch(key.hash));
    }

    #[inline]
    pub(super) fn prefetch_entry(&self, key: &Key) {
        self.table.iter().for_each(|table| table.prefetch_entry(key.hash));
    }

    #[inline]
    pub(super) fn recall(&self, key: &Key) -> u64 {
        self.table.as_ref().map_or(0, |table| table.facts(self.local.stack.whole(key)))
    }

    /// Keeps what was found by searching `positions` positions.
    #[inline]
    pub(super) fn remember(&mut self, key: &Key, positions: u64, learn: impl Fn(u64) -> u64) {
        for _ in 0..2 {
            let (key, work) = (self.local.stack.whole(key), positions.max(1).ilog2());
            let lease = &mut self.local.lease;
            if self
                .table
                .as_ref()
                .is_none_or(|table| table.update(key, work, lease, &learn).is_ok())
            {
                return;
            }
            self.make_room(key.body.len());
        }
    }

    #[cold]
    fn make_room(&mut self, body: usize) {
        self.table = None;
        {
            let _turn = lock(&self.shared.turnstile);
            let mut table = self.shared.table.write().unwrap_or_else(PoisonError::into_inner);
            let spare = self.shared.table_limit.saturating_sub(table.bytes());
            table.make_room(body, spare.min(self.budget.memory_left() / 4 * 3));
        }
        self.rejoin_table();
    }

    /// Fills a new list with the options of `part` for the player who is Left
    /// in the sum. Returns the list and the number of options.
    #[inline]
    pub(super) fn list_options(&mut self, part: &Component) -> Flow<(usize, usize)> {
        let (game, stack) = self.local.game(part.game.index());
        let list = stack.new_list();
        let count = game.list_options(list, &stack.words[part.words()], mover(part))?;
        self.spend((count + 1) * part.width as usize)?;
        Ok((list, count))
    }

    #[inline]
    pub(super) fn traits_of_largest(&mut self, node: &Node) -> Traits {
        let index = self.local.stack.parts[node.parts().end - 1].game.index();
        self.local.game(index).0.traits()
    }

    /// Pushes the components of an option of `part`.
    #[inline]
    pub(super) fn split(&mut self, part: &Component, list: usize, option: usize) -> Flow<()> {
        let (game, stack) = self.local.game(part.game.index());
        game.split([list, option], part.game, mover(part), stack)?;
        self.spend(part.width as usize)
    }

    #[inline]
    pub(super) fn spend(&mut self, effort: usize) -> Flow<()> {
        self.effort += effort;
        if self.effort >= EFFORT_PER_CHECK { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Flow<()> {
        self.effort = 0;
        self.budget.check()?;
        if self.local.stack.words.len() > MAX_STACK_WORDS {
            return Err(Error::unsettled("this search goes too deep").into());
        }
        if self.run.is_over.load(Relaxed) || self.budget.elapsed() >= self.run.limit.time {
            return Err(Stop::Spent);
        }
        let positions = self.count_positions();
        if self.is_first {
            self.budget.report(|| self.progress(positions));
        }
        let Some(claims) = &self.run.claims else { return Ok(()) };
        self.rejoin_table();
        let settled = self.path.iter().take(256).position(|&ticket| claims.is_settled(ticket));
        settled.map_or(Ok(()), |depth| Err(Stop::Again(depth)))
    }

    /// Adds this thread's new positions to those of all, and returns the total.
    fn count_positions(&mut self) -> u64 {
        let new = self.positions - std::mem::replace(&mut self.positions_reported, self.positions);
        self.shared.positions.fetch_add(new, Relaxed) + new
    }

    fn progress(&self, positions: u64) -> String {
        let (time_before, positions_before) = self.run.start;
        let seconds = (self.budget.elapsed() - time_before).as_secs_f64().max(1e-3);
        let rate = (positions - positions_before) as f64 / seconds;
        let bytes = self.table.as_ref().map_or(0, |table| table.bytes());
        let (mebibytes, limit) = (bytes >> 20, self.shared.table_limit.max(bytes) >> 20);
        let (settled, moves) = self.root_moves;
        format!(
            "{positions} positions, {rate:.0} a second; table {mebibytes} of {limit} MiB; \
             {settled} of {moves} moves settled"
        )
    }

    /// Notes that `left` of the present position's `moves` are still open.
    #[inline]
    pub(super) fn note_moves(&mut self, left: usize, moves: usize) {
        if self.path.len() == 1 {
            self.root_moves = (moves - left, moves);
        }
    }

    /// Runs one level of a recursion, and leaves the stack as it was.
    #[inline]
    pub(super) fn level<T>(&mut self, search: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let mark = self.local.stack.mark();
        self.positions += 1;
        let result: Result<Flow<T>> = deeper(|| Ok(search(self)));
        self.local.stack.restore(mark);
        result?
    }
}

/// Who moves in the words of `part` when Left moves in the sum.
#[inline]
pub(super) fn mover(part: &Component) -> Player {
    if part.game.is_negated() { Player::Right } else { Player::Left }
}
