//! One game's values so far, which can be added to, saved and resumed.

use std::path::Path;

use grundy_core::{Budget, Checkpoint, Error, Result};
use pulp::Arch;

use crate::plain::Plain;
use crate::sieve::Sieve;
use crate::{Code, Period, period};

/// A rare heap's size is held in 32 bits.
const MOST_HEAPS: usize = u32::MAX as usize;
/// So many values are worked out between two looks at the budget, or else copied.
const SIEVED_AT_ONCE: usize = 256;
const COPIED_AT_ONCE: usize = 1 << 22;

pub struct Heaps {
    code: Code,
    values: Vec<u16>,
    plain: Plain,
    sieve: Option<Sieve>,
    period: Option<Period>,
    /// How many values there were when a period was last looked for.
    looked_at: usize,
    /// Its body is the values, as little-endian 16-bit numbers.
    checkpoint: Option<Checkpoint>,
}

impl Heaps {
    pub fn new(code: Code) -> Self {
        Self {
            code,
            values: vec![0],
            plain: Plain::default(),
            sieve: None,
            period: None,
            looked_at: 0,
            checkpoint: None,
        }
    }

    /// Keeps the values in the file at `path`, and resumes from it if it exists. One
    /// that is damaged, or is another game's, is refused and left as it is.
    pub fn keep_checkpoint(&mut self, path: &Path) -> Result<()> {
        let (checkpoint, body) = Checkpoint::open(path, &format!("the values of {}", self.code))?;
        if let Some(body) = &body {
            let ([[0, 0], ..], []) = body.as_chunks() else { return Err(checkpoint.damaged()) };
            let values = body.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
            *self = Self { values, ..Self::new(self.code.clone()) };
        }
        self.checkpoint = Some(checkpoint);
        if body.is_none() { self.save() } else { Ok(()) }
    }

    pub fn code(&self) -> &Code {
        &self.code
    }

    /// The period, if it has been proved on the way.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Those of the heaps 0, 1, 2, …
    pub fn values(&self) -> &[u16] {
        &self.values
    }

    pub fn into_values(self) -> Vec<u16> {
        self.values
    }

    /// Works out the values of the heaps below `end`. At a limit, those so far are kept.
    pub fn extend(&mut self, end: usize, budget: &Budget) -> Result<()> {
        self.reserve(end, budget)?;
        self.saving(|heaps| {
            while heaps.values.len() < end {
                let next_look = heaps.looked_at + heaps.looked_at / 2 + 256;
                if heaps.values.len() >= next_look && heaps.period.is_none() {
                    heaps.look_for_period();
                } else {
                    heaps.grow(
                        if heaps.period.is_some() { end } else { end.min(next_look) },
                        budget,
                    )?;
                }
            }
            Ok(())
        })
    }

    /// Works until the period is proved; `None` if that takes more than `most` heaps,
    /// or the theorem does not cover the game.
    pub fn find_period(&mut self, most: usize, budget: &Budget) -> Result<Option<Period>> {
        self.saving(|heaps| {
            while heaps.code.is_octal() {
                heaps.look_for_period();
                let length = heaps.values.len();
                if heaps.period.is_some() || length >= most {
                    return Ok(heaps.period);
                }
                let end = most.min(length + length / 8 + 256);
                heaps.reserve(end, budget)?;
                heaps.grow(end, budget)?;
            }
            Ok(None)
        })
    }

    fn look_for_period(&mut self) {
        self.looked_at = self.values.len();
        if self.code.is_octal() && self.period.is_none() {
            self.period = period::proved(&self.values, self.code.most_taken());
        }
    }

    fn saving<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (before, result) = (self.values.len(), work(self));
        if self.values.len() > before {
            self.save()?;
        }
        result
    }

    fn save(&mut self) -> Result<()> {
        let Some(checkpoint) = &mut self.checkpoint else { return Ok(()) };
        let bytes =
            |chunk: &[u16]| chunk.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
        checkpoint.save(|put| self.values.chunks(1 << 15).try_for_each(|chunk| put(&bytes(chunk))))
    }

    fn reserve(&mut self, end: usize, budget: &Budget) -> Result<()> {
        if end > MOST_HEAPS {
            return Err(Error::unsettled(format!(
                "the values of at most {MOST_HEAPS} heaps are worked out"
            )));
        }
        let more = end.saturating_sub(self.values.len());
        budget.ensure_room(more * size_of::<u16>())?;
        self.values.reserve_exact(more);
        Ok(())
    }

    fn grow(&mut self, end: usize, budget: &Budget) -> Result<()> {
        while self.values.len() < end {
            budget.check()?;
            let (code, values) = (&self.code, &mut self.values);
            let size = values.len();
            if let Some(Period { preperiod, period, .. }) = self.period {
                let start = preperiod + (size - preperiod) % period;
                values.extend_from_within(start..size.min(start + COPIED_AT_ONCE.min(end - size)));
            } else if size < Sieve::first_heap(code) || code.leaves_three() {
                budget.report(|| format!("{size} heaps"));
                values.push(self.plain.next(code, values, budget)?);
            } else {
                let sieve = self.sieve.get_or_insert_with(|| Sieve::new(Arch::new(), code, values));
                budget
                    .report(|| format!("{size} heaps, {} of them rare", sieve.rare_count(values)));
                sieve.run(values, end.min(size + SIEVED_AT_ONCE), budget.threads())?;
            }
            if self.checkpoint.as_ref().is_some_and(|kept| kept.time_left().is_zero()) {
                self.save()?;
            }
        }
        Ok(())
    }
}
