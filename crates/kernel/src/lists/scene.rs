//! Any list, with a few members set aside, while a sentence about it is put together.

use grundy_expr::defined::{given, is_trivial};
use grundy_expr::term::{Fold, Letter, Op, Term};
use grundy_expr::{Expr, Range, Value};
use grundy_rulebook::FieldKind;

use super::names::{self, INDEX, MEMBER};
use super::reading::Meant;
use super::{Definition, Item, ListGame, Sentence, Total, View};
use crate::Checked;
use crate::refusal::require;

pub struct Scene<'g> {
    pub(super) game: &'g ListGame,
    /// The members that are set aside, by the numbers in their [`names`].
    pub(super) members: Vec<usize>,
    /// Its `given` also has what is supposed for the moment.
    pub sentence: Sentence,
    /// The position that terms are read at, and the meanings of their local names.
    pub(super) at: Position,
    pub(super) locals: Vec<Meant>,
    pub(super) is_stuck: bool,
    /// The lists whose members are being gone through.
    pub(super) loops: Vec<View>,
    /// How many choices have been given names.
    pub(super) opened: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Position {
    pub list: View,
    /// One for each field. That of the list means nothing.
    pub numbers: Vec<Expr>,
}

impl<'g> Scene<'g> {
    /// The position need not be legal.
    pub fn new(game: &'g ListGame, members: Vec<usize>) -> Checked<Self> {
        let book = &game.played.book;
        let least = i64::from(book.is_without_0());
        let list = View {
            general: Some(Item::unchanged()),
            covered: members.clone(),
            own: Vec::new(),
            is_ordered: game.is_ordered(),
            least: Some(least),
        };
        let numbers = book.fields().iter().map(|field| Expr::name(&field.name)).collect();
        let mut scene = Self {
            game,
            members,
            sentence: Sentence::default(),
            at: Position { list, numbers },
            locals: Vec::new(),
            is_stuck: false,
            loops: Vec::new(),
            opened: 0,
        };
        match book.board() {
            Some(_) => scene.assume_of_each(&is_among(Expr::name(MEMBER), &game.letters), 0),
            None if least > 0 => scene.assume_of_each(&Expr::name(MEMBER).at_least(least), 0),
            None => {}
        }
        if game.is_ordered() {
            let (index, length) = (Expr::name(INDEX), scene.length(&scene.at.list.clone())?);
            scene.assume_of_each(&index.clone().at_least(1).and(index.clone().at_most(length)), 0);
            for member in scene.members.clone() {
                scene.assume_of_each(&index.clone().differs(names::place(member)), member + 1);
            }
        }
        Ok(scene)
    }

    pub fn position(&self) -> &Position {
        &self.at
    }

    pub fn assume(&mut self, fact: Expr) {
        self.sentence
            .given
            .extend(fact.conjuncts().into_iter().filter(|it| !is_trivial(it)).cloned());
    }

    /// Of the rest, and of the members that are set aside from number `first` on.
    pub(super) fn assume_of_each(&mut self, fact: &Expr, first: usize) {
        for member in self.members.clone().into_iter().filter(|&member| member >= first) {
            self.assume(names::said_of(fact, member));
        }
        self.sentence.each.push(fact.clone());
    }

    /// That `list` has only true members.
    pub(super) fn assume_all(&mut self, list: &View) {
        let fact = |item: &Item| match is_trivial(&item.is_present) {
            true => item.value.clone(),
            false => given(&item.is_present, item.value.clone()),
        };
        list.known().iter().for_each(|item| self.assume(fact(item)));
        self.sentence.each.extend(list.general.iter().map(fact));
    }

    pub(super) fn assume_term(&mut self, condition: &Term) -> Checked {
        for conjunct in condition.conjuncts() {
            if let Op::Fold(Fold::All) = conjunct.op {
                let list = self.list(&conjunct.parts[0])?;
                self.assume_all(&list);
            } else {
                let fact = self.plain(conjunct)?;
                self.assume(fact);
            }
        }
        Ok(())
    }

