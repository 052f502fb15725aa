//! What the search needs to know of a game. Four methods give the rules; the
//! rest are optional knowledge, which changes the speed and never the answer.

use std::cmp::Ordering;
use std::hash::Hash;
use std::ops::Range;

use grundy_core::{Budget, Player, Result};
use grundy_draw::Picture;

use crate::{Bounds, Temper};

/// A move, as a person sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardMove<P> {
    /// Such as "place a domino on a1 and a2".
    pub words: String,
    /// What clicks would touch in the position's picture, in order. The cells
    /// of a grid count from 0, row by row.
    pub cells: Vec<usize>,
    pub to: P,
}

/// What a game can tell at a glance of a position that a move has just left.
#[derive(Clone, Copy, Debug)]
pub struct Judgement {
    /// Must be true of the position's value.
    pub bounds: Bounds,
    /// A guess at how good it is for the player who moved, which orders the
    /// moves. A lead of one move is worth about [`Judgement::MOVE`]. The games'
    /// weights were fitted to the time that boards of middling size take.
    pub promise: i32,
}

impl Judgement {
    pub const MOVE: i32 = 256;
    pub const NONE: Self = Self { bounds: Bounds::UNKNOWN, promise: 0 };
}

/// Some lines of a component, played apart from the others. It costs about the
/// logarithm of the number of positions that the values of all such slices take.
#[derive(Clone, Debug)]
pub struct Slice<P> {
    pub lines: Range<usize>,
    pub position: P,
}

/// The nimbers of many components, worked out all at once.
pub trait Atlas: Send + Sync {
    fn bytes(&self) -> usize;

    /// The nimber of the canonical component that `words` pack, if it is here.
    fn nimber(&self, words: &[u64]) -> Option<u32>;
}

