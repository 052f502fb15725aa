//! The numbers that steer the search. They are proof numbers, which guess at work,
//! together with a chance that is backed up as a product, much as in the Expected
//! Work Search of Randall, Müller, Wei and Hayward.
//!
//! A chance p is kept as its *weight*, −ln(1 − p), so that weights add where any one
//! of several events will do. The constants were tuned on random positions.

use super::guide::Advice;

/// Keeps sums finite, however often transpositions count a position twice.
const LARGEST: f32 = 1e20;
/// Nothing that is unproved is surer than this weight.
const HEAVIEST: f32 = 12.0;
/// Moves win or fail together, so all but the best count only in part.
const INDEPENDENCE: f32 = 0.4;
/// A discount on moves that have not been tried, so that several are looked at.
const CURIOSITY: f32 = 0.45;
/// A move's price is divided by this power of the guide's belief in it, before it is
/// tried and afterwards.
const TRUST_BEFORE: f32 = 0.9;
const TRUST_AFTER: f32 = 0.15;

/// How a position looks for the player to move.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    /// The weights of a win and of a loss.
    win: f32,
    loss: f32,
    /// The work of proving a win, if it is one.
    work_to_win: f32,
    work_to_lose: f32,
}

/// How one move looks for the player who makes it.
#[derive(Clone, Copy)]
pub(super) struct Promise {
    /// The weight of its winning.
    win: f32,
    /// The work of proving that it wins, over the chance that it does. The cheapest
    /// move is searched.
    pub price: f32,
    work_to_refute: f32,
}

/// Several moves together.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    best_win: f32,
    wins: f32,
    price: f32,
    work_to_refute: f32,
}

/// The weight of an event's not happening.
fn contrary(weight: f32) -> f32 {
    (-(1.0 - (-weight).exp()).ln()).min(HEAVIEST)
}

/// Each move of the advice, with its promise before it is tried and its handicap
/// afterwards. The moves share the position's chance and work by their beliefs.
pub(super) fn untried(advice: &Advice) -> impl Iterator<Item = (usize, Promise, f32)> {
    let beliefs = advice.moves.iter().map(|&(_, belief)| belief);
    let (best, total) = (beliefs.clone().fold(0.0, f32::max), beliefs.sum::<f32>());
    let win = advice.log_odds.clamp(-HEAVIEST, HEAVIEST).exp().ln_1p();
    let work = |logarithm: f32| logarithm.clamp(0.0, 20.0).exp();
    let price = CURIOSITY * work(advice.log_work_to_win) * contrary(win).exp();
    let work_to_lose = work(advice.log_work_to_lose);
    advice.moves.iter().map(move |&(cell, belief)| {
        let doubt = (best / belief).ln();
        let promise = Promise {
            win: win * belief / (best + INDEPENDENCE * (total - best)),
            price: price * (TRUST_BEFORE * doubt).exp(),
            work_to_refute: work_to_lose * belief / total,
        };
        (cell, promise, (TRUST_AFTER * doubt).exp())
    })
}

impl Prospect {
    /// That the mover wins.
    pub fn chance(self) -> f32 {
        (-self.loss).exp()
    }

    /// The promise of the move that leads here.
    pub fn promise(self, handicap: f32) -> Promise {
        let price = (self.work_to_lose * self.win.exp() * handicap).min(LARGEST);
        Promise { win: self.loss, price, work_to_refute: self.work_to_win }
    }
}

impl Promise {
    /// The promise of a move that need not be refuted.
    pub fn without_duty(self) -> Self {
        Self { work_to_refute: 0.0, ..self }
    }
}

impl Tally {
    pub const NONE: Self = Self { best_win: 0.0, wins: 0.0, price: LARGEST, work_to_refute: 0.0 };

    pub fn with(self, promise: Promise) -> Self {
        Self {
            best_win: self.best_win.max(promise.win),
            wins: self.wins + promise.win,
            price: self.price.min(promise.price),
            work_to_refute: self.work_to_refute + promise.work_to_refute,
        }
    }

    /// One good move wins, but every move must be refuted for a loss.
    pub fn prospect(self) -> Prospect {
        let win = (self.best_win + INDEPENDENCE * (self.wins - self.best_win)).min(HEAVIEST);
        let loss = contrary(win);
        let work_to_lose = self.work_to_refute.min(LARGEST);
        Prospect { win, loss, work_to_win: self.price * (-loss).exp(), work_to_lose }
    }
}
