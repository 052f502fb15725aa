//! Shapes and text on a page. Units are pixels, y grows downwards, and the
//! page is whatever was drawn on, with a margin.
//!
//! Drawing and writing [spend](spend) effort, and leave the rest out once it is refused.

use grundy_core::effort::{STEP, spend};

use crate::{Font, Style};

pub type Point = (f64, f64);

const MARGIN: f64 = 10.0;

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Rect { corner: Point, size: Point, style: Style },
    Circle { centre: Point, radius: f64, style: Style },
    Path { points: Vec<Point>, closed: bool, style: Style },
    Text { at: Point, text: String, font: Font },
}

impl Shape {
    /// The effort of copying it.
    fn cost(&self) -> u64 {
        match self {
            Self::Path { points, .. } => STEP + 16 * points.len() as u64,
            Self::Text { text, .. } => STEP + text.len() as u64,
            _ => STEP,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub shape: Shape,
    /// The cell of a picture that this is part of, for a page to make clickable.
    pub cell: Option<usize>,
}

/// The rectangle that a scene covers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

/// A drawing. Later shapes cover earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Read out in place of the drawing; not shown.
    pub(crate) title: String,
    pub(crate) items: Vec<Item>,
    /// The least and the greatest corner of what is drawn.
    corners: Option<(Point, Point)>,
    cell: Option<usize>,
}

impl Scene {
    /// An empty scene, which `title` describes to those who cannot see it.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// One line of text alone, to set beside other scenes.
    pub fn of_text(text: &str, font: Font) -> Self {
        let mut scene = Self::new(text);
        scene.text((0.0, 0.0), text, font);
        scene
    }

    /// `corner` is the top left one.
    pub fn rect(&mut self, corner: Point, size: Point, style: Style) {
        self.add(Shape::Rect { corner, size, style });
    }

    pub fn circle(&mut self, centre: Point, radius: f64, style: Style) {
        self.add(Shape::Circle { centre, radius, style });
    }

    pub fn line(&mut self, points: &[Point], style: Style) {
        self.add(Shape::Path { points: points.to_vec(), closed: false, style });
    }

    pub fn polygon(&mut self, points: &[Point], style: Style) {
        self.add(Shape::Path { points: points.to_vec(), closed: true, style });
    }

    /// A line with a head at its last point.
    pub fn arrow(&mut self, points: &[Point], style: Style) {
        let (Some(&tip), Some(color)) = (points.last(), style.stroke) else { return };
        let length = 6.0 + 2.0 * style.width;
        let distance = |point: &Point| (tip.0 - point.0).hypot(tip.1 - point.1);
        let last = points.iter().rposition(|point| distance(point) > length).unwrap_or(0);
        let span = distance(&points[last]).max(f64::EPSILON);
        let (dx, dy) = ((tip.0 - points[last].0) / span, (tip.1 - points[last].1) / span);
        let base = (tip.0 - dx * length, tip.1 - dy * length);
        self.line(&[&points[..=last], &[base]].concat(), style);
        let (wx, wy) = (dy * length * 0.42, -dx * length * 0.42);
        let head = [tip, (base.0 + wx, base.1 + wy), (base.0 - wx, base.1 - wy)];
        self.polygon(&head, Style::filled(color));
    }

    /// Points along the Bézier curve with these control points, for
    /// [`line`](Self::line) or [`arrow`](Self::arrow).
    pub fn curve(controls: &[Point]) -> Vec<Point> {
        const STEPS: u32 = 24;
        let at = |step: u32| {
            let t = f64::from(step) / f64::from(STEPS);
            let mut points = controls.to_vec();
            while points.len() > 1 {
                let blend = |a: Point, b: Point| (a.0 + (b.0 - a.0) * t, a.1 + (b.1 - a.1) * t);
                points = points.windows(2).map(|pair| blend(pair[0], pair[1])).collect();
            }
            points.first().copied()
        };
        (0..=STEPS).filter_map(at).collect()
    }

    /// One line of text.
    pub fn text(&mut self, at: Point, text: impl Into<String>, font: Font) {
        self.add(Shape::Text { at, text: text.into(), font });
    }

