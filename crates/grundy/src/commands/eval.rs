//! `eval`: a value, a comparison or a property of values.

use std::io::Write;

use grundy_calc::{Evaluation, Item};
use grundy_core::{Budget, Result};
use grundy_draw::Scene;
use serde_json::json;

use crate::answer::{Content, write_line};
use crate::position::no_misere_values;
use crate::{Answer, Engine, Format, GameValue, PositionType, Request};

/// LaTeX and the picture need the engine's values, and are made if they were asked for.
struct Evaluated {
    evaluation: Evaluation,
    value: Option<GameValue>,
    is_explained: bool,
    latex: Option<String>,
    scene: Option<Scene>,
}

pub(crate) fn answer(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    if request.misere {
        return Err(no_misere_values());
    }
    let Engine { games, arena, variables, .. } = engine;
    let evaluation =
        grundy_calc::evaluate(&request.subject, request.explain, arena, games, variables, budget)?;
    let item = &evaluation.item;
    let value = match *item {
        Item::Value(value) => Some(GameValue::new(value, evaluation.text.clone(), arena)),
        _ => None,
    };
    let is_drawn = matches!(item, Item::Thermograph(..))
        || Format::PICTURES.iter().any(|&format| request.wants(format));
    let latex = request.wants(Format::Latex).then(|| item.latex(arena, budget)).transpose()?;
    let scene = is_drawn.then(|| item.scene(arena, budget)).transpose()?;
    let summary = if matches!(item, Item::Latex(_)) { &evaluation.shown } else { &evaluation.text };
    let (summary, notes) = (summary.clone(), evaluation.notes.clone());
    let evaluated = Evaluated { evaluation, value, is_explained: request.explain, latex, scene };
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
        if let Item::Type(outcome) = self.evaluation.item { Some(outcome.into()) } else { None }
    }

    fn value(&self) -> Option<&GameValue> {
        self.value.as_ref()
    }
}
