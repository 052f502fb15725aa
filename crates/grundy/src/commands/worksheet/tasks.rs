//! What a worksheet asks the student to do, and in a key, the answers.

use grundy_core::{Budget, Player, Result};
use grundy_document::{Block, Document, Text};
use grundy_draw::Scene;

use super::ground::Ground;
use super::{legend, sibling};
use crate::answer::Content;
use crate::commands::chart::Chart;
use crate::commands::tree;
use crate::position::Position;
use crate::{Command, Engine, Request};

/// A tree of more nodes does not fit across a page.
const MOST_NODES: usize = 15;
/// So many of the smallest positions are tried as the tree's root.
const MOST_ROOTS: usize = 24;
const MOST_IN_A_ROW: usize = 24;

pub(super) struct Task {
    heading: &'static str,
    text: String,
    figure: Option<Scene>,
    /// Space for the student.
    room: Option<Block>,
    starts_page: bool,
}

impl Task {
    fn new(
        heading: &'static str,
        text: String,
        figure: Option<Scene>,
        room: Option<Block>,
    ) -> Self {
        Self { heading, text, figure, room, starts_page: false }
    }

    pub fn add_to(&self, document: &mut Document, number: usize) {
        let mut body = Document::default();
        body.add(Block::Paragraph { lead: None, text: Text::plain(&self.text) });
        body.blocks.extend(self.figure.clone().map(|scene| Block::Figure { scene }));
        document.blocks.extend(self.starts_page.then_some(Block::PageBreak));
        let heading = Text::plain(format!("{number}. {}", self.heading));
        document.add(Block::Section { heading, body }).blocks.extend(self.room.clone());
    }
}

/// A sheet is two pages: one for playing, and one for the pattern and its proof.
pub(super) fn all(
    ground: &Ground,
    engine: &mut Engine,
    request: &Request,
    budget: &Budget,
) -> Result<Vec<Task>> {
    let Ground { start, positions, small_starts, chart, is_impartial, .. } = ground;
    let mut tasks = Vec::new();
    if let Some(start) = start {
        let seen =
            [&followers(std::slice::from_ref(start), engine, budget)?, &positions[..]].concat();
        let legend = (!is_impartial).then(|| legend::of_pieces(&seen));
        tasks.push(play(start, legend, engine, request, budget)?);
    }
    let mut root =
        fullest_small_tree(&positions[..MOST_ROOTS.min(positions.len())], engine, budget)?;
    for starts in [positions, small_starts] {
        if root.is_none() {
            root = fullest_small_tree(&followers(starts, engine, budget)?, engine, budget)?;
        }
    }
    if let Some(root) = root {
        tasks.push(game_tree(&root, *is_impartial, engine, request, budget)?);
    }
    // A chart of one row fits below the tree.
    let is_short = |chart: &&Chart| chart.names.len() == 1 && chart.cells.side <= MOST_IN_A_ROW;
    let first_page = tasks.len() + chart.iter().filter(is_short).count();
    if let Some(chart) = chart {
        let text = "Fill in the type of each position. Do not draw a new tree: look at the cells \
                    that it can move to.";
        tasks.push(Task::new("Chart", text.into(), Some(chart.scene()?), None));
    }
    if request.answers {
        tasks.iter_mut().for_each(|task| task.room = None);
    } else {
        tasks.extend(writing(*is_impartial, start.as_ref().is_some_and(Position::may_draw)));
        // With no tree to draw, the first page has room for more.
        tasks[first_page.max(2)].starts_page = true;
    }
    Ok(tasks)
}

fn play(
    start: &Position,
    legend: Option<Scene>,
    engine: &mut Engine,
    request: &Request,
    budget: &Budget,
) -> Result<Task> {
    let (words, figure) =
        (start.words(&mut engine.arena, budget)?, start.figure(&mut engine.arena, budget)?);
    let has_numbers = start.parts.iter().all(|part| !part.fields().is_empty());
    let name = if has_numbers || !figure.is_drawn() { &words } else { "this position" };
    let mut text = format!(
        "Play a few games with a partner from {name}, and take turns to start. \
         Would you rather move first or second?"
    );
    if request.answers {
        let found = engine.analyst(budget).position_type(start)?;
        text += &format!(" With best play, {}.", found.meaning());
    }
    let is_worth_drawing = figure.is_drawn() && figure.pile_sizes().is_none_or(|it| it != "0");
    let mut scene = is_worth_drawing.then(|| figure.scene(&words, true));
    if let Some((scene, legend)) = scene.as_mut().zip(legend) {
        scene.append_right(&legend, 40.0);
    }
    Ok(Task::new("Play", text, scene, Some(Block::Room { lines: 1, is_ruled: true })))
}

