//! Theorems about the starts of a board, by a mirror, a pairing or strategy stealing.

use grundy_core::{Budget, Result};

use super::book::Sought;
use super::trial::Trial;
use crate::{Engine, Request};

pub(super) fn seek(_: &Trial, _: &mut Engine, _: &Request, _: &Budget) -> Result<Sought> {
    Ok(Sought::Unsuited)
}
