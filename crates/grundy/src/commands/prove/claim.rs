//! A claim about a rule file with lists, cells, goals or draws, in the whole language.

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use grundy_core::{Error, Result};
use grundy_english::{Claim, Form, Layout, Vocabulary};
use grundy_expr::Scope;
use grundy_expr::term::{Term, Type};
use grundy_rulebook::{Axes, FieldKind, Rulebook, Winner};

use crate::subject::Subject;
use crate::{Piles, PositionType, Request};

pub(super) struct BookClaim {
    pub form: Form,
    /// Its locals are the numbers of the axes.
    pub term: Term,
    /// The text that the term's spans count in.
    pub source: String,
    /// Whether that is the user's own.
    pub is_typed: bool,
}

/// The numbers of a start. There are none if a list may have any length.
pub(super) fn axes(book: &Rulebook, request: &Request) -> Result<Axes> {
    match request.piles {
        Some(Piles::Count(count)) => book.axes(Some(count)),
        _ if book.board().is_some() || book.is_of_numbers() => book.axes(None),
        _ => Ok(Axes { names: Vec::new(), width: 0, counts_words: false }),
    }
}

/// What a sentence about the starts may speak of.
pub(super) fn vocabulary(subject: &Subject, book: &Arc<Rulebook>, axes: &Axes) -> Vocabulary {
    let is_list = |field: &&grundy_rulebook::Field| field.kind != FieldKind::Number;
    let numbers = if axes.counts_words { Vec::new() } else { axes.names.clone() };
    let mut scope = Scope { definitions: book.definitions.clone(), ..Scope::new(&numbers) };
    for parameter in &book.parameters {
        if parameter.is_set { &mut scope.sets } else { &mut scope.numbers }
            .push(parameter.name.clone());
    }
    let layout = match (book.board(), book.fields().iter().find(is_list)) {
        (Some(board), _) if board.is_word => Layout::Word,
        (Some(_), _) => Layout::Board { rows_first: Some(true) },
        (None, Some(list)) if numbers.is_empty() => {
            let others = book.fields().iter().filter(|field| !is_list(field));
            scope.numbers.extend(others.map(|field| field.name.clone()));
            Layout::List(list.name.clone())
        }
        (None, Some(_)) => {
            let lists = book.places(numbers.len()).filter(|(field, _)| is_list(field));
            Layout::Piles(lists.flat_map(|(_, own)| numbers[own].to_vec()).collect())
        }
        (None, None) => Layout::Piles(numbers.clone()),
    };
    let (rules, axes) = (book.clone(), axes.clone());
    Vocabulary {
        layout,
        letters: book.board().map(|board| board.alphabet.letters().to_vec()).unwrap_or_default(),
        is_impartial: match subject.twist.is_made_impartial {
            true => !book.has_partizan_goals(),
            false => book.is_impartial(),
        },
        may_draw: book.is_endless
            || book.endings.iter().any(|it| it.winner == Some(Winner::Nobody)),
        check: Rc::new(move |mut term, wanted| rules.check_about(&mut term, wanted, &axes)),
        ..Vocabulary::of_numbers(numbers, scope).titled(
            &book.name,
            &book.description,
            subject.is_misere(),
        )
    }
}

impl BookClaim {
    pub fn new(read: &Claim, book: &Rulebook, axes: &Axes) -> Result<Self> {
        let (form, mut term) = (read.form, read.term.clone());
        book.check_about(
            &mut term,
            if form == Form::Value { Type::NUMBER } else { Type::CONDITION },
            axes,
        )?;
        let source = read.source.clone().unwrap_or_else(|| read.formula.clone());
        Ok(Self { form, term, source, is_typed: read.source.is_some() })
    }

    /// Refuses a claim about what the game does not have.
    pub fn ensure_suits(&self, book: &Rulebook, game: &Vocabulary, misere: bool) -> Result<()> {
        ensure_suits(self.form, game, misere)?;
        match self.form == Form::Value && (book.has_goals() || book.is_endless) {
            true => Err(Error::bad_input("a game with a goal or a draw has no Grundy values")
                .with_help("say who wins")),
            false => Ok(()),
        }
    }
}

/// Refuses a claim about a type that the game cannot have, or about values that it has not.
pub(super) fn ensure_suits(form: Form, game: &Vocabulary, misere: bool) -> Result<()> {
    let (by_type, by_turn) = ("say who wins", "say when the first player wins, or the second");
    let (message, help) = match form.of_type().map(str::parse::<PositionType>).transpose()? {
        Some(claimed) if claimed.has_draw() && !game.may_draw => {
            ("this game is never drawn", by_type)
        }
        Some(PositionType::P | PositionType::N | PositionType::D) => return Ok(()),
        Some(_) if game.is_impartial => {
            ("both players have the same moves, so no position favours Left or Right", by_turn)
        }
        None if !game.is_impartial => ("only an impartial game has Grundy values", by_type),
        None if misere => ("values are for normal play only", by_type),
        _ => return Ok(()),
    };
    Err(Error::bad_input(message).with_help(help))
}

/// A checked `term` as it is printed, or as `source` has it if that would be cut short.
pub(super) fn in_full(term: &Term, source: &str) -> String {
    let printed = term.to_string();
    if printed.contains('…') {
        source[term.span.start..term.span.end].to_owned()
    } else {
        printed
    }
}

impl fmt::Display for BookClaim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.form, in_full(&self.term, &self.source))
    }
}
