//! A result, with what it rests on.

use std::sync::Arc;

use grundy_core::{Player, Result};
use grundy_loopy::Loopy;
use grundy_search::Wanted;
use grundy_values::Value;
use grundy_walk::Verdict;

use super::Analyst;
use crate::part::PartMove;
use crate::position::Position;

/// How a position goes for the player who moves first.
#[derive(Clone)]
pub(crate) struct Finding {
    pub verdict: Verdict,
    pub basis: Arc<dyn Basis>,
}

impl Finding {
    /// For a method that knows no draws.
    pub fn new(wins: bool, basis: impl Basis + 'static) -> Self {
        Self { verdict: Verdict::from_wins(wins), basis: Arc::new(basis) }
    }
}

/// The method that settled `sum`, which also knows best how to find its moves.
pub(crate) trait Basis: Send + Sync {
    /// Each with the index of its part. It is asked only if `mover` wins, unless it
    /// [`Self::makes_progress`].
    fn winning_moves(
        &self,
        sum: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        analyst.by_trial(sum, 0..sum.parts.len(), mover, wanted)
    }

    /// One move that keeps a win or a draw, if the method has it at hand.
    fn known_move(&self) -> Option<(usize, PartMove)> {
        None
    }

    /// Whether one winning move is always the quickest.
    fn hurries(&self) -> bool {
        false
    }

    /// Whether its own moves keep a draw too, and its first win brings the end nearer, so that
    /// no length is needed.
    fn makes_progress(&self) -> bool {
        false
    }

    fn reason(&self, _sum: &Position) -> Result<Reason> {
        Ok(Reason::Search { method: "search".to_owned() })
    }
}

/// Why a position has its type.
pub(crate) enum Reason {
    Search {
        method: String,
    },
    /// The parts' values, in order.
    Values(Vec<Value>),
    /// The same where play has cycles, with their sum.
    LoopyValues {
        values: Vec<Loopy>,
        total: Loopy,
    },
    /// This argument shows that the first player wins, and names no move.
    Stealing(&'static str),
    Argument {
        method: String,
        sentences: Vec<String>,
    },
}

/// A search that is asked again about each move.
pub(crate) struct PlainSearch;

impl Basis for PlainSearch {}
