//! The choice of instructions at run time.

use super::set::Set;

/// The instructions that the running code was compiled for.
#[derive(Clone, Copy, Default)]
pub(super) struct Processor {
    #[cfg(target_arch = "x86_64")]
    avx2: Option<pulp::x86::V3>,
}

/// Eight sets, by half words, so that one vector holds the same half of each.
pub(super) type Block<const N: usize> = [[[u32; 8]; 2]; N];

/// Does `work` with popcnt, BMI and AVX2 where the processor has them. Only code
/// that is inlined into it gains. Sets of more than two `WORDS` are not worth a
/// second copy of the code.
#[inline(always)]
pub(super) fn accelerated<const WORDS: usize, T>(work: impl FnOnce(Processor) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if WORDS <= 2
        && let Some(avx2) = pulp::x86::V3::try_new()
    {
        return avx2.vectorize(
            #[inline(always)]
            || work(Processor { avx2: Some(avx2) }),
        );
    }
    work(Processor::default())
}

impl Processor {
    /// A bit for each set of the block that agrees with `wanted` on `cells`; `None`
    /// without vector instructions. Compilers do not find these by themselves.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn agreeing<const N: usize>(
        self,
        block: &Block<N>,
        wanted: Set<N>,
        cells: Set<N>,
    ) -> Option<u32> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            let zero = avx2.splat_u32x8(0);
            let mut clashes = zero;
            for (word, halves) in block.iter().enumerate() {
                for (half, &sets) in halves.iter().enumerate() {
                    let wanted = avx2.splat_u32x8((wanted.0[word] >> (32 * half)) as u32);
                    let cells = avx2.splat_u32x8((cells.0[word] >> (32 * half)) as u32);
                    let differences = avx2.xor_u32x8(pulp::cast(sets), wanted);
                    clashes = avx2.or_u32x8(clashes, avx2.and_u32x8(differences, cells));
                }
            }
            let agreeing = avx2.avx2._mm256_cmpeq_epi32(pulp::cast(clashes), pulp::cast(zero));
            return Some(avx2.avx._mm256_movemask_ps(pulp::cast(agreeing)) as u32);
        }
        None
    }
}
