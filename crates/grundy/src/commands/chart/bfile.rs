//! A chart as a b-file of the OEIS: lines of `n a(n)`, in which `n` goes up by one.

use std::io::Write;

use grundy_core::{Error, Result};

use super::Chart;
use super::printer::Printer;

pub(super) fn write(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    let cells = &chart.cells;
    let has_terms = cells.lengths.is_some() || cells.values.is_some() && chart.is_impartial;
    match chart.only {
        Some(_) if chart.words.is_none() => positions(chart, out),
        None if chart.has_loopy_values() => Err(Error::bad_input(
            "a b-file holds integers, and some of these positions have loopy values",
        )
        .with_help("use --format csv; or chart --length or --only in place of --values")),
        None if chart.words.is_none() && cells.dimension == 1 && has_terms => terms(chart, out),
        _ => Err(Error::bad_input("a b-file holds one sequence of integers").with_help(
            "chart positions of numbers with --only; or a game of one number, with --values \
             (if it is impartial) or --length",
        )),
    }
}

/// The numbers of each position in turn. Positions go by their greatest number, so that a
/// greater `--to` only adds terms at the end.
fn positions(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    let (cells, mut out, mut rank) = (&chart.cells, Printer::new(out), 0);
    let mut line = |index: usize| {
        cells.numbers(index).iter().try_for_each(|&number| {
            rank += 1;
            out.number(rank)?;
            out.bytes(b" ")?;
            out.number(number)?;
            out.bytes(b"\n")
        })
    };
    let mut shown = cells.shown().map(|(index, _)| index);
    if cells.dimension == 1 {
        shown.try_for_each(&mut line)?;
    } else {
        let mut shown: Vec<usize> = shown.collect();
        shown.sort_unstable_by_key(|&index| (cells.numbers(index).into_iter().max(), index));
        shown.into_iter().try_for_each(&mut line)?;
    }
    Ok(out.flush()?)
}

/// The Grundy values, or else the lengths. They go by the position's number, unless some
/// positions are left out between others: then they are counted from 1.
fn terms(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    let (cells, mut out) = (&chart.cells, Printer::new(out));
    let first = cells.shown().next().map_or(0, |(index, _)| index);
    let has_gaps = cells.types[first..first + chart.count].contains(&None);
    let values = cells.values.as_ref().filter(|_| chart.is_impartial);
    if values.is_none() && cells.shown().any(|(index, _)| cells.length(index).is_none()) {
        out.text("# -1 stands for a draw, which has no length.\n")?;
    }
    let offset = if has_gaps { 1 } else { cells.from + first as u64 };
    for (rank, (index, _)) in (offset..).zip(cells.shown()) {
        out.number(rank)?;
        out.bytes(b" ")?;
        match (values.map_or_else(|| cells.length(index), |values| values.grundy(index)), values) {
            (Some(term), _) => out.number(term.into())?,
            (None, Some(values)) => out.text(&values.text(index))?,
            (None, None) => out.bytes(b"-1")?,
        }
        out.bytes(b"\n")?;
    }
    Ok(out.flush()?)
}
