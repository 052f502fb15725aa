//! Sums searched whole, for what the values of their parts cannot tell: misère
//! play, endings, and how long a game lasts. Each part is known by a number, and its
//! options are listed once.

use std::hash::Hash;

use grundy_core::{Budget, Player, Result};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::minimax::{Lengths, Turns, Verdicts};
use crate::{Graph, Verdict, Walk};

/// The budget is checked after handling about so many parts, as one sum may have millions.
const PARTS_PER_CHECK: usize = 4096;

/// The games that are added.
pub trait Summands {
    type Part: Clone + Eq + Hash;

    /// The parts that each of `player`'s moves leaves. Repeats are allowed.
    fn options(&mut self, part: &Self::Part, player: Player) -> Result<Vec<Vec<Self::Part>>>;

    /// The result for `mover`, who has no move in `parts`.
    fn ending(&mut self, parts: &[Self::Part], mover: Player, misere: bool) -> Result<Verdict>;

    /// Whether a sum is the same without `part`.
    fn is_spent(&mut self, _part: &Self::Part) -> Result<bool> {
        Ok(false)
    }

    /// Whether play in `part` may go on for ever. Only an `EndlessSearch` allows that.
    fn may_be_endless(&self, _part: &Self::Part) -> bool {
        false
    }

    /// Refuses play that has gone on for too many moves.
    fn check_length(&self, _moves: usize) -> Result<()> {
        Ok(())
    }

    fn text(&mut self, parts: &[Self::Part]) -> Result<String>;
}

/// The numbers of some parts, in rising order.
type Sum = SmallVec<[u32; 6]>;

type Options = Box<[Sum]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Turn {
    pub sum: Sum,
    mover: Player,
    misere: bool,
}

pub(crate) struct Numbering<Part> {
    /// `None` for a part that is spent.
    numbers: FxHashMap<Part, Option<u32>>,
    /// Each with Left's options and Right's, once they are needed.
    parts: Vec<(Part, [Option<Options>; 2])>,
}

/// Searches sums, and keeps what it learns for later questions.
pub struct SumSearch<Part> {
    numbering: Numbering<Part>,
    verdicts: Walk<Turn, Verdict>,
    lengths: Walk<Turn, (Verdict, u32)>,
}

impl<Part> Default for Numbering<Part> {
    fn default() -> Self {
        Self { numbers: FxHashMap::default(), parts: Vec::new() }
    }
}

impl<Part> Default for SumSearch<Part> {
    fn default() -> Self {
        Self {
            numbering: Numbering::default(),
            verdicts: Walk::default(),
            lengths: Walk::default(),
        }
    }
}

impl<Part: Clone + Eq + Hash> SumSearch<Part> {
    /// The result for `mover`, who is `None` if the sum is impartial.
    pub fn verdict(
        &mut self,
        games: &mut impl Summands<Part = Part>,
        parts: &[Part],
        mover: Option<Player>,
        misere: bool,
        budget: &Budget,
    ) -> Result<Verdict> {
        let (mut graph, root) = self.numbering.graph(games, parts, mover, misere, budget)?;
        self.verdicts.label(root, &mut graph, &mut Verdicts, budget)
    }

    /// How many moves are made, if the winner hurries and the loser delays.
    pub fn length(
        &mut self,
        games: &mut impl Summands<Part = Part>,
        parts: &[Part],
        mover: Option<Player>,
        misere: bool,
        budget: &Budget,
    ) -> Result<u32> {
        let (mut graph, root) = self.numbering.graph(games, parts, mover, misere, budget)?;
        Ok(self.lengths.label(root, &mut graph, &mut Lengths, budget)?.1)
    }

    /// How many moves have been looked at.
    pub fn steps(&self) -> u64 {
        self.verdicts.steps() + self.lengths.steps()
    }
}

impl<Part: Clone + Eq + Hash> Numbering<Part> {
    pub fn graph<'a, S: Summands<Part = Part>>(
        &'a mut self,
        games: &'a mut S,
        parts: &[Part],
        mover: Option<Player>,
        misere: bool,
        budget: &'a Budget,
    ) -> Result<(SumGraph<'a, S>, Turn)> {
        let is_impartial = mover.is_none();
        let mut graph = SumGraph { numbering: self, games, is_impartial, budget, handled: 0 };
        let sum = graph.sum_of(parts)?;
        Ok((graph, Turn { sum, mover: mover.unwrap_or(Player::Left), misere }))
    }
}

