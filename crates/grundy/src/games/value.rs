//! A canonical form, played as a game.

use grundy_calc::Kind;
use grundy_core::{Budget, Player, Result, deeper};
use grundy_search::Wanted;
use grundy_values::{Arena, Value};
use num_bigint::BigInt;

use crate::analysis::{Analyst, Valued};
use crate::family::Twist;
use crate::part::{Part, PartMove, PartMoves, Playable};

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct ValuePart {
    value: Value,
    is_made_impartial: bool,
    misere: bool,
    is_nimber: bool,
    /// The sign of `-1^` belongs to the 1 alone, so only a number is negated by its sign.
    is_negative_number: bool,
}

impl ValuePart {
    pub fn part(value: Value, twist: Twist, arena: &Arena) -> Part {
        let Twist { is_made_impartial, misere, .. } = twist;
        let is_nimber = arena.as_nimber(value).is_some();
        let is_negative_number = arena.as_number(value).is_some_and(|number| number.is_negative());
        Part::new(Self { value, is_made_impartial, misere, is_nimber, is_negative_number })
    }

    fn followers(&self, player: Player, arena: &mut Arena, budget: &Budget) -> Result<Vec<Part>> {
        let mut values = Vec::new();
        for mover in Player::BOTH.into_iter().filter(|&one| self.is_made_impartial || one == player)
        {
            values.extend(arena.options(self.value, mover)?);
        }
        arena.sort(&mut values, budget)?;
        let twist = Twist {
            is_made_impartial: self.is_made_impartial,
            misere: self.misere,
            is_negated: false,
        };
        Ok(values.into_iter().map(|value| Self::part(value, twist, arena)).collect())
    }
}

/// A name such as `v[2]*` is read as a sum, which has other moves. Braces are not.
fn exact_text(arena: &mut Arena, value: Value, budget: &Budget) -> Result<String> {
    let text = arena.text(value, budget)?;
    let read = grundy_calc::parse(&text, &|_| false).map(|node| node.kind);
    let is_one_value = |kind: &Kind| matches!(kind, Kind::Literal(_) | Kind::UpPower { .. });
    match read {
        Ok(kind) if is_one_value(&kind) => return Ok(text),
        Ok(Kind::Negative(inner)) if is_one_value(&inner.kind) => return Ok(text),
        _ => {}
    }
    let mut side = |player| -> Result<String> {
        let mut options = arena.options(value, player)?;
        arena.sort(&mut options, budget)?;
        let texts = options.into_iter().map(|option| deeper(|| exact_text(arena, option, budget)));
        Ok(texts.collect::<Result<Vec<_>>>()?.join(","))
    };
    Ok(format!("{{{}|{}}}", side(Player::Left)?, side(Player::Right)?))
}

impl Playable for ValuePart {
    fn text(&self, arena: &mut Arena, budget: &Budget) -> Result<String> {
        // An equal game will not do under misère, nor once both players have all its moves.
        let write = if self.misere || self.is_made_impartial { exact_text } else { Arena::text };
        let text = write(arena, self.value, budget)?;
        let text = if text.contains(' ') { format!("({text})") } else { text };
        Ok(if self.is_made_impartial { format!("impartial({text})") } else { text })
    }

    fn moves(&self, player: Player, arena: &mut Arena, budget: &Budget) -> Result<PartMoves> {
        let options = self.followers(player, arena, budget)?.into_iter().map(|part| vec![part]);
        PartMove::each_to(options, arena, budget)
    }

    fn is_impartial(&self) -> bool {
        self.is_made_impartial || self.is_nimber
    }

    fn options(
        &self,
        player: Player,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Box<dyn Iterator<Item = Result<Vec<Part>>>>> {
        Ok(Box::new(self.followers(player, arena, budget)?.into_iter().map(|part| Ok(vec![part]))))
    }

    fn value(&self, _: &mut Analyst) -> Result<Option<Valued>> {
        Ok((self.is_nimber || !self.is_made_impartial).then(|| self.value.into()))
    }

    /// A large nimber, perhaps with a number.
    fn aimed_moves(
        &self,
        rest: &[Value],
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Option<Vec<PartMove>>> {
        let is_aimed = analyst.has_large_nimber(self.value)
            && (self.is_nimber || !self.is_made_impartial)
            && analyst.can_aim_at_nimbers(self, rest, mover, wanted)?;
        let own = analyst.arena.as_number_up_star(self.value);
        let Some(mut own) = own.filter(|own| is_aimed && own.ups == BigInt::ZERO) else {
            return Ok(None);
        };
        let size = std::mem::take(&mut own.nimber);
        let number = analyst.arena.number_up_star(own);
        let targets = analyst.winning_nimbers(&[rest, &[number]].concat(), mover)?;
        let Analyst { arena, budget, .. } = analyst;
        let made = targets.into_iter().find(|target| *target < size).map(|target| {
            let star = arena.nimber(target);
            let to = arena.add(number, star, budget)?;
            PartMove::to(vec![Self::part(to, Twist::default(), arena)], arena, budget)
        });
        made.into_iter().collect::<Result<_>>().map(Some)
    }

    fn is_negated(&self) -> bool {
        self.is_negative_number && !self.is_made_impartial
    }
}
