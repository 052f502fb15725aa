//! Errors for people: the cause, the place with a mark under it, and the fix.

use std::io::Write;

use grundy_core::{Error, Place};

use super::{BAD_INPUT, UNSETTLED, terminal};
use crate::error_json;

/// A long line is shown only this far to each side of the place.
const REACH: usize = 50;

pub(super) fn exit_code(error: &Error) -> u8 {
    if error.is_limit() { UNSETTLED } else { BAD_INPUT }
}

/// Tells of the error that ends the command, and gives the exit code.
pub(super) fn report(error: &Error, is_json: bool, is_proof: bool) -> u8 {
    terminal::tell(&describe(error));
    if is_json {
        let mut json = error_json(error);
        // A limit can be reached before the prover starts, and `prove` then has a status too.
        if is_proof && error.is_limit() {
            json["status"] = "unknown".into();
        }
        let _ = writeln!(std::io::stdout(), "{json}");
    }
    exit_code(error)
}

pub(super) fn describe(error: &Error) -> String {
    let mut lines = vec![format!("error: {}", error.message())];
    lines.extend(error.place().into_iter().flat_map(pointer));
    lines.extend(error.help().map(|help| format!("help: {help}")));
    // A file's control characters must not reach the terminal.
    let plain =
        |line: &String| line.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    lines.iter().map(plain).collect::<Vec<_>>().join("\n")
}

fn pointer(Place { file, line, column, width, text }: &Place) -> [String; 3] {
    let (skipped, width) = (column.saturating_sub(REACH + 1), (*width).min(REACH));
    let mut letters = text.chars().skip(skipped);
    let mut take = |count: usize| {
        letters
            .by_ref()
            .take(count)
            .map(|letter| if letter.is_control() { ' ' } else { letter })
            .collect::<String>()
    };
    let before = if skipped > 0 { "…" } else { "" }.to_owned() + &take(column - 1 - skipped);
    let (fault, after) = (take(width), take(REACH));
    let more = if letters.next().is_some() { "…" } else { "" };
    let columns = textwrap::core::display_width;
    let file = file.as_ref().map_or(String::new(), |file| format!("{file}, "));
    [
        format!("  at {file}line {line}, column {column}:"),
        format!("    {before}{fault}{after}{more}").trim_end().to_owned(),
        format!("    {}{}", " ".repeat(columns(&before)), "^".repeat(columns(&fault).max(1))),
    ]
}
