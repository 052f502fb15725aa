//! Words as sums of their runs, against values by the letter of the rules.

use std::collections::HashMap;

use grundy_core::{Budget, Player};
use grundy_kernel::Played;
use grundy_rulebook::State;

use super::{Case, claims, holds};

impl Case {
    fn of_word(letters: &str, moves: &str) -> Self {
        Self::new(&format!("game g\nword \"{letters}\"\n{moves}"))
    }

    fn value(&self, state: &State, known: &mut HashMap<State, usize>) -> usize {
        if let Some(&value) = known.get(state) {
            return value;
        }
        let options = self.game.options(state, Player::Left, usize::MAX).unwrap().concat();
        let reached: Vec<usize> = options.iter().map(|to| self.value(to, known)).collect();
        let value = (0..).find(|value| !reached.contains(value)).unwrap();
        known.insert(state.clone(), value);
        value
    }

    fn word(&self, text: &str) -> State {
        self.game.read(&[&text.into()]).unwrap().remove(0)
    }

    fn falls_into_runs(&self) -> bool {
        let book = self.game.book().clone();
        let played = Played { book, settings: Vec::new(), misere: false, shares_moves: false };
        grundy_prove::runs::find(&played, "n", &Budget::default()).unwrap().is_some()
    }

    /// The theorem is by runs, and its claims agree with search on the first starts.
    fn assert_proved_by_runs(&mut self) -> Vec<String> {
        let (found, axes) = (self.prove(None, None), self.game.book().axes(None).unwrap());
        assert_eq!(found["status"], "proved", "{}\n{found}", self.text);
        assert!(found["method"].as_str().unwrap().starts_with("runs"), "{}\n{found}", self.text);
        let mut known = HashMap::new();
        for index in 1..if axes.counts_words { 200 } else { 13 } {
            let state = self.game.start_at(&[index]).unwrap().unwrap();
            let value = self.value(&state, &mut known);
            for claim in claims(&found) {
                let condition = match (claim.strip_prefix("value = "), claim.split_once(" iff ")) {
                    (Some(formula), _) => format!("({formula}) == {value}"),
                    (_, Some((name, it))) if (name == "P") == (value == 0) => it.to_owned(),
                    (_, other) => format!("not ({})", other.unwrap().1),
                };
                assert!(
                    holds(&self.game, &axes, &condition, &state, &[index]),
                    "{claim} at {index} in\n{}",
                    self.text
                );
            }
        }
        claims(&found)
    }
}

