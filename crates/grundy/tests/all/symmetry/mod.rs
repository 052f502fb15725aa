//! Theorems about boards of every size: mirrors, stealing, and symmetry between the players.

mod catalogue;
mod pairing;
mod plain;
mod proposed;
mod random;

use grundy::Engine;
use serde_json::{Value, json};

use crate::ladder::notes;
use crate::{Folder, ask};

const PROBLEMS: [&str; 2] =
    [include_str!("../../problems.txt"), include_str!("../../board_problems.txt")];
const DOMINOES: &str = "game g\nboard \".\"\nmove \"..\" -> \"##\" turned";
const LINES: &str = "game g\nboard \".XO\"\nleft \".\" -> \"X\"\nright \".\" -> \"O\"";

fn prove(rules: &str, claim: Option<&str>) -> Value {
    let mut engine = Engine::new();
    engine.add_rules(rules).unwrap();
    let name = grundy_rulebook::Rulebook::parse(rules, None).unwrap().name;
    ask(&mut engine, json!({ "command": "prove", "subject": name, "claim": claim }))
}

fn problems(file: &str) -> Vec<&str> {
    let is_of_boards = |text: &&str| matches!(notes(text, "step")[..], ["mirror" | "stealing"]);
    file.split("\n\n").filter(is_of_boards).collect()
}

#[test]
fn the_problems_hold() {
    assert_eq!(problems(PROBLEMS[0]).len(), 6);
    for text in problems(PROBLEMS[0]) {
        let found = prove(text, None);
        assert_eq!(found["status"], "proved", "{text}\n{found}");
        let own = found["claims"].as_array().unwrap().iter().take(1).filter_map(Value::as_str);
        for claim in own.chain(notes(text, "true")) {
            assert_eq!(prove(text, Some(claim))["status"], "proved", "{text}\n{claim}");
        }
        for claim in notes(text, "false") {
            assert_eq!(prove(text, Some(claim))["status"], "refuted", "{text}\n{claim}");
        }
    }
}

#[test]
fn the_problems_theorems_and_strategies_agree_with_search() {
    compare_problems(false, 25);
}

#[test]
#[ignore = "slow: these take seconds each"]
fn so_do_those_of_the_slow_problems() {
    compare_problems(true, 3);
}

fn compare_problems(are_slow: bool, count: usize) {
    let mut all: Vec<_> = PROBLEMS.into_iter().flat_map(problems).collect();
    all.retain(|text| text.contains("# slow") == are_slow);
    assert_eq!(all.len(), count);
    for text in all {
        let theorem = plain::theorem(text).unwrap();
        assert!(
            plain::compare(&theorem, if text.contains("stealing") { 6 } else { 9 }) > 0,
            "{text}"
        );
        for (kind, follows) in [("true", true), ("false", false)] {
            assert!(
                notes(text, kind).iter().all(|it| plain::gives(&theorem, it) == follows),
                "{text}"
            );
        }
    }
}

#[test]
fn a_theorem_says_what_stays_open_and_has_a_picture() {
    let found = prove(DOMINOES, None);
    assert_eq!(found["claims"], json!(["P if even(rows) and even(cols)", "N if odd(rows + cols)"]));
    assert_eq!(found["partial"], true);
    let statement = found["statement"].as_str().unwrap();
    assert!(statement.contains("Search, which is no part of the theorem"), "{statement}");
    assert!(statement.contains("P: 1 × 1, 1 × 5, 5 × 1, 3 × 3"), "{statement}");
    assert!(!found["rests_on"].as_array().unwrap().is_empty());
    let whole = prove("game g\nword \"I\"\nmove \"I\" -> \"#\"\nmove \"II\" -> \"##\"", None);
    assert_eq!((&whole["claims"], &whole["partial"]), (&json!(["N if true"]), &Value::Null));

    let folder = Folder::new().with("g.game", DOMINOES.replace('.', "<"));
    for (file, drawn) in [("a.svg", "&lt;</text>"), ("a.html", "<svg"), ("a.tex", "tikzpicture")] {
        assert_eq!(folder.run(&format!("prove g.game --output {file}")).code, 0);
        assert!(String::from_utf8(folder.read(file)).unwrap().contains(drawn), "{file}");
    }
    let narrowed = folder.run("prove g.game --where 'even(rows)' --json").json();
    assert_eq!((&narrowed["status"], &narrowed["partial"]), (&json!("proved"), &Value::Null));
    let exact = folder.run("prove g.game --where 'even(rows)' --claim 'P iff even(cols)'");
    assert_eq!(exact.code, 0, "{exact:?}");
}

