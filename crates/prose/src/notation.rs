//! Names for the long quantities of a theorem, so that each is written out once.

use std::cell::{Cell, RefCell};

use grundy_core::text::list;
use grundy_document::{Block, Document, Text};
use grundy_expr::{Expr, Function, Kind, Operator};
use grundy_prove::algebra::{distinct, simplify};
use grundy_rules::Rules;

use crate::derive::normal;
use crate::moves::MARKS;
use crate::words::{self, bare, tuple};

/// A formula for the value that is longer than this becomes a function.
const MAX_VALUE_SIZE: usize = 11;
/// A quantity that is this long is named if it is used twice.
const MIN_REPEATED_SIZE: usize = 6;
/// In a longer formula, so is any quantity of three numbers or more, such as their total.
const MAX_UNNAMED_TOTALS: usize = 70;

#[derive(Default)]
pub(crate) struct Notation {
    /// The inner ones first.
    quantities: Vec<Quantity>,
    /// The names that a claim may use.
    numbers: Vec<String>,
    taken: Vec<String>,
    /// Whether a quantity was written with a mark.
    has_marks: Cell<bool>,
    /// What the rarer symbols that were written stand for.
    symbols: RefCell<Vec<String>>,
}

struct Quantity {
    term: Expr,
    /// The same, as a derivation writes it.
    normal: Expr,
    letter: String,
    /// The position, if it is written as a function of that.
    arguments: Vec<String>,
    is_used: Cell<bool>,
}

/// What had been used when a part of the proof began.
pub(crate) struct Earlier {
    quantities: Vec<bool>,
    symbols: usize,
    has_marks: bool,
}

impl Notation {
    /// `position` has the names that claims use, and `value` is the Grundy value.
    pub fn new(
        rules: &Rules,
        position: &[String],
        subjects: &[&Expr],
        value: Option<&Expr>,
    ) -> Self {
        let loops = rules.moves.iter().flat_map(|line| &line.loops).map(|each| each.name.clone());
        let numbers = [position, &rules.claim_scope().numbers].concat();
        let mut taken = numbers.clone();
        taken.extend(loops.chain([wanted_value(rules)]));
        let mut notation = Self { numbers, taken, ..Self::default() };
        let subjects = distinct(subjects.iter().copied().chain(value).map(simplify));
        subjects.iter().for_each(|subject| notation.name_within(subject, subject));
        if let Some(value) = value.map(simplify)
            && (matches!(value.kind, Kind::If(..)) || value.size() > MAX_VALUE_SIZE)
        {
            notation.quantities.retain(|quantity| quantity.term != value);
            notation.add(&value, "gG", rules.position.clone());
        }
        notation
    }

    fn name_within(&mut self, subject: &Expr, term: &Expr) {
        if term.golden_multiplier().is_some() {
            return;
        }
        // An `if` in a branch of another belongs to that one.
        let inner = match term.kind {
            Kind::If(..) if !term.is_condition() => {
                branches(term).into_iter().flat_map(|(test, value)| [test, value]).collect()
            }
            _ => term.children().into_iter().cloned().collect::<Vec<_>>(),
        };
        inner.iter().for_each(|child| self.name_within(subject, child));
        let is_repeated = || {
            let mut count = 0;
            subject.visit(&mut |node| count += usize::from(node == term));
            let is_of_many = subject.size() > MAX_UNNAMED_TOTALS && term.free_names().len() > 2;
            count > 1 && (is_of_many || self.renamed(term, false).size() >= MIN_REPEATED_SIZE)
        };
        let letters = match &term.kind {
            _ if term.is_condition() || self.quantities.iter().any(|it| it.term == *term) => return,
            Kind::Binary(Operator::Remainder, _, by) if by.as_number().is_none() => "rstu",
            Kind::Binary(Operator::Divide, _, by) if by.as_number().is_none() => "qpw",
            Kind::Call(Function::Log, items) if is_in(subject, &items[0].clone().pow(term)) => {
                "efj"
            }
            Kind::If(..) if term != subject => "hcw",
            _ if is_repeated() => "stuw",
            _ => return,
        };
        self.add(term, letters, Vec::new());
    }

    fn add(&mut self, term: &Expr, letters: &str, arguments: Vec<String>) {
        let letter = self.fresh(letters);
        self.taken.push(letter.clone());
        self.quantities.push(Quantity {
            term: term.clone(),
            normal: normal(term),
            letter,
            arguments,
            is_used: false.into(),
        });
    }

    /// One of `letters` that means nothing yet, or else another name.
    pub fn fresh(&self, letters: &str) -> String {
        let wished = letters.chars().chain("xyzjihw".chars()).map(String::from);
        let mut all = wished.chain((1..).map(|count| format!("{}{count}", &letters[..1])));
        all.find(|name| !self.taken.iter().any(|it| it.eq_ignore_ascii_case(name)))
            .unwrap_or_default()
    }

    /// With a name in place of each quantity. One about the new position has that one's mark.
    pub fn named(&self, expr: &Expr) -> Expr {
        self.renamed(expr, true)
    }

