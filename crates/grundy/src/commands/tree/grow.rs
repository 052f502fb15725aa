//! Unfolding a position into its tree, and stopping as soon as that is too big.

use std::ops::ControlFlow;

use grundy_core::{Error, Outcome, Player, Result};
use grundy_walk::{Labelling, Verdict, Walk};

use super::{Branch, Node, Tree, too_big};
use crate::PositionType;
use crate::analysis::Analyst;
use crate::position::{Position, PositionMove, Unfolded, Unfolding, View};

const MOST_DEPTH: usize = 1000;
const MOST_MOVES: usize = 5000;

/// The tree to `depth`. It is a limit if that has more than `most` nodes.
pub(super) fn grow(
    position: &Position,
    depth: Option<usize>,
    most: u64,
    analyst: &mut Analyst,
) -> Result<Tree> {
    let (is_impartial, budget) = (position.is_impartial(), analyst.budget);
    let mut tree = Tree { nodes: Vec::new(), is_impartial, is_blank: false };
    let graph = &mut Unfolding { analyst, view: Branching { is_impartial, moves: 0, most } };
    Walk::default().label(
        Unfolded { position: position.clone(), depth },
        graph,
        &mut tree,
        budget,
    )?;
    Ok(tree)
}

pub(super) struct Branching {
    is_impartial: bool,
    /// The moves listed so far, each of which is at least one node.
    moves: u64,
    most: u64,
}

impl Branching {
    fn check(&self, nodes: u64) -> Result<()> {
        let too_many = || -> Error { too_big(format!("it has more than {} nodes", self.most)) };
        if nodes > self.most { Err(too_many()) } else { Ok(()) }
    }
}

impl View for Branching {
    fn moves(
        &mut self,
        position: &Position,
        above: usize,
        analyst: &mut Analyst,
    ) -> Result<Vec<(Player, PositionMove)>> {
        if above > MOST_DEPTH {
            return Err(too_big(format!("play goes on for more than {MOST_DEPTH} moves")));
        }
        let mut branches = Vec::new();
        for player in Player::BOTH.into_iter().take(if self.is_impartial { 1 } else { 2 }) {
            let (mut moves, is_all) =
                position.some_moves(player, MOST_MOVES, analyst.arena, analyst.budget)?;
            if !is_all {
                return Err(too_big(format!("a position has more than {MOST_MOVES} moves")));
            }
            Position::drop_reorderings(&mut moves);
            self.moves += moves.len() as u64;
            self.check(self.moves)?;
            branches.extend(moves.into_iter().map(|made| (player, made)));
        }
        Ok(branches)
    }
}

/// A position's label is its place among the nodes.
impl Labelling<Unfolding<'_, '_, Branching>> for Tree {
    type Label = usize;
    type Tally = Vec<Branch>;

    fn add(
        &mut self,
        branches: &mut Vec<Branch>,
        (player, words): (Player, String),
        &to: &usize,
    ) -> ControlFlow<()> {
        branches.push(Branch { player, words, to });
        ControlFlow::Continue(())
    }

    fn label(
        &mut self,
        Unfolding { analyst, view }: &mut Unfolding<Branching>,
        Unfolded { position, depth }: &Unfolded,
        branches: Vec<Branch>,
    ) -> Result<usize> {
        let below = || branches.iter().map(|branch| &self.nodes[branch.to]);
        let size = 1 + below().map(|node| node.size).sum::<u64>();
        view.check(size)?;
        let copies = if self.is_impartial { 2 } else { 1 };
        let json_size = below()
            .fold(1, |sum: u64, node| sum.saturating_add(node.json_size.saturating_mul(copies)));
        let is_cut = *depth == Some(0) && position.has_moves(analyst.arena, analyst.budget)?;
        let outcome =
            if is_cut { analyst.outcome(position)? } else { self.outcome(position, &branches)? };
        let text = position.text(analyst.arena, analyst.budget)?;
        let figure = position.figure(analyst.arena, analyst.budget)?;
        self.nodes.push(Node { text, figure, outcome, branches, is_cut, size, json_size });
        Ok(self.nodes.len() - 1)
    }
}

impl Tree {
    fn outcome(&self, position: &Position, branches: &[Branch]) -> Result<Outcome> {
        let [left, right] = Player::BOTH.map(|player| {
            let own = branches.iter().filter(|branch| self.is_impartial || branch.player == player);
            let best = own.map(|branch| Verdict::from_wins(self.wins(branch))).max();
            best.map_or_else(|| position.verdict_when_stuck(player), Ok)
        });
        PositionType::new(left?, right?).decisive()
    }
}
