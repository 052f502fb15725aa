//! Why no way to split a pile keeps its value, by a table of remainders.

use grundy_expr::{Expr, Kind, Operator};
use grundy_prove::algebra::distinct;

use crate::derive::{Facts, Goal, derive, normal};
use crate::moves::Move;
use crate::remainders::modulus;
use crate::writing::{Table, Writer};

const MAX_MODULUS: i128 = 8;

/// For a move that leaves two piles: the remainders of the values, which differ from the old one's.
/// The modulus is a power of 2, so that the remainder of a xor is the xor of the remainders.
pub(crate) fn changes_value(writer: &Writer, made: &Move, value: &Expr) -> Option<Table> {
    let ([pile], [first, second]) = (&writer.checker.rules.position[..], &made.new[..]) else {
        return None;
    };
    let (pile, parts, mut moduli) = (Expr::name(pile), [&first[0], &second[0]], Vec::new());
    normal(value).visit(&mut |node| {
        moduli.extend(
            matches!(node.kind, Kind::Binary(Operator::Remainder, ..)).then(|| modulus(node)),
        );
    });
    let size = distinct(moduli)
        .into_iter()
        .max()?
        .filter(|&it| it <= MAX_MODULUS && it.count_ones() == 1)?;
    let rest =
        |term: &Expr, rest: i128| (term.clone() % Expr::number(size)).equals(Expr::number(rest));
    // The remainder of the value, for each remainder of a pile that is not empty.
    let of_value = |own: i128| {
        let given = [rest(&pile, own), pile.clone().at_least(1)];
        let is_shown = |&new: &i128| {
            derive(&given, &[Goal::plain(rest(value, new))], &writer.checker.budget).is_some()
        };
        (0..size).find(is_shown)
    };
    let values: Vec<usize> =
        (0..size).map(|own| Some(of_value(own)? as usize)).collect::<Option<_>>()?;
    let known = [&made.equations[..], std::slice::from_ref(&made.demands)].concat();
    let is_whole =
        Expr::all(parts.map(|part| part.clone().at_least(1))).and(pile.clone().at_least(1));
    Facts::of(&known).shows(&is_whole).then_some(())?;
    let math = |expr: &Expr| writer.notation.math(expr);
    let mut rows =
        vec![[String::new()].into_iter().chain((0..size).map(|it| it.to_string())).collect()];
    for x in 0..size {
        let cell = |y: i128| {
            let facts = Facts::of(&[&known[..], &[rest(parts[0], x), rest(parts[1], y)]].concat());
            let old = values[(0..size).position(|own| facts.shows(&rest(&pile, own)))?];
            let new = values[x as usize] ^ values[y as usize];
            (new != old).then(|| format!("${new} ≠ {old}$"))
        };
        rows.push(
            [Some(x.to_string())].into_iter().chain((0..size).map(cell)).collect::<Option<_>>()?,
        );
    }
    let listed = |all: Vec<String>| all.join(", ");
    let caption = format!(
        "{} Work mod {size}, which a xor respects. For {} with the remainders {}, the value {} has \
         the remainders {}. With a row for each remainder of {}, and a column for each of {}, \
         the table compares {} with {}.",
        made.supposed(writer.notation),
        math(&pile.clone().at_least(1)),
        listed((0..size).map(|it| it.to_string()).collect()),
        math(value),
        listed(values.iter().map(usize::to_string).collect()),
        math(parts[0]),
        math(parts[1]),
        math(&made.value_after(value)),
        math(value),
    );
    Some(Table { caption, rows })
}
