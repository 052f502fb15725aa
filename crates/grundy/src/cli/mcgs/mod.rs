//! `solve FILE.test`: MCGS's test files, compared with the results that they expect.

mod file;
mod games;
mod moves;
mod question;
mod tokens;

use std::io::Write;
use std::path::Path;

use grundy_core::text::count;
use grundy_core::{Error, ErrorKind, Result, files};
use serde::Serialize;
use serde_json::json;

use super::output::Output;
use super::{BAD_INPUT, REFUTED, UNSETTLED, terminal};
use crate::{Engine, Request};
use file::{Case, Skipped};
use question::Found;

/// In the order of the summary.
const STATUSES: [&str; 5] = ["agrees", "solved", "differs", "unsettled", "bad"];
/// The first that some case has gives the exit code.
const FAILURES: [(&str, u8); 3] =
    [("bad", BAD_INPUT), ("differs", REFUTED), ("unsettled", UNSETTLED)];

/// What came of a case.
#[derive(Serialize)]
struct Row {
    line: usize,
    position: String,
    question: String,
    status: &'static str,
    result: String,
    expected: Option<String>,
}

pub(super) fn is_test_file(subject: &str) -> bool {
    subject.to_ascii_lowercase().ends_with(".test")
}

pub(super) fn run(engine: &mut Engine, request: &Request, output: &Output) -> Result<u8> {
    output.ensure_text_or_json()?;
    if request.misere || request.checkpoint.is_some() {
        return Err(Error::bad_input("a test file is run in normal play, with no checkpoint")
            .with_help("leave out --misere and --checkpoint"));
    }
    let text = files::read_text(Path::new(&request.subject))?;
    let file =
        file::read(&text, engine).map_err(|error| error.locate(&text, Some(&request.subject)))?;
    let mut rows = Vec::new();
    output.write(|out| {
        for case in &file.cases {
            let row = Row::of(case, engine)?;
            if !output.is_json() {
                terminal::clear_progress();
                row.write(out)?;
            }
            rows.push(row);
        }
        summarise(&rows, &file.skipped, output.is_json(), out)
    })?;
    if file.cases.is_empty() {
        terminal::tell("nothing was run: every case was skipped");
        return Ok(UNSETTLED);
    }
    let failure = FAILURES.iter().find(|(status, _)| rows.iter().any(|row| row.status == *status));
    Ok(failure.map_or(0, |&(_, code)| code))
}

impl Row {
    /// Each case has the whole of the limits.
    fn of(Case { line, sum, question }: &Case, engine: &mut Engine) -> Result<Self> {
        let position = games::sum_text(sum.iter().map(|term| term.text.as_str()));
        let found = engine.work(|engine, budget| question.answer(sum, &position, engine, budget));
        let (status, result) = match found {
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(error) if error.is_limit() => ("unsettled", error.message().to_owned()),
            Err(error) => ("bad", error.message().to_owned()),
            Ok(Found { result, agrees: None }) => ("solved", result),
            Ok(Found { result, agrees: Some(true) }) => ("agrees", result),
            Ok(Found { result, agrees: Some(false) }) => ("differs", result),
        };
        let (line, expected) = (*line, question.expected());
        Ok(Self { line, position, question: question.title(), status, result, expected })
    }

    fn write(&self, out: &mut dyn Write) -> Result<()> {
        let Self { line, position, question, status, result, expected } = self;
        let mut text = format!("{status:9} line {line}: {position}, {question}: {result}");
        if let ("differs", Some(expected)) = (*status, expected) {
            text += &format!(", but the file expects {expected}");
        }
        // A file's control characters must not reach the terminal.
        writeln!(out, "{}", text.replace(char::is_control, " "))?;
        Ok(out.flush()?)
    }
}

fn summarise(rows: &[Row], skipped: &[Skipped], is_json: bool, out: &mut dyn Write) -> Result<()> {
    let tally =
        STATUSES.map(|status| (status, rows.iter().filter(|row| row.status == status).count()));
    if is_json {
        let skipped: Vec<_> =
            skipped.iter().map(|one| json!({ "what": one.what, "count": one.count })).collect();
        let counts: serde_json::Map<_, _> =
            tally.into_iter().map(|(status, count)| (status.to_owned(), count.into())).collect();
        let whole = json!({ "cases": rows, "counts": counts, "skipped": skipped });
        return Ok(writeln!(out, "{whole}")?);
    }
    let met = tally.iter().filter(|(_, count)| *count > 0);
    let met: String = met.map(|(status, count)| format!("; {status}: {count}")).collect();
    writeln!(out, "{}{met}.", count(rows.len(), "case"))?;
    for skipped in skipped {
        writeln!(out, "Skipped {} of {}.", count(skipped.count, "case"), skipped.what)?;
    }
    Ok(())
}
