//! `solve --explain` for a game that has a method of its own: the way to its value.

use grundy_core::Result;
use grundy_draw::{Anchor, Color, Font, Scene};
use serde_json::{Value, json};

use crate::analysis::Analyst;
use crate::commands::wrap;
use crate::part::WorkedStep;
use crate::position::Position;

/// Of more steps than this, or more lines in one, the middle ones are left out.
const MOST_SHOWN: usize = 40;

pub(crate) struct Principles(Vec<WorkedStep>);

impl Principles {
    /// If some part has such a method. The others are given by their values.
    pub fn of(position: &Position, analyst: &mut Analyst) -> Result<Option<Self>> {
        if !position.has_values() {
            return Ok(None);
        }
        let parts = position.parts.iter().filter_map(|part| part.working());
        let mut steps: Vec<_> = parts.flatten().collect();
        if steps.is_empty() {
            return Ok(None);
        }
        if position.parts.len() > 1 {
            let values = analyst.values(&position.parts)?;
            let Analyst { arena, budget, .. } = analyst;
            let mut lines = Vec::new();
            for (part, &value) in position.parts.iter().zip(&values) {
                let name = part.text(arena, budget)?;
                lines.push(format!("{name} = {}", arena.text(value, budget)?));
            }
            if let Some(total) = arena.sum_if_cheap(&values, budget) {
                lines.push(format!("Together: {}.", arena.text(total, budget)?));
            }
            steps.push(WorkedStep {
                principle: "sum",
                rule: "The value of a sum is the sum of its parts' values.",
                position: position.text(arena, budget)?,
                pictures: Vec::new(),
                lines,
            });
        }
        Ok(Some(Self(steps)))
    }

    /// The steps that are shown, each with its rule unless that was given already.
    fn shown(&self) -> Vec<Option<(&WorkedStep, Option<String>)>> {
        let mut given = Vec::new();
        let mut with_rule = |step: &WorkedStep| {
            let is_new = !given.contains(&step.rule);
            given.push(step.rule);
            is_new.then(|| format!("The {}. {}", step.principle, step.rule))
        };
        abridged(&self.0).map(|step| step.map(|step| (step, with_rule(step)))).collect()
    }

    pub fn json(&self) -> Value {
        let step = |WorkedStep { principle, rule, position, lines, .. }: &WorkedStep| json!({ "principle": principle, "rule": rule, "position": position, "lines": lines });
        self.0.iter().map(step).collect()
    }

    pub fn text(&self) -> String {
        let mut blocks = Vec::new();
        for shown in self.shown() {
            let Some((step, rule)) = shown else {
                blocks.push(LEFT_OUT.to_owned());
                continue;
            };
            blocks.extend(rule.map(|rule| wrap(&rule, "")));
            let lines = lines_of(step).map(|line| wrap(line, "    "));
            blocks.push(lines.fold(wrap(&step.position, "  "), |all, line| all + "\n" + &line));
        }
        blocks.join("\n\n")
    }

    pub fn scene(&self, title: &str) -> Scene {
        let mut scene = Scene::new(format!("The working for {title}"));
        let font = Font::new(15.0).anchor(Anchor::Start);
        let write = |scene: &mut Scene, text: &str, font: Font, gap: f64| {
            for (index, line) in wrap(text, "").lines().enumerate() {
                scene.append_below(&Scene::of_text(line, font), if index == 0 { gap } else { 4.0 });
            }
        };
        for shown in self.shown() {
            let Some((step, rule)) = shown else {
                write(&mut scene, LEFT_OUT, font, 24.0);
                continue;
            };
            if let Some(rule) = rule {
                write(&mut scene, &rule, font.color(Color::MUTED), 34.0);
            }
            let mut row = Scene::default();
            for (index, picture) in step.pictures.iter().enumerate() {
                if index > 0 {
                    row.append_right(&Scene::of_text("=", Font::new(34.0)), 16.0);
                }
                row.append_right(&picture.scene("", true), 16.0);
            }
            match step.pictures.is_empty() {
                true => write(&mut scene, &step.position, font, 16.0),
                false => scene.append_below(&row, 16.0),
            }
            lines_of(step).for_each(|line| write(&mut scene, line, font, 6.0));
        }
        scene
    }
}

const LEFT_OUT: &str = "… and so on; --json has every step …";

fn lines_of(step: &WorkedStep) -> impl Iterator<Item = &str> {
    abridged(&step.lines).map(|line| line.map_or(LEFT_OUT, String::as_str))
}

/// With `None` in place of those that are left out.
fn abridged<T>(all: &[T]) -> impl Iterator<Item = Option<&T>> {
    let is_long = all.len() > MOST_SHOWN;
    let (head, tail) = match is_long {
        true => (&all[..MOST_SHOWN / 4], &all[all.len() - MOST_SHOWN / 4..]),
        false => (all, &all[..0]),
    };
    head.iter().map(Some).chain(is_long.then_some(None)).chain(tail.iter().map(Some))
}
