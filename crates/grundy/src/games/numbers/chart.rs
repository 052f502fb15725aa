//! A rule file's chart, from all its piles at once, or else by the dense search.

use std::ops::RangeInclusive;
use std::sync::Arc;

use grundy_core::{Budget, Outcome, Player, Result};
use grundy_rules::RuleSolver;
use grundy_values::Arena;
use num_bigint::BigInt;
use smallvec::SmallVec;

use super::RuleGame;
use super::knowledge::SMALL_HEAP;
use super::misere::{Theory, Total};
use super::part::RulePart;
use super::piles_chart::PilesChart;
use crate::Request;
use crate::analysis::{Analyst, Tables};
use crate::charting::{Cell, Cells, Charted, Source};
use crate::part::Part;

/// With more positions than this below a chart's first, a theorem may be quicker
/// than searching them all.
const FAR: f64 = 2e6;
/// A chart of fewer cells gains nothing by a sweep.
const FEW_CELLS: f64 = 1000.0;
/// A browser's charts are small, and so must its download be.
const SWEEPS: bool = !cfg!(target_family = "wasm");

impl Charted for Arc<RuleGame> {
    fn part(&self, numbers: &[u64], _: &mut Tables) -> Result<Option<Part>> {
        let numbers: Vec<_> = numbers.iter().map(|&number| number.into()).collect();
        let is_legal = self.game.is_legal(&numbers)?;
        Ok(is_legal.then(|| Part::new(RulePart { of: self.clone(), numbers, is_negated: false })))
    }

    fn fill(
        &self,
        source: &Source,
        request: &Request,
        range: &RangeInclusive<u64>,
        analyst: &mut Analyst,
    ) -> Result<Option<Cells>> {
        let (budget, is_kept) = (analyst.budget, request.checkpoint.is_some());
        let volume = |last: u64| (last as f64 + 1.0).powi(source.width as i32);
        if !is_kept && volume(*range.end()) > FAR.max(100.0 * volume(range.end() - range.start())) {
            return Ok(None);
        }
        let mut solver = RuleSolver::new(&self.game, budget);
        let largest = vec![BigInt::from(*range.end()); source.names.len()];
        if !is_kept
            && !request.length
            && let Some(theory) = Theory::of(self, &largest, analyst.tables, budget)?
        {
            let by_theory = |cell: &mut Cell| by_theory(cell, &mut solver, &theory);
            return source.fill_each(request, range, budget, by_theory).map(Some);
        }
        let code = match *range.end() > SMALL_HEAP || is_kept {
            true => grundy_prove::heap_code(self.game.rules(), budget)?,
            false => None,
        };
        let mut chart = PilesChart { source, request, range, budget, meter: budget.meter() };
        let piles = source.names.len();
        let is_large = (*range.end() as f64 + 1.0).powi(piles as i32) > FEW_CELLS;
        match code {
            Some(code) if !request.length && (piles == 1 || !is_kept) => {
                return chart.of_heaps(code, solver.is_legal(&[0])?).map(Some);
            }
            _ if is_kept => return Ok(None),
            Some(code) => solver.use_heaps(code),
            None if SWEEPS && source.width == 1 && is_large && !request.length => {
                if let Some(cells) = chart.by_sweep(&self.game, analyst.arena)? {
                    return Ok(Some(cells));
                }
            }
            None => {}
        }
        let search = |cell: &mut Cell| search(cell, &mut solver, analyst.arena, budget);
        source.fill_each(request, range, budget, search).map(Some)
    }
}

fn by_theory(cell: &mut Cell, solver: &mut RuleSolver, theory: &Theory) -> Result<()> {
    let piles = cell.cells.numbers(cell.index);
    for pile in piles.chunks(1) {
        if !solver.is_legal(pile)? {
            return Ok(());
        }
    }
    if cell.source.admits(&piles)? {
        let piles: SmallVec<[BigInt; 4]> = piles.iter().map(|&pile| pile.into()).collect();
        let wins = !theory.is_p(&theory.with(&Total::default(), &piles)?);
        cell.set_type(Outcome::from_wins(wins, wins));
    }
    Ok(())
}

#[inline]
fn search(
    cell: &mut Cell,
    solver: &mut RuleSolver,
    arena: &mut Arena,
    budget: &Budget,
) -> Result<()> {
    let (numbers, index, source) = (cell.cells.numbers(cell.index), cell.index, cell.source);
    let parts: SmallVec<[&[u64]; 4]> = match numbers.len() == source.width {
        true => SmallVec::from_buf_and_len([&numbers[..]; 4], 1),
        false => numbers.chunks(source.width).collect(),
    };
    for part in &parts {
        if !solver.is_legal(part)? {
            return Ok(());
        }
    }
    if !source.admits(&numbers)? {
        return Ok(());
    }
    let outcome = match &mut cell.cells.values {
        None => solver.outcome_of_sum(&parts)?,
        Some(values) if source.is_impartial => {
            let value = parts
                .iter()
                .try_fold(0, |sum, part| solver.grundy(part).map(|value| sum ^ value))?;
            values.set_grundy(index, value);
            Outcome::from_wins(value != 0, value != 0)
        }
        Some(values) => {
            let terms = parts.iter().map(|part| solver.value(part, arena));
            let terms = terms.collect::<Result<Vec<_>>>()?;
            let value = arena.sum(&terms, budget)?;
            values.set(index, value, false, arena, budget)?;
            arena.outcome_of_sum(&[value], budget)?
        }
    };
    if cell.set_type(outcome)
        && let Some(lengths) = &mut cell.cells.lengths
    {
        lengths[index] = solver.length(&parts, Player::Left)?;
    }
    Ok(())
}
