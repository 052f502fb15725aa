//! What the network is told: a row of numbers for each player at each empty cell,
//! and one for the whole board. Most lie between 0 and 1.

use super::circuit::Circuit;
use super::network::{Input, Neighbours, Row, ZERO};
use crate::solver::board::Board;
use crate::solver::connections::Connections;
use crate::solver::graph::Graph;
use crate::solver::processor::{Processor, accelerated};
use crate::solver::set::Set;

/// All that is known of one player's chances to connect.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Side<'a, const N: usize> {
    pub graph: &'a Graph<N>,
    pub connections: &'a Connections<N>,
}

/// A row begins with this many numbers about each edge.
const PER_EDGE: usize = 6;

#[derive(Default)]
pub(in crate::solver) struct Features {
    pub input: Input,
    /// The cells that meet all the opponent's threats, each with its number in the input.
    pub moves: Vec<(usize, usize)>,
    numbers: Vec<u16>,
    circuit: Circuit,
}

/// 1 for nothing, falling towards 0.
#[inline(always)]
fn fewness(count: usize) -> f32 {
    4.0 / (4.0 + count as u32 as f32)
}

#[inline(always)]
fn flag(is_set: bool) -> f32 {
    f32::from(u8::from(is_set))
}

impl Features {
    pub fn read<const N: usize>(&mut self, board: &Board<N>, sides: [Side<N>; 2]) {
        let empty = sides[0].graph.empty;
        self.numbers.resize(board.size(), 0);
        for (number, cell) in empty.cells().enumerate() {
            self.numbers[cell] = number as u16;
        }
        self.input.board = ZERO;
        accelerated::<N, _>(
            #[inline(always)]
            |cpu| {
                for (player, side) in sides.into_iter().enumerate() {
                    self.read_side(cpu, board, player, side);
                }
                self.read_threats(board, sides[1]);
            },
        );
    }

    #[inline(always)]
    fn read_side<const N: usize>(
        &mut self,
        cpu: Processor,
        board: &Board<N>,
        player: usize,
        side: Side<N>,
    ) {
        let Side { graph, connections } = side;
        let (numbers, rows) = (&self.numbers, &mut self.input.cells[player]);
        rows.clear();
        rows.resize(graph.empty.len(), ZERO);
        list_neighbours(graph, numbers, &mut self.input.neighbours[player]);

        // The edge that reaches more cells comes first, so a half turn changes little.
        let near = usize::from(connections.reach[1].len() > connections.reach[0].len());
        let whole = &mut self.input.board[8 * player..][..8];
        for (place, edge) in [near, 1 - near].into_iter().enumerate() {
            read_edge(side, edge, numbers, rows, PER_EDGE * place);
            whole[place] = connections.reach[edge].len() as f32 / rows.len() as f32;
        }

        // Where a stone would join two groups, and where it would cut into their connection.
        let (mut joins, mut cuts) = ([Set::EMPTY; 2], Set::EMPTY);
        for group in 2..graph.groups.len() {
            for other in 0..group {
                let pair = connections.between(other, group);
                if pair.fulls.used == 0 {
                    joins[usize::from(other < 2)] |= pair.keys;
                } else {
                    cuts |= pair.fulls.shared;
                }
            }
        }
        self.circuit.solve(graph, &board.neighbours, connections);
        whole[2] = 0.5 * self.circuit.total.ln().max(-4.0);
        whole[3] = 1.0 - fewness(graph.groups.len() - 2);
        let mut shortest = 0.0;
        for (row, cell) in rows.iter_mut().zip(graph.empty.cells()) {
            let follow_up = must_play_after(cpu, connections, cell);
            let (share, voltage) = (self.circuit.share(cell), self.circuit.voltage(cell) - 0.5);
            // The harmonic mean of the two nearnesses, which falls with the sum of the distances.
            let way = row[0] * row[PER_EDGE] / (row[0] + row[PER_EDGE] + 1e-6) * 2.0;
            shortest = way.max(shortest);
            row[2 * PER_EDGE..][..10].copy_from_slice(&[
                way,
                2.0 * share,
                if near == 0 { 2.0 * voltage } else { -2.0 * voltage },
                1.0 - fewness(connections.gains[cell].all.len()),
                2.0 - 2.0 * fewness(graph.adjacent[cell].len()),
                flag(joins[0].contains(cell)),
                flag(joins[1].contains(cell)),
                flag(cuts.contains(cell)),
                flag(follow_up != Set::ALL),
                flag(follow_up != Set::ALL) * 2.0 * fewness(follow_up.len()),
            ]);
        }
        whole[4] = 2.0 * shortest;
        for row in rows {
            row[2 * PER_EDGE] /= shortest + 1e-6;
        }
    }

