//! Pairings and safe cells, against plain search and plain play.

use std::collections::HashSet;

use fastrand::Rng;
use grundy::Engine;
use grundy_core::Player;
use grundy_expr::term::Cells;
use grundy_expr::{Env, Expr, Scope};
use grundy_kernel::boards::{Argument, CELL};
use grundy_prove::boards::{BoardTheorem, game_at, types_at};
use grundy_rulebook::State;
use grundy_walk::Verdict;
use serde_json::{Value, json};

use super::plain::{compare, follows, theorem};
use super::{LINES, PROBLEMS, prove};
use crate::ladder::notes;
use crate::{Folder, ask};

const CORNER: &str = "r == 1 and c == 1";
const CENTRE: &str = "r == (rows + 1) / 2 and c == (cols + 1) / 2";
const STEP: &str = r##"move "K." -> "#K" turned"##;
const KING: &str = r##"move "K." -> "#K" any way"##;
const KNIGHT: &str = r##"move "K??|??." -> "#??|??K" turned"##;
const RIGHT: &str = r##"move "K." -> "#K""##;
const DOWN: &str = r##"move "K|." -> "#|K""##;
const UP: &str = r##"move ".|K" -> "K|#""##;
const SLANT: &str = r##"move "K?|?." -> "#?|?K""##;

fn walk(start: &str, lines: &[&str]) -> String {
    format!("game g\nboard \".K\"\nstart if {start} then \"K\" else \".\"\n{}", lines.join("\n"))
}

fn goals(pattern: &str, full: &str) -> String {
    let theirs = pattern.replace('X', "O");
    format!(
        "{LINES}\nleft wins when has({pattern})\nright wins when has({theirs})\n{full} when stuck"
    )
}

/// Plays each strategy of `theorem` as it is printed, against every line of play on the boards
/// of at most so many cells. Gives the number of replies that were made.
fn play_out(theorem: &BoardTheorem, most_cells: usize) -> usize {
    let (model, mut replies) = (theorem.game(), 0);
    let shapes =
        (1..=most_cells).flat_map(|rows| (1..=most_cells / rows).map(move |cols| (rows, cols)));
    for (rows, cols) in shapes.filter(|shape| shape.0 == 1 || !model.is_word()) {
        let sizes = Env::of(&["rows", "cols"], &[rows, cols]);
        let (game, text) = (game_at(model, &sizes).unwrap(), &model.played().book.text);
        let options = |board: &Cells, player| -> Vec<Cells> {
            let all = game.options(&State::Cells(board.clone()), player, usize::MAX).unwrap();
            all.concat().iter().filter_map(State::cells).cloned().collect()
        };
        let place = |board: &Cells, letter| board.letters.iter().position(|&it| it == letter);
        let pieces = theorem.statement().pieces.iter().zip(theorem.certificate());
        for (_, argument) in pieces.filter(|it| it.0.sizes.holds(&sizes).unwrap()) {
            type Fits<'a> = Box<dyn Fn(&Cells, &Cells) -> bool + 'a>;
            let (player, turns, least, fits): (Player, Vec<bool>, _, Fits) = match argument {
                Argument::Pairing(it) => {
                    let (partners, token) =
                        (it.pairs.partners((rows, cols), &sizes).unwrap(), it.token.letter);
                    let fits = move |old: &Cells, new: &Cells| {
                        partners[place(old, token).unwrap()] == place(new, token)
                    };
                    (it.winner, vec![it.opens], Verdict::Win, Box::new(fits))
                }
                Argument::Onward(it) => {
                    let fits = |_: &Cells, new: &Cells| {
                        let at = place(new, it.token.letter).unwrap() as u32;
                        let env = sizes.clone().with(CELL[0], at / cols as u32 + 1);
                        it.safe.holds(&env.with(CELL[1], at % cols as u32 + 1)).unwrap()
                    };
                    (it.winner, vec![it.opens], Verdict::Win, Box::new(fits))
                }
                Argument::Blocking(it) => {
                    let fits =
                        |_: &Cells, new: &Cells| it.owed(new, &sizes).unwrap() == Some(Vec::new());
                    let least = if it.wins { Verdict::Win } else { Verdict::Draw };
                    (it.blocker, vec![false, true], least, Box::new(fits))
                }
                _ => continue,
            };
            let start = game.start(rows, cols).unwrap().cells().unwrap().clone();
            let mut open: Vec<_> =
                turns.into_iter().map(|is_own| (start.clone(), is_own)).collect();
            let mut seen = HashSet::new();
            while let Some((board, is_own)) = open.pop() {
                let mover = if is_own { player } else { player.opponent() };
                let mut next = options(&board, mover);
                if next.is_empty() {
                    let ended = game
                        .ending(&State::Cells(board.clone()), mover)
                        .unwrap()
                        .unwrap_or(Verdict::Loss);
                    assert!(
                        (if is_own { ended } else { ended.opposite() }) >= least,
                        "{text}\n{board:?}"
                    );
                } else if is_own {
                    next = Vec::from_iter(next.into_iter().find(|new| fits(&board, new)));
                    assert!(!next.is_empty(), "{text}\nno reply at {board:?}");
                    replies += 1;
                }
                open.extend(
                    next.into_iter().map(|it| (it, !is_own)).filter(|it| seen.insert(it.clone())),
                );
            }
        }
    }
    replies
}

