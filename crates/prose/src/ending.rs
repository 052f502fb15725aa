//! That play ends, and where it does.

use grundy_core::Player;
use grundy_expr::{Env, Expr, Range, Value};
use grundy_kernel::conditions::{self, can_move, each_at, is_below, total};
use grundy_kernel::consequences::Choice;
use grundy_kernel::methods::induction::plainly_ends;
use grundy_prove::strategy::{Checker, describe};
use grundy_rules::CompiledGame;

use crate::derive::{Facts, Goal, MAX_UNSAID_LEAVES, derive, normal};
use crate::moves::Move;
use crate::words::{math, position};
use crate::writing::{Writer, Writing};

/// A longer description of the positions with no move is not checked at a glance.
const MAX_STUCK_SIZE: usize = 16;
const MAX_LINES: usize = 40;

/// Says why play ends, which is what makes the induction sound.
pub(crate) fn play_ends(writer: &Writer, measure: &[Expr], writing: &mut Writing) {
    let induction = "so we can argue by induction, and assume the theorem for every position that a move leads to.";
    let each = if writer.checker.rules.splits() { " in each part that it leaves" } else { "" };
    let falls = match measure {
        [] => {
            writing.proof.step("Play ends.", format!("No position has a move, {induction}"));
            return;
        }
        [only] if each.is_empty() => format!("lowers {}, which is never negative", math(only)),
        [only] => format!(
            "leaves parts in each of which {} is smaller, and it is never negative",
            math(only)
        ),
        _ => format!(
            "lowers {}{each} in dictionary order, and these numbers are never negative",
            position(measure)
        ),
    };
    let gap = match is_evident_measure(writer, measure) {
        true => String::new(),
        false => writing.rests_on.decided(&format!("every move {falls}")),
    };
    writing.proof.step(
        "Play ends.",
        format!("Every move {falls}. {gap} That cannot go on for ever, {induction}"),
    );
}

fn is_evident_measure(writer: &Writer, measure: &[Expr]) -> bool {
    let falls = |made: &Move| {
        let in_part = |part: &Vec<Expr>| {
            is_below(&each_at(writer.checker.rules, measure, part), measure, false)
        };
        let claim = Expr::all(made.new.iter().map(in_part));
        let goal = Goal { equations: made.equations.clone(), claim };
        let given = [made.demands.clone(), writer.checker.legal.clone()];
        derive(&given, &[goal], &writer.checker.budget)
            .is_some_and(|it| it.0.leaves() <= MAX_UNSAID_LEAVES)
    };
    let (rules, lines) = (writer.checker.rules, &writer.checker.rules.moves);
    let is_total = measure == [total(conditions::position(rules))];
    is_total && plainly_ends(rules) == Ok(true)
        || lines.len() <= MAX_LINES
            && measure.iter().all(|term| writer.is_evident(&[], &term.clone().at_least(0)))
            && lines.iter().all(|line| {
                Move::of_line(writer, line, false).is_some_and(|all| all.iter().all(falls))
            })
}

/// Where `player` has no move, if a reader can tell that from the rules.
pub(crate) fn stuck(writer: &Writer, player: Player) -> Option<Expr> {
    let is_short = |stuck: &Expr| stuck.size() <= MAX_STUCK_SIZE;
    let described = || Some(writer.plain(&described(writer.checker, player)?, &[]));
    without_least_move(writer, player).filter(is_short).or_else(described).filter(is_short)
}

/// That no line's first choice is legal, if then no other is.
fn without_least_move(writer: &Writer, player: Player) -> Option<Expr> {
    let rules = writer.checker.rules;
    let lines = || rules.moves.iter().enumerate().filter(|(_, line)| line.is_for(player));
    (lines().count() <= MAX_LINES).then_some(())?;
    let legal = [writer.checker.legal.clone()];
    let mut blocked: Vec<Expr> = Vec::new();
    for (rule, line) in lines() {
        let mut choice =
            Choice { rule, values: line.loops.iter().map(|it| Expr::name(&it.name)).collect() };
        for (at, each) in line.loops.iter().enumerate() {
            choice.values[at] = match &each.range {
                Range::Interval(low, _) => choice.fill(rules, low),
                Range::Set(members) => choice.fill(rules, members.first()?),
                Range::Divisors(_) => 1.into(),
                _ => return None,
            };
        }
        let made = Move::chosen(rules, line, &[], &choice.is_legal(rules))?;
        let [demands, _] = crate::steps::goals(writer, &made, &|_| true.into());
        blocked.push(writer.plain(&normal(&demands.claim.negated()), &legal));
    }
    for at in (0..blocked.len()).rev() {
        let own = blocked.remove(at);
        if !Facts::of(&[&blocked[..], &legal].concat()).shows(&own) {
            blocked.insert(at, own);
        }
    }
    let stuck = writer.plain(&Expr::all(blocked), &[]);
    let is_blocked =
        |made: &Move| writer.is_evident(&[stuck.clone(), made.demands.clone()], &false.into());
    let mut moves = lines().map(|(_, line)| Move::of_line(writer, line, false));
    (stuck.size() <= MAX_STUCK_SIZE
        && moves.all(|all| all.is_some_and(|all| all.iter().all(is_blocked))))
    .then_some(stuck)
}

fn described(checker: &Checker, player: Player) -> Option<Expr> {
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
