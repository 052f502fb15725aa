//! Which positions to search first. These are guesses, and change only the speed.

use grundy_core::Player;
use grundy_games::{Bits, own_first};

use crate::description::{Letters, WALL};
use crate::machine::{Machine, Planes};

/// A player's pieces are the letters that the player's moves use up, by making walls of
/// them. It is good to have more moves than the opponent, and more pieces that can be used.
pub struct Appraiser {
    /// Each player's, as a set of the machine's.
    pieces: [usize; 2],
    /// Both players then have as many moves, and the fewer, the sooner it is settled.
    is_all_small: bool,
}

impl Appraiser {
    pub fn new<B: Bits>(machine: &mut Machine<B>, is_all_small: bool) -> Option<Self> {
        let [left, right] = Player::BOTH.map(|player| -> Letters {
            let own = machine.rules.rewrites.iter().filter(|rewrite| rewrite.mover == player);
            let used = own.flat_map(|it| &it.cells).filter(|cell| cell.becomes == Some(WALL));
            used.fold(0, |letters, cell| letters | cell.fits) & !(1 << WALL)
        });
        Some(Self { pieces: [machine.shapes.set(left)?, machine.shapes.set(right)?], is_all_small })
    }

    /// How good a position looks for the player who has just left it.
    #[inline(always)]
    pub fn promise<B: Bits>(&self, machine: &Machine<B>, planes: &Planes<B>, mover: Player) -> i32 {
        let (sight, layout) = (machine.look(planes), machine.layout());
        let count = |cells: B| cells.count() as i32;
        let (mut moves, mut fronts) = ([0; 2], [B::NONE; 2]);
        for spot in &machine.spots {
            let anchors = spot.shape.fits(&sight);
            for (player, changes) in spot.changes.iter().enumerate() {
                moves[player] += count(anchors) * changes.len() as i32;
                for &places in &spot.used_up[player] {
                    fronts[player] = fronts[player] | anchors.rotated(places);
                }
            }
        }
        let [left, right] = [0, 1].map(|player| {
            let (front, pieces) = (fronts[player], sight.cells(self.pieces[player]));
            let backed = count(front & layout.beside(pieces));
            let reserve = count(pieces & !front & layout.beside(front));
            128 * (moves[player] + count(front)) + 32 * backed + 16 * reserve
        });
        let (own, other) = own_first(mover, left, right);
        own - other - if self.is_all_small { 128 * moves[mover as usize] } else { 0 }
    }
}

/// Where both players have every move, the fewer there are the better.
#[inline(always)]
pub fn impartial_promise<B: Bits>(machine: &Machine<B>, planes: &Planes<B>) -> i32 {
    let sight = machine.look(planes);
    -22 * machine.spots.iter().map(|spot| spot.shape.fits(&sight).count() as i32).sum::<i32>()
}
