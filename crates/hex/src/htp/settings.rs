//! `param_game` and `param_dfpn`. With no arguments, each lists its settings as HexGui's
//! dialogue reads them; with a name and a value, it changes one.

use std::time::Duration;

use grundy_core::{Error, Result};

use super::clocks::Clocks;
use super::commands::{number, seconds, seconds_text};
use super::session::Session;
use crate::notation::excerpt;

const MOST_THREADS: usize = 1024;
/// These tune benzene's own search. HexGui and scripts set them, and they have no effect here.
const BENZENES_OWN: [&str; 7] = [
    "use_guifx",
    "guifx_deep_bounds",
    "tt_size",
    "widening_base",
    "widening_factor",
    "epsilon",
    "thread_work",
];

#[derive(Default)]
pub(super) struct Settings {
    /// Whether `genmove` reckons with a swap. One that is played is accepted.
    pub has_swap_rule: bool,
    /// Little Golem calls a swap just `swap`.
    pub is_on_little_golem: bool,
    /// For the solver's commands.
    pub solver_time: Option<Duration>,
    pub threads: Option<usize>,
}

pub(super) fn of_game(session: &mut Session, words: &[&str]) -> Result<String> {
    match *words {
        [] => {
            return Ok(format!(
                "\n[bool] allow_swap {}\n[bool] on_little_golem {}\n[string] game_time {}",
                u8::from(session.settings.has_swap_rule),
                u8::from(session.settings.is_on_little_golem),
                seconds_text(session.clocks.game_time()),
            ));
        }
        ["allow_swap", value] => session.settings.has_swap_rule = switch(value)?,
        ["on_little_golem", value] => session.settings.is_on_little_golem = switch(value)?,
        ["game_time", _] if session.has_begun() => {
            return Err(Error::bad_input("the game time cannot be set once the game has started")
                .with_help("use time_left, or clear_board first"));
        }
        ["game_time", value] => session.clocks = Clocks::of(Some(seconds(value)?)),
        _ => return Err(refusal(words, "allow_swap, on_little_golem or game_time")),
    }
    Ok(String::new())
}

pub(super) fn of_solver(session: &mut Session, words: &[&str]) -> Result<String> {
    match *words {
        [] => {
            return Ok(format!(
                "\n[string] timelimit {}\n[string] threads {}",
                seconds_text(session.settings.solver_time.unwrap_or_default()),
                session.budget().threads(),
            ));
        }
        ["timelimit", value] => {
            session.settings.solver_time = Some(seconds(value)?).filter(|time| !time.is_zero());
        }
        ["threads", value] => match number(value)? {
            threads @ 1..=MOST_THREADS => session.settings.threads = Some(threads),
            _ => return Err(Error::bad_input(format!("there are 1 to {MOST_THREADS} threads"))),
        },
        [name, _] if BENZENES_OWN.contains(&name) => {}
        _ => return Err(refusal(words, "timelimit or threads")),
    }
    Ok(String::new())
}

fn switch(word: &str) -> Result<bool> {
    match word.to_lowercase().as_str() {
        "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err(Error::bad_input(format!("`{}` is neither 0 nor 1", excerpt(word)))),
    }
}

fn refusal(words: &[&str], names: &str) -> Error {
    let message = match words {
        [name, _] => format!("unknown setting `{}`", excerpt(name)),
        _ => "a setting needs a name and a value".to_owned(),
    };
    Error::bad_input(message).with_help(format!("set {names}"))
}
