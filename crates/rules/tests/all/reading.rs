use grundy_expr::Value;
use grundy_rules::{CompiledGame, Rules, catalogue, octal};

#[test]
fn the_catalogue_teaches_each_game() {
    for (name, _) in catalogue::FILES {
        let rules = catalogue::book(name).unwrap();
        assert_eq!(rules.name, name);
        assert!(rules.description.ends_with('.') && rules.example.unwrap().starts_with(name));
    }
    assert_eq!(catalogue::find("Pick_Up_Bricks").unwrap().name, "bricks");
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    let typed = "\u{feff}GAME Take(Limit)\r\n\tPosition\u{a0}n # chips\r\nMisère\r\n\
                 Move N − 2×k For k In 1…limit If k ≤ n\r\n";
    let clean = "game Take(Limit)\nposition n\nmisere\nmove n - 2 * k for k in 1..Limit if k <= n";
    let [typed, clean] = [typed, clean].map(|text| Rules::parse(text, None).unwrap());
    assert!(typed.misere && typed.moves[0].exprs().eq(clean.moves[0].exprs()));
}

#[test]
fn mistakes_are_pointed_at_with_a_fix() {
    for (lines, place, help) in [
        ("moev n - 1", (3, 1), "`move`"),
        ("move n - k", (3, 10), "for k in"),
        ("move (n - 1, 2)", (3, 6), "`and`"),
        ("move n - 1, n - 2", (3, 11), "line of its own"),
        ("move n - k if k > 0 for k in 1..2", (3, 21), "for NAME in RANGE"),
        ("move n - 1 2", (3, 12), "remove it"),
        ("move n - k for k in 1 to 3", (3, 21), "A..B"),
        ("move n - 1 for n in 1..3", (3, 16), "another name"),
        ("move n - k\n  for k in 1..3", (4, 3), "one line"),
        ("ends n == 0", (3, 6), "`when`"),
        ("position m", (3, 1), "one `position`"),
    ] {
        let error = Rules::parse(&format!("game g\nposition n\n{lines}"), None).unwrap_err();
        let found = error.place().unwrap();
        assert_eq!((found.line, found.column), place, "{lines}: {error}");
        assert!(error.help().unwrap().contains(help), "{lines}: {error}");
    }
    assert!(Rules::parse("", None).unwrap_err().message().contains("name"));
}

#[test]
fn parameters_are_checked_as_they_are_set() {
    let take = catalogue::find("take").unwrap();
    assert_eq!(
        take.bind(&[("LIMIT", 3.into())]).unwrap().position_text(&[10]),
        "take(10, limit=3)"
    );
    for wrong in [("limt", 3.into()), ("limit", (-1).into()), ("limit", Value::set([1]))] {
        assert!(!take.bind(&[wrong]).unwrap_err().is_limit());
    }
    assert!(CompiledGame::new(take).unwrap_err().help().unwrap().contains("limit=3"));
    let subtraction = catalogue::find("subtraction").unwrap();
    assert_eq!(
        subtraction.bind(&[("set", Value::set([3, 1]))]).unwrap().title(),
        "subtraction(set={1, 3})"
    );
}

#[test]
fn codes_are_checked() {
    assert_eq!(octal(".3f").unwrap().position_text(&[5]), "octal(5, code=\"0.3F\")");
    for wrong in ["", "77", "1.7", "0.7g", "0.7.7"] {
        assert!(octal(wrong).is_err(), "{wrong}");
    }
}
