//! Sums, comparisons and functions, each sent to the arithmetic of its operands' kind.

use std::cmp::Ordering;

use grundy_core::{Player, Result};
use num_bigint::BigInt;
use num_traits::Signed;

use crate::functions::{Call, no_integer};
use crate::{Calculator, Comparison, Function, Item, Node, loopy, misere};

fn is_misere(item: &Item) -> bool {
    matches!(item, Item::Misere(_))
}

fn is_loopy(item: &Item) -> bool {
    matches!(item, Item::Loopy(_))
}

/// What `read` makes of each of `items`, which are written at `nodes`.
fn each<T>(items: &[Item], nodes: &[Node], read: fn(&Item) -> Result<T>) -> Result<Vec<T>> {
    let read = |(item, node): (&Item, &Node)| read(item).map_err(|error| error.at(node.span));
    items.iter().zip(nodes).map(read).collect()
}

impl Calculator<'_> {
    fn items(&mut self, nodes: &[Node]) -> Result<Vec<Item>> {
        nodes.iter().map(|node| self.item(node)).collect()
    }

    pub(crate) fn negative(&mut self, operand: &Node) -> Result<Item> {
        match self.item(operand)? {
            Item::Misere(_) => Err(misere::no_negative()),
            item => {
                let value = item.loopy().map_err(|error| error.at(operand.span))?;
                self.loopy_negative(value).map(loopy::item)
            }
        }
    }

    pub(crate) fn sum(&mut self, whole: &Node, nodes: &[Node]) -> Result<Item> {
        let terms = self.items(nodes)?;
        if terms.iter().any(is_misere) {
            return self.add_forms(&terms, nodes).and_then(|sum| self.explained(whole, sum));
        }
        if terms.iter().any(is_loopy) {
            let terms = each(&terms, nodes, Item::loopy)?;
            self.explain_loopy_sum(&terms)?;
            let sum = self.algebra(|algebra| algebra.sum(&terms))?;
            return self.explained(whole, loopy::item(sum));
        }
        let terms = each(&terms, nodes, Item::value)?;
        self.explain_sum(&terms)?;
        self.arena.sum(&terms, self.budget).map(Item::Value)
    }

    pub(crate) fn count(&mut self, node: &Node) -> Result<BigInt> {
        let count = self.value(node)?;
        self.arena.as_integer(count).ok_or_else(|| no_integer(node))
    }

    pub(crate) fn multiple(&mut self, count: &BigInt, operand: &Node) -> Result<Item> {
        match self.item(operand)? {
            Item::Misere(_) if count.is_negative() => Err(misere::no_negative()),
            Item::Misere(form) => {
                self.arena.misere.times(count.magnitude(), form, self.budget).map(Item::Misere)
            }
            Item::Loopy(value) => self.algebra(|it| it.times(count, value)).map(loopy::item),
            item => {
                let value = item.value().map_err(|error| error.at(operand.span))?;
                self.arena.times(count, value, self.budget).map(Item::Value)
            }
        }
    }

    pub(crate) fn apply(&mut self, function: &Function, nodes: &[Node]) -> Result<Item> {
        if misere::OF_RULES.contains(&function.name) {
            return self.apply_to_rules(function, &nodes[0]);
        }
        if function.name == "times" {
            return self.count(&nodes[0]).and_then(|count| self.multiple(&count, &nodes[1]));
        }
        let arguments = self.items(nodes)?;
        if let [Item::Misere(form)] = arguments[..] {
            return self.apply_to_form(function, form, &nodes[0]);
        }
        if function.name == "sided" {
            let sides = each(&arguments, nodes, Item::loopy)?;
            return self.algebra(|algebra| algebra.sided(sides[0], sides[1])).map(loopy::item);
        }
        if let Some(at) = arguments.iter().position(is_loopy) {
            return match function.name {
                "upsum" | "downsum" => {
                    let terms = each(&arguments, nodes, Item::loopy)?;
                    let side = if function.name == "upsum" { Player::Left } else { Player::Right };
                    self.algebra(|it| it.side_of_sum(terms[0], terms[1], side)).map(loopy::item)
                }
                "pow" | "pow_to" if at == 1 => {
                    let base = each(&arguments[..1], nodes, Item::value)?[0];
                    self.endless_power(function, base, arguments[1].loopy()?, &nodes[1])
                }
                _ => self.apply_to_loopy(function, arguments[at].loopy()?, &nodes[at]),
            };
        }
        let values = &each(&arguments, nodes, Item::value)?;
        (function.apply)(&mut Call { arena: self.arena, budget: self.budget, values, nodes })
    }

    /// The list of some games, each once, in an order that depends on them alone.
    pub(crate) fn list_of(&mut self, games: Vec<Item>) -> Result<Item> {
        if let Ok(values) = games.iter().map(Item::value).collect() {
            return Call { arena: self.arena, budget: self.budget, values: &[], nodes: &[] }
                .list(values);
        }
        let mut written = Vec::new();
        for game in games {
            self.budget.check()?;
            written.push((game.text(self.arena, self.budget)?, game));
        }
        written.sort_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        written.dedup_by(|(a, _), (b, _)| a == b);
        Ok(Item::MixedList(written.into_iter().map(|(_, game)| game).collect()))
    }

    pub(crate) fn compare(
        &mut self,
        left: &Node,
        comparison: Comparison,
        right: &Node,
    ) -> Result<Item> {
        use Comparison::*;
        let (a, b) = (self.item(left)?, self.item(right)?);
        if is_misere(&a) || is_misere(&b) {
            return misere::compare([(&a, left), (&b, right)], comparison);
        }
        if matches!(comparison, Equal | NotEqual) && a.loopy().is_err() && b.loopy().is_err() {
            return Ok(Item::Truth((a == b) == (comparison == Equal)));
        }
        let a = a.loopy().map_err(|error| error.at(left.span))?;
        let b = b.loopy().map_err(|error| error.at(right.span))?;
        let order = if let (Some(a), Some(b)) = (a.as_short(), b.as_short()) {
            let order = self.arena.compare(a, b, self.budget)?;
            self.explain_order(a, b, order).map(|()| order)?
        } else {
            self.algebra(|algebra| algebra.compare(a, b))?
        };
        Ok(Item::Truth(match comparison {
            Equal => order.is_some_and(Ordering::is_eq),
            NotEqual => order.is_none_or(Ordering::is_ne),
            Less => order.is_some_and(Ordering::is_lt),
            LessOrEqual => order.is_some_and(Ordering::is_le),
            Greater => order.is_some_and(Ordering::is_gt),
            GreaterOrEqual => order.is_some_and(Ordering::is_ge),
            Confused => order.is_none(),
            LessOrConfused => order.is_none_or(Ordering::is_lt),
            GreaterOrConfused => order.is_none_or(Ordering::is_gt),
        }))
    }
}
