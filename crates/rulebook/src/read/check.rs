//! Checking the lines that were read: their names, their types, and what can be seen
//! of their patterns without playing.

use grundy_core::{Error, Result, Span};
use grundy_expr::term::{Checker, Interpreter, Moment, Op, Term, Type, Uses};

use crate::rewrite::Sides;
use crate::{Board, Change, Field, FieldKind, FieldPattern, Item, MoveLine, Rulebook, Shape};

impl Rulebook {
    pub(super) fn check(&mut self) -> Result<()> {
        if self.has_goals()
            && let Some(line) = self.moves.iter().find(|line| line.splits())
        {
            return Err(Error::bad_input("a game with a goal or a draw cannot be split by `and`")
                .with_help("keep the parts in one position, such as `position {piles}`; or end it by `ends when`")
                .at(line.span));
        }
        let first = self.fields().len();
        // One that is found to be a set can show that another is.
        while self.parameters.iter().any(|parameter| !parameter.is_set) {
            let mut open = self.globals();
            for slot in (first..open.len()).filter(|slot| !self.parameters[slot - first].is_set) {
                open[slot].1 = Type::of_parameter(slot);
            }
            let sets = self.clone().check_with(open)?;
            if sets.is_empty() {
                break;
            }
            sets.into_iter().for_each(|slot| self.parameters[slot - first].is_set = true);
        }
        let header = self.text.find('(').map(|at| Span::new(at, at)).unwrap_or_default();
        for parameter in &mut self.parameters {
            parameter.is_set |= matches!(parameter.default, Some(grundy_expr::Value::Set(_)));
            let default = parameter.default.as_ref().map(|value| parameter.accept(value));
            parameter.default = default.transpose().map_err(|error| error.at(header))?;
        }
        self.check_with(self.globals()).map(drop)
    }

    /// The name and the type of each global slot.
    pub fn globals(&self) -> Vec<(String, Type)> {
        let ty = |is_set| if is_set { Type::NUMBERS } else { Type::NUMBER };
        let parameters = self.parameters.iter().map(|it| (it.name.clone(), ty(it.is_set)));
        self.fields().iter().map(|it| (it.name.clone(), it.ty())).chain(parameters).collect()
    }

    /// Gives the slots of the parameters that are used as sets.
    fn check_with(&mut self, globals: Vec<(String, Type)>) -> Result<Vec<usize>> {
        let (fields, board) = (self.fields().to_vec(), self.board().cloned());
        let place = ["r", "c"].map(|name| {
            let is_hidden = self.declares(name)
                || self.definitions.iter().any(|it| it.name == name && it.arguments.is_none());
            (if is_hidden { format!("...{name}") } else { name.to_owned() }, Type::NUMBER)
        });
        let definitions = &self.definitions;
        let checker =
            &mut Checker::new(globals, definitions, board.as_ref().map(|it| &it.alphabet));
        let enter = |checker: &mut Checker, span: Span, moment| {
            checker.visible = definitions.partition_point(|it| it.span.start < span.start);
            (checker.moment, checker.locals) = (moment, Vec::new());
        };
        checker.moment = Moment::Ending;
        (0..definitions.len()).try_for_each(|index| checker.definition(index))?;
        if let Shape::Board(Board { start: Some(start), .. }) = &mut self.shape {
            enter(checker, start.span, Moment::Start);
            checker.locals.extend(place);
            checker.check(start)?;
            checker.fit(start, Type::LETTER).map_err(|error| {
                error.with_help("`start` gives the letter of row `r` and column `c`, as in `start if r == 1 then \"X\" else \".\"`")
            })?;
        }
        for condition in &mut self.domain {
            enter(checker, condition.span, Moment::Play);
            checker.expect(condition, Type::CONDITION)?;
        }
        for ending in &mut self.endings {
            enter(checker, ending.condition.span, Moment::Ending);
            checker.expect(&mut ending.condition, Type::CONDITION)?;
        }
        for line in &mut self.moves {
            enter(checker, line.span, Moment::Play);
            line.check(checker, &fields, board.as_ref())?;
        }
        Ok(std::mem::take(&mut checker.used_as_sets))
    }
}

impl Field {
    fn ty(&self) -> Type {
        if self.kind == FieldKind::Number { Type::NUMBER } else { Type::NUMBERS }
    }

    /// Checks what a move leaves in this field.
    fn check(&self, term: &mut Term, checker: &mut Checker) -> Result<()> {
        if self.kind == FieldKind::Row && matches!(term.op, Op::Set) {
            return Err(Error::bad_input(format!(
                "braces forget order, but that of `{}` matters",
                self.text()
            ))
            .with_help("use square brackets here, or braces in the `position` line")
            .at(term.span));
        }
        term.keep_repeats();
        checker.expect(term, self.ty())
    }

