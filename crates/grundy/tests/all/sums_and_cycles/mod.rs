//! Theorems about games with cycles, words that fall into runs, and partizan piles.

mod cycles;
mod piles;
mod runs;

use std::time::Duration;

use grundy::{Engine, Limits};
use grundy_expr::term::Datum;
use grundy_rulebook::{Axes, Game, Rulebook, State};
use serde_json::{Value, json};

use crate::ask;

/// A rule file, with an engine that knows it and the interpreter, which knows no theorem.
struct Case {
    text: String,
    game: Game,
    engine: Engine,
}

impl Case {
    /// The limit is generous, as it is wall time.
    fn new(text: &str) -> Self {
        let mut engine = Engine::new();
        engine.add_rules(text).unwrap();
        engine.set_limits(Limits::default().time(Duration::from_secs(120)));
        let game = Game::new(Rulebook::parse(text, None).unwrap().into(), &[]).unwrap();
        Self { text: text.to_owned(), game, engine }
    }

    fn prove(&mut self, claim: Option<&str>, piles: Option<&str>) -> Value {
        let name = &self.game.book().name;
        ask(
            &mut self.engine,
            json!({ "command": "prove", "subject": name, "claim": claim, "piles": piles }),
        )
    }

    fn solve(&mut self, position: &str) -> Value {
        ask(&mut self.engine, json!({ "command": "solve", "subject": position }))
    }
}

fn claims(answer: &Value) -> Vec<String> {
    serde_json::from_value(answer["claims"].clone()).unwrap()
}

/// Whether `condition` holds of a start that `numbers` say.
fn holds(game: &Game, axes: &Axes, condition: &str, state: &State, numbers: &[u64]) -> bool {
    let term = game.book().condition(condition, axes).unwrap();
    game.value_about(&term, state, numbers).unwrap() == Datum::Truth(true)
}
