//! The canonical form of a board: the values of its options, simplified.

mod compare;
mod facts;
mod game;
mod gift_horses;
mod search;
mod table;

use std::any::Any;

use grundy_core::{Budget, Result};
use grundy_values::{Arena, Value};

use crate::board::{Mode, Typed};
use crate::{Board, Ruleset};
use facts::Facts;
use game::{Filed, Game};
use search::Search;

/// What most of a game's values are like, which decides when to compare a position with
/// a value and not work it out. That may miss a cycle, so it needs play that always ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    Unknown,
    /// Numbers, or nearly so.
    Cold,
    /// Their stops are far apart, and the game's bounds are close.
    Hot,
}

/// Finds canonical forms, and remembers them for later boards. Its values
/// belong to one arena, which must be passed to every call.
#[derive(Default)]
pub struct ValueSolver {
    /// Each game, with the facts of its components by their numbers.
    games: Vec<(Box<dyn Game>, Vec<Facts>)>,
}

impl ValueSolver {
    pub fn new() -> Self {
        Self::default()
    }

    /// The canonical form of `board`.
    pub fn value(&mut self, board: &Board, arena: &mut Arena, budget: &Budget) -> Result<Value> {
        let value = board.inner.value(board.mode, self, arena, budget)?;
        Ok(value.negated_if(board.is_negated()))
    }

    /// How many components have been searched.
    pub fn positions(&self) -> u64 {
        self.games.iter().map(|(_, facts)| facts.len() as u64).sum()
    }

    pub(crate) fn value_of<R: Ruleset>(
        &mut self,
        Typed { rules, position }: &Typed<R>,
        mode: Mode,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Value> {
        let shares_moves = mode == Mode::Impartial;
        for (game, facts) in &mut self.games {
            if let Some(game) = (&mut **game as &mut dyn Any).downcast_mut::<Filed<R>>()
                && game.plays(rules, shares_moves)
            {
                game.list_only(position);
                return Search::run(game, facts, arena, budget);
            }
        }
        let mut game = Box::new(Filed::new(rules.clone(), shares_moves));
        let mut facts = Vec::new();
        game.list_only(position);
        let value = Search::run(&mut *game, &mut facts, arena, budget);
        self.games.push((game, facts));
        value
    }
}
