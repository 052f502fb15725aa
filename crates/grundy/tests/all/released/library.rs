//! A program that uses all of the released library, as another crate would.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use grundy::{
    Answer, Command, Engine, Error, ErrorKind, Format, Game, Limits, Outcome, Piles, Place, Player,
    Request, Result, Status, error_json,
};
use serde_json::{Value, json};

use super::saved_files;

fn ask(command: Command, subject: &str, options: impl FnOnce(&mut Request)) -> Result<Answer> {
    let mut request = Request::new(command, subject);
    options(&mut request);
    Engine::new().ask(&request)
}

#[test]
fn the_types_keep_their_traits() {
    fn shared<T: Send + Sync + Unpin + 'static>() {}
    fn sent<T: Send + Default + 'static>() {}
    fn plain<T: Copy + Eq + std::fmt::Debug + Send + Sync>() {}
    fn error<T: std::error::Error + Clone + Eq + Send + Sync + From<std::io::Error>>() {}
    let _ = (shared::<Answer>, shared::<Request>, shared::<Limits>);
    let _ = (sent::<Engine>, sent::<Limits>, sent::<Request>, error::<Error>);
    let _ = (plain::<Command>, plain::<Format>, plain::<Piles>, plain::<Status>);
    let _ = (plain::<ErrorKind>, plain::<Outcome>, plain::<Player>);
    assert_eq!(HashSet::from(Player::BOTH).len(), BTreeSet::from(Player::BOTH).len());
    assert_eq!(HashSet::from([Outcome::Next, Outcome::Left]).len(), 2);
    assert!(Player::Left < Player::Right && Outcome::Left < Outcome::Previous);
    assert_eq!((Command::default(), Request::default().command), (Command::Solve, Command::Solve));
}

#[test]
fn players_and_types() -> serde_json::Result<()> {
    for player in Player::BOTH {
        // These matches are exhaustive, so neither enum can gain a variant.
        let (name, other) = match player {
            Player::Left => ("Left", Player::Right),
            Player::Right => ("Right", Player::Left),
        };
        assert_eq!((player.to_string(), player.opponent()), (name.to_owned(), other));
        assert_eq!(serde_json::to_value(player)?, name.to_lowercase());
    }
    for (left, right) in [(true, true), (true, false), (false, true), (false, false)] {
        let outcome = Outcome::from_wins(left, right);
        let letter: &'static str = match outcome {
            Outcome::Left => "L",
            Outcome::Right => "R",
            Outcome::Next => "N",
            Outcome::Previous => "P",
        };
        assert_eq!((outcome.letter(), outcome.to_string().as_str()), (letter, letter));
        assert_eq!(Player::BOTH.map(|player| outcome.first_wins(player)), [left, right]);
        assert_eq!(serde_json::from_value::<Outcome>(json!(outcome))?, outcome);
    }
    Ok(())
}

#[test]
fn every_option_of_a_request() -> Result<()> {
    let folder = saved_files();
    let solved: Value = ask(Command::Solve, "nim(2, 1)", |request| {
        (request.misere, request.explain, request.first) = (true, true, Some(Player::Right));
        (request.all_moves, request.length) = (true, true);
    })?
    .json()?;
    assert_eq!(solved["winning_moves"]["right"][0]["to"], "nim(0, 1)");
    assert_eq!(solved["length"], 2);

    let tree = ask(Command::Tree, "bricks(9)", |request| request.depth = Some(1usize))?.json()?;
    assert_eq!(tree["left"][1]["position"], "bricks(7)");

    let chart = ask(Command::Chart, "nim", |request| {
        (request.from, request.to, request.piles) = (1u64, Some(5u64), Some(Piles::Count(2usize)));
        (request.condition, request.only) = (Some("n1 > 2".to_owned()), Some(Outcome::Previous));
        request.count = true;
    })?;
    assert_eq!(chart.json()?["count"], 3);
    let chart = ask(Command::Chart, "kayles", |request| {
        (request.to, request.values) = (Some(4), true);
        request.checkpoint = Some(folder.path("new"));
    })?;
    assert!(chart.json()?["cells"][4]["value"] == "1" && folder.path("new").exists());

    let status = |game, options: fn(&mut Request)| ask(Command::Prove, game, options);
    let proved = status("nim", |request| request.piles = Some(Piles::Any))?;
    let refuted = status("bricks", |request| request.claim = Some("P iff n == 0".to_owned()))?;
    let poor = status("bricks", |request| request.strategy = Some("n - 1".to_owned()))?;
    assert_eq!(
        [proved, refuted, poor, status("clobber", |_| ())?].map(|answer| answer.status()),
        [Status::Answered, Status::Refuted, Status::Refuted, Status::Unsettled]
    );

    let key = ask(Command::Worksheet, "bricks", |request| {
        (request.answers, request.seed) = (true, Some(2u64));
    })?;
    assert_eq!(key.json()?["theorem"]["period"], 7);
    Ok(())
}

