//! The commands and their flags.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use grundy_calc::join_words;
use grundy_core::{Error, Player, Result};

use super::{manuals, typed};
use crate::{Command, Format, Piles, PositionType, Request};

const EXAMPLES: &str = "\
Examples:
  grundy solve nim 3 4 5
  grundy chart wythoff --to 12
  grundy prove my.game
  grundy eval \"{3|1} + *2\"

With no command, grundy is a prompt for expressions.
Exit codes: 0 answered or proved, 1 refuted, 2 bad input, 3 not settled.";

/// Who wins a two-player game without chance, how to win, and a proof for every size.
#[derive(Parser)]
#[command(name = "grundy", version, after_help = EXAMPLES, args_override_self = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub job: Option<Job>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub(super) struct Common {
    /// Whoever cannot move wins
    #[arg(long, global = true, alias = "misère")]
    pub misere: bool,
    /// Load a rule file, so that its game's name can be used
    #[arg(long, global = true, value_name = "FILE")]
    pub rules: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// text, csv, bfile, svg, png, tikz, dot, html, latex, lean or walnut [default: by --output's ending]
    #[arg(long, global = true, value_parser = typed::format)]
    pub format: Option<Format>,
    /// Write the answer to a file
    #[arg(long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = typed::threads)]
    pub threads: Option<usize>,
    /// Stop after this long [default: none; 30 for prove; 10 a move for play]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = typed::seconds)]
    pub time_limit: Option<Duration>,
    /// Such as 500M or 2G [default: half the machine's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = typed::size)]
    pub memory_limit: Option<usize>,
}

#[derive(Subcommand)]
pub(super) enum Job {
    #[command(flatten)]
    Ask(Asked),
    /// Play against perfect play, or against a partner
    Play(Play),
    /// The web app, on this machine alone
    #[cfg(feature = "serve")]
    Serve {
        /// 0 takes any free port
        #[arg(long, value_name = "P", default_value = "8080")]
        port: u16,
    },
    /// Speak the Hex Text Protocol on standard input and output
    Htp {
        /// First run the protocol's commands in this file
        #[arg(long, value_name = "FILE")]
        config: Option<PathBuf>,
    },
    /// A script that lets the shell complete commands, options and games
    #[command(alias = "completion", after_help = manuals::COMPLETIONS_HELP)]
    Completions {
        /// Which shell [default: by $SHELL]
        #[arg(ignore_case = true)]
        shell: Option<Shell>,
    },
    /// The man page
    #[command(after_help = manuals::MAN_HELP)]
    Man,
}

#[derive(Subcommand)]
pub(super) enum Asked {
    /// Who wins a position, by which move, and why
    Solve {
        /// Such as `nim 3 4 5`; an .sgf, .hsgf or .test file; or `-` for each line of standard input
        #[arg(required = true, value_parser = typed::word)]
        position: Vec<String>,
        /// Only with this player moving first: left or right
        #[arg(long, value_name = "PLAYER", value_parser = typed::player)]
        first: Option<Player>,
        /// List every winning move, or else every drawing move
        #[arg(long)]
        all_moves: bool,
        /// Count the moves, if the winner hurries and the loser delays
        #[arg(long)]
        length: bool,
        /// Show a line of best play, to the end of the game
        #[arg(long)]
        line: bool,
        /// Work the type out from the smallest position up
        #[arg(long)]
        explain: bool,
        /// Keep the search of a board in a file, and resume from it
        #[arg(long, value_name = "FILE")]
        checkpoint: Option<PathBuf>,
    },
    /// The game tree, each node with its type
    Tree {
        /// Such as `bricks 4`
        #[arg(required = true, value_parser = typed::word)]
        position: Vec<String>,
        /// How many moves deep [default: to the end]
        #[arg(long, value_name = "D", value_parser = typed::count)]
        depth: Option<usize>,
    },
    /// The type or value of every position with small numbers
    Chart(Chart),
    /// A theorem for every size, its strategy and its proof
    Prove(Prove),
    /// A printable sheet, as HTML or LaTeX
    Worksheet {
        /// Such as `bricks`, `take limit=3`, or a .game file
        #[arg(required = true, value_parser = typed::word)]
        game: Vec<String>,
        /// Play K piles of a one-number game together
        #[arg(long, value_name = "K", value_parser = typed::piles)]
        piles: Option<Piles>,
        /// Give the key
        #[arg(long)]
        answers: bool,
        /// Make a variant of the game; give each student another number
        #[arg(long, value_name = "N", value_parser = typed::number)]
        seed: Option<u64>,
    },
    /// A value, a comparison or a property of values
    Eval {
        /// Such as "{3|1} + *2", or `-` for each line of standard input
        #[arg(required = true, value_parser = typed::word)]
        expression: Vec<String>,
        /// Show the working
        #[arg(long)]
        explain: bool,
    },
    /// The catalogue, each game with its rules and an example
    Games {
        /// Only this game
        name: Option<String>,
    },
}

