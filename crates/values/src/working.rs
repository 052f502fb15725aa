//! Simplifying one step at a time, as it is done by hand.

use grundy_core::{Budget, Player, Result};

use crate::{Arena, Value};

/// One reason why a game is simpler than it looks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Simplification {
    /// `player` never needs `option`, as `better` is at least as good. They are
    /// equal if the option was there twice.
    Dominated { player: Player, option: Value, better: Value },
    /// The opponent answers `option` with `reply`, and is then no worse off
    /// than before; so `player`'s options from `reply` take its place.
    Reversible { player: Player, option: Value, reply: Value, replacements: Vec<Value> },
    /// The game is the simplest number that fits between these options.
    Simplicity { left: Vec<Value>, right: Vec<Value> },
}

/// How `{left | right}` comes to its canonical form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Working {
    pub steps: Vec<Simplification>,
    /// Left's and Right's options after the steps.
    pub remaining: [Vec<Value>; 2],
    pub value: Value,
}

impl Arena {
    /// [`from_options`](Self::from_options), with its reasons.
    pub fn working(&mut self, left: &[Value], right: &[Value], budget: &Budget) -> Result<Working> {
        let value = self.from_options(left, right, budget)?;
        let mut working =
            Working { steps: Vec::new(), remaining: [left.to_vec(), right.to_vec()], value };
        loop {
            for player in Player::BOTH {
                self.drop_dominated(&mut working, player, budget)?;
            }
            if self.is_number(value) {
                let [left, right] = working.remaining.clone();
                working.steps.push(Simplification::Simplicity { left, right });
                return Ok(working);
            }
            let [left, right] = &working.remaining;
            if self.recognise(left, right).is_some()
                || !(self.bypass_one(&mut working, Player::Left, budget)?
                    || self.bypass_one(&mut working, Player::Right, budget)?)
            {
                return Ok(working);
            }
        }
    }

    fn drop_dominated(
        &mut self,
        working: &mut Working,
        player: Player,
        budget: &Budget,
    ) -> Result<()> {
        let options = std::mem::take(&mut working.remaining[player as usize]);
        let best = self.undominated(&options, player, budget)?;
        let kept = &mut working.remaining[player as usize];
        for option in options {
            if best.contains(&option) && !kept.contains(&option) {
                kept.push(option);
                continue;
            }
            for &better in &best {
                self.tick(budget)?;
                if self.is_as_good(player, better, option, budget)? {
                    working.steps.push(Simplification::Dominated { player, option, better });
                    break;
                }
            }
        }
        Ok(())
    }

    /// Bypasses a reversible option of `player`, if there is one.
    fn bypass_one(
        &mut self,
        working: &mut Working,
        player: Player,
        budget: &Budget,
    ) -> Result<bool> {
        let options = &mut working.remaining[player as usize];
        for (index, option) in options.clone().into_iter().enumerate() {
            for reply in self.list_options(option, player.opponent())? {
                self.tick(budget)?;
                if self.is_as_good(player, working.value, reply, budget)? {
                    let replacements = self.options(reply, player)?;
                    options.splice(index..=index, replacements.iter().copied());
                    working.steps.push(Simplification::Reversible {
                        player,
                        option,
                        reply,
                        replacements,
                    });
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
