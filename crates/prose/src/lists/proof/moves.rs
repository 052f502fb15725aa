//! What each move does to the totals, and why play ends.

use grundy_core::Budget;
use grundy_core::text::list;
use grundy_expr::term::Term;
use grundy_expr::{Expr, Kind};
use grundy_kernel::Checked;
use grundy_kernel::lists::{Choices, Duty, Order, Scene, Sentence, names};
use grundy_prove::algebra::{difference, distinct, simplify};

use super::argument::{has_cases, resolved};
use super::{Writer, is_foregone};
use crate::derive::{Facts, is_evident};
use crate::lists::legend::{Cast, Legend};
use crate::words::{capitalised, math};

/// A move of any list, as the proof speaks of it.
pub(super) struct Moved {
    pub cast: Cast,
    /// When it is legal.
    given: Vec<Expr>,
    /// Some terms before it and after it.
    changes: Vec<[Expr; 2]>,
}

impl Writer<'_> {
    /// `None` if a limit has been reached.
    pub(super) fn moved(&self, way: usize, terms: &[&Term]) -> Option<Moved> {
        let moved = || -> Checked<Moved> {
            let own = &self.game().ways()[way];
            let members: Vec<usize> = (0..own.members).collect();
            let mut scene = Scene::new(self.game(), members.clone())?;
            let applied = scene.apply(own, &members, Choices::Every)?;
            let change =
                |term: &&Term| Ok([scene.plain(term)?, scene.after(&applied.results, term)?]);
            let changes = terms.iter().map(change).collect::<Checked<Vec<_>>>()?;
            let (sentence, mut cast) = (scene.sentence, self.legend.cast_of_move(way, &applied));
            settle(&sentence, &mut cast, self.legend);
            let given: Vec<Expr> =
                sentence.given.iter().map(|it| self.legend.shown(&sentence, &cast, it)).collect();
            let facts = Facts::of(&given);
            let plain = |it: &Expr| resolved(&self.legend.shown(&sentence, &cast, it), &facts);
            let changes = changes.iter().map(|pair| pair.each_ref().map(plain)).collect();
            Ok(Moved { cast, given, changes })
        };
        Budget::default().watch(|| Ok(moved())).ok()?.ok()
    }

    /// As "the move `{a, ...} -> {k, ...}`", with where it is made.
    pub(super) fn move_name(&self, way: usize, cast: &Cast) -> String {
        let (own, lines) = (&self.game().ways()[way], &self.legend.book().moves);
        let places = (0..own.members).filter(|_| self.game().is_ordered());
        let places: Vec<_> = places
            .map(|it| math(&self.legend.shown(&Sentence::default(), cast, &names::place(it))))
            .collect();
        let at =
            if places.is_empty() { String::new() } else { format!(" at {}", list(&places, "and")) };
        format!("the move `{}`{at}", lines[own.line].wording())
    }

    /// Says what each move does to the quantities, if that is short.
    pub(super) fn moves(&mut self) -> bool {
        let (legend, mut items, mut told) = (self.legend, Vec::new(), self.told.clone());
        let terms: Vec<&Term> = legend.quantities.iter().map(|it| &it.1).collect();
        for way in 0..self.game().ways().len() {
            let Some(Moved { cast, changes, given }) = self.moved(way, &terms) else {
                return false;
            };
            let mut shown = Vec::new();
            let change = |((letter, _), [before, after]): (&(String, Term), &[Expr; 2])| {
                let rise = difference(after, before);
                let is_sum = rise.free_names().is_empty() || rise.size() < before.size();
                let own =
                    if is_sum { vec![rise.clone()] } else { vec![before.clone(), after.clone()] };
                if own.iter().any(has_cases) {
                    let has_parity = |it: &(i32, &str)| {
                        is_evident(&given, &(rise.clone() % 2).equals(it.0), self.budget)
                    };
                    let parity = [(0, "even"), (1, "odd")]
                        .into_iter()
                        .find(has_parity)
                        .filter(|_| is_foregone(legend.theorem))?;
                    return Some(format!("changes ${letter}$ by an {} amount", parity.1));
                }
                shown.extend(own);
                Some(match is_sum {
                    true => by_how_much(&format!("${letter}$"), &rise),
                    false => format!("takes ${letter}$ from {} to {}", math(before), math(after)),
                })
            };
            let changes =
                legend.quantities.iter().zip(&changes).map(change).collect::<Option<Vec<_>>>();
            let Some(changes) = changes.filter(|it| !it.is_empty()) else { return false };
            let tallies = legend.introduce(&shown.iter().collect::<Vec<_>>(), &mut told);
            items.push(format!(
                "{tallies}{} {}.",
                capitalised(&self.move_name(way, &cast)),
                list(&changes, "and")
            ));
        }
        self.told = told;
        self.step("The moves.", "", distinct(items));
        true
    }

    pub(super) fn ending(&mut self) {
        let (measure, noun) = (&self.legend.theorem.certificate().measure, self.legend.noun());
        let mut ways: Vec<String> =
            measure.totals.iter().map(|it| format!("lowers `{}`", it.in_full())).collect();
        let by_letters =
            if self.legend.is_word() { ", with the letters in the order of the rules" } else { "" };
        ways.extend(measure.then.map(|order| match order {
            Order::FromFirst => format!("lowers the first {noun} that it changes{by_letters}"),
            Order::FromLast => format!("lowers the last {noun} that it changes{by_letters}"),
            Order::BySize => format!(
                "puts only smaller {noun}s in place of the largest that it takes{by_letters}"
            ),
        }));
        let falls = format!("every move {}", ways.join(", or keeps that and "));
        let is_seen = |way| {
            let moved = self.moved(way, &measure.totals.iter().collect::<Vec<_>>());
            let own = self.steps.iter().find(|step| step.0 == Duty::Falls(way));
            moved.zip(own).is_some_and(|(Moved { given, cast, changes }, (_, sentence, _))| {
                let lower = match &changes[..] {
                    [[before, after]] if measure.then.is_none() => {
                        difference(after, before).less_than(0)
                    }
                    _ => self.legend.shown(sentence, &cast, &sentence.goals[0].1),
                };
                let lower = simplify(&lower);
                lower == true.into() || is_evident(&given, &lower, self.budget)
            })
        };
        let mut text = format!("{}. That cannot go on for ever.", capitalised(&falls));
        if !(0..self.game().ways().len()).all(is_seen) {
            text += &format!(" {}", self.rests_on.decided(&falls));
        }
        if !is_foregone(self.legend.theorem) {
            text += " So we can argue by induction on the length of play.";
        }
        self.proof.step("Play ends.", text);
    }
}

/// Puts in the letters and the places that the pattern fixes.
fn settle(sentence: &Sentence, cast: &mut Cast, legend: &Legend) {
    for fact in &sentence.given {
        if let Kind::Compare(grundy_expr::Comparison::Equal, name, value) = &fact.kind
            && name.as_name().is_some_and(|it| {
                [names::place, names::value]
                    .iter()
                    .any(|&kind| names::number_in(it, kind).is_some())
            })
            && (value.as_number().is_some()
                || name.as_name().is_some_and(|it| names::number_in(it, names::place).is_some()))
        {
            let value = legend.shown(sentence, cast, value);
            cast.0.insert(0, ((**name).clone(), value));
        }
    }
}

/// "raises s by 1".
fn by_how_much(name: &str, rise: &Expr) -> String {
    let fall = simplify(&-rise.clone());
    match rise {
        _ if *rise == 0.into() => format!("keeps {name}"),
        _ if rise.to_string().starts_with('-') => format!("lowers {name} by {}", math(&fall)),
        _ if rise.as_number().is_some() => format!("raises {name} by {}", math(rise)),
        _ => format!("changes {name} by {}", math(rise)),
    }
}
