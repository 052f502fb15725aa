//! Proofs by induction on the length of play, of who wins and of values.

use grundy_core::Player;
use grundy_core::text::list;
use grundy_document::Document;
use grundy_expr::{Comparison, Expr, Kind};
use grundy_kernel::Theorem;
use grundy_kernel::conditions::position;
use grundy_kernel::consequences::Duty;
use grundy_prove::algebra::simplify;
use grundy_prove::strategy::fresh_name;

use crate::ending::{play_ends, stuck};
use crate::moves::Move;
use crate::notation::wanted_value;
use crate::steps::{self, Task, alternatives};
use crate::words::{math, n_position, tuple};
use crate::writing::{Argument, Step, Writer, Writing};
use crate::{plan, remainders};

/// Conditions longer than this are not repeated.
const MAX_REPEATED_SIZE: usize = 16;

/// "Suppose that …", for a condition or its opposite.
fn suppose(writer: &Writer, condition: &Expr, holds: bool) -> String {
    let stated = if holds { condition.clone() } else { condition.negated() };
    let stated = writer.plain(&stated, &[]);
    let is_short = writer.notation.size(&stated) <= MAX_REPEATED_SIZE
        && (alternatives(condition).len() == 1
            && condition.conjuncts().iter().all(|it| alternatives(it).len() == 1));
    match (is_short, holds) {
        (true, _) if stated != true.into() && stated != false.into() => {
            format!("Suppose that {}", writer.notation.say(&stated))
        }
        (_, true) => "Suppose that the condition holds".to_owned(),
        (_, false) => "Suppose that the condition fails".to_owned(),
    }
}

/// `verdict` is what the rules say of a position with no move, and `agrees` what the theorem
/// does. In normal play the steps that follow cover this one, so it needs no reason.
fn base_case(
    writer: &Writer,
    stuck: Option<&Expr>,
    verdict: &str,
    agrees: &Expr,
    writing: &mut Writing,
) {
    let say = |condition: &Expr| writer.notation.say(&writer.plain(condition, &[]));
    let is_misere = writer.checker.rules.misere;
    let is_seen = stuck.is_some_and(|it| writer.is_evident(std::slice::from_ref(it), agrees));
    let indeed = match stuck {
        _ if is_misere && !is_seen => {
            format!(". {}", writing.rests_on.decided("the theorem agrees wherever there is no move"))
        }
        Some(stuck) if is_seen && writer.notation.size(agrees) <= MAX_REPEATED_SIZE / 2 && writer.plain(agrees, &[]) != *stuck && *agrees != true.into() => {
            format!(", and indeed {}.", say(agrees))
        }
        Some(_) => ", as the theorem says.".to_owned(),
        None => ". The theorem agrees, since we will find a move from every position of which it says otherwise.".to_owned(),
    };
    let text = match stuck {
        Some(never) if *never == false.into() => "Every position has a move.".to_owned(),
        Some(always) if *always == true.into() => {
            format!("No position has a move. So each {verdict}{indeed}")
        }
        Some(stuck) => format!(
            "There is no move exactly when {}. Such a position {verdict}{indeed}",
            as_point(writer, stuck).unwrap_or_else(|| say(stuck))
        ),
        None => format!("A position with no move {verdict}{indeed}"),
    };
    writing.proof.step("Base case.", text);
}

/// "`(a, b) = (1, 0)`", for a condition that gives each of several numbers.
fn as_point(writer: &Writer, condition: &Expr) -> Option<String> {
    let (here, parts) = (position(writer.checker.rules), condition.conjuncts());
    let value = |name: &Expr| {
        parts.iter().find_map(|part| match &part.kind {
            Kind::Compare(Comparison::Equal, own, value) if **own == *name => value.as_number(),
            _ => None,
        })
    };
    let values: Vec<_> = here.iter().map(value).collect::<Option<_>>()?;
    (here.len() > 1 && parts.len() == here.len())
        .then(|| format!("${} = {}$", tuple(&here), tuple(values)))
}

/// Where a move is due: under misère, only where there is one.
pub(crate) fn due(writer: &Writer, from: &Expr, stuck: Option<&Expr>) -> Expr {
    let has_move =
        stuck.filter(|_| writer.checker.rules.misere).map(|it| writer.plain(&it.negated(), &[]));
    Expr::all([from.clone()].into_iter().chain(has_move))
}

