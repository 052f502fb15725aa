//! How like positions turned out. The same local fight comes up again and again
//! while other parts of the board vary, and what won it once often wins again.

use grundy_core::Player;

use super::Advice;
use crate::solver::board::Stones;
use crate::solver::node::Key;
use crate::solver::proof::Proof;

/// So many are kept for each move that leads to a position.
const KEPT: usize = 48;
/// How much a precedent counts, by the number of cells that differ.
const LIKENESS: [f32; 32] = {
    let (mut likeness, mut cells) = ([1.0; 32], 1);
    while cells < likeness.len() {
        likeness[cells] = 0.73 * likeness[cells - 1];
        cells += 1;
    }
    likeness
};
/// The most that precedents add to the logarithm of the odds, and to the belief in
/// a move, where the network's favourite has 1.
const MOST_ODDS: f32 = 1.6;
const MOST_BELIEF: f32 = 2.6;
/// With so much likeness in all, they add half of that.
const HALF_SURE: f32 = 0.2;

/// The latest positions that were solved, by the move that led to them.
#[derive(Clone, Default)]
pub(in crate::solver) struct Precedents<const N: usize> {
    /// How many were ever added, and those that are kept.
    by_move: Vec<(usize, Vec<Precedent<N>>)>,
}

#[derive(Clone, Copy)]
struct Precedent<const N: usize> {
    stones: Stones<N>,
    /// `None` if the mover lost.
    winning_move: Option<u16>,
}

impl<const N: usize> Precedents<N> {
    pub fn add(&mut self, key: Key<N>, last_move: u16, proof: Proof<N>) {
        let place = place(key.mover, last_move);
        if self.by_move.len() <= place {
            self.by_move.resize_with(place + 1, Default::default);
        }
        let (count, kept) = &mut self.by_move[place];
        let precedent = Precedent { stones: key.stones, winning_move: proof.key };
        match kept.get_mut(*count % KEPT) {
            Some(oldest) => *oldest = precedent,
            None => kept.push(precedent),
        }
        *count += 1;
    }

    /// Moves the advice towards the precedents.
    pub fn amend(&self, key: Key<N>, last_move: u16, advice: &mut Advice) {
        let Some((_, kept)) = self.by_move.get(place(key.mover, last_move)) else { return };
        let (mut wins, mut losses, mut votes) = (0.0, 0.0, [(0, 0.0); KEPT]);
        for (precedent, vote) in kept.iter().zip(&mut votes) {
            let differences = precedent.stones.differences(key.stones).len();
            let likeness = LIKENESS.get(differences).copied().unwrap_or(0.0);
            match precedent.winning_move {
                Some(cell) => (wins, *vote) = (wins + likeness, (usize::from(cell), likeness)),
                None => losses += likeness,
            }
        }
        advice.log_odds += MOST_ODDS * (wins - losses) / (wins + losses + HALF_SURE);
        for &(cell, likeness) in votes.iter().filter(|(_, likeness)| *likeness > 0.0) {
            if let Some((_, belief)) = advice.moves.iter_mut().find(|known| known.0 == cell) {
                *belief += MOST_BELIEF * likeness / (wins + HALF_SURE);
            }
        }
    }
}

fn place(mover: Player, last_move: u16) -> usize {
    2 * usize::from(last_move) + mover as usize
}
