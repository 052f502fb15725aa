//! The Hex Text Protocol: GTP with Hex's cells, as HexGui and benzene speak it.
//!
//! A line holds an optional number and a command. The answer starts with `=`,
//! or `?` for an error, and ends with an empty line.

mod clocks;
mod commands;
mod input;
mod session;
mod settings;

use std::io::{self, Read, Write};
use std::path::Path;

use grundy_core::{Budget, Result};

use self::input::{Line, Sent};
use self::session::Session;

/// Answers commands until `quit` or the end of the input, after running those in the file
/// `config`. `budget` is called for each search, so that a time limit holds for one command.
pub fn serve(
    input: impl Read + Send + 'static,
    mut output: impl Write,
    config: Option<&Path>,
    budget: impl Fn() -> Budget,
) -> Result<()> {
    let mut session = Session::new(&budget);
    if let Some(path) = config {
        commands::run_file(&mut session, path)?;
    }
    let mut lines = input::listen(input)?.into_iter();
    while !session.has_quit
        && let Some(sent) = lines.next()
    {
        let Sent { text, interrupt } = sent?;
        session.interrupt = interrupt;
        match text.as_deref().map(Line::read) {
            Ok(None) => {}
            Ok(Some(line)) => {
                respond(&mut output, line.id, commands::run(&mut session, &line.words))?;
            }
            Err(error) => respond(&mut output, "", Err(error.clone()))?,
        }
    }
    Ok(())
}

fn respond(output: &mut impl Write, id: &str, answer: Result<String>) -> io::Result<()> {
    match answer {
        Ok(text) => write!(output, "={id} {text}\n\n")?,
        Err(error) => write!(output, "?{id} {}\n\n", error.to_string().replace('\n', " "))?,
    }
    output.flush()
}
