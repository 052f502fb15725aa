//! Such games in the commands: how they are typed, told, added and charted.

use serde_json::{Value, json};

use super::problems::engine;
use crate::ask;

fn moves(subject: &str) -> Vec<String> {
    let listed = ask(&mut engine(), json!({ "command": "moves", "subject": subject }));
    let told = |made: &Value| format!("{} {}", made["move"].as_str().unwrap(), made["cells"]);
    listed["left"].as_array().unwrap().iter().map(told).collect()
}

#[test]
fn a_position_is_the_same_however_it_is_typed() {
    let engine = &mut engine();
    for (written, typed) in [
        (
            "greedy([3, 5, 5])",
            &[
                "greedy(5, 3, 5)",
                "greedy 3 5 5",
                "greedy 3,5,0,5",
                "greedy({5, 5, 3})",
                "greedy [2 + 3, 5, 3]",
            ][..],
        ),
        ("greedy([])", &["greedy(0)", "greedy([])"]),
        (
            "not_the_same_pile([1, 2], 4)",
            &["not_the_same_pile([2, 0, 1], 4)", "not-the-same-pile [1, 2] 4"],
        ),
        (
            "connect_four(2, 3)",
            &["connect_four 2x3", "connect-four(\"...|...\")", "connect_four(\"…\n. . .\")"],
        ),
        ("capture(\"XO|OX\")", &["capture(2, 2)", "capture xo|ox", "capture(“xo | ox”)"]),
        ("skittles(\"III\") + skittles(\"IIII\")", &["skittles(3, 4)", "skittles iii 4"]),
        ("cancel(\"\")", &["cancel(\"\")"]),
        ("in_a_row(2, 2, k=2)", &["in_a_row 2 2 K=2"]),
        ("sos(\"..\")", &["sos 2"]),
        ("moores-nim([1])", &["moores_nim(1, most=2)"]),
        ("-impartial(tic_tac_toe(\"X.\"))", &["impartial(-tic_tac_toe(\"x.\"))"]),
    ] {
        for subject in typed.iter().chain([&written]) {
            assert_eq!(
                ask(engine, json!({ "subject": subject }))["position"],
                written,
                "{subject}"
            );
        }
    }
}

#[test]
fn moves_have_words_and_cells() {
    assert_eq!(
        moves("take_or_merge(1, 2)"),
        [
            "take 1 from the pile of 1 [0]",
            "take 1 from the pile of 2 [2]",
            "merge the piles of 1 and 2 [0,1]"
        ]
    );
    assert_eq!(moves("snap(3)"), ["split the pile of 3 into 1 and 2 [1]"]);
    assert_eq!(
        moves("staircase(1, 1)"),
        ["take 1 from the first pile [0]", "move 1 from the second pile to the first pile [0,1]"]
    );
    assert_eq!(moves("make_it_rise(2, 1)"), ["remove 2 at place 1 [0]", "remove 1 at place 2 [2]"]);
    assert_eq!(
        moves("not_the_same_pile([3], 1)"),
        ["take 2 from the pile of 3, and set held to 2 []"]
    );
    assert_eq!(moves("take_or_pass(1)"), ["take 1 from the pile of 1 [0]", "pass []"]);
    assert_eq!(moves("cancel(\"AAB\")"), ["remove AB at b1 [1,2]"]);
    assert_eq!(moves("connect_four(2, 1)"), ["put X on a2 [1]"]);
    assert_eq!(moves("capture(1, 2)"), ["move X from a1 onto b1 [0,1]"]);
    assert_eq!(moves("walk(1, 2)"), ["move K from a1 to b1, and cover a1 [0,1]"]);
    assert_eq!(moves("dominoes(2, 1)"), ["cover a1 and a2 [0,1]"]);
    assert_eq!(moves("dodgem(\"OX\")"), ["take X off b1 [1]"]);
}

#[test]
fn they_are_added_negated_shared_and_valued() {
    let engine = &mut engine();
    for truth in [
        "heaps(3, 5) + skittles(4) == nim(3, 5) + kayles(4)",
        "cut_the_row(1, 3, 2) == *",
        "hop(\"T.T.F\") - toads-and-frogs(\"T.T.F\") == 0",
        "impartial(vertical_and_horizontal(3, 3)) == cram(3, 3)",
        "-even_against_odd(2, 3) + even_against_odd(3, 2) == 0",
    ] {
        assert_eq!(
            ask(engine, json!({ "command": "eval", "subject": truth }))["result"],
            true,
            "{truth}"
        );
    }
    for (subject, misere, expected) in [
        ("heaps(1, 1) + nim(1)", true, "P"),
        ("last_loses(1, 1)", false, "N"),
        ("blackboard(1, 2)", false, "R"),
        ("-blackboard(1, 2)", false, "L"),
        ("blackboard(1, 2)", true, "L"),
        ("take_or_pass(1) + nim(1)", false, "D"),
    ] {
        assert_eq!(
            ask(engine, json!({ "subject": subject, "misere": misere }))["type"],
            expected,
            "{subject}"
        );
    }
}

