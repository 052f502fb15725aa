//! Proofs by induction on the length of play, of who wins and of values.

use grundy_core::Player;
use grundy_core::text::list;
use grundy_document::Document;
use grundy_expr::{Env, Expr, Value};
use grundy_kernel::Theorem;
use grundy_kernel::conditions::can_move;
use grundy_kernel::consequences::Duty;
use grundy_prove::algebra::{Sum, difference, disjuncts, distinct, simplify};
use grundy_prove::strategy::{Checker, describe, fresh_name};
use grundy_rules::CompiledGame;

use crate::plan;
use crate::steps::{self, Argument};
use crate::words::{DECIDED, math, n_position, position, say};

/// Conditions longer than this are named, and not repeated.
const MAX_REPEATED_SIZE: usize = 24;

/// A strategy, and the proof that goes with it.
#[derive(Default)]
pub(crate) struct Writing {
    pub strategy: Document,
    pub proof: Document,
    /// Whether some step rests on the decision procedure.
    pub leans: bool,
    /// Whether the proof has shown the Grundy values on its way.
    pub covers_values: bool,
}

impl Writing {
    pub fn step(&mut self, argument: &Argument, lead: &str, opening: &str, closing: &str) {
        self.leans |= !argument.is_complete();
        argument.write(&mut self.proof, lead, opening, closing);
    }
}

/// Why play ends, which is what makes the induction sound.
pub(crate) fn play_ends(checker: &Checker, measure: &[Expr]) -> String {
    let rules = checker.rules;
    let induction = "so we can argue by induction, and assume the theorem for every position that a move leads to.";
    let [only] = measure else {
        return match measure {
            [] => format!("No position has a move, {induction}"),
            _ => format!(
                "Every move lowers {} in dictionary order, and these numbers are never negative \
                 (the decision procedure checked both). That cannot go on for ever, {induction}",
                position(measure)
            ),
        };
    };
    let parts = rules.moves.iter().flat_map(|line| &line.parts);
    let falls =
        distinct(parts.map(|part| difference(only, &only.substitute_all(&rules.position, part))));
    let is_linear =
        |expr: &Expr| Sum::of(expr).terms.iter().all(|(term, _)| term.as_name().is_some());
    let is_evident = is_linear(only) && falls.iter().all(|fall| fall.size() <= 5);
    let each = if rules.splits() { " in each part that it leaves" } else { "" };
    let how = if is_evident { "" } else { " (the decision procedure checked both)" };
    format!(
        "Every move lowers {}{each}, which is never negative{how}. That cannot go on for ever, {induction}",
        math(only)
    )
}

/// Where `player` has no move, as a short condition.
fn stuck(checker: &Checker, player: Player) -> Option<Expr> {
    let rules = checker.rules;
    let is_stuck = |env: &Env| {
        let value = |name: &String| Some((name.clone(), env.get(name)?.clone()));
        let values: Vec<(String, Value)> =
            rules.parameters.iter().map(|each| value(&each.name)).collect::<Option<_>>()?;
        let at = rules
            .position
            .iter()
            .map(|name| Expr::name(name).evaluate(env).ok())
            .collect::<Option<Vec<_>>>()?;
        let game = CompiledGame::new(rules.bind(&values).ok()?).ok()?;
        Some(game.moves(&at, Some(player), &checker.budget).next().transpose().ok()?.is_none())
    };
    describe(checker, &!can_move(rules, player), &is_stuck)
}

/// The base case: `verdict` is what the rules say of a position with no move,
/// and `agrees` what the theorem does.
fn base_case(checker: &Checker, verdict: &str, agrees: &Expr) -> String {
    let indeed = if agrees.size() <= MAX_REPEATED_SIZE {
        format!("and indeed {}", say(agrees))
    } else {
        "as the theorem says".into()
    };
    match stuck(checker, Player::Left) {
        Some(never) if never == false.into() => "Every position has a move.".to_owned(),
        Some(always) if always == true.into() => {
            format!("No position has a move. So each {verdict}, {indeed}.")
        }
        Some(stuck) => format!(
            "There is no move exactly when {}. Such a position {verdict}, {indeed}.",
            say(&stuck)
        ),
        None if checker.rules.misere => format!(
            "A position with no move {verdict}. The program checked that the theorem agrees."
        ),
        None => format!(
            "A position with no move {verdict}. The theorem agrees, since we will find a move from every position of which it says otherwise."
        ),
    }
}

