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
            whole.in_mathematics = None;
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
                    whole.rests_on.extend(other.rests_on);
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

    /// This refutation is of what a claim or a strategy for any number of piles says of `count`.
    #[must_use]
    pub fn against_any_piles(mut self, (kind, shown): (&str, &str), count: usize) -> Self {
        let own = std::mem::take(&mut self.statement);
        let piles = grundy_core::text::count(count, "pile");
        self.statement
            .paragraph(format!("This {kind} is for any number of piles, and fails with {piles}:"))
            .display([format!("`{shown}`")])
            .append(&own);
        self.claims.fill(shown.to_owned());
        self
    }

    /// This theorem says that `goal` holds just at the P-positions.
    #[must_use]
    pub fn with_goal(mut self, goal: &str) -> Self {
        self.statement
            .paragraph("The given strategy wins from every N-position:")
            .display([format!("`{goal}`")]);
        self.proof.step(
            "The given strategy.",
            "Its goal is that the xor of the values is 0, which is so just at the P-positions. From \
             an N-position some move leaves one, and every move that does so wins.",
        );
        (self.exceeds_theorem, self.in_mathematics) = (true, None);
        self
    }

    /// No fault was found in a claim or a strategy with from `least` to `most` piles.
    pub fn for_few_piles(
        title: &str,
        (kind, shown): (&str, &str),
        [least, most]: [usize; 2],
        is_proved: bool,
    ) -> Self {
        let mut report = Self::new(Standing::Conjectured, "search");
        report.claims.extend((kind == "claim").then(|| shown.to_owned()));
        report
            .statement
            .paragraph(format!("In {title} with any number of piles, this {kind} seems right:"))
            .display([format!("`{shown}`")]);
        let found = if is_proved { "It is proved" } else { "No fault was found" };
        report.proof.paragraph(format!(
            "{found} for {least} to {most} piles. For any number, the prover can show only that the \
             P-positions are those where the xor of the piles' values is 0, in normal play."
        ));
        report
    }
}
