//! Tables of remainders, for a condition or a value that depends on nothing else.

use grundy_core::Player;
use grundy_core::text::list;
use grundy_expr::{Env, Expr, Kind, Operator, Range};
use grundy_kernel::conditions::position;
use grundy_kernel::consequences::{Case, Choice, When, allowed};
use grundy_kernel::points::Points;
use grundy_prove::algebra::{difference, distinct, simplify};
use grundy_prove::strategy::parts_left;
use grundy_rules::{Loop, MoveRule, Rules};

use crate::cases::{samples, wanted};
use crate::derive::{Facts, normal, numeral};
use crate::moves::{Move, order};
use crate::steps::{Task, goals};
use crate::words::{bare, capitalised, tuple};
use crate::writing::{Argument, Table, Writer};

const MAX_CLASSES: i128 = 200;
const MAX_ROWS: usize = 24;
const MAX_COLUMNS: usize = 16;
const MAX_LISTED: usize = 100;
const MAX_WIDTH: usize = 76;
/// Choices up to this are tried for a row.
const MAX_CHOICE: i64 = 24;

/// The remainders by numerals in `subject`, if it uses no other number.
pub(crate) fn remainders_of(subject: &Expr) -> Option<Vec<Expr>> {
    fn gather(expr: &Expr, found: &mut Vec<Expr>) -> bool {
        match &expr.kind {
            Kind::Binary(Operator::Remainder, _, modulus) if modulus.as_number().is_some() => {
                found.push(expr.clone());
                true
            }
            Kind::Name(_) => false,
            _ => expr.children().into_iter().all(|child| gather(child, found)),
        }
    }
    let mut found = Vec::new();
    let is_all = gather(&normal(subject), &mut found);
    Some(distinct(found)).filter(|found| is_all && (1..=4).contains(&found.len()))
}

pub(crate) fn modulus(term: &Expr) -> Option<i128> {
    numeral(term.children().last()?).filter(|modulus| *modulus > 0)
}

/// Values for some terms, as equations.
struct Class {
    values: Vec<Expr>,
    equations: Vec<Expr>,
}

impl Class {
    /// The classes in which `given` may hold, where each term is below its `size`.
    fn all(writer: &Writer, terms: &[(Expr, i128)], given: &Expr) -> Option<Vec<Self>> {
        let count = terms.iter().try_fold(1, |count: i128, term| {
            Some(count * term.1).filter(|&it| it <= MAX_CLASSES)
        })?;
        let class = |mut code: i128| {
            let mut values: Vec<Expr> = Vec::new();
            for (_, size) in terms.iter().rev() {
                values.insert(0, Expr::number(code % size));
                code /= size;
            }
            let equations =
                terms.iter().zip(&values).map(|(term, value)| term.0.clone().equals(value));
            Self { equations: equations.collect(), values }
        };
        let may_hold = |class: &Self| {
            let rest = class.filled(given);
            let known =
                [&class.equations[..], &[rest.clone(), writer.checker.legal.clone()]].concat();
            rest != false.into() && !Facts::of(&known).shows(&false.into())
        };
        Some((0..count).map(class).filter(may_hold).collect::<Vec<_>>())
            .filter(|all| (1..=MAX_ROWS).contains(&all.len()))
    }

    fn filled(&self, expr: &Expr) -> Expr {
        let mut filled = normal(expr);
        filled.rewrite(&mut |node| {
            let known = self.equations.iter().position(|it| it.children()[0] == node);
            *node = known.map_or(node.clone(), |at| self.values[at].clone());
        });
        simplify(&filled)
    }

    /// What each remainder is after `made`, if the class settles that.
    fn after(&self, terms: &[Expr], made: &Move) -> Option<String> {
        let known = Facts::of(&[&self.equations[..], &made.equations].concat());
        let new = |term: &Expr| {
            let values = made.after(term).into_iter().map(|new| {
                (0..modulus(term)?)
                    .find(|&rest| known.shows(&new.clone().equals(Expr::number(rest))))
            });
            values.collect::<Option<Vec<_>>>().filter(|all| all.len() == 1).map(|all| all[0])
        };
        terms.iter().map(new).collect::<Option<Vec<_>>>().map(tuple)
    }
}