/// "Suppose that …", for a condition or its opposite.
fn suppose(condition: &Expr, holds: bool) -> String {
    let stated = if holds { condition.clone() } else { condition.negated() };
    let is_short = condition.size() <= MAX_REPEATED_SIZE
        && (holds || condition.conjuncts().iter().all(|part| disjuncts(part).len() == 1));
    match (is_short, holds) {
        (true, _) if stated != true.into() && stated != false.into() => {
            format!("Suppose that {}", say(&stated))
        }
        (_, true) => "Suppose that the condition holds".to_owned(),
        (_, false) => "Suppose that the condition fails".to_owned(),
    }
}

/// The P-positions of an impartial game that does not split are `losing`.
pub(crate) fn of_types(
    checker: &Checker,
    theorem: &Theorem,
    losing: &Expr,
    measure: &[Expr],
) -> Writing {
    let (mut writing, is_misere) = (Writing::default(), checker.rules.misere);
    let duty = Duty::winning(losing);
    let cases = plan::cases(theorem, &duty);
    let start = &format!("an {}", n_position(is_misere));
    plan::write(&mut writing.strategy, checker, cases, start, "a P-position");
    if let Some(mirror) = &theorem.statement().mirror {
        writing.strategy.paragraph(plan::mirror(checker.rules, mirror));
    }

    writing.proof.step("Play ends.", play_ends(checker, measure));
    writing.proof.step(
        "Base case.",
        match is_misere {
            false => {
                base_case(checker, "is a P-position, since the player to move has lost", losing)
            }
            true => base_case(
                checker,
                "is an N-position, since under misère the player to move has won",
                &losing.negated(),
            ),
        },
    );
    writing.step(
        &steps::no_move(checker, Player::Left, losing, losing),
        "Every move from a P-position leads to an N-position.",
        &format!("{}.", suppose(losing, true)),
        "So after any move the condition fails, and by induction the opponent has an N-position. This is therefore a P-position.",
    );
    let with_move = if is_misere { ", and that there is a move" } else { "" };
    let digit = cases.and_then(|cases| steps::leading_digit(losing, cases));
    let argument = steps::this_move(checker, &duty, cases);
    let (lead, closing) = match argument {
        Argument::Decided => (
            "some",
            "Then some move leads to a position where the condition holds. By induction that is a P-position, so this is an N-position.",
        ),
        _ => ("this", "By induction the opponent then has a P-position, so this is an N-position."),
    };
    writing.step(
        &argument,
        &format!(
            "From every {}{} {lead} move leads to a P-position.",
            n_position(is_misere),
            if is_misere { "," } else { "" }
        ),
        format!("{}{with_move}. {}", suppose(losing, false), digit.unwrap_or_default()).trim_end(),
        closing,
    );
    writing
}

