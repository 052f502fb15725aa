//! A question for the engine, as plain data.

use std::path::PathBuf;

use grundy_core::{Outcome, Player};
use serde::Deserialize;

use crate::{Format, PositionType};

/// What is asked about the subject of a [`Request`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Command {
    /// Who wins a position, by which move, and why.
    #[default]
    Solve,
    /// A position's game tree.
    Tree,
    /// The types or values of a game's positions.
    Chart,
    /// A theorem about a game for every size, or a verdict on a claim.
    Prove,
    /// A printable sheet about a game.
    Worksheet,
    /// The value of an expression.
    Eval,
    /// The catalogue, or the game that the subject names.
    Games,
    /// A position's picture and legal moves, with nothing solved.
    Moves,
    /// The move that grundy would play in a position.
    Play,
}

/// A command, its subject and its options. The options are those of the command
/// line, and a command ignores any that it does not have. It can be read from
/// JSON, such as `{"command": "solve", "subject": "nim(3, 4, 5)", "all_moves": true}`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// What is asked.
    pub command: Command,
    /// A position, a game or an expression.
    pub subject: String,
    /// Whoever cannot move wins.
    pub misere: bool,
    /// Show the working.
    pub explain: bool,
    /// The player to move, if only that one matters.
    pub first: Option<Player>,
    /// List every winning move.
    pub all_moves: bool,
    /// Give the number of moves, if the winner hurries and the loser delays.
    pub length: bool,
    /// Give a line of best play, to the end of the game.
    pub line: bool,
    /// How many moves deep a tree goes; by default, to the end.
    pub depth: Option<usize>,
    /// The least number in a chart.
    pub from: u64,
    /// The greatest number in a chart.
    pub to: Option<u64>,
    /// How many piles of a one-number game are played together.
    pub piles: Option<Piles>,
    /// Narrows a chart or a theorem to the positions where this holds.
    #[serde(rename = "where")]
    pub condition: Option<String>,
    /// Chart only the positions of this type.
    pub only: Option<Outcome>,
    /// The same for any type, those with a draw too. It is used in place of `only`.
    pub only_type: Option<PositionType>,
    /// Count a chart's positions, and do not list them.
    pub count: bool,
    /// Chart values too.
    pub values: bool,
    /// A claim to judge, such as `P iff n % 3 == 0`, or a sentence that says it.
    pub claim: Option<String>,
    /// A strategy to judge: the position to move to, such as `n - n % 3`; cases; or a sentence.
    pub strategy: Option<String>,
    /// For `prove`: judge a claim or a strategy for all values of the parameters that it
    /// names, even if the subject sets them.
    pub(crate) general: bool,
    /// For `prove`: only read the claim or the strategy, and say what the claim makes of the
    /// chart's cells with these numbers.
    pub(crate) read: Option<Vec<Vec<u64>>>,
    /// For `prove`: a student's own proof of the claim, to check step by step.
    pub(crate) proof: Option<grundy_tutor::Draft>,
    /// Give a worksheet's key.
    pub answers: bool,
    /// Which variant of the game a worksheet is about.
    pub seed: Option<u64>,
    /// Leave the types out of a picture, for a student to fill in.
    #[serde(skip)]
    pub(crate) is_blank: bool,
    /// What the command line's `play` adds to its requests.
    #[serde(skip)]
    pub(crate) sitting: Option<Sitting>,
    /// For `moves`: the subject is a position of this game, in any form that people type.
    pub(crate) game: Option<String>,
    /// What the web app's board adds to its requests for `moves`.
    pub(crate) table: Option<Table>,
    /// The format that the answer is wanted in. Those that take extra work, such
    /// as a value's thermograph and Lean, are made only when they are named here.
    pub format: Option<Format>,
    /// A file in which long work is kept, and from which it resumes. It is
    /// never read from JSON, which may come from a stranger.
    #[serde(skip)]
    pub checkpoint: Option<PathBuf>,
}

impl Request {
    /// A request with no option set.
    pub fn new(command: Command, subject: impl Into<String>) -> Self {
        Self { command, subject: subject.into(), ..Self::default() }
    }

    pub(crate) fn charted_type(&self) -> Option<PositionType> {
        self.only_type.or(self.only.map(PositionType::from))
    }

    pub(crate) fn wants(&self, format: Format) -> bool {
        self.format == Some(format)
    }
}

/// A turn of a game in progress, which concerns only the player `first`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sitting {
    /// How many moves to list in each part.
    pub most_moves: usize,
    /// List only the move that these words mean.
    pub typed: Option<String>,
    /// Whether the choice of sides is still open.
    pub has_swap_rule: bool,
}

/// Asks for the moves of the player `first` alone: all that a page can hold, and mirror
/// images too. With no such player, it asks for none.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Table {
    /// List only the move that these words mean.
    pub typed: Option<String>,
    /// Solve these moves, as far as the time allows.
    pub judge: Option<Judged>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Judged {
    Best,
    All,
}

/// A number of piles. In JSON, a number or `"any"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Piles {
    /// Every number of piles at once.
    Any,
    /// Just so many.
    #[serde(untagged)]
    Count(usize),
}
