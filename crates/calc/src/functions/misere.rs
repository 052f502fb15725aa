//! Misère play. The calculator applies these to their argument's rules.

use super::Function;

pub(super) static FUNCTIONS: &[Function] = &[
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
];
