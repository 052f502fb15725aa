//! Games that the last move decides.

use grundy_boards::BoardMaker;
use grundy_core::{Budget, ErrorKind, Player};
use grundy_rulebook::{Game, State};
use grundy_search::{Board, BoardSolver, Sum, ValueSolver};
use grundy_values::Arena;
use grundy_walk::Verdict;

use crate::plain::Graph;
use crate::random::Random;
use crate::{game, position, seeds};

fn compiled(game: &Game, state: &State) -> Option<Board> {
    Some(BoardMaker::new(game, "g", state.cells()?).unwrap()?.board(state))
}

#[test]
fn random_rules_have_the_interpreters_values_and_winners() {
    let (budget, mut checked) = (&Budget::default(), 0);
    for seed in seeds(500) {
        let (mut random, is_word) = (Random(fastrand::Rng::with_seed(seed)), seed % 4 == 0);
        let text = random.plain_rules(is_word);
        let (game, arena) = (game(&text), &mut Arena::new());
        let mut shared = game.clone();
        shared.shares_moves = true;
        // The tables are kept from one board to the next, as in a chart.
        let (mut solver, mut valuer, mut previous) = (BoardSolver::new(), ValueSolver::new(), None);
        for _ in 0..3 {
            let picture = random.picture(is_word, ".....XXXOOO#B");
            let case = format!("seed {seed}: {picture}\n{text}");
            let Some(start) = position(&game, &picture) else { continue };
            let Some((board, graph)) = compiled(&game, &start).zip(Graph::new(&game, &start))
            else {
                continue;
            };
            assert_eq!(board.text(), game.text("g", &start), "{case}");
            let Some(values) = graph.values(arena) else {
                let refusal = valuer.value(&board, arena, budget).expect_err(&case);
                assert_eq!(refusal.kind(), ErrorKind::BadInput, "{case}");
                continue;
            };
            let (normal, misere) = (graph.results(false), graph.results(true));
            for at in [0, values.len() / 3, values.len() / 2] {
                let board = compiled(&game, &graph.states[at]).unwrap();
                assert_eq!(valuer.value(&board, arena, budget).unwrap(), values[at], "{case}");
                for player in Player::BOTH {
                    let wins = [
                        solver.wins_first(&board.clone().into(), player, arena, budget),
                        solver.wins_misere(&[board.negated()], player.opponent(), budget),
                    ];
                    let expected = [&normal, &misere].map(|results| results[at][player as usize].0);
                    assert_eq!(
                        wins.map(|wins| Verdict::from_wins(wins.unwrap())),
                        expected,
                        "{case}"
                    );
                }
            }
            let nimber =
                Graph::new(&shared, &start).and_then(|graph| graph.values(arena)).unwrap()[0];
            let grundy = solver.grundy(&[board.impartial()], budget).unwrap();
            assert_eq!(arena.nimber(grundy), nimber, "{case}");
            if let Some((other, value)) = previous.replace((board.negated(), -values[0])) {
                let sum = Sum { boards: vec![board, other], ..Sum::default() };
                let expected = arena.outcome_of_sum(&[values[0], value], budget).unwrap();
                assert_eq!(solver.outcome(&sum, arena, budget).unwrap(), expected, "{case}");
            }
            checked += u64::from(values.len() > 3);
        }
    }
    assert!(checked > seeds(500).end / 2, "only {checked} boards had much play");
}

#[test]
fn a_board_falls_into_regions_and_their_images_are_one() {
    let game =
        game("game g\nboard \".XO\"\nleft \"XO\" -> \".X\" turned\nright \"OX\" -> \".O\" turned");
    let board = compiled(&game, &position(&game, "XXO.O|....X|XO..X").unwrap()).unwrap();
    let options = board.options(Player::Left).unwrap();
    assert_eq!(options.iter().map(Vec::len).collect::<Vec<_>>(), [2, 2, 2]);
    assert!(options.iter().any(|regions| regions[0] == regions[1]));
}

#[test]
fn guards_that_test_cells_keep_the_symmetries() {
    let guard =
        "not any(cell(i, j) == \"B\" and abs(i - r) == abs(j - c) for i in 1..rows, j in 1..cols)";
    let game = game(&format!("game g\nboard \".B\"\nmove \".\" -> \"B\" at (r, c) if {guard}"));
    let board = compiled(&game, &game.start(4, 4).unwrap()).unwrap();
    let options = board.options(Player::Left).unwrap();
    assert_eq!(options.iter().collect::<std::collections::HashSet<_>>().len(), 3);
}
