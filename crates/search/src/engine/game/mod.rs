//! A [`Ruleset`](crate::Ruleset) as the search uses it: components are packed words, and
//! options stay in the game's own type until one is chosen.

mod list;
mod packing;
mod played;
mod sifting;

use std::ops::Range;

use grundy_core::{Budget, Player, Result};

use super::Signed;
use super::stack::{Candidate, Component, Stack};
use super::table::SharedTable;
use crate::{Board, Bounds};
pub use played::Played;

/// The size of a component whose game does not tell it.
pub const UNSIZED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Traits {
    /// How many words a component takes.
    pub width: usize,
    /// Whether those words mean something in this run alone.
    pub is_numbered: bool,
    pub is_impartial: bool,
    pub small_size: Option<u32>,
    pub trusts_glance: bool,
    pub has_slices: bool,
}

/// Who moves in a part, and what else the sum holds.
#[derive(Clone, Copy)]
pub struct Setting {
    /// In the part's words, which may be its negative.
    pub mover: Player,
    /// Less an option's bounds, these tell whether the opponent then wins.
    pub margin: Bounds,
    pub part: u32,
}

pub struct Sifted {
    pub options: usize,
    /// A bit for each nimber that an option is known to have.
    pub found: u64,
}

/// One thread's handle on a game. Lists of options are numbered by the caller.
pub trait PackedGame: Send + Sync {
    fn fork(&self) -> Box<dyn PackedGame>;
    fn traits(&self) -> Traits;
    fn plays(&self, board: &Board) -> bool;

    /// Makes `list` hold just `board`, which this game must play.
    fn list_board(&mut self, list: usize, board: &Board);

    /// Makes `list` hold just the position that these words pack.
    fn list_words(&mut self, list: usize, words: &[u64]);

    /// Fills `list` with the options of a component, and counts them.
    fn list_every_option(&mut self, list: usize, words: &[u64], player: Player) -> Result<usize>;

    /// The same, but for any that normal play does not need.
    fn list_options(&mut self, list: usize, words: &[u64], player: Player) -> Result<usize>;

    /// Whether an option in `list` wins at a glance. If none does, all that do
    /// not lose at a glance have been appended.
    fn glance(&self, list: usize, setting: Setting, out: &mut Vec<Candidate>) -> bool;

    /// Pushes the components of one option, as parts of `game`.
    fn split(
        &mut self,
        from: [usize; 2],
        game: Signed,
        mover: Player,
        to: &mut Stack,
    ) -> Result<()>;

    /// The same, with no use of values: each component is kept, and none is judged.
    fn split_exactly(&mut self, from: [usize; 2], game: Signed, to: &mut Stack) -> Result<()>;

    /// Looks up the options of an impartial `part`, until one is ∗`nimber`. If none is known to
    /// be, what remains of each that might be has been pushed.
    fn sift(
        &mut self,
        part: &Component,
        nimber: u32,
        table: &SharedTable,
        to: &mut Stack,
    ) -> Result<Sifted>;

    /// Takes up the largest atlas that any thread has made, or makes a larger of at most `bytes`.
    fn widen_atlas(&mut self, bytes: usize, budget: &Budget) -> Result<()>;

    /// Pushes the words of the slices of the component at `words`, appends their
    /// lines to `out`, and counts its own.
    fn slice(
        &mut self,
        words: Range<usize>,
        player: Player,
        allowance: u32,
        stack: &mut Stack,
        out: &mut Vec<Range<usize>>,
    ) -> usize;

    /// Makes a small part canonical.
    fn orient(&mut self, part: Component, stack: &mut Stack) -> Component;

    fn promise(&self, words: &[u64], mover: Player) -> i32;

    /// About how many moves are left in a component, and in an option. Misère search
    /// first tries the moves that leave fewest, as those are the soonest settled.
    fn moves_left(&mut self, words: &[u64]) -> Result<i32>;
    fn moves_left_after(&mut self, from: [usize; 2]) -> Result<i32>;
    fn text(&self, words: &[u64]) -> String;
}
