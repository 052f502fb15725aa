//! What `solve` found, as text, as JSON and as a picture.

use std::io::Write;

use grundy_core::text::count;
use grundy_core::{Player, Result};
use grundy_draw::{Anchor, Font, Scene};
use grundy_walk::Verdict;
use serde_json::{Map, Value, json};

use super::{Solved, Start, Starts};
use crate::answer::{Content, write_line};
use crate::commands::wrap;
use crate::{Format, GameValue, Move, PositionType};

impl Content for Solved {
    fn formats(&self) -> Vec<Format> {
        [Format::Text, Format::Json].into_iter().chain(Format::PICTURES).collect()
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        if format == Format::Json {
            write_line(self.json(), out)
        } else {
            write_line(self.text(), out)
        }
    }

    fn scene(&self) -> Result<Scene> {
        let starts = &self.starts;
        if let Some(principles) = &self.principles {
            return Ok(principles.scene(&starts.text));
        }
        if let Some(working) = &self.working {
            return Ok(working.scene(&starts.text));
        }
        let mut scene = self.figure.scene(&format!("{}. {}", starts.text, starts.headline()), true);
        for (index, line) in starts.lines().iter().flat_map(|line| line.lines()).enumerate() {
            let (font, gap) =
                if index == 0 { (Font::new(18.0).bold(), 18.0) } else { (Font::new(15.0), 6.0) };
            scene.append_below(&Scene::of_text(line, font.anchor(Anchor::Start)), gap);
        }
        Ok(scene)
    }

    fn position_type(&self) -> Option<PositionType> {
        self.starts.position_type()
    }

    fn verdict(&self, player: Player) -> Option<Verdict> {
        self.starts.of(player).map(Start::verdict)
    }

    fn moves(&self, player: Player) -> &[Move] {
        self.starts.of(player).map_or(&[], |start| &start.moves)
    }

    fn value(&self) -> Option<&GameValue> {
        self.reasons.value.as_ref()
    }

    fn is_impartial(&self) -> Option<bool> {
        Some(self.starts.is_impartial)
    }
}

impl Solved {
    fn text(&self) -> String {
        let Self { starts, to_move, figure, reasons, working, principles } = self;
        let play = if starts.position.misere { ", in misère play" } else { "" };
        let turn = to_move.map(|player| format!(", {player} to move")).unwrap_or_default();
        let mut blocks = vec![format!("{}{play}{turn}", starts.text)];
        blocks.extend(figure.is_drawn().then(|| figure.lines(true).join("\n")));
        blocks.push(starts.lines().join("\n"));
        blocks.extend(reasons.table.clone());
        blocks.push(wrap(&reasons.sentences.join(" "), ""));
        blocks.extend(starts.distinct().iter().filter_map(|start| starts.line_text(start)));
        let principles = principles.as_ref().map(|principles| principles.text());
        blocks.extend(principles.or_else(|| Some(working.as_ref()?.text())));
        blocks.join("\n\n")
    }

    fn json(&self) -> Value {
        let Self { starts, to_move, reasons, working, principles, .. } = self;
        let mut json = json!({ "position": starts.text });
        if let Some(found) = starts.position_type() {
            json["type"] = found.to_string().into();
        }
        let no_moves = || json!({ "left": [], "right": [] });
        let (mut winning, mut drawing, mut lengths) = (no_moves(), no_moves(), Map::new());
        let (mut lines, mut ends) = (Value::Null, Value::Null);
        for start in &starts.each {
            let (name, verdict) = (start.player.to_string().to_lowercase(), start.verdict());
            json[format!("{name}_first_wins")] = (verdict == Verdict::Win).into();
            json[format!("{name}_first")] = json!(verdict);
            let moves = start.moves.iter().map(|one| json!({ "move": one.words, "to": one.to }));
            (if verdict == Verdict::Draw { &mut drawing } else { &mut winning })[&name] =
                moves.collect();
            if let Some(line) = &start.line {
                (lines[&name], ends[&name]) = (line.json(start.player), line.end_json());
            }
            lengths.extend(start.length.map(|length| (name, length.into())));
        }
        (json["winning_moves"], json["drawing_moves"]) = (winning, drawing);
        if let Some(length) = starts.each[0].length {
            (json["length"], json["lengths"]) = (length.into(), lengths.into());
        }
        if !lines.is_null() {
            (json["line"], json["line_end"]) = (lines, ends);
        }
        json["method"] = reasons.method.as_str().into();
        json["why"] = reasons.sentences.join(" ").into();
        let extras = [
            ("value", reasons.value.as_ref().map(|value| value.to_string().into())),
            ("to_move", to_move.map(|player| json!(player))),
            ("working", working.as_ref().map(|working| working.json())),
            ("principles", principles.as_ref().map(|principles| principles.json())),
        ];
        for (name, extra) in extras.into_iter().filter_map(|(name, extra)| Some((name, extra?))) {
            json[name] = extra;
        }
        json
    }
}

