//! A chart as a picture. Each cell has its letter or value, so none needs colour.

use grundy_core::{Error, Result};
use grundy_draw::{Anchor, Color, Font, Point, Scene, Style};

use super::heat::Heat;
use super::text::{grid_heading, grids_shown, types_shown};
use super::{Chart, plot};
use crate::PositionType;

pub(super) const NUMBER: Font = Font::new(14.0).color(Color::MUTED);
pub(super) const NAME: Font = Font::new(16.0).bold();
const LABEL: Font = Font::new(17.0);
const HEIGHT: f64 = 38.0;
/// Past these, the cells are too small for letters, and are plotted.
const MOST_IN_ROWS: usize = 400;
const MOST_SIDE: usize = 41;
const MOST_GRIDS: usize = 64;

pub(super) fn scene(chart: &Chart) -> Result<Scene> {
    let cells = &chart.cells;
    let mut scene = Scene::new(format!("A chart of {}", chart.title));
    if !chart.is_blank {
        scene.text((0.0, 0.0), &chart.title, Font::new(20.0).bold().anchor(Anchor::Start));
    }
    let is_plot = cells.side > if cells.dimension == 1 { MOST_IN_ROWS } else { MOST_SIDE };
    let has_heights = is_plot && cells.dimension == 1 && plot::has_heights(chart);
    let heat = (is_plot && !has_heights).then(|| Heat::of(cells)).flatten();
    let body = match cells.dimension {
        1 if is_plot => plot::sequence(chart, heat.as_ref())?,
        1 => rows(chart),
        _ => series(chart, is_plot, heat.as_ref())?,
    };
    scene.append_below(&body, 16.0);
    if !(chart.is_blank || has_heights) {
        scene.append_below(&heat.as_ref().map_or_else(|| legend(chart), Heat::legend), 18.0);
    }
    if is_plot && !has_heights && heat.is_none() && cells.values.is_some() {
        let note = "The values are too many to colour, so their types are shown.";
        scene.append_below(&Scene::of_text(note, NUMBER.anchor(Anchor::Start)), 10.0);
    }
    Ok(scene)
}

fn cell(scene: &mut Scene, corner: Point, size: Point, found: PositionType, label: &str) {
    let (ground, ink) = found.colors();
    scene.rect(corner, size, Style::filled(ground).outlined(Color::RULE, 1.0));
    let font = if found == PositionType::P { LABEL.bold() } else { LABEL };
    scene.text((corner.0 + size.0 / 2.0, corner.1 + size.1 / 2.0), label, font.color(ink));
}

fn position(chart: &Chart, scene: &mut Scene, corner: Point, width: f64, index: usize) {
    let size = (width, HEIGHT);
    match (chart.cells.types[index], chart.cells.label(index)) {
        (Some(_), _) if chart.is_blank => scene.rect(corner, size, Style::line(Color::MUTED, 1.0)),
        (Some(found), Some(label)) => cell(scene, corner, size, found, &label),
        _ => scene.rect(corner, size, Style::line(Color::SHADE, 1.0)),
    }
}

/// Wide enough for every label and number.
fn cell_width(chart: &Chart) -> f64 {
    let cells = &chart.cells;
    let labels = cells.shown().filter_map(|(index, _)| cells.label(index));
    let last = NUMBER.width(
        &chart.word(cells.side - 1).unwrap_or((cells.from + (cells.side - 1) as u64).to_string()),
    );
    labels.map(|label| LABEL.bold().width(&label)).fold(last, f64::max).max(HEIGHT - 10.0) + 10.0
}

fn rows(chart: &Chart) -> Scene {
    let (mut scene, cells, width) = (Scene::default(), &chart.cells, cell_width(chart));
    let per_row = if cells.side as f64 * width <= 1000.0 {
        cells.side
    } else {
        [20, 10, 5].into_iter().find(|&count| count as f64 * width <= 1000.0).unwrap_or(1)
    };
    for index in 0..cells.side {
        let corner = ((index % per_row) as f64 * width, (index / per_row) as f64 * (HEIGHT + 34.0));
        if index % per_row == 0 {
            scene.text((-10.0, corner.1 - 12.0), &chart.names[0], NAME.anchor(Anchor::End));
        }
        scene.text((corner.0 + width / 2.0, corner.1 - 12.0), chart.name(index), NUMBER);
        position(chart, &mut scene, corner, width, index);
    }
    scene
}

