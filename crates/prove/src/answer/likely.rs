//! The choices most likely to make a good move, when there are too many to try.

use grundy_expr::{Env, Expr, Function, Range};
use grundy_rules::{MoveRule, Rules};
use num_bigint::BigInt;

use crate::algebra::distinct;

const MAX_NUMBERS: usize = 24;

/// The rules with only the first and the last few choices of each range.
pub(super) fn near_the_ends(rules: &Rules, edge: usize) -> Rules {
    let shortened = |line: &MoveRule, from_the_start: bool| {
        let mut line = line.clone();
        let edge = if line.loops.len() > 2 { 3 } else { edge };
        for each in &mut line.loops {
            if let Range::Divisors(number) = &each.range {
                let is_divisor = Expr::name(&each.name).within(each.range.clone());
                line.guard = Some(Expr::all([is_divisor].into_iter().chain(line.guard.take())));
                each.range = Range::Interval(1.into(), Expr::call(Function::Abs, [number.clone()]));
            }
            if let Range::Interval(low, high) = &mut each.range {
                match from_the_start {
                    true => *high = Expr::call(Function::Min, [high.clone(), low.clone() + edge]),
                    false => *low = Expr::call(Function::Max, [low.clone(), high.clone() - edge]),
                }
            }
        }
        line
    };
    let from = |end| rules.moves.iter().map(move |line| shortened(line, end));
    Rules { moves: [true, false].into_iter().flat_map(from).collect(), ..rules.clone() }
}

/// The rules that have one `for` name, with only those choices that are about
/// the sum or difference of two numbers that `formulas` or `wanted` hold. This
/// finds `n % m` for a modulus too large for any automaton.
pub(super) fn from_formulas(
    rules: &Rules,
    formulas: &[&Expr],
    env: &Env,
    wanted: &BigInt,
) -> Rules {
    let mut numbers = vec![BigInt::ZERO, wanted.clone()];
    numbers.extend(rules.position.iter().filter_map(|name| Expr::name(name).evaluate(env).ok()));
    for formula in formulas {
        formula.visit(&mut |node| {
            numbers.extend((!node.is_condition()).then(|| node.evaluate(env).ok()).flatten());
        });
    }
    let mut numbers = distinct(numbers);
    numbers.truncate(MAX_NUMBERS);
    let pairs = numbers.iter().flat_map(|a| numbers.iter().flat_map(move |b| [a - b, a + b]));
    let mut choices: Vec<BigInt> = pairs.flat_map(|near| [&near - 1, &near + 1, near]).collect();
    choices.sort_unstable();
    choices.dedup();
    let narrowed = |line: &MoveRule| {
        let mut line = line.clone();
        let [only] = &mut line.loops[..] else { return None };
        let is_in_range = |choice: &&BigInt| only.range.contains(choice, env) == Ok(true);
        only.range =
            Range::Set(choices.iter().filter(is_in_range).cloned().map(Expr::from).collect());
        Some(line)
    };
    Rules { moves: rules.moves.iter().filter_map(narrowed).collect(), ..rules.clone() }
}
