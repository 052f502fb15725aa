//! No move joins two losing positions: the student says what is true after any move from one,
//! and no such position may be losing.

use grundy_core::Result;
use grundy_core::text::list;
use grundy_expr::Expr;

use crate::demand::{Demand, after};
use crate::examiner::Witness;
use crate::features::remainders;
use crate::reader::Reader;
use crate::tutor::Tutor;
use crate::verdict::{Judging, Status, Verdict};

fn leaves_losing(tutor: &Tutor, losing: &Expr) -> Demand {
    Demand::every_move(losing, after(tutor.rules, &losing.negated()))
}

fn joined(tutor: &mut Tutor, Witness { at, to }: &Witness) -> Result<String> {
    let (from, to) = (tutor.name(at)?, tutor.name_after(at, to)?);
    Ok(format!(
        "A move from {from} leaves {to}, and your claim calls both losing. They cannot both be, so the claim must change."
    ))
}

pub(crate) fn check(tutor: &mut Tutor) -> Judging<Verdict> {
    let prompt = "Say what is true of the position after any such move.";
    let reached = tutor.read(&tutor.draft.after, prompt, Reader::condition)?;
    tutor.current.read_as = Some(format!(
        "Every move from a losing position leaves one where {}. No such position is losing.",
        reached.words
    ));
    let (reached, losing) = (reached.meaning, tutor.losing()?);
    // No words can mend the step if the claim is at fault, so that is told first.
    if let Some(witness) = tutor.examiner.witness(&leaves_losing(tutor, &losing))? {
        let says = joined(tutor, &witness)?;
        return Ok(tutor.verdict_at(Status::Fails, &witness.at, says)?);
    }
    tutor.require(&Demand::every_move(&losing, after(tutor.rules, &reached)), |tutor, witness| {
        let (from, to) = (tutor.name(&witness.at)?, tutor.name_after(&witness.at, &witness.to)?);
        Ok(format!("Your claim calls {from} losing. A move from there leaves {to}, where what you wrote is not true."))
    })?;
    tutor.require(&Demand::position(&reached, losing.negated()), |tutor, witness| {
        Ok(format!(
            "What you wrote is true after every such move. But it is also true of {}, which your claim calls losing, so it does not yet rule out a move to a losing position.",
            tutor.name(&witness.at)?
        ))
    })?;
    tutor.accept("Every move from a losing position leads to such a position, and your claim calls all of those winning.")
}

pub(crate) fn hints(tutor: &mut Tutor) -> Judging<Vec<String>> {
    let losing = tutor.losing()?;
    if let Some(witness) = tutor.examiner.witness(&leaves_losing(tutor, &losing))? {
        let (from, setting) = (tutor.name(&witness.at)?, tutor.setting(&witness.at));
        let nudge = format!(
            "Try every move from {from}. What does your claim say of the positions that they leave?{setting}"
        );
        return Ok(vec![nudge, joined(tutor, &witness)?]);
    }
    let (examples, mut hints) = (tutor.examples(&losing, 2)?, Vec::new());
    if let Some(first) = examples.first() {
        let (from, setting) = (tutor.name(first)?, tutor.setting(first));
        hints.push(format!("Your claim calls {from} losing. Write down every position that a move from there leaves.{setting}"));
        let mut lines = Vec::new();
        for from in &examples {
            let options = tutor.examiner.small.options(from)?;
            let shown: Vec<String> =
                options.list.iter().take(6).map(|to| tutor.numerals(to)).collect();
            let more = if options.list.len() > shown.len() { ", among others" } else { "" };
            lines.push(format!(
                "From {} you can reach {}{more}.",
                tutor.numerals(from),
                list(&shown, "and")
            ));
        }
        hints.push(format!(
            "{} What is true of all these, but of no losing position?",
            lines.join(" ")
        ));
    }
    let claimed = format!("By your claim a position is losing when {}.", tutor.reader.say(&losing));
    hints.push(match &remainders(&losing)[..] {
        [only] => format!(
            "{claimed} Follow {} through a move: which values can it have afterwards?",
            tutor.reader.term(only)
        ),
        _ => format!("{claimed} Any one move spoils that. Say what is true once it is spoilt."),
    });
    Ok(hints)
}
