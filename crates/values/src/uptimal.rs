//! Uptimals: sums of a number, a nimber and the powers `^<1>`, `^<2>`, … of up,
//! each of which is infinitely smaller than the one before.
//!
//! If an uptimal's last power is the `k`th and has a positive coefficient, then
//! Right's only option is the uptimal minus `^[k]` plus a star, where `^[k]` is
//! the sum of the first `k` powers. So a form's options suggest its expansion,
//! and one addition checks it.

use grundy_core::{Budget, Error, Player, Result, deeper};
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use rustc_hash::FxHashMap;

use crate::{Arena, Dyadic, Value};

const MAX_POWER: u32 = 1000;

/// `number + ups[0]·^<1> + ups[1]·^<2> + … + *nimber`. The last of `ups` is not 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uptimal {
    pub number: Dyadic,
    pub ups: Vec<BigInt>,
    pub nimber: BigUint,
}

impl Uptimal {
    fn negated_if(mut self, negate: bool) -> Self {
        if negate {
            self.number = -&self.number;
            self.ups.iter_mut().for_each(|count| *count = -&*count);
        }
        self
    }

    /// Adds `^[length]*`.
    fn raised(mut self, length: usize) -> Self {
        self.ups.resize(length, BigInt::ZERO);
        self.ups.iter_mut().for_each(|count| *count += 1);
        while self.ups.pop_if(|count| count.is_zero()).is_some() {}
        self.nimber ^= BigUint::from(1u8);
        self
    }
}

pub(crate) type Uptimals = FxHashMap<Value, Option<Uptimal>>;

impl Arena {
    /// `base : x`, for the number x with `1 : x = count`. If `base` is `{0|H}` and `count`
    /// an integer, that is the sum of the first `count` powers.
    pub fn power_sum(&mut self, base: Value, count: &Dyadic, budget: &Budget) -> Result<Value> {
        if count.is_negative() {
            return Err(Error::bad_input("there is no sum of a negative number of powers"));
        }
        if *count > i64::from(MAX_POWER).into() || count.exponent() > MAX_POWER {
            return Err(Error::unsettled(format!(
                "powers above {MAX_POWER}, or with more binary places, are not worked out"
            )));
        }
        if count.is_zero() {
            return Ok(Value::ZERO);
        }
        let left = self.list_options(base, Player::Left)?;
        let right = self.list_options(base, Player::Right)?;
        // Follow the signs of `count` after its first, as up a Hackenbush stalk on `base`.
        let (mut sum, mut reached, mut stride) = (base, Dyadic::ONE, Dyadic::ONE);
        let (mut below, mut above) = (None, None);
        while reached != *count {
            let rises = reached < *count;
            *(if rises { &mut below } else { &mut above }) = Some(sum);
            if above.is_some() {
                stride = stride.half();
            }
            reached = if rises { &reached + &stride } else { &reached - &stride };
            let [left, right] = [(&left, below), (&right, above)]
                .map(|(own, new)| own.iter().copied().chain(new).collect::<Vec<_>>());
            sum = self.from_options(&left, &right, budget)?;
        }
        Ok(sum)
    }

    /// For `base = {0|H}`, its power `{0 | H - the sum of the earlier powers}`.
    pub fn power(&mut self, base: Value, exponent: &Dyadic, budget: &Budget) -> Result<Value> {
        let left = self.list_options(base, Player::Left)?;
        let (&[Value::ZERO], &[tail]) = (&left[..], &self.list_options(base, Player::Right)?[..])
        else {
            return Err(Error::bad_input("only a game of the form {0|H}, such as ^, has powers"));
        };
        if exponent.is_zero() {
            return Ok(-tail);
        }
        if *exponent < Dyadic::ONE {
            return Err(Error::bad_input("the exponent of a power is 0, or a number from 1 up"));
        }
        if *exponent > i64::from(MAX_POWER).into() {
            return Err(Error::unsettled(format!("powers above {MAX_POWER} are not worked out")));
        }
        let earlier = self.power_sum(base, &(exponent - &Dyadic::ONE), budget)?;
        let right = self.subtract(tail, earlier, budget)?;
        self.from_options(&[Value::ZERO], &[right], budget)
    }

    /// The expansion in powers of up, if there is one.
    pub fn uptimal(&mut self, value: Value, budget: &Budget) -> Result<Option<Uptimal>> {
        self.expansion(value, &mut Uptimals::default(), budget)
    }

    pub(crate) fn expansion(
        &mut self,
        value: Value,
        memo: &mut Uptimals,
        budget: &Budget,
    ) -> Result<Option<Uptimal>> {
        if let Some(parts) = self.as_number_up_star(value) {
            let ups = Some(parts.ups).filter(|ups| !ups.is_zero()).into_iter().collect();
            return Ok(Some(Uptimal { number: parts.number, ups, nimber: parts.nimber }));
        }
        let negate = value.is_negated();
        let stored = value.negated_if(negate);
        let expansion = match memo.get(&stored) {
            Some(known) => known.clone(),
            None => {
                let mut found = deeper(|| self.rising_expansion(stored, memo, budget))?;
                if found.is_none() {
                    let mirrored = deeper(|| self.rising_expansion(-stored, memo, budget))?;
                    found = mirrored.map(|expansion| expansion.negated_if(true));
                }
                memo.entry(stored).or_insert(found).clone()
            }
        };
        Ok(expansion.map(|expansion| expansion.negated_if(negate)))
    }

    /// The expansion of a form, if its last coefficient is positive.
    fn rising_expansion(
        &mut self,
        form: Value,
        memo: &mut Uptimals,
        budget: &Budget,
    ) -> Result<Option<Uptimal>> {
        self.tick(budget)?;
        let [option] = self.list_options(form, Player::Right)?[..] else { return Ok(None) };
        let Some(right) = self.expansion(option, memo, budget)? else { return Ok(None) };
        let mut longest = right.ups.len();
        for option in self.list_options(form, Player::Left)? {
            match self.expansion(option, memo, budget)? {
                Some(left) if left.number == right.number => longest = longest.max(left.ups.len()),
                _ => return Ok(None),
            }
        }
        let starred = self.add(option, Value::STAR, budget)?;
        for length in [longest + 1, right.ups.len()] {
            if (2..=MAX_POWER as usize).contains(&length) {
                let step = self.power_sum(Value::UP, &(length as i64).into(), budget)?;
                if self.add(starred, step, budget)? == form {
                    return Ok(Some(right.raised(length)));
                }
            }
        }
        Ok(None)
    }
}
