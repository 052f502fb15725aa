//! Wins, losses and draws, against working backwards by the letter of the rules.

use std::collections::{HashMap, HashSet};

use grundy_core::{Budget, Player};
use grundy_expr::{Expr, Scope};
use grundy_kernel::draws::{DrawStatement, Progress, Side};
use grundy_kernel::{Decider, check};
use grundy_rulebook::{Rulebook, State};
use grundy_rules::{DrawingRules, Manner};
use grundy_walk::Verdict;
use serde_json::json;

use super::{Case, claims, holds};
use crate::ladder::notes;

const PROBLEMS: &str = include_str!("../../problems.txt");
const MORE: &str = include_str!("../../cycle_problems.txt");
const TYPES: [[&str; 3]; 3] = [["P", "PCheck", "R"], ["PHat", "D", "NCheck"], ["L", "NHat", "N"]];

fn points(count: usize, side: u64) -> impl Iterator<Item = Vec<u64>> {
    (0..side.pow(count as u32))
        .map(move |code| (0..count as u32).map(|at| code / side.pow(at) % side).collect())
}

impl Case {
    fn options(&self, state: &State, player: Player) -> Vec<State> {
        match self.game.ending(state, player).unwrap() {
            Some(_) => Vec::new(),
            None => self.game.options(state, player, usize::MAX).unwrap().concat(),
        }
    }

    /// The wins and losses that are certain within a box.
    fn worked_backwards(&self, side: u64) -> HashMap<(State, Player), Verdict> {
        let book = self.game.book();
        let states =
            points(book.fields().len(), side).filter_map(|at| self.game.start_at(&at).unwrap());
        let turns = states.flat_map(|state| Player::BOTH.map(|player| (state.clone(), player)));
        let mut open: Vec<_> = turns.map(|turn| (self.options(&turn.0, turn.1), turn)).collect();
        let mut known = HashMap::new();
        loop {
            let before = open.len();
            open.retain(|(options, (state, player))| {
                let after = || options.iter().map(|to| known.get(&(to.clone(), player.opponent())));
                let verdict = if options.is_empty() {
                    let normal = self.game.ending(state, *player).unwrap().unwrap_or(Verdict::Loss);
                    if book.misere { normal.opposite() } else { normal }
                } else if after().any(|it| it == Some(&Verdict::Loss)) {
                    Verdict::Win
                } else if after().all(|it| it == Some(&Verdict::Win)) {
                    Verdict::Loss
                } else {
                    return true;
                };
                known.insert((state.clone(), *player), verdict);
                false
            });
            if open.len() == before {
                return known;
            }
        }
    }

    /// Each small position must have the type of just the claims whose conditions hold.
    fn assert_true(&self, claims: &[String]) {
        let axes = self.game.book().axes(None).unwrap();
        let (inner, outer) = [(30, 150), (7, 22), (4, 11)][axes.names.len() - 1];
        let known = self.worked_backwards(outer);
        for at in points(axes.names.len(), inner) {
            let Some(state) = self.game.start_at(&at).unwrap() else { continue };
            let [left, right] = Player::BOTH
                .map(|player| *known.get(&(state.clone(), player)).unwrap_or(&Verdict::Draw));
            let said = claims.iter().map(|claim| claim.split_once(" iff ").unwrap());
            let said =
                said.filter(|(_, condition)| holds(&self.game, &axes, condition, &state, &at));
            let said: Vec<&str> = said.map(|(name, _)| name).collect();
            assert_eq!(
                said,
                [TYPES[left as usize][right as usize]],
                "{at:?} by {claims:?} in\n{}",
                self.text
            );
        }
    }

