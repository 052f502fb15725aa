//! Divisors, primes, common factors, valuations and digits.

use grundy_expr::{Expr, Function, Kind, Operator, Range};
use grundy_prove::algebra::simplify;

use super::powers::{as_power, powers_of, with_base};
use super::{Offer, Scene, number};

pub(super) fn offer<'a>(scene: &Scene<'a>, term: &'a Expr, offer: &mut Offer) {
    match &term.kind {
        Kind::Divides(d, x) => divisor(scene, term, d, x, offer),
        Kind::Binary(Operator::Remainder, x, d) if is_choice(scene, term, d) => {
            divisor(scene, &term.clone().equals(0), d, x, offer);
        }
        Kind::Call(Function::Prime, items) => prime(scene, term, &items[0], offer),
        Kind::Call(Function::Gcd, items) if let [x, y] = &items[..] => {
            gcd(scene, term, x, y, offer)
        }
        Kind::In(d, range) if let Range::Digits(x) = &**range => {
            offer.claim((**d).clone().at_most(9)).quietly([term.clone()]).because("it is a digit");
            offer.claim((**d).clone().at_most(x)).quietly([term.clone()]).by_definition();
            offer
                .claim(term.clone())
                .quietly([(**d).clone().equals(x.clone() % 10), x.clone().at_least(1)])
                .because("the remainder mod 10 is the last digit");
        }
        _ if let Some((base, x)) = with_base(term, Function::Valuation) => {
            valuation(scene, term, base, x, offer);
        }
        _ => {}
    }
}

/// Whether a remainder by `d` only serves to say that `d` is a divisor.
fn is_choice(scene: &Scene, remainder: &Expr, d: &Expr) -> bool {
    d.as_number().is_none() && scene.literals.contains(&&remainder.clone().equals(0))
}

fn prime_factors(modulus: i128) -> impl Iterator<Item = i128> {
    (2..=modulus).filter(move |&p| modulus % p == 0 && (2..p).all(|d| p % d != 0))
}

fn is_multiple(x: &Expr, of: i128) -> Expr {
    (x.clone() % number(of)).equals(0)
}

fn exponent_in(x: &Expr, base: i128) -> Expr {
    Expr::call(Function::Valuation, [number(base), x.clone()])
}

/// `divides` says that `d` divides `x`.
fn divisor(scene: &Scene, divides: &Expr, d: &Expr, x: &Expr, offer: &mut Offer) {
    let is_positive = || [x.clone().at_least(1), d.clone().at_least(1)];
    for same in [x.clone(), 1.into()] {
        offer
            .claim(divides.clone())
            .quietly([d.clone().equals(same)])
            .quietly(is_positive())
            .by_definition();
    }
    offer.claim(d.clone().at_most(x)).when([divides.clone()]).quietly(is_positive());
    for factor in scene.moduli.iter().flat_map(|&m| (2..=m).filter(move |d| m % d == 0)) {
        let words = match factor {
            2 => "a divisor of an odd number is odd".to_owned(),
            _ => format!("a factor {factor} of the divisor would be one of the number"),
        };
        let known = [divides.clone(), is_multiple(x, factor).negated(), d.clone().at_least(1)];
        offer.claim(is_multiple(d, factor).negated()).quietly(known).because(words);
    }
    for &term in &scene.terms {
        let Some((base, _)) = with_base(term, Function::Valuation).filter(|it| it.1 == x) else {
            continue;
        };
        offer
            .claim(exponent_in(d, base).at_most(term))
            .when([divides.clone()])
            .quietly(is_positive());
        for (power, e) in powers_of(scene, term, base) {
            offer.claim(divides.clone()).when([e.clone().at_most(term)]).quietly([
                d.clone().equals(power),
                e.clone().at_least(0),
                x.clone().at_least(1),
            ]);
        }
    }
}

fn prime<'a>(scene: &Scene<'a>, is_prime: &'a Expr, p: &Expr, offer: &mut Offer) {
    let known = || [is_prime.clone()];
    offer.claim(p.clone().at_least(2)).quietly(known()).by_definition();
    for &modulus in &scene.moduli {
        let factors: Vec<i128> = prime_factors(modulus).collect();
        if factors != [modulus] {
            let words = format!("no prime is a multiple of {modulus}");
            offer.claim(is_multiple(p, modulus).negated()).quietly(known()).because(words);
        }
        for &factor in &factors {
            let is_it = p.clone().equals(number(factor));
            offer
                .claim(is_multiple(p, factor).negated())
                .quietly(known())
                .quietly([is_it.negated()])
                .because(format!("{factor} is the only prime that {factor} divides"));
            offer.last_splits.push(is_it);
        }
        let read = |it: &'a Expr| match &it.kind {
            Kind::Binary(Operator::Power, base, e) if **base == *p && factors.len() > 1 => Some(e),
            _ => None,
        };
        for (power, e) in scene.others(is_prime, read) {
            offer
                .claim(is_multiple(power, modulus).negated())
                .quietly([is_prime.clone(), (**e).clone().at_least(0)])
                .because(format!(
                    "a power of a prime has one prime factor at most, and {modulus} has more"
                ));
        }
    }
}

