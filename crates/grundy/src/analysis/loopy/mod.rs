//! The values of positions whose play may go on for ever, in normal play.

mod choice;
mod graph;
mod sums;

use grundy_core::{Error, Result};
use grundy_loopy::{Algebra, Link, Loopy};
use grundy_values::Value;
use rustc_hash::FxHashMap;

use super::Analyst;
use crate::engine::{IS_WHOLE, only_for_play};
use crate::part::Part;
use crate::position::sum_text;
use graph::{Followers, PartGraph};

type LoopyValues = FxHashMap<Part, Loopy>;

/// Whether its value, if it has one, is not to be had by the ordinary walk.
fn is_loopy(part: &Part) -> bool {
    part.may_be_endless() && part.endings().is_none()
}

impl Analyst<'_> {
    pub fn algebra<T>(&mut self, work: impl FnOnce(&mut Algebra) -> Result<T>) -> Result<T> {
        if !IS_WHOLE {
            return Err(only_for_play());
        }
        grundy_calc::with_algebra(self.arena, self.budget, work)
    }

    /// The value of any sum, with cycles or without.
    pub fn loopy_value(&mut self, parts: &[Part]) -> Result<Loopy> {
        let (endless, short): (Vec<_>, Vec<_>) = parts.iter().cloned().partition(is_loopy);
        let mut sum = Loopy::from(self.value(&short)?);
        for part in &endless {
            let value = self.endless_value(part)?;
            sum = self.algebra(|it| it.add(sum, value))?;
        }
        Ok(sum)
    }

    fn known_value(&mut self, part: &Part) -> Option<Loopy> {
        self.tables.of::<LoopyValues>().get(part).copied()
    }

    fn endless_value(&mut self, part: &Part) -> Result<Loopy> {
        if let Some(known) = self.known_value(part) {
            return Ok(known);
        }
        let graph = PartGraph::of(part, Followers::Unvalued, usize::MAX, self)?;
        let mut links = vec![Link::Value(Value::ZERO.into()); graph.sums.len()];
        let components = graph.components(self.budget)?;
        for (done, members) in components.iter().enumerate() {
            self.budget.report(|| format!("{}% of the values", 100 * done / components.len()));
            (0..).zip(members).for_each(|(place, &it)| links[it as usize] = Link::Node(place));
            let values = self.component_values(&graph, members, &links)?;
            for (&member, value) in members.iter().zip(values) {
                links[member as usize] = Link::Value(value);
                if let [part] = &graph.sums[member as usize][..] {
                    self.tables.of::<LoopyValues>().insert(part.clone(), value);
                }
            }
        }
        self.endless_value(part)
    }

    /// `links` has the values of all else that the `members` lead to.
    fn component_values(
        &mut self,
        graph: &PartGraph,
        members: &[u32],
        links: &[Link],
    ) -> Result<Vec<Loopy>> {
        let mut positions = Vec::new();
        for &member in members {
            match &graph.sums[member as usize][..] {
                [part] if is_loopy(part) && self.known_value(part).is_none() => {
                    let sides = graph.edges[member as usize].each_ref();
                    positions
                        .push(sides.map(|to| to.iter().map(|&to| links[to as usize]).collect()));
                }
                parts if members.len() == 1 => return Ok(vec![self.loopy_value(parts)?]),
                parts => {
                    let text = sum_text(parts, self.arena, self.budget)?;
                    return Err(Error::unsettled(format!(
                        "no value is known: from {text}, play can heap up ever more parts"
                    )));
                }
            }
        }
        self.algebra(|it| it.from_graph(&positions))
    }
}
