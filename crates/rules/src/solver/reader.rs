//! Reading what the table knows of one position's options.

use grundy_core::Error;
use smallvec::SmallVec;

use super::table::Labels;
use crate::compiled::{Options, Point, Run};

/// One move among a position's options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cursor {
    pub run: usize,
    pub offset: usize,
}

/// Why a position has no label yet.
pub(super) enum Stop {
    /// This move leaves a part that has none.
    Missing(Cursor),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) type Read<T> = Result<T, Stop>;

/// What a visitor of moves wants next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    More,
    Enough,
}

pub(super) struct Reader<'a, T> {
    pub table: &'a Labels<T>,
    options: &'a Options,
    /// Moves before this one are passed over.
    from: Cursor,
    /// How many moves have been read.
    pub steps: usize,
}

impl<'a, T: Copy> Reader<'a, T> {
    #[inline]
    pub fn new(table: &'a Labels<T>, options: &'a Options, from: Cursor) -> Self {
        Self { table, options, from, steps: 0 }
    }

    pub fn reads_every_move(&self) -> bool {
        self.from == Cursor::default()
    }

    /// The runs, each with its index.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = (usize, Run<'a>)> + use<'a, T> {
        let options = self.options;
        (self.from.run..options.run_count()).map(|index| (index, options.run(index)))
    }

    /// Shows `visit` the labels of the parts that each move of a run leaves.
    /// Returns the offset of the move at which it had enough.
    #[inline(always)]
    pub fn read(
        &mut self,
        (index, run): (usize, Run),
        mut visit: impl FnMut(&[T]) -> Read<Next>,
    ) -> Read<Option<usize>> {
        let (table, width) = (self.table, self.table.dimension());
        let track = |part: usize| {
            let numbers = part * width..(part + 1) * width;
            table.track(&run.first[numbers.clone()], &run.step[numbers], run.count)
        };
        if run.count == 1 && run.first.len() == width {
            self.scan(index, 1, |_| Some([table.get(run.first)?]), &mut visit)
        } else if run.first.len() == width
            && let Some(only) = track(0)
        {
            self.scan(index, run.count, |at| Some([only.get(at)?]), &mut visit)
        } else if run.count > 1
            && run.first.len() == 2 * width
            && let (Some(one), Some(other)) = (track(0), track(1))
        {
            self.scan(index, run.count, |at| Some([one.get(at)?, other.get(at)?]), &mut visit)
        } else {
            let labels = |at| -> Option<SmallVec<[T; 4]>> {
                run.at(at).chunks(width).map(|part| table.get(part)).collect()
            };
            self.scan(index, run.count, labels, &mut visit)
        }
    }

    #[inline(always)]
    fn scan<Parts: AsRef<[T]>>(
        &mut self,
        run: usize,
        count: usize,
        labels: impl Fn(usize) -> Option<Parts>,
        visit: &mut impl FnMut(&[T]) -> Read<Next>,
    ) -> Read<Option<usize>> {
        let start = if run == self.from.run { self.from.offset } else { 0 };
        for offset in start..count {
            let next = match labels(offset) {
                Some(labels) => visit(labels.as_ref()),
                None => Err(Stop::Missing(Cursor { run, offset })),
            };
            if !matches!(next, Ok(Next::More)) {
                self.steps += offset - start + 1;
                return next.map(|_| Some(offset));
            }
        }
        self.steps += count - start;
        Ok(None)
    }

    /// The part that made [`Stop::Missing`].
    pub fn missing_part(&self, Cursor { run, offset }: Cursor) -> Point {
        let numbers = self.options.run(run).at(offset);
        let mut parts = numbers.chunks(self.table.dimension());
        let missing = parts.find(|part| self.table.get(part).is_none());
        Point::from_slice(missing.expect("a part of this move has no label"))
    }
}