fn sized(terms: &[Expr]) -> Option<Vec<(Expr, i128)>> {
    terms.iter().map(|term| Some((term.clone(), modulus(term)?))).collect()
}

fn heading(terms: &[Expr]) -> String {
    format!("${}$", tuple(terms.iter().map(bare)))
}

/// The same remainders, of the position after a move.
fn marked(rules: &Rules, terms: &[Expr]) -> Vec<Expr> {
    let new: Vec<Expr> = rules.position.iter().map(|name| Expr::name(format!("{name}′"))).collect();
    terms.iter().map(|term| term.substitute_all(&rules.position, &new)).collect()
}

fn table(caption: String, rows: Vec<Vec<String>>) -> Option<Argument> {
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().filter(|&c| c != '$').count() + 2).max()
    };
    let total: usize = (0..rows[0].len()).filter_map(width).sum();
    (total <= MAX_WIDTH)
        .then_some(Argument { groups: Vec::new(), tables: vec![Table { caption, rows }] })
}

/// What each of `player`'s few moves makes of each class in `from`. None is in `to`.
pub(crate) fn every_move(
    writer: &Writer,
    player: Player,
    from: &Expr,
    to: &Expr,
) -> Option<Argument> {
    let (rules, terms) = (writer.checker.rules, remainders_of(&from.clone().and(to.clone()))?);
    let (classes, choices) =
        (Class::all(writer, &sized(&terms)?, from)?, few_moves(writer, player)?);
    let moves: Vec<Move> =
        choices.iter().map(|choice| Move::of_choice(rules, choice)).collect::<Option<_>>()?;
    let name = |choice: &Choice| {
        order(rules, &choice.line(rules).parts, &parts_left(choice, rules), writer.notation)
    };
    let mut rows: Vec<Vec<String>> =
        vec![[heading(&terms)].into_iter().chain(choices.iter().map(name)).collect()];
    for class in &classes {
        let cell = |made: &Move| {
            let known = [&class.equations[..], &made.equations].concat();
            let is_illegal = Facts::of(&[&known[..], std::slice::from_ref(&made.demands)].concat())
                .shows(&false.into());
            let fails = || Facts::of(&known).shows(&made.after(to)[0].negated());
            if is_illegal {
                Some("–".to_owned())
            } else {
                class.after(&terms, made).filter(|_| fails())
            }
        };
        let cells = [Some(tuple(&class.values))].into_iter().chain(moves.iter().map(cell));
        rows.push(cells.collect::<Option<_>>()?);
    }
    let gives = format!("The table gives {}", heading(&marked(rules, &terms)));
    table(format!("{gives} after each move."), rows.clone()).or_else(|| {
        for head in &mut rows[0][1..] {
            *head = head.strip_prefix("take ")?.to_owned();
        }
        table(format!("{gives} after taking the amount at the head of each column."), rows)
    })
}

/// Each move, if they can be listed.
fn few_moves(writer: &Writer, player: Player) -> Option<Vec<Choice>> {
    let (rules, mut all) = (writer.checker.rules, Vec::new());
    for (rule, line) in rules.moves.iter().enumerate().filter(|(_, line)| line.is_for(player)) {
        let mut lists = vec![Vec::new()];
        for each in &line.loops {
            let members =
                members(writer, line, each).filter(|it| it.len() * lists.len() <= MAX_LISTED)?;
            let longer = |list: &Vec<Expr>| {
                members
                    .iter()
                    .map(|it| [&list[..], std::slice::from_ref(it)].concat())
                    .collect::<Vec<_>>()
            };
            lists = lists.iter().flat_map(longer).collect();
        }
        let choices = lists.into_iter().map(|values| Choice { rule, values });
        all.extend(choices.filter(|choice| !Facts::of(&[choice.is_legal(rules)]).is_impossible()));
    }
    (1..=MAX_COLUMNS).contains(&all.len()).then_some(all)
}

