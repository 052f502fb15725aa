//! Games of straight lines, against plain search, on boards too large for the interpreter.

use std::collections::HashMap;

use fastrand::Rng;
use grundy_boards::Referee;
use grundy_core::{Budget, Player};
use grundy_rulebook::Game;
use grundy_search::Wanted;
use grundy_walk::Verdict;

use crate::{game, position, seeds};

const FALLING: &str = "left \".|[XO#]\" -> \"X|?\"\nright \".|[XO#]\" -> \"O|?\"";
const FREE: &str = "left \".\" -> \"X\"\nright \".\" -> \"O\"";
/// A win after n moves scores this, less n.
const AT_ONCE: i32 = 1000;

fn rules(moves: &str, line: usize, ways: &str, last: &str) -> Game {
    let goals = format!(
        "left wins when has(\"X\" * {line} {ways})\nright wins when has(\"O\" * {line} {ways})"
    );
    game(&format!("game g\nboard \".XO\"\n{moves}\n{goals}\n{last}"))
}

/// A bit for each cell, row by row. The first stones are those of the player to move.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Stones {
    own: u128,
    other: u128,
    blank: u128,
}

struct Plain {
    rows: usize,
    cols: usize,
    falls: bool,
    lines: Vec<u128>,
    scores: HashMap<Stones, i32>,
}

impl Plain {
    fn new(rows: usize, cols: usize, falls: bool, line: usize, steps: &[(isize, isize)]) -> Self {
        let mut lines = Vec::new();
        for (start, &(down, across)) in
            (0..rows * cols).flat_map(|at| steps.iter().map(move |it| (at, it)))
        {
            let cell = |along: isize| {
                let row = (start / cols).checked_add_signed(along * down)?;
                let col = (start % cols).checked_add_signed(along * across)?;
                (row < rows && col < cols).then(|| 1u128 << (row * cols + col))
            };
            lines.extend((0..line as isize).map(cell).sum::<Option<u128>>());
        }
        Self { rows, cols, falls, lines, scores: HashMap::new() }
    }

    fn has_ended(&self, stones: Stones) -> bool {
        self.lines.iter().any(|&line| line & !stones.other == 0)
    }

    fn options(&self, Stones { own, other, blank }: Stones) -> Vec<Stones> {
        let open = if self.falls { blank & !(blank >> self.cols) } else { blank };
        let cells = (0..self.rows * self.cols).map(|at| 1 << at).filter(|cell| open & cell != 0);
        cells.map(|cell| Stones { own: other, other: own | cell, blank: blank ^ cell }).collect()
    }

    fn score(&mut self, stones: Stones) -> i32 {
        if let Some(&score) = self.scores.get(&stones) {
            return score;
        }
        if self.has_ended(stones) {
            return -AT_ONCE;
        }
        let least = self.options(stones).into_iter().map(|option| self.score(option)).min();
        let score = least.map_or(0, |reply| reply.signum() - reply);
        self.scores.insert(stones, score);
        score
    }

    /// By random play that hands over no win while it can help it. Some cells become walls,
    /// which if the board `is_odd` may be anywhere, as may stones.
    fn random(&self, blanks: u32, is_odd: bool, random: &mut Rng) -> Stones {
        let cells = self.rows * self.cols;
        let mut now = Stones { own: 0, other: 0, blank: (1 << cells) - 1 };
        while now.blank.count_ones() > blanks {
            let mut options = self.options(now);
            if is_odd && random.u32(..5) == 0 {
                let cell = 1 << random.usize(..cells) & now.blank;
                options =
                    vec![Stones { own: now.other, other: now.own | cell, blank: now.blank ^ cell }];
            }
            random.shuffle(&mut options);
            let is_quiet = |&&option: &&Stones| {
                !self.has_ended(option)
                    && !self.options(option).iter().any(|&it| self.has_ended(it))
            };
            let quiet = options.iter().find(is_quiet).filter(|_| random.u32(..12) > 0);
            now = quiet.copied().unwrap_or(Stones { blank: options[0].blank, ..now });
        }
        now
    }

    fn picture(&self, stones: Stones, mover: Player) -> String {
        let letters = if mover == Player::Left { "XO." } else { "OX." };
        let letter = |at: usize| {
            let mut sets = letters.chars().zip([stones.own, stones.other, stones.blank]);
            sets.find(|(_, set)| set >> at & 1 == 1).map_or('#', |(letter, _)| letter)
        };
        let row = |row: usize| (0..self.cols).map(|col| letter(row * self.cols + col)).collect();
        (0..self.rows).map(row).collect::<Vec<String>>().join("|")
    }
}

