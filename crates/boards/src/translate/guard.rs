//! A guard that only tests cells and the place, as part of the pattern.

use std::collections::BTreeMap;

use grundy_expr::term::Datum;
use grundy_rulebook::{Change, MoveLine};

use super::unroll::Unroller;
use crate::description::{Cell, Condition, Pattern, Place, Rewrite, origins, sorted};

/// A guard may hold in so many ways at one place, and in so many at all places.
const MOST_WAYS: usize = 16;
const MOST_CASES: usize = 256;

/// Rewrites without a guard that together are `whole` with that of `line`, whose `for` has
/// `chosen` these values. `None` if the guard must be left to the interpreter.
pub fn cases(
    whole: &Rewrite,
    line: &MoveLine,
    chosen: &[Datum],
    unroller: &mut Unroller,
) -> Option<Vec<Rewrite>> {
    let Some(guard) = &line.guard else { return Some(vec![whole.clone()]) };
    let is_named = matches!(line.change, Change::Rewrite { place: Some(_), .. });
    let origins = origins(&whole.cells, unroller.size());
    let mut places_by_tests: BTreeMap<Pattern, Vec<Place>> = BTreeMap::new();
    for &(row, col) in &origins {
        let place = [row, col].into_iter().filter(|_| is_named).map(|at| i64::from(at + 1).into());
        let condition = unroller.unrolled(guard, chosen.iter().cloned().chain(place).collect())?;
        let relative =
            |cell: Cell| Cell { offset: (cell.offset.0 - row, cell.offset.1 - col), ..cell };
        let ways = ways(&condition, true)?.into_iter();
        for tests in sorted(ways.map(|tests| sorted(tests.into_iter().map(relative)))) {
            places_by_tests.entry(tests).or_default().push((row, col));
        }
    }
    let case = |(tests, places): (Pattern, Vec<Place>)| Rewrite {
        cells: [&whole.cells[..], &tests].concat(),
        only_at: (places != origins).then_some(places),
        ..whole.clone()
    };
    (places_by_tests.len() <= MOST_CASES).then(|| places_by_tests.into_iter().map(case).collect())
}

/// Patterns of which one fits just when `condition` has this `truth`.
fn ways(condition: &Condition, truth: bool) -> Option<Vec<Pattern>> {
    match condition {
        &Condition::Holds(cell) if truth => Some(vec![vec![cell]]),
        &Condition::Holds(cell) => Some(vec![vec![Cell { fits: !cell.fits, ..cell }]]),
        Condition::Not(inner) => ways(inner, !truth),
        Condition::All(parts) | Condition::Any(parts) => {
            let needs_all = matches!(condition, Condition::All(_)) == truth;
            let mut found = Vec::from_iter(needs_all.then(Pattern::new));
            for part in parts {
                let more = ways(part, truth)?;
                if needs_all {
                    let joined = |old: &Pattern| {
                        more.iter().map(|new| [&old[..], new].concat()).collect::<Vec<_>>()
                    };
                    found = found.iter().flat_map(joined).collect();
                } else {
                    found.extend(more);
                }
                if found.len() > MOST_WAYS {
                    return None;
                }
            }
            Some(found)
        }
        Condition::Stuck | Condition::Count { .. } | Condition::Other(_) => None,
    }
}