/// The P-positions of an impartial game that does not split are `losing`.
pub(crate) fn of_types(
    writer: &Writer,
    theorem: &Theorem,
    losing: &Expr,
    measure: &[Expr],
) -> Writing {
    let (mut writing, is_misere) = (Writing::default(), writer.checker.rules.misere);
    let duty = Duty::winning(losing);
    let cases = plan::cases(theorem, &duty);
    let start = &format!("an {}", n_position(is_misere));
    play_ends(writer, measure, &mut writing);
    let stuck = stuck(writer, Player::Left);
    let (verdict, agrees) = match is_misere {
        false => ("is a P-position, since the player to move has lost", losing),
        true => ("is an N-position, since under misère the player to move has won", &duty.from),
    };
    base_case(writer, stuck.as_ref(), verdict, agrees, &mut writing);
    let every = Step {
        lead: "Every move from a P-position leads to an N-position.",
        opening: &format!("{}.", suppose(writer, losing, true)),
        shows: "the condition fails after every move from a position where it holds",
        closing: "So no move keeps the condition true, and by induction each gives the opponent an N-position. This is therefore a P-position.",
    };
    let is_inert =
        stuck.as_ref().is_some_and(|it| writer.is_evident(std::slice::from_ref(losing), it));
    let argument = is_inert.then(Argument::of_no_move);
    writing.step(&every, argument.or_else(|| steps::no_move(writer, Player::Left, losing, losing)));
    let task = Task {
        player: Player::Left,
        from: due(writer, &duty.from, stuck.as_ref()),
        subject: losing,
        aim: &|made: &Move| made.after(losing).swap_remove(0),
        cases,
    };
    let (comma, with_move) = if is_misere { (",", ", and that there is a move") } else { ("", "") };
    let some = Step {
        lead: &format!(
            "From every {}{comma} some move leads to a P-position.",
            n_position(is_misere)
        ),
        opening: &format!("{}{with_move}.", suppose(writer, losing, false)),
        shows: &format!(
            "some move makes the condition true from every position where it fails{}",
            if is_misere { " and there is a move" } else { "" }
        ),
        closing: "The condition then holds, so by induction the opponent has a P-position. This is therefore an N-position.",
    };
    let argument = steps::this_move(writer, &task);
    plan::write_for(&mut writing, writer, (&task, argument.as_ref()), start, "a P-position");
    if let Some(mirror) = &theorem.statement().mirror {
        writing.strategy.paragraph(plan::mirror(writer, mirror));
    }
    writing.step(&some, argument);
    writing
}

/// `wins` says where Left wins moving first, and where Right does.
pub(crate) fn of_partizan_types(writer: &Writer, theorem: &Theorem, wins: [&Expr; 2]) -> Writing {
    let (mut writing, is_misere) = (Writing::default(), writer.checker.rules.misere);
    let say = |condition: &Expr| writer.notation.say(&writer.plain(condition, &[]));
    let conditions = Player::BOTH.into_iter().zip(wins).map(|(player, wins)| match wins {
        _ if *wins == true.into() => format!("{player} always wins moving first."),
        _ if *wins == false.into() => format!("{player} never wins moving first."),
        _ => format!("{player} wins moving first exactly when {}.", say(wins)),
    });
    writing
        .proof
        .paragraph("A position's type says who wins it moving first, so we show:")
        .cases(conditions);
    play_ends(writer, &theorem.measure(), &mut writing);
    let stuck = Player::BOTH.map(|player| stuck(writer, player));
    let places = Player::BOTH.into_iter().zip(&stuck).filter_map(|(player, stuck)| {
        match stuck.as_ref()? {
            never if *never == false.into() => Some(format!("{player} always has one")),
            always if *always == true.into() => Some(format!("{player} never has one")),
            stuck => Some(format!("{player} has none exactly when {}", say(stuck))),
        }
    });
    let places = list(&places.collect::<Vec<_>>(), "and");
    let is_seen = |(stuck, wins): (&Option<Expr>, &Expr)| {
        stuck.as_ref().is_some_and(|stuck| writer.is_evident(std::slice::from_ref(stuck), wins))
    };
    let gap = match is_misere && !stuck.iter().zip(wins).all(is_seen) {
        true => {
            writing.rests_on.decided("a player's condition holds wherever that player has no move")
        }
        false => String::new(),
    };
    let (fate, stop) =
        (if is_misere { "won" } else { "lost" }, if places.is_empty() { "" } else { "." });
    writing.proof.step(
        "Base case.",
        format!("A player who has no move has {fate}, as the conditions say. {places}{stop} {gap}"),
    );
    for (player, [own, other]) in Player::BOTH.into_iter().zip([wins, [wins[1], wins[0]]]) {
        let (opponent, goal) = (player.opponent(), other.negated());
        if *own != true.into() {
            let every = Step {
                lead: &format!("Where {player}'s condition fails, every move of {player}'s loses."),
                opening: &format!("{}.", suppose(writer, own, false)),
                shows: &format!(
                    "{opponent}'s condition holds after every move of {player}'s from where {player}'s fails"
                ),
                closing: &format!(
                    "After any move {opponent}'s condition holds, so by induction {opponent} wins moving first."
                ),
            };
            writing.step(&every, steps::no_move(writer, player, &own.negated(), &goal));
        }
        if *own == false.into() {
            writing.strategy.paragraph(format!("{player} never has a winning move."));
            continue;
        }
        let cases = plan::cases(theorem, &Duty::winning_as(player, wins));
        let start = match is_misere {
            true => format!("a position where {player} has a move, and wins moving first"),
            false => format!("a position that {player} wins moving first"),
        };
        let end = format!("one that {opponent} loses moving first");
        let with_move = |words| if is_misere { words } else { "" };
        let task = Task {
            player,
            from: due(writer, own, stuck[player as usize].as_ref()),
            subject: &own.clone().and(goal.clone()),
            aim: &|made: &Move| made.after(&goal).swap_remove(0),
            cases,
        };
        let some = Step {
            lead: &format!(
                "Where {player}'s condition holds{}, {player} has a winning move.",
                with_move(" and there is a move")
            ),
            opening: &format!(
                "{}{}.",
                suppose(writer, own, true),
                with_move(", and that there is a move")
            ),
            shows: &format!(
                "some move of {player}'s makes {opponent}'s condition fail from where {player}'s holds"
            ),
            closing: &format!(
                "The move makes {opponent}'s condition fail, so by induction {opponent} loses moving first."
            ),
        };
        let argument = steps::this_move(writer, &task);
        plan::write_for(&mut writing, writer, (&task, argument.as_ref()), &start, &end);
        writing.step(&some, argument);
    }
    writing
}

