//! Looks for a named shape of numerals that an automaton's P-positions have.

use std::sync::Arc;

use grundy_kernel::conditions::names;
use grundy_kernel::consequences::{DigitRule, DigitShape};
use grundy_logic::{Automaton, Numeration};

use crate::strategy::Checker;

const MOST_EXCEPTIONS: usize = 4;

/// Each with the numbers that it reads.
fn shapes(numeration: Numeration, names: &[String]) -> Vec<(DigitShape, Vec<String>)> {
    match names {
        [_] => {
            let endings = (0..numeration.radix() as u8)
                .flat_map(|digit| [true, false].map(|is_odd| DigitShape::EndsIn { digit, is_odd }));
            let sums = [DigitShape::EvenDigitSum, DigitShape::OddDigitSum, DigitShape::OnePlace];
            endings.chain(sums).map(|shape| (shape, names.to_vec())).collect()
        }
        [a, b] => vec![
            (DigitShape::ComplementaryPair, names.to_vec()),
            (DigitShape::BelowLastPlace, names.to_vec()),
            (DigitShape::BelowLastPlace, vec![b.clone(), a.clone()]),
        ],
        _ => Vec::new(),
    }
}

/// The rule with the fewest exceptions, if one has few.
pub(crate) fn digit_rule(checker: &Checker, losing: &Arc<Automaton>) -> Option<DigitRule> {
    let (names, mut fits) = (names(checker.rules), Vec::new());
    for (shape, reads) in shapes(losing.numeration(), &names) {
        for is_losing in [true, false] {
            let rule = DigitRule { shape, reads: reads.clone(), is_losing, exceptions: Vec::new() };
            let exceptions =
                checker.all_where(rule.is_wrong(losing, &names), &names, MOST_EXCEPTIONS);
            fits.extend(exceptions.map(|exceptions| DigitRule { exceptions, ..rule }));
        }
    }
    fits.into_iter().min_by_key(|rule| rule.exceptions.len())
}
