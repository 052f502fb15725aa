//! A step about one number and the tables that it is looked up in, as the library's chapter
//! "a formula against a table" proves it.

use std::ops::Range;

use grundy_kernel::{Label, Repeat, RepeatingTable};
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::certify::Writer;
use crate::print::{bits, chunks, ends, list};
use crate::steps::ArithmeticLemmas;
use crate::term::{Goal, Node, Op, Statement, Term};

const MOST_PLACES: usize = 200_000;
/// A remainder that is not just compared with a numeral has a case for each value.
const MOST_CASES: usize = 64;
/// How many places Lean's kernel looks up before it starts afresh.
pub const CHUNK_PLACES: usize = 5000;

/// A number for each position.
#[derive(Clone)]
pub struct Row {
    entries: Vec<u32>,
    pub late: usize,
    pub period: usize,
}

impl Row {
    pub fn new(entries: Vec<u32>, repeat: Repeat) -> Self {
        Self { entries, late: repeat.preperiod, period: repeat.period }
    }

    /// A position that is not legal gets 0.
    pub fn of(table: &RepeatingTable, code: impl Fn(&Label) -> Option<u32>) -> Self {
        let entries = table.entries.iter().map(|entry| entry.as_ref().and_then(&code).unwrap_or(0));
        Self { entries: entries.collect(), late: table.preperiod, period: table.period }
    }

    pub fn of_values(table: &RepeatingTable) -> Self {
        Self::of(table, |label| label.value().and_then(ToPrimitive::to_u32))
    }

    pub fn at(&self, n: usize) -> u32 {
        self.entries[if n < self.late { n } else { self.late + (n - self.late) % self.period }]
    }

    /// For each value, the set of its places among these.
    pub fn sets(&self, places: Range<usize>) -> String {
        let set = |value| bits(places.clone().filter(|&n| self.at(n) == value));
        format!("[\n  {}]", (0..=self.greatest()).map(set).collect::<Vec<_>>().join(",\n  "))
    }

    pub fn greatest(&self) -> u32 {
        self.entries.iter().copied().max().unwrap_or(0)
    }
}

/// A box in which a condition has no doubt but where it fails. The tables are the first
/// variables, and the number is the last.
struct Span {
    number: Term,
    exact: usize,
    modulus: usize,
}

impl Span {
    /// If the term is the number, or its remainder: 0, or the modulus.
    fn modulus_of(&self, term: &Term) -> Option<usize> {
        match term.node() {
            Node::App(Op::Modulo, a, m) if *a == self.number => numeral(m).filter(|&m| m > 0),
            _ => (*term == self.number).then_some(0),
        }
    }

    fn tell(&mut self, modulus: usize, value: usize) -> Option<()> {
        match modulus {
            0 => self.exact = self.exact.max(value + 1),
            _ => self.modulus = self.modulus.lcm(&modulus),
        }
        (self.exact + self.modulus <= MOST_PLACES).then_some(())
    }

    /// Grows until the term can be read; `None` if it never can.
    fn grow(&mut self, term: &Term) -> Option<()> {
        let compared = match term.node() {
            Node::Le(c, a) | Node::Lt(c, a) if numeral(c).is_some() => Some((a, c)),
            Node::Eq(a, c) | Node::Le(a, c) | Node::Lt(a, c) => Some((a, c)),
            _ => None,
        };
        // A remainder of a remainder repeats as the inner one does.
        let repeats = |term: &Term| match term.node() {
            Node::App(Op::Modulo, a, d) if *a != self.number && numeral(d).is_some() => {
                self.modulus_of(a)
            }
            _ => self.modulus_of(term),
        };
        if let Some((modulus, value)) = compared.and_then(|(a, c)| repeats(a).zip(numeral(c))) {
            return self.tell(modulus, value);
        }
        match (term.node(), self.modulus_of(term)) {
            (_, Some(modulus @ 1..=MOST_CASES)) => self.tell(modulus, 0),
            (_, Some(_)) | (Node::Reads(_), _) => None,
            (Node::App(op, ..), _) if !matches!(op, Op::Plus | Op::Minus) => None,
            _ => term.children().into_iter().try_for_each(|child| self.grow(child)),
        }
    }
}

fn numeral(term: &Term) -> Option<usize> {
    let Node::Num(number) = *term.node() else { return None };
    usize::try_from(number).ok().filter(|&it| it < MOST_PLACES)
}

impl ArithmeticLemmas<'_> {
    /// The name of the lemma.
    pub fn by_sequence(&mut self, statement: &Statement) -> Option<String> {
        let Statement { variables: 1, premise, goal: Goal::Just(goal) } = statement else {
            return None;
        };
        goal.find(&|node| matches!(node, Node::App(Op::Lookup(_), ..)))?;
        let (tables, n) = (self.tables.clone(), Term::var(0));
        let number = Term::var(tables.len());
        let whole = premise.no().or(goal).replace(&|part| {
            let table = tables.iter().position(|(_, term, _)| term == part);
            table.map(Term::var).or_else(|| (*part == n).then(|| number.clone()))
        });
        let mut span = Span { number, exact: 0, modulus: 1 };
        for (_, _, row) in &tables {
            span.tell(0, row.late).and(span.tell(row.period, 0))?;
        }
        span.grow(&whole)?;
        let (side, places) =
            (format!("({}, {})", span.exact, span.modulus - 1), span.exact + span.modulus);
        let holds = |n: usize| {
            let values = tables.iter().map(|(_, _, row)| row.at(n).into()).chain([n as i128]);
            self.budget.check().is_ok() && whole.at(&values.collect::<Vec<_>>()) == Some(1)
        };
        (0..places).all(holds).then_some(())?;
        let natural = Statement { goal: Goal::Just(n.is_natural()), ..statement.clone() };
        let (natural, name) = (self.prove(&natural).ok()?, self.fresh_name());

        let variables = tables.len() + 1;
        let own = Statement { variables, premise: whole, goal: Goal::Just(Node::Yes.into()) };
        let mut writer = Writer::new(&mut self.text, &name, &own);
        let Node::Disj(fails, holds) = own.premise.node() else { return None };
        let [premise, goal] = [fails.children()[0], holds].map(|term| writer.term(term));
        let columns = tables.iter().rev().map(|(table, _, row)| {
            let sets = writer.define("List Nat", row.sets(0..places));
            let sorted = chunks(ends(places, CHUNK_PLACES));
            format!(".of {side} {table}Given {sets} (by decide +kernel) {sorted}")
        });
        let columns = list(columns);
        let columns = writer.define(&format!("List (Grid.Column {side})"), columns);
        let values = tables.iter().rev().map(|(table, ..)| format!("{table}At x0"));
        let env = list(["x0".to_owned()].into_iter().chain(values));
        self.text += &format!(
            "theorem {name} (x0 : Int) (h : {premise}.holds {env}) : {goal}.holds {env} :=\n  \
             Or.neg_resolve_left (Grid.by_sequence {side} {columns} (.disj (.no {premise}) {goal})\n    \
             (by decide +kernel) x0 ({natural} h)) h\n\n"
        );
        self.chapters.push("Sequences");
        Some(name)
    }
}
