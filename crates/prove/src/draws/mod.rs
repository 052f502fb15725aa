//! Theorems about games that may be drawn: the three regions are guessed from a chart, and
//! then a rank for each winner, and the moves.

mod chart;
mod moves;
mod rank;
mod regions;

use grundy_core::{Budget, Player, Result};
use grundy_english::Form;
use grundy_expr::Expr;
use grundy_kernel::conditions::{can_move, legal, names};
use grundy_kernel::draws::{DrawStatement, Progress, Regions, Side};
use grundy_kernel::{Refusal, Theorem, check};
use grundy_rules::DrawingRules;
use grundy_walk::Verdict;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use self::chart::{Chart, Mover};
pub use self::moves::{best_moves, can_pass, moves_where};
use self::rank::{Demands, Race};
use self::regions::Guessing;
use crate::chart_maker::ROUNDS;
use crate::decide::{Check, read};
use crate::guess::{self, Guesser, cost};
use crate::prover::Prover;
use crate::strategy::{Checker, synthesise};

const SAMPLE_POSITIONS: usize = 120;
const MOST_REFINEMENTS: usize = 5;

pub type DrawTheorem = Theorem<DrawingRules>;

/// What became of the claims that a user gave.
pub enum Judged {
    Proved(DrawTheorem),
    /// The claim at this index is false at this point: the position, then the parameters.
    Refuted(usize, Vec<BigInt>),
    /// A clause that says why neither is known.
    Blocked(String),
}

pub struct DrawProver<'a> {
    game: &'a DrawingRules,
    prover: Prover,
    refused: Vec<Vec<Regions>>,
}

impl<'a> DrawProver<'a> {
    pub fn new(game: &'a DrawingRules, budget: &Budget) -> Self {
        Self { game, prover: Prover::new(&game.rules, budget), refused: Vec::new() }
    }

    /// A clause that says why there is no theorem.
    pub fn obstacle(&self) -> String {
        let plain = "no formula was found for the wins, the losses and the draws";
        self.prover.obstacle.clone().unwrap_or_else(|| plain.to_owned())
    }

    /// A theorem about every position, which claims each type. `claimed` may help to guess it.
    pub fn find(&mut self, claimed: &[Expr]) -> Result<Option<DrawTheorem>> {
        let (budget, hints) = (&self.prover.budget.clone(), &self.prover.hints.clone());
        if !self.prover.rules_are_defined()? {
            return Ok(None);
        }
        let mut charted = 0;
        for round in 0..ROUNDS {
            let mut boxes =
                [1.0, 0.7, 0.5].map(|it| self.prover.charts.box_of(round, it)).into_iter();
            let chart = boxes.find_map(|axes| Chart::new(self.game, axes, budget).transpose());
            let Some(mut chart) = chart.transpose()? else { break };
            let is_new = std::mem::replace(&mut charted, chart.points.len()) < charted;
            let guessers: [(Guesser, bool); 2] =
                [(guess::plain, is_new), (guess::richer, round == 1)];
            for (guesser, _) in guessers.into_iter().filter(|it| it.1) {
                let guessing = Guessing { guesser, hints, claimed, budget };
                if let Some(theorem) = self.by_guessing(&guessing, &mut chart)? {
                    return Ok(Some(theorem));
                }
            }
        }
        Ok(None)
    }

    fn by_guessing(
        &mut self,
        guessing: &Guessing,
        chart: &mut Chart,
    ) -> Result<Option<DrawTheorem>> {
        let mut guesses = vec![Vec::new()];
        for verdicts in &chart.verdicts {
            let own = guessing.regions(&chart.points, verdicts)?;
            let with = |earlier: &Vec<Regions>, one: &Regions| {
                [&earlier[..], std::slice::from_ref(one)].concat()
            };
            guesses = guesses.iter().flat_map(|it| own.iter().map(|one| with(it, one))).collect();
        }
        for guess in guesses {
            if self.refused.contains(&guess) {
                continue;
            }
            self.refused.push(guess.clone());
            if let Some(mut statement) = self.statement(guess, chart)? {
                statement.claims = self.claims(&statement, guessing, chart)?;
                if let Some(theorem) = self.with_moves(statement)? {
                    return Ok(Some(theorem));
                }
            }
        }
        Ok(None)
    }

    /// With progress for each player, unless the regions are found to be wrong.
    fn statement(
        &mut self,
        guess: Vec<Regions>,
        chart: &mut Chart,
    ) -> Result<Option<DrawStatement>> {
        let progress = Progress::EachTurn(Vec::new());
        let side =
            |regions| Side { regions, progress: progress.clone(), winning: None, drawing: None };
        let sides = guess.into_iter().map(side).collect();
        let mut statement = DrawStatement { sides, among: true.into(), claims: Vec::new() };
        for condition in statement.conditions(self.game) {
            // What is not decided may be, once the moves are named.
            if let Check::Fails(_) = self.prover.briefly(|prover| prover.check(&condition))? {
                return Ok(None);
            }
        }
        for winner in statement.players() {
            let progress = match self.game.is_endless {
                true => self.progress(&statement, winner, chart)?,
                false => self.prover.measure()?.map(Progress::EveryMove),
            };
            let Some(progress) = progress else { return Ok(None) };
            statement.sides[winner as usize].progress = progress;
        }
        Ok(Some(statement))
    }