    /// grundy wins from `state` against every defence, and no position comes round again.
    fn assert_wins(
        &mut self,
        state: &State,
        winner: Player,
        line: &mut Vec<State>,
        done: &mut HashSet<State>,
    ) {
        assert!(!line.contains(state), "{line:?} in\n{}", self.text);
        if done.contains(state) || self.options(state, winner).is_empty() {
            return;
        }
        let name = self.game.book().name.clone();
        let answer = self.solve(&self.game.text(&name, state));
        assert_eq!(answer["method"], "theorem");
        let to = &answer["winning_moves"][winner.to_string().to_lowercase()][0]["to"];
        let made =
            self.options(state, winner).into_iter().find(|it| *to == self.game.text(&name, it));
        line.push(state.clone());
        for next in self.options(&made.expect("the move is legal"), winner.opponent()) {
            self.assert_wins(&next, winner, line, done);
        }
        done.extend(line.pop());
    }
}

fn problems() -> impl Iterator<Item = &'static str> {
    [PROBLEMS, MORE]
        .into_iter()
        .flat_map(|it| it.split("\n\n"))
        .filter(|it| notes(it, "step") == ["cycles"])
}

#[test]
fn the_problems_hold() {
    assert!(problems().count() > 12);
    for text in problems() {
        let mut case = Case::new(text);
        let found = case.prove(None, None);
        assert_eq!(found["status"], "proved", "{text}\n{found}");
        case.assert_true(&claims(&found));
        for claim in claims(&found).iter().map(String::as_str).chain(notes(text, "true")) {
            assert_eq!(case.prove(Some(claim), None)["status"], "proved", "{claim} in\n{text}");
        }
        for claim in notes(text, "false") {
            assert_eq!(case.prove(Some(claim), None)["status"], "refuted", "{claim} in\n{text}");
        }
    }
}

#[test]
fn theorems_about_random_rules_are_true() {
    let (mut random, mut proved) = (fastrand::Rng::with_seed(16), 0);
    for round in 0..40 {
        let mut number = |most| random.usize(1..=most);
        let (a, b, c) = (number(3), number(4), number(5) + 1);
        let (position, moves, tests) = match round % 4 {
            0 => (
                "(n, m)",
                [
                    "(n - k, m) for k in 1..n",
                    "(n, m - 1)",
                    "(m, n)",
                    "(n + 1, m - 1)",
                    "(n + 1, m)",
                ]
                .map(String::from),
                ["n < m", "n > m", "odd(n)", "m > 0"].map(String::from),
            ),
            _ => (
                "n",
                [
                    format!("n - {a}"),
                    format!("n - k for k in {a}..{}", a + b),
                    "n".into(),
                    format!("n + {b}"),
                    format!("n - {c}"),
                ],
                [
                    format!("n % {c} == {}", a % c),
                    format!("n > {c}"),
                    format!("n < {}", 2 * c),
                    "odd(n)".into(),
                ],
            ),
        };
        let mut text = format!(
            "game g\nposition {position}\ndraw when endless\nmove {}\n",
            moves[number(2) - 1]
        );
        for _ in 0..number(2) {
            let mover = ["move", "move", "move", "left", "right"][number(5) - 1];
            text += &format!("{mover} {} if {}\n", moves[number(4)], tests[number(4) - 1]);
        }
        let endings = [
            "misere",
            "draw when n == 2",
            "mover loses when n == 1",
            "draw when stuck",
            "left wins when n == 3",
        ];
        text += endings.get(number(10) - 1).unwrap_or(&"");
        let mut case = Case::new(&text);
        let found = case.prove(None, None);
        if found["status"] == "proved" {
            case.assert_true(&claims(&found));
            proved += 1;
        }
    }
    assert!(proved >= 30, "{proved}");
}

