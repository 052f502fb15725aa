//! `solve --explain`: each position's type from its options' types, from the
//! smallest position up, as it is done on a blackboard.

use std::collections::HashMap;
use std::ops::ControlFlow;

use grundy_core::{Error, Outcome, Player, Result};
use grundy_draw::{Anchor, Color, Font, Scene, Style, beside};
use grundy_walk::{Labelling, Walk};
use serde_json::{Value, json};

use crate::analysis::Analyst;
use crate::commands::{WIDTH, wrap};
use crate::part::Part;
use crate::position::{Figure, Position, PositionMove, Unfolded, Unfolding, View};

/// With more positions than this, only the last step is shown.
const MOST_POSITIONS: usize = 150;
const MOST_MOVES: usize = 200;

const TABLE: &str = "\
Left wins moving first exactly when some Left option is L or P, and Right when
some Right option is R or P. So:

                               some Right option   no Right option
                                   is R or P          is R or P
  some Left option is L or P           N                  L
  no Left option is L or P             R                  P";

struct Entry {
    text: String,
    figure: Figure,
    outcome: Outcome,
    /// Left's and Right's, as indices of entries. `None` if it is not worked out here.
    options: Option<[Vec<usize>; 2]>,
    /// The most moves that are left.
    height: usize,
}

pub(super) struct Working {
    entries: Vec<Entry>,
    misere: bool,
    is_whole: bool,
}

/// Each position once, without the parts in which nobody can move.
#[derive(Default)]
struct LiveParts {
    /// By its parts in any order, the position as it was first met.
    shown: HashMap<Vec<Part>, Position>,
    unfolded: usize,
}

impl View for LiveParts {
    fn moves(
        &mut self,
        position: &Position,
        _: usize,
        analyst: &mut Analyst,
    ) -> Result<Vec<(Player, PositionMove)>> {
        self.unfolded += 1;
        if self.unfolded > MOST_POSITIONS {
            return Err(Error::unsettled("too many positions"));
        }
        let mut moves = Vec::new();
        for player in Player::BOTH {
            let own = position.distinct_moves(player, MOST_MOVES, analyst.arena, analyst.budget)?;
            moves.extend(own.into_iter().map(|made| (player, made)));
        }
        Ok(moves)
    }

    fn shown(&mut self, position: Position, analyst: &mut Analyst) -> Result<Position> {
        let mut live = position.with_parts(Vec::new());
        for part in &position.parts {
            let alone = position.with_parts(vec![part.clone()]);
            if part.endings().is_some() || alone.has_moves(analyst.arena, analyst.budget)? {
                live.parts.push(part.clone());
            }
        }
        let shown = self.shown.entry(live.unordered()).or_insert_with(|| match live.parts[..] {
            [] => position.with_parts(position.parts.iter().take(1).cloned().collect()),
            _ => live,
        });
        Ok(shown.clone())
    }
}

/// A position's label is its place among the entries.
impl Labelling<Unfolding<'_, '_, LiveParts>> for Working {
    type Label = usize;
    type Tally = [Vec<usize>; 2];

    fn add(
        &mut self,
        sides: &mut Self::Tally,
        (player, _): (Player, String),
        to: &usize,
    ) -> ControlFlow<()> {
        if !sides[player as usize].contains(to) {
            sides[player as usize].push(*to);
        }
        ControlFlow::Continue(())
    }

    fn label(
        &mut self,
        Unfolding { analyst, .. }: &mut Unfolding<LiveParts>,
        Unfolded { position, depth }: &Unfolded,
        sides: Self::Tally,
    ) -> Result<usize> {
        let height =
            sides.iter().flatten().map(|&at| self.entries[at].height + 1).max().unwrap_or(0);
        let (options, outcome) = ((*depth != Some(0)).then_some(sides), analyst.outcome(position)?);
        let text = position.text(analyst.arena, analyst.budget)?;
        let figure = position.figure(analyst.arena, analyst.budget)?;
        self.entries.push(Entry { text, figure, outcome, options, height });
        Ok(self.entries.len() - 1)
    }
}

impl Working {
    pub fn of(position: &Position, analyst: &mut Analyst) -> Result<Self> {
        let (misere, budget) = (position.misere, analyst.budget);
        let mut build = |depth: Option<usize>| {
            let mut working = Self { entries: Vec::new(), misere, is_whole: depth.is_none() };
            let mut view = LiveParts::default();
            let root = Unfolded { position: view.shown(position.clone(), analyst)?, depth };
            Walk::default().label(root, &mut Unfolding { analyst, view }, &mut working, budget)?;
            Ok::<_, Error>(working)
        };
        build(None)
            .or_else(|error| if error.is_limit() { build(Some(1)) } else { Err(error) })
            .map_err(|error| {
                if error.is_limit() {
                    error.with_help("leave out --explain to learn who wins")
                } else {
                    error
                }
            })
    }

    /// The entries that are worked out, each after its options.
    fn steps(&self) -> Vec<(&Entry, [Vec<&Entry>; 2])> {
        let with_options = self.entries.iter().filter_map(|entry| {
            let sides = entry.options.as_ref()?;
            Some((
                entry,
                sides.each_ref().map(|side| side.iter().map(|&at| &self.entries[at]).collect()),
            ))
        });
        let mut steps: Vec<_> = with_options.collect();
        steps.sort_by_key(|(entry, _)| entry.height);
        steps
    }

