//! The answer to a draft: verdicts, hints, and whether the proof is complete.

use grundy_core::{Budget, Error, Outcome, Result};
use grundy_expr::{BigInt, Claim, Expr};
use grundy_kernel::conditions::position;
use grundy_kernel::methods::induction::plainly_ends;
use grundy_kernel::{Certificate, Refusal, Solution, Statement, check, defined};
use grundy_prove::Question;
use serde::Serialize;

use crate::demand::Demand;
use crate::draft::{Draft, Step};
use crate::examiner::Examiner;
use crate::reader::{Claimed, Reader};
use crate::steps;
use crate::tutor::Tutor;
use crate::verdict::{Judging, Status, Stop, Verdict};

/// Says a position as people do, given its text.
pub type Namer<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

/// What a draft is meant to prove.
pub struct Task<'a> {
    /// The game and its piles.
    pub question: &'a Question,
    pub claim: &'a str,
    /// The student's own values for the parameters that are not set. Examples use them.
    pub parameters: &'a [BigInt],
}

#[derive(Debug, Default, Serialize)]
pub struct Review {
    checkable: bool,
    /// On what the proof is about, or why it cannot be checked.
    pub notes: Vec<String>,
    /// Those of a position's numbers.
    names: Vec<String>,
    claim: Verdict,
    /// One for each step that was to be checked, and likewise for hints.
    steps: Vec<Verdict>,
    hints: Vec<Hints>,
    /// Every step is accepted, and the kernel has made a theorem of the claim.
    complete: bool,
    /// Once every step is accepted.
    conclusion: Option<String>,
}

#[derive(Debug, Serialize)]
struct Hints {
    hints: Vec<String>,
    /// Why there are none.
    instead: Option<Verdict>,
}

impl Review {
    /// For a game whose proof cannot be checked. `why` is a clause.
    pub fn out_of_reach(why: &str) -> Self {
        let note = format!(
            "grundy cannot check the steps of a proof here, because {why}. Write them in your own words."
        );
        Self { notes: vec![note], ..Self::default() }
    }

    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// An error is a limit, or a fault of the rules. One of the student's is a verdict.
    pub fn of(task: &Task, draft: &Draft, namer: Namer, budget: &Budget) -> Result<Self> {
        draft.validate()?;
        if let Some(why) = obstacle(task.question) {
            return Ok(Self::out_of_reach(why));
        }
        let rules = &task.question.piles.frame(&task.question.rules)?;
        let mut tutor = Tutor {
            rules,
            draft,
            reader: &Reader::new(task.question, rules, task.claim),
            examiner: Examiner::new(rules, task.parameters, budget)?,
            losing: None,
            namer,
            current: Verdict::default(),
            tested: None,
        };
        ensure_defined(&mut tutor)?;
        let mut review = Self { checkable: true, names: rules.position.clone(), ..Self::default() };
        let mut claim = None;
        review.claim = tutor.judge(|tutor| {
            claim = Some(read_claim(tutor, task.claim)?);
            Ok(Verdict::new(Status::Read, ""))
        })?;
        let asked = draft.steps_to_check();
        review.steps = asked.iter().map(|&step| tutor.check(step)).collect::<Result<_>>()?;
        review.hints =
            draft.hints.iter().map(|&step| hints(&mut tutor, step)).collect::<Result<_>>()?;

        let verdicts = || asked.iter().zip(&review.steps);
        let stands = |step| verdicts().any(|it| *it.0 == step && it.1.status == Status::Accepted);
        if let Some(claim) = claim.filter(|_| draft.steps().into_iter().all(stands)) {
            review.complete = is_theorem(&mut tutor, task.question, claim)?;
            review.conclusion = Some(match review.complete {
                true => "Every step holds, and together they prove your claim for every size.",
                false => "Every step holds, but grundy could not finish its last check, of the claim as a whole.",
            }.to_owned());
        }
        Ok(review)
    }
}

fn obstacle(question: &Question) -> Option<&'static str> {
    let rules = &question.rules;
    let is_plain = |it: &grundy_rules::Unrolling| it.layout.arranged(&position(rules)).is_some();
    Some(match rules.unrolling.as_deref() {
        _ if !rules.is_impartial() => "the two players have different moves or goals",
        _ if rules.splits() => "a move can split a position into several",
        _ if rules.parameters.iter().any(|it| it.is_set) => {
            "the rules depend on a set that has not been chosen"
        }
        Some(unrolling) if unrolling.live.is_some() => {
            "this game can end with a win or with a loss for the player to move"
        }
        Some(unrolling) if !is_plain(unrolling) => {
            "a move can change how many numbers a position has"
        }
        _ => return None,
    })
}

/// The decision procedure takes `x / 0` to be 0, but in a rule it is bad input.
fn ensure_defined(tutor: &mut Tutor) -> Result<()> {
    if plainly_ends(tutor.rules)? {
        return Ok(());
    }
    match tutor.examiner.decider.all_valid(&defined::for_rules(tutor.rules)) {
        Err(Refusal::Stopped(error)) => Err(error),
        Err(Refusal::Fails(_)) => Err(Error::bad_input(
            "a rule of this game has no value at some position: it divides by zero, or takes a power, root or logarithm that does not exist",
        )
        .with_help("guard it with `if`")),
        _ => Ok(()),
    }
}

fn read_claim(tutor: &mut Tutor, text: &str) -> Judging<Claim> {
    let claim = tutor.read(
        text,
        "Say which positions are losing for the player to move.",
        Reader::claim,
    )?;
    tutor.current.read_as = Some(claim.words);
    let Claimed { losing, agrees } = claim.meaning;
    let is_whole = agrees == true.into();
    tutor.require(&Demand::position(&losing, true.into()), |_, _| Ok(String::new()))?;
    tutor.require(&Demand::position(&true.into(), agrees), |tutor, witness| {
        Ok(format!("The parts of your claim do not agree about {}. Say it in one sentence, with “exactly when”.", tutor.name(&witness.at)?))
    })?;
    if tutor.tested.is_some() && !is_whole {
        let says = "Say your claim in one sentence, with “exactly when”.";
        return Err(Verdict::new(Status::Blank, says).into());
    }
    tutor.losing = Some(losing.clone());
    Ok(Claim::Type(Outcome::Previous, losing))
}

fn hints(tutor: &mut Tutor, step: Step) -> Result<Hints> {
    match tutor.hints(step) {
        Ok(hints) => Ok(Hints { hints, instead: None }),
        Err(Stop::Judged(verdict)) => Ok(Hints { hints: Vec::new(), instead: Some(*verdict) }),
        Err(Stop::Error(error)) => Err(error),
    }
}

/// Whether the kernel proves the claim, by induction on the student's own quantity.
fn is_theorem(tutor: &mut Tutor, question: &Question, claim: Claim) -> Result<bool> {
    let measure: Vec<Expr> = match steps::ends::measure(tutor) {
        Ok(measure) => vec![measure],
        Err(Stop::Judged(_)) => return Ok(false),
        Err(Stop::Error(error)) => return Err(error),
    };
    let solution = Statement::of(Solution::from_claim(&claim));
    let statement =
        Statement { claims: vec![claim], restriction: question.restriction.clone(), ..solution };
    let decider = &mut tutor.examiner.decider;
    decider.patience = None;
    match check(
        tutor.rules,
        statement,
        Certificate::Induction { measure, moves: Vec::new() },
        decider,
    ) {
        Err(Refusal::Stopped(error)) => Err(error),
        checked => Ok(checked.is_ok()),
    }
}
