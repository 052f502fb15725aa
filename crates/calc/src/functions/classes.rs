//! Whether a game is of some class.

use grundy_values::{Arena, Dyadic};

use super::Function;
use crate::Item;

pub(super) static FUNCTIONS: &[Function] = &[
    Function {
        name: "is_number",
        parameters: &["G"],
        summary: "Whether G is a number.",
        example: ("is_number({0|1})", "true"),
        apply: |call| Ok(Item::Truth(call.arena.is_number(call.game()))),
    },
    Function {
        name: "is_integer",
        parameters: &["G"],
        summary: "Whether G is an integer.",
        example: ("is_integer({1|})", "true"),
        apply: |call| Ok(Item::Truth(call.arena.as_integer(call.game()).is_some())),
    },
    Function {
        name: "is_nimber",
        parameters: &["G"],
        summary: "Whether G is a nimber.",
        example: ("is_nimber({0|0})", "true"),
        apply: |call| Ok(Item::Truth(call.arena.as_nimber(call.game()).is_some())),
    },
    Function {
        name: "is_number_up_star",
        parameters: &["G"],
        summary: "Whether G is a number plus ups plus a nimber.",
        example: ("is_number_up_star({1|1*})", "true"),
        apply: |call| Ok(Item::Truth(call.arena.as_number_up_star(call.game()).is_some())),
    },
    Function {
        name: "is_uptimal",
        parameters: &["G"],
        summary: "Whether G is a number plus powers of up plus a nimber.",
        example: ("is_uptimal(^<2> + ^<4>)", "true"),
        apply: |call| Ok(Item::Truth(call.unary(Arena::uptimal)?.is_some())),
    },
    Function {
        name: "is_switch",
        parameters: &["G"],
        summary: "Whether G is its own negative; a loopy G must be a stopper too.",
        example: ("is_switch({1|-1})", "true"),
        apply: |call| Ok(Item::Truth(call.game() == -call.game())),
    },
    Function {
        name: "is_numberish",
        parameters: &["G"],
        summary: "Whether G differs from a number by an infinitesimal.",
        example: ("is_numberish(1Tiny(2))", "true"),
        apply: |call| Ok(Item::Truth(call.unary(Arena::nearby_number)?.is_some())),
    },
    Function {
        name: "is_infinitesimal",
        parameters: &["G"],
        summary: "Whether both stops of G are 0.",
        example: ("is_infinitesimal(Tiny(2))", "true"),
        apply: |call| Ok(Item::Truth(call.unary(Arena::nearby_number)? == Some(Dyadic::ZERO))),
    },
    Function {
        name: "is_all_small",
        parameters: &["G"],
        summary: "Whether both players can move whenever one can.",
        example: ("is_all_small(^*)", "true"),
        apply: |call| Ok(Item::Truth(call.unary(Arena::is_all_small)?)),
    },
    Function {
        name: "is_atomic",
        parameters: &["G"],
        summary: "Whether G has an atomic weight.",
        example: ("is_atomic(Tiny(2))", "true"),
        apply: |call| Ok(Item::Truth(call.unary(Arena::atomic_weight)?.is_some())),
    },
    Function {
        name: "is_even",
        parameters: &["G"],
        summary: "Whether every run of moves to 0 has even length.",
        example: ("is_even(1*)", "true"),
        apply: |call| Ok(Item::Truth(call.unary(Arena::parity)? == Some(false))),
    },
    Function {
        name: "is_odd",
        parameters: &["G"],
        summary: "Whether every run of moves to 0 has odd length.",
        example: ("is_odd({2|0})", "true"),
        apply: |call| Ok(Item::Truth(call.unary(Arena::parity)? == Some(true))),
    },
    Function {
        name: "is_even_tempered",
        parameters: &["G"],
        summary: "Whether every run of moves to a number has even length.",
        example: ("is_even_tempered({1*|*})", "true"),
        apply: |call| Ok(Item::Truth(call.unary(Arena::temper)? == Some(false))),
    },
    Function {
        name: "is_odd_tempered",
        parameters: &["G"],
        summary: "Whether every run of moves to a number has odd length.",
        example: ("is_odd_tempered({1|0})", "true"),
        apply: |call| Ok(Item::Truth(call.unary(Arena::temper)? == Some(true))),
    },
];
