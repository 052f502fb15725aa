//! Printable sheets, their keys and their variants.

use std::collections::HashSet;
use std::process::Command;

use crate::{Folder, json, run};

const MARKED_UP: &str =
    "# 50% of <b>chips</b> & \\input{x} $_^~\ngame odd_name\nposition n\nmove n - 2\n";

#[test]
fn only_the_key_gives_answers_away() {
    let (sheet, key) = (run("worksheet bricks").out, run("worksheet bricks --answers").out);
    for answer in [">P</text>", "exactly when", "With best play"] {
        assert!(key.contains(answer) && !sheet.contains(answer), "{answer}");
    }
    for heading in ["Play", "Game tree", "Chart", "Conjecture", "Strategy", "Proof"] {
        assert!(sheet.contains(&format!(". {heading}</h2>")), "{heading}");
    }
}

#[test]
fn each_seed_has_its_own_settled_variant_and_the_key_matches() {
    for (game, seeds) in [("bricks", 1..13), ("take", 1..7), ("chop", 1..4), ("nim --misere", 1..4)]
    {
        let mut claims = HashSet::new();
        for seed in seeds {
            let line = format!("worksheet {game} --seed {seed}");
            let (sheet, key) = (json(&line), json(&format!("{line} --answers")));
            assert_eq!((&sheet["rules"], &sheet["title"]), (&key["rules"], &key["title"]));
            assert_eq!(key["theorem"]["status"], "proved");
            assert!(claims.insert(key["theorem"]["claims"].to_string()), "{line}");
        }
    }
    assert_eq!(run("worksheet hex --seed 1").code, 2);
}

#[test]
fn a_comment_stays_text() {
    let sheet = Folder::new().with("own.game", MARKED_UP).run("worksheet own.game --json").json();
    assert!(sheet["html"].as_str().unwrap().contains("&lt;b&gt;chips"));
    assert!(!sheet["latex"].as_str().unwrap().contains("\\input"));
}

#[test]
#[ignore = "needs pdflatex"]
fn the_latex_compiles() {
    let folder = Folder::new().with("own.game", MARKED_UP);
    for game in
        ["bricks --seed 2", "nim --piles 3", "cutcake", "wythoff", "kayles", "hex", "own.game"]
    {
        for kind in ["", "--answers"] {
            let ran = folder.run(&format!("worksheet {game} {kind} --output sheet.tex"));
            assert_eq!(ran.code, 0, "{game}: {ran:?}");
            let mut latex = Command::new("pdflatex");
            latex.args(["-interaction=nonstopmode", "-halt-on-error", "sheet.tex"]);
            let output = latex.current_dir(folder.path("")).output().unwrap();
            assert!(output.status.success(), "{game}: {}", String::from_utf8_lossy(&output.stdout));
        }
    }
}

#[test]
fn a_sheet_says_how_its_game_is_really_played() {
    let misere = run("worksheet nim --misere").out;
    assert!(misere.contains("cannot move wins") && !misere.contains("last chip wins"));
    let shared = run("worksheet 'impartial(cutcake)'").out;
    assert!(
        shared.contains("Worksheet: Cut-Cake, impartial")
            && shared.contains("the other&#39;s moves")
    );
}

#[test]
fn games_without_small_numbers_have_sheets() {
    for game in ["amazons", "konane", "toads-and-frogs", "toppling", "hackenbush"] {
        assert!(
            run(&format!("worksheet {game} --answers")).out.contains("With best play"),
            "{game}"
        );
    }
    let late = Folder::new().with("own.game", "game late\nposition n\nwhere n >= 25\nmove n - 1");
    assert!(late.run("worksheet own.game").out.contains("from 29 chips"));
}

fn sheet_of(rules: &str, options: &str) -> String {
    Folder::new().with("own.game", rules).run(&format!("worksheet own.game {options}")).out
}

#[test]
fn a_sheet_keeps_the_teachers_sentences_and_says_who_wins() {
    const RULES: &str = "game g\nposition n\nmove n - k for k in 1..2\n";
    let own = "Take one or two, and whoever takes the last loses.";
    let misere = sheet_of(&format!("# {own}\n{RULES}misere"), "");
    assert!(misere.contains(own) && misere.contains("cannot move wins"), "{misere}");
    let silent = format!("# Take one or two.\n{RULES}");
    assert!(sheet_of(&silent, "").contains("Take one or two. Whoever cannot move loses."));
    assert!(sheet_of(&silent, "--misere").contains("Take one or two. This is misère play"));
}

#[test]
fn a_chart_that_counts_up_reaches_the_end() {
    for (ending, last) in
        [("where n <= 21", 21), ("ends when n >= 30", 32), ("where n <= 100", 100)]
    {
        let sheet =
            sheet_of(&format!("game g\nposition n\n{ending}\nmove n + k for k in 1..3"), "");
        let has_cell = |n: u32| sheet.contains(&format!(">{n}</text>"));
        assert!(has_cell(last) && has_cell(last - 20) && !has_cell(last + 1), "{ending}");
        assert!(sheet.contains("from 0 chips") && sheet.contains("Game tree"), "{ending}");
    }
}

#[test]
fn a_sheet_has_titles_and_legends_and_no_notation() {
    let sheet = run("worksheet take limit=4 --piles 2 --answers").out;
    assert!(sheet.contains("<h1>Answers: Take-Away (limit 4), 2 piles</h1>"), "{sheet}");
    assert!(sheet.contains("from 1 up to 4 chips") && !sheet.contains("take("), "{sheet}");
    assert!(run("worksheet bricks --seed 2").out.contains("Pick-Up-Bricks, variant 2</h1>"));
    let board = run("worksheet tic-tac-toe line=4").out;
    assert!(board.contains("<title>a 4 × 4 board</title>") && !board.contains("NHat"), "{board}");
    for key in ["Left&#39;s piece", "Right&#39;s piece", "Left&#39;s move", "Right&#39;s move"] {
        assert!(board.contains(key), "{key}");
    }
    assert!(run("worksheet cutcake").out.contains(">7</text>"), "splitting is not counting up");
    assert_eq!(board.matches("<div class=\"page\">").count(), 2);
}
