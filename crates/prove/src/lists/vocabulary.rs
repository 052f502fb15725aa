//! The sums, counts, xors, extremes and places that a claim about a list may be made of.

use grundy_core::Budget;
use grundy_expr::Expr;
use grundy_expr::term::{Op, Term, Type};
use grundy_kernel::lists::ListGame;
use grundy_rulebook::{Axes, Change, FieldKind, Rulebook};

use super::atoms;
use super::chart::Chart;
use crate::algebra::distinct;

/// The texts of quantities about one game's list.
pub struct Vocabulary<'a> {
    pub game: &'a ListGame,
    /// The list's name, and names that are free for a member and for a place.
    list: String,
    x: String,
    i: String,
}

/// A term with no local names.
pub fn read(book: &Rulebook, text: &str) -> Option<Term> {
    let no_axes = Axes { names: Vec::new(), width: 0, counts_words: false };
    let number = || book.condition(&format!("0 == ({text})"), &no_axes).ok()?.parts.pop();
    let term = book.condition(text, &no_axes).ok().or_else(number)?;
    [Type::NUMBER, Type::CONDITION].contains(&term.ty).then_some(term)
}

/// The texts of the totals in `term` and in the `let` lines that it uses, inner ones first.
fn totals_in(term: &Term) -> Vec<String> {
    let is_of_places =
        |part: &&Term| matches!(part.op, Op::Interval) && matches!(term.op, Op::Each(_));
    let mut all: Vec<String> =
        term.parts.iter().filter(|it| !is_of_places(it)).flat_map(totals_in).collect();
    match &term.op {
        Op::Defined(instance) if term.parts.is_empty() => all.extend(totals_in(&instance.body)),
        Op::Fold(_) | Op::Len | Op::Fits(_) | Op::Has(_) => all.push(term.in_full()),
        _ => {}
    }
    distinct(all)
}

/// The totals in `terms` that are numbers, and that use no name of a `for` around them.
pub fn quantities_in(book: &Rulebook, terms: &[Term]) -> Vec<Term> {
    let texts = distinct(terms.iter().flat_map(totals_in));
    texts.iter().filter_map(|text| read(book, text)).filter(|it| it.ty == Type::NUMBER).collect()
}

impl<'a> Vocabulary<'a> {
    pub fn new(game: &'a ListGame) -> Self {
        let book = &game.played().book;
        let list = book.fields().iter().find(|field| field.kind != FieldKind::Number);
        let free = |letters: &str| {
            let names = letters.chars().map(String::from).chain((1..).map(|it| format!("x{it}")));
            names.into_iter().find(|name| read(book, &format!("{name} == {name}")).is_none())
        };
        Self {
            game,
            list: list.map(|field| field.name.clone()).unwrap_or_default(),
            x: free("xyzw").unwrap_or_default(),
            i: free(if list.is_some() { "ijh" } else { "cij" }).unwrap_or_default(),
        }
    }

