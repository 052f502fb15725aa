//! Types, lengths and canonical values, each from those of the options.

use grundy_core::{Budget, Outcome, Player};
use grundy_values::{Arena, Value};

use super::reader::{Next, Read, Reader};
use super::search::RunLabelling;
use crate::compiled::Run;

/// A shorter run is read without a guess.
const MIN_GUESSED_RUN: usize = 16;

/// The type of a position whose moves each leave one part.
pub(super) struct Types {
    misere: bool,
    /// Whether a winning move spares reading the rest. If not, every cycle and
    /// every fault of the rules is met, whatever the order of the moves.
    may_skip: bool,
    /// Where a run last held a winning move, along the number that it changes.
    /// The next position's run often holds the same one.
    guesses: [i64; 8],
}

impl Types {
    pub fn new(misere: bool, may_skip: bool) -> Self {
        Self { misere, may_skip, guesses: [0; 8] }
    }

    /// Whether the run holds a move to a position where `is_won`.
    #[inline]
    fn finds(
        &mut self,
        reader: &mut Reader<Outcome>,
        (index, run): (usize, Run),
        is_won: impl Fn(Outcome) -> bool,
    ) -> Read<bool> {
        let axis =
            run.step.iter().position(|&step| step != 0).filter(|_| run.count >= MIN_GUESSED_RUN);
        let guess = &mut self.guesses[index % 8];
        if let Some(axis) = axis
            && let Ok(offset) = usize::try_from((*guess - run.first[axis]) / run.step[axis])
            && offset < run.count
            && reader.table.get(&run.at(offset)).is_some_and(&is_won)
        {
            return Ok(true);
        }
        let next = |left: &[Outcome]| Ok(if is_won(left[0]) { Next::Enough } else { Next::More });
        let found = reader.read((index, run), next)?;
        if let (Some(axis), Some(offset)) = (axis, found) {
            *guess = run.at(offset)[axis];
        }
        Ok(found.is_some())
    }
}

impl RunLabelling for Types {
    type Label = Outcome;

    #[inline]
    fn label(&mut self, reader: &mut Reader<Outcome>) -> Read<Outcome> {
        if !self.may_skip {
            Endings.read_all(reader)?;
        }
        let (mut wins, mut can_move) = ([false; 2], [false; 2]);
        for (index, run) in reader.runs() {
            for player in Player::BOTH.into_iter().filter(|&player| run.is_for(player)) {
                let (side, loser) = (player as usize, player.opponent());
                can_move[side] = true;
                wins[side] =
                    wins[side] || self.finds(reader, (index, run), |to| !to.first_wins(loser))?;
            }
        }
        let [left, right] = [0, 1].map(|side| wins[side] || self.misere && !can_move[side]);
        Ok(Outcome::from_wins(left, right))
    }
}

/// No label at all: the search only shows that play ends.
pub(super) struct Endings;

impl Endings {
    fn read_all<T: Copy>(&self, reader: &mut Reader<T>) -> Read<()> {
        reader.runs().try_for_each(|run| reader.read(run, |_| Ok(Next::More)).map(drop))
    }
}

impl RunLabelling for Endings {
    type Label = ();

    fn label(&mut self, reader: &mut Reader<()>) -> Read<()> {
        self.read_all(reader)
    }
}

/// How many moves are made when Left starts and when Right does, if the winner
/// hurries and the loser delays. The parity of a length tells who wins.
pub(super) struct Lengths {
    pub misere: bool,
}

impl RunLabelling for Lengths {
    type Label = [u32; 2];

    fn label(&mut self, reader: &mut Reader<[u32; 2]>) -> Read<[u32; 2]> {
        let (mut quickest_win, mut slowest) = ([u32::MAX; 2], [0; 2]);
        for (index, run) in reader.runs() {
            for player in Player::BOTH.into_iter().filter(|&player| run.is_for(player)) {
                let side = player as usize;
                reader.read((index, run), |left| {
                    let length = left[0][1 - side] + 1;
                    slowest[side] = slowest[side].max(length);
                    if (length % 2 == 1) != self.misere {
                        quickest_win[side] = quickest_win[side].min(length);
                    }
                    Ok(Next::More)
                })?;
            }
        }
        let wins = |side: usize| quickest_win[side] < u32::MAX;
        Ok([0, 1].map(|side| if wins(side) { quickest_win[side] } else { slowest[side] }))
    }
}

/// Canonical values, in normal play.
pub(super) struct Values<'a> {
    arena: &'a mut Arena,
    budget: &'a Budget,
    options: [Vec<Value>; 2],
}

impl<'a> Values<'a> {
    pub fn new(arena: &'a mut Arena, budget: &'a Budget) -> Self {
        Self { arena, budget, options: Default::default() }
    }
}

impl RunLabelling for Values<'_> {
    type Label = Value;

    fn label(&mut self, reader: &mut Reader<Value>) -> Read<Value> {
        let Self { arena, budget, options } = self;
        options.iter_mut().for_each(Vec::clear);
        for (index, run) in reader.runs() {
            let mut recent = [None; 2];
            reader.read((index, run), |parts| {
                let add = |sum, &part| arena.add(sum, part, budget);
                let sum = parts[1..].iter().try_fold(parts[0], add)?;
                if !recent.contains(&Some(sum)) {
                    recent = [Some(sum), recent[0]];
                    let movers = Player::BOTH.into_iter().filter(|&player| run.is_for(player));
                    movers.for_each(|player| options[player as usize].push(sum));
                }
                Ok(Next::More)
            })?;
        }
        if !reader.reads_every_move() {
            return Ok(Value::ZERO);
        }
        Ok(arena.from_options(&options[0], &options[1], budget)?)
    }
}
