//! Numbers that may be drawn, by a theorem where search is too slow or would never end.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Player, Result};
use grundy_expr::Env;
use grundy_prove::Want;
use grundy_prove::draws::{DrawProver, DrawTheorem, best_moves};
use grundy_rulebook::State;
use grundy_rules::{DrawingRules, Manner};
use grundy_search::Wanted;
use num_bigint::BigInt;

use super::BookGame;
use super::part::BookPart;
use crate::analysis::{Analyst, Basis, Finding, Reason};
use crate::part::PartMove;
use crate::position::Position;

const QUICK_SEARCH: Duration = Duration::from_millis(500);
/// With more than this, a theorem is looked for at once.
const MANY_MOVES: usize = 1000;
const PROOF: Duration = Duration::from_secs(10);

/// What the prover has made of each game, by its number of piles and whether play is misère.
type Theorems = HashMap<(Arc<BookGame>, usize, bool), Option<DrawTheorem>>;

impl BookPart {
    /// Once there is a theorem, it answers for all positions: the moves of two ways to make
    /// progress, made by turns, could go round in circles.
    pub(super) fn finding_with_draws(
        &self,
        sum: &Position,
        mover: Player,
        analyst: &mut Analyst,
    ) -> Result<Option<Finding>> {
        if !crate::engine::IS_WHOLE {
            return Ok(None);
        }
        let Some((_, piles)) = sum.of_one_game().filter(|_| sum.may_draw()) else {
            return Ok(None);
        };
        if piles.len() > 1 && !sum.is_piles() {
            return Ok(None);
        }
        let key = (self.of.clone(), piles.len(), sum.misere);
        if !analyst.tables.of::<Theorems>().contains_key(&key) {
            let searched = analyst.within(QUICK_SEARCH, |it| {
                let (_, are_few) = sum.some_moves(mover, MANY_MOVES, it.arena, it.budget)?;
                are_few.then(|| it.judge_by_walk(sum, mover)).transpose()
            });
            let searched = searched?.flatten();
            if searched.is_some() {
                return Ok(searched);
            }
            let theorem = self.theorem_with_draws(piles.len(), sum.misere, analyst)?;
            analyst.tables.of::<Theorems>().insert(key.clone(), theorem);
        }
        let Some(theorem) = analyst.tables.of::<Theorems>()[&key].clone() else { return Ok(None) };
        let basis = ByRegions { theorem, part: self.clone(), numbers: piles.concat() };
        let verdict = basis.theorem.verdict(self.role(mover), &basis.env())?;
        Ok(Some(Finding { verdict, basis: Arc::new(basis) }))
    }

    fn theorem_with_draws(
        &self,
        piles: usize,
        misere: bool,
        analyst: &Analyst,
    ) -> Result<Option<DrawTheorem>> {
        // The search must be left some of the time.
        let time = analyst.budget.time_left().map_or(PROOF, |left| PROOF.min(left / 2));
        let (slice, game) = (analyst.budget.clone().with_time(time), &self.of.game);
        let manner = Manner { misere, shares_moves: game.shares_moves, ..Manner::default() };
        let found = slice.watch(|| {
            let rules = DrawingRules::new(
                game.book(),
                game.settings(),
                Some(piles).filter(|&it| it > 1),
                manner,
            )?;
            DrawProver::new(&rules, &slice).find(&[])
        });
        // A fault of the rules elsewhere need not touch this position.
        analyst.budget.check().map(|()| found.ok().flatten())
    }
}

/// The theorem sees all the piles as one position.
struct ByRegions {
    theorem: DrawTheorem,
    part: BookPart,
    numbers: Vec<BigInt>,
}

impl ByRegions {
    fn env(&self) -> Env {
        Env::of(&self.theorem.game().rules.position, &self.numbers)
    }

    /// A move that leaves `to`. If it is a pass, any pile that may pass makes it.
    fn made(
        &self,
        sum: &Position,
        mover: Player,
        to: &[BigInt],
        analyst: &Analyst,
    ) -> Result<(usize, PartMove)> {
        let index = match self.numbers.iter().zip(to).position(|(old, new)| old != new) {
            _ if sum.parts.len() == 1 => 0,
            Some(changed) => changed,
            None => self.passing(mover, analyst)?,
        };
        let own = if sum.parts.len() == 1 { to } else { &to[index..=index] };
        let part: &BookPart = sum.parts[index].downcast().unwrap_or(&self.part);
        Ok((
            index,
            part.move_leaving(vec![State::Fields(own.iter().cloned().map(Into::into).collect())]),
        ))
    }

    fn passing(&self, mover: Player, analyst: &Analyst) -> Result<usize> {
        let game = &self.part.of.game;
        let manner = Manner { shares_moves: game.shares_moves, ..Manner::default() };
        let pile = DrawingRules::new(game.book(), game.settings(), None, manner)?;
        for (index, number) in self.numbers.iter().enumerate() {
            let at = std::slice::from_ref(number);
            if grundy_prove::draws::can_pass(
                &pile.rules,
                at,
                self.part.role(mover),
                analyst.budget,
            )? {
                return Ok(index);
            }
        }
        Err(grundy_core::Error::unsettled("the move was not found"))
    }
}

impl Basis for ByRegions {
    fn winning_moves(
        &self,
        sum: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let want = if wanted == Wanted::One { Want::One } else { Want::All };
        let role = self.part.role(mover);
        let moves = best_moves(&self.theorem, &self.numbers, role, want, analyst.budget)?;
        moves.iter().map(|to| self.made(sum, mover, to, analyst)).collect()
    }

    fn makes_progress(&self) -> bool {
        true
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        let mut sentences = grundy_prose::why_drawn_or_not(&self.theorem, &self.env())?;
        if self.part.of.is_negated {
            sentences.push("The minus sign exchanges Left and Right.".to_owned());
        }
        Ok(Reason::Argument { method: "theorem".to_owned(), sentences })
    }
}
