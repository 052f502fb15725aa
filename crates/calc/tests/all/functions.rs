//! The functions: their examples, their limits, the working and the pictures.

use std::time::Duration;

use grundy_calc::{Item, NOTATION, all_functions};
use grundy_core::Budget;
use grundy_values::Value;

use crate::Session;

#[test]
fn every_example_in_the_help_is_right() {
    let mut session = Session::default();
    // `impartial` needs a host that has games.
    let examples = all_functions().filter(|f| f.name != "impartial").map(|f| f.example);
    let examples = examples.chain(NOTATION.iter().map(|&(line, shown, _)| (line, shown)));
    let mut wrong = Vec::new();
    for (expression, shown) in examples {
        let answer = session.run(expression, false).unwrap();
        let again = session.run(&answer.text, false).unwrap();
        let is_read_back = again.item.value() == answer.item.value();
        assert!(is_read_back || matches!(answer.item, Item::Genus(_)), "{expression}");
        if answer.shown != shown {
            wrong.push((expression, answer.shown));
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn deep_and_huge_values_get_an_answer_or_a_limit() {
    let mut session = Session::default();
    let (mut hot, mut small) = (Value::ZERO, Value::ZERO);
    for level in 1..10_000 {
        let Session { arena, budget, .. } = &mut session;
        let (number, star) = (arena.integer(level), arena.nimber(2u8));
        hot = arena.from_options(&[number], &[hot], budget).unwrap();
        small = arena.from_options(&[small], &[star], budget).unwrap();
    }
    session.variables.set("hot", Item::Value(hot));
    session.variables.set("small", Item::Value(small));
    for function in all_functions() {
        for argument in ["hot", "small", "*60000", "-1^1000000000000", "1000000000000"] {
            let arguments = vec![argument; function.parameters.len()].join(", ");
            let line = format!("{}({arguments})", function.name);
            session.budget = Budget::default().with_time(Duration::from_millis(30));
            if let Err(error) = session.run(&line, false) {
                assert!(error.is_limit() || error.place().is_some(), "{line}: {error}");
            }
        }
    }
    session.budget = Budget::default();
    assert_eq!(session.text("birthday(hot)"), "10000");
}

#[test]
fn a_thermograph_is_labelled_at_any_scale() {
    let svg = |line: &str| {
        let mut session = Session::default();
        let item = session.run(line, false).unwrap().item;
        item.scene(&mut session.arena, &session.budget).unwrap().svg()
    };
    let picture = svg("thermograph({3||2|1})");
    for label in ["3", "2", "9/4", "3/4", "1/2", "Thermograph of {3||2|1}"] {
        assert!(picture.contains(&format!(">{label}</text>")), "{label}");
    }
    let huge = format!("+-1{}", "0".repeat(400));
    for line in ["0", "3/4", "^", "+-1/1180591620717411303424", &huge] {
        assert!(!svg(line).contains("NaN") && !svg(line).contains("inf"), "{line}");
    }
}

#[test]
fn variables_last_and_a_failed_line_changes_none() {
    let mut session = Session::default();
    assert_eq!(session.text("a = {2|0}"), "{2|0}");
    assert_eq!(session.text("b := a + 1"), "{3|1}");
    assert!(session.run("a = 1/3", false).is_err());
    assert_eq!(session.text("b-a"), "1");
    assert_eq!(session.text("a + c where c = d + d, d = *2, a = 5"), "5");
    assert_eq!(session.text("a.Mean"), "1");
    assert_eq!(session.text("{left_options(b) | a}"), "{3||2|0}");
    assert_eq!(session.text("type(a) == N"), "true");
}

#[test]
fn the_working_names_each_rule() {
    let working = |line| Session::default().run(line, true).unwrap().working;
    assert_eq!(
        working("{-1, 0 | 1}"),
        [
            "{-1, 0 | 1}",
            "  Left's -1 is dominated, as -1 <= 0: drop it.",
            "  By the simplicity rule it is 1/2, the simplest number greater than 0 and less than 1.",
        ]
    );
    assert_eq!(
        working("{^ | ^}"),
        [
            "{^ | ^}",
            "  Left's ^ is reversible, as Right can answer with * and * <= the whole game: \
             replace it by Left's options in *, namely 0.",
            "  Nothing more is dominated or reversible: the canonical form is {0 | ^}, written ^^*.",
        ]
    );
}

#[test]
fn cgsuites_spellings_mean_what_they_do_there() {
    #[rustfmt::skip]
    let cases = [
        ("5*{3||2|1}", "times(5, {3||2|1})"), ("-2 * (1 + ^)", "-2vv"), ("1 + 3*^", "1^3"),
        ("2*g where g = 1*", "2"), ("3*Tiny(1)", "times(3, Tiny(1))"), ("(1 + 1)*{1|0}", "1"),
        ("(+-1).PowTo(3)", "+-1 : 2"), ("^.PowTo(7/4)", "^ : 3/4"), ("^.PowTo(1/4)", "^ : -2"),
        ("^.Pow(7/4)", "{0 | * - (^ : -1/2)}"), ("^.Pow(0)", "*"), ("{2|1}.PowTo(0)", "0"),
        ("(-1823437481924).FollowerCount", "1823437481925"), ("*(10^20).FollowerCount", "100000000000000000001"),
        ("^*.Options(Left)", "[0, *]"), ("{3||2|1}.Options( Right )", "[{2|1}]"),
        ("{3||2|1}.Stop(Left)", "3"), ("{3||2|1}.Stop(Right)", "2"), ("^.Incentives(Left)", "[v]"),
    ];
    let mut session = Session::default();
    for (line, same) in cases {
        assert_eq!(session.text(line), session.text(same), "{line}");
    }
    for line in ["(+-1).Pow(3)", "^.Pow(1/2)", "^.PowTo(-1)", "^.Pow(*)", "1.Stop", "1.Stop(Up)"] {
        assert!(!session.run(line, false).unwrap_err().is_limit(), "{line}");
    }
}

#[test]
fn followers_are_as_many_as_are_listed() {
    let mut session = Session::default();
    let mut lines = Vec::new();
    for number in ["0", "3", "-2", "5/8", "-11/4"] {
        for ups in ["", "^", "^^", "^3", "v", "v4"] {
            lines.extend(["", "*", "*2", "*5"].map(|star| format!("{number}{ups}{star}")));
        }
    }
    let pairs =
        lines.iter().flat_map(|a| lines.iter().step_by(7).map(move |b| format!("{{{a}|{b}}}")));
    for line in lines.iter().cloned().chain(pairs) {
        let Item::List(all) = session.run(&format!("followers({line})"), false).unwrap().item
        else {
            panic!("{line}")
        };
        assert_eq!(
            session.text(&format!("follower_count({line})")),
            all.len().to_string(),
            "{line}"
        );
    }
}

#[test]
fn what_looks_like_arithmetic_gets_a_note() {
    let mut session = Session::default();
    for (line, text, words) in [
        ("(1/2)^4", "1/2^4", "(1/2) + ^4"),
        ("3^5", "3^5", "3 + ^5"),
        ("(*+*)*3", "*3", "times(3, (*+*))"),
        ("2*3 + 2*3", "4", "2 + *3"),
    ] {
        let answer = session.run(line, false).unwrap();
        assert_eq!(answer.text, text);
        assert!(matches!(&answer.notes[..], [note] if note.contains(words)), "{:?}", answer.notes);
    }
    for line in ["^5", "*3", "1*", "2^", "1/2v3*2", "1^<2>", "3 + ^5", "5*{1|0}", "*(2^3)"] {
        assert_eq!(session.run(line, false).unwrap().notes, [""; 0], "{line}");
    }
}
