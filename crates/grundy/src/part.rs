//! The one interface of every game: a position of it, as a part of a sum.
//!
//! A game must say how a position is written and what its moves are. Every command then
//! works on it, by the walk of its graph. All else is what the game knows besides, and
//! changes only the speed or the wording.

use std::any::{Any, TypeId};
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use grundy_core::{Budget, Player, Result};
use grundy_draw::Picture;
use grundy_search::Wanted;
use grundy_values::{Arena, Value};
use grundy_walk::Verdict;
use num_bigint::BigInt;
use serde::Serialize;

use crate::analysis::{Analyst, Finding, Reply, Tables, Valued};
use crate::position::Position;

/// A position of some game. Cloning is cheap.
#[derive(Clone)]
pub(crate) struct Part(Arc<dyn Playable>);

/// A move within one part, as a person sees it.
#[derive(Clone)]
pub(crate) struct PartMove {
    pub words: String,
    /// What clicks would touch in the part's picture, if the game says.
    pub cells: Vec<usize>,
    pub to: Vec<Part>,
}

/// One at a time, since a rule file's moves may be past counting.
pub(crate) type PartMoves = Box<dyn Iterator<Item = Result<PartMove>>>;

/// Saves a checkpoint for the last time.
pub(crate) type CloseCheckpoint = fn(&mut Tables) -> Result<()>;

pub(crate) trait Playable: Identity + Send + Sync {
    /// Text that the position language reads back.
    fn text(&self, arena: &mut Arena, budget: &Budget) -> Result<String>;

    fn moves(&self, player: Player, arena: &mut Arena, budget: &Budget) -> Result<PartMoves>;

    /// Whether the rules give both players the same moves, now and later.
    fn is_impartial(&self) -> bool;

    /// If the game can end by a rule of its own. Otherwise, whoever cannot move loses.
    fn endings(&self) -> Option<&dyn Endings> {
        None
    }

    /// Whether play may return to a position, or go on for ever. That is then a draw.
    fn may_be_endless(&self) -> bool {
        false
    }

    /// Whether it is a value or is given in braces, so that its cycles are few, while a short
    /// game that they lead to may be of any size.
    fn is_written_out(&self) -> bool {
        false
    }

    // For search.

    /// What each move leaves, without words, and in any form with the same game tree.
    fn options(
        &self,
        player: Player,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Box<dyn Iterator<Item = Result<Vec<Part>>>>> {
        Ok(Box::new(self.moves(player, arena, budget)?.map(|made| Ok(made?.to))))
    }

    /// The result of `sum`, which has this part, by a theorem or a specialist's search.
    /// One part of each kind is asked.
    fn shortcut(
        &self,
        _sum: &Position,
        _mover: Player,
        _: &mut Analyst,
    ) -> Result<Option<Finding>> {
        Ok(None)
    }

    /// Likewise, how long `sum` lasts.
    fn length(&self, _sum: &Position, _mover: Player, _: &mut Analyst) -> Result<Option<u32>> {
        Ok(None)
    }

    /// Likewise, the move to play in `sum`, even where it cannot be solved.
    fn reply(
        &self,
        _sum: &Position,
        _mover: Player,
        _has_swap_rule: bool,
        _: &mut Analyst,
    ) -> Result<Option<Reply>> {
        Ok(None)
    }

    /// Likewise, this part's value in normal play.
    fn value(&self, _: &mut Analyst) -> Result<Option<Valued>> {
        Ok(None)
    }

    /// For a part with too many moves to try: those that win beside the values `rest`.
    fn aimed_moves(
        &self,
        _rest: &[Value],
        _mover: Player,
        _: Wanted,
        _: &mut Analyst,
    ) -> Result<Option<Vec<PartMove>>> {
        Ok(None)
    }

    /// Keeps the search of `sum` in a file, and resumes from it.
    fn keep_checkpoint(
        &self,
        _sum: &Position,
        _: &Path,
        _: &mut Analyst,
    ) -> Result<Option<CloseCheckpoint>> {
        Ok(None)
    }

    // For people.

    /// For a board with too many moves to list: at least those that name this cell.
    fn moves_at(&self, _: Player, _cell: &str, _: &Budget) -> Result<Vec<PartMove>> {
        Ok(Vec::new())
    }

    /// With a letter on each cell in `marks`, if the game is played by cell.
    fn picture(&self, _marks: &[(usize, char)]) -> Option<Picture> {
        None
    }

    /// The way to its value, if the game is taught with a method of its own.
    fn working(&self) -> Option<Vec<WorkedStep>> {
        None
    }

    /// What must be said of its moves, if they are not those that were written.
    fn caveat(&self, _: &mut Arena, _: &Budget) -> Result<Option<String>> {
        Ok(None)
    }

    /// Its numbers and lists, if it is made of such.
    fn fields(&self) -> Vec<Field> {
        Vec::new()
    }

    /// Whether this is −G, and is written and drawn as G after a minus sign.
    fn is_negated(&self) -> bool {
        false
    }

    /// Whether a move is just a cell's name, so that the picture says more than any text.
    fn is_played_by_cell(&self) -> bool {
        false
    }

    /// Whose turn the position itself shows it to be.
    fn to_move(&self) -> Option<Player> {
        None
    }

    /// A record of play from here, if the game has a file format for one.
    #[cfg(feature = "cli")]
    fn record(&self, _first: Player) -> Option<Box<dyn Record>> {
        None
    }

    fn numbered(&self) -> Option<&dyn Numbered> {
        None
    }

    /// Whether it is piles in no order, so that one move has several sets of cells.
    fn is_unordered(&self) -> bool {
        false
    }
}

/// A game that the last move does not decide. It has no value, and is not added.
pub(crate) trait Endings {
    /// The result for `mover` in normal play, if the game has ended. It then has no moves.
    fn ending(&self, mover: Player) -> Result<Option<Verdict>>;