    pub fn book(&self) -> &'a Rulebook {
        &self.game.played().book
    }

    pub fn is_word(&self) -> bool {
        self.list.is_empty()
    }

    pub fn length(&self) -> String {
        if self.is_word() { "cols".to_owned() } else { format!("len({})", self.list) }
    }

    /// `template` with `§` for the list, `¤` for a member, `¶` for a place and `∞` for the length.
    pub fn fill(&self, template: &str) -> String {
        let text = template.replace('∞', &self.length()).replace('§', &self.list);
        text.replace('¤', &self.x).replace('¶', &self.i)
    }

    fn fill_all(&self, templates: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
        templates.into_iter().map(|it| self.fill(it.as_ref())).collect()
    }

    /// For each letter of a word, that it is in place `¶`.
    pub fn letter_tests(&self) -> Vec<(String, String)> {
        let alphabet = self.book().board().map(|board| &board.alphabet);
        let letters = alphabet
            .iter()
            .flat_map(|it| self.game.letters().iter().map(|&letter| it.shown(letter)));
        let letters = letters.filter(|letter| !"§¤¶∞".contains(*letter));
        letters.map(|it| (format!("\"{it}\""), format!("cell(1, ¶) == \"{it}\""))).collect()
    }

    /// The numbers beside the list, and the unset parameters.
    pub fn numbers(&self) -> Vec<String> {
        let fields = self.book().fields().iter().filter(|field| field.kind == FieldKind::Number);
        let parameters = self.game.played().unset().map(|it| it.name.clone());
        fields.map(|field| field.name.clone()).chain(parameters).collect()
    }

    /// The plainest, with those that the rules themselves have.
    pub fn plain(&self) -> Vec<String> {
        let book = self.book();
        let mut all = self.numbers();
        match self.is_word() {
            true => {
                all.push(self.length());
                all.extend(self.letter_tests().into_iter().map(|it| format!("count({})", it.0)));
            }
            false => all.extend(self.fill_all(["∞", "sum(§)", "xor(§)", "max(§)", "min(§)"])),
        }
        let lets = book.definitions.iter().filter(|it| it.arguments.is_none());
        all.extend(lets.map(|definition| definition.name.clone()));
        let guards = book.moves.iter().flat_map(|line| &line.guard);
        let endings = book.endings.iter().map(|ending| &ending.condition);
        all.extend(guards.chain(endings).flat_map(totals_in));
        distinct(all)
    }

    /// The small numerals of the rules, and those next above them.
    pub fn moduli(&self) -> Vec<i64> {
        let mut all = vec![2, 3];
        let mut note = |term: &Term| {
            term.visit(&mut |node| {
                let number = if let Op::Number(number) = &node.op {
                    i64::try_from(number).ok()
                } else {
                    None
                };
                all.extend(number.into_iter().flat_map(|it| [it, it.saturating_add(1)]));
            });
        };
        for line in &self.book().moves {
            line.loops.iter().map(|it| &it.1).chain(&line.guard).for_each(&mut note);
            if let Change::To { parts, .. } = &line.change {
                parts.iter().flatten().for_each(&mut note);
            }
        }
        let settings = self
            .game
            .played()
            .settings
            .iter()
            .filter_map(|it| it.1.to_string().parse::<i64>().ok());
        all.extend(settings.flat_map(|it| [it, it.saturating_add(1)]));
        distinct(all.into_iter().filter(|it| (2..=8).contains(it))).into_iter().take(4).collect()
    }

    /// Those that are about the members' values, whatever their places.
    pub fn of_members(&self, chart: &Chart, budget: &Budget) -> Vec<String> {
        if self.is_word() {
            return Vec::new();
        }
        let mut all =
            ["all(even(¤) for ¤ in §)", "all(odd(¤) for ¤ in §)"].map(String::from).to_vec();
        if let Some(value) = atoms::pile_values(self, chart, &Expr::name("¤"), budget) {
            all.extend(["xor", "max", "sum"].map(|fold| format!("{fold}({value} for ¤ in §)")));
        }
        let tests = [
            "¤ == 1",
            "odd(¤)",
            "even(¤)",
            "¤ == 0",
            "¤ > 0",
            "¤ > 1",
            "¤ == 2",
            "¤ == max(§)",
            "¤ == min(§)",
        ];
        all.extend(tests.map(|test| format!("count({test} for ¤ in §)")));
        all.extend(["sum(¤ for ¤ in § if ¤ > 1)", "(2 * max(§) - sum(§))"].map(String::from));
        for modulus in self.moduli() {
            all.extend([
                format!("xor(¤ % {modulus} for ¤ in §)"),
                format!("sum(¤ / {modulus} for ¤ in §)"),
            ]);
            let remainders = (0..modulus).filter(|_| (3..=4).contains(&modulus));
            all.extend(remainders.map(|it| format!("count(¤ % {modulus} == {it} for ¤ in §)")));
        }
        for parameter in self.game.played().unset().map(|it| &it.name) {
            all.push(format!("sum(¤ / {parameter} for ¤ in §)"));
            all.push(format!("xor(¤ % ({parameter} + 1) for ¤ in §)"));
        }
        let other = format!("{}{0}", self.x);
        let other =
            if self.x == "x" && read(self.book(), "y == y").is_none() { "y" } else { &other };
        all.push(format!("all(even(count({other} == ¤ for {other} in §)) for ¤ in §)"));
        self.fill_all(all)
    }

    /// Those that are about the places of a row or a word.
    pub fn of_places(&self, chart: &Chart, budget: &Budget) -> Vec<String> {
        if !self.game.is_ordered() {
            return Vec::new();
        }
        let (mut all, over) = (Vec::new(), "for ¶ in 1..∞");
        let mut places =
            ["odd(¶)", "even(¶)", "even(∞ - ¶)", "odd(∞ - ¶)"].map(String::from).to_vec();
        places.extend((0..3).map(|remainder| format!("¶ % 3 == {remainder}")));
        places.extend((0..3).map(|remainder| format!("¶ % 3 != {remainder}")));
        let tests = match self.is_word() {
            true => self.letter_tests().into_iter().map(|it| it.1).collect(),
            false => ["§[¶] > 0", "§[¶] > 1", "odd(§[¶])"].map(String::from).to_vec(),
        };
        for place in places.iter().filter(|_| !self.is_word()) {
            all.extend(["xor", "sum"].map(|fold| format!("{fold}(§[¶] {over} if {place})")));
        }
        for test in &tests {
            all.extend(
                ["min", "max", "sum", "xor"].map(|fold| format!("{fold}(¶ {over} if {test})")),
            );
            all.extend(
                places
                    .iter()
                    .filter(|_| self.is_word())
                    .map(|it| format!("count({test} and {it} {over})")),
            );
            all.push(format!("sum(∞ - ¶ {over} if {test})"));
            all.push(format!("xor(∞ + 1 - ¶ {over} if {test})"));
            all.push(format!("min(∞ + 1 - ¶ {over} if {test})"));
        }
        for (test, value) in atoms::coin_values(self, chart, &Expr::name("¶"), budget) {
            all.push(format!("xor({value} {over} if {test})"));
        }
        if !self.is_word() {
            all.push(format!("sum(¶ * §[¶] {over})"));
            all.push(format!("sum((∞ - ¶) * §[¶] {over})"));
        }
        self.fill_all(all)
    }

    /// Natural numbers that moves may lower.
    pub fn measures(&self) -> Vec<String> {
        let over = "for ¶ in 1..∞";
        let mut all = vec![];
        if self.is_word() {
            all.push(self.length());
            let tests = self.letter_tests();
            all.extend(tests.iter().map(|it| format!("count({})", it.0)));
            all.extend(tests.iter().map(|it| format!("sum(¶ {over} if {})", it.1)));
            all.extend(tests.iter().map(|it| format!("sum(∞ + 1 - ¶ {over} if {})", it.1)));
        } else {
            let sums = ["sum(§)", "∞", "sum(§) + ∞", "sum(§) - ∞", "2 * sum(§) - ∞", "max(§)"];
            all.extend(sums.map(String::from));
            all.push("sum(max(¤ - 1, 0) for ¤ in §)".to_owned());
        }
        all.extend(self.numbers());
        self.fill_all(all)
    }
}
