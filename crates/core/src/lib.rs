//! What every other crate of grundy shares: the two players, the four types
//! of position, errors that point at text, and the budget that bounds work.

mod budget;
mod checkpoint;
mod clock;
mod drafts;
pub mod effort;
mod error;
pub mod files;
mod instructions;
mod outcome;
mod stack;
pub mod text;
mod writing;

pub use budget::{Budget, DEFAULT_MEMORY, Meter, Progress};
pub use checkpoint::Checkpoint;
pub use error::{Error, ErrorKind, Place, Result, Span};
pub use instructions::fast;
pub use outcome::{Outcome, Player};
pub use stack::deeper;
pub use writing::Leftover;
