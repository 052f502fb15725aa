//! The library's `Rule` and `Certificate`, and their text.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::print::{data, integer, list, op_data};
use crate::term::{Op, Term};

/// A longer part of a certificate gets a definition of its own: Lean reads those faster.
const MOST_LETTERS: usize = 1500;

/// Names a fact that a case has learnt. The statement's own is 0.
pub type Known = usize;
pub type Rule = Rc<Inference>;

#[derive(Debug)]
pub enum Inference {
    Known(Known),
    Part(usize, Rule),
    Rest(Rule),
    Put(Term, Rule),
    Nil,
    Add(i128, Rule, Rule),
    Round(i128, Rule),
    Tight(Rule),
    Define(Term),
    Compute(Op, [Term; 2], [i128; 2]),
    Same(Op, [Term; 4]),
    Gap(Term, i128, Vec<(i128, Term)>),
    Halve(Term, Term),
    Alike(Vec<(Term, Term)>),
}

pub struct Certificate {
    rule: Rule,
    /// Each with the fact that it learns. With none, the rule gives an absurdity.
    cases: Vec<(Known, Certificate)>,
    /// The facts from outside that it rests on.
    needs: BTreeSet<Known>,
    pub leaves: usize,
}

impl Inference {
    fn add_needs(&self, needs: &mut BTreeSet<Known>) {
        match self {
            Self::Known(known) => drop(needs.insert(*known)),
            Self::Part(_, rule)
            | Self::Rest(rule)
            | Self::Put(_, rule)
            | Self::Round(_, rule)
            | Self::Tight(rule) => rule.add_needs(needs),
            Self::Add(_, a, b) => [a, b].into_iter().for_each(|rule| rule.add_needs(needs)),
            _ => {}
        }
    }
}

impl Certificate {
    pub fn done(rule: Rule) -> Self {
        let mut needs = BTreeSet::new();
        rule.add_needs(&mut needs);
        Self { rule, cases: Vec::new(), needs, leaves: 1 }
    }

    pub fn needs(&self, known: Known) -> bool {
        self.needs.contains(&known)
    }

    pub fn cases(rule: Rule, cases: [(Known, Self); 2]) -> Self {
        let mut whole = Self { leaves: 0, ..Self::done(rule) };
        for (known, case) in &cases {
            whole.needs.extend(case.needs.iter().filter(|need| *need != known));
            whole.leaves += case.leaves;
        }
        Self { cases: cases.into(), ..whole }
    }
}

/// Writes certificates, and the definitions that they refer to.
pub struct Writer<'a> {
    pub definitions: &'a mut String,
    /// Starts the name of each definition.
    pub prefix: &'a str,
    pub variables: usize,
    pub names: FxHashMap<String, String>,
}

impl Writer<'_> {
    fn define(&mut self, kind: &str, text: String) -> String {
        let name = format!("{}_{}", self.prefix, self.names.len());
        let define = |text: &String| {
            *self.definitions += &format!("noncomputable def {name} : {kind} := {text}\n");
            name.clone()
        };
        self.names.entry(text).or_insert_with_key(define).clone()
    }

    fn term(&mut self, term: &Term) -> String {
        self.define("Expr", data(term, self.variables))
    }

    /// `known` lists the facts learnt so far, from the first.
    fn rule(&mut self, rule: &Inference, known: &[Known]) -> String {
        let mut terms =
            |terms: &[Term]| terms.iter().map(|term| self.term(term)).collect::<Vec<_>>().join(" ");
        let text = match rule {
            Inference::Known(fact) => format!(
                "known {}",
                known
                    .iter()
                    .rev()
                    .position(|known| known == fact)
                    .expect("a rule rests on the cases above it")
            ),
            Inference::Nil => return ".nil".to_owned(),
            Inference::Define(atom) => format!("define {}", self.term(atom)),
            Inference::Compute(op, both, [x, y]) => {
                format!("compute {} {} {} {}", op_data(op), terms(both), integer(*x), integer(*y))
            }
            Inference::Same(op, all) => format!("same {} {}", op_data(op), terms(all)),
            Inference::Halve(a, b) => format!("halve {} {}", self.term(a), self.term(b)),
            Inference::Alike(pairs) => format!(
                "alike Machine {}",
                list(pairs.iter().map(|(a, b)| format!("({}, {})", self.term(a), self.term(b))))
            ),
            Inference::Gap(modulus, times, parts) => {
                let parts = list(
                    parts.iter().map(|(factor, term)| format!("({factor}, {})", self.term(term))),
                );
                format!("gap {} {} {parts}", self.term(modulus), integer(*times))
            }
            Inference::Part(index, rule) => format!("part {index} {}", self.rule(rule, known)),
            Inference::Rest(rule) => format!("rest {}", self.rule(rule, known)),
            Inference::Put(term, rule) => {
                format!("put {} {}", self.term(term), self.rule(rule, known))
            }
            Inference::Add(factor, a, b) => {
                format!("add {} {} {}", integer(*factor), self.rule(a, known), self.rule(b, known))
            }
            Inference::Round(divisor, rule) => {
                format!("round {divisor} {}", self.rule(rule, known))
            }
            Inference::Tight(rule) => format!("tight {}", self.rule(rule, known)),
        };
        format!("(.{text})")
    }

    pub fn certificate(&mut self, certificate: &Certificate, known: &mut Vec<Known>) -> String {
        let mut text = format!(
            "(.{} {}",
            if certificate.cases.is_empty() { "done" } else { "cases" },
            self.rule(&certificate.rule, known)
        );
        for (fact, case) in &certificate.cases {
            known.push(*fact);
            text += &format!(" {}", self.certificate(case, known));
            known.pop();
        }
        text.push(')');
        if text.len() > MOST_LETTERS { self.define("Certificate", text) } else { text }
    }
}
