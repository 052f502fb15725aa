//! Powers, logarithms and squares.

use grundy_core::text::list;
use grundy_expr::{Expr, Function, Kind, Operator, Range};
use grundy_prove::algebra::distinct;

use super::{Offer, Scene, gathered, number};
use crate::derive::numeral;

/// Exponents that are worked out.
const SMALL_EXPONENTS: u32 = 5;

/// The base and the exponent of a power of a numeral.
pub(super) fn as_power(term: &Expr) -> Option<(i128, &Expr)> {
    let Kind::Binary(Operator::Power, base, exponent) = &term.kind else { return None };
    Some((numeral(base).filter(|base| (2..=1000).contains(base))?, exponent))
}

/// The base and the number of a logarithm, a valuation or a test for a power.
pub(super) fn with_base(term: &Expr, function: Function) -> Option<(i128, &Expr)> {
    match &term.kind {
        Kind::Call(own, items) if *own == function => {
            Some((numeral(&items[0]).filter(|base| (2..=1000).contains(base))?, &items[1]))
        }
        _ => None,
    }
}

pub(super) fn offer<'a>(scene: &Scene<'a>, term: &'a Expr, offer: &mut Offer) {
    if let Some((base, exponent)) = as_power(term) {
        power(scene, term, base, exponent, offer);
    } else if let Some((base, x)) = with_base(term, Function::Log) {
        logarithm(scene, term, base, x, offer);
    } else if let Some((base, x)) = with_base(term, Function::PowerOf) {
        is_power(scene, term, base, x, offer);
    }
    match &term.kind {
        Kind::Binary(Operator::Multiply, a, b) if a == b => {
            raised(scene, term, (2, Some(a)), &[], offer)
        }
        Kind::Binary(Operator::Power, root, by) if let Some(by @ 2..=6) = numeral(by) => {
            raised(scene, term, (by as u32, Some(root)), &[], offer);
        }
        Kind::Binary(Operator::Power, base, e) if base.as_number().is_none() => {
            unknown_base(scene, term, base, e, offer);
        }
        Kind::Call(Function::Square, items) => {
            raised(scene, &items[0], (2, None), std::slice::from_ref(term), offer);
        }
        Kind::Call(Function::Isqrt, items) => {
            for root in 1..=4 {
                let is_large = items[0].clone().at_least(root * root);
                offer.claim(term.clone().at_least(root)).when([is_large]);
            }
        }
        _ => {}
    }
}

/// The powers of `base` in the argument, each with its exponent.
pub(super) fn powers_of<'a>(
    scene: &Scene<'a>,
    term: &'a Expr,
    base: i128,
) -> Vec<(&'a Expr, &'a Expr)> {
    scene.others(term, |it| as_power(it).filter(|it| it.0 == base).map(|it| it.1)).collect()
}

fn power<'a>(scene: &Scene<'a>, term: &'a Expr, base: i128, e: &Expr, offer: &mut Offer) {
    let (p, e_is) = (|| term.clone(), || e.clone());
    let is_natural = || e.clone().at_least(0);
    offer.claim(p().at_least(1)).quietly([is_natural()]).by_definition();
    offer.claim(p().equals(1)).when([e_is().equals(0)]);
    remainders(scene, term, base, &[is_natural()], offer);
    offer.claim((p() % number(base)).equals(0)).when([e_is().at_least(1)]);
    offer.claim(p().at_least(number(base))).when([e_is().at_least(1)]);
    for (other, f) in powers_of(scene, term, base) {
        let next = number(base) * term;
        offer.claim(p().equals(other)).when([e_is().equals(f)]).quietly([is_natural()]);
        offer.claim(next.clone().equals(other)).quietly([is_natural(), (e_is() + 1).equals(f)]);
        offer.claim(next.at_most(other)).when([e_is().less_than(f)]).quietly([is_natural()]);
        offer.claim(p().at_most(other)).when([e_is().at_most(f)]).quietly([is_natural()]);
    }
    offer.last_splits.extend((0..3).map(|small| e_is().equals(small)));
}

