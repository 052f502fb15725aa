//! The labels of a position with a player to move: who wins, and how soon.

use std::ops::ControlFlow;

use grundy_core::Result;

use crate::{Graph, Labelling, Verdict};

/// A graph whose every edge is a move of the player whose turn it is.
pub(crate) trait Turns: Graph {
    /// The result for the player to move, who has no move.
    fn ending(&mut self, node: &Self::Node) -> Result<Verdict>;
}

/// The result for the player to move: the best that any move gives.
pub(crate) struct Verdicts;

impl<G: Turns> Labelling<G> for Verdicts {
    type Label = Verdict;
    type Tally = Option<Verdict>;

    fn add(&mut self, best: &mut Option<Verdict>, _: G::Edge, to: &Verdict) -> ControlFlow<()> {
        *best = Some(to.opposite()).max(*best);
        if *best == Some(Verdict::Win) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn label(&mut self, graph: &mut G, node: &G::Node, best: Option<Verdict>) -> Result<Verdict> {
        best.map_or_else(|| graph.ending(node), Ok)
    }
}

/// That result with the number of moves, if the winner hurries and others delay.
pub(crate) struct Lengths;

type Timed = (Verdict, u32);

impl<G: Turns> Labelling<G> for Lengths {
    type Label = Timed;
    type Tally = Option<Timed>;

    fn add(&mut self, best: &mut Option<Timed>, _: G::Edge, to: &Timed) -> ControlFlow<()> {
        let rank = |&(verdict, length): &Timed| {
            (verdict, if verdict == Verdict::Win { !length } else { length })
        };
        *best = best.iter().copied().chain([(to.0.opposite(), to.1 + 1)]).max_by_key(rank);
        ControlFlow::Continue(())
    }

    fn label(&mut self, graph: &mut G, node: &G::Node, best: Option<Timed>) -> Result<Timed> {
        best.map_or_else(|| Ok((graph.ending(node)?, 0)), Ok)
    }
}
