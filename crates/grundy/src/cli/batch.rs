//! `-`: each line of standard input is answered by one line of output.

use std::io::Write;

use grundy_core::{Error, ErrorKind, Result};

use super::output::Output;
use super::terminal::{self, Lines};
use super::{BAD_INPUT, errors};
use crate::{Engine, Format, Request, error_json};

pub(super) fn run(engine: &mut Engine, request: &Request, output: &Output) -> Result<u8> {
    let offered = [Format::Text, Format::Json, Format::Latex];
    if !offered.contains(&output.format) {
        return Err(output.format.refusal(&offered));
    }
    let (mut code, mut lines) = (0, Lines::default());
    output.write(|out| {
        let mut number = 0;
        while let Some(subject) = lines.next()? {
            number += 1;
            let result =
                answer(engine, &Request { subject, ..request.clone() }, output.format, out);
            match result.map_err(|error| error.on_line(number)) {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                Err(error) => {
                    code = if code == BAD_INPUT { code } else { errors::exit_code(&error) };
                    complain(&error, number, output, out)?;
                }
            }
            out.flush()?;
        }
        Ok(())
    })?;
    Ok(code)
}

fn answer(
    engine: &mut Engine,
    request: &Request,
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    // A blank line or a comment gets an empty answer, so that the lines stay in step.
    if request.subject.trim().is_empty() || request.subject.trim_start().starts_with('#') {
        return Ok(writeln!(out, "{}", if format == Format::Json { "{}" } else { "" })?);
    }
    let answer = super::ask(engine, request)?;
    match format {
        Format::Text => Ok(writeln!(out, "{}", answer.summary())?),
        _ => answer.write(format, out),
    }
}

fn complain(error: &Error, number: usize, output: &Output, out: &mut dyn Write) -> Result<()> {
    let line = error.to_string().replace(char::is_control, " ");
    terminal::tell(&format!("line {number}: {}", error.message().replace(char::is_control, " ")));
    Ok(if output.is_json() {
        writeln!(out, "{}", error_json(error))
    } else {
        writeln!(out, "error: {line}")
    }?)
}
