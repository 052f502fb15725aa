//! Charts: their options and formats.

use serde_json::json;

use crate::{Folder, json, run};

#[test]
fn options_narrow_a_chart() {
    let chart = json("chart wythoff --to 10 --only P --where 'a <= b'");
    let pairs: Vec<_> = chart["cells"].as_array().unwrap().iter().map(|cell| &cell["at"]).collect();
    assert_eq!(json!(pairs), json!([[0, 0], [1, 2], [3, 5], [4, 7], [6, 10]]));
    assert_eq!(run("chart nim --piles 3 --to 7 --only P --count").out, "64\n");
    assert_eq!(
        json("chart take limit=3 --from 5 --to 6 --values --where 'n > limit + 2'")["cells"],
        json!([{ "at": [6], "type": "N", "value": "2" }])
    );
}

#[test]
fn a_chart_far_out_comes_from_the_theorem() {
    let chart = json("chart bricks --from 10^18 --to '10^18 + 2'");
    assert_eq!(chart["cells"][2], json!({ "at": ["1000000000000000002"], "type": "P" }));
}

#[test]
fn boards_and_partizan_values_are_charted() {
    assert_eq!(
        run("chart cutcake --to 2 --values --format csv").out,
        "rows,cols,type,value\n1,1,P,0\n1,2,L,1\n2,1,R,-1\n2,2,P,0\n"
    );
    assert_eq!(json("chart domineering --from 2 --to 2 --values")["cells"][0]["value"], "+-1");
    assert_eq!(
        json("chart chomp --to 4 --only P")["cells"],
        json!([{ "at": [1, 1], "type": "P" }])
    );
    assert_eq!(json("chart hex --to 3 --only N")["count"], 3);
}

#[test]
fn a_b_file_has_one_term_a_line() {
    assert_eq!(run("chart kayles --to 4 --values --format bfile").out, "0 0\n1 1\n2 2\n3 3\n4 1\n");
    assert_eq!(run("chart bricks --to 7 --only P --format bfile").out, "1 0\n2 3\n3 6\n");
    assert_eq!(run("chart wythoff --to 4 --values --format bfile").code, 2);
}

#[test]
fn a_b_file_has_consecutive_indices() {
    let b_file = |chart: &str| run(&format!("chart {chart} --format bfile")).out;
    assert_eq!(b_file("kayles --to 6 --values --where 'odd(n)'"), "1 1\n2 3\n3 4\n");
    assert_eq!(b_file("kayles --to 6 --values --where 'n > 4'"), "5 4\n6 3\n");
    assert_eq!(b_file("bricks --to 13 --only P --where 'odd(n)' --values"), "1 3\n2 9\n");
    assert_eq!(b_file("bricks --from 1 --to 2 --values --where 'n > 2'"), "");
    let pairs = b_file("wythoff --from 1 --to 5 --only P");
    assert_eq!(pairs, "1 1\n2 2\n3 2\n4 1\n5 3\n6 5\n7 5\n8 3\n");
    assert!(b_file("wythoff --from 1 --to 30 --only P").starts_with(&pairs));
    let of_rules = |lines: &str, flag: &str| {
        let folder = Folder::new().with("g.game", format!("game g\nposition n\n{lines}"));
        folder.run(&format!("chart g.game --to 3 {flag} --format bfile")).out
    };
    assert_eq!(of_rules("where n != 1\nmove n - 2", "--values"), "1 0\n2 1\n3 0\n");
    let with_a_draw =
        of_rules("move n - 1 if n < 2\nmove n if n == 2\ndraw when endless", "--length");
    assert!(with_a_draw.ends_with("\n0 0\n1 1\n2 -1\n3 0\n"), "{with_a_draw}");
}

#[test]
fn numbers_of_every_length_are_written_whole() {
    for from in (1..19).map(|digits| 10_u64.pow(digits) - 2).chain([12_345_678, 1_000_907_050]) {
        let chart = run(&format!("chart nim --from {from} --to {} --format csv", from + 3)).out;
        let rows: String = (from..from + 4).map(|n| format!("{n},N\n")).collect();
        assert_eq!(chart, format!("n,type\n{rows}"));
    }
}

/// With `--length`, each cell is searched.
#[test]
fn a_large_chart_of_piles_agrees_with_the_search() {
    let subtraction = "where n % 7 != 5\nmove n - k for k in {1, 3, 4}";
    for (lines, flags) in [
        (subtraction, "--to 9000 --values"),
        (subtraction, "--from 700 --to 5000 --misere --only P --where 'n % 3 > 0'"),
        (
            "where n != 5\nmove n - 1 - n / 2",
            "--from 2 --to 40 --piles 2 --values --where 'n1 < n2'",
        ),
        ("move n - 1 - n / 2", "--to 11 --piles 3 --only P"),
        (
            "where n != 9\nleft n - k for k in {1, 4}\nright n - k for k in {2, 3}",
            "--from 3 --to 1500 --values",
        ),
        ("move n - k for k in {2, 3}\nmove n + 1 if n == 1200", "--to 1500"),
    ] {
        let folder = Folder::new().with("g.game", format!("game g\nposition n\n{lines}"));
        let chart = |more: &str| folder.run(&format!("chart g.game {flags} --format csv {more}"));
        let (swept, searched) = (chart(""), chart("--length"));
        let rows: Vec<_> =
            searched.out.lines().map(|row| row.rsplit_once(',').unwrap().0).collect();
        assert!(rows.len() > 100 && swept.out.lines().eq(rows), "{lines} {flags}: {}", swept.err);
    }
}

