//! A move as a proof speaks of it: by the amount that it takes, and with names of their own
//! for the numbers that it leaves.

use grundy_core::text::list;
use grundy_expr::{Expr, Kind, Operator, Range};
use grundy_kernel::conditions::{nim_sum, position};
use grundy_kernel::consequences::{Choice, allowed};
use grundy_prove::algebra::{Sum, difference, distinct, simplify};
use grundy_prove::strategy::parts_left;
use grundy_rules::{MoveRule, Rules};

use crate::derive::{Facts, normal};
use crate::notation::Notation;
use crate::steps::Aim;
use crate::words::capitalised;
use crate::writing::Writer;

/// What follows a name, for each of the parts that a move leaves.
pub(crate) const MARKS: [char; 3] = ['′', '″', '‴'];
/// A set of choices with a name in it is gone through if it is no larger.
const MAX_LISTED: usize = 4;

pub(crate) struct Move<'a> {
    rules: &'a Rules,
    /// What its line leaves, as that is written.
    written: Vec<Vec<Expr>>,
    parts: Vec<Vec<Expr>>,
    /// The same, with a marked name for each number that changes.
    pub new: Vec<Vec<Expr>>,
    /// What each marked name stands for, unless it is freely chosen.
    pub equations: Vec<Expr>,
    /// That it is legal.
    pub demands: Expr,
    /// Those of them that its line spells out.
    conditions: Vec<Expr>,
}

impl<'a> Move<'a> {
    /// The move of `line` that leaves `parts`.
    pub fn chosen(
        rules: &'a Rules,
        line: &MoveRule,
        parts: &[Vec<Expr>],
        demands: &Expr,
    ) -> Option<Self> {
        let (mut new, mut equations) = (Vec::new(), Vec::new());
        for (at, part) in parts.iter().enumerate() {
            let mark = MARKS.get(at)?;
            let name = |(old, number): (&String, &Expr)| {
                let marked = Expr::name(format!("{old}{mark}"));
                if number.as_name() == Some(old) {
                    return number.clone();
                }
                equations.extend((marked != *number).then(|| marked.clone().equals(number)));
                marked
            };
            new.push(rules.position.iter().zip(part).map(name).collect());
        }
        let (written, parts) = (line.parts.clone(), parts.to_vec());
        Some(Self {
            rules,
            written,
            parts,
            new,
            equations,
            demands: normal(demands),
            conditions: Vec::new(),
        })
    }

    pub fn of_choice(rules: &'a Rules, choice: &Choice) -> Option<Self> {
        Self::chosen(rules, choice.line(rules), &parts_left(choice, rules), &choice.is_legal(rules))
    }

    /// That it is legal and meets `aim`, with no marked names.
    pub fn serves(&self, aim: Aim) -> Expr {
        let (marked, numbers): (Vec<String>, Vec<Expr>) =
            self.new.concat().iter().map(Expr::to_string).zip(self.parts.concat()).unzip();
        self.demands.clone().and(aim(self).substitute_all(&marked, &numbers))
    }

    /// All the moves of `line`. Those that lower or raise a number are given `by_amount`, if asked.
    pub fn of_line(writer: &Writer<'a>, line: &MoveRule, by_amount: bool) -> Option<Vec<Self>> {
        let rules = writer.checker.rules;
        writer.has_natural_choices(line).then_some(())?;
        if let [each] = &line.loops[..]
            && let Range::Set(members) = &each.range
            && members.len() <= MAX_LISTED
            && (members.len() == 1
                || is_factor(line, &each.name)
                || members.iter().any(|member| member.as_number().is_none()))
        {
            let fixed = |member: &Expr| {
                let mut fixed = MoveRule { loops: Vec::new(), ..line.clone() };
                let value = std::slice::from_ref(member);
                fixed.exprs_mut().for_each(|it| *it = it.substitute_all(&[&each.name], value));
                Self::of_line(writer, &fixed, by_amount)?.pop()
            };
            return members.iter().map(fixed).collect();
        }
        let (names, values) = renaming(writer, line, by_amount);
        let fill = |expr: &Expr| simplify(&expr.substitute_all(&names, &values));
        let parts: Vec<Vec<Expr>> =
            line.parts.iter().map(|part| part.iter().map(fill).collect()).collect();
        let mut made = Self::chosen(
            rules,
            line,
            &parts,
            &allowed(rules, line).substitute_all(&names, &values),
        )?;
        let ranges =
            line.loops.iter().map(|each| Expr::name(&each.name).within(each.range.clone()));
        let conditions = normal(&fill(&Expr::all(ranges.chain(line.guard.clone()))));
        let known = Facts::of(std::slice::from_ref(&writer.checker.legal));
        let is_news = |it: &&Expr| !known.shows(it);
        made.conditions = distinct(conditions.conjuncts().into_iter().filter(is_news).cloned());
        let renamed =
            |part: &Vec<Expr>| part.iter().map(|it| it.substitute_all(&names, &values)).collect();
        made.written = line.parts.iter().map(renamed).collect();
        Some(vec![made])
    }

    /// `expr`, said of each part that it leaves.
    pub fn after(&self, expr: &Expr) -> Vec<Expr> {
        self.new.iter().map(|part| expr.substitute_all(&self.rules.position, part)).collect()
    }

    /// The xor of `value` over the parts that it leaves.
    pub fn value_after(&self, value: &Expr) -> Expr {
        nim_sum(self.after(value))
    }

    /// What the reader is told of it.
    pub fn said(&self) -> Vec<Expr> {
        [&self.equations[..], &self.conditions].concat()
    }

