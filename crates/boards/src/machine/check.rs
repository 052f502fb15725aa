//! A condition, on bit planes.

use grundy_core::Result;
use grundy_games::Bits;

use super::rewrite::anchor;
use super::{Machine, Planes, Shape, ShapeMaker, Sight};
use crate::description::{Cell, Condition, Place};

pub enum Check<B> {
    Stuck,
    /// The shapes of one group cover the same cells, and so count once.
    Count {
        groups: Vec<Vec<Shape<B>>>,
        least: u32,
        most: u32,
    },
    Not(Box<Self>),
    /// All of them hold, or else any.
    Joined {
        parts: Vec<Self>,
        needs_all: bool,
    },
    Other(usize),
}

impl<B: Bits> Check<B> {
    pub fn new(condition: &Condition, maker: &mut ShapeMaker<B>) -> Option<Self> {
        Some(match condition {
            Condition::Stuck => Self::Stuck,
            &Condition::Count { ref patterns, least, most } => {
                Self::Count { groups: groups(patterns, maker)?, least, most }
            }
            &Condition::Holds(cell) => {
                let shape = maker.shape(&[cell], cell.offset, Some(&[(0, 0)]))?;
                Self::Count { groups: vec![vec![shape]], least: 1, most: 1 }
            }
            Condition::Not(inner) => Self::Not(Box::new(Self::new(inner, maker)?)),
            Condition::All(parts) | Condition::Any(parts) => Self::Joined {
                parts: parts.iter().map(|part| Self::new(part, maker)).collect::<Option<_>>()?,
                needs_all: matches!(condition, Condition::All(_)),
            },
            &Condition::Other(number) => Self::Other(number),
        })
    }

    pub fn holds(
        &self,
        machine: &Machine<B>,
        planes: &Planes<B>,
        sight: &Sight<B>,
        is_stuck: bool,
    ) -> Result<bool> {
        Ok(match self {
            Self::Stuck => is_stuck,
            Self::Count { groups, least, most } => {
                let fits = |group: &Vec<Shape<B>>| {
                    group.iter().fold(B::NONE, |anchors, shape| anchors | shape.fits(sight)).count()
                };
                (*least..=*most).contains(&groups.iter().map(fits).sum())
            }
            Self::Not(inner) => !inner.holds(machine, planes, sight, is_stuck)?,
            &Self::Joined { ref parts, needs_all } => {
                for part in parts {
                    if part.holds(machine, planes, sight, is_stuck)? != needs_all {
                        return Ok(!needs_all);
                    }
                }
                needs_all
            }
            &Self::Other(number) => {
                machine.rules.source.holds(number, &machine.write(planes), is_stuck)?
            }
        })
    }
}

fn groups<B: Bits>(
    patterns: &[Vec<Cell>],
    maker: &mut ShapeMaker<B>,
) -> Option<Vec<Vec<Shape<B>>>> {
    let mut groups: Vec<(Vec<Place>, Vec<Shape<B>>)> = Vec::new();
    for cells in patterns {
        let (top, left) = anchor(cells)?;
        let cover: Vec<_> =
            cells.iter().map(|it| (it.offset.0 - top, it.offset.1 - left)).collect();
        let shape = maker.shape(cells, (top, left), None)?;
        match groups.iter_mut().find(|group| group.0 == cover) {
            Some(group) => group.1.push(shape),
            None => groups.push((cover, vec![shape])),
        }
    }
    Some(groups.into_iter().map(|group| group.1).collect())
}
