//! A game's canonical form: who wins it, its options, stops and followers.

use grundy_core::Player;
use grundy_values::Arena;

use super::Function;
use crate::Item;

pub(super) static FUNCTIONS: &[Function] = &[
    Function {
        name: "value",
        parameters: &["G"],
        summary: "The canonical form of G.",
        example: ("value({-1, 0 | 1, *})", "^"),
        apply: |call| Ok(Item::Value(call.game())),
    },
    Function {
        name: "type",
        parameters: &["G"],
        summary: "Who wins: L, R, N (the next player) or P (the previous one); D is a draw.",
        example: ("type(^ + *)", "N"),
        apply: |call| call.unary(Arena::outcome).map(Item::of_outcome),
    },
    Function {
        name: "grundy",
        parameters: &["G"],
        summary: "The Grundy value: n, if G equals *n.",
        example: ("grundy(*5 + *3)", "6"),
        apply: |call| call.give_count(call.grundy()?),
    },
    // The parser makes a node of its own for this, as it needs the rules and not the value.
    Function {
        name: "impartial",
        parameters: &["G"],
        summary: "G with either player's moves open to both, before any simplifying.",
        example: ("impartial({1|0})", "*2"),
        apply: |call| Err(call.not(0, "a position")),
    },
    Function {
        name: "times",
        parameters: &["n", "G"],
        summary: "The sum of n copies of G, or of -G if n is negative.",
        example: ("times(3, {1|0})", "{2|1}"),
        apply: |call| {
            call.arena.times(&call.integer(0)?, call.values[1], call.budget).map(Item::Value)
        },
    },
    Function {
        name: "left_options",
        parameters: &["G"],
        summary: "Left's options in the canonical form.",
        example: ("left_options(^*)", "[0, *]"),
        apply: |call| call.options(Player::Left),
    },
    Function {
        name: "right_options",
        parameters: &["G"],
        summary: "Right's options in the canonical form.",
        example: ("right_options(3/4)", "[1]"),
        apply: |call| call.options(Player::Right),
    },
    Function {
        name: "birthday",
        parameters: &["G"],
        summary: "The day G is born: the height of its canonical form.",
        example: ("birthday(3/4)", "3"),
        apply: |call| call.unary(Arena::birthday).and_then(|day| call.give_count(day)),
    },
    Function {
        name: "left_stop",
        parameters: &["G"],
        summary: "The number that play stops at if Left starts.",
        example: ("left_stop({3||2|1})", "3"),
        apply: |call| call.stop(Player::Left),
    },
    Function {
        name: "right_stop",
        parameters: &["G"],
        summary: "The number that play stops at if Right starts.",
        example: ("right_stop({3||2|1})", "2"),
        apply: |call| call.stop(Player::Right),
    },
    Function {
        name: "incentives",
        parameters: &["G"],
        summary: "What the best moves gain, for either player.",
        example: ("incentives({3||2|1})", "[{1,{2|1}|0}]"),
        apply: |call| call.incentives(&Player::BOTH),
    },
    Function {
        name: "left_incentives",
        parameters: &["G"],
        summary: "The greatest of GL - G.",
        example: ("left_incentives(^)", "[v]"),
        apply: |call| call.incentives(&[Player::Left]),
    },
    Function {
        name: "right_incentives",
        parameters: &["G"],
        summary: "The greatest of G - GR.",
        example: ("right_incentives(^)", "[^*]"),
        apply: |call| call.incentives(&[Player::Right]),
    },
    Function {
        name: "followers",
        parameters: &["G"],
        summary: "G and all that its canonical form leads to.",
        example: ("followers(^)", "[0, *, ^]"),
        apply: |call| call.unary(Arena::followers).and_then(|followers| call.list(followers)),
    },
    Function {
        name: "follower_count",
        parameters: &["G"],
        summary: "How many followers G has.",
        example: ("follower_count(3/4)", "4"),
        apply: |call| call.unary(Arena::follower_count).and_then(|count| call.give_count(count)),
    },
    Function {
        name: "stop_count",
        parameters: &["G"],
        summary: "How many runs of moves lead to a number.",
        example: ("stop_count({3||2|1})", "3"),
        apply: |call| call.unary(Arena::stop_count).and_then(|count| call.give_count(count)),
    },
    Function {
        name: "latex",
        parameters: &["G"],
        summary: "G in LaTeX, for math mode.",
        example: ("latex(1/2v*)", "\\frac{1}{2}{\\downarrow}{\\ast}"),
        apply: |call| Ok(Item::Latex(Box::new(Item::Value(call.game())))),
    },
];
