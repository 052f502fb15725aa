//! Values or lengths as colours, for a chart whose cells are too small to hold them.

use grundy_draw::{Anchor, Color, Scene, Style};

use super::picture::NUMBER;
use crate::charting::Cells;

/// From dark to light, so that it reads in grey too.
const RAMP: [Color; 5] = [
    Color(0x1c, 0x23, 0x30),
    Color(0x1d, 0x4e, 0xa8),
    Color(0x1f, 0x9e, 0x89),
    Color(0xb5, 0xcf, 0x3c),
    Color(0xfc, 0xef, 0x9a),
];
const SHADES: usize = 64;
/// More values that are not numbers could not be told apart.
const MOST_NAMED: usize = 12;

pub(super) struct Heat<'a> {
    cells: &'a Cells,
    scale: Scale,
}

enum Scale {
    /// The least and the greatest, each with a cell that has it.
    Sizes([(f64, usize); 2]),
    Names(Vec<String>),
}

fn size(cells: &Cells, index: usize) -> Option<f64> {
    match &cells.values {
        Some(values) => values.size(index).filter(|size| size.is_finite()),
        None => cells.length(index).map(f64::from),
    }
}

fn text(cells: &Cells, index: usize) -> String {
    let length = || size(cells, index).unwrap_or_default().to_string();
    cells.values.as_ref().map_or_else(length, |values| values.text(index).into_owned())
}

fn shade(fraction: f64) -> Color {
    let place = (fraction * SHADES as f64).round() / SHADES as f64 * (RAMP.len() - 1) as f64;
    let below = (place as usize).min(RAMP.len() - 2);
    let mix = |low: u8, high: u8| {
        (f64::from(low) + (f64::from(high) - f64::from(low)) * (place - below as f64)) as u8
    };
    let (Color(r, g, b), Color(red, green, blue)) = (RAMP[below], RAMP[below + 1]);
    Color(mix(r, red), mix(g, green), mix(b, blue))
}

impl<'a> Heat<'a> {
    /// `None` if the cells have only types, or too many values that are not numbers.
    pub fn of(cells: &'a Cells) -> Option<Self> {
        let mut sizes = cells.shown().map(|(index, _)| Some((size(cells, index)?, index)));
        let ends = sizes.next()?.and_then(|first| {
            sizes.try_fold([first; 2], |[least, most], one| {
                one.map(|one| {
                    [if one < least { one } else { least }, if one > most { one } else { most }]
                })
            })
        });
        if let Some(ends) = ends {
            return Some(Self { cells, scale: Scale::Sizes(ends) });
        }
        let (values, mut names) = (cells.values.as_ref()?, Vec::<String>::new());
        for text in cells.shown().map(|(index, _)| values.text(index)) {
            if names.iter().all(|name| *name != text) {
                names.push(Some(text.into_owned()).filter(|_| names.len() < MOST_NAMED)?);
            }
        }
        Some(Self { cells, scale: Scale::Names(names) })
    }

    /// For a cell that is shown.
    pub fn color(&self, index: usize) -> Color {
        match &self.scale {
            &Scale::Sizes([(least, _), (most, _)]) => {
                let above = size(self.cells, index).unwrap_or(least) - least;
                shade(if most > least { above / (most - least) } else { 0.0 })
            }
            Scale::Names(names) => {
                let own = text(self.cells, index);
                named_shade(names.iter().position(|name| *name == own).unwrap_or(0), names)
            }
        }
    }

    pub fn legend(&self) -> Scene {
        let (mut scene, font) = (Scene::default(), NUMBER.anchor(Anchor::Start));
        match &self.scale {
            &Scale::Sizes([(_, least), (_, most)]) => {
                let what = if self.cells.values.is_some() { "value" } else { "length" };
                let low = format!("{what} {}", text(self.cells, least));
                scene.text((-8.0, 9.0), low, NUMBER.anchor(Anchor::End));
                for step in 0..=SHADES {
                    let color = shade(step as f64 / SHADES as f64);
                    scene.rect((5.0 * step as f64, 0.0), (5.5, 18.0), Style::filled(color));
                }
                scene.text((5.0 * SHADES as f64 + 14.0, 9.0), text(self.cells, most), font);
            }
            Scale::Names(names) => {
                for (rank, name) in names.iter().enumerate() {
                    let top = 24.0 * rank as f64;
                    scene.rect((0.0, top), (18.0, 18.0), Style::filled(named_shade(rank, names)));
                    scene.text((26.0, top + 9.0), name, font);
                }
            }
        }
        scene
    }
}

fn named_shade(rank: usize, names: &[String]) -> Color {
    shade(rank as f64 / (names.len() - 1).max(1) as f64)
}
