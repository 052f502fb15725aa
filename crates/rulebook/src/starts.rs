//! The starting positions of a game, counted off by a few numbers: for charts, and for
//! what is claimed of them.

use std::ops::Range;

use grundy_core::{Error, Result};
use grundy_expr::term::{Cells, Checker, Datum, Letter, Term, Type};
use grundy_expr::{MAX_NAMES, Parser};
use num_bigint::BigInt;

use crate::{Board, Field, FieldKind, Game, Rulebook, State};

/// Which numbers say a start.
#[derive(Clone, Debug)]
pub struct Axes {
    pub names: Vec<String>,
    /// How many of them each part of the position has. It is a sum only for piles.
    pub width: usize,
    /// Whether the one number counts off the words, by length and then by their letters.
    pub counts_words: bool,
}

impl Board {
    /// Those that words are made of: all but `#`.
    fn word_letters(&self) -> Vec<Letter> {
        let all = 0..self.alphabet.letters().len() as Letter;
        all.filter(|&letter| letter != self.alphabet.wall()).collect()
    }

    fn counts_words(&self) -> bool {
        self.is_word && self.start.is_none() && self.word_letters().len() > 1
    }

    /// How many words are shorter than `length`, if that fits.
    pub fn words_below(&self, length: u64) -> Option<u64> {
        let letters = self.word_letters().len() as u64;
        Some((letters.checked_pow(length.try_into().ok()?)? - 1) / (letters - 1))
    }

    /// The word at this place in the count.
    pub fn word_text(&self, index: u64) -> String {
        self.alphabet.word(&self.word_at(index))
    }

    fn word_at(&self, mut index: u64) -> Vec<Letter> {
        let (letters, mut word) = (self.word_letters(), Vec::new());
        while let Some(before) = index.checked_sub(1) {
            word.push(letters[(before % letters.len() as u64) as usize]);
            index = before / letters.len() as u64;
        }
        word.reverse();
        word
    }
}

impl Rulebook {
    /// Where each field is among so many `numbers`, which the lists share equally.
    pub fn places(&self, numbers: usize) -> impl Iterator<Item = (&Field, Range<usize>)> {
        let fields = self.fields();
        let lists = fields.iter().filter(|field| field.kind != FieldKind::Number).count();
        let members = (numbers + lists).saturating_sub(fields.len()) / lists.max(1);
        fields.iter().scan(0, move |next, field| {
            let first = *next;
            *next += if field.kind == FieldKind::Number { 1 } else { members };
            Some((field, first..*next))
        })
    }

    /// Each list of the start that has these `names`, as `piles = {n1, n2}`.
    pub fn lists_at_start(&self, names: &[String]) -> Vec<String> {
        let list = |(field, own): (&Field, Range<usize>)| match field.kind {
            FieldKind::Number => None,
            FieldKind::Bag => Some(format!("{} = {{{}}}", field.name, names[own].join(", "))),
            FieldKind::Row => Some(format!("{} = [{}]", field.name, names[own].join(", "))),
        };
        self.places(names.len()).filter_map(list).collect()
    }

    /// `piles` is that of `--piles`.
    pub fn axes(&self, piles: Option<usize>) -> Result<Axes> {
        let refuse = |why: String, help: &str| Err(Error::bad_input(why).with_help(help));
        let (name, fields) = (&self.name, self.fields());
        let lists = fields.iter().filter(|field| field.kind != FieldKind::Number).count();
        let numbered =
            |stem: &str, count: usize| (1..=count).map(|at| format!("{stem}{at}")).collect();
        let names: Vec<String> = match (self.board(), piles, lists) {
            (Some(board), None, _) if board.counts_words() => vec!["word".to_owned()],
            (Some(board), None, _) if board.is_word => vec!["cols".to_owned()],
            (Some(_), None, _) => vec!["rows".to_owned(), "cols".to_owned()],
            (Some(_), ..) => {
                return refuse(
                    format!("a position of {name} is not a pile or a list"),
                    "leave out --piles",
                );
            }
            (_, Some(0), _) => {
                return refuse("there must be at least one pile".to_owned(), "try --piles 2");
            }
            (_, Some(count), _) if count > MAX_NAMES => {
                return Err(Error::unsettled(format!(
                    "there can be at most {MAX_NAMES} named piles"
                )));
            }
            (_, None, 0) => fields.iter().map(|field| field.name.clone()).collect(),
            (_, _, 0) if fields.len() > 1 => {
                return refuse(
                    format!("a position of {name} is {} numbers, not a pile", fields.len()),
                    "leave out --piles",
                );
            }
            (_, Some(1), 0) => vec![fields[0].name.clone()],
            (_, _, 0) if self.has_goals() => return Err(self.cannot_be_added()),
            (_, Some(count), 0) => numbered(&fields[0].name, count),
            (_, None, _) => {
                return refuse(
                    format!("a position of {name} has a list, of any length"),
                    "say how many members it starts with, as in --piles 2",
                );
            }
            (_, Some(count), _) => {
                // Each list has so many members, and they are numbered through.
                let mut members = (1..).map(|at| format!("n{at}"));
                let names = fields.iter().flat_map(|field| match field.kind {
                    FieldKind::Number => vec![field.name.clone()],
                    _ => members.by_ref().take(count).collect(),
                });
                names.collect()
            }
        };
        let is_parameter = |name: &String| self.parameters.iter().any(|it| it.name == *name);
        let clash = names
            .iter()
            .enumerate()
            .find(|(at, name)| names[..*at].contains(name) || is_parameter(name));
        if let Some((_, name)) = clash.filter(|_| self.board().is_none()) {
            return refuse(
                format!("`{name}` names a pile and something else"),
                "rename it in the rules",
            );
        }
        let width = if self.is_of_numbers() { fields.len() } else { names.len() };
        Ok(Axes { names, width, counts_words: self.board().is_some_and(Board::counts_words) })
    }

