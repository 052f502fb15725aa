//! Everything that the `prove` command prints: the verdict's facts, and its
//! statement, strategy and proof as documents.

use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Budget, Error};
use grundy_document::{Block, Document, Text};
use grundy_english::Reading;
use grundy_expr::Scope;
use grundy_kernel::{AnyTheorem, LibraryGame, Output, Period, Piles, Theorem};
use grundy_logic::Automaton;
use grundy_prove::{Attempt, Judgement, Question};
use grundy_rules::Rules;
use num_bigint::BigInt;
use serde_json::{Map, Value, json};

use crate::words::{assignment, capitalised};
use crate::writing::RestsOn;
use crate::{doubt, given, library, proved, unrolled};

/// Past this, the remaining steps are left to computation.
pub(crate) const WRITING_TIME: Duration = Duration::from_secs(2);

/// How far a question was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Proved,
    Refuted,
    Conjectured,
    Unknown,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Refuted => "refuted",
            Self::Conjectured => "conjectured",
            Self::Unknown => "unknown",
        }
    }
}

pub(crate) type Machine = (Arc<Automaton>, Output);

/// What a report rests on. Only a theorem makes it proved.
#[derive(Clone, Debug)]
pub(crate) enum Standing {
    Proved(AnyTheorem),
    Refuted,
    Conjectured,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) standing: Standing,
    /// The claims, as they were given if they were.
    pub(crate) claims: Vec<String>,
    /// How the claim and the strategy were read, if there are any.
    pub readings: Vec<Reading<()>>,
    /// What is wrong at the counterexample, as JSON has it.
    pub(crate) fault: Option<Value>,
    /// Whether it says more than the one theorem that it holds.
    pub exceeds_theorem: bool,
    /// Whether the theorem leaves some starts open, or larger piles.
    pub(crate) is_partial: bool,
    pub method: String,
    /// By names, as JSON has it.
    pub(crate) counterexample: Option<Vec<(String, Value)>>,
    /// Search agreed on every position with no number above this.
    pub checked_to: Option<u64>,
    /// The limit that ended the attempt.
    pub limit: Option<Error>,
    /// The theorem, the conjecture, or what is wrong with the claim.
    pub statement: Document,
    pub strategy: Document,
    /// For a refutation, why the counterexample is one; for a conjecture, what
    /// was checked and what blocked the proof.
    pub proof: Document,
    /// The computations that the proof leaves the reader to trust.
    pub(crate) rests_on: RestsOn,
    /// The first P-positions or values, where there is no theorem, as JSON has them.
    pub(crate) data: Option<Value>,
    /// A misère quotient, as JSON has it.
    pub(crate) quotient: Option<Value>,
    pub(crate) machine: Option<Machine>,
    /// The game, if it is a rule file of numbers.
    pub(crate) game: Option<(Rules, Piles)>,
    /// The statement with no claim language in it, if it has such a form.
    pub(crate) in_mathematics: Option<Document>,
    /// The names that its claims may use.
    pub(crate) scope: Scope,
}

impl Report {
    pub(crate) fn new(standing: Standing, method: &str) -> Self {
        Self {
            standing,
            claims: Vec::new(),
            readings: Vec::new(),
            fault: None,
            exceeds_theorem: false,
            is_partial: false,
            method: method.to_owned(),
            counterexample: None,
            checked_to: None,
            limit: None,
            statement: Document::default(),
            strategy: Document::default(),
            proof: Document::default(),
            rests_on: RestsOn::default(),
            data: None,
            quotient: None,
            machine: None,
            game: None,
            in_mathematics: None,
            scope: Scope::default(),
        }
    }

    /// An empty report of a theorem.
    pub(crate) fn checked(theorem: AnyTheorem, method: &str) -> Self {
        Self::new(Standing::Proved(theorem), method)
    }

    pub(crate) fn attempted(standing: Standing, question: &Question, attempt: &Attempt) -> Self {
        Self {
            claims: attempt.claims.iter().map(|claim| question.shown(claim)).collect(),
            checked_to: Some(attempt.checked_to),
            limit: attempt.limit.clone(),
            ..Self::new(standing, "search")
        }
    }

    /// For a game that the prover cannot take up.
    pub fn unknown(why: &str) -> Self {
        let mut report = Self::new(Standing::Unknown, "none");
        report.statement.paragraph(why);
        report
    }

    /// Ends the statement with a sentence about the command line.
    #[must_use]
    pub fn with_tip(mut self, sentence: &str) -> Self {
        self.statement.tip(sentence);
        self
    }