#[test]
fn tokens_of_many_kinds_get_their_theorems() {
    let given = PROBLEMS[0].split("\n\n").find(|text| notes(text, "step") == ["pairing"]).unwrap();
    let (even, odd_cells) = ("N iff even(rows * cols)", "P iff odd(rows) and odd(cols)");
    let rook =
        r##"move "K" + "." * k + "." -> "#" + "." * k + "K" turned for k in 0..rows + cols"##;
    let onward_rook = [
        r##"move "K" + "?" * k + "." -> "#" + "?" * k + "K" for k in 0..cols"##,
        r##"move "K|" + "?|" * k + "." -> "#|" + "?|" * k + "K" for k in 0..rows"##,
    ];
    let strip = "game g\nword \"-*x\"\nstart if c == 1 then \"*\" else \"-\"\n\
                 move \"*-\" -> \"x*\" turned\nmove \"*?-\" -> \"x?*\" turned";
    for claim in [None, Some(notes(given, "true")[0])] {
        let found = prove(given, claim);
        assert_eq!((&found["status"], &found["partial"]), (&json!("proved"), &Value::Null));
    }
    for (rules, claim, is_whole) in [
        (given.to_owned(), notes(given, "true")[0], true),
        (walk("r == rows and c == 1", &[STEP]), even, true),
        (walk("r == 1 and c == 2", &[STEP]), "N iff cols > 1", true),
        (walk(CENTRE, &[STEP]), "P iff odd(rows) and (rows - cols) % 4 == 0", true),
        (walk(CENTRE, &[KING]), "P if odd(rows) and odd(cols) and rows > 1 and cols > 1", true),
        (walk(CORNER, &[rook]), even, true),
        (walk(CORNER, &[KNIGHT]), "N if rows % 4 == 0 and cols % 3 == 0", false),
        (walk(CORNER, &[RIGHT, DOWN, UP]), odd_cells, true),
        (walk(CORNER, &[RIGHT, DOWN]), "P iff even(rows + cols)", true),
        (walk(CORNER, &[RIGHT, DOWN, SLANT]), odd_cells, true),
        (walk(CORNER, &onward_rook), "P iff rows == cols", true),
        (strip.to_owned(), "N iff even(cols)", true),
    ] {
        let (theorem, (name, rest)) = (theorem(&rules).unwrap(), claim.split_once(' ').unwrap());
        let (link, condition) = rest.split_once(' ').unwrap();
        let condition = Expr::parse_condition(condition, &Scope::new(["rows", "cols"])).unwrap();
        for sides in (1..30).flat_map(|rows| (1..30).map(move |cols| [rows, cols])) {
            let sizes = Env::of(&["rows", "cols"], &sides);
            let types: Vec<_> = types_at(&theorem, &sizes).unwrap().names().collect();
            let holds = condition.holds(&sizes).unwrap();
            assert!(types.len() == 1 || !is_whole, "{rules}\n{sides:?}");
            assert!((types == [name]) == holds || !holds && link == "if", "{rules}\n{sides:?}");
        }
        assert!(compare(&theorem, 12) > 0 && play_out(&theorem, 15) > 0, "{rules}");
    }
}

