//! Sums in which play may go on for ever, which is a draw.

use std::hash::Hash;
use std::ops::ControlFlow;

use grundy_core::{Budget, Player, Result};

use crate::minimax::Turns;
use crate::retrograde::{Retrograde, Sequel, Sequels};
use crate::sums::{Numbering, SumGraph, Turn};
use crate::{Graph, Labelling, Summands, Verdict, Walk};

/// Works sums out backwards from their ends, and keeps what it learns for later questions.
pub struct EndlessSearch<Part> {
    numbering: Numbering<Part>,
    /// The parts whose play must end, and is known to.
    ending: Walk<u32, ()>,
    turns: Retrograde<Turn>,
}

impl<Part> Default for EndlessSearch<Part> {
    fn default() -> Self {
        Self { numbering: Numbering::default(), ending: Walk::default(), turns: Default::default() }
    }
}

impl<Part: Clone + Eq + Hash> EndlessSearch<Part> {
    /// The result for `mover`, who is `None` if the sum is impartial.
    pub fn verdict(
        &mut self,
        games: &mut impl Summands<Part = Part>,
        parts: &[Part],
        mover: Option<Player>,
        misere: bool,
        budget: &Budget,
    ) -> Result<Verdict> {
        let (sums, root) = self.numbering.graph(games, parts, mover, misere, budget)?;
        self.turns.verdict(root, &mut Checked { sums, ending: &mut self.ending }, budget)
    }

    /// A win or a loss, with the number of moves if the winner hurries and the loser delays.
    /// Only `most` moves are looked ahead, so a longer game may give `None`, as a draw does.
    pub fn timed(
        &mut self,
        games: &mut impl Summands<Part = Part>,
        parts: &[Part],
        mover: Option<Player>,
        misere: bool,
        most: u32,
        budget: &Budget,
    ) -> Result<Option<(Verdict, u32)>> {
        let (sums, root) = self.numbering.graph(games, parts, mover, misere, budget)?;
        self.turns.timed(root, most, &mut Checked { sums, ending: &mut self.ending }, budget)
    }
}

/// The turns of a sum. A cycle in a part that must end would pass for a draw, and is refused.
struct Checked<'a, S: Summands> {
    sums: SumGraph<'a, S>,
    ending: &'a mut Walk<u32, ()>,
}

impl<S: Summands> Sequels<Turn> for Checked<'_, S> {
    fn sequel(&mut self, turn: &Turn) -> Result<Sequel<Turn>> {
        let Self { sums, ending } = self;
        for &part in &turn.sum {
            if !sums.may_be_endless(part) {
                let budget = sums.budget;
                ending.label(part, &mut Followers(sums), &mut Visit, budget)?;
            }
        }
        let (mut edges, mut followers) = ((0, 0), Vec::new());
        while let Some(((), follower)) = sums.next(turn, &mut edges)? {
            followers.push(follower);
        }
        Ok(if followers.is_empty() {
            Sequel::End(sums.ending(turn)?)
        } else {
            Sequel::Moves(followers)
        })
    }

    fn check_depth(&self, depth: usize) -> Result<()> {
        self.sums.games.check_length(depth)
    }
}

/// From one part, edges lead to each part that either player can leave.
struct Followers<'a, 'b, S: Summands>(&'a mut SumGraph<'b, S>);

impl<S: Summands> Graph for Followers<'_, '_, S> {
    type Node = u32;
    type Edge = ();
    type Edges = Vec<u32>;

    fn edges(&mut self, &part: &u32, depth: usize) -> Result<Vec<u32>> {
        self.0.games.check_length(depth)?;
        let mut followers = Vec::new();
        for player in Player::BOTH {
            followers.extend(self.0.options(part, player)?.iter().flatten());
        }
        Ok(followers)
    }

    fn next(&mut self, _: &u32, followers: &mut Vec<u32>) -> Result<Option<((), u32)>> {
        Ok(followers.pop().map(|part| ((), part)))
    }

    fn text(&mut self, &part: &u32) -> Result<String> {
        self.0.games.text(&self.0.parts(&[part]))
    }
}

/// No label: the walk itself finds any cycle.
struct Visit;

impl<G: Graph> Labelling<G> for Visit {
    type Label = ();
    type Tally = ();

    fn add(&mut self, (): &mut (), _: G::Edge, (): &()) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn label(&mut self, _: &mut G, _: &G::Node, (): ()) -> Result<()> {
        Ok(())
    }
}
