//! What a position shows at a glance, and the moves that are worth searching.

use grundy_games::Bits;
use grundy_search::{Options, Prospect, Score};
use grundy_walk::Verdict::{Loss, Win};

use super::promise::{Side, promise};
use super::rack::{Rack, above, playable, tops};
use super::ways::Ways;
use super::{Position, follow_up};

/// One player's open lines, by the most stones that they lack, and the cells that would fill one.
struct Hopes<B> {
    lacking: [Ways<B>; 5],
    threats: B,
}

impl<B: Bits> Hopes<B> {
    #[inline(always)]
    fn new(rack: &Rack<B>, stones: B, blank: B) -> Self {
        let lacking = rack.lacking(stones, blank);
        Self { lacking, threats: rack.cells_of(lacking[1]) & blank }
    }

    /// The threats once their owner has taken `cell`, which is none.
    #[inline(always)]
    fn threats_with(&self, rack: &Rack<B>, cell: B, blank: B) -> B {
        self.threats | rack.cells_of(self.lacking[2] & rack.lines_through(cell)) & blank & !cell
    }

    /// A bound on their owner's score, who cannot win by the next move, and makes it after `delay`.
    #[inline(always)]
    fn best_case(&self, rack: &Rack<B>, cells: B, delay: u32) -> Score {
        let fewest =
            2 + u32::from(self.lacking[2].is_empty()) + u32::from(self.lacking[3].is_empty());
        match rack.lines_within(cells).is_empty() {
            true => Score::DRAW,
            false => Score::after(2 * fewest - 1 + delay, Win),
        }
    }
}

/// The moves after which the owner of `threats` cannot win at once.
#[inline(always)]
fn safe_moves<B: Bits>(blank: B, threats: B) -> B {
    let forced = playable(blank) & threats;
    let moves = if forced.is_empty() { playable(blank) } else { forced };
    if forced.without_first().is_empty() { moves & !threats.lowered(1) } else { B::NONE }
}

#[inline(always)]
pub fn survey<B: Bits>(
    rack: &Rack<B>,
    now: Position<B>,
    aim: Score,
    out: &mut Options,
) -> Prospect {
    let blank = now.blank;
    let (own, other) = (Hopes::new(rack, now.own, blank), Hopes::new(rack, now.other, blank));
    if playable(blank).meets(own.threats) {
        return Prospect::exactly(Score::after(1, Win));
    }
    let moves = safe_moves(blank, other.threats);
    if moves.is_empty() {
        return Prospect::exactly(Score::after(2, Loss));
    }
    let least = other.best_case(rack, now.other | blank, 1).opposite();
    let mut prospect = Prospect { least, most: own.best_case(rack, now.own | blank, 0) };
    if prospect.reaches(aim).is_some() {
        return prospect;
    }
    let uppers = rack.alternate(tops(blank), blank);
    for cell in moves.singles() {
        let (after, threats) = (now.after(cell), own.threats_with(rack, cell, blank));
        if !after.blank.is_empty() && safe_moves(after.blank, threats).is_empty() {
            return Prospect::exactly(Score::after(3, Win));
        }
        if let Some(score) = follow_up::secured(rack, after, threats, uppers & !cell) {
            prospect.least = prospect.least.max(score);
            if score >= aim {
                return prospect;
            }
        }
    }
    for cell in moves.singles() {
        let (mut after, through) = (now.after(cell), rack.lines_through(cell));
        let threats = [own.threats_with(rack, cell, blank), other.threats & !cell];
        let helped = |most: usize| own.lacking[most] | own.lacking[most + 1] & through;
        let blocked = |most: usize| other.lacking[most] & !through;
        after.blank = reachable(after.blank, threats);
        // A line through a threat of its owner's adds nothing to that threat.
        let own_lines = rack.lines_within(after.other | after.blank & !threats[0]);
        let other_lines = rack.lines_within(after.own | after.blank & !threats[1]);
        let own_cells = rack.cells_of(own_lines | helped(1));
        let other_cells = rack.cells_of(other_lines | blocked(1));
        // Stones in no such line become walls, so that more positions are the same.
        (after.other, after.own) = (after.other & own_cells, after.own & other_cells);
        if !aim.is_timed() {
            after.blank = without_idle_pairs(after.blank, own_cells | other_cells);
        }
        if after.blank.is_empty() {
            prospect.least = prospect.least.max(Score::DRAW);
            continue;
        }
        after.pack(rack, &mut out.words);
        out.promises.push(if moves == cell {
            0
        } else {
            let sides = [
                Side { threats: threats[0], lines: own_lines, lacking: [helped(2), helped(3)] },
                Side { threats: threats[1], lines: other_lines, lacking: [blocked(2), blocked(3)] },
            ];
            promise(rack, after, cell, sides)
        });
    }
    prospect
}

/// Somebody can win before play passes a threat of both players, or two of one player that
/// lie one on the other.
#[inline(always)]
fn reachable<B: Bits>(blank: B, [own, other]: [B; 2]) -> B {
    blank & !above(own & other | own & own.raised(1) | other & other.raised(1), blank)
}

/// Two cells that are not `live` change no verdict, if they end a shaft or are each a whole one:
/// whoever does well without them answers a move in one by the other.
#[inline(always)]
fn without_idle_pairs<B: Bits>(mut blank: B, live: B) -> B {
    loop {
        let idle = blank & !live;
        let pairs = tops(blank) & idle & idle.raised(1);
        if pairs.is_empty() {
            let lone = tops(blank) & playable(blank) & idle;
            return blank
                ^ if lone.count().is_multiple_of(2) { lone } else { lone.without_first() };
        }
        blank = blank ^ pairs ^ pairs.lowered(1);
    }
}
