//! What a sentence may speak of in one game.

use std::rc::Rc;

use grundy_core::Result;
use grundy_expr::term::{Term, Type};
use grundy_expr::{Scope, find_name};

/// What the numbers of a position are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// These numbers are piles.
    Piles(Vec<String>),
    /// The name of a list of any length.
    List(String),
    /// The two numbers are sides, and perhaps it is known which counts the rows.
    Board { rows_first: Option<bool> },
    /// A word, whose length is `cols`.
    Word,
}

type Check = Rc<dyn Fn(Term, Type) -> Result<()>>;

#[derive(Clone)]
pub struct Vocabulary {
    /// Those of the position.
    pub numbers: Vec<String>,
    pub layout: Layout,
    /// Every name of a number or a set, and the `let` lines.
    pub scope: Scope,
    /// The words that may call the game by name, from [`Self::titled`].
    pub title: Vec<String>,
    /// Those of a board or a word.
    pub letters: Vec<char>,
    pub is_impartial: bool,
    pub may_draw: bool,
    /// Whether a move may leave several positions.
    pub splits: bool,
    /// What "the remainder" divides by, if the sentence does not say.
    pub modulus: Option<String>,
    /// Whether a term is of this type in the game.
    pub check: Check,
}

impl Vocabulary {
    /// For an impartial game of piles.
    pub fn of_numbers(numbers: Vec<String>, scope: Scope) -> Self {
        let own = scope.clone();
        let check = move |term, wanted| match wanted == Type::NUMBER {
            true => own.number(term).map(drop),
            false => own.condition(term).map(drop),
        };
        Self {
            layout: Layout::Piles(numbers.clone()),
            numbers,
            scope,
            title: Vec::new(),
            letters: Vec::new(),
            is_impartial: true,
            may_draw: false,
            splits: false,
            modulus: None,
            check: Rc::new(check),
        }
    }

    /// So that a sentence may start "In misère Nim,". A `description` starts "Title: ".
    #[must_use]
    pub fn titled(self, name: &str, description: &str, misere: bool) -> Self {
        let title = description.split_once(':').map_or("", |it| it.0);
        let play = if misere { "misere misère" } else { "normal" };
        let all = format!("{name} {title} {play}").to_lowercase();
        let words = all.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        Self { title: words.map(str::to_owned).collect(), ..self }
    }

    /// What goes before a name, for its number before the move.
    pub fn old_prefix(&self) -> String {
        let mut prefix = "old_".to_owned();
        while self.names().any(|name| name.to_lowercase().starts_with(&prefix)) {
            prefix.push('_');
        }
        prefix
    }

    /// The scope of a strategy's goal, in which each number has an old name too.
    pub fn goal_scope(&self) -> Scope {
        let (mut scope, prefix) = (self.scope.clone(), self.old_prefix());
        scope.numbers.extend(self.numbers.iter().map(|name| format!("{prefix}{name}")));
        scope
    }

    /// Those that may stand for a number.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        let lets = self.scope.definitions.iter().filter(|it| it.arguments.is_none());
        self.scope.numbers.iter().map(String::as_str).chain(lets.map(|it| it.name.as_str()))
    }

    /// The name that `typed` means; `n_1` is `n1`.
    pub(crate) fn name(&self, typed: &str) -> Option<&str> {
        find_name(typed, self.names()).or_else(|| find_name(&typed.replace('_', ""), self.names()))
    }

    /// The position's one number.
    pub(crate) fn pile(&self) -> Option<&str> {
        match (&self.numbers[..], &self.layout) {
            (_, Layout::List(_)) => None,
            ([only], _) => Some(only),
            _ => None,
        }
    }
}
