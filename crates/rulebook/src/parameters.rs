//! A game's parameters, and setting them.

use grundy_core::text::{did_you_mean, list};
use grundy_core::{Error, Result};
use grundy_expr::{Value, find_name};
use num_traits::Signed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: String,
    /// Whether the rules use it as a range.
    pub is_set: bool,
    /// What it is unless it is given.
    pub default: Option<Value>,
}

/// A parameter's name, and its value.
pub type Setting = (String, Value);

impl Parameter {
    pub(crate) fn accept(&self, value: &Value) -> Result<Value> {
        let name = &self.name;
        let value = match value {
            Value::Number(only) if self.is_set => Value::set([only.clone()]),
            Value::Set(_) if !self.is_set => {
                return Err(Error::bad_input(format!(
                    "`{name}` is a number, but {value} is a set"
                ))
                .with_help(format!("give one number, as in `{name}=3`")));
            }
            _ => value.clone(),
        };
        let is_negative = match &value {
            Value::Number(number) => number.is_negative(),
            Value::Set(members) => members.iter().any(Signed::is_negative),
        };
        if is_negative {
            return Err(Error::bad_input(format!("`{name}` cannot be {value}"))
                .with_help("parameters are natural numbers: 0, 1, 2, …"));
        }
        Ok(value)
    }

    /// The error for a `game` that is played without it.
    pub fn missing_from(&self, game: &str) -> Error {
        let (name, example) = (&self.name, if self.is_set { "{1, 3, 4}" } else { "3" });
        Error::bad_input(format!("{game} needs a value for `{name}`"))
            .with_help(format!("add it by name, as in `{name}={example}`"))
    }
}

/// Moves the parameter that `typed` means from `unset` to `bound`. `position` has the
/// other names of the `game`.
pub fn set(
    (game, position): (&str, &[String]),
    unset: &mut Vec<Parameter>,
    bound: &mut Vec<Setting>,
    (typed, value): (&str, &Value),
) -> Result<()> {
    let names: Vec<&str> = unset.iter().map(|known| known.name.as_str()).collect();
    let found = find_name(typed, names.iter().copied());
    if let Some(at) = names.iter().position(|name| Some(*name) == found) {
        let parameter = unset.remove(at);
        bound.push((parameter.name.clone(), parameter.accept(value)?));
        return Ok(());
    }
    if bound.iter().any(|(name, _)| name.eq_ignore_ascii_case(typed)) {
        return Err(Error::bad_input(format!("`{typed}` is set twice")).with_help("remove one"));
    }
    let help = if position.iter().any(|name| name == typed) {
        format!("`{typed}` is part of the position: give its number without `{typed}=`")
    } else if names.is_empty() {
        "leave it out".to_owned()
    } else {
        did_you_mean(typed, names.iter().copied())
            .unwrap_or_else(|| format!("it takes `{}=`", list(&names, "and")))
    };
    Err(Error::bad_input(format!("{game} has no parameter `{typed}`")).with_help(help))
}

/// The values of those of `unset` that have one without being given it.
pub fn defaults(unset: &[Parameter]) -> Vec<Setting> {
    unset.iter().filter_map(|it| Some((it.name.clone(), it.default.clone()?))).collect()
}

/// `name(a, b)`, or just the name.
pub fn call_text(name: &str, arguments: impl Iterator<Item = String>) -> String {
    let all: Vec<String> = arguments.collect();
    if all.is_empty() { name.to_owned() } else { format!("{name}({})", all.join(", ")) }
}

/// Those of `parameters` that `settings` give no value.
pub fn unset<'a>(
    parameters: &'a [Parameter],
    settings: &'a [Setting],
) -> impl Iterator<Item = &'a Parameter> {
    parameters.iter().filter(|parameter| settings.iter().all(|(name, _)| *name != parameter.name))
}
