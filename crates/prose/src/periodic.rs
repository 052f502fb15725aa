//! Proofs that a table repeats for ever: by a window that recurs, and by the
//! theorem of Guy and Smith for games that split a pile.

use std::ops::Range;

use grundy_document::Document;
use grundy_expr::Expr;
use grundy_kernel::consequences::allowed;
use grundy_kernel::methods::Window;
use grundy_kernel::{Certificate, Label, RepeatingTable, Theorem};
use grundy_prove::algebra::difference;
use grundy_prove::facts::ascending;
use grundy_rules::Rules;

use crate::derive::normal;
use crate::writing::Writing;

pub(crate) const MAX_SHOWN: usize = 240;
/// A reader can work out this many entries again.
const MAX_WORKED: usize = 60;
const LINE_WIDTH: usize = 64;

pub(crate) fn entries_name(table: &RepeatingTable) -> &'static str {
    if table.entries.iter().flatten().any(|label| label.value().is_some()) {
        "values"
    } else {
        "types"
    }
}

/// The table, and how it goes on.
pub(crate) fn state(statement: &mut Document, pile: &str, table: &RepeatingTable) {
    let (RepeatingTable { preperiod, period, .. }, entries) = (table, entries_name(table));
    let count = if table.is_finite() { *preperiod } else { table.entries.len() };
    let shown = count.min(MAX_SHOWN);
    show(statement, pile, table, 0..shown);
    statement.paragraph(match table.is_finite() {
        true => {
            format!("The theorem is about no larger ${pile}$ than {}.", count.saturating_sub(1))
        }
        false => {
            format!("From ${pile} = {preperiod}$ on, the {entries} repeat with period {period}.")
        }
    });
    if shown < count {
        statement.paragraph(format!("The table shows {shown} of the first {count}."));
        statement.tip("`grundy chart` gives the rest.");
    }
}

fn show(document: &mut Document, pile: &str, table: &RepeatingTable, range: Range<usize>) {
    let entry = |n: usize| table.at(&n.into()).as_ref().map(Label::to_string);
    rows(document, [pile, entries_name(table).trim_end_matches('s')], range, entry);
}

/// An entry under each size of pile, in as many tables as the page's width needs.
pub(crate) fn rows(
    document: &mut Document,
    [pile, name]: [&str; 2],
    range: Range<usize>,
    entry: impl Fn(usize) -> Option<String>,
) {
    let entry = |n: usize| entry(n).unwrap_or("–".to_owned());
    let width = |n: usize| entry(n).replace('$', "").chars().count().max(n.to_string().len());
    let widest = range.clone().map(width).max().unwrap_or(1);
    let columns: Vec<usize> = range.collect();
    for line in columns.chunks((LINE_WIDTH / (widest + 2)).max(1)) {
        document.table([
            [format!("${pile}$")].into_iter().chain(line.iter().map(usize::to_string)).collect(),
            [name.to_owned()].into_iter().chain(line.iter().map(|&n| entry(n))).collect(),
        ]);
    }
}

/// Whether every line plainly takes amounts that do not depend on the pile, if they fit.
fn has_fixed_amounts(rules: &Rules) -> bool {
    let pile = &rules.position[0];
    rules.moves.iter().all(|line| {
        let is_fixed = |part: &Vec<Expr>| !difference(&Expr::name(pile), &part[0]).mentions(pile);
        let is_free = |demand: &&Expr| {
            !demand.mentions(pile)
                || ascending(demand)
                    .is_some_and(|it| it.2.as_name() == Some(pile) && !it.0.mentions(pile))
        };
        line.parts.iter().all(is_fixed)
            && normal(&allowed(rules, line))
                .conjuncts()
                .iter()
                .all(|it| is_free(it) || it.size() <= 5 && ascending(it).is_some())
    })
}

/// Whether the proof shows one whole period of the table.
pub(crate) fn is_worked(theorem: &Theorem) -> bool {
    matches!(theorem.argument(), Certificate::Window(window) if window.from + window.shift <= MAX_WORKED)
}

