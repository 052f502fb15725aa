//! The game graph as people see it, with each move in words, for trees and working.

use std::collections::HashMap;

use grundy_core::{Player, Result};
use grundy_walk::Graph;

use super::{Position, PositionMove};
use crate::analysis::Analyst;

/// A position, and how many more moves are followed from it, if not all.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Unfolded {
    pub position: Position,
    pub depth: Option<usize>,
}

/// What one command shows of the graph.
pub(crate) trait View {
    /// The moves to follow from a position that `above` moves led to.
    fn moves(
        &mut self,
        position: &Position,
        above: usize,
        analyst: &mut Analyst,
    ) -> Result<Vec<(Player, PositionMove)>>;

    /// The position that is shown for `position`.
    fn shown(&mut self, position: Position, _: &mut Analyst) -> Result<Position> {
        Ok(position)
    }
}

pub(crate) struct Unfolding<'a, 'b, V> {
    pub analyst: &'a mut Analyst<'b>,
    pub view: V,
}

/// A position, and its moves, each with the place of the position that it leaves.
pub(crate) type Listed = (Unfolded, Vec<((Player, String), usize)>);

impl<V: View> Unfolding<'_, '_, V> {
    /// Each position once, the nearest first. Unlike a walk, this allows cycles.
    pub fn breadth_first(&mut self, root: Unfolded) -> Result<Vec<Listed>> {
        let mut places = HashMap::from([(root.position.unordered(), 0)]);
        let (mut met, mut listed) = (vec![(root, 0)], Vec::new());
        while let Some((node, above)) = met.get(listed.len()).cloned() {
            let (mut edges, mut moves) = (self.edges(&node, above)?, Vec::new());
            while let Some((edge, to)) = self.next(&node, &mut edges)? {
                let place = places.entry(to.position.unordered()).or_insert_with(|| {
                    met.push((to, above + 1));
                    met.len() - 1
                });
                moves.push((edge, *place));
            }
            listed.push((node, moves));
        }
        Ok(listed)
    }
}

impl<V: View> Graph for Unfolding<'_, '_, V> {
    type Node = Unfolded;
    /// Who moves, and the words.
    type Edge = (Player, String);
    type Edges = std::vec::IntoIter<(Player, PositionMove)>;

    fn edges(&mut self, node: &Unfolded, above: usize) -> Result<Self::Edges> {
        self.analyst.budget.check()?;
        Ok(match node.depth {
            Some(0) => Self::Edges::default(),
            _ => self.view.moves(&node.position, above, self.analyst)?.into_iter(),
        })
    }

    fn next(
        &mut self,
        node: &Unfolded,
        edges: &mut Self::Edges,
    ) -> Result<Option<(Self::Edge, Unfolded)>> {
        let Some((mover, made)) = edges.next() else { return Ok(None) };
        let position = self.view.shown(made.to, self.analyst)?;
        Ok(Some((
            (mover, made.words),
            Unfolded { position, depth: node.depth.map(|depth| depth - 1) },
        )))
    }

    fn text(&mut self, node: &Unfolded) -> Result<String> {
        node.position.text(self.analyst.arena, self.analyst.budget)
    }
}
