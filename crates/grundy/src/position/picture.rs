//! A position as pictures: one for each run of piles, and one for each other part.

use grundy_core::{Budget, Result};
use grundy_draw::{Font, Picture, Scene, beside};
use grundy_values::Arena;
use num_traits::ToPrimitive;
use serde::Serialize;

use super::text::group_text;
use super::{Position, groups, is_pile, numbers_of};
use crate::part::Part;

/// Larger piles, or more of them, are written and not drawn.
const MOST_CHIPS: usize = 60;
const MOST_PILES: usize = 12;
/// So is a sum of more terms.
const MOST_TERMS: usize = 16;

/// The pictures of a sum.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Figure(Vec<Term>);

#[derive(Clone, Debug, Serialize)]
struct Term {
    picture: Picture,
    /// Whether the players exchange the roles that the picture shows.
    negated: bool,
    /// The index of the first part that it shows, and how many it shows.
    first_part: usize,
    parts: usize,
}

impl Position {
    pub fn figure(&self, arena: &mut Arena, budget: &Budget) -> Result<Figure> {
        if self.parts.is_empty() || groups(&self.parts).count() > MOST_TERMS {
            let picture = Picture::Text(self.text(arena, budget)?);
            let parts = self.parts.len();
            return Ok(Figure(vec![Term { picture, negated: false, first_part: 0, parts }]));
        }
        let (mut terms, mut first_part) = (Vec::new(), 0);
        for group in groups(&self.parts) {
            let (picture, negated) = match picture_of(group) {
                None | Some(Picture::Text(_)) => {
                    (Picture::Text(group_text(group, arena, budget)?), false)
                }
                Some(drawn) => (drawn, group[0].is_negated()),
            };
            terms.push(Term { picture, negated, first_part, parts: group.len() });
            first_part += group.len();
        }
        Ok(Figure(terms))
    }
}

fn picture_of(group: &[Part]) -> Option<Picture> {
    if !is_pile(&group[0]) {
        return group[0].picture(&[]);
    }
    let sizes = numbers_of(group).into_iter().map(ToPrimitive::to_usize);
    let sizes = sizes.map(|size| size.filter(|&size| size <= MOST_CHIPS));
    sizes.collect::<Option<Vec<_>>>().filter(|sizes| sizes.len() <= MOST_PILES).map(Picture::Piles)
}

impl From<Picture> for Figure {
    fn from(picture: Picture) -> Self {
        Self(vec![Term { picture, negated: false, first_part: 0, parts: 1 }])
    }
}

impl Figure {
    /// Whether it shows more than the position's text does.
    pub fn is_drawn(&self) -> bool {
        self.0.iter().any(|term| !matches!(term.picture, Picture::Text(_)))
    }

    /// `3, 4, 5`, if it shows only piles of one game.
    pub fn pile_sizes(&self) -> Option<String> {
        let [Term { picture: Picture::Piles(sizes), negated: false, .. }] = &self.0[..] else {
            return None;
        };
        Some(sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(", "))
    }

    /// Each picture with the sign before it.
    fn signed(&self) -> impl Iterator<Item = (Option<&'static str>, &Picture)> {
        self.0.iter().enumerate().map(|(index, term)| {
            (if term.negated { Some("−") } else { (index > 0).then_some("+") }, &term.picture)
        })
    }

    pub fn lines(&self, labelled: bool) -> Vec<String> {
        let mut blocks = Vec::new();
        for (sign, picture) in self.signed() {
            blocks.extend(sign.map(|sign| vec![sign.to_owned()]));
            blocks.push(picture.lines(labelled));
        }
        beside(&blocks, if labelled { 2 } else { 1 })
    }

    pub fn scene(&self, title: &str, labelled: bool) -> Scene {
        let mut scene = Scene::new(title);
        for (sign, picture) in self.signed() {
            if let Some(sign) = sign {
                scene.append_right(&Scene::of_text(sign, Font::new(30.0)), 10.0);
            }
            scene.append_right(&picture.scene("", labelled), 10.0);
        }
        scene
    }
}
