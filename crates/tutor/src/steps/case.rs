//! One of the student's cases: from each winning position in it, their move is legal and
//! leaves a losing one.

use grundy_core::Result;
use grundy_core::text::list;
use grundy_english::Reading;
use grundy_expr::{BigInt, Expr};
use grundy_kernel::consequences::Step;

use super::winning::{against_the_claim, arrows, plan, tests};
use crate::demand::{Demand, after};
use crate::draft::Case;
use crate::examiner::Witness;
use crate::reader::{Condition, Play, Reader};
use crate::tutor::Tutor;
use crate::verdict::{Judging, Status, Stop, Verdict};

const PROMPT: &str = "Say which winning positions this case is for, or write “otherwise”.";

/// The condition of each case that is not blank; `None` for "otherwise".
pub(super) fn conditions(tutor: &Tutor) -> Judging<Vec<Option<Expr>>> {
    let written = tutor.draft.cases.iter().enumerate().filter(|(_, case)| !case.is_blank());
    let condition = |(at, case): (usize, &Case)| {
        let waits = format!("This needs the condition of case {}. Finish that first.", at + 1);
        match tutor.read(&case.when, PROMPT, Reader::case) {
            Ok(Reading { meaning: Condition::If(test), .. }) => Ok(Some(test)),
            Ok(_) => Ok(None),
            Err(Stop::Judged(_)) => Err(Verdict::new(Status::Blank, waits).into()),
            Err(error) => Err(error),
        }
    };
    written.map(condition).collect()
}

/// Each case stands alone, but "otherwise" is for what no other takes in.
fn condition(tutor: &mut Tutor, at: usize) -> Judging<Reading<Expr>> {
    let reading = tutor.read(&tutor.draft.cases[at].when, PROMPT, Reader::case)?;
    if let Condition::If(test) = &reading.meaning {
        let test = test.clone();
        return Ok(reading.with(test));
    }
    tutor.current.is_otherwise = true;
    let others = conditions(tutor)?;
    let before = tutor.draft.cases[..at].iter().filter(|case| !case.is_blank()).count();
    let is_second = others[..before].contains(&None);
    let taken = Expr::any(others.into_iter().flatten());
    Ok(reading.with(if is_second { false.into() } else { taken.negated() }))
}

pub(crate) fn check(tutor: &mut Tutor, at: usize) -> Judging<Verdict> {
    let when = condition(tutor, at)?;
    let play = tutor.read(&tutor.draft.cases[at].play, "Say which move you make.", Reader::play)?;
    let from = match when.meaning == true.into() {
        true => "From any winning position".to_owned(),
        false => format!("From a winning position where {}", when.words),
    };
    tutor.current.read_as = Some(format!("{from}, {}.", play.words));
    let (when, play, losing) = (when.meaning, play.meaning, tutor.losing()?);
    let (among, wins) = (losing.negated().and(when.clone()), after(tutor.rules, &losing));

    tutor.require(&Demand::some_move(&among, play.is_made.clone()).in_play(), |tutor, witness| {
        let (from, advice) = (tutor.name(&witness.at)?, advice(tutor, witness, &wins)?);
        Ok(match target(tutor, &play, witness) {
            Some(to) => format!("From {from} your move would leave {}, and the rules do not allow that.{advice}", tutor.name_after(&witness.at, &to)?),
            None => format!("From {from} the rules allow no such move.{advice}"),
        })
    })?;
    let is_winning = play.is_made.negated().or(wins.clone());
    tutor.require(&Demand::every_move(&among, is_winning), |tutor, witness| {
        let (from, to) = (tutor.name(&witness.at)?, tutor.name_after(&witness.at, &witness.to)?);
        let leaves = if play.target.is_some() { "leaves" } else { "may leave" };
        let advice = advice(tutor, witness, &wins)?;
        Ok(format!("From {from} your move {leaves} {to}, and your claim calls that winning for your opponent.{advice}"))
    })?;
    idle(tutor, &when, &losing, &play)?;
    tutor.accept(
        "From every winning position in this case, your move is legal and leaves a losing one.",
    )
}

