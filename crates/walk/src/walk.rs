//! Depth-first search, on a stack of its own, so that play may be of any length.

use std::hash::{BuildHasher, Hash};
use std::ops::ControlFlow;

use grundy_core::{Budget, Error, Result};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::cycle;

/// One table would take seconds to double, and could not be stopped meanwhile.
const SHARDS: usize = 64;
const STEPS_PER_CHECK: u64 = 64;

/// Positions, and the edges from each to those that its label depends on.
pub trait Graph {
    type Node: Clone + Eq + Hash;
    /// What a labelling is told of an edge, such as whose move it is.
    type Edge;
    /// The edges that a node has left, which need not be made before they are asked for.
    type Edges;

    /// `depth` counts the edges that led here, for a graph that bounds it.
    fn edges(&mut self, node: &Self::Node, depth: usize) -> Result<Self::Edges>;

    fn next(
        &mut self,
        node: &Self::Node,
        edges: &mut Self::Edges,
    ) -> Result<Option<(Self::Edge, Self::Node)>>;

    /// For the report of a cycle.
    fn text(&mut self, node: &Self::Node) -> Result<String>;

    /// The error for `line`, whose last node is also its first.
    fn cycle(&mut self, line: &[&Self::Node]) -> Error {
        cycle(line, |node| self.text(node))
    }
}

/// How a node's label follows from those that its edges lead to.
pub trait Labelling<G: Graph> {
    type Label: Clone;
    /// What is kept of the labels that have been added so far.
    type Tally: Default;

    /// The label, if it can be had without following any edge.
    fn shortcut(&mut self, _graph: &mut G, _node: &G::Node) -> Result<Option<Self::Label>> {
        Ok(None)
    }

    /// Takes in one edge. It breaks if the others cannot matter.
    fn add(&mut self, tally: &mut Self::Tally, edge: G::Edge, to: &Self::Label) -> ControlFlow<()>;

    fn label(&mut self, graph: &mut G, node: &G::Node, tally: Self::Tally) -> Result<Self::Label>;
}

/// The labels that one labelling has given so far.
pub struct Walk<Node, Label> {
    /// `None` while a node waits for its label.
    shards: [FxHashMap<Node, Option<Label>>; SHARDS],
    labelled: u64,
    steps: u64,
}

/// A node that waits for its label.
struct Frame<G: Graph, L: Labelling<G>> {
    node: G::Node,
    edges: G::Edges,
    tally: L::Tally,
    /// The edge to the next frame's node.
    followed: Option<G::Edge>,
    is_settled: bool,
}

impl<Node, Label> Default for Walk<Node, Label> {
    fn default() -> Self {
        Self { shards: std::array::from_fn(|_| FxHashMap::default()), labelled: 0, steps: 0 }
    }
}

impl<Node: Clone + Eq + Hash, Label: Clone> Walk<Node, Label> {
    /// How many edges have been followed.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The label of `root`. After an error, the labels that were found are kept.
    pub fn label<G: Graph<Node = Node>, L: Labelling<G, Label = Label>>(
        &mut self,
        root: Node,
        graph: &mut G,
        labelling: &mut L,
        budget: &Budget,
    ) -> Result<Label> {
        let mut stack = Vec::new();
        let label = self.explore(root, &mut stack, graph, labelling, budget);
        for frame in stack {
            self.shard(&frame.node).remove(&frame.node);
        }
        label
    }

    fn explore<G: Graph<Node = Node>, L: Labelling<G, Label = Label>>(
        &mut self,
        root: Node,
        stack: &mut Vec<Frame<G, L>>,
        graph: &mut G,
        labelling: &mut L,
        budget: &Budget,
    ) -> Result<Label> {
        let mut found = self.enter(root, stack, graph, labelling, budget)?;
        while let Some(frame) = stack.last_mut() {
            if let (Some(label), Some(edge)) = (&found, frame.followed.take()) {
                frame.is_settled = labelling.add(&mut frame.tally, edge, label).is_break();
            }
            self.steps += 1;
            if self.steps.is_multiple_of(STEPS_PER_CHECK) {
                budget.check()?;
                budget.report(|| format!("searching: {} positions", self.labelled));
            }
            if !frame.is_settled
                && let Some((edge, node)) = graph.next(&frame.node, &mut frame.edges)?
            {
                frame.followed = Some(edge);
                found = self.enter(node, stack, graph, labelling, budget)?;
                continue;
            }
            let label = labelling.label(graph, &frame.node, std::mem::take(&mut frame.tally))?;
            if let Some(kept) = self.shard(&frame.node).get_mut(&frame.node) {
                *kept = Some(label.clone());
            }
            self.labelled += 1;
            found = Some(label);
            stack.pop();
        }
        Ok(found.expect("the root was known, or was the last to be labelled"))
    }

    /// The label of `node`, or else it is pushed.
    fn enter<G: Graph<Node = Node>, L: Labelling<G, Label = Label>>(
        &mut self,
        node: Node,
        stack: &mut Vec<Frame<G, L>>,
        graph: &mut G,
        labelling: &mut L,
        budget: &Budget,
    ) -> Result<Option<Label>> {
        let shard = self.shard(&node);
        match shard.get(&node) {
            Some(Some(label)) => return Ok(Some(label.clone())),
            Some(None) => {
                let line = stack.iter().map(|frame| &frame.node).skip_while(|on| **on != node);
                let line: Vec<_> = line.chain([&node]).collect();
                return Err(graph.cycle(&line));
            }
            None => {}
        }
        if let Some(label) = labelling.shortcut(graph, &node)? {
            return Ok(Some(label));
        }
        if shard.len() == shard.capacity() && shard.len() > 1 << 10 {
            budget.ensure_room(3 * shard.len() * size_of::<(Node, Option<Label>)>())?;
        }
        let (edges, tally) = (graph.edges(&node, stack.len())?, L::Tally::default());
        shard.insert(node.clone(), None);
        stack.push(Frame { node, edges, tally, followed: None, is_settled: false });
        Ok(None)
    }

    fn shard(&mut self, node: &Node) -> &mut FxHashMap<Node, Option<Label>> {
        // The table itself goes by the hash's lowest and highest bits.
        let middle = FxBuildHasher.hash_one(node).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        &mut self.shards[middle as usize % SHARDS]
    }
}
