//! Positions as they are typed, and as text that reads back.

use grundy_core::text::count;
use grundy_core::{Error, Result, Span};
use grundy_expr::Argument;
use grundy_expr::term::{Cells, Datum, Letter};
use num_traits::{Signed, ToPrimitive};

use crate::parameters::call_text;
use crate::{Board, Field, FieldKind, Game, State};

impl Game {
    /// The legal position that `arguments` write. Where a position is one number or a
    /// word, there may be several, which are a sum.
    pub fn read(&self, arguments: &[&Argument]) -> Result<Vec<State>> {
        let book = self.book();
        let is_one_each = match book.board() {
            Some(board) => board.is_word,
            None => book.is_of_numbers() && book.fields().len() == 1,
        };
        if arguments.is_empty() {
            return Err(self.misfit(0));
        }
        let read = |arguments: &[&Argument]| {
            let state = match book.board() {
                Some(board) => self.read_cells(board, arguments),
                None => self.read_fields(arguments),
            };
            let span = arguments.iter().map(|argument| argument.span).reduce(Span::to);
            let checked = state.and_then(|state| self.ensure_legal(state));
            checked.map_err(|error| error.at(span.unwrap_or_default()))
        };
        arguments.chunks(if is_one_each { 1 } else { arguments.len() }).map(read).collect()
    }

    fn ensure_legal(&self, state: State) -> Result<State> {
        let Some(demand) = self.broken_demand(&state)? else { return Ok(state) };
        let demand = &self.book().text[demand.span.start..demand.span.end];
        Err(Error::bad_input(format!(
            "{} is not a legal position",
            self.text(&self.book().name, &state)
        ))
        .with_help(format!("the rules ask for `{demand}`")))
    }

    fn misfit(&self, given: usize) -> Error {
        let book = self.book();
        let example = match book.board() {
            Some(board) if board.is_word => "5".to_owned(),
            Some(_) => "3, 4".to_owned(),
            None => {
                let example =
                    |field: &Field| if field.kind == FieldKind::Number { "4" } else { "[1, 2, 3]" };
                book.fields().iter().map(example).collect::<Vec<_>>().join(", ")
            }
        };
        let (name, takes, given) = (&book.name, book.takes(), count(given, "argument"));
        let example = book.example.clone().unwrap_or_else(|| self.call(name, vec![example]));
        Error::bad_input(format!("a position of {name} is {takes}, but this has {given}"))
            .with_help(format!("write one such as `{example}`"))
    }

    fn read_fields(&self, arguments: &[&Argument]) -> Result<State> {
        let values = match (self.book().fields(), arguments) {
            ([list], _) if list.kind != FieldKind::Number && members(arguments[0])?.is_none() => {
                vec![numbers(arguments.iter().copied())?]
            }
            (fields, _) if fields.len() != arguments.len() => {
                return Err(self.misfit(arguments.len()));
            }
            (fields, _) => {
                let values = fields.iter().zip(arguments).map(|(field, argument)| {
                    match members(argument)? {
                        _ if field.kind == FieldKind::Number => number(argument),
                        Some(members) => numbers(members.iter()),
                        None => Err(Error::bad_input(format!(
                            "`{}` is a list, but this is not",
                            field.name
                        ))
                        .with_help("write a list in square brackets, as in `[1, 2, 3]`")
                        .at(argument.span)),
                    }
                });
                values.collect::<Result<_>>()?
            }
        };
        self.state_of(values).ok_or_else(|| {
            Error::bad_input("a position cannot have a negative number")
                .with_help("positions are natural numbers: 0, 1, 2, …")
        })
    }

