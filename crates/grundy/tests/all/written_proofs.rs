//! Written proofs, read as a marker would: every step has its reason, or is in `rests_on`.

use std::process::Command;

use serde_json::{Value, json};

use crate::{Folder, LADDER, json, run};

const PROBLEMS: &str = include_str!("../problems.txt");
const COMPUTED: &str = "This step rests on a computation";

/// The rules of the problem or the rung with this name.
fn source(name: &str) -> &'static str {
    let is_named =
        |line: &str| line.strip_prefix("game ").and_then(|it| it.split('(').next()) == Some(name);
    let mut all = PROBLEMS.split("\n\n").chain(LADDER.split("\n\n"));
    all.find(|text| text.lines().any(is_named)).unwrap()
}

fn prove(rules: &str, options: &str) -> Value {
    let ran = Folder::new()
        .with("g.game", rules)
        .run(&format!("prove g.game {options} --time-limit 600 --json"));
    assert_eq!(ran.code, 0, "{rules}: {ran:?}");
    ran.json()
}

/// The statement, the strategy and the proof, with one space between words.
fn text(report: &Value) -> String {
    let parts = ["statement", "strategy", "proof"].map(|part| report[part].as_str().unwrap());
    parts.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn assert_shown(report: &Value) {
    assert_eq!(report["rests_on"], json!([]), "{}", text(report));
    assert!(!text(report).contains(COMPUTED), "{}", text(report));
}

fn assert_says(report: &Value, phrases: &[&str]) {
    let text = text(report);
    for phrase in phrases {
        assert!(text.contains(phrase), "no “{phrase}” in: {text}");
    }
}

#[test]
fn the_problems_have_every_step_written_out() {
    let is_due = |text: &&str| {
        ["# step: parameters", "# step: remainders"].iter().any(|it| text.contains(it))
    };
    let powers =
        ["at_least_half", "at_most_half", "any_divisor", "three_boxes", "golden", "chocolate"];
    let all: Vec<&str> = PROBLEMS.split("\n\n").filter(is_due).chain(powers.map(source)).collect();
    assert_eq!(all.len(), 18);
    for rules in all {
        let claim = rules.lines().find_map(|line| line.strip_prefix("# true: ")).unwrap();
        let piles = if claim.starts_with("value") { "--piles any" } else { "" };
        assert_shown(&prove(rules, piles));
        assert_shown(&prove(rules, &format!("{piles} --claim '{claim}'")));
    }
}

#[test]
fn other_games_of_those_kinds_are_written_out_too() {
    for (rules, options) in [
        ("game g(m)\nposition n\nwhere m >= 1\nmisere\nmove j for j in 0..n - 1 if n - j <= m", ""),
        ("game g(floor, m)\nposition n\nwhere n >= floor\nmove n - k for k in 1..m", ""),
        ("game g(k)\nposition n\nwhere k >= 1\nmove n - k\nmove n - k - 1", ""),
        ("game g(m)\nposition n\nwhere m >= 1\nmove n - k * m for k in 1..n", "--piles any"),
        ("game g(k)\nposition n\nwhere k >= 1\nmove n - j for j in k..2k", "--piles any"),
        ("game g\nposition n\nmove n - 4^e for e in 0..n", ""),
        ("game g\nposition n\nmove n - k for k in 1..n if 3k <= 2n", ""),
        ("game g\nposition n\nmove n - 1\nmove n / 2 if n > 0 and even(n)", ""),
    ] {
        assert_shown(&prove(rules, options));
    }
}

#[test]
fn a_computed_step_is_both_listed_and_said() {
    for (question, what) in [
        ("kayles", "the first 168 values"),
        ("kayles --misere --where 'n <= 8'", "a search of every position"),
        ("bricks --strategy 'n - n % 3'", "the given strategy"),
        ("hex --claim 'N iff rows == cols'", "the claim agrees"),
        ("subtraction set={2,11,37,48}", "found by search"),
    ] {
        let report = json(&format!("prove {question}"));
        let (listed, text) = (report["rests_on"].as_array().unwrap(), text(&report));
        let listed: Vec<&str> = listed.iter().map(|it| it.as_str().unwrap()).collect();
        assert!(listed.iter().any(|it| it.contains(what)), "{question}: {listed:?}");
        assert!(listed.iter().all(|it| text.contains(&format!("{COMPUTED}: {it}."))), "{text}");
        assert_eq!(text.matches(COMPUTED).count(), listed.len(), "{text}");
    }
    for game in ["hex", "chomp", "cutcake", "nim --misere --piles any", "nim --piles 3"] {
        assert_shown(&json(&format!("prove {game}")));
    }
    assert_eq!(run("prove bricks --claim 'P iff even(n)' --json").json().get("rests_on"), None);
}

#[test]
fn the_new_position_has_its_own_name_and_remainders_a_table() {
    let report = prove("game g\nposition n\nmove n - k for k in {1, 2, 6}", "");
    assert_says(&report, &["n mod 7 | take 1 take 2 take 6 0 | 6 5 1 3 | 2 1 4", "n′ mod 7"]);
    assert_says(&report, &["n mod 7 | value take 1 take 2 take 6 0 | 0 3 2 1"]);
    assert_shown(&report);
}

#[test]
fn a_long_quantity_is_written_out_once() {
    let either = prove(source("either"), "");
    assert_says(&either, &["We write r = n mod (a + b) and q = ⌊r/a⌋", "q′ = q − 1"]);
    assert!(!either["proof"].as_str().unwrap().contains("mod"), "{either}");
    let lasker = prove(source("lasker"), "");
    assert_says(&lasker, &["g(n) = n − 1 if n is a multiple of 4", "n otherwise"]);
    assert!(!lasker["proof"].as_str().unwrap().contains(" else "), "{lasker}");
}

#[test]
fn a_name_is_defined_in_the_part_that_uses_it() {
    let report = prove(source("at_most_half"), "");
    assert_says(
        &report,
        &[
            "We write e = ⌊log₂(n + 1)⌋ and ν₂(x)",
            "by the same induction. We write q =",
            "For a value v that a move is to reach, we write p = ⌊(n + 1)/(2v + 1)⌋",
            "at least twice the other",
        ],
    );
    let piles = prove(source("at_most_half"), "--piles any");
    let has_wanted = |part: &str| piles[part].as_str().unwrap().contains("p = ");
    assert_eq!(["statement", "strategy", "proof"].map(has_wanted), [false, true, true]);
}

#[test]
fn a_long_formula_names_its_total() {
    let report = prove(source("take_or_merge"), "--piles 3");
    assert_says(&report, &["s = n1 + n2 + n3", "one of these holds: - s is even"]);
}

#[test]
fn the_proof_does_not_reuse_a_name_of_the_rules() {
    let rules = "game g(r, q)\nposition v\nwhere 1 <= r <= q\nmove v - e for e in r..q";
    let report = prove(rules, "--piles any");
    assert_says(&report, &["Let 0 ≤ w < p", "v′ = v − (s − w × r)", "the value w = "]);
    assert!(!text(&report).contains("impossible"), "{report}");
    assert_shown(&report);
    let wythoff = "game g\nposition (L, k)\nmove (L - j, k) for j in 1..L\n\
                   move (L, k - j) for j in 1..k\nmove (L - j, k - j) for j in 1..min(L, k)";
    let report = prove(wythoff, "");
    assert_says(&report, &["Write A(i) = ⌊iφ⌋", "are ⌊iφ⌋ and ⌊iφ⌋ + i"]);
    assert!(!text(&report).contains("kφ"), "{report}");
}

#[test]
fn the_theorem_states_what_the_rules_assume() {
    assert_says(&prove(source("either"), ""), &["for every a and b such that 1 ≤ a < b, the"]);
    assert_says(&prove(source("one_two_or"), ""), &["for every k ≥ 3, the"]);
    assert_says(&prove(source("race"), ""), &["By the rules, in every position total ≤ target."]);
}

#[test]
fn a_table_of_moves_gives_the_real_reason_why_they_are_legal() {
    let report = prove("game g\nposition n\nwhere n >= 3\nmove n - k for k in {1, 3, 4}", "");
    assert_says(&report, &["its remainder plus a multiple of the modulus, and n ≥ 3, so"]);
    let misere = prove(source("powers_last_loses"), "");
    assert!(!text(&misere).contains("at least its remainder"), "{misere}");
}

#[test]
fn a_claim_about_some_positions_is_tied_to_the_xor_only_there() {
    let rules = "game g\nposition n\nmove n - k for k in 1..3";
    let one_way = prove(rules, "--piles 3 --claim 'P if n1 == n2 and n3 == 0'");
    assert_says(&one_way, &["At the positions that it speaks of, we always have s = 0."]);
    let restricted = prove(rules, "--piles 2 --where 'n2 == 0' --claim 'P iff n1 % 4 == 0'");
    assert_says(&restricted, &["At the positions that it speaks of, the condition as stated"]);
}

#[test]
fn a_proof_about_some_positions_shows_that_play_stays_among_them() {
    let report = json("prove wythoff --where 'a == 0' --time-limit 600");
    assert_says(&report, &["Play stays among these positions. Suppose that a = 0."]);
    assert_shown(&report);
    let partizan = prove("game g\nposition n\nleft n - 1\nright n - 2", "--where 'n < 9'");
    assert_says(&partizan, &["Taking 1 leaves n′ = n − 1. So n′ < 9", "n − 2. So n′ < 9"]);
}

#[test]
fn an_amount_is_never_negative() {
    let up =
        "game g(most)\nposition n\nwhere n <= 100\nmove t for t in n + 1..100 if t - n <= most";
    let report = prove(up, "");
    assert_says(&report, &["Adding k", "Add r − v"]);
    assert_shown(&report);
    let down = prove("game g\nposition n\nmove m for m in 0..n - 1 if power_of(2, n - m)", "");
    assert_says(&down, &["2 | take 2"]);
}

#[test]
fn a_move_is_told_by_what_it_takes() {
    let report = prove(source("said_by_what_is_left"), "");
    assert_says(&report, &["Taking k from x", "x′ = x − k", "take r − s from x"]);
    assert!(!text(&report).contains("left_over"), "{report}");
}

#[test]
fn reasons_are_mathematics_and_not_code() {
    let split = "game g\nposition n\nmove a and n - k - a for k in 1..n, a in 0..n - k";
    assert_says(&prove(split, "--piles any"), &["n′ ⊕ n″ ≤ n′ + n″"]);
    for (name, phrase) in [
        ("at_most_half", "n + 1 is a power of 2"),
        ("powers_of_two", "multiplying by 2 takes 1 to 2 and 2 to 1"),
        ("proper_divisor", "a divisor of an odd number is odd"),
        ("one_or_a_prime", "3 is prime"),
        ("three_boxes", "ν₂(x) for the exponent of the highest power of 2"),
        ("golden", "⌊kφ⌋"),
        ("chocolate", "m is odd and n is odd"),
    ] {
        let report = prove(source(name), "");
        assert_says(&report, &[phrase]);
        let words = format!("{} {}", report["strategy"], report["proof"]);
        for code in ["power_of", "valuation", "isqrt", "divisors(", "%", "=="] {
            assert!(!words.contains(code), "{name}: {words}");
        }
    }
}

#[test]
fn conditions_are_put_as_a_person_would() {
    assert_says(&json("prove chop"), &["no move exactly when (rows, cols) = (1, 1)"]);
    assert_says(
        &prove(source("two_row_chomp"), ""),
        &["no move exactly when (top, bottom) = (1, 0)"],
    );
    let coins = "game g\nposition (a, b, c, d)\nwhere a < b < c < d\n\
                 move (k, b, c, d) for k in 0..a - 1\nmove (a, k, c, d) for k in 0..b - 1\n\
                 move (a, b, k, d) for k in 0..c - 1\nmove (a, b, c, k) for k in 0..d - 1";
    assert_says(&prove(coins, ""), &["loses exactly when b − a = d − c"]);
    let nimble = json("prove nimble --piles 3");
    assert_says(&nimble, &["starting with the squares n1, n2 and n3"]);
    for report in [nimble, prove(source("empty_and_divide"), "")] {
        assert!(!report["strategy"].as_str().unwrap().contains("mod 2"), "{report}");
    }
}

#[test]
fn an_automaton_has_its_table_and_a_move_by_hand() {
    let fibonacci = prove(source("up_to_double"), "--where 'n >= 2 and most == n - 1'");
    assert!(!fibonacci["statement"].as_str().unwrap().contains("automaton"), "{fibonacci}");
    assert_says(
        &fibonacci,
        &["n is a Fibonacci number", "state | (0,0)", "To find the move by hand"],
    );
    for options in ["", "--misere"] {
        let report = json(&format!("prove wythoff {options} --time-limit 600"));
        assert_says(&report, &["state | (0,0)", "so that the smaller becomes ⌊dφ⌋"]);
    }
}

#[test]
fn columns_that_act_alike_share_a_column_of_the_table() {
    let mut rules = "game moore\nposition (a, b, c, d)".to_owned();
    for [i, j] in [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]] {
        let mut left = ["a", "b", "c", "d"];
        let (x, y) = (std::mem::replace(&mut left[i], "x"), std::mem::replace(&mut left[j], "y"));
        rules += &format!(
            "\nmove ({}) for x in 0..{x}, y in 0..{y} if x + y < {x} + {y}",
            left.join(", ")
        );
    }
    assert_says(
        &prove(&rules, ""),
        &["every column has 0 or 3 ones", "state | 0 1 2 3 4 type", "by hand"],
    );
}