fn check_random(count: u64, falls: bool, blanks: u32) {
    let (budget, mut verdicts) = (&Budget::default(), [0; 3]);
    for seed in seeds(count) {
        let random = &mut Rng::with_seed(seed);
        let (rows, cols) = (random.usize(2..=9), random.usize(2..=9));
        let line = random.choice([2, 3, 3, 4, 4, 4, 4, 4, 5, 6]).unwrap();
        let steps = [(0, 1), (1, 0), (1, 1), (1, -1)];
        let (ways, steps) = match seed % 7 {
            0 => ("turned", &steps[..2]),
            1 => ("diagonally", &steps[2..]),
            _ => ("any way", &steps[..]),
        };
        let game = rules(if falls { FALLING } else { FREE }, line, ways, "draw when stuck");
        let mut plain = Plain::new(rows, cols, falls, line, steps);
        let start = plain.random(blanks - cols as u32 / 4, seed % 3 == 0, random);
        plain.score(start);
        let mut all: Vec<Stones> = plain.scores.keys().copied().collect();
        all.sort_unstable();
        random.shuffle(&mut all);
        let first = game.start(rows, cols).unwrap();
        let mut referee = Referee::new(&game, first.cells().unwrap(), false).unwrap().unwrap();
        // Most positions are draws, or end at once.
        let is_deep = |stones: &&Stones| (1..AT_ONCE - 2).contains(&plain.scores[stones].abs());
        let chosen: Vec<Stones> =
            all.iter().filter(is_deep).take(40).chain(all.iter().take(20)).copied().collect();
        for stones in chosen.into_iter().chain([start]) {
            if plain.has_ended(stones) {
                continue;
            }
            let (score, mover) = (plain.score(stones), random.choice(Player::BOTH).unwrap());
            let (options, picture) = (plain.options(stones), plain.picture(stones, mover));
            let case = format!("seed {seed}: {mover} to move in {picture}, {line} {ways}");
            let (state, kind) = (position(&game, &picture).unwrap(), (score.signum() + 1) as usize);
            verdicts[kind] += 1;
            let verdict = [Verdict::Loss, Verdict::Draw, Verdict::Win][kind];
            assert_eq!(referee.verdict(&state, mover, budget).unwrap(), verdict, "{case}");
            let length =
                if score == 0 { stones.blank.count_ones() } else { (AT_ONCE - score.abs()) as u32 };
            assert_eq!(referee.length(&state, mover, budget).unwrap(), Some(length), "{case}");
            let winning: Vec<_> =
                (0..options.len()).filter(|&at| plain.score(options[at]) < 0).collect();
            let read = |&option: &Stones| position(&game, &plain.picture(option, mover.opponent()));
            let options: Vec<_> = options.iter().flat_map(read).collect();
            assert_eq!(
                referee.winning(&options, mover, Wanted::All, budget).unwrap(),
                winning,
                "{case}"
            );
        }
    }
    assert!(verdicts.iter().all(|&times| times > count), "{verdicts:?}");
}

#[test]
fn falling_stones_have_the_results_of_plain_search() {
    check_random(300, true, 14);
}

#[test]
fn freely_placed_stones_have_the_results_of_plain_search() {
    check_random(200, false, 9);
}

#[test]
fn falling_stones_are_searched_alike_in_any_words() {
    let search = |moves: &str, last: &str, rows, cols| {
        let game = rules(moves, 4, "any way", last);
        let start = game.start(rows, cols).unwrap();
        let mut referee = Referee::new(&game, start.cells().unwrap(), false).unwrap().unwrap();
        (referee.verdict(&start, Player::Left, &Budget::default()).unwrap(), referee.positions())
    };
    let usual = search(FALLING, "draw when stuck", 4, 6);
    assert!(usual.1 < 40_000, "{usual:?}");
    for full in ["draw when not has(\".\")", "draw when count(\".\") == 0"] {
        assert_eq!(search(FALLING, full, 4, 6), usual, "{full}");
    }
    for (moves, rows, cols) in [
        (r#"WHO "[XO#]|." -> "?|S""#, 4, 6),
        (r#"WHO ".[XO#]" -> "S?""#, 6, 4),
        (r#"WHO "[XO#]." -> "?S""#, 6, 4),
        ("WHO \".|[XO]\" -> \"S|?\"\nWHO \".|#\" -> \"S|#\"", 4, 6),
        (r#"WHO "." -> "S" at (r, c) if cell(r + 1, c) != ".""#, 4, 6),
        (r#"WHO "." -> "S" at (r, c) if r == rows or cell(r + 1, c) != ".""#, 4, 6),
    ] {
        let of = |who, stone| moves.replace("WHO", who).replace('S', stone);
        let both = format!("{}\n{}", of("left", "X"), of("right", "O"));
        assert_eq!(search(&both, "draw when stuck", rows, cols), usual, "{moves}");
    }
}
