//! Files from which long work resumes.
//!
//! ```text
//! grundy checkpoint 1\n | subject's length: 4 bytes | subject | body | CRC-32 of all that: 4 bytes
//! ```
//!
//! Numbers are little-endian. The subject says in words what the work is on; the
//! body belongs to the engine that does it.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use std::time::Instant;

use crate::{Error, Result, drafts, files};

const NAME: &[u8] = b"grundy checkpoint ";
const VERSION: &[u8] = b"1\n";
const LEAST_INTERVAL: Duration = Duration::from_secs(1);
/// Work goes on this many times longer than saving took.
const WORK_PER_SAVE: u32 = 20;

pub struct Checkpoint {
    path: PathBuf,
    subject: String,
    due: Instant,
}

impl Checkpoint {
    /// With the body that was saved, if the file exists. It is never changed here.
    pub fn open(path: &Path, subject: &str) -> Result<(Self, Option<Vec<u8>>)> {
        drafts::clear_abandoned(path);
        let this = Self {
            path: path.to_owned(),
            subject: subject.to_owned(),
            due: Instant::now() + LEAST_INTERVAL,
        };
        let (mut bytes, start) = (Vec::new(), NAME.len() + VERSION.len());
        // The name is read first, so that a huge or endless file is refused at once.
        let read = std::fs::File::open(path).and_then(|mut file| {
            file.by_ref().take(start as u64).read_to_end(&mut bytes)?;
            if bytes.starts_with(NAME) { file.read_to_end(&mut bytes) } else { Ok(0) }
        });
        match read {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok((this, None)),
            Err(cause) => return Err(this.refusal(&format!("it cannot be read: {cause}"))),
            Ok(_) if !bytes.starts_with(NAME) => {
                return Err(this.refusal("it is not a checkpoint, or is damaged"));
            }
            Ok(_) => {}
        }
        let (whole, sum) = bytes.split_last_chunk().ok_or_else(|| this.damaged())?;
        if crc32fast::hash(whole) != u32::from_le_bytes(*sum) || whole.len() < start {
            return Err(this.damaged());
        }
        if !whole[NAME.len()..].starts_with(VERSION) {
            return Err(this.refusal("a later grundy wrote it"));
        }
        let (length, rest) = whole[start..].split_first_chunk().ok_or_else(|| this.damaged())?;
        let (theirs, body) = rest
            .split_at_checked(u32::from_le_bytes(*length) as usize)
            .ok_or_else(|| this.damaged())?;
        if theirs != subject.as_bytes() {
            return Err(this.refusal(&format!(
                "it is of {}, and this is {subject}",
                String::from_utf8_lossy(theirs)
            )));
        }
        let body_range = whole.len() - body.len()..whole.len();
        bytes.truncate(body_range.end);
        bytes.drain(..body_range.start);
        Ok((this, Some(bytes)))
    }

    pub fn damaged(&self) -> Error {
        self.refusal("it is damaged")
    }

    pub fn refusal(&self, why: &str) -> Error {
        Error::bad_input(format!("cannot resume from {}: {why}", self.path.display()))
            .with_help("the file is left as it is; name another, or remove it to start afresh")
    }

    /// How long work may go on before it should be saved.
    pub fn time_left(&self) -> Duration {
        self.due.saturating_duration_since(Instant::now())
    }

    /// Replaces the file, all at once. `fill` gives its sink the body, a piece at a time.
    pub fn save(
        &mut self,
        fill: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let started = Instant::now();
        files::write_whole(&self.path, |out| {
            let mut sum = crc32fast::Hasher::new();
            let mut put = |bytes: &[u8]| {
                sum.update(bytes);
                Ok(out.write_all(bytes)?)
            };
            let length = (self.subject.len() as u32).to_le_bytes();
            [NAME, VERSION, &length, self.subject.as_bytes()].into_iter().try_for_each(&mut put)?;
            fill(&mut put)?;
            Ok(out.write_all(&sum.finalize().to_le_bytes())?)
        })?;
        self.due = Instant::now() + LEAST_INTERVAL.max(started.elapsed() * WORK_PER_SAVE);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cut_and_every_changed_byte_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("work");
        Checkpoint::open(&path, "a game").unwrap().0.save(|put| put(b"body")).unwrap();
        assert_eq!(Checkpoint::open(&path, "a game").unwrap().1.unwrap(), b"body");
        assert!(Checkpoint::open(&path, "another").err().unwrap().message().contains("of a game"));
        let good = std::fs::read(&path).unwrap();
        for at in 0..good.len() {
            let mut changed = good.clone();
            changed[at] ^= 4;
            for bad in [&good[..at], &changed] {
                std::fs::write(&path, bad).unwrap();
                assert!(Checkpoint::open(&path, "a game").is_err());
                assert_eq!(std::fs::read(&path).unwrap(), bad);
            }
        }
    }
}
