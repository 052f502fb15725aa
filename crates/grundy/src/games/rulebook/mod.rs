//! Rule files with lists, words, boards, goals or draws.

mod chart;
mod compiled;
mod cycles;
mod introduction;
pub(super) mod large;
mod lines;
pub(super) mod lists;
pub(super) mod mirrored;
mod paired;
mod part;
mod runs;
mod vast;

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use grundy_calc::GameCall;
use grundy_core::{Result, Span};
use grundy_rulebook::parameters::Setting;
use grundy_rulebook::{Game, Rulebook, State};

use crate::analysis::Tables;
use crate::charting::Source;
use crate::family::{Family, Listing, Twist, Written};
use crate::part::Part;
use crate::subject::Subject;
use part::BookPart;

pub(super) struct Book(pub Arc<Rulebook>);

impl Book {
    /// The parameters that `call` sets, and those that have defaults.
    fn settings(&self, call: &GameCall) -> Result<Vec<Setting>> {
        let mut given = Vec::new();
        for argument in &call.arguments {
            if let Some((name, span)) = &argument.name {
                given.push((name.as_str(), argument.value()?));
                self.0.settings(&given).map_err(|error| error.at(span.to(argument.span)))?;
            }
        }
        self.0.settings(&given)
    }
}

impl Family for Book {
    fn listing(&self) -> Listing {
        let book = &self.0;
        Listing {
            name: book.name.clone(),
            takes: Listing::takes(book.takes(), &book.parameters),
            rules: book.description.clone(),
            example: book.example.clone(),
            impartial: Some(book.is_impartial()),
            source: Some(book.text.to_string()),
            shape: introduction::shape(book),
            sample: book.example.is_none().then(|| introduction::sample(book)),
            has_endings: book.has_goals(),
            has_code: false,
        }
    }

    fn position(
        &self,
        call: &GameCall,
        _: Span,
        twist: Twist,
        tables: &mut Tables,
    ) -> Result<Written> {
        let game = BookGame::prepare(&self.0, &self.settings(call)?, &call.name, twist, tables)?;
        let given: Vec<_> = call.arguments.iter().filter(|each| each.name.is_none()).collect();
        if let Some(vast) =
            vast::Vast::read(&game, &given.iter().copied().cloned().collect::<Vec<_>>())
        {
            return Ok(Written { misere: self.0.misere, ..vast.into() });
        }
        let states = game.game.read(&given)?;
        let stands_alone = self.0.has_goals().then(|| self.0.cannot_be_added());
        if let Some(refusal) = stands_alone.clone().filter(|_| states.len() > 1) {
            return Err(refusal);
        }
        states.iter().for_each(|state| game.note_if_large(state, tables));
        let parts = states.into_iter().map(|state| game.part(state)).collect::<Result<_>>()?;
        Ok(Written { parts, misere: self.0.misere, stands_alone, ..Written::default() })
    }

    fn rulebook(&self, call: &GameCall) -> Result<Option<(Arc<Rulebook>, Vec<Setting>)>> {
        Ok(Some((self.0.clone(), self.settings(call)?)))
    }

    fn chart(
        &self,
        subject: &Subject,
        piles: Option<usize>,
        condition: Option<&str>,
        tables: &mut Tables,
    ) -> Result<Option<Source>> {
        let Some((book, settings)) = &subject.book else { return Ok(None) };
        let game = BookGame::prepare(book, settings, &subject.name, subject.twist, tables)?;
        chart::source(game, subject, piles, condition).map(Some)
    }
}

/// A rule file with its parameters set, and what stands around it applied.
struct BookGame {
    game: Game,
    /// The name or the path by which positions are written.
    spelling: String,
    is_impartial: bool,
    /// Never set for an impartial game, which is its own negative.
    is_negated: bool,
    /// Whether a list is the sum of its members.
    has_independent_members: bool,
    /// All that tells it from another, and a hash of that.
    key: String,
    hash: u64,
    makers: compiled::Makers,
}

impl PartialEq for BookGame {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.key == other.key
    }
}

impl Eq for BookGame {}

impl Hash for BookGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl BookGame {
    /// `typed` is the name or the path by which it was called.
    fn prepare(
        book: &Arc<Rulebook>,
        settings: &[Setting],
        typed: &str,
        twist: Twist,
        tables: &mut Tables,
    ) -> Result<Arc<Self>> {
        let mut game = Game::new(book.clone(), settings)?;
        game.shares_moves = twist.is_made_impartial && !game.is_impartial();
        let is_impartial = game.is_impartial();
        let is_negated = twist.is_negated && !is_impartial;
        let spelling = super::spelling(typed, &book.name);
        let (title, shares_moves) = (game.call(&spelling, Vec::new()), game.shares_moves);
        let key = format!("{title}\n{is_negated} {shares_moves}\n{}", book.text);
        let hash = rustc_hash::FxBuildHasher.hash_one(&key);
        let prepared = tables.of::<HashMap<String, Arc<Self>>>().entry(key.clone());
        Ok(prepared
            .or_insert_with(|| {
                let has_independent_members = book.has_independent_members();
                let makers = Default::default();
                Arc::new(Self {
                    game,
                    spelling,
                    is_impartial,
                    is_negated,
                    has_independent_members,
                    key,
                    hash,
                    makers,
                })
            })
            .clone())
    }

    /// The part for a position that was given, and not reached by a move.
    fn part(self: &Arc<Self>, state: State) -> Result<Part> {
        Ok(self.board(&state)?.unwrap_or_else(|| BookPart::at(self, state)))
    }

    /// What `prove` is given for this game.
    fn subject(&self) -> String {
        match self.game.shares_moves {
            true => format!("'impartial({})'", self.spelling),
            false => self.spelling.clone(),
        }
    }

    /// `call` with the sign and the `impartial` that stand around it.
    fn twisted(&self, call: String) -> String {
        let call = if self.game.shares_moves { format!("impartial({call})") } else { call };
        if self.is_negated { format!("-{call}") } else { call }
    }
}
