//! Gradient descent on the network's weights, by back-propagation and Adam.

use std::array;

use crate::solver::guide::network::{
    Input, LAYERS, LEAK, Matrix, Network, Pass, Row, SCORE, Stage, VERDICT, WIDTH, ZERO,
    add_products, add_scaled, layer_at, product,
};
use crate::solver::processor::accelerated;

/// How much an error in the logarithm of the work counts.
const WORK_WEIGHT: f32 = 0.5;

/// A win counts by this power of its expected work over its real work.
const THRIFT: f32 = 0.6;

pub(super) struct Exercise {
    pub input: Input,
    /// Each move's number in the input, and its merit.
    pub moves: Vec<(usize, f32)>,
    pub chance: f32,
    pub log_work: f32,
    pub weight: f32,
}

pub(super) struct Descent {
    pass: Pass,
    transposed: Vec<Matrix>,
    gradient: Vec<Matrix>,
    /// For each weight, the running means of its gradient and of the square.
    moments: Vec<(f32, f32)>,
    steps: i32,
    losses: [f32; 3],
    weight: f32,
}

impl Descent {
    pub fn new(Network(matrices): &Network) -> Self {
        Self {
            pass: Pass::default(),
            transposed: matrices.clone(),
            gradient: vec![[ZERO; WIDTH]; matrices.len()],
            moments: vec![(0.0, 0.0); matrices.len() * WIDTH * WIDTH],
            steps: 0,
            losses: [0.0; 3],
            weight: 0.0,
        }
    }

    /// The mean losses since the last call.
    pub fn take_losses(&mut self) -> [f32; 3] {
        let weight = std::mem::take(&mut self.weight);
        std::mem::take(&mut self.losses).map(|loss| loss / weight)
    }

    pub fn step(&mut self, network: &mut Network, batch: &[Exercise], rate: f32) {
        for (transposed, matrix) in self.transposed.iter_mut().zip(&network.0) {
            *transposed = array::from_fn(|row| array::from_fn(|col| matrix[col][row]));
        }
        for exercise in batch {
            self.pass.run(network, &exercise.input);
            let slopes = self.judge(network, exercise);
            accelerated::<1, _>(
                #[inline(always)]
                |_| self.propagate(&exercise.input, slopes),
            );
        }
        self.steps += 1;
        // The means start at 0, and the first steps are short.
        let rate = rate * (1.0 - 0.99_f32.powi(self.steps)).powf(1.5);
        let weights = network.0.as_flattened_mut().as_flattened_mut().iter_mut();
        let slopes = self.gradient.as_flattened_mut().as_flattened_mut();
        for ((weight, slope), (mean, square)) in weights.zip(slopes).zip(&mut self.moments) {
            // The small term keeps the means from becoming subnormal, which is slow.
            let slope = std::mem::take(slope) + 1e-12;
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-4) + 0.02 * *weight);
        }
    }

    /// Adds up the losses, and returns their slopes at the last stage's cells.
    fn judge(&mut self, network: &Network, exercise: &Exercise) -> Vec<Row> {
        let (pass, weight) = (&self.pass, exercise.weight);
        let last = &pass.stages[LAYERS];
        let mut slopes = vec![ZERO; last.cells.len()];
        self.weight += weight;

        let merits: f32 = exercise.moves.iter().map(|&(_, merit)| merit).sum();
        if merits > 0.0 {
            // A win that was cheaper than expected is more worth copying.
            let saving = (pass.verdict[1] - merits.ln()).clamp(-2.0, 2.0);
            let weight =
                if exercise.chance == 1.0 { weight * (THRIFT * saving).exp() } else { weight };
            let scores = Vec::from_iter(exercise.moves.iter().map(|at| pass.score(network, at.0)));
            let best = scores.iter().copied().fold(f32::MIN, f32::max);
            let total = best + scores.iter().map(|score| (score - best).exp()).sum::<f32>().ln();
            for (&(cell, merit), score) in exercise.moves.iter().zip(scores) {
                self.losses[0] += exercise.weight * merit / merits * (total - score);
                let slope = weight * ((score - total).max(-20.0).exp() - merit / merits);
                add_scaled(&mut slopes[cell], &network.0[SCORE][0], slope);
                add_scaled(&mut self.gradient[SCORE][0], &last.cells[cell], slope);
            }
        }

        let (mut output, place) = (ZERO, if exercise.chance > 0.5 { 1 } else { 2 });
        let chance = 1.0 / (1.0 + (-pass.verdict[0].clamp(-15.0, 15.0)).exp());
        let is_proved = exercise.chance == 0.0 || exercise.chance == 1.0;
        let error = if is_proved { pass.verdict[place] - exercise.log_work } else { 0.0 };
        self.losses[1] -= weight
            * (exercise.chance * chance.ln() + (1.0 - exercise.chance) * (1.0 - chance).ln());
        self.losses[2] += weight * error * error;
        output[0] = weight * (chance - exercise.chance);
        output[place] = weight * WORK_WEIGHT * error.clamp(-2.0, 2.0);
        add_outer(&mut self.gradient[VERDICT + 3], &[pass.hidden], &[output]);
        let hidden = product(&[output], &self.transposed[VERDICT + 3..]);
        let hidden = through_units(&[hidden], &[pass.hidden], &[ZERO])[0];
        let (gradient, transposed) = (&mut self.gradient[VERDICT..], &self.transposed[VERDICT..]);
        through_summary(last, hidden, gradient, transposed, &mut slopes);
        slopes
    }

    #[inline(always)]
    fn propagate(&mut self, input: &Input, mut slopes: Vec<Row>) {
        for layer in (0..LAYERS).rev() {
            let (stage, next) = (&self.pass.stages[layer], &self.pass.stages[layer + 1]);
            let gradient = &mut self.gradient[layer_at(layer)..];
            let transposed = &self.transposed[layer_at(layer)..];
            let inner = through_units(&slopes, &next.cells, &stage.cells);
            add_outer(&mut gradient[0], &stage.cells, &inner);
            add_products(&mut slopes, &inner, &transposed[0]);
            for side in 0..2 {
                add_outer(&mut gradient[1 + side], &stage.heard[side], &inner);
                let mut heard = vec![ZERO; inner.len()];
                add_products(&mut heard, &inner, &transposed[1 + side]);
                for (heard, (list, weight)) in heard.iter().zip(input.neighbours[side].lists()) {
                    for &cell in list {
                        add_scaled(&mut slopes[usize::from(cell)], heard, weight);
                    }
                }
            }
            through_summary(stage, sum(&inner), &mut gradient[3..], &transposed[3..], &mut slopes);
        }
        let inner = through_units(&slopes, &self.pass.stages[0].cells, &vec![ZERO; slopes.len()]);
        add_outer(&mut self.gradient[0], &input.cells[0], &inner);
        add_outer(&mut self.gradient[1], &input.cells[1], &inner);
        add_outer(&mut self.gradient[2], &[input.board], &[sum(&inner)]);
    }
}

