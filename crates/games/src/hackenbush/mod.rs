//! Hackenbush. A drawing of coloured edges stands on the ground. Left cuts a
//! blue edge, Right a red one, and either may cut a green one; whatever no
//! longer reaches the ground then falls away. Whoever cannot move loses.
//!
//! `hackenbush("BR|GG")` is two stalks, spelled from the ground up: 1/2 + ∗2.
//! `hackenbush("ground -blue- a -red- b, a -green- c")` is a fork.

mod drawing;
mod principles;

use grundy_core::{Player, Result, effort};
use grundy_draw::Picture;
use grundy_search::{Board, BoardMove, Ruleset};

use crate::Entry;
use crate::call::Call;
use crate::graph::{self, Set, members, neighbours_of};
use crate::grid::{grow, pieces};
use drawing::GROUND;
pub use drawing::{Colour, Drawing, Edge};
pub use principles::{Limb, Tree, lift};

/// A position is the set of the edges that still stand.
#[derive(PartialEq)]
struct Hackenbush {
    start: Drawing,
    /// For each edge, those that it meets above the ground.
    meeting: Vec<Set>,
    grounded: Set,
}

/// The same game, with too many edges for a [`Set`].
#[derive(PartialEq)]
struct VastHackenbush {
    is_green: bool,
}

pub const ENTRY: Entry = Entry {
    name: "hackenbush",
    rules: "Left cuts a blue edge, Right a red one, and either a green one. \
            What no longer reaches the ground falls away.",
    takes: "stalks of `B`, `R` and `G`, or paths of coloured edges from `ground`",
    example: "hackenbush(\"ground -blue- a -red- b, a -green- c\")",
    is_impartial: false,
    on_grids: None,
    constructor: build,
};

fn build(call: &Call) -> Result<Board> {
    let start = Drawing::read(call.text().ok_or_else(|| call.misfit())?)?;
    if start.edges.len() > Set::BITS as usize {
        return Ok(Board::new(VastHackenbush { is_green: start.is_green() }, start));
    }
    let at = |vertex: usize| {
        let touching =
            start.edges.iter().enumerate().filter(|(_, e)| vertex == e.from || vertex == e.to);
        touching.fold(0, |set: Set, (index, _)| set | 1 << index)
    };
    let above_ground = |vertex| if vertex == GROUND { 0 } else { at(vertex) };
    let meeting = start.edges.iter().map(|edge| above_ground(edge.from) | above_ground(edge.to));
    let rules = Hackenbush { meeting: meeting.collect(), grounded: at(GROUND), start };
    let standing = rules.standing(Set::MAX);
    Ok(Board::new(rules, standing))
}

impl Drawing {
    /// What stands, if `board` is a plain position of Hackenbush.
    pub fn of(board: &Board) -> Option<Self> {
        let small = board.downcast::<Hackenbush>().map(|(rules, &edges)| rules.drawing(edges));
        small.or_else(|| Some(board.downcast::<VastHackenbush>()?.1.clone()))
    }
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
        let own = move |&edge: &usize| self.start.edges[edge].colour.is_cut_by(player);
        members(edges).filter(own).map(move |edge| (edge, self.standing(edges ^ 1 << edge)))
    }

    fn drawing(&self, edges: Set) -> Drawing {
        self.start.with(members(edges).map(|edge| self.start.edges[edge]))
    }
}

impl Ruleset for Hackenbush {
    type Position = Set;

    fn options(&self, &edges: &Set, player: Player, out: &mut Vec<Set>) -> Result<()> {
        out.extend(self.cuts(edges, player).map(|(_, standing)| standing));
        Ok(())
    }

    fn moves(&self, &edges: &Set, player: Player) -> Result<Vec<BoardMove<Set>>> {
        let drawing = self.drawing(edges);
        let moves = self.cuts(edges, player).map(|(edge, to)| {
            let index = (edges & ((1 << edge) - 1)).count_ones() as usize;
            BoardMove { words: drawing.words(index), cells: vec![index], to }
        });
        Ok(moves.collect())
    }

    fn text(&self, &edges: &Set) -> String {
        self.drawing(edges).text()
    }

    fn picture(&self, &edges: &Set) -> Picture {
        self.drawing(edges).picture()
    }

    fn is_impartial(&self) -> bool {
        self.start.is_green()
    }

    fn components(&self, &edges: &Set, out: &mut Vec<Set>) -> Result<()> {
        out.extend(pieces(edges, |seed, rest| self.held(seed, rest)));
        Ok(())
    }

    fn small_size(&self) -> Option<u32> {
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

impl Ruleset for VastHackenbush {
    type Position = Drawing;

    fn options(&self, drawing: &Drawing, player: Player, out: &mut Vec<Drawing>) -> Result<()> {
        out.extend(self.moves(drawing, player)?.into_iter().map(|made| made.to));
        Ok(())
    }

    fn moves(&self, drawing: &Drawing, player: Player) -> Result<Vec<BoardMove<Drawing>>> {
        let edges = &drawing.edges;
        effort::ensure_room(edges.len() * size_of_val(&edges[..]))?;
        let cut = |index| {
            effort::spend(effort::STEP * edges.len() as u64)?;
            Ok(BoardMove { words: drawing.words(index), cells: Vec::new(), to: drawing.cut(index) })
        };
        (0..edges.len()).filter(|&index| edges[index].colour.is_cut_by(player)).map(cut).collect()
    }

    fn text(&self, drawing: &Drawing) -> String {
        drawing.text()
    }

    fn is_impartial(&self) -> bool {
        self.is_green
    }

    fn components(&self, drawing: &Drawing, out: &mut Vec<Drawing>) -> Result<()> {
        out.extend(drawing.pieces());
        Ok(())
    }

    fn size(&self, drawing: &Drawing) -> Option<u32> {
        Some(drawing.edges.len() as u32)
    }
}
