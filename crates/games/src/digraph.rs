//! A directed graph, written as paths with `>` between steps: `a>b>c>a, c>d`.

use std::collections::HashMap;

use grundy_core::{Error, Result};
use grundy_draw::{Edge, Graph, Picture, Square, Vertex};
use grundy_expr::Argument;

use crate::call::Text;
use crate::graph::{self, DASHES, PathStep};

/// The arrows of a larger graph could not be followed in a picture.
const MOST_DRAWN: usize = 40;

#[derive(PartialEq, Eq)]
pub struct Digraph {
    /// In the order in which they first appear.
    names: Vec<String>,
    /// Where each vertex's arrows lead.
    targets: Vec<Vec<usize>>,
    /// Whether a cycle can be reached from each vertex.
    reaches_cycle: Vec<bool>,
    /// The paths as they were written, tidied.
    text: String,
}

impl Digraph {
    pub fn read(argument: &Argument) -> Result<Self> {
        let (mut names, mut targets) = (Vec::new(), Vec::<Vec<usize>>::new());
        let (mut numbers, mut paths) = (HashMap::new(), Vec::new());
        for path in graph::paths_by(Text::of(argument), &['>', '→'])? {
            let (mut before, mut steps) = (None::<usize>, Vec::new());
            for (rank, &step) in path.iter().enumerate() {
                let name = vertex_name(step, rank + 1 < path.len())?;
                let vertex = *numbers.entry(name).or_insert_with(|| {
                    names.push(name.to_owned());
                    targets.push(Vec::new());
                    names.len() - 1
                });
                before.replace(vertex).into_iter().for_each(|from| targets[from].push(vertex));
                steps.push(name);
            }
            paths.push(steps.join(">"));
        }
        if names.is_empty() {
            return Err(Error::bad_input("the graph has no vertex")
                .at(argument.span)
                .with_help("write its paths, such as \"a>b>c>a, c>d\""));
        }
        for own in &mut targets {
            own.sort_unstable();
            own.dedup();
        }
        Ok(Self {
            reaches_cycle: reaching_cycles(&targets),
            names,
            targets,
            text: paths.join(", "),
        })
    }

    /// The vertices that `argument` lists, with commas between.
    pub fn vertices(&self, argument: &Argument) -> Result<Vec<usize>> {
        let find = |PathStep { word, span }| {
            self.names.iter().position(|name| name == word).ok_or_else(|| {
                Error::bad_input(format!("the graph has no vertex `{}`", word.escape_debug()))
                    .at(span)
                    .with_help(format!("name one that it has, as in at=\"{}\"", self.names[0]))
            })
        };
        let steps = graph::paths_by(Text::of(argument), &[])?.concat();
        if steps.is_empty() {
            return find(PathStep { word: "", span: argument.span }).map(|vertex| vec![vertex]);
        }
        steps.into_iter().map(find).collect()
    }

    pub fn name(&self, vertex: usize) -> &str {
        &self.names[vertex]
    }

    pub fn targets(&self, vertex: usize) -> &[usize] {
        &self.targets[vertex]
    }

    pub fn reaches_cycle(&self, vertex: usize) -> bool {
        self.reaches_cycle[vertex]
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn picture(&self, token: usize) -> Option<Picture> {
        let vertices = self.names.iter().enumerate().map(|(vertex, name)| Vertex {
            name: name.clone(),
            square: if vertex == token { Square::Piece('T', None) } else { Square::Empty },
        });
        let edges = self.targets.iter().enumerate().flat_map(|(from, own)| {
            own.iter().map(move |&to| Edge { ends: [from, to], owner: None })
        });
        (self.names.len() <= MOST_DRAWN).then(|| {
            let (vertices, edges) = (vertices.collect(), edges.collect());
            Picture::Graph(Graph { vertices, edges, ground: None, is_directed: true })
        })
    }
}

/// Before an arrowhead, a step may end in the arrow's shaft.
fn vertex_name(PathStep { word, span }: PathStep<'_>, has_arrow: bool) -> Result<&str> {
    let word = if has_arrow { word.trim_end_matches(DASHES).trim_end() } else { word };
    if word.contains(DASHES) || word.contains('<') {
        return Err(Error::bad_input("each edge of this graph is an arrow, from left to right")
            .at(span)
            .with_help("write a>b, or a>b>a for both ways"));
    }
    graph::check_name(PathStep { word, span }).map(|()| word)
}

/// Takes away vertices with no way out, while there are any. The others reach a cycle.
fn reaching_cycles(targets: &[Vec<usize>]) -> Vec<bool> {
    let mut sources = vec![Vec::new(); targets.len()];
    for (from, own) in targets.iter().enumerate() {
        own.iter().for_each(|&to| sources[to].push(from));
    }
    let mut ways_out: Vec<usize> = targets.iter().map(Vec::len).collect();
    let mut dead: Vec<usize> = (0..targets.len()).filter(|&vertex| ways_out[vertex] == 0).collect();
    while let Some(vertex) = dead.pop() {
        for &from in &sources[vertex] {
            ways_out[from] -= 1;
            dead.extend((ways_out[from] == 0).then_some(from));
        }
    }
    ways_out.into_iter().map(|count| count > 0).collect()
}