#[test]
fn a_request_is_read_from_json() -> serde_json::Result<()> {
    let request: Request = serde_json::from_value(json!({
        "command": "chart", "subject": "nim", "misere": true, "explain": true, "first": "right",
        "all_moves": true, "length": true, "depth": 1, "from": 2, "to": 3, "piles": "any",
        "where": "n > 0", "only": "P", "count": true, "values": true, "claim": "", "strategy": "",
        "answers": true, "seed": 4, "format": "svg",
    }))?;
    let Request { command, subject, piles, condition, format, .. } = request.clone();
    assert_eq!((command, piles, format), (Command::Chart, Some(Piles::Any), Some(Format::Svg)));
    assert_eq!((subject.as_str(), condition.as_deref()), ("nim", Some("n > 0")));
    assert!(format!("{request:?}").contains("nim"));
    assert!(serde_json::from_value::<Request>(json!({ "checkpoint": "work" })).is_err());
    Ok(())
}

#[test]
fn a_program_plays_a_game() -> Result<()> {
    let listed = ask(Command::Moves, "nim(1) + domineering(2, 1)", |_| ())?.json()?;
    assert_eq!(listed["position"], "nim(1) + domineering(2, 1)");
    assert_eq!((&listed["impartial"], &listed["misere"]), (&json!(false), &json!(false)));
    assert_eq!((&listed["complete"], &listed["numbers"]), (&json!(true), &json!([["1"], null])));
    assert_eq!(listed["winner_if_stuck"], json!({ "left": "right", "right": "left" }));
    assert_eq!(listed["figure"][1]["first_part"], 1);
    let (laid, taken) = (&listed["left"][1], &listed["right"][0]);
    assert_eq!(laid["to"], "nim(1) + domineering(\"#|#\")");
    assert_eq!((&laid["part"], &laid["cells"]), (&json!(1), &json!([0, 1])));
    assert!(taken["leaves"] == json!([["0"]]) && taken["move"].is_string());

    let played = ask(Command::Play, "nim(3, 4, 5)", |_| ())?.json()?;
    assert_eq!((&played["to"], &played["prospect"]), (&json!("nim(1, 4, 5)"), &json!("wins")));
    let stuck = ask(Command::Play, "1", |request| request.first = Some(Player::Right))?.json()?;
    assert_eq!((&stuck["move"], &stuck["winner"]), (&Value::Null, &json!("left")));

    let games = ask(Command::Games, "", |_| ())?.json()?;
    let has = |name| games["games"].as_array().unwrap().iter().any(|game| game["name"] == name);
    let names = "bricks take nim chop cutcake wythoff subtraction kayles dawsons-kayles \
                 grundys-game octal hex domineering cram clobber nogo amazons konane \
                 toads-and-frogs toppling chomp hackenbush col snort";
    assert_eq!(names.split(' ').find(|name| !has(*name)), None);
    Ok(())
}

#[test]
fn an_answer_is_written_in_each_of_its_formats() -> Result<()> {
    use Format::*;
    for (command, subject, formats) in [
        (Command::Solve, "nim(3)", &[Svg, Png, Tikz][..]),
        (Command::Tree, "nim(2)", &[Svg, Png, Tikz, Dot]),
        (Command::Chart, "nim", &[Svg, Png, Tikz, Csv, Bfile]),
        (Command::Prove, "bricks", &[Html, Latex, Lean]),
        (Command::Prove, "wythoff", &[Svg, Dot, Walnut]),
        (Command::Eval, "{3|1}", &[Latex, Svg]),
        (Command::Worksheet, "bricks", &[Html, Latex]),
        (Command::Moves, "nim(3)", &[Svg]),
    ] {
        for &format in formats.iter().chain(&[Text, Json]) {
            assert_eq!(format.to_string().parse::<Format>()?, format);
            let answer = ask(command, subject, |request| {
                (request.to, request.values, request.format) = (Some(3), true, Some(format));
            })?;
            let (offered, mut bytes): (Vec<Format>, _) = (answer.formats(), Vec::new());
            answer.write(format, &mut bytes as &mut dyn std::io::Write)?;
            assert!(offered.contains(&format) && !bytes.is_empty(), "{answer:?} as {format}");
            assert_eq!(answer.render(format).ok(), String::from_utf8(bytes).ok());
        }
    }
    let answer = ask(Command::Eval, "1 + *", |_| ())?;
    let summary: &str = answer.summary();
    assert_eq!(summary, "1*");
    assert_eq!(answer.render(Csv).unwrap_err().kind(), ErrorKind::BadInput);
    Ok(())
}

#[test]
fn an_engine_keeps_rules_and_variables() -> Result<()> {
    let (folder, mut engine) = (saved_files(), Engine::default());
    let added: String = engine.add_rules("game ones\nposition n\nmove n - 1")?;
    assert_eq!([added, engine.load_rules(folder.path("chips.game"))?], ["ones", "chips"]);
    engine.ask(&Request::new(Command::Eval, String::from("g = ones(3) + chips(4)")))?;
    assert_eq!(engine.ask(&Request::new(Command::Eval, "g"))?.json()?["result"], "*3");
    engine.refuse_files();
    assert!(engine.load_rules(folder.path("chips.game")).is_err());
    Ok(())
}

