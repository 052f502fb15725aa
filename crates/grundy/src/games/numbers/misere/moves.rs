//! Who wins misère piles by a [`Theory`], and by which moves.

use std::collections::HashSet;

use grundy_core::{Budget, Player, Result};
use grundy_kernel::Repeat;
use grundy_prose::misere::{why_by_quotient, why_like_nim};
use grundy_prove::{Goal, MAX_LISTED, Parts, Want, misere, too_many_to_list};
use grundy_search::Wanted;
use num_bigint::BigInt;

use super::{Theory, Total};
use crate::analysis::{Analyst, Basis, Finding, Reason};
use crate::games::numbers::part::RulePart;
use crate::part::PartMove;
use crate::position::Position;

/// The reason names the elements or values of up to so many piles.
const MOST_SHOWN: usize = 8;

/// `first` is one of the `piles`.
pub(in crate::games::numbers) fn finding(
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
        match &self.theory {
            Theory::Quotient(theorem) => {
                let (pile, checked) = (&part.numbers[0], theorem.checked_below());
                let kinds = misere::moves_of_each_kind(theorem, pile, budget)?;
                let found: Vec<Parts> = winning(&mut kinds.into_iter().map(Ok))?;
                // Between two parts that are both periodic, a period can be moved again and again.
                let slides = |repeat: &Repeat| {
                    let is_late = |part: &&Vec<BigInt>| part[0] >= repeat.preperiod.max(1).into();
                    found.iter().any(|parts| parts.iter().filter(is_late).count() > 1)
                };
                match theorem.statement().repeat.filter(|it| most > 1 && slides(it)) {
                    None => Ok(found),
                    Some(Repeat { period, .. }) if *pile > (checked + 6 * period * most).into() => {
                        Err(too_many_to_list())
                    }
                    Some(_) => winning(&mut part.results(Player::Left, budget)),
                }
            }
            Theory::LikeNim(values) => {
                // The only large pile may also split into large ones.
                let may_split = part.rules().splits() && self.total.has_large && !rest.has_large;
                let goals = [&rest.xor ^ BigInt::from(!rest.has_large)].into_iter();
                let goals: Vec<_> = goals.chain(may_split.then(|| rest.xor.clone())).collect();
                let aimed = |want| {
                    let mut moves = Vec::new();
                    for goal in goals.iter().cloned().map(Goal::Grundy) {
                        moves.extend(values.moves(
                            &part.numbers,
                            Player::Left,
                            &goal,
                            want,
                            budget,
                        )?);
                    }
                    winning(&mut moves.into_iter().map(Ok))
                };
                match most {
                    1 if let found = aimed(Want::One)?
                        && !(may_split && found.is_empty()) =>
                    {
                        Ok(found)
                    }
                    _ => aimed(Want::All),
                }
            }
        }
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
        let most = if wanted == Wanted::One { 1 } else { MAX_LISTED + 1 };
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
        let shown = if self.piles.len() > MOST_SHOWN { &[][..] } else { &self.piles };
        let each = shown.chunks(1).map(|pile| self.theory.with(&Total::default(), pile));
        let each = each.collect::<Result<Vec<_>>>()?.into_iter();
        let sentence = match &self.theory {
            Theory::Quotient(theorem) => {
                let elements: Vec<_> = each.map(|it| it.product).collect();
                why_by_quotient(theorem.statement(), &elements, *product)
            }
            Theory::LikeNim(_) => {
                why_like_nim(&Vec::from_iter(each.map(|it| it.xor)), xor, *has_large)
            }
        };
        Ok(Reason::Argument { method: "theorem".to_owned(), sentences: vec![sentence] })
    }
}
