//! `prove`: the worksheet's theorems, verdicts on claims, and automata.

use serde_json::json;

use crate::{Folder, json, run};

pub const PAIRS: &str =
    "game pairs\nposition n\nwhere n <= 6\nmisere\nmove a and n - 2 - a for a in 0..n - 2";
pub const UNEVEN: &str =
    "game uneven\nposition n\nwhere n <= 5\nleft a and n - 1 - a for a in 0..n - 1\nright n - 2";

fn games() -> Folder {
    // Like taking 1 or 2, until one pile far beyond the charts has another move.
    let late = "game late\nposition n\nmove n - k for k in 1..2\nmove n - 3 if n * n == 9000^2";
    // Misère Kayles, with such a move, and so with no periodic quotient.
    let pins = "game pins\nposition n\nmisere\nmove i and n - k - i for k in 1..2, i in 0..(n - k) / 2\n\
        move 0 if n == 9000";
    let few_pins = "game few_pins\nposition n\nwhere n <= 6\nmisere\n\
        move i and n - k - i for k in 1..2, i in 0..n - k";
    let folder = Folder::new()
        .with("few_pins.game", few_pins)
        .with("pairs.game", PAIRS)
        .with("uneven.game", UNEVEN);
    folder.with("late.game", late).with("pins.game", pins)
}

#[test]
fn the_worksheet_is_proved_in_words_alone() {
    let theorems = [
        ("bricks", "P iff n % 3 == 0"),
        ("chop", "P iff rows == cols"),
        ("nim --piles 2", "P iff n1 == n2"),
        ("bricks --piles 2", "P iff n1 % 3 == n2 % 3"),
        ("take --piles 2", "P iff n1 % (limit + 1) == n2 % (limit + 1)"),
        ("nim --piles any", "value = n"),
    ];
    for (game, claim) in theorems {
        let report = json(&format!("prove {game}"));
        assert_eq!((&report["status"], &report["claims"][0]), (&json!("proved"), &json!(claim)));
        let proof = report["proof"].as_str().unwrap();
        assert!(
            proof.contains("Base case")
                && proof.contains("Every move from a P-position")
                && !proof.contains("decision procedure"),
            "{proof}"
        );
    }
    assert!(json("prove chop")["strategy"].as_str().unwrap().contains("mirror"));
}

#[test]
fn a_renamed_rule_file_gets_the_same_proof() {
    for game in ["chop", "cutcake", "kayles", "wythoff"] {
        let source = json(&format!("games {game}"))["games"][0]["source"]
            .as_str()
            .unwrap()
            .replace(&format!("game {game}"), "game other");
        let renamed = Folder::new().with("x.game", source).run("prove x.game --json").json();
        assert_eq!(
            (&renamed["status"], &renamed["proof"]),
            (&json!("proved"), &json(&format!("prove {game}"))["proof"])
        );
    }
}

#[test]
fn exit_codes_tell_the_verdict() {
    let refuted = run("prove bricks --claim 'P iff n % 3 == 0 and n != 3 * 10^12' --json");
    assert_eq!(
        (refuted.code, &refuted.json()["counterexample"]),
        (1, &json!({ "n": "3000000000000" }))
    );
    assert_eq!(
        (
            run("prove bricks --strategy 'n - 1'").code,
            run("prove bricks --strategy 'n - n % 3'").code
        ),
        (1, 0)
    );
    for open in [
        "grundys-game --time-limit 2",
        "amazons",
        "hex --misere",
        "grundys-game --piles any --misere --time-limit 2",
    ] {
        let ran = run(&format!("prove {open} --json"));
        assert!(ran.code == 3 && ran.json()["status"] == "unknown", "{open}: {ran:?}");
    }
}

#[test]
fn an_automaton_is_said_in_words_drawn_exported_and_played() {
    let report = json("prove wythoff");
    assert!(
        report["automaton"].is_object() && report["statement"].as_str().unwrap().contains("⌊kφ⌋")
    );
    assert!(
        run("prove wythoff --format walnut").out.starts_with("msd_fib msd_fib\n\n0 1\n0 0 -> 0\n")
    );
    assert!(run("prove wythoff --format svg").out.contains("Fibonacci"));
    let to = &json("solve 'wythoff(10^30, 10^30 + 7)'")["winning_moves"]["left"][0]["to"];
    assert_eq!(to, "wythoff(11, 18)");
    let thirds = Folder::new()
        .with("g.game", "game g\nposition n\nends when n == 0\nmove n - 1\nmove n / 3")
        .run("prove g.game");
    assert!(thirds.out.replace('\n', " ").contains("in base 3"), "{thirds:?}");
}