/// `term` is a power of a `base` that is no numeral.
fn unknown_base(scene: &Scene, term: &Expr, base: &Expr, e: &Expr, offer: &mut Offer) {
    let known = |least: i32| [base.clone().at_least(least), e.clone().at_least(0)];
    offer.claim(term.clone().at_least(1)).quietly(known(1)).by_definition();
    for other in &scene.terms {
        let Kind::Binary(Operator::Remainder, _, m) = &other.kind else { continue };
        let (rest, gap) = (term.clone() % &**m, gathered(&((**m).clone() - base)));
        if gap == 1.into() {
            offer
                .claim(rest.within(Range::Set(vec![1.into(), base.clone()])))
                .quietly(known(1))
                .because("the base is one less than the modulus, so it acts as −1");
        } else if gap == (-1).into() {
            offer
                .claim(rest.equals(1))
                .quietly(known(3))
                .because("the base leaves the remainder 1");
        }
    }
}

fn among(term: &Expr, modulus: i128, mut rests: Vec<i128>) -> Expr {
    rests.sort_unstable();
    let rest = term.clone() % number(modulus);
    match rests[..] {
        [only] => rest.equals(number(only)),
        [1, ..] if rests.len() as i128 == modulus - 1 => rest.differs(0),
        _ => rest.within(Range::Set(rests.into_iter().map(number).collect())),
    }
}

/// The remainders that `term`, a power of `base`, can leave.
fn remainders(scene: &Scene, term: &Expr, base: i128, known: &[Expr], offer: &mut Offer) {
    for &modulus in &scene.moduli {
        let mut rests = vec![1];
        let again = loop {
            match rests[rests.len() - 1] * base % modulus {
                next if rests.contains(&next) => break next,
                next => rests.push(next),
            }
        };
        let next = rests.iter().skip(1).chain([&again]);
        let shown: Vec<String> =
            rests.iter().zip(next).map(|(a, b)| format!("{a} to {b}")).collect();
        let words = match (&rests[..], modulus) {
            ([_], 2) => "a power of an odd number is odd".to_owned(),
            ([_], _) => format!("{base} leaves the remainder 1, and so does each of its powers"),
            _ => format!(
                "the first power is 1, and mod {modulus}, multiplying by {base} takes {}",
                list(&shown, "and")
            ),
        };
        if (rests.len() as i128) < modulus {
            offer.claim(among(term, modulus, rests)).quietly(known.to_vec()).because(words);
        }
    }
}

/// `term` is a number to the power `by`.
fn raised(
    scene: &Scene,
    term: &Expr,
    (by, root): (u32, Option<&Expr>),
    known: &[Expr],
    offer: &mut Offer,
) {
    if let Some(root) = root {
        offer
            .claim(term.clone().at_least(root))
            .quietly([root.clone().at_least(0)])
            .by_definition();
    }
    for &modulus in &scene.moduli {
        let all: Vec<i128> = (0..modulus).map(|root| root.pow(by) % modulus).collect();
        let shown: Vec<String> = all.iter().map(i128::to_string).collect();
        let kind = if by == 2 { "squares".to_owned() } else { format!("powers $x^{by}$") };
        let words = format!(
            "mod {modulus}, the {kind} of 0 to {} are {}",
            modulus - 1,
            list(&shown, "and")
        );
        if let Some(root) = root.filter(|_| !all[1..].contains(&0)) {
            let is_unit = (root.clone() % number(modulus)).differs(0);
            offer
                .claim(among(term, modulus, distinct(all[1..].to_vec())))
                .when([is_unit])
                .because(&words);
        }
        let rests = distinct(all);
        if (rests.len() as i128) < modulus {
            offer.claim(among(term, modulus, rests)).quietly(known.to_vec()).because(words);
        }
    }
}

