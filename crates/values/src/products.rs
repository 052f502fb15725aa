//! Products, and the ordinal sum. Several depend on a game's form and not only
//! on its value; as in CGSuite, they are applied to canonical forms.

use grundy_core::effort::spend;
use grundy_core::{Budget, Error, Player, Result};
use grundy_expr::arithmetic::product_cost;
use num_bigint::BigUint;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use crate::{Arena, NumberUpStar, Value};

/// The most bits in the numerator or denominator of a product.
const MAX_BITS: u64 = 1 << 22;

/// Spends what a product of numbers of these lengths costs, unless it is too long.
pub(crate) fn allow_product(a: u64, b: u64) -> Result<()> {
    if a + b > MAX_BITS {
        return Err(Error::unsettled(format!("this product has over {MAX_BITS} bits")));
    }
    spend(product_cost(a, b))
}

impl Arena {
    /// `count · unit`: multiples, extended to any game as the count.
    pub fn norton_product(&mut self, count: Value, unit: Value, budget: &Budget) -> Result<Value> {
        let mut shifts = Vec::new();
        if self.as_integer(count).is_none() {
            for incentive in self.incentives(unit, &Player::BOTH, budget)? {
                shifts.push(self.add(unit, incentive, budget)?);
            }
        }
        self.replace_integers(count, unit, &shifts, budget)
    }

    /// Conway's product: the ordinary one on numbers, the nim product on nimbers.
    pub fn conway_product(&mut self, a: Value, b: Value, budget: &Budget) -> Result<Value> {
        self.multiply(a, b, &mut FxHashMap::default(), budget)
    }

    fn multiply(
        &mut self,
        a: Value,
        b: Value,
        memo: &mut FxHashMap<(Value, Value), Value>,
        budget: &Budget,
    ) -> Result<Value> {
        if let Some(&product) = memo.get(&(a, b)) {
            return Ok(product);
        }
        let product = match self.product_by_formula(a, b, budget)? {
            Some(product) => product,
            None => {
                let mut sides = [Vec::new(), Vec::new()];
                self.map_options(a, budget, |arena, in_a, a1| {
                    arena.map_options(b, budget, |arena, in_b, b1| {
                        let terms = [
                            arena.multiply(a1, b, memo, budget)?,
                            arena.multiply(a, b1, memo, budget)?,
                            -arena.multiply(a1, b1, memo, budget)?,
                        ];
                        sides[usize::from(in_a != in_b)].push(arena.sum(&terms, budget)?);
                        Ok(())
                    })
                })?;
                self.from_options(&sides[0], &sides[1], budget)?
            }
        };
        memo.insert((a, b), product);
        Ok(product)
    }

    fn product_by_formula(&mut self, a: Value, b: Value, budget: &Budget) -> Result<Option<Value>> {
        if let (Some(a), Some(b)) = (self.as_number(a), self.as_number(b)) {
            allow_product(a.bits(), b.bits())?;
            return Ok(Some(self.number(&a * &b)));
        }
        if let (Some(a), Some(b)) = (self.as_nimber(a), self.as_nimber(b)) {
            let width = a.bits().max(b.bits()).next_power_of_two();
            let product = self.nim_product(&a, &b, width, budget)?;
            return Ok(Some(self.nimber(product)));
        }
        let multiple = self.as_integer(a).map(|n| (n, b)).or(self.as_integer(b).map(|n| (n, a)));
        multiple.map(|(count, value)| self.times(&count, value, budget)).transpose()
    }

    /// The nim product of two numbers of at most `width` bits, a power of two.
    /// With `F = 2^(width/2)`, `F·F` is `F + F/2`, and `F·x` is a shift for `x < F`.
    fn nim_product(
        &mut self,
        a: &BigUint,
        b: &BigUint,
        width: u64,
        budget: &Budget,
    ) -> Result<BigUint> {
        if a.bits().min(b.bits()) <= 1 {
            return Ok(a * b);
        }
        self.tick(budget)?;
        let half = width / 2;
        let split = |x: &BigUint| (x >> half, x ^ (x >> half << half));
        let ((a_high, a_low), (b_high, b_low)) = (split(a), split(b));
        let highs = self.nim_product(&a_high, &b_high, half, budget)?;
        let lows = self.nim_product(&a_low, &b_low, half, budget)?;
        let all = self.nim_product(&(a_high ^ a_low), &(b_high ^ b_low), half, budget)?;
        let carry = self.nim_product(&highs, &(BigUint::one() << (half - 1)), half, budget)?;
        Ok(((all ^ &lows) << half) ^ lows ^ carry)
    }

    /// `base : top`, in which a move in `base` also removes `top`.
    pub fn ordinal_sum(&mut self, base: Value, top: Value, budget: &Budget) -> Result<Value> {
        self.graft(base, top, &mut FxHashMap::default(), budget)
    }

    fn graft(
        &mut self,
        base: Value,
        top: Value,
        memo: &mut FxHashMap<Value, Value>,
        budget: &Budget,
    ) -> Result<Value> {
        if let Some(&sum) = memo.get(&top) {
            return Ok(sum);
        }
        let is_one_run = (self.as_integer(base).zip(self.as_integer(top)))
            .is_some_and(|(base, top)| base.sign() == top.sign());
        if base == Value::ZERO || top == Value::ZERO || is_one_run {
            return self.add(base, top, budget);
        }
        if let (Some(parts), Some(size)) = (self.as_number_up_star(base), self.as_nimber(top))
            && parts.ups.is_zero()
        {
            return Ok(self.number_up_star(NumberUpStar { nimber: parts.nimber + size, ..parts }));
        }
        let [mut left, mut right] = self
            .map_options(top, budget, |arena, _, option| arena.graft(base, option, memo, budget))?;
        left.extend(self.list_options(base, Player::Left)?);
        right.extend(self.list_options(base, Player::Right)?);
        let sum = self.from_options(&left, &right, budget)?;
        memo.insert(top, sum);
        Ok(sum)
    }
}
