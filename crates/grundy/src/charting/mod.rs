//! Working out a chart: which position stands in each cell, and its type or value.

mod by_value;
mod cells;
mod fill;
mod source;

pub(crate) use by_value::{NumbersTest, VALUE};
pub(crate) use cells::{CellValues, Cells, value_text};
pub(crate) use fill::Cell;
pub(crate) use source::{Charted, Source};
