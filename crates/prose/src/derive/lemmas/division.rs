//! Remainders, quotients and products by a number that is not known.

use grundy_expr::{BigInt, Comparison, Expr, Kind, Operator};
use grundy_prove::algebra::{Sum, distinct, simplify};
use num_traits::Signed;

use super::odd_parts::as_odd_part;
use super::{Offer, Scene, by_numeral, gathered, is_new, number};

/// Remainders by a larger numeral are not tried one by one.
const MAX_TRIED: i128 = 5;

pub(super) fn offer<'a>(scene: &Scene<'a>, term: &'a Expr, offer: &mut Offer) {
    match (&term.kind, by_numeral(term)) {
        (_, Some(modulus @ ..=MAX_TRIED)) => {
            offer.last_splits.extend((0..modulus).map(|rest| term.clone().equals(number(rest))));
        }
        (Kind::Binary(_, _, by), _) if by.as_number().is_some() => {}
        _ if as_odd_part(term).is_some() => {}
        (Kind::Binary(Operator::Multiply, a, b), _) => {
            for [a, b] in [[a, b], [b, a]] {
                let is_natural = (**a).clone().at_least(0);
                offer
                    .claim(term.clone().at_least(&**a))
                    .when([(**b).clone().at_least(1)])
                    .quietly([is_natural.clone()]);
                let mut periods = Vec::new();
                b.visit(&mut |node| periods.extend(by_numeral(node).filter(|it| *it > 1)));
                for most in periods.into_iter().map(|period| number(period - 1)) {
                    offer
                        .claim(term.clone().at_most(simplify(&(most.clone() * &**a))))
                        .when([(**b).clone().at_most(most)])
                        .quietly([is_natural.clone()]);
                }
            }
        }
        (Kind::Binary(Operator::Remainder, x, m), _) => remainder(scene, term, x, m, offer),
        (Kind::Binary(Operator::Divide, x, d), _) => quotient(scene, term, x, d, offer),
        _ => {}
    }
}

fn dividend<'a>(term: &'a Expr, operator: Operator, divisor: &Expr) -> Option<&'a Expr> {
    match &term.kind {
        Kind::Binary(own, x, by) if *own == operator && **by == *divisor => Some(x),
        _ => None,
    }
}

/// `r` is `x` mod `m`.
fn remainder<'a>(scene: &Scene<'a>, r: &'a Expr, x: &Expr, m: &Expr, offer: &mut Offer) {
    let (r_is, is_modulus) = (|| r.clone(), || m.clone().at_least(1));
    let below = [r_is().less_than(m), r_is().at_most(gathered(&(m.clone() - 1)))];
    let below = below.into_iter().min_by_key(Expr::size).unwrap_or(true.into());
    offer.claim(below).quietly([is_modulus()]).by_definition();
    offer.claim(r_is().at_most(x)).quietly([is_modulus(), x.clone().at_least(0)]).by_definition();
    offer
        .claim(gathered(&(r_is() + m)).at_most(x))
        .when([r_is().less_than(x)])
        .quietly([is_modulus()])
        .because("a number differs from its remainder by a multiple of the modulus");
    offer
        .claim(gathered(&(x.clone() + m)).at_most(r))
        .when([x.clone().less_than(r)])
        .quietly([is_modulus()])
        .because("a number differs from its remainder by a multiple of the modulus");
    let others: Vec<_> = scene.others(r, |it| dividend(it, Operator::Remainder, m)).collect();
    for &(old, y) in others.iter().filter(|(old, _)| scene.is_later(r, old)) {
        let change = scene.resolved(&(x.clone() - y));
        let link = [is_modulus(), (x.clone() - y).equals(&change)];
        let change = reduced(change, m);
        let of_third = others.iter().find_map(|&(third, z)| match &change {
            same if *same == gathered(z) => Some(third.clone()),
            opposite if *opposite == gathered(&-z.clone()) => Some(-third.clone()),
            _ => None,
        });
        match of_third {
            Some(change) => shifted(r, old, m, &change, &link, offer),
            None if is_new(r) && !is_new(&change) || change.size() < x.size() => {
                for size in [gathered(&-change.clone()), change.clone()] {
                    offer
                        .claim(r_is().differs(old))
                        .when([size.clone().at_least(1), size.less_than(m)])
                        .quietly(link.clone())
                        .because("a change by less than the modulus changes the remainder");
                }
                shifted(r, old, m, &change, &link, offer);
            }
            None => {}
        }
    }
    offer.claim(r_is().equals(x)).when([x.clone().less_than(m)]).quietly([x.clone().at_least(0)]);
}

/// `change`, less a few multiples of `m` if that leaves smaller factors.
fn reduced(change: Expr, m: &Expr) -> Expr {
    let weight =
        |sum: &Expr| Sum::of(sum).terms.iter().map(|(_, times)| times.abs()).sum::<BigInt>();
    let others = [1, -1, 2, -2].map(|times| gathered(&(change.clone() + Expr::from(times) * m)));
    let is_large = weight(&change) > weight(m);
    others
        .into_iter()
        .filter(|it| is_large && weight(it) < weight(&change))
        .min_by_key(weight)
        .unwrap_or(change)
}

