//! Impartial games in misère play, where whoever cannot move wins.
//!
//! Far fewer games are equal here than in normal play: `*2 + *2` is not 0. But each has
//! one simplest form, which is stored once, so equal games have equal ids.
//!
//! ```
//! use grundy_core::Budget;
//! use grundy_values::{MisereForm, MisereForms};
//!
//! let (mut forms, budget) = (MisereForms::default(), Budget::default());
//! let two = MisereForm::heap(&2u8.into())?;
//! let sum = forms.add(two, two, &budget)?;
//! assert_eq!(forms.text(sum, &budget)?, "*[3,2]");
//! assert_eq!(forms.genus(sum, &budget)?.to_string(), "0^0");
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod genus;
mod print;

use std::hash::BuildHasher;

use grundy_core::{Budget, Error, Meter, Outcome, Result, deeper};
use hashbrown::HashTable;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::arena::{ensure_room_to_grow, full};
pub use genus::Genus;

/// Lower ids are nim heaps of that size, and need no memory.
const FIRST_STORED: u32 = 1 << 31;

/// An impartial game up to misère equality. It has meaning only in the [`MisereForms`] that
/// made it. Its id is above those of its options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MisereForm(u32);

impl MisereForm {
    /// The game without moves.
    pub const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    /// A nim heap.
    pub fn heap(size: &BigUint) -> Result<Self> {
        size.to_u32().filter(|&size| size < FIRST_STORED).map(Self).ok_or_else(|| {
            Error::unsettled("a nim heap in a misère form must be smaller than 2^31")
        })
    }

    /// Its size, if it is a nim heap.
    pub fn as_heap(self) -> Option<u32> {
        (self.0 < FIRST_STORED).then_some(self.0)
    }
}

/// A simplest form that is not a nim heap.
struct Stored {
    /// In the order of their ids.
    options: Box<[MisereForm]>,
    birthday: u32,
    first_wins: bool,
}

/// The forms met so far, with their sums. An operation that stops at a limit leaves them sound.
#[derive(Default)]
pub struct MisereForms {
    stored: Vec<Stored>,
    by_options: HashTable<u32>,
    sums: FxHashMap<(MisereForm, MisereForm), MisereForm>,
}

impl MisereForms {
    fn stored(&self, form: MisereForm) -> Option<&Stored> {
        form.0.checked_sub(FIRST_STORED).map(|index| &self.stored[index as usize])
    }

    pub fn option_count(&self, form: MisereForm) -> usize {
        self.stored(form).map_or(form.0 as usize, |stored| stored.options.len())
    }

    fn option(&self, form: MisereForm, index: usize) -> MisereForm {
        self.stored(form).map_or(MisereForm(index as u32), |stored| stored.options[index])
    }

    pub fn options(&self, form: MisereForm) -> impl Iterator<Item = MisereForm> {
        (0..self.option_count(form)).map(move |index| self.option(form, index))
    }

    fn has_option(&self, form: MisereForm, option: MisereForm) -> bool {
        self.stored(form).map_or(option < form, |it| it.options.binary_search(&option).is_ok())
    }

    pub fn birthday(&self, form: MisereForm) -> u32 {
        self.stored(form).map_or(form.0, |stored| stored.birthday)
    }

    fn first_wins(&self, form: MisereForm) -> bool {
        self.stored(form).map_or(form != MisereForm::ONE, |stored| stored.first_wins)
    }

    pub fn outcome(&self, form: MisereForm) -> Outcome {
        if self.first_wins(form) { Outcome::Next } else { Outcome::Previous }
    }

    /// The simplest form of the game that has these options.
    pub fn from_options(
        &mut self,
        options: Vec<MisereForm>,
        budget: &Budget,
    ) -> Result<MisereForm> {
        self.simplified(options, &mut budget.meter())
    }

