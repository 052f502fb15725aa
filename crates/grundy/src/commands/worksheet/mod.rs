//! `worksheet`: a sheet that leads from playing a game to proving who wins it.

mod ground;
mod html;
mod latex;
mod variant;

use grundy_core::{Budget, Error, Player, Result};
use serde_json::json;

use super::{chart, moves, prove, tree};
use crate::answer::Written;
use crate::subject::Subject;
use crate::{Answer, Command, Engine, Format, Request};
use ground::Ground;

/// A tree of more nodes does not fit across a page.
const MOST_NODES: usize = 15;

struct Sheet {
    title: String,
    is_key: bool,
    description: String,
    /// The statements of the rule file, if there is one.
    rules: Vec<String>,
    tasks: Vec<Task>,
    /// In a key: the theorem, its strategy and its proof.
    theorem: Option<Answer>,
}

struct Task {
    heading: &'static str,
    text: String,
    figure: Option<Answer>,
    room: Room,
}

/// Space for the student, in lines.
enum Room {
    Ruled(usize),
    Plain(usize),
}

pub(crate) fn answer(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    let sheet = match request.seed {
        None => Sheet::new(engine, request, budget)?,
        Some(seed) => {
            let (mut engine, subject) = variant::choose(engine, request, seed, budget)?;
            let sheet = Sheet::new(&mut engine, &Request { subject, ..request.clone() }, budget)?;
            Sheet { title: format!("{}, variant {seed}", sheet.title), ..sheet }
        }
    };
    let (html, latex) = (html::page(&sheet)?, latex::document(&sheet)?);
    let mut json = json!({ "title": sheet.title, "rules": sheet.rules.join("\n") });
    if let Some(theorem) = &sheet.theorem {
        json["theorem"] = theorem.json()?;
    }
    (json["html"], json["latex"]) = (html.as_str().into(), latex.as_str().into());
    let written = Written::new(html.clone(), &json).with(Format::Html, html);
    Ok(Answer::new(sheet.title, written.with(Format::Latex, latex)))
}

/// A request about the same game, played the same way.
fn sibling(request: &Request, command: Command, subject: &str) -> Request {
    Request { misere: request.misere, piles: request.piles, ..Request::new(command, subject) }
}

impl Sheet {
    fn new(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Self> {
        let subject = Subject::read(&request.subject, request.misere, &engine.games.catalogue)?;
        let (is_key, is_blank) = (request.answers, !request.answers);
        let Ground { title, is_impartial, charting, width, positions } =
            Ground::of(&subject, engine, request, budget)?;
        // A file's path means nothing to a student.
        let shown = |position: &str| match &subject.rules {
            Some(rules) => {
                position.replace(&grundy_calc::join_words(&[&subject.name]), &rules.name)
            }
            _ => position.to_owned(),
        };

        let types = if is_impartial {
            "N if the next player can force a win, and P if the previous player can"
        } else {
            "L if Left wins whoever starts, R if Right does, N if the next player wins, \
             and P if the previous player does"
        };
        let mut tasks = Vec::new();
        if let Some(start) = positions
            .get(positions.len() * 2 / 3)
            .filter(|_| charting.is_some())
            .or(positions.last())
        {
            let asked = sibling(request, Command::Moves, start);
            let mut text = format!(
                "Play a few games with a partner from {}, and take turns to start. \
                 Would you rather move first or second?",
                shown(start)
            );
            if is_key {
                let solved = super::solve::answer(engine, &asked, budget)?.json()?;
                let outcome = serde_json::from_value(solved["type"].clone()).map(super::meaning);
                text.extend(outcome.map(|meaning| format!(" With best play, {meaning}.")));
            }
            let figure = Some(moves::list(engine, &asked, budget)?);
            tasks.push(Task { heading: "Play", text, figure, room: Room::Ruled(2) });
        }
        if let Some(root) = fullest_small_tree(engine, request, &positions, budget)? {
            let depth = is_blank.then_some(1);
            let asked = Request { depth, is_blank, ..sibling(request, Command::Tree, root) };
            let text = format!(
                "Finish the game tree of {}. Then, from the bottom up, mark each position \
                 {types}.",
                shown(root)
            );
            let figure = Some(tree::answer(engine, &asked, budget)?);
            tasks.push(Task { heading: "Game tree", text, figure, room: Room::Plain(9) });
        }
        if let Some(charting) = charting {
            tasks.push(Task {
                heading: "Chart",
                text:
                    "Fill in the type of each position. Do not draw a new tree: look at the cells \
                   that it can move to."
                        .into(),
                figure: Some(chart::answer(engine, &Request { is_blank, ..charting }, budget)?),
                room: Room::Plain(0),
            });
        }
        let mut theorem = None;
        if is_key {
            let asked = sibling(request, Command::Prove, &request.subject);
            theorem = Some(prove::brief_answer(engine, &asked, budget)?);
            tasks.iter_mut().for_each(|task| task.room = Room::Plain(0));
        } else {
            tasks.extend(writing_tasks(is_impartial));
        }

        let listing = subject.listing();
        let rules = listing.statements().map(str::to_owned).collect();
        let mut description = listing.rules;
        if subject.is_misere() {
            let is_about_winning =
                |sentence: &&str| sentence.contains(" wins") || sentence.contains(" loses");
            description =
                description.split_inclusive('.').filter(|one| !is_about_winning(one)).collect();
            description += " This is misère play: whoever cannot move wins.";
        } else if description.is_empty() {
            description += "Two players move in turn, by these rules. Whoever cannot move loses.";
        }
        if subject.twist.is_made_impartial {
            description += " Here each player may also make the other's moves.";
        }
        if width > 1 && request.piles.is_some() {
            description += &format!(" There are {width} piles, and a move is made in one of them.");
        }
        Ok(Self { title, is_key, description, rules, tasks, theorem })
    }
}

/// Of `positions`, the one with the largest tree that fits on the page, if
/// possible one in which both players can start.
fn fullest_small_tree<'a>(
    engine: &mut Engine,
    request: &Request,
    positions: &'a [String],
    budget: &Budget,
) -> Result<Option<&'a str>> {
    let mut best = ((false, 1), None);
    for position in positions.iter().take(24) {
        let (root, _) = engine.read(position, request.misere, budget)?;
        let mut can_move = |player| {
            Ok::<_, Error>(!root.some_moves(player, 1, &mut engine.arena, budget)?.0.is_empty())
        };
        let is_contested = can_move(Player::Left)? && can_move(Player::Right)?;
        match tree::size(&root, MOST_NODES, &mut engine.analyst(budget))? {
            Some(nodes) if (is_contested, nodes) > best.0 => {
                best = ((is_contested, nodes), Some(position.as_str()))
            }
            _ => {}
        }
    }
    Ok(best.1)
}

fn writing_tasks(is_impartial: bool) -> [Task; 3] {
    let (conjecture, proof) = if is_impartial {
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
    [("Conjecture", conjecture, 3), ("Strategy", strategy, 4), ("Proof", proof, 12)].map(
        |(heading, text, lines)| Task {
            heading,
            text: text.into(),
            figure: None,
            room: Room::Ruled(lines),
        },
    )
}
