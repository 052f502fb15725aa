//! The verdict on a claim that the prover cannot take up: by search, or from the library.

use grundy_kernel::{LibraryGame, Theorem};
use serde_json::Value;

use crate::report::{Report, Standing};
use crate::{library, unrolled};

/// A claim, and the game that it is about.
pub struct SearchedClaim {
    pub title: String,
    pub misere: bool,
    /// What `--piles K` makes of each list, as `piles = {n1, n2}`.
    pub lists_at_start: Vec<String>,
    /// How many piles of a game of one number are played together.
    pub piles: usize,
    /// That of `--where`.
    pub condition: Option<String>,
    pub claims: Vec<String>,
}

impl SearchedClaim {
    /// It is false of `position`, which `at` gives by names. `fault` says how, in words
    /// and for JSON. `finder` is what settled the position.
    pub fn refuted(
        &self,
        at: Vec<(String, Value)>,
        position: &str,
        (fault, data): (&str, Value),
        finder: &str,
    ) -> Report {
        let mut report = self.report(Standing::Refuted, "a counterexample", "this claim is false");
        (report.counterexample, report.fault) = (Some(at), Some(data));
        report.statement.paragraph(format!("A smallest counterexample is `{position}`."));
        report
            .proof
            .paragraph(format!("{fault} {finder} found this."))
            .tip("`grundy solve` shows the play.");
        report
    }

    /// The same, where a theorem settled the position, and a smaller one may have been missed.
    pub fn refuted_far_out(
        &self,
        at: Vec<(String, Value)>,
        position: &str,
        fault: (&str, Value),
    ) -> Report {
        let mut report = self.refuted(at, position, fault, "The theorem about this game");
        report.statement.blocks.pop();
        report.statement.paragraph(format!("A counterexample is `{position}`."));
        report
    }

    /// It is true of `range`, the starts up to this `size`.
    pub fn borne_out(&self, range: &str, size: u64, obstacle: &str) -> Report {
        let mut report = self.report(Standing::Conjectured, "search", "this seems to hold");
        report.checked_to = Some(size);
        let among = if self.condition.is_some() { "Among those starts, search" } else { "Search" };
        report.proof.paragraph(format!("{among} agrees on {range}. Beyond that it may be false."));
        report.proof.paragraph(format!("What blocked a proof: {obstacle}."));
        report
    }

    /// The kernel has found that `theorem` implies it.
    pub fn implied(&self, theorem: &Theorem<LibraryGame>) -> Report {
        let mut report = Report::of_library(theorem);
        let own = self.report(Standing::Unknown, "", "this holds on every whole board");
        let general = std::mem::replace(&mut report.statement, own.statement);
        report.statement.paragraph("It follows from this theorem.").append(&general);
        if *theorem.game() == LibraryGame::Hex {
            library::hex::write_longer(&mut report.proof);
        }
        let agrees = "the claim agrees with the type that this gives the board";
        report.proof.step("The claim.", report.rests_on.decided(agrees));
        (report.claims, report.exceeds_theorem) = (own.claims, true);
        report
    }

    /// The words that open a statement, as in "In misère `g`, among the starts where `n > 0`".
    pub(crate) fn opening(&self) -> String {
        let play = if self.misere { "misère " } else { "" };
        let start = match self.piles {
            1 => unrolled::start(&self.lists_at_start),
            piles => format!(" with {piles} piles"),
        };
        let among = self.condition.iter().map(|it| format!(", among the starts where `{it}`"));
        format!("In {play}`{}`{start}{}", self.title, among.collect::<String>())
    }

    fn report(&self, standing: Standing, method: &str, verdict: &str) -> Report {
        let claims = &self.claims;
        let mut report = Report::new(standing, method);
        report.claims = claims.clone();
        report
            .statement
            .paragraph(format!("{}, {verdict}:", self.opening()))
            .display(claims.iter().map(|claim| format!("`{claim}`")));
        report
    }
}
