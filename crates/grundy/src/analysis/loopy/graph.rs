//! All the positions that can follow one part, whoever moves.

use grundy_core::{Budget, Error, Player, Result, text};
use rustc_hash::FxHashMap;

use super::is_loopy;
use crate::analysis::{Analyst, MOST_OPTIONS, check_depth};
use crate::part::Part;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Followers {
    /// In any form with the same game tree, as far as values are not known or ordinary.
    Unvalued,
    /// Just as moves leave them. An endless part is not followed into short ones.
    Played,
}

/// The first node is the part itself.
#[derive(Default)]
pub(super) struct PartGraph {
    pub sums: Vec<Vec<Part>>,
    /// From one part, each player's moves. From any other sum, its parts, as Left's.
    pub edges: Vec<[Vec<u32>; 2]>,
    numbers: FxHashMap<Vec<Part>, u32>,
}

impl PartGraph {
    /// It is a limit if there are more than `most` moves in all.
    pub fn of(root: &Part, which: Followers, most: usize, analyst: &mut Analyst) -> Result<Self> {
        let (mut graph, budget) = (Self::default(), analyst.budget);
        graph.number(vec![root.clone()], budget)?;
        let (mut moves, mut depth, mut depth_end) = (0, 0, 1);
        while let Some(sum) = graph.sums.get(graph.edges.len()).cloned() {
            budget.check()?;
            budget.report(|| format!("listing: {}", text::count(graph.sums.len(), "position")));
            if graph.edges.len() == depth_end {
                (depth, depth_end) = (depth + 1, graph.sums.len());
                check_depth(depth)?;
            }
            let mut edges = [Vec::new(), Vec::new()];
            if let [part] = &sum[..] {
                let is_end = match which {
                    Followers::Unvalued => !is_loopy(part) || analyst.known_value(part).is_some(),
                    Followers::Played => root.may_be_endless() && !part.may_be_endless(),
                };
                for player in Player::BOTH.into_iter().filter(|_| !is_end) {
                    if player == Player::Right && part.is_impartial() {
                        edges[1] = edges[0].clone();
                        break;
                    }
                    let most_here = MOST_OPTIONS.min(most - moves);
                    for option in options(part, player, which, most_here, analyst)? {
                        moves += 1;
                        edges[player as usize].push(graph.number(live(option, analyst)?, budget)?);
                    }
                }
            } else {
                for part in sum {
                    edges[0].push(graph.number(vec![part], budget)?);
                }
            }
            graph.edges.push(edges);
        }
        Ok(graph)
    }

    /// The sets of nodes that lead to one another, each after all that it leads to.
    pub fn components(&self, budget: &Budget) -> Result<Vec<Vec<u32>>> {
        let edges: Vec<_> = self.edges.iter().map(|sides| sides.concat()).collect();
        grundy_loopy::components(&edges, &mut budget.meter())
    }

    /// The node of what a move has left.
    pub fn find(&self, sum: &[Part], analyst: &mut Analyst) -> Result<Option<u32>> {
        Ok(self.numbers.get(&live(sum.to_vec(), analyst)?).copied())
    }

    fn number(&mut self, sum: Vec<Part>, budget: &Budget) -> Result<u32> {
        if let Some(&known) = self.numbers.get(&sum) {
            return Ok(known);
        }
        let number = u32::try_from(self.sums.len())
            .map_err(|_| Error::unsettled("the game has too many positions to number"))?;
        if self.numbers.len() == self.numbers.capacity() {
            budget.ensure_room(self.numbers.len().saturating_mul(8 * size_of::<Vec<Part>>()))?;
        }
        self.numbers.insert(sum.clone(), number);
        self.sums.push(sum);
        Ok(number)
    }
}

fn options(
    part: &Part,
    player: Player,
    which: Followers,
    most: usize,
    Analyst { arena, budget, .. }: &mut Analyst,
) -> Result<Vec<Vec<Part>>> {
    if which == Followers::Unvalued || !part.may_be_endless() {
        return part.all_options(player, most, arena, budget);
    }
    let moves = part.moves(player, arena, budget)?.take(most + 1).map(|made| Ok(made?.to));
    let moves = moves.collect::<Result<Vec<_>>>()?;
    if moves.len() > most {
        Err(Error::unsettled("the game has too many moves"))
    } else {
        Ok(moves)
    }
}

/// Without the parts that have no move, which play could heap up and never return.
fn live(sum: Vec<Part>, Analyst { arena, budget, .. }: &mut Analyst) -> Result<Vec<Part>> {
    if sum.len() < 2 {
        return Ok(sum);
    }
    let mut live = Vec::new();
    for part in sum {
        if !part.is_spent(arena, budget)? {
            live.push(part);
        }
    }
    Ok(live)
}
