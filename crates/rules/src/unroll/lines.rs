//! The lines of moves: one for each case of the layout, way that a pattern fits, and
//! choice that cannot stay a `for`.

use std::cell::Cell;
use std::rc::Rc;

use grundy_core::Result;
use grundy_core::effort::{STEP, spend};
use grundy_expr::term::{Lowered, Lowering, Meaning, Member, Op, Stop, Term, Type};
use grundy_expr::{Expr, MAX_NAMES, Range};
use grundy_rulebook::{Change, FieldKind, MoveLine, Rulebook};

use super::{Unrolling, patterns, too_long, unless};
use crate::lower::new_choice;
use crate::{Loop, MoveRule};

const MOST_LINES: usize = 300;
const MOST_DRAFTS: usize = 50_000;

/// A line so far.
#[derive(Clone)]
pub(super) struct Draft {
    pub lowering: Lowering,
    /// What must hold for the move to be made, in order.
    pub tests: Vec<Expr>,
    /// The numbers that the pattern has taken out of their lists.
    pub freed: Vec<usize>,
    loops: Vec<Loop>,
    /// How many have been made in all.
    count: Rc<Cell<usize>>,
}

impl Draft {
    pub fn spend(&self) -> Result<()> {
        self.count.set(self.count.get() + 1);
        if self.count.get() > MOST_DRAFTS { Err(too_long()) } else { spend(64 * STEP) }
    }

    /// If so, it must stay even where it gives no move.
    fn may_fail(&self) -> bool {
        let mut reached = self.tests.iter().take_while(|test| **test != false.into());
        reached.any(Expr::may_fail) || self.loops.iter().any(|each| each.range.may_fail())
    }

    /// Adds a `for`, and gives its name.
    fn ranging(&mut self, name: &str, range: Range, taken: &[Expr]) -> Result<Meaning> {
        let name = new_choice(name, taken, &self.loops);
        self.loops.push(Loop { name: name.clone(), range });
        if self.loops.len() > MAX_NAMES {
            Err(too_long())
        } else {
            Ok(Meaning::Plain(Expr::name(name)))
        }
    }
}

struct Writer<'a> {
    unrolling: &'a Unrolling,
    /// The names that a choice must not have.
    taken: Vec<Expr>,
    lines: Vec<MoveRule>,
}

pub(super) fn of(book: &Rulebook, unrolling: &Unrolling) -> Lowered<Vec<MoveRule>> {
    let parameters = book.parameters.iter().map(|parameter| &parameter.name);
    let taken = unrolling.layout.names.iter().chain(&unrolling.live).chain(parameters);
    let mut writer =
        Writer { unrolling, taken: taken.map(Expr::name).collect(), lines: Vec::new() };
    let count = Rc::default();
    for line in &book.moves {
        let Change::To { pattern, parts } = &line.change else {
            return Err(Stop::Opaque(line.span));
        };
        for (case, fields) in unrolling.layout.cases()? {
            let draft = Draft {
                lowering: unrolling.lowering(fields),
                tests: vec![case],
                freed: Vec::new(),
                loops: Vec::new(),
                count: Rc::clone(&count),
            };
            patterns::fit(pattern, (&unrolling.layout.places, 0), draft, &mut |draft| {
                writer.choose((line, parts), 0, draft)
            })?;
        }
    }
    Ok(writer.lines)
}

/// A line of the file, and the positions that it leaves.
type Source<'a> = (&'a MoveLine, &'a [Vec<Term>]);

