//! Vertices and edges. A graph that stands on the ground is drawn upwards
//! from it, and any other around a circle.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use grundy_core::Player;
use serde::Serialize;

use crate::{Anchor, Color, Font, Point, Scene, Square, Style};

const SPACING: f64 = 56.0;
const VERTEX_RADIUS: f64 = 17.0;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Vertex {
    /// May be empty.
    pub name: String,
    pub square: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Edge {
    /// Indices of vertices.
    pub ends: [usize; 2],
    /// Who may cut it, in a graph that stands on the ground; `None` is either.
    pub owner: Option<Player>,
}

/// Cells are the edges of a graph that stands on the ground, and the vertices
/// of any other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Graph {
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    /// The vertex that is the ground.
    pub ground: Option<usize>,
    /// Whether each edge is an arrow from its first end to its second.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_directed: bool,
}

impl Graph {
    pub(super) fn draw(&self, labelled: bool, scene: &mut Scene) {
        match self.ground {
            Some(ground) => self.draw_standing(ground, labelled, scene),
            None => self.draw_round(labelled, scene),
        }
    }

    fn draw_round(&self, labelled: bool, scene: &mut Scene) {
        let count = self.vertices.len() as f64;
        let spacing = if self.is_directed { 1.6 * SPACING } else { SPACING };
        let radius = (count * spacing / TAU).max(spacing * 0.6);
        let at = |vertex: usize, radius: f64| {
            let (sin, cos) = (TAU * vertex as f64 / count).sin_cos();
            (-radius * cos, -radius * sin)
        };
        for edge in &self.edges {
            let (ends, style) =
                (edge.ends.map(|end| at(end, radius)), Style::line(Color::MUTED, 2.0));
            if self.is_directed {
                let has_twin =
                    self.edges.iter().any(|other| other.ends == [edge.ends[1], edge.ends[0]]);
                scene.arrow(&arrow_route(ends, has_twin), style);
            } else {
                scene.line(&ends, style);
            }
        }
        for (index, vertex) in self.vertices.iter().enumerate() {
            let Some(ground) = vertex.square.ground() else { continue };
            scene.cell(index, |scene| {
                scene.circle(at(index, radius), VERTEX_RADIUS, ground);
                vertex.square.draw_content(at(index, radius), scene);
            });
            if labelled {
                let font = Font::new(14.0).color(Color::MUTED);
                let reach = radius + 26.0 + font.width(&vertex.name) / 2.0;
                scene.text(at(index, reach), &vertex.name, font);
            }
        }
    }

    /// Each vertex as high as its distance from the ground, and as near as
    /// there is room to above the vertex that it was reached from.
    fn standing_places(&self, ground: usize) -> Vec<Option<Point>> {
        let mut places = vec![None; self.vertices.len()];
        let mut free_from: Vec<f64> = Vec::new();
        let mut queue = VecDeque::from([(ground, 0, 0.0_f64)]);
        places[ground] = Some((0.0, 0.0));
        while let Some((vertex, level, x)) = queue.pop_front() {
            free_from.resize(free_from.len().max(level + 1), 0.0);
            for edge in self.edges.iter().filter(|edge| edge.ends.contains(&vertex)) {
                let next = edge.ends[0] + edge.ends[1] - vertex;
                if places[next].is_none() {
                    let x = x.max(free_from[level]);
                    free_from[level] = x + SPACING;
                    places[next] = Some((x, -((level + 1) as f64) * SPACING));
                    queue.push_back((next, level + 1, x));
                }
            }
        }
        places
    }

