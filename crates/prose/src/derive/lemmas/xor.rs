//! Adding without carrying.

use grundy_expr::{Comparison, Expr, Kind, Operator};
use grundy_prove::algebra::{xor_of, xor_operands};

use super::{Offer, Scene};

fn operands(term: &Expr) -> Option<Vec<&Expr>> {
    matches!(term.kind, Kind::Binary(Operator::Xor, ..)).then(|| xor_operands(term))
}

pub(super) fn offer<'a>(scene: &Scene<'a>, term: &'a Expr, offer: &mut Offer) {
    let Some(own) = operands(term) else { return };
    for (old, theirs) in scene.others(term, operands).filter(|(old, _)| scene.is_later(term, old)) {
        let changed: Vec<_> = own.iter().zip(&theirs).filter(|(new, old)| new != old).collect();
        if let ([(new, was)], true) = (&changed[..], own.len() == theirs.len()) {
            offer
                .claim(term.clone().differs(old))
                .when([(**new).clone().differs(**was)])
                .because("to change one term of a xor changes the xor");
        }
    }
    if let [x, y] = own[..] {
        let (is_natural, are_equal) =
            ([x, y].map(|it| it.clone().at_least(0)), x.clone().equals(y));
        offer
            .claim(term.clone().at_most(x.clone() + y))
            .quietly(is_natural)
            .because("a xor is a sum without the carries");
        offer.claim(term.clone().equals(0)).when([are_equal.clone()]);
        offer.claim(term.clone().differs(0)).when([are_equal.negated()]);
        for [x, y] in [[x, y], [y, x]] {
            offer.claim(term.clone().differs(x)).when([y.clone().differs(0)]);
            offer.claim(term.clone().equals(x)).when([y.clone().equals(0)]);
            for (parity, value) in [(0, x.clone() + 1), (1, x.clone() - 1)] {
                let premises = [y.clone().equals(1), (x.clone() % 2).equals(parity)];
                offer.claim(term.clone().equals(value)).when(premises);
            }
        }
    }
    for &literal in &scene.literals {
        if let Kind::Compare(Comparison::NotEqual, left, right) = &literal.kind
            && (**left == *term || **right == *term)
            && !super::is_new(literal)
            && own.len() + usize::from(**right != 0.into()) > 2
        {
            leading_digit(literal, [xor_operands(left), xor_operands(right)].concat(), offer);
        }
    }
}

/// `differs` says that the xor of `terms` is not 0.
fn leading_digit(differs: &Expr, mut terms: Vec<&Expr>, offer: &mut Offer) {
    terms.retain(|term| **term != 0.into());
    let exceeds = |at: usize| {
        let others = terms.iter().enumerate().filter(|&(other, _)| other != at);
        terms[at].clone().greater_than(xor_of(others.map(|(_, &term)| term.clone())))
    };
    offer
        .claim(Expr::any((0..terms.len()).map(exceeds)))
        .quietly(terms.iter().map(|&term| term.clone().at_least(0)).chain([differs.clone()]))
        .because(
            "at the highest binary 1 of the xor of them all, some term has a 1 and the xor of \
             the others has a 0, and above it the two agree",
        );
}