#[test]
fn classic_rows_get_the_theorems_of_their_piles() {
    let games = [
        (".", r###"move ".." -> "##""###),
        (".", r####"move "?.?" -> "###""####),
        ("+-", r#"move "++" -> "--""#),
        (".X", r#"move "[.#].[.#]" -> "?X?""#),
        ("I.", "move \"I\" -> \".\"\nmove \"II\" -> \"..\""),
    ];
    for (letters, moves) in games {
        let mut case = Case::of_word(letters, moves);
        for claim in case.assert_proved_by_runs() {
            assert_eq!(case.prove(Some(&claim), None)["status"], "proved", "{claim}");
        }
    }
    let mut dominoes = Case::of_word(games[0].0, games[0].1);
    let answer = dominoes.prove(Some("P iff cols in {1, 5, 9, 15, 21, 25, 29, 35, 39, 43}"), None);
    assert_eq!(answer["counterexample"]["cols"], "55");
}

#[test]
fn a_move_that_is_not_within_one_run_gives_no_piles() {
    let misses = [
        r#"move "I.I" -> "...""#,
        r#"move "I." -> ".I""#,
        r#"move "??I" -> "...""#,
        r##"move "I#" -> ".#""##,
        r#"move "?I?" -> "...""#,
        r#"move "I" -> "." at (r, c) if c != 1000"#,
        r#"move "I" -> "." if cols != 1000"#,
        r#"move "I" -> "." if count("I") > 1"#,
        r#"move "I[.#]" -> ".?" turned"#,
        "move \"I\" -> \".\"\nmover wins when has(\"...\")",
    ];
    for miss in misses {
        assert!(
            !Case::of_word("I.", &format!("move \"II\" -> \"..\"\n{miss}")).falls_into_runs(),
            "{miss}"
        );
    }
    assert!(Case::of_word("I.", r#"move "II" -> "..""#).falls_into_runs());
}

#[test]
fn long_words_of_random_rules_are_solved_by_their_runs() {
    let (mut random, mut cut) = (fastrand::Rng::with_seed(16), 0);
    for _ in 0..60 {
        let mut pick = |all: &[&'static str]| all[random.usize(..all.len())];
        let mut moves = String::new();
        for _ in 0..2 {
            let ends = [("", ""), ("", ""), ("?", "?"), ("?", "#"), ("[I#]", "?"), ("[.#]", "?")];
            let [left, right] = [0; 2]
                .map(|_| ends[pick(&["0", "1", "2", "3", "4", "5"]).parse::<usize>().unwrap()]);
            let (old, new) = pick(&["I .", "II ..", "II I.", "III .I.", "III #.?", "II ."])
                .split_once(' ')
                .unwrap();
            let (left, right) =
                if old.len() == new.len() { (left, right) } else { (ends[0], ends[0]) };
            let ways = pick(&["", "", "turned"]);
            moves += &format!(
                "move \"{}{old}{}\" -> \"{}{new}{}\" {ways}\n",
                left.0, right.0, left.1, right.1
            );
        }
        let mut case = Case::of_word("I.", &moves);
        if !case.falls_into_runs() {
            continue;
        }
        cut += 1;
        // Past any board that is compiled; the padding has no moves.
        let (padding, mut known) = ("#".repeat(1100), HashMap::new());
        for _ in 0..6 {
            let short: String = (0..9).map(|_| pick(&["I", "I", "I", "I", ".", "#"])).collect();
            let answer = case.solve(&format!("g(\"{short}{padding}\")"));
            let value = case.value(&case.word(&format!("{short}#")), &mut known);
            assert_eq!(answer["method"], "runs as piles");
            assert_eq!(answer["type"], if value == 0 { "P" } else { "N" }, "{short} in\n{moves}");
            if let Some(to) = answer["winning_moves"]["left"][0]["to"].as_str() {
                let to = case.word(&to.split('"').nth(1).unwrap().replacen(&padding, "#", 1));
                let options =
                    case.game.options(&case.word(&format!("{short}#")), Player::Left, usize::MAX);
                assert!(options.unwrap().concat().contains(&to), "{short} in\n{moves}");
                assert_eq!(case.value(&to, &mut known), 0, "{short} in\n{moves}");
            }
        }
    }
    assert!(cut >= 15, "{cut}");
}

#[test]
fn the_longest_word_is_solved() {
    let mut case = Case::of_word("+-", r#"move "++" -> "--""#);
    assert_eq!(case.solve("g(34 * 1900 + 5)")["type"], "P");
    let mut sweep = Case::of_word("I.", r#"move "I" * k -> "." * k for k in 1..cols"#);
    let answer = sweep.solve(&format!("g(\"{}.III\")", "I".repeat(60_000)));
    assert_eq!(
        sweep.solve(answer["winning_moves"]["left"][0]["to"].as_str().unwrap())["type"],
        "P"
    );
    let answer = case.solve(&format!("g(\"{}++++\")", "+++-++++++-".repeat(5000)));
    assert_eq!(case.solve(answer["winning_moves"]["left"][0]["to"].as_str().unwrap())["type"], "P");
}

#[test]
fn the_names_of_the_rules_keep_their_meanings() {
    let tiles = "game g(i = 2)\nword \".\"\nmove \".\" * i -> \"#\" * i\nmove \"...\" -> \"###\"";
    let mut engine = grundy::Engine::new();
    engine.add_rules(tiles).unwrap();
    let padded = format!("g(\".....{}\")", "#".repeat(140));
    assert_eq!(crate::ask(&mut engine, serde_json::json!({ "subject": padded }))["type"], "N");

    let hiding = "game g\nword \".\"\nlet square(n) = n == 4\nmove \"?.?\" -> \"###\"";
    assert_ne!(Case::new(hiding).prove(Some("P if square(cols)"), None)["status"], "refuted");
    let piles =
        "game g\nposition n\nlet square(x) = x == 3\nleft n - 1 if even(n)\nright n - 1 if odd(n)";
    let claim = "not R if all(square(x) and x > 1 and x < 5 for x in piles)";
    assert_eq!(Case::new(piles).prove(Some(claim), Some("any"))["status"], "refuted");
}
