//! `a{0 | a}` and `{0 | pass}`: braces whose options lead back, played as they are written.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use grundy_core::{Budget, Player, Result, deeper};
use grundy_values::Arena;

use crate::part::{Part, PartMove, PartMoves, Playable};
use crate::position::sum_text;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    /// The braces with this index.
    Braces(usize),
    Sum(Vec<Part>),
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Labelled {
    /// Left's and Right's options in each pair of braces.
    pub graph: Arc<Vec<[Vec<Target>; 2]>>,
    pub at: usize,
    pub is_made_impartial: bool,
}

impl Hash for Labelled {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.at, &self.graph[self.at]).hash(state);
    }
}

/// `v` is down, so the letters stop short of it.
fn label(depth: usize) -> String {
    let letter = char::from(b'a' + (depth % 6) as u8);
    if depth < 6 { letter.to_string() } else { format!("{letter}{}", depth / 6) }
}

impl Labelled {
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
        PartMove::each_to(options, arena, budget)
    }

    fn is_impartial(&self) -> bool {
        self.is_made_impartial
    }

    fn may_be_endless(&self) -> bool {
        true
    }
}
