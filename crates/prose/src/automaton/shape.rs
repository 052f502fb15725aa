//! What an automaton's P-positions look like, in words.

use grundy_core::text::list;
use grundy_kernel::consequences::{DigitRule, DigitShape};
use grundy_kernel::{Output, Theorem};
use grundy_logic::{Automaton, Numeration};

use super::table::sums;
use crate::words::tuple;

pub(super) fn in_words(theorem: &Theorem, automaton: &Automaton, output: Output) -> Option<String> {
    let known = theorem.statement().digit_rule.as_ref();
    known
        .map(|rule| by_rule(rule, automaton.numeration()))
        .or_else(|| by_columns(automaton).filter(|_| output == Output::Losing))
}

/// For an automaton that stays in its P state until it reads a bad column.
fn by_columns(automaton: &Automaton) -> Option<String> {
    let is_simple = automaton.states() == 2 && automaton.output(0) != 0 && automaton.is_dead(1);
    let good = (0..automaton.symbols()).filter(|&symbol| automaton.row(0)[symbol] == 0);
    let each = match sums(automaton) {
        _ if !is_simple => return None,
        Some(symbols) if automaton.arity() > 1 => {
            let good =
                symbols.iter().enumerate().filter(|&(_, &symbol)| automaton.row(0)[symbol] == 0);
            let good = list(&good.map(|(sum, _)| sum.to_string()).collect::<Vec<_>>(), "or");
            match automaton.numeration().radix() {
                2 => format!("every column has {good} ones"),
                _ => format!("the digits in every column add up to {good}"),
            }
        }
        _ => {
            let good: Vec<String> =
                good.map(|symbol| format!("${}$", tuple(automaton.column(symbol)))).collect();
            (good.len() <= 12)
                .then(|| format!("every column of digits is {}", list(&good, "or")))?
        }
    };
    Some(format!(
        "In words: write the numbers in {}, one below another. It is a P-position exactly when {each}.",
        automaton.numeration()
    ))
}

/// A sentence on the shape of the P-positions.
fn by_rule(rule: &DigitRule, numeration: Numeration) -> String {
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