    /// The error for a game with goals in a sum.
    pub fn cannot_be_added(&self) -> Error {
        let help = match self.board() {
            Some(board) if board.is_word => {
                "ask about one word; for rows and columns, write `board` in its rules"
            }
            None if self.is_of_numbers() => {
                "ask about one position; for several piles, write `position {piles}` in its rules, \
                 or just `misere` if the last move loses"
            }
            _ => "ask about one position of it",
        };
        let name = &self.name;
        Error::bad_input(format!("{name} ends by a goal or a draw, so it cannot be part of a sum"))
            .with_help(help)
    }

    /// Reads a condition about a start. Its locals are the numbers of `axes`.
    pub fn condition(&self, text: &str, axes: &Axes) -> Result<Term> {
        Parser::whole(text, &self.definitions, |parser| {
            let mut condition = parser.last(Parser::condition)?;
            self.check_about(&mut condition, Type::CONDITION, axes).map(|()| condition)
        })
    }

    /// Checks a term about a start. Its locals are the numbers of `axes`.
    pub fn check_about(&self, term: &mut Term, wanted: Type, axes: &Axes) -> Result<()> {
        let mut globals = self.globals();
        // A sum of piles has no one position, and a word's place in the count is no name.
        if axes.width < axes.names.len() {
            globals[0].0.insert_str(0, "...");
        }
        let hidden = if axes.counts_words { "..." } else { "" };
        let mut checker =
            Checker::new(globals, &self.definitions, self.board().map(|it| &it.alphabet));
        checker
            .locals
            .extend(axes.names.iter().map(|name| (format!("{hidden}{name}"), Type::NUMBER)));
        checker.expect(term, wanted)
    }
}

impl Game {
    /// The start, or the part of one, that `numbers` say. `None` if they say none: in
    /// braces they must rise, and under `without 0` be positive.
    pub fn start_at(&self, numbers: &[u64]) -> Result<Option<State>> {
        let book = self.book();
        let size = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        let state = match (book.board(), numbers) {
            (Some(board), &[index]) if board.counts_words() => {
                let (letters, wall) = (board.word_at(index), board.alphabet.wall());
                State::Cells(Cells { rows: 1, cols: letters.len(), letters: letters.into(), wall })
            }
            (Some(_), _) if numbers.contains(&0) => return Ok(None),
            (Some(_), &[rows, cols]) => self.start(size(rows), size(cols))?,
            (Some(_), _) => self.start(1, size(numbers[0]))?,
            (None, _) => {
                let datum = |at: usize| Datum::from(BigInt::from(numbers[at]));
                let values = book.places(numbers.len()).map(|(field, own)| match field.kind {
                    FieldKind::Number => datum(own.start),
                    _ => Datum::List(own.map(datum).collect()),
                });
                let values: Vec<Datum> = values.collect();
                match self.state_of(values.clone()) {
                    Some(state) if state.fields() == values => state,
                    _ => return Ok(None),
                }
            }
        };
        Ok(self.is_legal(&state)?.then_some(state))
    }

    /// The value of a term about the start `state`, which `numbers` say. An error has
    /// only a span, since the term is not of the rules' text.
    pub fn value_about(&self, term: &Term, state: &State, numbers: &[u64]) -> Result<Datum> {
        let numbers = numbers.iter().map(|&number| BigInt::from(number).into());
        self.interpret(state, &|| Ok(false), |interpreter| {
            interpreter.with(numbers, |inner| inner.value(term))
        })
    }
}
