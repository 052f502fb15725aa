//! Moves among piles, in words.

use std::cmp::Ordering;

use grundy_core::text::list;
use grundy_expr::arithmetic::numeral;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

const ORDINALS: [&str; 8] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// The pile at this place, from 0.
pub(super) fn pile_at(place: usize) -> String {
    ORDINALS
        .get(place)
        .map_or_else(|| format!("pile {}", place + 1), |ordinal| format!("the {ordinal} pile"))
}

pub fn texts(numbers: &[BigInt]) -> Vec<String> {
    numbers.iter().map(numeral).collect()
}

/// The move that leaves the pieces `left` of `pile`, unless it changes nothing.
pub fn one_pile(pile: &BigInt, left: &[BigInt]) -> Option<String> {
    let taken = pile - left.iter().sum::<BigInt>();
    let pieces: Vec<BigInt> = left.iter().filter(|piece| !piece.is_zero()).cloned().collect();
    let into = list(&texts(&pieces), "and");
    let sign = taken.cmp(&BigInt::ZERO);
    let (pile, taken) = (numeral(pile), numeral(taken.magnitude()));
    Some(match (sign, pieces.len()) {
        (Ordering::Greater, 0 | 1) => format!("take {taken} from the pile of {pile}"),
        (Ordering::Greater, _) => {
            format!("take {taken} from the pile of {pile} and split the rest into {into}")
        }
        (Ordering::Less, 0 | 1) => format!("add {taken} to the pile of {pile}"),
        (Ordering::Less, _) => format!("replace the pile of {pile} by piles of {into}"),
        (Ordering::Equal, 0 | 1) => return None,
        (Ordering::Equal, _) => format!("split the pile of {pile} into {into}"),
    })
}

/// Likewise for piles that keep their places. They go by their sizes if they may and that is
/// clear, and else by their places.
pub fn several_piles(from: &[BigInt], to: &[BigInt], may_go_by_size: bool) -> Option<String> {
    let changes: Vec<(usize, BigInt)> = (0..from.len())
        .map(|pile| (pile, &to[pile] - &from[pile]))
        .filter(|(_, change)| !change.is_zero())
        .collect();
    let is_alone = |size: &BigInt| from.iter().filter(|other| *other == size).count() == 1;
    let by_size = may_go_by_size && changes.iter().all(|(pile, _)| is_alone(&from[*pile]));
    let name = |pile: usize| {
        if by_size { format!("the pile of {}", numeral(&from[pile])) } else { pile_at(pile) }
    };
    let (_, first) = changes.first()?;
    if from.len() > 1
        && first.is_negative()
        && changes.iter().filter(|(_, by)| by == first).count() == from.len()
    {
        let all = if from.len() == 2 { "both piles" } else { "every pile" };
        return Some(format!("take {} from {all}", -first));
    }
    if let [(a, one), (b, other)] = &changes[..]
        && *one == -other
    {
        let (source, target) = if one.is_negative() { (a, b) } else { (b, a) };
        return Some(format!("move {} from {} to {}", one.abs(), name(*source), name(*target)));
    }
    let clause = |verb: &str, preposition: &str, is_taken: bool| {
        let own = changes.iter().filter(|(_, by)| by.is_negative() == is_taken);
        let amounts: Vec<String> = own
            .map(|(pile, by)| format!("{} {preposition} {}", numeral(by.magnitude()), name(*pile)))
            .collect();
        (!amounts.is_empty()).then(|| format!("{verb} {}", list(&amounts, "and")))
    };
    let clauses = [clause("take", "from", true), clause("add", "to", false)];
    Some(clauses.into_iter().flatten().collect::<Vec<_>>().join(", and "))
}