    fn renamed(&self, expr: &Expr, is_shown: bool) -> Expr {
        if expr.children().is_empty() {
            return expr.clone();
        }
        let old = expr.substitute(&|name| Some(Expr::name(unmarked(name, &self.numbers))));
        let Some(quantity) =
            self.quantities.iter().find(|quantity| quantity.term == old || quantity.normal == old)
        else {
            return self.inside(expr, is_shown);
        };
        if is_shown && !quantity.is_used.replace(true) {
            self.inside(&quantity.term, true);
        }
        let names = expr.free_names();
        let now = |name: &String| {
            names
                .iter()
                .find(|it| unmarked(it, &self.numbers) == name)
                .map_or(name.clone(), |it| it.to_string())
        };
        Expr::name(if quantity.arguments.is_empty() {
            let marked = names.iter().find(|it| unmarked(it, &self.numbers) != **it);
            self.has_marks.set(self.has_marks.get() || is_shown && marked.is_some());
            quantity.letter.chars().chain(marked.and_then(|it| it.chars().last())).collect()
        } else {
            format!(
                "{}({})",
                quantity.letter,
                quantity.arguments.iter().map(now).collect::<Vec<_>>().join(", ")
            )
        })
    }

    fn inside(&self, expr: &Expr, is_shown: bool) -> Expr {
        if is_shown {
            self.symbols.borrow_mut().extend(meaning(expr));
        }
        if expr.golden_multiplier().is_some() {
            return expr.clone();
        }
        let mut copy = expr.clone();
        copy.children_mut().into_iter().for_each(|child| *child = self.renamed(child, is_shown));
        copy
    }

    /// Whether it can be written with no piece of the rule language in it.
    pub fn is_legible(&self, expr: &Expr) -> bool {
        let mut is_legible = true;
        self.renamed(expr, false).visit(&mut |node| {
            is_legible &= !matches!(node.kind, Kind::Computed(..))
                && (node.is_condition() || !matches!(node.kind, Kind::If(..)));
        });
        is_legible
    }

    /// The size of `expr` as it would be written.
    pub fn size(&self, expr: &Expr) -> usize {
        self.renamed(expr, false).size()
    }

    pub fn math(&self, expr: &Expr) -> String {
        words::math(&self.named(expr))
    }

    pub fn say(&self, condition: &Expr) -> String {
        words::say(&self.named(condition))
    }

    /// With no names. Its symbols are still explained.
    pub fn in_full(&self, expr: &Expr) -> String {
        self.symbols.borrow_mut().extend(meanings(expr));
        words::math(expr)
    }

    pub fn say_in_full(&self, condition: &Expr) -> String {
        self.in_full(condition);
        words::say(condition)
    }

    pub fn say_all(&self, conditions: &[Expr]) -> String {
        words::say_all(&conditions.iter().map(|it| self.named(it)).collect::<Vec<_>>())
    }

    pub fn leaves(&self, parts: &[Vec<Expr>]) -> String {
        let part = |part: &Vec<Expr>| part.iter().map(|it| self.named(it)).collect();
        words::leaves(&parts.iter().map(part).collect::<Vec<Vec<Expr>>>())
    }

    /// Says what each name means that was used.
    pub fn define(&self, document: &mut Document) {
        let used: Vec<_> = self.quantities.iter().filter(|it| it.is_used.get()).collect();
        document.append(&self.definitions("We write", &used, Some(0)));
    }

    /// Begins a part of the proof that has names of its own.
    pub fn begin_part(&self) -> Earlier {
        Earlier {
            quantities: self.quantities.iter().map(|it| it.is_used.get()).collect(),
            symbols: self.symbols.borrow().len(),
            has_marks: self.has_marks.take(),
        }
    }

    /// Defines the names that only that part has used, and forgets them.
    pub fn end_part(&self, earlier: &Earlier) -> Document {
        let all = self.quantities.iter().zip(&earlier.quantities);
        let own: Vec<_> =
            all.filter(|(it, was_used)| it.is_used.get() && !**was_used).map(|it| it.0).collect();
        let definitions = self.definitions("We write", &own, Some(earlier.symbols));
        let is_mark_unexplained = self.has_marks.get() && self.to_mark(&own).is_none();
        self.has_marks.set(earlier.has_marks || is_mark_unexplained);
        self.symbols.borrow_mut().truncate(earlier.symbols);
        own.iter().for_each(|it| it.is_used.set(false));
        definitions
    }

    /// Defines the names that depend on `wanted`, the value to move to, and forgets them.
    pub fn end_wanted(&self, wanted: &str) -> Document {
        let is_own = |it: &&Quantity| it.is_used.get() && it.term.mentions(wanted);
        let own: Vec<_> = self.quantities.iter().filter(is_own).collect();
        let opening = format!("For a value ${wanted}$ that a move is to reach, we write");
        let definitions = self.definitions(&opening, &own, None);
        own.iter().for_each(|it| it.is_used.set(false));
        definitions
    }

