//! Values as people write them, and as they write them wrongly.

use crate::Session;

#[test]
fn every_spelling_reads_as_its_value() {
    #[rustfmt::skip]
    let cases = [
        ("{3||2|1}", "{3||2|1}"), ("{3|{2|1}}", "{3||2|1}"), ("{3‖2|1}", "{3||2|1}"),
        ("{0,*|0||-1}", "{^*|-1}"), ("{|}", "0"), ("{·|0}", "-1"), ("{ 1 , 2 | }", "3"),
        ("2*3", "2*3"), ("10^30", "10^30"), ("*(2^70)", "*1180591620717411303424"), ("*0", "0"),
        ("-1v", "-1v"), ("-(1v)", "-1^"), ("3 - 1v", "2^"), ("-^", "v"), ("--1", "1"), ("-*", "*"),
        ("v3*2", "v3*2"), ("vvv", "v3"), ("1/2v*", "1/2v*"), ("^ *", "^*"), ("{1|0}*", "{1*|*}"),
        ("+-1", "+-1"), ("1+-2", "{3|-1}"), ("1 + -2", "-1"), ("+-(1*)", "+-(1*)"),
        ("+-{0,^*}", "+-{0,^*}"), ("+-1^", "{1^|-1^}"), ("+-{2|1}", "+-{2|1}"), ("+-(*,^)", "+-{*,^}"),
        ("Tiny(2)", "Tiny(2)"), ("2Miny(1)", "2Miny(1)"), ("{0||0|-2}", "Tiny(2)"), ("⧾₂", "Tiny(2)"),
        ("^<2>", "^<2>"), ("v[2]", "v[2]"), ("↑²", "^<2>"), ("↓ + ↓²", "v[2]"), ("^<2", "true"),
        ("↑", "^"), ("⇓", "vv"), ("∗", "*"), ("±1", "+-1"), ("½", "1/2"), ("−1½↑∗", "-3/2^*"),
        ("0.75", "3/4"), ("6/8", "3/4"), ("3 / 4", "3/4"), ("３", "3"), ("3·↑", "^3"), ("1:-1", "1/2"),
        ("* <> 0", "true"), ("^ ≥ 0", "true"), ("1 = 1", "true"), ("“{1|0}”", "{1|0}"),
        ("\u{feff}1\u{a0}+ 1\r\n", "2"), ("LeftStop({1|0})", "1"), ("{3|1}.Cool(1)", "2*"),
        ("{1000001/1048576|-100000000000000000000}", "{1000001/1048576|-100000000000000000000}"),
    ];
    Session::default().check(&cases);
}

#[test]
fn bad_input_has_its_cause_and_place() {
    #[rustfmt::skip]
    let cases = [
        ("1 + 1/3", 5, "not the value"), ("0.1", 1, "not the value"), ("1/0", 1, "zero"),
        ("{1|0|-1}", 5, "ambiguous"), ("1 + {1|{0|2}", 5, "never closed"), ("{1|0}}", 6, "closes nothing"),
        ("{1, 2}", 1, "no bar"), ("1|0", 2, "between braces"), ("{1,|0}", 4, "expected"), ("", 1, "ends"),
        ("2 * 3", 5, "times(2, G)"), ("2**", 3, "times(2, G)"), ("1/2*{1|0}", 1, "integer"),
        ("1 +", 4, "ends"), ("1 ? 2", 3, "found `?`"), ("x + 1", 1, "unknown"), ("maen(1)", 1, "`mean`"),
        ("cool(1)", 1, "2 arguments"), ("cool(1, *)", 9, "not a number"), ("cool(*, -1)", 1, "above -1"),
        ("grundy(1)", 8, "Grundy"), ("atomic_weight(1)", 15, "atomic"), ("times(1/2, 1)", 7, "integer"),
        ("1 < 2 < 3", 7, "chain"), ("(1 < 2) + 1", 1, "a game is needed"), ("v2 = 1", 1, "downs"),
        ("left-stop(1)", 1, "left_stop"), ("a where a = {a|}", 13, "itself"), ("mean 1", 6, "mean(G)"),
    ];
    Session::default().refuses(&cases);
}

#[test]
fn no_text_overflows_the_stack_or_panics() {
    let mut session = Session::default();
    for piece in [
        "(", "{", "-", "+-", "+ ", "mean(", "[", "⧾", "1:", "{0|}*", "nim((", "*[", "*[[(", "a{",
        "1&(",
    ] {
        drop(session.run(&piece.repeat(20_000), false));
    }
    assert_eq!(session.text(&vec!["1"; 20_000].join("+")), "20000");
    let pieces: Vec<&str> =
        "{ } ( ) [ ] | || , + - +- * ^ v 1 2 / . : < > = \" é ½ ² x where a a.game Tiny mean & pass on over a{"
            .split(' ')
            .chain([" "])
            .collect();
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..30_000 {
        let line: String =
            (0..random.usize(1..9)).map(|_| *random.choice(&pieces).unwrap()).collect();
        match Session::run(&mut session, &line, true) {
            Ok(answer) => assert_eq!(session.text(&answer.text), answer.text, "{line}"),
            Err(error) => assert!(error.place().is_some() || error.is_limit(), "{line}: {error}"),
        }
    }
}

#[test]
fn a_long_value_has_named_parts_and_reads_back() {
    let mut session = Session::default();
    let mut deep = "0".to_owned();
    for level in 1..400 {
        deep = format!("{{{level}|{deep}}}");
    }
    for line in ["heat(*14, 1)", "left_options(heat(*12, 1))", &deep] {
        let text = session.text(line);
        assert!(text.contains(" where g") && text.len() < 40_000, "{}", text.len());
        assert_eq!(session.text(&format!("({text}) == {line}")), "true");
    }
}
