//! What the patterns alone tell of a game. All of it is proved, and none is guessed.

mod letters;
mod symmetry;
mod termination;

pub use letters::{Coding, Relettering, fates};
pub use symmetry::{Exchange, Symmetries, has_moves_in_common, is_shiftable, placements};
pub use termination::always_ends;
