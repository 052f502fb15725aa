//! Values by their definition: for small heaps, and for hexadecimal games, in which a
//! move may leave three heaps.

use grundy_core::{Budget, Error, Result};

use crate::Code;

#[derive(Default)]
pub struct Plain {
    /// For each total, the different xors of two heaps that add up to it.
    pairs: Vec<Vec<u16>>,
}

impl Plain {
    pub fn next(&mut self, code: &Code, values: &[u16], budget: &Budget) -> Result<u16> {
        // A power of two above every value is above every xor.
        let width = usize::from(values.iter().fold(0, |all, value| all | value)) + 1;
        let (size, mut is_reached) = (values.len(), vec![false; width.next_power_of_two()]);
        while self.pairs.len() < size && code.leaves_three() {
            budget.check()?;
            let total = self.pairs.len();
            let mut xors: Vec<u16> =
                (1..=total / 2).map(|small| values[small] ^ values[total - small]).collect();
            xors.retain(|&xor| !std::mem::replace(&mut is_reached[usize::from(xor)], true));
            is_reached.fill(false);
            xors.shrink_to_fit();
            self.pairs.push(xors);
        }
        let totals =
            |parts| code.amounts(parts).into_iter().filter_map(|taken| size.checked_sub(taken));
        let mut mark = |value: u16| is_reached[usize::from(value)] = true;
        totals(0).filter(|&total| total == 0).for_each(|_| mark(0));
        totals(1).filter(|&total| total > 0).for_each(|total| mark(values[total]));
        for total in totals(2) {
            (1..=code.half(total)).for_each(|small| mark(values[small] ^ values[total - small]));
        }
        for total in totals(3) {
            for (small, value) in (1..=total / 3).zip(&values[1..]) {
                self.pairs[total - small].iter().for_each(|xor| mark(xor ^ value));
            }
        }
        narrow(is_reached.iter().take_while(|&&is_reached| is_reached).count(), size)
    }
}

pub fn narrow(value: usize, size: usize) -> Result<u16> {
    u16::try_from(value)
        .map_err(|_| Error::unsettled(format!("the value of heap {size} is above {}", u16::MAX)))
}
