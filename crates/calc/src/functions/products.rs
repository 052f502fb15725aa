//! Sums and products other than the ordinary ones.

use grundy_values::Arena;

use super::Function;

pub(super) static FUNCTIONS: &[Function] = &[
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
];
