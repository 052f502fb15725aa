//! Records in the conventions of HexGui, benzene and Little Golem.

use grundy_core::Player::{self, Left, Right};
use grundy_hex::{HexMove, Record, sgf};

use crate::board;

#[track_caller]
fn assert_reads(text: &str, picture: &str, to_move: Player) {
    let record = sgf::read(text).unwrap();
    assert_eq!((record.position().picture_text().as_str(), record.to_move()), (picture, to_move));
    assert_eq!(sgf::read(&sgf::write(&record)).unwrap(), record);
}

#[test]
fn sizes_give_the_columns_first() {
    assert_reads("(;AP[HexGui:0.10.GIT]FF[4]GM[11]SZ[4:2];B[d1];W[a2])", "...X|O...", Left);
    assert_eq!(sgf::read("(;GM[11])").unwrap().position().rows(), 11);
}

#[test]
fn the_standard_swaps_mirror_the_stone_or_leave_it() {
    let start = "(;AP[HexGui:0.10.GIT]FF[4]GM[11]SZ[3];B[b1]";
    assert_reads(&format!("{start};W[swap-pieces])"), "...|O..|...", Left);
    assert_reads(&format!("{start};W[swap-pieces];B[c3])"), "...|O..|..X", Right);
    assert_reads(&format!("{start};W[swap-sides];W[c3])"), ".X.|...|..O", Left);
}

#[test]
fn in_benzenes_records_the_stone_stays_and_white_moves_again() {
    for program in ["HexGui:0.9.GIT", "HexGui:0.2", "Hex-benzene:0.1"] {
        let start = format!("(;AP[{program}]FF[4]GM[11]SZ[3];B[b1]");
        assert_reads(&format!("{start};W[swap-pieces])"), ".X.|...|...", Right);
        assert_reads(&format!("{start};W[SWAP];W[c3])"), ".X.|...|..O", Left);
    }
    assert_reads("(;GM[11]SZ[3];B[b1];W[swap-pieces];W[c3])", ".X.|...|..O", Left);
}

#[test]
fn on_little_golem_w_moves_first_and_joins_the_top_to_the_bottom() {
    let start = "(;FF[4]EV[hex.ld.DEFAULT]PB[one]PW[two]SZ[3]SO[https://www.littlegolem.net]";
    assert_reads(&format!("{start};W[ba];B[cc])"), ".X.|...|..O", Left);
    assert_reads(&format!("{start};W[ba];B[swap];W[cc])"), "...|O..|..X", Right);
    assert_reads(&format!("{start};W[ba];B[swap])"), "...|O..|...", Left);
    let resigned = sgf::read("(;FF[4]SZ[13];W[am];B[gg];W[resign])").unwrap();
    assert_eq!(resigned.moves()[0].1.to_string(), "a13");
    assert_eq!(resigned.resigned(), Some(Left));
}

#[test]
fn little_golem_escapes_nothing_in_a_name() {
    for name in ["name;]", "[FR] é", ":])", "a]b[c]", "back\\", "\\]\\", "x];", "]", "](;"] {
        for (black, white) in [(name, "two"), ("one", name), (name, name)] {
            let text = format!("(;FF[4]EV[null]PB[{black}]PW[{white}]SZ[3]RE[B];W[ba];B[cc])");
            assert_reads(&text, ".X.|...|..O", Left);
        }
    }
    assert_reads("(;FF[4]SZ[2]PW[name;]];W[ba])", ".X|..", Right);
}

#[test]
fn a_name_swallows_no_property() {
    assert_reads("(;GM[11]PB[one]SZ[2]PW[two];B[a1])", "X.|..", Right);
    assert_reads("(;GM[11]PW[t\\]wo] AB[a1]SZ[2])", "X.|..", Right);
    assert!(sgf::read("(;GM[11]SZ[2]PW[two] stray ;B[a1];W[b1])").is_err());
}

#[test]
fn on_a_board_that_is_not_square_a_swap_leaves_the_stone() {
    assert_reads("(;GM[11]SZ[3:2];B[c1];W[swap-pieces])", "..X|...", Right);
    assert_reads("(;GM[11]SZ[3:2];B[c1];W[swap-pieces];W[a2])", "..X|O..", Left);
}

#[test]
fn stones_can_be_set_up_and_the_main_line_is_followed() {
    assert_reads("(;GM[11]SZ[3];AB[a1][b1]AW[c3]PL[B])", "XX.|...|..O", Left);
    assert_reads("(;GM[11]SZ[3]AB[a1:c1];AE[b1])", "X.X|...|...", Right);
    assert_reads("(;GM[11]SZ[3]C[a \\] (;B[c3\\])];B[a1](;W[b2])(;W[c3]))", "X..|.O.|...", Left);
    assert_reads("Mail:\r\n( ;gm [11] sz[3]\r\n;b[ A1 ] ;W[pass])\r\n", "X..|...|...", Left);
}

#[test]
fn a_saved_game_names_its_winner() {
    let mut record = Record::new(board("..|.."), Left);
    for (player, name) in [(Left, "b1"), (Right, "a1"), (Left, "a2")] {
        record.play(player, HexMove::read(name, record.position()).unwrap()).unwrap();
    }
    assert!(sgf::write(&record).ends_with("SZ[2]RE[B+]\n;B[b1];W[a1];B[a2])\n"));
}

#[test]
fn errors_give_the_number_of_the_move() {
    for (text, message) in [
        ("(;GM[11]SZ[3];B[a1];W[d1])", "move 2: d1 is off the 3 × 3 board"),
        ("(;GM[11]SZ[3];B[a1];W[b1];B[a1])", "move 3: a1 already holds a stone"),
        ("(;SZ[3];W[aa];B[ad])", "move 2: ad is off the 3 × 3 board"),
        ("(;GM[11];B[a1];W[b1];B[swap])", "move 3: a swap is allowed only in reply to the first"),
        ("(;GM[11];B[a1];W[?])", "move 2: `?` is not a cell"),
        ("(;GM[11];B[a1];W[b1", "the record is broken after move 1: a `[` is never closed"),
        ("(;GM[11];B[a1];W[b1]", "the record is broken after move 2: it ends before"),
        ("(;GM[11]SZ[x])", "before move 1: `x` is not a size"),
        ("(;GM[1]SZ[19];B[pd])", "move 1 cannot be played: this is a record of Go"),
        ("(;FF[4]SZ[19];B[pd];W[dp])", "move 1 cannot be played: this is a record of Go"),
        (
            "(;EV[twixt.ch.1]SO[littlegolem];B[aa])",
            "move 1 cannot be played: this is a record of twixt",
        ),
        ("a1 b2", "this is not an SGF record"),
    ] {
        let error = sgf::read(text).unwrap_err();
        assert!(error.message().starts_with(message), "{text}: {error}");
        assert!(!error.is_limit() && error.place().is_some(), "{text}");
    }
}

#[test]
fn deep_variations_overflow_nothing() {
    let text = format!("(;GM[11]SZ[2]{};B[a1]{})", "(;".repeat(200_000), ")".repeat(200_000));
    assert_reads(&text, "X.|..", Right);
}

#[test]
fn a_record_cut_anywhere_is_an_error() {
    let text = "(;GM[11]SZ[3]C[é];B[a1](;W[b2])(;W[c3]))";
    for (end, _) in text.char_indices() {
        assert!(sgf::read(&text[..end]).is_err(), "{end}");
    }
}
