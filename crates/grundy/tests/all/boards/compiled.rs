//! Rule files for the catalogue's boards, against the catalogue and the reference rows.

use fastrand::Rng;
use grundy::Engine;
use serde_json::{Value, json};

use crate::{Folder, ask, data};

/// A game of the catalogue, its rule file, and the letters of a random board.
const TWINS: [(&str, &str, &str); 3] = [
    ("domineering", "board \".\"\nleft \".|.\" -> \"#|#\"\nright \"..\" -> \"##\"", "....#"),
    (
        "clobber",
        r#"board ".XO"
        start if even(r + c) then "X" else "O"
        left "XO" -> ".X" turned
        right "OX" -> ".O" turned"#,
        "XXXOOO.#",
    ),
    (
        "toads-and-frogs",
        r#"word ".TF"
        left "T." -> ".T"
        left "TF." -> ".FT"
        right ".F" -> "F."
        right ".TF" -> "FT.""#,
        "TTFF...#",
    ),
];

fn rule_file((name, rules, _): (&str, &str, &str)) -> String {
    format!("game own-{name}\n{rules}")
}

fn engine() -> Engine {
    let mut engine = Engine::new();
    TWINS.into_iter().for_each(|twin| drop(engine.add_rules(&rule_file(twin)).unwrap()));
    engine
}

/// `text` with the rule files in place of the catalogue's games.
fn by_rule_files(text: &str) -> String {
    TWINS.iter().fold(text.to_owned(), |text, (name, ..)| {
        text.replace(&format!("{name}("), &format!("own-{name}("))
    })
}

#[test]
fn random_sums_have_the_catalogues_answers() {
    let (engine, mut random) = (&mut engine(), Rng::with_seed(13));
    for round in 0..150 {
        let boards = (0..1 + round % 2).map(|_| {
            let (name, _, letters) = TWINS[random.usize(..3)];
            let (rows, cols) = if name.contains('-') { (1, 9) } else { (3, random.usize(2..5)) };
            let mut letter = |_| char::from(letters.as_bytes()[random.usize(..letters.len())]);
            let lines: Vec<String> =
                (0..rows).map(|_| (0..cols).map(&mut letter).collect()).collect();
            let board = format!("{name}(\"{}\")", lines.join("|"));
            [format!("-{board}"), format!("impartial({board})"), board][random.usize(..4).min(2)]
                .clone()
        });
        let sum = boards.collect::<Vec<_>>().join(" + ");
        let [known, own] = [sum.clone(), by_rule_files(&sum)].map(|subject| {
            let solve = |misere| json!({"command": "solve", "subject": subject, "misere": misere, "all_moves": true});
            let [normal, misere] = [false, true].map(|misere| ask(engine, solve(misere)));
            let value = ask(engine, json!({"command": "eval", "subject": subject}));
            let wins = ["left", "right"].map(|it| normal["winning_moves"][it].as_array().map(Vec::len));
            (normal["type"].clone(), misere["type"].clone(), value["result"].clone(), wins)
        });
        assert_eq!(own, known, "{sum}");
    }
}

#[test]
fn the_reference_rows_hold() {
    let engine = &mut engine();
    for file in ["values.tsv", "nimbers.tsv", "outcomes.tsv"] {
        let Some(text) = data(file) else { continue };
        for row in text.lines().map(by_rule_files).filter(|row| row.contains("own-")) {
            let (request, field, expected) = match row.split('\t').collect::<Vec<_>>()[..] {
                [position, first, result] => {
                    let request = json!({"command": "solve", "subject": position, "first": first});
                    (request, format!("{first}_first"), result)
                }
                [subject, result] => {
                    let function = if file == "nimbers.tsv" { "grundy" } else { "" };
                    let request =
                        json!({"command": "eval", "subject": format!("{function}({subject})")});
                    (request, "result".to_owned(), result)
                }
                _ => panic!("{row}"),
            };
            let answer: Value = ask(engine, request);
            assert_eq!(answer[field].to_string().trim_matches('"'), expected, "{row}");
        }
    }
}

#[test]
fn threads_and_checkpoints_change_no_answer() {
    let folder = Folder::new().with("own.game", rule_file(TWINS[1]));
    for (position, expected) in [("own.game 4 5", "N"), ("connect-four 4 6", "P")] {
        let line = format!("solve {position} --json");
        let kept = format!("{line} --threads 2 --checkpoint {expected}");
        let mut tries = (0..)
            .map(|power| folder.run(&format!("{kept} --time-limit {}", 0.02 * 2f64.powi(power))));
        let resumed = tries.find(|ran| ran.code != 3).unwrap();
        for ran in [resumed, folder.run(&kept), folder.run(&format!("{line} --threads 1"))] {
            assert_eq!(ran.json()["type"], expected, "{position}");
        }
    }
    let folder = folder.with("own.game", rule_file(TWINS[1]).replace(" turned", ""));
    let ran = folder.run("solve own.game 4 5 --checkpoint N");
    assert!(ran.code == 2 && ran.err.contains("other rules"), "{ran:?}");
}
