//! The rules of a take-and-break game.

use std::fmt;

/// Bit `j` of digit `k` allows taking `k` from a heap and leaving `j` heaps that
/// are not empty, of any sizes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    digits: Vec<u8>,
    /// Whether two heaps that a move leaves must differ, as in Grundy's game.
    pub(crate) is_unequal: bool,
}

impl Code {
    /// # Panics
    /// If a move could take nothing without breaking the heap.
    pub fn new(mut digits: Vec<u8>) -> Self {
        assert!(digits.first().is_some_and(|digit| digit & 3 == 0), "play must end");
        digits.truncate(digits.iter().rposition(|&digit| digit != 0).map_or(1, |last| last + 1));
        Self { digits, is_unequal: false }
    }

    /// The same, but a move may not leave just two equal heaps.
    #[must_use]
    pub fn unequal(self) -> Self {
        Self { is_unequal: true, ..self }
    }

    #[inline]
    pub fn most_taken(&self) -> usize {
        self.digits.len() - 1
    }

    /// The most heaps that a move leaves; at least 1.
    pub fn most_left(&self) -> usize {
        self.digits.iter().fold(2, |all, digit| all | digit).ilog2() as usize
    }

    pub fn is_unequal(&self) -> bool {
        self.is_unequal
    }

    /// The amounts that may be taken so as to leave `parts` heaps, the least first.
    pub fn amounts(&self, parts: usize) -> Vec<usize> {
        (0..self.digits.len()).filter(|&taken| self.digits[taken] >> parts & 1 == 1).collect()
    }

    /// Whether the theorem of Guy and Smith covers it.
    pub fn is_octal(&self) -> bool {
        !self.is_unequal && !self.leaves_three()
    }

    pub(crate) fn leaves_three(&self) -> bool {
        self.digits.iter().any(|digit| digit & 8 != 0)
    }

    /// The greatest size of the smaller of two heaps that add up to `total`.
    #[inline]
    pub(crate) fn half(&self, total: usize) -> usize {
        total.saturating_sub(self.is_unequal.into()) / 2
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:X}.", self.digits[0])?;
        self.digits[1..].iter().try_for_each(|digit| write!(f, "{digit:X}"))?;
        f.write_str(if self.is_unequal { " into unequal heaps" } else { "" })
    }
}