fn gcd(scene: &Scene, term: &Expr, x: &Expr, y: &Expr, offer: &mut Offer) {
    for [x, y] in [[x, y], [y, x]] {
        let is_coprime = term.clone().equals(1);
        offer.claim(is_coprime.clone()).quietly([y.clone().equals(1)]).by_definition();
        offer
            .claim(term.clone().equals(x))
            .quietly([y.clone().equals(x), x.clone().at_least(0)])
            .by_definition();
        offer
            .claim(is_coprime.clone())
            .quietly([x.clone().equals(y.clone() + 1)])
            .because("a common factor of two neighbours would divide 1");
        offer
            .claim(term.clone().equals(x))
            .when([y.clone().equals(0)])
            .quietly([x.clone().at_least(0)]);
        for factor in scene.moduli.iter().flat_map(|&modulus| prime_factors(modulus)) {
            offer
                .claim(is_coprime.clone())
                .when([is_multiple(x, factor).negated()])
                .quietly([y.clone().equals(number(factor))]);
            offer
                .claim(is_multiple(y, factor).negated())
                .when([is_multiple(x, factor), is_coprime.clone()])
                .because(format!("otherwise {factor} would divide both"));
            offer
                .claim(is_multiple(term, factor))
                .when([is_multiple(x, factor), is_multiple(y, factor)]);
            offer
                .claim(is_multiple(term, factor).negated())
                .when([is_multiple(x, factor).negated()]);
        }
    }
}

/// `v` is the exponent of `base` in `x`.
fn valuation<'a>(scene: &Scene<'a>, v: &'a Expr, base: i128, x: &Expr, offer: &mut Offer) {
    let (v_is, is_positive) = (|| v.clone(), |x: &Expr| x.clone().at_least(1));
    offer.claim(v_is().equals(0)).when([is_multiple(x, base).negated()]);
    offer.claim(v_is().at_least(1)).when([is_multiple(x, base)]).quietly([is_positive(x)]);
    offer.claim(v_is().equals(0)).when([x.clone().equals(0)]);
    offer.last_splits.extend([x.clone().equals(0), is_multiple(x, base)]);
    for (power, e) in powers_of(scene, v, base) {
        let known = || [e.clone().at_least(0), is_positive(x)];
        offer.claim(v_is().equals(e)).quietly([x.clone().equals(power)]).quietly(known());
        offer.claim(power.clone().less_than(x)).when([e.clone().less_than(v)]).quietly(known());
        offer.claim(power.clone().at_most(x)).when([e.clone().at_most(v)]).quietly(known());
    }
    let read = |it| with_base(it, Function::Valuation).filter(|it| it.0 == base).map(|it| it.1);
    for (old, y) in scene.others(v, read).filter(|(old, _)| scene.is_later(v, old)) {
        offer.claim(v_is().equals(old)).quietly([x.clone().equals(y)]);
        for ([more, less], [large, small]) in [([old, v], [y, x]), ([v, old], [x, y])] {
            let is_next = large.clone().equals(number(base) * small);
            offer
                .claim(more.clone().equals(less.clone() + 1))
                .when([is_next])
                .quietly([is_positive(small)]);
        }
        // The third number is one of the position's if it can be, and else the amount.
        for change in [y.clone() - x, x.clone() - y] {
            let amount = scene.resolved(&change);
            let named = scene.others(v, read).find(|(_, z)| scene.resolved(z) == amount);
            let z = named.map_or(amount, |(_, z)| z.clone());
            if super::is_new(x)
                && !super::is_new(y)
                && matches!(
                    z.kind,
                    Kind::Name(_) | Kind::Number(_) | Kind::Binary(Operator::Power, ..)
                )
            {
                let mut known =
                    vec![change.equals(&z), is_positive(x), is_positive(y), is_positive(&z)];
                let of_amount = match as_power(&z).filter(|it| it.0 == base) {
                    Some((_, e)) => e.clone(),
                    None => simplify(&exponent_in(&z, base)),
                };
                known.push(of_amount.clone().at_least(0));
                of_sum(v, [old, &of_amount], base, &known, offer);
            }
        }
    }
}

/// `v` is the exponent in the sum or the difference of numbers that have `exponents`.
fn of_sum(v: &Expr, exponents: [&Expr; 2], base: i128, known: &[Expr], offer: &mut Offer) {
    let [first, second] = exponents;
    for [low, high] in [[second, first], [first, second]] {
        offer
            .claim(v.clone().equals(low))
            .when([low.clone().less_than(high)])
            .quietly(known.to_vec())
            .because("a sum or a difference has the smaller of two unequal exponents");
    }
    let (claim, words) = match base {
        2 => (
            v.clone().greater_than(first),
            "without their common power of 2 both numbers are odd, and odd ± odd is even",
        ),
        _ => (v.clone().at_least(first), "a common factor divides a sum or a difference"),
    };
    offer.claim(claim).when([second.clone().equals(first)]).quietly(known.to_vec()).because(words);
    offer.split(&second.clone().equals(first));
    offer.split(&second.clone().less_than(first));
}
