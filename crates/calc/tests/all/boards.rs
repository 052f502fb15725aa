//! The values of boards: CGSuite's answers, and the search against plain play.

use std::collections::HashMap;

use grundy_calc::{Host, Kind, Node, Variables, evaluate};
use grundy_core::{Budget, Player, Result, Span};
use grundy_games::Argument;
use grundy_loopy::Loopy;
use grundy_search::{Board, BoardMove, Ruleset, ValueSolver};
use grundy_values::{Arena, Value};

/// Cut-Cake, as a user's own game would be written. With `may_pass`, play need not end.
#[derive(PartialEq)]
struct Cake {
    may_pass: bool,
}

type Pieces = Vec<[u64; 2]>;

impl Ruleset for Cake {
    type Position = Pieces;

    fn options(&self, pieces: &Pieces, player: Player, out: &mut Vec<Pieces>) -> Result<()> {
        let along = usize::from(player == Player::Left);
        for (at, piece) in pieces.iter().enumerate() {
            for cut in 1..piece[along] {
                let mut after = [&pieces[..], &[*piece]].concat();
                after[at][along] = cut;
                after[pieces.len()][along] -= cut;
                out.push(after);
            }
        }
        out.extend(self.may_pass.then(|| pieces.iter().map(|&[a, b]| [b, a]).collect()));
        Ok(())
    }

    fn moves(&self, pieces: &Pieces, player: Player) -> Result<Vec<BoardMove<Pieces>>> {
        let mut options = Vec::new();
        self.options(pieces, player, &mut options)?;
        Ok(options
            .into_iter()
            .map(|to| BoardMove { words: "cut".into(), cells: vec![], to })
            .collect())
    }

    fn text(&self, pieces: &Pieces) -> String {
        format!("{pieces:?}")
    }

    fn is_impartial(&self) -> bool {
        false
    }

    fn components(&self, pieces: &Pieces, out: &mut Vec<Pieces>) -> Result<()> {
        out.extend(pieces.iter().map(|&piece| vec![piece]));
        Ok(())
    }
}

struct Games(ValueSolver);

impl Host for Games {
    fn is_game(&self, name: &str) -> bool {
        name == "cutcake" || grundy_games::find(name).is_some()
    }

    fn game_names(&self) -> Vec<String> {
        Vec::new()
    }

    fn value(
        &mut self,
        node: &Node,
        _: &str,
        arena: &mut Arena,
        _: &Variables,
        budget: &Budget,
    ) -> Result<Loopy> {
        let Kind::Game(call) = &node.kind else { panic!("{node:?} is not a game") };
        let texts = call.arguments.iter().map(|argument| argument.text.as_str());
        let board = match grundy_games::find(&call.name) {
            Some(entry) => {
                let read = |text: &str| text.parse::<u64>().map_or(text.into(), Argument::from);
                entry.build(&texts.map(read).collect::<Vec<_>>(), node.span)?
            }
            None => {
                let sides: Vec<u64> = texts.flat_map(str::parse).collect();
                Board::new(Cake { may_pass: false }, vec![[sides[0], sides[1]]])
            }
        };
        self.0.value(&board, arena, budget).map(Loopy::from)
    }
}

#[test]
fn every_answer_of_cgsuite_is_given_printed_and_read_alike() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data/values.tsv");
    let Ok(table) = std::fs::read_to_string(path) else {
        return println!("skipped: {path} is absent");
    };
    let (mut arena, mut games) = (Arena::new(), Games(ValueSolver::new()));
    let (mut variables, budget) = (Variables::default(), Budget::default());
    for row in table.lines().skip(1) {
        let (expression, result) = row.split_once('\t').unwrap();
        for line in [expression, result] {
            let answer = evaluate(line, false, &mut arena, &mut games, &mut variables, &budget);
            assert_eq!(answer.map(|answer| answer.text).as_deref(), Ok(result), "{line}");
        }
    }
}

/// The value from every move, with no splitting, symmetry or knowledge.
fn plain_value(board: &Board, arena: &mut Arena, memo: &mut HashMap<Board, Value>) -> Value {
    if let Some(&value) = memo.get(board) {
        return value;
    }
    let [left, right] = Player::BOTH.map(|player| {
        let moves = board.moves(player).unwrap();
        moves.iter().map(|made| plain_value(&made.to, arena, memo)).collect::<Vec<_>>()
    });
    static BUDGET: std::sync::LazyLock<Budget> = std::sync::LazyLock::new(Budget::default);
    let value = arena.from_options(&left, &right, &BUDGET).unwrap();
    memo.insert(board.clone(), value);
    value
}

#[test]
fn the_search_agrees_with_plain_play() {
    #[rustfmt::skip]
    let games = [
        ("domineering", 4, 4, "......#"), ("domineering", 2, 9, ".....#"), ("cram", 3, 4, "....#"),
        ("clobber", 3, 3, "XXXOOO."), ("clobber", 1, 10, "XXOO."), ("amazons", 3, 3, "....XO##"),
        ("amazons", 2, 4, ".....XO"), ("nogo", 2, 4, "....#"), ("konane", 3, 4, "XXOO.."),
        ("toads-and-frogs", 1, 11, "TF.."), ("toads-and-frogs", 2, 6, "TTFF...#"),
        ("toppling", 1, 8, "XO#"),
    ];
    let mut random = fastrand::Rng::with_seed(9);
    let (mut arena, budget, mut memo) = (Arena::new(), Budget::default(), HashMap::new());
    for (name, rows, cols, letters) in games {
        for round in 0..24 {
            let mut row = |_| {
                (0..cols).flat_map(|_| random.choice(letters.bytes())).map(char::from).collect()
            };
            let picture = (0..rows).map(&mut row).collect::<Vec<String>>().join("|");
            let entry = grundy_games::find(name).unwrap();
            let board = entry.build(&[picture.as_str().into()], Span::default()).unwrap();
            let board = match round % 8 {
                0 => board.impartial(),
                1 => board.negated(),
                _ => board,
            };
            // A fresh table, so that as few options as possible are known.
            let value = ValueSolver::new().value(&board, &mut arena, &budget).unwrap();
            assert_eq!(value, plain_value(&board, &mut arena, &mut memo), "{board}");
        }
    }
}

#[test]
fn endless_play_is_refused_with_its_cycle() {
    let board = Board::new(Cake { may_pass: true }, vec![[1, 2]]);
    let error = ValueSolver::new().value(&board, &mut Arena::new(), &Budget::default());
    let error = error.unwrap_err();
    let cycle: Vec<&str> = error.message().split_once(": ").unwrap().1.split(" → ").collect();
    assert!(cycle.len() > 1 && cycle.first() == cycle.last(), "{error}");
}
