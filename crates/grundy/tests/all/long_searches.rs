//! The deeper search for patterns, its checkpoint, and a `--where` that play never leaves.

use std::collections::HashSet;

use grundy_core::{Budget, Checkpoint};
use grundy_expr::Expr;
use grundy_kernel::methods::narrowed;
use grundy_kernel::{Certificate, Decider, Solution, Statement, check};
use grundy_rules::Rules;
use serde_json::Value;

use crate::{Folder, root};

/// Its P-positions have no known pattern.
const OPEN: &str = "game open\nposition {piles}\nmove {a, b, ...} -> {a - 1, b - 2, ...}\n\
                    move {a, b, c, ...} -> {p, b - 1, c - 3, ...} for p in 0..a - 1";

fn example(name: &str) -> Folder {
    let text = std::fs::read(root().join("examples").join(format!("{name}.game"))).unwrap();
    Folder::new().with("g.game", text)
}

fn proved(folder: &Folder, options: &str) -> Value {
    let ran = folder.run(&format!("prove g.game {options} --time-limit 300 --json"));
    assert_eq!(ran.code, 0, "{options}: {ran:?}");
    ran.json()
}

/// The P-positions of a chart, which search finds.
fn charted(folder: &Folder, options: &str, condition: &str) -> (Value, Value) {
    let count = |only: &str| {
        let line = format!("chart g.game {options} --where '{condition}' {only} --count --json");
        folder.run(&line).json()["count"].clone()
    };
    (count("--only P"), count(""))
}

/// Where the manual's words for Exact Nim stand, after some columns of digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reading {
    PassingOver,
    AfterFiveOnes,
    AfterSingleOne { pile: usize },
    Won,
}

impl Reading {
    fn after(self, column: &[usize]) -> Self {
        match (self, column.iter().sum::<usize>()) {
            (Self::PassingOver, 0 | 4) | (Self::AfterFiveOnes, 0) => self,
            (Self::PassingOver, 5) => Self::AfterFiveOnes,
            (Self::PassingOver, 1) => {
                Self::AfterSingleOne { pile: column.iter().position(|&it| it == 1).unwrap() }
            }
            (Self::AfterSingleOne { pile }, ones) if [0, 3].contains(&(ones - column[pile])) => {
                self
            }
            _ => Self::Won,
        }
    }
}

/// Every pair of states that some digits lead to is visited, so this holds for every size.
#[test]
fn the_automata_of_exact_nim_say_what_the_manual_does() {
    for (piles, states) in [(5, 8), (6, 9)] {
        let report = proved(&example("exact-nim"), &format!("--piles {piles}"));
        let statement = report["statement"].as_str().unwrap().replace('\n', " ");
        assert!(statement.contains(&format!("has {states} states")), "{report}");
        assert!(!report["strategy"].as_str().unwrap().contains("may leave"), "{report}");
        let machine = &report["automaton"];
        let [columns, next]: [Vec<Vec<usize>>; 2] =
            ["columns", "next"].map(|it| serde_json::from_value(machine[it].clone()).unwrap());
        assert_eq!((columns.len(), next.len()), (1 << piles, states));
        let (mut pending, mut seen) = (vec![(0, Reading::PassingOver)], HashSet::new());
        while let Some((state, reading)) = pending.pop() {
            if seen.insert((state, reading)) {
                assert_eq!(machine["outputs"][state] == 1, reading != Reading::Won);
                let steps = next[state].iter().zip(&columns);
                pending.extend(steps.map(|(&to, column)| (to, reading.after(column))));
            }
        }
    }
}

#[test]
fn a_formula_by_region_is_found_on_any_number_of_threads_and_can_be_claimed() {
    let folder = example("misere-roses");
    let [alone, shared] = [1, 3].map(|it| proved(&folder, &format!("--piles 4 --threads {it}")));
    assert_eq!(alone["claims"], shared["claims"]);
    let claim = alone["claims"][0].as_str().unwrap();
    assert!(claim.len() < 300, "{claim}");
    proved(&folder, &format!("--piles 4 --claim '{claim}'"));
    let condition = claim.strip_prefix("P iff ").unwrap();
    let (losing, all) = charted(&folder, "--piles 4 --to 11", condition);
    assert_eq!((&losing, &losing), (&all, &charted(&folder, "--piles 4 --to 11", "true").0));

    let wrong = format!("P iff ({condition}) and n4 != 100");
    let ran = folder.run(&format!("prove g.game --piles 4 --claim '{wrong}' --json"));
    assert_eq!(ran.json()["counterexample"]["n4"], "100", "{ran:?}");
}

