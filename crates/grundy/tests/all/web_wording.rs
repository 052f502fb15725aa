//! What the web app is told: no flag, no command, and games by their titles.

use std::time::{Duration, Instant};

use grundy::Limits;
use serde_json::{Value, json};

use crate::run;

const COMMANDS: [&str; 10] = [
    "grundy ", "solve`", "tree`", "chart`", "chart ", "prove`", "eval`", "play`", "moves`",
    "games`",
];

fn reply(message: Value) -> Value {
    grundy::web::reply(&message.to_string(), Limits::default(), Duration::from_secs(600))
}

/// The first flag or command that a text in `reply` names, with what follows it.
fn command_in(reply: &Value) -> Option<String> {
    match reply {
        Value::String(text) => {
            let text = text.replace("<code>", "`").replace("</code>", "`");
            let is_flag =
                |at: &usize| text[at + 2..].starts_with(|it: char| it.is_ascii_lowercase());
            let flag = text.match_indices("--").map(|(at, _)| at).find(is_flag);
            let command = COMMANDS.iter().find_map(|it| text.find(&format!("`{it}")));
            let at = flag.or(command).or(text.find("command line"))?;
            Some(text[at..].chars().take(80).collect())
        }
        Value::Array(items) => items.iter().find_map(command_in),
        // TikZ draws its lines with `--`.
        Value::Object(fields) => {
            fields.iter().filter(|(name, _)| *name != "latex").find_map(|(_, it)| command_in(it))
        }
        _ => None,
    }
}