    /// A sentence that introduces any move of its line.
    pub fn supposed(&self, notation: &Notation) -> String {
        let clause = |word, all: &[Expr]| match all {
            [] => String::new(),
            _ => format!(", {word} {}", notation.say_all(all)),
        };
        match changes(self.rules, &self.written, &self.parts, notation, ["taking", "adding"]) {
            Some(doing) => format!(
                "{}{}{} leaves {}.",
                capitalised(&doing),
                clause("where", &self.conditions),
                if self.conditions.is_empty() { "" } else { "," },
                notation.say_all(&self.equations)
            ),
            None => format!(
                "A move leaves {}{}.",
                notation.leaves(&self.new),
                clause("where", &self.said())
            ),
        }
    }

    /// An order to make it, with what it leaves.
    pub fn ordered(&self, notation: &Notation) -> String {
        let order = order(self.rules, &self.written, &self.parts, notation);
        match &self.equations[..] {
            [] => order,
            equations => format!("{order}, so that {}", notation.say_all(equations)),
        }
    }
}

/// Whether the choice `name` multiplies something other than a numeral.
fn is_factor(line: &MoveRule, name: &str) -> bool {
    let terms = line.parts.iter().flatten().flat_map(|number| Sum::of(number).terms);
    terms.into_iter().any(|(term, _)| {
        matches!(term.kind, Kind::Binary(Operator::Multiply, ..)) && term.mentions(name)
    })
}

/// Whether the line's moves are read off at a glance: one range, and no `if`.
pub(crate) fn is_plain_range(line: &MoveRule) -> bool {
    line.guard.is_none()
        && matches!(&line.loops[..], [each] if matches!(each.range, Range::Interval(..)))
        && line.exprs().all(|expr| expr.size() <= 3)
}

/// New names for a line's choices: a number that is chosen outright is called by its marked
/// name, or else is what an amount leaves.
fn renaming(writer: &Writer, line: &MoveRule, by_amount: bool) -> (Vec<String>, Vec<Expr>) {
    let rules = writer.checker.rules;
    let (mut names, mut values) = (Vec::new(), Vec::new());
    let is_kept = |(old, new): &(&String, &Expr)| new.as_name() == Some(old);
    let numbers = || line.parts.iter().flat_map(|part| rules.position.iter().zip(part));
    let is_only_change = line.parts.len() == 1 && numbers().filter(|it| !is_kept(it)).count() == 1;
    for (at, (old, new)) in numbers().enumerate() {
        let Some(name) = new.as_name().filter(|name| line.loops.iter().any(|it| it.name == *name))
        else {
            continue;
        };
        let (before, amount) = (Expr::name(old), Expr::name(writer.notation.fresh("kjd")));
        let always = |claim: Expr| {
            by_amount && is_only_change && Facts::of(&[allowed(rules, line)]).shows(&claim)
        };
        if let (Some(mark), false) =
            (MARKS.get(at / rules.dimension()), names.iter().any(|it| it == name))
        {
            names.push(name.to_owned());
            values.push(match () {
                () if always(new.clone().less_than(&before)) => before - amount,
                () if always(new.clone().greater_than(&before)) => before + amount,
                () => Expr::name(format!("{old}{mark}")),
            });
        }
    }
    (names, values)
}

/// A move as an order: "take `a − b` from `a`". `written` is what its line leaves.
pub(crate) fn order(
    rules: &Rules,
    written: &[Vec<Expr>],
    parts: &[Vec<Expr>],
    notation: &Notation,
) -> String {
    if parts == [position(rules)] {
        return "pass".to_owned();
    }
    changes(rules, written, parts, notation, ["take", "add"])
        .unwrap_or_else(|| format!("move to {}", notation.leaves(parts)))
}

/// What it takes and adds, if its line is worded so, or if that is shorter.
fn changes(
    rules: &Rules,
    written: &[Vec<Expr>],
    parts: &[Vec<Expr>],
    notation: &Notation,
    [take, add]: [&str; 2],
) -> Option<String> {
    let lines = rules.moves.iter().filter(|line| line.parts == written);
    // An amount that is taken or added must not be negative.
    let always = |claim: Expr| {
        let mut lines = lines.clone().peekable();
        lines.peek().is_some() && lines.all(|line| Facts::of(&[allowed(rules, line)]).shows(&claim))
    };
    let ([written], [part]) = (written, parts) else { return None };
    let mut changes = Vec::new();
    for ((old, written), new) in position(rules).iter().zip(written).zip(part) {
        let of = |word| match rules.dimension() {
            1 => String::new(),
            _ => format!(" {word} {}", notation.math(old)),
        };
        let (fall, rise) = (difference(old, new), difference(new, old));
        let is = |operator| matches!(&written.kind, Kind::Binary(own, from, _) if *own == operator && **from == *old);
        changes.push(match () {
            () if new == old => continue,
            () if is(Operator::Subtract) && *new == 0.into() => {
                format!("{take} all of {}", notation.math(old))
            }
            () if is(Operator::Add)
                || rise.size() < new.size() && always(written.clone().greater_than(old)) =>
            {
                format!("{add} {}{}", notation.math(&rise), of("to"))
            }
            () if is(Operator::Subtract)
                || fall.size() < new.size()
                    && fall.size() <= rise.size()
                    && !matches!(new.kind, Kind::Binary(Operator::Add, ..))
                    && (Facts::default().shows(&fall.clone().at_least(0))
                        || always(written.clone().at_most(old))) =>
            {
                format!("{take} {}{}", notation.math(&fall), of("from"))
            }
            () => return None,
        });
    }
    (!changes.is_empty()).then(|| list(&changes, "and"))
}
