//! An automaton as a plain table: a function from a few numbers to a small one.
//!
//! The numbers are written one above another, padded with leading zeros to one
//! length. The automaton starts in state 0 and reads them a column at a time,
//! from the left. A set is a function whose value is 0 outside the set.

use std::hash::Hash;

use grundy_core::{Error, Result};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::Numeration;

/// A finite automaton with an output in each state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    numeration: Numeration,
    arity: usize,
    /// A row for each state, with an entry for each symbol.
    next: Vec<u32>,
    outputs: Vec<u32>,
}

impl Automaton {
    /// `next` has a row for each state, and in it an entry for each symbol: see
    /// [`Self::symbol`]. A column of zeros must keep state 0 where it is, so that
    /// padding changes nothing.
    pub fn new(
        numeration: Numeration,
        arity: usize,
        next: Vec<u32>,
        outputs: Vec<u32>,
    ) -> Result<Self> {
        let entries = u32::try_from(arity)
            .ok()
            .and_then(|arity| numeration.radix().checked_pow(arity))
            .and_then(|symbols| symbols.checked_mul(outputs.len()));
        if entries != Some(next.len()) || next.iter().any(|&to| to as usize >= outputs.len()) {
            return Err(Error::bad_input("an automaton needs a next state for every column"));
        }
        if next.first() != Some(&0) {
            return Err(Error::bad_input("an automaton must ignore leading zeros"));
        }
        Ok(Self { numeration, arity, next, outputs })
    }

    /// The minimal automaton of a machine with a few states of any type.
    ///
    /// # Panics
    /// If a column of zeros does not keep `start` as it is.
    pub fn from_fn<State: Clone + Eq + Hash>(
        numeration: Numeration,
        arity: usize,
        start: State,
        step: impl Fn(&State, &[u8]) -> State,
        output: impl Fn(&State) -> u32,
    ) -> Self {
        let table = Self::reachable(numeration, arity, start, step, output);
        assert_eq!(table.next[0], 0, "an automaton must ignore leading zeros");
        table.minimal()
    }

    /// Accepts two numbers if the second is the first with a 0 appended.
    pub fn shift(numeration: Numeration) -> Self {
        let step = |due: &Option<u8>, column: &[u8]| (*due == Some(column[0])).then_some(column[1]);
        Self::from_fn(numeration, 2, Some(0), step, |due| (*due == Some(0)).into())
    }

    pub fn numeration(&self) -> Numeration {
        self.numeration
    }

    /// How many numbers it reads.
    pub fn arity(&self) -> usize {
        self.arity
    }

    /// How many states it has.
    pub fn states(&self) -> usize {
        self.outputs.len()
    }

    /// How many different columns there are.
    pub fn symbols(&self) -> usize {
        self.next.len() / self.outputs.len()
    }

    /// A column's index: its digits as one numeral, the first number's first.
    pub fn symbol(&self, column: &[u8]) -> usize {
        let radix = self.numeration.radix();
        column.iter().fold(0, |symbol, &digit| symbol * radix + usize::from(digit))
    }

    /// The column with this index.
    pub fn column(&self, symbol: usize) -> Vec<u8> {
        let radix = self.numeration.radix();
        (0..self.arity as u32).rev().map(|at| (symbol / radix.pow(at) % radix) as u8).collect()
    }

    pub fn next(&self, state: usize, column: &[u8]) -> usize {
        self.row(state)[self.symbol(column)] as usize
    }

    /// The next state for each symbol.
    pub fn row(&self, state: usize) -> &[u32] {
        let symbols = self.symbols();
        &self.next[state * symbols..][..symbols]
    }

    pub fn output(&self, state: usize) -> u32 {
        self.outputs[state]
    }

    /// The different outputs, in increasing order.
    pub fn range(&self) -> Vec<u32> {
        let mut outputs = self.outputs.clone();
        outputs.sort_unstable();
        outputs.dedup();
        outputs
    }

    /// Whether the state gives 0, whatever else is read.
    pub fn is_dead(&self, state: usize) -> bool {
        self.outputs[state] == 0 && self.row(state).iter().all(|&to| to as usize == state)
    }

