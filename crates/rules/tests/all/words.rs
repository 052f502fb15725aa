use grundy_expr::BigInt;
use grundy_rules::{CompiledGame, Rules, catalogue};

fn words(rules: &Rules, from: &[u32], parts: &[&[u32]]) -> String {
    let big = |numbers: &[u32]| numbers.iter().map(|&n| n.into()).collect::<Vec<BigInt>>();
    rules.move_words(&big(from), &parts.iter().map(|part| big(part)).collect::<Vec<_>>())
}

#[test]
fn moves_read_as_people_say_them() {
    let check = |name, from: &[u32], parts: &[&[u32]], expected: &str| {
        assert_eq!(words(&catalogue::find(name).unwrap(), from, parts), expected);
    };
    check("nim", &[3], &[&[1]], "take 2 from the pile of 3");
    check("grundys-game", &[8], &[&[3], &[5]], "split the pile of 8 into 3 and 5");
    check(
        "kayles",
        &[8],
        &[&[3], &[4]],
        "take 1 from the pile of 8 and split the rest into 3 and 4",
    );
    check("chop", &[3, 5], &[&[3, 3]], "cut the 3 × 5 board down to 3 × 3");
    check("cutcake", &[4, 7], &[&[4, 3], &[4, 4]], "cut the 4 × 7 piece into 4 × 3 and 4 × 4");
    check("wythoff", &[4, 9], &[&[4, 7]], "take 2 from the pile of 9");
    check("wythoff", &[4, 4], &[&[4, 1]], "take 3 from the second pile");
    check("wythoff", &[4, 6], &[&[3, 5]], "take 1 from both piles");
    check("wythoff", &[4, 6], &[&[5, 5]], "move 1 from the pile of 6 to the pile of 4");
}

#[test]
fn numbers_that_are_not_piles_are_not_called_piles() {
    #[rustfmt::skip]
    let cases = [
        ("(n, most)", "(n - k, 2k) for k in 1..most", [10, 9], [8, 4], "take 2 from the pile of 10, and set most to 4"),
        ("(n, most)", "(n - k, k) for k in 1..most", [44, 43], [40, 4], "take 4 from the pile of 44, and set most to 4"),
        ("(b, a)", "(k, a - k) for k in 1..b", [4, 4], [4, 0], "take 4 from the pile of 4"),
        ("(n, most)", "(j, n - j) for j in n - most..n - 1", [9, 3], [7, 2], "take 2 from the pile of 9, and set most to 2"),
        ("(n, turn)", "(n - 1, 1 - turn)", [1, 1], [0, 0], "take 1 from the pile of 1, and set turn to 0"),
        ("(n, score)", "(n - k, score + k) for k in 1..3", [7, 2], [5, 4], "take 2 from the pile of 7, and set score to 4"),
        ("(n, most)", "(j, most - n + j) for j in 0..n - 1", [5, 7], [3, 5], "take 2 from both piles"),
        ("(a, b)", "(b, a - b)", [5, 3], [3, 2], "move to (3, 2)"),
    ];
    for (names, line, from, to, expected) in cases {
        let rules = Rules::parse(&format!("game g\nposition {names}\nmove {line}"), None).unwrap();
        assert_eq!(words(&rules, &from, &[&to]), expected, "{line}");
    }
}

#[test]
fn small_positions_are_drawn_and_large_ones_named() {
    let lines = |name, position: [u32; 2]| {
        let game = CompiledGame::new(catalogue::find(name).unwrap()).unwrap();
        game.picture(&position.map(BigInt::from)).lines(false)
    };
    assert_eq!(lines("wythoff", [2, 3]), ["●●", "●●●"]);
    assert_eq!(lines("chop", [2, 3]).len(), 2);
    assert_eq!(lines("chop", [2, 300]), ["chop(2, 300)"]);
}
