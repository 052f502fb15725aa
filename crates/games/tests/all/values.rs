//! The search for values, with all its comparisons, against plain canonical forms.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use grundy_core::{Budget, ErrorKind, Player, Result, Span};
use grundy_search::{Board, BoardMove, Bounds, Judgement, Ruleset, Temper, ValueSolver};
use grundy_values::{Arena, Value};

/// Values from every move, with no splitting, symmetry or knowledge.
#[derive(Default)]
struct Plain {
    arena: Arena,
    budget: Budget,
    known: HashMap<Board, Value>,
}

impl Plain {
    fn value(&mut self, board: &Board) -> Value {
        if let Some(&value) = self.known.get(board) {
            return value;
        }
        let [left, right] = Player::BOTH.map(|player| -> Vec<_> {
            board.moves(player).unwrap().iter().map(|made| self.value(&made.to)).collect()
        });
        let value = self.arena.from_options(&left, &right, &self.budget).unwrap();
        self.known.insert(board.clone(), value);
        value
    }

    /// Checks a solver that knows nothing, and one that has met other boards.
    fn check(&mut self, board: &Board, used: &mut ValueSolver) {
        for solver in [&mut ValueSolver::new(), used] {
            let found = solver.value(board, &mut self.arena, &self.budget);
            assert_eq!(found, Ok(self.value(board)), "{board}");
        }
    }
}

fn board(game: &str, picture: &str) -> Board {
    grundy_games::find(game).unwrap().build(&[picture.into()], Span::default()).unwrap()
}

fn strip(toads: usize, empty: usize, frogs: usize) -> String {
    "T".repeat(toads) + &".".repeat(empty) + &"F".repeat(frogs)
}

#[test]
fn strips_have_their_plain_values() {
    let (mut random, mut plain, mut used) =
        (Rng::with_seed(1), Plain::default(), ValueSolver::new());
    let short = (0..3usize.pow(7))
        .map(|code| (0..7).map(|at| ['T', 'F', '.'][code / 3usize.pow(at) % 3]).collect());
    let stirred = (0..300).map(|_| {
        let mut cells = strip(random.usize(2..5), 4, random.usize(2..4)).into_bytes();
        for _ in 0..random.usize(..12) {
            let at = random.usize(1..cells.len());
            cells.swap(at - 1, at);
        }
        String::from_utf8(cells).unwrap()
    });
    // These are worth so many moves that comparing gives way to working out, or need wide bits.
    let long = [strip(3, 30, 1), strip(1, 70, 1), strip(2, 10, 3), strip(70, 2, 1)];
    for picture in short.chain(stirred).chain(long) {
        plain.check(&board("toads-and-frogs", &picture), &mut used);
    }
}

#[test]
fn konane_and_hot_amazons_have_their_plain_values() {
    let (mut random, mut plain, mut used) =
        (Rng::with_seed(2), Plain::default(), ValueSolver::new());
    for _ in 0..20 {
        let stones = "XOXO|OXOX|XOXO|OXOX".chars();
        let picture: String = stones
            .map(|cell| if cell != '|' && random.u8(..4) == 0 { '.' } else { cell })
            .collect();
        plain.check(&board("konane", &picture), &mut used);
    }
    for picture in ["X...|O...", "X.......O", ".X.|.O.|..#", "X..#|..O."] {
        plain.check(&board("amazons", picture), &mut used);
    }
}

/// Tokens on a random graph without cycles. A token's sign says whose moves are whose,
/// and a move may leave two.
#[derive(PartialEq)]
struct Tokens {
    moves: Vec<[Vec<Vec<i32>>; 2]>,
    temper: Temper,
}

