//! The specialist's search of one rule file's positions. It does the work of a
//! [`grundy_walk::Walk`], but reads whole runs of moves from an array of labels.

use grundy_core::{Budget, Error, Result};
use rustc_hash::FxHashMap;

use super::reader::{Cursor, Read, Reader, Stop};
use super::table::Labels;
use crate::compiled::{Generator, Options, Point};

/// A waiting position with no more runs than this lists its options again,
/// which keeps a stack of millions small.
const MAX_RELISTED_RUNS: usize = 32;
/// Past this, the positions that have waited longest list theirs again too.
const MAX_KEPT_BYTES: usize = 2 << 20;
/// Play that has grown for this many moves is taken to have no end.
const MAX_GROWING_PLAY: usize = 1 << 21;
const STEPS_PER_CHECK: u64 = 1 << 14;

/// How a position's label follows from those of its options.
pub(super) trait RunLabelling {
    type Label: Copy;

    fn label(&mut self, reader: &mut Reader<Self::Label>) -> Read<Self::Label>;
}

/// The steps taken so far, and the budget that they count against.
pub(super) struct Work {
    pub budget: Budget,
    pub steps: u64,
    next_check: u64,
}

impl Work {
    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), steps: 0, next_check: STEPS_PER_CHECK }
    }

    #[inline]
    fn add(&mut self, steps: u64, positions: usize) -> Result<()> {
        self.steps += steps;
        if self.steps < self.next_check {
            return Ok(());
        }
        self.next_check = self.steps + STEPS_PER_CHECK;
        self.budget.report(|| format!("searching: {positions} positions"));
        self.budget.check()
    }
}

pub(super) struct DenseSearch<T> {
    table: Labels<T>,
    options: Options,
    stack: Vec<Waiting>,
    /// The numbers of the waiting positions, one after another.
    path: Vec<i64>,
    /// What the waiting positions' options take, and how many at the bottom keep none.
    kept_bytes: usize,
    forgetful: usize,
}

/// A position that waits for the label of an option.
struct Waiting {
    cursor: Cursor,
    options: Option<Box<Options>>,
}

impl<T: Copy> DenseSearch<T> {
    pub fn new(dimension: usize) -> Self {
        let table = Labels::new(dimension);
        let (options, stack, path) = Default::default();
        Self { table, options, stack, path, kept_bytes: 0, forgetful: 0 }
    }

    #[inline]
    pub fn label(
        &mut self,
        root: &[i64],
        generator: &mut Generator,
        labelling: &mut impl RunLabelling<Label = T>,
        work: &mut Work,
    ) -> Result<T> {
        if let Some(known) = self.table.get(root) {
            return Ok(known);
        }
        let label = self.explore(root, generator, labelling, work);
        if self.stack.capacity() > 1 << 10 || label.is_err() {
            (self.stack, self.path, self.kept_bytes, self.forgetful) = Default::default();
        }
        label
    }

    fn explore(
        &mut self,
        root: &[i64],
        generator: &mut Generator,
        labelling: &mut impl RunLabelling<Label = T>,
        work: &mut Work,
    ) -> Result<T> {
        let (mut position, mut from): (Point, _) =
            (root.iter().copied().collect(), Cursor::default());
        let mut tried = generator.list(root, &mut self.options)?;
        loop {
            let mut reader = Reader::new(&self.table, &self.options, from);
            let result = labelling.label(&mut reader);
            work.add(1 + tried + reader.steps as u64, self.table.known() + self.stack.len())?;
            (tried, from) = match result {
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::Missing(cursor)) => {
                    let option = reader.missing_part(cursor);
                    self.wait(&position, cursor, &work.budget)?;
                    position = option;
                    self.ensure_play_ends(&position, generator)?;
                    (generator.list(&position, &mut self.options)?, Cursor::default())
                }
                // Nothing is missing any more, but the label needs every move.
                Ok(_) if !reader.reads_every_move() => (0, Cursor::default()),
                Ok(label) => {
                    self.table.set(&position, label, &work.budget)?;
                    let Some(waiting) = self.stack.pop() else { return Ok(label) };
                    position = self.path.drain(self.path.len() - root.len()..).collect();
                    self.forgetful = self.forgetful.min(self.stack.len());
                    match waiting.options {
                        Some(kept) => {
                            self.kept_bytes -= kept.bytes();
                            self.options = *kept;
                            (0, waiting.cursor)
                        }
                        None => (generator.list(&position, &mut self.options)?, waiting.cursor),
                    }
                }
            };
        }
    }

    fn wait(&mut self, position: &[i64], cursor: Cursor, budget: &Budget) -> Result<()> {
        if self.stack.len() == self.stack.capacity() && self.stack.len() > 1 << 12 {
            budget.ensure_room(size_of_val(&self.stack[..]) + size_of_val(&self.path[..]))?;
        }
        let is_long = self.options.run_count() > MAX_RELISTED_RUNS;
        let options = is_long.then(|| Box::new(std::mem::take(&mut self.options)));
        self.kept_bytes += options.as_ref().map_or(0, |options| options.bytes());
        self.stack.push(Waiting { cursor, options });
        self.forget_oldest_options();
        self.path.extend_from_slice(position);
        Ok(())
    }

    /// Options are forgotten only once as many have been listed since, so that listing
    /// them again at most doubles the work.
    fn forget_oldest_options(&mut self) {
        while self.kept_bytes > MAX_KEPT_BYTES {
            let oldest = &mut self.stack[self.forgetful].options;
            let bytes = oldest.as_ref().map_or(0, |options| options.bytes());
            if self.kept_bytes < 2 * bytes {
                return;
            }
            (*oldest, self.kept_bytes) = (None, self.kept_bytes - bytes);
            self.forgetful += 1;
        }
    }

    /// In a cycle the search goes round and round, so it is enough to compare
    /// the newest position with the one at the last power of two (Brent).
    fn ensure_play_ends(&self, newest: &[i64], generator: &Generator) -> Result<()> {
        let depth = self.stack.len();
        let at = |depth: usize| &self.path[depth * newest.len()..][..newest.len()];
        if at((1 << depth.ilog2()) - 1) == newest {
            return Err(cycle(self.path.chunks(newest.len()).chain([newest]), generator));
        }
        let size = |position: &[i64]| position.iter().map(|&n| i128::from(n)).sum::<i128>();
        if depth.is_multiple_of(MAX_GROWING_PLAY)
            && size(newest) > size(at(depth / 2))
            && !generator.game().plainly_ends()
        {
            let [from, to] = [at(0), newest].map(|end| generator.game().rules().position_text(end));
            let message =
                format!("play from {from} may never end: after {depth} moves it has grown to {to}");
            return Err(Error::unsettled(message).with_help("bound it with `where` or `ends when`"));
        }
        Ok(())
    }
}

/// The error for a line of play that repeats a position.
fn cycle<'a>(play: impl Iterator<Item = &'a [i64]>, generator: &Generator) -> Error {
    let (mut seen, mut line) = (FxHashMap::default(), Vec::new());
    for position in play {
        line.push(position);
        if let Some(start) = seen.insert(position, line.len() - 1) {
            line.drain(..start);
            break;
        }
    }
    grundy_walk::cycle(&line, |position| Ok(generator.game().rules().position_text(position)))
}
