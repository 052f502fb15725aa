//! Theorems about lists and words of every length.
//!
//! Small positions are [charted](chart), and a claim is fitted to their sums, counts, xors,
//! extremes and places. The chart also shows which [members](picks) a winning move touches,
//! and [what it makes of them](menu). The kernel's sentences then get their [`lemmas`].

mod atoms;
mod chart;
mod claims;
mod concrete;
mod counterexample;
mod lemmas;
mod measures;
mod menu;
mod oracle;
mod picks;
#[cfg(test)]
mod tests;
mod vocabulary;
mod winners;

use std::time::Duration;

use grundy_core::{Budget, Player, Result};
use grundy_expr::Expr;
use grundy_expr::term::Term;
use grundy_kernel::lists::{
    Duty, ListCertificate, ListGame, ListPlan, ListStatement, Measure, Sentence, sentences,
};
use grundy_kernel::{Checked, Decider, Refusal, StartClaim, Theorem, check};
use grundy_rulebook::Game;
use rustc_hash::FxHashMap;

use self::chart::Chart;
pub use self::claims::Stated;
use self::claims::{Guess, Guesser};
pub use self::counterexample::{WrongClaim, long_counterexample};
pub use self::oracle::ListOracle;
pub use self::picks::totals;
pub use self::vocabulary::quantities_in;
use self::vocabulary::{Vocabulary, read};
use self::winners::Mover;

/// For one sentence. Those that take longer are seldom settled at all.
const PATIENCE: Duration = Duration::from_millis(2500);

pub struct ListQuestion {
    pub game: ListGame,
    /// One for each of a few choices of the unset parameters.
    pub games: Vec<Game>,
    /// If there are none, they are to be found.
    pub claims: Vec<StartClaim>,
    pub among: Option<Term>,
}

pub enum ListFinding {
    /// With the claims that were found, if none were given.
    Proved(Theorem<ListGame>, Vec<Stated>),
    /// The game has this theorem, but the given claims were not shown to follow.
    Besides(Theorem<ListGame>, String),
    /// These claims fit the small positions, if any do. A clause says what blocked a proof.
    Open(Vec<Stated>, String),
}

struct Search<'a> {
    words: &'a Vocabulary<'a>,
    chart: &'a Chart,
    decider: Decider,
    lemmas: FxHashMap<Sentence, Checked<Vec<Expr>>>,
}

/// The chart of a game that the search cannot finish, or that has a fault, may be empty.
pub fn find(question: &ListQuestion, budget: &Budget) -> Result<ListFinding> {
    let whole = find_within(question, None, budget)?;
    match (&whole, &question.among) {
        (ListFinding::Open(..), Some(among)) => {
            Ok(match find_within(question, Some(among), budget)? {
                ListFinding::Open(claims, _) if claims.is_empty() => whole,
                narrowed => narrowed,
            })
        }
        _ => Ok(whole),
    }
}

fn find_within(
    question: &ListQuestion,
    within: Option<&Term>,
    budget: &Budget,
) -> Result<ListFinding> {
    budget.report(|| "charting the small positions".to_owned());
    let chart = Chart::new(&question.game, question.games.clone(), within, budget)?;
    if counterexample::is_refuted(question, &chart) {
        return Ok(ListFinding::Open(
            Vec::new(),
            "a claim is false of a small position".to_owned(),
        ));
    }
    let words = Vocabulary::new(&question.game);
    let mut guesser = Guesser::new(&words, &chart, budget);
    let mut search = Search {
        words: &words,
        chart: &chart,
        decider: Decider::new(budget),
        lemmas: FxHashMap::default(),
    };
    search.decider.patience = Some(PATIENCE);
    let mut open: Option<(Vec<Stated>, String)> = None;
    while let Some(guess) = guesser.next(&question.claims)? {
        budget.report(|| "trying to prove a claim for every length".to_owned());
        let statement = |claims: Vec<StartClaim>| ListStatement {
            wins: guess.wins.clone(),
            within: within.cloned(),
            among: question.among.clone(),
            claims,
            plans: vec![ListPlan::default(); guess.wins.len()],
        };
        let refusal = match search.solved(statement(Vec::new()), &mut guesser) {
            Ok((solved, measure)) => return search.with_claims(question, solved, measure, guess),
            Err(refusal) => refusal,
        };
        // A longer formula is likelier to be a coincidence than to be easier.
        let is_unfit = matches!(refusal, Refusal::Unfit(_)) && !guess.claims.is_empty();
        let why = obstacle(refusal, budget);
        let is_last = is_unfit || why.is_err();
        let why = why.unwrap_or_else(|limit| limit.message().to_owned());
        if open.as_ref().is_none_or(|(claims, _)| claims.is_empty()) {
            open = Some((guess.claims, why));
        }
        if is_last {
            break;
        }
    }
    let nothing = || {
        (
            Vec::new(),
            "no formula of sums, counts, xors, extremes or places fits the small positions"
                .to_owned(),
        )
    };
    let (claims, why) = open.unwrap_or_else(nothing);
    Ok(ListFinding::Open(claims, why))
}

/// A clause for a refusal, unless the budget is spent.
fn obstacle(refusal: Refusal, budget: &Budget) -> Result<String> {
    budget.check()?;
    Ok(match refusal {
        Refusal::Unfit(why) => why.to_owned(),
        Refusal::Undecided(why) => why,
        Refusal::Stopped(error) => error.message().to_owned(),
        Refusal::Fails(_) | Refusal::Unconfirmed(_) => {
            "a step of the induction does not follow from what is known of the totals".to_owned()
        }
    })
}

