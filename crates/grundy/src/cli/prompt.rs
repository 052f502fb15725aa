//! With no command: a prompt for expressions, with history and completion.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use grundy_core::{Error, Result};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::args::Common;
use super::output::Output;
use super::terminal::{self, Lines};
use super::{BAD_INPUT, errors};
use crate::{Command, Engine, Request, error_json};

const WELCOME: &str =
    "grundy: type an expression such as {3|1} + *2 or domineering(3, 3); `help`; or `quit`.";
const COMMANDS: &str = "\
Commands
  solve POSITION     who wins, and how: solve nim(3, 4, 5)
  tree POSITION      the game tree: tree bricks(3)
  prove GAME         a theorem for every size: prove bricks
  explain EXPRESSION the working: explain {0, -1 | 1}
  games              the catalogue
  help NAME          a function or a game, with an example
  quit";
const WORDS: [&str; 7] = ["solve", "tree", "prove", "explain", "games", "help", "quit"];

/// The names that Tab completes.
struct Names(Vec<String>);

impl Names {
    fn of(engine: &Engine) -> Self {
        let functions = grundy_calc::all_functions().map(|function| function.name);
        let calls = functions.chain(engine.games.catalogue.names()).map(|name| format!("{name}("));
        let loopy = grundy_calc::LOOPY_NAMES.map(|(name, _)| name).into_iter().chain(["pass"]);
        let words = engine.variables.names().chain(loopy).chain(WORDS);
        Self(calls.chain(words.map(str::to_owned)).collect())
    }
}

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..at]
            .trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_')
            .len();
        Ok((
            start,
            self.0.iter().filter(|name| name.starts_with(&line[start..at])).cloned().collect(),
        ))
    }
}

impl rustyline::hint::Hinter for Names {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Names {}
impl rustyline::validate::Validator for Names {}
impl rustyline::Helper for Names {}

enum Input {
    Typed(Box<Editor<Names, FileHistory>>),
    Piped(Lines),
}

fn history_file() -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".grundy_history"))
}

impl Input {
    fn open() -> Self {
        let config =
            Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
        match std::io::stdin().is_terminal().then(|| Editor::with_config(config)) {
            Some(Ok(mut editor)) => {
                terminal::tell(WELCOME);
                // There is none the first time, and the prompt works without it.
                let _ = history_file().map(|path| editor.load_history(&path));
                Self::Typed(Box::new(editor))
            }
            _ => Self::Piped(Lines::default()),
        }
    }

    fn next(&mut self, engine: &Engine) -> Result<Option<String>> {
        let editor = match self {
            Self::Piped(lines) => return lines.next(),
            Self::Typed(editor) => editor,
        };
        terminal::forget_interrupt();
        editor.set_helper(Some(Names::of(engine)));
        let line = editor.readline("> ");
        let _ = history_file().map(|path| editor.append_history(&path));
        match line {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
            Err(ReadlineError::Eof) => Ok(None),
            Err(cause) => Err(Error::bad_input(format!("cannot read the terminal: {cause}"))),
        }
    }
}

pub(super) fn run(engine: &mut Engine, common: &Common, output: &Output) -> Result<u8> {
    output.ensure_text_or_json()?;
    let (mut input, mut code) = (Input::open(), 0);
    output.write(|out| {
        while let Some(line) = input.next(engine)? {
            if ["quit", "exit"].contains(&line.trim()) {
                break;
            }
            if let Err(error) = respond(engine, &line, common, output, out) {
                terminal::tell(&errors::describe(&error));
                if matches!(input, Input::Typed(_)) {
                    terminal::forget_interrupt();
                } else if code != BAD_INPUT {
                    code = errors::exit_code(&error);
                }
                if output.is_json() {
                    writeln!(out, "{}", error_json(&error))?;
                }
            }
            out.flush()?;
        }
        Ok(())
    })?;
    Ok(code)
}

fn respond(
    engine: &mut Engine,
    line: &str,
    common: &Common,
    output: &Output,
    out: &mut dyn Write,
) -> Result<()> {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    let (command, subject) = match (word, rest.trim()) {
        _ if word.is_empty() || word.starts_with('#') => return Ok(()),
        (_, rest) if rest.starts_with('=') => (Command::Eval, line),
        ("help" | "?", "") => {
            return Ok(writeln!(
                out,
                "{}\n\n{COMMANDS}",
                grundy_calc::help("").unwrap_or_default()
            )?);
        }
        ("help" | "?", topic) => match grundy_calc::help(topic) {
            Some(help) => return Ok(writeln!(out, "{help}")?),
            None => (Command::Games, topic),
        },
        ("games", rest) => (Command::Games, rest),
        ("solve", rest) => (Command::Solve, rest),
        ("tree", rest) => (Command::Tree, rest),
        ("prove", rest) => (Command::Prove, rest),
        ("explain", rest) => (Command::Eval, rest),
        _ => (Command::Eval, line),
    };
    let request = Request {
        misere: common.misere,
        explain: word == "explain",
        ..Request::new(command, subject)
    };
    super::ask(engine, &request)?.write(output.format, out)
}