    fn simplified(
        &mut self,
        mut options: Vec<MisereForm>,
        meter: &mut Meter,
    ) -> Result<MisereForm> {
        options.sort_unstable();
        options.dedup();
        let Some(&latest) = options.iter().max_by_key(|&&option| self.birthday(option)) else {
            return Ok(MisereForm::ZERO);
        };
        if options.last().is_some_and(|last| last.0 as usize + 1 == options.len()) {
            return Ok(MisereForm(options.len() as u32));
        }
        // By Conway's theorem, a game with simplest options can only equal a simpler one whose
        // options it has, and to which each of its other options can move. Its latest option is
        // one of the others. The proviso: to equal 0, it must be won by the first player too.
        let first_wins = options.iter().any(|&option| !self.first_wins(option));
        let candidates = if latest.as_heap().is_some() { options.len() } else { usize::MAX };
        for simpler in self.options(latest).take(candidates) {
            meter.tick()?;
            let shared = || options.iter().filter(|&&it| self.has_option(simpler, it)).count();
            let is_linked = |&it| self.has_option(simpler, it) || self.has_option(it, simpler);
            if (first_wins || simpler != MisereForm::ZERO)
                && options.iter().rev().all(is_linked)
                && shared() == self.option_count(simpler)
            {
                return Ok(simpler);
            }
        }
        let birthday = self.birthday(latest).checked_add(1).ok_or_else(full)?;
        self.intern(Stored { options: options.into(), birthday, first_wins }, meter.budget())
    }

    fn intern(&mut self, new: Stored, budget: &Budget) -> Result<MisereForm> {
        let Self { stored, by_options, .. } = self;
        let hash = FxBuildHasher.hash_one(&new.options);
        if let Some(index) = by_options.find(hash, |&at| stored[at as usize].options == new.options)
        {
            return Ok(MisereForm(FIRST_STORED + index));
        }
        let index = u32::try_from(stored.len()).ok().filter(|&index| index < FIRST_STORED);
        let index = index.ok_or_else(full)?;
        ensure_room_to_grow::<Stored>(stored.len(), stored.capacity(), budget)?;
        stored.push(new);
        by_options
            .insert_unique(hash, index, |&at| FxBuildHasher.hash_one(&stored[at as usize].options));
        Ok(MisereForm(FIRST_STORED + index))
    }

    pub fn add(&mut self, a: MisereForm, b: MisereForm, budget: &Budget) -> Result<MisereForm> {
        self.metered_sum(a, b, &mut budget.meter())
    }

    pub fn sum(&mut self, terms: &[MisereForm], budget: &Budget) -> Result<MisereForm> {
        let meter = &mut budget.meter();
        terms.iter().try_fold(MisereForm::ZERO, |sum, &term| self.metered_sum(sum, term, meter))
    }

    /// The sum of `count` copies.
    pub fn times(
        &mut self,
        count: &BigUint,
        form: MisereForm,
        budget: &Budget,
    ) -> Result<MisereForm> {
        // Only 0 and 1 have an inverse.
        if form <= MisereForm::ONE {
            return Ok(if count.bit(0) { form } else { MisereForm::ZERO });
        }
        let (mut sum, meter) = (MisereForm::ZERO, &mut budget.meter());
        for _ in 0..count.to_u32().ok_or_else(full)? {
            sum = self.metered_sum(sum, form, meter)?;
        }
        Ok(sum)
    }

    fn metered_sum(
        &mut self,
        a: MisereForm,
        b: MisereForm,
        meter: &mut Meter,
    ) -> Result<MisereForm> {
        meter.tick()?;
        let (a, b) = (a.min(b), a.max(b));
        match (a, b.as_heap()) {
            (MisereForm::ZERO, _) => return Ok(b),
            (MisereForm::ONE, Some(size)) => return Ok(MisereForm(size ^ 1)),
            _ if let Some(&sum) = self.sums.get(&(a, b)) => return Ok(sum),
            _ => {}
        }
        let mut options = Vec::new();
        for (moved, other) in [(a, b), (b, a)] {
            for index in 0..self.option_count(moved) {
                let option = self.option(moved, index);
                ensure_room_to_grow::<MisereForm>(
                    options.len(),
                    options.capacity(),
                    meter.budget(),
                )?;
                options.push(deeper(|| self.metered_sum(option, other, meter))?);
            }
        }
        let sum = self.simplified(options, meter)?;
        let (known, room) = (self.sums.len(), self.sums.capacity());
        ensure_room_to_grow::<[MisereForm; 3]>(known, room, meter.budget())?;
        self.sums.insert((a, b), sum);
        Ok(sum)
    }

    /// `form` and all that it leads to, but for nim heaps; each comes after its options.
    fn stored_followers(&self, form: MisereForm, meter: &mut Meter) -> Result<Vec<MisereForm>> {
        let (mut met, mut pending) = (FxHashSet::default(), vec![form]);
        while let Some(follower) = pending.pop() {
            meter.tick()?;
            if follower.as_heap().is_none() && met.insert(follower) {
                pending.extend(self.options(follower));
            }
        }
        let mut followers: Vec<_> = met.into_iter().collect();
        followers.sort_unstable();
        Ok(followers)
    }
}
