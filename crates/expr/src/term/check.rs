//! Giving terms their types, and names their meanings. A name matches exactly or,
//! failing that, the one declared name that differs from it only in case.

use std::collections::HashMap;
use std::sync::Arc;

use grundy_core::effort::{STEP, spend};
use grundy_core::text::{did_you_mean, list};
use grundy_core::{Error, Result, deeper};

use super::{Alphabet, Definition, Instance, Op, Slot, Term, Type};
use crate::grammar::too_deep;
use crate::scope::find_name;
use crate::{Comparison, MAX_DEPTH, Operator};

/// When a term is worked out, which says what it may look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    /// While a board is set up: it has a size, and no cells yet.
    Start,
    Play,
    /// In the test of an ending, which may ask for `stuck`.
    Ending,
}

pub struct Checker<'a> {
    globals: Vec<(String, Type)>,
    definitions: &'a [Arc<Definition>],
    pub(super) alphabet: Option<&'a Alphabet>,
    /// How many definitions stand above what is being checked.
    pub visible: usize,
    pub moment: Moment,
    /// The innermost is last.
    pub locals: Vec<(String, Type)>,
    /// The slots of open parameters that were used as lists.
    pub used_as_sets: Vec<usize>,
    /// The definition whose body is being checked.
    within: Option<usize>,
    instances: HashMap<(usize, Vec<Type>, Moment, bool), Arc<Instance>>,
}

impl<'a> Checker<'a> {
    /// `alphabet` is that of the board, if there is one.
    pub fn new(
        globals: Vec<(String, Type)>,
        definitions: &'a [Arc<Definition>],
        alphabet: Option<&'a Alphabet>,
    ) -> Self {
        Self {
            globals,
            definitions,
            alphabet,
            visible: definitions.len(),
            moment: Moment::Play,
            locals: Vec::new(),
            used_as_sets: Vec::new(),
            within: None,
            instances: HashMap::new(),
        }
    }

    pub fn expect(&mut self, term: &mut Term, wanted: Type) -> Result<()> {
        self.check(term)?;
        self.fit(term, wanted)
    }

    /// Checks what follows `in`, and gives the type of its members.
    pub fn range(&mut self, term: &mut Term) -> Result<Type> {
        self.check(term)?;
        if let (Op::List | Op::Set | Op::Bag, [only @ Term { op: Op::Interval, .. }]) =
            (&term.op, &term.parts[..])
        {
            return Err(Error::bad_input("a range needs no brackets")
                .with_help(format!("write `{only}`; a set lists every member"))
                .at(term.span));
        }
        self.member_of(term)
    }

    /// Checks a definition that may never be used.
    pub fn definition(&mut self, index: usize) -> Result<()> {
        let arguments = self.definitions[index].arguments.iter().flatten();
        self.instance(index, arguments.map(|_| Type::OPEN).collect(), false).map(drop)
    }

    /// Whether `name` would be understood.
    pub fn knows(&self, name: &str) -> bool {
        find_name(name, self.names()).is_some()
    }

    pub fn check(&mut self, term: &mut Term) -> Result<Type> {
        spend(STEP)?;
        let span = term.span;
        term.ty = deeper(|| self.infer(term)).map_err(|error| crate::eval::blamed(error, span))?;
        Ok(term.ty)
    }

    pub(super) fn all(&mut self, parts: &mut [Term], wanted: Type) -> Result<()> {
        parts.iter_mut().try_for_each(|part| self.expect(part, wanted))
    }

    fn infer(&mut self, term: &mut Term) -> Result<Type> {
        let parts = &mut term.parts[..];
        Ok(match &term.op {
            Op::Name(name) => return self.name(&name.clone(), term),
            Op::Call(name, span) => return self.call(&name.clone(), *span, term),
            Op::Text(text, start) => return self.text(&text.clone(), *start, term),
            Op::Number(_) => Type::NUMBER,
            Op::Bool(_) => Type::CONDITION,
            Op::Negate => self.all(parts, Type::NUMBER).map(|()| Type::NUMBER)?,
            Op::Binary(operator) => self.binary(*operator, parts)?,
            Op::Compare(comparison) => self.comparison(*comparison, parts)?,
            Op::Divides | Op::Congruent => {
                self.all(parts, Type::NUMBER).map(|()| Type::CONDITION)?
            }
            Op::Not | Op::And | Op::Or => {
                self.all(parts, Type::CONDITION).map(|()| Type::CONDITION)?
            }
            Op::If => {
                self.expect(&mut parts[0], Type::CONDITION)?;
                let then = self.check(&mut parts[1])?;
                self.check(&mut parts[2])?;
                self.alike(then, &parts[2])?
            }
            Op::In => {
                parts.iter_mut().for_each(Term::keep_repeats);
                self.check(&mut parts[0])?;
                let member = self.range(&mut parts[1])?;
                comparable(self.alike(member, &parts[0])?)?
            }
            Op::Interval => self.all(parts, Type::NUMBER).map(|()| Type::NUMBERS)?,
            Op::List | Op::Set | Op::Bag => self.items(parts)?,
            Op::Each(names) => self.each(names, parts)?,
            Op::Index => {
                self.check(&mut parts[0])?;
                self.expect(&mut parts[1], Type::NUMBER)?;
                self.member_of(&parts[0]).map_err(|_| mismatch(&parts[0], Type::OPEN.list()))?
            }
            Op::Spread => return Err(stray_run()),
            Op::Laid(ways) => {
                let ways = ways.words().trim();
                return Err(Error::bad_input(format!("`{ways}` has no meaning here"))
                    .with_help(format!("it follows a pattern, as in `has(\"XX\" {ways})`")));
            }
            _ => term.ty,
        })
    }