    /// The cell of the table that decides `entry`.
    fn reason(&self, entry: &Entry, sides: &[Vec<&Entry>; 2]) -> String {
        let clauses = Player::BOTH.map(|player| {
            let letter = &player.to_string()[..1];
            match (sides[player as usize].is_empty(), entry.outcome.first_wins(player)) {
                (true, true) if self.misere => format!("{player} cannot move, which wins"),
                (true, true) => format!("{player} has won"),
                (true, false) => format!("{player} cannot move"),
                (false, true) => format!("some {player} option is {letter} or P"),
                (false, false) => format!("no {player} option is {letter} or P"),
            }
        });
        let [left, right] = clauses;
        format!("{}{}, and {right}: type {}.", left[..1].to_uppercase(), &left[1..], entry.outcome)
    }

    pub fn json(&self) -> Value {
        let brief = |side: &Vec<&Entry>| -> Value {
            side.iter()
                .map(|option| json!({ "position": option.text, "type": option.outcome }))
                .collect()
        };
        let step = |(entry, sides): (&Entry, [Vec<&Entry>; 2])| {
            json!({
                "position": entry.text,
                "type": entry.outcome,
                "left": brief(&sides[0]),
                "right": brief(&sides[1]),
                "reason": self.reason(entry, &sides),
            })
        };
        self.steps().into_iter().map(step).collect()
    }

    pub fn text(&self) -> String {
        let scope = match self.is_whole {
            true => {
                "From the smallest position up, with symmetric moves shown once, and without the \
                     parts in which nobody can move:"
                    .to_owned()
            }
            false => format!(
                "More than {MOST_POSITIONS} positions can arise, so only the last step is shown:"
            ),
        };
        let mut blocks = vec![TABLE.to_owned(), wrap(&scope, "")];
        for (entry, sides) in self.steps() {
            let types = sides.each_ref().map(|side| {
                side.iter().map(|option| option.outcome.letter()).collect::<Vec<_>>().join(", ")
            });
            let mut lines = vec![entry.text.clone()];
            lines.extend(
                drawn(entry, &sides).iter().map(|line| format!("  {line}").trim_end().to_owned()),
            );
            lines.push(format!("  = {{{} | {}}}", types[0], types[1]));
            lines.push(wrap(&self.reason(entry, &sides), "  "));
            blocks.push(lines.join("\n"));
        }
        blocks.join("\n\n")
    }

    pub fn scene(&self, title: &str) -> Scene {
        let mut scene = Scene::new(format!("The working for {title}"));
        let sign = |text| Scene::of_text(text, Font::new(34.0));
        for (entry, sides) in self.steps() {
            let mut row = typed_scene(entry);
            for (opening, side) in ["= {", "|"].into_iter().zip(&sides) {
                row.append_right(&sign(opening), 12.0);
                for (index, option) in side.iter().enumerate() {
                    if index > 0 {
                        row.append_right(&sign(","), 8.0);
                    }
                    row.append_right(&typed_scene(option), 12.0);
                }
            }
            row.append_right(&sign("}"), 12.0);
            scene.append_below(&row, 34.0);
            let font = Font::new(15.0).anchor(Anchor::Start).color(Color::MUTED);
            scene.append_below(&Scene::of_text(&self.reason(entry, &sides), font), 8.0);
        }
        scene
    }
}

/// `picture = { pictures | pictures }`, continued below where it is too wide.
fn drawn(entry: &Entry, sides: &[Vec<&Entry>; 2]) -> Vec<String> {
    let sign = |text: &str| vec![text.to_owned()];
    let mut blocks = vec![entry.figure.lines(false)];
    for (opening, side) in ["= {", "|"].into_iter().zip(sides) {
        blocks.push(sign(opening));
        for (index, option) in side.iter().enumerate() {
            blocks.extend((index > 0).then(|| sign(",")));
            blocks.push(option.figure.lines(false));
        }
    }
    blocks.push(sign("}"));
    let (mut lines, mut start) = (Vec::new(), 0);
    let fits = |blocks: &[Vec<String>]| {
        beside(blocks, 1).iter().all(|line| line.chars().count() < WIDTH - 4)
    };
    for end in 1..=blocks.len() {
        if end == blocks.len()
            || blocks[end - 1] == [","] && !fits(&blocks[start..(end + 2).min(blocks.len())])
        {
            lines.extend((start > 0).then(String::new));
            lines.extend(beside(&blocks[start..end], 1));
            start = end;
        }
    }
    lines
}

/// A small picture with its type beneath.
fn typed_scene(entry: &Entry) -> Scene {
    let (mut scene, picture) = (Scene::default(), entry.figure.scene("", false));
    scene.place(&picture, (0.0, 0.0), 0.6);
    let frame = scene.frame();
    let centre = (frame.width / 2.0, frame.height + 17.0);
    let (ground, ink) = Color::of_outcome(entry.outcome);
    scene.circle(centre, 11.0, Style::filled(ground).outlined(Color::INK, 1.2));
    scene.text(centre, entry.outcome.letter(), Font::new(13.0).bold().color(ink));
    scene
}
