//! The games that come only for the sake of MCGS's test files.

use std::sync::Arc;

use grundy_core::Budget;
use grundy_core::text::fold_name;
use grundy_games::mcgs::{FILES, SHEEP};
use grundy_rulebook::Rulebook;

use crate::family::Family;

pub(super) fn find(name: &str) -> Option<Arc<dyn Family>> {
    // The static web app reads no test files, and is kept small.
    if cfg!(target_family = "wasm") {
        return None;
    }
    let name = fold_name(name);
    if name == fold_name(SHEEP.name) {
        return Some(Arc::new(&SHEEP));
    }
    let (_, text) = FILES.iter().find(|(known, _)| fold_name(known) == name)?;
    // Under a watch of its own, so that the request's limits cannot make it fail.
    Budget::default().watch(|| super::of_rulebook(Rulebook::parse(text, None)?)).ok()
}
