//! A proof as it is being written, and the record of what it leaves to computation.

use grundy_document::Document;
use grundy_expr::{Expr, Range};
use grundy_prove::strategy::Checker;
use grundy_rules::MoveRule;

use crate::derive::{Derivation, Facts, Goal, Inference, derive, is_evident};
use crate::notation::Notation;

/// The computations that a reader must trust.
#[derive(Clone, Debug, Default)]
pub(crate) struct RestsOn(Vec<String>);

impl RestsOn {
    /// Records a computation, and gives the sentence that tells the reader of it.
    #[must_use]
    pub fn computed(&mut self, what: &str) -> String {
        self.record(Document::default().paragraph(what).to_plain());
        format!("This step rests on a computation: {what}.")
    }

    /// The same, for a sentence that the decision procedure has settled.
    #[must_use]
    pub fn decided(&mut self, sentence: &str) -> String {
        self.computed(&format!("the decision procedure's check, for all numbers, that {sentence}"))
    }

    fn record(&mut self, what: String) {
        if !self.0.contains(&what) {
            self.0.push(what);
        }
    }

    pub fn extend(&mut self, other: Self) {
        other.0.into_iter().for_each(|what| self.record(what));
    }

    pub fn list(&self) -> &[String] {
        &self.0
    }
}

/// A strategy, and the proof that goes with it.
#[derive(Default)]
pub(crate) struct Writing {
    pub strategy: Document,
    pub proof: Document,
    pub rests_on: RestsOn,
    /// Whether the strategy leaves its cases to the proof.
    pub points_to_proof: bool,
}

/// The middle of a step, between what it assumes and what it concludes.
#[derive(Default)]
pub(crate) struct Argument {
    /// Suppositions, each with a passage for each of its cases. A lone one may be empty.
    pub groups: Vec<(String, Vec<String>)>,
    pub tables: Vec<Table>,
    /// Whether it makes other moves than the theorem's strategy.
    pub has_own_moves: bool,
}

impl From<Table> for Argument {
    fn from(table: Table) -> Self {
        Self { tables: vec![table], ..Self::default() }
    }
}

impl Argument {
    /// For a step about every move, where there is none.
    pub fn of_no_move() -> Self {
        Self::default()
    }
}

pub(crate) struct Table {
    pub caption: String,
    pub rows: Vec<Vec<String>>,
}

/// The words around an argument.
pub(crate) struct Step<'a> {
    pub lead: &'a str,
    pub opening: &'a str,
    /// What the argument shows, as a clause, for when there is none.
    pub shows: &'a str,
    pub closing: &'a str,
}

impl Writing {
    pub fn is_shown(&self) -> bool {
        self.rests_on.list().is_empty()
    }

    /// Goes on with the proof of `other`.
    pub fn append(&mut self, other: Self) {
        self.proof.append(&other.proof);
        self.rests_on.extend(other.rests_on);
    }

    pub fn step(&mut self, step: &Step, argument: Option<Argument>) {
        let (Step { lead, opening, shows, closing }, proof) = (step, &mut self.proof);
        let Some(Argument { groups, mut tables, .. }) = argument else {
            proof.step(lead, format!("{opening} {} {closing}", self.rests_on.decided(shows)));
            return;
        };
        match &groups[..] {
            [] if tables.is_empty() => {
                proof.step(lead, format!("{opening} Then there is no move at all."));
                return;
            }
            [] => {
                let Table { caption, rows } = tables.remove(0);
                proof.step(lead, format!("{opening} {caption}")).table(rows);
            }
            [(own, passages)] if passages.len() <= 1 && tables.is_empty() => {
                proof.step(lead, format!("{opening} {own} {} {closing}", passages.concat()));
                return;
            }
            [(own, passages)] => _ = proof.step(lead, format!("{opening} {own}")).cases(passages),
            _ => {
                proof.step(lead, opening);
                for (own, passages) in &groups {
                    match &passages[..] {
                        [only] => proof.paragraph(format!("{own} {only}")),
                        _ => proof.paragraph(own).cases(passages),
                    };
                }
            }
        }
        for Table { caption, rows } in tables {
            proof.paragraph(caption).table(rows);
        }
        if !closing.is_empty() {
            proof.paragraph(closing);
        }
    }
}

/// What every part of a proof about one game is written with.
#[derive(Clone, Copy)]
pub(crate) struct Writer<'a> {
    pub checker: &'a Checker<'a>,
    pub notation: &'a Notation,
}

impl Writer<'_> {
    fn at_legal(&self, given: &[Expr]) -> Vec<Expr> {
        [given, std::slice::from_ref(&self.checker.legal)].concat()
    }

    /// An argument for `goals` at every legal position where `given` holds, in which the
    /// decision procedure finds no fault.
    pub fn derive(&self, given: &[Expr], goals: &[Goal]) -> Option<Derivation> {
        let (found, inferences) = derive(&self.at_legal(given), goals, &self.checker.budget)?;
        let is_fit = |(grounds, claim): &Inference| {
            grounds.iter().chain([claim]).all(|it| self.notation.is_legible(it))
                && !self.checker.refutes(grounds, claim)
        };
        inferences.iter().all(is_fit).then_some(found)
    }

    pub fn is_evident(&self, given: &[Expr], claim: &Expr) -> bool {
        is_evident(&self.at_legal(given), claim, &self.checker.budget)
    }

    /// `condition` in the plainest words, at a legal position where `known` holds.
    pub fn plain(&self, condition: &Expr, known: &[Expr]) -> Expr {
        crate::plain::plain(condition, &self.at_legal(known))
    }

    /// Whether the line's choices are never negative, as a derivation takes every name to be.
    pub fn has_natural_choices(&self, line: &MoveRule) -> bool {
        let legal = Facts::of(std::slice::from_ref(&self.checker.legal));
        let is_natural = |term: &Expr| legal.shows(&term.clone().at_least(0));
        let is_evident = line.loops.iter().all(|each| match &each.range {
            Range::Interval(low, _) => is_natural(low),
            Range::Set(members) => members.iter().all(is_natural),
            Range::Digits(_) | Range::Divisors(_) => true,
            Range::Named(..) | Range::Computed(..) => false,
        });
        is_evident || self.checker.has_natural_choices(line)
    }
}
