//! Answers from a theorem, for positions of any size.
//!
//! A move is looked for among the likely choices of each rule, then by a strategy's
//! formula, and then asked of the decision procedure. Any that is found is checked against the rules and
//! the theorem before it is returned.

mod likely;
mod planned;
mod witnesses;

use grundy_core::{Budget, Error, Outcome, Player, Result};
use grundy_expr::{Env, Value};
use grundy_kernel::conditions::has_values;
use grundy_kernel::methods::{Cake, bouton};
use grundy_kernel::{Certificate, Label, Piles, Solution, Target, Theorem};
use grundy_rules::{CompiledGame, Rules};
use num_bigint::BigInt;
use num_traits::Zero;

use crate::inquiry::find_for_misere_piles;
use crate::{Parts, Question};

/// More moves than this are not listed.
pub const MAX_LISTED: usize = 1000;

/// The limit for listing every move.
pub fn too_many_to_list() -> Error {
    Error::unsettled(format!("there are more than {MAX_LISTED} such moves"))
        .with_help("leave out --all-moves to get one")
}

/// What a move should achieve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The opponent, moving next, loses.
    Win,
    /// The parts' Grundy values have this xor.
    Grundy(BigInt),
    /// The parts' values add up to this integer, or to one better for the mover.
    Integer(BigInt),
}

/// How many of the moves that reach a goal are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    One,
    All,
}

/// A proved theorem about one game, ready to be asked about its positions.
/// Finding one is the slow part, so it is worth keeping.
#[derive(Clone, Debug)]
pub struct Oracle {
    theorem: Theorem,
    game: CompiledGame,
    parameters: Env,
}

impl Oracle {
    /// Proves who wins a lone position of `rules`, whose parameters are all
    /// set. `None` if no theorem is found.
    pub fn of_types(rules: &Rules, budget: &Budget) -> Result<Option<Self>> {
        Self::find(rules, Target::Types, budget)
    }

    /// As [`Self::of_types`], for a part of a sum: the theorem gives either
    /// [`Self::grundy`] or [`Self::integer`].
    pub fn of_values(rules: &Rules, budget: &Budget) -> Result<Option<Self>> {
        Self::find(rules, Target::Values, budget)
    }

    /// Proves who wins `count` piles of a one-number game taken together, as
    /// misère and partizan play need. A position is then all the piles.
    pub fn of_piles(rules: &Rules, count: usize, budget: &Budget) -> Result<Option<Self>> {
        match Self::of_misere_nim(rules, budget)? {
            None => rules.piles(count).map_or(Ok(None), |piles| Self::of_types(&piles, budget)),
            nim => Ok(nim),
        }
    }

    /// Bouton's theorem for any number of piles, if the rules are those of misère Nim.
    pub fn of_misere_nim(rules: &Rules, budget: &Budget) -> Result<Option<Self>> {
        if !rules.misere || !rules.is_impartial() {
            return Ok(None);
        }
        let question = Question::new(rules.clone()).with_piles(Piles::Any)?;
        let theorem = find_for_misere_piles(&question, budget).ok().flatten();
        theorem.map(|theorem| Self::new(theorem, &[])).transpose()
    }

    fn find(rules: &Rules, target: Target, budget: &Budget) -> Result<Option<Self>> {
        rules.ensure_bound()?;
        let theorem = crate::find_theorem(rules, target, budget)?;
        theorem.map(|theorem| Self::new(theorem, &[])).transpose()
    }

    /// `parameters` set those that are symbolic in the theorem.
    pub fn new(theorem: Theorem, parameters: &[(String, Value)]) -> Result<Self> {
        let game = CompiledGame::new(theorem.solved_rules().bind(parameters)?)?;
        let mut env = Env::new();
        parameters.iter().for_each(|(name, value)| env.set(name, value.clone()));
        Ok(Self { theorem, game, parameters: env })
    }

    pub fn theorem(&self) -> &Theorem {
        &self.theorem
    }

    pub fn outcome(&self, position: &[BigInt]) -> Result<Outcome> {
        Ok(self.label(position)?.outcome())
    }

    /// The Grundy value, if the theorem gives values.
    pub fn grundy(&self, position: &[BigInt]) -> Result<Option<BigInt>> {
        Ok(self.label(position)?.value().cloned())
    }

