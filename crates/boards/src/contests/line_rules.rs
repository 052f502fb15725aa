//! Whether some rules are those of a game of lines: each move puts one stone on a blank cell,
//! and the game ends when a player's stones fill one of that player's lines.

use std::collections::BTreeMap;

use grundy_core::Player;
use grundy_walk::Verdict;

use crate::derive::placements;
use crate::description::{
    Cell, Condition, Description, Ending, Letter, Letters, Place, Rewrite, WALL, sorted,
};

pub struct LineRules {
    pub blank: Letters,
    /// Each player's letter, and lines.
    pub stones: [Letter; 2],
    pub lines: [Vec<Vec<Place>>; 2],
    /// Whether a line wins for its owner. If not, it loses.
    pub line_wins: bool,
    /// The verdict for a player who cannot move.
    pub if_stuck: Verdict,
    /// Whether no move can tell a stone from a wall.
    pub is_blind: bool,
    /// Whether a line wins, every blank cell can always be taken, and a full board is a
    /// draw. One more stone then never harms its owner.
    pub is_free: bool,
    /// Whether nobody is stuck while a cell is blank.
    pub fills_board: bool,
    /// The step by which stones fall, if they do.
    pub fall: Option<Place>,
}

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

/// Whether both players can take just those blank cells that have no blank one a `step` on.
fn falls_by(rules: &Description, blank: Letters, step: Place) -> bool {
    let beneath = |(row, col): Place| (row + step.0, col + step.1);
    let mut supports = BTreeMap::new();
    for Rewrite { mover, cells, only_at, .. } in &rules.rewrites {
        for mut cells in placements(rules, cells, only_at.as_deref()) {
            cells.sort_by_key(|cell| cell.becomes.is_none());
            let support = match cells[..] {
                [_] => rules.every_letter(),
                [put, tested] if tested.offset == beneath(put.offset) => tested.fits,
                _ => return false,
            };
            *supports.entry((*mover, cells[0].offset)).or_insert(0) |= support;
        }
    }
    let is_on = |(row, col): Place| {
        (0..rules.rows as i32).contains(&row) && (0..rules.cols as i32).contains(&col)
    };
    let solid = |place| rules.every_letter() & if is_on(place) { !blank } else { !0 };
    supports.len() == 2 * (rules.rows * rules.cols) as usize
        && supports.iter().all(|(&(_, place), &support)| support == solid(beneath(place)))
}

/// Whether `condition` is that no cell is blank.
fn is_full(condition: &Condition, blank: Letters) -> bool {
    let (Condition::Not(inner), mut patterns) = (condition, Vec::new()) else { return false };
    alternatives(inner, &mut patterns).is_some()
        && matches!(patterns[..], [cells] if matches!(cells[..], [cell] if cell.fits == blank))
}

impl LineRules {
    /// `None` if the game is of another kind.
    pub fn of(rules: &Description) -> Option<Self> {
        let (blank, stones) =
            letters(rules).filter(|_| !rules.is_opaque() && rules.legal.is_none())?;
        let steps = [(1, 0), (-1, 0), (0, 1), (0, -1)];
        let fall = steps.into_iter().find(|&step| falls_by(rules, blank, step));
        let fills_board =
            fall.is_some() || Player::BOTH.iter().all(|&it| can_always_move(rules, it, blank));
        // The lines must be tested first, and then only whether the player is stuck.
        let is_stuck = |Ending { when, .. }: &Ending| {
            *when == Condition::Stuck || fills_board && is_full(when, blank)
        };
        let last = rules.endings.iter().position(is_stuck)?;
        let [if_stuck, for_right] = Player::BOTH.map(|one| rules.endings[last].upshot.verdict(one));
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
                let places = |cells: Vec<Cell>| sorted(cells.iter().map(|cell| cell.offset));
                lines[owner as usize]
                    .extend(placements(rules, cells, None).into_iter().map(places));
            }
        }
        let (line_wins, solid) =
            (reply? == Verdict::Loss, 1 << WALL | 1 << stones[0] | 1 << stones[1]);
        let mut tested = rules.rewrites.iter().flat_map(|rewrite| &rewrite.cells);
        let is_blind = tested.all(|cell| [0, solid].contains(&(cell.fits & solid)));
        let is_anywhere =
            rules.rewrites.iter().all(|it| it.cells.len() == 1 && it.only_at.is_none());
        let (lines, is_free) =
            (lines.map(sorted), is_anywhere && line_wins && if_stuck == Verdict::Draw);
        Some(Self {
            blank,
            stones,
            lines,
            line_wins,
            if_stuck,
            is_blind,
            is_free,
            fills_board,
            fall,
        })
    }
}
