//! Lean checks what `prove --lean` writes. These tests need `lean` on the PATH.

mod arithmetic;
mod automata;
mod boards;
mod checking;
mod lists;
mod misere;
mod sums_and_cycles;

use grundy_core::Budget;
use grundy_lean::check::{Checker, Verdict};
use grundy_rules::Rules;
use grundy_rules::testing::{Features, random_rules};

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

/// What Lean says, as an error if it rejects the text. The chapters come from the cache.
fn check(text: &str) -> Result<String, String> {
    match Checker::new(&Budget::default().with_memory(8 << 30)).check_with_cache(text).unwrap() {
        Verdict::Accepted(said) => Ok(said),
        Verdict::Rejected(said) => Err(said),
        Verdict::Absent => panic!("scripts/install-lean.sh installs Lean"),
    }
}

/// Lean rejects the file once a piece of a move is replaced, and once a piece of the claim is.
fn assert_changes_rejected(text: &str, in_move: [&str; 2], in_claim: [&str; 2]) {
    let (rules, theorem) =
        (text.find("/-! # The rules").unwrap(), text.rfind("theorem main_theorem").unwrap());
    for (from, [old, new]) in [(rules, in_move), (theorem, in_claim)] {
        let is_stated = |at: &usize| !text[..*at].rsplit('\n').next().unwrap().contains("--");
        let mut places = text[from..].match_indices(old).map(|(at, _)| from + at);
        let at = places.find(is_stated).unwrap_or_else(|| panic!("the file has no `{old}`"));
        let said = check(&[&text[..at], new, &text[at + old.len()..]].concat()).unwrap_err();
        let is_misread = said.contains("unexpected token") || said.contains("nknown identifier");
        assert!(said.contains("error") && !is_misread, "{old}: {said}");
    }
}

/// Gives the file.
fn assert_accepted(folder: &Folder, question: &str) -> String {
    let text = exported(folder, question);
    for banned in ["\nimport ", "sorry", "native_decide", "\naxiom "] {
        assert!(!text.contains(banned), "{question} has {banned}");
    }
    let said = check(&format!("{text}\n#print axioms main_theorem\n"))
        .unwrap_or_else(|said| panic!("{question}: {said}"));
    let axioms = said.rsplit_once('[').unwrap().1.trim().trim_end_matches(']');
    let usual = ["propext", "Classical.choice", "Quot.sound"];
    assert!(axioms.split(',').all(|axiom| usual.contains(&axiom.trim())), "{question}: {said}");
    text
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
    assert_changes_rejected(&exported(&folder(), "bricks"), ["k = 2", "k = 3"], ["% 3", "% 4"]);
}

#[test]
fn what_cannot_be_exported_writes_no_file() {
    let folder = folder().with("proof.lean", "kept");
    let vast = format!("bricks --where 'n < {}'", "9".repeat(40));
    for (question, code) in [(vast.as_str(), 3), ("bricks --claim 'P iff odd(n)'", 1)] {
        let ran = folder.run(&format!("prove {question} --lean proof.lean"));
        assert_eq!((ran.code, folder.read("proof.lean")), (code, b"kept".to_vec()), "{ran:?}");
        assert!(ran.err.contains("Lean"), "{ran:?}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn a_restriction_is_in_the_theorem_and_not_in_the_rules() {
    let cycles = "game far\nposition n\nmove n - k for k in {1, 2}\nmove n + 1 if n == 10^20\n";
    let folder = folder().with("far.game", cycles);
    let text = exported(&folder, "far.game --where 'n < 10^20'");
    assert!(text.contains("def Legal : Int → Prop\n  | n => 0 ≤ n\n"));
    let (rules, theorem) =
        (text.split("/-!").nth(1).unwrap(), text.rsplit("main_theorem").next().unwrap());
    assert!(!rules.contains("n < ") && theorem.contains("Legal n → (n < "));
    for question in [
        "far.game --where 'n < 10^20'",
        "halves.game --where 'n <= 1000'",
        "take --misere --where 'limit >= 2'",
    ] {
        assert_accepted(&folder, question);
    }
}

/// The first random game of each kind that can be exported. Its theorem must name that kind.
#[test]
#[ignore = "needs Lean"]
fn lean_accepts_random_rule_files() {
    type Kind = (fn(&Rules) -> bool, &'static str, &'static str);
    let kinds: [Kind; 3] = [
        (
            |rules| !rules.is_impartial() && rules.misere,
            "--where 'n <= 500'",
            "(partizan LeftMove RightMove (misere := true))",
        ),
        (|rules| rules.splits(), "", "(piles fun _ => Move)"),
        (|rules| rules.is_impartial() && !rules.misere, "--piles 2", "n1 n2"),
    ];
    for (is_of_kind, flags, stated) in kinds {
        let question = format!("g.game {flags} --time-limit 10");
        let games = (0..2000)
            .map(|seed| random_rules(seed, Features { nonlinear: false, ..Features::ALL }));
        let suited = games.filter(|text| {
            Rules::parse(text, None).is_ok_and(|rules| rules.dimension() == 1 && is_of_kind(&rules))
        });
        let mut folders = suited.map(|text| Folder::new().with("g.game", text));
        let folder = folders
            .find(|folder| folder.run(&format!("prove {question} --lean proof.lean")).code == 0)
            .unwrap();
        assert!(
            exported(&folder, &question).rsplit("main_theorem").next().unwrap().contains(stated)
        );
        assert_accepted(&folder, &question);
    }
}

#[test]
fn sums_without_values_are_not_exported_as_another_game() {
    for rules in [crate::proofs::PAIRS, crate::proofs::UNEVEN] {
        let folder = Folder::new().with("g.game", rules);
        let ran = folder.run("prove g.game --lean proof.lean");
        assert!(ran.code == 3 && !folder.path("proof.lean").exists(), "{ran:?}");
    }
}

/// As a reader runs them, with no compiled chapters: one about lists, a number and a board.
#[test]
#[ignore = "needs Lean"]
fn files_are_accepted_as_they_are_written() {
    let budget = Budget::default().with_memory(8 << 30);
    for rules in [
        "position {piles} without 0\nwhere sum([isqrt(4)]) == 2\nmove {a, ...} -> {a - 1, ...}",
        "position none\nmove none - 1",
        "word \".K\"\nstart if c == 1 then \"K\" else \".\"\nmove \"K.\" -> \".K\"",
    ] {
        let text = exported(&Folder::new().with("g.game", format!("game g\n{rules}\n")), "g.game");
        let verdict = Checker { budget: &budget, cache: None }.check(&text).unwrap();
        assert!(matches!(verdict, Verdict::Accepted(_)), "{rules}: {verdict:?}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn the_cache_does_not_let_the_rules_use_a_later_chapter() {
    let heading = "/-! # The rules -/\n";
    let early = format!("{heading}example := @Grundy.Player\n");
    let text = exported(&folder(), "bricks").replacen(heading, &early, 1);
    assert!(check(&text).unwrap_err().contains("Grundy.Player"));
    assert!(text.contains("inductive Player"));
}

#[test]
#[ignore = "needs Lean"]
fn the_theorem_finds_its_own_names() {
    let thirds = "game g\nposition (a, b)\nmove (a - 1, b)\nmove (a / 3, b) if a > 0\n\
                  move (a, b - k * k) for k in 1..b\n";
    let named = "game g(piles)\nposition impartial\nmove impartial - 1 if piles >= 0\n";
    for (rules, flags) in [(thirds, "--where 'b == 0'"), (named, "--piles any")] {
        assert_accepted(&Folder::new().with("g.game", rules), &format!("g.game {flags}"));
    }
}
