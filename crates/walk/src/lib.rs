//! One walk of the game graph, and many labels.
//!
//! A [`Graph`] says what follows a position, and a [`Labelling`] how its label
//! follows from theirs. The [`Walk`] does the rest: it remembers labels, keeps to the
//! budget, and reports a [`cycle`]. Winners and lengths of whole sums are labelled
//! here, in [`SumSearch`]; values, trees and working are labelled where they are used.
//! Where play may go on for ever, an [`EndlessSearch`] works backwards from the ends.

mod cycle;
mod endless;
mod minimax;
mod retrograde;
mod sums;
mod verdict;
mod walk;

pub use cycle::cycle;
pub use endless::EndlessSearch;
pub use retrograde::{Retrograde, Sequel, Sequels};
pub use sums::{SumSearch, Summands};
pub use verdict::Verdict;
pub use walk::{Graph, Labelling, Walk};