    fn read_cells(&self, board: &Board, arguments: &[&Argument]) -> Result<State> {
        let size = |argument: &Argument| match argument.number()? {
            size if size.is_positive() => Ok(size.to_usize().unwrap_or(usize::MAX)),
            _ => {
                let help = if board.is_word {
                    "the empty word is `\"\"`, and a word of digits needs quotes"
                } else {
                    "give the rows and the columns"
                };
                Err(Error::bad_input("sizes start at 1").with_help(help).at(argument.span))
            }
        };
        match arguments {
            [picture] if picture.is_text() => {
                let cells = board.alphabet.picture(&picture.text, picture.span.start)?;
                let (message, help) = match (board.is_word, cells.rows, cells.cols) {
                    (true, 2.., _) => (
                        "a word has one row",
                        "leave out the `|`; several words are parted by commas",
                    ),
                    (false, _, 0) => {
                        ("this picture has no cells", "draw the rows, with `|` between them")
                    }
                    _ => return Ok(State::Cells(cells)),
                };
                Err(Error::bad_input(message).with_help(help))
            }
            [digits] if board.is_word && digits.text.len() > 1 && digits.text.starts_with('0') => {
                Err(Error::bad_input(format!("`{}` could be a length or a word", digits.text))
                    .with_help("a word of digits needs quotes, and a length has no 0 in front"))
            }
            [length] if board.is_word => self.start(1, size(length)?),
            [rows, cols] if !rows.is_text() && !cols.is_text() => {
                self.start(size(rows)?, size(cols)?)
            }
            _ => Err(self.misfit(arguments.len())),
        }
    }

    /// The start of a board of this size. It may be outside `where`.
    pub fn start(&self, rows: usize, cols: usize) -> Result<State> {
        Cells::ensure_room(rows.saturating_mul(cols))?;
        let board = self.book().board().ok_or_else(|| self.misfit(2))?;
        let blank =
            Cells { rows, cols, letters: vec![0; rows * cols].into(), wall: board.alphabet.wall() };
        let state = State::Cells(blank.clone());
        let Some(start) = &board.start else { return Ok(state) };
        let letters = self.at(&state, |interpreter| {
            let letter = |cell: usize| {
                let place = [cell / cols + 1, cell % cols + 1].map(|at| Datum::Number(at.into()));
                let letter = interpreter.with(place, |inner| inner.value(start))?;
                Ok(if let Datum::Letter(letter) = letter { letter } else { Letter::default() })
            };
            (0..rows * cols).map(letter).collect()
        })?;
        Ok(State::Cells(Cells { letters, ..blank }))
    }

    /// `state` as it is typed, with `name` for the game.
    pub fn text(&self, name: &str, state: &State) -> String {
        let arguments = match state.cells().zip(self.book().board()) {
            Some((cells, Board { is_word: false, start: None, .. }))
                if cells.letters.iter().all(|&it| it == 0) =>
            {
                vec![cells.rows.to_string(), cells.cols.to_string()]
            }
            Some((cells, board)) => vec![format!("\"{}\"", board.alphabet.text(cells))],
            None => state.fields().iter().map(Datum::to_string).collect(),
        };
        self.call(name, arguments)
    }

    /// `name` with `arguments`, and then the parameters that have not their defaults.
    pub fn call(&self, name: &str, arguments: Vec<String>) -> String {
        let settings = self.settings().iter().zip(&self.book().parameters);
        let given =
            settings.filter(|((_, value), parameter)| parameter.default.as_ref() != Some(value));
        call_text(
            name,
            arguments.into_iter().chain(given.map(|((name, value), _)| format!("{name}={value}"))),
        )
    }
}

/// The members of a list. People type one in braces as the rules do, and mean no set.
fn members(argument: &Argument) -> Result<Option<Vec<Argument>>> {
    match argument.text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        Some(inside) => Argument { text: format!("[{inside}]"), ..argument.clone() }.members(),
        None => argument.members(),
    }
}

fn number(argument: &Argument) -> Result<Datum> {
    if members(argument)?.is_some() {
        return Err(Error::bad_input("a number is needed here, but this is a list")
            .with_help("give the parts in the order of the `position` line; several positions are joined by `+`")
            .at(argument.span));
    }
    argument.number().map(Datum::from)
}

fn numbers<'a>(arguments: impl Iterator<Item = &'a Argument>) -> Result<Datum> {
    arguments.map(number).collect::<Result<_>>().map(Datum::List)
}
