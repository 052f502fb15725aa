//! `tree`: every line of play from a position, each node with its type.

mod grow;
mod picture;
mod write;

use std::io::Write;

use grundy_core::{Budget, Error, ErrorKind, Player, Result};
use grundy_draw::Scene;

use crate::analysis::Analyst;
use crate::answer::Content;
use crate::position::{Figure, Position};
use crate::{Answer, Engine, Format, PositionType, Request, Verdict};

/// The most nodes that each form of a tree can have.
const MOST_WRITTEN: u64 = 200_000;
const MOST_IN_JSON: u64 = 2_000_000;
const MOST_DRAWN: u64 = 2000;

/// A position is held once, however often it is shown. The last node is the root.
struct Tree {
    nodes: Vec<Node>,
    is_impartial: bool,
    is_blank: bool,
}

struct Node {
    text: String,
    figure: Figure,
    position_type: PositionType,
    /// Left's and then Right's; in an impartial game, Left's stand for both.
    branches: Vec<Branch>,
    /// Whether it has moves that `--depth` leaves out.
    is_cut: bool,
    /// Whether its moves are shown at another node, in a game that may be endless.
    is_repeat: bool,
    /// How a rule of the game's own has ended it, whoever is to move.
    ending: Option<String>,
    /// How many nodes are shown from here down, and how many JSON has.
    size: u64,
    json_size: u64,
}

struct Branch {
    player: Player,
    words: String,
    to: usize,
}

pub(crate) fn answer(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    let (position, _) = engine.position(request, budget)?;
    let tree = grow::grow(&position, request.depth, MOST_WRITTEN, &mut engine.analyst(budget))?;
    let tree = Tree { is_blank: request.is_blank, ..tree };
    let root = tree.root();
    Ok(Answer::new(format!("{}\t{}\t{} nodes", root.position_type, root.text, root.size), tree))
}

/// The tree for a worksheet, on which a position with no picture is in words.
pub(super) fn for_students(
    engine: &mut Engine,
    request: &Request,
    budget: &Budget,
) -> Result<Answer> {
    let (position, _) = engine.position(request, budget)?;
    let mut tree = grow::grow(&position, request.depth, MOST_WRITTEN, &mut engine.analyst(budget))?;
    let root = tree.nodes.len() - 1;
    let is_named = |(at, node): &(usize, &mut Node)| *at == root || !node.figure.is_drawn();
    for (_, node) in tree.nodes.iter_mut().enumerate().filter(is_named) {
        let (position, _) = engine.read(&node.text, request.misere, budget)?;
        node.text = position.words(&mut engine.arena, budget)?;
    }
    Ok(Answer::new(String::new(), Tree { is_blank: request.is_blank, ..tree }))
}

/// How many nodes the tree has, unless that is more than `most`.
pub(super) fn size(root: &Position, most: usize, analyst: &mut Analyst) -> Result<Option<usize>> {
    match grow::grow(root, None, most as u64, analyst) {
        Err(error) if error.kind() == ErrorKind::Unsettled => Ok(None),
        tree => Ok(Some(tree?.root().size as usize)),
    }
}

fn too_big(reason: String) -> Error {
    Error::unsettled(format!("the tree is too big: {reason}"))
        .with_help("limit it with --depth 2, or ask `solve` or `chart`")
}

impl Tree {
    fn root(&self) -> &Node {
        &self.nodes[self.nodes.len() - 1]
    }

    fn wins(&self, branch: &Branch) -> bool {
        self.nodes[branch.to].position_type.for_mover(branch.player) == Verdict::Win
    }
}

impl Content for Tree {
    fn formats(&self) -> Vec<Format> {
        [Format::Text, Format::Json, Format::Dot].into_iter().chain(Format::PICTURES).collect()
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Json if self.root().json_size > MOST_IN_JSON => {
                Err(too_big(format!("as JSON, it has more than {MOST_IN_JSON} nodes")))
            }
            Format::Json => write::json(self, out),
            Format::Dot => write::dot(self, out),
            _ => write::text(self, out),
        }
    }

    fn scene(&self) -> Result<Scene> {
        match self.root().size {
            ..=MOST_DRAWN => picture::scene(self),
            size => Err(too_big(format!("it has {size} nodes, and a picture holds {MOST_DRAWN}"))),
        }
    }

    fn position_type(&self) -> Option<PositionType> {
        Some(self.root().position_type)
    }

    fn is_impartial(&self) -> Option<bool> {
        Some(self.is_impartial)
    }
}
