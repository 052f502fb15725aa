//! An automaton's edges, and its file for Graphviz.

use std::collections::BTreeMap;

use grundy_kernel::Output;
use grundy_logic::Automaton;

/// The states that are worth showing. One from which a set has no member is not.
pub(super) fn live_states(automaton: &Automaton, output: Output) -> Vec<usize> {
    (0..automaton.states())
        .filter(|&state| state == 0 || output != Output::Losing || !automaton.is_dead(state))
        .collect()
}

/// For each pair of live states, the columns that lead from the one to the other.
pub(super) fn edges(
    automaton: &Automaton,
    output: Output,
) -> BTreeMap<(usize, usize), Vec<String>> {
    let (live, mut edges) = (live_states(automaton, output), BTreeMap::<_, Vec<_>>::new());
    for &from in &live {
        for (symbol, &to) in automaton.row(from).iter().enumerate() {
            if live.binary_search(&(to as usize)).is_ok() {
                edges.entry((from, to as usize)).or_default().push(digits(automaton, symbol, ","));
            }
        }
    }
    edges
}

pub(super) fn digits(automaton: &Automaton, symbol: usize, separator: &str) -> String {
    automaton.column(symbol).iter().map(u8::to_string).collect::<Vec<_>>().join(separator)
}

pub fn dot(automaton: &Automaton, output: Output) -> String {
    let mut text =
        "digraph automaton {\n  rankdir=LR;\n  start [shape=point];\n  start -> 0;\n".to_owned();
    for state in live_states(automaton, output) {
        let label = output.label(automaton.output(state));
        let shape = if label == "P" { "doublecircle" } else { "circle" };
        text += &format!("  {state} [shape={shape}, label=\"{state}\\n{label}\"];\n");
    }
    for ((from, to), columns) in edges(automaton, output) {
        text += &format!("  {from} -> {to} [label=\"{}\"];\n", columns.join("\\n"));
    }
    text + "}\n"
}
