//! All that follows a position by the interpreter, and its results by their definitions.

use std::collections::HashMap;

use grundy_core::{Budget, Player};
use grundy_rulebook::{Game, State};
use grundy_values::{Arena, Value};
use grundy_walk::Verdict;

const MOST_POSITIONS: usize = 1500;

/// A verdict, and for a win or a loss, the length.
pub type Timed = (Verdict, Option<u32>);

pub struct Graph {
    /// The first is the start.
    pub states: Vec<State>,
    /// For each position and player.
    pub options: Vec<[Vec<usize>; 2]>,
    endings: Vec<[Option<Verdict>; 2]>,
}

impl Graph {
    /// `None` if it is too large.
    pub fn new(game: &Game, start: &State) -> Option<Self> {
        let mut graph = Self { states: vec![start.clone()], options: vec![], endings: vec![] };
        let mut numbers = HashMap::from([(start.clone(), 0)]);
        while let Some(state) = graph.states.get(graph.options.len()).cloned() {
            graph.endings.push(Player::BOTH.map(|player| game.ending(&state, player).unwrap()));
            graph.options.push(Player::BOTH.map(|player| {
                let options = game.options(&state, player, usize::MAX).unwrap().concat();
                let number = |option: State| {
                    *numbers.entry(option.clone()).or_insert_with(|| {
                        graph.states.push(option);
                        graph.states.len() - 1
                    })
                };
                options.into_iter().map(number).collect()
            }));
            if graph.states.len() > MOST_POSITIONS {
                return None;
            }
        }
        Some(graph)
    }

    /// For each position and player to move. Round n finds the games that last n moves.
    pub fn results(&self, misere: bool) -> Vec<[Timed; 2]> {
        let mut results = vec![[(Verdict::Draw, None); 2]; self.states.len()];
        for round in 0.. {
            let before = results.clone();
            for (at, side) in (0..results.len()).flat_map(|at| [(at, 0), (at, 1)]) {
                let replies = self.options[at][side].iter().map(|&to| before[to][1 - side].0);
                let verdict = replies.min().map(Verdict::opposite).unwrap_or_else(|| {
                    let verdict = self.endings[at][side].unwrap_or(Verdict::Loss);
                    if misere { verdict.opposite() } else { verdict }
                });
                if verdict != before[at][side].0 {
                    results[at][side] = (verdict, Some(round));
                }
            }
            if results == before {
                break;
            }
        }
        results
    }

    /// The value of each position, unless play can go round.
    pub fn values(&self, arena: &mut Arena) -> Option<Vec<Value>> {
        let mut values = vec![None; self.states.len()];
        loop {
            let known = values.iter().flatten().count();
            for at in (0..values.len()).rev() {
                let side = |side: &Vec<usize>| side.iter().map(|&to| values[to]).collect();
                let sides: [Option<Vec<Value>>; 2] = self.options[at].each_ref().map(side);
                if let (None, [Some(left), Some(right)]) = (values[at], sides) {
                    values[at] =
                        Some(arena.from_options(&left, &right, &Budget::default()).unwrap());
                }
            }
            if values.iter().flatten().count() == known {
                return values.into_iter().collect();
            }
        }
    }
}
