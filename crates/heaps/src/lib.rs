//! The Grundy values of take-and-break games, for heaps 0, 1, 2, …
//!
//! ```
//! use grundy_core::Budget;
//! use grundy_heaps::{Code, Heaps};
//!
//! let mut kayles = Heaps::new(Code::new(vec![0, 7, 7]));
//! let period = kayles.find_period(1000, &Budget::default())?.unwrap();
//! assert_eq!((period.preperiod, period.period), (71, 12));
//! assert_eq!(kayles.values()[..6], [0, 1, 2, 3, 1, 4]);
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod code;
mod far;
mod fold;
mod heaps;
mod period;
mod plain;
mod sieve;
mod sparse;
mod vector;

pub use code::Code;
pub use heaps::Heaps;
pub use period::Period;
