//! A guess at how soon a move is shown to be good. It only orders the search. The weights were
//! fitted to the work on random positions of several sizes.
//!
//! A cell is *timely* for the player to whom it falls if each shaft is filled in turn.

use grundy_games::Bits;

use super::Position;
use super::rack::{Rack, above, playable, tops};
use super::ways::{WAYS, Ways};

struct Weights {
    /// For each open line, upright or not: that lacks at most three stones; at most two;
    /// that lacks only timely or playable cells; at most two such; and that does so just
    /// above such a line of the rival's.
    lines: [[i32; 2]; 5],
    /// For each threat; each timely one; any timely one; any with none of the rival's beneath.
    threats: [i32; 4],
}

const MOVER: Weights =
    Weights { lines: [[5, 3], [27, 19], [0, -1], [0, 10], [0, -12]], threats: [67, -29, 53, 40] };
const OPPONENT: Weights =
    Weights { lines: [[10, 21], [8, 11], [0, 9], [0, 18], [0, -2]], threats: [47, -24, 26, 16] };
const FORCING: i32 = 93;
/// Against each reply that is under no threat of the mover's, and for each under none of its own.
const REPLIES: [i32; 2] = [33, 23];
/// Against each cell that still matters, and each half column from the middle.
const BLANK: i32 = 11;
const STONE: i32 = 8;
const OFF_MIDDLE: i32 = 10;

/// What one player has after the move.
#[derive(Clone, Copy)]
pub struct Side<B> {
    pub threats: B,
    /// The open lines that hold no threat, and any that lack at most two stones, and three.
    pub lines: Ways<B>,
    pub lacking: [Ways<B>; 2],
}

#[inline(always)]
pub fn promise<B: Bits>(
    rack: &Rack<B>,
    after: Position<B>,
    cell: B,
    [mover, opponent]: [Side<B>; 2],
) -> i32 {
    let (blank, replies) = (after.blank, playable(after.blank));
    let uppers = rack.alternate(tops(blank), blank);
    let timely = if blank.count().is_multiple_of(2) { uppers } else { blank ^ uppers };
    let sides = [(mover, after.other, timely), (opponent, after.own, blank ^ timely)];
    let count = |cells: B| cells.count() as i32;
    worth(rack, blank, &MOVER, sides[0], sides[1])
        - worth(rack, blank, &OPPONENT, sides[1], sides[0])
        + FORCING * i32::from(replies.meets(mover.threats))
        - REPLIES[0] * count(replies & !mover.threats.lowered(1))
        + REPLIES[1] * count(replies & !opponent.threats.lowered(1))
        - BLANK * count(blank)
        - STONE * count(after.own | after.other)
        - OFF_MIDDLE * rack.off_middle(cell) as i32
}

/// Each side comes with its stones and its timely cells.
#[inline(always)]
fn worth<B: Bits>(
    rack: &Rack<B>,
    blank: B,
    weights: &Weights,
    (side, stones, timely): (Side<B>, B, B),
    (rival, rival_stones, rival_timely): (Side<B>, B, B),
) -> i32 {
    let (now, spoilt) = (playable(blank), rival.threats.raised(1) & blank);
    let lines = side.lines & rack.lines_within(!spoilt);
    let (two, three) = (lines & side.lacking[0], lines & side.lacking[1]);
    let ready = lines & rack.lines_within(stones | timely | now);
    let late = rack.lines_within(rival_stones | rival_timely & !now).raised([1; WAYS]);
    let threats = side.threats & blank & !now & !spoilt;
    let shadowed = above(rival.threats & !side.threats.raised(1), blank);
    three.weighed(weights.lines[0])
        + two.weighed(weights.lines[1])
        + ready.weighed(weights.lines[2])
        + (ready & two).weighed(weights.lines[3])
        + (ready & late).weighed(weights.lines[4])
        + weights.threats[0] * threats.count() as i32
        + weights.threats[1] * (threats & timely).count() as i32
        + weights.threats[2] * i32::from(threats.meets(timely))
        + weights.threats[3] * i32::from(threats.meets(timely & !shadowed))
}
