//! `solve FILE.test`: MCGS's test files, compared with the results that they expect.

use std::path::Path;

use grundy_core::text::count;
use grundy_core::{ErrorKind, Result, files};
use grundy_games::mcgs::{self, Case, Question};
use serde_json::json;

use super::output::Output;
use super::{BAD_INPUT, REFUTED, UNSETTLED, terminal};
use crate::{Command, Engine, GameValue, Request, Verdict};

pub(super) fn is_one(subject: &str) -> bool {
    subject.to_ascii_lowercase().ends_with(".test")
}

/// What was asked, found and expected, in words.
fn solve(engine: &mut Engine, case: &Case) -> (String, Result<String>, Option<String>) {
    match case.question {
        Question::Wins(player, expected) => {
            let word = |wins| if wins { "win" } else { "loss" }.to_owned();
            let request =
                Request { first: Some(player), ..Request::new(Command::Solve, &case.position) };
            let wins =
                engine.ask(&request).map(|solved| solved.verdict(player) == Some(Verdict::Win));
            (format!("{player} first"), wins.map(word), expected.map(word))
        }
        Question::Grundy(expected) => {
            let found = engine.ask(&Request::new(Command::Eval, &case.position)).map(|answer| {
                let size = answer.value().and_then(GameValue::grundy);
                size.map_or_else(|| answer.summary().to_owned(), |size| size.to_string())
            });
            ("Grundy value".to_owned(), found, expected.map(|size| size.to_string()))
        }
    }
}

pub(super) fn run(engine: &mut Engine, request: &Request, output: &Output) -> Result<u8> {
    output.ensure_text_or_json()?;
    if request.misere || request.checkpoint.is_some() {
        return Err(grundy_core::Error::bad_input(
            "a test file is run in normal play, with no checkpoint",
        )
        .with_help("leave out --misere and --checkpoint"));
    }
    let text = files::read_text(Path::new(&request.subject))?;
    let file = mcgs::read(&text).map_err(|error| error.locate(&text, Some(&request.subject)))?;
    let (mut cases, mut codes) = (Vec::new(), Vec::new());
    output.write(|out| {
        for case in &file.cases {
            let (question, found, expected) = solve(engine, case);
            let (status, code, result) = match found {
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(error) if error.is_limit() => ("unsettled", UNSETTLED, error.message().to_owned()),
                Err(error) => ("bad", BAD_INPUT, error.message().to_owned()),
                Ok(found) if expected.as_ref().is_some_and(|expected| *expected != found) => ("differs", REFUTED, found),
                Ok(found) => (if expected.is_some() { "agrees" } else { "solved" }, 0, found),
            };
            codes.push(code);
            if !output.is_json() {
                let but = expected.iter().filter(|_| code == REFUTED).map(|expected| format!(", but the file expects {expected}"));
                terminal::clear_progress();
                writeln!(out, "{status:9} line {}: {}, {question}: {result}{}", case.line, case.position, but.collect::<String>())?;
                out.flush()?;
            }
            cases.push(json!({ "line": case.line, "position": case.position, "question": question, "status": status, "result": result, "expected": expected }));
        }
        let statuses = ["agrees", "solved", "differs", "unsettled", "bad"];
        let tally = statuses.map(|status| (status, cases.iter().filter(|case| case["status"] == status).count()));
        if output.is_json() {
            let skipped: Vec<_> = file.skipped.iter().map(|one| json!({ "what": one.what, "count": one.count })).collect();
            let tally: serde_json::Map<_, _> = tally.into_iter().map(|(status, count)| (status.to_owned(), count.into())).collect();
            return Ok(writeln!(out, "{}", json!({ "cases": cases, "counts": tally, "skipped": skipped }))?);
        }
        let tally: Vec<_> = tally.iter().filter(|(_, count)| *count > 0).map(|(status, count)| format!("; {status}: {count}")).collect();
        writeln!(out, "{}{}.", count(cases.len(), "case"), tally.concat())?;
        for skipped in &file.skipped {
            writeln!(out, "Skipped {} of {}.", count(skipped.count, "case"), skipped.what)?;
        }
        Ok(())
    })?;
    Ok([BAD_INPUT, REFUTED, UNSETTLED].into_iter().find(|code| codes.contains(code)).unwrap_or(0))
}