/// The Grundy value is `value`. The strategy is for reaching a smaller value.
/// Unless it `stands_alone`, the proof follows one that has shown that play ends.
pub(crate) fn of_values(
    writer: &Writer,
    theorem: &Theorem,
    value: &Expr,
    stands_alone: bool,
) -> Writing {
    let (mut writing, rules) = (Writing::default(), writer.checker.rules);
    let (name, duty) = (wanted_value(rules), Duty::to_smaller(value, &fresh_name(rules, "v")));
    let cases: Option<Vec<_>> = plan::cases(theorem, &duty)
        .map(|cases| cases.iter().map(|case| plan::as_named(rules, case)).collect());
    let smaller = Expr::name(&name);
    let (cases, v) = (cases.as_deref(), math(&smaller));
    let earlier = (!stands_alone).then(|| writer.notation.begin_part());
    let (start, end) = (format!("a position of value above {v}"), format!("the value {v}"));
    let value = &simplify(value);
    let named = writer.notation.math(value);
    let parts =
        if rules.splits() { " The value of several parts is the xor of their values." } else { "" };
    let mex = format!(
        "A position's Grundy value is the least natural number that is not the value of any \
         position that a move leads to (the mex).{parts} It is 0 exactly at the P-positions. We \
         show that it is {named}"
    );
    if stands_alone {
        writing.proof.paragraph(format!("{mex}."));
        play_ends(writer, &theorem.measure(), &mut writing);
        let (stuck, is_zero) = (stuck(writer, Player::Left), simplify(&value.clone().equals(0)));
        base_case(writer, stuck.as_ref(), "has the value 0", &is_zero, &mut writing);
    } else {
        writing.proof.step("The values.", format!("{mex}, by the same induction."));
    }
    let opening = writing.proof.blocks.len();
    let differs = |made: &Move| made.value_after(value).differs(value);
    let keeps = Step {
        lead: "No move keeps the value.",
        opening: "",
        shows: &format!("no move leaves the value {named} as it was"),
        closing: "",
    };
    let by_lines = || steps::every_move(writer, Player::Left, &true.into(), value, &differs);
    let by_table = || remainders::every_value(writer, value);
    let is_by_cases = matches!(value.kind, Kind::If(..));
    let argument =
        if is_by_cases { by_table().or_else(by_lines) } else { by_lines().or_else(by_table) };
    writing.step(&keeps, argument);
    let task = Task {
        player: Player::Left,
        from: smaller.clone().less_than(value),
        subject: value,
        aim: &|made: &Move| made.value_after(value).equals(&smaller),
        cases,
    };
    let reaches = Step {
        lead: "Every smaller value is reached.",
        opening: &format!(
            "Let {}.",
            writer.notation.say_all(&[Expr::from(0).at_most(&smaller), task.from.clone()])
        ),
        shows: &format!("some move leads to each value below {named}"),
        closing: &format!("So the least value that no move reaches is {named}."),
    };
    let argument = steps::this_move(writer, &task);
    plan::write_for(&mut writing, writer, (&task, argument.as_ref()), &start, &end);
    let for_wanted = writer.notation.end_wanted(&name);
    if !writing.points_to_proof {
        writing.strategy.append(&for_wanted);
    }
    writing.proof.append(&for_wanted);
    writing.step(&reaches, argument);
    let own = earlier.iter().flat_map(|earlier| writer.notation.end_part(earlier).blocks);
    writing.proof.blocks.splice(opening..opening, own);
    writing
}

/// How to win a lone position of a game whose values are known.
pub(crate) fn strategy_by_values(writer: &Writer, theorem: &Theorem, value: &Expr) -> Document {
    let (duty, mut strategy) = (Duty::to_zero(value), Document::default());
    let cases = (&duty.from, plan::cases(theorem, &duty));
    plan::write(&mut strategy, writer, cases, "a position whose value is not 0", "the value 0");
    strategy
}
