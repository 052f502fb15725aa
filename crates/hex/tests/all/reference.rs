//! Every row of the reference data, in which benzene's results are recorded.

use grundy_core::{Budget, Player};
use grundy_hex::{HexSolver, Position};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/hex.tsv");

/// Reads `hex("X.|.O")` or `hex(7, "a1")`.
fn read(text: &str) -> Position {
    let [size, quoted, _] = text.split('"').collect::<Vec<_>>()[..] else { panic!("{text}") };
    match size.trim_matches(|letter: char| !letter.is_ascii_digit()).parse() {
        Ok(side) => Position::from_moves(side, side, quoted).unwrap(),
        Err(_) => Position::from_picture(quoted).unwrap(),
    }
}

fn check_rows(is_wanted: impl Fn(usize) -> bool) {
    let Ok(data) = std::fs::read_to_string(DATA) else {
        return println!("skipped: {DATA} is absent");
    };
    let mut checked = 0;
    for row in data.lines().skip(1) {
        let [position, first, result] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let position = read(position);
        if !is_wanted(position.empty_cells().count()) {
            continue;
        }
        let mover = if first == "left" { Player::Left } else { Player::Right };
        let (mut solver, budget) = (HexSolver::new(), Budget::default());
        let verdict = solver.solve(&position, mover, &budget).unwrap();
        assert_eq!(verdict.wins, result == "win", "{row}");
        if let Some(cell) = verdict.winning_move {
            let reply = solver.solve(&position.after(mover, cell), mover.opponent(), &budget);
            assert!(!reply.unwrap().wins, "{cell} in {row}");
        }
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
fn rows_with_few_empty_cells() {
    check_rows(|empty| empty <= 42);
}

#[test]
#[ignore = "slow: the 7 × 7 openings and large boards"]
fn rows_with_many_empty_cells() {
    check_rows(|empty| empty > 42);
}
