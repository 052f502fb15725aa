//! The games that MCGS has besides the catalogue's. They can be named in a position, but are
//! not listed. Their names start with `mcgs-`, so that `sheep` may still be a variable.

mod sheep;

pub use sheep::ENTRY as SHEEP;

/// The others are rule files: each one's name and text.
pub const FILES: [(&str, &str); 5] = [
    ("mcgs-cannibal-clobber", include_str!("../../rules/cannibal-clobber.game")),
    ("mcgs-elephants", include_str!("../../rules/elephants.game")),
    ("mcgs-fission", include_str!("../../rules/fission.game")),
    ("mcgs-gen-king-dirt", include_str!("../../rules/gen-king-dirt.game")),
    ("mcgs-gen-toads", include_str!("../../rules/gen-toads.game")),
];
