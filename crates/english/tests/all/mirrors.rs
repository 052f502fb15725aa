//! Mirror strategies, in model-written sentences.

use grundy_english::read_mirror;

use crate::games::game;

const ANY: &str =
    "half turn, left-right mirror, top-bottom mirror, main diagonal or other diagonal";

#[test]
fn a_mirror_is_read_as_it_is_meant_and_reads_back() {
    let opened = format!("centre, then {ANY}");
    let table: &[(&str, &[&str])] = &[
        (
            ANY,
            &[
                "mirror",
                "Copy your opponent.",
                "just do the same thing as the other player on the other side",
                "when my opponent moves, I mirror it",
                "Let them go first and copy whatever they do",
                "the second player copies the first player",
            ],
        ),
        (
            &opened,
            &[
                "play in the centre, then mirror",
                "Take the middle square and then copy every move",
                "mirror, after playing in the center",
                "mirror, but first take the centre",
            ],
        ),
        (
            "half turn",
            &[
                "copy the opponent's move, turned half way round the centre",
                "rotate their move by 180°",
                "rotate 180 degrees",
                "point symmetry",
                "reflect through the center",
                "play diagonally opposite",
                "on my turn I use a half-turn",
            ],
        ),
        ("centre, then half turn", &["put a domino in the middle, then use rotational symmetry"]),
        (
            "left-right mirror",
            &[
                "reflect in the vertical axis",
                "mirror about the middle column",
                "flip their move left to right",
            ],
        ),
        ("top-bottom mirror", &["reflect across the horizontal line", "up-down mirror"]),
        ("left-right mirror or top-bottom mirror", &["flip it horizontally"]),
        (
            "left-right mirror, with colours swapped",
            &["left-right mirror with colours swapped", "reflect in the y-axis, in my own color"],
        ),
        ("main diagonal", &["transpose", "swap rows and columns"]),
        (
            "if rows == cols, main diagonal or other diagonal",
            &[
                "on a square board, reflect in the diagonal",
                "when the board is a square, mirror diagonally",
            ],
        ),
        (
            "if even(rows) and even(cols), half turn",
            &[
                "if rows and cols are even, rotate by 180 degrees",
                "half turn when even(rows) and even(cols)",
                "If both sides are even then copy with a half turn.",
            ],
        ),
    ];
    let (board, mut faults) = (game("partizan"), Vec::new());
    for (formal, sentences) in table {
        let meant = read_mirror(formal, &board).unwrap();
        for text in sentences.iter().chain([formal, &&*meant.words]) {
            match read_mirror(text, &board) {
                Ok(read) if read.formal == *formal => {}
                read => faults.push(format!("{text}: {:?}", read.map(|it| it.formal))),
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn what_is_no_mirror_or_two_is_refused() {
    for (text, why) in [
        ("play in the centre", "does not say how to answer"),
        ("", "does not say how to answer"),
        ("never mirror", "from `never` on"),
        ("rotate by 90 degrees", "from `90` on"),
        ("play in a corner, then mirror", "from `corner` on"),
        ("half turn in the vertical axis", "two different things about the mirror"),
        ("go second, take the centre, then copy", "two different things about who starts"),
        ("if the board is big, mirror", "as the sizes"),
        (&"mirror ".repeat(200), "too long"),
    ] {
        let error = read_mirror(text, &game("board")).unwrap_err();
        assert!(error.message().contains(why), "{text}: {error}");
    }
}