#[test]
fn goals_are_blocked_by_patterns_of_pairs() {
    let breaker = format!("{LINES}\nleft wins when has(\"XX|XX\")\nright wins when stuck");
    for (rules, claim) in [
        (goals("\"XX|XX\"", "draw"), "D if true"),
        (goals("\"XXXXX\" turned", "draw"), "D if true"),
        (goals("\"X\" * 9 any way", "draw"), "D if true"),
        (goals("\"XXX\"", "draw").replace("board", "word") + "\nstart \".\"", "D if true"),
        (breaker, "R if true"),
    ] {
        let theorem = theorem(&rules).unwrap();
        assert_eq!(prove(&rules, None)["claims"], json!([claim]), "{rules}");
        assert!(compare(&theorem, 6) > 0 && play_out(&theorem, 8) > 0, "{rules}");
    }
}

#[test]
fn random_walks_agree_with_search() {
    let starts =
        [CORNER, CENTRE, "r == 2 and c == 1", "r == rows and c == cols - 1", "r == 1 and c < 3"];
    let lines =
        [STEP, STEP, KING, KNIGHT, RIGHT, RIGHT, DOWN, DOWN, UP, SLANT, r##"move "K?." -> "#?K""##];
    let spoilers = [
        r###"move "K.." -> "##K" turned"###,
        r##"move "." -> "#""##,
        r##"move "K" -> "#""##,
        r##"move "K#" -> "#K""##,
        "mover wins when cell(rows, cols) == \"K\"",
        "misere",
    ];
    let guards = [" if cols != 3", " at (r, c) if r != 2", " at (r, c) if cell(r + 1, c) != \"#\""];
    let (mut random, mut replies, mut proved) = (Rng::with_seed(16), 0, 0);
    for _ in 0..16 {
        let mut line = || {
            let mover = random.choice(["move", "move", "move", "move", "left", "right"]).unwrap();
            let guard = guards.get(random.usize(..12)).unwrap_or(&"");
            random.choice(lines).unwrap().replace("move", mover) + guard
        };
        let mut own = vec![line(), line()];
        own.extend(spoilers.get(random.usize(..18)).map(|it| (*it).to_owned()));
        let rules = walk(
            random.choice(starts).unwrap(),
            &own.iter().map(String::as_str).collect::<Vec<_>>(),
        );
        let Some(theorem) = theorem(&rules) else { continue };
        proved += usize::from(compare(&theorem, 9) > 0);
        replies += if rules.contains("K#") { 0 } else { play_out(&theorem, 12) };
    }
    assert!(proved >= 6 && replies > 200, "{proved}, {replies}");
}

#[test]
fn a_pairing_that_nearly_works_gives_no_theorem() {
    let (even, drawn) = ("N if even(rows)", "D if true");
    let square = goals("\"XX|XX\"", "draw");
    assert!(follows(&walk(CORNER, &[STEP]), even) && follows(&square, drawn));
    let onward = "P if even(rows + cols)";
    for (rules, claim) in [
        // An exception on a board 40 wide.
        (walk(CORNER, &[&format!("{STEP} at (r, c) if cols != 40 or r != 2")]), even),
        (walk(&format!("{CORNER} or cols == 40 and c == 7"), &[STEP]), even),
        (
            walk(CORNER, &[STEP])
                .replace("else \".\"", "else if c == 40 and r == 1 then \"#\" else \".\""),
            even,
        ),
        (walk(CORNER, &[STEP, "mover wins when cell(1, 40) == \"K\""]), even),
        (walk(CORNER, &[RIGHT, DOWN, &format!("{SLANT} if cols == 40")]), onward),
        (walk(CORNER, &[RIGHT, DOWN, &format!("{UP} at (r, c) if c == 40")]), onward),
        (square.replace("\"XX|XX\")", "\"XX|XX\") or cols == 40 and has(\"X|X\")"), drawn),
        // A token that may return to a cell.
        (walk(CORNER, &[&STEP.replace('#', "."), "draw when endless"]), even),
        (walk(CORNER, &[STEP, r##"move "K#" -> "#K" turned"##, "draw when endless"]), even),
        // An extra move, which breaks a pair or the colouring.
        (walk(CORNER, &[STEP, r##"move "." -> "#""##]), even),
        (walk(CORNER, &[STEP, r###"move "K.." -> "##K""###]), even),
        (walk("r == 1 and c == 2", &[STEP, SLANT]), "N if rows > 1 and cols > 1"),
        (format!("{square}\nleft \"..\" -> \"XX\""), drawn),
        // The last move that loses, and a goal that is too short.
        (walk(CORNER, &[STEP, "misere"]), even),
        (goals("\"XXXX\" turned", "draw"), drawn),
    ] {
        assert!(!follows(&rules, claim), "{rules}\n{claim}");
    }
}

#[test]
fn large_boards_are_solved_and_played_by_the_pairs() {
    let solve = |rules: &str, subject: &Value| {
        let mut engine = Engine::new();
        engine.add_rules(rules).unwrap();
        ask(&mut engine, json!({ "subject": subject }))
    };
    let (plain, onward) = (walk(CORNER, &[STEP]), walk(CORNER, &[RIGHT, DOWN, SLANT]));
    for (rules, subject) in [(&plain, "g(100, 100)"), (&plain, "g(8, 9)"), (&onward, "g(100, 99)")]
    {
        let solved = solve(rules, &json!(subject));
        assert_eq!(solved["type"], "N");
        assert_eq!(solve(rules, &solved["winning_moves"]["left"][0]["to"])["type"], "P");
    }
    assert_eq!(solve(&plain, &json!("g(10^9 + 1, 10^9 + 1)"))["type"], "P");
    let square = goals("\"XX|XX\"", "draw");
    let drawn = solve(&square, &json!("g(100, 100)"));
    assert_eq!(drawn["type"], "D");
    let folder = Folder::new().with("g.game", &plain).with("square.game", &square);
    let blocked = folder.feed("play square.game 100 100", "c3\nquit\n");
    assert!(blocked.out.contains("grundy plays: put O on d3"), "{}", blocked.err);
    let played = folder.feed("play g.game 99 99", "b1\nd1\nquit\n");
    assert!(played.out.contains("c1") && played.out.contains("e1"), "{}", played.err);
    for (file, drawn) in [("a.svg", "<circle"), ("a.txt", "K---o"), ("a.tex", "tikzpicture")] {
        assert_eq!(folder.run(&format!("prove g.game --output {file}")).code, 0);
        assert!(String::from_utf8(folder.read(file)).unwrap().contains(drawn), "{file}");
    }
}

#[test]
fn a_token_that_only_goes_on_needs_no_track() {
    let rules = |moves: &str| {
        format!("game g\nboard \".K\"\nstart if {CORNER} then \"K\" else \".\"\n{moves}")
    };
    let king = rules(&[RIGHT, DOWN, SLANT].join("\n").replace('#', "."));
    let claim = "P iff odd(rows) and odd(cols)";
    let mut engine = Engine::new();
    engine.add_rules(&king).unwrap();
    let request = json!({ "command": "prove", "subject": "g", "claim": claim });
    assert_eq!(ask(&mut engine, request.clone())["status"], "proved");
    // With a way back, play need not end, and no pairing may be claimed.
    engine.add_rules(&rules(&(STEP.replace('#', ".") + "\ndraw when endless"))).unwrap();
    assert_ne!(ask(&mut engine, request)["status"], "proved");
}

#[test]
fn a_step_to_the_partner_that_loses_at_once_is_not_played() {
    let rules = "game g\nboard \".KA\"\nstart if r == 1 and c == 1 then \"K\" else \".\"\n\
                 move \"K.\" -> \"AK\" turned\nmove \"K.\" -> \"#K\" turned\n\
                 move \"K#.\" -> \"A#K\" turned\nmover loses when has(\"AA\" turned)";
    let mut engine = Engine::new();
    engine.add_rules(rules).unwrap();
    let padded = format!("g(\"AK#.####{}\")", "|########".repeat(5));
    assert_eq!(ask(&mut engine, json!({ "subject": padded }))["type"], "P");
}
