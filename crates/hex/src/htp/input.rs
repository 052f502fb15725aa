//! The controller's lines. They are read on a thread of their own, so that `# interrupt`, which
//! HexGui's Stop button sends, is seen during a search.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender};

use grundy_core::{Error, Result, files};

/// No command is near this long.
const MOST_LINE_BYTES: u64 = 64 << 10;
const MOST_LINES_AHEAD: usize = 256;

/// A line as it came.
pub(super) struct Sent {
    pub text: Result<String>,
    /// Set by the next `# interrupt`, which so stops what was sent before it, and nothing later.
    pub interrupt: Arc<AtomicBool>,
}

/// The thread is not waited for, since the input may stay open for ever.
pub(super) fn listen(input: impl Read + Send + 'static) -> io::Result<Receiver<io::Result<Sent>>> {
    let (sender, receiver) = mpsc::sync_channel(MOST_LINES_AHEAD);
    std::thread::Builder::new().spawn(move || {
        if let Err(cause) = relay(BufReader::new(input), &sender) {
            let _ = sender.send(Err(cause));
        }
    })?;
    Ok(receiver)
}

fn relay(mut input: impl BufRead, sender: &SyncSender<io::Result<Sent>>) -> io::Result<()> {
    let mut interrupt = Arc::<AtomicBool>::default();
    while let Some(lines) = next_lines(&mut input)? {
        for text in lines {
            let is = |test: fn(&str) -> bool| text.as_deref().is_ok_and(test);
            if is(is_interrupt) {
                std::mem::take(&mut interrupt).store(true, Relaxed);
                continue;
            }
            // What follows `quit` is not ours to read.
            let is_last = is(is_quit);
            if sender.send(Ok(Sent { text, interrupt: interrupt.clone() })).is_err() || is_last {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Up to the next line feed. There are several lines if carriage returns part them.
fn next_lines(input: &mut impl BufRead) -> io::Result<Option<Vec<Result<String>>>> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if length as u64 == MOST_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(vec![Err(Error::bad_input("the line is too long"))]));
    }
    // UTF-16 cut at a byte is still plain text once its zeros are gone.
    bytes.retain(|&byte| !matches!(byte, 0 | 0xfe | 0xff));
    let lines = files::decode(&bytes).lines().map(|line| Ok(line.to_owned())).collect();
    Ok((length > 0).then_some(lines))
}

fn is_interrupt(text: &str) -> bool {
    text.trim().strip_prefix('#').is_some_and(|comment| comment.trim_start() == "interrupt")
}

fn is_quit(text: &str) -> bool {
    Line::read(text)
        .is_some_and(|line| matches!(line.words[..], [word] if word.eq_ignore_ascii_case("quit")))
}

/// A command, after its number if it has one.
pub(super) struct Line<'a> {
    pub id: &'a str,
    pub words: Vec<&'a str>,
}

impl<'a> Line<'a> {
    /// `None` if it is blank, or only a comment.
    pub fn read(text: &'a str) -> Option<Self> {
        let mut words = words(text);
        let has_id = words.first()?.bytes().all(|byte| byte.is_ascii_digit());
        Some(Self { id: if has_id { words.remove(0) } else { "" }, words })
    }
}

/// The words before any `#` comment. Double quotes keep a word's spaces.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() && !rest.starts_with('#') {
        let (word, after) = match rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => {
                let end = rest.find(|letter: char| letter.is_whitespace() || letter == '#');
                rest.split_at(end.unwrap_or(rest.len()))
            }
        };
        words.push(word);
        rest = after.trim_start();
    }
    words
}
