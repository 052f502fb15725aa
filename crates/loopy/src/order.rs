//! The order of values, and who wins them.

use std::cmp::Ordering;

use grundy_core::{Player, Result};
use grundy_values::Value;
use grundy_walk::Verdict;

use crate::draft::Draft;
use crate::store::Form;
use crate::survival::Question;
use crate::{Algebra, Loopy};

impl Algebra<'_> {
    /// Whether Left does at least as well with `b` as with `a`, in every sum.
    pub fn le(&mut self, a: Loopy, b: Loopy) -> Result<bool> {
        for favoured in Player::BOTH {
            let mut draft = Draft { favoured: Some(favoured), ..Draft::default() };
            if !self.form_le(&mut draft, a.0[favoured as usize], b.0[favoured as usize])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` if they are confused.
    pub fn compare(&mut self, a: Loopy, b: Loopy) -> Result<Option<Ordering>> {
        Ok(match (self.le(a, b)?, self.le(b, a)?) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        })
    }

    /// The result for `first`, who starts.
    pub fn verdict(&mut self, value: Loopy, first: Player) -> Result<Verdict> {
        self.verdict_of_difference(value, Value::ZERO.into(), first)
    }

    /// The result in `a − b` for `first`, who starts. The difference is not worked out.
    pub fn verdict_of_difference(&mut self, a: Loopy, b: Loopy, first: Player) -> Result<Verdict> {
        let none = &mut Draft::default();
        let left = self.survives(none, Question { high: a.0[0], low: b.0[1], mover: first })?;
        let mover = first.opponent();
        let right = self.survives(none, Question { high: b.0[0], low: a.0[1], mover })?;
        Ok(if left && right {
            Verdict::Draw
        } else {
            Verdict::from_wins(left == (first == Player::Left))
        })
    }

    /// `L`, `R`, `N`, `P`, `D`, `NHat`, `NCheck`, `PHat` or `PCheck`.
    pub fn type_name(&mut self, value: Loopy) -> Result<&'static str> {
        let names = [["P", "PCheck", "R"], ["PHat", "D", "NCheck"], ["L", "NHat", "N"]];
        let left = self.verdict(value, Player::Left)?;
        Ok(names[left as usize][self.verdict(value, Player::Right)? as usize])
    }

    /// `low <= high`, with the draws given as the draft says.
    pub(crate) fn form_le(&mut self, draft: &mut Draft, low: Form, high: Form) -> Result<bool> {
        match draft.favoured {
            Some(favoured) => self.survives_strictly(draft, Question::le(low, high), favoured),
            None => self.survives(draft, Question::le(low, high)),
        }
    }

    /// Whether `player` likes `a` at least as much as `b`.
    pub(crate) fn is_as_good(
        &mut self,
        draft: &mut Draft,
        player: Player,
        a: Form,
        b: Form,
    ) -> Result<bool> {
        if player == Player::Left { self.form_le(draft, b, a) } else { self.form_le(draft, a, b) }
    }

    pub(crate) fn first_equal(
        &mut self,
        draft: &mut Draft,
        form: Form,
        candidates: &[Form],
    ) -> Result<Option<Form>> {
        for &other in candidates {
            if self.form_le(draft, form, other)? && self.form_le(draft, other, form)? {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }
}
