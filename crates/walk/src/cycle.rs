//! The report of play that returns to a position, whichever search met it.

use grundy_core::{Error, Result};

const MOST_SHOWN: usize = 8;

/// The error for `line`, whose last position is also its first.
pub fn cycle<P>(line: &[P], mut text: impl FnMut(&P) -> Result<String>) -> Error {
    let (moves, mut shown) = (line.len() - 1, Vec::new());
    for (at, position) in line.iter().enumerate() {
        if at < MOST_SHOWN || at + 2 > moves {
            match text(position) {
                Ok(text) => shown.push(text),
                Err(error) => return error,
            }
        } else if at == MOST_SHOWN {
            shown.push(format!("… ({moves} moves in all)"));
        }
    }
    let help = if moves == 1 {
        "a move must change the position; does a range start at 0 and not at 1? To allow a pass, \
         add the line `draw when endless`"
    } else {
        "in a rule file, rule out one of these moves with `if` or `ends when`, or allow such play \
         with the line `draw when endless`"
    };
    Error::bad_input(format!("play can return to a position: {}", shown.join(" → ")))
        .with_help(help)
}
