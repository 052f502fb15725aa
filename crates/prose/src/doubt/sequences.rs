//! The first positions or values of a game without a theorem, ready to be looked up.

use grundy_document::{Block, Document};
use grundy_prove::Sequence;
use serde_json::{Value, json};

use crate::words::{assignment, capitalised, tuple};

pub(super) fn show(document: &mut Document, sequence: &Sequence) {
    let Sequence { outcome, parameters, names, positions, .. } = sequence;
    let position = if let [only] = &names[..] { only.clone() } else { tuple(names) };
    let what = match (outcome, &positions[0][..]) {
        (None, [first]) if is_unbroken(positions) => {
            format!("the values from ${position} = {first}$ on")
        }
        (None, [_]) => format!("the values, by rising ${position}$"),
        (None, _) => {
            format!("the values of ${position}$, by rising sum and then in dictionary order")
        }
        (Some(outcome), _) if sequence.in_any_order => {
            format!("the first {outcome}-positions with ${}$", names.join(" ≤ "))
        }
        (Some(outcome), [_]) => format!("the first {outcome}-positions"),
        (Some(outcome), _) => format!("the first {outcome}-positions ${position}$"),
    };
    document.paragraph(match parameters.is_empty() {
        true => format!("{} are:", capitalised(&what)),
        false => format!("With {}, {what} are:", assignment(parameters)),
    });
    let lines = match (outcome, names.len()) {
        (None, _) | (_, 1) => vec![commas(terms(sequence))],
        _ => {
            let column = |(at, name): (usize, &String)| {
                format!("{name}: {}", commas(positions.iter().map(|it| it[at])))
            };
            let tuples = commas(positions.iter().map(|it| tuple(it).replace(' ', "")));
            [tuples].into_iter().chain(names.iter().enumerate().map(column)).collect()
        }
    };
    document.add(Block::Listing { lines });
}

fn is_unbroken(positions: &[Vec<i64>]) -> bool {
    positions.windows(2).all(|pair| pair[1][0] == pair[0][0] + 1)
}

/// The values; or else the positions' numbers, one after another.
fn terms(sequence: &Sequence) -> Vec<i64> {
    if sequence.outcome.is_none() { sequence.values.clone() } else { sequence.positions.concat() }
}

fn commas(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

pub(super) fn as_json(sequence: &Sequence) -> Value {
    let parameters = sequence.parameters.iter().map(|(name, value)| (name.clone(), json!(value)));
    let mut object = json!({
        "of": sequence.outcome.map_or("values".to_owned(), |outcome| outcome.to_string()),
        "parameters": Value::from_iter(parameters),
        "names": sequence.names,
        "at": sequence.positions,
        "terms": commas(terms(sequence)),
    });
    if sequence.in_any_order {
        object["in_any_order"] = true.into();
    }
    object
}
