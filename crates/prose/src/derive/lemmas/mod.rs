//! Facts of school arithmetic, each put to the terms that an argument has met.

mod bits;
mod branches;
mod division;
mod factors;
mod odd_parts;
mod powers;
mod xor;

use grundy_expr::{Comparison, Expr, Kind, Operator, Range};
use grundy_prove::algebra::{Sum, balanced, distinct, simplify};

use super::facts::{Facts, Why, literals};
use super::sight::numeral;

/// With more terms than this, lemmas about pairs and triples are too many.
const MAX_TERMS: usize = 28;
/// Remainders by a larger number are not gone through.
const MAX_MODULUS: i128 = 40;

#[derive(Clone)]
pub(super) enum Reason {
    /// It is what the term means, and is only quoted where it is used.
    Definition,
    Evident,
    /// A general fact, as a clause.
    Known(String),
}

#[derive(Clone)]
pub(super) struct Lemma {
    pub premises: Vec<Expr>,
    /// Premises that go without saying.
    pub quiet: Vec<Expr>,
    pub claim: Expr,
    pub reason: Reason,
}

impl Lemma {
    fn when(&mut self, premises: impl IntoIterator<Item = Expr>) -> &mut Self {
        self.premises.extend(premises.into_iter().map(|it| tidy(&it)));
        self
    }

    fn quietly(&mut self, premises: impl IntoIterator<Item = Expr>) -> &mut Self {
        self.quiet.extend(premises);
        self
    }

    fn because(&mut self, words: impl Into<String>) -> &mut Self {
        self.reason = Reason::Known(words.into());
        self
    }

    fn by_definition(&mut self) -> &mut Self {
        self.reason = Reason::Definition;
        self
    }

    /// Whether later lemmas may rewrite by it.
    pub fn defines(&self) -> bool {
        matches!(&self.claim.kind, Kind::Compare(Comparison::Equal, term, _) if is_opaque(term))
    }
}

/// The lemmas that bear on some facts and a goal.
#[derive(Default)]
pub(super) struct Offer {
    pub lemmas: Vec<Lemma>,
    /// Conditions on which to split, so that more of them apply.
    pub splits: Vec<Expr>,
    /// The same, to be tried when all else has failed.
    pub last_splits: Vec<Expr>,
}

impl Offer {
    fn claim(&mut self, claim: Expr) -> &mut Lemma {
        let (premises, quiet) = Default::default();
        self.lemmas.push(Lemma { premises, quiet, claim, reason: Reason::Evident });
        let last = self.lemmas.len() - 1;
        &mut self.lemmas[last]
    }

    fn split(&mut self, test: &Expr) {
        self.splits.extend(literals(&tidy(test)).into_iter().cloned());
    }
}

/// What an argument has met so far.
struct Scene<'a> {
    /// Terms and conditions that sight cannot look into, the inner ones first.
    terms: Vec<&'a Expr>,
    literals: Vec<&'a Expr>,
    /// Terms whose value is known, with that value.
    equations: Vec<(&'a Expr, &'a Expr)>,
    /// The numerals by which something is divided.
    moduli: Vec<i128>,
}

pub(super) fn offer(facts: &Facts, goal: &Expr) -> Offer {
    let (scene, mut offer) = (Scene::of(facts, goal), Offer::default());
    scene.terms.iter().take(MAX_TERMS).for_each(|term| branches::offer(term, &mut offer));
    for &term in scene.terms.iter().take(MAX_TERMS) {
        scene.worked_out(term, &mut offer);
        division::offer(&scene, term, &mut offer);
        powers::offer(&scene, term, &mut offer);
        factors::offer(&scene, term, &mut offer);
        bits::offer(&scene, term, &mut offer);
        odd_parts::offer(&scene, term, &mut offer);
        xor::offer(&scene, term, &mut offer);
    }
    offer
}