#[test]
fn a_chart_is_about_the_starts() {
    let engine = &mut engine();
    for (mut request, expected) in [
        (json!({ "subject": "greedy", "piles": 2, "to": 2 }), "[1,1]P [1,2]N [2,2]P"),
        (json!({ "subject": "staircase", "piles": 2, "to": 1 }), "[0,0]P [0,1]P [1,0]N [1,1]N"),
        (
            json!({ "subject": "take_or_merge", "piles": 2, "to": 2, "where": "ones == 1 or n1 > 1" }),
            "[1,2]N [2,2]N",
        ),
        (json!({ "subject": "not_the_same_pile", "piles": 1, "to": 1 }), "[1,0]N [1,1]P"),
        (json!({ "subject": "take_or_pass", "to": 3 }), "[0]P [1]N [2]N [3]D"),
        (json!({ "subject": "dominoes", "to": 2 }), "[1,1]P [1,2]N [2,1]N [2,2]P"),
        (
            json!({ "subject": "in_a_row k=2", "to": 3, "where": "rows == 1" }),
            "[1,1]D [1,2]D [1,3]N",
        ),
        (json!({ "subject": "skittles", "to": 2 }), "[1]N [2]N"),
        (json!({ "subject": "cancel", "from": 2, "to": 2 }), "\"AA\"P \"AB\"N \"BA\"N \"BB\"P"),
        (
            json!({ "subject": "cancel", "to": 2, "where": "cell(1, 1) != \"A\"" }),
            "\"\"P \"B\"P \"BA\"N \"BB\"P",
        ),
    ] {
        request["command"] = "chart".into();
        let chart = ask(engine, request.clone());
        let told = |cell: &Value| {
            format!("{}{}", cell.get("word").unwrap_or(&cell["at"]), cell["type"].as_str().unwrap())
        };
        assert_eq!(
            chart["cells"].as_array().unwrap().iter().map(told).collect::<Vec<_>>().join(" "),
            expected,
            "{request}"
        );
    }
}

#[test]
fn no_new_word_is_reserved() {
    let engine = &mut engine();
    let rules = "game old(set)\nposition (count, wins)\nwhere sum(set) > 0\n\
                 move (count - row, wins) for row in 1...2 # it's \"plain\"\n\
                 move (count, wins - stuck) for stuck in set, cell in {1} if stuck >= cell";
    engine.add_rules(rules).unwrap();
    engine
        .add_rules("game older\nposition wins\nleft wins - 1\nright wins - start for start in {2}")
        .unwrap();
    engine.add_rules("game hiding(rows)\nboard \".\"\nlet max(a, b) = a\nlet cols = 1\nmove \".\" -> \"#\" at (r, c) if c <= max(rows, 9) + cols").unwrap();
    for (subject, expected) in
        [("old(4, 1, set={1})", "P"), ("older(1)", "L"), ("hiding(1, 5, rows=1)", "P")]
    {
        assert_eq!(ask(engine, json!({ "subject": subject }))["type"], expected, "{subject}");
    }
}

#[test]
fn rules_mean_the_same_however_they_are_put_together() {
    for (rules, arguments, expected) in [
        // Braces keep their repeats on the way to a position or a comparison.
        (
            "position {p} without 0\nlet halves(a) = {a / 2, a - a / 2}\nmove {a, ...} -> {...halves(a), ...} if a > 1",
            "4",
            "N",
        ),
        (
            "position {p} without 0\nmove {a, ...} -> {...{a / 2, a - a / 2}, ...} if a > 1",
            "4",
            "N",
        ),
        (
            "position {p}\nlet goal = {1, 1}\nmove {a, ...} -> {...}\nmover wins when p == goal",
            "1, 1, 2",
            "N",
        ),
        ("position {p}\nmove {a, ...} -> {...} if p in [{1, 1}]", "1", "P"),
        (
            "position [p]\nleft [n] -> [n - max(1, 2)]\nlet max(a, b) = 1\nright [n] -> [n - max(1, 2)]",
            "1",
            "R",
        ),
        ("position n\nmove n - k for k in if even(n) then 1..2 else 1..3", "3", "N"),
        ("position n\nmove n - k for k in {}\nmove n - 1", "10^30", "P"),
        (
            "(s)\nposition [xs]\nmove [xs[i] - d[i] for i in 1..2] for d in choices(s for x in xs) if sum(d) > 0",
            "2, 4, s={0, 1}",
            "P",
        ),
        (
            "(s, t)\nposition n\nmove n - k for k in (if even(n) then s else t)",
            "3, s={1}, t={2, 3}",
            "N",
        ),
        ("(s)\nposition [p]\nmove [] if p != s and len(p) > 0", "1, 2, s={1, 2}", "P"),
    ] {
        let mut engine = grundy::Engine::new();
        let gap = if rules.starts_with('(') { "" } else { "\n" };
        engine
            .add_rules(&format!("game g{gap}{rules}"))
            .unwrap_or_else(|error| panic!("{rules}: {error}"));
        assert_eq!(
            ask(&mut engine, json!({ "subject": format!("g({arguments})") }))["type"],
            expected,
            "{rules}"
        );
    }
    let folder =
        crate::Folder::new().with("flip.game", "game flip\nword \"+-\"\nmove \"++\" -> \"--\"");
    assert_eq!(folder.run("solve flip.game +++++ --json").json()["type"], "P");
}
