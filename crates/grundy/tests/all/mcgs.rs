//! MCGS's test files, and the games that come for their sake.

use std::collections::HashMap;

use grundy::Engine;
use serde_json::json;

use crate::{Folder, Ran, ask};

fn run(file: &str) -> Ran {
    Folder::new().with("a.test", file).run("solve a.test --json")
}

#[track_caller]
fn assert_all_agree(file: &str) {
    let report = run(file).json();
    let cases = report["cases"].as_array().unwrap_or_else(|| panic!("{report}"));
    let others: Vec<_> = cases.iter().filter(|case| case["status"] != "agrees").collect();
    assert!(others.is_empty() && report["skipped"] == json!([]), "{others:#?}");
    let engine = &mut Engine::new();
    for case in cases {
        ask(engine, json!({ "command": "solve", "subject": case["position"] }));
    }
}

#[test]
fn cases_are_compared_and_what_is_skipped_is_named() {
    let file = "{version 1.5}\n[clobber_1xn] XO {B win, W win} XXO {W win}\n[chess] K {B}\n";
    let ran = Folder::new().with("a.test", file).run("solve a.test");
    assert!(ran.code == 1 && ran.out.contains("agrees: 2; differs: 1"), "{ran:?}");
    assert!(ran.out.contains("Skipped 1 case of the game `chess`"), "{ran:?}");
}

#[test]
fn a_file_in_which_nothing_ran_is_not_settled() {
    for file in ["[chess] K {B, W}", "[clobber] XO {incentives}"] {
        let ran = run(file);
        assert_eq!((ran.code, &ran.json()["cases"]), (3, &json!([])), "{file}");
    }
    assert_eq!(run("[chess] K {B} [clobber] XO {B}").code, 0);
}

#[test]
fn thermographs_are_compared_as_lines() {
    assert_all_agree(
        "[domineering] ..|.. {thermograph L: (2, -1) (0, 1) R: (-2, -1) (0, 1), B win}
        ..|.. {thermograph\n\tL: (2,-1) (1,0) (0,1) (0,5)\n\tR: (-2, -1) (0, 1)\n}
        [switch_game] (2, 1/2) {thermograph L: (3, -1) (5/4, 3 / 4) R: (0, -1) (0, -1/2) (5/4, 3/4)}
        {thermograph L: (0, -1) R: (0, -1)}",
    );
    for wrong in ["(2, -1)", "(0, 1)", "(2, -1) (2, 0) (0, 1)", "(1, -1) (0, 1)"] {
        let file = format!("[domineering] ..|.. {{thermograph L: {wrong} R: (-2, -1) (0, 1)}}");
        assert_eq!(run(&file).code, 1, "{wrong}");
    }
}

#[test]
fn winning_moves_have_the_names_that_mcgs_gives_them() {
    assert_all_agree(
        "[clobber_1xn] XXO {winning moves B 2-3, winning moves W None}
        [clobber] X|O {winning moves W a2-a1 A2-A1}
        [domineering] .#|.. {winning moves B a1-a2, winning moves W a2-b2}
        [amazons] X. {winning moves B a1-b1-a1}
        [nogo_1xn] .. {winning moves W 1_O 2_O}
        [nogo] .|. {winning moves B a1_X a2_X}
        [toppling_dominoes] XO {winning moves B 1R} X {winning moves B 1L 1R}
        [elephants] X.O {winning moves B 1-2, winning moves W 3-2}
        [gen_toads] 1,1,1,0:.X. {winning moves B 2-3} 2,2,0,0:X.. {winning moves B 1-3}
        [fission] .X. {winning moves W b1_H} .|X|. {winning moves B a2_V}
        [cannibal_clobber] XXX {winning moves B a1-b1 b1-a1 b1-c1 c1-b1}
        [gen_king_dirt] 1,0,0:.. {winning moves B a1_X b1_X} 0,0,0:#.|O# {winning moves W a2-b1}
        [sheep] (0 0 -3) {winning moves W c1-a1-1 c1-a1-2}
        [kayles] 4 {winning moves N 2-1-1} 1 2 {winning moves B 1:1-0-1}
        [nimber] 2 1 {winning moves W 0:*1}
        [integer_game] 2 {winning moves B INT} [dyadic_rational] -1/2 {winning moves W INC}
        [switch_game] (1, -1) {winning moves B SWITCH_L, winning moves W SWITCH_R}
        [up_star] (-3 *) {winning moves W 0} 1 [nimber] 1 {winning moves W 0:0*}
        [impartial clobber_1xn] XO {winning moves N 1-2 2-1}
        [impartial integer_game] -3 {winning moves N INT, N 1}
        [impartial up_star] 2 {N 1, winning moves N 0}",
    );
    assert_eq!(run("[clobber_1xn] XOX {winning moves W 2-1, winning moves B 1-2}").code, 1);
    assert_eq!(run("[clobber_1xn] XO {winning moves N}").code, 2);
}

