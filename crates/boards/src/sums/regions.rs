//! The parts of a board that are played independently, where the rules are the same everywhere.
//!
//! A pattern may come to fit if each of its cells that cannot be a wall may come to hold
//! the right letter. It then ties together all its cells but the walls. A region is what
//! is so tied, and it is played with walls all round. Those cannot let a pattern fit that
//! did not: one that needs a cell of the region has all its other cells in it too.

use grundy_games::Bits;
use smallvec::{SmallVec, smallvec};

use crate::derive::fates;
use crate::description::{Cell, Letters, WALL, members, sorted};
use crate::machine::{Arm, Machine, Planes, Shape};

/// A pattern as it may come to fit, with its other cells, each by the number of its step.
struct Tie<B> {
    shape: Shape<B>,
    arms: Vec<(usize, Arm<B>)>,
}

pub struct Regions<B> {
    ties: Vec<Tie<B>>,
    /// The distances between tied bits.
    steps: Vec<i32>,
}

impl<B: Bits> Regions<B> {
    pub fn new(machine: &mut Machine<B>) -> Option<Self> {
        let (fates, every) = (fates(&machine.rules), machine.rules.every_letter());
        let may_fit = |fits: Letters| {
            let letters = members(every).filter(|&letter| fates[usize::from(letter)] & fits != 0);
            letters.fold(0, |set, letter| set | 1 << letter)
        };
        let hoped = machine.rules.rewrites.iter().map(|rewrite| {
            let (top, left) = rewrite.cells.iter().find(|cell| cell.is_inside())?.offset;
            let hope = |cell: &Cell| Cell {
                offset: (cell.offset.0 - top, cell.offset.1 - left),
                fits: if cell.is_inside() { may_fit(cell.fits) } else { 1 << WALL },
                becomes: None,
            };
            Some(rewrite.cells.iter().map(hope).collect::<Vec<_>>())
        });
        let mut regions = Self { ties: Vec::new(), steps: Vec::new() };
        for cells in sorted(hoped) {
            let mut cells = cells?;
            let others = cells.iter().filter(|cell| cell.offset != (0, 0));
            let arms = others.map(|cell| machine.shapes.arm((0, 0), cell.offset));
            let arms = arms.filter(|arm| !arm.inside.is_empty());
            let arms = arms.map(|arm| (regions.step(arm.places), arm)).collect();
            cells.retain(Cell::is_inside);
            regions.ties.push(Tie { shape: machine.shapes.shape(&cells, (0, 0), None)?, arms });
        }
        Some(regions)
    }

    fn step(&mut self, places: i32) -> usize {
        self.steps.iter().position(|&step| step == places).unwrap_or_else(|| {
            self.steps.push(places);
            self.steps.len() - 1
        })
    }

    /// Appends the regions in which somebody can move.
    #[inline]
    pub fn split(&self, machine: &Machine<B>, planes: &Planes<B>, out: &mut Vec<Planes<B>>) {
        let (sight, used) = (machine.look(planes), planes[0] | planes[1] | planes[2]);
        // For each step, the cells that are tied to the one so much higher.
        let mut links: SmallVec<[B; 8]> = smallvec![B::NONE; self.steps.len()];
        let links = &mut links[..];
        for tie in &self.ties {
            let anchors = tie.shape.fits(&sight);
            for &(step, arm) in &tie.arms {
                links[step] = links[step] | anchors & arm.inside & used.rotated(-arm.places);
            }
        }
        let spots = machine.spots.iter();
        let mut seeds = spots.fold(B::NONE, |seeds, spot| seeds | spot.shape.fits(&sight));
        while !seeds.is_empty() {
            let region = grundy_games::grow(seeds.first_only(), |cells| {
                links.iter().zip(&self.steps).fold(cells, |cells, (&tied, &step)| {
                    cells | (cells & tied).rotated(step) | cells.rotated(-step) & tied
                })
            });
            seeds = seeds & !region;
            out.push(planes.map(|plane| plane & region));
        }
    }
}
