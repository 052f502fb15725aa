//! The misère forms and loopy values of positions, against `solve`.

use grundy::Engine;
use serde_json::json;

use crate::{Folder, ask};

/// For random sums of `parts`, `eval` finds the type that `solve` does.
fn check_types(parts: &[&str], misere: bool) {
    let (mut engine, mut random) = (Engine::new(), fastrand::Rng::with_seed(11));
    for _ in 0..60 {
        let terms = (0..random.usize(1..4)).map(|_| *random.choice(parts).unwrap());
        let sum = terms.collect::<Vec<_>>().join(" + ");
        let solved =
            ask(&mut engine, json!({"command": "solve", "subject": sum, "misere": misere}));
        let subject = if misere { format!("type(misere({sum}))") } else { format!("type({sum})") };
        let evaluated = ask(&mut engine, json!({"command": "eval", "subject": subject}));
        assert_eq!(evaluated["result"], solved["type"], "{sum}");
    }
}

#[test]
fn misere_forms_have_the_types_that_search_finds() {
    #[rustfmt::skip]
    let parts = [
        "*", "*2", "nim(3)", "kayles(5)", "kayles(7)", "grundys-game(13)", "dawsons-kayles(10)",
        "cram(2, 4)", "wythoff(2, 3)", "chomp(2, 3)", "impartial({1|-1})", "impartial(cutcake(2, 3))",
        "{*2, kayles(4) | kayles(4), *2}", "-nim(2)", "times(2, bricks(2))",
    ];
    check_types(&parts, true);
}

#[test]
fn loopy_values_have_the_types_that_search_finds() {
    #[rustfmt::skip]
    let parts = [
        "*", "1/2", "-1", "^", "token(\"a>b>a, b>c>d\")", "token(\"a>b>c>a, a>d\")",
        "fox-and-geese(3, 4)", "-fox-and-geese(4, 4)", "{token(\"a>b>a\")|0}",
    ];
    check_types(&parts, false);
}

#[test]
fn a_rule_file_has_a_misere_form_whichever_play_it_names() {
    let rules = "game chips\nposition n\nmove n - k for k in 1..2\n";
    let folder = Folder::new().with("a.game", rules).with("b.game", format!("{rules}misere"));
    let ran = folder.feed("eval -", "misere(a.game(5))\ngenus(b.game(5) + a.game(2))");
    assert_eq!((ran.code, ran.out.as_str()), (0, "*[2]\n0^0\n"), "{ran:?}");
}

#[test]
fn a_position_without_such_a_value_is_bad_input() {
    for (line, column, cause) in [
        ("misere(* + domineering(2, 2))", 12, "partizan"),
        ("genus(token(\"a>b>a\"))", 7, "play can return"),
        ("thermograph(token(\"a>b>a\"))", 13, "loopy"),
    ] {
        let ran = Folder::new().run(&format!("eval '{line}' --json"));
        assert_eq!((ran.code, &ran.json()["error"]["column"]), (2, &json!(column)), "{line}");
        assert!(ran.out.contains(cause), "{ran:?}");
    }
}
