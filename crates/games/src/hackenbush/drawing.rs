//! Coloured edges on the ground, as a plain list: how they are read, written and cut.

use std::collections::HashMap;
use std::sync::Arc;

use grundy_core::{Error, Player, Result, Span};
use grundy_draw::{Graph, Picture, Square, Vertex};

use crate::call::Text;
use crate::graph::{self, DASHES, PathStep};
use crate::grid;

pub(super) const GROUND: usize = 0;
/// Finding a move takes time in the square of this.
const MOST_EDGES: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Colour {
    Blue,
    Red,
    Green,
}

impl Colour {
    fn read(word: &str) -> Option<Self> {
        match word.to_lowercase().as_str() {
            "blue" | "b" | "x" => Some(Self::Blue),
            "red" | "r" | "o" => Some(Self::Red),
            "green" | "g" | "#" => Some(Self::Green),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        ["blue", "red", "green"][self as usize]
    }

    pub(super) fn is_cut_by(self, player: Player) -> bool {
        self != if player == Player::Left { Self::Red } else { Self::Blue }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub colour: Colour,
}

/// Edges that all reach the ground.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Drawing {
    /// The vertices'. There are none if the drawing was given as stalks.
    names: Arc<Vec<String>>,
    pub edges: Vec<Edge>,
}

impl Drawing {
    pub(super) fn read(text: Text) -> Result<Self> {
        let mut names = Vec::new();
        let is_paths = text.text.contains(DASHES);
        let edges = if is_paths { paths(text, &mut names)? } else { stalks(text)? };
        if edges.len() > MOST_EDGES {
            let message = format!("a drawing may have at most {MOST_EDGES} edges");
            return Err(Error::unsettled(message).at(text.span));
        }
        let drawing = Self { names: names.into(), edges: edges.iter().map(|it| it.0).collect() };
        let is_held = held(&drawing.edges);
        if let Some(&(_, span)) = edges.iter().find(|(edge, _)| !is_held[edge.from]) {
            return Err(Error::bad_input("this edge does not reach the ground")
                .with_help("join it to the vertex called `ground`")
                .at(span));
        }
        Ok(drawing)
    }

    /// One stalk, from the ground up.
    pub fn stalk(colours: impl IntoIterator<Item = Colour>) -> Self {
        let edge = |(from, colour)| Edge { from, to: from + 1, colour };
        Self { names: Arc::default(), edges: colours.into_iter().enumerate().map(edge).collect() }
    }

    /// Other edges between the same vertices.
    pub(super) fn with(&self, edges: impl IntoIterator<Item = Edge>) -> Self {
        Self { names: self.names.clone(), edges: edges.into_iter().collect() }
    }

    pub fn name(&self, vertex: usize) -> &str {
        self.names.get(vertex).map_or("", String::as_str)
    }

    pub fn is_green(&self) -> bool {
        self.edges.iter().all(|edge| edge.colour == Colour::Green)
    }

    /// What stands when the edge at `index` is cut.
    pub(super) fn cut(&self, index: usize) -> Self {
        let mut edges = [&self.edges[..index], &self.edges[index + 1..]].concat();
        let is_held = held(&edges);
        edges.retain(|edge| is_held[edge.from]);
        Self { names: self.names.clone(), edges }
    }

    /// The parts that meet only at the ground.
    pub fn pieces(&self) -> Vec<Self> {
        let aloft = self.edges.iter().filter(|edge| edge.from != GROUND && edge.to != GROUND);
        let leaders = leaders(vertex_count(&self.edges), aloft);
        let (mut pieces, mut places) = (Vec::new(), vec![None; leaders.len()]);
        for &edge in &self.edges {
            let leader = leaders[edge.from.max(edge.to)];
            let place = places[leader].filter(|_| leader != GROUND).unwrap_or_else(|| {
                pieces.push(self.with([]));
                pieces.len() - 1
            });
            places[leader] = Some(place);
            pieces[place].edges.push(edge);
        }
        pieces
    }

    /// The move that cuts the edge at `index`.
    pub(super) fn words(&self, index: usize) -> String {
        let Edge { from, to, colour } = self.edges[index];
        if let (Some(from), Some(to)) = (self.names.get(from), self.names.get(to)) {
            return format!("cut the {} edge from {from} to {to}", colour.name());
        }
        let stalks: Vec<_> = runs(&self.edges[..=index]).collect();
        let height = stalks.last().map_or(0, |stalk| stalk.len());
        format!("cut edge {height} ({}) of stalk {}", colour.name(), stalks.len())
    }

