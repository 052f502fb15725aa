//! The table of commands, and the reading of their arguments.

use std::str::FromStr;

use grundy_core::{Error, Player, Result};

use super::session::Session;
use crate::Cell;
use crate::notation::excerpt;

type Action = fn(&mut Session, &[&str]) -> Result<String>;

/// Each command as it is used, with what it does. An argument in square
/// brackets may be left out.
const COMMANDS: &[(&str, Action)] = &[
    ("all_legal_moves", |session, _| Ok(cell_list(&session.position().legal_moves()))),
    ("boardsize COLUMNS [ROWS]", |session, sides| {
        session.resize(number(sides[sides.len() - 1])?, number(sides[0])?).map(silent)
    }),
    ("clear_board", |session, _| {
        session.resize(session.position().rows(), session.position().cols()).map(silent)
    }),
    ("dfpn-clear-tt", |session, _| {
        session.forget();
        Ok(String::new())
    }),
    ("dfpn-solve-state [COLOUR]", |session, words| {
        let winner = session.winner(mover(session, words)?)?;
        Ok(if winner == Player::Left { "black" } else { "white" }.to_owned())
    }),
    ("dfpn-solver-find-winning [COLOUR]", |session, words| {
        Ok(cell_list(&session.winning_moves(mover(session, words)?)?))
    }),
    ("final_score", |session, _| Ok(session.score().to_owned())),
    ("genmove [COLOUR]", |session, words| {
        session.make_move(mover(session, words)?).map(|turn| turn.to_string())
    }),
    ("hexgui-analyze_commands", |_, _| Ok(ANALYZE_COMMANDS.to_owned())),
    ("known_command NAME", |_, words| Ok(find(words[0]).is_some().to_string())),
    ("list_commands", |_, _| {
        Ok(COMMANDS.iter().map(|(usage, _)| name(usage)).collect::<Vec<_>>().join("\n"))
    }),
    ("loadsgf FILE [MOVES]", |session, words| {
        let moves = words.get(1).map_or(Ok(usize::MAX), |word| number(word))?;
        session.load(words[0].as_ref(), moves).map(silent)
    }),
    ("name", |_, _| Ok("grundy".to_owned())),
    ("param_game [NAME] [VALUE]", game_parameter),
    ("play COLOUR MOVE", |session, words| session.play(colour(words[0])?, words[1]).map(silent)),
    ("protocol_version", |_, _| Ok("2".to_owned())),
    ("quit", |session, _| {
        session.has_quit = true;
        Ok(String::new())
    }),
    ("reg_genmove [COLOUR]", |session, words| {
        session.choose_move(mover(session, words)?).map(|turn| turn.to_string())
    }),
    ("showboard", |session, _| Ok(format!("\n{}", session.diagram()))),
    ("time_left COLOUR SECONDS [STONES]", |session, words| {
        session.set_clock(colour(words[0])?, number(words[1])?);
        Ok(String::new())
    }),
    ("undo", |session, _| session.undo().map(silent)),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").to_owned())),
];

/// HexGui's menu: the kind of answer, a label, and the command, in which `%m`
/// stands for the colour to move and `%r` for a file to read.
const ANALYZE_COMMANDS: &str = "\
string/Who Wins/dfpn-solve-state %m
plist/Winning Moves/dfpn-solver-find-winning %m
plist/Suggest a Move/reg_genmove %m
plist/Legal Moves/all_legal_moves
string/Show Board/showboard
string/Final Score/final_score
param/Game Settings/param_game
none/Load SGF/loadsgf %r
none/Forget Solved Positions/dfpn-clear-tt";

/// Runs the command that `words` make up.
pub(super) fn run(session: &mut Session, words: &[&str]) -> Result<String> {
    let (command, arguments) = words.split_first().unwrap_or((&"", &[]));
    // Controllers look for exactly these words.
    let (usage, action) = find(command).ok_or_else(|| Error::bad_input("unknown command"))?;
    let most = usage.matches(' ').count();
    if !(most - usage.matches('[').count()..=most).contains(&arguments.len()) {
        return Err(
            Error::bad_input("wrong number of arguments").with_help(format!("write {usage}"))
        );
    }
    action(session, arguments)
}

fn find(command: &str) -> Option<(&'static str, Action)> {
    COMMANDS.iter().copied().find(|(usage, _)| name(usage).eq_ignore_ascii_case(command))
}

fn name(usage: &str) -> &str {
    usage.split_once(' ').map_or(usage, |(name, _)| name)
}

fn game_parameter(session: &mut Session, words: &[&str]) -> Result<String> {
    match *words {
        [] => return Ok(format!("\n[bool] allow_swap {}", u8::from(session.has_swap_rule))),
        ["allow_swap", "1" | "true"] => session.has_swap_rule = true,
        ["allow_swap", "0" | "false"] => session.has_swap_rule = false,
        _ => return Err(Error::bad_input("unknown setting").with_help("set allow_swap to 0 or 1")),
    }
    Ok(String::new())
}

fn colour(word: &str) -> Result<Player> {
    match word.to_lowercase().as_str() {
        "b" | "black" | "left" => Ok(Player::Left),
        "w" | "white" | "right" => Ok(Player::Right),
        _ => Err(Error::bad_input(format!("`{}` is not a colour", excerpt(word)))
            .with_help("write black or white")),
    }
}

/// The colour that is named, or else the one whose turn it is.
fn mover(session: &Session, words: &[&str]) -> Result<Player> {
    words.first().map_or(Ok(session.to_move()), |word| colour(word))
}

fn number<T: FromStr>(word: &str) -> Result<T> {
    let fault = |_| Error::bad_input(format!("`{}` is not a number that fits here", excerpt(word)));
    word.parse().map_err(fault)
}

fn cell_list(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

fn silent((): ()) -> String {
    String::new()
}