    /// Whether some ending may be a draw.
    fn may_draw(&self) -> bool {
        true
    }

    /// What a player must know to start.
    fn goal(&self, misere: bool) -> String;

    /// If the game has ended, the cells of each line or chain that ended it.
    fn lines(&self) -> Result<Vec<Vec<usize>>>;
}

/// One use of a principle, on a position or a piece of one.
pub(crate) struct WorkedStep {
    pub principle: &'static str,
    /// What the principle says.
    pub rule: &'static str,
    pub position: String,
    /// The position and what it is found to equal, if they are small.
    pub pictures: Vec<Picture>,
    pub lines: Vec<String>,
}

/// A number of a position, or a list of numbers.
#[derive(Serialize)]
pub(crate) struct Field {
    pub name: String,
    pub kind: Quantity,
    pub values: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Quantity {
    Pile,
    /// One that goes by its name, such as a limit or a score.
    Number,
    /// The sides of a rectangle.
    Height,
    Width,
    /// Piles in their order, and in none.
    Row,
    Bag,
}

/// A position that is a few numbers. With one, it is a pile.
pub(crate) trait Numbered {
    fn numbers(&self) -> &[BigInt];

    /// Whether `other` has the same rules and the same sign.
    fn is_of_game_with(&self, other: &Part) -> bool;

    /// Another position of the game, which need not be legal.
    fn at(&self, numbers: Vec<BigInt>) -> Part;

    /// The game's name with other numbers, such as those of several piles.
    fn text_at(&self, numbers: &[&BigInt]) -> String;

    /// The move that leaves `parts`, if it is legal, however many others there are.
    fn move_to(
        &self,
        player: Player,
        parts: Vec<Vec<BigInt>>,
        budget: &Budget,
    ) -> Result<Option<PartMove>>;
}

/// A game in progress, with the swap rule, as the game's own files keep it.
#[cfg(feature = "cli")]
pub(crate) trait Record {
    /// Makes the move that was typed, and gives its proper words.
    fn play(&mut self, typed: &str, has_swap_rule: bool) -> Result<String>;
    fn undo(&mut self);
    /// The position now, and the player to move.
    fn turn(&self) -> (Part, Player);
    fn can_swap(&self) -> bool;
    fn are_sides_swapped(&self) -> bool;
    fn file(&self) -> String;
}

/// `Eq` and `Hash`, for a position whose type is not known.
pub(crate) trait Identity: Any {
    fn equals(&self, other: &dyn Any) -> bool;
    fn feed(&self, state: &mut dyn Hasher);
}

impl<T: Any + Eq + Hash> Identity for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

impl Part {
    pub fn new(position: impl Playable) -> Self {
        Self(Arc::new(position))
    }

    /// For a game to tell its own parts in a sum.
    pub fn downcast<T: Playable>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    pub fn kind(&self) -> TypeId {
        (&*self.0 as &dyn Any).type_id()
    }
}

impl Deref for Part {
    type Target = dyn Playable;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (*self.0).equals(&*other.0)
    }
}

impl Eq for Part {}

impl Hash for Part {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (*self.0).feed(state);
    }
}
