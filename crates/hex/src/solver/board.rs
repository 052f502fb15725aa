//! The shape of a board as bit sets, and the stones on it.

use std::ops::{Index, IndexMut};

use grundy_core::Player;

use super::ring::Ring;
use super::set::Set;
use crate::Position;

/// A set of cells for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Stones<const N: usize>([Set<N>; 2]);

impl<const N: usize> Stones<N> {
    pub fn of(position: &Position) -> Self {
        Self(Player::BOTH.map(|player| {
            let own = position.cells().filter(|&cell| position.stone(cell) == Some(player));
            own.map(|cell| position.index(cell)).collect()
        }))
    }

    pub fn with(mut self, player: Player, cells: Set<N>) -> Self {
        self[player] |= cells;
        self
    }

    /// The cells that are not the same in both.
    pub fn differences(self, other: Self) -> Set<N> {
        let [left, right] =
            [0, 1].map(|by| (self.0[by] | other.0[by]) - (self.0[by] & other.0[by]));
        left | right
    }

    pub fn taken(self) -> Set<N> {
        self.0[0] | self.0[1]
    }
}

impl<const N: usize> Index<Player> for Stones<N> {
    type Output = Set<N>;
    fn index(&self, player: Player) -> &Set<N> {
        &self.0[player as usize]
    }
}

impl<const N: usize> IndexMut<Player> for Stones<N> {
    fn index_mut(&mut self, player: Player) -> &mut Set<N> {
        &mut self.0[player as usize]
    }
}

pub(super) struct Board<const N: usize> {
    pub all: Set<N>,
    pub neighbours: Vec<Set<N>>,
    /// The cells along each player's two edges.
    pub edges: [[Set<N>; 2]; 2],
    rings: Vec<Ring>,
}

impl<const N: usize> Board<N> {
    /// The board that `position` is on.
    pub fn under(position: &Position) -> Self {
        let index = |cell| position.index(cell);
        let edge = |player, side: usize| {
            position
                .cells()
                .filter(|&cell| position.touches(cell, player)[side])
                .map(index)
                .collect()
        };
        Self {
            all: position.cells().map(index).collect(),
            neighbours: position
                .cells()
                .map(|cell| position.neighbours(cell).map(index).collect())
                .collect(),
            edges: Player::BOTH.map(|player| [edge(player, 0), edge(player, 1)]),
            rings: position.cells().map(|cell| Ring::around(position, cell)).collect(),
        }
    }

    pub fn size(&self) -> usize {
        self.neighbours.len()
    }

    /// The cells after a half turn of the board, which changes no game.
    pub fn turned(&self, cells: Set<N>) -> Set<N> {
        cells.cells().map(|cell| self.size() - 1 - cell).collect()
    }

    pub fn is_symmetric(&self, stones: Stones<N>) -> bool {
        Player::BOTH.iter().all(|&player| {
            stones[player].cells().all(|cell| stones[player].contains(self.size() - 1 - cell))
        })
    }

    /// Hands the opponent each stone of `player` whose colour cannot matter.
    pub fn without_dead_stones(&self, mut stones: Stones<N>, player: Player) -> Stones<N> {
        let mut unchecked = stones[player];
        while let Some(cell) = unchecked.pop() {
            if self.rings[cell].is_dead(stones) {
                stones[player] -= Set::of(cell);
                stones[player.opponent()] |= Set::of(cell);
                unchecked |= self.neighbours[cell] & stones[player];
            }
        }
        stones
    }
}
