//! An automaton's table, with the columns of digits that act alike taken together.

use grundy_core::text::{count, list};
use grundy_document::Document;
use grundy_kernel::conditions::names;
use grundy_kernel::{Output, Theorem};
use grundy_logic::Automaton;

use crate::words::tuple;

/// A larger automaton is only given in the JSON.
const MAX_STATES: usize = 64;
const MAX_COLUMNS: usize = 9;
/// With more kinds of column than fit across, the table is turned on its side.
const MAX_TURNED_STATES: usize = 14;
const MAX_TURNED_ROWS: usize = 64;

fn acts_alike(automaton: &Automaton, a: usize, b: usize) -> bool {
    (0..automaton.states()).all(|state| automaton.row(state)[a] == automaton.row(state)[b])
}

/// A column for each sum of digits, if nothing else about a column matters.
pub(super) fn sums(automaton: &Automaton) -> Option<Vec<usize>> {
    let sum = |symbol| automaton.column(symbol).into_iter().map(usize::from).sum::<usize>();
    let with_sum = |wanted| (0..automaton.symbols()).find(|&symbol| sum(symbol) == wanted);
    let firsts: Vec<usize> = (0..).map_while(with_sum).collect();
    (0..automaton.symbols())
        .all(|symbol| acts_alike(automaton, symbol, firsts[sum(symbol)]))
        .then_some(firsts)
}

/// How to run the automaton, and its table unless that is very large.
pub(super) fn write(
    document: &mut Document,
    theorem: &Theorem,
    automaton: &Automaton,
    output: Output,
) {
    let names: Vec<String> =
        names(theorem.solved_rules()).iter().map(|name| format!("${name}$")).collect();
    let reading = match names.len() {
        1 => "Start in state 0, and read its digits from the left",
        _ => {
            "Start in state 0, and read one digit of each at a time from the left, with leading zeros as needed"
        }
    };
    let result = if output == Output::Value { "value" } else { "type" };
    let opening = format!(
        "Write {} in {}. {reading}. The last state gives the {result}. The automaton has {}",
        list(&names, "and"),
        automaton.numeration(),
        count(automaton.states(), "state"),
    );
    let digits = |symbol| tuple(automaton.column(symbol)).replace(' ', "");
    let (what, columns): (_, Vec<(String, usize)>) = match sums(automaton) {
        Some(symbols) if automaton.symbols() > MAX_COLUMNS || automaton.arity() > 2 => (
            if automaton.numeration().radix() == 2 {
                "number of ones among the digits"
            } else {
                "sum of the digits"
            },
            symbols
                .into_iter()
                .enumerate()
                .map(|(sum, symbol)| (sum.to_string(), symbol))
                .collect(),
        ),
        _ => ("digit", (0..automaton.symbols()).map(|symbol| (digits(symbol), symbol)).collect()),
    };
    let states = 0..automaton.states();
    let line = |head: String, cell: &dyn Fn(usize) -> String| {
        [head].into_iter().chain(states.clone().map(cell)).collect()
    };
    let mut lines: Vec<Vec<String>> = vec![line("state".to_owned(), &|state| state.to_string())];
    lines.extend(columns.iter().map(|(head, symbol)| {
        line(head.clone(), &|state| automaton.row(state)[*symbol].to_string())
    }));
    lines.push(line(result.to_owned(), &|state| output.label(automaton.output(state))));
    if columns.len() <= MAX_COLUMNS && automaton.states() <= MAX_STATES {
        let row = |at: usize| lines.iter().map(|line| line[at].clone()).collect();
        document
            .paragraph(format!("{opening}; each row gives the next state for each {what}:"))
            .table((0..=automaton.states()).map(row));
    } else if automaton.states() <= MAX_TURNED_STATES && columns.len() <= MAX_TURNED_ROWS {
        document
            .paragraph(format!("{opening}; below each is the next state for each {what}:"))
            .table(lines);
    } else {
        document
            .paragraph(format!("{opening}, too many to show here."))
            .tip("`--json` lists them.");
    }
}
