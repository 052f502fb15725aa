//! Shannon's evaluation: a player's graph as an electrical circuit between the
//! two edges. The cells that carry the most current matter most.

use std::array;

use crate::solver::carriers::Carriers;
use crate::solver::connections::Connections;
use crate::solver::graph::Graph;
use crate::solver::set::Set;

/// A trickle from every node to the ground keeps the equations solvable.
const LEAK: f32 = 1e-4;
/// Conductances, where two neighbouring cells have 1. They were tuned on 7 × 7.
const CONTACT: f32 = 2.0;
const CONNECTION: f32 = 3.0;
/// A factor for connections that need no further stone at either end.
const BETWEEN_GROUPS: f32 = 3.0;

const LANES: usize = 8;

#[derive(Default)]
pub(super) struct Circuit {
    /// Each cell's number among the unknown voltages. Inner groups follow the
    /// cells; the two edges come last.
    nodes: Vec<usize>,
    wires: Vec<(usize, usize, f32)>,
    matrix: Vec<f32>,
    voltages: Vec<f32>,
    currents: Vec<f32>,
    /// The current between the edges, at one volt.
    pub total: f32,
}

impl Circuit {
    /// The share of the current that passes through an empty cell.
    pub fn share(&self, cell: usize) -> f32 {
        self.currents[self.nodes[cell]] / (2.0 * self.total)
    }

    pub fn voltage(&self, cell: usize) -> f32 {
        self.voltages[self.nodes[cell]]
    }

    /// Virtual connections are further wires.
    #[inline(always)]
    pub fn solve<const N: usize>(
        &mut self,
        graph: &Graph<N>,
        neighbours: &[Set<N>],
        known: &Connections<N>,
    ) {
        self.nodes.resize(graph.adjacent.len(), 0);
        for (node, cell) in graph.empty.cells().enumerate() {
            self.nodes[cell] = node;
        }
        let (cells, groups) = (graph.empty.len(), graph.groups.len());
        let unknowns = cells + groups - 2;
        let node_of = |group: usize| if group < 2 { unknowns + group } else { cells + group - 2 };

        self.wires.clear();
        let (mut later, mut band) = (graph.empty, 0);
        while let Some(cell) = later.pop() {
            let node = self.nodes[cell];
            for neighbour in (neighbours[cell] & later).cells() {
                self.wires.push((node, self.nodes[neighbour], 1.0));
                band = band.max(self.nodes[neighbour] - node);
            }
        }
        let strength = |carriers: &Carriers<N>| CONNECTION / (1.0 + 0.1 * carriers.smallest as f32);
        for (group, &touched) in graph.groups.iter().enumerate() {
            let node = node_of(group);
            for cell in (known.reach[group] | touched).cells() {
                let wire = if touched.contains(cell) {
                    CONTACT
                } else {
                    strength(known.to_cell(group, cell))
                };
                self.wires.push((self.nodes[cell], node, wire));
            }
            for other in (0..group).filter(|&other| known.between(group, other).fulls.used != 0) {
                let wire = BETWEEN_GROUPS * strength(known.between(group, other));
                self.wires.push((node_of(other), node, wire));
            }
        }

        self.find_voltages(cells, unknowns, band);
        self.currents.clear();
        self.currents.resize(unknowns + 2, 0.0);
        for &(one, other, conductance) in &self.wires {
            let current = conductance * (self.voltages[one] - self.voltages[other]).abs();
            self.currents[one] += current;
            self.currents[other] += current;
        }
        self.total = self.currents[unknowns + 1].max(LEAK);
    }

    /// Kirchhoff's law at each node, with the first edge at one volt, solved by
    /// elimination in the upper triangle. Rows are whole vectors, and what lands
    /// below the diagonal is never used. No cell is wired to one more than `band` later.
    #[inline(always)]
    fn find_voltages(&mut self, cells: usize, unknowns: usize, band: usize) {
        // The column after the unknowns is the first edge's, and the next the second's.
        let vectors = (unknowns + 2).div_ceil(LANES);
        let width = vectors * LANES;
        self.matrix.clear();
        self.matrix.resize((unknowns + 2) * width, 0.0);
        for &(one, other, conductance) in &self.wires {
            let (low, high) = (one.min(other), one.max(other));
            self.matrix[low * width + low] += conductance;
            self.matrix[high * width + high] += conductance;
            self.matrix[low * width + high] -= conductance;
        }
        for pivot in 0..unknowns {
            let (above, below) = self.matrix.split_at_mut((pivot + 1) * width);
            let row = &above[pivot * width..];
            let scale = (row[pivot] + LEAK).recip();
            for nodes in [pivot + 1..cells.min(pivot + 1 + band), cells.max(pivot + 1)..unknowns] {
                let first = nodes.start / LANES;
                let sources = &row.as_chunks::<LANES>().0[first..];
                for node in nodes {
                    let factor = row[node] * scale;
                    let targets = below[(node - pivot - 1) * width..].as_chunks_mut::<LANES>().0;
                    for (target, source) in targets[first..].iter_mut().zip(sources) {
                        *target = array::from_fn(|lane| target[lane] - factor * source[lane]);
                    }
                }
            }
        }
        self.voltages.clear();
        self.voltages.resize(width, 0.0);
        self.voltages[unknowns] = 1.0;
        for node in (0..unknowns).rev() {
            let row = &self.matrix[node * width..][..width];
            let mut pulls = [0.0; LANES];
            for (entries, voltages) in
                row.as_chunks::<LANES>().0.iter().zip(self.voltages.as_chunks::<LANES>().0)
            {
                pulls = array::from_fn(|lane| pulls[lane] + entries[lane] * voltages[lane]);
            }
            self.voltages[node] = -pulls.iter().sum::<f32>() / (row[node] + LEAK);
        }
    }
}
