//! Tables of remainders, for a condition that depends on nothing else.

use grundy_core::Player;
use grundy_core::text::list;
use grundy_expr::{BigInt, Expr, Kind, Operator};
use grundy_kernel::consequences::Choice;
use grundy_prove::algebra::{distinct, simplify};
use grundy_prove::strategy::{Checker, parts_left};

use crate::words::{bare, position, tuple};

const MAX_ROWS: usize = 10;
const MAX_COLUMNS: usize = 10;
const MAX_IN_CELL: usize = 4;
const MAX_WIDTH: usize = 74;

/// The remainders by constants in `condition`, if it uses no other number.
pub(crate) fn remainders_of(condition: &Expr) -> Option<Vec<Expr>> {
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
    let is_all = gather(condition, &mut found);
    Some(distinct(found)).filter(|found| is_all && (1..=3).contains(&found.len()))
}

/// For each class of positions in `from` and each of `player`'s moves, what the
/// remainders `terms` can become.
pub(crate) fn table(
    checker: &Checker,
    player: Player,
    from: &Expr,
    terms: &[Expr],
) -> Option<Vec<Vec<String>>> {
    let rules = checker.rules;
    let classes = checker.possible(&[checker.legal.clone(), from.clone()], terms, MAX_ROWS)?;
    let mut head = vec![format!("${}$", tuple(terms.iter().map(bare)))];
    let mut rows: Vec<Vec<String>> = classes.iter().map(|class| vec![tuple(class)]).collect();
    for choice in columns(checker, player)? {
        let to = &parts_left(&choice, rules)[0];
        let after = terms.iter().map(|term| term.substitute_all(&rules.position, to));
        let both: Vec<Expr> = terms.iter().cloned().chain(after).collect();
        let given = [checker.legal.clone(), from.clone(), choice.is_legal(rules)];
        let steps = checker.possible(&given, &both, MAX_ROWS * MAX_IN_CELL)?;
        head.push(position(&to.iter().map(simplify).collect::<Vec<_>>()));
        for (class, row) in classes.iter().zip(&mut rows) {
            let reached = steps.iter().filter_map(|step| step.strip_prefix(&class[..]));
            row.push(cell(&reached.collect::<Vec<_>>())?);
        }
    }
    rows.insert(0, head);
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().filter(|&c| c != '$').count() + 2).max()
    };
    let total: usize = (0..rows[0].len()).filter_map(width).sum();
    (total <= MAX_WIDTH && rows.len() > 1).then_some(rows)
}

fn cell(reached: &[&[BigInt]]) -> Option<String> {
    match reached.len() {
        0 => Some("–".to_owned()),
        1..=MAX_IN_CELL => {
            Some(list(&reached.iter().map(|&class| tuple(class)).collect::<Vec<_>>(), "or"))
        }
        _ => None,
    }
}

/// A column for each move, where a line has few; else for the whole line.
fn columns(checker: &Checker, player: Player) -> Option<Vec<Choice>> {
    let mut columns = Vec::new();
    for (rule, line) in
        checker.rules.moves.iter().enumerate().filter(|(_, line)| line.is_for(player))
    {
        let names: Vec<Expr> = line.loops.iter().map(|each| Expr::name(&each.name)).collect();
        let few = (!names.is_empty())
            .then(|| checker.possible(&checker.facts_of(line), &names, 8))
            .flatten();
        match few {
            Some(all) => columns.extend(all.into_iter().map(|values| Choice {
                rule,
                values: values.into_iter().map(Expr::from).collect(),
            })),
            None => columns.push(Choice { rule, values: names }),
        }
    }
    (columns.len() <= MAX_COLUMNS).then_some(columns)
}
