//! The work on one draft: what all its steps share.

use grundy_core::Result;
use grundy_core::text::list;
use grundy_english::Reading;
use grundy_expr::{BigInt, Expr};
use grundy_rules::Rules;

use crate::demand::Demand;
use crate::draft::{Draft, Step};
use crate::examiner::{Examiner, Finding, Witness};
use crate::reader::Reader;
use crate::small::Point;
use crate::verdict::{Judging, Position, Status, Verdict};
use crate::{Namer, steps};

/// Of several numbers, one example is picked from among so many positions at most.
const WIDEST_SPREAD: usize = 16;

pub(crate) struct Tutor<'a> {
    /// Piles are one game.
    pub rules: &'a Rules,
    pub draft: &'a Draft,
    pub reader: &'a Reader,
    pub examiner: Examiner,
    /// The positions that the claim calls losing, once it is read.
    pub losing: Option<Expr>,
    pub namer: Namer<'a>,
    /// What is known so far of the step in hand.
    pub current: Verdict,
    /// The fewest positions on which an undecided part of that step was tested.
    pub tested: Option<usize>,
}

impl Tutor<'_> {
    pub fn check(&mut self, step: Step) -> Result<Verdict> {
        self.judge(|tutor| match step {
            Step::Ends => steps::ends::check(tutor),
            Step::Base => steps::base::check(tutor),
            Step::Moves => steps::moves::check(tutor),
            Step::Case(at) => steps::case::check(tutor, at),
            Step::Cover => steps::cover::check(tutor),
        })
    }

    /// From a nudge to nearly the step. Where none can be given, the verdict says why.
    pub fn hints(&mut self, step: Step) -> Judging<Vec<String>> {
        match step {
            Step::Ends => steps::ends::hints(self),
            Step::Base => steps::base::hints(self),
            Step::Moves => steps::moves::hints(self),
            Step::Case(at) => steps::case::hints(self, at),
            Step::Cover => steps::cover::hints(self),
        }
    }

    /// The verdict of `work`, with the reading and the notes that it has left on the way.
    pub fn judge(&mut self, work: impl FnOnce(&mut Self) -> Judging<Verdict>) -> Result<Verdict> {
        (self.current, self.tested) = (Verdict::default(), None);
        let verdict = Verdict::of(work(self))?;
        let Verdict { read_as, notes, is_otherwise, .. } = std::mem::take(&mut self.current);
        Ok(Verdict { read_as, notes, is_otherwise, ..verdict })
    }

    pub fn losing(&self) -> Judging<Expr> {
        let waits = || Verdict::new(Status::Blank, "This step needs your claim. Write that first.");
        Ok(self.losing.clone().ok_or_else(waits)?)
    }

    /// `prompt` asks for the text, if it is blank.
    pub fn read<T>(
        &self,
        text: &str,
        prompt: &str,
        read: impl FnOnce(&Reader, &str) -> Result<Reading<T>>,
    ) -> Judging<Reading<T>> {
        if text.trim().is_empty() {
            return Err(Verdict::new(Status::Blank, prompt).into());
        }
        match read(self.reader, text) {
            Ok(reading) => Ok(reading),
            Err(error) => {
                self.examiner.decider.budget().check()?;
                Err(Verdict::unread(text, &error.locate(text, None)).into())
            }
        }
    }

    /// Ends the step where `demand` fails, with what `explain` says of that.
    pub fn require(
        &mut self,
        demand: &Demand,
        explain: impl FnOnce(&mut Self, &Witness) -> Result<String>,
    ) -> Judging<()> {
        let (at, says) = match self.examiner.examine(demand)? {
            Finding::Holds => return Ok(()),
            Finding::Tested(count) => {
                self.tested = Some(self.tested.map_or(count, |before| before.min(count)));
                return Ok(());
            }
            Finding::Fails(witness) => (witness.at.clone(), explain(self, &witness)?),
            Finding::Undefined(at) => {
                let place = self.name(&at)?;
                let why = "it divides by zero, or asks for a number that does not exist";
                (at, format!("What you wrote cannot be worked out for {place}: {why}."))
            }
        };
        Err(self.verdict_at(Status::Fails, &at, says)?.into())
    }

    pub fn verdict_at(&mut self, status: Status, at: &[BigInt], says: String) -> Result<Verdict> {
        let position = Position {
            text: self.position_text(at, at)?,
            numbers: at.iter().map(BigInt::to_string).collect(),
            is_over: self.examiner.small.options(at)?.is_over(),
        };
        let says = says + &self.setting(at);
        Ok(Verdict { position: Some(position), ..Verdict::new(status, says) })
    }

    /// The verdict on a step in which nothing has failed.
    pub fn accept(&self, says: impl Into<String>) -> Judging<Verdict> {
        let undecided = "grundy cannot decide this step for every size, so it is not accepted.";
        Ok(match self.tested {
            None => Verdict::new(Status::Accepted, says),
            Some(0) => {
                Verdict::new(Status::Tested, format!("No position could be tested. {undecided}"))
            }
            Some(count) => Verdict::new(
                Status::Tested,
                format!("It holds at the {count} small positions that were tried. But {undecided}"),
            ),
        })
    }

    /// The position of `numbers`, in the game that has the parameters of `point`.
    fn position_text(&mut self, point: &[BigInt], numbers: &[BigInt]) -> Result<String> {
        let game = self.examiner.small.game(point)?;
        let text = game.rules().position_text(&numbers[..self.rules.dimension()]);
        Ok(if self.rules.is_made_impartial { format!("impartial({text})") } else { text })
    }

    /// A position in words.
    pub fn name(&mut self, point: &[BigInt]) -> Result<String> {
        self.name_after(point, point)
    }

    /// The position `to`, to which a move from `point` leads.
    pub fn name_after(&mut self, point: &[BigInt], to: &[BigInt]) -> Result<String> {
        let text = self.position_text(point, to)?;
        Ok((self.namer)(&text).unwrap_or_else(|| self.numerals(to)))
    }

    /// `5`, `(3, 5)` or `3 × 5`: for lists of positions, and for numbers that are none.
    pub fn numerals(&self, point: &[BigInt]) -> String {
        let numbers = &point[..self.rules.dimension()];
        let texts: Vec<String> = numbers.iter().map(|it| Expr::from(it.clone()).pretty()).collect();
        match texts.len() {
            1 => texts.concat(),
            _ if self.rules.is_board() => texts.join(" × "),
            _ => format!("({})", texts.join(", ")),
        }
    }

    /// A sentence that gives the parameters of `point`, if it has any.
    pub fn setting(&self, point: &[BigInt]) -> String {
        let values = self.rules.parameters.iter().zip(&point[self.rules.dimension()..]);
        let values: Vec<String> =
            values.map(|(it, value)| format!("{} is {value}", it.name)).collect();
        if values.is_empty() { String::new() } else { format!(" Here {}.", list(&values, "and")) }
    }

    /// Up to `wanted` small positions that have a move, and where `condition` holds. They are
    /// of one game, so that one [`Self::setting`] serves them all.
    pub fn examples(&mut self, condition: &Expr, wanted: usize) -> Result<Vec<Point>> {
        let dimension = self.rules.dimension();
        let spread = (2 * dimension - 1).pow(2).min(WIDEST_SPREAD);
        let mut found = self.examiner.examples(condition, wanted * spread)?;
        let parameters = found.first().map(|point| point[dimension..].to_vec());
        found.retain(|point| parameters.as_deref() == Some(&point[dimension..]));
        // The very least positions of several numbers have empty piles, and show no pattern.
        let is_full = |point: &Point| !point[..dimension].contains(&BigInt::ZERO);
        if dimension > 1 && found.iter().filter(|point| is_full(point)).count() >= wanted {
            found.retain(is_full);
        }
        let step = (found.len() / wanted).max(1);
        Ok(found.into_iter().step_by(step).take(wanted).collect())
    }
}