#[derive(Args)]
pub(super) struct Chart {
    /// Such as `take limit=3`, or a .game file
    #[arg(required = true, value_parser = typed::word)]
    game: Vec<String>,
    /// The least number
    #[arg(long, value_name = "A", default_value = "0", value_parser = typed::number)]
    from: u64,
    /// The greatest number
    #[arg(long, value_name = "N", value_parser = typed::number)]
    to: u64,
    /// Play K piles of a one-number game together, or start a list with K members
    #[arg(long, value_name = "K", value_parser = typed::piles)]
    piles: Option<Piles>,
    /// Only the positions where this holds
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// Only the positions of this type: P, N, L, R, D, NHat, NCheck, PHat or PCheck
    #[arg(long, value_name = "TYPE", value_parser = typed::position_type)]
    only: Option<PositionType>,
    /// Only count the positions
    #[arg(long)]
    count: bool,
    /// Give values too
    #[arg(long)]
    values: bool,
    /// Give the number of moves too
    #[arg(long)]
    length: bool,
    /// Show how each cell follows from earlier ones
    #[arg(long)]
    explain: bool,
    /// Keep a long search in a file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Prove {
    /// Such as `bricks`, `take limit=3`, or a .game file
    #[arg(required = true, value_parser = typed::word)]
    game: Vec<String>,
    /// Play K piles of a one-number game together, or start a list with K members; `any` for any number
    #[arg(long, value_name = "K", value_parser = typed::piles)]
    piles: Option<Piles>,
    /// Speak only of the positions where this holds
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// Judge a claim, such as "P iff n % 5 == 2" or "the first player wins when n is odd"
    #[arg(long)]
    claim: Option<String>,
    /// Judge a strategy: the position to move to, such as "n - 1"; or "if n is odd take 1; otherwise take 2"
    #[arg(long, conflicts_with = "claim")]
    strategy: Option<String>,
    /// Also write the theorem and its proof for Lean 4
    #[arg(long, value_name = "FILE")]
    pub lean: Option<PathBuf>,
    /// Have Lean check the proof
    #[arg(long)]
    pub check: bool,
    /// Keep a long search in a file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Play {
    /// Such as `nim 3 4 5`
    #[arg(required = true, value_parser = typed::word)]
    pub position: Vec<String>,
    /// Who moves first [default: left]
    #[arg(long, value_name = "PLAYER", value_parser = typed::player)]
    pub first: Option<Player>,
    /// Let grundy make the first move
    #[arg(long, conflicts_with = "partner")]
    pub second: bool,
    /// Two people play; grundy keeps the rules, and gives hints
    #[arg(long)]
    pub partner: bool,
    /// Hex: the second player may swap in place of a first reply
    #[arg(long)]
    pub swap: bool,
    /// Hex: keep the record as an SGF file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

impl Arguments {
    /// `None` if help or the version was asked for, and is printed.
    pub fn read(arguments: Vec<OsString>) -> Result<Option<Self>> {
        match Self::try_parse_from(sorted(arguments)) {
            Ok(arguments) => Ok(Some(arguments)),
            Err(shown) if !shown.use_stderr() => Ok(shown.print().ok().and(None)),
            Err(error) => Err(from_clap(&error)),
        }
    }
}

/// The command, its flags, `--`, and then its other words, so that `-1/2` and
/// `-v` are read as values wherever they stand.
fn sorted(arguments: Vec<OsString>) -> Vec<OsString> {
    let command = Arguments::command();
    let all = || command.get_subcommands().chain([&command]).flat_map(clap::Command::get_arguments);
    let takes_value = |name: &str| {
        all().any(|flag| flag.get_long() == Some(name) && flag.get_action().takes_values())
    };
    let (mut flags, mut words, mut rest) = (Vec::new(), Vec::new(), arguments.into_iter());
    while let Some(mut argument) = rest.next() {
        let text = argument.to_string_lossy().into_owned();
        match text.strip_prefix("--") {
            Some("") => words.extend(rest.by_ref()),
            Some(name)
                if name.starts_with(char::is_alphabetic)
                    && !name.split('=').take(1).any(|name| name.contains('(')) =>
            {
                let is_flag = |next: &OsString| {
                    next.to_str()
                        .and_then(|next| next.strip_prefix("--"))
                        .is_some_and(|name| all().any(|flag| flag.get_long() == Some(name)))
                };
                if takes_value(name)
                    && !rest.as_slice().first().is_some_and(is_flag)
                    && let Some(value) = rest.next()
                {
                    argument.extend([OsString::from("="), value]);
                }
                flags.push(argument);
            }
            _ if text == "-h" || text == "-V" && words.is_empty() => flags.push(argument),
            _ => words.push(argument),
        }
    }
    let mut sorted = vec![OsString::from("grundy")];
    if words.first().is_some_and(|first| first == "help") {
        return [sorted, words].concat();
    }
    sorted.extend(words.drain(..words.len().min(1)));
    sorted.extend(flags);
    sorted.extend((!words.is_empty()).then(|| "--".into()));
    sorted.extend(words);
    sorted
}

fn from_clap(error: &clap::Error) -> Error {
    let rendered = error.render().to_string();
    let mut paragraphs =
        rendered.split("\n\n").map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    let message = paragraphs.next().unwrap_or_default();
    let tip = paragraphs.find_map(|text| text.strip_prefix("tip: ").map(str::to_owned));
    let tip = tip
        .and_then(|tip| tip.split(" tip: ").find(|tip| tip.contains("similar")).map(str::to_owned));
    Error::bad_input(message.trim_start_matches("error: "))
        .with_help(tip.unwrap_or_else(|| "--help lists the commands and their options".to_owned()))
}

impl Asked {
    pub fn request(self) -> Request {
        let about = |command, words: &[String]| Request::new(command, join_words(words));
        match self {
            Self::Solve { position, first, all_moves, length, line, explain, checkpoint } => {
                Request {
                    first,
                    all_moves,
                    length,
                    line,
                    explain,
                    checkpoint,
                    ..about(Command::Solve, &position)
                }
            }
            Self::Tree { position, depth } => Request { depth, ..about(Command::Tree, &position) },
            Self::Chart(Chart {
                game,
                from,
                to,
                piles,
                condition,
                only,
                count,
                values,
                length,
                explain,
                checkpoint,
            }) => {
                let chart = about(Command::Chart, &game);
                Request {
                    from,
                    to: Some(to),
                    piles,
                    condition,
                    only_type: only,
                    count,
                    values,
                    length,
                    explain,
                    checkpoint,
                    ..chart
                }
            }
            Self::Prove(Prove { game, piles, condition, claim, strategy, checkpoint, .. }) => {
                Request {
                    piles,
                    condition,
                    claim,
                    strategy,
                    checkpoint,
                    ..about(Command::Prove, &game)
                }
            }
            Self::Worksheet { game, piles, answers, seed } => {
                Request { piles, answers, seed, ..about(Command::Worksheet, &game) }
            }
            Self::Eval { expression, explain } => {
                Request { explain, ..about(Command::Eval, &expression) }
            }
            Self::Games { name } => Request::new(Command::Games, name.unwrap_or_default()),
        }
    }
}
