//! The hypotheses of strategy stealing.

use grundy_kernel::LibraryGame;
use grundy_kernel::library::{LibraryStatement, Stealing};

use crate::{checked, claim, condition, term};

#[test]
fn hex_needs_its_symmetry_and_its_pairing() {
    let holds = |stated, image: [&str; 2], partner: [&str; 2]| {
        let statement = LibraryStatement {
            claim: claim(stated),
            openings: Vec::new(),
            pairing: Some(partner.map(term)),
        };
        checked(&LibraryGame::Hex, statement, Stealing::Symmetry(image.map(term))).is_some()
    };
    let partner = ["n + 1 - c", "n + 2 - r"];
    assert!(holds("N iff true", ["c", "r"], partner));
    assert!(!holds("P iff true", ["c", "r"], partner));
    assert!(
        !holds("N iff true", ["r", "c"], partner)
            && !holds("N iff true", ["n + 1 - c", "r"], partner)
    );
    assert!(!holds("N iff true", ["c", "r"], ["n + 1 - r", "n + 2 - c"]));
}

#[test]
fn chomp_needs_its_spare_move_and_winning_openings() {
    let holds = |stated, spare: [&str; 2], bars, bite: [&str; 2]| {
        let statement = LibraryStatement {
            claim: claim(stated),
            openings: vec![(condition(bars), bite.map(term))],
            pairing: None,
        };
        checked(&LibraryGame::Chomp, statement, Stealing::SpareMove(spare.map(term))).is_some()
    };
    let (stated, corner, square) =
        ("P iff rows + cols == 2", ["rows", "cols"], "rows == cols and rows > 1");
    assert!(holds(stated, corner, square, ["2", "2"]));
    assert!(
        !holds("P iff rows == 1", corner, square, ["2", "2"])
            && !holds("P iff false", corner, square, ["2", "2"])
    );
    assert!(!holds(stated, ["rows", "max(cols - 1, 1)"], square, ["2", "2"]));
    assert!(
        !holds(stated, corner, square, corner)
            && !holds(stated, corner, "min(rows, cols) > 1", ["2", "2"])
    );
}

#[test]
fn a_claim_follows_only_where_the_theorem_settles_it() {
    let implies = |pairing: Option<[&str; 2]>, among: &str, stated: &str| {
        let pairing = pairing.map(|partner| partner.map(term));
        let statement =
            LibraryStatement { claim: claim("N iff true"), openings: Vec::new(), pairing };
        let theorem =
            checked(&LibraryGame::Hex, statement, Stealing::Symmetry(["c", "r"].map(term)));
        let decider = &mut grundy_kernel::Decider::new(&grundy_core::Budget::default());
        theorem.unwrap().implies(&condition(among), &claim(stated), decider).is_ok()
    };
    let paired = Some(["n + 1 - c", "n + 2 - r"]);
    assert!(
        implies(paired, "true", "L iff rows < cols") && implies(None, "rows == cols", "N iff true")
    );
    assert!(!implies(None, "true", "N iff rows == cols"));
    for wrong in [
        "L iff rows > cols",
        "N iff true",
        "N iff n == 1",
        "value = 1",
        "P iff 1 / (rows - 9) == 7",
    ] {
        assert!(!implies(paired, "true", wrong), "{wrong}");
    }
}
