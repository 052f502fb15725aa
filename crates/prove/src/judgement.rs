//! The prover's answer to a question.

use grundy_core::{Error, Outcome, Player};
use grundy_expr::Claim;
use grundy_kernel::{Label, Theorem};
use num_bigint::BigInt;

use crate::{Fault, Parts};

#[derive(Clone, Debug)]
pub enum Judgement {
    Proved {
        theorem: Theorem,
        /// Search agreed too, on every position with no number above this.
        checked_to: u64,
    },
    Refuted(Box<Counterexample>),
    /// The given strategy does not always win.
    Flawed(Box<Flaw>),
    /// Search finds no flaw in the given strategy, but no proof came.
    StrategyConjectured(Attempt),
    /// The claims agree with search, but no proof came.
    Conjectured(Attempt),
    /// No pattern was found: the attempt has no claims.
    Unknown(Attempt),
}

/// A position of which the claim is false.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub claim: Claim,
    /// The position's numbers, then the symbolic parameters.
    pub at: Vec<(String, BigInt)>,
    /// The position's true type; for a claim about values, its value.
    pub actual: Label,
    /// The value that the claim gives, if it is about values. A claim about a
    /// type denies `actual` if that is its type, and else asserts its type.
    pub claimed_value: Option<BigInt>,
    /// A winning move that the claim denies, or a move to a position that has
    /// the claimed value. `None` if the fault is that no such move exists.
    pub shown_by: Option<RefutingMove>,
    /// Whether no counterexample has a smaller sum.
    pub is_least: bool,
    /// Where a parameter is 0 in `at`, which may leave no game: a counterexample where none is.
    pub also_at: Option<Vec<(String, BigInt)>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RefutingMove {
    /// `None` in an impartial game.
    pub player: Option<Player>,
    /// The parts that it leaves, each a position.
    pub to: Parts,
}

/// The least position at which a given strategy goes wrong.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub at: Vec<(String, BigInt)>,
    pub fault: Fault,
    /// The opponent's winning answer to a losing move.
    pub reply: Option<Parts>,
    /// A move that would have won.
    pub better: Option<Parts>,
}

/// How far the prover got.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub claims: Vec<Claim>,
    /// Every position with no number above this was searched.
    pub checked_to: u64,
    /// What blocked the proof: a clause in lower case, without a full stop.
    pub obstacle: String,
    /// The limit of time or memory, or the cancelling, that ended the attempt.
    pub limit: Option<Error>,
    /// What was tried, each in a few words.
    pub methods: Vec<String>,
    /// What search found at the first positions.
    pub sequences: Vec<Sequence>,
}

/// The first positions of one type, or the first values.
#[derive(Clone, Debug, Default)]
pub struct Sequence {
    /// `None` if it gives values.
    pub outcome: Option<Outcome>,
    /// The setting of the symbolic parameters that it is for.
    pub parameters: Vec<(String, i64)>,
    /// Of a position's numbers.
    pub names: Vec<String>,
    /// By rising sum, and then in dictionary order.
    pub positions: Vec<Vec<i64>>,
    /// One for each position, or none.
    pub values: Vec<i64>,
    /// Whether the order of the numbers was seen not to matter, so that only one order is given.
    pub in_any_order: bool,
}

impl Attempt {
    pub fn new(
        claims: Vec<Claim>,
        checked_to: u64,
        obstacle: String,
        limit: Option<Error>,
    ) -> Self {
        Self { claims, checked_to, obstacle, limit, methods: Vec::new(), sequences: Vec::new() }
    }
}

impl Judgement {
    /// `proved`, `refuted`, `conjectured` or `unknown`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Proved { .. } => "proved",
            Self::Refuted(_) | Self::Flawed(_) => "refuted",
            Self::Conjectured(_) | Self::StrategyConjectured(_) => "conjectured",
            Self::Unknown(_) => "unknown",
        }
    }

    pub fn theorem(&self) -> Option<&Theorem> {
        if let Self::Proved { theorem, .. } = self { Some(theorem) } else { None }
    }
}
