//! Games of one number whose types or values repeat, however late or slowly.

mod formula;
mod restart;
mod take_and_break;
mod window;

use grundy_core::Result;
use grundy_heaps::Code;
use grundy_kernel::methods::HeapPeriod;
use grundy_kernel::{Certificate, Repeat, RepeatingTable, Solution, Target, Theorem};

use crate::chart::Chart;
use crate::decide::Check;
use crate::prover::Prover;
pub(crate) use formula::{condition, formula};
pub use take_and_break::heap_code;

/// A formula of up to this size is proved again by induction, which reads better.
const SHORT_FORMULA: usize = 24;
const SHORT_TABLE: usize = 1000;

impl Prover {
    pub(crate) fn by_table(&mut self, target: Target) -> Result<Option<Theorem>> {
        if self.measure()?.is_none() {
            return Ok(None);
        }
        let found = match target {
            Target::Values if self.rules.splits() => self.by_guy_smith()?,
            _ if self.rules.splits() => None,
            _ => self.by_window(target)?,
        };
        let Some((table, certificate, searched_to)) = found else { return Ok(None) };
        let chart = self.charts.chart(target, 0)?;
        self.charts.checked_to = self.charts.checked_to.max(searched_to as u64);
        let is_short =
            |formula: &Solution| formula.exprs().iter().all(|expr| expr.size() <= SHORT_FORMULA);
        let formula = (table.entries.len() <= SHORT_TABLE).then(|| formula(&table, &self.rules));
        if let Some(formula) = formula.flatten().filter(is_short)
            && chart.bears_out(&formula)
            && let Check::Holds(theorem) = self.briefly(|prover| prover.by_induction(&formula))?
        {
            return Ok(Some(theorem));
        }
        Ok(self.submit(Solution::Table(table.into()), certificate)?.held())
    }

    /// Few positions need no pattern: a formula that lists them is checked by search.
    pub(crate) fn by_listing(&mut self, chart: &Chart) -> Result<Option<Theorem>> {
        if !self.is_a_row() || !chart.is_whole() || chart.checked_to() >= SHORT_TABLE as u64 {
            return Ok(None);
        }
        let repeat = Repeat { preperiod: chart.checked_to() as usize + 1, period: 1 };
        let mut codes = vec![None; repeat.end()];
        for (&n, &code) in chart.points.columns[0].iter().zip(&chart.codes) {
            codes[n as usize] = Some(code);
        }
        let table = RepeatingTable::least(&codes, repeat, chart.target);
        let Some(listing) = formula(&table, &self.rules) else { return Ok(None) };
        Ok(self.by_search(&listing)?.held())
    }

    /// The table, its certificate, and how far search went. It goes on until the period
    /// is proved or a limit is reached.
    fn by_guy_smith(&mut self) -> Result<Option<(RepeatingTable, Certificate, usize)>> {
        let Some(code) = self.heap_code()?.filter(Code::is_octal) else { return Ok(None) };
        self.methods.push("a period, by the theorem of Guy and Smith".into());
        let mut reached = 0;
        let found =
            HeapPeriod::search(code, self.checkpoint.as_deref(), &self.budget, &mut reached);
        self.charts.checked_to = self.charts.checked_to.max(reached as u64);
        let Some(period) = found? else { return Ok(None) };
        Ok(Some((period.table(&self.rules)?, Certificate::GuySmith(period), reached)))
    }
}
