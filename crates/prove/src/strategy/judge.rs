//! Judges a strategy that the user gives: small positions
//! are searched for a flaw, and the kernel is asked about the rest.

use std::time::Duration;

use grundy_core::{Budget, Error, ErrorKind, Outcome, Player, Result};
use grundy_expr::{Env, Expr, Value};
use grundy_kernel::conditions::{legal, names};
use grundy_kernel::consequences::given::{self, Fault, Parts, as_parts};
use grundy_kernel::consequences::{Advice, Step};
use grundy_kernel::methods::search::Solvers;
use grundy_kernel::{AppliedSolution, Decider, Refusal, Solution, Theorem, bounds};
use grundy_logic::Values;
use grundy_rules::{CompiledGame, Rules};
use num_bigint::BigInt;

use crate::decide::{extended, read};
use crate::{Attempt, Flaw, Goal, Judgement, Oracle, Question, Want};

/// The first search ends at this many positions, this sum, or this much work.
const FIRST_POSITIONS: usize = 2000;
const FIRST_SUM: i64 = 100;
const FIRST_STEPS: u64 = 2_000_000;
/// For going through all the moves of a position that the decision procedure names.
const LISTING_TIME: Duration = Duration::from_secs(2);
const LISTING_MEMORY: usize = 64 << 20;

pub(crate) struct Trial<'a> {
    question: &'a Question,
    strategy: &'a Advice,
    /// The game in which the moves are made.
    rules: Rules,
    /// The position that the strategy names, with the restriction in its `where`.
    frame: Rules,
    budget: Budget,
    solvers: Solvers,
    /// Every position whose numbers add up to less than this has been searched.
    sum: i64,
    searched: usize,
}

impl<'a> Trial<'a> {
    pub fn new(question: &'a Question, strategy: &'a Advice, budget: &Budget) -> Result<Self> {
        let rules = given::moving_rules(&question.rules, question.piles)?;
        let mut frame = question.piles.frame(&question.rules)?;
        frame.domain =
            Some(Expr::all([legal(&frame)].into_iter().chain(question.restriction.clone())));
        let solvers = Solvers::new(&rules, budget);
        Ok(Self {
            question,
            strategy,
            rules,
            frame,
            budget: budget.clone(),
            solvers,
            sum: 0,
            searched: 0,
        })
    }

    /// `settle` gives the verdict on the rest of the question.
    pub fn judge(mut self, settle: impl FnOnce() -> Result<Judgement>) -> Result<Judgement> {
        let is_first = |trial: &Self| {
            trial.searched < FIRST_POSITIONS
                && trial.sum <= FIRST_SUM
                && trial.solvers.steps() < FIRST_STEPS
        };
        let flaw = self.search(is_first)?.map(|flaw| Judgement::Flawed(Box::new(flaw)));
        if let (Some(flawed), None) = (&flaw, &self.question.claim) {
            return Ok(flawed.clone());
        }
        let mut attempt = match (settle()?, flaw) {
            (refuted @ Judgement::Refuted(_), _) | (_, Some(refuted)) => return Ok(refuted),
            (Judgement::Proved { theorem, checked_to }, None) => {
                let (strategy, decider) = (self.strategy.clone(), &mut Decider::new(&self.budget));
                let mut limit = None;
                match extended(&theorem, decider, |statement| {
                    statement.given_strategy = Some(strategy)
                }) {
                    Ok(theorem) => return Ok(Judgement::Proved { theorem, checked_to }),
                    Err(Refusal::Fails(at) | Refusal::Unconfirmed(at)) => {
                        match self.confirm(&theorem, &at, decider) {
                            Ok(Some(flaw)) => return Ok(Judgement::Flawed(Box::new(flaw))),
                            Err(error) if !error.is_limit() => return Err(error),
                            _ => {}
                        }
                    }
                    Err(Refusal::Stopped(error)) if !error.is_limit() => return Err(error),
                    Err(Refusal::Stopped(error)) => limit = Some(error),
                    Err(_) => {}
                }
                let obstacle =
                    "the decision procedure could not settle the strategy's formula".into();
                Attempt::new(theorem.claims().to_vec(), checked_to, obstacle, limit)
            }
            (Judgement::Conjectured(attempt) | Judgement::Unknown(attempt), None) => attempt,
            (other, None) => return Ok(other),
        };
        self.budget = self.question.testing_budget(&self.budget);
        self.solvers.set_budget(&self.budget);
        if let Some(flaw) = self.search(|_| true)? {
            return Ok(Judgement::Flawed(Box::new(flaw)));
        }
        attempt.claims.retain(|_| self.question.claim.is_some());
        let reached = (self.sum - 1).max(0) as u64 / names(&self.frame).len() as u64;
        let is_claim_searched = !attempt.claims.is_empty() && attempt.checked_to > 0;
        attempt.checked_to =
            if is_claim_searched { reached.min(attempt.checked_to) } else { reached };
        attempt.limit = attempt.limit.or(self
            .budget
            .check()
            .err()
            .filter(|limit| limit.kind() == ErrorKind::Cancelled));
        Ok(Judgement::StrategyConjectured(attempt))
    }

