//! Unfolding a position into its tree, and stopping as soon as that is too big.

use std::ops::ControlFlow;

use grundy_core::{Error, Player, Result};
use grundy_walk::{Labelling, Walk};

use super::{Branch, Node, Tree, too_big};
use crate::PositionType;
use crate::analysis::Analyst;
use crate::position::{Listed, Position, PositionMove, Unfolded, Unfolding, View};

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
    let root = Unfolded { position: position.clone(), depth };
    if position.may_be_endless() {
        tree.grow_endless(root, graph)?;
    } else {
        Walk::default().label(root, graph, &mut tree, budget)?;
    }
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
        graph: &mut Unfolding<Branching>,
        Unfolded { position, depth }: &Unfolded,
        branches: Vec<Branch>,
    ) -> Result<usize> {
        let Analyst { arena, budget, .. } = graph.analyst;
        let is_cut = *depth == Some(0) && position.has_moves(arena, budget)?;
        let position_type = match is_cut || position.may_be_endless() {
            true => graph.analyst.position_type(position)?,
            false => self.type_by_branches(position, &branches)?,
        };
        let below = || branches.iter().map(|branch| &self.nodes[branch.to]);
        let size = 1 + below().map(|node| node.size).sum::<u64>();
        graph.view.check(size)?;
        let copies = if self.is_impartial { 2 } else { 1 };
        let json_size = below()
            .fold(1, |sum: u64, node| sum.saturating_add(node.json_size.saturating_mul(copies)));
        let [left, right] = Player::BOTH.map(|player| position.ending_words(player));
        let (left, right) = (left?, right?);
        let Analyst { arena, budget, .. } = graph.analyst;
        self.nodes.push(Node {
            text: position.text(arena, budget)?,
            figure: position.figure(arena, budget)?,
            position_type,
            branches,
            is_cut,
            is_repeat: false,
            ending: if left == right { left } else { None },
            size,
            json_size,
        });
        Ok(self.nodes.len() - 1)
    }
}

impl Tree {
    fn type_by_branches(&self, position: &Position, branches: &[Branch]) -> Result<PositionType> {
        let [left, right] = Player::BOTH.map(|player| {
            let own = branches.iter().filter(|branch| self.is_impartial || branch.player == player);
            let best =
                own.map(|branch| self.nodes[branch.to].position_type.for_mover(branch.player));
            best.max().map_or_else(|| position.verdict_when_stuck(player), Ok)
        });
        Ok(PositionType::new(left?, right?))
    }

    /// A position has its moves where it is nearest to the root, and elsewhere is a leaf.
    fn grow_endless(&mut self, root: Unfolded, graph: &mut Unfolding<Branching>) -> Result<()> {
        let listed = graph.breadth_first(root)?;
        // Positions are listed in the order of the moves that first leave them.
        let mut first_moves = vec![None];
        for (from, (_, moves)) in listed.iter().enumerate() {
            for (rank, &(_, to)) in moves.iter().enumerate() {
                first_moves.extend((to == first_moves.len()).then_some(Some((from, rank))));
            }
        }
        let (mut nodes, mut leaves) = (vec![0; listed.len()], vec![None; listed.len()]);
        for (from, (unfolded, moves)) in listed.iter().enumerate().rev() {
            let mut branches = Vec::new();
            for (rank, ((player, words), to)) in moves.iter().cloned().enumerate() {
                let to = match leaves[to] {
                    _ if first_moves[to] == Some((from, rank)) => nodes[to],
                    Some(leaf) => leaf,
                    None => *leaves[to].insert(self.leaf(&listed[to], graph)?),
                };
                branches.push(Branch { player, words, to });
            }
            nodes[from] = self.label(graph, unfolded, branches)?;
        }
        Ok(())
    }

    fn leaf(
        &mut self,
        (unfolded, moves): &Listed,
        graph: &mut Unfolding<Branching>,
    ) -> Result<usize> {
        let position = unfolded.position.clone();
        let leaf = self.label(graph, &Unfolded { position, depth: Some(0) }, Vec::new())?;
        let node = &mut self.nodes[leaf];
        node.is_repeat = !moves.is_empty();
        node.is_cut &= !node.is_repeat;
        Ok(leaf)
    }
}
