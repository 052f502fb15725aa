//! The canonical form of a board: the values of its options, simplified.

mod gift_horses;
mod search;
mod table;

use std::any::Any;

use grundy_core::{Budget, Result};
use grundy_values::{Arena, Value};

use crate::board::{Mode, Typed};
use crate::{Board, Ruleset};
use search::Search;
use table::ValueTable;

/// Finds canonical forms, and remembers them for later boards. Its values
/// belong to one arena, which must be passed to every call.
#[derive(Default)]
pub struct ValueSolver {
    tables: Vec<Box<dyn Any + Send>>,
    positions: u64,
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

    /// How many components have been worked out.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    pub(crate) fn value_of<R: Ruleset>(
        &mut self,
        Typed { rules, position }: &Typed<R>,
        mode: Mode,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Value> {
        let shares_moves = mode == Mode::Impartial;
        let fits = |table: &ValueTable<R>| {
            table.shares_moves == shares_moves && table.rules.plays_like(rules)
        };
        let found = self.tables.iter().position(|table| table.downcast_ref().is_some_and(fits));
        let mut table = match found.and_then(|at| self.tables.swap_remove(at).downcast().ok()) {
            Some(table) => table,
            None => Box::new(ValueTable::new(rules.clone(), shares_moves)),
        };
        let known = table.count();
        let value = Search::run(&**rules, position, &mut table, arena, budget);
        self.positions += (table.count() - known) as u64;
        self.tables.push(table);
        value
    }
}
