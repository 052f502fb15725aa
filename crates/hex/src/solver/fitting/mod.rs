//! Fits the guide's weights to the solver's own searches. Only the example `fit_hex`
//! uses this.

mod descent;
mod lessons;

use fastrand::Rng;

use self::descent::Descent;
use self::lessons::Lesson;
use super::guide::network::{Network, UNIT};

/// So many lessons are prepared at a time, and each is then used so often.
const COURSE: usize = 50_000;
const REPEATS: usize = 4;
const BATCH: usize = 96;

pub struct Fitting {
    network: Network,
    random: Rng,
}

impl Fitting {
    /// Goes on from stored weights, or starts from random ones.
    pub fn new(weights: Option<&[u8]>, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut network = Network::from_bytes(weights.unwrap_or_default());
        if weights.is_none() {
            let weights = network.0.as_flattened_mut().as_flattened_mut();
            weights.fill_with(|| 0.25 * (random.f32() - 0.5));
        }
        Self { network, random }
    }

    /// The contents of `guide/weights.bin`.
    pub fn weights(&self) -> Vec<u8> {
        let weights = self.network.0.as_flattened().as_flattened();
        weights.iter().map(|weight| ((weight / UNIT).round() as i8).cast_unsigned()).collect()
    }

    /// Searches random positions, on boards with sides up to about `side`, that are
    /// expected to take up to `work` positions each, until `total` have been analysed.
    pub fn gather(&mut self, side: usize, work: u64, total: u64) -> Vec<Lesson> {
        let (mut found, mut analysed) = (Vec::new(), 0);
        while analysed < total {
            let rows = side - [0, 1, 1, 1, 1, 2, 2, 3][self.random.usize(..8)];
            let cols = rows + [0, 1, 1, 1, 1, 1, 1, 2][self.random.usize(..8)] - 1;
            let gather =
                if rows * cols <= 64 { lessons::gather::<1> } else { lessons::gather::<2> };
            analysed += gather((rows, cols), &self.network, work, &mut self.random, &mut found);
        }
        found
    }

    /// Learns from `count` of the lessons, at a `rate` that falls to nothing. Returns the
    /// losses for moves, winners and work, on the last lessons before they were learnt.
    pub fn learn(&mut self, lessons: &[Lesson], count: usize, rate: f32) -> [f32; 3] {
        let mut order: Vec<&Lesson> = lessons.iter().collect();
        self.random.shuffle(&mut order);
        let mut order: Vec<&Lesson> = order.into_iter().cycle().take(count).collect();
        let (mut descent, mut losses, mut done) = (Descent::new(&self.network), [0.0; 3], 0);
        for course in order.chunks_mut(COURSE) {
            let mut exercises = lessons::prepare(course, &self.network);
            for repeat in 0..REPEATS {
                self.random.shuffle(&mut exercises);
                for batch in exercises.chunks(BATCH) {
                    let left = 1.0 - done as f32 / (count * REPEATS) as f32;
                    descent.step(&mut self.network, batch, rate * left);
                    done += batch.len();
                }
                let mean = descent.take_losses();
                if repeat == 0 {
                    losses = mean;
                }
            }
        }
        losses
    }
}