/// `wins` says where Left wins moving first, and where Right does.
pub(crate) fn of_partizan_types(checker: &Checker, theorem: &Theorem, wins: [&Expr; 2]) -> Writing {
    let (mut writing, measure) = (Writing::default(), &theorem.measure());
    let conditions = Player::BOTH.into_iter().zip(wins).map(|(player, wins)| match wins {
        _ if *wins == true.into() => format!("{player} always wins moving first."),
        _ if *wins == false.into() => format!("{player} never wins moving first."),
        _ => format!("{player} wins moving first exactly when {}.", say(wins)),
    });
    writing
        .proof
        .paragraph("A position's type says who wins it moving first, so we show:")
        .cases(conditions);
    writing.proof.step("Play ends.", play_ends(checker, measure));
    let fate = if checker.rules.misere { "won" } else { "lost" };
    let stuck = Player::BOTH.map(|player| match stuck(checker, player) {
        Some(stuck) if stuck == true.into() => Some(format!("{player} never has a move")),
        Some(stuck) if stuck != false.into() => {
            Some(format!("{player} has none exactly when {}", say(&stuck)))
        }
        _ => None,
    });
    writing.proof.step(
        "Base case.",
        match stuck {
            [Some(left), Some(right)] => format!(
                "A player who has no move has {fate}. {}, as the conditions say.",
                list(&[left, right], "and")
            ),
            _ => format!("A player who has no move has {fate}, as the conditions say. {DECIDED}"),
        },
    );
    for (player, [own, other]) in Player::BOTH.into_iter().zip([wins, [wins[1], wins[0]]]) {
        let (opponent, goal) = (player.opponent(), other.negated());
        let duty = Duty::winning_as(player, wins);
        if *own != true.into() {
            writing.step(
                &steps::no_move(checker, player, &own.negated(), &goal),
                &format!("Where {player}'s condition fails, every move of {player}'s loses."),
                &format!(
                    "{}. A winning move must leave a position where {opponent}'s condition fails.",
                    suppose(own, false)
                ),
                &format!("After any move, by induction, {opponent} wins moving first."),
            );
        }
        if *own == false.into() {
            writing.strategy.paragraph(format!("{player} never has a winning move."));
            continue;
        }
        let cases = plan::cases(theorem, &duty);
        let (start, end) = (
            match checker.rules.misere {
                true => format!("a position where {player} has a move, and wins moving first"),
                false => format!("a position that {player} wins moving first"),
            },
            format!("one that {opponent} loses moving first"),
        );
        plan::write(&mut writing.strategy, checker, cases, &start, &end);
        writing.step(
            &steps::this_move(checker, &duty, cases),
            &format!("Where {player}'s condition holds{}, {player} has a winning move.", if checker.rules.misere { " and there is a move" } else { "" }),
            &format!("{}{}.", suppose(own, true), if checker.rules.misere { ", and that there is a move" } else { "" }),
            &format!("The move makes {opponent}'s condition fail, so by induction {opponent} loses moving first."),
        );
    }
    writing.proof.step("The types.", "A position is N if both players win moving first, P if neither does, L if only Left does, and R if only Right does. The decision procedure checked that this gives the conditions as they are stated.");
    writing
}

/// The Grundy value is `value`. The strategy is for reaching a smaller value.
/// Unless it `stands_alone`, the proof follows one that has shown that play ends.
pub(crate) fn of_values(
    checker: &Checker,
    theorem: &Theorem,
    value: &Expr,
    stands_alone: bool,
) -> Writing {
    let mut writing = Writing::default();
    let name = fresh_name(checker.rules, "v");
    let (smaller, duty) = (Expr::name(&name), Duty::to_smaller(value, &name));
    let cases = plan::cases(theorem, &duty);
    let start = format!("a position of value above {}", math(&smaller));
    plan::write(
        &mut writing.strategy,
        checker,
        cases,
        &start,
        &format!("the value {}", math(&smaller)),
    );

    let parts = if checker.rules.splits() {
        " The value of several parts is the xor of their values."
    } else {
        ""
    };
    let mex = format!(
        "A position's Grundy value is the least natural number that is not the value of any \
         position that a move leads to (the mex).{parts} It is 0 exactly at the P-positions."
    );
    match stands_alone {
        false => writing.proof.step("The values.", format!("{mex} We use the same induction.")),
        true => writing
            .proof
            .paragraph(mex)
            .step("Play ends.", play_ends(checker, &theorem.measure()))
            .step(
                "Base case.",
                base_case(checker, "has the value 0", &simplify(&value.clone().equals(0))),
            ),
    };
    let named = if value.size() <= MAX_REPEATED_SIZE {
        math(value)
    } else {
        "the formula's value".to_owned()
    };
    let keeps = steps::no_move_keeps(checker, value);
    let closing =
        if keeps.is_complete() { String::new() } else { format!("Every move changes {named}.") };
    writing.step(&keeps, "No move keeps the value.", "", &closing);
    let reaches = steps::this_move(checker, &duty, cases);
    let some =
        if matches!(reaches, Argument::Decided) { " Some move leads to that value." } else { "" };
    writing.step(
        &reaches,
        "Every smaller value is reached.",
        &format!("Let {} be less than {named}.{some}", math(&smaller)),
        &format!("So the least value that no move reaches is {named}."),
    );
    writing
}

/// How to win a lone position of a game whose values are known.
pub(crate) fn strategy_by_values(checker: &Checker, theorem: &Theorem, value: &Expr) -> Document {
    let cases = plan::cases(theorem, &Duty::to_zero(value));
    let mut strategy = Document::default();
    plan::write(&mut strategy, checker, cases, "a position whose value is not 0", "the value 0");
    strategy
}
