//! `prove` on a rule file with lists, cells, goals or draws. Where it unrolls to rules
//! about a few numbers, the prover takes those. Otherwise each method for its kind of game is
//! tried, and failing those, a claim is tested by search.

use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Budget, Error, ErrorKind, Player, Result};
use grundy_english::{Form, read_claim};
use grundy_kernel::Decider;
use grundy_kernel::conditions::{can_move, legal};
use grundy_prose::Report;
use grundy_prove::Question;
use grundy_rulebook::Rulebook;
use grundy_rulebook::parameters::{Setting, unset};
use grundy_rules::{Manner, Rules};

use super::claim::{BookClaim, axes, vocabulary};
use super::trial::Trial;
use super::{LARGEST_RULES, boards, cycles, given, lists, question, runs, size};
use crate::subject::Subject;
use crate::{Engine, Piles, Request};

/// For the question whether anybody is stuck, on which only the look of a proof depends.
pub(super) const BRIEF: Duration = Duration::from_secs(1);

/// What a method makes of the trial's claims; or of the game, if there are none.
pub(super) enum Sought {
    /// It is not for such games.
    Unsuited,
    /// A clause that says why it gave no theorem.
    Blocked(String),
    /// Mostly a theorem.
    Found(Box<Report>),
}

type Method = fn(&Trial, &mut Engine, &Request, &Budget) -> Result<Sought>;

const METHODS: [Method; 4] = [cycles::seek, boards::seek, runs::seek, lists::seek];

pub(super) fn report(
    engine: &mut Engine,
    (subject, (book, settings)): (&Subject, &(Arc<Rulebook>, Vec<Setting>)),
    request: &Request,
    testing: Duration,
    budget: &Budget,
) -> Result<Report> {
    let count = if let Some(Piles::Count(count)) = request.piles { Some(count) } else { None };
    let has_lists = book.board().is_none() && !book.is_of_numbers();
    let is_of_any_length = has_lists && count.is_none();
    let axes = axes(book, request)?;
    let is_any_sum = request.piles == Some(Piles::Any) && !has_lists;
    if is_any_sum && book.has_goals() {
        return Err(book.cannot_be_added());
    }
    let shares_moves = subject.twist.is_made_impartial;
    let game = vocabulary(subject, book, &axes);
    let reading = request.claim.as_ref().map(|text| read_claim(text, &game)).transpose()?;
    let mut claims = Vec::new();
    for read in reading.iter().flat_map(|reading| &reading.meaning) {
        let claim = BookClaim::new(read, book, &axes)?;
        claim.ensure_suits(book, &game, subject.is_misere())?;
        if is_any_sum && claim.form != Form::Value {
            return Err(Error::bad_input(
                "with any number of piles, a claim gives the value of one pile",
            )
            .with_help("claim `value = ...`, or give a number of piles"));
        }
        claims.push(claim);
    }
    let condition =
        request.condition.as_ref().map(|text| book.condition(text, &axes)).transpose()?;

    let (misere, is_sorted) = (subject.is_misere(), request.strategy.is_some());
    let manner = Manner { misere, shares_moves, is_sorted, stuck_wins: false };
    let open_set = unset(&book.parameters, settings).find(|it| it.is_set);
    let unrolled = match book.board() {
        Some(board) if board.is_word => Err(Error::unsettled("a position is a word")),
        Some(_) => Err(Error::unsettled("a position is a board")),
        None if is_of_any_length => Err(Error::unsettled("a list may have any length")),
        None if let Some(set) = open_set.filter(|_| reading.is_some()) => {
            Err(Error::unsettled(format!("`{}` may be any set", set.name)))
        }
        None => unrolled(book, settings, count.filter(|_| has_lists), manner, budget),
    };
    let obstacle = match unrolled {
        Ok(rules) if size(&rules) > LARGEST_RULES => {
            format!("the rules have more than {LARGEST_RULES} terms when they are written out")
        }
        Ok(rules) => {
            let everywhere = |claim: &BookClaim| rules.unrolling.as_ref()?.everywhere(&claim.term);
            let everywhere = claims.iter().map(everywhere).collect();
            let piles = request.piles.filter(|_| !has_lists && !book.has_goals());
            let read = reading.map(|reading| (reading, everywhere));
            let judged = question(rules, piles, request)
                .and_then(|question| given::report(&question, request, read, testing, budget));
            return match judged {
                Err(unfit) if unfit.kind() == ErrorKind::Unsettled => {
                    Ok(Report::unknown(&format!("Nothing was judged: {}.", unfit.message())))
                }
                judged => judged,
            };
        }
        Err(unfit) if unfit.kind() == ErrorKind::Unsettled => unfit.message().to_owned(),
        Err(error) => return Err(error),
    };
    if request.checkpoint.is_some() {
        return Err(Question::keeps_no_checkpoint());
    }
    let condition = condition.zip(request.condition.as_deref());
    let trial = Trial { subject, book, settings, axes, claims, condition };
    let mut obstacles = Vec::new();
    for seek in METHODS {
        match seek(&trial, engine, request, budget)? {
            Sought::Unsuited => {}
            Sought::Blocked(why) => obstacles.push(why),
            Sought::Found(mut report) => {
                // A word's runs may settle the sizes that a mirror leaves open.
                if report.is_partial()
                    && trial.claims.is_empty()
                    && let Sought::Found(whole) = runs::seek(&trial, engine, request, budget)?
                {
                    report = whole;
                }
                report.readings.extend(reading.map(|it| it.with(())));
                return Ok(*report);
            }
        }
    }
    let obstacle = match obstacles.is_empty() {
        true => format!("the prover needs a fixed few numbers, but here {obstacle}"),
        false => obstacles.join("; and "),
    };
    let Some(reading) = reading.filter(|_| request.strategy.is_none()) else {
        let piles = if is_of_any_length {
            " Choose a number of piles, and the prover takes up play that starts with so many."
        } else {
            ""
        };
        let chart = if is_of_any_length { "chart --piles K" } else { "chart" };
        let nothing = match request.strategy {
            Some(_) => "The strategy was not judged",
            None => "No theorem was found",
        };
        return Ok(Report::unknown(&format!(
            "{nothing} for `{}`: {obstacle}.{piles} A conjecture can still be tested on the small \
             starts.",
            book.name
        ))
        .with_tip(&format!("`{chart}` shows who wins them, and `--claim` tests a guess.")));
    };
    let mut report = trial.report(engine, &obstacle, budget)?;
    report.readings.push(reading.with(()));
    Ok(report)
}

/// Where only `mover loses when` ends play, that is misère play, and needs no more numbers.
pub(super) fn unrolled(
    book: &Rulebook,
    settings: &[Setting],
    members: Option<usize>,
    manner: Manner,
    budget: &Budget,
) -> Result<Rules> {
    let has_live = |rules: &Rules| rules.unrolling.as_ref().is_some_and(|it| it.live.is_some());
    let rules = Rules::unrolled(book, settings, members, manner)?;
    if !has_live(&rules) {
        return Ok(rules);
    }
    let reversed = Rules::unrolled(book, settings, members, Manner { stuck_wins: true, ..manner })?;
    let ends = reversed.ends_when.clone().unwrap_or(false.into());
    let moves_on =
        |player| can_move(&reversed, player).or(legal(&reversed).negated().or(ends.clone()));
    let is_same = !has_live(&reversed)
        && size(&reversed) <= LARGEST_RULES
        && Decider::new(&budget.clone().with_time(BRIEF))
            .all_valid(&Player::BOTH.map(moves_on))
            .is_ok();
    Ok(if is_same { reversed } else { rules })
}
