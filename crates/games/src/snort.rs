//! Snort. The players take turns to colour a vertex of a graph, Left blue (`X`) and
//! Right red (`O`). Neighbours may not have different colours. Whoever cannot move loses.
//!
//! `snort(5)` is a path, `snort(3, 4)` a grid, and `snort("X..|.#.")` a picture.

use crate::Entry;
use crate::colouring::{self, Variant};

pub const ENTRY: Entry = Entry {
    name: "snort",
    rules: "Colour a vertex, Left blue and Right red. Neighbours may not have different colours.",
    takes: colouring::TAKES,
    example: "snort(\"a-b-c-d, b-e\")",
    is_impartial: false,
    on_grids: Some(include_str!("../rules/snort.game")),
    constructor: |call| colouring::build(call, Variant::Snort),
};
