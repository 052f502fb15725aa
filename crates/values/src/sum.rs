//! Sums: a move in `G + H` is a move in either part.
//!
//! Adding a number only shifts the options. Adding a large nimber or many ups
//! leaves out the moves in that part when a move in the other is always better,
//! which is so for most hot games.

use grundy_core::{Budget, Player, Result, deeper};
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive};

use crate::arena::{Options, ensure_room_to_grow};
use crate::products::allow_product;
use crate::{Arena, Dyadic, NumberUpStar, Value};

impl Arena {
    /// `a + b`.
    #[inline]
    pub fn add(&mut self, a: Value, b: Value, budget: &Budget) -> Result<Value> {
        match a.packed_sum(b) {
            Some(sum) => Ok(sum),
            None => self.add_stored(a, b, budget),
        }
    }

    /// `a - b`.
    pub fn subtract(&mut self, a: Value, b: Value, budget: &Budget) -> Result<Value> {
        self.add(a, -b, budget)
    }

    /// The sum of all `parts`.
    pub fn sum(&mut self, parts: &[Value], budget: &Budget) -> Result<Value> {
        let (forms, rest) = self.partial_sums(parts, budget)?;
        self.add(forms, rest, budget)
    }

    /// The sum of the forms among `parts`, and the sum of the number-up-stars.
    pub(crate) fn partial_sums(
        &mut self,
        parts: &[Value],
        budget: &Budget,
    ) -> Result<(Value, Value)> {
        let mut sums = (Value::ZERO, Value::ZERO);
        for &part in parts {
            self.tick(budget)?;
            let sum = if part.is_form() { &mut sums.0 } else { &mut sums.1 };
            *sum = self.add(*sum, part, budget)?;
        }
        Ok(sums)
    }

    /// `count` copies of `value`, or of its negative if `count` is below 0.
    pub fn times(&mut self, count: &BigInt, value: Value, budget: &Budget) -> Result<Value> {
        if let Some(parts) = self.as_number_up_star(value) {
            allow_product(parts.bits(), count.bits())?;
            return Ok(self.number_up_star(NumberUpStar {
                number: &parts.number * &Dyadic::from(count.clone()),
                ups: parts.ups * count,
                nimber: if count.bit(0) { parts.nimber } else { BigUint::ZERO },
            }));
        }
        let mut total = Value::ZERO;
        for bit in (0..count.bits()).rev() {
            budget.check()?;
            total = self.add(total, total, budget)?;
            if count.magnitude().bit(bit) {
                total = self.add(total, value, budget)?;
            }
        }
        Ok(total.negated_if(count.is_negative()))
    }

    fn add_stored(&mut self, a: Value, b: Value, budget: &Budget) -> Result<Value> {
        if !a.is_form() && !b.is_form() {
            return Ok(self.add_parts(a, b));
        }
        // One entry serves both orders and both signs: the form comes first, as stored.
        let a_leads = !b.is_form() || a.is_form() && a.index() >= b.index();
        let (form, other) = if a_leads { (a, b) } else { (b, a) };
        if other == Value::ZERO {
            return Ok(form);
        }
        if other == -form {
            return Ok(Value::ZERO);
        }
        let negate = form.is_negated() || form == -form && other > -other;
        let key = (form.negated_if(negate), other.negated_if(negate));
        if let Some(sum) = self.sums.get(&key) {
            return Ok(sum.negated_if(negate));
        }
        let sum = deeper(|| self.add_to_form(key.0, key.1, budget))?;
        ensure_room_to_grow::<[Value; 3]>(self.sums.len(), self.sums.capacity(), budget)?;
        self.sums.insert(key, sum);
        Ok(sum.negated_if(negate))
    }

    fn add_to_form(&mut self, form: Value, other: Value, budget: &Budget) -> Result<Value> {
        self.tick(budget)?;
        let is_number = self.is_number(other);
        let is_large = !other.is_packed() && !other.is_form();
        if is_large && !is_number {
            let number = self.number_part(other);
            if number != Value::ZERO {
                let rest = self.add_parts(other, -number);
                let sum = self.add(form, rest, budget)?;
                return self.add(sum, number, budget);
            }
        }
        let mut sides = [Options::new(), Options::new()];
        for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
            self.add_to_options(form, player, other, side, budget)?;
            if !(is_number || is_large && self.has_better_move(form, other, player, budget)?) {
                self.add_to_options(other, player, form, side, budget)?;
            }
        }
        let [left, right] = &mut sides;
        if is_number {
            self.intern(left, right, budget)
        } else {
            self.from_options(left, right, budget)
        }
    }

    /// Appends `option + addend` for each of `player`'s options in `value`.
    fn add_to_options(
        &mut self,
        value: Value,
        player: Player,
        addend: Value,
        sums: &mut Options,
        budget: &Budget,
    ) -> Result<()> {
        self.any_option(value, player, |arena, option| {
            sums.push(arena.add(option, addend, budget)?);
            Ok(false)
        })?;
        Ok(())
    }

    /// Whether one move in `form` gains `player` as much as any move in `small`,
    /// which is made of ups and a nimber.
    #[cold]
    fn has_better_move(
        &mut self,
        form: Value,
        small: Value,
        player: Player,
        budget: &Budget,
    ) -> Result<bool> {
        self.any_option(form, player, |arena, option| {
            let gain = arena.subtract(option, form, budget)?;
            let rival_gains: Vec<Value> = if arena.is_number_star(small) {
                let Some(remote) = arena.remote_star(gain, budget)?.to_u16() else {
                    return Ok(false);
                };
                (1..=remote).map(|size| arena.nimber(size)).collect()
            } else {
                let options = arena.list_options(small, player)?;
                options.into_iter().map(|option| arena.add_parts(option, -small)).collect()
            };
            for rival in rival_gains {
                if !arena.is_as_good(player, gain, rival, budget)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }
}
