//! A claim about a game that has no rule file. It is proved if the library's theorem implies
//! it, or one about a rule file with the same moves; and is otherwise tested on the small starts.

use grundy_core::{Budget, Error, ErrorKind, Outcome, Result};
use grundy_english::{Form, Layout, Vocabulary, read_claim};
use grundy_expr::term::Datum;
use grundy_expr::{BigInt, Claim, Env, Expr, Scope};
use grundy_kernel::{Decider, LibraryGame, Refusal, Theorem};
use grundy_prose::{Report, SearchedClaim};
use grundy_prove::{Question, library};
use serde_json::json;

use super::claim::{BookClaim, ensure_suits, vocabulary};
use super::rulebook::Sought;
use super::trial::{self, Fault, LARGEST_SIZE, TIME};
use super::{boards, starts};
use crate::analysis::Analyst;
use crate::charting::Source;
use crate::subject::Subject;
use crate::{Engine, Piles, Request};

/// The game's starts, and what a sentence may say of them.
pub(super) fn starts(
    engine: &mut Engine,
    subject: &Subject,
    request: &Request,
) -> Result<(Source, Vocabulary)> {
    if request.piles == Some(Piles::Any) {
        let message =
            format!("{} has no rule file, so a claim needs a number of piles", subject.name);
        return Err(Error::bad_input(message));
    }
    let source = Source::read(engine, request)?;
    let first = source.position(&vec![1; source.names.len()], &mut engine.games.tables)?;
    let plain = Vocabulary::of_numbers(source.names.clone(), Scope::new(&source.names));
    let game = Vocabulary {
        layout: match subject.family.is_sized_as_board() {
            true => Layout::Board { rows_first: Some(true) },
            false => plain.layout.clone(),
        },
        is_impartial: source.is_impartial,
        may_draw: first.is_some_and(|position| position.may_draw()),
        ..plain.titled(&subject.name, "", source.misere)
    };
    Ok((source, game))
}

/// The condition or the value that `claim` gives.
pub(super) fn formula(
    claim: &grundy_english::Claim,
    game: &Vocabulary,
    misere: bool,
) -> Result<Expr> {
    ensure_suits(claim.form, game, misere)?;
    match claim.form {
        Form::Value => game.scope.number(claim.term.clone()),
        _ => game.scope.condition(claim.term.clone()),
    }
}

/// What the methods for boards make of a rule file with the same moves, if the game has one.
/// What is wrong with a request is left for the game's own reading to say.
pub(super) fn by_rule_file(
    engine: &mut Engine,
    subject: &Subject,
    request: &Request,
    budget: &Budget,
) -> Result<Sought> {
    let Some(book) = &subject.family.on_grids() else { return Ok(Sought::Unsuited) };
    let read = || -> Result<_> {
        let axes = book.axes(None)?;
        let game = vocabulary(subject, book, &axes);
        let reading = request.claim.as_ref().map(|text| read_claim(text, &game)).transpose()?;
        let claims = reading.iter().flat_map(|reading| &reading.meaning).map(|read| {
            let claim = BookClaim::new(read, book, &axes)?;
            claim.ensure_suits(book, &game, subject.is_misere()).map(|()| claim)
        });
        let claims = claims.collect::<Result<_>>()?;
        let condition = request.condition.as_ref().map(|text| book.condition(text, &axes));
        let condition = condition.transpose()?.zip(request.condition.as_deref());
        Ok((trial::Trial { subject, book, settings: &[], axes, claims, condition }, reading))
    };
    let Ok((trial, reading)) = read() else { return Ok(Sought::Unsuited) };
    let mut sought = boards::seek(&trial, engine, request, budget)?;
    if let Sought::Found(report) = &mut sought {
        report.readings.extend(reading.map(|it| it.with(())));
    }
    Ok(sought)
}