impl Tokens {
    fn random(random: &mut Rng, nodes: i32, temper: Temper) -> Self {
        let mut side = |node: i32| {
            let count = if node < 2 { 0 } else { [0, 1, 1, 2, 2, 3][random.usize(..6)] };
            let leaves = |_| {
                let near = random.i32((node - 4).max(1)..node) * [1, 1, -1][random.usize(..3)];
                let small = (random.u8(..5) == 0).then(|| random.i32(1..node.min(6)));
                [near].into_iter().chain(small).collect()
            };
            (0..count).map(leaves).collect()
        };
        Self { moves: (0..=nodes).map(|node| [side(node), side(node)]).collect(), temper }
    }
}

impl Ruleset for Tokens {
    type Position = Vec<i32>;

    fn options(&self, tokens: &Vec<i32>, player: Player, out: &mut Vec<Vec<i32>>) -> Result<()> {
        for (at, token) in tokens.iter().enumerate() {
            let role = if *token < 0 { player.opponent() } else { player };
            for left in &self.moves[token.unsigned_abs() as usize][role as usize] {
                let mut option = tokens.clone();
                option.splice(at..=at, left.iter().map(|node| node * token.signum()));
                option.retain(|token| token.abs() > 1);
                option.sort_unstable();
                out.push(option);
            }
        }
        Ok(())
    }

    fn moves(&self, tokens: &Vec<i32>, player: Player) -> Result<Vec<BoardMove<Vec<i32>>>> {
        let mut options = Vec::new();
        self.options(tokens, player, &mut options)?;
        let wordless = |to| BoardMove { words: String::new(), cells: Vec::new(), to };
        Ok(options.into_iter().map(wordless).collect())
    }

    fn text(&self, tokens: &Vec<i32>) -> String {
        format!("{tokens:?} on {:?}", self.moves)
    }

    fn is_impartial(&self) -> bool {
        false
    }

    fn temper(&self) -> Temper {
        self.temper
    }

    fn components(&self, tokens: &Vec<i32>, out: &mut Vec<Vec<i32>>) -> Result<()> {
        out.extend(tokens.iter().map(|&token| vec![token]));
        Ok(())
    }

    fn negative(&self, tokens: &Vec<i32>) -> Option<Vec<i32>> {
        Some(tokens.iter().map(|token| -token).collect())
    }

    /// A guess that is worth nothing.
    fn judge(&self, tokens: &Vec<i32>, _: Player) -> Judgement {
        Judgement { bounds: Bounds::UNKNOWN, promise: 7 + tokens.iter().sum::<i32>() % 5 }
    }
}

#[test]
fn random_games_have_their_plain_values_whatever_temper_they_claim() {
    let mut random = Rng::with_seed(3);
    for round in 0..600 {
        let temper = [Temper::Cold, Temper::Hot, Temper::Cold, Temper::Unknown][round % 4];
        let rules = Arc::new(Tokens::random(&mut random, 14, temper));
        let (mut plain, mut used) = (Plain::default(), ValueSolver::new());
        for tokens in [vec![14], vec![-13], vec![11], vec![-9, 8]] {
            plain.check(&Board::sharing(rules.clone(), tokens), &mut used);
        }
    }
}

#[test]
fn a_search_that_was_stopped_leaves_only_true_facts() {
    let (board, mut plain) = (board("toads-and-frogs", "TTTT.....FFF"), Plain::default());
    let (mut solver, late) = (ValueSolver::new(), Budget::default().with_time(Duration::ZERO));
    for _ in 0..3 {
        let stopped = solver.value(&board, &mut plain.arena, &late);
        assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Time);
    }
    assert!(solver.positions() > 0);
    plain.check(&board, &mut solver);
}

#[test]
fn comparisons_spare_most_positions_of_a_strip() {
    let (mut solver, mut arena) = (ValueSolver::new(), Arena::new());
    let board = board("toads-and-frogs", &strip(5, 6, 5));
    assert_eq!(solver.value(&board, &mut arena, &Budget::default()), Ok(Value::ZERO));
    // Working out every option takes 350,195.
    assert!(solver.positions() < 50_000, "{}", solver.positions());
}
