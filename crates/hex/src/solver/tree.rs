//! What the threads share: the table and the library of proofs, and the steps
//! that read or change them. Each step is short beside analysing a position, so
//! one lock guards them all.

use grundy_core::Player;

use super::analyst::{Analyst, add_threat};
use super::board::Stones;
use super::node::{Edge, Key, NodeId, Open, State};
use super::proof::{Proof, Shelf};
use super::set::Set;
use super::table::ProofTable;

/// The moves from the root to a position that is yet to be analysed.
pub(super) type Path = Vec<(NodeId, u16)>;

#[derive(Default)]
pub(super) struct Tree<const N: usize> {
    pub table: ProofTable<N>,
    shelves: [Shelf<N>; 2],
    lent: Vec<Proof<N>>,
    /// How many positions were ever analysed.
    pub analysed: u64,
}

/// What earlier proofs say about a position that they do not settle.
pub(super) struct Hints<const N: usize> {
    pub threats: Vec<Set<N>>,
    pub proofs_seen: [u64; 2],
}

impl<const N: usize> Tree<N> {
    /// A proof that settles the position, or else new threats added to
    /// `threats`, with whether there were any.
    fn borrow_proofs(
        shelves: &[Shelf<N>; 2],
        lent: &mut Vec<Proof<N>>,
        key: Key<N>,
        seen: &mut [u64; 2],
        threats: &mut Vec<Set<N>>,
    ) -> Result<bool, Proof<N>> {
        lent.clear();
        for ((player, shelf), seen) in Player::BOTH.into_iter().zip(shelves).zip(seen) {
            if shelf.count() > *seen {
                shelf.lend(player, key.stones, std::mem::replace(seen, shelf.count()), lent);
            }
        }
        let settling = lent.iter().filter(|proof| proof.winner == key.mover || proof.key.is_none());
        match settling.min_by_key(|proof| proof.carrier.len()) {
            Some(&proof) => Err(proof),
            None => {
                Ok(lent.iter().fold(false, |any, proof| add_threat(threats, proof.carrier) | any))
            }
        }
    }

    /// The position's node, if it is known or an earlier proof settles it.
    pub fn recall(&mut self, key: Key<N>) -> Result<NodeId, Hints<N>> {
        if let Some(id) = self.table.find(&key) {
            return Ok(id);
        }
        let (mut proofs_seen, mut threats) = ([0; 2], Vec::new());
        match Self::borrow_proofs(
            &self.shelves,
            &mut self.lent,
            key,
            &mut proofs_seen,
            &mut threats,
        ) {
            Ok(_) => Err(Hints { threats, proofs_seen }),
            Err(proof) => Ok(self.table.insert(key, State::Solved(proof))),
        }
    }

    /// Adds a position that was analysed.
    pub fn insert(&mut self, key: Key<N>, state: State<N>, analyst: &Analyst<N>) -> NodeId {
        self.analysed += 1;
        if let State::Solved(proof) = state {
            self.shelves[proof.winner as usize].add(analyst.board, key.stones, proof);
        }
        self.table.insert(key, state)
    }

    /// Brings a node up to date with its children and with the library.
    pub fn refresh(&mut self, id: NodeId, analyst: &mut Analyst<N>) {
        let key = self.table[id].key;
        // Taken out, so that the children can be read meanwhile.
        let vacant = State::Solved(Proof { winner: key.mover, carrier: Set::EMPTY, key: None });
        let mut state = std::mem::replace(&mut self.table[id].state, vacant);
        if let State::Open(open) = &mut state
            && let Err(proof) = self.update(key, open, analyst)
        {
            state = State::Solved(proof);
        }
        self.table[id].state = state;
    }

