//! A position as text that reads back.

use grundy_core::{Budget, Result, deeper};
use grundy_values::Arena;

use super::{Position, groups, numbers_of};
use crate::part::Part;

impl Position {
    pub fn text(&self, arena: &mut Arena, budget: &Budget) -> Result<String> {
        sum_text(&self.parts, arena, budget)
    }
}

pub(crate) fn sum_text(parts: &[Part], arena: &mut Arena, budget: &Budget) -> Result<String> {
    let mut text = String::new();
    for group in groups(parts) {
        let term = deeper(|| group_text(group, arena, budget))?;
        match term.strip_prefix('-') {
            _ if text.is_empty() => text = term,
            Some(unsigned) if group[0].is_negated() => text += &format!(" - {unsigned}"),
            _ => text += &format!(" + {term}"),
        }
    }
    Ok(if text.is_empty() { "0".to_owned() } else { text })
}

pub(super) fn group_text(group: &[Part], arena: &mut Arena, budget: &Budget) -> Result<String> {
    match group[0].numbered() {
        Some(first) => Ok(first.text_at(&numbers_of(group))),
        None => group[0].text(arena, budget),
    }
}