/// `obstacle` says why [`by_rule_file`] gave no theorem.
pub(super) fn report(
    engine: &mut Engine,
    (subject, known): (&Subject, Option<LibraryGame>),
    (text, obstacle): (&str, Option<String>),
    request: &Request,
    budget: &Budget,
) -> Result<Report> {
    let (source, game) = starts(engine, subject, request)?;
    let reading = read_claim(text, &game)?;
    let read =
        |claim: &grundy_english::Claim| Ok((claim.form, formula(claim, &game, source.misere)?));
    let claims = reading.meaning.iter().map(read).collect::<Result<Vec<_>>>()?;
    let among = request.condition.as_ref().map(|text| Expr::parse_condition(text, &game.scope));
    let known = known.filter(|_| !source.misere && claims.iter().all(|it| it.0 != Form::Value));
    let trial = Trial {
        subject,
        source,
        claims,
        obstacle,
        among: among.transpose()?,
        theorem: match known.map(|game| library::theorem(game, budget)).transpose() {
            Ok(theorem) => theorem,
            Err(limit) => return Ok(Report::stopped(limit)),
        },
    };
    let mut report = trial.report(engine, budget)?;
    report.readings.push(reading.with(()));
    Ok(report)
}

struct Trial<'a> {
    subject: &'a Subject,
    source: Source,
    /// All must hold.
    claims: Vec<(Form, Expr)>,
    /// The condition of `--where`.
    among: Option<Expr>,
    theorem: Option<Theorem<LibraryGame>>,
    obstacle: Option<String>,
}

/// What was found at one start.
enum Seen {
    Nothing,
    Agreement,
    Refutation(Box<Report>),
}