    /// Fills the last two places of both rows, and the last third of the board's.
    #[inline(always)]
    fn read_threats<const N: usize>(&mut self, board: &Board<N>, opponent: Side<N>) {
        let (empty, threats) = (opponent.graph.empty, &opponent.connections.threats);
        let (mut shared, mut keys, mut smallest) = (empty, Set::<N>::EMPTY, empty);
        for threat in threats {
            shared &= threat.carrier;
            keys |= Set::of(threat.key);
            if threat.carrier.len() < smallest.len() {
                smallest = threat.carrier;
            }
        }
        self.moves.clear();
        for (number, cell) in empty.cells().enumerate() {
            let is_move = shared.contains(cell);
            if is_move {
                self.moves.push((cell, number));
            }
            let room = (board.neighbours[cell] & empty).len() as f32 / 6.0;
            self.input.cells[0][number][22..].copy_from_slice(&[flag(is_move), room]);
            let threatened = [flag(keys.contains(cell)), flag(smallest.contains(cell))];
            self.input.cells[1][number][22..].copy_from_slice(&threatened);
        }
        let size = |cells: Set<N>| 0.5 * (cells.len() as f32).ln() - 1.0;
        self.input.board[16..22].copy_from_slice(&[
            1.0,
            flag(threats.is_empty()),
            fewness(threats.len()),
            size(empty),
            size(shared),
            size(smallest),
        ]);
    }
}

#[inline(always)]
fn list_neighbours<const N: usize>(graph: &Graph<N>, numbers: &[u16], lists: &mut Neighbours) {
    lists.cells.clear();
    lists.counts.clear();
    for cell in graph.empty.cells() {
        lists.counts.push(graph.adjacent[cell].len() as u16);
        for neighbour in graph.adjacent[cell].cells() {
            lists.cells.push(numbers[neighbour]);
        }
    }
}

/// Fills `PER_EDGE` places of each row, from `at` on.
#[inline(always)]
fn read_edge<const N: usize>(
    side: Side<N>,
    edge: usize,
    numbers: &[u16],
    rows: &mut [Row],
    at: usize,
) {
    let Side { graph, connections } = side;
    // Van Rijswijck's two-distance: a cell is one further than its second nearest neighbour.
    let (mut once, mut twice, mut reached) = (Set::EMPTY, graph.groups[edge], Set::EMPTY);
    for distance in 0.. {
        let ring = twice - reached;
        if ring.is_empty() {
            break;
        }
        for cell in ring.cells() {
            rows[usize::from(numbers[cell])][at] = fewness(distance);
            twice |= once & graph.adjacent[cell];
            once |= graph.adjacent[cell];
        }
        reached |= ring;
    }
    for (row, cell) in rows.iter_mut().zip(graph.empty.cells()) {
        let pair = connections.to_cell(edge, cell);
        let (has_full, has_semi) = (flag(pair.fulls.used != 0), flag(pair.semis.used != 0));
        row[at + 1] = has_full * (0.5 + fewness(pair.smallest as usize));
        row[at + 2] = has_full * fewness(pair.fulls.shared.len());
        row[at + 3] = has_semi * 2.0 * fewness(pair.semis.shared.len());
        row[at + 4] = 1.0 - fewness(pair.semis.len() as usize);
    }
    // How many cells a stone here would cut off from the edge.
    for cell in (connections.reach[edge] - graph.groups[edge]).cells() {
        for needed in connections.to_cell(edge, cell).fulls.shared.cells() {
            rows[usize::from(numbers[needed])][at + 5] += 0.125;
        }
    }
}

/// About the cells that would meet all the threats after a stone at `cell`; `Set::ALL`
/// if no threat is in sight.
#[inline(always)]
fn must_play_after<const N: usize>(
    cpu: Processor,
    connections: &Connections<N>,
    cell: usize,
) -> Set<N> {
    let mut shared = Set::ALL;
    for edge in 0..2 {
        let fulls = &connections.to_cell(edge, cell).fulls;
        let semis = &connections.to_cell(1 - edge, cell).semis;
        if fulls.used != 0 {
            for semi in semis.sets(semis.avoiding(cpu, fulls.shared - connections.gains[cell].all))
            {
                shared &= semi | fulls.shared;
            }
        }
    }
    shared
}
