//! `prove`: a theorem for every size, or a verdict on a claim or a strategy.

mod any_piles;
mod as_list;
mod boards;
mod built_in;
mod claim;
mod cycles;
mod for_lean;
mod given;
mod lists;
mod mirror;
mod misere;
mod own_proof;
mod read;
mod rulebook;
mod runs;
mod starts;
mod trial;

use std::io::Write;
use std::time::Duration;

use grundy_core::{Budget, Error, Result};
use grundy_draw::Scene;
use grundy_expr::Expr;
use grundy_kernel::LibraryGame;
use grundy_kernel::conditions::names;
use grundy_prose::{Report, automaton};
use grundy_prove::{Question, library, prove_and_explain};
use grundy_rules::Rules;

use super::WIDTH;
use crate::answer::{Content, write_line};
use crate::subject::Subject;
use crate::{Answer, Engine, Format, Piles, Request, Status, Theorem};

/// Simplifying a formula is not cut short by the time limit, so its size is bounded.
const LARGEST_RULES: usize = 10_000;
/// How long a conjecture is tested for a student.
const PATIENCE: Duration = Duration::from_secs(3);

/// The answer as data, which is written in a format only when that is asked for.
pub(crate) struct Proof {
    pub report: Report,
    /// Finding its steps is work under the limits, so it is there only if it was requested.
    lean: Option<Result<String>>,
}

/// A conjecture is tested for all the time that is allowed, unless a student is waiting.
pub(crate) fn answer(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    if let Some(draft) = &request.proof {
        return own_proof::answer(engine, request, draft, budget);
    }
    if let Some(cells) = &request.read {
        return read::answer(engine, request, cells, budget);
    }
    let report = match engine.is_for_students {
        true => for_students(engine, request, PATIENCE, budget)?,
        false => report(engine, request, Duration::MAX, budget)?,
    };
    Ok(wrap(report, request, budget))
}

/// A [`report`] that calls the game by its title.
pub(super) fn for_students(
    engine: &mut Engine,
    request: &Request,
    testing: Duration,
    budget: &Budget,
) -> Result<Report> {
    let subject = Subject::read(&request.subject, request.misere, &engine.games.catalogue)?;
    let report = report(engine, request, testing, budget)?;
    Ok(report.for_students(&subject.family.listing().name, &subject.title()))
}

/// A conjecture is tested for at most `testing`.
pub(super) fn report(
    engine: &mut Engine,
    request: &Request,
    testing: Duration,
    budget: &Budget,
) -> Result<Report> {
    let (subject, _) = read::subject(engine, request, request.general)?;
    let rules = subject.rules.as_ref();
    if request.checkpoint.is_some() {
        let code = rules.map_or(Ok(None), |rules| grundy_prove::heap_code(rules, budget))?;
        let is_a_search = (rules.is_some() || subject.book.is_some())
            && (request.claim.is_none() && request.strategy.is_none())
            && request.piles != Some(Piles::Any);
        if !is_a_search && !code.is_some_and(|code| code.is_octal()) {
            return Err(Question::keeps_no_checkpoint());
        }
    }
    if let Some(text) = &request.strategy
        && let Some(board) = mirror::words(engine, &subject, request)?
    {
        let strategy = mirror::report(engine, (&subject, &board), text, request, budget)?;
        if request.claim.is_none() {
            return Ok(strategy);
        }
        let claim =
            report(engine, &Request { strategy: None, ..request.clone() }, testing, budget)?;
        let readings = [&claim.readings[..], &strategy.readings].concat();
        let mut both = Report::joint(vec![claim, strategy]).expect("there are two");
        both.readings = readings;
        return Ok(both);
    }
    if let Some(book) = &subject.book {
        return rulebook::report(engine, (&subject, book), request, testing, budget);
    }
    let Some(rules) = rules else {
        let game = subject.family.theorem().filter(|_| !subject.twist.is_made_impartial);
        let obstacle = match built_in::by_rule_file(engine, &subject, request, budget)? {
            rulebook::Sought::Found(report) => return Ok(*report),
            rulebook::Sought::Blocked(why) => Some(why),
            rulebook::Sought::Unsuited => None,
        };
        return match (&request.claim, &request.strategy) {
            (Some(claim), None) => {
                built_in::report(engine, (&subject, game), (claim, obstacle), request, budget)
            }
            _ if let Some(why) = obstacle.filter(|_| request.condition.is_some()) => {
                Ok(Report::unknown(&format!("No theorem was found for those starts: {why}.")))
            }
            _ => from_library(&subject.name, game, request, budget),
        };
    };
    if size(rules) > LARGEST_RULES {
        return Ok(Report::unknown(&format!(
            "The prover takes rules of at most {LARGEST_RULES} terms."
        ))
        .with_tip("`solve` and `chart` take these."));
    }
    let is_any_sum = request.piles == Some(Piles::Any) && rules.dimension() == 1;
    if is_any_sum && !rules.is_impartial() {
        return as_list::partizan(engine, rules, request, budget);
    }
    let bare = question(rules.clone(), request.piles, request)?;
    let report = given::report(&bare, request, None, testing, budget)?;
    let report = misere::instead(&report, &bare, request, budget)?.unwrap_or(report);
    if let (grundy_prose::Status::Unknown, Some(Piles::Count(_)), Some(claim), None) =
        (report.status(), request.piles, &request.claim, &request.strategy)
        && rules.misere
        && rules.splits()
    {
        let why = "a formula about several piles is not compared with a misère quotient".to_owned();
        return built_in::report(engine, (&subject, None), (claim, Some(why)), request, budget);
    }
    Ok(if is_any_sum { as_list::or_better(report, engine, rules, request, budget) } else { report })
}

