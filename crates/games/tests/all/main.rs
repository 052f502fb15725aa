//! The search for winners, with all its knowledge, against plain play.

mod dominoes;
mod values;

use std::collections::HashMap;

use grundy_core::{Budget, Player, Span};
use grundy_search::{Board, BoardSolver, Sum, Wanted};
use grundy_values::{Arena, Value};

#[rustfmt::skip]
const GAMES: [(&str, usize, usize, &str); 15] = [
    ("domineering", 4, 5, "......#"), ("domineering", 2, 10, ".......#"), ("domineering", 9, 9, "..#######"),
    ("cram", 4, 4, ".......#"), ("cram", 2, 9, "......#"), ("clobber", 3, 4, "XXXOOO."), ("clobber", 1, 14, "XXXOOO."),
    ("clobber", 12, 12, "XO........."), ("amazons", 3, 4, ".....XO###"), ("nogo", 3, 3, ".......#"), ("nogo", 2, 5, ".......XO"),
    ("konane", 4, 4, "XXOO.."), ("toads-and-frogs", 1, 13, "TF.."), ("toppling", 1, 9, "XO#"), ("snort", 2, 4, "......#"),
];

fn random_board(
    random: &mut fastrand::Rng,
    (name, rows, cols, letters): (&str, usize, usize, &str),
) -> Board {
    loop {
        let mut row =
            |_| (0..cols).flat_map(|_| random.choice(letters.bytes())).map(char::from).collect();
        let picture = (0..rows).map(&mut row).collect::<Vec<String>>().join("|");
        if let Ok(board) =
            grundy_games::find(name).unwrap().build(&[picture.as_str().into()], Span::default())
        {
            return board;
        }
    }
}

struct Plain {
    arena: Arena,
    known: HashMap<(Board, Value, Player), bool>,
}

impl Plain {
    fn wins(&mut self, board: &Board, value: Value, player: Player) -> bool {
        if let Some(&wins) = self.known.get(&(board.clone(), value, player)) {
            return wins;
        }
        let (moves, options) =
            (board.moves(player).unwrap(), self.arena.options(value, player).unwrap());
        let wins = moves.iter().any(|made| !self.wins(&made.to, value, player.opponent()))
            || options.into_iter().any(|option| !self.wins(board, option, player.opponent()));
        self.known.insert((board.clone(), value, player), wins);
        wins
    }
}

#[test]
fn winners_and_winning_moves_agree_with_plain_play() {
    let (mut random, mut plain) =
        (fastrand::Rng::with_seed(8), Plain { arena: Arena::new(), known: HashMap::new() });
    let (star, budget) = (plain.arena.nimber(1u8), Budget::default());
    let mut game =
        |left: &[Value], right: &[Value]| plain.arena.from_options(left, right, &budget).unwrap();
    let values = [
        Value::ZERO,
        Value::ZERO,
        star,
        game(&[Value::ZERO], &[star]),
        game(&[Value::ONE], &[-Value::ONE]),
        -game(&[Value::ZERO], &[Value::ONE]),
    ];
    // The second solver's table is always full.
    let mut solvers = [(BoardSolver::new(), 1), (BoardSolver::with_table_limit(0), 2)];
    for game in GAMES {
        for round in 0..18 {
            let board = random_board(&mut random, game);
            let board =
                [board.clone(), board.negated(), board.clone(), board.clone(), board.impartial()]
                    [round % 5]
                    .clone();
            let sum = Sum { boards: vec![board.clone()], value: values[round % 6] };
            for player in Player::BOTH {
                let wins = plain.wins(&board, sum.value, player);
                let mut winning = board.moves(player).unwrap();
                winning.retain(|made| !plain.wins(&made.to, sum.value, player.opponent()));
                for (solver, threads) in &mut solvers {
                    let budget = &budget.clone().with_threads(*threads);
                    assert_eq!(
                        solver.wins_first(&sum, player, &mut plain.arena, budget),
                        Ok(wins),
                        "{board}"
                    );
                    let mut moves = |wanted| {
                        solver
                            .winning_moves(&sum, player, wanted, &mut plain.arena, budget)
                            .unwrap()
                    };
                    let (one, all) = (moves(Wanted::One), moves(Wanted::All));
                    assert_eq!(one.len(), winning.len().min(1), "{board}");
                    assert!(one.iter().all(|one| winning.contains(&one.made)), "{board}");
                    assert_eq!(
                        all.into_iter().map(|one| one.made).collect::<Vec<_>>(),
                        winning,
                        "{board}"
                    );
                }
            }
        }
        plain.known.clear();
    }
}

#[test]
fn a_board_less_itself_is_lost_whatever_its_size() {
    let mut random = fastrand::Rng::with_seed(9);
    let board = random_board(&mut random, ("clobber", 13, 13, "XO"));
    let sum = Sum { boards: vec![board.clone(), board.negated()], value: Value::ZERO };
    assert_eq!(
        BoardSolver::new().wins_first(&sum, Player::Left, &mut Arena::new(), &Budget::default()),
        Ok(false)
    );
}

#[test]
fn threads_and_a_full_table_change_no_answer() {
    for (name, rows, cols, wins) in [
        ("domineering", 5, 5, false),
        ("domineering", 6, 6, true),
        ("clobber", 4, 4, true),
        ("cram", 5, 5, false),
        ("nogo", 3, 4, false),
    ] {
        let board = grundy_games::find(name)
            .unwrap()
            .build(&[rows, cols].map(|side: u64| side.into()), Span::default())
            .unwrap();
        for (bytes, threads) in [(1 << 30, 1), (1 << 30, 3), (1 << 16, 1), (1 << 16, 3)] {
            let budget = Budget::default().with_threads(threads);
            let found = BoardSolver::with_table_limit(bytes).wins_first(
                &board.clone().into(),
                Player::Left,
                &mut Arena::new(),
                &budget,
            );
            assert_eq!(found, Ok(wins), "{board}");
        }
    }
}
