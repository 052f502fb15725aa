//! Games that end in a win, a draw or a loss by rules of their own, and so are
//! not added. Play that ends is searched; play that may not is worked backwards.

mod retrograde;
mod score;
mod solver;

use grundy_core::Result;

pub use retrograde::Retrograde;
pub use score::Score;
pub use solver::ContestSolver;

/// A game whose positions are a few words, which tell who is to move as well.
/// Only positions where play goes on are ever written so.
pub trait Contest: Send + Sync {
    /// How many words a position takes.
    fn width(&self) -> usize;

    /// What can be told of `position` at a glance. Unless that settles whether
    /// the player to move can reach `aim`, it appends the options that might. In place
    /// of an option it may give any position that does as well for this aim.
    fn survey(&self, position: &[u64], aim: Score, out: &mut Options) -> Result<Prospect>;
}

/// Says that the player to move scores at least `least`, and at most `most`.
/// No move that was left out of the options scores more than both `least` and the best of them.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub least: Score,
    pub most: Score,
}

impl Prospect {
    #[inline]
    pub fn exactly(score: Score) -> Self {
        Self { least: score, most: score }
    }

    /// Whether the player to move can reach `aim`, if this decides it.
    #[inline]
    pub fn reaches(self, aim: Score) -> Option<bool> {
        if self.least >= aim { Some(true) } else { (self.most < aim).then_some(false) }
    }
}

/// Positions that moves lead to.
#[derive(Default)]
pub struct Options {
    /// One position after another.
    pub words: Vec<u64>,
    /// For each, a guess at how good it is for the player who moved.
    pub promises: Vec<i32>,
}

impl Options {
    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.promises.clear();
    }
}
