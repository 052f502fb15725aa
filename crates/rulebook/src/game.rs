//! A game ready to be played: its positions, and how it ends.

use std::sync::Arc;

use grundy_core::{Error, Player, Result};
use grundy_expr::Value;
use grundy_expr::term::{Cells, Datum, Int, Interpreter, Term};
use grundy_walk::Verdict;

use crate::parameters::{self, Setting};
use crate::{Ending, FieldKind, Rulebook, Winner};

/// Rules with every parameter set.
#[derive(Clone, Debug)]
pub struct Game {
    book: Arc<Rulebook>,
    /// In the order of the `game` line, and again as the interpreter takes them.
    settings: Vec<Setting>,
    parameters: Vec<Datum>,
    /// Whether each player may make the other's moves too.
    pub shares_moves: bool,
}

/// A position. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// A number or a list of numbers for each field.
    Fields(Arc<[Datum]>),
    Cells(Cells),
}

impl State {
    pub fn fields(&self) -> &[Datum] {
        if let Self::Fields(fields) = self { fields } else { &[] }
    }

    pub fn cells(&self) -> Option<&Cells> {
        if let Self::Cells(cells) = self { Some(cells) } else { None }
    }
}

impl Ending {
    /// The result for `mover`, who is to move, in normal play.
    pub fn verdict(&self, mover: Player) -> Verdict {
        match self.winner {
            None | Some(Winner::Mover) => Verdict::Loss,
            Some(Winner::Next) => Verdict::Win,
            Some(Winner::Nobody) => Verdict::Draw,
            Some(Winner::Player(winner)) => Verdict::from_wins(winner == mover),
        }
    }
}

impl Rulebook {
    /// The parameters that `given` sets, by the names that were typed, and then those that
    /// have defaults. Others may remain.
    pub fn settings(&self, given: &[(&str, Value)]) -> Result<Vec<Setting>> {
        let (mut unset, mut bound) = (self.parameters.clone(), Vec::new());
        let position: Vec<String> = match self.board() {
            Some(_) => vec!["rows".to_owned(), "cols".to_owned()],
            None => self.fields().iter().map(|field| field.name.clone()).collect(),
        };
        for (typed, value) in given {
            parameters::set((&self.name, &position), &mut unset, &mut bound, (typed, value))?;
        }
        bound.extend(parameters::defaults(&unset));
        Ok(bound)
    }
}

impl Game {
    /// Fails if a parameter is not among `settings`: see [`Rulebook::settings`].
    pub fn new(book: Arc<Rulebook>, settings: &[Setting]) -> Result<Self> {
        let in_order = book.parameters.iter().map(|parameter| {
            let found = settings.iter().find(|(name, _)| *name == parameter.name);
            found.cloned().ok_or_else(|| parameter.missing_from(&book.name))
        });
        let settings = in_order.collect::<Result<Vec<_>>>()?;
        let parameters = settings.iter().map(|(_, value)| value.into()).collect();
        Ok(Self { book, settings, parameters, shares_moves: false })
    }

    pub fn book(&self) -> &Arc<Rulebook> {
        &self.book
    }

    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    pub fn is_impartial(&self) -> bool {
        if self.shares_moves { !self.book.has_partizan_goals() } else { self.book.is_impartial() }
    }

    /// Does `work` with an interpreter that stands at `state`. An error gets its place in
    /// the rules, and the position.
    pub fn at<T>(
        &self,
        state: &State,
        work: impl FnOnce(&mut Interpreter) -> Result<T>,
    ) -> Result<T> {
        self.interpret(state, &|| Ok(false), work).map_err(|error| self.failed(error, state))
    }

    pub(crate) fn interpret<T>(
        &self,
        state: &State,
        is_stuck: &dyn Fn() -> Result<bool>,
        work: impl FnOnce(&mut Interpreter) -> Result<T>,
    ) -> Result<T> {
        let both;
        let globals = match (state.fields(), &self.parameters[..]) {
            (only, []) | ([], only) => only,
            (fields, parameters) => {
                both = [fields, parameters].concat();
                &both
            }
        };
        let mut interpreter = Interpreter::new(globals, state.cells());
        interpreter.is_stuck = is_stuck;
        work(&mut interpreter)
    }

    fn failed(&self, error: Error, state: &State) -> Error {
        const HAPPENED: &str = "this happened at";
        if !error.is_in_the_input() || error.help().is_some_and(|help| help.starts_with(HAPPENED)) {
            return error;
        }
        let text = self.text(&self.book.name, state);
        let shown = text
            .char_indices()
            .nth(200)
            .map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]));
        let help = [Some(format!("{HAPPENED} {shown}")), error.help().map(str::to_owned)];
        self.book.locate(error.with_help(help.into_iter().flatten().collect::<Vec<_>>().join("; ")))
    }

    /// The `where` line that `state` breaks, if any.
    pub(crate) fn broken_demand(&self, state: &State) -> Result<Option<&Term>> {
        for demand in &self.book.domain {
            if !self.at(state, |interpreter| interpreter.holds(demand))? {
                return Ok(Some(demand));
            }
        }
        Ok(None)
    }

    pub fn is_legal(&self, state: &State) -> Result<bool> {
        Ok(self.broken_demand(state)?.is_none())
    }

    /// The position with these fields, in its one form. `None` if a number is negative.
    pub fn state_of(&self, mut values: Vec<Datum>) -> Option<State> {
        let is_without_0 = self.book.is_without_0();
        for (value, field) in values.iter_mut().zip(self.book.fields()) {
            let numbers = if let Datum::List(members) = value {
                members
            } else {
                std::slice::from_ref(&*value)
            };
            let least = numbers.iter().map(Datum::number).min();
            if least.is_some_and(|least| *least < Int::ZERO) {
                return None;
            }
            let has_zeros =
                is_without_0 && field.kind != FieldKind::Number && least == Some(&Int::ZERO);
            let is_unsorted = field.kind == FieldKind::Bag && !numbers.is_sorted();
            if has_zeros || is_unsorted {
                let mut members = numbers.to_vec();
                members.retain(|member| !has_zeros || *member.number() != Int::ZERO);
                if is_unsorted {
                    members.sort();
                }
                *value = Datum::List(members.into());
            }
        }
        Some(State::Fields(values.into()))
    }

    /// The result for `mover`, in normal play, if a line of the rules has ended the game.
    pub fn ending(&self, state: &State, mover: Player) -> Result<Option<Verdict>> {
        if self.book.endings.is_empty() {
            return Ok(None);
        }
        let is_stuck = || {
            Ok(self
                .each_move(state, mover, &mut |_| Ok(std::ops::ControlFlow::Break(())))?
                .is_continue())
        };
        let verdict = self.interpret(state, &is_stuck, |interpreter| {
            for ending in &self.book.endings {
                if interpreter.holds(&ending.condition)? {
                    return Ok(Some(ending.verdict(mover)));
                }
            }
            Ok(None)
        });
        verdict.map_err(|error| self.failed(error, state))
    }
}
