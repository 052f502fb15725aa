//! A misère quotient: an element of a monoid for each pile, whose product says who wins.

use grundy_core::Outcome;
use grundy_heaps::Code;
use grundy_rules::{CompiledGame, Rules};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::outcomes::{self, Pile};
use super::{Element, Monoid, in_normal_play, like_nim, options, suits};
use crate::methods::guy_smith::has_moves_of;
use crate::methods::window::Steadiness;
use crate::refusal::require;
use crate::theorem::sealed;
use crate::{
    Checkable, Checked, Decider, Refusal, Repeat, RepeatingTable, Solution, Target, Theorem,
};

/// Any number of piles of these rules, which are misère.
#[derive(Clone, Debug)]
pub struct MiserePiles(pub Rules);

/// A position is P exactly when the product of its piles' elements is a P-element. No smaller
/// monoid will do.
#[derive(Clone, Debug)]
pub struct Quotient {
    pub monoid: Monoid,
    /// From the pile 0 on; `None` where there is no such pile.
    pub elements: Vec<Option<Element>>,
    /// How the elements go on. Without it, nothing is said of larger piles.
    pub repeat: Option<Repeat>,
    /// The Grundy values of the same piles, if there are no others and they play like Nim.
    pub nim_values: Option<Vec<Option<usize>>>,
}

/// Why large piles have the same options, as elements, as smaller ones.
#[derive(Clone, Debug)]
pub enum Recurrence {
    /// One of the piles that a move leaves is large, and can be made a period smaller or larger.
    TakeAndBreak(Code),
    Steady(Steadiness),
}

impl Recurrence {
    /// If the elements have this period, a large pile is like one that is so much smaller.
    pub fn shift(&self, period: usize) -> usize {
        if let Self::Steady(steady) = self { period.lcm(&steady.unit) } else { period }
    }

    /// If the elements repeat so, every pile has the element and options of one below this.
    pub fn all_seen_below(&self, Repeat { preperiod, period }: Repeat) -> usize {
        match self {
            Self::TakeAndBreak(code) => {
                code.most_left() * (preperiod.max(1) + period) + code.most_taken() + 1
            }
            Self::Steady(Steadiness { reach, from, .. }) => {
                (preperiod + reach).max(*from) + self.shift(period)
            }
        }
    }

    fn verify(&self, rules: &Rules, decider: &mut Decider) -> Checked {
        match self {
            Self::TakeAndBreak(code) => {
                require(!code.is_unequal(), "equal piles are an exception at every size")?;
                has_moves_of(&in_normal_play(rules), code, decider)
            }
            Self::Steady(steadiness) => steadiness.verify(rules, decider),
        }
    }
}

impl Quotient {
    /// `None` if there is no such pile, or nothing is said of it.
    pub fn element(&self, pile: &BigInt) -> Option<Element> {
        let at = self.repeat.map_or(pile.to_usize(), |repeat| repeat.fold_large(pile));
        *self.elements.get(at?)?
    }
}

impl Theorem<MiserePiles> {
    /// The type of one pile, if all are known.
    pub fn lone_pile(&self) -> Option<Solution> {
        let Quotient { monoid, elements, repeat, .. } = self.statement();
        let code = |element| {
            let wins = !monoid.is_p(element);
            Target::code(Outcome::from_wins(wins, wins))
        };
        let codes: Vec<_> = elements.iter().map(|element| element.map(code)).collect();
        Some(Solution::Table(RepeatingTable::least(&codes, (*repeat)?, Target::Types).into()))
    }

    /// The moves of the piles below this were checked.
    pub fn checked_below(&self) -> usize {
        let Quotient { elements, repeat, .. } = self.statement();
        let seen = self.certificate().as_ref().zip(*repeat);
        seen.map_or(0, |(why, repeat)| why.all_seen_below(repeat)).max(elements.len())
    }
}

impl sealed::Sealed for MiserePiles {}

impl Checkable for MiserePiles {
    type Statement = Quotient;
    /// It is needed if the elements repeat.
    type Certificate = Option<Recurrence>;

    fn verify(draft: &Theorem<Self>, decider: &mut Decider) -> Checked {
        let (rules, quotient) = (&draft.game().0, draft.statement());
        let Quotient { monoid, elements, repeat, nim_values } = quotient;
        require(suits(rules), "a quotient is of impartial piles, in misère play")?;
        let is_own = |&element: &Element| monoid.order() > element.into();
        require(elements.iter().flatten().all(is_own), "an element is not the monoid's")?;
        let is_made = |&generator: &Element| elements.contains(&Some(generator));
        require(monoid.generators().iter().all(is_made), "a generator is no pile's element")?;
        match (repeat, draft.certificate()) {
            (Some(repeat), Some(why)) => {
                let fits = repeat.period > 0 && repeat.end() == elements.len();
                require(fits && nim_values.is_none(), "the elements are not one whole period")?;
                why.verify(rules, decider)?;
            }
            (None, None) => {}
            _ => return Err(Refusal::Unfit("a period needs a reason")),
        }

        let (game, budget) = (CompiledGame::new(rules.clone())?, decider.budget());
        let moves = (0..draft.checked_below()).map(|pile| options(&game, pile, budget));
        let moves = moves.collect::<Checked<Vec<_>>>()?;
        let is_like_nim = nim_values.is_none() || *nim_values == like_nim::values(&moves);
        require(is_like_nim, "these piles do not play like Nim")?;
        let element = |pile: usize| elements[repeat.map_or(pile, |it| it.fold(pile))];
        let are_same = moves.iter().enumerate().all(|it| it.1.is_some() == element(it.0).is_some());
        require(are_same, "other piles have elements than the rules allow")?;
        let mut piles = Vec::new();
        for (pile, options) in moves.iter().enumerate() {
            let (Some(own), Some(options)) = (element(pile), options) else { continue };
            require(own == 0 || !options.is_empty(), "a pile with no move must be the identity")?;
            let product =
                |left: &Vec<usize>| monoid.product(left.iter().flat_map(|&it| element(it)));
            let mut options: Vec<Element> = options.iter().map(product).collect();
            options.sort_unstable();
            options.dedup();
            let pile = Pile { element: own, options };
            if !pile.options.is_empty() && !piles.contains(&pile) {
                piles.push(pile);
            }
        }
        outcomes::verify(monoid, &piles, budget)
    }
}