#[test]
fn stealing_proves_hex_and_chomp() {
    for game in ["hex", "chomp"] {
        let report = json(&format!("prove {game}"));
        assert!(
            report["status"] == "proved" && report.to_string().contains("names no move"),
            "{report}"
        );
    }
}

#[test]
fn a_theorem_about_values_answers_a_sum_of_huge_boards() {
    assert_eq!(crate::json("solve 'chop(10^20, 7) + nim((10^20 - 1) xor 6)'")["type"], "P");
}

#[test]
fn vast_rules_are_refused_by_the_prover() {
    let rules = format!("game g\nposition n\nmove n - 1 if {}", ["n > 0"; 50_000].join(" and "));
    let ran = crate::Folder::new().with("g.game", rules).run("prove g.game --json");
    assert_eq!((ran.code, &ran.json()["status"]), (3, &"unknown".into()));
}

#[test]
fn no_move_is_named_where_types_do_not_tell_who_wins_a_sum() {
    for question in ["kayles --misere --where 'n <= 8'", "few_pins.game", "uneven.game"] {
        let report = games().run(&format!("prove {question} --json")).json();
        assert_eq!(report["status"], "proved");
        assert!(
            report["strategy"].as_str().unwrap().starts_with("The theorem names no move"),
            "{report}"
        );
    }
    let key = games().run("worksheet few_pins.game --answers");
    assert!(key.code == 0 && key.out.contains("The theorem names no move"), "{key:?}");
    // Its piles play like Nim, which does tell.
    let key = games().run("worksheet pairs.game --answers");
    assert!(key.code == 0 && key.out.contains("Play as in normal play, until"), "{key:?}");
}

#[test]
fn stated_values_have_their_proof() {
    let report = json("prove kayles");
    assert!(report["statement"].as_str().unwrap().contains("repeat with period 12"));
    assert!(report["proof"].as_str().unwrap().contains("g(n + 12) = g(n) whenever n ≥ 71"));
}

#[test]
fn a_conjecture_is_tested_beyond_its_chart() {
    let ask =
        |question: &str| games().run(&format!("prove {question} --time-limit 600 --json")).json();
    for (game, claim, at) in [
        ("pins.game", "P iff n % 8 == 4 or n in {1, 9}", "28"),
        ("late.game", "P iff n % 3 == 0", "9000"),
    ] {
        let (found, given) = (ask(game), ask(&format!("{game} --claim '{claim}'")));
        assert_eq!(
            (&found["status"], &found["claims"]),
            (&json!("unknown"), &json!([])),
            "{found}"
        );
        assert_eq!(
            (&given["status"], &given["counterexample"]),
            (&json!("refuted"), &json!({ "n": at }))
        );
    }
    assert!(ask("late.game")["proof"].as_str().unwrap().contains("is false at n = 9000"));
    let given = ask("late.game --strategy 'n - n % 3'");
    assert_eq!(given["counterexample"], json!({ "n": "9000" }), "{given}");
}

#[test]
fn a_restriction_or_claim_without_a_value_is_bad_input_for_every_method() {
    for question in [
        "bricks --where '1/0 > 0'",
        "cutcake --where '1/0 > 0'",
        "cutcake --where 'rows / (cols - 10^9) >= 0'",
        "cutcake --where 'rows + cols < 2'",
        "cutcake --claim 'P iff log(2, rows - 1) == 0'",
        "nim --misere --piles any --where '1/(n-n) > 5'",
        "nim --misere --piles any --where '1/(n*n - 49) > 5'",
        "nim --misere --piles 3 --where 'isqrt(n1 - n2) > 5'",
        "pairs.game --piles 2 --where 'n1 % n2 == 0'",
        "bricks --where '2^(5 - n) > 0' --strategy 'n - 1'",
    ] {
        let ran = games().run(&format!("prove {question}"));
        assert_eq!(ran.code, 2, "{question}: {ran:?}");
    }
}

