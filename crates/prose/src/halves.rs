//! Games that are won by cutting in the middle, and mirroring.

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_kernel::consequences::Duty;
use grundy_kernel::methods::halving;
use grundy_kernel::{Certificate, Theorem};

use crate::ending::{play_ends, stuck};
use crate::moves::Move;
use crate::plan;
use crate::steps::{self, Task};
use crate::writing::{Step, Writer, Writing};

/// The proof that the P-positions are `losing`, if the theorem has a plan that leaves
/// parts that cancel.
pub(crate) fn by_mirroring(writer: &Writer, theorem: &Theorem, losing: &Expr) -> Option<Writing> {
    let (rules, duty) = (writer.checker.rules, Duty::halving(losing));
    let cases = plan::cases(theorem, &duty);
    (cases.is_some() || matches!(theorem.argument(), Certificate::Halving { .. })).then_some(())?;
    let say = |condition: &Expr| writer.notation.say(&writer.plain(condition, &[]));
    let mut writing = Writing::default();
    let is_inert = stuck(writer, Player::Left)
        .is_some_and(|it| writer.is_evident(std::slice::from_ref(losing), &it));
    let task = Task {
        player: Player::Left,
        from: duty.from.clone(),
        subject: losing,
        aim: &|made: &Move| halving::is_lost(rules, losing, &made.new),
        cases,
    };
    if is_inert && cases.is_some_and(|cases| cases.iter().all(|case| case.parts.len() == 1)) {
        return Some(at_once(writer, theorem, &task));
    }
    let (goal, otherwise) = match is_inert {
        true => ("parts that come in equal pairs, or have no move", ""),
        false => (
            "parts that come in equal pairs, or are P-positions",
            " A move in a P-position leaves an N-position among its parts: treat that one as above.",
        ),
    };
    plan::write(&mut writing.strategy, writer, (&duty.from, cases), "an N-position", goal);
    writing.strategy.paragraph(format!(
        "Then mirror: whatever your opponent does in one of two equal parts, do in its twin.{otherwise}"
    ));
    writing.proof.paragraph(format!(
        "Call a part quiet if {}. Call several parts balanced if those that are not quiet come \
         in equal pairs.",
        say(losing)
    ));
    play_ends(writer, &theorem.measure(), &mut writing);
    let leaves_one = |made: &Move| {
        let after = made.after(losing);
        let is_only = |at: usize| {
            let mut others = made.new.clone();
            others.remove(at);
            after[at].negated().and(halving::is_lost(rules, losing, &others))
        };
        Expr::any((0..after.len()).map(is_only))
    };
    let every = Step {
        lead: "A move in a quiet part leaves balanced parts, and one more that is not quiet.",
        opening: &format!("Suppose that {}.", say(losing)),
        shows: "every move in a quiet part leaves balanced parts, and one more that is not quiet",
        closing: "",
    };
    if is_inert {
        writing.proof.step("Base case.", "A quiet part has no move.");
    } else {
        writing.step(&every, steps::every_move(writer, Player::Left, losing, losing, &leaves_one));
    }
    let some = Step {
        lead: "In a part that is not quiet, some move leaves balanced parts.",
        opening: &format!("Suppose that {}.", say(&duty.from)),
        shows: "some move leaves balanced parts from every part that is not quiet",
        closing: "",
    };
    writing.step(&some, steps::this_move(writer, &task));
    let in_quiet = match is_inert {
        true => "",
        false => {
            " After a move in a quiet part, the opponent moves in the one part that is left over, as above."
        }
    };
    writing.proof.step("Whoever moves from balanced parts loses.", format!(
        "After a move in one of a pair, the opponent makes the same move in its twin.{in_quiet} \
         The reply balances the parts again, so the opponent always has one, and moves last. A \
         quiet part alone is therefore a P-position, and any other is an N-position."
    ));
    Some(writing)
}

/// Where the P-positions have no move, and one move reaches them from anywhere else.
fn at_once(writer: &Writer, theorem: &Theorem, task: &Task) -> Writing {
    let mut writing = Writing::default();
    let say = |condition: &Expr| writer.notation.say(&writer.plain(condition, &[]));
    plan::write(
        &mut writing.strategy,
        writer,
        (&task.from, task.cases),
        "an N-position",
        "a position with no move",
    );
    play_ends(writer, &theorem.measure(), &mut writing);
    writing.proof.step(
        "Base case.",
        format!("If {}, there is no move, so it is a P-position.", say(task.subject)),
    );
    let some = Step {
        lead: "From every other position some move leads to a P-position.",
        opening: &format!("Suppose that {}.", say(&task.from)),
        shows: "some move ends the game from every other position",
        closing: "The opponent then has no move, so this is an N-position.",
    };
    writing.step(&some, steps::this_move(writer, task));
    writing
}