    /// The value, if the theorem says that it is an integer. Left's are positive.
    pub fn integer(&self, position: &[BigInt]) -> Result<Option<BigInt>> {
        self.label(position)?;
        Ok(self.cake(position, Player::Left).map(|(_, cake)| cake.value()))
    }

    /// `player`'s moves that reach `goal`. Those that leave the same parts count
    /// once. It is a limit to want all of more than a thousand.
    pub fn moves(
        &self,
        position: &[BigInt],
        player: Player,
        goal: &Goal,
        want: Want,
        budget: &Budget,
    ) -> Result<Vec<Parts>> {
        let wanted = if want == Want::One { 1 } else { MAX_LISTED + 1 };
        let unknown = |what| Err(Error::unsettled(format!("the theorem does not give {what}")));
        let label = self.label(position)?;
        let moves = match (goal, self.cake(position, player)) {
            (Goal::Win, _) if !label.outcome().first_wins(player) => Vec::new(),
            (Goal::Win, _) if self.is_misere_nim() => {
                bouton::winning_moves(position).take(wanted).map(|to| vec![to]).collect()
            }
            (Goal::Win | Goal::Integer(_), Some((side, cake))) => {
                let least = if let Goal::Integer(value) = goal { value } else { &BigInt::ZERO };
                let least = if player == Player::Left { least.clone() } else { -least };
                let piece = |width: BigInt| {
                    let mut piece = position.to_vec();
                    piece[side] = width;
                    piece
                };
                let pieces = |width: BigInt| vec![piece(width.clone()), piece(&cake.own - width)];
                cake.cuts(&least, wanted, budget)?.into_iter().map(pieces).collect()
            }
            (Goal::Integer(_), None) => return unknown("values as integers"),
            (Goal::Grundy(_), _) if label.value().is_none() => return unknown("Grundy values"),
            (Goal::Grundy(value), _) if label.value() == Some(value) => Vec::new(),
            _ => self.search(position, player, goal, wanted, budget)?,
        };
        if moves.len() > MAX_LISTED {
            return Err(too_many_to_list());
        }
        Ok(moves)
    }

    fn is_misere_nim(&self) -> bool {
        matches!(self.theorem.solution(), Solution::MisereNim)
    }

    /// The position's numbers and the parameters, by name.
    pub fn env(&self, position: &[BigInt]) -> Env {
        let numbers = self.theorem.solved_rules().position.iter().zip(position);
        numbers.fold(self.parameters.clone(), |env, (name, number)| env.with(name, number.clone()))
    }

    pub fn label(&self, position: &[BigInt]) -> Result<Label> {
        if self.is_misere_nim() {
            position.chunks(1).try_for_each(|pile| self.game.check(pile))?;
            return Ok(Label::Type(bouton::outcome(position)));
        }
        self.game.check(position)?;
        self.theorem.label(&self.env(position))
    }

    /// The side that `player` cuts, and the cake as that player sees it.
    fn cake(&self, position: &[BigInt], player: Player) -> Option<(usize, Cake)> {
        let &Certificate::CutCake { left_cuts } = self.theorem.argument() else { return None };
        let side = if player == Player::Left { left_cuts } else { 1 - left_cuts };
        Some((side, Cake { own: position[side].clone(), other: position[1 - side].clone() }))
    }

    /// Whether a move of `player`'s that leaves `parts` reaches `goal`. `None` if the types
    /// of the parts do not tell.
    fn reaches(&self, parts: &Parts, player: Player, goal: &Goal) -> Result<Option<bool>> {
        let (mut sum, mut unpaired) = (BigInt::ZERO, Vec::new());
        for part in parts {
            match self.theorem.label(&self.env(part))? {
                Label::Value(value) => sum ^= value,
                Label::Type(outcome) if parts.len() == 1 => {
                    return Ok(Some(!outcome.first_wins(player.opponent())));
                }
                Label::Type(_) if !has_values(self.game.rules()) => return Ok(None),
                Label::Type(Outcome::Previous) => {}
                Label::Type(_) if unpaired.contains(&part) => unpaired.retain(|it| *it != part),
                Label::Type(_) => unpaired.push(part),
            }
        }
        let is_reached = if let Goal::Grundy(value) = goal { sum == *value } else { sum.is_zero() };
        Ok((unpaired.len() <= 1).then_some(is_reached && unpaired.is_empty()))
    }
}
