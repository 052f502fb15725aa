//! A scene as SVG.

use crate::escape::xml;
use crate::scene::{Item, Shape, short};
use crate::{Anchor, Color, Frame, Scene, Style};

impl Scene {
    /// A whole SVG document, which may also stand inside HTML.
    pub fn svg(&self) -> String {
        let title = format!("<title>{}</title>\n", xml(&self.title));
        let mut out = self.svg_opening() + &title + &self.svg_paper();
        out.extend(self.items_to_write().map(element));
        out + "</svg>\n"
    }

    pub(crate) fn svg_opening(&self) -> String {
        let Frame { left, top, width, height } = self.page();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{left} {top} {width} {height}\" role=\"img\" text-anchor=\"middle\" \
             font-family=\"DejaVu Sans, Verdana, sans-serif\" stroke-linejoin=\"round\">\n"
        )
    }

    pub(crate) fn svg_paper(&self) -> String {
        let Frame { left, top, width, height } = self.page();
        format!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
            Color::PAPER,
        )
    }
}

pub(crate) fn element(item: &Item) -> String {
    let cell = item.cell.map(|cell| format!(" data-cell=\"{cell}\"")).unwrap_or_default();
    match &item.shape {
        Shape::Rect { corner, size, style } => {
            let [x, y, width, height] = [corner.0, corner.1, size.0, size.1].map(short);
            let rounding = match short(style.rounding) {
                0.0 => String::new(),
                radius => format!(" rx=\"{radius}\""),
            };
            let paint = paint(style);
            format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"\
                 {rounding}{paint}{cell}/>\n"
            )
        }
        Shape::Circle { centre, radius, style } => {
            let [x, y, radius] = [centre.0, centre.1, *radius].map(short);
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"{}{cell}/>\n", paint(style))
        }
        Shape::Path { points, closed, style } => {
            let tag = if *closed { "polygon" } else { "polyline" };
            let points: Vec<_> =
                points.iter().map(|&(x, y)| format!("{},{}", short(x), short(y))).collect();
            format!("<{tag} points=\"{}\"{}{cell}/>\n", points.join(" "), paint(style))
        }
        Shape::Text { at, text, font } => {
            // Not every viewer knows `dominant-baseline`.
            let [x, y, size] = [at.0, at.1 + font.size * 0.36, font.size].map(short);
            let anchor = match font.anchor {
                Anchor::Start => " text-anchor=\"start\"",
                Anchor::Middle => "",
                Anchor::End => " text-anchor=\"end\"",
            };
            let weight = if font.bold { " font-weight=\"bold\"" } else { "" };
            format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{}\"\
                 {anchor}{weight}{cell}>{}</text>\n",
                font.color,
                xml(text)
            )
        }
    }
}

fn paint(style: &Style) -> String {
    let mut out = match style.fill {
        Some(color) => format!(" fill=\"{color}\""),
        None => " fill=\"none\"".to_owned(),
    };
    if let Some(color) = style.stroke {
        out += &format!(" stroke=\"{color}\" stroke-width=\"{}\"", short(style.width));
    }
    if style.dashed {
        out += " stroke-dasharray=\"6 4\"";
    }
    out
}
