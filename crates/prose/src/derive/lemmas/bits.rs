//! The number of ones in a binary numeral.

use grundy_expr::{Expr, Function, Kind};

use super::powers::{as_power, with_base};
use super::{Offer, Scene};

fn counted(term: &Expr) -> Option<&Expr> {
    let Kind::Call(Function::BitCount, items) = &term.kind else { return None };
    items.first()
}

pub(super) fn offer<'a>(scene: &Scene<'a>, ones: &'a Expr, offer: &mut Offer) {
    let Some(x) = counted(ones) else { return };
    offer.claim(ones.clone().equals(0)).when([x.clone().equals(0)]);
    offer.claim(ones.clone().at_least(1)).when([x.clone().at_least(1)]);
    offer.last_splits.push(x.clone().equals(0));
    for (old, y) in scene.others(ones, counted).filter(|(old, _)| scene.is_later(ones, old)) {
        let (fewer, twice) = (ones.clone().equals(old.clone() - 1), Expr::from(2) * x);
        let is_natural = || [x.clone().at_least(0)];
        offer
            .claim(ones.clone().equals(old))
            .when([y.clone().equals(&twice)])
            .quietly(is_natural());
        offer.claim(fewer.clone()).when([y.clone().equals(twice + 1)]).quietly(is_natural());
        let last_goes = [(y.clone() % 2).equals(1), x.clone().equals(y.clone() - 1)];
        offer.claim(fewer.clone()).when(last_goes).quietly(is_natural());
        let amount = scene.resolved(&(y.clone() - x));
        for (function, which) in [(Function::Valuation, "lowest"), (Function::Log, "highest")] {
            if let Some((2, place)) = as_power(&amount)
                && with_base(place, function) == Some((2, y))
            {
                offer
                    .claim(fewer.clone())
                    .quietly([(y.clone() - x).equals(&amount), y.clone().at_least(1)])
                    .because(format!("the {which} binary 1 is taken away"));
            }
        }
    }
}
