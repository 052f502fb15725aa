//! Values with cycles, as they are written and read.

use crate::Session;

#[test]
fn every_spelling_reads_as_its_value() {
    #[rustfmt::skip]
    let cases = [
        ("{pass|}", "on"), ("-on", "off"), ("{pass|pass}", "dud"), ("{1|pass}", "1over"),
        ("-7/4under", "-7/4under"), ("-(2over)", "-2under"), ("over-2", "-2over"), ("upon*", "^[on]*"),
        ("3v[on]*", "3v[on]*"), ("↑<on>*", "^<on>*"), ("{0||0|off}", "Tiny(on)"), ("1Miny(on)", "1Miny(on)"),
        ("+-over", "+-over"), ("+-{1|pass}", "+-(1over)"), ("b{0|b}", "over"), ("a{a|0,b{b|}}", "under"),
        ("a{0|a{a|}}", "1"), ("unused{0|1}", "1/2"), ("a{{|a}|}", "1 & 0"), ("3 & 3", "3"),
        ("1 & 0 + *", "1* & *"), ("-(1 & 0)", "0 & -1"), ("{3&2|}", "4 & 3"), ("{0|{pass|0}}", "{0|under}"),
        ("a where a = a{0|a}", "over"), ("{[on, 1] | 0}", "{on|0}"), ("2*over", "over"),
    ];
    Session::default().check(&cases);
}

#[test]
fn functions_and_comparisons_apply() {
    #[rustfmt::skip]
    let cases = [
        ("on + off", "dud"), ("over - over", "over & under"), ("times(0, on)", "0"), ("times(-3, on)", "off"),
        ("type(dud)", "D"), ("type(0 & -1) == PCheck", "true"), ("type(over) == type(1)", "true"),
        ("on > 1000", "true"), ("over > ^5", "true"), ("over < 1/1024", "true"), ("dud <> 0", "true"),
        ("1 & 0 >= 0", "true"), ("on != on", "false"), ("upon <| *", "true"), ("value(under)", "under"),
        ("right_stop({2|1over})", "1over"), ("right_options(over)", "[over]"), ("left_options(over)", "[0]"),
        ("followers(Miny(on))", "[0, on, {on|0}, Miny(on)]"), ("onside(2)", "2"), ("degree(^)", "0"),
        ("is_infinitesimal(+-over)", "true"), ("is_infinitesimal(1over)", "false"), ("is_number(on)", "false"),
        ("is_switch(dud)", "false"), ("is_switch(1 & -1)", "false"), ("is_switch(+-on)", "true"), ("over.Degree", "over"),
        ("is_numberish(1over & 1)", "true"), ("is_numberish(1 & 0)", "false"), ("is_numberish(on)", "false"),
        ("is_infinitesimal(dud)", "false"), ("upsum(on, off)", "on"), ("downsum(over, under)", "under"),
        ("upsum(1, *)", "1*"), ("upsum(1 & 0, 1)", "2"), ("pow(^, on)", "^<on>"), ("pow_to(^, on)", "^[on]"),
        ("pow_to(1, on)", "on"), ("pow(^^*, on) < pow(^^*, 5)", "true"), ("pow_to(^^*, on) > pow_to(^^*, 5)", "true"),
    ];
    Session::default().check(&cases);
}

#[test]
fn a_variable_hides_a_word_and_a_label_hides_a_variable() {
    #[rustfmt::skip]
    let cases = [
        ("on = 3", "3"), ("on + 1", "4"), ("^<on", "true"), ("^[on]", "^[on]"),
        ("over = 1", "1"), ("2over", "2over"), ("pass = 1", "1"), ("{0|pass}", "1/2"),
        ("a = 5", "5"), ("a{a|0}", "under"), ("{a|0}", "{5|0}"),
    ];
    Session::default().check(&cases);
}

#[test]
fn what_has_no_meaning_is_refused() {
    #[rustfmt::skip]
    let cases = [
        ("pass", 1, "between braces"), ("{1|0 + pass}", 8, "as an option"), ("a{0|b}", 5, "unknown label"),
        ("a{0|a + 1}", 5, "as an option"), ("a{0|a} + a", 10, "unknown"), ("0 & 1", 1, "onside"),
        ("thermograph(over)", 13, "loopy"), ("birthday(on)", 10, "loopy"), ("heat(1, on)", 9, "loopy"),
        ("left_stop(dud)", 11, "stopper"), ("degree(1 & 0)", 8, "stopper"), ("times(on, 1)", 7, "loopy"),
        ("misere(dud)", 8, "loopy"), ("genus({pass|pass})", 8, "loopy"), ("on + *[2]", 1, "normal play"),
        ("{pass+1|}", 2, "alone"), ("{0|a}", 4, "a label names"), ("g = {0|g}", 8, "a label names"),
        ("{0|ovre}", 4, "`over`"), ("pow(^, off)", 8, "nor `on`"), ("left_options(dud)", 14, "simplest form"),
        ("mean{1|0}", 5, "mean(G)"), ("g{1|0} where g = 1", 1, "label"), ("2 & 1 & 0", 7, "found `&`"),
    ];
    Session::default().refuses(&cases);
}

#[test]
fn a_sum_has_its_working() {
    let working = Session::default().run("over + under", true).unwrap().working.join("\n");
    assert!(working.contains("{under, (over & under) | (over & under), over}"), "{working}");
    assert!(working.contains("over if Left wins endless play, and under if Right"), "{working}");
}

#[test]
fn help_knows_the_notation() {
    for topic in ["loopy", "&", "label", "labels"] {
        assert!(grundy_calc::help(topic).is_some(), "{topic}");
    }
}

fn random_game(random: &mut fastrand::Rng, depth: usize) -> String {
    let mut side = || {
        let option = |random: &mut fastrand::Rng| match random.usize(..8) {
            0 => format!("n{}", random.usize(..=depth)),
            1..=3 if depth < 3 => random_game(random, depth + 1),
            _ => random.choice(["0", "0", "*", "1", "-1", "^", "1/2", "over"]).unwrap().to_owned(),
        };
        (0..random.usize(1..3)).map(|_| option(random)).collect::<Vec<_>>().join(",")
    };
    format!("n{depth}{{{}|{}}}", side(), side())
}

#[test]
fn what_is_printed_reads_back_in_another_session() {
    let (mut session, mut random) = (Session::default(), fastrand::Rng::with_seed(3));
    for _ in 0..500 {
        let game = random_game(&mut random, 0);
        let text = session.text(&game);
        assert_eq!(
            Session::default().text(&format!("({text}) == {game}")),
            "true",
            "{game}: {text}"
        );
    }
}
