//! Checking a name: what it means. It matches exactly or, failing that, the one declared
//! name that differs from it only in case.

use std::sync::Arc;

use grundy_core::text::{did_you_mean, list};
use grundy_core::{Error, Result};

use super::{Alphabet, Checker, Instance, Moment, Op, Slot, Term, Type};
use crate::grammar::too_deep;
use crate::{MAX_DEPTH, find_name};

impl Checker<'_> {
    /// Checks a definition that may never be used.
    pub fn definition(&mut self, index: usize) -> Result<()> {
        let arguments = self.definitions[index].arguments.iter().flatten();
        self.instance(index, arguments.map(|_| Type::OPEN).collect(), false).map(drop)
    }

    /// Whether `name` would be understood.
    pub fn knows(&self, name: &str) -> bool {
        find_name(name, self.names()).is_some()
    }

    fn named_definitions(&self) -> impl Iterator<Item = &str> + Clone {
        let above = self.definitions[..self.visible].iter();
        above.filter(|it| it.arguments.is_none()).map(|it| it.name.as_str())
    }

    /// Those that can be typed: a plain run has a name that cannot.
    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        let variables = self.globals.iter().chain(&self.locals).map(|(name, _)| name.as_str());
        variables.chain(self.named_definitions())
    }

    pub(super) fn name(&mut self, typed: &str, term: &mut Term) -> Result<Type> {
        let declared = find_name(typed, self.names()).unwrap_or(typed).to_owned();
        let place = |names: &[(String, Type)]| {
            names.iter().rposition(|(name, _)| *name == declared).map(|at| (at, names[at].1))
        };
        let local = place(&self.locals).map(|(at, ty)| (Slot::Local(at), ty));
        let global = place(&self.globals).map(|(at, ty)| (Slot::Global(at), ty));
        if let Some((slot, ty)) = local.or(global) {
            term.op = Op::Variable(declared, slot);
            return Ok(ty);
        }
        if let Some(index) = self.find_definition(&declared, false)? {
            return self.apply(index, term);
        }
        let ty;
        (term.op, ty) = match typed.to_lowercase().as_str() {
            "rows" if self.alphabet.is_some() => (Op::Rows, Type::NUMBER),
            "cols" if self.alphabet.is_some() => (Op::Cols, Type::NUMBER),
            "stuck" if self.moment == Moment::Ending => (Op::Stuck, Type::CONDITION),
            _ => return Err(self.unknown(typed)),
        };
        Ok(ty)
    }

    /// The definition above that `typed` means. Only a function's name stands before `(`.
    pub(super) fn find_definition(&self, typed: &str, is_called: bool) -> Result<Option<usize>> {
        let reach = self.visible + usize::from(self.within == Some(self.visible));
        let alike = self.definitions[..reach].iter().enumerate();
        let mut alike = alike.filter(|(_, it)| it.arguments.is_some() == is_called);
        let name = find_name(typed, alike.clone().map(|(_, it)| it.name.as_str()));
        match alike.find(|(_, it)| Some(it.name.as_str()) == name) {
            Some((index, own)) if index == self.visible => {
                Err(Error::bad_input(format!("`{}` is defined by itself", own.name)).with_help(
                    "a `let` cannot use its own name; to repeat something, use `sum`, `all` or a list with `for`",
                ))
            }
            found => Ok(found.map(|(index, _)| index)),
        }
    }

    /// Help for a name that a `let` gives, but not in this place or this form.
    pub(super) fn misused_definition(&self, typed: &str) -> Option<String> {
        let index = self.definitions.iter().position(|it| it.name == typed)?;
        Some(match &self.definitions[index].arguments {
            _ if index >= self.visible => {
                format!(
                    "a `let` is for the lines below it: move `let {typed}` up, and let no two use each other"
                )
            }
            Some(arguments) => format!("write `{typed}({})`", arguments.join(", ")),
            None => format!("`{typed}` takes no arguments; to multiply, write `{typed} * (…)`"),
        })
    }

    pub(super) fn functions_defined(&self) -> impl Iterator<Item = &str> {
        let above = self.definitions[..self.visible].iter();
        above.filter(|it| it.arguments.is_some()).map(|it| it.name.as_str())
    }

    /// Makes `term` a use of a definition.
    pub(super) fn apply(&mut self, index: usize, term: &mut Term) -> Result<Type> {
        let definition = &self.definitions[index];
        let arguments = definition.arguments.as_deref().unwrap_or_default();
        if arguments.len() != term.parts.len() {
            return Err(super::calls::misfit(&definition.name, &arguments.join(", "), term));
        }
        let types = term.parts.iter_mut().map(|part| self.check(part)).collect::<Result<_>>()?;
        let instance = self.instance(index, types, term.keeps_repeats)?;
        let ty = instance.body.ty;
        term.op = Op::Defined(instance);
        Ok(ty)
    }

    fn instance(
        &mut self,
        index: usize,
        types: Vec<Type>,
        keeps_repeats: bool,
    ) -> Result<Arc<Instance>> {
        let key = (index, types, self.moment, keeps_repeats);
        if let Some(known) = self.instances.get(&key) {
            return Ok(known.clone());
        }
        let definition = self.definitions[index].clone();
        let locals = definition.arguments.iter().flatten().cloned().zip(key.1.clone()).collect();
        let outer = (std::mem::replace(&mut self.locals, locals), self.visible, self.within);
        (self.visible, self.within) = (index, Some(index));
        let mut body = definition.body.clone();
        if keeps_repeats {
            body.keep_repeats();
        }
        let checked = self.check(&mut body);
        (self.locals, self.visible, self.within) = outer;
        checked.map_err(|error| definition.locate(error))?;
        let height = written_out_height(&body);
        if height > MAX_DEPTH {
            return Err(definition.locate(too_deep(definition.span)));
        }
        let instance = Arc::new(Instance { definition, uses: body.uses(0), height, body });
        self.instances.insert(key, instance.clone());
        Ok(instance)
    }

    fn unknown(&self, typed: &str) -> Error {
        let board = self.alphabet.iter().flat_map(|_| ["rows", "cols"]);
        let board = board.chain((self.moment == Moment::Ending).then_some("stuck"));
        let mut known: Vec<&str> = Vec::new();
        for name in self.names().filter(|name| !name.starts_with('.')).chain(board) {
            known.extend((!known.contains(&name)).then_some(name));
        }
        let names: Vec<String> = known.iter().map(|name| format!("`{name}`")).collect();
        let exponent = typed.strip_prefix(['e', 'E']).filter(|rest| rest.parse::<u32>().is_ok());
        let near = did_you_mean(typed, known).filter(|_| typed.chars().count() > 2);
        let is_letter = |alphabet: &Alphabet| {
            alphabet.letters().iter().any(|letter| letter.to_string() == typed)
        };
        let help = match (exponent, self.misused_definition(typed).or(near), &names[..]) {
            (Some(exponent), ..) => format!("write a power of ten as `10^{exponent}`"),
            _ if self.alphabet.is_some_and(is_letter) => {
                format!("a letter needs quotes: `\"{typed}\"`")
            }
            _ if typed == "stuck" => "`stuck` is for endings, as in `draw when stuck`".to_owned(),
            _ if typed == "endless" => "`draw when endless` is a line of its own".to_owned(),
            (_, Some(near), _) => near,
            (_, _, []) => "write a number here".to_owned(),
            (_, _, [only]) => format!("the only name here is {only}"),
            _ => format!("the names here are {}", list(&names, "and")),
        };
        Error::bad_input(format!("unknown name `{typed}`")).with_help(help)
    }
}

fn written_out_height(term: &Term) -> usize {
    let own = if let Op::Defined(instance) = &term.op { instance.height } else { 0 };
    1 + term.parts.iter().map(written_out_height).fold(own, usize::max)
}
