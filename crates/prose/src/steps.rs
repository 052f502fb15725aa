//! The two steps of an induction over a game: that no move reaches some set of
//! positions, and that the strategy's move does.

use grundy_core::Player;
use grundy_core::text::list;
use grundy_document::Document;
use grundy_expr::{Comparison, Expr, Kind, Operator};
use grundy_kernel::consequences::{Aim, Case, Duty, Plan, When};
use grundy_prove::algebra::{disjuncts, distinct, simplify, xor_operands};
use grundy_prove::facts::{as_comparisons, facts};
use grundy_prove::strategy::Checker;
use grundy_rules::MoveRule;

use crate::reasons::Play;
use crate::words::{
    DECIDED, bare, capitalised, leaves, math, order, position, say, say_all, tuple,
};
use crate::{plan, remainders};

/// Past these sizes, an argument line by line is too long to be read.
const MAX_LINES: usize = 8;
const MAX_ALTERNATIVES: usize = 3;
const MAX_CONDITION_SIZE: usize = 70;

/// The middle of a step, between what it assumes and what it concludes.
pub(crate) enum Argument {
    /// One sentence or more for each case.
    Cases(Vec<String>),
    Table {
        caption: String,
        rows: Vec<Vec<String>>,
    },
    /// The text does not show it.
    Decided,
}

impl Argument {
    /// Whether the text alone shows the step.
    pub fn is_complete(&self) -> bool {
        match self {
            Self::Cases(cases) => cases.iter().all(|case| !case.contains("decision procedure")),
            Self::Table { .. } => true,
            Self::Decided => false,
        }
    }

    pub fn write(&self, proof: &mut Document, lead: &str, opening: &str, closing: &str) {
        match self {
            Self::Cases(cases) if cases.len() <= 1 => {
                proof.step(lead, format!("{opening} {} {closing}", cases.concat()))
            }
            Self::Cases(cases) => proof.step(lead, opening).cases(cases).paragraph(closing),
            Self::Table { caption, rows } => proof
                .step(lead, format!("{opening} {caption}"))
                .table(rows.clone())
                .paragraph(closing),
            Self::Decided => proof.step(lead, format!("{opening} {closing} {DECIDED}")),
        };
    }
}

/// Explains each of `player`'s lines by `reason`, if they are few and simple.
fn line_by_line(
    checker: &Checker,
    player: Player,
    from: &Expr,
    reason: &dyn Fn(&Play) -> Option<String>,
) -> Option<Vec<String>> {
    let (mut sentences, mut has_move) = (Vec::new(), false);
    for line in checker.rules.moves.iter().filter(|line| line.is_for(player)) {
        let given = distinct([facts(from), checker.facts_of(line)].concat());
        if checker.follows(&given, &false.into()) {
            sentences.push(format!("There is no move to {}.", leaves(&line.parts)));
            continue;
        }
        let clause = reason(&Play { checker, to: &line.parts[0], given })?;
        sentences.push(format!("{} {clause}.", subject(line)));
        has_move = true;
    }
    Some(if has_move { distinct(sentences) } else { vec!["There is no move.".to_owned()] })
}

fn subject(line: &MoveRule) -> String {
    format!("{} move to {}", if line.loops.is_empty() { "The" } else { "A" }, leaves(&line.parts))
}

fn is_explainable(checker: &Checker, player: Player, subject: &Expr) -> bool {
    let lines: Vec<&MoveRule> =
        checker.rules.moves.iter().filter(|line| line.is_for(player)).collect();
    subject.size() <= MAX_CONDITION_SIZE
        && lines.len() <= MAX_LINES
        && lines.iter().all(|line| line.parts.len() == 1 && checker.has_natural_choices(line))
}

