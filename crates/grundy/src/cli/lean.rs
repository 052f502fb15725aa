//! `prove --lean` and `--check`: the file for Lean, and Lean's verdict on it.

use std::fmt::Display;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use grundy_core::{Budget, Error, Result, files};

use super::output::{Output, check_folder};
use super::{errors, exit_code, terminal};
use crate::{Engine, Format, Request, Status, error_json};

const POLLING: Duration = Duration::from_millis(20);

pub(super) fn run(
    engine: &mut Engine,
    request: Request,
    path: Option<&Path>,
    check: bool,
    output: &Output,
) -> Result<u8> {
    path.into_iter().try_for_each(check_folder)?;
    let budget = engine.limits.start();
    let answer = engine.ask(&Request { format: Some(Format::Lean), ..request })?;
    let verdict = answer.render(Format::Lean).and_then(|text| {
        path.into_iter().try_for_each(|path| {
            files::write_whole(path, |out| Ok(out.write_all(text.as_bytes())?))
        })?;
        if check { ask_lean(&text, &budget) } else { Ok("written") }
    });
    output.write(|out| {
        if !output.is_json() {
            return answer.write(output.format, out);
        }
        let mut json = answer.json()?;
        match &verdict {
            Ok(word) => json["lean"] = (*word).into(),
            Err(error) if answer.status() == Status::Answered => {
                json["error"] = error_json(error)["error"].take()
            }
            Err(_) => {}
        }
        Ok(writeln!(out, "{json}")?)
    })?;
    terminal::tell(&match &verdict {
        Ok("accepted") => "Lean accepts the proof.".to_owned(),
        Ok("absent") => "Lean is not on the PATH, so it has not checked the proof. Install it with elan, or conda-forge's lean4.".to_owned(),
        Ok(_) => format!("The proof for Lean is in {}.", path.unwrap_or(Path::new("")).display()),
        Err(error) => errors::describe(error),
    });
    Ok(match verdict {
        Err(error) if answer.status() == Status::Answered => errors::exit_code(&error),
        _ => exit_code(&answer),
    })
}

/// `accepted` or `absent`. A file that Lean rejects is not settled.
fn ask_lean(text: &str, budget: &Budget) -> Result<&'static str> {
    let mut file = tempfile::Builder::new().suffix(".lean").tempfile().map_err(cannot_run)?;
    file.write_all(text.as_bytes()).map_err(cannot_run)?;
    let Some((status, said)) = run_lean(file.path(), budget)? else { return Ok("absent") };
    if status.success() {
        return Ok("accepted");
    }
    // Lean's complaints about a proof name its file. Anything else is from a launcher, or a crash.
    let name = file.path().file_name().unwrap_or_default().to_string_lossy();
    if !said.contains(&format!("{name}:")) {
        return Err(cannot_run(if said.is_empty() {
            format!("it ended with {status}")
        } else {
            said
        }));
    }
    Err(Error::unsettled(format!("Lean does not accept the proof:\n{said}"))
        .with_help("it is written for Lean 4.33; `lean --version` tells which you have"))
}

fn cannot_run(cause: impl Display) -> Error {
    Error::unsettled(format!("Lean could not be run, so it has not checked the proof: {cause}"))
        .with_help("see that `lean --version` works; with elan, try `elan default stable`")
}

/// How Lean ended, and the start of what it said. `None` if it is not on the PATH.
fn run_lean(path: &Path, budget: &Budget) -> Result<Option<(ExitStatus, String)>> {
    let mut messages = tempfile::tempfile().map_err(cannot_run)?;
    let mut command = Command::new("lean");
    command.arg(path).stdin(Stdio::null());
    command
        .stdout(messages.try_clone().map_err(cannot_run)?)
        .stderr(messages.try_clone().map_err(cannot_run)?);
    let mut lean = match command.spawn() {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        started => started.map_err(cannot_run)?,
    };
    let status = loop {
        let ended = lean.try_wait().map_err(cannot_run)?;
        // Ctrl-C at a terminal reaches Lean too, and its death is then no verdict.
        if ended.is_some_and(|status| status.code().is_none()) {
            std::thread::sleep(POLLING);
        }
        match (ended, budget.check()) {
            (Some(status), _) if status.success() => break status,
            (_, Err(limit)) => {
                lean.kill().and_then(|()| lean.wait()).map_err(cannot_run)?;
                return Err(limit);
            }
            (Some(status), _) => break status,
            (None, _) => budget.report(|| "Lean is checking the proof".to_owned()),
        }
        std::thread::sleep(POLLING);
    };
    let mut said = Vec::new();
    messages
        .rewind()
        .and_then(|()| messages.take(2000).read_to_end(&mut said))
        .map_err(cannot_run)?;
    Ok(Some((status, String::from_utf8_lossy(&said).trim().to_owned())))
}
