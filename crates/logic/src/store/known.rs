//! What is known of the functions that no automaton computes: their first few values, and
//! the remainders that the later ones can have. That is enough for a game whose pattern
//! is one of remainders. No move may keep a remainder, for which a superset of the moves
//! will do; and some move must reach one, for which a few small ones will.

use grundy_expr::Function;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{Linear, Operation, Part, Prop, Store};

/// A larger modulus is not looked at.
const LARGEST_MODULUS: i64 = 128;
/// No table goes past this number.
const LARGEST_LISTED: i64 = 1 << 24;
/// How many values a table has, at least and at most.
const LISTED: (i64, i64) = (4, 24);

/// The powers that are known where the base varies, besides first powers.
const SMALL_POWERS: [(i64, u32); 3] = [(2, 2), (2, 3), (3, 2)];

/// What a proposition can tell apart, and so what is worth saying to it.
pub(super) struct Interests {
    /// Its constant moduli, their prime factors, and 2.
    pub moduli: Vec<i64>,
    /// About how many members of a set it takes to have one with each remainder.
    listed: i64,
    has_places: bool,
}

/// Facts about one operation, as they are gathered.
struct Facts<'a> {
    store: &'a mut Store,
    interests: &'a Interests,
    result: &'a Linear,
    all: Vec<Prop>,
}

fn number(number: i64) -> Linear {
    Linear::number(number)
}

fn is_prime(n: i64) -> bool {
    n >= 2 && (2..=n.isqrt()).all(|factor| n % factor != 0)
}

/// 1, `base`, `base`², … as far as they are listed.
fn powers(base: i64) -> impl Iterator<Item = i64> {
    std::iter::successors(Some(1), move |power: &i64| power.checked_mul(base))
        .take_while(|&power| power <= LARGEST_LISTED)
}

impl Store {
    pub(super) fn interests(&self, prop: Prop) -> Interests {
        let (mut moduli, mut has_places) = (vec![2], false);
        for part in self.parts_in(prop) {
            match &**self.part(part) {
                Part::Apply(Operation::Remainder, _, modulus) => {
                    let small = modulus.as_number().and_then(BigInt::to_i64);
                    if let Some(modulus @ 2..=LARGEST_MODULUS) = small {
                        moduli.push(modulus);
                        moduli.extend((2..modulus).filter(|&it| is_prime(it) && modulus % it == 0));
                    }
                }
                Part::Apply(Operation::HighestPlace | Operation::LowestPlace, ..) => {
                    has_places = true
                }
                _ => {}
            }
        }
        moduli.sort_unstable();
        moduli.dedup();
        let listed = (moduli[moduli.len() - 1] + 1).clamp(LISTED.0, LISTED.1);
        Interests { moduli, listed, has_places }
    }

    /// Whether [`Self::known`] says enough of this operation to be worth deciding, and its
    /// result is never negative.
    pub(super) fn is_known(&self, operation: Operation, a: &Linear, b: &Linear) -> bool {
        let is_natural = self.range_of_operation(operation, a, b).is_natural();
        match operation {
            Operation::Product => is_natural && self.term_traits([a, b]).vars.len() == 1,
            Operation::Quotient | Operation::Xor => false,
            _ => is_natural,
        }
    }

    /// Something that holds where `result` is that of the operation.
    pub(super) fn known(
        &mut self,
        (operation, a, b): (Operation, &Linear, &Linear),
        result: &Linear,
        interests: &Interests,
    ) -> Prop {
        let base = a
            .as_number()
            .and_then(BigInt::to_i64)
            .filter(|base| (2..=LARGEST_LISTED).contains(base));
        let mut facts = Facts { store: self, interests, result, all: Vec::new() };
        match (operation, base) {
            (Operation::Call(Function::Prime), _) => facts.of_primes(a),
            (Operation::Call(Function::Square), _) => facts.of_squares(a),
            (Operation::Call(Function::Fibonacci), _) => facts.of_fibonacci_numbers(a),
            (Operation::Call(Function::PowerOf), Some(base)) => facts.of_the_powers(base, b),
            (Operation::Call(Function::PowerOf), None) => facts.at_most(result, &number(1)),
            (Operation::Call(Function::Valuation), Some(base)) => facts.of_valuation(base, b),
            (Operation::Call(Function::BitCount), _) => facts.of_growth(a, std::iter::once(1)),
            (Operation::Log, Some(base)) => facts.of_logarithm(base, b),
            (Operation::Log, None) => facts.of_any_logarithm(a, b),
            (Operation::Isqrt, _) => facts.of_root(a),
            (Operation::Power, Some(base)) => facts.of_power(base, b),
            (Operation::Power, None) => facts.of_any_power(a, b),
            (Operation::Product, _) => facts.of_product(a, b),
            (Operation::Remainder, _) => facts.of_remainder(a, b),
            (Operation::Gcd, _) => facts.of_gcd(a, b),
            (Operation::HasDigit, _) => facts.of_digits(a, b),
            _ => {}
        }
        let all = facts.all;
        self.and(all)
    }
}

