//! How a person finds the move that an automaton asks for.

use grundy_core::Outcome;
use grundy_core::text::list;
use grundy_document::Document;
use grundy_expr::{Env, Expr, Function};
use grundy_kernel::conditions::{names, position};
use grundy_kernel::{Output, Solution, Theorem};
use grundy_prove::algebra::difference;
use grundy_prove::strategy::Checker;
use grundy_rules::Rules;

use crate::notation::letter_besides;
use crate::words::tuple;

/// Most games differ from Wythoff's below this, and need no deciding.
const TRIED: u32 = 32;
const SMALL: u32 = 4;

pub(super) fn write(strategy: &mut Document, checker: &Checker, theorem: &Theorem, output: Output) {
    if output == Output::Losing
        && keeps_number_or_difference(theorem.solved_rules())
        && let Some(has_exceptions) = differs_from_pairs(checker, theorem)
    {
        by_pairs(strategy, theorem.solved_rules());
        if has_exceptions {
            let small = (0..SMALL).flat_map(|a| (0..SMALL).map(move |b| [a, b]));
            let losing = small.filter(|at| is_losing(theorem, at) == Some(true));
            strategy.paragraph(format!(
                "But where both numbers are below {SMALL}, the P-positions are {} instead. If the \
                 rule leads there, or gives no legal move, move to one of those.",
                list(&losing.map(|at| format!("${}$", tuple(at))).collect::<Vec<_>>(), "and")
            ));
        }
        return;
    }
    let wanted = match output {
        Output::Losing => "a P state",
        Output::Wins | Output::Value => "a state that you want",
    };
    strategy.paragraph(format!(
        "To find the move by hand, choose a kind of move, and write out the digits of the numbers \
         that it keeps. Working from the right, note at each place the states from which some \
         choice of the other digits ends in {wanted}. Then choose the new digits from the left, \
         so that you stay in those states. Of the positions that you can get so, take one that is \
         a legal move. If there is none, try another kind of move."
    ));
}

fn is_losing(theorem: &Theorem, at: &[u32]) -> Option<bool> {
    Some(theorem.outcome(&Env::of(&theorem.solved_rules().position, at)).ok()? == Outcome::Previous)
}

/// Whether the P-positions differ from Wythoff's pairs, if it is decided that they do so only
/// at small numbers.
fn differs_from_pairs(checker: &Checker, theorem: &Theorem) -> Option<bool> {
    let rules = theorem.solved_rules();
    let [a, b] = &position(rules)[..] else { return None };
    let gap = Expr::call(Function::Abs, [a.clone() - b]);
    let lower = (gap.clone() + Expr::call(Function::Isqrt, [Expr::from(5) * gap.pow(2)])) / 2;
    let is_pair = Expr::call(Function::Min, [a.clone(), b.clone()]).equals(lower);
    let mut differs = false;
    for at in (0..TRIED).flat_map(|a| (0..TRIED).map(move |b| [a, b])) {
        let env = Env::of(&rules.position, &at);
        if is_losing(theorem, &at)? != is_pair.holds(&env).ok()? {
            (at[0].max(at[1]) < SMALL).then_some(())?;
            differs = true;
        }
    }
    if *theorem.solution() == Solution::Losing(is_pair.clone()) {
        return Some(differs);
    }
    let is_lost = theorem.solution().candidate(rules)?.is_lost_by(rules, &[position(rules)], None);
    let is_small = a.clone().less_than(SMALL).and(b.clone().less_than(SMALL));
    checker.always(is_lost.iff(is_pair).or(is_small)).then_some(differs)
}

pub(crate) fn keeps_number_or_difference(rules: &Rules) -> bool {
    let [a, b] = &position(rules)[..] else { return false };
    let keeps = |part: &Vec<Expr>| {
        let change = difference(&(part[0].clone() - &part[1]), &(a.clone() - b));
        part[0] == *a || part[1] == *b || change == 0.into()
    };
    rules.moves.iter().all(|line| line.parts.len() == 1 && keeps(&line.parts[0]))
}

fn by_pairs(strategy: &mut Document, rules: &Rules) {
    let [k, d, x] = ["kij", "dew", "xyz"].map(|letters| letter_besides(letters, &names(rules)));
    strategy
        .paragraph(format!(
            "A move keeps one of the two numbers, or their difference ${d}$. Each number and each \
             difference belongs to just one pair $(⌊{k}φ⌋, ⌊{k}φ⌋ + {k})$, so make whichever of \
             these moves is legal:"
        ))
        .cases([
            format!("Take the same from both, so that the smaller becomes $⌊{d}φ⌋$."),
            format!(
                "Keep one number, ${x}$, and lower the other to its partner. If ${x} = ⌊{k}φ⌋$ for \
                 ${k} = ⌊({x} + 1)/φ⌋$, the partner is ${x} + {k}$; otherwise it is \
                 $⌊({x} + 1)/φ⌋$."
            ),
        ]);
}
