//! Values without search. By the fusion principle, the vertices of a green cycle may be
//! made one, and a loop is as good as an edge with a free end. That leaves a tree. By the
//! colon principle, what stands on an edge may be replaced by anything of the same value,
//! so a tree is worked out from its tips down.

use std::collections::HashMap;

use grundy_values::{Dyadic, NumberUpStar};
use num_bigint::BigInt;

use super::drawing::{Colour, Drawing, Edge, GROUND, leader};

/// A piece that is all green, or is blue and red with no cycles but loops, as a tree.
pub struct Tree {
    /// Each after those that stand on it.
    pub limbs: Vec<Limb>,
    /// The vertices that cycles join. Each group is named after its first.
    pub fused: Vec<Vec<usize>>,
    pub value: NumberUpStar,
}

pub struct Limb {
    /// From its lower end. It may be a loop.
    pub edge: Edge,
    /// The value of what stands on it.
    pub load: NumberUpStar,
    /// Its value, with that.
    pub value: NumberUpStar,
}

impl Drawing {
    /// Unless some piece is beyond the principles.
    pub fn value(&self) -> Option<NumberUpStar> {
        let add = |sum, piece| Some(beside(&sum, &Tree::of(piece)?.value));
        self.pieces().iter().try_fold(NumberUpStar::default(), add)
    }
}

impl Tree {
    pub fn of(piece: &Drawing) -> Option<Self> {
        let is_green = piece.is_green();
        if !is_green && piece.edges.iter().any(|edge| edge.colour == Colour::Green) {
            return None;
        }
        let Climb { vertices, stems, others } = Climb::of(piece);
        if !is_green && others.iter().any(|edge| edge.from != edge.to) {
            return None;
        }
        // Each other edge closes a cycle. Its later end sinks until the two ends meet.
        let mut links: Vec<usize> = (0..vertices.len()).collect();
        for edge in &others {
            while let [one, other] = [edge.from, edge.to].map(|end| leader(&mut links, end))
                && one != other
            {
                let later = one.max(other);
                links[later] = stems[later - 1].from;
            }
        }
        let leaders: Vec<_> = (0..vertices.len()).map(|at| leader(&mut links, at)).collect();
        let fuse = |edge: &Edge| Edge { from: leaders[edge.from], to: leaders[edge.to], ..*edge };
        let mut edges: Vec<Edge> = stems.iter().chain(&others).map(fuse).collect();
        edges.sort_by_key(|edge| std::cmp::Reverse(edge.from));

        let (mut loads, mut limbs) = (vec![NumberUpStar::default(); vertices.len()], Vec::new());
        for Edge { from, to, colour } in edges {
            let load = if from == to { NumberUpStar::default() } else { loads[to].clone() };
            let value = under(colour, &load);
            loads[from] = beside(&loads[from], &value);
            let edge = Edge { from: vertices[from], to: vertices[to], colour };
            limbs.push(Limb { edge, load, value });
        }
        let mut fused = vec![Vec::new(); vertices.len()];
        leaders.iter().zip(&vertices).for_each(|(&leader, &vertex)| fused[leader].push(vertex));
        fused.retain(|group| group.len() > 1);
        Some(Self { limbs, fused, value: loads.swap_remove(GROUND) })
    }

    /// `piece`, whose tree this is, after fusion.
    pub fn drawing(&self, piece: &Drawing) -> Drawing {
        let forks = self.limbs.chunk_by(|one, next| one.edge.from == next.edge.from);
        piece.with(forks.rev().flatten().map(|limb| limb.edge))
    }
}

/// A drawing with its vertices numbered by their distance from the ground.
struct Climb {
    /// The drawing's own number for each.
    vertices: Vec<usize>,
    /// For each but the ground, the edge by which it was reached.
    stems: Vec<Edge>,
    others: Vec<Edge>,
}

impl Climb {
    fn of(drawing: &Drawing) -> Self {
        let ends = drawing.edges.iter().enumerate();
        let mut ends: Vec<_> = ends.flat_map(|(at, it)| [(it.from, at), (it.to, at)]).collect();
        ends.sort_unstable();
        let mut climb = Self { vertices: vec![GROUND], stems: Vec::new(), others: Vec::new() };
        let mut numbers = HashMap::from([(GROUND, GROUND)]);
        let (mut is_used, mut from) = (vec![false; drawing.edges.len()], GROUND);
        while let Some(&vertex) = climb.vertices.get(from) {
            let here = &ends[ends.partition_point(|end| end.0 < vertex)..];
            for &(_, at) in here.iter().take_while(|end| end.0 == vertex) {
                if std::mem::replace(&mut is_used[at], true) {
                    continue;
                }
                let edge = drawing.edges[at];
                let next = edge.from + edge.to - vertex;
                let to = *numbers.entry(next).or_insert(climb.vertices.len());
                if to == climb.vertices.len() {
                    climb.vertices.push(next);
                    climb.stems.push(Edge { from, to, ..edge });
                } else {
                    climb.others.push(Edge { from, to, ..edge });
                }
            }
            from += 1;
        }
        climb
    }
}

fn beside(one: &NumberUpStar, other: &NumberUpStar) -> NumberUpStar {
    let (number, nimber) = (&one.number + &other.number, &one.nimber ^ &other.nimber);
    NumberUpStar { number, nimber, ..NumberUpStar::default() }
}

/// An edge under `load`, which is a nimber if the edge is green, and else a number.
fn under(colour: Colour, load: &NumberUpStar) -> NumberUpStar {
    let on_blue = |load: &Dyadic| {
        let lift = lift(load);
        let raised = load + &Dyadic::from(i64::from(lift));
        Dyadic::new(raised.numerator(), raised.exponent() + lift - 1)
    };
    match colour {
        Colour::Green => NumberUpStar { nimber: &load.nimber + 1u8, ..load.clone() },
        Colour::Blue => NumberUpStar { number: on_blue(&load.number), ..load.clone() },
        Colour::Red => NumberUpStar { number: -&on_blue(&-&load.number), ..load.clone() },
    }
}

/// The least p ≥ 1 with x + p ≥ 1. A blue edge under x is worth (x + p) / 2^(p − 1).
pub fn lift(x: &Dyadic) -> u32 {
    let lift = (BigInt::from(1) - x.floor()).max(1.into());
    lift.try_into().expect("a number is no larger than its count of edges")
}