#[test]
fn heaps_are_added_in_a_chart_and_a_long_one_is_played_by_its_period() {
    let pairs = run("chart kayles --piles 2 --from 600 --to 601 --values --format csv").out;
    assert_eq!(pairs, "n1,n2,type,value\n600,600,P,0\n600,601,N,5\n601,600,N,5\n601,601,P,0\n");
    assert_eq!(json("eval 'grundy(kayles(10^6))'")["result"], "1");
    assert_eq!(json("solve 'kayles(10^6)'")["method"], "theorem");
}

#[test]
fn a_rule_file_of_a_heap_games_shape_gets_its_fast_path_and_its_values() {
    let shapes = [
        "move a and n - 1 - a for a in 0..n - 1",
        "where n > 0\nmove a and n - a for a in 1..n if 2a != n",
        "move n - 1\nmove a and b and n - a - b for a in 1..n / 3, b in a..(n - a) / 2",
    ];
    for moves in shapes {
        let folder = Folder::new().with("g.game", format!("game g\nposition n\n{moves}"));
        let chart =
            |more: &str| folder.run(&format!("chart g.game --to 150 --values --format csv {more}"));
        let fast = chart("--checkpoint work");
        assert_eq!((fast.code, fast.out), (0, chart("").out), "{moves}: {}", fast.err);
    }
    let other = Folder::new()
        .with("g.game", "game g\nposition n\nmove a and n - a for a in 1..n / 2 if a != 999");
    assert_eq!(other.run("chart g.game --to 9 --checkpoint work").code, 2);
    assert_eq!(json("eval 'grundy(grundys-game(45668))'")["result"], "230");
}

#[test]
fn the_working_gives_the_mex() {
    assert_eq!(
        json("chart kayles --to 3 --values --explain")["cells"][3]["working"]["reason"],
        "mex{0, 1, 2} = 3"
    );
}

#[test]
fn every_shape_of_chart_is_drawn() {
    let folder = Folder::new();
    for chart in [
        "bricks --to 9",
        "bricks --to 5000",
        "kayles --to 5000 --values",
        "wythoff --to 99",
        "nim --piles 3 --to 3",
        "chop --to 0",
    ] {
        assert_eq!(folder.run(&format!("chart {chart} --output chart.png")).code, 0, "{chart}");
        assert!(folder.read("chart.png").starts_with(b"\x89PNG"));
    }
}

const WITH_A_PASS: &str =
    "game g\nposition n\nmove n - 1\nmove n - 2\nmove n if n == 3\ndraw when endless";

#[test]
fn loopy_values_are_not_passed_off_as_grundy_values() {
    let folder = Folder::new().with("g.game", WITH_A_PASS);
    assert!(folder.run("chart g.game --to 6 --values").out.contains("the rest are loopy values"));
    let ran = folder.run("chart g.game --to 6 --values --format bfile");
    assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains("loopy values"), "{ran:?}");
    assert_eq!(folder.run("chart g.game --to 2 --values --format bfile").out, "0 0\n1 1\n2 2\n");
}

#[test]
fn a_condition_may_speak_of_the_value() {
    let folder = Folder::new().with("g.game", WITH_A_PASS);
    for (game, by_value, by_others) in [
        ("nim --to 4", "value == 0 or value > n - 1 and odd(value)", "--where 'n in {0, 1, 3}'"),
        ("nim --to 40 --piles 2", "value == 0", "--only P"),
        ("kayles --to 3000", "value == 0", "--only P"),
        ("wythoff --to 9", "value == 0 and a < b", "--only P --where 'a < b'"),
        ("cram --from 1 --to 3", "value > 0", "--only N"),
        ("g.game --to 6", "value >= 0", "--where 'n < 3'"),
        ("domineering --from 1 --to 3", "value > 0", "--only L"),
        ("domineering --from 1 --to 3", "value <> 0 and rows*2 > 4", "--only N --where 'rows > 2'"),
        ("cutcake --from 1 --to 4", "value == 0", "--only P"),
    ] {
        let chart = |rest: &str| folder.run(&format!("chart {game} --values {rest} --json")).json();
        assert_eq!(
            chart(&format!("--where '{by_value}'"))["cells"],
            chart(by_others)["cells"],
            "{game}"
        );
    }
    assert_eq!(run("chart nim --to 9 --values --where 'value < 3' --count").out, "3\n");
    assert!(run("chart nim --to 4 --where 'value == 0'").err.contains("add --values"));
    let loose = "chart domineering --to 2 --values --where 'rows < 1 or rows > 1 and value == 0'";
    assert_eq!(run(loose).code, 2);
    let folder = folder.with("e.game", "game e(v)\nposition n\nleft n - 1\nright n - v");
    let code =
        |test: &str| folder.run(&format!("chart e.game v=2 --to 3 --values --where '{test}'")).code;
    assert_eq!(["value*2 > 3", "value == n ^ 1", "value > v"].map(code), [2; 3]);
    assert_eq!(["times(2, value) > 3", "value == *2", "value < n + ^"].map(code), [0; 3]);
}
