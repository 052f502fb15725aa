//! Winning moves, by the names that MCGS gives them.

use std::collections::BTreeSet;

use grundy_core::{Budget, Player, Result};
use grundy_draw::{Grid, Picture};
use num_bigint::BigInt;
use num_traits::Zero;

use super::games::{Term, sum_text};
use crate::part::{Part, PartMove};
use crate::{Engine, Verdict};

/// How a game's moves are written.
#[derive(Clone, Copy)]
pub enum Notation {
    /// The cells that it touches: `a1-b1`.
    Cells(Places),
    /// A stone is placed: `b2_X`.
    Stone(Places),
    /// Either of those, in a rule file, where the move is known only by its result.
    Rewritten(Places),
    /// `b2_V` or `b2_H`.
    Fission,
    /// `3L` or `3R`.
    Toppling,
    /// From, to, and how many: `a1-c1-2`.
    Sheep,
    /// The pins taken, and the two rows that are left: `2-0-3`.
    Kayles,
    /// The result: `*2`.
    Nimber,
    /// The result: `-2*`.
    UpStar,
    /// Left's only move, and Right's.
    Sided([&'static str; 2]),
}

#[derive(Clone, Copy)]
pub enum Places {
    /// `b2`.
    Grid,
    /// From 1.
    Strip,
}

impl Places {
    fn name(self, cell: usize, cols: usize) -> String {
        match self {
            Self::Grid => Grid::cell_name(cell / cols, cell % cols),
            Self::Strip => (cell + 1).to_string(),
        }
    }
}

/// What stands in quotes in a position's text.
pub fn picture_in(text: &str) -> &str {
    text.split('"').nth(1).unwrap_or_default()
}

/// `mover`'s winning moves. In a sum, each comes after the number of its game, from 0.
pub fn winning(
    sum: &[Term],
    mover: Player,
    engine: &mut Engine,
    budget: &Budget,
) -> Result<BTreeSet<String>> {
    let mut winning = BTreeSet::new();
    for (index, term) in sum.iter().enumerate() {
        let prefix = if sum.len() > 1 { format!("{index}:") } else { String::new() };
        let parts = engine.read(&term.plain, false, budget)?.0.parts;
        let roles =
            Player::BOTH.into_iter().filter(|&role| term.is_made_impartial || role == mover);
        for (role, part) in roles.flat_map(|role| parts.iter().map(move |part| (role, part))) {
            for made in part.moves(role, &mut engine.arena, budget)? {
                budget.check()?;
                let made = made?;
                let to = crate::position::sum_text(&made.to, &mut engine.arena, budget)?;
                let left =
                    format!("{}({to})", if term.is_made_impartial { "impartial" } else { "" });
                let mut terms: Vec<&str> = sum.iter().map(|term| term.text.as_str()).collect();
                terms[index] = &left;
                let (after, _) = engine.read(&sum_text(terms), false, budget)?;
                if engine.analyst(budget).verdict(&after, mover.opponent())? == Verdict::Loss {
                    let named = Named { term, part, role, made: &made, to: &to };
                    let names = named.names(engine, budget)?;
                    winning.extend(names.iter().map(|name| format!("{prefix}{name}")));
                }
            }
        }
    }
    Ok(winning)
}

/// A move that is to be named.
struct Named<'a> {
    term: &'a Term,
    part: &'a Part,
    /// Whose it is by the rules.
    role: Player,
    made: &'a PartMove,
    /// What it leaves, as text.
    to: &'a str,
}

impl Named<'_> {
    /// There are several where MCGS tells moves apart that have one result.
    fn names(&self, engine: &mut Engine, budget: &Budget) -> Result<Vec<String>> {
        let cells = &self.made.cells;
        let path = |places: Places, cols| {
            cells.iter().map(|&cell| places.name(cell, cols)).collect::<Vec<_>>().join("-")
        };
        let cols = || match self.part.picture(&[]) {
            Some(Picture::Grid(grid)) => grid.cols,
            _ => unreachable!("the catalogue's boards are drawn as grids"),
        };
        let name = match self.term.notation {
            Notation::Cells(places) => path(places, cols()),
            Notation::Stone(places) => format!("{}_{}", path(places, cols()), self.stone()),
            Notation::Rewritten(places) => return Ok(self.steps(places)),
            Notation::Fission => {
                let Change { before, cols, cells } = self.change();
                let way = ['V', 'H'][self.role as usize];
                let split = cells.into_iter().filter(|&cell| before[cell] == 'X');
                split.map(|cell| format!("{}_{way}", Places::Grid.name(cell, cols))).collect()
            }
            Notation::Toppling => {
                format!(
                    "{}{}",
                    cells[0] + 1,
                    if self.made.words.ends_with("left") { 'L' } else { 'R' }
                )
            }
            Notation::Sheep => {
                let herds: Vec<_> = picture_in(self.to).split([' ', '|']).collect();
                let cols = herds.len() / picture_in(self.to).split('|').count();
                format!("{}-{}", path(Places::Grid, cols), herds[cells[1]].trim_start_matches('-'))
            }
            Notation::Kayles => {
                let pins = |part: &Part| -> BigInt {
                    part.numbered().into_iter().flat_map(|row| row.numbers()).sum()
                };
                let rows: Vec<_> = self.made.to.iter().map(pins).collect();
                let longer = rows.iter().max().cloned().unwrap_or_default();
                let left: BigInt = rows.iter().sum();
                format!("{}-{}-{longer}", pins(self.part) - &left, &left - &longer)
            }
            notation @ (Notation::Nimber | Notation::UpStar) => {
                let value = engine.analyst(budget).value(&self.made.to)?;
                let value = engine.arena.as_number_up_star(value).expect("so are its options");
                match notation {
                    Notation::Nimber => format!("*{}", value.nimber),
                    _ => format!("{}{}", value.ups, if value.nimber.is_zero() { "" } else { "*" }),
                }
            }
            Notation::Sided(names) => names[self.role as usize].to_owned(),
        };
        Ok(vec![name])
    }

