//! Theorems about lists and words of every length, and `solve` by them.

use std::sync::Arc;
use std::time::Duration;

use grundy::{Engine, Limits};
use grundy_core::Player;
use grundy_rulebook::{Axes, Game, Rulebook, State};
use serde_json::{Value, json};

use crate::ask;
use crate::ladder::notes;

const PROBLEMS: [&str; 2] = [include_str!("../problems.txt"), include_str!("../list_problems.txt")];
const NIM: &str = "game g\nposition {piles}\nmove {a, ...} -> {k, ...} for k in 0..a - 1";

struct Problem {
    text: String,
    game: Game,
    engine: Engine,
}

impl Problem {
    fn new(text: &str) -> Self {
        let (book, mut engine) = (Arc::new(Rulebook::parse(text, None).unwrap()), Engine::new());
        engine.add_rules(text).unwrap();
        // The limit is generous, as it is wall time; the benchmark shows the speed.
        engine.set_limits(Limits::default().time(Duration::from_secs(120)));
        Self { text: text.to_owned(), game: Game::new(book, &[]).unwrap(), engine }
    }

    fn prove(&mut self, mut request: Value) -> Value {
        (request["command"], request["subject"]) =
            ("prove".into(), self.game.book().name.clone().into());
        ask(&mut self.engine, request)
    }

    fn position(&self, members: &[String]) -> String {
        match self.game.book().board() {
            Some(_) => format!("{}(\"{}\")", self.game.book().name, members.concat()),
            None => format!("{}([{}])", self.game.book().name, members.join(", ")),
        }
    }

    /// `None` if it is not legal.
    fn state(&self, members: &[String]) -> Option<State> {
        let is_word = self.game.book().board().is_some();
        let text = if is_word { members.concat() } else { format!("[{}]", members.join(", ")) };
        let argument = grundy_expr::Argument { is_quoted: is_word, ..text.as_str().into() };
        self.game.read(&[&argument]).ok()?.pop()
    }

    fn random_members(
        &self,
        length: usize,
        largest: u128,
        random: &mut fastrand::Rng,
    ) -> Vec<String> {
        let member = |_| match self.game.book().board() {
            Some(board) => board.alphabet.letters()[random.usize(..2)].to_string(),
            None => random.u128(1..=largest).to_string(),
        };
        (0..length).map(member).collect()
    }

    /// That `claim` is true of a position of this type.
    fn assert_agrees(&self, claim: &str, state: &State, actual: &str) {
        let (claimed, condition) = claim.split_once(" iff ").unwrap();
        let no_axes = Axes { names: Vec::new(), width: 0, counts_words: false };
        let condition = self.game.book().condition(condition, &no_axes).unwrap();
        let holds = self.game.at(state, |at| at.holds(&condition)).unwrap();
        assert_eq!(holds, claimed == actual, "{claim} at {state:?} in\n{}", self.text);
    }

    fn assert_holds(&mut self) {
        let (found, text) = (self.prove(json!({})), self.text.clone());
        assert_eq!(found["status"], "proved", "{text}\n{found}");
        let own: Vec<String> = serde_json::from_value(found["claims"].clone()).unwrap();
        let claims: Vec<&str> =
            own.iter().map(String::as_str).chain(notes(&text, "true")).collect();
        for claim in notes(&text, "true") {
            assert_eq!(
                self.prove(json!({ "claim": claim }))["status"],
                "proved",
                "{claim} in\n{text}"
            );
        }
        for claim in notes(&text, "false") {
            assert_eq!(
                self.prove(json!({ "claim": claim }))["status"],
                "refuted",
                "{claim} in\n{text}"
            );
        }
        // Search settles the small ones, and the theorem the long ones.
        let mut random = fastrand::Rng::with_seed(2);
        for (length, largest) in [
            (1, 9),
            (2, 6),
            (3, 4),
            (4, 3),
            (6, 1),
            (9, 1),
            (30, 1),
            (61, 1),
            (200, 2),
            (90, 1 << 90),
        ] {
            let members = self.random_members(length, largest, &mut random);
            let Some(state) = self.state(&members) else { continue };
            let request = json!({ "subject": self.position(&members) });
            let solved = ask(&mut self.engine, request);
            claims.iter().for_each(|claim| {
                self.assert_agrees(claim, &state, solved["type"].as_str().unwrap())
            });
            self.assert_moves_win(
                &solved,
                (largest < 3 && length < 10 || !text.contains("choices") && largest < 9)
                    .then_some(&state),
            );
        }
    }

