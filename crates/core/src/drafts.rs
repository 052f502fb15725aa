//! The hidden files in which a file is written before it takes its name.
//!
//! A draft is named after its process, which holds a lock on it. One whose process
//! was killed is removed by the next that writes or resumes in that folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// It is removed when dropped, unless it has been renamed.
pub(crate) struct Draft {
    path: PathBuf,
}

impl Draft {
    pub fn beside(target: &Path) -> io::Result<(Self, File)> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        clear_abandoned(target);
        let mut open = open_drafts();
        loop {
            let name =
                format!(".grundy-{}-{}.part", std::process::id(), COUNT.fetch_add(1, Relaxed));
            let path = target.with_file_name(name);
            match File::create_new(&path) {
                // In another container, a process can have the same id.
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                created => {
                    let file = created?;
                    // Where there are no locks, nobody can take this one either.
                    let _ = file.try_lock();
                    open.push(path.clone());
                    return Ok((Self { path }, file));
                }
            }
        }
    }

    pub fn rename(self, target: &Path) -> io::Result<()> {
        fs::rename(&self.path, target)?;
        open_drafts().retain(|open| *open != self.path);
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        for path in open_drafts().extract_if(.., |open| *open == self.path) {
            let _ = fs::remove_file(path);
        }
    }
}

fn open_drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the files that are half written, for a process that is about to end.
pub fn discard_drafts() {
    for draft in open_drafts().drain(..) {
        let _ = fs::remove_file(draft);
    }
}

/// Removes the drafts beside `target` that nobody is writing.
pub(crate) fn clear_abandoned(target: &Path) {
    let target = fs::canonicalize(target).unwrap_or_else(|_| target.to_owned());
    let open = open_drafts();
    for entry in
        fs::read_dir(target.parent().unwrap_or(&target).join(".")).into_iter().flatten().flatten()
    {
        let name = entry.file_name();
        // The lock speaks for a writer on another machine; the id, for one that has no lock yet.
        if let Some(writer) = name.to_str().and_then(writer_of)
            && !open.iter().any(|own| own.file_name() == Some(&name))
            && let Ok(metadata) = entry.metadata()
            && metadata.is_file()
            && (writer == std::process::id() || !is_running(writer).unwrap_or(metadata.len() == 0))
            && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn writer_of(name: &str) -> Option<u32> {
    let (writer, count) = name.strip_prefix(".grundy-")?.strip_suffix(".part")?.split_once('-')?;
    count.parse::<u64>().ok().and(writer.parse().ok())
}

#[cfg(unix)]
fn is_running(process: u32) -> Option<bool> {
    let process = libc::pid_t::try_from(process).ok().filter(|&process| process > 0)?;
    // SAFETY: signal 0 is not sent; the call only asks whether the process exists.
    let is_found = unsafe { libc::kill(process, 0) } == 0;
    Some(is_found || io::Error::last_os_error().raw_os_error() != Some(libc::ESRCH))
}

#[cfg(not(unix))]
fn is_running(_: u32) -> Option<bool> {
    None
}