/// Terms among which is every legal choice: numerals, or what small amounts leave.
fn members(writer: &Writer, line: &MoveRule, each: &Loop) -> Option<Vec<Expr>> {
    if let Range::Set(items) = &each.range {
        return items.iter().map(|it| Some(Expr::number(numeral(&simplify(it))?))).collect();
    }
    writer.has_natural_choices(line).then_some(())?;
    let (rules, choice) = (writer.checker.rules, Expr::name(&each.name));
    let is_allowed = [allowed(rules, line)];
    let bound = |amount: &Expr| {
        let is_within = |most: &i64| {
            writer.is_evident(
                &is_allowed,
                &amount.clone().at_least(0).and(amount.clone().at_most(*most)),
            )
        };
        is_within(&MAX_CHOICE).then(|| [3, 7].into_iter().find(is_within).unwrap_or(MAX_CHOICE))
    };
    let left = |pile: Expr| {
        Some((0..=bound(&(pile.clone() - &choice))?).map(|it| pile.clone() - it).collect())
    };
    bound(&choice)
        .map(|most| (0..=most).map(Expr::from).collect())
        .or_else(|| position(rules).into_iter().find_map(left))
}

/// A move for each class in which one is due, with why it is legal and what it leaves.
pub(crate) fn some_move(writer: &Writer, task: &Task) -> Option<Argument> {
    let (rules, terms) = (writer.checker.rules, remainders_of(task.subject)?);
    // A value that is wanted is below the modulus.
    let wanted = wanted(rules, task);
    let mut keys = sized(&terms)?;
    let largest = keys.iter().map(|key| key.1).max()?;
    let is_small = |name: &Expr| {
        writer.is_evident(
            std::slice::from_ref(&task.from),
            &name.clone().less_than(Expr::number(largest)),
        )
    };
    wanted.iter().all(is_small).then_some(())?;
    keys.extend(wanted.iter().map(|name| (name.clone(), largest)));
    let points = samples(writer, task, 4 * largest as i64 + 8)?;
    let key_terms: Vec<Expr> = keys.iter().map(|key| key.0.clone()).collect();
    let mut rows = vec![vec![
        heading(&key_terms),
        "move".into(),
        "legal, as".into(),
        heading(&marked(rules, &terms)),
    ]];
    let mut reasons = Vec::new();
    for class in Class::all(writer, &keys, &task.from)? {
        let given = [&class.equations[..], &[class.filled(&task.from)]].concat();
        let samples = points.select(&points.satisfying(&Expr::all(given.clone())).ok()?);
        let row = candidates(rules, task, &samples).into_iter().find_map(|choice| {
            let made = Move::of_choice(rules, &choice)?;
            samples.truth(&made.serves(task.aim)).ok().filter(|truth| !truth.contains(&false))?;
            let found = writer
                .derive(&given, &goals(writer, &made, task.aim))
                .filter(|it| it.leaves() == 1)?;
            let legal = found
                .steps
                .iter()
                .filter(|step| step.goal == Some(0))
                .map(|step| step.claim.clone());
            let legal = writer
                .notation
                .say_all(&legal.chain(properties(rules, &choice)).collect::<Vec<_>>());
            let legal = if legal.is_empty() { "always".to_owned() } else { legal };
            let row = vec![
                tuple(&class.values),
                as_written(writer, &choice),
                legal,
                class.after(&terms, &made)?,
            ];
            reasons.extend(found.reasons());
            Some(row)
        });
        rows.push(row?);
    }
    let notes =
        ["a number is at least its remainder".to_owned()].into_iter().chain(distinct(reasons));
    let notes = capitalised(&list(&notes.collect::<Vec<_>>(), "and"));
    let caption = format!("{notes}, so each move in the table can be made.");
    table(caption.clone(), rows.clone()).or_else(|| {
        let new = std::mem::replace(&mut rows[0][3], "new".to_owned());
        let caption = format!("{caption} The last column is {new}.");
        Some(Argument { groups: Vec::new(), tables: vec![Table { caption, rows }] })
    })
}

