//! Other programs' answers, through the command line's batches.

use serde_json::Value;

use crate::{Folder, data};

fn rows(text: &str) -> Vec<Vec<&str>> {
    text.lines().skip(1).map(|row| row.split('\t').collect()).collect()
}

fn answers(command: &str, lines: &[String]) -> Vec<Value> {
    let ran = Folder::new().feed(&format!("{command} - --json"), lines.join("\n"));
    assert_eq!((ran.code, ran.out.lines().count()), (0, lines.len()), "{}", ran.err);
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn check_winners(file: &str, options: &str) {
    let Some(text) = data(file) else { return };
    for first in ["left", "right"] {
        let rows: Vec<_> = rows(&text).into_iter().filter(|row| row[1] == first).collect();
        let positions: Vec<_> = rows.iter().map(|row| row[0].to_owned()).collect();
        for (row, answer) in
            rows.iter().zip(answers(&format!("solve --first {first} {options}"), &positions))
        {
            assert_eq!(answer[format!("{first}_first_wins")], row[2] == "win", "{row:?}");
            assert_eq!(
                answer["winning_moves"][first].as_array().unwrap().len(),
                usize::from(row[2] == "win"),
                "{row:?}"
            );
        }
    }
}

fn check_results(file: &str, function: &str, options: &str) {
    let Some(text) = data(file) else { return };
    let rows = rows(&text);
    let expressions: Vec<_> = rows.iter().map(|row| format!("{function}({})", row[0])).collect();
    for (row, answer) in rows.iter().zip(answers(&format!("eval {options}"), &expressions)) {
        assert_eq!(answer["result"].to_string().trim_matches('"'), row[1], "{row:?}");
    }
}

#[test]
fn the_values_of_cgsuite() {
    check_results("values.tsv", "", "");
}

#[test]
#[ignore = "it needs the reference data"]
fn the_loopy_values_and_misere_forms_of_cgsuite() {
    check_results("loopy_misere.tsv", "", "");
}

#[test]
fn the_winners_and_nimbers_of_mcgs() {
    for options in ["--threads 1", "--threads 2", "--threads 2 --memory-limit 16M"] {
        check_winners("outcomes.tsv", options);
        check_results("nimbers.tsv", "grundy", options);
    }
}

#[test]
#[ignore = "slow: it has the 7 × 7 openings"]
fn the_winners_of_benzene() {
    check_winners("hex.tsv", "");
}

#[test]
fn the_periods_of_octal_games() {
    let Some(text) = data("octal.tsv") else { return };
    for row in rows(&text) {
        let report = crate::json(&format!("prove octal code={} --time-limit 600", row[0]));
        assert_eq!(
            [&report["period"], &report["preperiod"]].map(Value::to_string),
            row[1..],
            "{row:?}"
        );
    }
}