#[test]
fn errors_name_their_kind_and_place() {
    let error = Engine::new().add_rules("game typo\nposition n\nmove m - 1").unwrap_err();
    let text = "move m - 1".to_owned();
    assert_eq!(error.place(), Some(&Place { file: None, line: 3, column: 6, width: 1, text }));
    assert_eq!((error.kind(), error.is_limit()), (ErrorKind::BadInput, false));
    let fields = &error_json(&error)["error"];
    assert_eq!((&fields["message"], &fields["line"]), (&json!(error.message()), &json!(3)));

    let own = Error::unsettled("too large").with_help(String::from("ask for less"));
    assert_eq!((own.kind(), own.help()), (ErrorKind::Unsettled, Some("ask for less")));
    assert!(own.is_limit() && own.to_string().starts_with("too large"));
}

#[test]
fn limits_stop_the_work_and_the_engine_goes_on() -> Result<()> {
    let flag = Arc::new(AtomicBool::new(false));
    let cancelling = Limits::default().cancel(flag.clone());
    let mut engine = Engine::new();
    for (limits, command, subject, kind) in [
        (
            Limits::of_machine().threads(2).time(Duration::from_millis(20)),
            Command::Solve,
            "clobber(9, 9)",
            ErrorKind::Time,
        ),
        (
            cancelling.clone().progress(move |_: &str| flag.store(true, Relaxed)),
            Command::Solve,
            "clobber(9, 9)",
            ErrorKind::Cancelled,
        ),
        (Limits::default().memory(1 << 20), Command::Eval, "domineering(8, 8)", ErrorKind::Memory),
    ] {
        engine.set_limits(limits);
        assert_eq!(engine.ask(&Request::new(command, subject)).unwrap_err().kind(), kind);
    }
    engine.set_limits(Limits::default());
    assert_eq!(engine.ask(&Request::new(Command::Solve, "nim(1)"))?.json()?["type"], "N");
    Ok(())
}

/// Left takes one from a pile, and Right two. It has only the required methods.
struct Uneven;

impl Game for Uneven {
    type Position = u8;

    fn name(&self) -> &str {
        "uneven"
    }

    fn read(&self, arguments: &[String]) -> Result<u8> {
        arguments.concat().parse().map_err(|_| Error::bad_input("a small number is needed"))
    }

    fn write(&self, pile: &u8) -> Vec<String> {
        vec![pile.to_string()]
    }

    fn options(&self, pile: &u8, player: Player) -> Result<Vec<u8>> {
        Ok(pile.checked_sub(if player == Player::Left { 1 } else { 2 }).into_iter().collect())
    }
}

/// A move shortens any one word. It has every method.
struct Words;

impl Game for Words {
    type Position = Vec<String>;

    fn name(&self) -> &str {
        "words"
    }

    fn read(&self, arguments: &[String]) -> Result<Vec<String>> {
        Ok(arguments.to_vec())
    }

    fn write(&self, words: &Vec<String>) -> Vec<String> {
        words.clone()
    }

    fn options(&self, words: &Vec<String>, _: Player) -> Result<Vec<Vec<String>>> {
        let cuts = (0..words.len()).flat_map(|at| (0..words[at].len()).map(move |kept| (at, kept)));
        let after = |(at, kept): (usize, usize)| {
            let mut words = words.clone();
            words[at].truncate(kept);
            words
        };
        Ok(cuts.map(after).collect())
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn parts(&self, words: &Vec<String>) -> Vec<Vec<String>> {
        words.iter().map(|word| vec![word.clone()]).collect()
    }
}

#[test]
fn a_program_brings_its_own_games() -> Result<()> {
    let mut engine = Engine::new();
    engine.add_game(Uneven)?;
    engine.add_game(Words)?;
    let mut ask = |command, subject| engine.ask(&Request::new(command, subject))?.json();
    assert_eq!(ask(Command::Eval, "uneven(1 + 1) == {1|0}")?["result"], true);
    // Arithmetic is done, and a list comes as its text.
    assert_eq!(ask(Command::Eval, "words(10^3, \"a b\", [6,15])")?["result"], "0");
    let solved = ask(Command::Solve, "words(\"abc\", 12) - uneven(0)")?;
    assert_eq!(solved["winning_moves"]["left"][0]["to"], "words(\"ab\", 12) - uneven(0)");
    assert_eq!(ask(Command::Solve, "uneven(x)").unwrap_err().message(), "a small number is needed");
    Ok(())
}

#[test]
fn a_program_brings_the_command_line_along() -> Result<()> {
    let (folder, mut engine) = (saved_files(), Engine::new());
    let output = format!("--output={}", folder.path("answer").display());
    let code: u8 = grundy::cli::run(["prove", "bricks", "--claim", "P iff n == 0", &output]);
    engine.add_game(Uneven)?;
    let arguments = ["eval", "uneven(1)", &output].map(std::ffi::OsString::from);
    assert_eq!((code, grundy::cli::run_with(engine, arguments)), (1, 0));
    assert_eq!(folder.read("answer"), b"1\n");
    Ok(())
}