/// `new` is the remainder of `old + change`.
fn shifted(new: &Expr, old: &Expr, m: &Expr, change: &Expr, link: &[Expr], offer: &mut Offer) {
    let sum = gathered(&(old.clone() + change));
    let Sum { terms, constant } = Sum::of(change);
    let falls = constant.is_negative() || terms.iter().any(|(_, times)| times.is_negative());
    let (is_natural, is_below) = (sum.clone().at_least(0), sum.clone().less_than(m));
    offer.split(&is_natural);
    offer.split(&is_below);
    let (lifted, lowered) = (gathered(&(sum.clone() + m)), gathered(&(sum.clone() - m)));
    let [said, unsaid] = if falls { [&is_natural, &is_below] } else { [&is_below, &is_natural] };
    for (value, said, unsaid) in [
        (&sum, said.clone(), unsaid.clone()),
        (&lifted, is_natural.negated(), lifted.clone().at_least(0)),
        (&lowered, is_below.negated(), lowered.clone().less_than(m)),
    ] {
        let lemma = offer.claim(new.clone().equals(value)).when([said]).quietly([unsaid]);
        lemma.quietly(link.to_vec());
        if *value != sum {
            lemma.because("the remainder wraps round");
        }
    }
}

/// `q` is `x` divided by `d`, rounded down.
fn quotient<'a>(scene: &Scene<'a>, q: &'a Expr, x: &Expr, d: &Expr, offer: &mut Offer) {
    let (q_is, x_is) = (|| q.clone(), || x.clone());
    let first = offer.lemmas.len();
    let others: Vec<_> = scene.others(q, |it| dividend(it, Operator::Divide, d)).collect();
    for &(old, y) in others.iter().filter(|(old, _)| scene.is_later(q, old)) {
        let (less, more) = (y.clone() - d, y.clone() + d);
        offer.claim(q_is().equals(old.clone() - 1)).when([x_is().equals(&less)]);
        offer.claim(q_is().equals(old.clone() + 1)).when([x_is().equals(&more)]);
        if let Some(times) = multiple_of(&scene.resolved(&(y.clone() - x)), d) {
            let fall = (y.clone() - x).equals(times.clone() * d);
            offer.claim(q_is().equals(gathered(&(old.clone() - times)))).quietly([fall]);
        }
        offer.claim(q_is().less_than(old)).when([x_is().at_most(less)]);
        offer.claim(q_is().greater_than(old)).when([x_is().at_least(more)]);
        offer.claim(q_is().at_most(old)).when([x_is().at_most(y)]);
        offer.claim(q_is().at_least(old)).when([x_is().at_least(y)]);
        // A fall by less than a whole period changes the quotient's remainder.
        for most in periods(scene, q).map(|period| number(period - 1)) {
            let least = gathered(&(y.clone() - most.clone() * d));
            offer.claim(q_is().at_least(old.clone() - most)).when([x_is().at_least(least)]);
        }
    }
    offer.claim(q_is().equals(0)).when([x_is().less_than(d)]).quietly([x_is().at_least(0)]);
    offer.claim(q_is().at_least(1)).when([x_is().at_least(d)]);
    offer.claim(x_is().at_least(d)).when([q_is().at_least(1)]);
    offer.claim(x_is().less_than(d)).when([q_is().equals(0)]);
    let named = compared_with(scene, q);
    for w in named.iter().copied().chain(&[1.into(), 2.into()]) {
        let [low, high] =
            [w.clone(), gathered(&(w.clone() + 1))].map(|times| simplify(&(times * d)));
        offer.claim(q_is().equals(w)).when([low.clone().at_most(x), x_is().less_than(&high)]);
        offer.claim(x_is().at_least(&high)).when([w.clone().less_than(q)]);
        offer.claim(x_is().at_least(low)).when([w.clone().at_most(q)]);
        offer.claim(x_is().less_than(&high)).when([w.clone().at_least(q)]);
        offer.claim((q_is() * d).at_least(high)).when([w.clone().less_than(q)]);
    }
    offer.claim((q_is() * d).at_most(x)).by_definition();
    offer.claim(x_is().less_than((q_is() + 1) * d)).by_definition();
    for lemma in &mut offer.lemmas[first..] {
        lemma.quietly([d.clone().at_least(1)]);
    }
    offer.last_splits.extend([x_is().less_than(d), x_is().less_than(Expr::from(2) * d)]);
    offer
        .last_splits
        .extend(named.iter().flat_map(|&w| (0..3).map(move |small| w.clone().equals(small))));
}

/// The numerals above 1 by which `term` leaves a remainder.
fn periods<'a>(scene: &'a Scene, term: &'a Expr) -> impl Iterator<Item = i128> + 'a {
    let is_remainder = move |it: &&&Expr| matches!(&it.kind, Kind::Binary(Operator::Remainder, of, _) if **of == *term);
    scene.terms.iter().filter(is_remainder).filter_map(|it| by_numeral(it)).filter(|it| *it > 1)
}

/// The `w` of a product `w × d`.
fn multiple_of(product: &Expr, d: &Expr) -> Option<Expr> {
    let Kind::Binary(Operator::Multiply, a, b) = &product.kind else { return None };
    [[a, b], [b, a]].into_iter().find(|[_, last]| ***last == *d).map(|[times, _]| (**times).clone())
}

/// The names with which `term` is compared.
fn compared_with<'a>(scene: &Scene<'a>, term: &Expr) -> Vec<&'a Expr> {
    let other_side = |literal: &&'a Expr| match &literal.kind {
        Kind::Compare(Comparison::NotEqual, ..) => None,
        Kind::Compare(_, a, b) if **a == *term => Some(&**b),
        Kind::Compare(_, a, b) if **b == *term => Some(&**a),
        _ => None,
    };
    let is_plain = |side: &&Expr| side.as_name().is_some();
    distinct(scene.literals.iter().filter_map(other_side).filter(is_plain))
}
