//! The solver's parts against plain versions. The whole is tested against minimax in `tests/`.

use fastrand::Rng;
use grundy_core::{Budget, Player};
use rustc_hash::FxHashMap;

use super::analyst::Analyst;
use super::board::{Board, Stones};
use super::connections::Connections;
use super::fitting::Fitting;
use super::graph::Graph;
use super::guide::Network;
use super::inferior::Inferior;
use super::lanes::Lanes;
use super::library::Library;
use super::node::Key;
use super::processor::{Processor, accelerated};
use super::set::Set;
use super::table::ProofTable;
use super::worker::{Task, Worker};
use crate::Position;

fn compare_lanes<const N: usize>(cpu: Processor) {
    let mut random = Rng::with_seed(1);
    // Few cells, spread over all the words, so that sets often contain each other.
    let mut set = || -> Set<N> { (0..64 * N).step_by(7 * N).filter(|_| random.bool()).collect() };
    for _ in 0..200 {
        let (mut lanes, mut plain) = (Lanes::<N, 2>::EMPTY, Vec::<Set<N>>::new());
        for _ in 0..60 {
            let (new, dropped) = (set(), set() | set());
            assert_eq!(lanes.covers(cpu, new), plain.iter().any(|old| old.is_within(new)));
            let avoiding = Vec::from_iter(lanes.sets(lanes.avoiding(cpu, new)));
            assert_eq!(avoiding.len(), plain.iter().filter(|old| !old.meets(new)).count());
            assert!(avoiding.iter().all(|old| plain.contains(old) && !old.meets(new)));
            plain.retain(|&old| !new.is_within(old));
            assert_eq!(lanes.insert(cpu, new).is_some(), plain.len() < 16);
            plain.extend((plain.len() < 16).then_some(new));
            lanes.drop_around(cpu, dropped);
            plain.retain(|&old| !dropped.is_within(old));
            assert_eq!(lanes.shared, plain.iter().fold(Set::ALL, |shared, &old| shared & old));
        }
    }
}

#[test]
fn lanes_agree_with_a_plain_list() {
    for cpu in [Processor::default(), accelerated::<1, _>(|cpu| cpu)] {
        compare_lanes::<1>(cpu);
        compare_lanes::<2>(cpu);
    }
}

/// The game of joining two sets of cells in a graph, by trying every move.
struct Joining<'a> {
    graph: &'a Graph<1>,
    ends: [Set<1>; 2],
    known: FxHashMap<(Set<1>, Set<1>, bool), bool>,
}

impl Joining<'_> {
    fn is_joined(&self, own: Set<1>) -> bool {
        let mut reached = own & self.ends[0];
        loop {
            let more = reached | reached.gather(&self.graph.linked) & own;
            if more == reached {
                return reached.meets(self.ends[1]);
            }
            reached = more;
        }
    }

    fn wins(&mut self, own: Set<1>, free: Set<1>, is_to_move: bool) -> bool {
        if self.is_joined(own) || !self.is_joined(own | free) {
            return self.is_joined(own);
        }
        if let Some(&wins) = self.known.get(&(own, free, is_to_move)) {
            return wins;
        }
        let mut moves = free.cells().map(Set::of);
        let wins = match is_to_move {
            true => moves.any(|cell| self.wins(own | cell, free - cell, false)),
            false => moves.all(|cell| self.wins(own, free - cell, true)),
        };
        self.known.insert((own, free, is_to_move), wins);
        wins
    }
}

/// Captured cells are as good as stones only in the game from edge to edge, so it is
/// the threats that are checked. They are made of all the other connections.
#[test]
fn every_threat_wins_within_its_carrier() {
    let board = Board::<1>::under(&Position::empty(5, 6).unwrap());
    let (mut random, mut inferior) = (Rng::with_seed(2), Inferior::new(&board));
    let (mut own, mut other, mut known) =
        (Graph::default(), Graph::default(), Connections::default());
    let mut large = 0;
    for _ in 0..250 {
        let mut stones = Stones::default();
        for cell in board.all.cells() {
            if let Some(&player) = Player::BOTH.get(random.usize(..7)) {
                stones[player] |= Set::of(cell);
            }
        }
        let player = Player::BOTH[random.usize(..2)];
        let filled = inferior.fill(&board, &mut own, stones);
        if filled.winner.is_some() {
            continue;
        }
        own.view(&board, filled.stones, player);
        other.view(&board, filled.stones, player.opponent());
        inferior.find_gains(&other, &mut known.gains);
        known.search(&own);
        let ends = [own.groups[0], own.groups[1]];
        let mut game = Joining { graph: &own, ends, known: FxHashMap::default() };
        for threat in known.threats.iter().filter(|threat| threat.carrier.len() <= 15) {
            let key = Set::of(threat.key);
            assert!(game.wins(key, threat.carrier - key, false), "{:?}", filled.stones);
            large += usize::from(threat.carrier.len() > 10);
        }
        if let Some(carrier) = known.won.filter(|carrier| carrier.len() <= 14) {
            assert!(game.wins(Set::EMPTY, carrier, false), "{:?}", filled.stones);
        }
    }
    assert!(large > 100, "{large}");
}

#[test]
fn a_full_table_changes_no_answer() {
    // Benzene finds that this opening wins.
    let position = Position::from_moves(7, 7, "g2").unwrap();
    let (board, table) = (Board::<1>::under(&position), ProofTable::new());
    let (mut analyst, budget) = (Analyst::new(&board, Network::fitted()), Budget::default());
    let root = Key { stones: analyst.fill(Stones::of(&position)).stones, mover: Player::Right };
    let (task, mut library) = (Task::new(root, &table, &budget, 1), Library::default());
    let proof = Worker::new(&task, 0, analyst, &mut library).run(u64::MAX).unwrap();
    assert_eq!(proof.unwrap().winner, Player::Left);
    assert!((table.keys().len() as u64) < task.analysed());
}

#[test]
fn fitting_lowers_every_loss() {
    let mut fitting = Fitting::new(None, 3);
    let lessons = fitting.gather(6, 50, 6000);
    let before = fitting.learn(&lessons, 500, 0.0);
    fitting.learn(&lessons, 2500, 0.006);
    let mut fitting = Fitting::new(Some(&fitting.weights()), 3);
    let after = fitting.learn(&lessons, 500, 0.0);
    assert!((0..3).all(|loss| after[loss] < before[loss]), "{before:?} {after:?}");
}