/// `term` is the logarithm of `x`, rounded down.
fn logarithm<'a>(scene: &Scene<'a>, term: &'a Expr, base: i128, x: &Expr, offer: &mut Offer) {
    let (e, x_is, times_base) = (|| term.clone(), || x.clone(), |x: &Expr| number(base) * x);
    if let Kind::Binary(Operator::Divide, whole, d) = &x.kind
        && d.as_number().is_none()
    {
        let (multiple, whole) = ((**d).clone() * number(base).pow(term), &**whole);
        for bound in
            [multiple.clone().at_most(whole), whole.clone().less_than(times_base(&multiple))]
        {
            let is_defined = [(**d).clone().at_least(1), (**d).clone().at_most(whole)];
            offer.claim(bound).quietly(is_defined).by_definition();
        }
        return;
    }
    let first = offer.lemmas.len();
    let read = |it| with_base(it, Function::Log).filter(|it| it.0 == base);
    for (other, (_, y)) in scene.others(term, read) {
        offer.claim(e().less_than(other)).when([times_base(x).at_most(y)]);
        offer.claim(e().at_most(other)).when([x_is().at_most(y)]);
    }
    let own = number(base).pow(term);
    for (p, f) in powers_of(scene, term, base).into_iter().filter(|(p, _)| **p != own) {
        let is_natural = || [f.clone().at_least(0)];
        offer.claim(e().equals(f)).when([x_is().equals(p)]).quietly(is_natural());
        let within = [p.clone().at_most(x), x_is().less_than(times_base(p))];
        offer.claim(e().equals(f)).when(within).quietly(is_natural());
        let below = [p.clone().at_most(times_base(x)), x_is().less_than(p)];
        offer.claim(e().equals(gathered(&(f.clone() - 1)))).when(below).quietly(is_natural());
        offer.claim(p.clone().at_most(x)).when([f.clone().at_most(term)]).quietly(is_natural());
        let next = times_base(p).at_most(x);
        offer.claim(next).when([f.clone().less_than(term)]).quietly(is_natural());
    }
    for small in (1..=SMALL_EXPONENTS).rev() {
        offer.claim(e().at_least(small)).when([x_is().at_least(number(base.pow(small)))]);
    }
    offer.claim(own.clone().at_most(x)).by_definition();
    offer.claim(x_is().less_than(times_base(&own))).by_definition();
    for lemma in &mut offer.lemmas[first..] {
        lemma.quietly([x_is().at_least(1)]);
    }
}

/// `term` says that `x` is a power of `base`.
fn is_power<'a>(scene: &Scene<'a>, term: &'a Expr, base: i128, x: &Expr, offer: &mut Offer) {
    let x_is = || x.clone();
    offer.claim(x_is().at_least(1)).quietly([term.clone()]).by_definition();
    remainders(scene, x, base, std::slice::from_ref(term), offer);
    offer
        .claim(x_is().differs(1))
        .quietly([term.negated()])
        .because(format!("1 is a power of {base}"));
    let read = |it| with_base(it, Function::PowerOf).filter(|it| it.0 == base);
    let times = if base == 2 { "twice".to_owned() } else { format!("{base} times") };
    for (other, (_, y)) in scene.others(term, read) {
        for [low, high] in [[x, y], [y, x]] {
            let times_base = number(base) * low;
            offer
                .claim(term.negated())
                .when([low.clone().less_than(high), high.clone().less_than(&times_base)])
                .quietly([other.clone()])
                .because(format!(
                    "of two different powers of {base}, one is at least {times} the other"
                ));
        }
    }
    for (p, e) in powers_of(scene, term, base) {
        if [Function::Log, Function::Valuation]
            .iter()
            .any(|&of| with_base(e, of) == Some((base, x)))
        {
            offer.claim(x_is().equals(p)).when([term.clone()]);
        }
        for power in [p.clone(), number(base) * p] {
            let is_natural = e.clone().at_least(0);
            offer.claim(term.clone()).when([x_is().equals(&power)]).quietly([is_natural.clone()]);
            offer.claim(x_is().differs(power)).when([term.negated()]).quietly([is_natural]);
        }
    }
}
