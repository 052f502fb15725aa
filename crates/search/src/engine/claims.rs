//! Which positions the threads are searching, so that they choose different
//! moves (after Weill's ABDADA). These are only hints: a wrong one costs time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::worker::Stop;
use super::{Flow, Worker};

/// Smaller searches are not worth telling the other threads of.
const SHARED_WORK: u64 = 16;
const DEPTHS: usize = 64;
const SLOTS: usize = 1 << 13;
const SETTLED: u64 = 1;

/// Names a question by its hash.
#[derive(Clone, Copy)]
pub struct Ticket(u64);

impl Ticket {
    /// For the key with this hash, asked with `number`.
    #[inline]
    pub fn new(hash: u64, number: i64) -> Self {
        Self(hash.wrapping_add((number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)) & !SETTLED)
    }
}

pub struct Claims(Vec<AtomicU64>);

impl Claims {
    pub fn new() -> Self {
        Self(std::iter::repeat_with(AtomicU64::default).take(SLOTS).collect())
    }

    #[inline]
    fn slot(&self, ticket: Ticket) -> &AtomicU64 {
        &self.0[(ticket.0 >> 48) as usize % SLOTS]
    }

    #[inline]
    pub fn claim(&self, ticket: Ticket) {
        self.slot(ticket).store(ticket.0, Relaxed);
    }

    #[inline]
    pub fn release(&self, ticket: Ticket, is_settled: bool) {
        if is_settled {
            self.slot(ticket).store(ticket.0 | SETTLED, Relaxed);
        } else if self.is_claimed(ticket) {
            self.slot(ticket).store(0, Relaxed);
        }
    }

    #[inline]
    pub fn is_claimed(&self, ticket: Ticket) -> bool {
        self.slot(ticket).load(Relaxed) == ticket.0
    }

    pub fn is_settled(&self, ticket: Ticket) -> bool {
        self.slot(ticket).load(Relaxed) == ticket.0 | SETTLED
    }
}

/// How many positions a search from each depth has lately taken, in sixteenths.
pub struct UsualWork([u64; DEPTHS]);

impl Default for UsualWork {
    fn default() -> Self {
        Self([16 * SHARED_WORK; DEPTHS])
    }
}

impl Worker<'_> {
    /// Whether there are other threads, and a search from here is likely to matter to them.
    #[inline]
    pub(super) fn is_sharing(&self) -> bool {
        self.run.claims.is_some() && self.usual_work.0[self.depth()] >= 16 * SHARED_WORK
    }

    #[inline]
    fn depth(&self) -> usize {
        self.path.len().min(DEPTHS - 1)
    }

    #[inline]
    pub(super) fn is_claimed(&self, ticket: Ticket) -> bool {
        self.is_sharing() && self.run.claims.as_ref().is_some_and(|it| it.is_claimed(ticket))
    }

    /// Whether it has searched as many positions as the run allows.
    #[inline]
    pub(super) fn is_spent(&self) -> bool {
        self.positions >= self.run.limit.positions
    }

    /// Runs `search`, which must remember its answer, and lets the other
    /// threads know. `None` says that it is to be asked again.
    #[inline]
    pub(super) fn claiming<T>(
        &mut self,
        ticket: Ticket,
        search: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<Option<T>> {
        if self.is_spent() {
            return Err(Stop::Spent);
        }
        let (is_shared, before) = (self.is_sharing(), self.positions);
        let claims = self.run.claims.as_ref();
        claims.filter(|_| is_shared).inspect(|claims| claims.claim(ticket));
        self.path.push(ticket);
        let result = self.level(search);
        self.path.pop();
        if let Some(claims) = claims {
            let (work, depth) = (self.positions - before, self.depth());
            let usual = &mut self.usual_work.0[depth];
            *usual = *usual - *usual / 16 + work;
            if is_shared || work >= SHARED_WORK {
                claims.release(ticket, result.is_ok());
            }
        }
        match result {
            Err(Stop::Again(depth)) if depth == self.path.len() => Ok(None),
            result => result.map(Some),
        }
    }
}
