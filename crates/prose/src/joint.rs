//! One verdict on several claims, or on one claim for several numbers of piles.

use grundy_expr::BigInt;

use crate::report::{Report, Standing, Status};

impl Report {
    /// The sum of the counterexample's numbers.
    fn counterexample_size(&self) -> BigInt {
        let numbers = self.counterexample.iter().flatten().filter_map(|(_, it)| it.as_str());
        numbers.filter_map(|number| number.parse::<BigInt>().ok()).sum()
    }

    /// That all hold: the least refutation, or else the weakest verdict.
    pub fn joint(mut all: Vec<Self>) -> Option<Self> {
        all.sort_by_cached_key(|report| match report.status() {
            Status::Refuted => (0, report.counterexample_size()),
            Status::Unknown => (1, BigInt::ZERO),
            Status::Conjectured => (2, BigInt::ZERO),
            Status::Proved => (3, BigInt::ZERO),
        });
        let mut all = all.into_iter();
        let mut whole = all.next()?;
        for other in all {
            match (whole.status(), other.status()) {
                (Status::Refuted, _) => break,
                (own, others) if own == others => {
                    whole.statement.append(&other.statement);
                    if whole.proof.to_plain() != other.proof.to_plain() {
                        whole.proof.append(&other.proof);
                    }
                    if !other.strategy.is_empty() {
                        whole.strategy = other.strategy;
                    }
                    whole.claims.extend(other.claims);
                    whole.checked_to = whole.checked_to.min(other.checked_to);
                    whole.exceeds_theorem = own == Status::Proved;
                }
                (_, status) => {
                    let claims = other.claims.iter().map(|claim| format!("`{claim}`"));
                    whole
                        .statement
                        .paragraph(format!("This part is {}:", status.word()))
                        .display(claims);
                }
            }
        }
        Some(whole)
    }

    /// This refutation is of what `claim`, about any number of piles, says of `count`.
    #[must_use]
    pub fn against_any_piles(mut self, claim: &str, count: usize) -> Self {
        let own = std::mem::take(&mut self.statement);
        let piles = grundy_core::text::count(count, "pile");
        self.statement
            .paragraph(format!("This claim is about any number of piles, and fails with {piles}:"))
            .display([format!("`{claim}`")])
            .append(&own);
        self.claims = vec![claim.to_owned()];
        self
    }

    /// `claim` is about any number of piles, and no fault was found with `most` or fewer.
    pub fn for_few_piles(title: &str, claim: &str, most: usize, is_proved: bool) -> Self {
        let mut report = Self::new(Standing::Conjectured, "search");
        report.claims = vec![claim.to_owned()];
        report
            .statement
            .paragraph(format!("In {title} with any number of piles, this seems to hold:"))
            .display([format!("`{claim}`")]);
        let found = if is_proved { "It is proved" } else { "No fault was found" };
        report.proof.paragraph(format!(
            "{found} for up to {most} piles. For any number, the prover knows only that a position \
             is P exactly when the xor of its piles' values is 0, and the claim does not say that."
        ));
        report
    }
}