/// Where the move leads, if it names one position.
fn target(tutor: &Tutor, play: &Play, witness: &Witness) -> Option<Vec<BigInt>> {
    let env = tutor.examiner.env(&witness.at, &[]);
    let Step::To(parts) = play.target.as_ref()?.step(&env).ok()?? else { return None };
    parts.iter().flatten().map(|number| number.evaluate(&env).ok()).collect()
}

/// Says so if no other move would do either.
fn advice(tutor: &mut Tutor, Witness { at, .. }: &Witness, wins: &Expr) -> Result<&'static str> {
    let options = tutor.examiner.small.options(at)?;
    let fails = |to: &Vec<BigInt>| wins.holds(&tutor.examiner.env(at, to)) == Ok(false);
    Ok(match options.is_all && options.list.iter().all(fails) {
        true => {
            " No move from there leaves a position that your claim calls losing, so the claim must change."
        }
        false => "",
    })
}

/// Stops at a case that is true but proves nothing, and notes any losing positions in it.
fn idle(tutor: &mut Tutor, when: &Expr, losing: &Expr, play: &Play) -> Judging<()> {
    let (winning, is_otherwise) = (losing.negated(), tutor.current.is_otherwise);
    let is_empty = Demand::position(&winning.clone().and(when.clone()), false.into()).in_play();
    let is_narrow = !is_otherwise && *when != true.into();
    let taken_in = Demand::position(&losing.clone().and(when.clone()), false.into());
    let taken_in = if is_narrow { tutor.examiner.witness(&taken_in)? } else { None };
    if tutor.examiner.holds(&is_empty)? {
        let empty = "This case is empty";
        return Err(match taken_in {
            Some(Witness { at, .. }) => {
                let says = format!(
                    "{empty}: it takes in losing positions, such as {}, but no winning one that has a move. Change it or remove it.",
                    tutor.name(&at)?
                );
                tutor.verdict_at(Status::Idle, &at, says)?
            }
            None if is_otherwise => Verdict::new(Status::Idle, format!("{empty}: your other cases leave nothing over. Remove it.")),
            None => Verdict::new(Status::Idle, format!("{empty}: no winning position that has a move is in it. Change it or remove it.")),
        }
        .into());
    }
    if play.target.is_none() {
        let is_all = Demand::position(&winning, when.clone()).in_play();
        let any_will_do = after(tutor.rules, &winning).or(play.is_made.clone());
        if tutor.examiner.holds(&is_all)?
            && tutor.examiner.holds(&Demand::every_move(&winning, any_will_do))?
        {
            let says = "That is where to go, but that you always can is just what has to be shown. Say which move gets there, or split the winning positions into cases.";
            return Err(Verdict::new(Status::Idle, says).into());
        }
    }
    if let Some(Witness { at, .. }) = taken_in {
        let note = format!(
            "This case also takes in losing positions, such as {}. They need no move, and were left out.{}",
            tutor.name(&at)?,
            tutor.setting(&at)
        );
        tutor.current.notes.push(note);
    }
    Ok(())
}

pub(crate) fn hints(tutor: &mut Tutor, at: usize) -> Judging<Vec<String>> {
    let losing = tutor.losing()?;
    let among = losing.negated().and(condition(tutor, at)?.meaning);
    if let Some(hints) = against_the_claim(tutor, &among, &losing)? {
        return Ok(hints);
    }
    let examples = tutor.examples(&among, 5)?;
    let Some(first) = examples.first() else {
        let says = "No small winning position is in this case. Look again at its condition.";
        return Err(Verdict::new(Status::Idle, says).into());
    };
    let (from, setting) = (tutor.name(first)?, tutor.setting(first));
    let mut hints = vec![
        format!(
            "This case takes in {from}. Which move from there leaves a position that your claim calls losing?{setting}"
        ),
        format!(
            "These moves do it: {}. What do they have in common?{setting}",
            arrows(tutor, &examples, &losing)?
        ),
    ];
    let Some(cases) = plan(tutor, &among, &losing) else { return Ok(hints) };
    let tests: Vec<String> =
        tests(tutor, &cases).iter().map(|it| format!("whether {it}")).collect();
    hints.push(match &cases[..] {
        [only] => format!(
            "Try this, and see why it is always legal: {}.",
            tutor.reader.order(&only.parts[0])
        ),
        _ => format!(
            "This case needs more than one kind of move. Split it by {}.",
            list(&tests, "and")
        ),
    });
    Ok(hints)
}
