//! Charts with too many cells for letters: one dot for each.

use grundy_core::{Error, Result};
use grundy_draw::{Anchor, Color, Point, Scene, Style};

use super::Chart;
use super::heat::Heat;
use super::picture::{NUMBER, axes};
use crate::charting::Cells;

const SIZE: f64 = 800.0;
const MOST_RUNS: usize = 400_000;
const MOST_HEAT_DOTS: usize = 400;
/// The dots across and up a plot of values.
const DOTS: (usize, usize) = (600, 280);
const DOT: f64 = 1.6;

pub(super) fn has_heights(chart: &Chart) -> bool {
    let cells = &chart.cells;
    cells.lengths.is_some() && cells.shown().all(|(index, _)| cells.length(index).is_some())
        || cells.values.is_some() && chart.is_impartial
}

/// A long row: its values as heights, or else as colours in lines.
pub(super) fn sequence(chart: &Chart, heat: Option<&Heat>) -> Result<Scene> {
    let cells = &chart.cells;
    if has_heights(chart) {
        return heights(chart);
    }
    let per_line = 10usize.pow(cells.side.ilog10().div_ceil(2)).max(50);
    let (lines, scale) = (cells.side.div_ceil(per_line), SIZE / per_line as f64);
    let ground = |across, up| color(cells, up * per_line + across, heat);
    let mut scene = raster((per_line, lines), scale, ground)?;
    ticks(&mut scene, 0, per_line as u64, |at| ((at as f64 + 0.5) * scale, 0.0));
    for line in (0..lines).step_by(tick_step(lines as u64).max((20.0 / scale) as u64 + 1) as usize)
    {
        let first = cells.from + (line * per_line) as u64;
        scene.text(
            (-8.0, -(line as f64 + 0.5) * scale),
            first.to_string(),
            NUMBER.anchor(Anchor::End),
        );
    }
    axes(&mut scene, (SIZE, -(lines as f64) * scale), ["+", &chart.names[0]]);
    Ok(scene)
}

fn heights(chart: &Chart) -> Result<Scene> {
    let cells = &chart.cells;
    let (name, height): (_, &dyn Fn(usize) -> Option<u32>) = match &cells.values {
        Some(values) if chart.is_impartial => ("value", &|index| values.grundy(index)),
        _ => ("length", &|index| cells.length(index)),
    };
    let too_high = || {
        let why = match chart.has_loopy_values() {
            true => "loopy values have no height to plot",
            false => "the values are too large to plot",
        };
        Error::unsettled(why).with_help("use --format csv")
    };
    let top =
        cells.shown().try_fold(0, |top, (index, _)| height(index).map(|height| height.max(top)));
    let count = u64::from(top.ok_or_else(too_high)?) + 1;
    let level = |height: u64| ((2 * height + 1) * DOTS.1 as u64 / (2 * count)) as usize;
    let mut is_set = vec![false; DOTS.0 * DOTS.1];
    for (index, _) in cells.shown() {
        let across = (index as u64 * DOTS.0 as u64 / cells.side as u64) as usize;
        is_set[level(height(index).unwrap_or(0).into()) * DOTS.0 + across] = true;
    }
    let mut scene =
        raster(DOTS, DOT, |across, up| is_set[up * DOTS.0 + across].then_some(Color::INK))?;
    let far = (DOTS.0 as f64 * DOT, -(DOTS.1 as f64) * DOT);
    ticks(&mut scene, cells.from, cells.side as u64, |at| {
        (far.0 * at as f64 / cells.side as f64, 0.0)
    });
    ticks(&mut scene, 0, count, |at| (0.0, -(level(at) as f64 + 0.5) * DOT));
    axes(&mut scene, far, [&chart.names[0], name]);
    Ok(scene)
}

/// From the first to the last of the `lines` along each axis.
pub(super) fn grid(
    chart: &Chart,
    grid: usize,
    lines: &[Vec<usize>; 2],
    heat: Option<&Heat>,
) -> Result<Scene> {
    let cells = &chart.cells;
    let [across, up] = lines.each_ref().map(|used| used[0]..used[used.len() - 1] + 1);
    let scale = SIZE / across.len().max(up.len()) as f64;
    // Neighbouring values seldom match, so a heat map shows only every so many.
    let stride = heat.map_or(1, |_| across.len().max(up.len()).div_ceil(MOST_HEAT_DOTS));
    let color = |column: usize, row: usize| {
        let at = cells.in_grid(grid, across.start + column * stride, up.start + row * stride);
        color(cells, at, heat)
    };
    let size = (across.len().div_ceil(stride), up.len().div_ceil(stride));
    let mut scene = raster(size, scale * stride as f64, color)?;
    let [left, bottom] = [across.start, up.start].map(|start| cells.from + start as u64);
    ticks(&mut scene, left, across.len() as u64, |at| ((at as f64 + 0.5) * scale, 0.0));
    ticks(&mut scene, bottom, up.len() as u64, |at| (0.0, -(at as f64 + 0.5) * scale));
    let far = (across.len() as f64 * scale, -(up.len() as f64) * scale);
    axes(&mut scene, far, [&chart.names[0], &chart.names[1]]);
    if stride > 1 {
        let note = format!("One row and one column in {stride} is shown.");
        scene.text((0.0, 44.0), note, NUMBER.anchor(Anchor::Start));
    }
    Ok(scene)
}

fn color(cells: &Cells, index: usize, heat: Option<&Heat>) -> Option<Color> {
    let found = cells.types.get(index).copied().flatten()?;
    Some(heat.map_or_else(|| found.colors().0, |heat| heat.color(index)))
}

/// Squares from the origin up and to the right. A run of one colour is one shape.
fn raster(
    size: (usize, usize),
    scale: f64,
    color: impl Fn(usize, usize) -> Option<Color>,
) -> Result<Scene> {
    let (mut scene, mut runs) = (Scene::default(), 0);
    for up in 0..size.1 {
        let line: Vec<_> = (0..size.0).map(|across| color(across, up)).collect();
        let mut start = 0;
        for run in line.chunk_by(|a, b| a == b) {
            if let Some(color) = run[0].filter(|&color| color != Color::PAPER) {
                let corner = (start as f64 * scale, -((up + 1) as f64) * scale);
                scene.rect(corner, (run.len() as f64 * scale, scale), Style::filled(color));
                runs += 1;
            }
            start += run.len();
        }
        if runs > MOST_RUNS {
            return Err(Error::unsettled("the chart has too much detail to draw")
                .with_help("lower --to, or use --format csv"));
        }
    }
    Ok(scene)
}

/// 1, 2 or 5 times a power of ten, such that an axis has at most nine ticks.
fn tick_step(count: u64) -> u64 {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.into_iter().find(|&step| count / step < 9).unwrap_or(count)
}

/// Marks round numbers among the `count` from `first`, on whichever axis `place` is on.
fn ticks(scene: &mut Scene, first: u64, count: u64, place: impl Fn(u64) -> Point) {
    let step = tick_step(count);
    for offset in ((step - first % step) % step..count).step_by(step as usize) {
        let ((x, y), text) = (place(offset), (first + offset).to_string());
        let (end, at, font) = match y == 0.0 {
            true => ((x, 5.0), (x, 17.0), NUMBER),
            false => ((-5.0, y), (-9.0, y), NUMBER.anchor(Anchor::End)),
        };
        scene.line(&[(x, y), end], Style::line(Color::INK, 1.0));
        scene.text(at, text, font);
    }
}
