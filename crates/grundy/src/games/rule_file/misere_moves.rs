//! Who wins misère piles by a [`Theory`], and by which moves.

use std::collections::HashSet;

use grundy_core::{Budget, Player, Result};
use grundy_prove::{Goal, Parts, Want, misere, too_many_to_list};
use grundy_search::Wanted;
use num_bigint::BigInt;

use super::misere::{Theory, Total};
use super::part::RulePart;
use crate::analysis::{Analyst, Basis, Finding, Reason};
use crate::part::PartMove;
use crate::position::Position;

const MOST_MOVES: usize = 1000;

/// `first` is one of the `piles`.
pub(super) fn finding(
    first: &RulePart,
    piles: &[Vec<BigInt>],
    analyst: &mut Analyst,
) -> Result<Option<Finding>> {
    let piles = piles.concat();
    let Some(theory) = Theory::of(&first.of, &piles, analyst.tables, analyst.budget)? else {
        return Ok(None);
    };
    let total = theory.with(&Total::default(), &piles)?;
    Ok(Some(Finding::new(
        !theory.is_p(&total),
        ByTheory { theory, first: first.clone(), piles, total },
    )))
}

struct ByTheory {
    theory: Theory,
    first: RulePart,
    piles: Vec<BigInt>,
    total: Total,
}

impl ByTheory {
    /// Up to `most` moves in `part` that win beside `rest`.
    fn moves(
        &self,
        part: &RulePart,
        rest: &Total,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Parts>> {
        let winning = |moves: &mut dyn Iterator<Item = Result<Parts>>| {
            let mut found = Vec::new();
            while found.len() < most
                && let Some(parts) = moves.next().transpose()?
            {
                budget.check()?;
                if self.theory.is_p(&self.theory.with(rest, &parts.concat())?) {
                    found.push(parts);
                }
            }
            Ok(found)
        };
        let has_more = match &self.theory {
            Theory::Quotient(theorem) => {
                let kinds = misere::moves_of_each_kind(theorem, &part.numbers[0], budget)?;
                let found: Result<Vec<Parts>> = winning(&mut kinds.into_iter().map(Ok));
                if most == 1 {
                    return found;
                }
                !found?.is_empty()
            }
            Theory::LikeNim(values) => {
                let goal = Goal::Grundy(&rest.xor ^ BigInt::from(!rest.has_large));
                let want = if most == 1 { Want::One } else { Want::All };
                let aimed = values.moves(&part.numbers, Player::Left, &goal, want, budget)?;
                let found = winning(&mut aimed.into_iter().map(Ok))?;
                // The only large pile may split into small piles, or into large ones.
                let may_split = part.rules().splits() && self.total.has_large && !rest.has_large;
                if !may_split || found.len() == most {
                    return Ok(found);
                }
                true
            }
        };
        if has_more { winning(&mut part.results(Player::Left, budget)) } else { Ok(Vec::new()) }
    }
}

impl Basis for ByTheory {
    fn winning_moves(
        &self,
        _: &Position,
        _: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let Self { theory, first, piles, .. } = self;
        let most = if wanted == Wanted::One { 1 } else { MOST_MOVES + 1 };
        // Nothing need cancel in a monoid, so the rest is made of the piles before and after.
        let mut after = vec![Total::default()];
        for pile in piles.chunks(1).rev() {
            after.push(theory.with(&after[after.len() - 1], pile)?);
        }
        let (mut before, mut found, mut tried) = (Total::default(), Vec::new(), HashSet::new());
        for (index, (pile, after)) in piles.chunks(1).zip(after.iter().rev().skip(1)).enumerate() {
            if tried.insert(pile) || most > 1 {
                let part = RulePart { numbers: pile.to_vec(), ..first.clone() };
                let moves =
                    self.moves(&part, &theory.join(&before, after), most, analyst.budget)?;
                found.extend(moves.into_iter().map(|parts| (index, part.move_leaving(parts))));
            }
            if found.len() >= most {
                return if most == 1 { Ok(found) } else { Err(too_many_to_list()) };
            }
            before = theory.with(&before, pile)?;
        }
        Ok(found)
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        let Total { product, xor, has_large } = &self.total;
        let sentence = match &self.theory {
            Theory::Quotient(it) => grundy_prose::misere::why_by_quotient(it.statement(), *product),
            Theory::LikeNim(_) => grundy_prose::misere::why_like_nim(xor, *has_large),
        };
        Ok(Reason::Argument { method: "theorem".to_owned(), sentences: vec![sentence] })
    }
}
