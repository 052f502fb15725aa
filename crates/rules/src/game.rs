//! A game ready to be played: its moves, one at a time and exactly, from
//! positions of any size.

use std::fmt::Display;
use std::sync::Arc;

use grundy_core::effort::{self, STEP};
use grundy_core::text::count;
use grundy_core::{Budget, Error, Meter, Player, Result};
use grundy_expr::{Env, Expr, Range};
use num_bigint::BigInt;
use num_traits::Signed;

use crate::narrow::falling_numbers;
use crate::{MoveRule, Rules};

/// Rules with every parameter set. Clones are cheap.
#[derive(Clone, Debug)]
pub struct CompiledGame(Arc<Prepared>);

#[derive(Debug)]
struct Prepared {
    rules: Rules,
    lines: Vec<Line>,
    descends: bool,
}

/// A line of moves, with its ranges narrowed.
#[derive(Debug)]
pub(crate) struct Line {
    pub rule: MoveRule,
    /// See [`MoveRule::precondition`].
    pub precondition: Expr,
    /// See [`falling_numbers`].
    pub falling: Vec<Expr>,
}

/// A legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleMove {
    /// Its index in [`Rules::moves`].
    pub rule: usize,
    /// `None` if both players may make it.
    pub mover: Option<Player>,
    /// The values of the rule's `for` names.
    pub choices: Vec<BigInt>,
    /// The positions that it leaves; mostly one.
    pub parts: Vec<Vec<BigInt>>,
}

impl CompiledGame {
    /// Fails if a parameter is unset.
    pub fn new(rules: Rules) -> Result<Self> {
        rules.ensure_bound()?;
        rules.ensure_room_for_copies()?;
        let line = |rule| Line {
            rule: rules.narrowed(rule),
            precondition: rule.precondition(),
            falling: falling_numbers(rule),
        };
        let lines = rules.moves.iter().map(line).collect();
        let descends = rules.plainly_descends();
        // A stop cuts the study of the rules short, and such a game should not be kept.
        effort::spend(0)?;
        Ok(Self(Arc::new(Prepared { rules, lines, descends })))
    }

    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    pub(crate) fn lines(&self) -> &[Line] {
        &self.0.lines
    }

    /// Whether the rules alone show that no line can fail and that every move
    /// lowers the sum of the numbers. If not, play may still end.
    pub fn plainly_ends(&self) -> bool {
        self.0.descends
    }

    /// Whether `position` has no negative number and is inside `where`.
    pub fn is_legal(&self, position: &[BigInt]) -> Result<bool> {
        let rules = self.rules();
        if position.len() != rules.dimension() || position.iter().any(Signed::is_negative) {
            return Ok(false);
        }
        let Some(domain) = &rules.domain else { return Ok(true) };
        domain
            .holds(&Env::of(&rules.position, position))
            .map_err(|error| self.failed(error, position))
    }

    /// Says why `position` is not legal, if it is not.
    pub fn check(&self, position: &[BigInt]) -> Result<()> {
        let rules = self.rules();
        if position.len() != rules.dimension() {
            let (wanted, given) = (count(rules.dimension(), "number"), position.len());
            let message =
                format!("a position of {} has {wanted}, but this has {given}", rules.name);
            let help = format!("write `{}`", rules.position_text(&rules.position));
            return Err(Error::bad_input(message).with_help(help));
        }
        if self.is_legal(position)? {
            return Ok(());
        }
        let error =
            Error::bad_input(format!("{} is not a legal position", rules.position_text(position)));
        Err(match &rules.domain {
            Some(domain) if !position.iter().any(Signed::is_negative) => {
                error.with_help(format!("the rules ask for `{domain}`"))
            }
            _ => error.with_help("positions are natural numbers: 0, 1, 2, …"),
        })
    }

    /// The moves of `player` (of both, with `None`) from a legal position, in
    /// the order of the rules. Two moves may leave the same position.
    pub fn moves(&self, position: &[BigInt], player: Option<Player>, budget: &Budget) -> Moves {
        Moves {
            game: self.clone(),
            position: position.to_vec(),
            player,
            env: Env::of(&self.rules().position, position),
            next_rule: 0,
            choices: Vec::new(),
            pending: Vec::new(),
            meter: budget.meter(),
        }
    }

    /// Adds the place in the rules, and the position, to an error.
    fn failed(&self, error: Error, position: &[impl Display]) -> Error {
        if !error.is_in_the_input() {
            return error;
        }
        let place = format!("this happened at {}", self.rules().position_text(position));
        let help = error.help().map_or_else(|| place.clone(), |help| format!("{place}; {help}"));
        self.rules().locate(error.with_help(help))
    }
}

