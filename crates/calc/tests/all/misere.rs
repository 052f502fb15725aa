//! Misère forms, as they are written and read.

use std::time::Duration;

use grundy_core::Budget;

use crate::Session;

#[test]
fn forms_come_from_the_rules() {
    #[rustfmt::skip]
    let cases = [
        ("*[2]", "*[2]"), ("*[]", "*[0]"), ("*[0, 1]", "*[2]"), ("*[[2]]", "*[[2]]"),
        ("*[0, [2]]", "*[[2],0]"), ("*[[2] + 1]", "*[[2],3]"), ("*[10^9] + *[1]", "*[1000000001]"),
        ("misere(* + *)", "*[0]"), ("misere(*2 - *2)", "*[3,2]"), ("misere(times(2, *2))", "*[3,2]"),
        ("misere({0,*|*,0})", "*[2]"), ("misere(+-{*2})", "*[[2]]"), ("misere({*2,*3|*2,*3})", "*[3,2]"),
        ("g = *[[2], 1]", "*[[2],1]"), ("2*g == g + g", "true"), ("misere(g + *) != g", "true"),
        ("left_options(g)", "[*[1], *[[2]]]"), ("*[[left_options(g)]] == g", "true"),
        ("type(g)", "N"), ("type(*[1])", "P"), ("birthday(g)", "4"), ("grundy(g)", "2"),
        ("genus(*5)", "5"), ("genus(*2 + *2)", "0^0"), ("genus(*[[2], 0])", "1^2"),
        ("genus(*8 + *2)", "10^(10)"), ("is_tame(*4 + *5)", "true"), ("g.IsTame", "false"),
    ];
    Session::default().check(&cases);
}

#[test]
fn what_has_no_meaning_is_refused() {
    #[rustfmt::skip]
    let cases = [
        ("misere(1)", 8, "partizan"), ("genus(* + {*|0})", 11, "partizan"), ("*[0, ^]", 6, "partizan"),
        ("misere(g) where g = *2 + *2", 8, "simplified"), ("misere(value(*2))", 8, "simplified"),
        ("*[2] + *2", 8, "normal play"), ("0 == *[0]", 1, "normal play"), ("{*[2]|}", 2, "misère form"),
        ("*[2] < *[3]", 1, "no order"), ("*[2] - *[2]", 6, "subtracted"), ("mean(*[2])", 6, "misère"),
        ("genus(*2) + 1", 1, "a genus"), ("*[[2]", 2, "never closed"),
    ];
    Session::default().refuses(&cases);
}

#[test]
fn a_long_or_deep_form_has_named_parts_and_reads_back() {
    let mut session = Session::default();
    session.text("deep = *[2]");
    (0..700).for_each(|_| drop(session.text("deep = *[[deep]]")));
    for line in ["deep", "*[4 + 5 + 6]", "*[[4 + 5 + 6]]"] {
        let text = session.text(line);
        assert!(text.contains(" where g"), "{text}");
        assert_eq!(session.text(&format!("({text}) == {line}")), "true");
    }
}

#[test]
fn huge_forms_stop_at_a_limit() {
    for line in ["*[10^9 + 2]", "*[10^30]", "times(1000000, *[2])", "left_options(*[10^9])"] {
        let budget = Budget::default().with_time(Duration::from_millis(50)).with_memory(1 << 30);
        let error = Session { budget, ..Session::default() }.run(line, false).expect_err(line);
        assert!(error.is_limit(), "{line}: {error}");
    }
}
