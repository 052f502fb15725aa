//! A position as three sets of cells, which are the binary digits of each cell's code.
//! A wall, and any bit that is off the board, is in none.

use grundy_games::Bits;

use crate::derive::Relettering;
use crate::description::{Letter, MOST_LETTERS, holds};

pub type Planes<B> = [B; MOST_LETTERS.ilog2() as usize];

/// The cells that hold each code, but none for the wall's.
#[inline]
pub fn by_letter<B: Bits>(&[one, two, four]: &Planes<B>) -> [B; MOST_LETTERS] {
    let low = [!one & !two, one & !two, !one & two, one & two];
    std::array::from_fn(|code| match code {
        0 => B::NONE,
        1..4 => low[code] & !four,
        _ => low[code - 4] & four,
    })
}

#[inline]
pub fn with_letter<B: Bits>(planes: Planes<B>, cells: B, code: Letter) -> Planes<B> {
    std::array::from_fn(|at| {
        planes[at] & !cells | if holds(code, at as u8) { cells } else { B::NONE }
    })
}

/// The wall must stay as it is.
#[inline]
pub fn relettered<B: Bits>(planes: &Planes<B>, letters: Relettering, within: B) -> Planes<B> {
    if letters == Relettering::NONE {
        return planes.map(|plane| plane & within);
    }
    let mut cells = [B::NONE; MOST_LETTERS];
    for (old, new) in by_letter(planes).into_iter().zip(letters.0) {
        let kept = &mut cells[usize::from(new) % MOST_LETTERS];
        *kept = *kept | old;
    }
    let [_, a, b, ab, c, ac, bc, abc] = cells;
    [a | ab | ac | abc, b | ab | bc | abc, c | ac | bc | abc].map(|plane| plane & within)
}

/// Each plane takes `bits`, which is 32, 64 or 128.
#[inline]
pub fn pack<B: Bits>(planes: &[B], bits: u32, out: &mut Vec<u64>) {
    if bits == 32 {
        let joined = |pair: &[B]| pair.iter().rfold(0, |word, plane| word << 32 | plane.word(0));
        return planes.chunks(2).for_each(|pair| out.push(joined(pair)));
    }
    for plane in planes {
        out.push(plane.word(0));
        if B::WIDTH > 64 && bits > 64 {
            out.push(plane.word(1));
        }
    }
}

#[inline]
pub fn unpack<B: Bits>(words: &[u64], planes: usize, bits: u32) -> Planes<B> {
    std::array::from_fn(|at| match bits {
        _ if at >= planes => B::NONE,
        32 => B::from_word(words[at / 2] >> (at % 2 * 32) & u64::from(u32::MAX)),
        64 => B::from_word(words[at]),
        _ => B::from_word(words[2 * at]) | B::from_word(words[2 * at + 1]).rotated(64),
    })
}