    /// It must hold wherever all that is assumed so far does.
    pub(super) fn demand(&mut self, demand: Expr) {
        if !is_trivial(&demand) {
            let demand = given(&Expr::all(self.sentence.given.clone()), demand);
            self.sentence.demands.push(demand);
        }
    }

    /// Does `work`, and then forgets what it has assumed, which is given with its result.
    pub(super) fn aside<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(T, Expr)> {
        let (known, locals) = (self.sentence.given.len(), self.locals.len());
        let result = work(self)?;
        self.locals.truncate(locals);
        Ok((result, Expr::all(self.sentence.given.split_off(known))))
    }

    pub(super) fn supposing<T>(
        &mut self,
        fact: Expr,
        work: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let work = |scene: &mut Self| {
            scene.assume(fact);
            work(scene)
        };
        Ok(self.aside(work)?.0)
    }

    /// Does `work`, and gives what it demands besides its result.
    pub(super) fn with_own_demands<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(T, Expr)> {
        let (given, demands) =
            (std::mem::take(&mut self.sentence.given), self.sentence.demands.len());
        let (result, _) = self.aside(work)?;
        self.sentence.given = given;
        Ok((result, Expr::all(self.sentence.demands.split_off(demands))))
    }

    /// Reads a term with no local names at `position`.
    pub(super) fn read_at(&mut self, position: &Position, term: &Term) -> Checked<Expr> {
        let at = std::mem::replace(&mut self.at, position.clone());
        let locals = std::mem::take(&mut self.locals);
        let read = self.plain(term);
        (self.at, self.locals) = (at, locals);
        read
    }

    pub(super) fn global(&self, slot: usize) -> Meant {
        let played = &self.game.played;
        let fields = played.book.fields();
        match fields.get(slot) {
            Some(field) if field.kind == FieldKind::Number => {
                Meant::Plain(self.at.numbers[slot].clone())
            }
            Some(_) => Meant::List(self.at.list.clone()),
            None => {
                let name = &played.book.parameters[slot - fields.len()].name;
                match played.settings.iter().find(|setting| setting.0 == *name) {
                    None => Meant::Plain(Expr::name(name)),
                    Some((_, Value::Number(number))) => Meant::Plain(number.clone().into()),
                    Some((_, Value::Set(set))) => {
                        Meant::List(self.listed(set.iter().cloned().map(Expr::from), true))
                    }
                }
            }
        }
    }

    pub(super) fn listed(&self, values: impl IntoIterator<Item = Expr>, is_ordered: bool) -> View {
        let own: Vec<Item> = (1..).zip(values).map(|(at, it)| Item::new(at.into(), it)).collect();
        let least = own.iter().map(|item| self.lower_bound(&item.value)).min().unwrap_or(Some(0));
        View { own, is_ordered, least, ..View::default() }
    }

    pub(super) fn tally(&mut self, total: Total, term: Expr) -> Checked<Expr> {
        require_outside_loops(&term)?;
        Ok(self.define(Definition::Tally(total, term)))
    }

    pub(super) fn named(&mut self, term: Expr) -> Checked<Expr> {
        let is_of_tally = |name: &&str| self.sentence.tally(name).is_some();
        if !term.free_names().iter().any(is_of_tally) {
            return Ok(term);
        }
        require_outside_loops(&term)?;
        Ok(self.define(Definition::Named(term)))
    }

    fn define(&mut self, definition: Definition) -> Expr {
        let all = &mut self.sentence.definitions;
        names::defined(all.iter().position(|known| *known == definition).unwrap_or_else(|| {
            all.push(definition);
            all.len() - 1
        }))
    }
}

fn require_outside_loops(term: &Expr) -> Checked {
    let is_inside = term.free_names().into_iter().any(names::is_in_loop);
    require(!is_inside, "each member is compared with other members")
}

pub(super) fn is_among(letter: Expr, letters: &[Letter]) -> Expr {
    match letters {
        [only] => letter.equals(u32::from(*only)),
        _ => letter.within(Range::Set(letters.iter().map(|&it| u32::from(it).into()).collect())),
    }
}
