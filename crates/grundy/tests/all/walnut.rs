//! `--format walnut`, read as Walnut reads it, against the chart.

use std::collections::HashMap;

use grundy_kernel::Output;
use grundy_logic::{Automaton, Numeration};
use grundy_prose::automaton::walnut;

use crate::{Folder, run};

/// The output for `numbers`, written greedily in `places`. A missing transition gives 0.
fn output(file: &str, places: &[u64], numbers: &[u64]) -> u64 {
    let (mut outputs, mut next, mut state) = (HashMap::new(), HashMap::new(), "");
    for line in file.lines().skip(1).filter(|line| !line.starts_with('#')) {
        if let Some((digits, to)) = line.split_once(" -> ") {
            next.insert((state, digits), to);
        } else if let Some((name, output)) = line.split_once(' ') {
            state = name;
            outputs.insert(name, output.parse().unwrap());
        }
    }
    let mut rests = numbers.to_vec();
    let end = places.iter().rev().try_fold("0", |state, place| {
        let digits: Vec<_> = rests.iter().map(|rest| (rest / place).to_string()).collect();
        rests.iter_mut().for_each(|rest| *rest %= place);
        next.get(&(state, &digits.join(" ")[..])).copied()
    });
    end.map_or(0, |state| outputs[state])
}

/// Checks the file against each cell up to 30, and gives it.
fn exported(rules: &str, flags: &str, places: &[u64], expected: fn(&str) -> u64) -> String {
    let folder = Folder::new().with("g.game", format!("game g\n{rules}"));
    let file = folder.run(&format!("prove g.game {flags} --format walnut")).out;
    let values = if flags.is_empty() { "" } else { "--values" };
    let chart = folder.run(&format!("chart g.game --to 30 {values} --format csv")).out;
    assert!(chart.lines().count() > 30);
    for row in chart.lines().skip(1) {
        let numbers: Vec<u64> = row.split(',').map_while(|it| it.parse().ok()).collect();
        let label = row.rsplit(',').next().unwrap();
        assert_eq!(output(&file, places, &numbers), expected(label), "{row} by\n{file}");
    }
    file
}

const PILES: &str = "position (a, b)\nmove (a - k, b) for k in 1..a\nmove (a, b - k) for k in 1..b";

#[test]
fn an_ostrowski_numeration_comes_with_its_command() {
    let rules = format!("{PILES}\nmove (a - k, b - j) for k in 1..a, j in k - 1..k + 1 if j > 0");
    // The denominators of the convergents of [0; 3, 2, 2, …].
    let file = exported(&rules, "", &[1, 3, 7, 17, 41], |found| (found == "P").into());
    assert!(file.starts_with("msd_ost2 msd_ost2\n") && file.contains(" ost ost2 [0 3] [2];\n"));
    assert!(file.contains("1 for a P-position") && file.contains("\"?msd_ost2 $game(a, b)\""));
}

#[test]
fn any_other_numeration_comes_with_its_numerals_and_its_adder() {
    for (a, b, name, places) in
        [(2, 2, "msd_rec2plus2", [1, 3, 8, 22, 60]), (3, -1, "msd_rec3minus1", [1, 3, 8, 21, 55])]
    {
        let shift = Automaton::shift(Numeration::recurrence(a, b).unwrap());
        let file = walnut(&shift, Output::Losing, &["a".into(), "b".into()]).unwrap();
        assert!(file.starts_with(&format!("{name} {name}\n")), "{file}");
        assert_eq!([3, 4].map(|b| output(&file, &places, &[1, b])), [1, 0]);
        let [numerals, adder] = ["", "_addition"].map(|ending| {
            let (_, rest) = file.split_once(&format!("Bases/{name}{ending}.txt\":\n")).unwrap();
            let lines =
                rest.lines().map_while(|line| line.strip_prefix("#   ").or(line.strip_suffix('#')));
            lines.collect::<Vec<_>>().join("\n")
        });
        for (x, y) in (0..20).flat_map(|x| (0..20).map(move |y| (x, y))) {
            let adds = |z| output(&adder, &places, &[x, y, z]);
            assert_eq!([output(&numerals, &places, &[x]), adds(x + y), adds(x + y + 1)], [1, 1, 0]);
        }
    }
}

#[test]
fn a_word_automaton_says_what_its_outputs_are() {
    let (halves, places) = ("position n\nends when n == 0\nmove n - 1", [1, 2, 4, 8, 16]);
    let rules = format!("{halves}\nmove n / 2");
    let file = exported(&rules, "--piles any", &places, |value| value.parse().unwrap());
    assert!(file.contains("its Grundy value") && file.contains("\"?msd_2 GAME[n] = @0\""));
    let rules = "position n\nends when n == 0\nleft n - 1\nright n / 2";
    let file = exported(rules, "", &places, |found| "PLRN".find(found).unwrap() as u64);
    assert!(file.contains("0 for a P-position, 1 for L, 2 for R and 3 for N"));
    assert!(!run("prove wythoff --format walnut").out.contains('#'));
}