/// The rules of a game in normal play, with any parameters or board geometry.
///
/// [`moves`](Self::moves), [`text`](Self::text) and [`picture`](Self::picture)
/// are for people: if a game packs its positions, they are given only those
/// that `moves` leads to. The other methods are for engines, and also get what
/// `components` and `canonical` return.
pub trait Ruleset: PartialEq + Send + Sync + 'static {
    type Position: Clone + Eq + Hash + Send + Sync + 'static;
    /// Whether its busiest methods count and find bits in a word or two, and are always inlined.
    const IS_BITWISE: bool = false;

    /// Appends the positions that `player` can move to. Repeats are allowed.
    fn options(
        &self,
        position: &Self::Position,
        player: Player,
        out: &mut Vec<Self::Position>,
    ) -> Result<()>;

    /// The same moves, in words.
    fn moves(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> Result<Vec<BoardMove<Self::Position>>>;

    /// The position in the position language, such as `clobber("XO|OX")`.
    fn text(&self, position: &Self::Position) -> String;

    /// What the position looks like.
    fn picture(&self, position: &Self::Position) -> Picture {
        Picture::Text(self.text(position))
    }

    /// Whether both players always have the same moves.
    fn is_impartial(&self) -> bool;

    /// Appends parts that are played independently, leaving out, if it likes,
    /// those where nobody can move. Their sum must have the position's very
    /// game tree, not only its value, so that it serves `impartial(G)` too.
    fn components(&self, position: &Self::Position, out: &mut Vec<Self::Position>) -> Result<()> {
        out.push(position.clone());
        Ok(())
    }

    /// The same for an option of a component.
    #[inline(always)]
    fn components_after(
        &self,
        _component: &Self::Position,
        option: &Self::Position,
        out: &mut Vec<Self::Position>,
    ) -> Result<()> {
        self.components(option, out)
    }

    /// One fixed choice among a component's symmetric images.
    fn canonical(&self, component: Self::Position) -> Self::Position {
        component
    }

    /// The position with the players exchanged, if the game has one.
    fn negative(&self, _position: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// Like [`options`](Self::options), but may leave out a move if another
    /// that it keeps is at least as good for `player` in every sum.
    fn sensible_options(
        &self,
        position: &Self::Position,
        player: Player,
        out: &mut Vec<Self::Position>,
    ) -> Result<()> {
        self.options(position, player, out)
    }

    /// Simplifies a component, and returns the integer by which its value fell:
    /// moves that only Left could make, less those that only Right could.
    fn take_free_moves(&self, _component: &mut Self::Position) -> i32 {
        0
    }

    /// What most of its values are like.
    fn temper(&self) -> Temper {
        Temper::Unknown
    }

    /// How much play is left, as a number of cells or pieces; equal for a
    /// position and its negative. Without it, the options are counted.
    fn size(&self, _position: &Self::Position) -> Option<u32> {
        None
    }

    /// Bounds and a guess for a position that `mover` has just left.
    fn judge(&self, _position: &Self::Position, _mover: Player) -> Judgement {
        Judgement::NONE
    }

    /// The same for an option that is yet to be split, whose components will be
    /// judged in their turn. Only its bounds matter much.
    fn glance(&self, option: &Self::Position, mover: Player) -> Judgement {
        self.judge(option, mover)
    }

    /// Whether a glance orders the moves well enough, with ties in the order of
    /// [`sensible_options`](Self::sensible_options). The first is then tried before any other is made.
    fn trusts_glance(&self) -> bool {
        false
    }

    /// Whether [`slices`](Self::slices) gives any.
    fn has_slices(&self) -> bool {
        false
    }

    /// Appends slices that cost at most `allowance`, by their first lines, and counts the
    /// lines. Any that have each line once must add up to no more for `player` than the component.
    fn slices(
        &self,
        _component: &Self::Position,
        _player: Player,
        _allowance: u32,
        _out: &mut Vec<Slice<Self::Position>>,
    ) -> usize {
        0
    }

    /// The same as [`judge`](Self::judge) for a game that is played impartially.
    fn judge_impartial(&self, position: &Self::Position) -> Judgement {
        if self.is_impartial() { self.judge(position, Player::Left) } else { Judgement::NONE }
    }

    /// The nimber of a component, if it can be told at a glance when the game is played impartially.
    #[inline(always)]
    fn obvious_nimber(&self, component: &Self::Position) -> Option<u32> {
        (self.judge_impartial(component).bounds == Bounds::ZERO).then_some(0)
    }

    /// For an impartial game, an atlas that takes more bytes than the first of these and at
    /// most the second. It should take about a nanosecond for each.
    fn atlas(&self, _bytes: [usize; 2], _budget: &Budget) -> Result<Option<Box<dyn Atlas>>> {
        Ok(None)
    }

    /// Up to this [`size`](Self::size), a partizan component is replaced by its value.
    fn small_size(&self) -> Option<u32> {
        None
    }

    /// A cheap order between a component and its negative, so that only the
    /// greater need be made canonical. It must not change under symmetries.
    fn leaning(&self, _component: &Self::Position) -> Ordering {
        Ordering::Equal
    }

    /// Whether every position means the same under `other`, so that the two
    /// may share what the search learns.
    fn plays_like(&self, other: &Self) -> bool {
        self == other
    }

    /// The rules in full, if the game's name does not fix them. A checkpoint
    /// serves only the edition that wrote it.
    fn edition(&self) -> &str {
        ""
    }

    /// How many words [`pack`](Self::pack) writes. With 0, the search numbers
    /// the positions as it meets them, and holds them all in memory.
    fn packed_words(&self) -> usize {
        0
    }

    /// Appends the words that identify a canonical component.
    fn pack(&self, _component: &Self::Position, _out: &mut Vec<u64>) {}

    /// The component that [`pack`](Self::pack) wrote as `words`.
    fn unpack(&self, _words: &[u64]) -> Option<Self::Position> {
        None
    }
}

/// [`grundy_core::fast`], if the methods of `R` gain by it.
#[inline(always)]
pub(crate) fn fast_for<R: Ruleset, T>(work: impl FnOnce() -> T) -> T {
    if R::IS_BITWISE { grundy_core::fast(work) } else { work() }
}