/// Why no move of `player`'s leads from `from` to `to`. The theorem says so.
pub(crate) fn no_move(checker: &Checker, player: Player, from: &Expr, to: &Expr) -> Argument {
    if !is_explainable(checker, player, from) || to.size() > MAX_CONDITION_SIZE {
        return Argument::Decided;
    }
    let by_shape = || {
        let reason = |play: &Play| play.breaks(to);
        (from == to && disjuncts(to).len() == 1)
            .then(|| line_by_line(checker, player, from, &reason))?
            .map(Argument::Cases)
    };
    let by_table = || {
        let terms = remainders::remainders_of(&as_comparisons(&from.clone().and(to.clone())))?;
        let caption = "The table shows what each move makes of the remainders.".to_owned();
        Some(Argument::Table { caption, rows: remainders::table(checker, player, from, &terms)? })
    };
    let by_algebra = || {
        let reason = |play: &Play| {
            play.breaks(to)
                .filter(|_| from == to && disjuncts(to).len() == 1)
                .or_else(|| play.would_need(to))
        };
        let alternatives = disjuncts(from);
        if alternatives.len().max(disjuncts(to).len()) > MAX_ALTERNATIVES {
            return None;
        }
        if let [only] = alternatives[..] {
            return line_by_line(checker, player, only, &reason).map(Argument::Cases);
        }
        let case = |from: &Expr| {
            Some(format!(
                "Suppose that {}. {}",
                say(from),
                line_by_line(checker, player, from, &reason)?.join(" ")
            ))
        };
        alternatives.into_iter().map(case).collect::<Option<_>>().map(Argument::Cases)
    };
    by_shape().or_else(by_table).or_else(by_algebra).unwrap_or(Argument::Decided)
}

/// Why no move keeps `value` as it is. The theorem says so.
pub(crate) fn no_move_keeps(checker: &Checker, value: &Expr) -> Argument {
    let reason = |play: &Play| play.changes(value);
    let by_shape =
        || line_by_line(checker, Player::Left, &true.into(), &reason).map(Argument::Cases);
    is_explainable(checker, Player::Left, value)
        .then(by_shape)
        .flatten()
        .unwrap_or(Argument::Decided)
}

/// Why each case's move is legal and meets the duty's aim.
pub(crate) fn this_move(checker: &Checker, duty: &Duty, cases: Option<&[Case]>) -> Argument {
    let Some(cases) = cases.filter(|cases| !Plan::is_by_trial(cases)) else {
        return Argument::Decided;
    };
    let sentences = cases.iter().enumerate().map(|(index, case)| {
        let rules = checker.rules;
        let given = facts(&Expr::all([duty.from.clone()].into_iter().chain(given(cases, index)).chain([checker.legal.clone()])));
        let parts = case.parts.clone();
        let order = order(rules, &case.choice.line(rules).parts, &parts);
        let opening = capitalised(&plan::with_condition(&case.when, cases.len(), &order));
        let play = Play { checker, to: &parts[0], given };
        match (legality(checker, case), arrival(&play, &duty.aim, &parts)) {
            (Some(legal), Some(arrival)) if order.starts_with("move to") => format!("{opening}{arrival}. The move is legal{legal}."),
            (Some(legal), Some(arrival)) => format!("{opening}. This is legal{legal}, and it leaves {}{arrival}.", leaves(&parts)),
            _ => format!("{opening}. The decision procedure checked that this is legal and does what is needed."),
        }
    });
    Argument::Cases(sentences.collect())
}

/// All that holds when the case at `index` is used, besides the duty's `from`.
fn given(cases: &[Case], index: usize) -> Vec<Expr> {
    let test = |case: &Case| match &case.when {
        When::If(test) | When::Otherwise(Some(test)) => Some(test.clone()),
        _ => None,
    };
    cases[..index]
        .iter()
        .filter_map(test)
        .map(|test| test.negated())
        .chain(test(&cases[index]))
        .collect()
}

/// Each case's move, and why it is legal.
pub(crate) fn legal_moves(checker: &Checker, cases: &[Case]) -> Argument {
    let rules = checker.rules;
    let sentence = |case: &Case| {
        let order = order(rules, &case.choice.line(rules).parts, &case.parts);
        let opening = capitalised(&plan::with_condition(&case.when, cases.len(), &order));
        match legality(checker, case) {
            Some(legal) => format!("{opening}. This is legal{legal}."),
            None => format!("{opening}. The decision procedure checked that this is legal."),
        }
    };
    Argument::Cases(cases.iter().map(sentence).collect())
}

