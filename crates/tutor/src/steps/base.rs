//! The base case: just which positions have no move, and who wins there.

use std::cell::RefCell;

use grundy_core::text::list;
use grundy_core::{Player, Result};
use grundy_expr::{Env, Expr};
use grundy_kernel::conditions::{can_move, names, position};
use grundy_prove::strategy::{Checker, describe};

use crate::demand::Demand;
use crate::reader::Reader;
use crate::small::Point;
use crate::tutor::Tutor;
use crate::verdict::{Judging, Status, Verdict};

/// So many settings of the parameters, at most, are set aside for having no move at all.
const MOST_LIFELESS: usize = 3;

fn fate(wins: bool) -> &'static str {
    if wins { "wins" } else { "loses" }
}

pub(crate) fn check(tutor: &mut Tutor) -> Judging<Verdict> {
    let (draft, wins) = (tutor.draft, tutor.rules.misere);
    let end = tutor.read(&draft.end, "Say which positions have no move.", Reader::condition)?;
    let there = draft.wins_at_end.map(|wins| format!(" There the player to move {}.", fate(wins)));
    tutor.current.read_as =
        Some(format!("There is no move exactly when {}.{}", end.words, there.unwrap_or_default()));
    let end = end.meaning;
    tutor.require(&Demand::every_move(&end, false.into()), |tutor, witness| {
        let (from, to) = (tutor.name(&witness.at)?, tutor.name_after(&witness.at, &witness.to)?);
        Ok(format!("The game is not over at {from}: a move leaves {to}."))
    })?;
    let lifeless = lifeless(tutor, &end)?;
    let goes_on = end.negated().and(lifeless.negated());
    tutor.require(&Demand::some_move(&goes_on, true.into()), |tutor, witness| {
        Ok(format!("There is no move from {}, but you have left it out.", tutor.name(&witness.at)?))
    })?;

    let unsaid =
        || Verdict::new(Status::Blank, "Say whether the player to move wins or loses there.");
    let is_right = draft.wins_at_end.ok_or_else(unsaid)? == wins;
    tutor.require(&Demand::position(&end, is_right.into()), |tutor, witness| {
        let place = tutor.name(&witness.at)?;
        Ok(format!(
            "At {place} the game is over, and by the rules the player to move {}.",
            fate(wins)
        ))
    })?;
    let losing = tutor.losing()?;
    let agrees = if wins { losing.negated() } else { losing };
    let (joint, condition) = match wins {
        true => ("and", tutor.reader.say(&lifeless.negated())),
        false => ("or", tutor.reader.say(&lifeless)),
    };
    let leave_out =
        format!(" Try adding “{joint} {condition}” to what it says of losing positions.");
    for (over, advice) in [(end.and(lifeless.negated()), ""), (lifeless, &leave_out)] {
        tutor.require(&Demand::position(&over, agrees.clone()), |tutor, witness| {
            Ok(format!(
                "At {} the game is over, and the player to move {}. But your claim calls it {}, so the claim must change.{advice}",
                tutor.name(&witness.at)?,
                fate(wins),
                if wins { "losing" } else { "winning" }
            ))
        })?;
    }
    tutor.accept("These are just the positions with no move, and your claim is right about them.")
}

/// The values of the parameters, such as a limit of 0, with which no position has a move, and
/// which `end` leaves out. Nobody need list them, but the claim must hold for them.
fn lifeless(tutor: &mut Tutor, end: &Expr) -> Result<Expr> {
    let (rules, mut found) = (tutor.rules, Expr::from(false));
    for _ in 0..if rules.parameters.is_empty() { 0 } else { MOST_LIFELESS } {
        let goes_on = Demand::some_move(&end.negated().and(found.negated()), true.into());
        let Some(stuck) = tutor.examiner.witness(&goes_on)? else { break };
        let values = rules.parameters.iter().zip(&stuck.at[rules.dimension()..]);
        let setting =
            Expr::all(values.map(|(it, value)| Expr::name(&it.name).equals(value.clone())));
        if !tutor.examiner.holds(&Demand::every_move(&setting, false.into()))? {
            break;
        }
        let note = format!(
            "When {}, no position has a move. You need not list those.",
            tutor.reader.say(&setting)
        );
        tutor.current.notes.push(note);
        found = found.or(setting);
    }
    Ok(found)
}

pub(crate) fn hints(tutor: &mut Tutor) -> Judging<Vec<String>> {
    let rules = tutor.rules;
    let mut hints = Vec::new();
    if let Some(start) = tutor.examples(&true.into(), 4)?.last() {
        hints.push(format!(
            "Start from {}, and play until nobody can move. Where do you stop? Could a game stop anywhere else?{}",
            tutor.name(start)?,
            tutor.setting(start)
        ));
    }
    let fate = format!("By the rules the player to move {} there.", fate(rules.misere));
    let stuck = stuck(tutor)?;
    if let Some(first) = stuck.first() {
        let shown: Vec<String> = stuck.iter().map(|point| tutor.numerals(point)).collect();
        let rest = if stuck.len() > 1 {
            "What do they share? Are there more?"
        } else {
            "Is there any other such position?"
        };
        hints.push(format!(
            "There is no move from {}.{} {rest}",
            list(&shown, "or"),
            tutor.setting(first)
        ));
    }
    hints.push(match described(tutor, &stuck)? {
        Some(end) => format!("Look at the positions where {}. {fate}", tutor.reader.say(&end)),
        None => format!("For each kind of move, work out when it cannot be made. The game is over when none can. {fate}"),
    });
    Ok(hints)
}

/// A short condition for having no move. It lists the `stuck` positions, if they are all.
fn described(tutor: &mut Tutor, stuck: &[Point]) -> Result<Option<Expr>> {
    let rules = tutor.rules;
    let is_at = |point: &Point| {
        Expr::all(position(rules).into_iter().zip(point).map(|(name, it)| name.equals(it.clone())))
    };
    let listed = Expr::any(stuck.iter().map(is_at));
    let goes_on = listed.negated().and(lifeless(tutor, &listed)?.negated());
    if !stuck.is_empty()
        && tutor.examiner.holds(&Demand::every_move(&listed, false.into()))?
        && tutor.examiner.holds(&Demand::some_move(&goes_on, true.into()))?
    {
        return Ok(Some(listed));
    }
    let checker = Checker::new(rules, tutor.examiner.decider.budget());
    let small = RefCell::new(&mut tutor.examiner.small);
    let is_over = |env: &Env| {
        let point: Result<Point> =
            names(rules).iter().map(|it| Expr::name(it).evaluate(env)).collect();
        Some(small.borrow_mut().options(&point.ok()?).ok()?.is_over())
    };
    Ok(describe(&checker, &!can_move(rules, Player::Left), &is_over))
}

/// The first few small positions with no move, all of one game.
fn stuck(tutor: &mut Tutor) -> Result<Vec<Point>> {
    let (dimension, mut stuck) = (tutor.rules.dimension(), Vec::new());
    let points = tutor.examiner.small.points.clone();
    for point in points.iter().take(60).filter(|it| it[dimension..] == points[0][dimension..]) {
        if stuck.len() < 3 && tutor.examiner.small.options(point)?.is_over() {
            stuck.push(point.clone());
        }
    }
    Ok(stuck)
}