#[test]
fn the_theorem_answers_far_out_and_its_winner_makes_progress() {
    let far = [
        ("put_one_back", "10^27, 10^26"),
        ("poker_nim", "10^27, 5, 10^20"),
        ("up_and_over", "10^27 + 2"),
        ("shift_or_take", "10^27, 3"),
    ];
    for (name, numbers) in far {
        let text = problems().find(|text| text.contains(&format!("game {name}\n"))).unwrap();
        let mut case = Case::new(text);
        let answer = case.solve(&format!("{name}({numbers})"));
        assert_eq!(
            (&answer["type"], &answer["method"]),
            (&json!("N"), &json!("theorem")),
            "{name}"
        );
        assert_eq!(
            case.solve(answer["winning_moves"]["left"][0]["to"].as_str().unwrap())["type"],
            "P"
        );
        let (count, mut done) = (case.game.book().fields().len(), HashSet::new());
        for at in points(count, [20, 5, 3][count - 1]) {
            let state = case.game.start_at(&at).unwrap().unwrap();
            if case.solve(&case.game.text(name, &state))["type"] == "N" {
                case.assert_wins(&state, Player::Left, &mut Vec::new(), &mut done);
            }
        }
        assert!(done.len() > 8, "{name}");
    }
    let mut case = Case::new(problems().next().unwrap());
    for position in ["take_or_pass(10^27)", "take_or_pass(10^27, 1)"] {
        let answer = case.solve(position);
        assert_eq!(answer["type"], "D");
        assert_eq!(
            case.solve(answer["drawing_moves"]["left"][0]["to"].as_str().unwrap())["type"],
            "D"
        );
    }
}

#[test]
fn parameters_stay_symbolic_and_a_late_exception_is_found() {
    let text = "game g(k)\nposition n\nwhere k >= 1\ndraw when endless\nmove n - j for j in 1..k\nmove n if n % (k + 1) != 0";
    let folder = crate::Folder::new().with("g.game", text);
    assert_eq!(folder.run("prove g.game --json").json()["claims"][0], "P iff n % (k + 1) == 0");
    let refuted = folder.run("prove g.game --claim 'P iff n % (k + 1) == 0 and n < 10^9' --json");
    assert_ne!(refuted.json()["status"], "proved");

    let mut late = Case::new(
        "game g\nposition n\ndraw when endless\nmove n - k for k in 1..2\nmove n if n == 999",
    );
    let answer = late.prove(Some("P iff n % 3 == 0"), None);
    assert_eq!(
        (&answer["status"], &answer["counterexample"]),
        (&json!("refuted"), &json!({ "n": "999" }))
    );
}

#[test]
fn the_kernel_refuses_a_winner_who_makes_no_progress() {
    let is_accepted = |moves: &str, losing: &str, progress: Progress| {
        let book = Rulebook::parse(&format!("game g\nposition n\n{moves}"), None).unwrap();
        let game = DrawingRules::new(&book, &[], None, Manner::default()).unwrap();
        let losing = Expr::parse_condition(losing, &Scope::new(["n"])).unwrap();
        let regions = [losing.clone(), false.into(), losing.negated()];
        let sides = vec![Side { regions, progress, winning: None, drawing: None }];
        let statement = DrawStatement { sides, among: true.into(), claims: Vec::new() };
        check(&game, statement, (), &mut Decider::new(&Budget::default())).is_ok()
    };
    let n = || Expr::name("n");
    let ways = [Progress::EachTurn, Progress::EachRound, Progress::EveryMove];
    // Every move changes the parity, but the loser can always step back up.
    let circling = "draw when endless\nends when n == 0\nmove n - 1\nmove n + 1";
    for rank in [vec![n()], vec![n() / 2, n()], vec![-n()], Vec::new()] {
        assert!(!ways.iter().any(|way| is_accepted(circling, "even(n)", way(rank.clone()))));
    }
    let falling = "move n - 1\nmove n + 1 if odd(n)";
    let endless = format!("draw when endless\n{falling}");
    assert_eq!(
        ways.map(|way| is_accepted(&endless, "even(n)", way(vec![n()]))),
        [true, true, false]
    );
    assert!(!ways.iter().any(|way| is_accepted(falling, "even(n)", way(vec![n()]))));
    let late = format!("{endless}\nmove n + 1 if n == 1000");
    assert!(!ways.iter().any(|way| is_accepted(&late, "even(n)", way(vec![n()]))));
    assert!(!is_accepted(&format!("{endless}\nmisere"), "even(n)", Progress::EachTurn(vec![n()])));
}