    /// Refuses a checked term that is not of the type `wanted`.
    pub fn fit(&mut self, term: &Term, wanted: Type) -> Result<()> {
        self.used_as_sets.extend(term.ty.set_beside(wanted));
        if term.ty.joined(wanted) == Some(wanted) { Ok(()) } else { Err(mismatch(term, wanted)) }
    }

    fn alike(&mut self, known: Type, term: &Term) -> Result<Type> {
        self.used_as_sets.extend(known.set_beside(term.ty).or(term.ty.set_beside(known)));
        known.joined(term.ty).ok_or_else(|| mismatch(term, known))
    }

    /// The type of the members of a checked term.
    pub(super) fn member_of(&mut self, term: &Term) -> Result<Type> {
        let help = match term.ty.member() {
            Some(member) => return Ok(member),
            None if term.ty.is_open() => {
                self.used_as_sets.extend(term.ty.set_beside(Type::NUMBERS));
                return Ok(Type::OPEN);
            }
            None if term.ty.is_text() => "list the letters, as in `{\"X\", \"O\"}`".to_owned(),
            None if matches!(term.op, Op::Variable(..)) => {
                format!("write `1..{term}` or `{{{term}}}`")
            }
            None => "a range is `A..B`, a set such as `{1, 3, 4}`, or a list".to_owned(),
        };
        let message = format!("`{term}` is {}, not a range", term.ty);
        Err(Error::bad_input(message).with_help(help).at(term.span))
    }

    fn binary(&mut self, operator: Operator, parts: &mut [Term]) -> Result<Type> {
        let types = [self.check(&mut parts[0])?, self.check(&mut parts[1])?];
        let wanted = match (operator, types.map(Type::is_text)) {
            (Operator::Add, [true, _] | [_, true]) => [Type::PATTERN; 2],
            (Operator::Multiply, [true, _]) => [Type::PATTERN, Type::NUMBER],
            (Operator::Multiply, [_, true]) => [Type::NUMBER, Type::PATTERN],
            // In a `let` whose arguments are not yet known, these may be of patterns.
            (Operator::Add | Operator::Multiply, _) if types.contains(&Type::OPEN) => {
                return Ok(Type::OPEN);
            }
            (Operator::Add, _) if types.iter().all(|ty| ty.is_list()) => {
                let help = format!("write `[...{}, ...{}]`", parts[0], parts[1]);
                return Err(Error::bad_input("`+` does not join lists").with_help(help));
            }
            _ => [Type::NUMBER; 2],
        };
        parts.iter().zip(wanted).try_for_each(|(part, wanted)| self.fit(part, wanted))?;
        Ok(if wanted.contains(&Type::PATTERN) { Type::PATTERN } else { Type::NUMBER })
    }