    pub fn text(&self) -> String {
        let names = &self.names;
        let stalk =
            |run: &[Edge]| run.iter().map(|edge| ["B", "R", "G"][edge.colour as usize]).collect();
        let path = |run: &[Edge]| {
            let step = |edge: &Edge| format!(" -{}- {}", edge.colour.name(), names[edge.to]);
            names[run[0].from].clone() + &run.iter().map(step).collect::<String>()
        };
        let inside = if names.is_empty() {
            runs(&self.edges).map(stalk).collect::<Vec<String>>().join("|")
        } else {
            runs(&self.edges).map(path).collect::<Vec<String>>().join(", ")
        };
        format!("hackenbush(\"{inside}\")")
    }

    /// With each loop as an edge that has a free end.
    pub fn picture_without_loops(&self) -> Picture {
        let opened = |(edge, free): (&Edge, usize)| match edge.from == edge.to {
            true => Edge { to: free, ..*edge },
            false => *edge,
        };
        let unused = vertex_count(&self.edges).max(self.names.len())..;
        self.with(self.edges.iter().zip(unused).map(opened)).picture()
    }

    pub fn picture(&self) -> Picture {
        // Only the vertices that still stand are drawn.
        let mut shown = vec![GROUND];
        let mut place = |vertex: usize| {
            shown.iter().position(|&known| known == vertex).unwrap_or_else(|| {
                shown.push(vertex);
                shown.len() - 1
            })
        };
        let drawn = |&Edge { from, to, colour }| grundy_draw::Edge {
            ends: [place(from), place(to)],
            owner: Player::BOTH.get(colour as usize).copied(),
        };
        let edges = self.edges.iter().map(drawn).collect();
        let vertex = |&vertex| Vertex { name: self.name(vertex).to_owned(), square: Square::Empty };
        Picture::Graph(Graph {
            vertices: shown.iter().map(vertex).collect(),
            edges,
            ground: Some(GROUND),
            is_directed: false,
        })
    }
}

/// The edges in runs, each of which goes on where the one before ends.
fn runs(edges: &[Edge]) -> impl Iterator<Item = &[Edge]> {
    edges.chunk_by(|one, next| one.to == next.from)
}

fn vertex_count(edges: &[Edge]) -> usize {
    edges.iter().map(|edge| edge.from.max(edge.to)).max().unwrap_or(GROUND) + 1
}

/// For each vertex, whether `edges` join it to the ground.
fn held(edges: &[Edge]) -> Vec<bool> {
    leaders(vertex_count(edges), edges.iter()).iter().map(|&leader| leader == GROUND).collect()
}

/// For each vertex, the first of those that `edges` join it to.
fn leaders<'a>(vertices: usize, edges: impl Iterator<Item = &'a Edge>) -> Vec<usize> {
    let mut links: Vec<usize> = (0..vertices).collect();
    for edge in edges {
        let [one, other] = [edge.from, edge.to].map(|end| leader(&mut links, end));
        links[one.max(other)] = one.min(other);
    }
    (0..vertices).map(|vertex| leader(&mut links, vertex)).collect()
}

/// Where `links` lead from `vertex`. It shortens them on the way.
pub(super) fn leader(links: &mut [usize], mut vertex: usize) -> usize {
    while links[vertex] != vertex {
        links[vertex] = links[links[vertex]];
        vertex = links[vertex];
    }
    vertex
}

fn stalks(text: Text) -> Result<Vec<(Edge, Span)>> {
    let letters =
        [('B', "blue"), ('R', "red"), ('G', "green"), ('X', "blue"), ('O', "red"), ('#', "green")];
    let mut edges = Vec::new();
    for stalk in grid::Drawing::lines(text, &letters)? {
        let mut from = GROUND;
        for (letter, span) in stalk {
            let (to, colour) = (edges.len() + 1, Colour::read(&letter.to_string()));
            edges.extend(colour.map(|colour| (Edge { from, to, colour }, span)));
            from = to;
        }
    }
    Ok(edges)
}

fn paths<'a>(text: Text<'a>, names: &mut Vec<String>) -> Result<Vec<(Edge, Span)>> {
    names.push("ground".to_owned());
    let mut known = HashMap::new();
    let mut vertex = |step: PathStep<'a>| -> Result<usize> {
        if step.word.eq_ignore_ascii_case("ground") {
            return Ok(GROUND);
        }
        graph::check_name(step)?;
        Ok(*known.entry(step.word).or_insert_with(|| {
            names.push(step.word.to_owned());
            names.len() - 1
        }))
    };
    let mut edges = Vec::new();
    for path in graph::paths(text)? {
        let mut from = vertex(path[0])?;
        for steps in path[1..].chunks(2) {
            let (Some(colour), Some(&next)) = (Colour::read(steps[0].word), steps.get(1)) else {
                return Err(Error::bad_input("an edge needs a colour between its two ends")
                    .with_help("write blue, red or green, as in \"ground -blue- a -red- b\"")
                    .at(steps[0].span));
            };
            let to = vertex(next)?;
            edges.push((Edge { from, to, colour }, steps[0].span));
            from = to;
        }
    }
    Ok(edges)
}
