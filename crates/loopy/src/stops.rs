//! The stops of a stopper: where play ends, if it ends at a number, at one with `over` or
//! `under`, or at `on` or `off`. They settle most comparisons at once.

use std::cmp::Ordering;

use grundy_core::{Player, Result, deeper};
use grundy_values::{Dyadic, Value};

use crate::store::Form;
use crate::survival::Question;
use crate::{Algebra, Loopy, Name};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Off,
    At(Dyadic),
    On,
}

/// A level, and whether the stop is just under it, at it, or just over it.
pub(crate) type Stop = (Level, Ordering);

impl Algebra<'_> {
    /// The stop of a stopper when `first` starts.
    pub fn stop(&mut self, value: Loopy, first: Player) -> Result<Loopy> {
        let form = self.stopper(value, "stops")?;
        let (number, tilt) = match self.learn_stop(form, first)? {
            (Level::Off, _) => return self.named(Name::Off),
            (Level::On, _) => return self.named(Name::On),
            (Level::At(number), tilt) => (self.arena.number(number).into(), tilt),
        };
        let tilt = match tilt {
            Ordering::Less => self.named(Name::Under)?,
            Ordering::Equal => return Ok(number),
            Ordering::Greater => self.named(Name::Over)?,
        };
        self.add(number, tilt)
    }

    /// The number that all stops of both sides are at, or just over or under.
    pub fn nearby_number(&mut self, value: Loopy) -> Result<Option<Dyadic>> {
        let mut levels = Vec::new();
        for favoured in Player::BOTH {
            let side = self.side(value, favoured)?.0[0];
            for first in Player::BOTH {
                levels.push(self.learn_stop(side, first)?.0);
            }
        }
        levels.dedup();
        Ok(if let [Level::At(number)] = &levels[..] { Some(number.clone()) } else { None })
    }

    /// The Left stop of a simplest form, if it is a number that is far from 0.
    pub(crate) fn large_stop(&mut self, form: Form) -> Result<Option<Value>> {
        let (Level::At(stop), _) = self.learn_stop(form, Player::Left)? else { return Ok(None) };
        Ok((stop.floor().bits() > 5).then(|| self.arena.number(stop)))
    }

    /// For a simplest form. The recursion follows play by turns, so it ends.
    pub(crate) fn learn_stop(&mut self, form: Form, first: Player) -> Result<Stop> {
        if let Some(known) = self.known_stop(form, first)? {
            return Ok(known);
        }
        let options = self.both_moves(form)?;
        let (sole, tilt) = match (&options[0][..], &options[1][..]) {
            (&[Form::Short(left)], &[right]) if right == form => (Some(left), Ordering::Greater),
            (&[left], &[Form::Short(right)]) if left == form => (Some(right), Ordering::Less),
            _ => (None, Ordering::Equal),
        };
        let is_left = first == Player::Left;
        let mut best = (if is_left { Level::Off } else { Level::On }, Ordering::Equal);
        if let Some(number) = sole.and_then(|value| self.arena.as_number(value)) {
            best = (Level::At(number), tilt);
        } else {
            for &option in &options[first as usize] {
                let stop = deeper(|| self.learn_stop(option, first.opponent()))?;
                best = if is_left { best.max(stop) } else { best.min(stop) };
            }
        }
        if let Form::Stored(index) = form {
            self.loops.nodes[index as usize].stops[first as usize] = Some(best.clone());
        }
        Ok(best)
    }

    fn known_stop(&mut self, form: Form, first: Player) -> Result<Option<Stop>> {
        if let Form::Short(value) = form {
            let number = self.arena.stop(value, first, self.budget)?;
            return Ok(Some((Level::At(number), Ordering::Equal)));
        }
        Ok(self.node(form).and_then(|node| node.stops[first as usize].clone()))
    }

    /// The levels of the Left and the Right stop: the game is less than every number
    /// above the first, and greater than every number below the second.
    fn levels(&mut self, form: Form) -> Result<Option<(Level, Level)>> {
        let left = self.known_stop(form, Player::Left)?;
        Ok(left.zip(self.known_stop(form, Player::Right)?).map(|(left, right)| (left.0, right.0)))
    }

    /// The answer, if a number tells the two games apart.
    pub(crate) fn by_stops(&mut self, question: Question) -> Result<Option<bool>> {
        let Question { high, low, mover } = question;
        if !(self.is_simplest(high) && self.is_simplest(low)) {
            return Ok(None);
        }
        let (Some(high), Some(low)) = (self.levels(high)?, self.levels(low)?) else {
            return Ok(None);
        };
        let (holds, fails) = match mover {
            Player::Right => (low.0 < high.1, low.0 > high.0 || low.1 > high.1),
            Player::Left => (low.0 < high.0 || low.1 < high.1, low.1 > high.0),
        };
        Ok((holds || fails).then_some(holds))
    }
}
