//! A scene as PNG. The font is built in, so every machine draws the same.

use std::io::Write;

use grundy_core::{Budget, Error, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use crate::scene::{Item, Shape};
use crate::svg::element;
use crate::{Anchor, Scene};

/// Sharp on a projector.
const SCALE: f64 = 2.0;
const MOST_PIXELS: f64 = 40e6;
/// The renderer cannot be interrupted, so it is given about this many shapes or letters at a time.
const BATCH: usize = 128;
/// A longer line of text is drawn in pieces.
const LONGEST_TEXT: usize = 1000;

impl Scene {
    pub fn png(&self, budget: &Budget) -> Result<Vec<u8>> {
        let page = self.page();
        let scale = SCALE.min((MOST_PIXELS / (page.width * page.height)).sqrt());
        let [width, height] = [page.width, page.height].map(|side| (side * scale).ceil() as u32);
        budget.ensure_room((width as usize).saturating_mul(height as usize).saturating_mul(4))?;
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it is too large"))?;
        self.paint(&mut pixmap, scale as f32, BATCH, budget)?;
        encode(&pixmap, budget)
    }

    fn paint(&self, pixmap: &mut Pixmap, scale: f32, batch: usize, budget: &Budget) -> Result<()> {
        let mut options = Options::default();
        for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
            options.fontdb_mut().load_font_data(font.to_vec());
        }
        let mut draw = |body: &str| {
            budget.check()?;
            let svg = format!("{}{body}</svg>", self.svg_opening());
            let tree = Tree::from_str(&svg, &options).map_err(failed)?;
            resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
            Ok(())
        };
        let (mut body, mut weight) = (self.svg_paper(), 0);
        for item in self.items.iter().flat_map(pieces) {
            body += &element(&item);
            weight += 1 + letters(&item);
            if weight >= batch {
                draw(&std::mem::take(&mut body))?;
                weight = 0;
            }
        }
        draw(&body)
    }
}

fn letters(item: &Item) -> usize {
    if let Shape::Text { text, .. } = &item.shape { text.chars().count() } else { 0 }
}

fn pieces(item: &Item) -> Vec<Item> {
    let (Shape::Text { at, text, font }, true) = (&item.shape, letters(item) > LONGEST_TEXT) else {
        return vec![item.clone()];
    };
    let (mut left, font) = (font.start(at.0, text), font.anchor(Anchor::Start));
    let piece = |letters: &[char]| {
        let (text, at) = (String::from_iter(letters), (left, at.1));
        left += font.width(&text);
        Item { shape: Shape::Text { at, text, font }, cell: None }
    };
    text.chars().collect::<Vec<_>>().chunks(BATCH).map(piece).collect()
}

fn encode(pixmap: &Pixmap, budget: &Budget) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().map_err(failed)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(failed)?;
    for pixels in pixmap.pixels().chunks(1 << 16) {
        budget.check()?;
        let plain = pixels.iter().map(|pixel| pixel.demultiply());
        let plain: Vec<_> = plain.map(|it| [it.red(), it.green(), it.blue(), it.alpha()]).collect();
        stream.write_all(plain.as_flattened()).map_err(failed)?;
    }
    stream.finish().map_err(failed)?;
    writer.finish().map_err(failed)?;
    Ok(bytes)
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::unsettled(format!("cannot draw the PNG: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, Font, Style};

    #[test]
    fn drawing_in_batches_gives_the_pixels_of_drawing_at_once() {
        let (mut scene, budget) = (Scene::new("Overlapping discs"), Budget::default());
        for step in 0..100 {
            let centre = (f64::from(step % 10) * 9.0, f64::from(step / 10) * 9.0);
            scene.circle(centre, 8.0, Style::filled(Color::GOLD).outlined(Color::INK, 1.0));
            scene.text(centre, step.to_string(), Font::new(9.0));
        }
        let batched = Pixmap::decode_png(&scene.png(&budget).unwrap()).unwrap();
        let mut whole = Pixmap::new(batched.width(), batched.height()).unwrap();
        scene.paint(&mut whole, SCALE as f32, usize::MAX, &budget).unwrap();
        assert!(batched == whole);
    }
}
