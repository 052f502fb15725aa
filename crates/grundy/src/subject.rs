//! A GAME: a name with some of its parameters, and no position.

use std::sync::Arc;

use grundy_calc::Kind;
use grundy_core::{Error, Result};
use grundy_expr::Argument;
use grundy_rulebook::Rulebook;
use grundy_rulebook::parameters::Setting;
use grundy_rules::Rules;

use crate::catalogue::Catalogue;
use crate::family::{Family, Listing, Twist};

pub(crate) struct Subject {
    pub name: String,
    /// The parameters that it sets, as they were typed.
    pub arguments: Vec<Argument>,
    pub family: Arc<dyn Family>,
    /// Its rule file, if it has one, with the parameters set and `twist` applied.
    pub rules: Option<Rules>,
    /// Or a rule file of another kind, with the parameters that are set.
    pub book: Option<(Arc<Rulebook>, Vec<Setting>)>,
    pub twist: Twist,
}

impl Subject {
    pub fn read(source: &str, misere: bool, catalogue: &Catalogue) -> Result<Self> {
        Self::read_unplaced(source, misere, catalogue).map_err(|error| error.locate(source, None))
    }

    fn read_unplaced(source: &str, misere: bool, catalogue: &Catalogue) -> Result<Self> {
        let whole = grundy_calc::parse(source, &|name| catalogue.has(name))?;
        let (node, is_made_impartial) = match &whole.kind {
            Kind::Impartial(inner) => (&**inner, true),
            _ => (&whole, false),
        };
        let call = match &node.kind {
            Kind::Game(call) => call,
            Kind::Name(name) => return Err(catalogue.unknown(name).at(node.span)),
            _ => {
                return Err(Error::bad_input("this needs one game, and not a sum or a value")
                    .at(node.span)
                    .with_help("give a name, such as `take limit=3`, or a `.game` file"));
            }
        };
        let family = catalogue.called(call)?;
        let rules = family.rules(call)?.map(|rules| {
            let rules = Rules { misere: misere || rules.misere, ..rules };
            if is_made_impartial { rules.impartial() } else { rules }
        });
        let book = family.rulebook(call)?;
        let has_parameters = rules.is_some() || book.is_some();
        let mut arguments = call.arguments.iter();
        if let Some(extra) = arguments.find(|each| each.name.is_none() || !has_parameters) {
            let message = format!("this is about all of {}, and takes no position", call.name);
            return Err(Error::bad_input(message).at(extra.span).with_help(
                "give a parameter by its name, as in `limit=3`; `solve` takes one position",
            ));
        }
        let twist = Twist { is_negated: false, is_made_impartial, misere };
        Ok(Self {
            name: call.name.clone(),
            arguments: call.arguments.clone(),
            family,
            rules,
            book,
            twist,
        })
    }

    /// With the rules that its parameters give.
    pub fn listing(&self) -> Listing {
        self.rules.as_ref().map_or_else(|| self.family.listing(), Listing::of_rules)
    }

    /// As people call it: "Take-Away (limit 3)".
    pub fn title(&self) -> String {
        let title = crate::introduction::title(&self.family.listing());
        let named = self.arguments.iter().filter_map(|it| {
            let value = it.value().ok().filter(|_| !it.is_quoted).map(|value| value.to_string());
            Some(format!("{} {}", it.name.as_ref()?.0, value.unwrap_or_else(|| it.text.clone())))
        });
        let named: Vec<_> = named.collect();
        if named.is_empty() { title } else { format!("{title} ({})", named.join(", ")) }
    }

    pub fn is_misere(&self) -> bool {
        self.twist.misere
            || self.rules.as_ref().is_some_and(|rules| rules.misere)
            || self.book.as_ref().is_some_and(|(book, _)| book.misere)
    }
}