    /// The output for these natural numbers.
    pub fn run(&self, numbers: &[BigInt]) -> Result<u32> {
        let word = symbols_of(self.numeration, numbers)?;
        Ok(self.outputs[word.iter().fold(0, |state, &symbol| self.row(state)[symbol] as usize)])
    }

    /// The same function with the fewest states, numbered in the order in which
    /// they are first reached. Columns that are no part of a numeral give 0. So
    /// two automata compute one function exactly when these are equal.
    #[must_use]
    pub fn minimal(&self) -> Self {
        let whole = self.on_numerals();
        let mut class = whole.outputs.clone();
        let mut count = 0;
        loop {
            let mut seen = FxHashMap::default();
            class = (0..whole.states())
                .map(|state| {
                    let row: Vec<u32> =
                        whole.row(state).iter().map(|&to| class[to as usize]).collect();
                    let fresh = seen.len() as u32;
                    *seen.entry((class[state], row)).or_insert(fresh)
                })
                .collect();
            if seen.len() == count {
                break;
            }
            count = seen.len();
        }
        let (mut next, mut outputs) = (Vec::new(), Vec::new());
        for state in 0..whole.states() {
            if class[state] as usize == outputs.len() {
                next.extend(whole.row(state).iter().map(|&to| class[to as usize]));
                outputs.push(whole.outputs[state]);
            }
        }
        Self { next, outputs, ..whole }
    }

    /// The reachable part, with a dead state for whatever is not a numeral.
    fn on_numerals(&self) -> Self {
        let step = |from: &Option<(usize, u64)>, column: &[u8]| {
            let (state, tight) = (*from)?;
            Some((self.next(state, column), follow_column(self.numeration, tight, column)?))
        };
        let output = |state: &Option<_>| state.map_or(0, |(state, _)| self.outputs[state]);
        Self::reachable(self.numeration, self.arity, Some((0, 0)), step, output)
    }

    fn reachable<State: Clone + Eq + Hash>(
        numeration: Numeration,
        arity: usize,
        start: State,
        step: impl Fn(&State, &[u8]) -> State,
        output: impl Fn(&State) -> u32,
    ) -> Self {
        let mut table = Self { numeration, arity, next: Vec::new(), outputs: Vec::new() };
        let symbols = numeration.radix().pow(arity as u32);
        let columns: Vec<_> = (0..symbols).map(|symbol| table.column(symbol)).collect();
        let mut index = FxHashMap::from_iter([(start.clone(), 0)]);
        let mut states = vec![start];
        while let Some(from) = states.get(table.outputs.len()).cloned() {
            table.outputs.push(output(&from));
            for column in &columns {
                table.next.push(*index.entry(step(&from, column)).or_insert_with_key(|to| {
                    states.push(to.clone());
                    states.len() as u32 - 1
                }));
            }
        }
        table
    }
}

/// [`Numeration::follow`] for a column, with a bit of `tight` for each number.
fn follow_column(numeration: Numeration, tight: u64, column: &[u8]) -> Option<u64> {
    column.iter().enumerate().try_fold(0, |bits, (at, &digit)| {
        Some(bits | u64::from(numeration.follow(tight >> at & 1 == 1, digit.into())?) << at)
    })
}

/// The columns of these numbers as symbols, from the left.
fn symbols_of(numeration: Numeration, numbers: &[BigInt]) -> Result<Vec<usize>> {
    let numerals: Vec<_> =
        numbers.iter().map(|number| numeration.digits(number)).collect::<Result<_>>()?;
    let length = numerals.iter().map(Vec::len).max().unwrap_or(0);
    let symbol = |place| {
        let digits = numerals.iter().map(|numeral| digit_at(numeral, place));
        digits.fold(0, |symbol, digit| symbol * numeration.radix() + digit)
    };
    Ok((0..length).rev().map(symbol).collect())
}

/// The digit in a place, counted from the right.
pub(crate) fn digit_at(numeral: &[u8], place: usize) -> usize {
    numeral.len().checked_sub(place + 1).map_or(0, |at| numeral[at].into())
}
