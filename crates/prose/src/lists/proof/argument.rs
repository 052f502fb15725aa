//! One of the kernel's sentences as an argument, where that is short enough to follow.

use grundy_expr::{Expr, Kind};
use grundy_kernel::lists::Duty;
use grundy_prove::algebra::{distinct, simplify};

use super::Writer;
use crate::derive::{Facts, Goal, derive, is_evident};
use crate::lists::legend::Cast;
use crate::notation::Notation;
use crate::words::say_all;

/// A longer argument is harder to follow than to trust.
const LONGEST_ARGUMENT: usize = 400;
const MOST_LEMMAS: usize = 2;

impl Writer<'_> {
    /// One step for the sentences about each way to move whose duty is `wanted`.
    pub(super) fn by_moves(&mut self, lead: &str, wanted: impl Fn(&Duty) -> bool, shows: &str) {
        let items = self.argued_by_moves(wanted, true);
        match items {
            Some(items) if items.is_empty() => _ = self.proof.step(lead, "There is no move there."),
            Some(items) => self.step(lead, "", items),
            None => _ = self.proof.step(lead, self.rests_on.decided(shows)),
        }
    }

    pub(super) fn argued_by_moves(
        &mut self,
        wanted: impl Fn(&Duty) -> bool,
        is_told: bool,
    ) -> Option<Vec<String>> {
        let (told, mut items) = (self.told.clone(), Vec::new());
        for at in (0..self.steps.len()).filter(|&at| wanted(&self.steps[at].0)).collect::<Vec<_>>()
        {
            let (Duty::Stays(way) | Duty::Ended(_, way) | Duty::Loses(_, way) | Duty::Wins(_, way)) =
                self.steps[at].0
            else {
                continue;
            };
            let cast = self.moved(way, &[]).map(|it| it.cast);
            let goal = self.steps[at].1.goals[0].1.clone();
            let Some((cast, text)) =
                cast.and_then(|cast| self.argued(at, &cast, &[], &goal).map(|text| (cast, text)))
            else {
                self.told = told;
                return None;
            };
            items.extend(
                (!text.is_empty()).then(|| format!("Take {}. {text}", self.move_name(way, &cast))),
            );
        }
        if !is_told {
            self.told = told;
        }
        Some(distinct(items))
    }

    /// From the givens of a sentence and `more`, to `goal`. It is empty if they cannot all hold.
    pub(super) fn argued(
        &mut self,
        at: usize,
        cast: &Cast,
        more: &[Expr],
        goal: &Expr,
    ) -> Option<String> {
        let (legend, (_, sentence, lemmas)) = (self.legend, &self.steps[at]);
        let show = |expr: &Expr| legend.shown(sentence, cast, expr);
        let facts = Facts::of(&sentence.given.iter().map(show).collect::<Vec<_>>());
        let given = Expr::all(
            sentence.given.iter().chain(more).map(|it| resolved_within(&show(it), &facts)),
        );
        let (given, goal) = (
            distinct(given.conjuncts().into_iter().cloned()),
            resolved_within(&show(goal), &facts),
        );
        let known: Vec<Expr> = lemmas.iter().map(show).collect();
        let (derivation, inferences) =
            derive(&[&given[..], &known].concat(), &[Goal::plain(goal.clone())], self.budget)?;
        for (grounds, claim) in &inferences {
            self.decider.follows(&Expr::all(grounds.clone()), claim).ok()?;
        }
        let is_plain = |(index, lemma): (usize, &Expr)| {
            let (given, grown) = sentence.step(lemma, &lemmas[..index]);
            is_evident(
                &given.iter().map(simplify).collect::<Vec<_>>(),
                &simplify(&grown),
                self.budget,
            )
        };
        if lemmas.len() > MOST_LEMMAS || !lemmas.iter().enumerate().all(is_plain) {
            return None;
        }
        if derivation.is_vacuous() && lemmas.is_empty() {
            return Some(String::new());
        }
        // What is given, and does not bear on the goal, is not worth the reading.
        let is_used = |fact: &&Expr| {
            inferences
                .iter()
                .flat_map(|it| &it.0)
                .any(|ground| ground.free_names() == fact.free_names())
        };
        let said: Vec<Expr> = given.iter().filter(is_used).cloned().collect();
        let all: Vec<&Expr> = said.iter().chain(&known).chain([&goal]).collect();
        let mut text = legend.introduce(&all, &mut self.told);
        if !known.is_empty() {
            text += &format!(
                "Adding the other {}s one at a time shows that {}. ",
                legend.noun(),
                say_all(&known)
            );
        }
        if !said.is_empty() {
            text += &format!("Here {}. ", say_all(&said));
        }
        let steps =
            derivation.told(&Notation::default(), None, &[&said[..], &known].concat()).join(" ");
        let is_legible = |expr: &&Expr| !has_cases(expr) && legend.lettered(expr) == **expr;
        let is_short = steps.len() <= LONGEST_ARGUMENT && all.iter().all(is_legible);
        let text = format!("{text}{steps}").trim().to_owned();
        is_short.then(|| if text.is_empty() { "That is plain.".to_owned() } else { text })
    }
}

pub(super) fn has_cases(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::If(..)) || expr.children().into_iter().any(has_cases)
}

/// Without the cases that `facts` rule out.
pub(super) fn resolved(expr: &Expr, facts: &Facts) -> Expr {
    let mut expr = expr.clone();
    expr.rewrite(&mut |node| {
        if let Kind::If(test, then, otherwise) = &node.kind {
            match [&**test, &test.negated()].map(|it| facts.shows(it)) {
                [true, _] => *node = (**then).clone(),
                [_, true] => *node = (**otherwise).clone(),
                _ => {}
            }
        }
    });
    simplify(&expr)
}

/// Likewise, with the alternatives of an `or`.
pub(super) fn resolved_within(expr: &Expr, facts: &Facts) -> Expr {
    let mut expr = resolved(expr, facts);
    expr.rewrite(&mut |node| {
        if let Kind::Or(items) = &node.kind {
            *node = Expr::any(items.iter().filter(|it| !facts.shows(&it.negated())).cloned());
        }
    });
    simplify(&expr)
}
