//! Ctrl-C, the progress line, and lines of input.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use console::Term;
use grundy_core::{Error, Result, files};

/// In a log, each report is a line that stays, so they are few.
const LOG_INTERVAL: Duration = Duration::from_secs(2);
const MOST_LINE_BYTES: u64 = 16 << 20;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Set while no work is going on that would notice an interruption.
static IS_WAITING: AtomicBool = AtomicBool::new(false);
static HAS_PROGRESS: AtomicBool = AtomicBool::new(false);
static LAST_LOGGED: LazyLock<Mutex<Instant>> = LazyLock::new(|| Mutex::new(Instant::now()));

/// The flag that Ctrl-C sets. A second Ctrl-C ends the process at once.
pub(super) fn catch_interrupts() -> Arc<AtomicBool> {
    LazyLock::force(&LAST_LOGGED);
    // It fails only if the handler is already there.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, SeqCst) || IS_WAITING.load(SeqCst) {
            clear_progress();
            files::discard_drafts();
            std::process::exit(super::UNSETTLED.into());
        }
    });
    INTERRUPTED.clone()
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// For a dialogue that goes on after Ctrl-C has stopped one answer.
pub(super) fn forget_interrupt() {
    INTERRUPTED.store(false, SeqCst);
}

/// While `wait` runs, Ctrl-C ends the process.
pub(super) fn waiting<T>(wait: impl FnOnce() -> T) -> T {
    IS_WAITING.store(true, SeqCst);
    let result = wait();
    IS_WAITING.store(false, SeqCst);
    result
}

pub(super) fn show_progress(line: &str) {
    let (mut err, terminal) = (io::stderr().lock(), Term::stderr());
    if terminal.is_term() && !console::is_dumb() {
        HAS_PROGRESS.store(true, SeqCst);
        // A line that wrapped could not be cleared.
        let room = usize::from(terminal.size().1).saturating_sub(1);
        let _ = terminal.clear_line();
        let _ = terminal.write_str(&console::truncate_str(line, room, ""));
        return;
    }
    let mut last = LAST_LOGGED.lock().unwrap_or_else(PoisonError::into_inner);
    if last.elapsed() >= LOG_INTERVAL {
        *last = Instant::now();
        let _ = writeln!(err, "{line}");
    }
}

pub(super) fn clear_progress() {
    if HAS_PROGRESS.swap(false, SeqCst) {
        let _ = Term::stderr().clear_line();
    }
}

/// A message for standard error. If that is closed, nobody wants it.
pub(super) fn tell(message: &str) {
    clear_progress();
    let _ = writeln!(io::stderr(), "{message}");
}

/// The lines of standard input, in any usual encoding.
#[derive(Default)]
pub(super) struct Lines {
    /// UTF-16 cannot be split before it is decoded, so it is read whole.
    decoded: std::vec::IntoIter<String>,
    has_begun: bool,
}

impl Lines {
    /// `None` at the end.
    pub fn next(&mut self) -> Result<Option<String>> {
        if let Some(line) = self.decoded.next() {
            return Ok(Some(line));
        }
        let (mut bytes, mut input) = (Vec::new(), io::stdin().lock());
        let failed =
            |cause: io::Error| Error::bad_input(format!("cannot read standard input: {cause}"));
        waiting(|| (&mut input).take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes))
            .map_err(failed)?;
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]) {
            if !is_first {
                return Ok(Some(String::from_utf8_lossy(&bytes).trim_end().to_owned()));
            }
            waiting(|| (&mut input).take(MOST_LINE_BYTES).read_to_end(&mut bytes))
                .map_err(failed)?;
        }
        if bytes.len() as u64 >= MOST_LINE_BYTES {
            return Err(Error::bad_input("a line of standard input is longer than 16 MiB"));
        }
        self.decoded =
            files::decode(&bytes).lines().map(str::to_owned).collect::<Vec<_>>().into_iter();
        Ok(self.decoded.next())
    }
}