/// What the rules ask of the numerals in a choice, such as that 3 is prime.
fn properties(rules: &Rules, choice: &Choice) -> Vec<Expr> {
    let mut found = Vec::new();
    if let Some(guard) = &choice.line(rules).guard {
        choice.fill(rules, guard).visit(&mut |node| {
            if matches!(node.kind, Kind::Call(..)) && node.is_condition() {
                let mut plain = node.clone();
                plain.children_mut().into_iter().for_each(|child| *child = simplify(child));
                found.extend((simplify(node) == true.into()).then_some(plain));
            }
        });
    }
    found
}

/// The order for a move, with an amount such as `2^1` left as the rules have it.
fn as_written(writer: &Writer, choice: &Choice) -> String {
    let (rules, line) = (writer.checker.rules, choice.line(writer.checker.rules));
    let order = order(rules, &line.parts, &parts_left(choice, rules), writer.notation);
    let amounts =
        position(rules).into_iter().zip(&line.parts[0]).map(|(old, new)| difference(&old, new));
    let is_power = |amount: &Expr| {
        matches!(amount.kind, Kind::Binary(Operator::Power | Operator::Multiply, ..))
    };
    amounts.filter(is_power).map(|amount| choice.fill(rules, &amount)).fold(
        order,
        |order, amount| {
            let value = simplify(&amount);
            order.replacen(
                &format!("take ${value}$"),
                &format!("take ${value} = {}$", bare(&amount)),
                1,
            )
        },
    )
}

/// Moves by a fixed amount. The strategy's move at the last sample comes first.
fn candidates(rules: &Rules, task: &Task, samples: &Points) -> Vec<Choice> {
    let Some(last) = samples.len().checked_sub(1) else { return Vec::new() };
    let env = samples.env(last);
    let fixed = |rule: usize, values: Vec<Expr>| {
        let away = |pile: Expr| {
            let value = |it: &Expr| {
                Some(simplify(&(pile.clone() + (it.clone() - &pile).evaluate(&env).ok()?)))
            };
            values.iter().map(value).collect::<Option<Vec<_>>>()
        };
        let ways = [values.clone()].into_iter().chain(position(rules).into_iter().filter_map(away));
        ways.map(|values| Choice { rule, values }).collect::<Vec<_>>()
    };
    let mut all =
        planned(task.cases, &env).map_or(Vec::new(), |(rule, values)| fixed(rule, values));
    for (rule, line) in rules.moves.iter().enumerate().filter(|(_, line)| line.is_for(task.player))
    {
        match line.loops.len() {
            0 => all.push(Choice { rule, values: Vec::new() }),
            1 => all.extend((0..=MAX_CHOICE).flat_map(|amount| {
                let left = position(rules)
                    .into_iter()
                    .flat_map(move |pile| [pile.clone() - amount, pile + amount]);
                [amount.into()]
                    .into_iter()
                    .chain(left)
                    .map(move |value| Choice { rule, values: vec![value] })
            })),
            _ => {}
        }
    }
    all
}

/// The line and the choices of the strategy's move at one position.
fn planned(cases: Option<&[Case]>, env: &Env) -> Option<(usize, Vec<Expr>)> {
    let applies = |case: &&Case| match &case.when {
        When::If(test) => test.holds(env) == Ok(true),
        When::ItServes => false,
        When::Otherwise(_) => true,
    };
    let Choice { rule, values } = &cases?.iter().find(applies)?.choice;
    let values = values.iter().map(|value| value.evaluate(env).ok().map(Expr::from));
    Some((*rule, values.collect::<Option<_>>()?))
}
