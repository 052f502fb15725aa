//! Checking a call: which function it is, and what that takes.

use grundy_core::text::{count, did_you_mean, least_far, list};
use grundy_core::{Error, Result, Span};

use super::{Checker, Fold, Interpreter, Moment, Op, Term, Type, Uses, Ways};
use crate::Function;
use crate::bitwise::Bitwise;

const ON_LISTS: [&str; 4] = ["len", "digits", "divisors", "choices"];
const ON_BOARDS: [&str; 2] = ["cell", "has"];

impl Checker<'_> {
    /// `typed` is the name, which stands at `span`.
    pub(super) fn call(&mut self, typed: &str, span: Span, term: &mut Term) -> Result<Type> {
        if let Some(index) = self.find_definition(typed, true)? {
            return self.apply(index, term);
        }
        let name = typed.to_lowercase();
        if let Some(&(_, fold)) = Fold::NAMES.iter().find(|known| known.0 == name) {
            return self.fold(fold, term);
        }
        if ON_BOARDS.contains(&name.as_str()) {
            self.ensure_cells(&name).map_err(|error| error.at(span))?;
        }
        let function = Function::ALL.into_iter().find(|known| known.name() == name);
        let bitwise = Bitwise::ALL.into_iter().find(|known| known.name() == name);
        let (op, example, takes, gives) = match (name.as_str(), function, bitwise) {
            (_, Some(function), _) => {
                let gives = if function.is_condition() { Type::CONDITION } else { Type::NUMBER };
                let example = if function.has_base() { "base, n" } else { "n" };
                (Op::Function(function), example, Type::NUMBER, gives)
            }
            (.., Some(bitwise)) => (Op::Bitwise(bitwise), "a, b", Type::NUMBER, Type::NUMBER),
            ("digits", ..) => (Op::Digits, "n", Type::NUMBER, Type::NUMBERS),
            ("divisors", ..) => (Op::Divisors, "n", Type::NUMBER, Type::NUMBERS),
            ("cell", ..) => (Op::Cell, "r, c", Type::NUMBER, Type::LETTER),
            ("has", ..) => (Op::Has(take_ways(term)), "\"XX\"", Type::PATTERN, Type::CONDITION),
            ("len", ..) => (Op::Len, "xs", Type::OPEN.list(), Type::NUMBER),
            ("choices", ..) => {
                (Op::Choices, "0..x for x in xs", Type::OPEN.list().list(), Type::OPEN)
            }
            _ => return Err(self.unknown_function(typed).at(span)),
        };
        if term.parts.len() != example.split(',').count() {
            return Err(misfit(typed, example, term));
        }
        term.op = op;
        if takes.is_open() {
            let list = &mut term.parts[0];
            self.check(list)?;
            let ty = list.ty.joined(takes).ok_or_else(|| super::types::mismatch(list, takes))?;
            self.fit(list, ty)?;
            return Ok(if gives.is_open() { ty } else { gives });
        }
        self.all(&mut term.parts, takes)?;
        self.try_pattern(term).map(|()| gives)
    }

    fn fold(&mut self, fold: Fold, term: &mut Term) -> Result<Type> {
        let (name, ways) =
            (fold.name(), if fold == Fold::Count { take_ways(term) } else { Ways::AsWritten });
        let of_numbers = Function::ALL.into_iter().find(|known| known.name() == name);
        let (member, gives) = match fold {
            Fold::Count => (Type::CONDITION, Type::NUMBER),
            Fold::Any | Fold::All => (Type::CONDITION, Type::CONDITION),
            _ => (Type::NUMBER, Type::NUMBER),
        };
        term.op = Op::Fold(fold);
        match &mut term.parts[..] {
            [] => return Err(misfit(name, if of_numbers.is_some() { "a, b" } else { "xs" }, term)),
            [only] => match (self.check(only)?, of_numbers) {
                (ty, _) if fold == Fold::Count && (ty.is_text() || ways != Ways::AsWritten) => {
                    self.ensure_cells(name)?;
                    self.fit(only, Type::PATTERN)?;
                    term.op = Op::Fits(ways);
                    self.try_pattern(term)?;
                }
                (ty, Some(function)) if !ty.is_list() => {
                    self.fit(only, Type::NUMBER)?;
                    term.op = Op::Function(function);
                }
                _ => self.fit(only, member.list())?,
            },
            several => {
                self.all(several, member)?;
                match of_numbers {
                    Some(function) => term.op = Op::Function(function),
                    None => {
                        let list = Term::of(Op::List, std::mem::take(&mut term.parts));
                        term.parts = vec![Term { ty: member.list(), ..list }];
                    }
                }
            }
        }
        Ok(gives)
    }

    fn ensure_cells(&self, name: &str) -> Result<()> {
        let (message, help) = match (self.alphabet, self.moment) {
            (None, _) => {
                ("there is no board here", "start the rules with `board \".XO\"` or `word \"AB\"`")
            }
            (_, Moment::Start) => {
                ("the start has none yet", "`start` may use `r`, `c`, `rows` and `cols`")
            }
            _ => return Ok(()),
        };
        Err(Error::bad_input(format!("`{name}` looks at cells, but {message}")).with_help(help))
    }

    /// A pattern that is always the same shows its faults at once.
    fn try_pattern(&self, term: &Term) -> Result<()> {
        let (Op::Has(ways) | Op::Fits(ways)) = term.op else { return Ok(()) };
        let pattern = &term.parts[0];
        if pattern.uses(usize::MAX) == Uses::default() && pattern.ty.is_text() {
            let laid = Interpreter::new(&[], None).value(pattern)?.pattern().laid(ways);
            laid.map_err(|error| error.at(pattern.span))?;
        }
        Ok(())
    }

    fn unknown_function(&self, word: &str) -> Error {
        let mut names: Vec<&str> = Function::ALL.map(Function::name).into();
        let folds = Fold::NAMES.map(|known| known.0);
        names.extend(Bitwise::ALL.map(Bitwise::name));
        names.extend(
            folds.into_iter().filter(|fold| !Function::ALL.iter().any(|it| it.name() == *fold)),
        );
        names.extend(ON_LISTS.into_iter().chain(self.alphabet.iter().flat_map(|_| ON_BOARDS)));
        names.extend(self.functions_defined());
        let help = match word.to_lowercase().as_str() {
            _ if let Some(help) = self.misused_definition(word) => help,
            _ if word.chars().count() == 1 || self.knows(word) => {
                format!("to multiply, write `{word} * (…)`; a member of a list is `{word}[…]`")
            }
            "range" => "write a range as `1..n`, with both ends included".to_owned(),
            "floor" | "int" => "leave it out: `/` already rounds down".to_owned(),
            "pow" | "power" => "write a power as `a ** b`".to_owned(),
            "length" | "size" => "write `len(xs)`".to_owned(),
            _ => did_you_mean(word, names.iter().copied()).unwrap_or_else(|| {
                let near = least_far(word, names.iter().copied());
                let quoted: Vec<String> = near.iter().map(|name| format!("`{name}`")).collect();
                let rest: Vec<&str> = names.into_iter().filter(|it| !near.contains(it)).collect();
                let (near, rest) = (list(&quoted, "and"), list(&rest, "and"));
                format!("the nearest functions are {near}; the others are {rest}")
            }),
        };
        Error::bad_input(format!("unknown function `{word}`")).with_help(help)
    }
}

/// Takes the words such as `any way` off a call's only argument.
fn take_ways(call: &mut Term) -> Ways {
    let [Term { op: Op::Laid(ways), parts, .. }] = &mut call.parts[..] else {
        return Ways::AsWritten;
    };
    let ways = *ways;
    call.parts = std::mem::take(parts);
    ways
}

pub(super) fn misfit(name: &str, example: &str, call: &Term) -> Error {
    Error::bad_input(format!("`{name}` cannot take {}", count(call.parts.len(), "argument")))
        .with_help(format!("write `{name}({example})`"))
        .at(call.span)
}
