//! The letters in a proof about a list, and what they stand for.

use std::cell::RefCell;

use grundy_core::Player;
use grundy_core::text::list;
use grundy_expr::term::{Op, Term};
use grundy_expr::{Comparison, Expr, Kind, Range};
use grundy_kernel::Theorem;
use grundy_kernel::lists::names::{self, CHOSEN, INDEX, LENGTH, MEMBER};
use grundy_kernel::lists::{Definition, ListGame, Sentence, Total};
use grundy_prove::algebra::{distinct, simplify};
use grundy_prove::lists::quantities_in;
use grundy_rulebook::{Change, FieldKind, Item, MoveLine, Rulebook};
use num_traits::ToPrimitive;

use crate::words::{math, say};

pub(super) struct Legend<'a> {
    pub theorem: &'a Theorem<ListGame>,
    /// The totals that say who wins, each with its letter.
    pub quantities: Vec<(String, Term)>,
    /// What has a letter so far, and that letter.
    letters: RefCell<Vec<(String, String)>>,
    /// The names that the rules have.
    taken: Vec<String>,
}

/// What the members and the choices of one step are called.
#[derive(Default)]
pub(super) struct Cast(pub Vec<(Expr, Expr)>);

/// The names in the pattern of `line` that are of members, with none for a numeral.
pub(super) fn pattern_names<'l>(line: &'l MoveLine) -> Vec<Option<&'l String>> {
    let Change::To { pattern, .. } = &line.change else { return Vec::new() };
    let lists = pattern.iter().filter(|it| matches!(it, grundy_rulebook::FieldPattern::Members(_)));
    let name = |item: &'l Item| match item {
        Item::Name(name) => Some(Some(name)),
        Item::Numeral(_) => Some(None),
        Item::Run(_) => None,
    };
    lists.flat_map(|it| it.items()).filter_map(name).collect()
}

impl<'a> Legend<'a> {
    pub fn new(theorem: &'a Theorem<ListGame>) -> Self {
        let book = &theorem.game().played().book;
        let mut taken: Vec<String> = book.globals().into_iter().map(|it| it.0).collect();
        taken.extend(book.definitions.iter().map(|it| it.name.clone()));
        taken.extend(book.moves.iter().flat_map(|line| line.loops.iter().map(|it| it.0.clone())));
        taken.extend(book.moves.iter().flat_map(pattern_names).flatten().cloned());
        let mut legend =
            Self { theorem, quantities: Vec::new(), letters: RefCell::default(), taken };
        [(MEMBER, "xyz"), (INDEX, "ijh"), (CHOSEN, "yz"), (LENGTH, "nNm")]
            .iter()
            .for_each(|(name, wish)| drop(legend.letter(name, wish)));
        let quantities = quantities_in(book, &theorem.statement().wins).into_iter();
        legend.quantities =
            quantities.map(|term| (legend.letter(&term.in_full(), "suvw"), term)).collect();
        legend
    }

