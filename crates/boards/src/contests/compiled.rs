//! Any game with endings: each move is made, and its endings are tested.

use grundy_core::{Player, Result, fast};
use grundy_games::Bits;
use grundy_rulebook::State;
use grundy_search::{Contest, Options, Prospect, Score};
use grundy_walk::Verdict;

use super::line_rules::LineRules;
use super::lines::Lines;
use super::referee::{AnyWidth, Standing};
use crate::derive::{Coding, Symmetries};
use crate::description::Description;
use crate::machine::{Machine, Planes, Sight};

pub const WON: Score = Score::after(1, Verdict::Win);
const LOST: Score = Score::after(1, Verdict::Loss);

/// Its last ending must hold whenever the player to move is stuck.
pub struct Compiled<B> {
    pub machine: Machine<B>,
    symmetries: Symmetries,
    lines: Option<Lines<B>>,
}

impl<B: Bits> Compiled<B> {
    /// For `rules` in the codes of `coding`.
    pub fn new(rules: Description, coding: Coding, lines: Option<LineRules>) -> Option<Self> {
        let mut machine = Machine::new(rules, coding, false)?;
        let lines = lines.and_then(|lines| Lines::new(lines, &mut machine));
        let symmetries = Symmetries::of_board(&machine.rules);
        Some(Self { machine, symmetries, lines })
    }

    /// If the players can be exchanged, it is always Left's turn. If not, a word says whose.
    #[inline]
    pub fn pack(&self, planes: &Planes<B>, player: Player, out: &mut Vec<u64>) {
        let planes = match (self.symmetries.exchange, player) {
            (Some(exchange), Player::Right) => self.machine.exchanged(planes, exchange),
            _ => *planes,
        };
        self.machine.pack(&self.machine.least_image(planes, self.symmetries.images), out);
        if self.symmetries.exchange.is_none() {
            out.push(player as u64);
        }
    }

    /// It is good to have moves, and better to leave the opponent few. Endless play is
    /// listed whole, in any order.
    #[inline(always)]
    fn promise(&self, sight: &Sight<B>, mover: Player) -> i32 {
        let moves = |player| self.machine.mobility(sight, player);
        if self.machine.rules.is_endless { 0 } else { moves(mover) - 2 * moves(mover.opponent()) }
    }

    #[inline(always)]
    fn try_every_move(
        &self,
        planes: &Planes<B>,
        player: Player,
        aim: Score,
        out: &mut Options,
    ) -> Result<Prospect> {
        let (machine, opponent, mut least) = (&self.machine, player.opponent(), LOST);
        machine.each_move(planes, &machine.look(planes), player, |after| {
            let sight = machine.look(&after);
            match machine.ending(&after, &sight, opponent)? {
                Some(verdict) => least = least.max(Score::after(1, verdict.opposite())),
                None => {
                    self.pack(&after, opponent, &mut out.words);
                    out.promises.push(self.promise(&sight, player));
                }
            }
            Ok(least < aim)
        })?;
        Ok(Prospect { least, most: WON })
    }
}

impl<B: Bits> Contest for Compiled<B> {
    fn width(&self) -> usize {
        self.machine.packed_words() + usize::from(self.symmetries.exchange.is_none())
    }

    fn survey(&self, position: &[u64], aim: Score, out: &mut Options) -> Result<Prospect> {
        let planes = self.machine.unpack(position);
        let is_right = self.symmetries.exchange.is_none() && position.last() == Some(&1);
        let player = if is_right { Player::Right } else { Player::Left };
        fast(
            #[inline(always)]
            || match &self.lines {
                Some(lines) => Ok(lines.survey(self, &planes, player, aim, out)),
                None => self.try_every_move(&planes, player, aim, out),
            },
        )
    }
}

impl<B: Bits> AnyWidth for Compiled<B> {
    fn standing(&self, state: &State, player: Player) -> Result<Standing> {
        let planes = self.machine.reduced(&self.machine.read(state));
        if let Some(verdict) = self.machine.ending(&planes, &self.machine.look(&planes), player)? {
            return Ok(Standing::Ended(verdict));
        }
        let planes = self.lines.as_ref().map_or(planes, |it| it.simplified(&self.machine, planes));
        let mut words = Vec::new();
        self.pack(&planes, player, &mut words);
        Ok(Standing::Open(words))
    }

    fn length_of_draw(&self, position: &[u64]) -> Option<u32> {
        self.lines.as_ref()?.length_of_draw(&self.machine.look(&self.machine.unpack(position)))
    }
}
