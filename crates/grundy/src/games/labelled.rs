//! `a{0 | a}` and `{0 | pass}`: braces whose options lead back, played as they are written.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use grundy_core::{Budget, Player, Result, deeper};
use grundy_loopy::label;
use grundy_values::Arena;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::part::{Part, PartMove, PartMoves, Playable};
use crate::position::sum_text;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    /// The braces with this index.
    Braces(usize),
    Sum(Vec<Part>),
}

/// Left's and Right's options in one pair of braces.
type Sides = [Vec<Target>; 2];

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Labelled {
    graph: Arc<Vec<Sides>>,
    at: usize,
    is_made_impartial: bool,
}

impl Hash for Labelled {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.at, &self.graph[self.at]).hash(state);
    }
}

/// A number for each pair of braces, which is the same for those with the same game tree.
/// The numbers are first met in rising order.
fn classes(graph: &[Sides], budget: &Budget) -> Result<Vec<usize>> {
    let (mut classes, mut sums) = (vec![0; graph.len()], FxHashMap::default());
    loop {
        let (mut numbers, mut finer) = (FxHashMap::default(), Vec::new());
        for sides in graph {
            budget.check()?;
            let options = sides.each_ref().map(|side| {
                let codes = side.iter().map(|target| match target {
                    Target::Braces(to) => classes[*to],
                    Target::Sum(parts) => {
                        let next = graph.len() + sums.len();
                        *sums.entry(parts).or_insert(next)
                    }
                });
                codes.collect::<BTreeSet<_>>()
            });
            let next = numbers.len();
            finer.push(*numbers.entry(options).or_insert(next));
        }
        if finer == classes {
            return Ok(classes);
        }
        classes = finer;
    }
}

impl Labelled {
    /// Braces with the same game tree become one. A position is written along every path, so
    /// it would otherwise grow each time that it is read back.
    pub fn part(
        graph: &[Sides],
        at: usize,
        is_made_impartial: bool,
        budget: &Budget,
    ) -> Result<Part> {
        let (classes, mut merged) = (classes(graph, budget)?, Vec::new());
        for (sides, &class) in graph.iter().zip(&classes) {
            if class == merged.len() {
                merged.push(sides.each_ref().map(|side| {
                    let targets = side.iter().map(|target| match target {
                        Target::Braces(to) => Target::Braces(classes[*to]),
                        sum => sum.clone(),
                    });
                    let mut seen = FxHashSet::default();
                    targets.filter(|target| seen.insert(target.clone())).collect()
                }));
            }
        }
        Ok(Part::new(Self { graph: Arc::new(merged), at: classes[at], is_made_impartial }))
    }

    /// `open` has the braces around these, and whether each needs its label.
    fn write(
        &self,
        at: usize,
        open: &mut Vec<(usize, bool)>,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<String> {
        budget.check()?;
        if let Some(depth) = open.iter().position(|&(around, _)| around == at) {
            let is_pass = depth + 1 == open.len();
            open[depth].1 |= !is_pass;
            return Ok(if is_pass { "pass".to_owned() } else { label(depth) });
        }
        open.push((at, false));
        let mut sides = Vec::new();
        for targets in &self.graph[at] {
            let texts = targets.iter().map(|target| match target {
                Target::Braces(to) => deeper(|| self.write(*to, open, arena, budget)),
                Target::Sum(parts) => sum_text(parts, arena, budget),
            });
            sides.push(texts.collect::<Result<Vec<_>>>()?.join(","));
        }
        let name = open.pop().filter(|&(_, is_used)| is_used).map(|_| label(open.len()));
        Ok(format!("{}{{{}}}", name.unwrap_or_default(), sides.join("|")))
    }
}

impl Playable for Labelled {
    fn text(&self, arena: &mut Arena, budget: &Budget) -> Result<String> {
        let text = self.write(self.at, &mut Vec::new(), arena, budget)?;
        Ok(if self.is_made_impartial { format!("impartial({text})") } else { text })
    }

    fn moves(&self, player: Player, arena: &mut Arena, budget: &Budget) -> Result<PartMoves> {
        let movers =
            Player::BOTH.into_iter().filter(|&one| self.is_made_impartial || one == player);
        let targets = movers.flat_map(|mover| &self.graph[self.at][mover as usize]);
        let options = targets.map(|target| match *target {
            Target::Braces(at) => vec![Part::new(Self { at, ..self.clone() })],
            Target::Sum(ref parts) => parts.clone(),
        });
        Ok(PartMove::naming_passes(
            PartMove::each_to(options, arena, budget)?,
            Part::new(self.clone()),
        ))
    }

    fn is_impartial(&self) -> bool {
        self.is_made_impartial
    }

    fn is_written_out(&self) -> bool {
        true
    }

    fn may_be_endless(&self) -> bool {
        true
    }
}
