//! Games that are given by their options. With `pass` or a label, braces are a graph.

use grundy_core::{Error, Result, deeper};
use grundy_loopy::{Link, Loopy, Position};

use crate::{Calculator, Item, Kind, Node, loopy};

/// The braces that are open, or that lead back to some that are.
#[derive(Default)]
struct Graph<'n> {
    positions: Vec<Position>,
    /// Those of the open braces, outermost first.
    labels: Vec<(&'n str, usize)>,
}

impl Calculator<'_> {
    pub(crate) fn switch(&mut self, node: &Node, options: &[Node]) -> Result<Item> {
        let left = self.games(options)?;
        let right = left.iter().map(|&it| self.loopy_negative(it)).collect::<Result<_>>()?;
        self.game_of(node, [left, right]).map(loopy::item)
    }

    /// The value of a [`Kind::Braces`] or a [`Kind::Labelled`].
    pub(crate) fn game_by_options(&mut self, node: &Node) -> Result<Item> {
        let mut graph = Graph::default();
        match self.position_in(node, &mut graph)? {
            Link::Value(value) => Ok(loopy::item(value)),
            Link::Node(root) => {
                let values = self.algebra(|algebra| algebra.from_graph(&graph.positions))?;
                self.explained(node, loopy::item(values[root]))
            }
        }
    }

    fn position_in<'n>(&mut self, node: &'n Node, graph: &mut Graph<'n>) -> Result<Link> {
        self.budget.check()?;
        let own = graph.positions.len();
        let position = match &node.kind {
            Kind::Labelled(label, braces) => return self.labelled(label, node, braces, graph),
            Kind::Braces { left, right } => {
                graph.positions.push(Position::default());
                [self.links(left, own, graph)?, self.links(right, own, graph)?]
            }
            _ => return self.loopy(node).map(Link::Value),
        };
        let value = |link: &Link| if let Link::Value(value) = *link { Some(value) } else { None };
        if let [Some(left), Some(right)] =
            position.each_ref().map(|it| it.iter().map(value).collect())
        {
            graph.positions.pop();
            return self.game_of(node, [left, right]).map(Link::Value);
        }
        graph.positions[own] = position;
        Ok(Link::Node(own))
    }

    fn labelled<'n>(
        &mut self,
        label: &'n str,
        node: &Node,
        braces: &'n Node,
        graph: &mut Graph<'n>,
    ) -> Result<Link> {
        if self.meaning(label).is_some() && !braces.free_names().contains(&label) {
            let message = format!("`{label}` has a value already, and is not used as a label");
            let error = Error::bad_input(message).with_help("put `+` or `-` between two games");
            return Err(error.at(node.span));
        }
        graph.labels.push((label, graph.positions.len()));
        self.labels.push(label.to_owned());
        let link = self.position_in(braces, graph);
        self.labels.pop();
        graph.labels.pop();
        link
    }

    /// Where the moves from position `own` lead.
    fn links<'n>(
        &mut self,
        options: &'n [Node],
        own: usize,
        graph: &mut Graph<'n>,
    ) -> Result<Vec<Link>> {
        let mut links = Vec::new();
        for option in options {
            let label = |name: &str| graph.labels.iter().rfind(|(label, _)| *label == name);
            match &option.kind {
                Kind::Name(name) if let Some(&(_, at)) = label(name) => links.push(Link::Node(at)),
                Kind::Name(name) if name == "pass" && self.variables().get(name).is_none() => {
                    links.push(Link::Node(own));
                }
                Kind::Name(name) if self.meaning(name).is_none() && !self.labels.contains(name) => {
                    return Err(self.unknown(option, name, true));
                }
                Kind::Braces { .. } | Kind::Labelled(..) => {
                    links.push(deeper(|| self.position_in(option, graph))?);
                }
                _ => {
                    let games = self.games(std::slice::from_ref(option))?;
                    links.extend(games.into_iter().map(Link::Value));
                }
            }
        }
        Ok(links)
    }

    /// The values of `nodes`, where a list stands for all of its own.
    fn games(&mut self, nodes: &[Node]) -> Result<Vec<Loopy>> {
        let mut games = Vec::new();
        for node in nodes {
            for member in self.item(node)?.members() {
                games.push(member.loopy().map_err(|error| error.at(node.span))?);
            }
        }
        Ok(games)
    }

    fn game_of(&mut self, node: &Node, sides: [Vec<Loopy>; 2]) -> Result<Loopy> {
        let short = sides.each_ref().map(|side| side.iter().map(|it| it.as_short()).collect());
        if let [Some(left), Some(right)] = short {
            let sides = [left, right];
            self.explain_options(node, &sides)?;
            return self.arena.from_options(&sides[0], &sides[1], self.budget).map(Loopy::from);
        }
        let game = self.algebra(|algebra| algebra.from_options(&sides[0], &sides[1]))?;
        self.explained(node, loopy::item(game)).map(|_| game)
    }
}
