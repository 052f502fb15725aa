//! Choosing moves in a game.

use std::time::Duration;

use grundy_core::Budget;
use grundy_core::Player::{Left, Right};
use grundy_hex::{Choice, HexMove, HexSolver, Position, Quality, Record};

use crate::board;

fn reply(side: usize, opening: &str, has_swap_rule: bool) -> Choice {
    let record = Record::new(Position::from_moves(side, side, opening).unwrap(), Right);
    HexSolver::new().choose_move(&record, Right, has_swap_rule, &Budget::default()).unwrap()
}

#[test]
fn only_a_winning_opening_is_swapped() {
    assert_eq!(
        reply(5, "c3", true),
        Choice { turn: HexMove::SwapPieces, quality: Quality::Winning }
    );
    assert!(matches!(
        reply(5, "a1", true),
        Choice { turn: HexMove::Stone(_), quality: Quality::Winning }
    ));
    assert!(matches!(
        reply(5, "c3", false),
        Choice { turn: HexMove::Stone(_), quality: Quality::Losing }
    ));
}

#[test]
fn perfect_play_wins_what_it_says_it_wins() {
    for has_swap_rule in [false, true] {
        let mut record = Record::new(Position::empty(5, 5).unwrap(), Left);
        let (mut solver, winner) = (HexSolver::new(), if has_swap_rule { Right } else { Left });
        while record.position().winner().is_none() {
            let mover = record.to_move();
            let choice =
                solver.choose_move(&record, mover, has_swap_rule, &Budget::default()).unwrap();
            assert_eq!(
                choice.quality,
                if mover == winner { Quality::Winning } else { Quality::Losing }
            );
            record.play(mover, choice.turn).unwrap();
        }
        assert_eq!(record.position().winner(), Some(winner));
    }
}

#[test]
fn with_no_time_at_all_it_still_beats_random_play() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut record = Record::new(Position::empty(11, 11).unwrap(), Left);
    let (mut solver, budget) = (HexSolver::new(), Budget::default().with_time(Duration::ZERO));
    while let Some(cell) = random.choice(record.position().legal_moves()) {
        record.play(Left, HexMove::Stone(cell)).unwrap();
        if let Ok(choice) = solver.choose_move(&record, Right, false, &budget) {
            record.play(Right, choice.turn).unwrap();
        }
    }
    assert_eq!(record.position().winner(), Some(Right));
}

#[test]
fn a_move_on_a_large_board_is_called_a_guess() {
    for (side, opening) in [(19, ""), (19, "j10"), (26, "z26")] {
        let record = Record::new(Position::from_moves(side, side, opening).unwrap(), Right);
        let budget = Budget::default().with_time(Duration::from_millis(20));
        let choice = HexSolver::new().choose_move(&record, Right, false, &budget).unwrap();
        assert_eq!(choice.quality, Quality::Guess);
        record.clone().play(Right, choice.turn).unwrap();
    }
}

#[test]
fn a_lost_player_still_blocks() {
    let record = Record::new(board("..X..|..X..|..X..|.OXO.|.O..."), Right);
    let choice = HexSolver::new().choose_move(&record, Right, false, &Budget::default()).unwrap();
    assert_eq!(choice.turn.to_string(), "c5");
}
