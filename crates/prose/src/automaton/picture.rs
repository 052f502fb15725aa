//! An automaton as a picture: states in columns, by their distance from the start.

use grundy_core::Outcome;
use grundy_draw::{Anchor, Color, Font, Point, Scene, Style};
use grundy_kernel::Output;
use grundy_logic::Automaton;

use super::export::{edges, live_states};

const MOST_STATES: usize = 60;
const RADIUS: f64 = 22.0;
const PITCH: Point = (150.0, 130.0);
const EDGE: Style = Style::line(Color::MUTED, 1.3);
const LABEL: Font = Font::new(14.0);

pub fn can_be_drawn(automaton: &Automaton, output: Output) -> bool {
    live_states(automaton, output).len() <= MOST_STATES
}

/// `names` are the numbers that it reads. `None` if it has too many states to draw.
pub fn scene(automaton: &Automaton, output: Output, names: &[String]) -> Option<Scene> {
    let (live, edges) = (live_states(automaton, output), edges(automaton, output));
    if live.len() > MOST_STATES {
        return None;
    }
    let mut layers = vec![vec![0]];
    loop {
        let (seen, last) = (layers.concat(), &layers[layers.len() - 1]);
        let is_next = |to: &usize| {
            !seen.contains(to) && last.iter().any(|&from| edges.contains_key(&(from, *to)))
        };
        match live.iter().copied().filter(is_next).collect::<Vec<_>>() {
            next if next.is_empty() => break,
            next => layers.push(next),
        }
    }
    let mut centres = vec![(0.0, 0.0); automaton.states()];
    for (column, layer) in layers.iter().enumerate() {
        for (row, &state) in layer.iter().enumerate() {
            centres[state] =
                (column as f64 * PITCH.0, (row as f64 - (layer.len() - 1) as f64 / 2.0) * PITCH.1);
        }
    }
    let reading = format!(
        "It reads the digits of {} in {}, from the left.",
        names.join(","),
        automaton.numeration()
    );
    let mut scene = Scene::new(format!("An automaton. {reading}"));
    scene.arrow(&[(-RADIUS - 34.0, 0.0), (-RADIUS, 0.0)], EDGE);
    let curves: Vec<_> = edges
        .iter()
        .map(|(&(from, to), columns)| (curve(centres[from], centres[to]), columns.join("  ")))
        .collect();
    curves.iter().for_each(|(points, _)| scene.arrow(points, EDGE));
    for (points, label) in &curves {
        let ((x, y), width) = (points[points.len() * 9 / 20], LABEL.width(label) + 4.0);
        scene.rect(
            (x - width / 2.0, y - 8.0),
            (width, 16.0),
            Style::filled(Color::PAPER).rounded(4.0),
        );
        scene.text((x, y), label, LABEL);
    }
    for &state in &live {
        let label = output.label(automaton.output(state));
        let (ground, ink) = Color::of_outcome(if label == "P" || label == "0" {
            Outcome::Previous
        } else {
            Outcome::Next
        });
        scene.circle(centres[state], RADIUS, Style::filled(ground).outlined(Color::INK, 1.5));
        scene.text(centres[state], label, Font::new(18.0).bold().color(ink));
    }
    let lost = if live.len() < automaton.states() {
        " Where there is no arrow, the position is N."
    } else {
        ""
    };
    for line in [reading, format!("The last state gives the answer.{lost}")] {
        scene.append_below(&Scene::of_text(&line, LABEL.anchor(Anchor::Start)), 10.0);
    }
    Some(scene)
}

/// From one state's rim to another's, bent to its left so that a way back stays apart.
fn curve(from: Point, to: Point) -> Vec<Point> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let controls = match from == to {
        true => vec![from, (from.0 - 62.0, from.1 - 78.0), (from.0 + 62.0, from.1 - 78.0), from],
        false => vec![from, (from.0 + dx / 2.0 + dy * 0.24, from.1 + dy / 2.0 - dx * 0.24), to],
    };
    let gap = |a: Point, b: Point| (a.0 - b.0).hypot(a.1 - b.1);
    let on_rim = |centre: Point, toward: Point| {
        let scale = RADIUS / gap(centre, toward);
        (centre.0 + (toward.0 - centre.0) * scale, centre.1 + (toward.1 - centre.1) * scale)
    };
    let mut points = Scene::curve(&controls);
    points.retain(|&point| gap(point, from).min(gap(point, to)) > RADIUS);
    [vec![on_rim(from, points[0])], points.clone(), vec![on_rim(to, points[points.len() - 1])]]
        .concat()
}
