//! The one way in: a request goes in, and an answer comes out.

use std::path::Path;
use std::sync::Arc;

use grundy_calc::Variables;
use grundy_core::{Budget, Error, ErrorKind, Player, Result, effort};
use grundy_rulebook::Rulebook;
use grundy_values::Arena;

use crate::analysis::{Analyst, Tables};
use crate::games::{self, UserGame};
use crate::position::{Games, Position, Reader};
use crate::{Answer, Command, Game, Limits, Request, commands};

/// The static web app starts with a smaller engine, which is quick to download. That has no prover,
/// no calculator and no loopy values, and `solve` has only the theorems about a few numbers.
pub(crate) const IS_WHOLE: bool = cfg!(any(not(target_family = "wasm"), feature = "wasm-whole"));

/// The smaller engine's refusal. The app knows its words, and asks the whole one.
pub(crate) fn only_for_play() -> Error {
    Error::unsettled("this engine is built only for play")
}

/// Answers requests. It keeps the games that it was given, the variables that
/// `eval` has set, and the tables and theorems that make later answers quick.
#[derive(Default)]
pub struct Engine {
    pub(crate) games: Games,
    pub(crate) arena: Arena,
    pub(crate) variables: Variables,
    pub(crate) limits: Limits,
    /// The position of a game in progress. Its text might be read as an equal game with
    /// other moves, so a request with a `sitting` is about this.
    pub(crate) in_play: Option<Position>,
    /// Whether its answers are read in the web app, by somebody who waits and types no notation.
    pub(crate) is_for_students: bool,
    /// How far requests have made memory grow since the tables were last dropped.
    kept_bytes: usize,
}

impl Engine {
    /// An engine that knows the catalogue's games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Holds each later request to `limits`.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// From now on, a request that names a file is refused. Use it where
    /// requests come from strangers.
    pub fn refuse_files(&mut self) {
        self.games.catalogue.refuses_files = true;
    }

    /// Reads the text of a rule file, and gives the game's name. It hides any
    /// other game of that name.
    pub fn add_rules(&mut self, text: &str) -> Result<String> {
        self.limits.start().watch(|| self.add(Rulebook::parse(text, None)?))
    }

    /// Like [`add_rules`](Self::add_rules), for a file.
    pub fn load_rules(&mut self, path: impl AsRef<Path>) -> Result<String> {
        self.limits.start().watch(|| self.add(self.games.catalogue.read_rules(path.as_ref())?))
    }

    fn add(&mut self, book: Rulebook) -> Result<String> {
        let (name, game) = (book.name.clone(), games::of_rulebook(book)?);
        // Rules whose reading was cut short must not be kept.
        effort::spend(0)?;
        self.games.catalogue.add(&name, game);
        Ok(name)
    }

    /// Adds a game that is written in Rust. It hides any other of its name.
    pub fn add_game(&mut self, game: impl Game) -> Result<()> {
        let name = game.name().to_owned();
        self.games.catalogue.add(&name, Arc::new(UserGame::new(game)?));
        Ok(())
    }

    /// Answers a request. An error is bad input or a limit, and after either the
    /// engine can go on.
    pub fn ask(&mut self, request: &Request) -> Result<Answer> {
        let budget = self.fresh_budget();
        self.ask_within(request, &budget)
    }

    /// Does `work` that is no request, within the limits of one.
    #[cfg(feature = "cli")]
    pub(crate) fn work<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &Budget) -> Result<T>,
    ) -> Result<T> {
        let budget = self.fresh_budget();
        let result = budget.watch(|| work(self, &budget));
        self.tidy_after(&budget, result.as_ref().err());
        result
    }

    fn fresh_budget(&mut self) -> Budget {
        if self.kept_bytes > self.limits.most_kept() {
            self.forget();
        }
        self.limits.start()
    }

    fn tidy_after(&mut self, budget: &Budget, error: Option<&Error>) {
        self.kept_bytes = self.kept_bytes.saturating_add(budget.memory_used());
        if error.is_some_and(|error| error.kind() == ErrorKind::Memory) {
            self.forget();
        }
    }

    fn forget(&mut self) {
        (self.games.tables, self.kept_bytes) = (Tables::default(), 0);
        if self.variables.names().next().is_none() && self.in_play.is_none() {
            self.arena = Arena::new();
        }
    }

    pub(crate) fn ask_within(&mut self, request: &Request, budget: &Budget) -> Result<Answer> {
        let quoted = match request.command {
            // Its subject is a bare name or path, and is not parsed.
            Command::Games => None,
            _ => self.games.catalogue.with_path_quoted(&request.subject),
        };
        let quoted = quoted.map(|subject| Request { subject, ..request.clone() });
        let request = quoted.as_ref().unwrap_or(request);
        let answer = budget.watch(|| match request.command {
            Command::Solve => commands::solve::answer(self, request, budget),
            Command::Tree => commands::tree::answer(self, request, budget),
            Command::Chart => commands::chart::answer(self, request, budget),
            Command::Prove if IS_WHOLE => commands::prove::answer(self, request, budget),
            Command::Worksheet if IS_WHOLE => commands::worksheet::answer(self, request, budget),
            Command::Eval if IS_WHOLE => commands::eval::answer(self, request, budget),
            Command::Prove | Command::Worksheet | Command::Eval => Err(only_for_play()),
            Command::Games => commands::games::answer(self, request, budget),
            Command::Moves => commands::moves::list(self, request, budget),
            Command::Play => commands::moves::choose(self, request, budget),
        });
        self.tidy_after(budget, answer.as_ref().err());
        let mut answer = answer?;
        answer.leftover = budget.leftover();
        Ok(answer)
    }

    /// The position that `request` is about, and whose turn it is if it says.
    pub(crate) fn position(
        &mut self,
        request: &Request,
        budget: &Budget,
    ) -> Result<(Position, Option<Player>)> {
        match request.sitting.as_ref().and(self.in_play.as_ref()) {
            Some(position) => Ok((position.clone(), None)),
            None => self.read(&request.subject, request.misere, budget),
        }
    }

    /// The position that `source` writes, and whose turn it is if it says.
    pub(crate) fn read(
        &mut self,
        source: &str,
        misere: bool,
        budget: &Budget,
    ) -> Result<(Position, Option<Player>)> {
        let Self { games, arena, variables, .. } = self;
        Reader { source, games, arena, variables, budget }.position(misere)
    }

    pub(crate) fn analyst<'a>(&'a mut self, budget: &'a Budget) -> Analyst<'a> {
        Analyst { tables: &mut self.games.tables, arena: &mut self.arena, budget }
    }
}
