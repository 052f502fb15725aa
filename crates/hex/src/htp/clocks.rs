//! The players' clocks.

use std::time::Duration;

use grundy_core::Player;

/// What benzene's clocks show at first.
const USUAL_GAME_TIME: Duration = Duration::from_secs(1800);

/// A clock always runs, but a player's moves are paced by it only if the controller has set it.
#[derive(Default)]
pub(super) struct Clocks {
    game_time: Option<Duration>,
    /// What each was last set to, in this game.
    set_to: [Option<Duration>; 2],
    used: [Duration; 2],
}

impl Clocks {
    /// Both at the start of a game.
    pub fn of(game_time: Option<Duration>) -> Self {
        Self { game_time, set_to: [game_time; 2], ..Self::default() }
    }

    pub fn restart(&mut self) {
        *self = Self::of(self.game_time);
    }

    pub fn game_time(&self) -> Duration {
        self.game_time.unwrap_or(USUAL_GAME_TIME)
    }

    pub fn left(&self, player: Player) -> Duration {
        let set_to = self.set_to[player as usize].unwrap_or(USUAL_GAME_TIME);
        set_to.saturating_sub(self.used[player as usize])
    }

    pub fn set(&mut self, player: Player, left: Duration) {
        self.set_to[player as usize] = Some(left);
        self.used[player as usize] = Duration::ZERO;
    }

    pub fn spend(&mut self, player: Player, time: Duration) {
        self.used[player as usize] += time;
    }

    /// The time for `player`'s next move, if the clock is to decide that.
    pub fn share(&self, player: Player, empty_cells: usize) -> Option<Duration> {
        // Games seldom fill half the board, and half the stones are own.
        let moves_to_come = empty_cells as u32 / 4 + 2;
        self.set_to[player as usize].map(|_| self.left(player) / moves_to_come)
    }
}