#[test]
fn a_theorem_refutes_a_claim_beyond_search() {
    let found = prove(DOMINOES, Some("N if even(rows) and even(cols) and rows > 1000"));
    assert_eq!(found["counterexample"], json!({ "rows": "1002", "cols": "2" }), "{found}");
}

#[test]
fn a_hypothesis_that_nearly_holds_gives_no_theorem() {
    let (even, stolen) = ("P if even(rows) and even(cols)", "not P if true");
    let goals = "left wins when has(\"XXX\" any way)\nright wins when has(\"OOO\" any way)";
    let good = format!("{LINES}\n{goals}\ndraw when stuck");
    assert!(plain::follows(DOMINOES, even) && plain::follows(&good, stolen));
    for (rules, claim) in [
        // A move that overlaps its own image.
        (format!("{DOMINOES}\nmove \"..|..\" -> \"##|##\""), even),
        (DOMINOES.to_owned(), "P if even(rows) and cols > 9"),
        // An exception on a board 40 wide.
        (format!("{DOMINOES} at (r, c) if cols != 40 or r + c > 3"), even),
        (format!("{DOMINOES}\nmove \"..|..\" -> \"##|##\" if cols == 40"), even),
        (format!("{DOMINOES}\nstart if cols == 40 and r + c == 2 then \"#\" else \".\""), even),
        (format!("{DOMINOES}\nwhere cols != 40 or cell(1, 1) == \".\""), even),
        (format!("{DOMINOES}\nmover wins when cols == 40 and cell(1, 1) == \"#\""), even),
        (format!("{DOMINOES}\nmover loses when cols == 40"), even),
        (format!("{DOMINOES} if 1 / (cols - 40) < 5"), even),
        (good.replacen("-> \"X\"", "-> \"X\" at (r, c) if c != 40", 1), stolen),
        (format!("{LINES}\nmover wins when cols == 40\n{goals}\ndraw when stuck"), stolen),
        // Play that need not end, or that the last move does not win.
        (format!("{DOMINOES}\nmove \"#\" -> \".\"\ndraw when endless"), even),
        (format!("{DOMINOES}\nmisere"), even),
        (format!("{DOMINOES}\ndraw when stuck"), even),
        // A goal that an extra stone can spoil, and other ways for one to hurt.
        (good.replace("XXX", "XX."), stolen),
        (good.replace("XXX", "[.O#]XX[.O#]"), stolen),
        (good.replace("XXX", "XXO"), stolen),
        (good.replace("wins", "loses"), stolen),
        (good.replace("\".\" -> \"X\"", "\".|[XO#]\" -> \"X|?\""), stolen),
        (format!("{good}\nmisere"), stolen),
        (format!("{LINES}\n{goals}"), stolen),
        (format!("{LINES}\ndraw when stuck\n{goals}"), stolen),
        (good.replace("OOO", "OOOO"), "not R if true"),
    ] {
        assert!(!plain::follows(&rules, claim), "{rules}\n{claim}");
    }
    let all_but_one = format!("{DOMINOES}\nmove \"..|..\" -> \"##|##\" if cols == 40");
    assert!(plain::follows(&all_but_one, &format!("{even} and cols != 40")));
}

#[test]
fn large_boards_of_a_rule_file_are_solved_by_the_mirror() {
    let engine = &mut Engine::new();
    PROBLEMS[0].split("\n\n").for_each(|text| _ = engine.add_rules(text).unwrap());
    for (subject, expected) in [
        ("dominoes(100, 100)", "P"),
        ("dominoes(9, 10)", "N"),
        ("kings(99, 101)", "N"),
        ("skittles(10000)", "N"),
        ("bishops(30, 31)", "P"),
        ("-map_colouring(8, 9)", "P"),
        ("dominoes(100, 100) + nim(2)", "N"),
    ] {
        let solved = ask(engine, json!({ "subject": subject }));
        assert_eq!(solved["type"], expected, "{subject}");
        if expected == "N" {
            let to = &solved["winning_moves"]["left"][0]["to"];
            assert_eq!(ask(engine, json!({ "subject": to }))["type"], "P", "{subject}");
        }
    }
}
