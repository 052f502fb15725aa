//! All that is learnt about one position without search. Each thread has an
//! analyst, which keeps its scratch space from one position to the next.

use grundy_core::Player;

use super::board::{Board, Stones};
use super::connections::Connections;
use super::graph::Graph;
use super::guide::{Advice, Guide, Network, Side};
use super::inferior::{Filled, Inferior};
use super::must_play::MustPlay;
use super::node::{Edge, Key, Open, State};
use super::proof::{Proof, add_threat};
use super::prospect::untried;
use super::set::Set;

pub(super) struct Analyst<'a, const N: usize> {
    pub board: &'a Board<N>,
    mover: Graph<N>,
    opponent: Graph<N>,
    inferior: Inferior<N>,
    connections: Connections<N>,
    own: Connections<N>,
    pub guide: Guide<'a>,
}

impl<'a, const N: usize> Analyst<'a, N> {
    pub fn new(board: &'a Board<N>, network: &'a Network) -> Self {
        Self {
            board,
            mover: Graph::default(),
            opponent: Graph::default(),
            inferior: Inferior::new(board),
            connections: Connections::default(),
            own: Connections::default(),
            guide: Guide::new(network),
        }
    }

    pub fn fill(&mut self, stones: Stones<N>) -> Filled<N> {
        self.inferior.fill(self.board, &mut self.mover, stones)
    }

    /// The proof that the mover loses, or else the moves worth trying, best
    /// first. `threats` holds those already known, and `amend` may change the
    /// guide's advice.
    pub fn analyse(
        &mut self,
        key: Key<N>,
        mut threats: Vec<Set<N>>,
        amend: &dyn Fn(&mut Advice),
    ) -> State<N> {
        self.view(key);
        if !threats.is_empty() {
            let must_play = MustPlay::against(&threats, &self.opponent);
            if must_play.moves.is_empty() {
                return State::Solved(self.loss(key.mover, must_play.carrier));
            }
        }
        self.find_connections();
        if let Some(carrier) = self.connections.won {
            return State::Solved(self.loss(key.mover, carrier));
        }
        for threat in &self.connections.threats {
            add_threat(&mut threats, self.inferior.shrink(&self.opponent, threat.carrier));
        }
        let must_play = MustPlay::against(&threats, &self.opponent);
        if must_play.moves.is_empty() {
            return State::Solved(self.loss(key.mover, must_play.carrier));
        }
        self.inferior.find_gains(&self.opponent, &mut self.own.gains);
        self.own.search(&self.mover);
        if let Some(proof) = win_by(&self.own, key.mover) {
            return State::Solved(proof);
        }
        let edges = self.rank_moves(key, &threats, amend);
        State::Open(Box::new(Open::new(edges, threats, must_play.moves)))
    }

    /// After new threats: the moves that are left, or the proof that none is.
    pub fn moves_left(&mut self, key: Key<N>, threats: &[Set<N>]) -> Result<Set<N>, Proof<N>> {
        self.opponent.view(self.board, key.stones, key.mover.opponent());
        let must_play = MustPlay::against(threats, &self.opponent);
        if must_play.moves.is_empty() {
            return Err(self.loss(key.mover, must_play.carrier));
        }
        Ok(must_play.moves)
    }

    pub fn shrink(&mut self, stones: Stones<N>, winner: Player, carrier: Set<N>) -> Set<N> {
        self.opponent.view(self.board, stones, winner);
        if self.opponent.is_joined {
            return Set::EMPTY;
        }
        self.inferior.shrink(&self.opponent, carrier)
    }

    fn loss(&mut self, mover: Player, carrier: Set<N>) -> Proof<N> {
        let carrier = self.inferior.shrink(&self.opponent, carrier);
        Proof { winner: mover.opponent(), carrier, key: None }
    }

    fn view(&mut self, key: Key<N>) {
        self.mover.view(self.board, key.stones, key.mover);
        self.opponent.view(self.board, key.stones, key.mover.opponent());
    }

    fn find_connections(&mut self) {
        self.inferior.find_gains(&self.mover, &mut self.connections.gains);
        self.connections.search(&self.opponent);
    }

    /// The moves in all `threats`, best first, with their first numbers.
    fn rank_moves(
        &mut self,
        key: Key<N>,
        threats: &[Set<N>],
        amend: &dyn Fn(&mut Advice),
    ) -> Vec<Edge<N>> {
        let sides = [
            Side { graph: &self.mover, connections: &self.own },
            Side { graph: &self.opponent, connections: &self.connections },
        ];
        let advice = self.guide.advise(self.board, sides);
        amend(advice);
        advice.moves.sort_unstable_by(|one, other| other.1.total_cmp(&one.1));

        let candidates = threats.iter().fold(self.mover.empty, |shared, &threat| shared & threat);
        let is_symmetric = self.board.is_symmetric(key.stones);
        let mut edges = Vec::with_capacity(candidates.len());
        for (cell, promise, handicap) in
            untried(advice).filter(|(cell, ..)| candidates.contains(*cell))
        {
            let mut dominated = self.own.gains[cell].all;
            if is_symmetric {
                dominated |= self.board.turned(Set::of(cell)) - Set::of(cell);
            }
            edges.push(Edge {
                cell: cell as u16,
                workers: 0,
                handicap,
                promise,
                dominated,
                child: None,
            });
        }
        edges
    }
}

/// The win that the mover's own connections show, if any.
fn win_by<const N: usize>(connections: &Connections<N>, mover: Player) -> Option<Proof<N>> {
    let threat = connections.threats.iter().min_by_key(|threat| threat.carrier.len());
    let by_threat = threat.map(|threat| (threat.carrier, Some(threat.key as u16)));
    let (carrier, key) = by_threat.or(connections.won.map(|carrier| (carrier, None)))?;
    Some(Proof { winner: mover, carrier, key })
}