    fn progress(
        &mut self,
        statement: &DrawStatement,
        winner: Player,
        chart: &mut Chart,
    ) -> Result<Option<Progress>> {
        let (rules, budget) = (&self.game.rules, &self.prover.budget.clone());
        let (loser, lost) = (winner.opponent(), statement.region(winner.opponent(), Verdict::Loss));
        let is_over = can_move(rules, loser).implies(legal(rules).and(lost.clone()).negated());
        if self.prover.briefly(|prover| prover.check(&is_over))?.holds() {
            return Ok(Some(Progress::EachRound(Vec::new())));
        }
        for (is_by_rounds, is_listed) in [(false, false), (true, false), (true, true)] {
            let (race, mut mover) =
                (Race { statement, winner, is_by_rounds }, Mover::new(self.game, budget));
            let terms = match is_listed {
                true => Vec::from_iter(rank::listed(rules, &race, chart)),
                false => rank::terms(rules, statement),
            };
            let mut samples = Vec::new();
            for (player, verdict) in [(winner, Verdict::Win), (winner.opponent(), Verdict::Loss)] {
                let own = chart.points.satisfying(statement.region(player, verdict))?;
                let stride = (own.len() / SAMPLE_POSITIONS) | 1;
                samples.extend(own.into_iter().step_by(stride).map(|at| chart.points.point(at)));
            }
            let (mut demands, mut tried) = (Demands::default(), statement.clone());
            for _ in 0..MOST_REFINEMENTS {
                samples.drain(..).try_for_each(|point| demands.add(&mut mover, &race, &point))?;
                let Some(rank) = demands.rank(&terms, &chart.points) else { break };
                tried.sides[winner as usize].progress = race.progress(rank.clone());
                let conditions = tried.progress_conditions(rules, winner);
                let holds = self.prover.briefly(|it| it.attempt(|_, it| it.all_valid(&conditions)));
                let Check::Fails(values) = holds? else { return Ok(Some(race.progress(rank))) };
                let point = read(&values, &names(rules));
                samples.extend(point.iter().map(BigInt::to_i64).collect::<Option<Vec<_>>>());
            }
        }
        self.prover.block("no rank was found that shows that the winner makes progress");
        Ok(None)
    }

    /// One for each type; but in a partizan game, only for those that occur.
    fn claims(
        &mut self,
        statement: &DrawStatement,
        guessing: &Guessing,
        chart: &Chart,
    ) -> Result<Vec<(Form, Expr)>> {
        if statement.sides.len() == 1 {
            return Ok(["P", "N", "D"]
                .map(|name| (Form::Iff(name), statement.has_type(name)))
                .into());
        }
        let mut claims = Vec::new();
        for name in ["P", "N", "L", "R", "D", "NHat", "NCheck", "PHat", "PCheck"] {
            let (own, form) = (statement.has_type(name), Form::Iff(name));
            let mut shorter = guessing.conditions(&chart.points, &chart.points.truth(&own)?)?;
            shorter.retain(|it| cost(it) < cost(&own));
            let mut is_right = |condition: &Expr| {
                let agrees = statement.agrees_with(self.game, &(form, condition.clone()));
                agrees.is_some_and(|it| {
                    self.prover.briefly(|prover| prover.decider.valid(&it).is_ok())
                })
            };
            let best = shorter.into_iter().take(2).find(|it| is_right(it)).unwrap_or(own);
            claims.extend((best != false.into()).then_some((form, best)));
        }
        Ok(claims)
    }

    /// Names what moves it can. A named win may make no progress, where another move would.
    fn with_moves(&mut self, mut statement: DrawStatement) -> Result<Option<DrawTheorem>> {
        let rules = &self.game.rules;
        let checker = Checker::sharing(rules, &self.prover.decider);
        for player in statement.players() {
            let [winning, drawing] = [Verdict::Win, Verdict::Draw]
                .map(|verdict| synthesise(&checker, &statement.duty(player, verdict)));
            let side = &mut statement.sides[player as usize];
            (side.winning, side.drawing) = (winning, drawing);
            let is_by_rounds = matches!(side.progress, Progress::EachRound(_));
            if is_by_rounds
                && !statement
                    .progress_conditions(rules, player)
                    .into_iter()
                    .all(|it| checker.always(it))
            {
                statement.sides[player as usize].winning = None;
            }
        }
        if let Some(theorem) = self.submit(statement.clone())?.held() {
            return Ok(Some(theorem));
        }
        statement.sides.iter_mut().for_each(|side| (side.winning, side.drawing) = (None, None));
        Ok(self.submit(statement)?.held())
    }

    fn submit(&mut self, statement: DrawStatement) -> Result<Check<DrawTheorem>> {
        self.prover.attempt(|_, decider| check(self.game, statement, (), decider))
    }

    /// Judges `claims` by `theorem`, at the positions where `among` holds.
    pub fn judge(
        &mut self,
        theorem: &DrawTheorem,
        among: Expr,
        claims: Vec<(Form, Expr)>,
    ) -> Result<Judged> {
        let statement = DrawStatement { among, claims, ..theorem.statement().clone() };
        let mut faults = Vec::new();
        for (index, claim) in statement.claims.iter().enumerate() {
            let agrees = statement.agrees_with(self.game, claim);
            if let Some(Err(Refusal::Fails(values))) =
                agrees.map(|it| self.prover.decider.valid(&it))
            {
                faults.push((index, read(&values, &names(&self.game.rules))));
            }
        }
        if let Some((index, at)) = faults.into_iter().min_by_key(|it| it.1.iter().sum::<BigInt>()) {
            return Ok(Judged::Refuted(index, at));
        }
        self.prover.block("the claim may have no value at some position");
        Ok(self
            .submit(statement)?
            .held()
            .map_or_else(|| Judged::Blocked(self.obstacle()), Judged::Proved))
    }
}
