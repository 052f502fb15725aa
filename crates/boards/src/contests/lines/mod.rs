//! Games where each move puts one stone on a blank cell, and the game ends when a player's
//! stones fill one of that player's lines. Threats can then be counted.

mod hopes;
mod recognise;

use grundy_core::Player;
use grundy_games::Bits;
use grundy_search::{Options, Prospect, Score};
use grundy_walk::Verdict;

use super::compiled::{Compiled, WON};
use crate::description::{Letter, WALL};
use crate::machine::{Machine, Planes, Sight, with_letter};
use hopes::{Hopes, undominated, worth};

pub struct Lines<B> {
    /// Each player's letter, its set in the machine, and the lines.
    stones: [Letter; 2],
    stone_sets: [usize; 2],
    lines: [Vec<B>; 2],
    blank_set: usize,
    /// Whether a line wins for its owner. If not, it loses.
    line_wins: bool,
    /// The verdict for a player who cannot move.
    if_stuck: Verdict,
    /// Whether no move can tell a stone from a wall.
    is_blind: bool,
    /// Whether a line wins, every blank cell can always be taken, and a full board is a
    /// draw. One more stone then never harms its owner.
    is_free: bool,
    /// Whether nobody is stuck while a cell is blank.
    fills_board: bool,
}

impl<B: Bits> Lines<B> {
    #[inline]
    fn hopes(&self, sight: &Sight<B>, player: Player) -> Hopes<B> {
        let stones = sight.cells(self.stone_sets[player as usize]);
        Hopes::new(&self.lines[player as usize], stones, sight.cells(self.blank_set))
    }

    /// How many moves a drawn game has left, if that does not depend on the play.
    pub fn length_of_draw(&self, sight: &Sight<B>) -> Option<u32> {
        self.fills_board.then(|| sight.cells(self.blank_set).count())
    }

    /// With a wall for each stone that is in no line that can still be filled.
    pub fn simplified(&self, machine: &Machine<B>, planes: Planes<B>) -> Planes<B> {
        let sight = machine.look(&planes);
        let [left, right] = Player::BOTH.map(|player| self.hopes(&sight, player).cells(B::NONE));
        self.without_dead_stones(planes, &sight, left | right)
    }

    #[inline]
    fn without_dead_stones(&self, planes: Planes<B>, sight: &Sight<B>, live: B) -> Planes<B> {
        let [left, right] = self.stone_sets.map(|set| sight.cells(set));
        if self.is_blind { with_letter(planes, (left | right) & !live, WALL) } else { planes }
    }

    /// The cells that `player` can take.
    #[inline]
    fn playable(machine: &Machine<B>, sight: &Sight<B>, player: Player) -> B {
        let own = machine.spots.iter().filter(|spot| !spot.changes[player as usize].is_empty());
        own.fold(B::NONE, |cells, spot| cells | spot.shape.fits(sight))
    }

    /// The best that `player` can hope for, if the owner of `own` makes the next move but
    /// `delay`. The game may end by a line of either player's, or by one being stuck.
    #[inline]
    fn best_case(&self, own: &Hopes<B>, other: &Hopes<B>, delay: u32) -> Score {
        let is_blocked = self.is_free && own.can_be_blocked(delay == 0);
        let (decisive, delay) = if self.line_wins { (own, delay) } else { (other, 1 - delay) };
        match self.if_stuck {
            Verdict::Draw if is_blocked || decisive.is_empty() => Score::DRAW,
            Verdict::Draw => Score::after(2 * decisive.shortest - 1 + delay, Verdict::Win),
            _ => WON,
        }
    }

    pub fn survey(
        &self,
        game: &Compiled<B>,
        planes: &Planes<B>,
        player: Player,
        aim: Score,
        out: &mut Options,
    ) -> Prospect {
        let (machine, opponent) = (&game.machine, player.opponent());
        let sight = machine.look(planes);
        let (own, other) = (self.hopes(&sight, player), self.hopes(&sight, opponent));
        let playable = Self::playable(machine, &sight, player);
        if self.line_wins && playable.meets(own.threats) {
            return Prospect { least: WON, most: WON };
        }
        let least = self.best_case(&other, &own, 1).opposite();
        let mut prospect = Prospect { least, most: self.best_case(&own, &other, 0) };
        if prospect.reaches(aim).is_some() {
            return prospect;
        }
        let (blank, mut choices) = (sight.cells(self.blank_set), playable & !own.threats);
        if self.is_free {
            choices = match other.threats.is_empty() {
                true => undominated(choices, [&own, &other]),
                false => other.threats.first_only(),
            };
        }
        let (own_cells, worth) = (own.cells(B::NONE), worth([&own, &other], choices, blank));
        for cell in choices.singles() {
            let after = with_letter(*planes, cell, self.stones[player as usize]);
            let seen = machine.look(&after);
            let replies = Self::playable(machine, &seen, opponent);
            if replies.is_empty() {
                prospect.least = prospect.least.max(Score::after(1, self.if_stuck.opposite()));
            } else if self.line_wins && replies.meets(other.threats) {
                prospect.least = prospect.least.max(Score::after(2, Verdict::Loss));
            } else {
                let after = self.without_dead_stones(after, &seen, own_cells | other.cells(cell));
                game.pack(&after, opponent, &mut out.words);
                let worth = worth[cell.first() as usize];
                out.promises.push(if self.line_wins { worth } else { -worth });
            }
        }
        prospect
    }
}
