//! The moves that a theorem about draws asks for, at positions of any size.

use std::time::Duration;

use grundy_core::{Budget, Error, Player, Result};
use grundy_expr::{Env, Expr};
use grundy_kernel::conditions::{at, each_at, symbolic_moves};
use grundy_kernel::consequences::{Plan, When};
use grundy_kernel::draws::Progress;
use grundy_logic::{Formula, FormulaSolver, Numeration, Validity};
use grundy_rules::{CompiledGame, Rules};
use grundy_walk::Verdict;
use num_bigint::BigInt;

use super::DrawTheorem;
use crate::Want;
use crate::algebra::distinct;
use crate::answer::MAX_LISTED;

/// Up to this many moves, trying them all is quicker than deciding.
const FEW: usize = 4000;
/// For rules that try ever so many choices, and allow few.
const LISTING_TIME: Duration = Duration::from_millis(200);

type Position = Vec<BigInt>;

/// What the moves leave that keep `player`'s win or draw. Of wins, the first makes progress.
/// The theorem's parameters must be set.
pub fn best_moves(
    theorem: &DrawTheorem,
    position: &[BigInt],
    player: Player,
    want: Want,
    budget: &Budget,
) -> Result<Vec<Position>> {
    let (rules, statement) = (&theorem.game().rules, theorem.statement());
    let env = Env::of(&rules.position, position);
    let verdict = theorem.verdict(player, &env)?;
    let (duty, mut found) = (statement.duty(player, verdict), Vec::new());
    if verdict == Verdict::Loss {
        return Ok(found);
    }
    let cases = statement.cases(player, verdict).unwrap_or_default();
    for case in cases {
        let is_due = match &case.when {
            When::If(test) if !Plan::is_by_trial(cases) => test.holds(&env)?,
            _ => true,
        };
        if is_due && case.choice.serves(rules, &duty.aim).holds(&env) == Ok(true) {
            found.push(values(&case.choice.parts(rules)[0], &env)?);
            break;
        }
    }
    // If any such move makes progress, then one of least rank does.
    let rank = match (&statement.side(player).progress, verdict) {
        (Progress::EachTurn(rank) | Progress::EachRound(rank), Verdict::Win) => &rank[..],
        _ => &[],
    };
    let wanted = if want == Want::One { 1 } else { MAX_LISTED + 1 };
    if found.len() < wanted {
        let start = (position, player);
        found.extend(moves_where(rules, start, (duty.aim.expr(), rank), wanted, budget)?);
    }
    if found.len() > MAX_LISTED {
        return Err(crate::answer::too_many_to_list());
    }
    Ok(distinct(found))
}

/// Whether `player` has a move that leaves `position` as it is.
pub fn can_pass(
    rules: &Rules,
    position: &[BigInt],
    player: Player,
    budget: &Budget,
) -> Result<bool> {
    let same = rules.position.iter().zip(position).map(|(x, n)| Expr::name(x).equals(n.clone()));
    Ok(!moves_where(rules, (position, player), (&Expr::all(same), &[]), 1, budget)?.is_empty())
}

/// Up to `wanted` of the positions in `region` that a move leaves, the first of least `rank`.
pub fn moves_where(
    rules: &Rules,
    (position, player): (&[BigInt], Player),
    (region, rank): (&Expr, &[Expr]),
    wanted: usize,
    budget: &Budget,
) -> Result<Vec<Position>> {
    let game = CompiledGame::new(rules.clone())?;
    let brief = budget.clone().with_time(LISTING_TIME);
    let listed = game.moves(position, Some(player), &brief).take(FEW + 1);
    let listed = listed.map(|made| Ok(made?.parts.swap_remove(0))).collect::<Result<Vec<_>>>();
    let candidates = match listed {
        Ok(all) if all.len() <= FEW => all,
        Err(error) if !error.is_limit() => return Err(error),
        _ => decided(rules, (position, player), (region, rank), wanted, budget)?,
    };
    let mut ranked = Vec::new();
    for to in candidates {
        let env = Env::of(&rules.position, &to);
        if region.holds(&env)? {
            ranked.push((values(rank, &env)?, to));
        }
    }
    ranked.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(distinct(ranked.into_iter().map(|it| it.1)).into_iter().take(wanted).collect())
}

/// The same for each line of the rules, by the decision procedure.
fn decided(
    rules: &Rules,
    (position, player): (&[BigInt], Player),
    (region, rank): (&Expr, &[Expr]),
    wanted: usize,
    budget: &Budget,
) -> Result<Vec<Position>> {
    let numerals: Vec<Expr> = position.iter().cloned().map(Expr::from).collect();
    let mut solver =
        FormulaSolver::new(Numeration::suiting(region).unwrap_or(Numeration::BINARY), budget);
    let mut found = Vec::new();
    for line in symbolic_moves(rules, Some(player)) {
        let to = each_at(rules, &line.parts[0], &numerals);
        let serves = at(rules, &line.allowed, &numerals).and(at(rules, region, &to));
        let serves = Formula::from(serves);
        let mut choices = match solver.check_least(&!serves.clone(), &each_at(rules, rank, &to))? {
            Validity::Valid => continue,
            Validity::Counterexample(least) => vec![least],
            Validity::Unconfirmed(_) => return Err(Error::unsettled("the move was not found")),
        };
        if wanted > 1 {
            let more = solver.witnesses(&serves, &Default::default(), wanted)?;
            if more.len() == wanted {
                return Err(crate::answer::too_many_to_list());
            }
            choices.extend(more);
        }
        for chosen in choices {
            let env = Env::of(&line.choices, &crate::decide::read(&chosen, &line.choices));
            found.push(values(&to, &env)?);
        }
    }
    Ok(found)
}

fn values(terms: &[Expr], env: &Env) -> Result<Vec<BigInt>> {
    terms.iter().map(|term| term.evaluate(env)).collect()
}
