//! Dead, captured and reversible cells, found in a player's graph.
//!
//! A cell is dead if its neighbours all touch each other: no path needs it. A
//! *killer* of a cell is a neighbour without which it would be dead. If every
//! cell of a set has a killer in the set, the opponent answers any move there
//! by killing it, and may as well own the set: it is captured. Both facts hold
//! however the other cells are filled. As the test looks through whole groups,
//! it finds every local pattern of its kind and some that span the board.

use grundy_core::Player;

use super::board::{Board, Stones};
use super::gains::Gains;
use super::graph::Graph;
use super::processor::accelerated;
use super::set::Set;

/// Cells that are of no use to a graph's player.
#[derive(Clone, Copy, Default)]
pub(super) struct Useless<const N: usize> {
    /// The dead and the captured cells.
    pub all: Set<N>,
    /// Those that the opponent must keep free to answer in.
    pub captured: Set<N>,
}

/// A position with its dead and captured cells filled in. It has the same
/// winner as the one it came from.
#[derive(Clone, Copy)]
pub(super) struct Filled<const N: usize> {
    pub stones: Stones<N>,
    pub captured: Stones<N>,
    pub winner: Option<Player>,
}

/// Scratch space for the tests.
pub(super) struct Inferior<const N: usize> {
    killers: Vec<Set<N>>,
    /// For each cell, those that a stone there may leave dead or with a killer.
    weakened: Vec<Set<N>>,
}

impl<const N: usize> Inferior<N> {
    pub fn new(board: &Board<N>) -> Self {
        let blank = vec![Set::EMPTY; board.size()];
        Self { killers: blank.clone(), weakened: blank }
    }

    pub fn fill(&mut self, board: &Board<N>, graph: &mut Graph<N>, stones: Stones<N>) -> Filled<N> {
        let mut filled = Filled { stones, captured: Stones::default(), winner: None };
        let mut player = Player::Left;
        for round in 0.. {
            graph.view(board, filled.stones, player);
            if graph.is_joined {
                filled.winner = Some(player);
                return filled;
            }
            let useless = self.all_useless(graph, graph.empty);
            player = player.opponent();
            filled.stones[player] |= useless.all;
            filled.captured[player] |= useless.captured;
            if useless.all.is_empty() && round > 0 {
                break;
            }
        }
        // One colour for all dead stones lets more positions meet in the table.
        filled.stones = board.without_dead_stones(filled.stones, Player::Left);
        filled
    }

    /// The part of a winning carrier that is left once the opponent has every
    /// other cell, and so whatever that makes useless.
    pub fn shrink(&mut self, winner: &Graph<N>, carrier: Set<N>) -> Set<N> {
        carrier - self.all_useless(winner, carrier).all
    }

    fn all_useless(&mut self, graph: &Graph<N>, alive: Set<N>) -> Useless<N> {
        accelerated::<N, _>(
            #[inline(always)]
            |_| self.useless(graph, alive, alive, None),
        )
    }

    /// For each empty cell, what the opponent of the graph's player gains there.
    pub fn find_gains(&mut self, graph: &Graph<N>, gains: &mut Vec<Gains<N>>) {
        gains.resize(graph.adjacent.len(), Gains::default());
        accelerated::<N, _>(
            #[inline(always)]
            |_| {
                self.weakened.fill(Set::EMPTY);
                for cell in graph.empty.cells() {
                    for weakener in weakeners(graph, cell).cells() {
                        self.weakened[weakener] |= Set::of(cell);
                    }
                }
                for cell in graph.empty.cells() {
                    gains[cell].clear();
                    let (alive, suspects) = (graph.empty - Set::of(cell), self.weakened[cell]);
                    if !suspects.is_empty() {
                        self.useless(graph, alive, suspects, Some(&mut gains[cell]));
                    }
                }
            },
        );
    }

    /// Adds the captured cells `held` to `gains`. Each needs a killer, which
    /// needs its own, until the chain closes.
    fn add_captured(&self, graph: &Graph<N>, held: Set<N>, gains: &mut Gains<N>) {
        let earlier = gains.all;
        for cell in held.cells() {
            let (mut chain, mut last) = (Set::of(cell), cell);
            while !self.killers[last].meets(chain) {
                let killers = self.killers[last] & held;
                let closing = killers.cells().find(|&killer| self.killers[killer].meets(chain));
                last = closing.or(killers.first()).expect("a held cell has a held killer");
                chain |= Set::of(last);
            }
            gains.add(cell, chain | gains.price(chain.gather(&graph.adjacent) & earlier));
        }
    }

