//! A game whose moves a Python function gives.

use std::sync::{Arc, Mutex, PoisonError};

use grundy::{Error, Game, Player, Result};
use pyo3::prelude::*;

/// The exception that a game's function raised, kept to be raised again as it was.
#[derive(Clone, Default)]
pub(crate) struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    pub fn take(&self) -> Option<PyErr> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn keep(&self, exception: PyErr) -> Error {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(exception);
        Error::bad_input("the game's function raised an exception")
    }
}

pub(crate) struct FunctionGame {
    pub name: String,
    /// A `grundy._function_game.Adapter`.
    pub adapter: Py<PyAny>,
    pub is_impartial: bool,
    pub raised: Raised,
}

impl Game for FunctionGame {
    type Position = Vec<String>;

    fn name(&self) -> &str {
        &self.name
    }

    fn read(&self, arguments: &[String]) -> Result<Vec<String>> {
        let problem: PyResult<Option<String>> = Python::attach(|py| {
            self.adapter.call_method1(py, "problem", (arguments,))?.extract(py)
        });
        match problem.map_err(|exception| self.raised.keep(exception))? {
            Some(problem) => Err(Error::bad_input(problem)),
            None => Ok(arguments.to_vec()),
        }
    }

    fn write(&self, position: &Vec<String>) -> Vec<String> {
        position.clone()
    }

    fn options(&self, position: &Vec<String>, player: Player) -> Result<Vec<Vec<String>>> {
        let arguments = (position, player == Player::Left);
        Python::attach(|py| self.adapter.call_method1(py, "options", arguments)?.extract(py))
            .map_err(|exception| self.raised.keep(exception))
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn tells_lists_from_text(&self) -> bool {
        true
    }
}
