//! The table of commands, and the reading of their arguments.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use grundy_core::{Error, Player, Result, Span, files};

use super::input::Line;
use super::session::Session;
use super::settings;
use crate::notation::excerpt;
use crate::{Cell, HexMove};

const MOST_OPEN_FILES: usize = 8;

type Action = fn(&mut Session, &[&str]) -> Result<String>;

/// Each command as it is used, with what it does. An argument in square
/// brackets may be left out, and one before `...` may be repeated.
const COMMANDS: &[(&str, Action)] = &[
    ("all_legal_moves [COLOUR]", |session, _| Ok(cell_list(&session.position().legal_moves()))),
    ("boardsize COLUMNS [ROWS]", |session, sides| {
        session.resize(number(sides[sides.len() - 1])?, number(sides[0])?).map(silent)
    }),
    ("clear_board", |session, _| {
        session.resize(session.position().rows(), session.position().cols()).map(silent)
    }),
    ("dfpn-clear-tt", forget),
    ("dfpn-solve-state [COLOUR]", solve_state),
    ("dfpn-solver-find-winning [COLOUR]", find_winning),
    // benzene has a second solver, which answers the same questions.
    ("dfs-clear-tt", forget),
    ("dfs-solve-state [COLOUR]", solve_state),
    ("dfs-solver-find-winning [COLOUR]", find_winning),
    ("exec FILE", |session, words| run_file(session, words[0].as_ref()).map(silent)),
    ("final_score", |session, _| Ok(session.score().to_owned())),
    ("genmove [COLOUR]", |session, words| {
        session.make_move(mover(session, words)?).map(|turn| move_text(session, turn))
    }),
    // A controller learns from this name that `# interrupt` is heeded.
    ("gogui-interrupt", |_, _| Ok(String::new())),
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
    ("param_dfpn [NAME] [VALUE]", settings::of_solver),
    ("param_game [NAME] [VALUE]", settings::of_game),
    ("play COLOUR MOVE", |session, words| session.play(colour(words[0])?, words[1]).map(silent)),
    ("play-game [MOVE]...", |session, words| session.play_game(words).map(silent)),
    ("protocol_version", |_, _| Ok("2".to_owned())),
    ("quit", |session, _| {
        session.has_quit = true;
        Ok(String::new())
    }),
    ("reg_genmove [COLOUR]", |session, words| {
        session.choose_move(mover(session, words)?).map(|turn| move_text(session, turn))
    }),
    ("showboard", |session, _| Ok(format!("\n{}", session.diagram()))),
    ("time_left [COLOUR] [SECONDS] [STONES]", time_left),
    ("undo", |session, _| session.undo().map(silent)),
    // HexGui greys each cell that is followed by `x`.
    ("vc-build [COLOUR]", |session, words| {
        let cells = session.needless_moves(mover(session, words)?);
        Ok(cells.iter().map(|cell| format!("{cell} x")).collect::<Vec<_>>().join(" "))
    }),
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
param/Solver Settings/param_dfpn
none/Load SGF/loadsgf %r
none/Forget Solved Positions/dfpn-clear-tt";

/// Runs the command that `words` make up.
pub(super) fn run(session: &mut Session, words: &[&str]) -> Result<String> {
    let (command, arguments) = words.split_first().unwrap_or((&"", &[]));
    // Controllers look for exactly these words.
    let (usage, action) = find(command).ok_or_else(|| Error::bad_input("unknown command"))?;
    let named = usage.matches(' ').count();
    let most = if usage.ends_with("...") { usize::MAX } else { named };
    if !(named - usage.matches('[').count()..=most).contains(&arguments.len()) {
        return Err(
            Error::bad_input("wrong number of arguments").with_help(format!("write {usage}"))
        );
    }
    action(session, arguments)
}

/// Runs the commands in a file, without their answers, up to the first that fails.
pub(super) fn run_file(session: &mut Session, path: &Path) -> Result<()> {
    if session.open_files == MOST_OPEN_FILES {
        return Err(Error::bad_input(format!("files run each other over {MOST_OPEN_FILES} deep")));
    }
    let (text, mut start) = (files::read_text(path)?, 0);
    session.open_files += 1;
    let result = text.split('\n').try_for_each(|line| {
        let span = Span::new(start, start + line.len());
        start = span.end + 1;
        let Some(line) = Line::read(line).filter(|_| !session.has_quit) else { return Ok(()) };
        run(session, &line.words).map(drop).map_err(|error| error.at(span))
    });
    session.open_files -= 1;
    result.map_err(|error| error.locate(&text, Some(&path.to_string_lossy())))
}

fn find(command: &str) -> Option<(&'static str, Action)> {
    COMMANDS.iter().copied().find(|(usage, _)| name(usage).eq_ignore_ascii_case(command))
}

fn name(usage: &str) -> &str {
    usage.split_once(' ').map_or(usage, |(name, _)| name)
}

fn forget(session: &mut Session, _: &[&str]) -> Result<String> {
    session.forget();
    Ok(String::new())
}

fn solve_state(session: &mut Session, words: &[&str]) -> Result<String> {
    let name = match session.winner(mover(session, words)?)? {
        Some(Player::Left) => "black",
        Some(Player::Right) => "white",
        None => "empty",
    };
    Ok(name.to_owned())
}

fn find_winning(session: &mut Session, words: &[&str]) -> Result<String> {
    Ok(cell_list(&session.winning_moves(mover(session, words)?)?))
}

/// Shows both clocks or one, or sets one.
fn time_left(session: &mut Session, words: &[&str]) -> Result<String> {
    let left = |player| seconds_text(session.clocks.left(player));
    Ok(match *words {
        [] => format!("Black: {}, White: {}", left(Player::Left), left(Player::Right)),
        [player] => left(colour(player)?),
        [player, time, ..] => {
            session.clocks.set(colour(player)?, seconds(time)?);
            String::new()
        }
    })
}

fn move_text(session: &Session, turn: HexMove) -> String {
    let is_plain_swap = turn == HexMove::SwapPieces && session.settings.is_on_little_golem;
    if is_plain_swap { "swap".to_owned() } else { turn.to_string() }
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

pub(super) fn number<T: FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| misfit(word))
}

/// A clock that has run out may be sent as a negative time.
pub(super) fn seconds(word: &str) -> Result<Duration> {
    let seconds = Some(number::<f64>(word)?).filter(|seconds| !seconds.is_nan());
    let seconds = seconds.ok_or_else(|| misfit(word))?.max(0.0);
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub(super) fn seconds_text(time: Duration) -> String {
    (time.as_millis() as f64 / 1000.0).to_string()
}

fn misfit(word: &str) -> Error {
    Error::bad_input(format!("`{}` is not a number that fits here", excerpt(word)))
}

fn cell_list(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

fn silent((): ()) -> String {
    String::new()
}