const MARKED_UP: &str =
    "# Take \\input{x} & $5.\ngame my_game(a_b)\nposition n\nmove n - k for k in 1..a_b";

#[test]
fn latex_has_the_rules_a_theorem_and_a_proof() {
    let folder = Folder::new().with("lasker.game", source("lasker")).with("own.game", MARKED_UP);
    let latex = folder.run("prove lasker.game --format latex").out;
    let parts = [
        r"amsmath, amsthm",
        "cannot move loses",
        r"\begin{theorem}",
        r"\begin{cases}",
        r"\end{theorem}",
        r"\begin{proof}",
        r"\end{proof}",
    ];
    assert!(parts.map(|part| latex.find(part).expect(part)).is_sorted(), "{latex}");
    assert!(!latex.contains("P iff") && !latex.contains(r"\rule"), "{latex}");
    let own = folder.run("prove own.game --format latex").out;
    assert!(own.contains(r"\& \$5") && !own.contains(r"\input"), "{own}");
}

#[test]
#[ignore = "needs pdflatex"]
fn latex_can_be_pasted_into_a_paper() {
    let files =
        ["lasker", "golden", "three_boxes", "powers_last_loses", "at_most_half", "one_two_or"];
    let folder = files.iter().fold(Folder::new().with("own.game", MARKED_UP), |folder, name| {
        folder.with(&format!("{name}.game"), source(name))
    });
    let others = [
        "own.game",
        "hex",
        "cutcake",
        "kayles",
        "nimble --piles 3",
        "bricks --claim 'P iff even(n)'",
    ];
    let questions =
        files.map(|name| format!("{name}.game")).into_iter().chain(others.map(str::to_owned));
    let body: String =
        questions.map(|it| folder.run(&format!("prove {it} --format latex")).out).collect();
    let paper = format!(
        "\\documentclass{{article}}\\usepackage{{amsmath, amsthm}}\\begin{{document}}\n{body}\\end{{document}}"
    );
    let (folder, mut latex) = (folder.with("paper.tex", paper), Command::new("pdflatex"));
    latex.args(["-interaction=nonstopmode", "-halt-on-error", "paper.tex"]);
    let output = latex.current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}
