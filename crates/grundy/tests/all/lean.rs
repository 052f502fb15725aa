//! Lean checks what `prove --lean` writes. These tests need `lean` on the PATH.

use std::process::Command;

use crate::Folder;

const RULE_FILES: [(&str, &str); 6] = [
    ("sides", "position n\nleft n - k for k in {1, 3}\nright n - k for k in {2, 3}"),
    ("ends", "position (a, b)\nends when a == 0\nmove (a - 1, b)\nmove (a, b - 2) if odd(a)"),
    ("late", "position n\nmove n - k for k in {2, 4, 7, 12}"),
    ("halves", "position n\nmove k and n - k for k in 1..n - 1"),
    ("halving", "position n\nmove n - 1\nmove n / 2 if n >= 1"),
    ("words", "position (fun, theorem)\n# -/ #exit /-\nmove (fun - 1, theorem + 1)"),
];

fn folder() -> Folder {
    RULE_FILES.iter().fold(Folder::new(), |folder, (name, rules)| {
        folder.with(&format!("{name}.game"), format!("game {name}\n{rules}\n"))
    })
}

fn exported(folder: &Folder, question: &str) -> String {
    let ran = folder.run(&format!("prove {question} --lean proof.lean"));
    assert_eq!(ran.code, 0, "{question}: {ran:?}");
    String::from_utf8(folder.read("proof.lean")).unwrap()
}

/// What Lean says, as an error if it rejects the text.
fn check(text: &str) -> Result<String, String> {
    let folder = Folder::new().with("proof.lean", text);
    let output = Command::new("lean").arg(folder.path("proof.lean")).output();
    let output = output.expect("scripts/install-lean.sh installs Lean");
    let said = String::from_utf8_lossy(&output.stdout).into_owned();
    if output.status.success() { Ok(said) } else { Err(said) }
}

fn assert_accepted(folder: &Folder, question: &str) {
    let text = exported(folder, question);
    for banned in ["\nimport ", "sorry", "native_decide", "\naxiom "] {
        assert!(!text.contains(banned), "{question} has {banned}");
    }
    let said = check(&format!("{text}\n#print axioms main_theorem\n"))
        .unwrap_or_else(|said| panic!("{question}: {said}"));
    let axioms = said.rsplit_once('[').unwrap().1.trim().trim_end_matches(']');
    let usual = ["propext", "Classical.choice", "Quot.sound"];
    assert!(axioms.split(',').all(|axiom| usual.contains(&axiom.trim())), "{question}: {said}");
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_the_worksheet() {
    for question in
        ["bricks", "nim --piles 2", "bricks --piles 2", "take --piles 2", "nim --piles any", "chop"]
    {
        assert_accepted(&folder(), question);
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_the_classic_theorems() {
    for question in ["cutcake", "hex", "chomp", "nim --piles any --misere"] {
        assert_accepted(&folder(), question);
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_rule_files_of_each_kind() {
    let files = RULE_FILES.map(|(name, _)| format!("{name}.game"));
    let others =
        ["take --misere", "nim --piles 3", "late.game --piles any", "'octal(code=\"0.31\")'"];
    for question in files.iter().map(String::as_str).chain(others) {
        assert_accepted(&folder(), question);
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_the_ladder() {
    for rung in crate::LADDER.split("\n\n") {
        let is_due =
            ["worksheet", "linear"].iter().any(|step| rung.contains(&format!("step: {step}")));
        if is_due && rung.contains("# true: ") {
            assert_accepted(&Folder::new().with("rung.game", rung), "rung.game");
        }
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_rejects_a_changed_move_or_claim() {
    let text = exported(&folder(), "bricks");
    let (body, theorem) = text.rsplit_once("theorem main_theorem").unwrap();
    for changed in [
        text.replacen("k = 2", "k = 3", 1),
        format!("{body}theorem main_theorem{}", theorem.replacen("% 3", "% 4", 1)),
    ] {
        assert_ne!(changed, text);
        assert!(check(&changed).unwrap_err().contains("error"));
    }
}

#[test]
#[ignore = "needs Lean"]
fn check_reports_the_verdict() {
    assert_eq!(crate::json("prove chomp --check")["lean"], "accepted");
}

#[test]
fn what_cannot_be_exported_writes_no_file() {
    let folder = folder().with("proof.lean", "kept");
    for (question, code) in [("wythoff", 3), ("bricks --claim 'P iff odd(n)'", 1)] {
        let ran = folder.run(&format!("prove {question} --lean proof.lean"));
        assert_eq!((ran.code, folder.read("proof.lean")), (code, b"kept".to_vec()), "{ran:?}");
        assert!(ran.err.contains("Lean"), "{ran:?}");
    }
}
