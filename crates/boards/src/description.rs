//! A board game at one size, as plain data.

use std::sync::Arc;

use grundy_core::Player;
use grundy_walk::Verdict;

use crate::translate::Source;

pub type Letter = u8;
/// A set of letters: a bit for each.
pub type Letters = u8;
/// A row and a column, from 0.
pub type Place = (i32, i32);

/// `#`, which is also every cell beyond the edge.
pub const WALL: Letter = 0;
pub const MOST_LETTERS: usize = Letters::BITS as usize;

#[inline]
pub fn holds(letters: Letters, letter: Letter) -> bool {
    letters >> letter & 1 == 1
}

pub fn members(letters: Letters) -> impl Iterator<Item = Letter> + Clone {
    (0..MOST_LETTERS as Letter).filter(move |&letter| holds(letters, letter))
}

/// One cell of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// From the pattern's origin.
    pub offset: Place,
    pub fits: Letters,
    pub becomes: Option<Letter>,
}

pub type Pattern = Vec<Cell>;

/// Each place of its origin that leaves only such cells of a pattern beyond the edge as may be.
pub fn origins(cells: &[Cell], (rows, cols): Place) -> Vec<Place> {
    let inside = || cells.iter().filter(|cell| cell.is_inside()).map(|cell| cell.offset);
    let range = |length: i32, along: fn(Place) -> i32| {
        -inside().map(along).min().unwrap_or(0)..length - inside().map(along).max().unwrap_or(0)
    };
    let (rows, cols) = (range(rows, |place| place.0), range(cols, |place| place.1));
    rows.flat_map(|row| cols.clone().map(move |col| (row, col))).collect()
}

/// Gives other patterns for some, and is told whether they lie at a fixed place.
type Change<'a> = &'a dyn Fn(&[Pattern], bool) -> Vec<Pattern>;

impl Cell {
    /// Whether it cannot lie beyond the edge.
    pub fn is_inside(&self) -> bool {
        !holds(self.fits, WALL) || self.becomes.is_some_and(|letter| letter != WALL)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rewrite {
    pub mover: Player,
    pub cells: Pattern,
    /// The only places that its origin may have.
    pub only_at: Option<Vec<Place>>,
    /// The number of a guard that the [`Source`] must be asked about.
    pub guard: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Condition {
    Stuck,
    /// The patterns fit from `least` to `most` different sets of cells. It is made
    /// by [`Condition::count`].
    Count {
        patterns: Vec<Pattern>,
        least: u32,
        most: u32,
    },
    /// The cell at this place holds one of some letters. It is made by [`Condition::cell`].
    Holds(Cell),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
    /// The number of a condition that the [`Source`] must be asked about.
    Other(usize),
}

impl Condition {
    /// `None` if it depends on how the patterns overhang the edge.
    pub fn count(patterns: Vec<Pattern>, least: u32, most: u32) -> Option<Self> {
        let is_existence = matches!((least, most), (1, u32::MAX) | (0, 0));
        let is_held = |cells: &Pattern| match is_existence {
            true => cells.iter().any(Cell::is_inside),
            false => !cells.is_empty() && cells.iter().all(Cell::is_inside),
        };
        patterns.iter().all(is_held).then_some(match (least, most) {
            (0, 0) => Self::Not(Box::new(Self::Count { patterns, least: 1, most: u32::MAX })),
            _ => Self::Count { patterns, least, most },
        })
    }

    pub fn cell(place: Place, letters: Letters) -> Self {
        // As a pattern, it must not fit beyond the edge.
        let test = |fits| Self::Holds(Cell { offset: place, fits, becomes: None });
        if holds(letters, WALL) { Self::Not(Box::new(test(!letters))) } else { test(letters) }
    }

    /// Whether `test` is true of it, or of any condition within it.
    pub fn has(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Not(inner) => inner.has(test),
                Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.has(test)),
                _ => false,
            }
    }

    /// The same, with other patterns in each count. Parts and patterns are sorted.
    pub fn with_patterns(&self, change: Change) -> Self {
        let each = |parts: &[Self]| sorted(parts.iter().map(|part| part.with_patterns(change)));
        match self {
            &Self::Count { ref patterns, least, most } => {
                Self::Count { patterns: sorted(change(patterns, false)), least, most }
            }
            Self::Holds(cell) => {
                let changed = change(&[vec![*cell]], true).concat();
                changed.first().map_or(Self::Any(Vec::new()), |&cell| Self::Holds(cell))
            }
            Self::Not(inner) => Self::Not(Box::new(inner.with_patterns(change))),
            Self::All(parts) => Self::All(each(parts)),
            Self::Any(parts) => Self::Any(each(parts)),
            Self::Stuck | Self::Other(_) => self.clone(),
        }
    }
}

/// Without repeats.
pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// How an ending leaves the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upshot {
    Winner(Player),
    /// This, for the player whose turn it would be.
    ToMove(Verdict),
}

