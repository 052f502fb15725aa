//! What one request may spend.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use grundy_core::{Budget, DEFAULT_MEMORY, Progress};

/// Bounds on each request's work. By default there is no time limit, 2 GiB of
/// memory and one thread.
#[derive(Clone, Default)]
pub struct Limits {
    time: Option<Duration>,
    memory: Option<usize>,
    threads: usize,
    cancel: Arc<AtomicBool>,
    progress: Option<Progress>,
}

impl Limits {
    /// All the cores and half the memory, as on the command line.
    #[cfg(feature = "cli")]
    pub fn of_machine() -> Self {
        let mut system = sysinfo::System::new();
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        let allowed = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
        let half = usize::try_from(system.total_memory().min(allowed) / 2).unwrap_or(usize::MAX);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // A system that does not tell its memory reports 0.
        Self::default().threads(cores).memory(half.max(256 << 20))
    }

    /// Counted from the start of each request.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// How far the process's memory may grow during a request.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// How many threads may work at once.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Work stops soon after `flag` is set, from any thread.
    #[must_use]
    pub fn cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: flag, ..self }
    }

    /// `report` gets a line about long work a few times a second.
    #[must_use]
    pub fn progress(self, report: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// The memory that earlier requests may leave in use, as the next has the whole limit.
    pub(crate) fn most_kept(&self) -> usize {
        (self.memory.unwrap_or(DEFAULT_MEMORY) / 8).max(8 << 20)
    }

    /// Starts the clock.
    pub(crate) fn start(&self) -> Budget {
        let mut budget =
            Budget::default().with_threads(self.threads).with_cancel(self.cancel.clone());
        if let Some(time) = self.time {
            budget = budget.with_time(time);
        }
        if let Some(bytes) = self.memory {
            budget = budget.with_memory(bytes);
        }
        if let Some(progress) = &self.progress {
            budget = budget.with_progress(progress.clone());
        }
        budget
    }
}