    /// For a move without a pattern that takes this list for a number.
    fn with_pattern_advice(&self, error: Error, term: &Term) -> Error {
        let example = match self.kind {
            FieldKind::Number => return error,
            FieldKind::Row => "[..., a, ...] -> [..., a - 1, ...]",
            FieldKind::Bag => "{a, ...} -> {a - 1, ...}",
        };
        if !matches!(term.op, Op::Binary(_)) {
            return error;
        }
        error.with_help(format!("to change one member, use a pattern, as in `{example}`"))
    }
}

impl MoveLine {
    fn check(
        &mut self,
        checker: &mut Checker,
        fields: &[Field],
        board: Option<&Board>,
    ) -> Result<()> {
        if let Change::To { pattern, .. } = &self.change {
            for (pattern, field) in pattern.iter().zip(fields) {
                let of_name =
                    if let FieldPattern::Whole(_) = pattern { field.ty() } else { Type::NUMBER };
                checker.locals.extend(pattern.items().iter().filter_map(|item| match item {
                    Item::Name(name) => Some((name.clone(), of_name)),
                    Item::Run(name) => Some((name.clone(), Type::NUMBERS)),
                    Item::Numeral(_) => None,
                }));
            }
        }
        for (name, range) in &mut self.loops {
            let member = checker.range(range)?;
            // What is chosen from nothing may as well be a number.
            checker
                .locals
                .push((name.clone(), if member == Type::OPEN { Type::NUMBER } else { member }));
        }
        let has_loops = !self.loops.is_empty();
        let advised = |error, term: &Term, checker: &Checker| {
            if has_loops { error } else { with_loop_advice(error, term, checker) }
        };
        match &mut self.change {
            Change::To { parts, pattern } => {
                for (term, field) in parts.iter_mut().flat_map(|part| part.iter_mut().zip(fields)) {
                    let checked =
                        field.check(term, checker).map_err(|error| advised(error, term, checker));
                    checked.map_err(|error| {
                        if pattern.is_empty() {
                            field.with_pattern_advice(error, term)
                        } else {
                            error
                        }
                    })?;
                }
            }
            Change::Rewrite { before, after, ways, place } => {
                for side in [&mut *before, &mut *after] {
                    checker.expect(side, Type::PATTERN).map_err(|error| {
                        let is_meant =
                            |name: &String| error.message() == format!("unknown name `{name}`");
                        match place.iter().flatten().any(is_meant) {
                            true => error.with_help("the names after `at` are only for the `if`"),
                            false => advised(error, side, checker),
                        }
                    })?;
                }
                let is_fixed = |side: &Term| side.uses(usize::MAX) == Uses::default();
                if let Some(board) = board.filter(|_| is_fixed(before) && is_fixed(after)) {
                    let sides = Sides::of(before, after, board, &mut Interpreter::new(&[], None))?;
                    sides.rewrites(*ways).map_err(|error| error.at(before.span))?;
                    if sides.before.is_empty() {
                        return Err(Error::bad_input("an empty pattern fits nowhere")
                            .with_help("rewrite a letter or the edge, as in `\"A\" -> \"AB\"`")
                            .at(before.span));
                    }
                }
                checker
                    .locals
                    .extend(place.iter().flatten().map(|name| (name.clone(), Type::NUMBER)));
            }
        }
        if let Some(guard) = &mut self.guard {
            checker.expect(guard, Type::CONDITION).map_err(|error| match board {
                Some(_) => with_place_advice(error),
                None => advised(error, guard, checker),
            })?;
            let needs = |condition: &Term| condition.uses(checker.locals.len()).locals_needed();
            self.conditions =
                guard.conjuncts().into_iter().map(|it| (needs(it), it.clone())).collect();
        }
        Ok(())
    }
}

fn with_loop_advice(error: Error, term: &Term, checker: &Checker) -> Error {
    let mut unknown = None;
    term.visit(&mut |node| match &node.op {
        Op::Name(name) if !checker.knows(name) => drop(unknown.get_or_insert(name)),
        _ => {}
    });
    match (unknown, error.help()) {
        (Some(name), Some(help))
            if error.message().starts_with("unknown name") && help.starts_with("the ") =>
        {
            let help = format!("{help}; to let `{name}` vary, add `for {name} in 1..3`");
            error.with_help(help)
        }
        _ => error,
    }
}

fn with_place_advice(error: Error) -> Error {
    match error.message() {
        "unknown name `r`" | "unknown name `c`" => {
            error.with_help("name the place before the `if`: `at (r, c)`")
        }
        _ => error,
    }
}
