//! Theorems that an automaton states, where no formula does.

mod export;
mod picture;

use grundy_core::text::{count, list};
use grundy_document::Document;
use grundy_kernel::conditions::names;
use grundy_kernel::consequences::{DigitRule, DigitShape};
use grundy_kernel::{Output, Theorem};
use grundy_logic::{Automaton, Numeration};
use grundy_prove::strategy::Checker;

pub use self::export::{dot, walnut};
pub use self::picture::{can_be_drawn, scene};
use crate::induction::{Writing, play_ends};
use crate::words::tuple;

/// A larger automaton is only given in the JSON.
const MAX_SHOWN_STATES: usize = 24;
const MAX_SHOWN_SYMBOLS: usize = 9;

/// How to run the automaton, and its table if that is small.
pub(crate) fn state(
    statement: &mut Document,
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
    let is_shown =
        automaton.states() <= MAX_SHOWN_STATES && automaton.symbols() <= MAX_SHOWN_SYMBOLS;
    statement.paragraph(format!(
        "Write {} in {}. {reading}. The last state gives the {result}. The automaton has {}{}",
        list(&names, "and"),
        automaton.numeration(),
        count(automaton.states(), "state"),
        if is_shown {
            "; each row gives the next state for each digit:"
        } else {
            ", too many to show here."
        }
    ));
    if !is_shown {
        statement.tip("`--json` lists them.");
        return;
    }
    let columns =
        (0..automaton.symbols()).map(|symbol| tuple(automaton.column(symbol)).replace(' ', ""));
    let head = ["state".to_owned()].into_iter().chain(columns).chain([result.to_owned()]).collect();
    let row = |state: usize| {
        let label = output.label(automaton.output(state));
        let next = automaton.row(state).iter().map(u32::to_string);
        [state.to_string()].into_iter().chain(next).chain([label]).collect()
    };
    statement.table([head].into_iter().chain((0..automaton.states()).map(row)));
}

pub(crate) fn of_automaton(checker: &Checker, theorem: &Theorem, output: Output) -> Writing {
    let mut writing = Writing { leans: true, ..Writing::default() };
    let (goal, conditions) = match output {
        Output::Losing => (
            "Move to a position that the automaton calls P",
            [
                "Every move from a position that it calls P leads to one that it calls N.",
                "From every position that it calls N, some move leads to one that it calls P.",
            ],
        ),
        Output::Wins => (
            "Left moves to a position that the automaton calls L or P, and Right to one that it calls R or P",
            [
                "Where it says that a player loses moving first, it says that the opponent wins after each of that player's moves.",
                "Where it says that a player wins moving first, it says that the opponent loses after one of that player's moves.",
            ],
        ),
        Output::Value => (
            "Move so that the automaton gives the value 0 to what is left (for several parts, the xor of their values)",
            [
                "No move keeps the value that it gives.",
                "For every smaller value, some move leads to it.",
            ],
        ),
    };
    writing.strategy.paragraph(format!("{goal}."));
    if !theorem.game().is_for_proof_only {
        writing.strategy.tip("`grundy solve` finds that move for a position of any size.");
    }
    let misere = match theorem.solved_rules().misere {
        true => {
            " Under misère a player with no move has won: it also checked that the automaton says so, and such positions are exempt from the second."
        }
        false => " Together they cover the base case too, a position with no move.",
    };
    writing
        .proof
        .step("Play ends.", play_ends(checker, &theorem.measure()))
        .step(
            "The automaton.",
            "It was learned from a chart, which proves nothing. But two conditions hold:",
        )
        .cases(conditions)
        .paragraph(format!(
            "Each is a sentence about sums and digits. The decision procedure built an automaton \
             for its counterexamples, of every size, and found that it accepts none; this step \
             rests on that computation.{misere}"
        ))
        .step(
            "Induction.",
            "If the automaton is right about every position that a move leads to, the two \
             conditions make it right about this one.",
        );
    writing
}

/// A sentence on the shape of the P-positions.
pub(crate) fn in_words(rule: &DigitRule, numeration: Numeration) -> String {
    let (a, b) = (&rule.reads[0], &rule.reads[rule.reads.len() - 1]);
    let (is_golden, golden) =
        (numeration == Numeration::FIBONACCI, "where $φ$ is the golden ratio");
    let words = match (rule.shape, numeration.as_base()) {
        (DigitShape::EndsIn { digit, is_odd }, _) => {
            let (parity, power) = if is_odd { ("odd", "²") } else { ("even", "") };
            let digits = if digit == 0 { "zeros".to_owned() } else { format!("{digit}s") };
            let beatty = match is_golden && digit == 0 {
                true => format!(", that is, ${a} = ⌊kφ{power}⌋$ for some $k ≥ 1$, {golden}"),
                false => String::new(),
            };
            format!(
                "${a}$ is not 0, and ends in an {parity} number of {digits} in {numeration}{beatty}"
            )
        }
        (DigitShape::EvenDigitSum, _) => {
            format!("the digits of ${a}$ in {numeration} have an even sum")
        }
        (DigitShape::OddDigitSum, _) => {
            format!("the digits of ${a}$ in {numeration} have an odd sum")
        }
        (DigitShape::OnePlace, Some(base)) => format!("${a}$ is a power of {base}"),
        (DigitShape::OnePlace, None) if is_golden => format!("${a}$ is a Fibonacci number"),
        (DigitShape::OnePlace, None) => format!("${a}$ is one of the places of {numeration}"),
        (DigitShape::ComplementaryPair, _) => {
            let digits = format!(
                "in {numeration}, the smaller ends in an even number of zeros, and the larger is \
                 the same with one more zero"
            );
            match is_golden {
                true => format!(
                    "${a}$ and ${b}$ are $⌊kφ⌋$ and $⌊kφ²⌋$ in either order, for some $k ≥ 0$, \
                     {golden}. That is, both are 0, or, {digits}"
                ),
                false => format!("${a}$ and ${b}$ are both 0, or, {digits}"),
            }
        }
        (DigitShape::BelowLastPlace, Some(base)) => {
            format!(
                "${a} = 0$, or ${b}$ is less than the greatest power of {base} that divides ${a}$"
            )
        }
        (DigitShape::BelowLastPlace, None) => {
            format!(
                "${a} = 0$, or ${b}$ is less than the least place that ${a}$ uses in {numeration}"
            )
        }
    };
    let exceptions: Vec<String> =
        rule.exceptions.iter().map(|at| format!("${}$", tuple(at))).collect();
    let but = match &exceptions[..] {
        [] => String::new(),
        [only] => format!(" The only exception is {only}."),
        all => format!(" The only exceptions are {}.", list(all, "and")),
    };
    let letter = if rule.is_losing { "a P" } else { "an N" };
    format!("In words: it is {letter}-position exactly when {words}.{but}")
}