    /// Fails with the proof, once there is one.
    fn update(
        &mut self,
        key: Key<N>,
        open: &mut Open<N>,
        analyst: &mut Analyst<N>,
    ) -> Result<(), Proof<N>> {
        let mut has_news = false;
        for edge in &mut open.edges {
            match edge.child.map(|child| &self.table[child].state) {
                None => {}
                Some(State::Open(child)) => edge.effort = child.effort,
                Some(State::Solved(proof)) => {
                    let (winner, cell) = (proof.winner, Set::of(edge.cell.into()));
                    let carrier = proof.carrier | edge.captured[winner];
                    let carrier = analyst.shrink(key.stones.with(key.mover, cell), winner, carrier);
                    if winner == key.mover {
                        let proof = Proof { winner, carrier: carrier | cell, key: Some(edge.cell) };
                        self.shelves[winner as usize].add(analyst.board, key.stones, proof);
                        return Err(proof);
                    }
                    has_news |= add_threat(&mut open.threats, carrier);
                    if analyst.board.is_symmetric(key.stones) {
                        add_threat(&mut open.threats, analyst.board.turned(carrier));
                    }
                }
            }
        }
        let (seen, threats) = (&mut open.proofs_seen, &mut open.threats);
        has_news |= Self::borrow_proofs(&self.shelves, &mut self.lent, key, seen, threats)?;
        if has_news {
            let moves = analyst.moves_left(key, &open.threats).inspect_err(|&proof| {
                self.shelves[proof.winner as usize].add(analyst.board, key.stones, proof);
            })?;
            open.narrow(moves);
        }
        open.update_effort();
        Ok(())
    }

    /// Walks down to the most proving move that no other thread is analysing,
    /// and claims it. The path is empty if there is none, or the root is solved.
    pub fn claim(&mut self, root: NodeId, last: &Path, analyst: &mut Analyst<N>) -> Path {
        let mut path = Path::with_capacity(last.len() + 1);
        let mut blocked = Vec::new();
        let mut id = root;
        loop {
            self.refresh(id, analyst);
            let habit = last.get(path.len()).filter(|step| step.0 == id).map(|step| step.1);
            let Some(edge) = self.choose(id, habit, &blocked) else {
                blocked.push(id);
                let Some((parent, _)) = path.pop() else { return path };
                id = parent;
                continue;
            };
            path.push((id, edge.cell));
            match edge.child {
                Some(child) => id = child,
                None => break,
            }
        }
        path.iter().for_each(|&(id, _)| self.table[id].workers += 1);
        if let Some(edge) = self.last_edge(&path) {
            edge.is_busy = true;
        }
        path
    }

    /// A thread keeps to its `habit` until another move looks much better, so
    /// that refutations are finished and can rule out the moves beside them.
    fn choose(&self, id: NodeId, habit: Option<u16>, blocked: &[NodeId]) -> Option<&Edge<N>> {
        let State::Open(open) = &self.table[id].state else { return None };
        // Where all moves must be refuted, threads spread out.
        let crowding = if open.effort.lose < open.effort.win { 10.0 } else { 0.0 };
        let is_free =
            |edge: &Edge<N>| !edge.is_busy && edge.child.is_none_or(|id| !blocked.contains(&id));
        let costs = open.live_edges().filter(|(edge, _)| is_free(edge)).map(|(edge, handicap)| {
            let workers = edge.child.map_or(0, |child| self.table[child].workers);
            let habit = if habit == Some(edge.cell) { 0.5 } else { 1.0 };
            (edge, edge.effort.lose * handicap * habit * (1.0 + crowding * f32::from(workers)))
        });
        costs.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(edge, _)| edge)
    }

    /// Ends a claim with the position that it led to, and passes the news up.
    pub fn release(
        &mut self,
        path: &Path,
        child: NodeId,
        captured: Stones<N>,
        analyst: &mut Analyst<N>,
    ) {
        if let Some(edge) = self.last_edge(path) {
            (edge.child, edge.captured, edge.is_busy) = (Some(child), captured, false);
        }
        for &(id, _) in path.iter().rev() {
            let node = &mut self.table[id];
            node.workers -= 1;
            node.work = node.work.saturating_add(1);
            self.refresh(id, analyst);
        }
    }

    /// `None` if another thread has settled that move meanwhile.
    fn last_edge(&mut self, path: &Path) -> Option<&mut Edge<N>> {
        let &(id, cell) = path.last()?;
        let State::Open(open) = &mut self.table[id].state else { return None };
        open.edges.iter_mut().find(|edge| edge.cell == cell)
    }
}