/// ", as `1 ≤ a − b ≤ a`": what the rules ask of the move, which the strategy's
/// check has shown to hold.
fn legality(checker: &Checker, case: &Case) -> Option<String> {
    let domain = facts(&checker.legal);
    let mut demands = facts(&case.choice.is_legal(checker.rules));
    demands.retain(|demand| !domain.contains(demand));
    // Do not say what goes without saying, or follows from the rest.
    for index in (0..demands.len()).rev() {
        let demand = demands.remove(index);
        if !checker.follows(&[&demands[..], &domain].concat(), &demand) {
            demands.insert(index, demand);
        }
    }
    let is_short = demands.iter().map(Expr::size).sum::<usize>() <= 40;
    is_short.then(|| {
        if demands.is_empty() { String::new() } else { format!(", as {}", say_all(&demands)) }
    })
}

/// ", where …": why the position that is left meets the aim.
pub(crate) fn arrival(play: &Play, aim: &Aim, parts: &[Vec<Expr>]) -> Option<String> {
    let rules = play.checker.rules;
    let given = [play.given.clone(), vec![aim.at(rules, parts)]].concat();
    let after = |expr: &Expr| simplify(&expr.substitute_all(&rules.position, play.to));
    let condition = match aim {
        Aim::Reach(condition) => as_comparisons(condition),
        Aim::Twins(_) => return None,
        Aim::Value { value, wanted } => {
            let reached =
                (parts.len() == 1).then(|| after(value)).filter(|reached| reached.size() <= 9)?;
            let same =
                if reached == *wanted { String::new() } else { format!("{} = ", bare(&reached)) };
            return Some(format!(", whose value is ${same}{}$", bare(wanted)));
        }
    };
    if let Kind::Compare(Comparison::Equal, left, right) = &condition.kind
        && after(left) == after(right)
    {
        return Some(match (&left.kind, right.as_number()) {
            (Kind::Binary(Operator::Remainder, number, modulus), Some(rest))
                if play.to.len() == 1 && number.as_name().is_some() =>
            {
                match *rest == 0.into() {
                    true => format!(", a multiple of {}", math(modulus)),
                    false => format!(", whose remainder mod {} is {rest}", math(modulus)),
                }
            }
            (_, Some(_)) if xor_operands(left).len() > 1 => {
                format!(", whose xor is {}", math(right))
            }
            (_, Some(_)) => format!(", where {}", say(&condition)),
            _ if left.as_name().is_some() && right.as_name().is_some() => {
                format!(", where {}", say(&condition))
            }
            _ => format!(", where both sides of {} are {}", math(&condition), math(&after(left))),
        });
    }
    let holds = |alternative: &&Expr| play.checker.follows(&given, &after(alternative));
    let alternative = disjuncts(&condition).into_iter().find(holds).unwrap_or(&condition);
    let reading = after(alternative);
    if *alternative == true.into() {
        return Some(String::new());
    }
    if reading == true.into() {
        return Some(format!(", where {}", say(alternative)));
    }
    if let Some(terms) = remainders::remainders_of(alternative) {
        let new: Vec<Expr> = terms.iter().map(after).collect();
        if let Some(classes) = play.checker.possible(&given, &new, 8) {
            let classes: Vec<String> =
                classes.iter().map(|class| format!("${}$", tuple(class))).collect();
            return Some(format!(
                ", where {} has become {}",
                position(&terms),
                list(&classes, "or")
            ));
        }
    }
    (reading.size() <= 20)
        .then(|| format!(", where the condition holds because {}", say_all(&facts(&reading))))
}

/// For a xor of several terms, why one of the cases must apply.
pub(crate) fn leading_digit(condition: &Expr, cases: &[Case]) -> Option<String> {
    let Kind::Compare(Comparison::Equal, sum, zero) = &condition.kind else { return None };
    let operands = xor_operands(sum);
    let is_tested = |case: &Case| !matches!(case.when, When::ItServes);
    (**zero == 0.into()
        && operands.len() > 2
        && operands.len() == cases.len()
        && cases.iter().all(is_tested))
    .then(|| {
        format!(
            "Look at the highest binary digit that is 1 in {}. One of its terms has a 1 there, and \
             the xor of the others agrees with that term above this digit and has a 0 in it. So \
             some term is larger than the xor of the others.",
            math(sum)
        )
    })
}
