//! One position of any game. Its type is erased once, here, so that a sum may
//! mix games while each is searched by code compiled for it.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use grundy_core::{Budget, Player, Result};
use grundy_draw::Picture;
use grundy_values::{Arena, Value};

use crate::engine::game::{PackedGame, Played};
use crate::{BoardMove, Ruleset};

/// A position with its rules. Cloning is cheap.
#[derive(Clone)]
pub struct Board {
    pub(crate) inner: Arc<dyn Erased>,
    pub(crate) mode: Mode,
}

/// Whose moves each player makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    Plain,
    /// The opponent's.
    Negated,
    /// Both players'.
    Impartial,
}

impl Board {
    pub fn new<R: Ruleset>(rules: R, position: R::Position) -> Self {
        Self::sharing(Arc::new(rules), position)
    }

    /// Like [`Board::new`], for rules that several boards share.
    pub fn sharing<R: Ruleset>(rules: Arc<R>, position: R::Position) -> Self {
        Self { inner: Arc::new(Typed { rules, position }), mode: Mode::Plain }
    }

    /// Text that the position language reads back. It may start with `-`.
    pub fn text(&self) -> String {
        let text = self.inner.text();
        match self.mode {
            Mode::Plain => text,
            Mode::Negated => format!("-{text}"),
            Mode::Impartial => format!("impartial({text})"),
        }
    }

    /// The picture of G, also for −G and `impartial(G)`.
    pub fn picture(&self) -> Picture {
        self.inner.picture()
    }

    /// Every legal move of `player`, in a fixed order.
    pub fn moves(&self, player: Player) -> Result<Vec<BoardMove<Self>>> {
        match self.mode {
            Mode::Plain => self.inner.moves(player, self.mode),
            Mode::Negated => self.inner.moves(player.opponent(), self.mode),
            Mode::Impartial => {
                let mut moves = self.inner.moves(Player::Left, self.mode)?;
                let mut more = self.inner.moves(Player::Right, self.mode)?;
                let seen: rustc_hash::FxHashSet<_> =
                    moves.iter().map(|one| (&one.words, &one.to)).collect();
                more.retain(|one| !seen.contains(&(&one.words, &one.to)));
                moves.append(&mut more);
                Ok(moves)
            }
        }
    }

    /// What each of `player`'s moves leaves, without words: the components, each turned
    /// to one fixed image. They are for further search, and not for people.
    pub fn options(&self, player: Player) -> Result<Vec<Vec<Self>>> {
        let mut options = Vec::new();
        let role = if self.is_negated() { player.opponent() } else { player };
        for mover in Player::BOTH {
            if mover == role || self.mode == Mode::Impartial {
                self.inner.options(mover, self.mode, &mut options)?;
            }
        }
        Ok(options)
    }

    /// −G: each player has the other's moves.
    #[must_use]
    pub fn negated(&self) -> Self {
        match self.mode {
            _ if self.is_impartial() => self.clone(),
            Mode::Negated => self.with_mode(Mode::Plain),
            _ => self.with_mode(Mode::Negated),
        }
    }

    /// `impartial(G)`: both players may make either's moves.
    #[must_use]
    pub fn impartial(&self) -> Self {
        if self.is_impartial() { self.clone() } else { self.with_mode(Mode::Impartial) }
    }

    pub fn is_impartial(&self) -> bool {
        self.mode == Mode::Impartial || self.inner.is_impartial()
    }

    /// Whether this is −G for the G that the picture shows.
    pub fn is_negated(&self) -> bool {
        self.mode == Mode::Negated
    }

    /// The rules and position, if this is a plain position of `R`.
    pub fn downcast<R: Ruleset>(&self) -> Option<(&R, &R::Position)> {
        let typed = (&*self.inner as &dyn Any).downcast_ref::<Typed<R>>()?;
        (self.mode == Mode::Plain).then_some((&*typed.rules, &typed.position))
    }

    fn with_mode(&self, mode: Mode) -> Self {
        Self { inner: self.inner.clone(), mode }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.mode == other.mode && self.inner.equals(&*other.inner)
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.mode.hash(state);
        self.inner.hash_position(state);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What can be asked of a position without knowing its type. An engine that
/// is generic over [`Ruleset`] is reached through a method here.
pub(crate) trait Erased: Any + Send + Sync {
    fn text(&self) -> String;
    fn picture(&self) -> Picture;
    fn moves(&self, player: Player, mode: Mode) -> Result<Vec<BoardMove<Board>>>;
    fn options(&self, player: Player, mode: Mode, out: &mut Vec<Vec<Board>>) -> Result<()>;
    fn is_impartial(&self) -> bool;
    fn edition(&self) -> &str;
    fn equals(&self, other: &dyn Erased) -> bool;
    fn hash_position(&self, state: &mut dyn Hasher);
    fn game(&self, mode: Mode) -> Box<dyn PackedGame>;
    fn value(
        &self,
        mode: Mode,
        solver: &mut crate::ValueSolver,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Value>;
}

pub(crate) struct Typed<R: Ruleset> {
    pub rules: Arc<R>,
    pub position: R::Position,
}

impl<R: Ruleset> Erased for Typed<R> {
    fn text(&self) -> String {
        self.rules.text(&self.position)
    }

    fn picture(&self) -> Picture {
        self.rules.picture(&self.position)
    }

    fn moves(&self, player: Player, mode: Mode) -> Result<Vec<BoardMove<Board>>> {
        let erase = |BoardMove { words, cells, to }| {
            let inner = Arc::new(Self { rules: self.rules.clone(), position: to });
            BoardMove { words, cells, to: Board { inner, mode } }
        };
        Ok(self.rules.moves(&self.position, player)?.into_iter().map(erase).collect())
    }

    fn options(&self, player: Player, mode: Mode, out: &mut Vec<Vec<Board>>) -> Result<()> {
        let (mut options, mut components) = (Vec::new(), Vec::new());
        self.rules.options(&self.position, player, &mut options)?;
        let erase = |component| {
            let position = self.rules.canonical(component);
            Board { inner: Arc::new(Self { rules: self.rules.clone(), position }), mode }
        };
        for option in options {
            self.rules.components(&option, &mut components)?;
            out.push(components.drain(..).map(erase).collect());
        }
        Ok(())
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }

    fn edition(&self) -> &str {
        self.rules.edition()
    }

    fn equals(&self, other: &dyn Erased) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| {
            self.position == other.position
                && (Arc::ptr_eq(&self.rules, &other.rules) || self.rules == other.rules)
        })
    }

    fn value(
        &self,
        mode: Mode,
        solver: &mut crate::ValueSolver,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Value> {
        solver.value_of(self, mode, arena, budget)
    }

    fn game(&self, mode: Mode) -> Box<dyn PackedGame> {
        Box::new(Played::new(self.rules.clone(), mode))
    }

    fn hash_position(&self, mut state: &mut dyn Hasher) {
        self.position.hash(&mut state);
    }
}
