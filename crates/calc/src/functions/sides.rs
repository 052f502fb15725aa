//! The sides of loopy games. Here is only what they do to a short game; the rest is in
//! [`loopy`](crate::loopy).

use grundy_values::{Arena, Value};

use super::Function;
use crate::Item;

pub(super) static FUNCTIONS: &[Function] = &[
    Function {
        name: "onside",
        parameters: &["G"],
        summary: "The stopper that G equals if Left wins endless play.",
        example: ("onside(dud)", "on"),
        apply: |call| Ok(Item::Value(call.game())),
    },
    Function {
        name: "offside",
        parameters: &["G"],
        summary: "The stopper that G equals if Right wins endless play.",
        example: ("offside(over + under)", "under"),
        apply: |call| Ok(Item::Value(call.game())),
    },
    Function {
        name: "sided",
        parameters: &["G", "H"],
        summary: "G & H, which has the onside of G and the offside of H.",
        example: ("sided(on, off)", "dud"),
        apply: |call| Err(call.not(0, "a side")),
    },
    Function {
        name: "upsum",
        parameters: &["G", "H"],
        summary: "The onside of G + H.",
        example: ("upsum(over, under)", "over"),
        apply: |call| call.binary(Arena::add),
    },
    Function {
        name: "downsum",
        parameters: &["G", "H"],
        summary: "The offside of G + H.",
        example: ("downsum(on, off)", "off"),
        apply: |call| call.binary(Arena::add),
    },
    Function {
        name: "degree",
        parameters: &["G"],
        summary: "How loopy a stopper is: the onside of G - G.",
        example: ("degree(upon)", "^<on>"),
        apply: |_| Ok(Item::Value(Value::ZERO)),
    },
    Function {
        name: "is_stopper",
        parameters: &["G"],
        summary: "Whether G equals a game in which play by turns must end.",
        example: ("is_stopper(on + off)", "false"),
        apply: |_| Ok(Item::Truth(true)),
    },
];
