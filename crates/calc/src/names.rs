//! What a bare name stands for.

use grundy_core::text::did_you_mean;
use grundy_core::{Error, Result};
use grundy_loopy::Name;

use crate::{Calculator, Item, Kind, LOOPY_NAMES, Node, all_functions, loopy};

const TYPES: [&str; 9] = ["L", "R", "N", "P", "D", "NHat", "NCheck", "PHat", "PCheck"];

pub(crate) enum Meaning {
    Item(Item),
    Loopy(Name),
}

impl Calculator<'_> {
    pub(crate) fn meaning(&self, name: &str) -> Option<Meaning> {
        Some(Meaning::Item(match name {
            _ if let Some(item) = self.variables().get(name) => item.clone(),
            _ if let Some(name) = TYPES.iter().find(|&&it| it == name) => Item::Type(name),
            "true" | "false" => Item::Truth(name == "true"),
            _ => return LOOPY_NAMES.iter().find(|it| it.0 == name).map(|it| Meaning::Loopy(it.1)),
        }))
    }

    /// A label or a `pass` that stands as an option does not come here.
    pub(crate) fn named(&mut self, node: &Node, name: &str) -> Result<Item> {
        if self.labels.iter().any(|label| label == name) {
            return Err(Error::bad_input(format!(
                "the label `{name}` must stand alone as an option"
            ))
            .with_help("write it alone between braces and bars, as in `a{0||a|1}`"));
        }
        match self.meaning(name) {
            Some(Meaning::Item(item)) => Ok(item),
            Some(Meaning::Loopy(name)) => self.algebra(|it| it.named(name)).map(loopy::item),
            None if name == "pass" => {
                Err(Error::bad_input("`pass` must stand alone as an option, between braces")
                    .with_help("it is a move back to the same position, as in `{0|pass}`"))
            }
            None => Err(self.unknown(node, name, false)),
        }
    }

    /// Refuses a call of a name that is no game's.
    pub(crate) fn check_game(&self, node: &Node) -> Result<()> {
        match &node.kind {
            Kind::Game(call) if !call.is_path() && !self.host.is_game(&call.name) => {
                Err(self.unknown(node, &call.name, false))
            }
            _ => Ok(()),
        }
    }

    /// The error for a [`Kind::Name`] or [`Kind::Game`] that stands for nothing.
    pub(crate) fn unknown(&self, node: &Node, name: &str, is_option: bool) -> Error {
        let (what, span) = match &node.kind {
            Kind::Game(call) => ("game or function", call.name_span),
            _ if self.labels.is_empty() => ("variable or game", node.span),
            _ => ("label, variable or game", node.span),
        };
        if let Some(function) = crate::find_function(name) {
            let message = format!("`{name}` is a function, and needs its arguments");
            let help = format!("write `{}`", function.usage());
            return Error::bad_input(message).at(span).with_help(help);
        }
        let variables = self.variables();
        if variables.get(name).is_some() {
            let error = Error::bad_input(format!("`{name}` is a variable, and takes no arguments"));
            return error.at(span).with_help("put `+` or `-` between two games");
        }
        let games = self.host.game_names();
        let functions = all_functions().map(|function| function.name);
        let known = games.iter().map(String::as_str).chain(variables.names()).chain(functions);
        let is_name = matches!(node.kind, Kind::Name(_));
        let known = known.chain(LOOPY_NAMES.iter().filter(|_| is_name).map(|(word, _)| *word));
        let of_labels = format!("a label names braces around it, as in `{name}{{0||{name}|1}}`");
        let help = match did_you_mean(name, known) {
            _ if is_name && !self.labels.is_empty() => of_labels,
            Some(suggestion) => suggestion,
            None if is_option => of_labels,
            None => "`grundy games` lists the games".to_owned(),
        };
        Error::bad_input(format!("unknown {what} `{name}`")).at(span).with_help(help)
    }
}
