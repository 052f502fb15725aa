//! `eval`: a value, a comparison or a property of values.

use std::io::Write;

use grundy_calc::{Evaluation, Function, Host, Item, Kind, NOTATION, all_functions};
use grundy_core::{Budget, Result};
use grundy_draw::Scene;
use serde::Serialize;
use serde_json::json;

use crate::answer::{Content, write_line};
use crate::commands::solve::Principles;
use crate::position::no_misere_values;
use crate::{Answer, Engine, Format, GameValue, PositionType, Request};

/// LaTeX and the picture need the engine's values, and are made if they were asked for.
struct Evaluated {
    evaluation: Evaluation,
    value: Option<GameValue>,
    is_explained: bool,
    assignment: Option<Assignment>,
    latex: Option<String>,
    scene: Option<Scene>,
}

/// What a line `name = …` did.
#[derive(Serialize)]
struct Assignment {
    name: String,
    /// What the name stood for before, if anything.
    replaced: Option<String>,
    /// The line that compares the two sides.
    comparison: String,
}

/// The notation and the functions, each with an example.
struct Help;

pub(crate) fn answer(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    if request.misere {
        return Err(no_misere_values().with_help("leave out --misere, and write `misere(G)`"));
    }
    let (source, Engine { games, arena, variables, is_for_students, .. }) =
        (&request.subject, &mut *engine);
    if *is_for_students && source.is_empty() {
        return Ok(Answer::new("help".to_owned(), Help));
    }
    // A fault in the line is told by `evaluate`.
    let line =
        is_for_students.then(|| grundy_calc::parse(source, &|name| games.is_game(name)).ok());
    let assignment = match line.flatten().map(|line| line.kind) {
        Some(Kind::Assign(name, _)) => {
            let replaced = variables.get(&name).map(|old| old.text(arena, budget)).transpose()?;
            let right = source.split_once('=').map_or("", |(_, right)| right.trim());
            Some(Assignment { comparison: format!("{name} == {right}"), name, replaced })
        }
        _ => None,
    };
    let mut evaluation =
        grundy_calc::evaluate(source, request.explain, arena, games, variables, budget)?;
    let item = &evaluation.item;
    let value = match *item {
        Item::Value(value) => Some(GameValue::new(value, evaluation.text.clone(), arena)),
        Item::Loopy(_) | Item::Misere(_) => Some(GameValue::written(evaluation.text.clone())),
        _ => None,
    };
    let is_drawn = matches!(item, Item::Thermograph(..))
        || Format::PICTURES.iter().any(|&format| request.wants(format));
    let latex = request.wants(Format::Latex).then(|| item.latex(arena, budget)).transpose()?;
    let scene = is_drawn.then(|| item.scene(arena, budget)).transpose()?;
    let summary = if matches!(item, Item::Latex(_)) { &evaluation.shown } else { &evaluation.text };
    let (summary, notes) = (summary.clone(), evaluation.notes.clone());
    if request.explain
        && let Ok((position, _)) = engine.position(request, budget)
        && let Some(principles) = Principles::of(&position, &mut engine.analyst(budget))?
    {
        evaluation.working = principles.text().lines().chain([""]).map(str::to_owned).collect();
    }
    let evaluated =
        Evaluated { evaluation, value, is_explained: request.explain, assignment, latex, scene };
    Ok(Answer::new(summary, evaluated).with_notes(notes))
}

impl Evaluated {
    fn json(&self) -> serde_json::Value {
        let Evaluation { item, text, shown, working, .. } = &self.evaluation;
        let mut json = match item {
            Item::Truth(truth) => json!({ "result": truth }),
            _ => json!({ "result": text }),
        };
        json["is_value"] = self.value.is_some().into();
        match item {
            Item::Loopy(_) => json["kind"] = "loopy".into(),
            Item::Misere(_) => json["kind"] = "misere".into(),
            Item::Genus(_) => json["kind"] = "genus".into(),
            _ => {}
        }
        if matches!(item, Item::Thermograph(..)) {
            json["is_thermograph"] = true.into();
        }
        if let Some(assignment) = &self.assignment {
            json["assignment"] = json!(assignment);
        }
        if !self.evaluation.notes.is_empty() {
            json["notes"] = json!(self.evaluation.notes);
        }
        if shown != text {
            json["shown"] = shown.as_str().into();
        }
        if self.is_explained {
            json["working"] = json!(working);
        }
        json
    }
}

impl Content for Evaluated {
    fn formats(&self) -> Vec<Format> {
        let latex = self.latex.iter().map(|_| Format::Latex);
        let pictures = self.scene.iter().flat_map(|_| Format::PICTURES);
        [Format::Text, Format::Json].into_iter().chain(latex).chain(pictures).collect()
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match (format, &self.latex) {
            (Format::Json, _) => write_line(self.json(), out),
            (Format::Latex, Some(latex)) => write_line(latex, out),
            _ => {
                self.evaluation.working.iter().try_for_each(|line| writeln!(out, "{line}"))?;
                write_line(&self.evaluation.shown, out)
            }
        }
    }

    fn scene(&self) -> Result<Scene> {
        Ok(self.scene.clone().unwrap_or_default())
    }

    fn position_type(&self) -> Option<PositionType> {
        if let Item::Type(name) = self.evaluation.item { name.parse().ok() } else { None }
    }

    fn value(&self) -> Option<&GameValue> {
        self.value.as_ref()
    }
}

impl Content for Help {
    fn formats(&self) -> Vec<Format> {
        vec![Format::Json]
    }

    fn write(&self, _: Format, out: &mut dyn Write) -> Result<()> {
        let function = |it: &Function| json!([it.usage(), it.example.0, it.summary]);
        let functions: Vec<_> = all_functions().map(function).collect();
        write_line(json!({ "notation": NOTATION, "functions": functions }), out)
    }
}
