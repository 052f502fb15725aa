//! Which rule file a large board is played by. The catalogue's boards have one too, which
//! plays them where they are too large to be compiled.

use std::sync::Arc;

use grundy_calc::{GameCall, Kind};
use grundy_core::{Error, Result, Span};
use grundy_expr::Argument;
use grundy_games::Entry;
use grundy_rulebook::{Rulebook, State};
use grundy_search::Board;

use super::BookGame;
use super::part::BookPart;
use super::vast::Vast;
use crate::analysis::Tables;
use crate::family::Twist;
use crate::part::Part;

/// Compiled boards of at most so many cells are left to search.
pub(super) const SMALL: usize = 42;

/// A game of which a large board has been read.
#[derive(Clone)]
pub(super) struct Known {
    pub of: Arc<BookGame>,
    /// The game of the catalogue that has these rules, with what stands around it.
    pub entry: Option<(&'static Entry, Twist)>,
}

/// Compiled boards do not know their rule files, so those are kept here.
#[derive(Default)]
struct Large(Vec<Known>);

impl Known {
    /// The game and the cells of `board`, if it is large and has a rule file.
    pub fn of_board(board: &Board, tables: &mut Tables) -> Option<(Self, State)> {
        tables.of::<Large>().0.iter().rev().find_map(|it| Some((it.clone(), it.recognise(board)?)))
    }

    fn note(self, state: &State, tables: &mut Tables) {
        let is_word = self.of.game.book().board().is_some_and(|board| board.is_word);
        let small = if is_word { super::lists::SMALL } else { SMALL };
        if state.cells().is_some_and(|cells| cells.letters.len() > small) {
            let games = &mut tables.of::<Large>().0;
            games.retain(|known| known.of != self.of);
            games.push(self);
        }
    }

    pub fn part(&self, state: &State) -> Result<Part> {
        let (Some((entry, twist)), Some(board), Some(cells)) =
            (self.entry, self.of.game.book().board(), state.cells())
        else {
            return self.of.part(state.clone());
        };
        let board = entry.build(&[board.alphabet.text(cells).as_str().into()], Span::default())?;
        Ok(crate::games::board::twisted(board, twist).parts.remove(0))
    }

    /// The arguments that say a position. In the catalogue, one number is the length of a path.
    fn given(&self, arguments: &[Argument]) -> Vec<Argument> {
        let mut given: Vec<_> =
            arguments.iter().filter(|each| each.name.is_none()).cloned().collect();
        if self.entry.is_some() && matches!(&given[..], [only] if !only.is_text()) {
            given.insert(0, Argument { is_quoted: false, ..Argument::from("1") });
        }
        given
    }

    fn read(&self, arguments: &[Argument]) -> Option<State> {
        self.of.game.read(&self.given(arguments).iter().collect::<Vec<_>>()).ok()?.pop()
    }

    /// The cells of `board`, if it is one of this game's.
    fn recognise(&self, board: &Board) -> Option<State> {
        let whole = grundy_calc::parse(&board.text(), &|_| true).ok()?;
        let mut node = &whole;
        while let Kind::Impartial(inner) | Kind::Negative(inner) = &node.kind {
            node = inner;
        }
        let Kind::Game(call) = &node.kind else { return None };
        let state = self.read(&call.arguments)?;
        (self.part(&state).ok()?.downcast() == Some(board)).then_some(state)
    }
}

impl BookGame {
    pub(super) fn note_if_large(self: &Arc<Self>, state: &State, tables: &mut Tables) {
        Known { of: self.clone(), entry: None }.note(state, tables);
    }
}

/// The rule file that plays like `entry` on a grid.
pub(in crate::games) fn rules_of(entry: &Entry) -> Option<Arc<Rulebook>> {
    Rulebook::parse(entry.on_grids?, None).ok().map(Arc::new)
}

/// Notes a large board of the catalogue, and gives it as its rule file plays it.
pub(in crate::games) fn by_rule_file(
    entry: &'static Entry,
    call: &GameCall,
    twist: Twist,
    tables: &mut Tables,
) -> Option<Part> {
    let size = |it: &Argument| match it.is_text() {
        true => it.text.len(),
        false => it.number().ok().map_or(0, |it| usize::try_from(it).unwrap_or(usize::MAX)),
    };
    if call.arguments.iter().map(size).fold(1, usize::saturating_mul) <= SMALL {
        return None;
    }
    let of = BookGame::prepare(&rules_of(entry)?, &[], entry.name, twist, tables).ok()?;
    let known = Known { of: of.clone(), entry: Some((entry, twist)) };
    let Some(state) = known.read(&call.arguments) else {
        return Vast::read(&of, &known.given(&call.arguments));
    };
    known.note(&state, tables);
    Some(BookPart::at(&of, state))
}

/// A board of the catalogue that is left to its rule file is far beyond search.
pub(super) fn ensure_searchable(part: &Part, tables: &mut Tables) -> Result<()> {
    let Some(part) = part.downcast::<BookPart>() else { return Ok(()) };
    let games = &tables.of::<Large>().0;
    match games
        .iter()
        .find(|known| known.of == part.of && known.entry.is_some())
        .map(|it| it.part(&part.state))
    {
        Some(Err(limit)) => Err(Error::unsettled(format!(
            "no mirror settles this position, and for search, {}",
            limit.message()
        ))),
        _ => Ok(()),
    }
}
