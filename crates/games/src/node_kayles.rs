//! Node Kayles. The players take turns to choose a vertex of a graph that is not chosen yet,
//! and has no chosen neighbour. Whoever cannot move loses.
//!
//! `node-kayles("a-b-c-a, c-d=X")` is a triangle with a tail, whose end is chosen already.

use crate::Entry;
use crate::colouring::{self, Variant};

pub const ENTRY: Entry = Entry {
    name: "node-kayles",
    rules: "Choose a vertex. No two neighbours may both be chosen.",
    takes: colouring::TAKES,
    example: "node-kayles(\"a-b-c-d-e-a, a-f\")",
    is_impartial: true,
    on_grids: Some(include_str!("../rules/node-kayles.game")),
    constructor: |call| colouring::build(call, Variant::NodeKayles),
};
