//! What goes wrong in such rule files, and what is said about it.

use crate::Folder;

const BOARD: &str = "board \".XO\"\n";
const PILES: &str = "position {piles}\n";

fn solve(lines: &str, arguments: &str) -> crate::Ran {
    let folder = Folder::new().with("g.game", format!("game g\n{lines}"));
    folder.run(&format!("solve 'g.game({arguments})' --json --time-limit 0.5"))
}

#[test]
fn a_mistake_gets_its_place_and_its_fix() {
    for (header, lines, place, fix) in [
        ("", "position coins: list", (2, 15), "`position [coins]`"),
        ("", "position (a1, ..., an)", (2, 15), "`position {piles}`"),
        ("", "position [a, b]", (2, 12), "one name"),
        ("", "position n without 0", (2, 12), "`where n > 0`"),
        ("", "position \"...\"", (2, 10), "`word \"AB\"`"),
        ("", "board 3x3", (2, 7), "`board \".XO\"`"),
        ("", "board \"xX\"", (2, 9), "each letter once"),
        ("", "word \"AB\"\nmove \"A?\" -> \"B\"", (3, 6), "a line for each letter"),
        ("", "position [row]\nmove [..., a, ...] -> [a, ...]", (3, 15), "as many `...`"),
        ("", "position [row]\nmove [a] -> [a, ...]", (3, 17), "as many `...`"),
        ("", "position [row]\nmove [a, ...] -> {...}", (3, 18), "square brackets"),
        ("", "position [row]\nmove [a, ...] -> [...] if row[3] > 0", (3, 27), "`len(row)`"),
        (
            "",
            "position [row]\nlet last = row[0]\nmove [a, ...] -> [last, ...]",
            (3, 12),
            "count from 1",
        ),
        (PILES, "wins when sum(piles) == 0", (3, 1), "`mover wins when …`"),
        (PILES, "left wins if sum(piles) == 0", (3, 11), "`left wins when …`"),
        (PILES, "draw if stuck", (3, 6), "`draw when …`"),
        (PILES, "move piles - 1", (3, 6), "`{a, ...} -> {a - 1, ...}`"),
        (PILES, "move {a, ...} -> {a - piles, ...}", (3, 23), "`sum(piles)`"),
        (PILES, "move {a, ...} -> {a - k, ...}", (3, 23), "for k in"),
        (PILES, "move {a, a, ...} -> {...}", (3, 10), "a name of its own"),
        (PILES, "move {..., a, ...} -> {..., ...}", (3, 15), "`{a, ...}`"),
        (PILES, "move [a, ...] -> [...]", (3, 6), "`{a, ...}`"),
        (PILES, "move {a + 1, ...} -> {...}", (3, 7), "test that with `if`"),
        (PILES, "move {a, ...} -> {...} if stuck", (3, 27), "for endings"),
        (PILES, "move {a, ...} -> {...} if count(piles) > 1", (3, 33), "`len`"),
        (PILES, "move {a, ...} -> {k, ...} for k in {1..3}", (3, 36), "write `1..3`"),
        (PILES, "move {a, ...r} -> r + [a]", (3, 19), "`[...r, ...[a]]`"),
        (BOARD, "draw when full", (3, 11), "`stuck`"),
        (BOARD, "left wins when has(\"XX\", any way)", (3, 30), "no comma"),
        (BOARD, "left \".\" -> cell(r, c) at (r, c)", (3, 18), "only for the `if`"),
        (PILES, "let f(x) = f(x - 1)", (3, 12), "its own name"),
        (PILES, "let a = a + 1", (3, 9), "its own name"),
        (PILES, "let a = b\nlet b = a", (3, 9), "move `let b` up"),
        (PILES, "draw when stuck\nmove {a, ...} -> {a} and {...}", (4, 1), "`ends when`"),
        (PILES, "start \"X\"", (3, 1), "with the command"),
        (BOARD, "left \".\" -> \"XX\"", (3, 6), "same rows and columns"),
        (BOARD, "left \".\" * k -> \"X\" for k in 1..2", (3, 6), "same rows and columns"),
        (BOARD, "left \"..|.\" -> \"XX|X\"", (3, 6), "as long as the first"),
        (BOARD, "left \".\" -> \"Y\"", (3, 14), "`.`, `X`, `O` and `#`"),
        (BOARD, "left \".\" -> X", (3, 13), "needs quotes"),
        (BOARD, "left \".\" => \"X\"", (3, 10), "`\".\" -> \"X\"`"),
        (BOARD, "left \".\" -> \"[XO]\"", (3, 13), "a line for each letter"),
        (BOARD, "left \".\" -> \"X\" if r == 1", (3, 20), "`at (r, c)`"),
        (BOARD, "left wins when \"XX\"", (3, 16), "`has(\"XX\")`"),
        (BOARD, "left wins when has(\"XX\" anyway)", (3, 25), "`any way`"),
        (BOARD, "left wins when has(\"X|X\" any way)", (3, 20), "`turned`"),
        (BOARD, "start cell(1, 1)", (3, 7), "`r`, `c`"),
        (BOARD, "start \"XO\"", (3, 7), "the letter of row"),
    ] {
        let ran = solve(&format!("{header}{lines}"), "2, 2");
        let error = &ran.json()["error"];
        assert_eq!(
            (ran.code, &error["line"], &error["column"]),
            (2, &place.0.into(), &place.1.into()),
            "{lines}: {error}"
        );
        assert!(error["help"].as_str().unwrap().contains(fix), "{lines}: {error}");
    }
}

