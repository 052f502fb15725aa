//! Proofs as sets of cells.
//!
//! A proof's *carrier* is the empty cells that the winner needs: the loser may
//! have all the others. So a proof holds in any position where the winner has
//! the stones that it uses and the loser has none in its carrier.

use grundy_core::Player;

use super::set::Set;

#[derive(Clone, Copy, Debug)]
pub(super) struct Proof<const N: usize> {
    pub winner: Player,
    pub carrier: Set<N>,
    /// The winner's first move; `None` if the loser may as well move first.
    pub key: Option<u16>,
}

impl<const N: usize> Proof<N> {
    /// The proof of a game that is over.
    pub fn finished(winner: Player) -> Self {
        Self { winner, carrier: Set::EMPTY, key: None }
    }
}

/// Adds a threat, unless one that needs no more is known.
pub(super) fn add_threat<const N: usize>(threats: &mut Vec<Set<N>>, carrier: Set<N>) -> bool {
    let is_new = !threats.iter().any(|threat| threat.is_within(carrier));
    if is_new {
        threats.retain(|&threat| !carrier.is_within(threat));
        threats.push(carrier);
    }
    is_new
}