#[test]
fn a_strategy_gets_a_verdict_where_moves_split_piles() {
    let mirror = "(min(n1, n2), min(n1, n2))";
    for (question, at) in [
        ("pairs.game --strategy '2 and n - 4'".to_owned(), json!({ "n": "6" })),
        ("pairs.game --strategy 'if n == 6 then 1 and 3 else 2 and n - 4'".to_owned(), json!(null)),
        ("kayles --piles 2 --strategy '(n2, n2)'".to_owned(), json!({ "n1": "0", "n2": "1" })),
        (
            format!("kayles --piles 2 --strategy '{mirror}' --where 'abs(n1 - n2) <= 2'"),
            json!(null),
        ),
        (
            format!("kayles --piles 2 --strategy '{mirror}' --where 'n1 >= 10^9 and n1 <= n2'"),
            json!({ "n1": "1000000000", "n2": "1000000003" }),
        ),
        ("kayles --strategy '(n - 1) / 2 and (n - 1) / 2'".to_owned(), json!(null)),
        ("kayles --misere --strategy 'n - 1'".to_owned(), json!({ "n": "3" })),
    ] {
        let report = games().run(&format!("prove {question} --json")).json();
        let status = if at.is_null() { "proved" } else { "refuted" };
        assert_eq!(
            (&report["status"], &report["counterexample"]),
            (&json!(status), &at),
            "{question}: {report}"
        );
    }
}

#[test]
fn positions_that_end_have_no_period() {
    let report = json("prove subtraction set={2,11,37,48} --where 'n < 300'");
    assert_eq!((&report["status"], report.get("period")), (&json!("proved"), None));
    let words = format!("{} {}", report["statement"], report["proof"]);
    assert!(!words.contains("repeat") && !words.contains("recur"), "{words}");
}

#[test]
fn words_hold_at_0_and_where_there_is_no_move() {
    let ones = "game ones\nposition n\nmisere\nmove 0 if even(n) and n > 0\n\
                move (n - 1) / 2 if odd(n) and n > 1";
    let apart = "game apart\nposition n\nmisere\nleft n - 1\nright n - 2";
    let folder = Folder::new().with("ones.game", ones).with("apart.game", apart);
    let said =
        |line, part: &str| folder.run(line).json()[part].as_str().unwrap().replace('\n', " ");
    assert_eq!(folder.run("solve ones.game 0 --json").json()["type"], "N");
    let statement = said("prove ones.game --json", "statement");
    assert!(statement.contains("ν₂(n + 1) is even") && statement.contains("n ≠ 0"), "{statement}");
    let strategy = said("prove apart.game --json", "strategy");
    assert!(strategy.contains("where Left has a move"), "{strategy}");
    assert!(said("prove apart.game --json", "proof").contains("holds and there is a move"));
    let proof = said("prove nim --misere --strategy 1 --json", "proof");
    let counts = ["every N-position", "every N-position that has a move"];
    assert!(matches!(counts.map(|words| proof.matches(words).count()), [2, 2]), "{proof}");
    let statement = said("prove nim --misere --strategy 1 --where 'n != 3' --json", "statement");
    assert!(statement.contains("speaks of and that has a move"), "{statement}");
}

#[test]
fn a_restriction_that_cannot_be_decided_costs_no_theorem() {
    let report = json("prove chop --where 'rows / gcd(rows, cols) > 1' --time-limit 20");
    assert_eq!(report["status"], "proved");
    assert_eq!(run("prove chop --where 'rows / (gcd(rows, cols) - 2) > 1'").code, 2);
}

#[test]
fn few_positions_are_proved_without_a_pattern() {
    for bound in [10, 30, 100] {
        let report = json(&format!("prove kayles --where 'n < {bound}'"));
        assert_eq!((&report["status"], report.get("period")), (&json!("proved"), None));
    }
    let claim = |claim| run(&format!("prove kayles --where 'n < 100' --claim '{claim}'")).code;
    assert_eq!((claim("P iff n == 0"), claim("P iff n % 99 == 0")), (0, 1));
}