    fn draw_standing(&self, ground: usize, labelled: bool, scene: &mut Scene) {
        let places = self.standing_places(ground);
        let mut right = places.iter().flatten().fold(0.0_f64, |most, place| most.max(place.0));
        for (index, edge) in self.edges.iter().enumerate() {
            let [Some(mut from), Some(mut to)] = edge.ends.map(|end| places[end]) else { continue };
            match edge.ends.map(|end| end == ground) {
                [true, true] => {
                    right += SPACING;
                    (from.0, to.0) = (right, right);
                }
                [true, false] => from.0 = to.0,
                [false, true] => to.0 = from.0,
                [false, false] => {}
            }
            let is_twin = |other: &&Edge| {
                other.ends == edge.ends || other.ends == [edge.ends[1], edge.ends[0]]
            };
            let twins = self.edges[..index].iter().filter(is_twin).count();
            scene.cell(index, |scene| draw_edge(edge, &route(from, to, twins), scene));
        }
        scene.line(
            &[(-SPACING / 2.0, 0.0), (right + SPACING / 2.0, 0.0)],
            Style::line(Color::INK, 4.0),
        );
        for (index, vertex) in self.vertices.iter().enumerate() {
            let Some((x, y)) = places[index].filter(|_| index != ground) else { continue };
            scene.circle((x, y), 4.5, Style::filled(Color::INK));
            if labelled {
                let font = Font::new(13.0).color(Color::MUTED).anchor(Anchor::Start);
                scene.text((x + 8.0, y - 8.0), &vertex.name, font);
            }
        }
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let name = |index: usize| match &self.vertices[index] {
            _ if self.ground == Some(index) => "ground".to_owned(),
            Vertex { name, .. } if name.is_empty() => index.to_string(),
            Vertex { name, .. } => name.clone(),
        };
        if self.ground.is_some() {
            let line = |edge: &Edge| {
                format!("{} -{}- {}", name(edge.ends[0]), edge_letter(edge), name(edge.ends[1]))
            };
            return self.edges.iter().map(line).collect();
        }
        let line = |(index, vertex): (usize, &Vertex)| {
            let leaves =
                |edge: &&Edge| edge.ends[0] == index || !self.is_directed && edge.ends[1] == index;
            let touching = self.edges.iter().filter(leaves);
            let others: Vec<_> =
                touching.map(|edge| name(edge.ends[0] + edge.ends[1] - index)).collect();
            let dash = match (others.is_empty(), self.is_directed) {
                (true, _) => "",
                (false, true) => " → ",
                (false, false) => " - ",
            };
            format!("{} {}{dash}{}", vertex.square.letter(), name(index), others.join(", "))
        };
        self.vertices.iter().enumerate().map(line).collect()
    }
}

/// From the rim of one vertex on the circle to the rim of another. It bends if an arrow
/// comes back. A loop lies inside the circle, clear of the vertex's name.
fn arrow_route([from, to]: [Point; 2], has_twin: bool) -> Vec<Point> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let mut route = if from == to {
        let scale = -SPACING / from.0.hypot(from.1);
        let (x, y) = (from.0 * scale, from.1 * scale);
        let side = |sign: f64| (from.0 + x + sign * y, from.1 + y - sign * x);
        Scene::curve(&[from, side(0.9), side(-0.9), to])
    } else {
        let bend = if has_twin { 24.0 / dx.hypot(dy) } else { 0.0 };
        Scene::curve(&[from, (from.0 + dx / 2.0 + dy * bend, from.1 + dy / 2.0 - dx * bend), to])
    };
    let distance = |a: Point, b: Point| (a.0 - b.0).hypot(a.1 - b.1);
    route.retain(|&point| distance(point, from).min(distance(point, to)) > VERTEX_RADIUS);
    let rim = |centre: Point, near: Point| {
        let part = VERTEX_RADIUS / distance(near, centre);
        (centre.0 + (near.0 - centre.0) * part, centre.1 + (near.1 - centre.1) * part)
    };
    let (start, tip) = (rim(from, route[0]), rim(to, route[route.len() - 1]));
    [&[start], &route[..], &[tip]].concat()
}

/// A loop; a straight line; or an arc, where `twins` earlier edges have the
/// same ends or a line could pass through a vertex.
fn route(from: Point, to: Point, twins: usize) -> Vec<Point> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = dx.hypot(dy);
    if length == 0.0 {
        let size = SPACING * (0.9 + 0.35 * twins as f64);
        return Scene::curve(&[
            from,
            (from.0 - size, from.1 - size),
            (from.0 + size, from.1 - size),
            to,
        ]);
    }
    let lane = twins + usize::from(dy == 0.0 && length > SPACING);
    let bend =
        lane.div_ceil(2) as f64 * if lane.is_multiple_of(2) { -0.75 } else { 0.75 } * SPACING
            / length;
    // The side must not depend on which end was named first.
    let bend = if (dy, dx) < (0.0, 0.0) { -bend } else { bend };
    Scene::curve(&[from, (from.0 + dx / 2.0 + dy * bend, from.1 + dy / 2.0 - dx * bend), to])
}

fn edge_letter(edge: &Edge) -> char {
    match edge.owner {
        Some(Player::Left) => 'B',
        Some(Player::Right) => 'R',
        None => 'G',
    }
}

fn draw_edge(edge: &Edge, route: &[Point], scene: &mut Scene) {
    let color = edge.owner.map_or(Color::GREEN, Color::of_player);
    let middle = route[route.len() / 2];
    scene.line(route, Style::line(color, 4.0));
    scene.circle(middle, 9.0, Style::filled(Color::PAPER).outlined(color, 1.5));
    scene.text(middle, edge_letter(edge), Font::new(11.0).bold().color(color));
}
