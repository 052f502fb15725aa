//! Where canonical forms live. Each is stored once, as two sorted runs of ids
//! in one shared vector, and found again by the hash of those runs.

use std::any::Any;
use std::cmp::Ordering;
use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use grundy_core::{Budget, Error, Player, Result};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};
use smallvec::SmallVec;

use crate::canonical::DraftMemo;
use crate::order::OrderCache;
use crate::stops::Bounds;
use crate::value::MAX_INDEX;
use crate::{MisereForms, NumberUpStar, Value};

const STEPS_PER_CHECK: u32 = 1024;
const BITS_PER_STEP: u64 = 256;

/// One player's options.
pub(crate) type Options = SmallVec<[Value; 16]>;

/// The canonical forms met so far, with their sums and comparisons. An
/// operation that stops at a limit leaves the arena sound.
#[derive(Default)]
pub struct Arena {
    /// Those of misère play, which are kept as long as the others.
    pub misere: MisereForms,
    /// Likewise those with cycles, which a later crate defines.
    pub loops: Option<Box<dyn Any + Send>>,
    pub(crate) forms: Vec<Form>,
    options: Vec<Value>,
    forms_by_hash: HashTable<Value>,
    large: Vec<NumberUpStar>,
    large_by_hash: HashTable<Value>,
    pub(crate) order: OrderCache,
    pub(crate) sums: FxHashMap<(Value, Value), Value>,
    pub(crate) draft_memo: DraftMemo,
    steps: u32,
    /// How many more steps one may be worth, now that it can meet the longest number here.
    step_weight: u32,
}

/// A canonical form that is not a number-up-star.
pub(crate) struct Form {
    /// Left's options run from `start` to `middle`, and Right's on to `end`.
    start: u32,
    middle: u32,
    end: u32,
    pub(crate) bounds: Bounds,
    /// What [`DraftMemo`] knows of this form.
    pub(crate) mark: u32,
}

impl Form {
    fn sides<'a>(&self, options: &'a [Value]) -> (&'a [Value], &'a [Value]) {
        options[self.start as usize..self.end as usize]
            .split_at((self.middle - self.start) as usize)
    }
}

impl Arena {
    pub fn new() -> Self {
        Self::default()
    }

    /// How many forms are stored.
    pub fn form_count(&self) -> usize {
        self.forms.len()
    }

    /// `player`'s options in the canonical form, in no set order. Fails for a
    /// nimber with too many to list.
    pub fn options(&mut self, value: Value, player: Player) -> Result<Vec<Value>> {
        Ok(self.list_options(value, player)?.into_vec())
    }

    /// The same, mostly without allocating.
    pub fn list_options(&mut self, value: Value, player: Player) -> Result<Options> {
        if value.is_form() {
            return Ok(self.form_options(value, player).collect());
        }
        let is_right = player == Player::Right;
        let mut options = self.left_options_by_formula(value.negated_if(is_right))?;
        options.iter_mut().for_each(|option| *option = option.negated_if(is_right));
        Ok(options)
    }

