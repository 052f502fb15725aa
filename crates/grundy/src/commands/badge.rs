//! A position's type in a picture: a disc, drawn out sideways for a long name.

use grundy_draw::{Color, Font, Point, Scene, Style};

use crate::PositionType;

fn font(radius: f64) -> Font {
    Font::new(radius + 2.0).bold()
}

pub(super) fn badge_width(found: PositionType, radius: f64) -> f64 {
    if found.name().len() == 1 { 2.0 * radius } else { font(radius).width(found.name()) + radius }
}

pub(super) fn badge(scene: &mut Scene, centre: Point, radius: f64, found: PositionType) {
    let ((ground, ink), width) = (found.colors(), badge_width(found, radius));
    let style = Style::filled(ground).outlined(Color::INK, 1.2);
    if found.name().len() == 1 {
        scene.circle(centre, radius, style);
    } else {
        let corner = (centre.0 - width / 2.0, centre.1 - radius);
        scene.rect(corner, (width, 2.0 * radius), style.rounded(radius));
    }
    scene.text(centre, found.name(), font(radius).color(ink));
}