    /// The quantity by which to explain the marks, if any was written.
    fn to_mark<'a>(&self, quantities: &[&'a Quantity]) -> Option<&'a Quantity> {
        let first = quantities.iter().find(|it| !matches!(it.term.kind, Kind::If(..)));
        first.copied().filter(|it| it.arguments.is_empty() && self.has_marks.get())
    }

    /// With `first_symbol`, the symbols from that one on and the marks are explained too.
    fn definitions(
        &self,
        opening: &str,
        quantities: &[&Quantity],
        first_symbol: Option<usize>,
    ) -> Document {
        let name = |quantity: &Quantity| match &quantity.arguments[..] {
            [] => quantity.letter.clone(),
            [only] => format!("{}({only})", quantity.letter),
            all => format!("{}{}", quantity.letter, tuple(all)),
        };
        let (by_cases, plain): (Vec<_>, Vec<_>) = quantities
            .iter()
            .copied()
            .partition(|quantity| matches!(quantity.term.kind, Kind::If(..)));
        let equation =
            |it: &&Quantity| format!("${} = {}$", name(it), bare(&self.inside(&it.term, true)));
        let mut clauses: Vec<String> = plain.iter().map(equation).collect();
        let definitions: Vec<Block> =
            by_cases.iter().map(|it| self.by_cases(&name(it), &it.term)).collect();
        let marked = first_symbol.and_then(|_| self.to_mark(quantities));
        let symbols = self.symbols.borrow();
        let (old, new) = symbols.split_at(first_symbol.unwrap_or(symbols.len()));
        clauses.extend(distinct(new.iter().filter(|it| !old.contains(it)).cloned()));
        let mut sentences = Vec::new();
        sentences
            .extend((!clauses.is_empty()).then(|| format!("{opening} {}.", list(&clauses, "and"))));
        sentences.extend(
            marked
                .map(|it| format!("A mark, as in ${}′$, means the same after a move.", it.letter)),
        );
        sentences.extend(
            (!definitions.is_empty()).then(|| "By the first case that applies, let".to_owned()),
        );
        let mut document = Document::default();
        if !sentences.is_empty() {
            document.paragraph(sentences.join(" "));
        }
        document.blocks.extend(definitions);
        document
    }

    fn by_cases(&self, name: &str, term: &Expr) -> Block {
        let case = |(test, value): (Expr, Expr)| {
            let when = if test == true.into() {
                "otherwise".to_owned()
            } else {
                format!("if {}", self.say(&test))
            };
            (Text::marked(&self.math(&value)), Text::marked(&when))
        };
        let cases = branches(term).into_iter().map(case).collect();
        Block::Definition { name: Text::marked(&format!("${name}$")), cases }
    }
}

/// The first of `letters` that is none of `names`, or else a numbered one.
pub(crate) fn letter_besides(letters: &str, names: &[String]) -> String {
    let numbered = (1..).map(|count| format!("{}{count}", &letters[..1]));
    letters
        .chars()
        .map(String::from)
        .chain(numbered)
        .find(|it| !names.contains(it))
        .unwrap_or_default()
}

/// The name of the value that a move is to reach. It has no mark, which means "after a move".
pub(crate) fn wanted_value(rules: &Rules) -> String {
    let loops = rules.moves.iter().flat_map(|line| &line.loops).map(|each| each.name.clone());
    letter_besides("vwtz", &loops.chain(rules.claim_scope().numbers).collect::<Vec<_>>())
}

/// The cases of a term, of which the first whose test holds gives its value.
fn branches(term: &Expr) -> Vec<(Expr, Expr)> {
    let Kind::If(test, then, otherwise) = &term.kind else {
        return vec![(true.into(), term.clone())];
    };
    let first = branches(then).into_iter().map(|(inner, value)| (test.clone().and(inner), value));
    first.chain(branches(otherwise)).collect()
}

fn is_in(whole: &Expr, part: &Expr) -> bool {
    whole == part || whole.children().into_iter().any(|child| is_in(child, part))
}

/// What the rarer symbols in `expr` stand for.
pub(crate) fn meanings(expr: &Expr) -> Vec<String> {
    let mut all = Vec::new();
    expr.visit(&mut |node| all.extend(meaning(node)));
    all
}

/// What the symbol at the top of `term` stands for, unless everybody knows.
fn meaning(term: &Expr) -> Option<String> {
    let of_x = |function, base: &[Expr]| {
        words::math(&Expr::call(function, [base, &[Expr::name("x")]].concat()))
    };
    Some(match &term.kind {
        Kind::Call(Function::Valuation, items) => format!(
            "{} for the exponent of the highest power of {} that divides $x$ (and 0 for 0)",
            of_x(Function::Valuation, &items[..1]),
            words::math(&items[0])
        ),
        Kind::Call(Function::BitCount, _) => {
            format!("{} for the number of ones in $x$ in binary", of_x(Function::BitCount, &[]))
        }
        _ => {
            term.golden_multiplier().map(|_| "$φ$ for the golden ratio, $(1 + √5)/2$".to_owned())?
        }
    })
}

/// The name of a number before the move, if `name` is its name after.
fn unmarked<'a>(name: &'a str, known: &[String]) -> &'a str {
    name.strip_suffix(MARKS).filter(|old| known.iter().any(|it| it == old)).unwrap_or(name)
}