    fn comparison(&mut self, comparison: Comparison, parts: &mut [Term]) -> Result<Type> {
        if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            return self.all(parts, Type::NUMBER).map(|()| Type::CONDITION);
        }
        for part in &mut *parts {
            part.keep_repeats();
            if self.check(part)? == Type::CONDITION {
                return Err(mismatch(part, Type::NUMBER));
            }
        }
        // Beside a number or a letter, it is the other side that is out of place.
        let odd = usize::from(!parts[0].ty.is_list() && parts[0].ty != Type::PATTERN);
        comparable(self.alike(parts[1 - odd].ty, &parts[odd])?)
    }

    fn items(&mut self, items: &mut [Term]) -> Result<Type> {
        let mut member = Type::OPEN;
        for item in items {
            item.ty = match (&item.op, &mut item.parts[..]) {
                (Op::Spread, [spread]) => self.range(spread)?,
                _ => self.check(item)?,
            };
            member = self.alike(member, item)?;
        }
        Ok(member.list())
    }

    fn each(&mut self, names: &[String], parts: &mut [Term]) -> Result<Type> {
        let outer = self.locals.len();
        let (ranges, rest) = parts.split_at_mut(names.len());
        for (name, range) in names.iter().zip(ranges) {
            let member = self.range(range)?;
            self.locals.push((name.clone(), member));
        }
        self.expect(&mut rest[0], Type::CONDITION)?;
        let member = self.check(&mut rest[1])?;
        self.locals.truncate(outer);
        Ok(member.list())
    }

    fn text(&mut self, text: &str, start: usize, term: &mut Term) -> Result<Type> {
        let Some(alphabet) = self.alphabet else {
            return Err(Error::bad_input(
                "text in quotes is a pattern, but there is no board here",
            )
            .with_help(
                "remove the quotes, or start the rules with `board \".XO\"` or `word \"AB\"`",
            ));
        };
        let pattern = alphabet.pattern(text, start)?;
        let only = pattern.cells().first().and_then(|cell| cell.only());
        let ty;
        (term.op, ty) = match only.filter(|&letter| pattern == letter.into()) {
            Some(letter) => (Op::Letter(letter), Type::LETTER),
            None => (Op::Pattern(Arc::new(pattern)), Type::PATTERN),
        };
        // The text is kept for messages.
        term.parts = vec![Term::new(Op::Text(text.to_owned(), start), [], term.span)];
        Ok(ty)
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

    fn name(&mut self, typed: &str, term: &mut Term) -> Result<Type> {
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

impl Term {
    /// Reads the braces that make this list, in a `let` too, as unordered lists and not as sets.
    pub fn keep_repeats(&mut self) {
        self.keeps_repeats = true;
        let from = match self.op {
            Op::Set => {
                self.op = Op::Bag;
                0
            }
            Op::List | Op::Spread => 0,
            Op::If => 1,
            Op::Each(_) => self.parts.len() - 1,
            _ => return,
        };
        self.parts[from..].iter_mut().for_each(Self::keep_repeats);
    }
}

fn written_out_height(term: &Term) -> usize {
    let own = if let Op::Defined(instance) = &term.op { instance.height } else { 0 };
    1 + term.parts.iter().map(written_out_height).fold(own, usize::max)
}

/// The type of a test of equality between values of this type.
fn comparable(ty: Type) -> Result<Type> {
    if std::iter::successors(Some(ty), |ty| ty.member()).last() != Some(Type::PATTERN) {
        return Ok(Type::CONDITION);
    }
    Err(Error::bad_input("patterns cannot be compared").with_help(
        "a cell holds one letter: write `cell(r, c) in {\"X\", \"O\"}`, or look for a pattern with `has`",
    ))
}

fn stray_run() -> Error {
    Error::bad_input("this `...` stands for nothing").with_help(
        "a range is `A..B` after `in`; a set lists every member; a run comes from the pattern before `->`",
    )
}

pub(super) fn mismatch(term: &Term, wanted: Type) -> Error {
    let found = term.ty;
    let help = match (wanted, found) {
        (Type::NUMBER, Type::CONDITION) => {
            format!("join conditions by `and` or `or`, or write `if {term} then 1 else 0`")
        }
        (Type::CONDITION, Type::NUMBER) => {
            format!("compare it with something, as in `{term} != 0`")
        }
        (Type::CONDITION, _) if found.is_text() => format!("to look for it, write `has({term})`"),
        (Type::CONDITION, _) if found == wanted.list() => {
            format!("write `any({term})` or `all({term})`")
        }
        (Type::NUMBER, _) if found.is_text() => format!("to count it, write `count({term})`"),
        (Type::NUMBER | Type::CONDITION, _) if found.is_list() => format!(
            "use it after `in`, or make a number of it: `sum({term})`, `len({term})` or `{term}[1]`; \
             within a list, `...{term}` gives its members"
        ),
        (Type::NUMBERS, _) if found == Type::CONDITION.list() => {
            "`count` counts what is true".to_owned()
        }
        (_, Type::NUMBERS) if wanted == Type::CONDITION.list() => {
            "test each member, as in `x > 0 for x in xs`; `len` counts them all".to_owned()
        }
        _ if wanted.is_list() && found.is_list() => {
            "a range such as `1..n` is a list already, and needs no brackets".to_owned()
        }
        _ if wanted.is_list() => "a list is `[1, 2, 3]`, a range, or `E for x in RANGE`".to_owned(),
        (Type::LETTER, _) => "write one letter in quotes, as in `\"X\"`".to_owned(),
        _ => "a pattern is in quotes, as in `\"X.\"`".to_owned(),
    };
    Error::bad_input(format!("expected {wanted}, but `{term}` is {found}"))
        .with_help(help)
        .at(term.span)
}
