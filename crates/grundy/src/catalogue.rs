//! From a name to a game: the user's own first, then those that come with grundy.

use std::path::Path;
use std::sync::Arc;

use grundy_calc::GameCall;
use grundy_core::text::fold_name;
use grundy_core::{Error, Result, files};
use grundy_rulebook::Rulebook;

use crate::family::{Family, Written};
use crate::games;

/// A game's name as it was declared, and what makes the game when it is needed.
pub(crate) type Named = (String, Box<dyn Fn() -> Arc<dyn Family> + Send + Sync>);

pub(crate) struct Catalogue {
    /// In the order of the manual, after the user's. The first of a name hides the others.
    games: Vec<Named>,
    /// How many are the user's.
    added: usize,
    pub refuses_files: bool,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self { games: games::built_in(), added: 0, refuses_files: false }
    }
}

impl Catalogue {
    /// Hides any other game of that name.
    pub fn add(&mut self, name: &str, game: Arc<dyn Family>) {
        if let Some(at) = self.place_of(name).filter(|&at| at < self.added) {
            drop(self.games.remove(at));
            self.added -= 1;
        }
        self.games.insert(self.added, (name.to_owned(), Box::new(move || game.clone())));
        self.added += 1;
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        let name = fold_name(name);
        self.names().position(|known| fold_name(known) == name)
    }

    pub fn find(&self, name: &str) -> Option<Arc<dyn Family>> {
        self.place_of(name).map(|at| self.games[at].1()).or_else(|| games::by_alias(name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.place_of(name).is_some() || games::by_alias(name).is_some()
    }

    /// A name that is hidden comes twice.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.games.iter().map(|(name, _)| name.as_str())
    }

    /// The game that `call` names, or whose path it gives.
    pub fn called(&self, call: &GameCall) -> Result<Arc<dyn Family>> {
        if call.is_path() {
            return self.rule_file(Path::new(&call.name)).map_err(|error| error.at(call.name_span));
        }
        self.find(&call.name).ok_or_else(|| self.unknown(&call.name).at(call.name_span))
    }

    /// [`quote_path`], where files may be read.
    pub fn with_path_quoted(&self, typed: &str) -> Option<String> {
        if self.refuses_files { None } else { quote_path(typed) }
    }

    pub fn unknown(&self, name: &str) -> Error {
        let help = grundy_core::text::did_you_mean(name, self.names());
        Error::bad_input(format!("unknown game `{name}`"))
            .with_help(help.unwrap_or_else(|| "`grundy games` lists the games".to_owned()))
    }

    /// The position in the file at `path`, if some game has files with such names.
    pub fn read_record(&self, path: &Path) -> Result<Option<Written>> {
        games::with_records()
            .iter()
            .find_map(|game| game.read_record(path, self).transpose())
            .transpose()
    }

    pub fn rule_file(&self, path: &Path) -> Result<Arc<dyn Family>> {
        games::of_rulebook(self.read_rules(path)?)
    }

    pub fn read_rules(&self, path: &Path) -> Result<Rulebook> {
        Rulebook::parse(&self.read_file(path)?, Some(&path.to_string_lossy()))
    }

    pub fn read_file(&self, path: &Path) -> Result<String> {
        if self.refuses_files {
            return Err(Error::bad_input("no file can be read here")
                .with_help("give the rules as text, and call the game by its name"));
        }
        files::read_text(path)
    }
}

/// `typed`, if it starts with the path of a rule file, which is put in quotes if it needs
/// them. In `My Games/chips.game(7)`, only the disk can tell where the path starts.
pub(crate) fn quote_path(typed: &str) -> Option<String> {
    const ENDING: &str = ".game";
    const LONGEST_PATH: usize = 4096;
    let lower = typed[..typed.floor_char_boundary(LONGEST_PATH)].to_ascii_lowercase();
    let mut splits = lower.rmatch_indices(ENDING).map(|(at, _)| typed.split_at(at + ENDING.len()));
    let (path, rest) = splits.find(|(path, _)| Path::new(path).is_file())?;
    Some(grundy_calc::join_words(&[path]) + rest)
}
