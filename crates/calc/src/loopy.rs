//! Values with cycles: their names, and the functions that apply to them.

use std::collections::BTreeSet;

use grundy_core::{Budget, Error, Player, Result};
use grundy_loopy::{Algebra, Loops, Loopy, Name};
use grundy_values::{Arena, Dyadic, Value};

use crate::{Calculator, Function, Item, Node};

/// A variable or a game hides any of these.
pub const LOOPY_NAMES: [(&str, Name); 6] = [
    ("on", Name::On),
    ("off", Name::Off),
    ("over", Name::Over),
    ("under", Name::Under),
    ("upon", Name::Upon),
    ("dud", Name::Dud),
];

/// Lends `work` the forms with cycles that `arena` keeps, beside the arena itself.
pub fn with_loops<T>(arena: &mut Arena, work: impl FnOnce(&mut Loops, &mut Arena) -> T) -> T {
    let kept = arena.loops.take().and_then(|loops| loops.downcast().ok());
    let mut loops: Box<Loops> = kept.unwrap_or_default();
    let result = work(&mut loops, arena);
    arena.loops = Some(loops);
    result
}

/// Lends `work` the operations on those forms.
pub fn with_algebra<T>(
    arena: &mut Arena,
    budget: &Budget,
    work: impl FnOnce(&mut Algebra) -> Result<T>,
) -> Result<T> {
    with_loops(arena, |loops, arena| work(&mut loops.algebra(arena, budget)))
}

/// A value that needs no cycle is an ordinary one, however it was made.
pub(crate) fn item(value: Loopy) -> Item {
    value.as_short().map_or(Item::Loopy(value), Item::Value)
}

impl Calculator<'_> {
    pub(crate) fn algebra<T>(&mut self, work: impl FnOnce(&mut Algebra) -> Result<T>) -> Result<T> {
        with_algebra(self.arena, self.budget, work)
    }

    pub(crate) fn loopy_negative(&mut self, value: Loopy) -> Result<Loopy> {
        match value.as_short() {
            Some(short) => Ok((-short).into()),
            None => self.algebra(|algebra| algebra.negative(value)),
        }
    }

    /// `pow` or `pow_to`, with an `exponent` that has cycles and is written at `node`.
    pub(crate) fn endless_power(
        &mut self,
        function: &Function,
        base: Value,
        exponent: Loopy,
        node: &Node,
    ) -> Result<Item> {
        let power = self.algebra(|algebra| match function.name {
            _ if exponent != algebra.named(Name::On)? => {
                Err(Error::bad_input("this is neither a number nor `on`").at(node.span))
            }
            "pow" => algebra.endless_power(base),
            _ => algebra.endless_power_sum(base),
        });
        power.map(item)
    }

    /// `game` is the first argument that has cycles, and is written at `node`.
    pub(crate) fn apply_to_loopy(
        &mut self,
        function: &Function,
        game: Loopy,
        node: &Node,
    ) -> Result<Item> {
        let name = function.name;
        let is_left = name.starts_with("left") || name == "onside";
        let player = if is_left { Player::Left } else { Player::Right };
        let answer = self.algebra(|algebra| {
            let list = |games: Vec<Loopy>| Item::MixedList(games.into_iter().map(item).collect());
            Ok(match name {
                "value" => item(game),
                "latex" => Item::Latex(Box::new(item(game))),
                "type" => Item::Type(algebra.type_name(game)?),
                "left_stop" | "right_stop" => item(algebra.stop(game, player)?),
                "left_options" | "right_options" => list(algebra.options(game, player)?),
                "followers" => list(followers(algebra, game)?),
                "follower_count" => {
                    let count = followers(algebra, game)?.len();
                    Item::Value(algebra.arena.integer(count as i64))
                }
                "onside" | "offside" => item(algebra.side(game, player)?),
                "degree" => item(algebra.degree(game)?),
                "tiny" => item(algebra.tiny(game)?),
                "miny" => item(algebra.tiny(game).and_then(|tiny| algebra.negative(tiny))?),
                "is_stopper" => Item::Truth(algebra.is_stopper(game)),
                "is_infinitesimal" => {
                    Item::Truth(algebra.nearby_number(game)? == Some(Dyadic::ZERO))
                }
                "is_numberish" => Item::Truth(algebra.nearby_number(game)?.is_some()),
                "is_switch" => {
                    Item::Truth(algebra.is_stopper(game) && algebra.negative(game)? == game)
                }
                "is_number" | "is_integer" | "is_nimber" | "is_number_up_star" | "is_uptimal" => {
                    Item::Truth(false)
                }
                _ => {
                    return Err(Error::bad_input(format!(
                        "`{name}` does not apply to a loopy game, whose play need not end"
                    ))
                    .with_help("`type`, `left_stop`, `onside`, `offside` and `degree` do"));
                }
            })
        });
        match answer {
            Ok(Item::MixedList(games)) => self.list_of(games),
            Err(error) if !error.is_limit() => Err(error.at(node.span)),
            answer => answer,
        }
    }
}

fn followers(algebra: &mut Algebra, stopper: Loopy) -> Result<Vec<Loopy>> {
    let (mut met, mut pending) = (BTreeSet::new(), vec![stopper]);
    while let Some(follower) = pending.pop() {
        if met.insert(follower) {
            for player in Player::BOTH {
                pending.extend(algebra.options(follower, player)?);
            }
        }
    }
    Ok(met.into_iter().collect())
}
