//! Atomic weights, powers of up, and tinies.

use grundy_values::Arena;

use super::Function;
use crate::Item;

pub(super) static FUNCTIONS: &[Function] = &[
    Function {
        name: "atomic_weight",
        parameters: &["G"],
        summary: "How many ups an infinitesimal is worth.",
        example: ("atomic_weight({0|^*})", "2"),
        apply: |call| {
            call.unary(Arena::atomic_weight)?.map(Item::Value).ok_or_else(|| {
                call.not(0, "atomic, so it has no atomic weight").with_help(
                    "all-small games are: those in which both players can move or neither",
                )
            })
        },
    },
    Function {
        name: "companion",
        parameters: &["G"],
        summary: "G with 0 and * exchanged throughout, as far as its outcome allows.",
        example: ("companion(^)", "^*"),
        apply: |call| call.unary(Arena::companion).map(Item::Value),
    },
    Function {
        name: "uptimal",
        parameters: &["G"],
        summary: "G as a sum of a number, powers of up and a nimber.",
        example: ("uptimal({^|*})", "^ + ^<2>"),
        apply: |call| {
            Ok(Item::Uptimal(
                call.game(),
                Box::new(call.unary(Arena::uptimal)?.ok_or_else(|| call.not(0, "an uptimal"))?),
            ))
        },
    },
    Function {
        name: "pow",
        parameters: &["G", "n"],
        summary: "The nth power of a game {0|H}; n may be a fraction, or on.",
        example: ("pow(^, 3)", "^<3>"),
        apply: |call| call.arena.power(call.game(), &call.number(1)?, call.budget).map(Item::Value),
    },
    Function {
        name: "pow_to",
        parameters: &["G", "n"],
        summary: "The sum of the first n powers of a game {0|H}; for any game, G : (n - 1).",
        example: ("pow_to(^, 3)", "^[3]"),
        apply: |call| {
            call.arena.power_sum(call.game(), &call.number(1)?, call.budget).map(Item::Value)
        },
    },
    Function {
        name: "tiny",
        parameters: &["G"],
        summary: "The game {0||0|-G}.",
        example: ("tiny(2) < ^<5>", "true"),
        apply: |call| call.tiny().map(Item::Value),
    },
    Function {
        name: "miny",
        parameters: &["G"],
        summary: "The game {G|0||0}.",
        example: ("miny(2) + tiny(2)", "0"),
        apply: |call| Ok(Item::Value(-call.tiny()?)),
    },
];
