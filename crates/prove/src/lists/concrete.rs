//! What the kernel says of any list, worked out for one.

use grundy_core::{Error, Result};
use grundy_expr::term::{Cells, Datum};
use grundy_expr::{BigInt, Env, Expr};
use grundy_kernel::lists::names::{self, INDEX, LENGTH, MEMBER};
use grundy_kernel::lists::{Applied, Definition, Item, ListPlan, Pick, Sentence, Total};
use grundy_rulebook::{FieldKind, Game, State};
use num_traits::{ToPrimitive, Zero};

/// The members of its list, or the letters of its word.
pub fn members(game: &Game, state: &State) -> Vec<BigInt> {
    let mut fields = game.book().fields().iter().zip(state.fields());
    match fields.find(|(field, _)| field.kind != FieldKind::Number) {
        Some((_, list)) => list.members().iter().map(|it| it.number().big()).collect(),
        None => {
            state.cells().iter().flat_map(|word| word.letters.iter().map(|&it| it.into())).collect()
        }
    }
}

/// A position, with values for the names of a sentence or a plan.
#[derive(Clone)]
pub struct Concrete<'a> {
    pub game: &'a Game,
    pub state: &'a State,
    pub members: Vec<BigInt>,
    /// Where the members that are set aside are in the list, from 0.
    aside: Vec<usize>,
    pub env: Env,
}

impl<'a> Concrete<'a> {
    pub fn new(game: &'a Game, state: &'a State) -> Self {
        let (mut env, members) = (Env::new(), members(game, state));
        game.settings().iter().for_each(|(name, value)| env.set(name, value.clone()));
        for (field, value) in game.book().fields().iter().zip(state.fields()) {
            if let Datum::Number(number) = value {
                env.set(&field.name, number.big());
            }
        }
        env.set(LENGTH, members.len());
        Self { game, state, members, aside: Vec::new(), env }
    }

    pub fn set(&mut self, name: &Expr, value: impl Into<BigInt>) {
        self.env.set(name.as_name().unwrap_or_default(), value.into());
    }

    /// Gives the plan's quantities their values.
    pub fn measure(&mut self, plan: &ListPlan) -> Result<()> {
        for (at, quantity) in plan.quantities.iter().enumerate() {
            let value = self.game.value_about(quantity, self.state, &[])?;
            self.set(&names::whole(at), value.number().big());
        }
        Ok(())
    }

    /// Makes the member in the place `at`, from 0, the one of this number.
    pub fn set_aside(&mut self, member: usize, at: usize) {
        self.set(&names::place(member), at + 1);
        self.set(&names::value(member), self.members[at].clone());
        self.aside.push(at);
    }

    pub fn put_back(&mut self) {
        self.aside.clear();
    }

    /// Does `work` at each member of the rest.
    fn at_each<T>(&mut self, mut work: impl FnMut(&Env) -> Result<T>) -> Result<Vec<(usize, T)>> {
        let rest = self.members.iter().enumerate().filter(|(at, _)| !self.aside.contains(at));
        let at_one = |(at, member): (usize, &BigInt)| {
            self.env.set(INDEX, at + 1);
            self.env.set(MEMBER, member.clone());
            Ok((at, work(&self.env)?))
        };
        rest.map(at_one).collect()
    }

    /// The members of the rest that meet the pick's condition, each with its key.
    pub fn candidates(&mut self, pick: &Pick) -> Result<Vec<(usize, BigInt)>> {
        let (condition, key) = match pick {
            Pick::Such { condition, key } => (condition.clone(), key.as_ref()),
            Pick::At(place) => (Expr::name(INDEX).equals(place.evaluate(&self.env)?), None),
        };
        let keys = self.at_each(|env| {
            condition
                .holds(env)?
                .then(|| key.map_or(Ok(BigInt::ZERO), |key| key.evaluate(env)))
                .transpose()
        })?;
        Ok(keys.into_iter().filter_map(|(at, key)| Some((at, key?))).collect())
    }

    /// Works out the definitions of `sentence` at these indices.
    pub fn define(
        &mut self,
        sentence: &Sentence,
        indices: impl IntoIterator<Item = usize>,
    ) -> Result<()> {
        for at in indices {
            let value = match &sentence.definitions[at] {
                Definition::Named(term) => term.evaluate(&self.env)?,
                Definition::Tally(total, term) => {
                    let values = self.at_each(|env| term.evaluate(env))?.into_iter().map(|it| it.1);
                    let positive = values.filter(|value| *value > BigInt::ZERO);
                    match total {
                        Total::Sum => Some(positive.sum()),
                        Total::Xor => positive.reduce(|all, next| all ^ next),
                        Total::Greatest => positive.max(),
                        Total::LeastPositive => positive.min(),
                    }
                    .unwrap_or_default()
                }
            };
            self.set(&names::defined(at), value);
        }
        Ok(())
    }

    /// What a legal move leaves. All that it speaks of must have been defined.
    pub fn result(&mut self, applied: &Applied) -> Result<State> {
        let lost = || Error::unsettled("a move of the theorem was not found");
        let mut results = applied.results.iter();
        let (_, position) =
            results.find(|it| it.0.holds(&self.env) == Ok(true)).ok_or_else(lost)?;
        let is_ordered = position.list.is_ordered;
        let placed = |item: &Item, env: &Env| {
            let index = || if is_ordered { item.index.evaluate(env) } else { Ok(BigInt::zero()) };
            item.is_present
                .holds(env)?
                .then(|| Ok((index()?, item.value.evaluate(env)?)))
                .transpose()
        };
        let mut members = position
            .list
            .known()
            .iter()
            .map(|it| placed(it, &self.env))
            .collect::<Result<Vec<_>>>()?;
        if let Some(general) = &position.list.general {
            members.extend(self.at_each(|env| placed(general, env))?.into_iter().map(|it| it.1));
        }
        members.sort();
        let members = members.into_iter().flatten().map(|(_, value)| value);
        if let Some(word) = self.state.cells() {
            let letters: Vec<u8> =
                members.map(|it| it.to_u8()).collect::<Option<_>>().ok_or_else(lost)?;
            Cells::ensure_room(letters.len())?;
            return Ok(State::Cells(Cells {
                cols: letters.len(),
                letters: letters.into(),
                ..word.clone()
            }));
        }
        let list = Datum::list_of(members);
        let fields =
            self.game.book().fields().iter().zip(&position.numbers).map(|(field, number)| {
                match field.kind {
                    FieldKind::Number => number.evaluate(&self.env).map(Datum::from),
                    _ => Ok(list.clone()),
                }
            });
        self.game.state_of(fields.collect::<Result<_>>()?).ok_or_else(lost)
    }
}

/// How many of the `open` names `expr` needs, through the definitions of `sentence` too.
pub fn needs(sentence: &Sentence, open: &[String], expr: &Expr) -> usize {
    let of_name = |name: &str| match sentence.definition(name) {
        Some(Definition::Named(term) | Definition::Tally(_, term)) => needs(sentence, open, term),
        None => open.iter().position(|it| it == name).map_or(0, |at| at + 1),
    };
    expr.free_names().into_iter().map(of_name).max().unwrap_or(0)
}

/// The definitions of `sentence`, by how many of the `open` names they need.
pub fn stages(sentence: &Sentence, open: &[String]) -> Vec<Vec<usize>> {
    let mut stages = vec![Vec::new(); open.len() + 1];
    (0..sentence.definitions.len())
        .for_each(|at| stages[needs(sentence, open, &names::defined(at))].push(at));
    stages
}