impl<'a> Scene<'a> {
    fn of(facts: &'a Facts, goal: &'a Expr) -> Self {
        fn gather<'a>(expr: &'a Expr, terms: &mut Vec<&'a Expr>) {
            expr.children().into_iter().for_each(|child| gather(child, terms));
            if (is_opaque(expr) || by_numeral(expr).is_some()) && !terms.contains(&expr) {
                terms.push(expr);
            }
        }
        let (mut terms, mut equations) = (Vec::new(), Vec::new());
        let claims = || facts.all.iter().map(|fact| &fact.claim).chain([goal]);
        claims().for_each(|claim| gather(claim, &mut terms));
        for fact in &facts.all {
            if let Kind::Compare(Comparison::Equal, term, value) = &fact.claim.kind
                && match &fact.why {
                    Why::Moved => true,
                    Why::Lemma(lemma) if lemma.defines() => true,
                    _ => value.as_number().is_some(),
                }
            {
                equations.push((&**term, &**value));
            }
        }
        let mut moduli: Vec<i128> = terms.iter().filter_map(|term| by_numeral(term)).collect();
        for claim in claims() {
            claim.visit(&mut |node| {
                if let Kind::Binary(Operator::Divide, x, by) = &node.kind {
                    moduli.extend(by_numeral(&((**x).clone() % &**by)));
                }
            });
        }
        let moduli = distinct(moduli);
        Self { terms, literals: claims().flat_map(literals).collect(), equations, moduli }
    }

    fn value_of(&self, term: &Expr) -> Option<&'a Expr> {
        self.equations.iter().find(|(known, _)| *known == term).map(|&(_, value)| value)
    }

    /// A sum, with the known values in place of its terms.
    fn resolved(&self, sum: &Expr) -> Expr {
        (0..3).fold(gathered(sum), |sum, _| {
            let Sum { terms, constant } = Sum::of(&sum);
            let value = |term| {
                self.value_of(term)
                    .filter(|it| it.as_number().is_none() || term.as_name().is_some())
            };
            let multiples = terms
                .iter()
                .map(|(term, times)| Expr::from(times.clone()) * value(term).unwrap_or(term));
            gathered(&multiples.fold(constant.into(), |sum: Expr, multiple| sum + multiple))
        })
    }

    /// Puts known values into a term, if that leaves less to know.
    fn worked_out(&self, term: &Expr, offer: &mut Offer) {
        fn fill(scene: &Scene, expr: &mut Expr, depth: usize, used: &mut Vec<Expr>) {
            for child in expr.children_mut() {
                let mut depth = depth;
                if let Some(value) = scene.value_of(child).filter(|_| depth < 3) {
                    used.push(child.clone().equals(value));
                    (*child, depth) = (value.clone(), depth + 1);
                }
                fill(scene, child, depth, used);
            }
        }
        if by_numeral(term).is_some() || matches!(term.kind, Kind::If(..)) {
            return;
        }
        let (mut filled, mut used) = (term.clone(), Vec::new());
        fill(self, &mut filled, 0, &mut used);
        let value = super::normal(&filled);
        let head = |expr: &Expr| (std::mem::discriminant(&expr.kind), expr.children().len());
        let is_simpler = !is_opaque(&value) || head(&value) != head(term);
        let cancels = matches!(term.kind, Kind::Binary(Operator::Xor, ..))
            && value.size() < filled.size().min(term.size());
        if !used.is_empty() && (is_simpler || cancels) {
            let claim = match value.kind {
                Kind::Bool(true) => term.clone(),
                Kind::Bool(false) => term.negated(),
                _ if term.is_condition() => Expr::if_else(value, term, term.negated()),
                _ => term.clone().equals(value),
            };
            offer.claim(claim).quietly(used);
        }
    }

    /// The other terms of the form that `read` knows, as it reads them.
    fn others<T>(
        &self,
        term: &'a Expr,
        read: impl Fn(&'a Expr) -> Option<T>,
    ) -> impl Iterator<Item = (&'a Expr, T)> {
        let others = self.terms.iter().take(MAX_TERMS).filter(move |other| **other != term);
        others.filter_map(move |&other| Some((other, read(other)?)))
    }

    /// Whether `term` came into the argument after `other`.
    fn is_later(&self, term: &Expr, other: &Expr) -> bool {
        let place = |term| self.terms.iter().position(|&known| known == term);
        (is_new(term), place(term)) > (is_new(other), place(other))
    }
}

/// Whether it speaks of the position after the move.
fn is_new(term: &Expr) -> bool {
    term.free_names().iter().any(|name| name.ends_with(crate::moves::MARKS))
}

fn is_opaque(expr: &Expr) -> bool {
    use Operator::{Divide, Multiply, Power, Remainder, Xor};
    match &expr.kind {
        Kind::Binary(Multiply, a, b) => a.as_number().is_none() && b.as_number().is_none(),
        Kind::Binary(Divide | Remainder, _, by) => by.as_number().is_none(),
        Kind::Binary(Power | Xor, ..) | Kind::Call(..) | Kind::Divides(..) => true,
        Kind::Computed(..) => true,
        Kind::If(..) => !expr.is_condition(),
        Kind::In(_, range) => !matches!(**range, Range::Set(_)),
        _ => false,
    }
}

/// The modulus of a remainder by a small numeral.
fn by_numeral(term: &Expr) -> Option<i128> {
    let Kind::Binary(Operator::Remainder, _, modulus) = &term.kind else { return None };
    numeral(modulus).filter(|modulus| (2..=MAX_MODULUS).contains(modulus))
}

/// With like terms added up.
fn gathered(sum: &Expr) -> Expr {
    Sum::of(sum).to_expr()
}

/// A comparison as it is best read: with nothing subtracted, unless that is no shorter.
fn tidy(condition: &Expr) -> Expr {
    match &condition.kind {
        Kind::Compare(comparison, a, b) => {
            let even = balanced(*comparison, a, b);
            if even.size() < condition.size() { even } else { condition.clone() }
        }
        _ => simplify(condition),
    }
}

fn number(value: i128) -> Expr {
    Expr::number(value)
}
