//! A scene as a TikZ picture.

use crate::escape::latex;
use crate::scene::{Shape, short};
use crate::{Anchor, Color, Point, Scene, Style};

const POINTS_PER_PIXEL: f64 = 0.75;
/// TeX's lengths end at 16,384 points.
const LONGEST_SIDE: f64 = 15_000.0;

impl Scene {
    /// A `tikzpicture`, which needs only `\usepackage{tikz}`.
    pub fn tikz(&self) -> String {
        let page = self.page();
        let unit = POINTS_PER_PIXEL.min(LONGEST_SIDE / page.width.max(page.height));
        let point = |(x, y): Point| {
            format!("({},{})", short((x - page.left) * unit), short((page.top - y) * unit))
        };
        let mut out = "\\begin{tikzpicture}[x=1pt, y=1pt, line join=round]\n".to_owned();
        for item in self.items_to_write() {
            let (style, path) = match &item.shape {
                Shape::Rect { corner, size, style } => {
                    let far = (corner.0 + size.0, corner.1 + size.1);
                    (style, format!("{} rectangle {}", point(*corner), point(far)))
                }
                Shape::Circle { centre, radius, style } => {
                    (style, format!("{} circle ({})", point(*centre), short(radius * unit)))
                }
                Shape::Path { points, closed, style } => {
                    let corners = points.iter().map(|&at| point(at));
                    let steps: Vec<_> = corners.chain(closed.then(|| "cycle".into())).collect();
                    (style, steps.join(" -- "))
                }
                Shape::Text { at, text, font } => {
                    let anchor = match font.anchor {
                        Anchor::Start => "mid west",
                        Anchor::Middle => "mid",
                        Anchor::End => "mid east",
                    };
                    out += &format!(
                        "\\node[anchor={anchor}, inner sep=0, text={}, scale={}, \
                         font=\\fontsize{{10}}{{10}}\\sffamily{}] at {} {{{}}};\n",
                        color(font.color),
                        short(font.size * unit / 10.0).max(0.01),
                        if font.bold { "\\bfseries" } else { "" },
                        point((at.0, at.1 + font.size * 0.12)),
                        latex(text),
                    );
                    continue;
                }
            };
            out += &format!("\\path[{}] {path};\n", options(style, unit));
        }
        out + "\\end{tikzpicture}\n"
    }
}

fn color(Color(red, green, blue): Color) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn options(style: &Style, unit: f64) -> String {
    let width = short(style.width * unit);
    let options = [
        style.fill.map(|fill| format!("fill={}", color(fill))),
        style.stroke.map(|stroke| format!("draw={}, line width={width}pt", color(stroke))),
        style.dashed.then(|| "dashed".to_owned()),
        (style.rounding > 0.0)
            .then(|| format!("rounded corners={}pt", short(style.rounding * unit))),
    ];
    options.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
