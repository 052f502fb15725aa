//! Which letters no rule tells apart, and what each letter may become.

use std::cell::RefCell;

use crate::description::{
    Cell, Description, Letter, Letters, MOST_LETTERS, WALL, holds, members, sorted,
};

/// A letter for each letter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Relettering(pub [Letter; MOST_LETTERS]);

impl Relettering {
    pub const NONE: Self = Self([0, 1, 2, 3, 4, 5, 6, 7]);

    #[inline]
    pub fn of(self, letter: Letter) -> Letter {
        self.0[usize::from(letter)]
    }

    pub fn of_cell(self, cell: Cell) -> Cell {
        let fits = members(cell.fits).fold(0, |set, letter| set | 1 << self.of(letter));
        Cell { fits, becomes: cell.becomes.map(|letter| self.of(letter)), ..cell }
    }
}

/// The letters, numbered anew so that one of each kind comes first. The search
/// meets only those, which take fewer planes. The wall keeps its number, and
/// stands for every letter that is dead.
#[derive(Clone, Copy, PartialEq)]
pub struct Coding {
    pub code: Relettering,
    pub letter: Relettering,
    /// From each code to the first of its kind.
    pub first_alike: Relettering,
    pub kinds: usize,
}

impl Coding {
    /// Each letter is a kind of its own.
    pub fn exact(rules: &Description) -> Self {
        let none = Relettering::NONE;
        Self { code: none, letter: none, first_alike: none, kinds: rules.letters }
    }

    pub fn by_kinds(rules: &Description) -> Self {
        let mut coding = Self::exact(rules);
        if rules.is_opaque() {
            return coding;
        }
        let rewritten = rules.rewrites.iter().flat_map(|rewrite| &rewrite.cells);
        let sets = RefCell::new(sorted(rewritten.clone().map(|cell| cell.fits)));
        rules.with_patterns(&|patterns, _| {
            sets.borrow_mut().extend(patterns.iter().flatten().map(|cell| cell.fits));
            Vec::new()
        });
        let mut sets = sets.into_inner();
        // A wall that can change is told from the edge, and its like would be taken for both.
        if rewritten.clone().any(|cell| holds(cell.fits, WALL) && cell.is_inside()) {
            sets.push(1 << WALL);
        }
        let first = |letter: Letter| {
            let is_alike =
                |&other: &Letter| sets.iter().all(|&set| holds(set, letter) == holds(set, other));
            (0..letter).find(is_alike).unwrap_or(letter)
        };
        let (firsts, others): (Vec<_>, Vec<_>) =
            members(rules.every_letter()).partition(|&letter| first(letter) == letter);
        coding.kinds = firsts.len();
        for (code, letter) in (0..).zip(firsts.into_iter().chain(others)) {
            coding.code.0[usize::from(letter)] = code;
            coding.letter.0[usize::from(code)] = letter;
            coding.first_alike.0[usize::from(code)] = coding.code.of(first(letter));
        }
        coding
    }

    /// `rules`, for positions that have only the first code of each kind.
    pub fn applied(&self, rules: &Description) -> Option<Description> {
        let recode = |cells: &Vec<Cell>| -> Vec<Cell> {
            cells.iter().map(|&cell| self.first_alike.of_cell(self.code.of_cell(cell))).collect()
        };
        let mut coded = rules.with_patterns(&|patterns, _| patterns.iter().map(recode).collect());
        coded.rewrites.iter_mut().for_each(|rewrite| rewrite.cells = recode(&rewrite.cells));
        coded.letters = self.kinds;
        coded.tidied()
    }
}

/// For each letter, all that a cell with it may ever hold.
pub fn fates(rules: &Description) -> [Letters; MOST_LETTERS] {
    let mut fates = std::array::from_fn(|letter| 1 << letter);
    for _ in 0..rules.letters {
        for cell in rules.rewrites.iter().flat_map(|rewrite| &rewrite.cells) {
            for fate in fates.iter_mut().filter(|fate| **fate & cell.fits != 0) {
                *fate |= cell.becomes.map_or(0, |letter| 1 << letter);
            }
        }
    }
    fates
}