    /// For a check that a limit cut short.
    pub fn stopped(limit: Error) -> Self {
        let why = format!("The theorem was not checked: {}.", limit.message());
        Self { limit: Some(limit), ..Self::unknown(&why) }
    }

    /// Writes up a verdict. Running out of budget costs detail, and never the verdict.
    pub fn of(question: &Question, verdict: &Judgement, budget: &Budget) -> Self {
        let machine = match verdict {
            Judgement::Proved { theorem, .. } => {
                grundy_prove::as_automaton(theorem, &budget.clone().with_time(WRITING_TIME))
            }
            _ => None,
        };
        let budget = budget.clone().with_time(WRITING_TIME);
        let mut report = match verdict {
            Judgement::Proved { theorem, checked_to } => Self {
                checked_to: Some(*checked_to).filter(|&bound| bound > 0),
                claims: theorem.claims().iter().map(|claim| question.shown(claim)).collect(),
                ..proved::report(question, theorem, machine, &budget)
            },
            Judgement::Refuted(counterexample) => doubt::refuted(question, counterexample, &budget),
            Judgement::Flawed(flaw) => given::flawed(question, flaw),
            Judgement::StrategyConjectured(attempt) => given::conjectured(question, attempt),
            Judgement::Conjectured(attempt) | Judgement::Unknown(attempt) => {
                doubt::unsettled(question, attempt)
            }
        };
        report.game = Some((question.rules.clone(), question.piles));
        report.scope = question.scope();
        // A proof about several piles starts with one.
        report.scope.numbers.extend(question.rules.position.iter().cloned());
        if matches!(report.status(), Status::Proved | Status::Refuted)
            && let Some(notation) = unrolled::notation(&question.rules)
        {
            let statements = [&mut report.statement].into_iter().chain(&mut report.in_mathematics);
            statements.for_each(|statement| _ = statement.step("Notation.", &notation));
        }
        report
    }

    /// Notes a counterexample, and gives it in words. Numbers that unrolling has added are
    /// the same at every start, and are left out.
    pub(crate) fn fails_at(&mut self, question: &Question, at: &[(String, BigInt)]) -> String {
        let at = shown_numbers(question, at);
        let named = at.iter().map(|(name, number)| (name.clone(), json!(number.to_string())));
        self.counterexample = Some(named.collect());
        assignment(&at)
    }

    pub fn of_library(theorem: &Theorem<LibraryGame>) -> Self {
        let mut report = Self::checked(AnyTheorem::Library(theorem.clone()), "strategy stealing");
        report.scope = Scope::new(["rows", "cols"]);
        report.claims = vec![theorem.statement().claim.to_string()];
        match theorem.game() {
            LibraryGame::Hex => library::hex::write(&mut report, theorem.statement()),
            LibraryGame::Chomp => library::chomp::write(&mut report, theorem.statement()),
        }
        report
    }

    pub fn status(&self) -> Status {
        match self.standing {
            Standing::Proved(_) => Status::Proved,
            Standing::Refuted => Status::Refuted,
            Standing::Conjectured => Status::Conjectured,
            Standing::Unknown => Status::Unknown,
        }
    }

    /// What was proved.
    pub fn any_theorem(&self) -> Option<&AnyTheorem> {
        if let Standing::Proved(theorem) = &self.standing { Some(theorem) } else { None }
    }

    /// What was proved, if it is about a few numbers.
    pub fn theorem(&self) -> Option<&Theorem> {
        match self.any_theorem()? {
            AnyTheorem::Numbers(theorem) | AnyTheorem::OneRun { pile: theorem, .. } => {
                Some(theorem)
            }
            _ => None,
        }
    }

    /// Whether the theorem leaves some starts open.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// In the claim language.
    pub fn claims(&self) -> Vec<String> {
        self.claims.clone()
    }

    /// The computations that a reader of the proof must trust.
    pub fn rests_on(&self) -> &[String] {
        self.rests_on.list()
    }

    pub fn period(&self) -> Option<&Period> {
        self.theorem()?.period()
    }

    /// It stands for the claims of a theorem that has no formula, or computes a formula
    /// about digits.
    pub fn automaton(&self) -> Option<(&Automaton, Output)> {
        self.machine.as_ref().map(|(automaton, output)| (&**automaton, *output))
    }

    /// The first picture in its strategy or its proof.
    pub fn figure(&self) -> Option<&grundy_draw::Scene> {
        self.strategy.blocks.iter().chain(&self.proof.blocks).find_map(|block| match block {
            Block::Sketch { scene, .. } => Some(scene),
            _ => None,
        })
    }

