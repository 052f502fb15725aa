//! What can be read off a canonical form: its birthday, incentives, followers
//! and parity.

use grundy_core::{Budget, Error, Player, Result};
use num_bigint::BigUint;
use num_traits::{One, Pow, ToPrimitive, Zero};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::followers::Runs;
use crate::{Arena, Dyadic, NumberUpStar, Value};

const MAX_FOLLOWERS: usize = 1 << 22;

impl Arena {
    /// Folds a form from its number-up-stars upwards.
    fn fold<T>(
        &mut self,
        value: Value,
        budget: &Budget,
        leaf: impl Fn(NumberUpStar) -> Result<T>,
        combine: impl Fn(&mut dyn Iterator<Item = &T>) -> T,
    ) -> Result<T> {
        let mut results: FxHashMap<Value, T> = FxHashMap::default();
        let result_of = |arena: &Self, position, results: &FxHashMap<Value, T>| {
            arena.as_number_up_star(position).map_or_else(
                || {
                    let options = Player::BOTH
                        .into_iter()
                        .flat_map(|player| arena.form_options(position, player));
                    Ok(combine(&mut options.map(|option| &results[&option])))
                },
                &leaf,
            )
        };
        for follower in self.stored_followers(value, budget)?.into_iter().filter(|&f| f != value) {
            self.tick(budget)?;
            results.insert(follower, result_of(self, follower, &results)?);
        }
        result_of(self, value, &results)
    }

    /// The length of the longest run of moves in the canonical form.
    pub fn birthday(&mut self, value: Value, budget: &Budget) -> Result<BigUint> {
        let leaf = |parts| Ok(birthday(&parts));
        self.fold(value, budget, leaf, |options| options.max().cloned().unwrap_or_default() + 1u8)
    }

    /// Whether both players can move whenever one can.
    pub fn is_all_small(&mut self, value: Value, budget: &Budget) -> Result<bool> {
        let followers = self.stored_followers(value, budget)?;
        Ok(followers.into_iter().all(|f| f.is_form() || self.number_part(f) == Value::ZERO))
    }

    /// The number that the game differs from by an infinitesimal, if any.
    pub fn nearby_number(&mut self, value: Value, budget: &Budget) -> Result<Option<Dyadic>> {
        let left = self.stop(value, Player::Left, budget)?;
        Ok((left == self.stop(value, Player::Right, budget)?).then_some(left))
    }

    /// `Some(true)` if every run of moves to 0 has odd length, `Some(false)` if
    /// every one has even length.
    pub fn parity(&mut self, value: Value, budget: &Budget) -> Result<Option<bool>> {
        let leaf = |parts: NumberUpStar| {
            let is_odd = parts.number.is_integer().then(|| parts.number.numerator().bit(0));
            Ok(is_odd.zip(temper(&parts)).map(|(number, star)| number != star))
        };
        self.fold(value, budget, leaf, opposite_of_all)
    }

    /// Like [`parity`](Self::parity), for the runs of moves to a number.
    pub fn temper(&mut self, value: Value, budget: &Budget) -> Result<Option<bool>> {
        self.fold(value, budget, |parts| Ok(temper(&parts)), opposite_of_all)
    }

    /// How many runs of moves lead to a number.
    pub fn stop_count(&mut self, value: Value, budget: &Budget) -> Result<BigUint> {
        self.fold(value, budget, stop_count, |options| options.sum())
    }

    /// What the best moves of `players` gain: `G^L - G` and `G - G^R`, without
    /// those that another exceeds.
    pub fn incentives(
        &mut self,
        value: Value,
        players: &[Player],
        budget: &Budget,
    ) -> Result<Vec<Value>> {
        let mut gains = Vec::new();
        for &player in players {
            for option in self.list_options(value, player)? {
                gains.push(
                    self.subtract(option, value, budget)?.negated_if(player == Player::Right),
                );
            }
        }
        Ok(self.undominated(&gains, Player::Left, budget)?.into_vec())
    }

    /// The value and every value that moves in its canonical form lead to.
    pub fn followers(&mut self, value: Value, budget: &Budget) -> Result<Vec<Value>> {
        let (mut followers, mut seen) = (vec![value], FxHashSet::from_iter([value]));
        let mut next = 0;
        while let Some(&position) = followers.get(next) {
            next += 1;
            let options = self.map_options(position, budget, |_, _, option| Ok(option))?;
            followers.extend(options.into_iter().flatten().filter(|&option| seen.insert(option)));
            if followers.len() > MAX_FOLLOWERS {
                return Err(Error::unsettled(format!("there are over {MAX_FOLLOWERS} followers")));
            }
        }
        Ok(followers)
    }

    /// How many [`followers`](Self::followers) there are. Those of a number-up-star
    /// are counted in runs, so it may be of any size.
    pub fn follower_count(&mut self, value: Value, budget: &Budget) -> Result<BigUint> {
        let (mut runs, mut forms) = (Runs::default(), 0_usize);
        for follower in self.stored_followers(value, budget)? {
            self.tick(budget)?;
            match self.as_number_up_star(follower) {
                Some(parts) => runs.add(parts)?,
                None => forms += 1,
            }
        }
        Ok(runs.count() + forms)
    }
}

fn birthday(parts: &NumberUpStar) -> BigUint {
    let places = parts.number.exponent();
    let whole = parts.number.numerator().magnitude() >> places;
    let of_number = if places == 0 { whole } else { whole + places + 1u8 };
    let ups = parts.ups.magnitude();
    if ups.is_zero() {
        return of_number + &parts.nimber;
    }
    // Each move in the ups takes one and adds a star; `^*` goes on to `*`.
    let last = &parts.nimber ^ BigUint::from(ups.bit(0));
    of_number + ups + last.max(BigUint::one())
}

fn temper(parts: &NumberUpStar) -> Option<bool> {
    (parts.ups.is_zero() && parts.nimber.bits() <= 1).then(|| parts.nimber.is_one())
}

fn opposite_of_all(options: &mut dyn Iterator<Item = &Option<bool>>) -> Option<bool> {
    let first = (*options.next()?)?;
    options.filter(|&&option| option != Some(first)).count().is_zero().then_some(!first)
}

fn stop_count(parts: NumberUpStar) -> Result<BigUint> {
    let ups = parts.ups.magnitude();
    let last = &parts.nimber ^ BigUint::from(ups.bit(0));
    let size = last.to_u16().ok_or_else(|| Error::unsettled("this has too many stops to count"))?;
    Ok(match size {
        0 if ups.is_zero() => BigUint::one(),
        0 => ups + 3u8,
        _ => ups + BigUint::from(3u8).pow(size - 1) * 2u8,
    })
}