#[test]
fn a_position_that_the_rules_have_not_is_refused() {
    for (lines, arguments, said) in [
        (BOARD, "3", "rows and columns"),
        (BOARD, "0, 3", "sizes start at 1"),
        (BOARD, "\"..|.\"", "ragged"),
        (BOARD, "\".Y\"", "unknown letter `Y`"),
        (BOARD, "\"\"", "no cells"),
        ("word \"01\"", "0101", "a length or a word"),
        ("word \"AB\"", "\"A|B\"", "one row"),
        ("word \".\"\ndraw when stuck", "3, 4", "cannot be part of a sum"),
        (PILES, "[1, -2]", "negative"),
        (PILES, "[1], [2]", "2 arguments"),
        (PILES, "1, [2]", "this is a list"),
        ("position ({piles}, last)", "1, 2", "`piles` is a list"),
        ("position [row]\nwhere len(row) > 1", "1", "not a legal position"),
        ("position [row]\nmove [a, ...] -> [..., a]", "1, 2", "play can return"),
    ] {
        let ran = solve(lines, arguments);
        assert_eq!(ran.code, 2, "{lines} {arguments}: {ran:?}");
        assert!(
            ran.json()["error"]["message"].as_str().unwrap().contains(said),
            "{lines}: {ran:?}"
        );
    }
}

#[test]
fn what_explodes_stops_at_a_limit() {
    let doubled =
        (0..40).map(|at| format!("let x{} = x{at} + x{at}\n", at + 1)).collect::<String>();
    for (lines, arguments) in [
        (
            "position {p}\nmove {...q} for q in choices(0..x for x in p) if gcd(q) < 0",
            "50, 50, 50, 50, 50, 50, 50",
        ),
        (
            "position {p}\nmove {...q} for q in choices(0..x - 1 for x in p)",
            "50, 50, 50, 50, 50, 50, 50",
        ),
        (
            "position [p]\nmove [...a, ...b, ...c, ...d, ...e, ...f] -> [] if len(f) < 0",
            &["1"; 300].join(", "),
        ),
        ("position [p]\nmove [x for x in 1..10^12]", "1"),
        ("position [p]\nmove [] if len({xs for xs in [1..10^5, []], i in 1..10^5}) < 0", "1"),
        ("position [p]\nmove [..., a] -> [..., a - 1] if sum(1..10^20) > 0", "1"),
        (&format!("position [p]\nlet x0 = len(p)\n{doubled}move [] if x40 < 0"), "1"),
        ("word \"AB\"\nmove \"A\" -> \"AA\"", "1"),
        ("word \"AB\"\nmove \"A\" * 10^12 -> \"B\"", "1"),
        (
            "board \".X\"\nmove \"[.#]\" * k -> \"?\" * (k - 1) + \"X\" turned for k in 1..10^9",
            "3, 3",
        ),
        (
            &format!(
                "{BOARD}move \".\" -> \"X\"\ndraw when any(has(\"X\" * k any way) for k in 9..9000)"
            ),
            "6, 6",
        ),
        (&format!("{BOARD}move \"..\" -> \"XX\" turned"), "10^6 + 1, 10^6 + 1"),
    ] {
        let ran = solve(lines, arguments);
        assert_eq!(ran.code, 3, "{lines}: {ran:?}");
    }
}
