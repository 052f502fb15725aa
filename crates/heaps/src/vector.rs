//! The loops over pairs of heaps, compiled for each kind of vector unit (AVX2,
//! AVX-512, NEON) and chosen when the program runs. None of them writes to memory.

use pulp::Arch;

use crate::sparse::Heap;

/// So many consecutive totals are broken together.
pub const BLOCK: usize = 64;

/// Runs `work` with the instructions of `arch`. Asking for `FnOnce` matters: any other
/// closure is reached through a shim, which loses them unless it happens to be inlined.
#[inline(always)]
pub fn dispatch<T>(arch: Arch, work: impl FnOnce() -> T) -> T {
    arch.dispatch(work)
}

/// Whether some `low[i]` and `high[i]` have the xor `wanted`.
#[inline(always)]
pub fn has_xor(low: &[u16; BLOCK], high: &[u16; BLOCK], wanted: u16) -> bool {
    (0..BLOCK).fold(false, |is_found, lane| is_found | (low[lane] ^ high[lane] == wanted))
}

/// About how many pairs come before one that has the xor `wanted`. `low` and `high` have
/// one length, and `low[i]` goes with the `i`th of `high` from its end.
pub fn find(arch: Arch, low: &[u16], high: &[u16], wanted: u16) -> Option<usize> {
    dispatch(
        arch,
        #[inline(always)]
        || {
            let ((lows, low_rest), (high_rest, highs)) =
                (low.as_chunks::<BLOCK>(), high.as_rchunks::<BLOCK>());
            for (index, (low, high)) in lows.iter().zip(highs.iter().rev()).enumerate() {
                let mut is_found = false;
                for lane in 0..BLOCK {
                    is_found |= low[lane] ^ high[BLOCK - 1 - lane] == wanted;
                }
                if is_found {
                    return Some(index * BLOCK);
                }
            }
            let mut rest = low_rest.iter().zip(high_rest.iter().rev());
            rest.any(|(a, b)| a ^ b == wanted).then_some(low.len())
        },
    )
}

/// Breaks each of `heaps` off each total of a block. `rests` ends with the value of the
/// heap before the block's first total. Lane `i` gains bit `j` if its total reaches the
/// value `32 * word + j`.
pub fn mark(arch: Arch, lanes: &mut [u32; BLOCK], rests: &[u32], heaps: &[Heap], word: usize) {
    dispatch(
        arch,
        #[inline(always)]
        || {
            let mut reached = *lanes;
            for heap in heaps {
                let rests: &[u32; BLOCK] = rests[rests.len() - heap.size as usize..]
                    .first_chunk()
                    .expect("no heap is smaller than a block");
                let key = u32::from(heap.value) ^ (32 * word as u32);
                for lane in 0..BLOCK {
                    // A value of another word is shifted out.
                    reached[lane] |= 1u32.unbounded_shl(rests[lane] ^ key);
                }
            }
            *lanes = reached;
        },
    );
}
