//! Limits for work that is handed no [`Budget`]: arithmetic, reading, drawing.
//!
//! Such work says what it costs with [`spend`], which fails once the budget that
//! [watches](Budget::watch) the thread is overdrawn. A caller may take that failure
//! for "no value", or leave a picture half drawn. So the watch then discards
//! whatever the work returns, and a limit cannot become an answer.

use std::cell::{Cell, RefCell};

use crate::{Budget, Error, Result};

/// The cost of a step that allocates. The unit is an operation on a machine word.
pub const STEP: u64 = 64;
const BETWEEN_CHECKS: u64 = 1 << 17;
/// What may be spent past the time limit, so that work which has noticed the limit
/// can still say what it found. It is not a time, which a busy machine would use up.
const GRACE: u64 = 1 << 27;

struct Watch {
    budget: Budget,
    /// What had been spent when the time was first seen to be up.
    overdue_since: Option<u64>,
    stop: Option<Error>,
}

thread_local! {
    static SPENT: Cell<u64> = const { Cell::new(0) };
    static NEXT_CHECK: Cell<u64> = const { Cell::new(0) };
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

/// Counts work that is about to be done. It never fails outside a watch.
#[inline]
pub fn spend(cost: u64) -> Result<()> {
    let before = SPENT.replace(SPENT.get().saturating_add(cost));
    if SPENT.get() < NEXT_CHECK.get() { Ok(()) } else { check(before) }
}

/// Refuses to begin work that will take `bytes` and cannot be stopped, if they are not there.
pub fn ensure_room(bytes: usize) -> Result<()> {
    WATCH.with_borrow(|watch| watch.as_ref().map_or(Ok(()), |it| it.budget.ensure_room(bytes)))
}

/// All that this thread has spent.
#[inline]
pub fn spent() -> u64 {
    SPENT.get()
}

#[cold]
fn check(done: u64) -> Result<()> {
    WATCH.with_borrow_mut(|watch| {
        if let Some(Watch { budget, overdue_since, stop }) = watch {
            if stop.is_none() {
                let late = budget.check_time().err();
                *stop = late
                    .filter(|_| done - *overdue_since.get_or_insert(done) >= GRACE)
                    .or_else(|| budget.check_overdraft().err());
            }
            stop.clone().map_or(Ok(()), Err)?;
        }
        NEXT_CHECK.set(SPENT.get().saturating_add(BETWEEN_CHECKS));
        Ok(())
    })
}

/// Puts the outer watch back, even after a panic.
struct Outer(Option<Watch>);

impl Drop for Outer {
    fn drop(&mut self) {
        WATCH.set(self.0.take());
        NEXT_CHECK.set(0);
    }
}

impl Budget {
    /// Holds all that `work` [spends](spend) on this thread to this budget. If that
    /// has stopped any of it, the result is the limit.
    pub fn watch<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let watch = Watch { budget: self.clone(), overdue_since: None, stop: None };
        let _outer = Outer(WATCH.replace(Some(watch)));
        NEXT_CHECK.set(SPENT.get().saturating_add(BETWEEN_CHECKS));
        let result = work();
        WATCH.take().and_then(|watch| watch.stop).map_or(result, Err)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::ErrorKind;

    fn spend_all() -> Result<()> {
        (0..4).try_for_each(|_| spend(GRACE))
    }

    #[test]
    fn a_stop_that_is_swallowed_still_discards_the_result() {
        let late = Budget::default().with_time(Duration::ZERO);
        let result = late.watch(|| Ok(spend_all().is_ok()));
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Time);
        assert_eq!(spend_all(), Ok(()));
    }

    #[test]
    fn a_little_work_may_follow_the_limit() {
        let late = Budget::default().with_time(Duration::ZERO);
        assert_eq!(late.watch(|| (0..100).try_for_each(|_| spend(BETWEEN_CHECKS))), Ok(()));
    }

    #[test]
    fn an_inner_watch_stops_only_its_own_work() {
        let late = Budget::default().with_time(Duration::ZERO);
        let result = Budget::default().watch(|| {
            let inner = late.watch(spend_all);
            spend_all().map(|()| inner.is_err())
        });
        assert_eq!(result, Ok(true));
    }
}
