//! Games of one number whose types or values repeat.

mod drift;
mod period;
mod repeat;
mod table;

pub use period::{Period, least_period};
pub use repeat::Repeat;
pub use table::RepeatingTable;
