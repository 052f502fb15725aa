//! Lean on misère piles: those that play like Nim, and quotients.

use super::{assert_accepted, assert_changes_rejected};
use crate::Folder;

#[test]
#[ignore = "needs Lean"]
fn piles_that_play_like_nim_are_checked() {
    let text = assert_accepted(&Folder::new(), "take --misere --piles any");
    assert!(text.contains("test_like_nim (Ends"));
    assert_changes_rejected(&text, ["1 ≤ k", "2 ≤ k"], ["then 1", "then 0"]);

    let splits = "game g\nposition n\nmove n - k for k in 1..2\nmove 0 and n - 2 if n >= 2\n";
    let text =
        assert_accepted(&Folder::new().with("g.game", splits), "g.game --misere --piles any");
    assert!(text.contains("test_like_nim_for_parts (formula"));
}

#[test]
#[ignore = "needs Lean"]
fn quotients_are_checked() {
    let text = assert_accepted(&Folder::new(), "'octal(code=\"0.123\")' --misere --piles any");
    assert!(text.contains("Misere.test_by_period"));
    assert_changes_rejected(&text, ["n - 3", "n - 4"], ["∈ [1, ", "∈ ["]);

    let text = assert_accepted(&Folder::new(), "kayles --misere");
    assert!(text.contains("[n] ↔ n = 1 ∨ n = 4 ∨ n = 9 ∨ n = 12 ∨ n = 20)"));
}

#[test]
fn a_quotient_up_to_a_size_is_not_exported() {
    let (folder, dawson) = (Folder::new(), "'octal(code=\"0.07\")' --misere --piles any");
    let ran = folder.run(&format!("prove {dawson} --where 'n <= 10' --lean proof.lean"));
    assert!(ran.code == 3 && !folder.path("proof.lean").exists(), "{ran:?}");
    assert!(ran.err.contains("up to a size"), "{ran:?}");
}