/// The values that a `for` name has yet to take.
type Pending = Box<dyn Iterator<Item = BigInt> + Send>;

/// See [`CompiledGame::moves`]. It ends after an error.
pub struct Moves {
    game: CompiledGame,
    position: Vec<BigInt>,
    player: Option<Player>,
    env: Env,
    next_rule: usize,
    /// One of each for every `for` name that has been entered.
    choices: Vec<BigInt>,
    pending: Vec<Pending>,
    meter: Meter,
}

impl Iterator for Moves {
    type Item = Result<RuleMove>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.game.clone();
        while !self.pending.is_empty() || self.next_rule < game.lines().len() {
            let before = effort::spent();
            let step = self.step(&game).map_err(|error| game.failed(error, &self.position));
            let weight = 1 + (effort::spent() - before) / (16 * STEP);
            let step = step.and_then(|made| self.meter.weigh(weight).map(|()| made));
            if step.is_err() {
                (self.pending, self.next_rule) = (Vec::new(), usize::MAX);
            }
            if let Some(result) = step.transpose() {
                return Some(result);
            }
        }
        None
    }
}

impl Moves {
    /// Enters the next rule, or gives the innermost `for` name its next value.
    fn step(&mut self, game: &CompiledGame) -> Result<Option<RuleMove>> {
        if let Some(pending) = self.pending.last_mut() {
            let Some(choice) = pending.next() else {
                self.pending.pop();
                return Ok(None);
            };
            let level = self.pending.len() - 1;
            self.env.set(&game.lines()[self.next_rule - 1].rule.loops[level].name, choice.clone());
            self.choices.truncate(level);
            self.choices.push(choice);
        } else {
            if let (0, Some(ends)) = (self.next_rule, &game.rules().ends_when)
                && ends.holds(&self.env)?
            {
                self.next_rule = usize::MAX;
                return Ok(None);
            }
            self.next_rule += 1;
            self.choices.clear();
            let Line { rule, precondition, .. } = &game.lines()[self.next_rule - 1];
            if self.player.is_some_and(|player| !rule.is_for(player))
                || !precondition.holds(&self.env)?
            {
                return Ok(None);
            }
        }
        let line = &game.lines()[self.next_rule - 1];
        let depth = self.pending.len();
        let Some(each) = line.rule.loops.get(depth) else {
            return self.attempt(game, line);
        };
        let is_false = |condition: &Expr| condition.holds(&self.env) == Ok(false);
        match self.members(&each.range) {
            Err(error) if !error.is_limit() && line.rule.fixed_conditions(depth).any(is_false) => {}
            members => self.pending.push(members?),
        }
        Ok(None)
    }

    fn members(&self, range: &Range) -> Result<Pending> {
        let Range::Interval(low, high) = range else {
            return Ok(Box::new(range.members(&self.env)?.into_iter()));
        };
        let (low, high) = (low.evaluate(&self.env)?, high.evaluate(&self.env)?);
        let upwards = std::iter::successors(Some(low), |last| Some(last + 1));
        Ok(Box::new(upwards.take_while(move |choice| *choice <= high)))
    }

    /// The move that the present choices make, if it is legal.
    fn attempt(
        &mut self,
        game: &CompiledGame,
        Line { rule, falling, .. }: &Line,
    ) -> Result<Option<RuleMove>> {
        let made = self.legal_move(game, rule)?;
        let is_negative = |number: &Expr| number.evaluate(&self.env).is_ok_and(|n| n.is_negative());
        if made.is_none()
            && self.choices.last().is_some_and(|choice| !choice.is_negative())
            && falling.iter().any(is_negative)
        {
            self.pending.pop();
        }
        Ok(made)
    }

    fn legal_move(&self, game: &CompiledGame, rule: &MoveRule) -> Result<Option<RuleMove>> {
        if let Some(guard) = &rule.guard
            && !guard.holds(&self.env)?
        {
            return Ok(None);
        }
        let numbers = rule.parts.iter().flatten().map(|number| number.evaluate(&self.env));
        let numbers = numbers.collect::<Result<Vec<BigInt>>>()?;
        if numbers.iter().any(Signed::is_negative) {
            return Ok(None);
        }
        let rules = game.rules();
        let parts: Vec<Vec<BigInt>> =
            numbers.chunks(rules.dimension()).map(<[_]>::to_vec).collect();
        for (domain, part) in rules.domain.iter().cycle().zip(&parts) {
            if !domain.holds(&Env::of(&rules.position, part))? {
                return Ok(None);
            }
        }
        Ok(Some(RuleMove {
            rule: self.next_rule - 1,
            mover: rule.mover,
            choices: self.choices.clone(),
            parts,
        }))
    }
}
