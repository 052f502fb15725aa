//! Whether some rules are those of a game of lines.

use grundy_core::Player;
use grundy_games::Bits;
use grundy_walk::Verdict;

use super::Lines;
use crate::derive::placements;
use crate::description::{Cell, Condition, Description, Ending, Letter, Letters, WALL, sorted};
use crate::machine::Machine;

/// The blank letter and each player's own, if every move is to put the one for the other.
fn letters(rules: &Description) -> Option<(Letters, [Letter; 2])> {
    let (mut blank, mut stones) = (None, [None; 2]);
    for rewrite in &rules.rewrites {
        let mut changes = rewrite.cells.iter().filter_map(|cell| Some((cell.fits, cell.becomes?)));
        let (old, new) = changes.next()?;
        let own = *stones[rewrite.mover as usize].get_or_insert(new);
        if changes.next().is_some() || (old, new) != (*blank.get_or_insert(old), own) {
            return None;
        }
    }
    let (blank, [left, right]) = (blank?, [stones[0]?, stones[1]?]);
    let is_apart = (blank | 1 << left | 1 << right | 1 << WALL).count_ones() == 4;
    (blank.is_power_of_two() && is_apart).then_some((blank, [left, right]))
}

/// Whether `player` can take the first blank cell, or else the last, whatever the others hold.
fn can_always_move(rules: &Description, player: Player, blank: Letters) -> bool {
    let is_content = |cell: &Cell| cell.fits | blank == rules.every_letter();
    let mut own = rules.rewrites.iter().filter(|it| it.mover == player && it.only_at.is_none());
    own.any(|rewrite| {
        let mut ends = rewrite.cells.split_first().into_iter().chain(rewrite.cells.split_last());
        ends.any(|(end, others)| end.becomes.is_some() && others.iter().all(is_content))
    })
}

/// The patterns, if `condition` is that one of them fits.
fn alternatives<'a>(condition: &'a Condition, out: &mut Vec<&'a Vec<Cell>>) -> Option<()> {
    match condition {
        Condition::Count { patterns, least: 1, most: u32::MAX } => out.extend(patterns),
        Condition::Any(parts) => parts.iter().try_for_each(|part| alternatives(part, out))?,
        _ => return None,
    }
    Some(())
}

impl<B: Bits> Lines<B> {
    /// `None` if the game is of another kind.
    pub fn new(machine: &mut Machine<B>) -> Option<Self> {
        let rules = &machine.rules;
        let (blank, stones) =
            letters(rules).filter(|_| !rules.is_opaque() && rules.legal.is_none())?;
        // The lines must be tested first, and then only whether the player is stuck.
        let last = rules.endings.iter().position(|ending| ending.when == Condition::Stuck)?;
        let [if_stuck, for_right] = Player::BOTH.map(|one| rules.endings[last].upshot.verdict(one));
        let is_stuck = |ending: &Ending| ending.when == Condition::Stuck;
        if if_stuck != for_right || !rules.endings[last..].iter().all(is_stuck) {
            return None;
        }
        let (mut lines, mut reply) = ([Vec::new(), Vec::new()], None);
        for Ending { when, upshot } in &rules.endings[..last] {
            let mut patterns = Vec::new();
            alternatives(when, &mut patterns)?;
            for cells in patterns {
                let owner = Player::BOTH.into_iter().find(|&player| {
                    cells.iter().all(|cell| cell.fits == 1 << stones[player as usize])
                })?;
                let verdict = upshot.verdict(owner.opponent());
                if verdict == Verdict::Draw || verdict != *reply.get_or_insert(verdict) {
                    return None;
                }
                lines[owner as usize].extend(placements(rules, cells, None).iter().map(|cells| {
                    cells.iter().fold(B::NONE, |line, cell| line | machine.shapes.cell(cell.offset))
                }));
            }
        }
        let (line_wins, solid) =
            (reply? == Verdict::Loss, 1 << WALL | 1 << stones[0] | 1 << stones[1]);
        let mut tested = rules.rewrites.iter().flat_map(|rewrite| &rewrite.cells);
        let is_blind = tested.all(|cell| [0, solid].contains(&(cell.fits & solid)));
        let is_anywhere =
            rules.rewrites.iter().all(|it| it.cells.len() == 1 && it.only_at.is_none());
        let fills_board = Player::BOTH.iter().all(|&it| can_always_move(rules, it, blank));
        Some(Self {
            fills_board,
            stones,
            stone_sets: [machine.shapes.set(1 << stones[0])?, machine.shapes.set(1 << stones[1])?],
            lines: lines.map(sorted),
            blank_set: machine.shapes.set(blank)?,
            line_wins,
            if_stuck,
            is_blind,
            is_free: is_anywhere && line_wins && if_stuck == Verdict::Draw,
        })
    }
}
