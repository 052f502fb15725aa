//! `solve --explain`: each position's type from its options' types, from the
//! smallest position up, as it is done on a blackboard.

use std::collections::HashMap;
use std::ops::ControlFlow;

use grundy_core::{Error, Player, Result};
use grundy_draw::{Anchor, Color, Font, Scene, beside};
use grundy_walk::{Labelling, Verdict, Walk};
use serde_json::{Value, json};

use crate::PositionType;
use crate::analysis::Analyst;
use crate::commands::badge::badge;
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

const TABLE_WITH_DRAWS: &str = "\
A player wins moving first if some option is lost for the opponent, loses if
every option is won for the opponent, and otherwise draws. So:

                             Right, moving first,
                            wins     draws    loses
  Left, moving first, wins   N       NHat       L
                     draws   NCheck  D          PHat
                     loses   R       PCheck     P";

const WHERE_PLAY_ENDS: &str =
    "That holds while play goes on. Where it ends, the rules say who has won.";

struct Entry {
    text: String,
    figure: Figure,
    position_type: PositionType,
    /// For Left and for Right to move, how a rule of the game's own has ended it.
    endings: [Option<String>; 2],
    /// Left's and Right's, as indices of entries. `None` if it is not worked out here.
    options: Option<[Vec<usize>; 2]>,
    /// The most moves that are left; in an endless game, under best play.
    height: usize,
}

pub(super) struct Working {
    entries: Vec<Entry>,
    misere: bool,
    is_whole: bool,
    is_endless: bool,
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
        self.push(position, (*depth != Some(0)).then_some(sides), height, analyst)?;
        Ok(self.entries.len() - 1)
    }
}

impl Working {
    pub fn of(position: &Position, analyst: &mut Analyst) -> Result<Self> {
        let (misere, is_endless, budget) =
            (position.misere, position.may_be_endless(), analyst.budget);
        let mut build = |depth: Option<usize>| {
            let mut working =
                Self { entries: Vec::new(), misere, is_whole: depth.is_none(), is_endless };
            let mut view = LiveParts::default();
            let root = Unfolded { position: view.shown(position.clone(), analyst)?, depth };
            let graph = &mut Unfolding { analyst, view };
            if is_endless {
                working.work_backwards(root, graph)?;
            } else {
                Walk::default().label(root, graph, &mut working, budget)?;
            }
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

    /// Where play has cycles, no position is the smallest. The shortest games come first,
    /// and what they never settle is a draw.
    fn work_backwards(&mut self, root: Unfolded, graph: &mut Unfolding<LiveParts>) -> Result<()> {
        for (Unfolded { position, depth }, moves) in graph.breadth_first(root)? {
            let (mut sides, mut height) = ([Vec::new(), Vec::new()], 0);
            for (edge, to) in moves {
                let _ = self.add(&mut sides, edge, &to);
            }
            for player in Player::BOTH.into_iter().filter(|_| self.is_whole) {
                let length = graph.analyst.length(&position, player)?;
                height = height.max(length.map_or(usize::MAX, |length| length as usize));
            }
            self.push(&position, (depth != Some(0)).then_some(sides), height, graph.analyst)?;
        }
        Ok(())
    }

    fn push(
        &mut self,
        position: &Position,
        options: Option<[Vec<usize>; 2]>,
        height: usize,
        analyst: &mut Analyst,
    ) -> Result<()> {
        self.entries.push(Entry {
            position_type: analyst.position_type(position)?,
            text: position.text(analyst.arena, analyst.budget)?,
            figure: position.figure(analyst.arena, analyst.budget)?,
            endings: [position.ending_words(Player::Left)?, position.ending_words(Player::Right)?],
            options,
            height,
        });
        Ok(())
    }

    fn has_draws(&self) -> bool {
        self.entries.iter().any(|entry| entry.position_type.has_draw())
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
        let mut clauses = Vec::from(Player::BOTH.map(|player| {
            let (letter, verdict) = (&player.to_string()[..1], entry.position_type.first(player));
            let mut types = sides[player as usize].iter().map(|option| option.position_type);
            match (types.find(|found| found.for_mover(player) == verdict), verdict) {
                _ if let Some(ending) = &entry.endings[player as usize] => {
                    match entry.endings[0] == entry.endings[1] {
                        true => ending.clone(),
                        false => format!("with {player} to move {ending}"),
                    }
                }
                (None, _) if self.misere => format!("{player} cannot move, which wins"),
                (None, _) => format!("{player} cannot move"),
                (Some(best), Verdict::Draw) => {
                    format!("{player} cannot win but draws by moving to {best}")
                }
                (Some(best), Verdict::Win) if self.has_draws() => {
                    format!("{player} wins by moving to {best}")
                }
                _ if self.has_draws() => format!("every {player} option loses"),
                (_, Verdict::Win) => format!("some {player} option is {letter} or P"),
                _ => format!("no {player} option is {letter} or P"),
            }
        }));
        clauses.dedup();
        let clauses = clauses.join(", and ");
        format!("{}{}: type {}.", clauses[..1].to_uppercase(), &clauses[1..], entry.position_type)
    }

    pub fn json(&self) -> Value {
        let brief = |side: &Vec<&Entry>| -> Value {
            side.iter()
                .map(|option| json!({ "position": option.text, "type": option.position_type }))
                .collect()
        };
        let step = |(entry, sides): (&Entry, [Vec<&Entry>; 2])| {
            json!({
                "position": entry.text,
                "type": entry.position_type,
                "left": brief(&sides[0]),
                "right": brief(&sides[1]),
                "reason": self.reason(entry, &sides),
            })
        };
        self.steps().into_iter().map(step).collect()
    }

    pub fn text(&self) -> String {
        let scope = match self.is_whole {
            true if self.is_endless => {
                "Play can return to a position, so the work goes backwards from the ends: the \
                 shortest games first. Whatever is never found to be won or lost is a draw:"
                    .to_owned()
            }
            true => {
                "From the smallest position up, with symmetric moves shown once, and without the \
                     parts in which nobody can move:"
                    .to_owned()
            }
            false => format!(
                "More than {MOST_POSITIONS} positions can arise, so only the last step is shown:"
            ),
        };
        let table = if self.has_draws() { TABLE_WITH_DRAWS } else { TABLE };
        let has_endings = self.entries.iter().flat_map(|entry| &entry.endings).any(Option::is_some);
        let mut blocks = vec![table.to_owned()];
        blocks.extend((self.misere || has_endings).then(|| WHERE_PLAY_ENDS.to_owned()));
        blocks.push(wrap(&scope, ""));
        for (entry, sides) in self.steps() {
            let types = sides.each_ref().map(|side| {
                side.iter().map(|option| option.position_type.name()).collect::<Vec<_>>().join(", ")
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
    badge(&mut scene, centre, 11.0, entry.position_type);
    scene
}
