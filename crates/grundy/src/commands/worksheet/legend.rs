//! Whose pieces and moves are which, in a game where the players differ.

use grundy_core::Player;
use grundy_draw::{Anchor, Color, Font, Grid, Picture, Scene, Square, Style};

use crate::position::Position;

const FONT: Font = Font::new(16.0).anchor(Anchor::Start);

/// `draw` gives each player's mark, and `noun` says what it is.
fn of_players(noun: &str, draw: impl Fn(Player) -> Option<Scene>) -> Scene {
    let mut scene = Scene::default();
    for player in Player::BOTH {
        let Some(mut key) = draw(player) else { continue };
        key.append_right(&Scene::of_text(&format!("{player}'s {noun}"), FONT), 8.0);
        scene.append_right(&key, 28.0);
    }
    scene
}

fn stroke(player: Player, width: f64) -> Style {
    let style = Style::line(Color::of_player(player), width);
    if player == Player::Right { style.dashed() } else { style }
}

pub(super) fn of_moves() -> Scene {
    of_players("move", |player| {
        let mut key = Scene::default();
        key.arrow(&[(0.0, 0.0), (40.0, 0.0)], stroke(player, 1.2));
        Some(key)
    })
}

/// It is empty if the players have no pieces. `positions` show what the pieces look like.
pub(super) fn of_pieces(positions: &[Position]) -> Scene {
    let (mut squares, mut has_edges) = (Vec::new(), false);
    for picture in positions.iter().filter_map(|it| it.parts.first()?.picture(&[])) {
        match picture {
            Picture::Grid(grid) | Picture::Hex(grid) => squares.extend(grid.squares),
            Picture::Graph(graph) if graph.ground.is_some() => has_edges = true,
            Picture::Graph(graph) => squares.extend(graph.vertices.iter().map(|it| it.square)),
            Picture::Piles(_) | Picture::Text(_) => {}
        }
    }
    if has_edges {
        return of_players("edge", |player| {
            let mut key = Scene::default();
            key.line(&[(0.0, 0.0), (40.0, 0.0)], stroke(player, 4.0));
            Some(key)
        });
    }
    // An empty board shows no stone, but one player's tells what the other's is like.
    let has_stones = squares.iter().any(|it| matches!(it, Square::Stone(_)));
    of_players("piece", |player| {
        let is_own = |it: &&Square| matches!(it, Square::Piece(_, Some(owner)) if *owner == player);
        let square = squares.iter().find(is_own).copied();
        let square = square.or(has_stones.then_some(Square::Stone(player)))?;
        Some(Picture::Grid(Grid { cols: 1, squares: vec![square] }).scene("", false))
    })
}