#[test]
fn piles_that_join_steep_walls_and_a_late_pattern_of_digits_are_proved() {
    assert!(proved(&example("three-vectors"), "")["claims"][0].as_str().unwrap().contains("% 13"));
    assert!(proved(&example("amalgamation-nim"), "--piles 3")["claims"][0].is_string());
    assert!(proved(&example("wythoff-ends-early"), "")["automaton"].is_object());
}

#[test]
fn a_search_resumes_from_its_checkpoint() {
    let (folder, line) = (Folder::new().with("g.game", OPEN), "prove g.game --piles 4 --json");
    let mut child = folder.start(&format!("{line} --checkpoint work --time-limit 300"));
    while !folder.path("work").exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let first = folder.read("work");
    let mut child = folder.start(&format!("{line} --checkpoint work --time-limit 300"));
    while folder.read("work") == first && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let progress = |file: &[u8]| {
        body(file).1[..16]
            .as_chunks()
            .0
            .iter()
            .map(|it| i64::from_le_bytes(*it))
            .collect::<Vec<_>>()
    };
    assert!(progress(&folder.read("work")) > progress(&first));
}

#[test]
fn a_file_that_would_be_lost_is_refused_at_once() {
    for (flags, told) in [
        ("--checkpoint absent/work", "no such folder"),
        ("--checkpoint absent/work --lean proof.lean", "no such folder"),
        ("--checkpoint work --lean work", "--lean would overwrite"),
        ("--lean ./proof --output proof", "--output would overwrite the proof"),
        ("--checkpoint work --output inner/../work", "--output would overwrite"),
        ("--checkpoint work --claim 'P iff n1 == 0'", "not with a claim"),
        ("--checkpoint work --check --output work", "--output would overwrite"),
    ] {
        let folder = example("slow-nim");
        std::fs::create_dir(folder.path("inner")).unwrap();
        let ran = folder.run(&format!("prove g.game --piles 4 {flags}"));
        assert!(ran.code == 2 && ran.err.contains(told), "{ran:?}");
    }
}

#[test]
fn a_long_search_for_values_goes_on_until_a_limit() {
    let rules =
        "game g\nposition n\nmove n - k for k in {1, 4}\nmove n / 2 if n > 0\nmove n / 3 if n > 0";
    for piles in ["any", "6"] {
        let line = format!("prove g.game --piles {piles} --time-limit 600 --memory-limit 40M");
        let ran = Folder::new().with("g.game", rules).run(&line);
        let said = ran.out.replace('\n', " ");
        assert!(ran.code == 3 && said.contains("memory limit"), "{ran:?}");
    }
}

#[test]
fn a_strategy_by_trial_says_where_to_look_once_play_leaves_the_where() {
    let folder =
        Folder::new().with("g.game", "game g\nposition n\nmove n - 1\nmove n / 3 if n > 0");
    for (flags, leaves) in [("", false), ("--where 'n > 5'", true)] {
        let report = proved(&folder, flags);
        let says = report["strategy"].as_str().unwrap().contains("A move may leave");
        assert_eq!(says, leaves, "{report}");
    }
}

/// The subject of a checkpoint, and its body.
fn body(file: &[u8]) -> (String, Vec<u8>) {
    let (length, rest) = file["grundy checkpoint 1\n".len()..].split_first_chunk().unwrap();
    let (subject, body) = rest[..rest.len() - 4].split_at(u32::from_le_bytes(*length) as usize);
    (String::from_utf8(subject.to_vec()).unwrap(), body.to_vec())
}

