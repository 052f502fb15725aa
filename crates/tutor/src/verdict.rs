//! What is said of one step.

use grundy_core::Error;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    /// It, or something that it needs, has not been written.
    #[default]
    Blank,
    Unread,
    /// Only the claim, which the steps are to prove.
    Read,
    /// Decided for every size.
    Accepted,
    Fails,
    /// No position speaks against it, but it does no work in the proof.
    Idle,
    /// It holds on small positions, and was not decided for all.
    Tested,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Verdict {
    pub status: Status,
    pub says: String,
    /// The step as it was understood.
    pub read_as: Option<String>,
    pub notes: Vec<String>,
    /// Where it fails.
    pub position: Option<Position>,
    pub unread: Option<Unread>,
    /// Whether a change to another case can change this verdict.
    pub is_otherwise: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Position {
    /// As `solve` reads it.
    pub text: String,
    /// The position's numbers, and then the parameters that are not set.
    pub numbers: Vec<String>,
    pub is_over: bool,
}

/// Why `source` was not understood.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Unread {
    source: String,
    message: String,
    help: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    width: Option<usize>,
}

/// What ends the work on a step early.
pub(crate) enum Stop {
    Judged(Box<Verdict>),
    /// A limit, or rules that are bad input.
    Error(Error),
}

pub(crate) type Judging<T> = Result<T, Stop>;

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Verdict> for Stop {
    fn from(verdict: Verdict) -> Self {
        Self::Judged(Box::new(verdict))
    }
}

impl Verdict {
    pub fn new(status: Status, says: impl Into<String>) -> Self {
        Self { status, says: says.into(), ..Self::default() }
    }

    pub fn unread(source: &str, error: &Error) -> Self {
        let place = error.place();
        let unread = Unread {
            source: source.to_owned(),
            message: error.message().to_owned(),
            help: error.help().map(str::to_owned),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            width: place.map(|place| place.width),
        };
        Self { unread: Some(unread), ..Self::new(Status::Unread, "This was not understood.") }
    }

    /// The verdict, however early it was reached.
    pub fn of(judging: Judging<Self>) -> grundy_core::Result<Self> {
        match judging {
            Ok(verdict) => Ok(verdict),
            Err(Stop::Judged(verdict)) => Ok(*verdict),
            Err(Stop::Error(error)) => Err(error),
        }
    }
}