impl Search<'_> {
    fn lemmas(&mut self, sentence: &Sentence) -> Checked<Vec<Expr>> {
        let decider = &mut self.decider;
        self.lemmas
            .entry(sentence.clone())
            .or_insert_with(|| lemmas::find(sentence, decider))
            .clone()
    }

    /// That the sentences whose duty is `wanted` are valid.
    fn show(
        &mut self,
        statement: &ListStatement,
        measure: &Measure,
        wanted: impl Fn(&Duty) -> bool,
    ) -> Checked {
        let all = sentences(self.words.game, statement, measure)?;
        all.iter()
            .filter(|(duty, _)| wanted(duty))
            .try_for_each(|(_, it)| self.lemmas(it).map(drop))
    }

    /// The statement with its plans, and a measure.
    fn solved(
        &mut self,
        mut statement: ListStatement,
        guesser: &mut Guesser,
    ) -> Checked<(ListStatement, Measure)> {
        self.show(&statement, &Measure::default(), |duty| {
            !matches!(duty, Duty::Falls(_) | Duty::Plan(..))
        })?;
        let falls = |duty: &Duty| matches!(duty, Duty::Defined | Duty::Falls(_));
        let measures = measures::falling(self.words, self.chart)
            .into_iter()
            .map(|it| self.show(&statement, &it, falls).map(|()| it));
        let measure = first_that_holds(measures, "no quantity was found that every move lowers")?;
        for turn in 0..statement.wins.len() {
            statement.plans[turn] = self.plan(statement.clone(), turn, guesser)?;
        }
        Ok((statement, measure))
    }

    fn plan(
        &mut self,
        mut statement: ListStatement,
        turn: usize,
        guesser: &mut Guesser,
    ) -> Checked<ListPlan> {
        let (game, player, budget) =
            (self.words.game, Player::BOTH[turn], self.decider.budget().clone());
        let book = self.words.book();
        let stuck_may_win =
            game.played().misere || book.endings.iter().any(|it| it.condition.uses(0).stuck);
        let is_careless = |duty: &Duty| matches!(duty, Duty::Wins(own, _) if *own == player);
        for careless in guesser.careless(turn, stuck_may_win)? {
            statement.plans[turn].careless = Some(careless);
            match self.show(&statement, &Measure::default(), is_careless) {
                Ok(()) => break,
                Err(refusal) => {
                    statement.plans[turn].careless = obstacle(refusal, &budget).map(|_| None)?
                }
            }
        }
        let largest = read(book, &self.words.fill("max(§)")).filter(|_| !game.is_ordered());
        let terms: Vec<Term> = statement.wins.iter().cloned().chain(largest).collect();
        statement.plans[turn].quantities = quantities_in(book, &terms);

        let (bare, movers) = (statement.plans[turn].clone(), Mover::all(game, player)?);
        let examples =
            winners::examples((game, self.chart), (turn, &bare, &movers), stuck_may_win, &budget)?;
        let pickings = picks::find(game, &bare, &examples, &budget)?;
        let plans = pickings.iter().flat_map(|picking| {
            let menus = menu::find(game, &bare, (picking, &examples), &movers).into_iter();
            menus.map(|moves| ListPlan { picks: picking.picks.clone(), moves, ..bare.clone() })
        });
        let tried = plans.map(|plan| {
            statement.plans[turn] = plan.clone();
            self.show(
                &statement,
                &Measure::default(),
                |duty| matches!(duty, Duty::Plan(own, _) if *own == player),
            )
            .map(|()| plan)
        });
        first_that_holds(
            tried,
            "no few members were found among which a winning move is always made",
        )
    }

    fn theorem(
        &mut self,
        statement: ListStatement,
        measure: Measure,
    ) -> Checked<Theorem<ListGame>> {
        let all = sentences(self.words.game, &statement, &measure)?;
        let lemmas =
            all.iter().map(|(_, sentence)| self.lemmas(sentence)).collect::<Checked<_>>()?;
        check(self.words.game, statement, ListCertificate { measure, lemmas }, &mut self.decider)
    }

    fn with_claims(
        &mut self,
        question: &ListQuestion,
        solved: ListStatement,
        measure: Measure,
        guess: Guess,
    ) -> Result<ListFinding> {
        let budget = self.decider.budget().clone();
        let mut stating = |claims: Vec<StartClaim>| {
            self.theorem(ListStatement { claims, ..solved.clone() }, measure.clone())
        };
        let own = |stated: &[Stated]| stated.iter().map(|it| it.claim.clone()).collect();
        let refusal = if question.claims.is_empty() {
            let tried = [&guess.claims, &guess.spelled_out]
                .map(|claims| stating(own(claims)).map(|it| (it, claims.clone())));
            match first_that_holds(tried.into_iter(), "") {
                Ok((theorem, claims)) => return Ok(ListFinding::Proved(theorem, claims)),
                Err(refusal) => refusal,
            }
        } else {
            match stating(question.claims.clone()) {
                Ok(theorem) => return Ok(ListFinding::Proved(theorem, Vec::new())),
                Err(refusal) => refusal,
            }
        };
        let why = obstacle(refusal, &budget)?;
        Ok(match stating(Vec::new()) {
            Ok(theorem) if !question.claims.is_empty() => ListFinding::Besides(theorem, why),
            _ => ListFinding::Open(guess.claims, why),
        })
    }
}

/// Or else the first refusal. A spent budget ends the trials.
fn first_that_holds<T>(trials: impl Iterator<Item = Checked<T>>, none: &'static str) -> Checked<T> {
    let mut first = None;
    for trial in trials {
        match trial {
            Err(refusal) if !matches!(refusal, Refusal::Stopped(_)) => {
                first = first.or(Some(refusal));
            }
            settled => return settled,
        }
    }
    Err(first.unwrap_or(Refusal::Unfit(none)))
}