#[test]
fn a_checkpoint_is_used_but_not_trusted_and_a_wrong_one_is_left() {
    let (folder, own) =
        (example("slow-nim").with("other.game", OPEN), "--piles 4 --checkpoint work");
    let truth = proved(&folder, own);
    let (subject, good) = body(&folder.read("work"));
    let forge = |body: &[u8]| {
        let (mut file, _) = Checkpoint::open(&folder.path("work"), &subject).unwrap();
        file.save(|put| put(body)).unwrap();
    };
    assert_eq!(proved(&folder, own)["checked_to"], truth["checked_to"]);

    // This says that every position is N, so the theorem has to come from the next survey.
    forge(&[&good[..16], &vec![u8::MAX; good.len() - 16]].concat());
    let report = proved(&folder, own);
    assert!(report["checked_to"].as_u64() > truth["checked_to"].as_u64(), "{report}");
    let condition = report["claims"][0].as_str().unwrap().strip_prefix("P iff ").unwrap();
    assert_eq!(
        charted(&folder, "--piles 4 --to 9", condition).1,
        charted(&folder, "--piles 4 --to 9", "true").0
    );

    let refused = |line: &str| {
        let (before, ran) =
            (folder.read("work"), folder.run(&format!("prove {line} --checkpoint work")));
        assert!(
            ran.code == 2 && ran.err.contains("checkpoint") | ran.err.contains("left as it is"),
            "{ran:?}"
        );
        assert_eq!(folder.read("work"), before);
    };
    for line in
        ["g.game --piles 5", "g.game --piles 4 --misere", "g.game --piles 4 --where 'n1 > 2'"]
    {
        refused(line);
    }
    ["other.game --piles 4", "kayles", "bricks", "g.game", "cutcake", "hex"]
        .into_iter()
        .for_each(refused);
    let huge = [&(1_i64 << 20).to_le_bytes(), &good[8..]].concat();
    let late = [&good[..8], &i64::MAX.to_le_bytes(), &good[16..]].concat();
    for damaged in [&good[..good.len() - 8], &good[..9], &huge, &late] {
        forge(damaged);
        refused("g.game --piles 4");
    }
}

#[test]
fn a_where_that_play_never_leaves_is_proved_in_an_open_game() {
    let squares = "game g\nposition n\nmove n - k * k for k in 1..isqrt(n)";
    let pair = "game g\nposition (a, b)\nmove (a - k, b) for k in 1..a\n\
                move (a, b - k) for k in 1..b\nmove (a - 2k, b - 2k) for k in 1..a";
    for (rules, piles, condition) in [
        (OPEN, "--piles 4", "max(piles) <= 3"),
        (&OPEN.replace("{piles}", "{piles} without 0"), "--piles 4", "n4 <= 3"),
        (OPEN, "--piles 3", "n2 <= 1"),
        (squares, "--piles 2", "max(n1, n2) <= 6"),
        (pair, "", "a <= 3 and even(b)"),
    ] {
        let folder = Folder::new().with("g.game", rules);
        let report = proved(&folder, &format!("{piles} --where '{condition}'"));
        let claim = report["claims"][0].as_str().unwrap().strip_prefix("P iff ").unwrap();
        let chart = format!("{piles} --to 9");
        let (losing, all) = charted(&folder, &chart, &format!("{condition} and ({claim})"));
        assert_eq!((&losing, &losing), (&all, &charted(&folder, &chart, condition).0), "{report}");
    }
}

#[test]
fn the_kernel_narrows_only_to_what_play_stays_in_and_the_restriction_implies() {
    let rules = Rules::parse("game g\nposition n\nmove n - 1", None).unwrap();
    let (n, decider) = (|| Expr::name("n"), &mut Decider::new(&Budget::default()));
    let mut holds = |within: Expr, rest: i32, restriction: Expr| {
        let statement = Statement::of(Solution::Losing((n() % 2).equals(rest)));
        let induction = Certificate::Induction { measure: vec![n()], moves: Vec::new() };
        let basis =
            check(&narrowed(&rules, &within), statement.clone(), induction, decider).unwrap();
        let statement = Statement { restriction: Some(restriction), ..statement };
        check(&rules, statement, Certificate::Corollary { basis, values: None }, decider).is_ok()
    };
    assert!(holds(n().at_most(9), 0, n().equals(7)));
    assert!(!holds(n().at_most(9), 0, n().equals(10)));
    assert!(!holds(n().at_least(1), 1, n().equals(7)));
}
