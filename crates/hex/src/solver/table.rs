//! The table of positions. It grows as needed, and when its share of memory is
//! full, it forgets the half that took the least work.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::node::{Key, Node, NodeId, State};

#[derive(Default)]
pub(super) struct ProofTable<const N: usize> {
    ids: FxHashMap<Key<N>, NodeId>,
    nodes: Vec<Option<Node<N>>>,
    vacant: Vec<NodeId>,
    /// At least what the nodes hold; exact just after forgetting.
    bytes: usize,
}

impl<const N: usize> ProofTable<N> {
    pub fn find(&self, key: &Key<N>) -> Option<NodeId> {
        self.ids.get(key).copied()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds a position, unless another thread did so meanwhile.
    pub fn insert(&mut self, key: Key<N>, state: State<N>) -> NodeId {
        if let Some(id) = self.find(&key) {
            return id;
        }
        let node = Node { key, state, work: 1, workers: 0 };
        self.bytes += Self::bytes_of(&node);
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.nodes.push(None);
            NodeId(self.nodes.len() as u32 - 1)
        });
        self.nodes[id.0 as usize] = Some(node);
        self.ids.insert(key, id);
        id
    }

    /// Counts the map and the vector at their worst: half empty, and growing.
    fn bytes_of(node: &Node<N>) -> usize {
        let own = 2 * size_of::<Option<Node<N>>>() + 3 * size_of::<(Key<N>, NodeId)>();
        match &node.state {
            State::Open(open) => own + open.bytes(),
            State::Solved(_) => own,
        }
    }

    /// Forgets the cheaper nodes, but none that a thread is working below.
    pub fn forget_half(&mut self) {
        let class = |node: &Node<N>| node.work.ilog2() as usize;
        let mut counts = [0; u32::BITS as usize];
        self.nodes.iter().flatten().for_each(|node| counts[class(node)] += 1);
        let mut wanted = self.ids.len() / 2;
        let quotas = counts.iter_mut().map(|count| {
            *count = wanted.min(*count);
            wanted -= *count;
        });
        quotas.for_each(drop);

        for (index, slot) in self.nodes.iter_mut().enumerate() {
            if let Some(node) = slot.take_if(|node| node.workers == 0 && counts[class(node)] > 0) {
                counts[class(&node)] -= 1;
                self.ids.remove(&node.key);
                self.vacant.push(NodeId(index as u32));
            }
        }
        let is_kept: Vec<bool> = self.nodes.iter().map(Option::is_some).collect();
        self.bytes = 0;
        for node in self.nodes.iter_mut().flatten() {
            self.bytes += Self::bytes_of(node);
            if let State::Open(open) = &mut node.state {
                for edge in &mut open.edges {
                    edge.child.take_if(|child| !is_kept[child.0 as usize]);
                }
            }
        }
    }
}

impl<const N: usize> Index<NodeId> for ProofTable<N> {
    type Output = Node<N>;
    fn index(&self, id: NodeId) -> &Node<N> {
        self.nodes[id.0 as usize].as_ref().expect("ids of forgotten nodes are erased")
    }
}

impl<const N: usize> IndexMut<NodeId> for ProofTable<N> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node<N> {
        self.nodes[id.0 as usize].as_mut().expect("ids of forgotten nodes are erased")
    }
}