#[test]
fn the_other_games_are_played_by_their_rules() {
    assert_all_agree(
        "[cannibal_clobber] XX {B win, W loss} X.O {B loss, W loss}
        [elephants] XO. {B loss} X..O {B loss, W loss} () {B loss}
        [fission] .X.|#.# {B loss, W win} .X# {W loss}
        [gen_toads] 2,3,0,0:X.O {B loss, W loss}
        [impartial gen_toads] 1,1,1,1:XX. {N 2} 1,1,1,0:XX. {N 0}
        1,1,2,0:XOO. {N 1} 1,1,1,1:XOO. {N 0}
        [gen_king_dirt] 1,0,1:X.. {winning moves B b1_X c1_X}
        1,0,0:X.. {winning moves B a1-b1 b1_X c1_X}
        [sheep] (0, 1 | 1, 2) {B loss} (1 0 | 2 1) {B win, W loss}
        [impartial sheep] (2 0 -2) {N 1}",
    );
}

#[test]
fn a_row_of_like_cannibals_is_the_octal_game_that_it_is_solved_as() {
    let engine = &mut Engine::new();
    let case = |length: usize| {
        let row = ["X", "O"][length % 2].repeat(length);
        let subject = format!("grundy(impartial(mcgs-cannibal-clobber(\"{row}\")))");
        let value = ask(engine, json!({ "command": "eval", "subject": subject }));
        format!("{row} {{N {}}}\n", value["result"].as_str().unwrap())
    };
    let cases: String = (1..=24).map(case).collect();
    assert_all_agree(&format!("[impartial cannibal_clobber] {cases}"));
}

#[test]
fn a_mistake_is_told_with_its_place() {
    for (game, complaint) in [
        ("[fission] .O. {B}", "`O`"),
        ("[elephants] X\"O {B}", "quotation marks"),
        ("[gen_toads] 2,1,1,0:X.O {B}", "no position of `gen_toads`"),
        ("[gen_king_dirt] X.O {B}", "no position of `gen_king_dirt`"),
        ("[sheep] (2 0 | 0) {B}", "row 2 has 1 cell"),
        ("[sheep] (200 0) {B}", "at most 127 sheep"),
        ("[kayles] 2 {winning moves}", "names no player"),
        ("[kayles] 2 {thermograph L: (0, -1)}", "no thermograph"),
        ("[kayles] 2 {thermograph L: (1/3, -1) R: (0, -1)}", "no thermograph"),
    ] {
        let ran = run(&format!("{{version 1.7}}\n{game}"));
        assert!(ran.code == 2 && ran.err.contains(complaint), "{game}: {}", ran.err);
        assert_eq!(ran.json()["error"]["line"], 2, "{game}");
    }
}

/// Battle Sheep by its definition. `sign` is the mover's, or 0 if either's herds may move.
fn wins_sheep(rows: &[Vec<i32>], sign: i32, known: &mut HashMap<(Vec<i32>, i32), bool>) -> bool {
    if let Some(&wins) = known.get(&(rows.concat(), sign)) {
        return wins;
    }
    let at = |(r, c): (i32, i32)| rows.get(r as usize)?.get(c as usize).copied();
    let mut wins = false;
    for from in (0..rows.len() as i32).flat_map(|r| (0..rows[0].len() as i32).map(move |c| (r, c)))
    {
        let herd = at(from).unwrap();
        for (down, across) in [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)] {
            let mut to = from;
            while at((to.0 + down, to.1 + across)) == Some(0) {
                to = (to.0 + down, to.1 + across);
            }
            for sent in (1..herd.abs()).filter(|_| to != from && herd * sign >= 0) {
                let mut after = rows.to_vec();
                after[from.0 as usize][from.1 as usize] -= sent * herd.signum();
                after[to.0 as usize][to.1 as usize] = sent * herd.signum();
                wins = wins || !wins_sheep(&after, -sign, known);
            }
        }
    }
    known.insert((rows.concat(), sign), wins);
    wins
}

#[test]
fn sheep_agree_with_a_plain_search() {
    let (engine, mut random) = (&mut Engine::new(), fastrand::Rng::with_seed(1));
    for _ in 0..150 {
        let (height, width) = (random.usize(1..=4), random.usize(2..=4));
        let mut cell = || random.choice([0, 0, 0, 0, 0, 0, 1, -1, 2, -2, 3, -4]).unwrap();
        let rows: Vec<Vec<i32>> =
            (0..height).map(|_| (0..width).map(|_| cell()).collect()).collect();
        let lines: Vec<_> =
            rows.iter().map(|row| format!("{row:?}").replace(['[', ']'], "")).collect();
        let (game, known) = (format!("mcgs-sheep(\"{}\")", lines.join("|")), &mut HashMap::new());
        for (subject, signs) in [
            (game.clone(), [1, -1]),
            (format!("-{game}"), [-1, 1]),
            (format!("impartial({game})"), [0, 0]),
        ] {
            let solved = ask(engine, json!({ "command": "solve", "subject": subject }));
            let found = ["left_first_wins", "right_first_wins"].map(|field| solved[field] == true);
            assert_eq!(found, signs.map(|sign| wins_sheep(&rows, sign, known)), "{subject}");
        }
    }
}
