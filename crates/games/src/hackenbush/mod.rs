//! Hackenbush. A drawing of coloured edges stands on the ground. Left cuts a
//! blue edge, Right a red one, and either may cut a green one; whatever no
//! longer reaches the ground then falls away. Whoever cannot move loses.
//!
//! `hackenbush("BR|GG")` is two stalks, spelled from the ground up: 1/2 + ∗2.
//! `hackenbush("ground -blue- a -red- b, a -green- c")` is a fork.

use grundy_core::{Error, Player, Result, Span};
use grundy_draw::{Graph, Picture, Square, Vertex};
use grundy_search::{Board, BoardMove, Ruleset};

use crate::Entry;
use crate::call::{Call, Text};
use crate::graph::{self, DASHES, Names, PathStep, Set, members, neighbours_of};
use crate::grid::{Drawing, grow, pieces};

const GROUND: usize = 0;

#[derive(Clone, Copy, PartialEq)]
enum Colour {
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

    fn name(self) -> &'static str {
        ["blue", "red", "green"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Edge {
    from: usize,
    to: usize,
    colour: Colour,
}

/// The drawing at the start. A position is the set of edges that still stand.
#[derive(PartialEq)]
struct Hackenbush {
    /// There are none if the drawing was given as stalks.
    names: Names,
    edges: Vec<Edge>,
    /// For each edge, those that it meets above the ground.
    meeting: Vec<Set>,
    grounded: Set,
}

pub const ENTRY: Entry = Entry {
    name: "hackenbush",
    rules: "Left cuts a blue edge, Right a red one, and either a green one. \
            What no longer reaches the ground falls away.",
    takes: "stalks of `B`, `R` and `G`, or paths of coloured edges from `ground`",
    example: "hackenbush(\"ground -blue- a -red- b, a -green- c\")",
    is_impartial: false,
    constructor: build,
};

fn build(call: &Call) -> Result<Board> {
    let text = call.text().ok_or_else(|| call.misfit())?;
    let mut names = Names::default();
    let edges = if text.text.contains(DASHES) { paths(text, &mut names)? } else { stalks(text)? };
    graph::ensure_room(edges.len(), "edges", text.span)?;
    let at = |vertex: usize| {
        let touching =
            edges.iter().enumerate().filter(|(_, (e, _))| vertex == e.from || vertex == e.to);
        touching.fold(0, |set: Set, (index, _)| set | 1 << index)
    };
    let above_ground = |vertex| if vertex == GROUND { 0 } else { at(vertex) };
    let rules = Hackenbush {
        names,
        meeting: edges
            .iter()
            .map(|(edge, _)| above_ground(edge.from) | above_ground(edge.to))
            .collect(),
        grounded: at(GROUND),
        edges: edges.iter().map(|&(edge, _)| edge).collect(),
    };
    let standing = rules.standing(Set::MAX);
    if let Some(floating) = (0..edges.len()).find(|edge| standing >> edge & 1 == 0) {
        return Err(Error::bad_input("this edge does not reach the ground")
            .with_help("join it to the vertex called `ground`")
            .at(edges[floating].1));
    }
    Ok(Board::new(rules, standing))
}

fn stalks(text: Text) -> Result<Vec<(Edge, Span)>> {
    let letters =
        [('B', "blue"), ('R', "red"), ('G', "green"), ('X', "blue"), ('O', "red"), ('#', "green")];
    let mut edges = Vec::new();
    for stalk in Drawing::lines(text, &letters)? {
        let mut from = GROUND;
        for (letter, span) in stalk {
            let (to, colour) = (edges.len() + 1, Colour::read(&letter.to_string()));
            edges.extend(colour.map(|colour| (Edge { from, to, colour }, span)));
            from = to;
        }
    }
    Ok(edges)
}

fn paths(text: Text, names: &mut Names) -> Result<Vec<(Edge, Span)>> {
    names.0.push("ground".to_owned());
    let mut vertex = |step: PathStep| {
        if step.word.eq_ignore_ascii_case("ground") { Ok(GROUND) } else { names.index(step) }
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

impl Hackenbush {
    /// Those of `edges` that `from` holds up, without passing the ground.
    fn held(&self, from: Set, edges: Set) -> Set {
        grow(from, |held| neighbours_of(held, &self.meeting) & edges)
    }

    fn standing(&self, edges: Set) -> Set {
        self.held(edges & self.grounded, edges)
    }

    /// Each edge that `player` may cut, and what then stands.
    fn cuts(&self, edges: Set, player: Player) -> impl Iterator<Item = (usize, Set)> {
        let others = if player == Player::Left { Colour::Red } else { Colour::Blue };
        let own = members(edges).filter(move |&edge| self.edges[edge].colour != others);
        own.map(move |edge| (edge, self.standing(edges ^ 1 << edge)))
    }

    /// The edges in runs, each of which goes on where the one before ends.
    fn runs(&self, edges: Set) -> Vec<Vec<Edge>> {
        let edges: Vec<Edge> = members(edges).map(|edge| self.edges[edge]).collect();
        edges.chunk_by(|one, next| one.to == next.from).map(<[Edge]>::to_vec).collect()
    }

    fn words(&self, edges: Set, edge: usize) -> String {
        let Edge { from, to, colour } = self.edges[edge];
        if let (Some(from), Some(to)) = (self.names.0.get(from), self.names.0.get(to)) {
            return format!("cut the {} edge from {from} to {to}", colour.name());
        }
        let stalks = self.runs(edges & Set::MAX >> (Set::BITS as usize - 1 - edge));
        let height = stalks.last().map_or(0, Vec::len);
        format!("cut edge {height} ({}) of stalk {}", colour.name(), stalks.len())
    }
}

impl Ruleset for Hackenbush {
    type Position = Set;

    fn options(&self, &edges: &Set, player: Player, out: &mut Vec<Set>) -> Result<()> {
        out.extend(self.cuts(edges, player).map(|(_, standing)| standing));
        Ok(())
    }

    fn moves(&self, &edges: &Set, player: Player) -> Result<Vec<BoardMove<Set>>> {
        let moves = self.cuts(edges, player).map(|(edge, to)| BoardMove {
            words: self.words(edges, edge),
            cells: vec![(edges & ((1 << edge) - 1)).count_ones() as usize],
            to,
        });
        Ok(moves.collect())
    }

    fn text(&self, &edges: &Set) -> String {
        let names = &self.names.0;
        let stalk = |run: &Vec<Edge>| {
            run.iter().map(|edge| ["B", "R", "G"][edge.colour as usize]).collect()
        };
        let path = |run: &Vec<Edge>| {
            let step = |edge: &Edge| format!(" -{}- {}", edge.colour.name(), names[edge.to]);
            names[run[0].from].clone() + &run.iter().map(step).collect::<String>()
        };
        let runs = self.runs(edges);
        let inside = if names.is_empty() {
            runs.iter().map(stalk).collect::<Vec<String>>().join("|")
        } else {
            runs.iter().map(path).collect::<Vec<String>>().join(", ")
        };
        format!("hackenbush(\"{inside}\")")
    }

    fn picture(&self, &edges: &Set) -> Picture {
        // Only the vertices that still stand are drawn.
        let mut shown = vec![GROUND];
        let mut place = |vertex: usize| {
            shown.iter().position(|&known| known == vertex).unwrap_or_else(|| {
                shown.push(vertex);
                shown.len() - 1
            })
        };
        let drawn = |Edge { from, to, colour }| grundy_draw::Edge {
            ends: [place(from), place(to)],
            owner: Player::BOTH.get(colour as usize).copied(),
        };
        let edges = members(edges).map(|edge| self.edges[edge]).map(drawn).collect();
        let vertices = shown.iter().map(|&vertex| Vertex {
            name: self.names.0.get(vertex).cloned().unwrap_or_default(),
            square: Square::Empty,
        });
        Picture::Graph(Graph {
            vertices: vertices.collect(),
            edges,
            ground: Some(GROUND),
            is_directed: false,
        })
    }

    fn is_impartial(&self) -> bool {
        self.edges.iter().all(|edge| edge.colour == Colour::Green)
    }

    fn components(&self, &edges: &Set, out: &mut Vec<Set>) -> Result<()> {
        out.extend(pieces(edges, |seed, rest| self.held(seed, rest)));
        Ok(())
    }

    fn small_size(&self, _: bool) -> Option<u32> {
        Some(10)
    }

    fn size(&self, edges: &Set) -> Option<u32> {
        Some(edges.count_ones())
    }

    fn packed_words(&self) -> usize {
        2
    }

    fn pack(&self, &edges: &Set, out: &mut Vec<u64>) {
        graph::pack(edges, out);
    }

    fn unpack(&self, words: &[u64]) -> Option<Set> {
        Some(graph::unpack(words))
    }
}