fn series(chart: &Chart, is_plot: bool, heat: Option<&Heat>) -> Result<Scene> {
    let grids: Vec<usize> = grids_shown(chart).take(MOST_GRIDS + 1).collect();
    if grids.len() > MOST_GRIDS {
        return Err(Error::unsettled(format!("a picture holds at most {MOST_GRIDS} grids"))
            .with_help("lower --to, fix a number with --where, or use --format csv"));
    }
    let (mut scene, width) = (Scene::default(), if is_plot { 0.0 } else { cell_width(chart) });
    // The lines in which no position is legal are left out. `--only` keeps the pattern's shape.
    let lines = match chart.only {
        None if chart.count > 0 => chart.cells.lines_used(grids.iter().copied()),
        _ => [(); 2].map(|()| (0..chart.cells.side).collect()),
    };
    let per_row = (grids.len() as f64 * 1.5).sqrt().ceil().max(1.0) as usize;
    for grids in grids.chunks(per_row) {
        let mut row = Scene::default();
        for &index in grids {
            let mut one = if is_plot {
                plot::grid(chart, index, &lines, heat)?
            } else {
                grid(chart, index, &lines, width)
            };
            let frame = one.frame();
            if chart.cells.dimension > 2 {
                one.text(
                    (frame.left + frame.width / 2.0, frame.top),
                    grid_heading(chart, index),
                    NAME,
                );
            }
            row.append_right(&one, 28.0);
        }
        scene.append_below(&row, 24.0);
    }
    Ok(scene)
}

/// The origin is at the bottom left, as on a Cartesian grid.
fn grid(chart: &Chart, grid: usize, [columns, rows]: &[Vec<usize>; 2], width: f64) -> Scene {
    let (mut scene, cells) = (Scene::default(), &chart.cells);
    let corner = |column: usize, row: usize| (column as f64 * width, -((row + 1) as f64) * HEIGHT);
    let number = |offset: usize| (cells.from + offset as u64).to_string();
    for (column, &across) in columns.iter().enumerate() {
        scene.text((corner(column, 0).0 + width / 2.0, 15.0), number(across), NUMBER);
        for (row, &up) in rows.iter().enumerate() {
            position(
                chart,
                &mut scene,
                corner(column, row),
                width,
                cells.in_grid(grid, across, up),
            );
        }
    }
    for (row, &up) in rows.iter().enumerate() {
        scene.text((-8.0, corner(0, row).1 + HEIGHT / 2.0), number(up), NUMBER.anchor(Anchor::End));
    }
    let far = (columns.len() as f64 * width, -(rows.len() as f64) * HEIGHT);
    axes(&mut scene, far, [&chart.names[0], &chart.names[1]]);
    scene
}

/// From the origin to just past `far`, the top right corner.
pub(super) fn axes(scene: &mut Scene, far: Point, names: [&str; 2]) {
    let style = Style::line(Color::INK, 1.5);
    scene.arrow(&[(0.0, 0.0), (far.0 + 20.0, 0.0)], style);
    scene.arrow(&[(0.0, 0.0), (0.0, far.1 - 20.0)], style);
    scene.text((far.0 + 26.0, 0.0), names[0], NAME.anchor(Anchor::Start));
    scene.text((0.0, far.1 - 33.0), names[1], NAME);
}

fn legend(chart: &Chart) -> Scene {
    let (mut scene, types) = (Scene::default(), types_shown(chart));
    // A type of half a draw has a long name, and a long meaning.
    let is_long = types.iter().any(|found| found.name().len() > 1);
    let (per_row, width) = if is_long { (1, 84.0) } else { (2, 26.0) };
    for types in types.chunks(per_row) {
        let mut row = Scene::default();
        for &found in types {
            let mut key = Scene::default();
            cell(&mut key, (0.0, 0.0), (width, 26.0), found, found.name());
            key.text((width + 8.0, 13.0), found.meaning(), Font::new(14.0).anchor(Anchor::Start));
            row.append_right(&key, 22.0);
        }
        scene.append_below(&row, 8.0);
    }
    scene
}
