//! The automata of single facts: comparisons, remainders, given numbers, tables.
//!
//! With n places still to read, the digits read so far of a linear form are worth
//! u·U(n) + v·b·U(n−1) for two integers u and v. Those are the state.

use grundy_core::{Error, Result};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::build::Transition;
use super::{Dfa, Var, Workshop};
use crate::automaton::digit_at;
use crate::{Automaton, Numeration};

/// A larger constant is read from a track of its own, not counted up to.
const SMALL_CONSTANT: i64 = 200;
/// An automaton needs about as many states as its coefficients and moduli.
const MAX_COEFFICIENT: i64 = 1 << 24;
const MAX_TABLE: usize = 1 << 24;

/// How a form compares with a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    AtMost,
    Equal,
}

/// The remainder of a sum of multiples of variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Residue {
    pub form: Vec<(Var, BigInt)>,
    pub modulus: BigInt,
}

/// What has been read of a form.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Prefix {
    u: i64,
    v: i64,
}

impl Prefix {
    /// The same amount, counted from the next place down.
    fn shifted(self, numeration: Numeration) -> Self {
        let (a, b) = numeration.coefficients();
        Self { u: a * self.u + b * self.v, v: if b == 0 { 0 } else { self.u } }
    }

    /// Its worth if no places are left.
    fn value(self, numeration: Numeration) -> i64 {
        if numeration.coefficients().1 > 0 { self.u + self.v } else { self.u }
    }

    /// Bounds on its worth divided by U(n), for every n.
    fn bounds(self, numeration: Numeration) -> (i64, i64) {
        let other = self.u + self.v * numeration.coefficients().1.signum();
        (self.u.min(other), self.u.max(other))
    }
}

fn small(number: &BigInt) -> Result<i64> {
    number.to_i64().filter(|number| number.unsigned_abs() <= MAX_COEFFICIENT as u64).ok_or_else(
        || Error::unsettled("a coefficient or modulus is too large for the decision procedure"),
    )
}

impl Workshop {
    /// The solutions of `form ≤ bound` or `form = bound`.
    pub fn compare(
        &mut self,
        form: &[(Var, BigInt)],
        relation: Relation,
        bound: &BigInt,
    ) -> Result<Dfa> {
        let mut form = form.to_vec();
        form.sort();
        let Some(bound) = bound.to_i64().filter(|c| c.unsigned_abs() <= SMALL_CONSTANT as u64)
        else {
            let constant = Var(u32::MAX);
            form.push((constant, -bound.signum()));
            let general = self.compare(&form, relation, &BigInt::ZERO)?;
            let fixed = self.point(&[(constant, bound.abs())])?;
            let both = self.and(&general, &fixed)?;
            return self.project(&both, constant);
        };
        let numeration = self.numeration;
        let factors: Vec<i64> =
            form.iter().map(|(_, factor)| small(factor)).collect::<Result<_>>()?;
        let gain: i64 = factors.iter().map(|&factor| factor.max(0)).sum();
        let loss: i64 = factors.iter().map(|&factor| -factor.min(0)).sum();
        let step = |layer: usize, prefix: &Prefix, digit: usize| {
            let mut prefix = if layer == 0 { prefix.shifted(numeration) } else { *prefix };
            prefix.u += factors[layer] * digit as i64;
            if layer + 1 < factors.len() {
                return Transition::To(prefix);
            }
            // The rest of each number is less than U(n), so past these points
            // it cannot bring the form back to the bound.
            let (low, high) = prefix.bounds(numeration);
            match relation {
                _ if low >= loss && low > bound => Transition::Reject,
                Relation::AtMost if high <= -gain && high <= bound => Transition::Accept,
                Relation::Equal if high <= -gain && high < bound => Transition::Reject,
                _ => Transition::To(prefix),
            }
        };
        let tracks = form.iter().map(|&(var, _)| var).collect();
        let dfa = self.explore(tracks, Prefix::default(), step, |prefix| {
            let value = prefix.value(numeration);
            Ok(value == bound || relation == Relation::AtMost && value < bound)
        })?;
        self.only_numerals(dfa)
    }

