//! Many partizan piles, or vast ones, by a theorem that gives what each is worth.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use grundy_core::{Player, Result};
use grundy_expr::{Env, Expr};
use grundy_kernel::Theorem;
use grundy_kernel::pile_values::{AnyPiles, PileValue};
use grundy_prove::MAX_LISTED;
use grundy_prove::draws::moves_where;
use grundy_search::Wanted;
use num_bigint::BigInt;
use num_traits::Zero;

use super::RuleGame;
use super::knowledge::LARGE_HEAP;
use super::part::RulePart;
use crate::analysis::{Analyst, Basis, Finding, Reason};
use crate::part::PartMove;
use crate::position::Position;

/// Up to so many piles of any size, or so many small ones, are left to search and the prover.
const FEW_VAST: usize = 2;
const FEW_SMALL: usize = 12;
const PROOF: Duration = Duration::from_secs(2);

type Theorems = HashMap<Arc<RuleGame>, Option<Theorem<AnyPiles>>>;

/// `first` is one of the `piles`, whose rules are partizan and do not split.
pub(super) fn finding(
    first: &RulePart,
    piles: &[Vec<BigInt>],
    role: Player,
    analyst: &mut Analyst,
) -> Result<Option<Finding>> {
    if !crate::engine::IS_WHOLE {
        return Ok(None);
    }
    let is_vast = piles.iter().any(|pile| pile[0] > LARGE_HEAP.into());
    if piles.len() <= if is_vast { FEW_VAST } else { FEW_SMALL } {
        return Ok(None);
    }
    let budget = analyst.budget;
    let known = analyst.tables.of::<Theorems>();
    if !known.contains_key(&first.of) {
        let found =
            grundy_prove::pile_values::find(first.rules(), &budget.clone().with_time(PROOF));
        budget.check()?;
        known.insert(first.of.clone(), found.ok().flatten());
    }
    let Some(theorem) = known[&first.of].clone() else { return Ok(None) };
    let mut basis = ByWorth {
        theorem,
        first: first.clone(),
        piles: piles.concat(),
        role,
        totals: Default::default(),
    };
    for pile in &basis.piles {
        let [number, nimber] = basis.worth(pile)?;
        basis.totals[0] += number;
        basis.totals[1] ^= nimber;
    }
    let [number, nimber] = &basis.totals;
    let wins = if number.is_zero() {
        !nimber.is_zero()
    } else {
        (*number > BigInt::ZERO) == (role == Player::Left)
    };
    Ok(Some(Finding::new(wins, basis)))
}

struct ByWorth {
    theorem: Theorem<AnyPiles>,
    first: RulePart,
    piles: Vec<BigInt>,
    /// Whose moves in the rules the first player has.
    role: Player,
    /// The sum of the numerators, and the xor of the nimbers.
    totals: [BigInt; 2],
}

impl ByWorth {
    fn worth(&self, pile: &BigInt) -> Result<[BigInt; 2]> {
        let PileValue { numerator, nimber, .. } = self.theorem.statement();
        let env = Env::of(&self.first.rules().position, std::slice::from_ref(pile));
        Ok([numerator.evaluate(&env)?, nimber.evaluate(&env)?])
    }
}

impl Basis for ByWorth {
    fn winning_moves(
        &self,
        _: &Position,
        _: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let (rules, value) = (self.first.rules(), self.theorem.statement());
        let (mut found, mut tried) = (Vec::new(), HashSet::new());
        let most = if wanted == Wanted::One { 1 } else { MAX_LISTED + 1 };
        for (index, pile) in
            self.piles.iter().enumerate().filter(|it| tried.insert(it.1) || most > 1)
        {
            // What the pile must be worth, to cancel the others.
            let [number, nimber] = self.worth(pile)?;
            let least = [number - &self.totals[0], nimber ^ &self.totals[1]].map(Expr::from);
            let here = [vec![Expr::name(&rules.position[0])]];
            let region = value.is_as_good(rules, self.role, &here, [&least[0], &least[1]]);
            let part = RulePart { numbers: vec![pile.clone()], ..self.first.clone() };
            let moves = moves_where(
                rules,
                (&part.numbers, self.role),
                (&region, &[]),
                most,
                analyst.budget,
            )?;
            found.extend(moves.into_iter().map(|to| (index, part.move_leaving(vec![to]))));
            if found.len() >= most {
                return if most == 1 { Ok(found) } else { Err(grundy_prove::too_many_to_list()) };
            }
        }
        Ok(found)
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        let mut sentences = vec![grundy_prose::why_worth(&self.theorem, &self.totals)];
        if self.first.is_negated {
            sentences.push("The minus sign exchanges Left and Right.".to_owned());
        }
        Ok(Reason::Argument { method: "theorem".to_owned(), sentences })
    }
}
