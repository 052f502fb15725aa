//! What the calculator needs from whoever knows the games.

use grundy_core::{Budget, Error, Result};
use grundy_loopy::Loopy;
use grundy_values::{Arena, MisereForm, Value};

use crate::{Node, Variables};

/// Turns games into values. Spans, in nodes and in errors, count in `source`.
pub trait Host {
    fn is_game(&self, name: &str) -> bool;

    /// The names to suggest for a slip.
    fn game_names(&self) -> Vec<String>;

    /// The value of a [`Kind::Game`](crate::Kind::Game) that is a path or for which
    /// [`is_game`](Self::is_game) holds, or of a [`Kind::Impartial`](crate::Kind::Impartial).
    fn value(
        &mut self,
        node: &Node,
        source: &str,
        arena: &mut Arena,
        variables: &Variables,
        budget: &Budget,
    ) -> Result<Loopy>;

    /// The misère form of the same nodes.
    fn misere_form(
        &mut self,
        node: &Node,
        _source: &str,
        _arena: &mut Arena,
        _variables: &Variables,
        _budget: &Budget,
    ) -> Result<MisereForm> {
        Err(no_games(node))
    }

    /// The values of Left's and of Right's options in the same nodes, for
    /// showing the working; `None` if they are too many.
    fn options(
        &mut self,
        _node: &Node,
        _source: &str,
        _arena: &mut Arena,
        _variables: &Variables,
        _budget: &Budget,
    ) -> Result<Option<[Vec<Value>; 2]>> {
        Ok(None)
    }
}

/// A host for values alone.
pub struct NoGames;

impl Host for NoGames {
    fn is_game(&self, _: &str) -> bool {
        false
    }

    fn game_names(&self) -> Vec<String> {
        Vec::new()
    }

    fn value(
        &mut self,
        node: &Node,
        _: &str,
        _: &mut Arena,
        _: &Variables,
        _: &Budget,
    ) -> Result<Loopy> {
        Err(no_games(node))
    }
}

fn no_games(node: &Node) -> Error {
    Error::bad_input("no games are known here").at(node.span)
}
