//! The catalogue's rule files, against what the books say of those games.

use grundy::Engine;
use serde_json::json;

use crate::ask;

/// Compares many lists of up to four numbers, each below `end`, with a known rule for P.
fn compare(game: &str, end: u32, text: fn(&[u32]) -> String, is_previous: impl Fn(&[u32]) -> bool) {
    let (engine, mut random) = (&mut Engine::new(), fastrand::Rng::with_seed(2));
    let mut seen = [false; 2];
    for _ in 0..60 {
        let numbers: Vec<u32> = (0..random.usize(1..5)).map(|_| random.u32(..end)).collect();
        let subject = game.replace('_', &text(&numbers));
        let expected = is_previous(&numbers);
        assert_eq!(
            ask(engine, json!({ "subject": subject }))["type"],
            if expected { "P" } else { "N" },
            "{subject}"
        );
        seen[usize::from(expected)] = true;
    }
    assert_eq!(seen, [true; 2], "{game}");
}

fn list(numbers: &[u32]) -> String {
    format!("{numbers:?}")
}

fn cancels(values: impl Iterator<Item = u32>) -> bool {
    values.fold(0, |a, b| a ^ b) == 0
}

#[test]
fn the_games_on_lists_and_rows_are_nim_in_disguise() {
    compare("staircase-nim(_)", 3, list, |steps| cancels(steps.iter().copied().step_by(2)));
    compare("nimble(_)", 3, list, |squares| {
        cancels((0..).zip(squares).map(|(at, coins)| at * (coins % 2)))
    });
    let gaps = |gaps: &[u32]| gaps.iter().map(|&gap| ".".repeat(gap as usize) + "C").collect();
    compare("silver-dollar(\"_\")", 3, gaps, |gaps| cancels(gaps.iter().rev().copied().step_by(2)));
    let coins =
        |coins: &[u32]| coins.iter().map(|&coin| if coin == 1 { 'H' } else { 'T' }).collect();
    compare("turning-turtles(\"_\")", 2, coins, |coins| {
        cancels((1..).zip(coins).map(|(at, coin)| at * coin))
    });
    for (game, most) in
        [("moores-nim(_)", 2), ("moores-nim(_, most=1)", 1), ("moores-nim(_, most=3)", 3)]
    {
        compare(game, 4, list, |piles| {
            (0..2)
                .all(|bit| piles.iter().map(|pile| pile >> bit & 1).sum::<u32>() % (most + 1) == 0)
        });
    }
}

#[test]
fn the_games_on_boards_have_their_known_types() {
    for (position, expected) in [
        ("tic-tac-toe 3x3", "D"),
        ("noughts-and-crosses(2, 2, line=2)", "N"),
        ("tic_tac_toe(3, 4)", "N"),
        ("connect-four(3, 4, line=3)", "N"),
        ("connect-four(2, 5)", "D"),
        ("sos(6)", "D"),
        ("sos(7)", "N"),
        ("dodgem(3, 3)", "N"),
        ("fox-and-geese(4, 8)", "L"),
        ("northcott(\"X..O|X..O\")", "P"),
        ("northcott(\"X.O.|X..O\")", "N"),
    ] {
        assert_eq!(
            ask(&mut Engine::new(), json!({ "subject": position }))["type"],
            expected,
            "{position}"
        );
    }
}
