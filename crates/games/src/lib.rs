//! Games on boards, strips and graphs. Each is one file, whose first paragraph
//! teaches its rules, and one line in the [`CATALOGUE`].
//!
//! ```
//! use grundy_core::{Player, Span};
//!
//! let clobber = grundy_games::find("Clobber").unwrap();
//! let board = clobber.build(&["XO|OX".into()], Span::default())?;
//! assert_eq!(board.moves(Player::Left)?.len(), 4);
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod call;
mod catalogue;
mod colouring;
mod cram_atlas;
mod cram_order;
mod digraph;
mod domino_counts;
mod domino_slices;
mod graph;
mod grid;
pub mod mcgs;

pub use catalogue::{Entry, find};
pub use digraph::Digraph;
pub use grid::{Bits, Frame, Layout, Symmetry, grow, layout_size, own_first};
pub use grundy_expr::Argument;

/// Declares each game's file, and lists its `ENTRY`.
macro_rules! catalogue {
    ($($visibility:vis $game:ident,)*) => {
        $($visibility mod $game;)*
        pub static CATALOGUE: &[Entry] = &[$($game::ENTRY),*];
    };
}

catalogue! {
    domineering,
    cram,
    clobber,
    nogo,
    amazons,
    konane,
    toads_and_frogs,
    toppling,
    pub chomp,
    pub hackenbush,
    col,
    snort,
    node_kayles,
}