    /// The three parts under their headings.
    pub fn document(&self) -> Document {
        let [statement, proof] = match self.status() {
            Status::Proved => ["Theorem (proved)", "Proof"],
            Status::Refuted => ["Refuted", "Why"],
            Status::Conjectured => ["Conjectured, not proved", "Evidence"],
            Status::Unknown if self.is_partial => ["Proved for small piles only", "Proof"],
            Status::Unknown => ["Unknown", "What was tried"],
        };
        let parts =
            [(statement, &self.statement), ("Strategy", &self.strategy), (proof, &self.proof)];
        let mut whole = Document::default();
        for (at, reading) in self.readings.iter().filter(|it| it.is_english).enumerate() {
            if at == 0 {
                whole.heading("Read as");
            }
            let text = Text::plain(format!("{}:", capitalised(&reading.words)));
            whole
                .add(Block::Paragraph { lead: None, text })
                .display([format!("`{}`", reading.formal)]);
        }
        for (heading, part) in parts.into_iter().filter(|(_, part)| !part.is_empty()) {
            whole.heading(heading).append(part);
        }
        whole
    }

    /// The object that `prove --json` prints.
    pub fn to_json(&self) -> Value {
        let (period, has_proof) =
            (self.period(), self.status() == Status::Proved || self.is_partial);
        let read = |part: fn(&Reading<()>) -> &str| {
            let all: Vec<&str> = self.readings.iter().map(part).collect();
            (!all.is_empty()).then(|| json!(all.join("\n")))
        };
        let fields = [
            ("status", Some(json!(self.status().word()))),
            ("claims", Some(json!(self.claims()))),
            ("partial", self.is_partial.then(|| json!(true))),
            ("automaton", self.automaton().map(|(automaton, _)| automaton_json(automaton))),
            ("quotient", self.quotient.clone()),
            ("statement", Some(json!(self.statement.to_plain()))),
            ("strategy", Some(json!(self.strategy.to_plain()))),
            ("proof", Some(json!(self.proof.to_plain()))),
            ("rests_on", has_proof.then(|| json!(self.rests_on()))),
            ("data", self.data.clone()),
            ("method", Some(json!(self.method))),
            ("counterexample", self.counterexample.clone().map(Value::from_iter)),
            ("fault", self.fault.clone()),
            ("read_as", read(|it| &it.formal)),
            ("read_in_words", read(|it| &it.words)),
            ("period", period.map(|period| number_json(&period.period))),
            ("preperiod", period.map(|period| number_json(&period.preperiod))),
            ("checked_to", self.checked_to.map(|bound| number_json(&bound.into()))),
            ("error", self.limit.as_ref().map(|limit| json!({ "message": limit.message() }))),
        ];
        let present =
            fields.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        Value::Object(present.collect::<Map<_, _>>())
    }
}

/// Where the type is `actual`, a claim about the type `claimed` asserts or denies that.
pub fn type_fault(claimed: &str, actual: &str) -> Value {
    json!({ "type": actual, "claimed_type": (claimed != actual).then_some(claimed) })
}

pub fn value_fault(claimed: &dyn ToString, actual: &dyn ToString) -> Value {
    json!({ "value": actual.to_string(), "claimed_value": claimed.to_string() })
}

/// A number, or its digits where a JSON reader would round it.
fn number_json(number: &BigInt) -> Value {
    match u64::try_from(number) {
        Ok(small) if small <= 1 << 53 => json!(small),
        _ => json!(number.to_string()),
    }
}

fn automaton_json(automaton: &Automaton) -> Value {
    let states = 0..automaton.states();
    json!({
        "numeration": automaton.numeration().to_string(),
        "columns": (0..automaton.symbols()).map(|symbol| automaton.column(symbol)).collect::<Vec<_>>(),
        "next": states.clone().map(|state| automaton.row(state)).collect::<Vec<_>>(),
        "outputs": states.map(|state| automaton.output(state)).collect::<Vec<_>>(),
    })
}

/// Without those that unrolling has added.
pub(crate) fn shown_numbers(question: &Question, at: &[(String, BigInt)]) -> Vec<(String, BigInt)> {
    let hidden: Vec<_> = question.rules.unrolling.iter().flat_map(|it| it.hidden()).collect();
    at.iter().filter(|(name, _)| !hidden.iter().any(|hidden| hidden.0 == name)).cloned().collect()
}
