//! How a person finds the move that an automaton asks for.

use grundy_document::Document;
use grundy_expr::{Env, Expr, Function};
use grundy_kernel::conditions::position;
use grundy_kernel::consequences::DigitShape;
use grundy_kernel::{Output, Theorem};
use grundy_logic::{Automaton, Numeration};
use grundy_prove::algebra::difference;
use grundy_rules::Rules;

pub(super) fn write(
    strategy: &mut Document,
    theorem: &Theorem,
    automaton: &Automaton,
    output: Output,
) {
    let rule = theorem.statement().digit_rule.as_ref().filter(|rule| {
        rule.shape == DigitShape::ComplementaryPair
            && rule.is_losing
            && automaton.numeration() == Numeration::FIBONACCI
    });
    if let Some(rule) = rule
        && let Some(candidates) = pairs(theorem.solved_rules())
    {
        strategy.append(&candidates);
        if !rule.exceptions.is_empty() {
            strategy.paragraph("Where that is one of the exceptions, or is not legal, move to an exception that is a P-position.");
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

/// The strategy for a formula in `φ` that gives Wythoff's pairs, as far as they were tried.
pub(crate) fn wythoff_candidates(rules: &Rules, losing: &Expr) -> Option<Document> {
    let [a, b] = &position(rules)[..] else { return None };
    let gap = Expr::call(Function::Abs, [a.clone() - b]);
    let lower = (gap.clone() + Expr::call(Function::Isqrt, [Expr::from(5) * gap.pow(2)])) / 2;
    let is_pair = Expr::call(Function::Min, [a.clone(), b.clone()]).equals(lower);
    let agrees = |at: u32| {
        let env = Env::of(&rules.position, &[at / 32, at % 32]);
        losing.holds(&env).ok() == is_pair.holds(&env).ok()
    };
    (0..32 * 32).all(agrees).then(|| pairs(rules))?
}

/// The three pairs to try, if every move keeps one number or the difference.
fn pairs(rules: &Rules) -> Option<Document> {
    let [a, b] = &position(rules)[..] else { return None };
    let keeps_one = |part: &Vec<Expr>| {
        part[0] == *a
            || part[1] == *b
            || difference(&(part[0].clone() - &part[1]), &(a.clone() - b)) == 0.into()
    };
    rules.moves.iter().flat_map(|line| &line.parts).all(keeps_one).then_some(())?;
    let mut strategy = Document::default();
    strategy
        .paragraph(
            "A move keeps one of the two numbers, or their difference $d$. Each number and each \
             difference belongs to just one pair $(⌊kφ⌋, ⌊kφ⌋ + k)$, so make whichever of these \
             moves is legal:",
        )
        .cases([
            "Take the same from both, so that the smaller becomes $⌊dφ⌋$.",
            "Keep one number, $x$, and lower the other to its partner. If $x = ⌊kφ⌋$ for \
             $k = ⌊(x + 1)/φ⌋$, the partner is $x + k$; otherwise it is $⌊(x + 1)/φ⌋$.",
        ]);
    Some(strategy)
}
