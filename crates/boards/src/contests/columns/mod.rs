//! A [game of lines](super::line_rules) in which stones fall, both players have the same
//! straight lines, a line wins, and a full board is a draw.

mod follow_up;
mod promise;
mod rack;
mod survey;
mod ways;

use grundy_core::{Player, Result, fast};
use grundy_games::{Bits, own_first};
use grundy_rulebook::State;
use grundy_search::{Contest, Options, Prospect, Score};
use grundy_walk::Verdict;

use super::line_rules::LineRules;
use super::referee::{AnyWidth, Standing};
use crate::derive::Coding;
use crate::description::{Description, Letters, holds};
use crate::machine::Machine;
use rack::Rack;

/// For `rules` in the codes of `coding`. `None` if the game is of another kind.
pub fn compile(rules: &Description, coding: Coding, game: &LineRules) -> Option<Box<dyn AnyWidth>> {
    let [lines, right_lines] = &game.lines;
    let is_usual = game.line_wins && game.if_stuck == Verdict::Draw && lines == right_lines;
    let fall = game.fall.filter(|_| is_usual && !game.is_free)?;
    let (rows, cols) = (rules.rows as i32, rules.cols as i32);
    let machine = Machine::new(rules.clone(), coding, false)?;
    let letters = [1 << game.stones[0], 1 << game.stones[1], game.blank];
    if let Some(rack) = Rack::<u64>::new(rows, cols, fall, lines) {
        return Some(Box::new(Columns { machine, letters, rack }));
    }
    let rack = Rack::<u128>::new(rows, cols, fall, lines)?;
    Some(Box::new(Columns { machine, letters, rack }))
}

struct Columns<B> {
    /// It only tells whether play has ended before a search.
    machine: Machine<u128>,
    /// Left's, Right's and the blank one.
    letters: [Letters; 3],
    rack: Rack<B>,
}

/// The stones of the player to move, and the opponent's. Any other cell is a wall.
#[derive(Clone, Copy)]
struct Position<B> {
    own: B,
    other: B,
    blank: B,
}

impl<B: Bits> Position<B> {
    const WORDS: u32 = B::WIDTH / u64::BITS;

    /// A checkpoint may hold positions as a [`Machine`] packs them. A board that fits a rack
    /// never has the last bit there, so that bit keeps the two kinds apart.
    #[inline(always)]
    fn mark() -> B {
        B::only(B::WIDTH - 1)
    }

    #[inline(always)]
    fn after(self, cell: B) -> Self {
        Self { own: self.other, other: self.own | cell, blank: self.blank ^ cell }
    }

    #[inline(always)]
    fn pack(self, rack: &Rack<B>, out: &mut Vec<u64>) {
        let [own, other] = rack.least_image([self.own | self.blank, self.other | self.blank]);
        for set in [own, other | Self::mark()] {
            (0..Self::WORDS).for_each(|at| out.push(set.word(at)));
        }
    }

    #[inline(always)]
    fn unpack(words: &[u64]) -> Self {
        let set = |first: u32| {
            let word = |at: u32| B::from_word(words[(first + at) as usize]).raised(u64::BITS * at);
            (0..Self::WORDS).fold(B::NONE, |set, at| set | word(at))
        };
        let (own, other) = (set(0), set(Self::WORDS) ^ Self::mark());
        Self { own: own & !other, other: other & !own, blank: own & other }
    }
}

impl<B: Bits> Contest for Columns<B> {
    fn width(&self) -> usize {
        2 * Position::<B>::WORDS as usize
    }

    fn survey(&self, position: &[u64], aim: Score, out: &mut Options) -> Result<Prospect> {
        Ok(fast(
            #[inline(always)]
            || survey::survey(&self.rack, Position::unpack(position), aim, out),
        ))
    }
}

impl<B: Bits> AnyWidth for Columns<B> {
    fn standing(&self, state: &State, player: Player) -> Result<Standing> {
        let Self { machine, rack, .. } = self;
        let planes = machine.reduced(&machine.read(state));
        if let Some(verdict) = machine.ending(&planes, &machine.look(&planes), player)? {
            return Ok(Standing::Ended(verdict));
        }
        let Coding { code, first_alike, .. } = machine.coding;
        let [left, right, blank] = self.letters.map(|letters| {
            let cells = machine.rules.source.letters(state).zip(&rack.bits);
            let held = cells.filter(|&(letter, _)| holds(letters, first_alike.of(code.of(letter))));
            held.fold(B::NONE, |set, (_, &bit)| set | B::only(bit))
        });
        let ((own, other), mut words) = (own_first(player, left, right), Vec::new());
        Position { own, other, blank }.pack(rack, &mut words);
        Ok(Standing::Open(words))
    }

    fn length_of_draw(&self, position: &[u64]) -> Option<u32> {
        Some(Position::<B>::unpack(position).blank.count())
    }
}