    /// The useless cells of `alive`, looking outward from `suspects`.
    #[inline(always)]
    fn useless(
        &mut self,
        graph: &Graph<N>,
        mut alive: Set<N>,
        mut suspects: Set<N>,
        mut gains: Option<&mut Gains<N>>,
    ) -> Useless<N> {
        let at_first = alive;
        let (mut captured, mut examined, mut vulnerable) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
        loop {
            suspects &= alive;
            while let Some(cell) = suspects.pop() {
                examined |= Set::of(cell);
                match killers(graph, alive, cell) {
                    None => {
                        if let Some(gains) = &mut gains {
                            gains.add(cell, gains.price(graph.adjacent[cell]));
                        }
                        alive -= Set::of(cell);
                        suspects |= graph.adjacent[cell] & alive;
                    }
                    Some(killers) if killers.is_empty() => {}
                    Some(killers) => {
                        self.killers[cell] = killers;
                        vulnerable |= Set::of(cell);
                        suspects |= killers - examined;
                    }
                }
            }
            let mut held = vulnerable & alive;
            loop {
                let still_held = held.filter(|cell| self.killers[cell].meets(held));
                if still_held == held {
                    break;
                }
                held = still_held;
            }
            if held.is_empty() {
                return Useless { all: at_first - alive, captured };
            }
            if let Some(gains) = &mut gains {
                self.add_captured(graph, held, gains);
            }
            captured |= held;
            alive -= held;
            suspects = held.gather(&graph.adjacent);
        }
    }
}

/// The neighbours without which a cell may be dead or have a killer. All but two
/// of its neighbours must then touch, so the two include any that misses three.
#[inline(always)]
fn weakeners<const N: usize>(graph: &Graph<N>, cell: usize) -> Set<N> {
    let around = graph.adjacent[cell];
    if let Some(&edge) = graph.groups[..2].iter().find(|edge| edge.contains(cell)) {
        return if (around - edge).len() <= 2 { around - edge } else { Set::EMPTY };
    }
    let aloof = around.filter(|neighbour| (around - graph.linked[neighbour]).len() > 2);
    match aloof.len() {
        0 | 1 => around,
        2 if killers(graph, around - aloof, cell).is_none() => aloof,
        _ => Set::EMPTY,
    }
}

/// The cell's killers, or `None` if it is dead as it is.
#[inline(always)]
fn killers<const N: usize>(graph: &Graph<N>, alive: Set<N>, cell: usize) -> Option<Set<N>> {
    let around = graph.adjacent[cell] & alive;
    let only = |mut cells: Set<N>| {
        let first = cells.pop()?;
        Some(if cells.is_empty() { Set::of(first) } else { Set::EMPTY })
    };
    match (graph.groups[0].contains(cell), graph.groups[1].contains(cell)) {
        (true, true) => Some(Set::EMPTY),
        (true, false) => only(around - graph.groups[0]),
        (false, true) => only(around - graph.groups[1]),
        (false, false) => {
            // A killer is in every pair of neighbours that do not touch.
            let (mut killers, mut is_dead) = (around, true);
            for neighbour in around.cells() {
                if let Some(partner) = only(around - graph.linked[neighbour]) {
                    is_dead = false;
                    killers &= partner | Set::of(neighbour);
                    if killers.is_empty() {
                        break;
                    }
                }
            }
            (!is_dead).then_some(killers)
        }
    }
}

/// The cells of `alive` at which the graph's player can answer the opponent's
/// stone at `cell` and leave it dead, if no cell outside `alive` is of use:
/// those that touch all that it touches.
pub(super) fn reversers<const N: usize>(graph: &Graph<N>, alive: Set<N>, cell: usize) -> Set<N> {
    let mut answers = alive - Set::of(cell);
    let mut around = graph.adjacent[cell] & alive;
    for &edge in graph.groups[..2].iter().filter(|edge| edge.contains(cell)) {
        answers &= edge;
    }
    while let Some(neighbour) = around.pop().filter(|_| !answers.is_empty()) {
        answers &= graph.linked[neighbour];
    }
    answers
}
