//! The games on graphs, written from their rules, with lists of edges.

use fastrand::Rng;
use grundy::Player;

use super::Plain;

/// Each edge with its ends and its colour. Vertex 0 is the ground.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Hackenbush(Vec<(usize, usize, &'static str)>);

impl Hackenbush {
    /// It may have loops, cycles and double edges.
    pub fn random(random: &mut Rng, edges: usize, colours: &[&'static str]) -> Self {
        let mut vertices = 1;
        let mut edge = |_| {
            let from = random.usize(..vertices);
            let to = if random.bool() { vertices } else { random.usize(..=vertices) };
            vertices = vertices.max(to + 1);
            (from, to, colours[random.usize(..colours.len())])
        };
        Self((0..edges).map(&mut edge).collect())
    }

    fn without(&self, cut: usize) -> Self {
        let (mut edges, mut held) = (self.0.clone(), vec![0]);
        edges.remove(cut);
        while let Some(&(from, to, _)) =
            edges.iter().find(|(from, to, _)| held.contains(from) != held.contains(to))
        {
            held.extend([from, to]);
        }
        edges.retain(|(from, ..)| held.contains(from));
        Self(edges)
    }
}

impl Plain for Hackenbush {
    fn text(&self) -> String {
        let name = |vertex| if vertex == 0 { "ground".to_owned() } else { format!("v{vertex}") };
        let edges = self
            .0
            .iter()
            .map(|&(from, to, colour)| format!("{} -{colour}- {}", name(from), name(to)));
        format!("hackenbush(\"{}\")", edges.collect::<Vec<_>>().join(", "))
    }

    fn options(&self, player: Player) -> Vec<Self> {
        let others = if player == Player::Left { "red" } else { "blue" };
        (0..self.0.len()).filter(|&at| self.0[at].2 != others).map(|at| self.without(at)).collect()
    }
}

/// Col, Snort or Node Kayles.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Colouring {
    game: &'static str,
    edges: Vec<(usize, usize)>,
    colours: Vec<Option<Player>>,
}

impl Colouring {
    pub fn random(random: &mut Rng, game: &'static str, vertices: usize) -> Self {
        let pairs = (0..vertices).flat_map(|one| (0..one).map(move |other| (one, other)));
        let edges = pairs.filter(|_| random.usize(..vertices) < 3).collect();
        Self { game, edges, colours: vec![None; vertices] }
    }

    fn is_legal(&self) -> bool {
        let mut ends = self.edges.iter().flat_map(|&(a, b)| self.colours[a].zip(self.colours[b]));
        ends.all(|(one, other)| match self.game {
            "col" => one != other,
            "snort" => one == other,
            _ => false,
        })
    }
}

impl Plain for Colouring {
    fn text(&self) -> String {
        let vertices = self.colours.iter().enumerate().map(|(vertex, colour)| match colour {
            None => format!("v{vertex}"),
            Some(Player::Left) => format!("v{vertex}=X"),
            Some(Player::Right) => format!("v{vertex}=O"),
        });
        let edges = self.edges.iter().map(|(one, other)| format!("v{one}-v{other}"));
        format!("{}(\"{}\")", self.game, vertices.chain(edges).collect::<Vec<_>>().join(", "))
    }

    fn options(&self, player: Player) -> Vec<Self> {
        let coloured = |vertex: usize| {
            let mut after = self.clone();
            after.colours[vertex] = Some(player);
            after
        };
        let free = (0..self.colours.len()).filter(|&vertex| self.colours[vertex].is_none());
        free.map(coloured).filter(Self::is_legal).collect()
    }
}
