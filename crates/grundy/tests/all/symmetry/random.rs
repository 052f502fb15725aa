//! Random rule files that are likely to have a mirror, or nearly to have one.

use fastrand::Rng;

use super::plain::{compare, theorem};

const BEFORE: [&str; 9] = [".", ".", ".", ".", ".", "?", "[.#]", "[.X]", "O"];
const AFTER: [&str; 6] = ["X", "X", "X", "#", "?", "O"];
const WAYS: [&str; 5] = ["", "turned", "turned", "any way", "diagonally"];
const GUARDS: [&str; 8] = [
    "even(r + c)",
    "r > 1",
    "cell(r, c + 1) != \"O\" and cell(r, c - 1) != \"O\"",
    "cell(r + 1, c) == \"#\" or cell(r - 1, c) == \"#\"",
    "not any(cell(i, c) == \"X\" for i in 1..rows)",
    "all(cell(r, j) in [\".\", \"X\"] for j in 1..cols if j != c)",
    "not has(\"O\")",
    "any(cell(r + i, c) == \".\" for i in {-1, 1})",
];
const EXTRAS: [&str; 12] = [
    "start if even(r + c) then \".\" else \"O\"",
    "start if r == 1 and c == 1 then \"X\" else \".\"",
    "start if c == 1 then \"X\" else if c == cols then \"O\" else \".\"",
    "where not has(\"XO\" turned)",
    "where not has(\"X?X\")",
    "mover loses when has(\"XX\" turned)",
    "ends when not has(\".\")",
    "mover wins when has(\"XX\")",
    "left wins when has(\"XX\" turned)",
    "right wins when stuck",
    "draw when stuck",
    "misere",
];

fn pick(random: &mut Rng, items: &[&'static str]) -> &'static str {
    items[random.usize(..items.len())]
}

fn pattern(random: &mut Rng, (rows, cols): (usize, usize), cells: &[&'static str]) -> String {
    let mut row = || (0..cols).map(|_| pick(random, cells)).collect::<String>();
    format!("\"{}\"", (0..rows).map(|_| row()).collect::<Vec<_>>().join("|"))
}

/// `line` for both players, or for Left and with the colours exchanged for Right.
fn for_players(random: &mut Rng, line: &str) -> String {
    let exchanged = line.replace('X', "x").replace('O', "X").replace('x', "O");
    match random.usize(..8) {
        0..3 => format!("move {line}\n"),
        3 => format!("left {line}\n"),
        _ => format!("left {line}\nright {exchanged}\n"),
    }
}

fn placing(random: &mut Rng) -> String {
    let mut text = "game g\nboard \".XO\"\n".to_owned();
    for _ in 0..random.usize(1..3) {
        let shape = [(1, 1), (1, 1), (1, 2), (1, 2), (1, 3), (2, 1), (2, 2)][random.usize(..7)];
        let (before, after) = (pattern(random, shape, &BEFORE), pattern(random, shape, &AFTER));
        let mut line = format!(
            "{before} -> {after} {}",
            pick(random, &WAYS[..if shape.0 == 1 { 5 } else { 3 }])
        );
        if random.usize(..3) == 0 {
            line += &format!(" at (r, c) if {}", pick(random, &GUARDS));
        }
        text += &for_players(random, &line);
    }
    if random.bool() { text + pick(random, &EXTRAS) } else { text }
}

fn filling(random: &mut Rng) -> String {
    let shape = [(1, 2), (1, 3), (2, 1), (2, 2)][random.usize(..4)];
    let goal = pattern(random, shape, &["X", "X", "X", "X", "X", "X", "?", "[X#]", ".", "[X.]"]);
    let ways = pick(random, &WAYS[..3]);
    let other =
        [goal.replace('X', "O"), "\"OO\"".to_owned()][usize::from(random.usize(..4) == 0)].clone();
    let (left, right) =
        [("left", "right"), ("mover", "mover"), ("right", "left")][random.usize(..3)];
    format!(
        "game g\nboard \".XO\"\nleft \".\" -> \"X\"\nright \".\" -> \"O\"\n{left} wins when has({goal} {ways})\n\
         {right} wins when has({other} {ways})\n{}",
        pick(random, &["draw when stuck", "draw when stuck", "left wins when stuck", ""])
    )
}

/// How many of the games had a theorem to compare.
fn rounds(count: u64, rules: fn(&mut Rng) -> String, most_cells: usize) -> usize {
    let theorems = (0..count).filter_map(|seed| theorem(&rules(&mut Rng::with_seed(seed))));
    theorems.filter(|theorem| compare(theorem, most_cells) > 0).count()
}

#[test]
fn mirrors_agree_with_search() {
    let found = rounds(12, placing, 6);
    assert!(found >= 3, "{found}");
}

#[test]
fn stealing_agrees_with_search() {
    let found = rounds(20, filling, 6);
    assert!(found >= 3, "{found}");
}

#[test]
#[ignore = "slow: many more games"]
fn many_theorems_agree_with_search() {
    assert!(rounds(60, placing, 8) >= 12 && rounds(40, filling, 6) >= 5);
}