    /// They are legal too, if the moves `from` a position can be listed.
    fn assert_moves_win(&mut self, solved: &Value, from: Option<&State>) {
        for (player, [own, other]) in
            Player::BOTH.into_iter().zip([["left", "right"], ["right", "left"]])
        {
            let options =
                from.map(|from| self.game.options(from, player, usize::MAX).unwrap().concat());
            let made = solved["winning_moves"][own].get(0);
            if solved[format!("{own}_first")] == "win"
                && options.as_ref().is_some_and(|it| !it.is_empty())
            {
                assert!(made.is_some(), "{solved}");
            }
            let Some(to) = made.map(|made| made["to"].as_str().unwrap()) else { continue };
            let after = ask(&mut self.engine, json!({ "subject": to, "first": other }));
            assert_eq!(after[format!("{other}_first")], "loss", "{solved}");
            let is_option = |option: &State| self.game.text(&self.game.book().name, option) == to;
            assert!(options.is_none_or(|all| all.iter().any(is_option)), "{solved}");
        }
    }
}

fn assert_all_hold(file: &str, step: &str, count: usize) {
    let texts: Vec<&str> =
        file.split("\n\n").filter(|text| notes(text, "step") == [step]).collect();
    assert_eq!(texts.len(), count);
    texts.into_iter().for_each(|text| Problem::new(text).assert_holds());
}

#[test]
fn problems_about_piles_hold() {
    assert_all_hold(PROBLEMS[0], "piles", 9);
}

#[test]
fn problems_about_rows_and_words_hold() {
    assert_all_hold(PROBLEMS[0], "rows", 4);
    assert_all_hold(PROBLEMS[0], "words", 2);
}

#[test]
#[ignore = "slow"]
fn other_problems_hold() {
    assert_all_hold(PROBLEMS[1], "lists", PROBLEMS[1].split("\n\n").count());
}

#[test]
fn a_pattern_that_compares_members_is_conjectured() {
    let text = PROBLEMS[0].split("\n\n").find(|text| text.contains("game hand_out")).unwrap();
    let found = Problem::new(text).prove(json!({}));
    assert_eq!(found["status"], "conjectured");
    assert_eq!(found["claims"], json!(notes(text, "true")));
}

#[test]
fn an_exception_only_at_50_piles_gives_no_such_theorem() {
    for exception in
        [" if len(piles) != 50", "\nmover loses when len(piles) == 50 and sum(piles) == 0"]
    {
        let mut problem = Problem::new(&format!("{NIM}{exception}"));
        assert_eq!(
            problem.prove(json!({ "claim": "P iff xor(piles) == 0" }))["status"],
            "conjectured"
        );
    }
    let judged =
        Problem::new(NIM).prove(json!({ "claim": "P iff xor(piles) == 0 and len(piles) != 50" }));
    assert_eq!(judged["status"], "refuted");
    assert_eq!(judged["counterexample"]["piles"].as_array().unwrap().len(), 50);
}

#[test]
fn a_claim_may_go_one_way_or_be_narrowed() {
    let mut nim = Problem::new(NIM);
    for request in [
        json!({ "claim": "N if odd(sum(piles))" }),
        json!({ "claim": "not P if len(piles) == 1 and max(piles) > 0" }),
        json!({ "claim": "P iff even(sum(piles))", "where": "all(x <= 1 for x in piles)" }),
    ] {
        assert_eq!(nim.prove(request.clone())["status"], "proved", "{request}");
    }
}

#[test]
fn a_fixed_parity_is_all_that_the_proof_needs() {
    let found =
        Problem::new(&NIM.replace("{k, ...} for k in 0..a - 1", "{a - 1, ...}")).prove(json!({}));
    assert_eq!(
        (&found["method"], &found["rests_on"]),
        (&json!("counting moves"), &json!([])),
        "{found}"
    );
    assert!(found["strategy"].as_str().unwrap().starts_with("None is needed"), "{found}");
}

#[test]
fn ten_thousand_piles_are_solved() {
    let mut greedy =
        Problem::new(&format!("{NIM} if a == max(piles)").replace("{piles}", "{piles} without 0"));
    let piles: Vec<String> = (1..=10_000).map(|it| (it * 7).to_string()).collect();
    let request = json!({ "subject": greedy.position(&piles) });
    let solved = ask(&mut greedy.engine, request);
    assert_eq!((&solved["type"], &solved["method"]), (&json!("N"), &json!("theorem")));
    assert!(solved["winning_moves"]["left"][0]["to"].as_str().unwrap().ends_with("69993, 69993])"));
}

#[test]
fn shared_moves_are_proved_and_a_guard_spares_a_pattern() {
    let mut lefts = Problem::new("game g\nposition {piles}\nleft {a, ...} -> {a - 1, ...}");
    let request = json!({ "command": "prove", "subject": "impartial(g)" });
    assert_eq!(ask(&mut lefts.engine, request)["claims"], json!(["P iff even(sum(piles))"]));
    let guarded =
        "game g\nword \"AB\"\nmove \"A\" + \"B\" * (k - 1) -> \"B\" * k for k in 0..1 if k > 0";
    assert_ne!(Problem::new(guarded).prove(json!({}))["status"], "refuted");
}
