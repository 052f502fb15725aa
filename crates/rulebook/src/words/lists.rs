//! Moves among numbers and lists.

use grundy_core::text::list;
use grundy_expr::term::Datum;
use num_bigint::BigInt;

use super::piles::pile_at;
use super::{one_pile, several_piles, shared_ends, texts};
use crate::{FieldKind, Game, Rulebook, State};

fn numbers(values: &[Datum]) -> Vec<BigInt> {
    values.iter().map(|value| value.number().big()).collect()
}

pub(super) fn words(book: &Rulebook, from: &State, to: &[State]) -> String {
    let words = match (from.fields(), to) {
        ([Datum::Number(pile)], _) => one_pile(
            &pile.big(),
            &to.iter().flat_map(|part| numbers(part.fields())).collect::<Vec<_>>(),
        ),
        (old, [new]) if book.is_of_numbers() => {
            several_piles(&numbers(old), &numbers(new.fields()), true)
        }
        (old, [new]) => {
            let changed =
                book.fields().iter().zip(old.iter().zip(new.fields())).filter(|(_, (a, b))| a != b);
            let has_one_list =
                book.fields().iter().filter(|it| it.kind != FieldKind::Number).count() == 1;
            let clauses = changed.map(|(field, (old, new))| {
                let words = match field.kind {
                    FieldKind::Number => return format!("set {} to {new}", field.name),
                    FieldKind::Row => in_row(old.members(), new.members(), book.is_without_0()),
                    FieldKind::Bag => in_bag(old.members(), new.members(), book.is_without_0()),
                };
                if has_one_list { words } else { format!("in {}, {words}", field.name) }
            });
            Some(clauses.collect::<Vec<_>>().join(", and "))
        }
        _ => None,
    };
    words.unwrap_or_else(|| {
        let text = |part: &State| match part.fields() {
            [only] => only.to_string(),
            all => format!("({})", all.iter().map(Datum::to_string).collect::<Vec<_>>().join(", ")),
        };
        let texts: Vec<String> = to.iter().map(text).collect();
        format!("{} {}", if to.len() == 1 { "move to" } else { "split into" }, list(&texts, "and"))
    })
}

/// The places of those members of `all` that `other` has not, counting repeats. Both rise.
fn surplus(all: &[Datum], other: &[Datum]) -> Vec<usize> {
    let mut other = other.iter().peekable();
    let is_surplus = |&at: &usize| {
        while other.next_if(|next| **next < all[at]).is_some() {}
        other.next_if_eq(&&all[at]).is_none()
    };
    (0..all.len()).filter(is_surplus).collect()
}

fn in_bag(old: &[Datum], new: &[Datum], is_without_0: bool) -> String {
    let only_in = |all: &[Datum], other| -> Vec<BigInt> {
        surplus(all, other).into_iter().map(|at| all[at].number().big()).collect()
    };
    let (gone, come) = (only_in(old, new), only_in(new, old));
    let [gone_text, come_text] = [&gone, &come].map(|piles| list(&texts(piles), "and"));
    let is_merged = |merged: &BigInt| *merged == gone.iter().sum() && !gone.contains(&BigInt::ZERO);
    let words = match (&gone[..], &come[..]) {
        ([pile], []) if is_without_0 => one_pile(pile, &come),
        ([pile], [_]) => one_pile(pile, &come),
        ([pile], [_, _, ..]) if !come.contains(&BigInt::ZERO) => one_pile(pile, &come),
        ([_, _, ..], [merged]) if is_merged(merged) => {
            Some(format!("merge the piles of {gone_text}"))
        }
        (_, []) if is_without_0 => Some(format!("take the piles of {gone_text}")),
        (_, []) => Some(format!("remove {gone_text}")),
        ([], _) => Some(format!("bring in {come_text}")),
        _ => None,
    };
    words.unwrap_or_else(|| format!("replace {gone_text} by {come_text}"))
}

fn in_row(old: &[Datum], new: &[Datum], is_without_0: bool) -> String {
    if old.len() == new.len()
        && let Some(words) = several_piles(&numbers(old), &numbers(new), false)
    {
        return words;
    }
    let (start, end) = shared_ends(old, new);
    let [gone, come] = [old, new].map(|row| numbers(&row[start..row.len() - end]));
    let [gone_text, come_text] = [&gone, &come].map(|run| texts(run).join(", "));
    match (gone.len(), come.len(), start + 1) {
        (1, 0, _) if is_without_0 => format!("take {gone_text} from {}", pile_at(start)),
        (0, _, place) => format!("insert {come_text} at place {place}"),
        (_, 0, place) => format!("remove {gone_text} at place {place}"),
        (.., place) => format!("replace {gone_text} at place {place} by {come_text}"),
    }
}

/// Where the position is drawn as piles, the lowest chip that goes from each pile. A pile
/// that is merged with others, or grows, is touched at its first chip.
pub(super) fn chips(game: &Game, from: &State, to: &[State]) -> Vec<usize> {
    let (Some(sizes), [to]) = (game.piles(from), to) else { return Vec::new() };
    let (old, new) = match (from.fields(), to.fields()) {
        ([Datum::List(old)], [Datum::List(new)]) => (&old[..], &new[..]),
        fields => fields,
    };
    let nothing = Datum::from(0);
    let (places, come): (Vec<usize>, Vec<&Datum>) =
        if game.book().fields()[0].kind == FieldKind::Bag {
            let (places, come) = (surplus(old, new), surplus(new, old));
            let vanished = std::iter::repeat_n(&nothing, places.len().saturating_sub(come.len()));
            (places, vanished.chain(come.into_iter().map(|at| &new[at])).collect())
        } else if old.len() == new.len() {
            (0..old.len()).filter(|&at| old[at] != new[at]).map(|at| (at, &new[at])).unzip()
        } else {
            let (start, end) = shared_ends(old, new);
            ((start..old.len() - end).collect(), new[start..new.len() - end].iter().collect())
        };
    let chip = |(index, &place): (usize, &usize)| {
        let left = come.get(index).filter(|_| come.len() >= places.len());
        let left = left.and_then(|left| usize::try_from(left.number().small()?).ok());
        let chip = left.filter(|&left| left < sizes[place]).unwrap_or(0);
        (sizes[place] > 0).then(|| sizes[..place].iter().sum::<usize>() + chip)
    };
    places.iter().enumerate().filter_map(chip).collect()
}
