//! The web app's one message and its reply, the same from the server and from
//! WebAssembly. A message holds all that its answer depends on.

use std::time::Duration;

use grundy_core::{Error, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Command, Engine, Format, Limits, Request, error_json};

/// A page could not show more.
const MOST_REPLY_BYTES: usize = 8 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Message {
    request: Request,
    /// The text of a rule file.
    rules: Option<String>,
    /// The calculator's earlier lines, for the variables that they set.
    #[serde(default)]
    before: Vec<String>,
    /// It can only lower the limit.
    seconds: Option<f32>,
}

/// `{"json": …}`, with `"text"` in the request's format if it names one, or else
/// `{"error": …}`. The whole message gets `time`.
pub fn reply(message: &str, limits: Limits, time: Duration) -> Value {
    answer(message, limits, time).unwrap_or_else(|error| refusal(&error))
}

/// The error, with the clauses of its help that are about the command line left out.
fn refusal(error: &Error) -> Value {
    let mut json = error_json(error);
    let clauses = error.help().into_iter().flat_map(|help| help.split("; "));
    let kept: Vec<_> = clauses.filter(|clause| !names_a_command(clause)).collect();
    if let Some(fields) = json["error"].as_object_mut() {
        fields.remove("help");
        fields.extend((!kept.is_empty()).then(|| ("help".to_owned(), kept.join("; ").into())));
    }
    json
}

fn names_a_command(text: &str) -> bool {
    let is_command = |code: &str| {
        let word = code.split(' ').next().unwrap_or(code);
        word == "grundy" && code != word || Command::deserialize(&json!(word)).is_ok()
    };
    let is_flag = |rest: &str| rest.starts_with(|it: char| it.is_ascii_lowercase());
    text.split("--").skip(1).any(is_flag) || text.split('`').skip(1).step_by(2).any(is_command)
}

fn answer(message: &str, limits: Limits, time: Duration) -> Result<Value> {
    let Message { request, rules, before, seconds } = serde_json::from_str(message)
        .map_err(|cause| Error::bad_input(format!("this is not a request: {cause}")))?;
    let wanted = seconds.and_then(|seconds| Duration::try_from_secs_f32(seconds).ok());
    let mut engine = Engine::new();
    engine.refuse_files();
    engine.is_for_students = true;
    engine.set_limits(limits.time(wanted.map_or(time, |wanted| wanted.min(time))));
    let budget = engine.limits.start();
    let name = rules.map(|rules| engine.add_rules(&rules)).transpose()?;
    for line in before {
        // Each line's own error was shown when it was typed.
        let _ = engine.ask_within(&Request::new(Command::Eval, line), &budget);
        budget.check()?;
    }
    let request = match name {
        Some(name) if request.command == Command::Games && request.subject.is_empty() => {
            Request { subject: name, ..request }
        }
        _ => request,
    };
    let answer = engine.ask_within(&request, &budget)?;
    let written = |format| -> Result<String> {
        let mut buffer = vec![0; MOST_REPLY_BYTES];
        let mut room = &mut buffer[..];
        let result = answer.write(format, &mut room);
        if room.is_empty() {
            return Err(
                Error::unsettled("the answer is too long for a page").with_help("ask for less")
            );
        }
        let length = MOST_REPLY_BYTES - room.len();
        result.map(|()| String::from_utf8_lossy(&buffer[..length]).into_owned())
    };
    let mut json: Value = serde_json::from_str(&written(Format::Json)?)
        .map_err(|_| Error::unsettled("the answer is too deep for a page"))?;
    // A reason may point, in brackets, to the command that proves it.
    if let Some(Value::String(why)) = json.get_mut("why")
        && let Some((before, rest)) = why.split_once(" (`grundy ")
    {
        *why = before.to_owned() + rest.split_once("`)").map_or("", |(_, after)| after);
    }
    let format = request.format.filter(|format| answer.formats().contains(format));
    Ok(json!({ "json": json, "text": format.map(written).transpose()? }))
}
