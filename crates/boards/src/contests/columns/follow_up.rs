//! What a player is sure of by only ever answering the opponent's moves. These are the rules
//! claimeven, baseinverse and aftereven of Victor Allis's thesis (1988).
//!
//! Each shaft is paired off from its top. When the opponent takes the lower cell of a pair, the
//! follower takes the upper. That leaves the lowest cell of each odd shaft. If those *spare*
//! cells are even in number, they are paired with each other, and the follower always has an answer.

use grundy_games::Bits;
use grundy_search::Score;
use grundy_walk::Verdict;

use super::Position;
use super::rack::{Rack, above, playable};
use super::ways::WAYS;

/// The least that the player who has just moved scores, that move counted, if following is
/// seen to block every line. That player has `threats`, and `uppers` are every second blank
/// cell from the tops.
#[inline(always)]
pub fn secured<B: Bits>(
    rack: &Rack<B>,
    after: Position<B>,
    threats: B,
    uppers: B,
) -> Option<Score> {
    let blank = after.blank;
    if blank.count().is_multiple_of(2) {
        return by_claiming(rack, after, threats, uppers);
    }
    // Play never passes a threat that the follower claims. So one shaft may be paired off from
    // such a cell instead, and if that leaves out an odd number, the rest are even.
    let odd = threats & !uppers & !playable(blank);
    for threat in (odd & !above(odd, blank)).singles() {
        let claimed = rack.alternate(threat, blank);
        let uppers = uppers & !claimed.lowered(1) | claimed;
        if let Some(score) = by_claiming(rack, after, threats, uppers) {
            return Some(score);
        }
    }
    None
}

#[inline(always)]
fn by_claiming<B: Bits>(
    rack: &Rack<B>,
    after: Position<B>,
    threats: B,
    uppers: B,
) -> Option<Score> {
    let Position { own: leader, other: follower, blank } = after;
    let (mut spare, claimed) = (uppers & playable(blank), uppers & !playable(blank));
    let reached = blank & !above(threats & claimed, blank);
    // A line is too late if the follower fills the one just beneath it first.
    let beneath = rack.lines_within(follower | claimed & blank.lowered(1));
    let mut dangers = rack.lines_within(leader | reached & !claimed) & !beneath.raised([1; WAYS]);
    if spare.without_first().is_empty() && !dangers.is_empty() {
        return None;
    }
    // A line with two spare cells is blocked by making those a pair.
    while let Some(line) = dangers.first_only() {
        let cells = rack.cells_of(line) & spare;
        let (one, another) = (cells.first_only(), cells.without_first().first_only());
        if another.is_empty() {
            return None;
        }
        dangers = dangers & !(rack.lines_through(one) & rack.lines_through(another));
        spare = spare ^ one ^ another;
    }
    Some(match rack.lines_within(follower | claimed).is_empty() {
        true => Score::DRAW,
        false => Score::after(1 + reached.count(), Verdict::Win),
    })
}
