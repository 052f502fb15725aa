//! A token that either player moves along the arrows of a graph, which may have cycles.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use grundy_calc::GameCall;
use grundy_core::{Budget, Error, Player, Result, Span};
use grundy_draw::Picture;
use grundy_expr::Argument;
use grundy_games::Digraph;
use grundy_values::Arena;

use crate::analysis::Tables;
use crate::family::{Family, Listing, Twist, Written};
use crate::part::{Part, PartMove, PartMoves, Playable};

const TAKES: &str = "a directed graph's paths and perhaps the token's vertex";
const EXAMPLE: &str = "token(\"a>b>c>a, c>d>e, b>e\", at=\"a\")";

pub(super) struct TokenGame;

/// Two that share a graph are compared without reading it.
#[derive(PartialEq, Eq)]
struct Token {
    at: usize,
    graph: Arc<Digraph>,
}

impl Hash for Token {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.at, self.graph.name(self.at), self.graph.text().len()).hash(state);
    }
}

impl Family for TokenGame {
    fn listing(&self) -> Listing {
        let rules = "Token game: move the token along an arrow. Whoever cannot move loses. \
                     Endless play is a draw.";
        Listing::built_in("token", TAKES, rules, EXAMPLE, true)
    }

    /// The token starts on the first vertex, unless `at` names one, or several for a sum.
    fn position(&self, call: &GameCall, span: Span, _: Twist, _: &mut Tables) -> Result<Written> {
        let is_at =
            |argument: &Argument| argument.name.as_ref().is_none_or(|(name, _)| name == "at");
        let (graph, at) = match &call.arguments[..] {
            [graph] if graph.is_text() && graph.name.is_none() => (graph, None),
            [graph, at] if graph.is_text() && graph.name.is_none() && is_at(at) => {
                (graph, Some(at))
            }
            _ => {
                return Err(Error::bad_input(format!("`token` takes {TAKES}"))
                    .at(span)
                    .with_help(format!("for example, {EXAMPLE}")));
            }
        };
        let graph = Arc::new(Digraph::read(graph)?);
        let vertices = at.map_or(Ok(vec![0]), |at| graph.vertices(at))?;
        let parts = vertices.into_iter().map(|at| Part::new(Token { at, graph: graph.clone() }));
        Ok(Written { parts: parts.collect(), ..Written::default() })
    }
}

impl Playable for Token {
    fn text(&self, _: &mut Arena, _: &Budget) -> Result<String> {
        Ok(format!("token(\"{}\", at=\"{}\")", self.graph.text(), self.graph.name(self.at)))
    }

    fn moves(&self, _: Player, _: &mut Arena, _: &Budget) -> Result<PartMoves> {
        let graph = self.graph.clone();
        Ok(Box::new(graph.targets(self.at).to_vec().into_iter().map(move |at| {
            Ok(PartMove {
                words: format!("move the token to {}", graph.name(at)),
                cells: vec![at],
                to: vec![Part::new(Self { at, graph: graph.clone() })],
            })
        })))
    }

    fn is_impartial(&self) -> bool {
        true
    }

    /// Once no cycle is in reach, it is an ordinary game, with a Grundy value.
    fn may_be_endless(&self) -> bool {
        self.graph.reaches_cycle(self.at)
    }

    fn picture(&self, _: &[(usize, char)]) -> Option<Picture> {
        self.graph.picture(self.at)
    }
}
