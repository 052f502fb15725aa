//! Giving terms their types. Names are in `names`, and calls in `calls`.

use std::collections::HashMap;
use std::sync::Arc;

use grundy_core::effort::{STEP, spend};
use grundy_core::{Error, Result, deeper};

use super::types::mismatch;
use super::{Alphabet, Definition, Instance, Op, Term, Type};
use crate::{Comparison, Operator};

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
    pub(super) globals: Vec<(String, Type)>,
    pub(super) definitions: &'a [Arc<Definition>],
    pub(super) alphabet: Option<&'a Alphabet>,
    /// How many definitions stand above what is being checked.
    pub visible: usize,
    pub moment: Moment,
    /// The innermost is last.
    pub locals: Vec<(String, Type)>,
    /// The slots of open parameters that were used as lists.
    pub used_as_sets: Vec<usize>,
    /// The definition whose body is being checked.
    pub(super) within: Option<usize>,
    pub(super) instances: HashMap<(usize, Vec<Type>, Moment, bool), Arc<Instance>>,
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
