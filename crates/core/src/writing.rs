//! Writing an answer within what its request has left.

use std::io::{self, Write};
use std::time::Duration;

use crate::clock::Instant;
use crate::effort::spend;
use crate::{Budget, Result};

/// An answer that took all the time must still be written.
const GRACE: Duration = Duration::from_millis(500);
/// A write that takes longer has waited for its reader, such as a pager.
const LONG_WAIT: Duration = Duration::from_millis(250);
/// So a short answer is written whatever the limits.
const BYTES_PER_CHECK: usize = 1 << 16;

/// A request's budget with its clock stopped, for an answer to keep.
#[derive(Clone, Default)]
pub struct Leftover {
    budget: Budget,
    elapsed: Duration,
    grown: usize,
}

impl Budget {
    pub fn leftover(&self) -> Leftover {
        Leftover { budget: self.clone(), elapsed: self.elapsed(), grown: self.memory_used() }
    }
}

impl Leftover {
    /// Starts the clock again for `fill`, which is [watched](Budget::watch), and
    /// whose writer fails at a limit. Waiting for a reader is not counted.
    pub fn write<T>(
        &self,
        out: &mut dyn Write,
        fill: impl FnOnce(&mut dyn Write, &Budget) -> Result<T>,
    ) -> Result<T> {
        let budget = self.budget.resumed(self.elapsed, GRACE).with_memory_used(self.grown);
        let mut out = Limited { out, budget: &budget, unchecked: 0 };
        budget.watch(|| fill(&mut out, &budget))
    }
}

struct Limited<'a> {
    out: &'a mut dyn Write,
    budget: &'a Budget,
    unchecked: usize,
}

impl Limited<'_> {
    #[cold]
    fn write_checked(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unchecked = 0;
        self.budget.check_time().map_err(io::Error::other)?;
        self.budget.check_overdraft().map_err(io::Error::other)?;
        // Flushing here leaves a buffered writer no other time to wait.
        let started = Instant::now();
        let bytes = &bytes[..bytes.len().min(16 * BYTES_PER_CHECK)];
        let written = self.out.write(bytes).and_then(|count| self.out.flush().map(|()| count));
        if started.elapsed() > LONG_WAIT {
            self.budget.postpone(started.elapsed());
        }
        written
    }
}

impl Write for Limited<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // What a stop has left half made must not be written.
        spend(0).map_err(io::Error::other)?;
        self.unchecked += bytes.len();
        if self.unchecked < BYTES_PER_CHECK {
            self.out.write(bytes)
        } else {
            self.write_checked(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::ErrorKind;

    fn endless(out: &mut dyn Write, _: &Budget) -> Result<()> {
        loop {
            writeln!(out, "{}", std::hint::black_box(7))?;
        }
    }

    #[test]
    fn a_short_answer_is_written_after_the_limit_and_an_endless_one_is_not() {
        let late = Budget::default().with_time(Duration::ZERO);
        let cancelled = Budget::default().with_cancel(Arc::new(AtomicBool::new(true)));
        for (budget, kind) in [(late, ErrorKind::Time), (cancelled, ErrorKind::Cancelled)] {
            let (leftover, mut bytes) = (budget.leftover(), Vec::new());
            leftover.write(&mut bytes, |out, _| Ok(out.write_all(b"P")?)).unwrap();
            assert_eq!(bytes, b"P");
            assert_eq!(leftover.write(&mut io::sink(), endless).unwrap_err().kind(), kind);
        }
    }
}
