//! A chart for a terminal: a row, a grid, or a series of grids.

use std::io::Write;

use grundy_core::Result;
use grundy_core::text::count;

use super::working::{CellWorking, Target};
use super::{Chart, numbers_text};
use crate::PositionType;
use crate::commands::{WIDTH, wrap};

/// It stands for N in a grid of an impartial game's types, so that P stands out.
const DOT: &str = "·";

pub(super) fn write(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{}\n", chart.title)?;
    match chart.cells.dimension {
        _ if chart.count == 0 => return Ok(writeln!(out, "There is no such position.")?),
        _ if chart.only.is_some() => list(chart, out)?,
        1 => row(chart, out)?,
        _ => grids(chart, out)?,
    }
    for line in legend(chart) {
        writeln!(out, "{line}")?;
    }
    if let Some(steps) = &chart.working {
        writeln!(out)?;
        working(chart, steps, out)?;
    }
    Ok(())
}

fn width(text: &str) -> usize {
    text.chars().count()
}

fn has_dots(chart: &Chart) -> bool {
    let cells = &chart.cells;
    chart.is_impartial
        && chart.only.is_none()
        && cells.dimension > 1
        && cells.values.is_none()
        && cells.lengths.is_none()
}

/// The types that occur, in the order of a legend.
pub(super) fn types_shown(chart: &Chart) -> Vec<PositionType> {
    PositionType::ALL.into_iter().filter(|&one| chart.cells.types.contains(&Some(one))).collect()
}

fn legend(chart: &Chart) -> Vec<String> {
    let cells = &chart.cells;
    let mut lines = Vec::new();
    if cells.values.is_none() || cells.dimension == 1 || chart.only.is_some() {
        lines.extend(types_shown(chart).into_iter().map(|found| match found {
            PositionType::N if has_dots(chart) => format!("{DOT} is N: {}.", found.meaning()),
            _ => format!("{found}: {}.", found.meaning()),
        }));
    }
    if chart.has_loopy_values() {
        lines.push("The numerals are Grundy values, and the rest are loopy values.".to_owned());
        lines.push("A position is P exactly when its value is 0.".to_owned());
    } else if cells.values.is_some() && chart.is_impartial {
        lines.push(
            "The values are Grundy values: a position is P exactly when its value is 0.".to_owned(),
        );
    }
    if cells.lengths.is_some() {
        let start = if chart.is_impartial { "" } else { "Left starts, " };
        lines.push(format!(
            "A length counts the moves, if {start}the winner hurries and the loser delays."
        ));
        if cells.shown().any(|(index, _)| cells.length(index).is_none()) {
            lines.push("A draw that may go on for ever has no length.".to_owned());
        }
    }
    lines
}

fn list(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    let (cells, mut used) = (&chart.cells, 0);
    writeln!(out, "{}, as {}:", count(chart.count, "position"), numbers_text(&chart.names))?;
    for (index, _) in cells.shown() {
        let mut item = chart.name(index);
        if cells.values.is_some() || cells.lengths.is_some() {
            item += &format!(" = {}", cells.label(index).unwrap_or_default());
        }
        if used > 0 && used + width(&item) + 2 > WIDTH {
            writeln!(out)?;
            used = 0;
        }
        write!(out, "  {item}")?;
        used += width(&item) + 2;
    }
    Ok(writeln!(out, "\n")?)
}