    /// Tries positions in order of their sum, until a limit or until `goes_on` says no more.
    fn search(&mut self, goes_on: impl Fn(&Self) -> bool) -> Result<Option<Flaw>> {
        let bounds = bounds::of(&self.frame);
        let last: Option<i64> = bounds.iter().map(|bounds| bounds.high).sum();
        while goes_on(self) && last.is_none_or(|last| self.sum <= last) {
            let mut point = vec![0; bounds.len()];
            point[bounds.len() - 1] = self.sum;
            loop {
                match self.try_at(&point) {
                    Ok(None) => self.searched += 1,
                    Err(limit) if limit.is_limit() => return Ok(None),
                    found => return found,
                }
                if !advance(&mut point) {
                    break;
                }
            }
            self.sum += 1;
        }
        Ok(None)
    }

    fn try_at(&mut self, point: &[i64]) -> Result<Option<Flaw>> {
        self.budget.check()?;
        let (names, dimension) = (names(&self.frame), self.frame.dimension());
        let numbers: Vec<BigInt> = point.iter().map(|&number| number.into()).collect();
        let env = Env::of(&names, &numbers);
        if !legal(&self.frame).holds(&env)? {
            return Ok(None);
        }
        let (here, question) = (as_parts(&self.rules, &numbers[..dimension]), self.question);
        let (solver, budget) = (self.solvers.get(&point[dimension..])?, &self.budget);
        let locate = |error| question.locate_in_strategy(error);
        let Some(fault) = given::fault(solver, &here, (self.strategy, &env), &locate, budget)?
        else {
            return Ok(None);
        };
        let game = solver.game().clone();
        let mut winning_move = |from: &Parts| {
            let mut options = given::options(&game, from, budget).ok()?.into_iter();
            options.find(|option| given::is_lost(solver, option) == Ok(true))
        };
        let reply = if let Fault::Loses(to) = &fault { winning_move(to) } else { None };
        let at = names.into_iter().zip(numbers).collect();
        Ok(Some(Flaw { at, fault, reply, better: winning_move(&here) }))
    }

