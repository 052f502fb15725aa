//! Solving positions by search. All that is learned is kept for later questions.

mod labellings;
mod mex;
mod reader;
mod search;
mod sums;
mod table;

use grundy_core::{Budget, Error, Outcome, Player, Result};
use grundy_heaps::{Code, Heaps};
use grundy_values::{Arena, Value};
use grundy_walk::{SumSearch, Verdict};
use num_bigint::BigInt;

use self::labellings::{Endings, Lengths, Types, Values};
use self::mex::{Mex, Nimber};
use self::search::{DenseSearch, Work};
use self::sums::RuleSummands;
use crate::CompiledGame;
use crate::compiled::{Generator, Point, point};

/// Searches one game. A position that is not legal is bad input, and so is one
/// from which play can reach a cycle.
pub struct RuleSolver {
    generator: Generator,
    work: Work,
    is_impartial: bool,
    splits: bool,
    types: (DenseSearch<Outcome>, Types),
    nimbers: (DenseSearch<Nimber>, Mex),
    heaps: Option<Heaps>,
    lengths: DenseSearch<[u32; 2]>,
    endings: DenseSearch<()>,
    /// Values in the caller's arena.
    values: DenseSearch<Value>,
    /// Values that are needed only to tell types.
    own_values: Option<(DenseSearch<Value>, Arena)>,
    sums: SumSearch<Point>,
}

impl RuleSolver {
    pub fn new(game: &CompiledGame, budget: &Budget) -> Self {
        let (rules, dimension) = (game.rules(), game.rules().dimension());
        Self {
            generator: Generator::new(game, budget),
            work: Work::new(budget),
            is_impartial: rules.is_impartial(),
            splits: rules.splits(),
            types: (DenseSearch::new(dimension), Types::new(rules.misere, game.plainly_ends())),
            nimbers: (DenseSearch::new(dimension), Mex::default()),
            heaps: None,
            lengths: DenseSearch::new(dimension),
            endings: DenseSearch::new(dimension),
            values: DenseSearch::new(dimension),
            own_values: None,
            sums: SumSearch::default(),
        }
    }

    /// Takes Grundy values from `code`, which must have just the game's moves.
    pub fn use_heaps(&mut self, code: Code) {
        self.heaps = Some(Heaps::new(code));
    }

    pub fn heaps(&self) -> Option<&Heaps> {
        self.heaps.as_ref()
    }

    pub fn game(&self) -> &CompiledGame {
        self.generator.game()
    }

    /// Later questions count against `budget`.
    pub fn set_budget(&mut self, budget: &Budget) {
        self.generator.set_budget(budget);
        self.work.budget = budget.clone();
    }

    /// The work done so far: about the number of moves that were looked at.
    pub fn steps(&self) -> u64 {
        self.work.steps + self.sums.steps()
    }

    #[inline]
    pub fn is_legal(&self, position: &[u64]) -> Result<bool> {
        self.generator.is_legal(&point(position)?)
    }

    /// The type of a position.
    pub fn outcome(&mut self, position: &[u64]) -> Result<Outcome> {
        if self.splits {
            return self.outcome_of_sum(&[position]);
        }
        let (position, (search, types)) = (self.legal(position)?, &mut self.types);
        search.label(&position, &mut self.generator, types, &mut self.work)
    }

    /// The type of a sum of positions.
    pub fn outcome_of_sum(&mut self, parts: &[impl AsRef<[u64]>]) -> Result<Outcome> {
        if let ([only], false) = (parts, self.splits) {
            self.outcome(only.as_ref())
        } else if self.game().rules().misere {
            self.misere_outcome(parts)
        } else if self.is_impartial {
            let add = |sum, part: &_| Ok::<_, Error>(sum ^ self.grundy(AsRef::as_ref(part))?);
            let wins = parts.iter().try_fold(0, add)? != 0;
            Ok(Outcome::from_wins(wins, wins))
        } else {
            self.partizan_outcome(parts)
        }
    }

