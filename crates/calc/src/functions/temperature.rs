//! Temperature, cooling and heating.

use grundy_values::Arena;

use super::Function;
use crate::Item;

pub(super) static FUNCTIONS: &[Function] = &[
    Function {
        name: "mean",
        parameters: &["G"],
        summary: "What each of many copies of G is worth.",
        example: ("mean({3||2|1})", "9/4"),
        apply: |call| call.unary(Arena::mean).and_then(|mean| call.give_number(mean)),
    },
    Function {
        name: "temperature",
        parameters: &["G"],
        summary: "How urgent a move is; -1/2^k for a number m/2^k.",
        example: ("temperature({3||2|1})", "3/4"),
        apply: |call| call.unary(Arena::temperature).and_then(|heat| call.give_number(heat)),
    },
    Function {
        name: "thermograph",
        parameters: &["G"],
        summary: "The stops of G as the tax on moving rises.",
        example: (
            "thermograph({3|1})",
            "mean 2, temperature 1\nleft wall:  3 at t = 0, 2 at t = 1\nright wall: 1 at t = 0, 2 at t = 1",
        ),
        apply: |call| Ok(Item::Thermograph(call.game(), Box::new(call.unary(Arena::thermograph)?))),
    },
    Function {
        name: "cool",
        parameters: &["G", "t"],
        summary: "G with each move taxed by a number t above -1.",
        example: ("cool({3|-1}, 1)", "{2|0}"),
        apply: |call| call.arena.cool(call.game(), &call.number(1)?, call.budget).map(Item::Value),
    },
    Function {
        name: "freeze",
        parameters: &["G"],
        summary: "G cooled by its own temperature.",
        example: ("freeze({3|-1})", "1*"),
        apply: |call| call.unary(Arena::freeze).map(Item::Value),
    },
    Function {
        name: "heat",
        parameters: &["G", "t"],
        summary: "G with a bonus t for each move, until it is a number.",
        example: ("heat(^, 1)", "{1||0|-2}"),
        apply: |call| call.binary(Arena::heat),
    },
    Function {
        name: "overheat",
        parameters: &["G", "s", "t"],
        summary: "G overheated from s to t: each integer n becomes n copies of s.",
        example: ("overheat(1/2, 1*, 1)", "{1|*}"),
        apply: |call| {
            call.arena
                .overheat(call.game(), call.values[1], call.values[2], call.budget)
                .map(Item::Value)
        },
    },
    Function {
        name: "reduced",
        parameters: &["G"],
        summary: "The simplest game that differs from G by an infinitesimal.",
        example: ("reduced({2^|1*})", "{2|1}"),
        apply: |call| call.unary(Arena::reduced).map(Item::Value),
    },
];
