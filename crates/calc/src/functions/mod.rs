//! The built-in functions, and how their arguments are checked. Each has its name, its help,
//! an example that the tests run, and what it does.

mod classes;
mod forms;
mod infinitesimals;
mod misere;
mod products;
mod sides;
mod temperature;

use std::fmt;

use grundy_core::text::{count, fold_name};
use grundy_core::{Budget, Error, Player, Result};
use grundy_values::{Arena, Dyadic, Value};
use num_bigint::{BigInt, BigUint};

use crate::{Item, Node};

/// A built-in function, with its help.
pub struct Function {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub summary: &'static str,
    /// An expression, and what is shown for it.
    pub example: (&'static str, &'static str),
    pub(crate) apply: fn(&mut Call) -> Result<Item>,
}

/// CGSuite's names, where they differ by more than case and `_`.
const ALIASES: [(&str, &str); 9] = [
    ("misère", "misere"),
    ("miserecanonicalform", "misere"),
    ("canonicalform", "value"),
    ("outcomeclass", "type"),
    ("outcome", "type"),
    ("nimvalue", "grundy"),
    ("reducedcanonicalform", "reduced"),
    ("uptimalexpansion", "uptimal"),
    ("aw", "atomicweight"),
];

/// The built-in functions, in the order that help lists them.
pub fn all() -> impl Iterator<Item = &'static Function> + Clone {
    [
        forms::FUNCTIONS,
        temperature::FUNCTIONS,
        infinitesimals::FUNCTIONS,
        products::FUNCTIONS,
        sides::FUNCTIONS,
        misere::FUNCTIONS,
        classes::FUNCTIONS,
    ]
    .into_iter()
    .flatten()
}

/// The function of that name; case and `_` are ignored.
pub fn find(name: &str) -> Option<&'static Function> {
    let name = fold_name(name);
    let name =
        ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name.as_str(), |pair| pair.1);
    all().find(|function| function.name.chars().filter(|&c| c != '_').eq(name.chars()))
}

/// `left_stop` for `stop` and `Left`: CGSuite also takes the player as an argument.
pub(crate) fn for_player(name: &str, player: &str) -> Option<&'static Function> {
    let is_player = ["left", "right"].iter().any(|it| it.eq_ignore_ascii_case(player));
    find(&format!("{player}{name}")).filter(|_| is_player)
}

/// The function that an operator stands for.
pub(crate) fn named(name: &str) -> &'static Function {
    find(name).expect("every operator's function is in the table")
}

impl Function {
    /// Such as `cool(G, t)`.
    pub fn usage(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    pub(crate) fn check_count(&self, given: usize) -> Result<()> {
        if given == self.parameters.len() {
            return Ok(());
        }
        let wanted = count(self.parameters.len(), "argument");
        Err(Error::bad_input(format!("`{}` takes {wanted}, not {given}", self.name))
            .with_help(format!("write `{}`, as in `{}`", self.usage(), self.example.0)))
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

pub(crate) fn no_integer(node: &Node) -> Error {
    Error::bad_input("this is not an integer")
        .at(node.span)
        .with_help("`^` and `*` are up and star here; `norton_product` takes any game as the count")
}

/// A function's arguments, and the means to work on them.
pub(crate) struct Call<'a> {
    pub(crate) arena: &'a mut Arena,
    pub(crate) budget: &'a Budget,
    pub(crate) values: &'a [Value],
    pub(crate) nodes: &'a [Node],
}

impl Call<'_> {
    /// The first argument.
    fn game(&self) -> Value {
        self.values[0]
    }

    fn unary<T>(&mut self, operation: fn(&mut Arena, Value, &Budget) -> Result<T>) -> Result<T> {
        operation(self.arena, self.values[0], self.budget)
    }

    fn binary(
        &mut self,
        operation: fn(&mut Arena, Value, Value, &Budget) -> Result<Value>,
    ) -> Result<Item> {
        operation(self.arena, self.values[0], self.values[1], self.budget).map(Item::Value)
    }

    /// The error for an argument that is not `what` it must be.
    fn not(&self, index: usize, what: &str) -> Error {
        Error::bad_input(format!("this is not {what}")).at(self.nodes[index].span)
    }

    fn number(&self, index: usize) -> Result<Dyadic> {
        self.arena.as_number(self.values[index]).ok_or_else(|| self.not(index, "a number"))
    }

    fn integer(&self, index: usize) -> Result<BigInt> {
        self.arena.as_integer(self.values[index]).ok_or_else(|| no_integer(&self.nodes[index]))
    }

    fn grundy(&self) -> Result<BigUint> {
        self.arena.as_nimber(self.game()).ok_or_else(|| {
            self.not(0, "equal to a nimber, so it has no Grundy value").with_help(
                "`value(G)` works for every game, and `impartial(G)` makes one impartial",
            )
        })
    }

    fn give_number(&mut self, number: impl Into<Dyadic>) -> Result<Item> {
        Ok(Item::Value(self.arena.number(number)))
    }

    fn give_count(&mut self, count: impl Into<BigInt>) -> Result<Item> {
        self.give_number(count.into())
    }

    fn stop(&mut self, first: Player) -> Result<Item> {
        self.arena.stop(self.game(), first, self.budget).and_then(|stop| self.give_number(stop))
    }

    fn options(&mut self, player: Player) -> Result<Item> {
        self.arena.options(self.game(), player).and_then(|options| self.list(options))
    }

    fn incentives(&mut self, players: &[Player]) -> Result<Item> {
        self.arena.incentives(self.game(), players, self.budget).and_then(|gains| self.list(gains))
    }

    fn tiny(&mut self) -> Result<Value> {
        let threat = self.arena.from_options(&[Value::ZERO], &[-self.game()], self.budget)?;
        self.arena.from_options(&[Value::ZERO], &[threat], self.budget)
    }

    /// Nim arithmetic, on two nimbers or on their two sizes.
    fn nim(
        &mut self,
        operation: fn(&mut Arena, Value, Value, &Budget) -> Result<Value>,
    ) -> Result<Item> {
        let [a, b] = [0, 1].map(|index| self.arena.as_integer(self.values[index])?.to_biguint());
        if let (Some(a), Some(b)) = (a, b) {
            let (a, b) = (self.arena.nimber(a), self.arena.nimber(b));
            let result = operation(self.arena, a, b, self.budget)?;
            return self.give_count(self.arena.as_nimber(result).unwrap_or_default());
        }
        match (0..2).find(|&index| self.arena.as_nimber(self.values[index]).is_none()) {
            Some(index) => Err(self
                .not(index, "a nimber")
                .with_help("give two nimbers, or two integers from 0 up")),
            None => self.binary(operation),
        }
    }

    pub(crate) fn list(&mut self, mut values: Vec<Value>) -> Result<Item> {
        self.arena.sort(&mut values, self.budget)?;
        values.dedup();
        Ok(Item::List(values))
    }
}
