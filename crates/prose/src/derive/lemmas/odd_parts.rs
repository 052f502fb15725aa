//! What is left of a number without the highest power of a base in it: in base 2, its odd part.

use grundy_expr::{Expr, Function, Kind, Operator};

use super::powers::{as_power, with_base};
use super::{Offer, Scene, number};

/// The base and the `x` of `x / base^valuation(base, x)`.
pub(super) fn as_odd_part(term: &Expr) -> Option<(i128, &Expr)> {
    let Kind::Binary(Operator::Divide, x, power) = &term.kind else { return None };
    let (base, exponent) = as_power(power)?;
    with_base(exponent, Function::Valuation).filter(|own| *own == (base, &**x))
}

pub(super) fn offer<'a>(scene: &Scene<'a>, part: &'a Expr, offer: &mut Offer) {
    let Some((base, x)) = as_odd_part(part) else { return };
    let (first, is_odd) = (offer.lemmas.len(), |it: &Expr| (it.clone() % number(base)).differs(0));
    offer.claim(is_odd(part)).because(format!("every factor {base} has been divided out"));
    offer.claim(part.clone().at_most(x)).by_definition();
    for (other, (_, y)) in scene.others(part, |it| as_odd_part(it).filter(|it| it.0 == base)) {
        offer
            .claim(part.clone().differs(other))
            .when([x.clone().less_than(y), y.clone().less_than(number(base) * x)])
            .because(format!("otherwise the ratio of the two numbers would be a power of {base}"));
    }
    let read = |it: &'a Expr| match &it.kind {
        Kind::Binary(Operator::Multiply, w, power) => {
            as_power(power).filter(|it| it.0 == base).map(|(_, e)| (&**w, e))
        }
        _ => None,
    };
    for (product, (w, e)) in scene.others(part, read) {
        let known = || [is_odd(w), e.clone().at_least(0)];
        offer.claim(part.clone().equals(w)).when([x.clone().equals(product)]).quietly(known());
        offer.claim(x.clone().differs(product)).when([part.clone().differs(w)]).quietly(known());
    }
    for lemma in &mut offer.lemmas[first..] {
        lemma.quietly([x.clone().at_least(1)]);
    }
}