/// A line for the numbers and one for each fact, continued below where it is long.
fn row(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    let cells = &chart.cells;
    let mut heads = vec![chart.names[0].as_str(), "type"];
    heads.extend(cells.values.as_ref().map(|_| "value"));
    heads.extend(cells.lengths.as_ref().map(|_| "length"));
    let margin = heads.iter().map(|head| width(head)).max().unwrap_or(0) + 1;
    let mut lines = vec![String::new(); heads.len()];
    let mut flush = |lines: &mut [String]| -> Result<()> {
        for (head, line) in heads.iter().zip(lines) {
            writeln!(out, "{head:margin$}{line}")?;
            line.clear();
        }
        Ok(writeln!(out)?)
    };
    let (mut used, mut digits) = (margin, itoa::Buffer::new());
    let least = width(&chart.name(cells.side - 1));
    for (index, found) in cells.shown() {
        let value = cells.values.as_ref().map(|values| values.text(index));
        let length = cells.length(index).map(|length| length.to_string());
        let word = chart.words.as_ref().map(|_| chart.name(index));
        let facts = [
            Some(word.as_deref().unwrap_or_else(|| digits.format(cells.from + index as u64))),
            Some(found.name()),
            value.as_deref(),
            length.as_deref().or(cells.lengths.as_ref().map(|_| "-")),
        ];
        let column = facts.iter().flatten().map(|fact| width(fact)).fold(least, usize::max) + 1;
        if used > margin && used + column > WIDTH {
            flush(&mut lines)?;
            used = margin;
        }
        for (line, fact) in lines.iter_mut().zip(facts.iter().flatten()) {
            line.extend(std::iter::repeat_n(' ', column - width(fact)));
            line.push_str(fact);
        }
        used += column;
    }
    flush(&mut lines)
}

/// `c = 2`: the numbers that are fixed in one grid of a series.
pub(super) fn grid_heading(chart: &Chart, grid: usize) -> String {
    let numbers = chart.cells.numbers(grid);
    let fixed = chart.names.iter().zip(&numbers).skip(2);
    fixed.map(|(name, number)| format!("{name} = {number}")).collect::<Vec<_>>().join(", ")
}

/// The grids that have a cell to show.
pub(super) fn grids_shown(chart: &Chart) -> impl Iterator<Item = usize> {
    let (types, step) = (&chart.cells.types, chart.cells.grids().end);
    chart.cells.grids().filter(move |&grid| types[grid..].iter().step_by(step).any(Option::is_some))
}

fn grids(chart: &Chart, out: &mut dyn Write) -> Result<()> {
    let (cells, has_dots) = (&chart.cells, has_dots(chart));
    let label = |index: usize| match cells.types[index] {
        Some(PositionType::N) if has_dots => DOT.to_owned(),
        _ => cells.label(index).unwrap_or_default(),
    };
    let number = |offset: usize| (cells.from + offset as u64).to_string();
    let margin = number(cells.side - 1).len();
    for grid in grids_shown(chart) {
        let [columns, rows] = cells.lines_used([grid].into_iter());
        let with_width = |across| {
            let widths = rows.iter().map(|&up| width(&label(cells.in_grid(grid, across, up))));
            (across, widths.fold(margin, usize::max))
        };
        let columns: Vec<(usize, usize)> = columns.into_iter().map(with_width).collect();
        let line = |text: &dyn Fn(usize) -> String| -> String {
            columns.iter().map(|&(across, width)| format!(" {:>width$}", text(across))).collect()
        };
        if cells.dimension > 2 {
            writeln!(out, "{}", grid_heading(chart, grid))?;
        }
        writeln!(out, "{:>margin$}", chart.names[1])?;
        for &up in rows.iter().rev() {
            let labels = line(&|across| label(cells.in_grid(grid, across, up)));
            writeln!(out, "{:>margin$} │{}", number(up), labels.trim_end())?;
        }
        let numbers = line(&number);
        writeln!(out, "{:margin$} └{}", "", "─".repeat(numbers.len()))?;
        writeln!(out, "{:margin$}  {numbers}  {}\n", "", chart.names[0])?;
    }
    Ok(())
}

fn working(chart: &Chart, steps: &[CellWorking], out: &mut dyn Write) -> Result<()> {
    let side = |targets: &[Target]| {
        let described = |to: &Target| {
            format!("{} [{}]", to.label, to.value.as_deref().unwrap_or(to.position_type.name()))
        };
        targets.iter().map(described).collect::<Vec<_>>().join(", ")
    };
    for ((index, _), step) in chart.cells.shown().zip(steps) {
        let at = chart.name(index);
        let line = match &step.left[..] {
            _ if !chart.is_impartial => {
                format!("{at} = {{{} | {}}}: {}.", side(&step.left), side(&step.right), step.reason)
            }
            [] => format!("{at}: {}.", step.reason),
            targets => format!("{at} moves to {}: {}.", side(targets), step.reason),
        };
        writeln!(out, "{}", wrap(&line, "    ").trim_start())?;
    }
    Ok(())
}