fn size(rules: &Rules) -> usize {
    rules.exprs().map(Expr::size).sum()
}

fn by_prover(mut question: Question, testing: Duration, budget: &Budget) -> Result<Report> {
    question.testing_time = testing;
    let judgement = prove_and_explain(&question, budget)?;
    if let Some(theorem) = judgement.theorem().filter(|theorem| theorem.game().is_rising()) {
        question.rules = theorem.game().clone();
    }
    Ok(Report::of(&question, &judgement, budget))
}

fn wrap(report: Report, request: &Request, budget: &Budget) -> Answer {
    let status = match report.status() {
        grundy_prose::Status::Proved => Status::Answered,
        grundy_prose::Status::Refuted => Status::Refuted,
        _ => Status::Unsettled,
    };
    let summary = [vec![report.status().word().to_owned()], report.claims()].concat().join("\t");
    let lean = request
        .wants(Format::Lean)
        .then(|| for_lean::file(&report, request.claim.is_some(), budget));
    Answer::new(summary, Proof { report, lean }).with_status(status)
}

impl Content for Proof {
    fn formats(&self) -> Vec<Format> {
        let mut formats = vec![Format::Text, Format::Json, Format::Html, Format::Latex];
        let machine = self.report.automaton();
        formats.extend(machine.iter().flat_map(|_| [Format::Walnut, Format::Dot]));
        formats.extend(self.lean.as_ref().map(|_| Format::Lean));
        let is_drawn = |(machine, output)| automaton::can_be_drawn(machine, output);
        if machine.is_some_and(is_drawn) || self.report.figure().is_some() {
            formats.extend(Format::PICTURES);
        }
        formats
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let report = &self.report;
        let text = match (format, report.automaton(), &self.lean) {
            (Format::Json, ..) => report.to_json().to_string(),
            (Format::Html, ..) => report.document().to_html(),
            (Format::Latex, ..) => report.to_latex(),
            (Format::Walnut, Some((machine, output)), _) => {
                let read = report.theorem().map(|theorem| names(theorem.solved_rules()));
                automaton::walnut(machine, output, &read.unwrap_or_default())?
            }
            (Format::Dot, Some((machine, output)), _) => automaton::dot(machine, output),
            (Format::Lean, _, Some(lean)) => lean.clone()?,
            _ => report.document().to_terminal(WIDTH),
        };
        write_line(text, out)
    }

    fn theorem(&self) -> Option<Theorem> {
        let report = &self.report;
        (report.status() == grundy_prose::Status::Proved).then(|| Theorem {
            claims: report.claims(),
            statement: report.statement.to_plain(),
            strategy: report.strategy.to_plain(),
            proof: report.proof.to_plain(),
        })
    }

    fn scene(&self) -> Result<Scene> {
        let drawn = self.report.theorem().zip(self.report.automaton()).and_then(
            |(theorem, (machine, output))| {
                automaton::scene(machine, output, &names(theorem.solved_rules()))
            },
        );
        Ok(drawn.or_else(|| self.report.figure().cloned()).unwrap_or_default())
    }
}

/// With no claim and no strategy.
fn question(rules: Rules, piles: Option<Piles>, request: &Request) -> Result<Question> {
    let mut question = Question::new(rules).with_piles(match piles {
        None => grundy_kernel::Piles::One,
        Some(Piles::Count(count)) => grundy_kernel::Piles::Count(count),
        Some(Piles::Any) => grundy_kernel::Piles::Any,
    })?;
    question.checkpoint.clone_from(&request.checkpoint);
    match &request.condition {
        Some(condition) => question.with_restriction(condition),
        None => Ok(question),
    }
}

/// For a game that is no rule file. The library's theorems are for normal play.
fn from_library(
    name: &str,
    game: Option<LibraryGame>,
    request: &Request,
    budget: &Budget,
) -> Result<Report> {
    if request.piles.is_some() || request.condition.is_some() || request.strategy.is_some() {
        return Err(Error::bad_input(format!(
            "{name} has no rule file, so the prover takes no piles, condition or strategy for it"
        ))
        .with_help("leave out --piles, --where and --strategy, or give a --claim"));
    }
    if let Some(game) = game.filter(|_| !request.misere) {
        return Ok(match library::theorem(game, budget) {
            Ok(theorem) => Report::of_library(&theorem),
            Err(limit) => Report::stopped(limit),
        });
    }
    let play = if request.misere { " in misère play" } else { "" };
    Ok(Report::unknown(&format!(
        "No theorem for every size is known for `{name}`{play}. The prover works from rule files, \
         and this game is not one, so its positions are settled one by one, by search."
    ))
    .with_tip("`solve` and `chart` do that."))
}
