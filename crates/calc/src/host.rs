//! What the calculator needs from whoever knows the games.

use grundy_core::text::did_you_mean;
use grundy_core::{Budget, Error, Result};
use grundy_values::{Arena, MisereForm, Value};

use crate::{FUNCTIONS, Kind, Node, Variables};

/// Turns games into values. Spans, in nodes and in errors, count in `source`.
pub trait Host {
    fn is_game(&self, name: &str) -> bool;

    /// The names to suggest for a slip.
    fn game_names(&self) -> Vec<String>;

    /// The value of a [`Kind::Game`] that is a path or for which
    /// [`is_game`](Self::is_game) holds, or of a [`Kind::Impartial`].
    fn value(
        &mut self,
        node: &Node,
        source: &str,
        arena: &mut Arena,
        variables: &Variables,
        budget: &Budget,
    ) -> Result<Value>;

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
    ) -> Result<Value> {
        Err(no_games(node))
    }
}

fn no_games(node: &Node) -> Error {
    Error::bad_input("no games are known here").at(node.span)
}

/// The error for a [`Kind::Name`] or [`Kind::Game`] that stands for nothing.
pub(crate) fn unknown(node: &Node, name: &str, host: &dyn Host, variables: &Variables) -> Error {
    let (what, span) = match &node.kind {
        Kind::Game(call) => ("game or function", call.name_span),
        _ => ("variable or game", node.span),
    };
    if let Some(function) = crate::find_function(name) {
        let error = Error::bad_input(format!("`{name}` is a function, and needs its arguments"));
        return error.at(span).with_help(format!("write `{}`", function.usage()));
    }
    if variables.get(name).is_some() {
        let error = Error::bad_input(format!("`{name}` is a variable, and takes no arguments"));
        return error.at(span).with_help("put `+` or `-` between two games");
    }
    let games = host.game_names();
    let functions = FUNCTIONS.iter().map(|function| function.name);
    let known = games.iter().map(String::as_str).chain(variables.names()).chain(functions);
    let help =
        did_you_mean(name, known).unwrap_or_else(|| "`grundy games` lists the games".to_owned());
    Error::bad_input(format!("unknown {what} `{name}`")).at(span).with_help(help)
}