impl Facts<'_> {
    fn at_most(&mut self, a: &Linear, b: &Linear) {
        self.all.push(self.store.at_most(a, b));
    }

    fn implies(&mut self, given: &[Prop], conclusion: Prop) {
        self.all.push(self.store.implies(given, conclusion));
    }

    fn iff(&mut self, a: Prop, b: Prop) {
        self.implies(&[a], b);
        self.implies(&[b], a);
    }

    /// That the result is `value` where all of `given` hold.
    fn is_where(&mut self, given: &[Prop], value: &Linear) {
        let conclusion = self.store.equal(self.result, value);
        self.implies(given, conclusion);
    }

    fn is(&mut self, term: &Linear, value: i64) -> Prop {
        self.store.equal(term, &number(value))
    }

    fn reaches(&mut self, term: &Linear, least: i64) -> Prop {
        self.store.at_most(&number(least), term)
    }

    fn is_among(&mut self, term: &Linear, values: impl IntoIterator<Item = i64>) -> Prop {
        let cases: Vec<Prop> = values.into_iter().map(|value| self.is(term, value)).collect();
        self.store.or(cases)
    }

    fn leaves(
        &mut self,
        term: &Linear,
        modulus: i64,
        rests: impl IntoIterator<Item = i64>,
    ) -> Prop {
        let rest = self.store.remainder(term, &modulus.into());
        self.is_among(&rest, rests)
    }

    /// The result says whether `x` is in a set that starts with `first`. Its later members
    /// have only the remainders that `later` gives for each modulus.
    fn of_set(&mut self, x: &Linear, first: &[i64], later: impl Fn(i64) -> Vec<i64>) {
        self.at_most(self.result, &number(1));
        let (is_member, is_listed) =
            (self.reaches(self.result, 1), self.is_among(x, first.to_vec()));
        let is_late = self.reaches(x, first[first.len() - 1] + 1);
        self.implies(&[is_listed], is_member);
        self.implies(&[is_member, !is_listed], is_late);
        for &modulus in &self.interests.moduli {
            let fits = self.leaves(x, modulus, later(modulus));
            self.implies(&[is_member, is_late], fits);
        }
    }

    fn of_primes(&mut self, x: &Linear) {
        // A prime that is larger than a modulus has no factor in common with it.
        let last =
            4 * self.interests.listed.max(self.interests.moduli[self.interests.moduli.len() - 1]);
        let first: Vec<i64> = (2..=last).filter(|&n| is_prime(n)).collect();
        self.of_set(x, &first, |modulus| {
            (0..modulus).filter(|rest| rest.gcd(&modulus) == 1).collect()
        });
    }

    fn of_squares(&mut self, x: &Linear) {
        let first: Vec<i64> = (0..=self.interests.listed).map(|root| root * root).collect();
        self.of_set(x, &first, |modulus| (0..modulus).map(|root| root * root % modulus).collect());
    }

    fn of_fibonacci_numbers(&mut self, x: &Linear) {
        let from_0 = |modulus: i64| {
            std::iter::successors(Some((0, 1)), move |&(a, b)| Some((b, (a + b) % modulus)))
                .map(|(a, _)| a)
        };
        let first: Vec<i64> = from_0(i64::MAX).take(3 + self.interests.listed as usize).collect();
        // A pair of remainders decides all that follows, and there are only so many.
        self.of_set(x, &first, |modulus| {
            from_0(modulus).take((modulus * modulus) as usize).collect()
        });
    }

    fn listed_powers(&self, base: i64) -> Vec<i64> {
        powers(base).take(self.interests.listed as usize).collect()
    }

    /// The remainders of the powers that are larger than `last`.
    fn later_powers(base: i64, last: i64, modulus: i64) -> Vec<i64> {
        let next = |power: &i64| Some(power * base % modulus);
        std::iter::successors(Some(last), next).skip(1).take(modulus as usize).collect()
    }

    fn of_the_powers(&mut self, base: i64, x: &Linear) {
        let first = self.listed_powers(base);
        self.of_set(x, &first, |modulus| Self::later_powers(base, first[first.len() - 1], modulus));
    }

    fn of_power(&mut self, base: i64, exponent: &Linear) {
        let (first, result) = (self.listed_powers(base), self.result);
        let (is_natural, is_late) =
            (self.reaches(exponent, 0), self.reaches(exponent, first.len() as i64));
        self.is_where(&[!is_natural], &number(0));
        for (&power, times) in first.iter().zip(0..) {
            let is_times = self.is(exponent, times);
            self.is_where(&[is_times], &number(power));
        }
        let last = first[first.len() - 1];
        let mut later = vec![self.reaches(result, last * base), self.store.less(exponent, result)];
        for &modulus in &self.interests.moduli {
            later.push(self.leaves(result, modulus, Self::later_powers(base, last, modulus)));
        }
        later.into_iter().for_each(|fact| self.implies(&[is_late], fact));
    }

    /// A power whose base varies. It has the same prime factors.
    fn of_any_power(&mut self, base: &Linear, exponent: &Linear) {
        let result = self.result;
        let [is_0, is_1] = [0, 1].map(|times| self.is(exponent, times));
        self.is_where(&[is_0], &number(1));
        self.is_where(&[is_1], base);
        for (small, times) in SMALL_POWERS {
            let given = [self.is(base, small), self.is(exponent, times.into())];
            self.is_where(&given, &number(small.pow(times)));
        }
        let given = [self.reaches(exponent, 1), self.reaches(base, 1)];
        let grows = self.store.at_most(base, result);
        self.implies(&given, grows);
        for &prime in self.interests.moduli.iter().filter(|&&it| is_prime(it)) {
            let [has, gets] = [base, result].map(|it| self.leaves(it, prime, [0]));
            let is_alike = self.store.if_else(has, gets, !gets);
            self.implies(&given[..1], is_alike);
        }
        if let Some(times) = exponent.as_number() {
            for &modulus in &self.interests.moduli {
                for rest in 0..modulus {
                    let power = BigInt::from(rest)
                        .modpow(&times.max(&BigInt::ZERO).clone(), &modulus.into());
                    let (has, gets) = (
                        self.leaves(base, modulus, [rest]),
                        self.leaves(result, modulus, power.to_i64()),
                    );
                    self.implies(&[given[0], has], gets);
                }
            }
        }
    }

    fn of_product(&mut self, a: &Linear, b: &Linear) {
        for (a, b) in [(a, b), (b, a)] {
            for value in 0..=self.interests.listed {
                let is_value = self.is(a, value);
                self.is_where(&[is_value], &b.times(value));
            }
            let given = [self.reaches(a, self.interests.listed), self.reaches(b, 0)];
            let grows = self.store.at_most(&b.times(self.interests.listed), self.result);
            self.implies(&given, grows);
        }
        for &modulus in &self.interests.moduli {
            for rest in 0..modulus {
                let has = self.leaves(a, modulus, [rest]);
                let gets = self.leaves(&self.result.minus(&b.times(rest)), modulus, [0]);
                self.implies(&[has], gets);
            }
        }
    }

    /// The result is at most `x`, or 0; and it is 1, 2, … once `x` reaches each of `steps`.
    fn of_growth(&mut self, x: &Linear, steps: impl Iterator<Item = i64>) {
        let (is_positive, is_within) =
            (self.reaches(self.result, 1), self.store.at_most(self.result, x));
        self.implies(&[is_positive], is_within);
        for (step, value) in steps.zip(1..) {
            let (is_past, has_risen) = (self.reaches(x, step), self.reaches(self.result, value));
            self.iff(is_past, has_risen);
        }
    }

    fn of_logarithm(&mut self, base: i64, x: &Linear) {
        self.of_growth(x, self.listed_powers(base).into_iter().skip(1));
    }

    fn of_any_logarithm(&mut self, base: &Linear, x: &Linear) {
        let given = [self.reaches(base, 2), self.store.at_most(base, x)];
        let is_positive = self.reaches(self.result, 1);
        self.implies(&given, is_positive);
        self.implies(&[given[0], is_positive], given[1]);
        for (small, times) in SMALL_POWERS {
            let given = [self.is(base, small), self.reaches(x, small.pow(times))];
            let is_as_large = self.reaches(self.result, times.into());
            self.implies(&given, is_as_large);
        }
    }

    fn of_root(&mut self, x: &Linear) {
        self.of_growth(x, (1..=self.interests.listed).map(|root| root * root));
    }

    fn of_valuation(&mut self, base: i64, x: &Linear) {
        let is_zero = self.is(x, 0);
        self.is_where(&[is_zero], &number(0));
        for (power, times) in
            powers(base).zip(0..).skip(1).take_while(|it| it.0 <= LARGEST_MODULUS / 8)
        {
            let divides = self.leaves(x, power, [0]);
            let (divides, is_as_often) =
                (self.store.and([divides, !is_zero]), self.reaches(self.result, times));
            self.iff(divides, is_as_often);
        }
    }

    /// What is left over is a multiple of the divisor, and so of the divisor's divisors.
    fn of_remainder(&mut self, dividend: &Linear, divisor: &Linear) {
        let (multiple, size) = (dividend.minus(self.result), self.store.absolute(divisor.clone()));
        let by_zero = self.is(divisor, 0);
        self.is_where(&[by_zero], &number(0));
        let is_less = self.store.less(self.result, &size);
        self.implies(&[!by_zero], is_less);
        let is_none = self.is(&multiple, 0);
        let cases = [
            self.store.at_most(&multiple, &size.times(-1)),
            is_none,
            self.store.equal(&multiple, &size),
            self.store.at_most(&size.times(2), &multiple),
        ];
        let is_multiple = self.store.or(cases);
        self.implies(&[!by_zero], is_multiple);
        for &modulus in &self.interests.moduli {
            let (has, gets) =
                (self.leaves(divisor, modulus, [0]), self.leaves(&multiple, modulus, [0]));
            self.implies(&[!by_zero, has], gets);
        }
        if self.interests.has_places
            && let Some(base) = self.store.base()
        {
            let whole = self.store.absolute(multiple);
            let [own, other] =
                [size, whole].map(|it| self.store.apply(Operation::LowestPlace, it, base.clone()));
            let has_as_many_zeros = self.store.at_most(&own, &other);
            self.implies(&[!by_zero, !is_none], has_as_many_zeros);
        }
    }

    fn of_gcd(&mut self, a: &Linear, b: &Linear) {
        let result = self.result;
        for (x, other) in [(a.clone(), b), (b.clone(), a), (a.minus(b), a)] {
            let (is_zero, size, other) =
                (self.is(&x, 0), self.store.absolute(x), self.store.absolute(other.clone()));
            self.is_where(&[is_zero], &other);
            let is_between = self.store.between(&number(1), result, &size.offset(1));
            self.implies(&[!is_zero], is_between);
            for value in 2..=self.interests.listed.min(6) {
                let (is_value, divides) = (
                    self.is(&size, value),
                    self.is_among(result, (1..=value).filter(|it| value % it == 0)),
                );
                self.implies(&[is_value], divides);
            }
        }
        for &modulus in &self.interests.moduli {
            let both = [a, b].map(|x| self.leaves(x, modulus, [0]));
            let (is_common, divides) = (self.store.and(both), self.leaves(result, modulus, [0]));
            self.iff(is_common, divides);
        }
    }

    fn of_digits(&mut self, whole: &Linear, digit: &Linear) {
        self.at_most(self.result, &number(1));
        let (has, size) = (self.reaches(self.result, 1), self.store.absolute(whole.clone()));
        let last = self.store.remainder(&size, &10.into());
        let is_last = self.store.equal(digit, &last);
        self.implies(&[is_last], has);
        let others = [self.store.between(&number(0), digit, &number(10)), self.reaches(&size, 10)];
        others.into_iter().for_each(|fact| self.implies(&[has, !is_last], fact));
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::Budget;

    use super::*;
    use crate::Numeration;

    #[test]
    fn all_that_is_known_is_true() {
        use Function::{BitCount, Fibonacci, PowerOf, Prime, Square, Valuation};
        use Operation::{Call, Gcd, HasDigit, Isqrt, Log, Power, Product, Remainder};
        let store = &mut Store::new(Numeration::BINARY, &Budget::default());
        let interests = Interests { moduli: vec![2, 3, 4, 7, 10], listed: 5, has_places: true };
        let vars = ["x", "y"].map(|name| store.named(name));
        let [x, y] = vars.map(|var| Linear::from(store.var(var)).offset(-4));
        let mut cases = Vec::new();
        for operation in [Call(Prime), Call(Square), Call(Fibonacci), Call(BitCount), Isqrt] {
            cases.push((operation, x.clone(), Linear::default(), [3000, 1]));
        }
        for base in [2, 3, 6] {
            let counts = [Call(PowerOf), Call(Valuation), Log];
            cases.extend(counts.map(|operation| (operation, number(base), x.clone(), [8000, 1])));
            cases.push((Power, number(base), x.clone(), [40, 1]));
            cases.push((Power, x.clone(), number(base + 3), [40, 1]));
        }
        cases.extend(
            [Power, Product, Remainder, Gcd].map(|it| (it, x.clone(), y.clone(), [60, 30])),
        );
        cases.push((Log, x.offset(6), y.clone(), [12, 90]));
        cases.push((HasDigit, x.clone(), y.clone(), [130, 16]));
        for (operation, a, b, ends) in cases {
            let result = store.apply(operation, a.clone(), b.clone());
            let known = store.known((operation, &a, &b), &result, &interests);
            assert_ne!(known, Prop::TRUE, "{operation:?}");
            for at in (0..ends[0]).flat_map(|x| (0..ends[1]).map(move |y| [x, y])) {
                let values = [0, 1].map(|index| (vars[index], BigInt::from(at[index])));
                assert_eq!(store.fix(known, &values), Ok(Prop::TRUE), "{operation:?} at {at:?}");
            }
        }
    }
}