impl Writer<'_> {
    fn choose(&mut self, source: Source, depth: usize, mut draft: Draft) -> Lowered<()> {
        draft.spend()?;
        let Some((name, range)) = source.0.loops.get(depth) else {
            return self.finish(source, draft);
        };
        if let Op::Choices = range.op {
            let mut list = draft.lowering.list(&range.parts[0])?;
            for (member, place) in list.members.iter_mut().zip(1..) {
                let range = range_of(member).ok_or(Stop::Opaque(range.span))?;
                member.value = draft.ranging(&format!("{name}{place}"), range, &self.taken)?;
            }
            draft.lowering.locals.push(Meaning::List(list));
            return self.choose(source, depth + 1, draft);
        }
        if range.ty == Type::NUMBERS {
            let (mut draft, written) = (draft.clone(), self.lines.len());
            let as_loop = draft.lowering.members(range).and_then(|range| {
                let choice = draft.ranging(name, range, &self.taken)?;
                draft.lowering.locals.push(choice);
                self.choose(source, depth + 1, draft)
            });
            match as_loop {
                Err(Stop::Opaque(_)) => self.lines.truncate(written),
                done => return done,
            }
        }
        // The choice picks a member of a list, or is one itself.
        let members = draft.lowering.list(range)?.members;
        if members.is_empty() && draft.may_fail() {
            return Err(Stop::Opaque(range.span));
        }
        members.into_iter().try_for_each(|member| {
            let mut draft = draft.clone();
            draft.tests.push(member.is_present);
            draft.lowering.locals.push(member.value);
            self.choose(source, depth + 1, draft)
        })
    }

    fn finish(&mut self, (line, parts): Source, mut draft: Draft) -> Lowered<()> {
        let guard = line.guard.as_ref().map(|guard| draft.lowering.plain(guard));
        draft.tests.extend(guard.transpose()?);
        if draft.tests.contains(&false.into()) && !draft.may_fail() {
            return Ok(());
        }
        let (layout, lowering) = (&self.unrolling.layout, &mut draft.lowering);
        let names = layout.names.iter().chain(&self.unrolling.live);
        let unchanged: Vec<Expr> = names.map(Expr::name).collect();
        let mut ways = vec![(Expr::all(draft.tests), vec![unchanged; parts.len()])];
        for (index, part) in parts.iter().enumerate() {
            for (term, place) in part.iter().zip(&layout.places) {
                let list = match place.field.kind {
                    FieldKind::Row | FieldKind::Bag => lowering.list_to_use_whole(term)?,
                    FieldKind::Number => {
                        let number = lowering.plain(term)?;
                        ways.iter_mut()
                            .for_each(|way| way.1[index][place.numbers.start] = number.clone());
                        continue;
                    }
                };
                if place.field.kind == FieldKind::Row && !list.is_in_order() {
                    return Err(Stop::Opaque(term.span));
                }
                let earlier = std::mem::take(&mut ways);
                for stored in layout.store(place, &list, &draft.freed)? {
                    for (test, mut to) in earlier.clone() {
                        to[index][place.numbers.clone()].clone_from_slice(&stored.numbers);
                        place
                            .counter
                            .into_iter()
                            .for_each(|at| to[index][at] = stored.length.into());
                        ways.push((test.and(stored.test.clone()), to));
                    }
                    if self.lines.len() + ways.len() > MOST_LINES {
                        return Err(too_long().into());
                    }
                }
            }
        }
        self.lines.extend(ways.into_iter().map(|(guard, parts)| MoveRule {
            mover: line.mover,
            parts,
            loops: draft.loops.clone(),
            guard: unless(true, guard),
            text: line.text.clone(),
            span: line.span,
        }));
        if self.lines.len() > MOST_LINES { Err(too_long().into()) } else { Ok(()) }
    }
}

/// What is chosen from for one member of a `choices`. Where that is absent, just 0 is.
fn range_of(member: &Member) -> Option<Range> {
    let or_zero = |end: &Expr| match *end == 0.into() {
        true => Some(end.clone()),
        false => Member { value: Meaning::Plain(end.clone()), ..member.clone() }.or_zero(),
    };
    match &member.value {
        Meaning::Range(Range::Interval(low, high)) => {
            Some(Range::Interval(or_zero(low)?, or_zero(high)?))
        }
        Meaning::Range(range) => member.is_certain().then(|| range.clone()),
        Meaning::List(list) if member.is_certain() || !list.members.is_empty() => {
            list.certain()?.iter().map(or_zero).collect::<Option<_>>().map(Range::Set)
        }
        _ => None,
    }
}
