//! Every built-in function: its name, its help, an example that the tests run,
//! and what it does.

use grundy_core::Player;
use grundy_values::{Arena, Dyadic, Value};

use super::Function;
use crate::Item;

/// The built-in functions, in the order that help lists them.
pub static FUNCTIONS: &[Function] = &[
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
        summary: "The nth power of a game {0|H}; n may be a fraction.",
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
    Function {
        name: "ordinal_sum",
        parameters: &["G", "H"],
        summary: "G : H, in which a move in G also removes H.",
        example: ("ordinal_sum(*, 1)", "^*"),
        apply: |call| call.binary(Arena::ordinal_sum),
    },
    Function {
        name: "norton_product",
        parameters: &["G", "U"],
        summary: "G copies of U, for any game G.",
        example: ("norton_product(1/2, ^^)", "{^3*|v*}"),
        apply: |call| call.binary(Arena::norton_product),
    },
    Function {
        name: "conway_product",
        parameters: &["G", "H"],
        summary: "Conway's product; on numbers, the ordinary one.",
        example: ("conway_product(3/2, -1/4)", "-3/8"),
        apply: |call| call.binary(Arena::conway_product),
    },
    Function {
        name: "nim_sum",
        parameters: &["a", "b"],
        summary: "The xor of two integers, or the sum of two nimbers.",
        example: ("nim_sum(5, 3)", "6"),
        apply: |call| call.nim(Arena::add),
    },
    Function {
        name: "nim_product",
        parameters: &["a", "b"],
        summary: "The nim product of two integers or of two nimbers.",
        example: ("nim_product(*4, *4)", "*6"),
        apply: |call| call.nim(Arena::conway_product),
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
    // What these do to a value with cycles is in `loopy.rs`.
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
    // The calculator applies these three to their argument's rules.
    Function {
        name: "misere",
        parameters: &["G"],
        summary: "The misère canonical form of an impartial G, from its rules.",
        example: ("misere(*2 + *2)", "*[3,2]"),
        apply: |call| Err(call.not(0, "a position")),
    },
    Function {
        name: "genus",
        parameters: &["G"],
        summary: "G's Grundy value, and above it the misère ones of G, G + *2, G + *2 + *2, ….",
        example: ("genus(*[[2], 1])", "2^1420"),
        apply: |call| Err(call.not(0, "a position")),
    },
    Function {
        name: "is_tame",
        parameters: &["G"],
        summary: "Whether G's misère form and all its followers have the genus of a game of Nim.",
        example: ("is_tame(*[[2], 0])", "false"),
        apply: |call| Err(call.not(0, "a position")),
    },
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
        summary: "Whether G is its own negative.",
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