impl Start {
    fn clause(&self) -> String {
        let verb = match self.verdict() {
            Verdict::Win => "wins",
            Verdict::Draw => "draws",
            Verdict::Loss => "loses",
        };
        format!("{} {verb} moving first", self.player)
    }
}

impl Starts {
    fn headline(&self) -> String {
        match self.position_type() {
            Some(found) => format!("Type {found}: {}.", found.meaning()),
            None => format!("{}.", self.each[0].clause()),
        }
    }

    fn lines(&self) -> Vec<String> {
        let (mut lines, is_by_cell) = (vec![self.headline()], self.position.is_played_by_cell());
        for start in self.distinct() {
            let whose = match (self.is_impartial, start.verdict() == Verdict::Draw) {
                (true, false) => "Winning".to_owned(),
                (true, true) => "Drawing".to_owned(),
                (false, false) => format!("{}'s winning", start.player),
                (false, true) => format!("{}'s drawing", start.player),
            };
            let moves: Vec<_> = start.moves.iter().map(|one| self.described(one)).collect();
            match &moves[..] {
                [] => {}
                [only] => lines.push(format!("{whose} move: {only}.")),
                _ if is_by_cell => {
                    lines.push(wrap(&format!("{whose} moves: {}.", moves.join(" ")), ""))
                }
                _ => {
                    lines.push(format!("{whose} moves:"));
                    lines.extend(moves.iter().map(|one| format!("  {one}")));
                }
            }
            if let Some(length) = start.length {
                let game = match self.is_impartial {
                    true => "The game".to_owned(),
                    false => format!("If {} starts, the game", start.player),
                };
                let moves = length.map(|length| count(length as usize, "move"));
                lines.push(match (moves, start.verdict()) {
                    (None, _) => format!("{game} has no length: nobody can force a win."),
                    _ if length == Some(0) && start.verdict() == Verdict::Draw => {
                        format!("{game} is over.")
                    }
                    (Some(moves), Verdict::Draw) => {
                        format!("{game} lasts up to {moves}, if nobody errs.")
                    }
                    (Some(moves), _) => {
                        format!("{game} lasts {moves}, if the winner hurries and the loser delays.")
                    }
                });
            }
        }
        lines
    }

    fn described(&self, Move { words, to }: &Move) -> String {
        match self.position.is_played_by_cell() || words.ends_with(to) {
            true => words.clone(),
            false => format!("{words}, leaving {to}"),
        }
    }

    fn line_text(&self, start: &Start) -> Option<String> {
        let [first, second] = [start.player, start.player.opponent()].map(|one| one.to_string());
        let (heading, names) = match self.is_impartial {
            true => ("A line of best play:".to_owned(), ["First", "Second"]),
            false => (format!("A line of best play, if {first} starts:"), [&*first, &*second]),
        };
        let lines = start.line.as_ref()?.lines(names, |one| self.described(one));
        Some(format!("{heading}\n{}", lines.join("\n")))
    }

    pub(super) fn summary(&self) -> String {
        let lone = || self.each[0].verdict().to_string();
        let verdict = self.position_type().map_or_else(lone, |found| found.to_string());
        let mut fields = vec![verdict, self.text.clone()];
        for start in self.distinct() {
            let whose =
                if self.is_impartial { String::new() } else { format!("{}: ", start.player) };
            fields.extend(start.moves.iter().map(|one| format!("{whose}{one}")));
            fields.extend(
                start
                    .length
                    .flatten()
                    .map(|length| format!("{whose}{}", count(length as usize, "move"))),
            );
            fields.extend(start.line.as_ref().map(|line| {
                let words: Vec<_> = line.moves.iter().map(|one| one.words.as_str()).collect();
                format!("{whose}{}", words.join("; "))
            }));
        }
        fields.join("\t")
    }
}
