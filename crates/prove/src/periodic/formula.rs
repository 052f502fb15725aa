//! Short formulas for what a table says.

use grundy_core::Player;
use grundy_expr::Expr;
use grundy_kernel::{Label, RepeatingTable, Solution};
use grundy_rules::Rules;
use num_traits::ToPrimitive;

use crate::guess::{describe_repeat, describe_values};

const LONGEST_WRITTEN: usize = 1 << 17;

/// The same solution, as a formula that the kernel can compare with the table.
pub(crate) fn formula(table: &RepeatingTable, rules: &Rules) -> Option<Solution> {
    let name = &rules.position[0];
    if table.gives_values() {
        let row = row(table, |label| label.value()?.to_i64())?;
        let value = describe_values(&Expr::name(name), 0, &row, table.repeat())?;
        return table
            .positions_to_compare(name, &true.into(), &value)
            .map(|_| Solution::Value(value));
    }
    let fares = |player: Player, wins: bool| {
        condition(table, name, |label| label.outcome().first_wins(player) == wins)
    };
    Some(match rules.is_impartial() {
        true => Solution::Losing(fares(Player::Left, false)?),
        false => {
            Solution::Wins { left: fares(Player::Left, true)?, right: fares(Player::Right, true)? }
        }
    })
}

/// The condition on `name` under which its entry passes `test`.
pub(crate) fn condition(
    table: &RepeatingTable,
    name: &str,
    test: impl Fn(&Label) -> bool,
) -> Option<Expr> {
    let row = row(table, |label| Some(test(label)))?;
    let condition = describe_repeat(&Expr::name(name), 0, &row, table.repeat().least(&row));
    table.positions_to_compare(name, &true.into(), &condition).map(|_| condition)
}

fn row<T>(table: &RepeatingTable, read: impl Fn(&Label) -> Option<T>) -> Option<Vec<Option<T>>> {
    let entries = table.entries.iter().map(|entry| entry.as_ref().and_then(&read));
    (table.entries.len() <= LONGEST_WRITTEN).then(|| entries.collect())
}
