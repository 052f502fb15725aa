//! A graph network on the empty cells. In each layer a cell hears its neighbours
//! in either player's graph, and a summary of the whole board.
//!
//! Sums are made in one order and without fused instructions, so that every
//! processor gives the same numbers.

use std::sync::LazyLock;

use crate::solver::processor::accelerated;

pub const WIDTH: usize = 24;
pub const LAYERS: usize = 5;
/// Weights are stored as 8-bit multiples of this.
pub const UNIT: f32 = 1.0 / 64.0;
/// The slope of a unit below zero. Without one, half the units die while they are fitted.
pub const LEAK: f32 = 0.1;

pub type Row = [f32; WIDTH];
pub type Matrix = [Row; WIDTH];
pub const ZERO: Row = [0.0; WIDTH];

/// The places of the matrices. The input has three: for the two rows of a cell,
/// and for the board's. Each layer has three for a cell and its neighbours, and
/// three for the summary. The verdict has three for the summary and one for its
/// output; the first row of the last matrix scores moves.
pub const fn layer_at(layer: usize) -> usize {
    3 + 6 * layer
}
pub const VERDICT: usize = layer_at(LAYERS);
pub const SCORE: usize = VERDICT + 4;

#[derive(Clone)]
pub struct Network(pub Vec<Matrix>);

impl Network {
    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<Network> =
            LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));
        &FITTED
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut matrices = vec![[ZERO; WIDTH]; SCORE + 1];
        let weights = matrices.as_flattened_mut().as_flattened_mut();
        for (weight, &byte) in weights.iter_mut().zip(bytes) {
            *weight = f32::from(byte.cast_signed()) * UNIT;
        }
        Self(matrices)
    }
}

/// Each cell's neighbours, one list after another.
#[derive(Clone, Default)]
pub struct Neighbours {
    pub cells: Vec<u16>,
    pub counts: Vec<u16>,
}

impl Neighbours {
    /// Each list, with the weight that makes a mean of it.
    #[inline(always)]
    pub fn lists(&self) -> impl Iterator<Item = (&[u16], f32)> {
        let mut rest = &self.cells[..];
        self.counts.iter().map(move |&count| {
            let list;
            (list, rest) = rest.split_at(count.into());
            (list, 1.0 / f32::from(count.max(1)))
        })
    }
}

/// Cells are numbered from 0, and the mover's side comes first.
#[derive(Clone, Default)]
pub struct Input {
    pub cells: [Vec<Row>; 2],
    pub neighbours: [Neighbours; 2],
    pub board: Row,
}

/// The cells between two layers.
#[derive(Default)]
pub struct Stage {
    pub cells: Vec<Row>,
    /// The means of each cell's neighbours.
    pub heard: [Vec<Row>; 2],
    /// The mean and the maximum of the cells, and the board's input.
    pub summary: [Row; 3],
}

/// Every value of one evaluation.
#[derive(Default)]
pub struct Pass {
    pub stages: [Stage; LAYERS + 1],
    pub hidden: Row,
    pub verdict: [f32; 3],
}

impl Pass {
    pub fn run(&mut self, Network(matrices): &Network, input: &Input) {
        let count = input.cells[0].len();
        let first = &mut self.stages[0].cells;
        first.clear();
        first.resize(count, product(&[input.board], &matrices[2..]));
        add_products(first, &input.cells[0], &matrices[0]);
        add_products(first, &input.cells[1], &matrices[1]);
        first.as_flattened_mut().iter_mut().for_each(|value| *value = activate(*value));
        for layer in 0..LAYERS {
            let (before, after) = self.stages.split_at_mut(layer + 1);
            let (stage, next) = (&mut before[layer], &mut after[0].cells);
            let matrices = &matrices[layer_at(layer)..];
            stage.summarise(input);
            stage.listen(input);
            next.clear();
            next.resize(count, product(&stage.summary, &matrices[3..]));
            for (rows, matrix) in
                [&stage.cells, &stage.heard[0], &stage.heard[1]].iter().zip(matrices)
            {
                add_products(next, rows, matrix);
            }
            for (value, old) in next.as_flattened_mut().iter_mut().zip(stage.cells.as_flattened()) {
                *value = old + activate(*value);
            }
        }
        let last = &mut self.stages[LAYERS];
        last.summarise(input);
        self.hidden = product(&last.summary, &matrices[VERDICT..]).map(activate);
        let output = product(&[self.hidden], &matrices[VERDICT + 3..]);
        self.verdict = [output[0], output[1], output[2]];
    }

    pub fn score(&self, Network(matrices): &Network, cell: usize) -> f32 {
        self.stages[LAYERS].cells[cell].iter().zip(&matrices[SCORE][0]).map(|(a, b)| a * b).sum()
    }
}

impl Stage {
    fn summarise(&mut self, input: &Input) {
        self.summary = accelerated::<1, _>(
            #[inline(always)]
            |_| {
                let (mut mean, mut most, weight) = (ZERO, ZERO, 1.0 / self.cells.len() as f32);
                for row in &self.cells {
                    add_scaled(&mut mean, row, weight);
                    for lane in 0..WIDTH {
                        most[lane] = larger(most[lane], row[lane]);
                    }
                }
                [mean, most, input.board]
            },
        );
    }

    fn listen(&mut self, input: &Input) {
        accelerated::<1, _>(
            #[inline(always)]
            |_| {
                for (heard, neighbours) in self.heard.iter_mut().zip(&input.neighbours) {
                    heard.resize(self.cells.len(), ZERO);
                    for (heard, (list, weight)) in heard.iter_mut().zip(neighbours.lists()) {
                        let mut mean = ZERO;
                        for &cell in list {
                            add_scaled(&mut mean, &self.cells[usize::from(cell)], weight);
                        }
                        *heard = mean;
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn activate(value: f32) -> f32 {
    larger(value, LEAK * value)
}

/// Unlike `f32::max`, one instruction.
#[inline(always)]
fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

#[inline(always)]
pub fn add_scaled(sum: &mut Row, row: &Row, factor: f32) {
    for lane in 0..WIDTH {
        sum[lane] += factor * row[lane];
    }
}

/// The sum of each row times its matrix.
pub fn product(rows: &[Row], matrices: &[Matrix]) -> Row {
    let mut sum = [ZERO];
    rows.iter().zip(matrices).for_each(|(&row, matrix)| add_products(&mut sum, &[row], matrix));
    sum[0]
}

/// Adds each row times the matrix to its sum.
pub fn add_products(sums: &mut [Row], rows: &[Row], matrix: &Matrix) {
    accelerated::<1, _>(
        #[inline(always)]
        |_| {
            // Three sums at a time fill the registers.
            let ((sums, last_sums), (rows, last_rows)) = (sums.as_chunks_mut(), rows.as_chunks());
            for (sums, rows) in sums.iter_mut().zip(rows) {
                let ([mut a, mut b, mut c], [x, y, z]) = (*sums, rows);
                for (lane, weights) in matrix.iter().enumerate() {
                    add_scaled(&mut a, weights, x[lane]);
                    add_scaled(&mut b, weights, y[lane]);
                    add_scaled(&mut c, weights, z[lane]);
                }
                *sums = [a, b, c];
            }
            for (place, row) in last_sums.iter_mut().zip(last_rows) {
                let mut sum = *place;
                for (weights, &factor) in matrix.iter().zip(row) {
                    add_scaled(&mut sum, weights, factor);
                }
                *place = sum;
            }
        },
    );
}