impl Trial<'_> {
    fn report(&self, engine: &mut Engine, budget: &Budget) -> Result<Report> {
        let (slice, mut done) = (budget.clone().with_time(TIME), (0, 0));
        let limit = match slice.watch(|| self.search(&mut engine.analyst(&slice), &mut done)) {
            Ok(Some(refutation)) => return Ok(refutation),
            Ok(None) => None,
            Err(limit) if limit.is_limit() => Some(limit),
            Err(error) => return Err(error),
        };
        let obstacle = match self
            .theorem
            .as_ref()
            .map(|theorem| (theorem, self.follows(theorem, budget)))
        {
            Some((theorem, Ok(true))) => return Ok(self.searched(&self.claims).implied(theorem)),
            Some((_, Ok(false))) => return Err(Question::says_nothing()),
            Some((_, Err(Refusal::Stopped(limit)))) => return Ok(Report::stopped(limit)),
            Some((_, Err(Refusal::Undecided(why)))) => why,
            Some((_, Err(Refusal::Fails(values)))) => {
                let side = |name| values.get(name).cloned().unwrap_or_default();
                let sides: Vec<BigInt> = self.source.names.iter().map(side).collect();
                if let Seen::Refutation(report) = self.test(&sides, &mut engine.analyst(budget))? {
                    return Ok(*report);
                }
                "it does not follow from the theorem about this game".to_owned()
            }
            Some(_) => "the decision procedure could not compare it with the theorem".to_owned(),
            None => self.obstacle.clone().unwrap_or_else(|| {
                "the prover works from rule files, and this game is not one".to_owned()
            }),
        };
        let (size, count) = done;
        if count == 0 {
            return Ok(trial::untested(limit, &obstacle));
        }
        let range = match self.subject.family.is_sized_as_board() {
            true => format!("every start of at most {size} cells ({count} in all)"),
            false => format!("every start whose numbers add up to at most {size} ({count} in all)"),
        };
        let mut report = self.searched(&self.claims).borne_out(&range, size, &obstacle);
        report.limit = limit.filter(|limit| limit.kind() == ErrorKind::Cancelled);
        Ok(report)
    }

    /// That the theorem implies every claim; and whether they speak of any board.
    fn follows(
        &self,
        theorem: &Theorem<LibraryGame>,
        budget: &Budget,
    ) -> std::result::Result<bool, Refusal> {
        let (decider, mut speaks) = (&mut Decider::new(budget), false);
        for (form, condition) in &self.claims {
            let outcomes = [Outcome::Previous, Outcome::Next, Outcome::Left, Outcome::Right];
            let claimed = outcomes.into_iter().find(|it| form.of_type() == Some(&it.to_string()));
            let claimed = claimed.ok_or(Refusal::Unfit("the theorem speaks of no draws"))?;
            let among = self.among.clone().unwrap_or(true.into());
            let (among, set) = match form {
                Form::Iff(_) => (among, condition.clone()),
                _ => (among.and(condition.clone()), matches!(form, Form::If(_)).into()),
            };
            theorem.implies(&among, &Claim::Type(claimed, set), decider)?;
            let sides = self.source.names.iter().map(|name| Expr::name(name).at_least(1));
            speaks |= decider.follows(&Expr::all(sides), &among.negated()).is_err();
        }
        Ok(speaks)
    }

    /// `done` is the size up to which every start has been tested, and how many those are.
    fn search(&self, analyst: &mut Analyst, done: &mut (u64, usize)) -> Result<Option<Report>> {
        for size in 0..=LARGEST_SIZE {
            analyst.budget.report(|| format!("testing the claim on starts of size {size}"));
            let all = match self.subject.family.is_sized_as_board() {
                true => starts::boards(size).map(Vec::from).collect(),
                false => starts::tuples(self.source.names.len(), size)?,
            };
            let mut count = done.1;
            for numbers in all {
                analyst.budget.check()?;
                match self
                    .test(&numbers.into_iter().map(BigInt::from).collect::<Vec<_>>(), analyst)?
                {
                    Seen::Refutation(report) => return Ok(Some(*report)),
                    Seen::Agreement => count += 1,
                    Seen::Nothing => {}
                }
            }
            *done = (size, count);
        }
        Ok(None)
    }

    fn test(&self, numbers: &[BigInt], analyst: &mut Analyst) -> Result<Seen> {
        let (env, mut seen) = (Env::of(&self.source.names, numbers), Seen::Nothing);
        let texts: Vec<String> = numbers.iter().map(BigInt::to_string).collect();
        let part = |own: &[String]| format!("{}({})", self.subject.name, own.join(", "));
        let start = texts.chunks(self.source.width).map(part).collect::<Vec<_>>().join(" + ");
        let placed = |error: Error| match error.is_limit() {
            true => error,
            false => {
                Error::bad_input(error.message()).with_help(format!("this happens at {start}"))
            }
        };
        let position = match &self.theorem {
            Some(_) => None,
            None => {
                let small: Option<Vec<u64>> = numbers.iter().map(|it| it.try_into().ok()).collect();
                let position = small.map(|it| self.source.position(&it, analyst.tables));
                let Some(position) = position.transpose()?.flatten() else { return Ok(seen) };
                Some(position)
            }
        };
        if self.among.as_ref().map(|among| among.holds(&env)).transpose().map_err(placed)?
            == Some(false)
        {
            return Ok(seen);
        }
        for claim @ (form, formula) in &self.claims {
            let said = match form {
                Form::Value => formula.evaluate(&env).map(|value| Datum::Number(value.into())),
                _ => formula.holds(&env).map(Datum::Truth),
            }
            .map_err(placed)?;
            if said == Datum::Truth(false) && !matches!(form, Form::Iff(_)) {
                continue;
            }
            let (fault, finder) = match &position {
                Some(position) => (trial::fault(*form, &said, position, analyst)?, "Search"),
                None => (self.by_theorem(*form, &said, &env)?, "The theorem about this game"),
            };
            if let Some((words, data)) = fault {
                let at = self
                    .source
                    .names
                    .iter()
                    .cloned()
                    .zip(texts.iter().map(|it| json!(it)))
                    .collect();
                let report = self.searched(std::slice::from_ref(claim)).refuted(
                    at,
                    &start,
                    (&words, data),
                    finder,
                );
                return Ok(Seen::Refutation(Box::new(report)));
            }
            seen = Seen::Agreement;
        }
        Ok(seen)
    }

    fn by_theorem(&self, form: Form, said: &Datum, env: &Env) -> Result<Option<Fault>> {
        for (actual, boards) in self.theorem.iter().flat_map(Theorem::types) {
            if boards.holds(env)? {
                return Ok(trial::wrong_type(form, *said == Datum::Truth(true), actual.into()));
            }
        }
        Err(Error::unsettled("the theorem leaves a board open"))
    }

    fn searched(&self, claims: &[(Form, Expr)]) -> SearchedClaim {
        let Subject { name, twist, .. } = self.subject;
        SearchedClaim {
            title: if twist.is_made_impartial {
                format!("impartial({name})")
            } else {
                name.clone()
            },
            misere: self.source.misere,
            lists_at_start: Vec::new(),
            piles: self.source.names.len() / self.source.width,
            condition: self.among.as_ref().map(Expr::to_string),
            claims: claims.iter().map(|(form, formula)| format!("{form} {formula}")).collect(),
        }
    }
}
