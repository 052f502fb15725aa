//! A tree as a picture: Left's moves solid, Right's dashed, and winning ones thick.

use grundy_core::{Player, Result, deeper};
use grundy_draw::{Anchor, Color, Font, Point, Scene, Style};

use super::{Node, Tree};
use crate::PositionType;
use crate::commands::badge::{badge, badge_width};

const GAP: f64 = 16.0;
const PADDING: f64 = 9.0;
const BADGE: f64 = 12.0;
const PICTURE_SCALE: f64 = 0.55;

struct Layout<'a> {
    tree: &'a Tree,
    /// For each node, its box, and the width of all that hangs from it.
    cards: Vec<Scene>,
    widths: Vec<f64>,
    /// From the top of one row to the top of the next.
    pitch: f64,
}

pub(super) fn scene(tree: &Tree) -> Result<Scene> {
    let cards: Vec<Scene> = tree.nodes.iter().map(|node| card(node, tree.is_blank)).collect();
    let mut widths: Vec<f64> = Vec::new();
    for (node, card) in tree.nodes.iter().zip(&cards) {
        let below: f64 = node.branches.iter().map(|branch| widths[branch.to]).sum();
        widths.push(below.max(card.frame().width + GAP));
    }
    let tallest = cards.iter().map(|card| card.frame().height).fold(0.0, f64::max);
    let pitch = tallest + (widths[widths.len() - 1] / 22.0).clamp(44.0, 160.0);
    let mut scene = Scene::new(format!("The game tree of {}", tree.root().text));
    Layout { tree, cards, widths, pitch }.draw(tree.nodes.len() - 1, (0.0, 0.0), &mut scene)?;
    if !tree.is_blank {
        scene.append_below(&legend(tree), 26.0);
    }
    Ok(scene)
}

impl Layout<'_> {
    /// Draws a subtree in the space that starts at `corner`, and gives its root's middle.
    fn draw(&self, index: usize, corner: Point, scene: &mut Scene) -> Result<f64> {
        let (node, card) = (&self.tree.nodes[index], &self.cards[index]);
        let below: f64 = node.branches.iter().map(|branch| self.widths[branch.to]).sum();
        let (mut left, top) =
            (corner.0 + (self.widths[index] - below) / 2.0, corner.1 + self.pitch);
        let mut ends = Vec::new();
        for branch in &node.branches {
            ends.push(deeper(|| self.draw(branch.to, (left, top), scene))?);
            left += self.widths[branch.to];
        }
        let (frame, centre) = (card.frame(), corner.0 + self.widths[index] / 2.0);
        let slack = (self.widths[index] - frame.width - GAP).max(0.0) / 2.0;
        let middle =
            ends.first().zip(ends.last()).map_or(centre, |(first, last)| (first + last) / 2.0);
        let middle = middle.clamp(centre - slack, centre + slack);
        let foot = (middle, corner.1 + frame.height);
        for (branch, end) in node.branches.iter().zip(ends) {
            let mover = (!self.tree.is_impartial).then_some(branch.player);
            let wins = self.tree.wins(branch) && !self.tree.is_blank;
            scene.arrow(&[foot, (end, top - 1.0)], edge(mover, wins));
        }
        if node.is_cut {
            scene.text((middle, foot.1 + 12.0), "…", Font::new(18.0));
        } else if node.is_repeat {
            scene.text((middle, foot.1 + 12.0), "again", Font::new(13.0).color(Color::MUTED));
        }
        scene.place(card, (middle - frame.width / 2.0, corner.1), 1.0);
        Ok(middle)
    }
}

fn edge(mover: Option<Player>, wins: bool) -> Style {
    let color = mover.map_or(if wins { Color::GREEN } else { Color::MUTED }, Color::of_player);
    let style = Style::line(color, if wins { 3.6 } else { 1.2 });
    if mover == Some(Player::Right) { style.dashed() } else { style }
}

/// The position in a box, with its type beside it.
fn card(node: &Node, is_blank: bool) -> Scene {
    let mut content = Scene::default();
    match node.figure.pile_sizes() {
        Some(sizes) => content = Scene::of_text(&sizes, Font::new(18.0).bold()),
        None if node.figure.is_drawn() => {
            content.place(&node.figure.scene("", false), (0.0, 0.0), PICTURE_SCALE)
        }
        None => content = Scene::of_text(&node.text, Font::new(15.0)),
    }
    let (inner, mut scene) = (content.frame(), Scene::default());
    let width = if is_blank { 2.0 * BADGE } else { badge_width(node.position_type, BADGE) };
    let size = (inner.width + 3.0 * PADDING + width, inner.height.max(2.0 * BADGE) + 1.4 * PADDING);
    scene.rect(
        (0.0, 0.0),
        size,
        Style::filled(Color::PAPER).outlined(Color::MUTED, 1.0).rounded(8.0),
    );
    scene.place(&content, (PADDING, (size.1 - inner.height) / 2.0), 1.0);
    let centre = (size.0 - PADDING - width / 2.0, size.1 / 2.0);
    match is_blank {
        true => scene.circle(centre, BADGE, Style::line(Color::MUTED, 1.2)),
        false => badge(&mut scene, centre, BADGE, node.position_type),
    }
    scene
}

fn legend(tree: &Tree) -> Scene {
    let font = Font::new(14.0).anchor(Anchor::Start);
    let is_shown = |&one: &PositionType| tree.nodes.iter().any(|node| node.position_type == one);
    let (mut types, mut moves) = (Scene::default(), Scene::default());
    for found in PositionType::ALL.into_iter().filter(is_shown) {
        let mut key = Scene::default();
        badge(&mut key, (0.0, 0.0), BADGE, found);
        key.text((badge_width(found, BADGE) / 2.0 + 8.0, 0.0), found.meaning(), font);
        types.append_below(&key, 6.0);
    }
    let other = if is_shown(&PositionType::D) { "another move" } else { "a losing move" };
    let kinds: &[_] = match tree.is_impartial {
        true => &[(edge(None, true), "a winning move"), (edge(None, false), other)],
        false => &[
            (edge(Some(Player::Left), false), "Left's move"),
            (edge(Some(Player::Right), false), "Right's move"),
            (Style::line(Color::INK, 3.6), "thick: a winning move"),
        ],
    };
    for &(style, words) in kinds {
        let mut key = Scene::default();
        key.arrow(&[(0.0, 0.0), (40.0, 0.0)], style);
        key.text((48.0, 0.0), words, font);
        moves.append_below(&key, 12.0);
    }
    if tree.nodes.iter().any(|node| node.is_repeat) {
        moves.append_below(&Scene::of_text("again: its moves are shown elsewhere", font), 12.0);
    }
    types.append_right(&moves, 28.0);
    types
}
