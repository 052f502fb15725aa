//! The command line, as a function, so that other programs can bring it along.

mod args;
mod batch;
mod errors;
mod lean;
mod manuals;
mod mcgs;
mod output;
mod play;
mod prompt;
#[cfg(feature = "serve")]
mod serve;
mod terminal;
mod typed;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use grundy_core::Result;

use crate::{Answer, Command, Engine, Limits, Request, Status};
use args::{Arguments, Asked, Common, Job};
use output::Output;

const REFUTED: u8 = 1;
const BAD_INPUT: u8 = 2;
const UNSETTLED: u8 = 3;

/// Runs `grundy` with the arguments that follow its name, and gives the exit code.
/// It takes over Ctrl-C for the rest of the process.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let mut engine = Engine::new();
    let code = run_on(&mut engine, arguments);
    // Large tables take seconds to free, and the process need not wait for that.
    let _ = std::thread::Builder::new().spawn(move || drop(engine));
    code
}

/// Like [`run`], with an engine that may know games of your own.
pub fn run_with(
    mut engine: Engine,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> u8 {
    run_on(&mut engine, arguments)
}

fn run_on(engine: &mut Engine, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let is_json = arguments.iter().any(|argument| argument == "--json");
    let arguments = Arguments::read(arguments);
    let is_proof =
        matches!(arguments, Ok(Some(Arguments { job: Some(Job::Ask(Asked::Prove(_))), .. })));
    let result = arguments.and_then(|arguments| match arguments {
        Some(arguments) => dispatch(engine, arguments),
        None => Ok(0),
    });
    terminal::clear_progress();
    result.unwrap_or_else(|error| errors::report(&error, is_json, is_proof))
}

fn dispatch(engine: &mut Engine, Arguments { common, job }: Arguments) -> Result<u8> {
    engine.set_limits(limits(&common));
    for path in &common.rules {
        engine.load_rules(path)?;
    }
    let output = Output::new(&common)?;
    let mut request = match job {
        None => return prompt::run(engine, &common, &output),
        Some(Job::Play(options)) => return play::run(engine, &options, &common, &output),
        #[cfg(feature = "serve")]
        Some(Job::Serve { port }) => return serve::run(port, &common, &output),
        Some(Job::Htp { config }) => return htp(engine, config.as_deref(), &output),
        Some(Job::Completions { shell }) => return manuals::completions(engine, shell, &output),
        Some(Job::Man) => return manuals::man(&output),
        Some(Job::Ask(Asked::Prove(mut options))) if options.check || options.lean.is_some() => {
            let (path, check) = (options.lean.take(), options.check);
            let request = Request { misere: common.misere, ..Asked::Prove(options).request() };
            return lean::run(engine, request, path.as_deref(), check, &output);
        }
        Some(Job::Ask(asked)) => asked.request(),
    };
    output.keep_apart(request.checkpoint.as_deref(), None)?;
    request.misere = common.misere;
    request.format = Some(output.format);
    match request.command {
        Command::Solve | Command::Tree | Command::Eval if request.subject == "-" => {
            batch::run(engine, &request, &output)
        }
        Command::Solve if mcgs::is_test_file(&request.subject) => {
            mcgs::run(engine, &request, &output)
        }
        _ => answer(engine, &request, &output),
    }
}

fn answer(engine: &mut Engine, request: &Request, output: &Output) -> Result<u8> {
    let answer = ask(engine, request)?;
    output.write(|out| answer.write(output.format, out))?;
    Ok(exit_code(&answer))
}

/// The answer's notes go to standard error, where they disturb no script.
fn ask(engine: &mut Engine, request: &Request) -> Result<Answer> {
    let answer = engine.ask(request)?;
    terminal::clear_progress();
    for note in answer.notes() {
        terminal::tell(&format!("note: {}", note.replace(char::is_control, " ")));
    }
    Ok(answer)
}

fn exit_code(answer: &Answer) -> u8 {
    match answer.status() {
        Status::Answered => 0,
        Status::Refuted => REFUTED,
        Status::Unsettled => UNSETTLED,
    }
}

fn limits(common: &Common) -> Limits {
    let limits =
        Limits::of_machine().cancel(terminal::catch_interrupts()).progress(terminal::show_progress);
    let limits = common.threads.into_iter().fold(limits, Limits::threads);
    let limits = common.memory_limit.into_iter().fold(limits, Limits::memory);
    common.time_limit.into_iter().fold(limits, Limits::time)
}

fn htp(engine: &Engine, config: Option<&Path>, output: &Output) -> Result<u8> {
    let serve = |out: &mut dyn Write| {
        grundy_hex::htp::serve(std::io::stdin(), out, config, || engine.limits.start())
    };
    terminal::waiting(|| output.write(serve))?;
    Ok(0)
}