/// Passes a slope back through the three matrices that read a stage's summary.
#[inline(always)]
fn through_summary(
    stage: &Stage,
    slope: Row,
    gradient: &mut [Matrix],
    transposed: &[Matrix],
    slopes: &mut [Row],
) {
    for (gradient, &row) in gradient.iter_mut().zip(&stage.summary) {
        add_outer(gradient, &[row], &[slope]);
    }
    let (mean, mut most) = (product(&[slope], transposed), product(&[slope], &transposed[1..]));
    let weight = 1.0 / slopes.len() as f32;
    for (slope, cell) in slopes.iter_mut().zip(&stage.cells) {
        for lane in 0..WIDTH {
            let share = if cell[lane] == stage.summary[1][lane] { most[lane] } else { 0.0 };
            most[lane] -= share;
            slope[lane] += share + weight * mean[lane];
        }
    }
}

/// Passes slopes back through the units that raised or lowered `floors` to `values`.
#[inline(always)]
fn through_units(slopes: &[Row], values: &[Row], floors: &[Row]) -> Vec<Row> {
    let mut kept = slopes.to_vec();
    let pairs = values.as_flattened().iter().zip(floors.as_flattened());
    for (slope, (value, floor)) in kept.as_flattened_mut().iter_mut().zip(pairs) {
        *slope = if value > floor { *slope } else { LEAK * *slope };
    }
    kept
}

fn sum(rows: &[Row]) -> Row {
    let mut sum = ZERO;
    rows.iter().for_each(|row| add_scaled(&mut sum, row, 1.0));
    sum
}

/// Adds the outer product of each input with its slope.
fn add_outer(gradient: &mut Matrix, inputs: &[Row], slopes: &[Row]) {
    accelerated::<1, _>(
        #[inline(always)]
        |_| {
            for (third, sums) in gradient.as_chunks_mut().0.iter_mut().enumerate() {
                let [mut a, mut b, mut c] = *sums;
                for (input, slope) in inputs.iter().zip(slopes) {
                    add_scaled(&mut a, slope, input[3 * third]);
                    add_scaled(&mut b, slope, input[3 * third + 1]);
                    add_scaled(&mut c, slope, input[3 * third + 2]);
                }
                *sums = [a, b, c];
            }
        },
    );
}
