//! The exit codes and the output of the release's command lines.

use serde_json::Value;

use super::saved_files;

const TABLE: &str = include_str!("../../released/commands.txt");

/// Where `now` departs from `then`, if it does. An object may have more fields.
fn departure(then: &Value, now: &Value) -> Option<String> {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then.iter().find_map(|(name, then)| {
            let Some(now) = now.get(name) else { return Some(format!(".{name} is missing")) };
            departure(then, now).map(|rest| format!(".{name}{rest}"))
        }),
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => (0..then.len())
            .find_map(|at| departure(&then[at], &now[at]).map(|rest| format!("[{at}]{rest}"))),
        (_, Value::String(_)) if then == "<text>" => None,
        (_, Value::Number(_)) if then == "<number>" => None,
        (_, Value::Array(_)) if then == "<list>" => None,
        (_, Value::Object(_)) if then == "<object>" => None,
        _ => (then != now).then(|| format!(" was {then}, and is {now}")),
    }
}

/// A transcript's line, as JSON if it is an object. Winning moves come in no set order.
fn read(line: &str) -> Value {
    let Ok(Value::Object(mut fields)) = serde_json::from_str(line) else { return line.into() };
    if let Some(Value::Object(sides)) = fields.get_mut("winning_moves") {
        for moves in sides.values_mut().filter_map(Value::as_array_mut) {
            moves.sort_by_key(|made| made["to"].to_string());
        }
    }
    fields.into()
}

fn lines(transcript: &str) -> Value {
    transcript.lines().map(read).collect()
}

#[test]
fn every_command_line_answers_as_it_did() {
    let (cases, folder) = (TABLE.split("\n$ ").skip(1), saved_files());
    assert!(cases.clone().count() > 100);
    let departures: Vec<_> = cases
        .filter_map(|case| {
            let (line, then) = case.split_once('\n').unwrap();
            let ran = folder.shell(&format!("set -o pipefail; {line}"));
            let now = format!("exit {}\n{}", ran.code, ran.out);
            departure(&lines(then), &lines(&now)).map(|how| format!("$ {line}\n  lines{how}"))
        })
        .collect();
    assert!(departures.is_empty(), "{}", departures.join("\n"));
}

#[test]
fn a_lost_or_changed_field_is_noticed_and_a_new_one_is_not() {
    let then = lines(r#"{"type":"N","moves":[{"move":"<text>"}]}"#);
    for (now, is_kept) in [
        (r#"{"type":"N","moves":[{"move":"take 1","new":1}]}"#, true),
        (r#"{"type":"P","moves":[{"move":"take 1"}]}"#, false),
        (r#"{"type":"N","moves":[{"move":1}]}"#, false),
        (r#"{"type":"N","moves":[]}"#, false),
        (r#"{"moves":[{"move":"take 1"}]}"#, false),
    ] {
        assert_eq!(departure(&then, &lines(now)).is_none(), is_kept, "{now}");
    }
}