pub(crate) fn of_table(theorem: &Theorem, table: &RepeatingTable) -> Writing {
    let mut writing = Writing::default();
    let (n, entries) = (&theorem.solved_rules().position[0], entries_name(table));
    let is_partizan = !theorem.solved_rules().is_impartial();
    writing.strategy.paragraph(match (entries, theorem.solved_rules().splits()) {
        (_, true) => "Look up the value of each part that a move leaves, and choose a move for which their xor is 0. There is one exactly when the position's value is not 0.",
        ("values", _) => "Look up the value that each move leads to, and move to the value 0. There is such a move exactly when the position's value is not 0.",
        _ if is_partizan => "Look up the type that each move leads to. Left moves to L or P, and Right to R or P.",
        _ => "Look up the type that each move leads to, and move to a P-position.",
    });
    let rule = match entries {
        "values" => {
            "A position's value is the least number that is not the value of a position that a move leads to (the mex)"
        }
        _ => "A position's type follows from the types of the positions that its moves lead to",
    };
    let Writing { proof, rests_on, .. } = &mut writing;
    match theorem.argument() {
        &Certificate::Window(Window { reach, from, shift, .. }) => {
            let window = |end: usize| match reach {
                0 | 1 => format!("${n} = {}$", end.saturating_sub(1)),
                _ => format!("${n} = {}, …, {}$", end - reach, end - 1),
            };
            let is_shown = from + shift <= MAX_WORKED;
            let moves_gap = match has_fixed_amounts(theorem.solved_rules()) {
                true => String::new(),
                false => rests_on
                    .decided(&format!("the moves from ${n} ≥ {from}$ are short, and repeat")),
            };
            let table_gap = match is_shown {
                true => ":".to_owned(),
                false => format!(
                    ". {}",
                    rests_on.computed(&format!(
                        "the first {} {entries}, found by search",
                        from + shift
                    ))
                ),
            };
            proof.step("A window decides what follows.", format!(
                "From ${n} = {from}$ on, every move takes between 1 and {reach}, so play ends, and \
                 the same amounts can be taken from ${n}$ and from ${n} + {shift}$. \
                 {moves_gap} {rule}, and those lie among the {reach} before it."
            ));
            proof.step("Base case.", format!(
                "Working up from 0 by that rule, the {entries} for {} are found to recur for {}{table_gap}",
                window(from), window(from + shift)
            ));
            if is_shown {
                show(proof, n, table, 0..from + shift);
            }
            let shorter = match shift == table.period && from - reach.min(from) == table.preperiod {
                true => String::new(),
                false => format!(
                    " The entries found show that they already repeat with period {} from ${n} = {}$.",
                    table.period, table.preperiod
                ),
            };
            proof.step("Induction.", format!(
                "If the window before ${n}$ agrees with the window before ${n} + {shift}$, then the \
                 same moves lead to the same {entries}, so ${n}$ agrees with ${n} + {shift}$, and the \
                 two windows, moved on by one, agree again. So the {entries} repeat for ever.{shorter}"
            ));
        }
        Certificate::GuySmith(found) => {
            let (most_taken, checked_below) = (found.most_taken(), found.checked_below());
            let (period, start) = (table.period, table.preperiod.max(1));
            let moves_gap =
                match theorem.solved_rules().moves.iter().all(|line| line.guard.is_none()) {
                    true => String::new(),
                    false => rests_on.decided("the rules allow just the moves of an octal game"),
                };
            let table_gap =
                rests_on.computed(&format!("the first {checked_below} values, found by search"));
            proof
                .paragraph(format!(
                    "Write $g({n})$ for the value of a pile. {rule}, and two piles have the xor of \
                     their values. A move takes at most \
                     {most_taken}, and leaves at most two piles, whose sizes may be chosen freely. {moves_gap}"
                ))
                .step("Base case.", format!(
                    "Working up from 0, the values were found for every ${n} < {checked_below}$. There \
                     $g({n} + {period}) = g({n})$ whenever ${n} ≥ {}$. {table_gap}", table.preperiod
                ))
                .step("Induction (Guy and Smith).", format!(
                    "Let ${n} ≥ {}$, which is $2 × {start} + {period} + {most_taken}$. A move from \
                     ${n} + {period}$ leaves a pile of at least {}. By induction that pile has the \
                     same value as one {period} smaller, and the same move from ${n}$ leaves that \
                     one instead. Conversely, a move from ${n}$ leaves a pile of at least {start}, \
                     which can be made {period} larger. So ${n}$ and ${n} + {period}$ can reach the \
                     same values, and have the same mex.",
                    2 * start + period + most_taken, start + period
                ));
        }
        // Nothing else proves a table.
        _ => {}
    }
    writing
}
