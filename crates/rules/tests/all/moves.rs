use std::collections::BTreeSet;

use grundy_core::{Budget, Player};
use grundy_expr::BigInt;
use grundy_rules::testing::{Features, Minimax, Sum, positions, random_rules};
use grundy_rules::{CompiledGame, catalogue};

use crate::{game, pile_game};

pub fn options(game: &CompiledGame, position: &[u64], player: Player) -> BTreeSet<Sum> {
    let position: Vec<BigInt> = position.iter().map(|&number| number.into()).collect();
    let small = |part: Vec<BigInt>| part.iter().map(|number| number.try_into().unwrap()).collect();
    let moves = game.moves(&position, Some(player), &Budget::default());
    moves.map(|made| made.unwrap().parts.into_iter().map(small).collect()).collect()
}

#[test]
fn narrowing_loses_no_move() {
    for seed in 0..200 {
        let game = game(&random_rules(seed, Features::ALL));
        let (plain, dimension) = (Minimax::new(game.rules()), game.rules().dimension());
        for position in positions(dimension, [14, 4, 2][dimension - 1]) {
            let player = Player::BOTH[seed as usize % 2];
            assert_eq!(
                options(&game, &position, player),
                plain.options(&position, player),
                "{}",
                game.rules().text
            );
        }
    }
}

#[test]
fn huge_ranges_cost_only_their_legal_moves() {
    for (line, count) in [
        ("move n - k for k in 1..10^29", 10),
        ("move n - a - b for a in 1..10^18, b in 1..10^18", 45),
        ("move n - 2^k for k in 0..10^18", 4),
        ("move k for k in -10^18..10^18 if k == 3 or k == 5", 2),
        ("move k for k in 0..10^18 if 3k < n", 4),
        ("move k for k in 0..10^18 if n > 10", 0),
        ("where n <= 12\nmove n + k for k in 1..10^18", 2),
    ] {
        assert_eq!(
            pile_game(line).moves(&[10.into()], None, &Budget::default()).count(),
            count,
            "{line}"
        );
    }
}

#[test]
fn moves_come_lazily_from_a_huge_position() {
    let (nim, huge) =
        (CompiledGame::new(catalogue::find("nim").unwrap()).unwrap(), BigInt::from(10).pow(30));
    let second =
        nim.moves(std::slice::from_ref(&huge), None, &Budget::default()).nth(1).unwrap().unwrap();
    assert_eq!((second.choices, second.parts), (vec![2.into()], vec![vec![huge - 2]]));
}

#[test]
fn a_division_by_zero_has_its_place_and_position() {
    let mut moves =
        pile_game("move n / k for k in 0..2").moves(&[4.into()], None, &Budget::default());
    let error = moves.next().unwrap().unwrap_err();
    assert_eq!((error.place().unwrap().line, error.place().unwrap().column), (3, 6));
    assert!(error.help().unwrap().contains("g(4)") && moves.next().is_none());
}

#[test]
fn piles_are_played_one_at_a_time() {
    let one = pile_game("ends when n == 2\nmove n - n1 for n1 in 1..2");
    let two = CompiledGame::new(one.rules().piles(2).unwrap()).unwrap();
    assert_eq!(options(&two, &[2, 3], Player::Left), [vec![vec![2, 1]], vec![vec![2, 2]]].into());
}

#[test]
fn only_rules_that_must_end_plainly_end() {
    for rules in catalogue::all().filter(|rules| rules.parameters.is_empty()) {
        assert!(CompiledGame::new(rules).unwrap().plainly_ends());
    }
    for line in [
        "move n - k for k in 0..2",
        "move n / 2",
        "move n + 1",
        "move k and n - k for k in 0..n - 1",
    ] {
        assert!(!pile_game(line).plainly_ends(), "{line}");
    }
}

#[test]
fn a_typed_move_is_judged_at_any_size() {
    let (huge, budget) = (BigInt::from(10).pow(30), Budget::default());
    let can_move = |name, from: &[BigInt], parts: &[Vec<BigInt>]| {
        let game = CompiledGame::new(catalogue::find(name).unwrap()).unwrap();
        game.can_move(from, Player::Left, parts, &budget).unwrap()
    };
    let from = [huge.clone(), &huge + 5];
    assert!(can_move("wythoff", &from, &[vec![7.into(), 12.into()]]));
    assert!(!can_move("wythoff", &from, &[vec![7.into(), 13.into()]]));
    let (third, half): (BigInt, BigInt) = (&huge / 3, &huge / 2);
    assert!(can_move("grundys-game", &from[..1], &[vec![&huge - &third], vec![third]]));
    assert!(!can_move("grundys-game", &from[..1], &[vec![half.clone()], vec![half]]));
}