    /// The decision procedure's word is not enough to refute: look at the position itself.
    fn confirm(
        &self,
        theorem: &Theorem,
        at: &Values,
        decider: &mut Decider,
    ) -> Result<Option<Flaw>> {
        let names = names(&self.frame);
        let numbers = read(at, &names);
        let (position, parameters) = numbers.split_at(self.frame.dimension());
        let set = names[position.len()..]
            .iter()
            .cloned()
            .zip(parameters.iter().cloned().map(Value::from));
        let set: Vec<_> = set.collect();
        let oracle = Oracle::new(theorem.clone(), &set)?;
        let winning_move = |from: &[BigInt]| {
            let to = winning_move(&oracle, from, &self.budget)?;
            Ok::<_, Error>(to.map(|to| as_parts(&self.rules, &to)))
        };
        let Some(better) = winning_move(position)? else { return Ok(None) };
        let (env, applied) = (Env::of(&names, &numbers), AppliedSolution::of(theorem, &self.frame));
        let locate = |error| self.question.locate_in_strategy(error);
        let mut is_won = |to: &Parts| {
            let label = applied.label(&as_parts(&applied.rules, &to.concat()), parameters)?;
            Ok(label.is_none_or(|label| label.outcome() == Outcome::Previous))
        };
        let fault = match self.strategy.step(&env).map_err(locate)? {
            None => Some(Fault::NoCase),
            Some(Step::To(to)) => {
                let to = to.iter().flatten().map(|number| number.evaluate(&env).map_err(locate));
                let to = as_parts(&self.rules, &to.collect::<Result<Vec<_>>>()?);
                match self.is_legal(&numbers, &to.concat(), decider) {
                    Some(true) if !is_won(&to)? => Some(Fault::Loses(to)),
                    Some(false) => Some(Fault::Illegal(to)),
                    _ => None,
                }
            }
            Some(Step::Any(_)) => {
                let memory = LISTING_MEMORY.min(self.budget.memory_left());
                let budget = self.budget.clone().with_time(LISTING_TIME).with_memory(memory);
                let game = CompiledGame::new(self.rules.bind(&set)?)?;
                let options = given::options(&game, &as_parts(&self.rules, position), &budget)?;
                let strategy = (self.strategy, &env);
                given::fault_among(
                    game.rules(),
                    &options,
                    strategy,
                    (&mut is_won, &locate),
                    &budget,
                )?
            }
        };
        let Some(fault) = fault else { return Ok(None) };
        let reply = if let Fault::Loses(to) = &fault { winning_move(&to.concat())? } else { None };
        let at = names.into_iter().zip(numbers.clone()).collect();
        Ok(Some(Flaw { at, fault, reply, better: Some(better) }))
    }

    /// Whether a move leads from `point` to `to`, if that is decided.
    fn is_legal(&self, point: &[BigInt], to: &[BigInt], decider: &mut Decider) -> Option<bool> {
        let (position, parameters) = point.split_at(self.frame.dimension());
        let constants =
            |numbers: &[BigInt]| numbers.iter().cloned().map(Expr::from).collect::<Vec<_>>();
        let [from, left] = [position, to].map(|numbers| as_parts(&self.rules, &constants(numbers)));
        let names = names(&self.frame).split_off(position.len());
        let is_move = given::is_move(&self.rules, &from, &left, &self.budget).and_then(|is_move| {
            decider.valid(&is_move.with(names.iter().zip(constants(parameters))))
        });
        match is_move {
            Ok(()) => Some(true),
            Err(Refusal::Fails(_)) => Some(false),
            Err(_) => None,
        }
    }
}

/// Goes to the next list with the same sum, in dictionary order, if there is one.
fn advance(point: &mut [i64]) -> bool {
    let Some(last @ 1..) = point.iter().rposition(|&number| number > 0) else { return false };
    let rest = std::mem::take(&mut point[last]) - 1;
    point[last - 1] += 1;
    point[point.len() - 1] = rest;
    true
}

/// The numbers that a winning move leaves of one or more of the oracle's positions.
fn winning_move(
    oracle: &Oracle,
    numbers: &[BigInt],
    budget: &Budget,
) -> Result<Option<Vec<BigInt>>> {
    let first = |from: &[BigInt], goal| {
        oracle.moves(from, Player::Left, &goal, Want::One, budget).map(|mut moves| moves.pop())
    };
    let parts = as_parts(oracle.theorem().solved_rules(), numbers);
    if parts.len() == 1 || *oracle.theorem().solution() == Solution::MisereNim {
        return Ok(first(numbers, Goal::Win)?.map(|to| to.concat()));
    }
    let values =
        parts.iter().map(|part| oracle.grundy(part)).collect::<Result<Option<Vec<_>>>>()?;
    let values = values.unwrap_or_default();
    let sum = values.iter().fold(BigInt::ZERO, |sum, value| sum ^ value);
    let Some(index) = values.iter().position(|value| value ^ &sum < *value) else {
        return Ok(None);
    };
    let left = first(&parts[index], Goal::Grundy(&values[index] ^ sum))?;
    Ok(left.map(|left| [&parts[..index], &left, &parts[index + 1..]].concat().concat()))
}