fn ensure_no_command(messages: Vec<Value>) {
    let found = messages.into_iter().filter_map(|message| {
        command_in(&reply(message.clone())).map(|text| format!("{message}\n  {text}"))
    });
    let found: Vec<_> = found.collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

/// All that the app asks about a game, played in this way.
fn requests(game: &Value, misere: bool, piles: Value) -> Vec<Value> {
    let count = if piles == "any" { json!(3) } else { piles.clone() };
    let (name, start) = (&game["game"], &game["start"]);
    let mut requests = vec![
        json!({"command": "games", "subject": name, "piles": count}),
        json!({"command": "chart", "subject": name, "piles": count, "to": 3, "explain": true}),
        json!({"command": "prove", "subject": name, "piles": piles, "format": "html"}),
        json!({"command": "worksheet", "subject": name, "piles": count, "answers": misere}),
    ];
    if piles.is_null() {
        requests.extend([
            json!({"command": "chart", "subject": name, "to": 200, "explain": true}),
            json!({"command": "moves", "subject": start, "format": "svg"}),
            json!({"command": "solve", "subject": start, "all_moves": true}),
            json!({"command": "play", "subject": start, "first": "left"}),
            json!({"command": "tree", "subject": start, "depth": 1}),
            json!({"command": "eval", "subject": start}),
        ]);
    }
    requests.iter_mut().for_each(|request| request["misere"] = misere.into());
    requests
}

#[test]
fn no_reply_about_a_game_of_the_catalogue_names_a_flag() {
    let games = reply(json!({"request": {"command": "games"}}));
    let mut messages = Vec::new();
    for game in games["json"]["games"].as_array().unwrap() {
        let ways =
            [(false, Value::Null), (true, Value::Null), (false, json!(2)), (true, json!("any"))];
        for request in ways.into_iter().flat_map(|(misere, piles)| requests(game, misere, piles)) {
            messages.extend([0.0, 0.1].map(|it| json!({"request": request, "seconds": it})));
        }
    }
    assert!(messages.len() > 1000);
    ensure_no_command(messages);
}

#[test]
fn nor_does_a_proof_a_reason_or_a_mistake() {
    let prove = |game| json!({"request": {"command": "prove", "subject": game, "format": "html"}});
    let mut messages = Vec::from(["hex", "chomp", "cutcake", "wythoff", "kayles"].map(prove));
    for subject in ["hex(9)", "hex(8, 9)", "chomp(30, 40)", "chomp([3, 2])", "nym(3)", "take(3)"] {
        for command in ["solve", "tree", "eval", "chart", "games"] {
            let request = json!({"command": command, "subject": subject});
            messages.push(json!({"request": request, "seconds": 0.3}));
        }
    }
    for rules in [
        "game g\nposition n\nstart 3\nmove n - 1",
        "game g\nposition n\nleft n - 1\nright n - 2",
        "game g\nposition [row]\nwhere len(row) > 5\nmove [a, ...] -> [...]",
        "game g\nposition n\nwhere n <= 9\nmove n + 1\nmover wins when n == 9",
    ] {
        let game = json!({"game": "g", "start": "g(3)"});
        for piles in [Value::Null, json!(2), json!("any")] {
            let all = requests(&game, false, piles).into_iter();
            messages.extend(all.map(|it| json!({"request": it, "rules": rules, "seconds": 0.3})));
        }
    }
    ensure_no_command(messages);
}

#[test]
fn the_command_line_keeps_its_help() {
    assert!(run("prove chomp").out.contains("`--lean`"));
    assert!(run("prove nogo").out.contains("`solve`"));
    assert!(run("chart nim --piles 3 --to 30 --explain").err.contains("lower --to"));
    let request =
        json!({"command": "chart", "subject": "nim", "piles": 3, "to": 30, "explain": true});
    assert_eq!(reply(json!({ "request": request }))["error"]["help"], "choose a smaller chart");
}

#[test]
fn a_theorem_has_the_games_title_and_no_notation() {
    let request = json!({"command": "prove", "subject": "take limit=3", "format": "html"});
    let answer = reply(json!({ "request": request }));
    let statement = answer["json"]["statement"].as_str().unwrap();
    assert!(statement.starts_with("In Take-Away (limit 3), "), "{statement}");
    assert!(
        statement.contains("A position is P exactly when n is a multiple of 4."),
        "{statement}"
    );
    assert!(!answer["text"].as_str().unwrap().contains("<code>"));
    assert_eq!(answer["json"]["claims"][0], "P iff n % 4 == 0");
}

#[test]
fn a_position_with_no_move_is_not_told_the_moves_that_it_lacks() {
    let ran = run("prove moores-nim --piles 2");
    let text = ran.out.replace('\n', " ");
    assert!(
        text.contains("Then there is no move at all.")
            && !text.contains("So no move keeps")
            && !text.contains("after1"),
        "{ran:?}"
    );
}

#[test]
fn a_conjecture_does_not_use_all_the_time() {
    const ALLOWED: Duration = Duration::from_secs(3600);
    let rules = "game g\nposition n\nwhere n >= 1\nmove n - d for d in 2..n - 1 if d divides n";
    let message = json!({"request": {"command": "prove", "subject": "g"}, "rules": rules});
    let began = Instant::now();
    let answer = grundy::web::reply(&message.to_string(), Limits::default(), ALLOWED);
    assert_eq!(answer["json"]["status"], "conjectured");
    assert!(began.elapsed() < ALLOWED);
}

#[test]
fn a_charts_reasons_are_in_words_and_every_pile_is_moved_in() {
    let last = |subject: &str, piles: Value| {
        let request = json!({"command": "chart", "subject": subject, "piles": piles, "to": 3, "explain": true});
        let mut chart = reply(json!({ "request": request }));
        chart["json"]["cells"].as_array_mut().unwrap().pop().unwrap()["working"].take()
    };
    assert_eq!(last("nim", json!(3))["left"].as_array().unwrap().len(), 9);
    assert_eq!(last("moores-nim", json!(2))["reason"], "the position with no piles is P, so N");
    let reason = last("tic-tac-toe", Value::Null)["reason"].to_string();
    assert!(reason.contains("put X on") && !reason.contains("tic-tac-toe"), "{reason}");
}

#[test]
fn the_calculator_is_told_what_a_name_stood_for() {
    let request = json!({"command": "eval", "subject": "G := H + 1"});
    let answer = reply(json!({"request": request, "before": ["G = *", "H = 2"]}));
    assert_eq!(answer["json"]["result"], "3");
    assert_eq!(
        answer["json"]["assignment"],
        json!({"name": "G", "replaced": "*", "comparison": "G == H + 1"})
    );
}