    pub fn book(&self) -> &'a Rulebook {
        &self.theorem.game().played().book
    }

    pub fn is_word(&self) -> bool {
        self.book().board().is_some()
    }

    /// What one member is called.
    pub fn noun(&self) -> &'static str {
        match self.book().fields().iter().any(|field| field.kind == FieldKind::Bag) {
            _ if self.is_word() => "letter",
            true => "pile",
            false => "member",
        }
    }

    /// Where `player` loses moving first.
    pub fn losing(&self, player: Player) -> Term {
        let wins = &self.theorem.statement().wins;
        let wins = &wins[if player == Player::Left { 0 } else { wins.len() - 1 }];
        match wins.op {
            Op::Not => wins.parts[0].clone(),
            _ => Term::new(Op::Not, [wins.clone()], wins.span),
        }
    }

    /// The same for the same `meaning`: one of `wishes`, if one is free.
    pub fn letter(&self, meaning: &str, wishes: &str) -> String {
        let mut letters = self.letters.borrow_mut();
        if let Some((_, letter)) = letters.iter().find(|it| it.0 == meaning) {
            return letter.clone();
        }
        let all = wishes
            .chars()
            .map(String::from)
            .chain((1..).map(|count| format!("{}{count}", &wishes[..1])));
        let is_free =
            |name: &String| !self.taken.contains(name) && letters.iter().all(|it| it.1 != *name);
        let letter = all.into_iter().find(is_free).unwrap_or_default();
        letters.push((meaning.to_owned(), letter.clone()));
        letter
    }

    /// For the members and choices of a move by the line of `way`.
    pub fn cast_of_move(&self, way: usize, applied: &grundy_kernel::lists::Applied) -> Cast {
        let own = &self.theorem.game().ways()[way];
        let line = &self.book().moves[own.line];
        let mut cast = self.cast_of_picks(own.members);
        for (member, name) in pattern_names(line).into_iter().enumerate() {
            cast.0.splice(0..0, name.map(|name| (names::value(member), Expr::name(name))));
        }
        for ((name, _), choice) in line.loops.iter().zip(&applied.choices) {
            match &applied.open.iter().filter(|it| choice.mentions(it)).collect::<Vec<_>>()[..] {
                [only] => cast.0.push((Expr::name(*only), Expr::name(name))),
                [above, below] => cast.0.extend([(above, "⁺"), (below, "⁻")].map(|(it, sign)| {
                    (Expr::name(it.as_str()), Expr::name(format!("{name}{sign}")))
                })),
                _ => {}
            }
        }
        cast
    }

    pub fn cast_of_picks(&self, count: usize) -> Cast {
        let of_member = |member: usize| {
            let kinds = [
                (names::value(member), "abcdefg"),
                (names::place(member), "pqlm"),
                (names::chosen(member), "zw"),
            ];
            kinds.map(|(name, wishes)| {
                (name.clone(), Expr::name(self.letter(&name.to_string(), wishes)))
            })
        };
        Cast((0..count).flat_map(of_member).collect())
    }

    /// `expr` of `sentence`, with a letter for each name.
    pub fn shown(&self, sentence: &Sentence, cast: &Cast, expr: &Expr) -> Expr {
        simplify(&sentence.expanded(expr).substitute(&|name| match sentence.definition(name) {
            Some(_) => {
                Some(Expr::name(self.letter(&self.meaning(sentence, cast, name)?, "rtmhgfed")))
            }
            None if name.starts_with('·') => {
                let own = cast.0.iter().find(|it| it.0.as_name() == Some(name));
                Some(own.map_or_else(|| Expr::name(self.letter(name, "kjl")), |it| it.1.clone()))
            }
            None => None,
        }))
    }

    /// A tally in words.
    fn meaning(&self, sentence: &Sentence, cast: &Cast, name: &str) -> Option<String> {
        let Definition::Tally(total, term) = sentence.definition(name)? else { return None };
        let (term, noun) = (self.lettered(&self.shown(sentence, cast, term)), self.noun());
        let member = Expr::name(self.letter(MEMBER, "x"));
        let (among, value) = match &term.kind {
            Kind::If(test, value, zero) if **zero == 0.into() => {
                (format!(" where {}", say(test)), (**value).clone())
            }
            _ => (String::new(), term.clone()),
        };
        let others = match term.mentions(&self.letter(INDEX, "i")) {
            true => format!(
                "the other {noun}s {}, in place {},",
                math(&member),
                math(&Expr::name(self.letter(INDEX, "i")))
            ),
            false if among.is_empty() && (value == member || value == 1.into()) => {
                format!("the other {noun}s")
            }
            false => format!("the other {noun}s {}", math(&member)),
        };
        let of =
            if value == member { "of".to_owned() } else { format!("of {} over", math(&value)) };
        let text = match total {
            Total::Sum if value == 1.into() => format!("the number of {others}{among}"),
            Total::Sum => format!("the sum {of} {others}{among}"),
            Total::Xor => format!("the xor {of} {others}{among}"),
            Total::Greatest => format!("the greatest {of} {others}{among}"),
            Total::LeastPositive => format!("the least {of} {others}{among}"),
        };
        Some(text.trim_end_matches(',').to_owned())
    }

    /// Says what the tallies in `exprs` are, unless they are among those `told`.
    pub fn introduce(&self, exprs: &[&Expr], told: &mut Vec<String>) -> String {
        let mut wanted: Vec<String> = distinct(exprs.iter().flat_map(|it| it.free_names()))
            .into_iter()
            .map(String::from)
            .collect();
        let (letters, mut clauses) = (self.letters.borrow(), Vec::new());
        while let Some(letter) = wanted.pop() {
            let own = letters.iter().find(|it| it.1 == letter && it.0.starts_with("the "));
            if let Some((meaning, _)) = own.filter(|_| !told.contains(&letter)) {
                // Its meaning may speak of other tallies.
                let words = meaning
                    .split('$')
                    .skip(1)
                    .step_by(2)
                    .flat_map(|it| it.split(|c: char| !c.is_alphanumeric()));
                wanted.extend(words.map(String::from));
                clauses.insert(0, format!("${letter}$ {meaning}"));
                told.push(letter);
            }
        }
        match clauses.split_first_mut() {
            Some((first, _)) => *first = first.replacen("$ the", "$ be the", 1),
            None => return String::new(),
        }
        format!("Let {}. ", clauses.join(", and "))
    }

    /// With the letters of a word in place of their numbers, where a member is compared.
    pub fn lettered(&self, expr: &Expr) -> Expr {
        let Some(board) = self.book().board() else { return expr.clone() };
        let letters = self.letters.borrow();
        let is_member = |it: &Expr| {
            let is_value = |meaning: &str| {
                meaning == MEMBER || names::number_in(meaning, names::value).is_some()
            };
            letters
                .iter()
                .any(|(meaning, letter)| it.as_name() == Some(letter) && is_value(meaning))
        };
        let spell = |it: &mut Expr| {
            let letter = it.as_number().and_then(|it| board.alphabet.letters().get(it.to_usize()?));
            // A mark would end the mathematics.
            let shown = letter.map(|it| match it {
                '$' => "dollar".to_owned(),
                '`' => "backtick".to_owned(),
                _ => format!("\"{it}\""),
            });
            *it = shown.map_or(it.clone(), Expr::name);
        };
        let mut copy = expr.clone();
        copy.rewrite(&mut |node| match &mut node.kind {
            Kind::Compare(Comparison::Equal | Comparison::NotEqual, a, b) if is_member(a) => {
                spell(b)
            }
            Kind::In(a, range) if is_member(a) && matches!(**range, Range::Set(_)) => {
                range.children_mut().into_iter().for_each(spell)
            }
            _ => {}
        });
        copy
    }

    /// "Write s for `sum(piles)`.", for the letters in `quantities`.
    pub fn write_for(quantities: &[(String, Term)]) -> String {
        let each: Vec<_> = quantities
            .iter()
            .map(|(letter, term)| format!("${letter}$ for `{}`", term.in_full()))
            .collect();
        if each.is_empty() { String::new() } else { format!("Write {}. ", list(&each, "and")) }
    }
}
