//! The ways in which a pattern fits a position of numbers and lists.

use std::ops::ControlFlow::{Break, Continue};

use grundy_core::effort::{STEP, spend};
use grundy_expr::term::{Datum, Flow, Interpreter};

use crate::{Field, FieldKind, FieldPattern, Item};

type Then<'t, 'a> = &'t mut dyn FnMut(&mut Interpreter<'a>) -> Flow;

/// Calls `then` for each way, with the pattern's names and runs as further locals.
pub(crate) fn fit<'a>(
    patterns: &[FieldPattern],
    (fields, values): (&[Field], &[Datum]),
    interpreter: &mut Interpreter<'a>,
    then: Then<'_, 'a>,
) -> Flow {
    let Some((pattern, rest)) = patterns.split_first() else { return then(interpreter) };
    let others =
        &mut |inner: &mut Interpreter<'a>| fit(rest, (&fields[1..], &values[1..]), inner, then);
    match pattern {
        FieldPattern::Whole(item) => fit_one(item, &values[0], interpreter, others),
        FieldPattern::Members(items) if fields[0].kind == FieldKind::Row => {
            fit_row(items, values[0].members(), interpreter, others)
        }
        FieldPattern::Members(items) => {
            fit_bag(items, values[0].members(), None, interpreter, others)
        }
    }
}

fn fit_one<'a>(
    item: &Item,
    value: &Datum,
    interpreter: &mut Interpreter<'a>,
    then: Then<'_, 'a>,
) -> Flow {
    match item {
        Item::Numeral(numeral) if numeral == value.number() => then(interpreter),
        Item::Numeral(_) => Ok(Continue(())),
        _ => interpreter.with([value.clone()], then),
    }
}

fn is_run(item: &Item) -> bool {
    matches!(item, Item::Run(_))
}

fn fit_row<'a>(
    items: &[Item],
    row: &[Datum],
    interpreter: &mut Interpreter<'a>,
    then: Then<'_, 'a>,
) -> Flow {
    spend(STEP)?;
    let Some((item, rest)) = items.split_first() else {
        return if row.is_empty() { then(interpreter) } else { Ok(Continue(())) };
    };
    let Some(spare) = row.len().checked_sub(items.iter().filter(|item| !is_run(item)).count())
    else {
        return Ok(Continue(()));
    };
    if !is_run(item) {
        return fit_one(item, &row[0], interpreter, &mut |inner| {
            fit_row(rest, &row[1..], inner, then)
        });
    }
    // The last run takes all that the other items leave.
    for length in if rest.iter().any(is_run) { 0 } else { spare }..=spare {
        spend(8 * length as u64)?;
        let run = Datum::List(row[..length].into());
        if interpreter.with([run], |inner| fit_row(rest, &row[length..], inner, then))?.is_break() {
            return Ok(Break(()));
        }
    }
    Ok(Continue(()))
}

/// `bag` is in rising order. `run` is the local that waits for the rest.
fn fit_bag<'a>(
    items: &[Item],
    bag: &[Datum],
    run: Option<usize>,
    interpreter: &mut Interpreter<'a>,
    then: Then<'_, 'a>,
) -> Flow {
    spend(STEP + 16 * bag.len() as u64)?;
    let Some((item, rest)) = items.split_first() else {
        match run {
            Some(local) => interpreter.locals[local] = Datum::List(bag.into()),
            None if !bag.is_empty() => return Ok(Continue(())),
            None => {}
        }
        return then(interpreter);
    };
    if is_run(item) {
        let local = interpreter.locals.len();
        return interpreter.with([0.into()], |inner| fit_bag(rest, bag, Some(local), inner, then));
    }
    // Equal members give the same moves.
    for at in (0..bag.len()).filter(|&at| at == 0 || bag[at - 1] != bag[at]) {
        let others = &mut |inner: &mut Interpreter<'a>| {
            fit_bag(rest, &[&bag[..at], &bag[at + 1..]].concat(), run, inner, then)
        };
        if fit_one(item, &bag[at], interpreter, others)?.is_break() {
            return Ok(Break(()));
        }
    }
    Ok(Continue(()))
}
