//! Lists with an ellipsis. One is continued only where it has one plain continuation.

use grundy_expr::{Env, Expr, Scope};

use super::{LETTER, REFUSAL, members};
use crate::formula::constant;

/// No list is checked against a pattern beyond this number.
const LARGEST: i64 = 5000;

fn numbers(list: &str) -> Option<Vec<i64>> {
    members(list).into_iter().map(constant).collect()
}

/// The first of "k = 0, 1, 2, …".
pub(super) fn counted_from(list: &str) -> Option<String> {
    let all = numbers(list)?;
    all.windows(2).all(|two| two[0].checked_add(1) == Some(two[1])).then(|| all[0].to_string())
}

/// Steps that repeat: "0, 2, 7, 9, 14". Each must be seen twice, unless the list has an end.
fn periodic(all: &[i64], has_end: bool) -> Option<String> {
    let steps: Vec<i64> = all.windows(2).map(|two| two[1] - two[0]).collect();
    let repeats = |&period: &usize| (period..steps.len()).all(|at| steps[at] == steps[at - period]);
    let seen = if has_end && steps.len() == 1 { 1 } else { steps.len() / 2 };
    let seen = seen.max(if steps.len() > 2 { steps.len().div_ceil(2) } else { 0 });
    let period = (1..=seen).find(repeats)?;
    let modulus: i64 = steps[..period].iter().sum();
    let mut rests: Vec<i64> = all[..period].iter().map(|number| number % modulus).collect();
    rests.sort_unstable();
    let tests: Vec<String> = rests.iter().map(|rest| format!("□ % {modulus} == {rest}")).collect();
    let from = if rests[0] < all[0] { format!(" and □ >= {}", all[0]) } else { String::new() };
    Some(if modulus == 1 {
        format!("(true{from})")
    } else {
        format!("(({}){from})", tests.join(" or "))
    })
}

/// `pattern` from the list's first number on, if its numbers from there are the list.
fn fitted(pattern: &str, all: &[i64]) -> Option<String> {
    let test = Expr::parse_condition(&pattern.replace('□', "n"), &Scope::new(["n"])).ok()?;
    let holds = |number: &i64| test.holds(&Env::new().with("n", *number)) == Ok(true);
    let last = *all.last().filter(|last| **last <= LARGEST)?;
    (all[0]..=last).filter(holds).eq(all.iter().copied()).then(|| {
        match (0..all[0]).any(|number| holds(&number)) {
            true => format!("({pattern} and □ >= {})", all[0]),
            false => format!("({pattern})"),
        }
    })
}

/// The numbers that start with `list`, up to `last` if that is not empty.
pub(super) fn continued(list: &str, last: &str) -> Option<String> {
    let all = numbers(list)?;
    let rises = all[0] >= 0 && all.windows(2).all(|two| two[0] < two[1]);
    let mut found: Vec<String> = Vec::new();
    found.extend(rises.then(|| periodic(&all, !last.is_empty())).flatten());
    if rises && all.len() >= 4 {
        let powers = [2, 3, 4, 5, 10].into_iter().flat_map(|base| {
            ["□", "□ + 1", "□ - 1", "□ + 2"].map(|number| format!("power_of({base}, {number})"))
        });
        let named = ["square(□)", "prime(□)", "fibonacci(□)", "square(8 * □ + 1)"];
        let patterns = powers.chain(named.map(str::to_owned));
        found.extend(patterns.filter_map(|pattern| fitted(&pattern, &all)));
    }
    Some(match &found[..] {
        [only] if last.is_empty() => only.clone(),
        [only] => format!("({only} and □ <= {last})"),
        _ => format!("{REFUSAL}series"),
    })
}

/// "(0, 1), (1, 2), (2, 3), …" as (k, k + 1).
pub(super) fn tuple_form(tuples: &str) -> Option<String> {
    let all: Vec<Vec<i64>> = tuples.split('¶').map(numbers).collect::<Option<_>>()?;
    (all.len() >= 3 && all.iter().all(|tuple| tuple.len() == all[0].len())).then_some(())?;
    let pattern = |place: usize| {
        let mut steps = all.windows(2).map(|two| two[1][place].checked_sub(two[0][place]));
        let (step, first) = (steps.next()??, all[0][place]);
        steps.all(|other| other == Some(step)).then(|| match (step, first) {
            (0, _) => first.to_string(),
            (1, 0) => format!("{LETTER}k"),
            (1, _) => format!("({LETTER}k + {first})"),
            (_, 0) => format!("({step} * {LETTER}k)"),
            _ => format!("({step} * {LETTER}k + {first})"),
        })
    };
    Some((0..all[0].len()).map(pattern).collect::<Option<Vec<_>>>()?.join("¦"))
}

/// The value of `pile` where the values from 0 on are `list`, which shows their cycle at least
/// so many `times`.
pub(super) fn cycle(pile: &str, list: &str, times: usize) -> Option<String> {
    let all = numbers(list)?;
    let repeats = |&period: &usize| (period..all.len()).all(|at| all[at] == all[at - period]);
    let period = match times {
        1 => Some(all.len()),
        _ => (1..=all.len() / times).find(repeats),
    };
    let Some(period) = period else { return Some(format!("{REFUSAL}series")) };
    let place = format!("({pile} % {period})");
    if all[..period].iter().copied().eq(0..period as i64) {
        return Some(place);
    }
    let each = (0..period - 1).map(|at| format!("if {place} == {at} then {} else ", all[at]));
    Some(format!("({}{})", each.collect::<String>(), all[period - 1]))
}
