//! Finds where a finite sequence seems to start repeating.
//!
//! Read backwards, a sequence that ends by repeating has a long border: a
//! beginning that occurs again. The longest border gives the description with
//! the least preperiod plus period, in linear time.

use grundy_kernel::Repeat;

/// The shortest description of `sequence`, however little bears it out.
pub fn shortest<T: PartialEq>(sequence: &[T]) -> Repeat {
    let backwards = |at: usize| &sequence[sequence.len() - 1 - at];
    let mut borders = vec![0; sequence.len()];
    let (mut longest, mut length) = (0, sequence.len());
    for at in 1..sequence.len() {
        let mut border = borders[at - 1];
        while border > 0 && backwards(at) != backwards(border) {
            border = borders[border - 1];
        }
        borders[at] = border + usize::from(backwards(at) == backwards(border));
        if borders[at] > longest {
            (longest, length) = (borders[at], at + 1);
        }
    }
    Repeat { preperiod: sequence.len() - length, period: (length - longest).max(1) }
}

/// The shortest description, if it is seen twice and foretells at least a
/// third of the sequence.
pub fn convincing<T: PartialEq>(sequence: &[T]) -> Option<Repeat> {
    let repeat = shortest(sequence);
    let foretold = sequence.len().checked_sub(repeat.end())?;
    (foretold >= repeat.period && 3 * foretold >= sequence.len()).then_some(repeat)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_description_is_found_from_a_long_sample_or_a_loose_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let loose = Repeat { preperiod: random.usize(0..6), period: random.usize(1..9) };
            let entries: Vec<bool> = (0..loose.end()).map(|_| random.bool()).collect();
            let long: Vec<bool> = (0..80).map(|at| entries[loose.fold(at)]).collect();
            let fits = |repeat: &Repeat| (0..80).all(|at| long[at] == long[repeat.fold(at)]);
            let mut all =
                (1..9).flat_map(|period| (0..6).map(move |preperiod| Repeat { preperiod, period }));
            let plain = all.find(fits);
            assert_eq!(convincing(&long), plain);
            assert_eq!(Some(loose.least(&entries)), plain);
        }
    }
}
