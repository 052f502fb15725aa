//! The games that MCGS has besides the catalogue's. They can be named in a position, but are
//! not listed.

mod sheep;

pub use sheep::ENTRY as SHEEP;

/// The others are rule files: each one's name and text.
pub const FILES: [(&str, &str); 5] = [
    ("cannibal-clobber", include_str!("../../rules/cannibal-clobber.game")),
    ("elephants", include_str!("../../rules/elephants.game")),
    ("fission", include_str!("../../rules/fission.game")),
    ("gen-king-dirt", include_str!("../../rules/gen-king-dirt.game")),
    ("gen-toads", include_str!("../../rules/gen-toads.game")),
];