    /// The Grundy value, for an impartial game in normal play.
    pub fn grundy(&mut self, position: &[u64]) -> Result<u32> {
        self.ensure_normal_play()?;
        if !self.is_impartial {
            let name = &self.game().rules().name;
            return Err(Error::bad_input(format!(
                "{name} is partizan, so it has no Grundy values"
            )));
        }
        let (position, (search, mex)) = (self.legal(position)?, &mut self.nimbers);
        if let Some(heaps) = &mut self.heaps {
            let (size, known) =
                (usize::try_from(position[0]).unwrap_or(usize::MAX - 1), heaps.values().len());
            if size >= known {
                heaps.extend((size + 1).max(known + known / 8), &self.work.budget)?;
            }
            return Ok(heaps.values()[size].into());
        }
        search.label(&position, &mut self.generator, mex, &mut self.work).map(Nimber::get)
    }

    /// The canonical value, in normal play. Every call must pass the same arena.
    pub fn value(&mut self, position: &[u64], arena: &mut Arena) -> Result<Value> {
        if self.is_impartial {
            return Ok(arena.nimber(self.grundy(position)?));
        }
        self.ensure_normal_play()?;
        let (position, budget) = (self.legal(position)?, self.work.budget.clone());
        let values = &mut Values::new(arena, &budget);
        self.values.label(&position, &mut self.generator, values, &mut self.work)
    }

    /// How many moves a sum lasts, if the winner hurries and the loser delays.
    pub fn length(&mut self, parts: &[impl AsRef<[u64]>], first: Player) -> Result<u32> {
        let misere = self.game().rules().misere;
        if let ([only], false) = (parts, self.splits) {
            let (position, labelling) = (self.legal(only.as_ref())?, &mut Lengths { misere });
            let lengths =
                self.lengths.label(&position, &mut self.generator, labelling, &mut self.work)?;
            return Ok(lengths[first as usize]);
        }
        let (parts, budget) = (self.ending(parts)?, &self.work.budget);
        let games = &mut RuleSummands { generator: &mut self.generator, meter: budget.meter() };
        self.sums.length(games, &parts, (!self.is_impartial).then_some(first), misere, budget)
    }

    fn misere_outcome(&mut self, parts: &[impl AsRef<[u64]>]) -> Result<Outcome> {
        let (parts, budget) = (self.ending(parts)?, &self.work.budget);
        let games = &mut RuleSummands { generator: &mut self.generator, meter: budget.meter() };
        let mut wins = |player| {
            let mover = (!self.is_impartial).then_some(player);
            Ok::<_, Error>(self.sums.verdict(games, &parts, mover, true, budget)? == Verdict::Win)
        };
        Ok(Outcome::from_wins(wins(Player::Left)?, wins(Player::Right)?))
    }

    fn partizan_outcome(&mut self, parts: &[impl AsRef<[u64]>]) -> Result<Outcome> {
        let parts = self.all_legal(parts)?;
        let (dimension, budget) = (self.game().rules().dimension(), self.work.budget.clone());
        let (search, arena) =
            self.own_values.get_or_insert_with(|| (DenseSearch::new(dimension), Arena::new()));
        let labelling = &mut Values::new(arena, &budget);
        let value =
            |part: &Point| search.label(part, &mut self.generator, labelling, &mut self.work);
        let values = parts.iter().map(value).collect::<Result<Vec<_>>>()?;
        arena.outcome_of_sum(&values, &budget)
    }

    fn ensure_normal_play(&self) -> Result<()> {
        if self.game().rules().misere {
            return Err(Error::bad_input("positions have no values in misère play")
                .with_help("ask for types, or use normal play"));
        }
        Ok(())
    }

    #[inline]
    fn legal(&self, position: &[u64]) -> Result<Point> {
        let point = point(position)?;
        if !self.generator.is_legal(&point)? {
            self.game().check(&position.iter().map(|&n| n.into()).collect::<Vec<BigInt>>())?;
        }
        Ok(point)
    }

    fn all_legal(&self, parts: &[impl AsRef<[u64]>]) -> Result<Vec<Point>> {
        parts.iter().map(|part| self.legal(part.as_ref())).collect()
    }

    /// The parts, once it is certain that play ends in each.
    fn ending(&mut self, parts: &[impl AsRef<[u64]>]) -> Result<Vec<Point>> {
        let parts = self.all_legal(parts)?;
        if !self.game().plainly_ends() {
            for part in &parts {
                self.endings.label(part, &mut self.generator, &mut Endings, &mut self.work)?;
            }
        }
        Ok(parts)
    }
}
