//! Guesses that steer the search, and never decide anything: which moves look
//! strong, who looks like winning, and how much work a proof may take.
//!
//! A small network (`network`) reads each empty cell's connections (`features`).
//! It knows no board size and no coordinates. Its weights were fitted to the
//! solver's own searches of random positions, by the example `fit_hex`. Networks
//! steer proof-number search in the work of Gao, Müller and Hayward, and predict
//! the cost of proofs in that of Wu and others. During a search, `precedents`
//! amend what the network says.

mod circuit;
mod features;
pub(super) mod network;
mod precedents;

pub(super) use self::features::Side;
pub(super) use self::network::Network;
pub(super) use self::precedents::Precedents;

use self::features::Features;
use self::network::Pass;
use super::board::Board;

/// No move is thought less likely than this, as a logarithm, beside the best.
const MOST_DOUBT: f32 = 12.0;

pub(super) struct Guide<'a> {
    network: &'a Network,
    pub features: Features,
    pass: Pass,
    pub advice: Advice,
}

/// Work is a number of positions; logarithms are natural.
#[derive(Default)]
pub(super) struct Advice {
    /// Each cell that meets the threats of the opponent's connections, with the
    /// belief that it is the strongest move. The network's favourite has 1.
    pub moves: Vec<(usize, f32)>,
    /// The odds that the mover wins.
    pub log_odds: f32,
    pub log_work_to_win: f32,
    pub log_work_to_lose: f32,
}

impl<'a> Guide<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            network,
            features: Features::default(),
            pass: Pass::default(),
            advice: Advice::default(),
        }
    }

    /// The mover's side comes first.
    pub fn advise<const N: usize>(&mut self, board: &Board<N>, sides: [Side<N>; 2]) -> &mut Advice {
        self.features.read(board, sides);
        self.pass.run(self.network, &self.features.input);
        let advice = &mut self.advice;
        [advice.log_odds, advice.log_work_to_win, advice.log_work_to_lose] = self.pass.verdict;
        advice.moves.clear();
        let scored = |&(cell, index): &(usize, usize)| (cell, self.pass.score(self.network, index));
        advice.moves.extend(self.features.moves.iter().map(scored));
        let best = advice.moves.iter().fold(f32::MIN, |best, &(_, score)| best.max(score));
        advice
            .moves
            .iter_mut()
            .for_each(|(_, score)| *score = (*score - best).max(-MOST_DOUBT).exp());
        advice
    }
}