impl Upshot {
    #[inline]
    pub fn verdict(self, to_move: Player) -> Verdict {
        match self {
            Self::Winner(winner) => Verdict::from_wins(winner == to_move),
            Self::ToMove(verdict) => verdict,
        }
    }

    /// With Left for Right.
    pub fn exchanged(self) -> Self {
        if let Self::Winner(winner) = self { Self::Winner(winner.opponent()) } else { self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub when: Condition,
    pub upshot: Upshot,
}

#[derive(Clone)]
pub struct Description {
    pub rows: u32,
    pub cols: u32,
    /// How many there are, with [`WALL`].
    pub letters: usize,
    /// One that both players have is listed for each.
    pub rewrites: Vec<Rewrite>,
    /// A move must leave this true.
    pub legal: Option<Condition>,
    /// Tested in order, before every move. If none holds, whoever is stuck loses.
    pub endings: Vec<Ending>,
    /// Whether play may go on for ever, as a draw.
    pub is_endless: bool,
    pub source: Arc<Source>,
}

impl Description {
    pub fn every_letter(&self) -> Letters {
        ((1u32 << self.letters) - 1) as Letters
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.legal.iter().chain(self.endings.iter().map(|ending| &ending.when))
    }

    /// Whether the interpreter must be asked about anything.
    pub fn is_opaque(&self) -> bool {
        self.rewrites.iter().any(|rewrite| rewrite.guard.is_some())
            || self.conditions().any(|one| one.has(&|part| matches!(part, Condition::Other(_))))
    }

    /// The same game, with each pattern in one form: its cells in order, one to an
    /// offset, and none that says nothing. `None` if a
    /// rewrite need not lie on the board with any one cell.
    pub fn tidied(&self) -> Option<Self> {
        let every = self.every_letter();
        let tidy = |rewrite: &Rewrite| {
            tidy_pattern(&rewrite.cells, every).map(|cells| Rewrite { cells, ..rewrite.clone() })
        };
        let mut tidied = self.with_patterns(&|patterns, _| {
            patterns.iter().filter_map(|cells| tidy_pattern(cells, every)).collect()
        });
        tidied.rewrites = sorted(self.rewrites.iter().filter_map(tidy));
        let is_held = |rewrite: &Rewrite| rewrite.cells.iter().any(Cell::is_inside);
        tidied.rewrites.iter().all(is_held).then_some(tidied)
    }

    /// The same, with other patterns in its conditions.
    pub fn with_patterns(&self, change: Change) -> Self {
        let mut changed = self.clone();
        let endings = changed.endings.iter_mut().map(|ending| &mut ending.when);
        changed.legal.iter_mut().chain(endings).for_each(|one| *one = one.with_patterns(change));
        changed
    }
}

/// `None` if nothing fits.
fn tidy_pattern(cells: &[Cell], every: Letters) -> Option<Pattern> {
    let mut cells = sorted(cells.iter().map(|&cell| Cell { fits: cell.fits & every, ..cell }));
    cells.dedup_by(|next, kept| {
        let is_same = next.offset == kept.offset;
        if is_same {
            (kept.fits, kept.becomes) = (kept.fits & next.fits, kept.becomes.or(next.becomes));
        }
        is_same
    });
    for cell in &mut cells {
        cell.becomes = cell.becomes.filter(|letter| cell.fits != 1 << letter);
    }
    cells.retain(|cell| cell.fits != every || cell.becomes.is_some());
    cells.iter().all(|cell| cell.fits != 0).then_some(cells)
}
