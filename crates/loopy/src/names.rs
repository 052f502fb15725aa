//! The values with cycles that have names: how each is made, and how it is recognised.

use grundy_core::{Player, Result};
use grundy_values::{Dyadic, NumberUpStar, Value};

use crate::draft::Draft;
use crate::store::{Form, Options};
use crate::{Algebra, Link, Loopy};

/// The rest are negatives of these, or sums with a number or `*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    /// `{pass|}`.
    On,
    /// `{|pass}`.
    Off,
    /// `{0|pass}`.
    Over,
    /// `{pass|0}`.
    Under,
    /// `{pass|pass}`.
    Dud,
    /// `upon`, or `^[on]`: `{pass|*}`.
    Upon,
    /// `^<on>`: `{0||0|0,pass}`.
    UpToTheOn,
}

/// `number + name`, perhaps with a star, and with the name negated for Right.
pub(crate) struct Named {
    pub number: Value,
    pub name: Name,
    pub favours: Player,
    pub has_star: bool,
}

impl Algebra<'_> {
    pub fn named(&mut self, name: Name) -> Result<Loopy> {
        let [zero, star] = [Value::ZERO, Value::STAR].map(|value| Link::Value(value.into()));
        let (pass, next) = (Link::Node(0), Link::Node(1));
        let graph: &[[&[Link]; 2]] = match name {
            Name::On => &[[&[pass], &[]]],
            Name::Off => &[[&[], &[pass]]],
            Name::Over => &[[&[zero], &[pass]]],
            Name::Under => &[[&[pass], &[zero]]],
            Name::Dud => &[[&[pass], &[pass]]],
            Name::Upon => &[[&[pass], &[star]]],
            Name::UpToTheOn => &[[&[zero], &[next]], [&[zero], &[zero, next]]],
        };
        let graph: Vec<_> = graph.iter().map(|position| position.map(<[Link]>::to_vec)).collect();
        Ok(self.from_graph(&graph)?[0])
    }

    /// `Tiny(threat)`, which is `{0||0|-threat}`. `Miny` is its negative.
    pub fn tiny(&mut self, threat: Loopy) -> Result<Loopy> {
        let (zero, loss) = ([Value::ZERO.into()], self.negative(threat)?);
        let reply = self.from_options(&zero, &[loss])?;
        self.from_options(&zero, &[reply])
    }

    /// The sum of all the powers of `base`, which is `base : on`.
    pub fn endless_power_sum(&mut self, base: Value) -> Result<Loopy> {
        let mut position = [vec![Link::Node(0)], Vec::new()];
        for (links, player) in position.iter_mut().zip(Player::BOTH) {
            let options = self.arena.list_options(base, player)?;
            links.extend(options.into_iter().map(|option| Link::Value(option.into())));
        }
        Ok(self.from_graph(&[position])?[0])
    }

    /// The `on`th power of a game `{0|H}`: Right's option is H less all the powers.
    pub fn endless_power(&mut self, base: Value) -> Result<Loopy> {
        // The 0th power is −H.
        let minus_tail = self.arena.power(base, &Dyadic::ZERO, self.budget)?;
        let powers = self.endless_power_sum(base)?;
        let reply = self.add(powers, minus_tail.into()).and_then(|sum| self.negative(sum))?;
        self.from_options(&[Value::ZERO.into()], &[reply])
    }

    /// `on` for Left, and `off` for Right.
    pub(crate) fn endless_moves(&mut self, player: Player) -> Result<Form> {
        let mut options = Options::default();
        options[player as usize].push(Form::Open(0));
        Ok(self.intern(Draft::new(vec![options]))?[0])
    }

    /// Left for `on`, and Right for `off`.
    pub(crate) fn has_only_passes(&self, form: Form) -> Option<Player> {
        Player::BOTH.into_iter().find(
            |&player| matches!(self.own_first(form, player), Some((&[pass], [])) if pass == form),
        )
    }

    /// A stored form's options: `player`'s, then the opponent's.
    pub(crate) fn own_first(&self, form: Form, player: Player) -> Option<(&[Form], &[Form])> {
        let options = &self.node(form)?.options;
        Some((&options[player as usize], &options[player.opponent() as usize]))
    }

    /// The name of a stored stopper.
    pub(crate) fn name_of(&mut self, form: Form) -> Option<Named> {
        if let Some(favours) = self.has_only_passes(form) {
            return Some(Named { number: Value::ZERO, name: Name::On, favours, has_star: false });
        }
        let mut options = self.node(form)?.options.iter().flatten();
        let parts = options.find_map(|&option| match option {
            Form::Short(value) => self.arena.as_number_up_star(value),
            _ => None,
        })?;
        let number = self.arena.number(parts.number.clone());
        let starred = NumberUpStar { ups: 0.into(), nimber: 1u8.into(), ..parts };
        let [x, star] = [number, self.arena.number_up_star(starred)].map(Form::Short);
        let has = |form, player, own: &[Form], other: &[Form]| {
            self.own_first(form, player).is_some_and(|(a, b)| {
                a.len() == own.len() && own.iter().all(|it| a.contains(it)) && b == other
            })
        };
        let is_upon = |form, player, has_star| match has_star {
            false => has(form, player, &[form], &[star]),
            true => has(form, player, &[x, form], &[x]),
        };
        for (favours, has_star) in Player::BOTH.into_iter().flat_map(|it| [(it, false), (it, true)])
        {
            let &[reply] = self.own_first(form, favours)?.1 else { continue };
            let name = if has(form, favours, &[x], &[form]) {
                Name::Over
            } else if is_upon(form, favours, has_star) {
                Name::Upon
            } else if has(form, favours, &[x, star][..=usize::from(has_star)], &[reply])
                && is_upon(reply, favours.opponent(), !has_star)
            {
                Name::UpToTheOn
            } else {
                continue;
            };
            return Some(Named { number, name, favours, has_star });
        }
        None
    }
}
