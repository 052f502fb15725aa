//! The two steps of an induction over a game: that every move does something, and that the
//! strategy's move does.

use grundy_core::Player;
use grundy_expr::{Comparison, Expr, Function, Kind, Operator};
use grundy_kernel::consequences::{Case, Plan, When};
use grundy_prove::algebra::{disjuncts, distinct};

use crate::derive::{Facts, Goal, normal};
use crate::moves::Move;
use crate::words::capitalised;
use crate::writing::{Argument, Writer};
use crate::{cases, plan, remainders, splits};

/// Past these sizes, an argument line by line is too long to be read.
const MAX_LINES: usize = 12;
const MAX_ALTERNATIVES: usize = 4;
const MAX_CONDITION_SIZE: usize = 70;
const MAX_LETTERS: usize = 7000;

/// What a move is to bring about.
pub(crate) type Aim<'a> = &'a dyn Fn(&Move) -> Expr;

fn readable(groups: Vec<(String, Vec<String>)>) -> Option<Argument> {
    let letters: usize = groups.iter().flat_map(|group| &group.1).map(String::len).sum();
    (letters <= MAX_LETTERS).then_some(Argument { groups, ..Argument::default() })
}

/// Why no move of `player`'s leads from `from` to `to`.
pub(crate) fn no_move(writer: &Writer, player: Player, from: &Expr, to: &Expr) -> Option<Argument> {
    let by_table = || remainders::every_move(writer, player, from, to);
    let is_one_class = normal(from)
        .conjuncts()
        .iter()
        .all(|part| matches!(part.kind, Kind::Compare(Comparison::Equal, ..)));
    let by_lines = || every_move(writer, player, from, to, &|made| made.after(to)[0].negated());
    if is_one_class { by_lines().or_else(by_table) } else { by_table().or_else(by_lines) }
}

/// Why every move of `player`'s from `from` meets `aim`, which speaks of `subject`: that
/// condition, or that value, which must then change.
pub(crate) fn every_move(
    writer: &Writer,
    player: Player,
    from: &Expr,
    subject: &Expr,
    aim: Aim,
) -> Option<Argument> {
    let mut tables = Vec::new();
    let lines = writer.checker.rules.moves.iter().filter(|line| line.is_for(player));
    if lines.clone().count() > MAX_LINES || from.size().max(subject.size()) > MAX_CONDITION_SIZE {
        return None;
    }
    let moves = lines.map(|line| Move::of_line(writer, line, needs_amounts(subject)));
    let moves: Vec<Move> = moves.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect();
    let alternatives = alternatives(from);
    let is_legible = moves.iter().flat_map(Move::said).all(|it| writer.notation.is_legible(&it));
    if alternatives.len() > MAX_ALTERNATIVES || !is_legible {
        return None;
    }
    let (mut groups, mut has_move) = (Vec::new(), false);
    for alternative in &alternatives {
        let alternative = writer.plain(alternative, &[]);
        let opening = match alternatives.len() {
            _ if alternative == false.into() => continue,
            1 => String::new(),
            _ => format!("Say that {}.", writer.notation.say(&alternative)),
        };
        let mut passages = Vec::new();
        for made in &moves {
            let goal = Goal { equations: made.equations.clone(), claim: aim(made) };
            if !subject.is_condition()
                && let Some(table) = splits::changes_value(writer, made, subject)
            {
                tables.push(table);
                continue;
            }
            let found = writer.derive(&[alternative.clone(), made.demands.clone()], &[goal])?;
            if !found.is_vacuous() {
                let told = found.told(writer.notation, None, &made.said());
                passages.push((made.supposed(writer.notation), told));
            }
        }
        has_move |= passages.len() + tables.len() > 0;
        groups.push(match &passages[..] {
            [] if !tables.is_empty() => continue,
            [] => (opening, vec!["There is no move.".to_owned()]),
            [(supposed, told)] if told.len() > 1 => {
                (format!("{opening} {supposed} {}", told[0]), told[1..].to_vec())
            }
            _ => {
                let passage = |(supposed, told): &(String, Vec<String>)| {
                    format!("{supposed} {}", told.join(" "))
                };
                let mut all = distinct(passages.iter().map(passage));
                all.extend(
                    (passages.len() + tables.len() < moves.len())
                        .then(|| "No other move is legal.".to_owned()),
                );
                (opening, all)
            }
        });
    }
    Some(if has_move { Argument { tables, ..readable(groups)? } } else { Argument::of_no_move() })
}

/// The ways in which a condition can hold.
pub(crate) fn alternatives(condition: &Expr) -> Vec<Expr> {
    match &condition.kind {
        Kind::If(test, a, b) => [((**test).clone(), a), (test.negated(), b)]
            .into_iter()
            .flat_map(|(test, branch)| {
                alternatives(branch).into_iter().map(move |it| test.clone().and(it))
            })
            .collect(),
        _ => disjuncts(condition).into_iter().cloned().collect(),
    }
}