    /// The tuples whose remainders pass `test`.
    pub fn remainders(
        &mut self,
        residues: &[Residue],
        mut test: impl FnMut(&[i64]) -> Result<bool>,
    ) -> Result<Dfa> {
        let numeration = self.numeration;
        let mut tracks: Vec<Var> =
            residues.iter().flat_map(|residue| &residue.form).map(|&(var, _)| var).collect();
        tracks.sort_unstable();
        tracks.dedup();
        let moduli: Vec<i64> =
            residues.iter().map(|residue| small(&residue.modulus)).collect::<Result<_>>()?;
        let mut factors = vec![vec![0; residues.len()]; tracks.len()];
        for (at, residue) in residues.iter().enumerate() {
            for (var, factor) in &residue.form {
                factors[tracks.partition_point(|track| track < var)][at] = small(factor)?;
            }
        }
        type State = SmallVec<[(u32, u32); 3]>;
        let widen = |&(u, v): &(u32, u32)| Prefix { u: u.into(), v: v.into() };
        let step = |layer: usize, state: &State, digit: usize| {
            let each = state.iter().map(widen).zip(&factors[layer]).zip(&moduli);
            let advanced = each.map(|((prefix, factor), &modulus)| {
                let Prefix { u, v } = if layer == 0 { prefix.shifted(numeration) } else { prefix };
                ((u + factor * digit as i64).rem_euclid(modulus) as u32, v as u32)
            });
            Transition::To(advanced.collect())
        };
        let mut values = Vec::new();
        let dfa = self.explore(tracks, smallvec![(0, 0); residues.len()], step, |state| {
            values.clear();
            let each = state.iter().map(widen).zip(&moduli);
            values.extend(each.map(|(prefix, modulus)| prefix.value(numeration) % modulus));
            test(&values)
        })?;
        self.only_numerals(dfa)
    }

    /// The set of one tuple.
    pub fn point(&mut self, values: &[(Var, BigInt)]) -> Result<Dfa> {
        let mut numerals: Vec<_> = values
            .iter()
            .map(|(var, value)| Ok((*var, self.numeration.digits(value)?)))
            .collect::<Result<_>>()?;
        numerals.sort();
        let length = numerals.iter().map(|(_, digits)| digits.len()).max().unwrap_or(0);
        // The state: whether all so far may be padding, and the places left if not.
        let step = |layer: usize, &(padding, left): &(bool, Option<usize>), digit: usize| {
            let padding = padding && digit == 0;
            let left =
                left.filter(|&left| left > 0 && digit_at(&numerals[layer].1, left - 1) == digit);
            match (padding, left, layer + 1 == numerals.len()) {
                (false, None, _) => Transition::Reject,
                (true, _, true) => Transition::To((true, Some(length))),
                (false, Some(left), true) => Transition::To((false, Some(left - 1))),
                (_, _, false) => Transition::To((padding, left)),
            }
        };
        let tracks = numerals.iter().map(|&(var, _)| var).collect();
        self.explore(tracks, (true, Some(length)), step, |&(_, left)| Ok(left == Some(0)))
    }

    /// The values of `arguments` for which the table's output is `wanted`.
    pub fn table(
        &mut self,
        table: &Automaton,
        arguments: &[Var],
        wanted: impl Fn(u32) -> bool,
    ) -> Result<Dfa> {
        let mut tracks = arguments.to_vec();
        tracks.sort_unstable();
        tracks.dedup();
        let weight = |track: &Var| {
            table.symbol(&arguments.iter().map(|var| u8::from(var == track)).collect::<Vec<_>>())
        };
        let weights: Vec<usize> = tracks.iter().map(weight).collect();
        let step = |layer: usize, &(state, symbol): &(usize, usize), digit: usize| {
            let symbol = symbol + weights[layer] * digit;
            let done = layer + 1 == weights.len();
            Transition::To(if done {
                (table.row(state)[symbol] as usize, 0)
            } else {
                (state, symbol)
            })
        };
        let dfa =
            self.explore(tracks, (0, 0), step, |&(state, _)| Ok(wanted(table.output(state))))?;
        self.only_numerals(dfa)
    }

    /// The set as a table that reads `arguments`, among which are all its tracks.
    pub fn tabulate(&mut self, dfa: &Dfa, arguments: &[Var]) -> Result<Automaton> {
        let too_large = || Error::unsettled("the automaton is too large to write as a table");
        let radix = self.numeration.radix();
        let symbols = radix.checked_pow(arguments.len() as u32).ok_or_else(too_large)?;
        let weight = |track: &Var| {
            let later = arguments.iter().rev().take_while(|var| *var != track).count();
            radix.pow(later as u32)
        };
        let weights: Vec<usize> = dfa.tracks.iter().map(weight).collect();
        let mut nodes = vec![dfa.start];
        let mut index = FxHashMap::from_iter([(dfa.start, 0)]);
        let (mut next, mut outputs) = (Vec::new(), Vec::new());
        while let Some(&node) = nodes.get(outputs.len()) {
            if symbols > MAX_TABLE - next.len() {
                return Err(too_large());
            }
            outputs.push(dfa.accepting[node as usize].into());
            for symbol in 0..symbols {
                self.meter.tick()?;
                let read = |node, (layer, weight)| dfa.next(layer, node, symbol / weight % radix);
                let to = weights.iter().enumerate().fold(node, read);
                next.push(*index.entry(to).or_insert_with(|| {
                    nodes.push(to);
                    nodes.len() as u32 - 1
                }));
            }
        }
        Ok(Automaton::new(self.numeration, arguments.len(), next, outputs)?.minimal())
    }
}