pub(crate) struct SumGraph<'a, S: Summands> {
    numbering: &'a mut Numbering<S::Part>,
    pub games: &'a mut S,
    /// If so, Left stands for whoever is to move.
    is_impartial: bool,
    pub budget: &'a Budget,
    handled: usize,
}

impl<S: Summands> SumGraph<'_, S> {
    fn handle(&mut self, parts: usize) -> Result<()> {
        self.handled += parts + 1;
        if self.handled < PARTS_PER_CHECK {
            return Ok(());
        }
        self.handled = 0;
        self.budget.check()
    }

    fn sum_of(&mut self, parts: &[S::Part]) -> Result<Sum> {
        self.handle(parts.len())?;
        let mut sum = Sum::new();
        for part in parts {
            sum.extend(self.number(part)?);
        }
        sum.sort_unstable();
        Ok(sum)
    }

    fn number(&mut self, part: &S::Part) -> Result<Option<u32>> {
        let Numbering { numbers, parts } = &mut *self.numbering;
        if let Some(&known) = numbers.get(part) {
            return Ok(known);
        }
        if numbers.len() == numbers.capacity() && numbers.len() > 1 << 12 {
            self.budget.ensure_room(3 * numbers.len() * size_of::<(S::Part, Option<u32>)>())?;
        }
        let number = (!self.games.is_spent(part)?).then(|| {
            parts.push((part.clone(), [None, None]));
            parts.len() as u32 - 1
        });
        numbers.insert(part.clone(), number);
        Ok(number)
    }

    pub fn options(&mut self, number: u32, player: Player) -> Result<&[Sum]> {
        let (number, side) = (number as usize, player as usize);
        if self.numbering.parts[number].1[side].is_none() {
            let listed = self.games.options(&self.numbering.parts[number].0, player)?;
            let sums = listed.into_iter().map(|parts| self.sum_of(&parts));
            let mut sums = sums.collect::<Result<Vec<_>>>()?;
            // Moves that leave fewer parts come first: they are quicker to settle.
            sums.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
            sums.dedup();
            self.numbering.parts[number].1[side] = Some(sums.into());
        }
        Ok(self.numbering.parts[number].1[side].as_deref().unwrap_or_default())
    }

    pub fn may_be_endless(&self, number: u32) -> bool {
        self.games.may_be_endless(&self.numbering.parts[number as usize].0)
    }

    pub fn parts(&self, sum: &[u32]) -> Vec<S::Part> {
        sum.iter().map(|&number| self.numbering.parts[number as usize].0.clone()).collect()
    }
}

impl<S: Summands> Graph for SumGraph<'_, S> {
    type Node = Turn;
    type Edge = ();
    /// The place of a part in the sum, and of an option among that part's.
    type Edges = (usize, usize);

    fn edges(&mut self, _: &Turn, depth: usize) -> Result<(usize, usize)> {
        self.games.check_length(depth).map(|()| (0, 0))
    }

    fn next(&mut self, turn: &Turn, (at, option): &mut Self::Edges) -> Result<Option<((), Turn)>> {
        while let Some(&part) = turn.sum.get(*at) {
            let Some(left) = self.options(part, turn.mover)?.get(*option) else {
                (*at, *option) = (turn.sum.partition_point(|&other| other <= part), 0);
                continue;
            };
            *option += 1;
            let mut sum = Sum::with_capacity(turn.sum.len() - 1 + left.len());
            for numbers in [&turn.sum[..*at], &turn.sum[*at + 1..], left] {
                sum.extend_from_slice(numbers);
            }
            sum.sort_unstable();
            self.handle(sum.len())?;
            let mover = if self.is_impartial { turn.mover } else { turn.mover.opponent() };
            return Ok(Some(((), Turn { sum, mover, misere: turn.misere })));
        }
        Ok(None)
    }

    fn text(&mut self, turn: &Turn) -> Result<String> {
        self.games.text(&self.parts(&turn.sum))
    }
}

impl<S: Summands> Turns for SumGraph<'_, S> {
    fn ending(&mut self, turn: &Turn) -> Result<Verdict> {
        self.games.ending(&self.parts(&turn.sum), turn.mover, turn.misere)
    }
}
