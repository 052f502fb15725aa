//! Col. The players take turns to colour a vertex of a graph, Left blue (`X`) and
//! Right red (`O`). Neighbours may not have the same colour. Whoever cannot move loses.
//!
//! `col("a-b-c-a, c-d=X")` is a triangle with a tail, whose end is blue already.

use crate::Entry;
use crate::colouring::{self, Variant};

pub const ENTRY: Entry = Entry {
    name: "col",
    rules: "Colour a vertex, Left blue and Right red. Neighbours may not have the same colour.",
    takes: colouring::TAKES,
    example: "col(\"a-b-c-a, c-d=X\")",
    is_impartial: false,
    on_grids: Some(include_str!("../rules/col.game")),
    constructor: |call| colouring::build(call, Variant::Col),
};
