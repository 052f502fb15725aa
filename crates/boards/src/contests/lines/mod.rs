//! Any [game of lines](super::line_rules), in which threats can be counted.

mod hopes;

use grundy_core::Player;
use grundy_games::Bits;
use grundy_search::{Options, Prospect, Score};
use grundy_walk::Verdict;

use super::compiled::{Compiled, WON};
use super::line_rules::LineRules;
use crate::description::WALL;
use crate::machine::{Machine, Planes, Sight, with_letter};
use hopes::{Hopes, undominated, worth};

pub struct Lines<B> {
    rules: LineRules,
    /// Each player's set in the machine, and lines.
    stone_sets: [usize; 2],
    lines: [Vec<B>; 2],
    blank_set: usize,
}

impl<B: Bits> Lines<B> {
    pub fn new(rules: LineRules, machine: &mut Machine<B>) -> Option<Self> {
        let shapes = &mut machine.shapes;
        let cells = |line: &Vec<_>| line.iter().fold(B::NONE, |all, &at| all | shapes.cell(at));
        let lines = rules.lines.each_ref().map(|lines| lines.iter().map(cells).collect());
        let stone_sets = [shapes.set(1 << rules.stones[0])?, shapes.set(1 << rules.stones[1])?];
        Some(Self { stone_sets, lines, blank_set: shapes.set(rules.blank)?, rules })
    }

    #[inline(always)]
    fn hopes(&self, sight: &Sight<B>, player: Player) -> Hopes<B> {
        let stones = sight.cells(self.stone_sets[player as usize]);
        Hopes::new(&self.lines[player as usize], stones, sight.cells(self.blank_set))
    }

    /// How many moves a drawn game has left, if that does not depend on the play.
    pub fn length_of_draw(&self, sight: &Sight<B>) -> Option<u32> {
        self.rules.fills_board.then(|| sight.cells(self.blank_set).count())
    }

    /// With a wall for each stone that is in no line that can still be filled.
    pub fn simplified(&self, machine: &Machine<B>, planes: Planes<B>) -> Planes<B> {
        let sight = machine.look(&planes);
        let [left, right] = Player::BOTH.map(|player| self.hopes(&sight, player).cells(B::NONE));
        self.without_dead_stones(planes, &sight, left | right)
    }

    #[inline(always)]
    fn without_dead_stones(&self, planes: Planes<B>, sight: &Sight<B>, live: B) -> Planes<B> {
        let [left, right] = self.stone_sets.map(|set| sight.cells(set));
        if self.rules.is_blind { with_letter(planes, (left | right) & !live, WALL) } else { planes }
    }

    /// The cells that `player` can take.
    #[inline(always)]
    fn playable(machine: &Machine<B>, sight: &Sight<B>, player: Player) -> B {
        let own = machine.spots.iter().filter(|spot| !spot.changes[player as usize].is_empty());
        own.fold(B::NONE, |cells, spot| cells | spot.shape.fits(sight))
    }

    /// The best that `player` can hope for, if the owner of `own` makes the next move but
    /// `delay`. The game may end by a line of either player's, or by one being stuck.
    #[inline(always)]
    fn best_case(&self, own: &Hopes<B>, other: &Hopes<B>, delay: u32) -> Score {
        let is_blocked = self.rules.is_free && own.can_be_blocked(delay == 0);
        let (decisive, delay) =
            if self.rules.line_wins { (own, delay) } else { (other, 1 - delay) };
        match self.rules.if_stuck {
            Verdict::Draw if is_blocked || decisive.is_empty() => Score::DRAW,
            Verdict::Draw => Score::after(2 * decisive.shortest - 1 + delay, Verdict::Win),
            _ => WON,
        }
    }

    #[inline(always)]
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
        if self.rules.line_wins && playable.meets(own.threats) {
            return Prospect::exactly(WON);
        }
        let least = self.best_case(&other, &own, 1).opposite();
        let mut prospect = Prospect { least, most: self.best_case(&own, &other, 0) };
        if prospect.reaches(aim).is_some() {
            return prospect;
        }
        let (blank, mut choices) = (sight.cells(self.blank_set), playable & !own.threats);
        if self.rules.is_free && !other.threats.is_empty() {
            choices = other.threats.first_only();
        } else if self.rules.is_free {
            // Two threats at once cannot both be met. So a move must forestall the opponent's,
            // or make a threat of its own.
            let [own_forks, other_forks] = [own.forks(blank), other.forks(blank)];
            if own_forks.exist {
                return Prospect::exactly(Score::after(3, Verdict::Win));
            }
            prospect.least = prospect.least.max(Score::after(4, Verdict::Loss));
            choices = choices & (other_forks.defences | own_forks.threatening);
            choices = undominated(choices, [&own, &other]);
        }
        let (own_cells, worth) = (own.cells(B::NONE), worth([&own, &other], choices, blank));
        for cell in choices.singles() {
            let after = with_letter(*planes, cell, self.rules.stones[player as usize]);
            let seen = machine.look(&after);
            let replies = Self::playable(machine, &seen, opponent);
            if replies.is_empty() {
                prospect.least =
                    prospect.least.max(Score::after(1, self.rules.if_stuck.opposite()));
            } else if self.rules.line_wins && replies.meets(other.threats) {
                prospect.least = prospect.least.max(Score::after(2, Verdict::Loss));
            } else {
                let after = self.without_dead_stones(after, &seen, own_cells | other.cells(cell));
                game.pack(&after, opponent, &mut out.words);
                let worth = worth[cell.first() as usize];
                out.promises.push(if self.rules.line_wins { worth } else { -worth });
            }
        }
        prospect
    }
}