fn game_tree(
    root: &Position,
    is_impartial: bool,
    engine: &mut Engine,
    request: &Request,
    budget: &Budget,
) -> Result<Task> {
    let types = match (is_impartial, root.may_draw()) {
        (true, false) => "N if the next player can force a win, and P if the previous player can",
        (true, true) => {
            "N if the next player can force a win, P if the previous player can, and D if \
             neither can"
        }
        (false, false) => {
            "L if Left wins whoever starts, R if Right does, N if the next player wins, \
             and P if the previous player does"
        }
        (false, true) => {
            "L if Left wins whoever starts, R if Right does, N if the next player wins, \
             P if the previous player does, and D if it is a draw whoever starts. If just one \
             start is a draw, write NHat if Left wins moving first, NCheck if Right does, PHat \
             if Left wins moving second, and PCheck if Right does"
        }
    };
    let again = match root.may_be_endless() {
        true => " Where a position comes up again, do not repeat its moves.",
        false => "",
    };
    let (name, is_blank) = (root.text(&mut engine.arena, budget)?, !request.answers);
    let asked = Request {
        depth: is_blank.then_some(1),
        is_blank,
        ..sibling(request, Command::Tree, &name)
    };
    let mut scene = tree::for_students(engine, &asked, budget)?.scene()?;
    if is_blank && !is_impartial {
        scene.append_right(&legend::of_moves(), 40.0);
    }
    let text = format!(
        "Finish this game tree.{again} Then, from the bottom up, mark each position {types}."
    );
    Ok(Task::new("Game tree", text, Some(scene), Some(Block::Room { lines: 4, is_ruled: false })))
}

/// Some positions that the smallest of `positions` lead to. One game may skip all small trees.
fn followers(
    positions: &[Position],
    engine: &mut Engine,
    budget: &Budget,
) -> Result<Vec<Position>> {
    let mut found: Vec<Position> = positions.iter().take(3).cloned().collect();
    for at in 0..MOST_ROOTS {
        let Some(from) = found.get(at).cloned() else { break };
        for player in Player::BOTH {
            for made in from.some_moves(player, 4, &mut engine.arena, budget)?.0 {
                found.extend((!found.contains(&made.to)).then_some(made.to));
            }
        }
    }
    Ok(found)
}

/// Of `positions`, the one with the largest tree that fits on the page, if
/// possible one in which both players can start.
fn fullest_small_tree(
    positions: &[Position],
    engine: &mut Engine,
    budget: &Budget,
) -> Result<Option<Position>> {
    let mut best = ((false, 1), None);
    for root in positions {
        let mut can_move = |player| root.can_move(player, &mut engine.arena, budget);
        let is_contested = can_move(Player::Left)? && can_move(Player::Right)?;
        match tree::size(root, MOST_NODES, &mut engine.analyst(budget))? {
            Some(nodes) if (is_contested, nodes) > best.0 => {
                best = ((is_contested, nodes), Some(root))
            }
            _ => {}
        }
    }
    Ok(best.1.cloned())
}

fn writing(is_impartial: bool, may_draw: bool) -> [Task; 3] {
    let (conjecture, proof) = if may_draw {
        (
            "What is the pattern? Say which positions are won, and by whom, and which are drawn.",
            "Prove your conjecture. For a win, show that your strategy ends the game, whatever the \
             opponent does. For a draw, show how each player keeps the other from winning.",
        )
    } else if is_impartial {
        (
            "What is the pattern? Finish the sentence: a position is a P-position if and only if …",
            "Prove your conjecture for every size. Start from the positions with no move. Show \
             that every move from a P-position leads to an N-position, that from every other \
             position your strategy wins, and that play must end.",
        )
    } else {
        (
            "What is the pattern? For each type in your chart, say which positions have it.",
            "Prove your conjecture for every size. Show that the winner always has the move that \
             your strategy asks for, whatever the opponent does, and that play must end.",
        )
    };
    let strategy = "Tell a friend how to win: which move should they make, in each case?";
    [("Conjecture", conjecture, 2), ("Strategy", strategy, 2), ("Proof", proof, 6)].map(
        |(heading, text, lines)| {
            Task::new(heading, text.into(), None, Some(Block::Room { lines, is_ruled: true }))
        },
    )
}
