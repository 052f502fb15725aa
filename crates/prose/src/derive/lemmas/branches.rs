//! Terms that are one thing or another: `if`, `min`, `max` and absolute values.

use grundy_expr::{Comparison, Expr, Function, Kind};

use super::{Offer, gathered};

pub(super) fn offer(term: &Expr, offer: &mut Offer) {
    match &term.kind {
        Kind::If(..) => by_cases(term, term, &[], offer),
        Kind::Call(Function::Min, items) => extreme(term, items, Comparison::LessOrEqual, offer),
        Kind::Call(Function::Max, items) => extreme(term, items, Comparison::GreaterOrEqual, offer),
        Kind::Call(Function::Abs, items) => {
            let (inner, opposite) = (&items[0], gathered(&-items[0].clone()));
            offer.claim(term.clone().equals(inner)).when([inner.clone().at_least(0)]);
            offer.claim(term.clone().equals(opposite)).when([inner.clone().less_than(0)]);
            offer.split(&inner.clone().at_least(0));
        }
        _ => {}
    }
}

fn by_cases(whole: &Expr, branch: &Expr, tests: &[Expr], offer: &mut Offer) {
    let Kind::If(test, then, otherwise) = &branch.kind else {
        offer.claim(whole.clone().equals(branch)).when(tests.to_vec());
        return;
    };
    offer.split(test);
    by_cases(whole, then, &[tests, &[(**test).clone()]].concat(), offer);
    by_cases(whole, otherwise, &[tests, &[test.negated()]].concat(), offer);
}

fn extreme(term: &Expr, items: &[Expr], beats: Comparison, offer: &mut Offer) {
    for item in items {
        offer.claim(Expr::compare(beats, term, item)).by_definition();
    }
    for (at, item) in items.iter().enumerate() {
        let against = |other| Expr::compare(beats, item, other);
        let others = items.iter().filter(|other| *other != item);
        offer.claim(term.clone().equals(item)).when(others.map(against));
        items[at + 1..].iter().for_each(|other| offer.split(&against(other)));
    }
}