    fn stone(&self) -> char {
        ['X', 'O'][self.role as usize]
    }

    fn change(&self) -> Change {
        let letters = |text| picture_in(text).chars().filter(|&it| it != '|').collect::<Vec<_>>();
        let (mut before, after) = (letters(&self.term.plain), letters(self.to));
        // An empty board is written by its size, with no picture.
        before.resize(after.len(), '.');
        let cols = before.len() / picture_in(self.to).split('|').count();
        let cells = (0..before.len()).filter(|&cell| before[cell] != after[cell]).collect();
        Change { before, cols, cells }
    }

    /// A stone is placed, or goes from one cell to another.
    fn steps(&self, places: Places) -> Vec<String> {
        let Change { before, cols, cells } = self.change();
        let is_own = |cell: &usize| before[*cell] == self.stone();
        let name = |cell| places.name(cell, cols);
        let (from, mut targets): (Vec<usize>, Vec<usize>) = cells.into_iter().partition(is_own);
        let Some(&from) = from.first() else {
            return targets
                .into_iter()
                .map(|to| format!("{}_{}", name(to), self.stone()))
                .collect();
        };
        // A cannibal that takes a friend's place seems only to vanish.
        if targets.is_empty() {
            let is_beside = |to: &usize| {
                (from / cols).abs_diff(to / cols) + (from % cols).abs_diff(to % cols) == 1
            };
            targets.extend((0..before.len()).filter(is_beside).filter(is_own));
        }
        targets.into_iter().map(|to| format!("{}-{}", name(from), name(to))).collect()
    }
}

/// A board's letters before a move, and the cells that the move changes.
struct Change {
    before: Vec<char>,
    cols: usize,
    cells: Vec<usize>,
}
