//! Sets of numerals that have a name, so that an automaton can be said in words.

use std::sync::Arc;

use grundy_expr::{Env, Expr};
use grundy_logic::{Automaton, Formula, Numeration};
use num_bigint::BigInt;

use crate::conditions::{legal, names};
use crate::refusal::require;
use crate::{Checked, Decider, Output, Refusal, Solution, Theorem};

/// The P-positions, or else the N-positions, are those that have the shape; but for
/// the exceptions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DigitRule {
    pub shape: DigitShape,
    /// The numbers that have it.
    pub reads: Vec<String>,
    pub is_losing: bool,
    /// Each is a position, followed by the parameters.
    pub exceptions: Vec<Vec<BigInt>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DigitShape {
    /// It is not 0, and ends in an odd (or even) number of `digit`.
    EndsIn {
        digit: u8,
        is_odd: bool,
    },
    EvenDigitSum,
    OddDigitSum,
    /// Its digits add up to 1.
    OnePlace,
    /// Both are 0, or the smaller ends in an even number of zeros and the larger has one more.
    ComplementaryPair,
    /// The first is 0, or the second is below the least place that the first uses.
    BelowLastPlace,
}

impl DigitShape {
    pub fn automaton(self, numeration: Numeration) -> Automaton {
        match self {
            Self::EndsIn { digit, is_odd } => ending(numeration, digit, is_odd),
            Self::EvenDigitSum => digit_sum(numeration, |sum| sum % 2 == 0),
            Self::OddDigitSum => digit_sum(numeration, |sum| sum % 2 == 1),
            Self::OnePlace => digit_sum(numeration, |sum| sum == 1),
            Self::ComplementaryPair => complementary_pairs(numeration),
            Self::BelowLastPlace => below_last_place(numeration),
        }
    }
}

impl DigitRule {
    /// That the rule, without its exceptions, is wrong about a position. `losing` reads `names`.
    pub fn is_wrong(&self, losing: &Arc<Automaton>, names: &[String]) -> Formula {
        let terms = |names: &[String]| names.iter().map(Expr::name).collect();
        let shape = Arc::new(self.shape.automaton(losing.numeration()));
        let has_shape = Formula::Accepts(shape, terms(&self.reads));
        let says_lost = if self.is_losing { has_shape } else { !has_shape };
        !Formula::Accepts(losing.clone(), terms(names)).iff(says_lost)
    }

    pub(super) fn verify(&self, draft: &Theorem, decider: &mut Decider) -> Checked {
        let Solution::Automaton { automaton, output: Output::Losing } = draft.solution() else {
            return Err(Refusal::Unfit("a rule of digits describes an automaton's P-positions"));
        };
        let (names, legal) = (names(draft.solved_rules()), legal(draft.solved_rules()));
        let is_legal = |at: &Vec<BigInt>| {
            at.len() == names.len() && legal.holds(&Env::of(&names, at)) == Ok(true)
        };
        require(
            self.reads.len() == self.shape.automaton(automaton.numeration()).arity()
                && self.reads.iter().all(|name| names.contains(name))
                && self.exceptions.iter().all(is_legal),
            "the rule of digits is not about this position",
        )?;
        let is_at = |at: &Vec<BigInt>| {
            Expr::all(names.iter().zip(at).map(|(name, n)| Expr::name(name).equals(n.clone())))
        };
        let is_exception = Expr::any(self.exceptions.iter().map(is_at));
        decider.valid(
            &Formula::from(legal).implies(self.is_wrong(automaton, &names).iff(is_exception)),
        )
    }
}

/// Accepts a number other than 0 that ends in an odd (or even) number of `digit`.
fn ending(numeration: Numeration, digit: u8, is_odd: bool) -> Automaton {
    let step = |run: &Option<bool>, column: &[u8]| match *run {
        None if column[0] == 0 => None,
        run => Some(column[0] == digit && run != Some(true)),
    };
    Automaton::from_fn(numeration, 1, None, step, |run| (*run == Some(is_odd)).into())
}

/// Accepts a number whose sum of digits passes `test`; sums from 2 on are told apart
/// only by parity.
fn digit_sum(numeration: Numeration, test: fn(u8) -> bool) -> Automaton {
    let step = |sum: &u8, column: &[u8]| {
        if sum + column[0] < 2 { sum + column[0] } else { 2 + (sum + column[0]) % 2 }
    };
    Automaton::from_fn(numeration, 1, 0, step, |sum| test(*sum).into())
}

/// Accepts (0, 0), and in either order a number that ends in an even number of
/// zeros with the same number shifted left (Fraenkel, 1982 and 1998).
fn complementary_pairs(numeration: Numeration) -> Automaton {
    // For each order: the digit that the smaller number owes, and its run of zeros.
    type Order = Option<(u8, Option<bool>)>;
    let read = |order: Order, small: u8, large: u8| -> Order {
        let (_, run) = order.filter(|&(due, _)| due == small)?;
        Some((large, if small == 0 { run.map(|is_odd| !is_odd) } else { Some(false) }))
    };
    let step = |&[first, second]: &[Order; 2], column: &[u8]| {
        [read(first, column[0], column[1]), read(second, column[1], column[0])]
    };
    let accepts = |orders: &[Order; 2]| {
        orders.iter().any(|order| matches!(order, Some((0, None | Some(false))))).into()
    };
    Automaton::from_fn(numeration, 2, [Some((0, None)); 2], step, accepts)
}

/// Accepts two numbers if the first is 0, or the second is less than the place
/// of the first's last digit other than 0.
fn below_last_place(numeration: Numeration) -> Automaton {
    // Whether the second has had a digit, and whether it had one by the first's last.
    let step = |&(has_begun, is_past): &(bool, bool), column: &[u8]| {
        let has_begun = has_begun || column[1] != 0;
        (has_begun, if column[0] == 0 { is_past } else { has_begun })
    };
    Automaton::from_fn(numeration, 2, (false, false), step, |&(_, is_past)| (!is_past).into())
}