/// Whether it is easier to follow by what a move takes than by what it leaves.
fn needs_amounts(subject: &Expr) -> bool {
    let mut needs = false;
    normal(subject).visit(&mut |node| {
        needs |= matches!(
            node.kind,
            Kind::Binary(Operator::Remainder, ..) | Kind::Call(Function::Valuation, _)
        );
    });
    needs
}

/// What a move must do from where.
pub(crate) struct Task<'a> {
    pub player: Player,
    /// Where a move is due.
    pub from: Expr,
    /// The condition or the value of which `aim` speaks.
    pub subject: &'a Expr,
    pub aim: Aim<'a>,
    /// The kernel's strategy for it.
    pub cases: Option<&'a [Case]>,
}

/// Why the strategy's move, or some other, is legal and meets the aim.
pub(crate) fn this_move(writer: &Writer, task: &Task) -> Option<Argument> {
    let planned = task.cases.and_then(|cases| by_cases(writer, task, cases));
    let is_whole = |leaves| {
        leaves == 1
            || writer.checker.rules.dimension() > 1 && Some(leaves) == task.cases.map(<[_]>::len)
    };
    // The strategy's own moves are tried first, in other cases, and then plainer ones.
    let by_fitted = |task: &Task| {
        let (argument, _) = by_cases(writer, task, &cases::fitted(writer, task)?)?;
        Some(Argument { has_own_moves: true, ..argument })
    };
    match planned {
        Some((argument, leaves)) if is_whole(leaves) => Some(argument),
        _ => remainders::some_move(writer, task)
            .or(planned.map(|found| found.0))
            .or_else(|| by_fitted(task))
            .or_else(|| {
                task.cases.and_then(|_| {
                    by_fitted(&Task { cases: None, from: task.from.clone(), ..*task })
                })
            }),
    }
}

/// The goals that `made` is legal, and that it then meets the aim.
pub(crate) fn goals(writer: &Writer, made: &Move, aim: Aim) -> [Goal; 2] {
    let mut demands: Vec<Expr> = distinct(made.demands.conjuncts().into_iter().cloned());
    // Do not say what goes without saying, or follows from the rest.
    for index in (0..demands.len()).rev() {
        let demand = demands.remove(index);
        let others = [&demands[..], std::slice::from_ref(&writer.checker.legal)].concat();
        if !Facts::of(&others).shows(&demand) {
            demands.insert(index, demand);
        }
    }
    [Goal::plain(Expr::all(demands)), Goal { equations: made.equations.clone(), claim: aim(made) }]
}

/// An argument that follows `cases`, and the number of ways that it goes.
fn by_cases(writer: &Writer, task: &Task, cases: &[Case]) -> Option<(Argument, usize)> {
    if Plan::is_by_trial(cases) || task.subject.size() > MAX_CONDITION_SIZE {
        return None;
    }
    let (rules, notation) = (writer.checker.rules, writer.notation);
    let (mut known, mut passages, mut leaves) = (vec![task.from.clone()], Vec::new(), 0);
    for (case, when) in cases.iter().zip(plan::conditions(writer, &task.from, cases)) {
        let made = Move::chosen(
            rules,
            case.choice.line(rules),
            &case.parts,
            &case.choice.is_legal(rules),
        )?;
        let goals = goals(writer, &made, task.aim);
        let (mut given, mut said) = (known.clone(), made.said());
        said.extend(
            when.test
                .iter()
                .flat_map(|test| normal(test).conjuncts().into_iter().cloned().collect::<Vec<_>>()),
        );
        let is_later = !passages.is_empty() && matches!(case.when, When::If(_));
        let mut words = if is_later { "failing that, " } else { "" }.to_owned() + &when.words;
        match (&case.when, when.test) {
            (When::If(_), Some(test)) => {
                known.push(test.negated());
                given.insert(0, test);
            }
            (_, Some(test)) if writer.is_evident(&given, &test) => given.insert(0, test),
            (_, Some(_)) => (words, said) = ("otherwise, ".to_owned(), made.said()),
            (_, None) => {}
        }
        let found = writer.derive(&given, &goals)?;
        leaves += found.leaves();
        let opening = capitalised(&format!("{words}{}.", made.ordered(notation)));
        passages.push((opening, found.told(notation, Some(0), &said)));
    }
    let group = match &passages[..] {
        [] if !writer.is_evident(&known, &false.into()) => return None,
        [] => (String::new(), vec!["There is no such position.".to_owned()]),
        [(opening, told)] if told.len() > 1 => {
            (format!("{opening} {}", told[0]), told[1..].to_vec())
        }
        _ => (
            String::new(),
            passages
                .iter()
                .map(|(opening, told)| format!("{opening} {}", told.join(" ")))
                .collect(),
        ),
    };
    let is_total = cases.last().is_none_or(|last| matches!(last.when, When::Otherwise(_)))
        || writer.is_evident(&known, &false.into());
    Some((readable(vec![group]).filter(|_| is_total)?, leaves))
}