    #[inline]
    pub(crate) fn form_options(
        &self,
        form: Value,
        player: Player,
    ) -> impl ExactSizeIterator<Item = Value> + use<'_> {
        let options = &self.options[self.slots(form, player)];
        options.iter().map(move |option| option.negated_if(form.is_negated()))
    }

    /// Whether `test` holds of any of `player`'s options. A form's are not copied.
    #[inline]
    pub(crate) fn any_option(
        &mut self,
        value: Value,
        player: Player,
        mut test: impl FnMut(&mut Self, Value) -> Result<bool>,
    ) -> Result<bool> {
        if value.is_form() {
            for slot in self.slots(value, player) {
                if test(self, self.options[slot].negated_if(value.is_negated()))? {
                    return Ok(true);
                }
            }
        } else {
            for option in self.list_options(value, player)? {
                if test(self, option)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    #[inline]
    fn slots(&self, form: Value, player: Player) -> Range<usize> {
        let Form { start, middle, end, .. } = self.forms[form.index()];
        if (player == Player::Left) != form.is_negated() {
            start as usize..middle as usize
        } else {
            middle as usize..end as usize
        }
    }

    /// The id of the form with these options, which must be canonical and not
    /// those of a number-up-star.
    pub(crate) fn intern(
        &mut self,
        left: &mut [Value],
        right: &mut [Value],
        budget: &Budget,
    ) -> Result<Value> {
        let bounds = self.bounds_of_form(left, right);
        let leaning = bounds.leaning().then_with(|| {
            let mut mirrored: Options = right.iter().map(|&option| -option).collect();
            mirrored.sort_unstable();
            left.sort_unstable();
            left[..].cmp(&mirrored)
        });
        // Of a game and its negative, the one that leans to Left is stored.
        let negate = leaning == Ordering::Less;
        let (left, right, bounds) =
            if negate { (right, left, -bounds) } else { (left, right, bounds) };
        for side in [&mut *left, &mut *right] {
            side.iter_mut().for_each(|option| *option = option.negated_if(negate));
            side.sort_unstable();
        }
        let sides = (&*left, &*right);
        let hash = hash_sides(sides);
        let Self { forms, options, forms_by_hash, .. } = self;
        let found = forms_by_hash.find(hash, |form| forms[form.index()].sides(options) == sides);
        if let Some(form) = found {
            return Ok(form.negated_if(negate));
        }
        let end = u32::try_from(options.len() + left.len() + right.len()).map_err(|_| full())?;
        ensure_room_to_grow::<Value>(forms_by_hash.len(), forms_by_hash.capacity(), budget)?;
        let form = Value::stored(forms.len(), false, leaning == Ordering::Equal);
        let start = options.len() as u32;
        forms.push(Form { start, middle: start + left.len() as u32, end, bounds, mark: 0 });
        options.extend_from_slice(left);
        options.extend_from_slice(right);
        forms_by_hash
            .insert_unique(hash, form, |form| hash_sides(forms[form.index()].sides(options)));
        Ok(form.negated_if(negate))
    }

    pub(crate) fn intern_large(&mut self, parts: NumberUpStar) -> Value {
        let weight = (parts.bits() / BITS_PER_STEP).min(STEPS_PER_CHECK.into());
        self.step_weight = self.step_weight.max(weight as u32);
        let Self { large, large_by_hash, .. } = self;
        let hash = FxBuildHasher.hash_one(&parts);
        if let Some(&value) = large_by_hash.find(hash, |value| large[value.index()] == parts) {
            return value;
        }
        let value = Value::stored(large.len(), true, parts.is_nimber());
        large.push(parts);
        large_by_hash.insert_unique(hash, value, |old| FxBuildHasher.hash_one(&large[old.index()]));
        value
    }

    /// What is stored for a large number-up-star, without its sign.
    pub(crate) fn large(&self, value: Value) -> &NumberUpStar {
        &self.large[value.index()]
    }

    /// Counts a step of work, and checks the limits now and then.
    #[inline]
    pub(crate) fn tick(&mut self, budget: &Budget) -> Result<()> {
        self.steps += self.step_weight + 1;
        if self.steps < STEPS_PER_CHECK {
            return Ok(());
        }
        self.steps = 0;
        self.check(budget)
    }

    #[cold]
    fn check(&self, budget: &Budget) -> Result<()> {
        // Half the ids are the margin for what is made between two checks.
        if self.forms.len().max(self.large.len()) > MAX_INDEX / 2 {
            return Err(full());
        }
        budget.report(|| format!("{} canonical forms so far", self.forms.len()));
        budget.check()
    }
}

/// Asks for the room that a full hash table of `T` takes when it doubles.
#[inline]
pub(crate) fn ensure_room_to_grow<T>(len: usize, capacity: usize, budget: &Budget) -> Result<()> {
    if len == capacity && len >= 1 << 14 {
        budget.ensure_room(len.saturating_mul((size_of::<T>() + 1) * 16 / 7))?;
    }
    Ok(())
}

fn hash_sides((left, right): (&[Value], &[Value])) -> u64 {
    let mut hasher = FxHasher::with_seed(left.len());
    left.iter().chain(right).for_each(|option| hasher.write_u32(option.to_bits()));
    hasher.finish()
}

pub(crate) fn full() -> Error {
    Error::unsettled("this needs more canonical forms than can be numbered")
}