    /// Whatever `draw` adds belongs to a picture's `cell`; SVG says so in `data-cell`.
    pub fn cell(&mut self, cell: usize, draw: impl FnOnce(&mut Self)) {
        self.cell = Some(cell);
        draw(self);
        self.cell = None;
    }

    /// Draws `other`, scaled, with the top left corner of its frame at `corner`.
    pub fn place(&mut self, other: &Self, corner: Point, scale: f64) {
        let Frame { left, top, .. } = other.frame();
        let moved = |(x, y): Point| (corner.0 + (x - left) * scale, corner.1 + (y - top) * scale);
        let scaled = |style: Style| Style {
            width: style.width * scale.sqrt(),
            rounding: style.rounding * scale,
            ..style
        };
        for item in other.items.iter().take_while(|_| spend(1).is_ok()) {
            self.cell = item.cell;
            self.add(match item.shape.clone() {
                Shape::Rect { corner, size, style } => Shape::Rect {
                    corner: moved(corner),
                    size: (size.0 * scale, size.1 * scale),
                    style: scaled(style),
                },
                Shape::Circle { centre, radius, style } => Shape::Circle {
                    centre: moved(centre),
                    radius: radius * scale,
                    style: scaled(style),
                },
                Shape::Path { points, closed, style } => Shape::Path {
                    points: points.into_iter().map(moved).collect(),
                    closed,
                    style: scaled(style),
                },
                Shape::Text { at, text, font } => Shape::Text {
                    at: moved(at),
                    text,
                    font: Font { size: font.size * scale, ..font },
                },
            });
        }
        self.cell = None;
    }

    /// Draws `other` to the right of what is here, their middles level.
    pub fn append_right(&mut self, other: &Self, gap: f64) {
        let (here, there) = (self.frame(), other.frame());
        let gap = if self.items.is_empty() { 0.0 } else { gap };
        let corner = (here.left + here.width + gap, here.top + (here.height - there.height) / 2.0);
        self.place(other, corner, 1.0);
    }

    /// Draws `other` under what is here, their left edges in line.
    pub fn append_below(&mut self, other: &Self, gap: f64) {
        let here = self.frame();
        let gap = if self.items.is_empty() { 0.0 } else { gap };
        self.place(other, (here.left, here.top + here.height + gap), 1.0);
    }

    /// What has been drawn on, without the margin.
    pub fn frame(&self) -> Frame {
        let ((left, top), (right, bottom)) = self.corners.unwrap_or_default();
        Frame { left, top, width: right - left, height: bottom - top }
    }

    pub(crate) fn page(&self) -> Frame {
        let Frame { left, top, width, height } = self.frame();
        Frame {
            left: (left - MARGIN).floor(),
            top: (top - MARGIN).floor(),
            width: (width + 2.0 * MARGIN).ceil(),
            height: (height + 2.0 * MARGIN).ceil(),
        }
    }

    pub(crate) fn items_to_write(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().take_while(|item| spend(16 * item.shape.cost()).is_ok())
    }

    fn add(&mut self, shape: Shape) {
        if spend(shape.cost()).is_err() {
            return;
        }
        match &shape {
            &Shape::Rect { corner: (x, y), size, .. } => {
                self.cover(&[(x, y), (x + size.0, y + size.1)]);
            }
            &Shape::Circle { centre: (x, y), radius, .. } => {
                self.cover(&[(x - radius, y - radius), (x + radius, y + radius)]);
            }
            Shape::Path { points, .. } => self.cover(points),
            Shape::Text { at: (x, y), text, font } => {
                let (width, reach) = (font.width(text), font.size * 0.6);
                let left = font.start(*x, text);
                self.cover(&[(left, y - reach), (left + width, y + reach)]);
            }
        }
        self.items.push(Item { shape, cell: self.cell });
    }

    fn cover(&mut self, points: &[Point]) {
        for &(x, y) in points {
            let (least, most) = self.corners.get_or_insert(((x, y), (x, y)));
            *least = (least.0.min(x), least.1.min(y));
            *most = (most.0.max(x), most.1.max(y));
        }
    }
}

/// A length as short text, to a hundredth of a pixel.
pub(crate) fn short(length: f64) -> f64 {
    // Adding zero turns −0 into 0.
    (length * 100.0).round() / 100.0 + 0.0
}
