//! A sequence that ends by going round.

use num_integer::Integer;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Lasso {
    pub items: Vec<u32>,
    /// After the last item, it goes on from here.
    pub start: usize,
}

impl Lasso {
    #[inline]
    pub fn at(&self, index: usize) -> u32 {
        match self.items.get(index) {
            Some(&item) => item,
            None => self.items[self.start + (index - self.start) % self.period()],
        }
    }

    fn period(&self) -> usize {
        self.items.len() - self.start
    }

    /// From where, and with what period, all of `lassos` repeat together.
    pub fn together<'a>(lassos: impl IntoIterator<Item = &'a Self>) -> (usize, usize) {
        lassos.into_iter().fold((0, 1), |(start, period), it| {
            (start.max(it.start), period.saturating_mul(it.period() / period.gcd(&it.period())))
        })
    }

    /// The one way to write the same sequence with the fewest items.
    pub fn shortest(mut self) -> Self {
        let repeat = grundy_kernel::Repeat { preperiod: self.start, period: self.period() };
        let least = repeat.least(&self.items);
        self.items.truncate(least.end());
        Self { items: self.items, start: least.preperiod }
    }
}
