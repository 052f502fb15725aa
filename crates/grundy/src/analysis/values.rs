//! The canonical values of positions, in normal play.

use std::ops::ControlFlow;

use grundy_core::{Error, Player, Result};
use grundy_values::Value;
use grundy_walk::{Graph, Labelling, Walk};

use super::{Analyst, MOST_OPTIONS, check_depth};
use crate::part::Part;
use crate::position::sum_text;

/// A nimber above this has too many options to try one by one.
pub(super) const LARGE_NIMBER: u32 = 256;

pub(crate) struct Valued {
    pub value: Value,
    /// If so, the part may be far too large to search.
    pub is_by_theorem: bool,
}

impl From<Value> for Valued {
    fn from(value: Value) -> Self {
        Self { value, is_by_theorem: false }
    }
}

impl Analyst<'_> {
    pub fn value(&mut self, parts: &[Part]) -> Result<Value> {
        let values = self.values(parts)?;
        self.arena.sum(&values, self.budget)
    }

    pub fn values(&mut self, parts: &[Part]) -> Result<Vec<Value>> {
        parts.iter().map(|part| Ok(self.part_value(part)?.value)).collect()
    }

    pub fn part_value(&mut self, part: &Part) -> Result<Valued> {
        self.budget.check()?;
        match part.value(self)? {
            Some(valued) => Ok(valued),
            None => Ok(self.walk_values(part, true)?.into()),
        }
    }

    /// From the moves alone, to the end of play.
    pub fn value_by_definition(&mut self, part: &Part) -> Result<Value> {
        self.walk_values(part, false)
    }

    fn walk_values(&mut self, part: &Part, takes_shortcuts: bool) -> Result<Value> {
        // A shortcut may walk too, so the labels are taken out meanwhile.
        let mut walk = std::mem::take(self.tables.of::<Walk<Vec<Part>, Value>>());
        let (budget, forms) = (self.budget, &mut CanonicalForms { takes_shortcuts });
        let value = walk.label(vec![part.clone()], &mut Followers(self), forms, budget);
        *self.tables.of() = walk;
        value
    }

    pub fn has_large_nimber(&self, value: Value) -> bool {
        self.arena.as_number_up_star(value).is_some_and(|parts| parts.nimber > LARGE_NIMBER.into())
    }

    pub fn has_few_moves(&mut self, part: &Part) -> Result<bool> {
        for player in Player::BOTH {
            if part.options(player, self.arena, self.budget)?.nth(LARGE_NIMBER as usize).is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// From one part, edges lead to each player's options; from any other sum, to its parts.
pub(super) struct Followers<'a, 'b>(pub &'a mut Analyst<'b>);

impl Graph for Followers<'_, '_> {
    type Node = Vec<Part>;
    type Edge = Option<Player>;
    type Edges = std::vec::IntoIter<(Option<Player>, Vec<Part>)>;

    fn edges(&mut self, sum: &Vec<Part>, depth: usize) -> Result<Self::Edges> {
        check_depth(depth)?;
        let mut edges = Vec::new();
        if let [part] = &sum[..] {
            if part.endings().is_some() {
                let text = part.text(self.0.arena, self.0.budget)?;
                return Err(Error::bad_input(format!(
                    "{text} has no value: it ends by a rule of its own, and so cannot be added"
                ))
                .with_help("`solve` tells who wins it"));
            }
            let mut options = Vec::new();
            for player in Player::BOTH {
                if player == Player::Left || !part.is_impartial() {
                    options =
                        part.all_options(player, MOST_OPTIONS, self.0.arena, self.0.budget)?;
                }
                edges.extend(options.iter().map(|option| (Some(player), option.clone())));
            }
        } else {
            edges.extend(sum.iter().map(|part| (None, vec![part.clone()])));
        }
        Ok(edges.into_iter())
    }

    fn next(
        &mut self,
        _: &Vec<Part>,
        edges: &mut Self::Edges,
    ) -> Result<Option<(Self::Edge, Vec<Part>)>> {
        Ok(edges.next())
    }

    fn text(&mut self, sum: &Vec<Part>) -> Result<String> {
        sum_text(sum, self.0.arena, self.0.budget)
    }

    fn cycle(&mut self, line: &[&Vec<Part>]) -> Error {
        let error = grundy_walk::cycle(line, |sum| self.text(sum));
        if error.is_limit() || !line[0].iter().any(|part| part.may_be_endless()) {
            return error;
        }
        Error::bad_input(format!("the game has no ordinary value, since {}", error.message()))
            .with_help("`solve` tells who wins it, alone or in a sum")
    }
}

struct CanonicalForms {
    takes_shortcuts: bool,
}

impl Labelling<Followers<'_, '_>> for CanonicalForms {
    type Label = Value;
    /// The values of Left's options, of Right's, and of a sum's parts.
    type Tally = [Vec<Value>; 3];

    fn shortcut(&mut self, graph: &mut Followers, sum: &Vec<Part>) -> Result<Option<Value>> {
        let ([part], true) = (&sum[..], self.takes_shortcuts) else { return Ok(None) };
        Ok(part.value(graph.0)?.map(|valued| valued.value))
    }

    fn add(
        &mut self,
        tally: &mut Self::Tally,
        mover: Option<Player>,
        to: &Value,
    ) -> ControlFlow<()> {
        tally[mover.map_or(2, |mover| mover as usize)].push(*to);
        ControlFlow::Continue(())
    }

    fn label(
        &mut self,
        graph: &mut Followers,
        sum: &Vec<Part>,
        tally: Self::Tally,
    ) -> Result<Value> {
        let (Analyst { arena, budget, .. }, [left, right, parts]) = (&mut *graph.0, tally);
        if sum.len() == 1 {
            arena.from_options(&left, &right, budget)
        } else {
            arena.sum(&parts, budget)
        }
    }
}
