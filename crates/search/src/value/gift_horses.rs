//! Finding a game's value without those of most of its options.
//!
//! By the gift horse principle, giving Left one more option `A` leaves a value
//! `G` as it is unless `A >= G`. So the options worked out so far make a guess,
//! and every other need only be shown not to be as good as the guess. One that
//! is as good is worked out, and improves the guess. When the likeliest moves
//! and replies are tried first, few positions ever need a value.

use std::cmp::Reverse;

use grundy_core::{Player, Result};
use grundy_values::Value;

use super::compare::Reach;
use super::game::Source;
use super::search::{Search, Values};
use crate::{Judgement, Temper};

/// How many replies are worked out before the option itself is.
const REPLIES_TRIED: usize = 4;
/// How many fractions and stars are tried as a value. Halving never comes to `^`.
const FINE_GUESSES: u32 = 4;
/// Stops this many moves apart soon settle a comparison, however deep the form.
const HOT: u32 = 3;

/// An option whose value has not been worked out.
struct Doubt {
    option: usize,
    player: Player,
    judgement: Judgement,
    /// What a reply held it to under an earlier guess.
    answer: Option<Value>,
}

impl Search<'_> {
    pub(super) fn by_gift_horses(&mut self, component: u32) -> Result<Value> {
        let (mut sides, mut doubts) = ([Values::new(), Values::new()], Vec::new());
        for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
            for option in self.options(Source::Component(component), player)?.rev() {
                if let Some(value) = self.known_value(option)? {
                    side.push(value);
                } else {
                    let judgement = self.game.judge(option, player);
                    doubts.push(Doubt { option, player, judgement, answer: None });
                }
            }
        }
        if self.game.temper() == Temper::Cold
            && !doubts.is_empty()
            && let Some(value) = self.plain_value(component, &mut sides)?
        {
            return Ok(value);
        }
        doubts.sort_by_key(|doubt| Reverse(doubt.judgement.promise));
        for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
            if side.is_empty()
                && let Some(best) = doubts.iter().position(|doubt| doubt.player == player)
            {
                side.push(self.value(doubts.remove(best).option)?);
            }
        }
        let mut guess = self.arena.from_options(&sides[0], &sides[1], self.budget)?;
        let mut next = 0;
        while let Some(doubt) = doubts.get_mut(next) {
            if self.is_gift_horse(doubt, guess)? {
                next += 1;
                continue;
            }
            let Doubt { option, player, .. } = doubts.remove(next);
            let value = self.value(option)?;
            sides[player as usize].push(value);
            if self.is_as_good(player, value, guess)? {
                guess = self.arena.from_options(&sides[0], &sides[1], self.budget)?;
                next = 0;
            }
        }
        Ok(guess)
    }

    /// The value, if it is a simple number or that plus star, by comparisons alone.
    ///
    /// If some `G^L >= x`, then `x` is not `>= G`: it is itself a gift horse, and joins
    /// Left's side in that option's stead. A guess that neither player reaches is `G`.
    fn plain_value(&mut self, component: u32, sides: &mut [Values; 2]) -> Result<Option<Value>> {
        let mut fine_guesses = 0;
        loop {
            let guess = self.arena.from_options(&sides[0], &sides[1], self.budget)?;
            fine_guesses += u32::from(!self.arena.is_integer(guess));
            if fine_guesses > FINE_GUESSES || guess.is_form() {
                return Ok(None);
            }
            let starred = self.arena.add(guess, Value::STAR, self.budget)?;
            if !self.arena.is_number(guess) && !self.arena.is_number(starred) {
                return Ok(None);
            }
            let mut fits = true;
            for (player, side) in Player::BOTH.into_iter().zip(&mut *sides) {
                if self.good_move(component, player, guess)?.is_some() {
                    side.push(guess);
                    fits = false;
                }
            }
            if fits {
                return Ok(Some(guess));
            }
        }
    }

    /// Whether an option is shown not to be as good for its owner as `guess`.
    fn is_gift_horse(&mut self, doubt: &mut Doubt, guess: Value) -> Result<bool> {
        let Doubt { option, player, judgement, answer } = *doubt;
        if let Some(answer) = answer
            && self.is_as_good(player, guess, answer)?
        {
            return Ok(true);
        }
        if !self.may_reach(judgement.bounds, player, guess)? {
            return Ok(true);
        }
        // A comparison plays through the guess, so with an intricate one values are cheaper.
        let is_compared = match self.game.temper() {
            Temper::Unknown => false,
            Temper::Cold => true,
            Temper::Hot => self.arena.spread(guess) >= HOT,
        };
        if is_compared {
            return Ok(self.reach(option, player, guess, true)? == Reach::FallsShort);
        }
        doubt.answer = self.answer(option, player.opponent(), guess)?;
        Ok(doubt.answer.is_some())
    }

    /// A value that a likely reply to `option` reaches, as good for `replier` as `guess`.
    fn answer(&mut self, option: usize, replier: Player, guess: Value) -> Result<Option<Value>> {
        let mut untried = REPLIES_TRIED;
        self.find_move(Source::Listed(option), replier, guess, |this, reply| {
            if untried == 0 {
                return Ok(Reach::Unknown);
            }
            untried -= 1;
            let value = this.value(reply)?;
            this.value_reach(value, replier, guess)
        })
    }
}
