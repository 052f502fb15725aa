//! What every move makes of each remainder.

use grundy_core::Player;
use grundy_expr::{Expr, Range};
use grundy_kernel::conditions::position;
use grundy_kernel::consequences::{Choice, allowed};
use grundy_prove::algebra::simplify;
use grundy_prove::strategy::parts_left;
use grundy_rules::{Loop, MoveRule};

use super::{Class, MAX_CHOICE, heading, marked, remainders_of, sized, table};
use crate::derive::{Facts, numeral};
use crate::moves::{Move, order};
use crate::words::tuple;
use crate::writing::{Argument, Writer};

const MAX_COLUMNS: usize = 16;
const MAX_LISTED: usize = 100;

/// What each of `player`'s few moves makes of each class in `from`. None is in `to`.
pub(crate) fn every_move(
    writer: &Writer,
    player: Player,
    from: &Expr,
    to: &Expr,
) -> Option<Argument> {
    let terms = remainders_of(&from.clone().and(to.clone()))?;
    let cell = |class: &Class, made: &Move| {
        let known = Facts::of(&[&class.equations[..], &made.equations].concat());
        let new = class.after(&terms, made)?;
        known.shows(&made.after(to)[0].negated()).then(|| tuple(new.values))
    };
    let rows = rows(writer, player, (&terms, from), &cell)?;
    captioned(&heading(&marked(writer.checker.rules, &terms)), rows, 1)
}

/// What each of the few moves makes of `value`, in each class. None keeps it.
pub(crate) fn every_value(writer: &Writer, value: &Expr) -> Option<Argument> {
    let (terms, always) = (remainders_of(value)?, Expr::from(true));
    let cell = |class: &Class, made: &Move| {
        let new = numeral(&class.after(&terms, made)?.filled(value))?;
        (new != numeral(&class.filled(value))?).then(|| new.to_string())
    };
    let mut rows = rows(writer, Player::Left, (&terms, &always), &cell)?;
    let classes = Class::all(writer, &sized(&terms)?, &always)?;
    let own = classes.iter().map(|class| class.filled(value).to_string());
    for (row, own) in rows.iter_mut().zip(["value".to_owned()].into_iter().chain(own)) {
        row.insert(1, own);
    }
    captioned("the value, and what it is", rows, 2)
}

/// A row for each class of `terms` in `from`, and a column for each move.
fn rows(
    writer: &Writer,
    player: Player,
    (terms, from): (&[Expr], &Expr),
    cell: &dyn Fn(&Class, &Move) -> Option<String>,
) -> Option<Vec<Vec<String>>> {
    let rules = writer.checker.rules;
    let (classes, choices) =
        (Class::all(writer, &sized(terms)?, from)?, few_moves(writer, player)?);
    let moves: Vec<Move> =
        choices.iter().map(|choice| Move::of_choice(rules, choice)).collect::<Option<_>>()?;
    let name = |choice: &Choice| {
        order(rules, &choice.line(rules).parts, &parts_left(choice, rules), writer.notation)
    };
    let mut rows: Vec<Vec<String>> =
        vec![[heading(terms)].into_iter().chain(choices.iter().map(name)).collect()];
    for class in &classes {
        let cell = |made: &Move| {
            let known =
                [&class.equations[..], &made.equations, std::slice::from_ref(&made.demands)];
            let is_illegal = Facts::of(&known.concat()).shows(&false.into());
            if is_illegal { Some("–".to_owned()) } else { cell(class, made) }
        };
        let cells = [Some(tuple(&class.values))].into_iter().chain(moves.iter().map(cell));
        rows.push(cells.collect::<Option<_>>()?);
    }
    Some(rows)
}

/// The table, with shorter heads from the column `first_move` on if it is too wide.
fn captioned(gives: &str, mut rows: Vec<Vec<String>>, first_move: usize) -> Option<Argument> {
    let gives = format!("The table gives {gives}");
    table(format!("{gives} after each move."), rows.clone()).or_else(|| {
        for head in &mut rows[0][first_move..] {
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
