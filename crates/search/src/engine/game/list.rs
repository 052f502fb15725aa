//! The options of a component, in the game's own type.

use grundy_core::Result;

use crate::Ruleset;

pub struct List<P> {
    /// `None` if the list holds a position that is no option.
    component: Option<P>,
    pub options: Vec<P>,
}

impl<P> List<P> {
    /// Makes the list with this number that of `component`, with no options yet.
    pub fn emptied(lists: &mut Vec<Self>, list: usize, component: Option<P>) -> &mut Vec<P> {
        if lists.len() <= list {
            lists.resize_with(list + 1, || Self { component: None, options: Vec::new() });
        }
        lists[list].component = component;
        lists[list].options.clear();
        &mut lists[list].options
    }

    /// Appends the components of an option.
    #[inline(always)]
    pub fn split(
        &self,
        rules: &impl Ruleset<Position = P>,
        option: usize,
        out: &mut Vec<P>,
    ) -> Result<()> {
        match &self.component {
            Some(component) => rules.components_after(component, &self.options[option], out),
            None => self.split_any(rules, option, out),
        }
    }

    #[inline(never)]
    pub fn split_any(
        &self,
        rules: &impl Ruleset<Position = P>,
        option: usize,
        out: &mut Vec<P>,
    ) -> Result<()> {
        rules.components(&self.options[option], out)
    }
}
