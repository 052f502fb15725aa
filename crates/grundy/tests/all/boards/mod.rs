//! Every board game against a plain copy of its rules, which shares no code with it.

mod compiled;
mod graphs;
mod grids;
mod hackenbush;

use std::collections::HashMap;
use std::hash::Hash;

use fastrand::Rng;
use grundy::{Engine, Outcome, Player};
use serde_json::{Value, json};

use crate::ask;
use graphs::{Colouring, Hackenbush};
use grids::Grid;

/// Each game, the letters of a small random board, and those of a large one.
const GRID_GAMES: [(&str, &str, &str); 11] = [
    ("domineering", ".....#", "..#"),
    ("cram", ".....#", "..##"),
    ("clobber", "XXXOOO.#", "XO.."),
    ("nogo", "......XO#", "........XO#"),
    ("amazons", "....XO##", "......XO##########"),
    ("konane", "XO.", "XO."),
    ("toads-and-frogs", "TF.", "TF."),
    ("toppling", "XO#", "XO#"),
    ("col", "........XO#", "...#"),
    ("snort", "........XO#", "...#"),
    ("hex", "....XO", "...XO"),
];
const STRIPS: [&str; 2] = ["toads-and-frogs", "toppling"];

trait Plain: Clone + Eq + Hash {
    fn text(&self) -> String;
    fn options(&self, player: Player) -> Vec<Self>;
}

fn random_grid(
    random: &mut Rng,
    game: &'static str,
    (rows, cols): (usize, usize),
    letters: &str,
) -> Grid {
    let (rows, cols) = if STRIPS.contains(&game) { (1, rows * cols) } else { (rows, cols) };
    let mut grid = Grid { game, rows: vec![vec!['.'; cols]; rows] };
    for (row, col) in (0..rows * cols).map(|at| (at / cols, at % cols)) {
        grid.rows[row][col] = random.choice(letters.bytes()).unwrap().into();
        if !grid.is_a_start() {
            grid.rows[row][col] = '.';
        }
    }
    grid
}

fn side(player: Player) -> String {
    player.to_string().to_lowercase()
}

/// The positions that grundy says `player` can move to.
fn listed(engine: &mut Engine, position: &str, player: Player) -> Vec<String> {
    let moves = ask(engine, json!({ "command": "moves", "subject": position }));
    assert_eq!(moves["complete"], true, "{position}");
    let to = |made: &Value| made["to"].as_str().unwrap().to_owned();
    moves[side(player)].as_array().unwrap().iter().map(to).collect()
}

/// The number of ways to make `depth` moves in turn.
fn perft<P>(
    from: &P,
    player: Player,
    depth: usize,
    options: &mut impl FnMut(&P, Player) -> Vec<P>,
) -> usize {
    let after = options(from, player);
    match depth {
        1 => after.len(),
        _ => after.iter().map(|to| perft(to, player.opponent(), depth - 1, options)).sum(),
    }
}

/// Plain search, and the engine that must agree with it.
struct Referee<P> {
    engine: Engine,
    wins: HashMap<(P, Player, bool), bool>,
    values: HashMap<P, String>,
}

impl<P: Plain> Referee<P> {
    fn new() -> Self {
        Self { engine: Engine::new(), wins: HashMap::new(), values: HashMap::new() }
    }

    fn wins(&mut self, position: &P, player: Player, misere: bool) -> bool {
        let key = (position.clone(), player, misere);
        if let Some(&wins) = self.wins.get(&key) {
            return wins;
        }
        let options = position.options(player);
        let wins = (misere && options.is_empty())
            || options.iter().any(|to| !self.wins(to, player.opponent(), misere));
        *self.wins.entry(key).or_insert(wins)
    }

    fn eval(&mut self, expression: String) -> String {
        let answer = ask(&mut self.engine, json!({ "command": "eval", "subject": expression }));
        answer["result"].as_str().unwrap().to_owned()
    }

    /// The value by its definition, from those of the options.
    fn value(&mut self, position: &P) -> String {
        if let Some(value) = self.values.get(position) {
            return value.clone();
        }
        let [left, right] = Player::BOTH.map(|player| {
            let options = position.options(player);
            options.iter().map(|to| self.value(to)).collect::<Vec<_>>().join(", ")
        });
        let value = self.eval(format!("{{{left} | {right}}}"));
        self.values.entry(position.clone()).or_insert(value).clone()
    }

    /// Gives the count, for the caller to see that it is not always 0.
    fn check_move_count(&mut self, position: &P) -> usize {
        let text = position.text();
        let count = |player| {
            let plain = perft(position, player, 3, &mut P::options);
            let mut options = |from: &String, player| listed(&mut self.engine, from, player);
            assert_eq!(perft(&text, player, 3, &mut options), plain, "{text}, {player} first");
            plain
        };
        Player::BOTH.map(count).iter().sum()
    }

    fn check_winners(&mut self, position: &P) {
        for misere in [false, true] {
            let request = json!({ "subject": position.text(), "misere": misere });
            let [left, right] = Player::BOTH.map(|player| self.wins(position, player, misere));
            let solved = ask(&mut self.engine, request.clone());
            assert_eq!(solved["type"], Outcome::from_wins(left, right).letter(), "{request}");
        }
    }

    fn check_value(&mut self, position: &P) {
        let (text, value) = (position.text(), self.value(position));
        assert_eq!(self.eval(text.clone()), value, "{text}");
        // The search for a winner has bounds of its own, which only an exact balance tests.
        let balanced = json!({ "subject": format!("{text} - ({value})") });
        assert_eq!(ask(&mut Engine::new(), balanced)["type"], "P", "{text}");
    }
}

fn check_all<P: Plain>(positions: impl Iterator<Item = P>, has_values: bool) {
    let (mut referee, mut count) = (Referee::new(), 0);
    for position in positions {
        count += referee.check_move_count(&position);
        referee.check_winners(&position);
        if has_values {
            referee.check_value(&position);
        }
    }
    assert!(count > 20, "too few moves were counted");
}

#[test]
fn small_grids_have_the_move_counts_winners_and_values_of_their_rules() {
    let mut random = Rng::with_seed(1);
    for (game, letters, _) in GRID_GAMES {
        let sizes = match game {
            "domineering" | "cram" | "konane" => [(3, 4), (4, 4), (2, 7), (5, 3)],
            _ => [(3, 3), (2, 4), (1, 7), (4, 2)],
        };
        let sizes = sizes.into_iter().cycle().take(24);
        check_all(sizes.map(|size| random_grid(&mut random, game, size, letters)), game != "hex");
    }
}

#[test]
fn boards_on_either_side_of_each_word_size_have_the_options_of_their_rules() {
    let (mut random, mut engine) = (Rng::with_seed(2), Engine::new());
    let sizes = [(7, 8), (8, 8), (1, 64), (65, 1), (9, 7), (2, 33), (11, 11), (8, 16), (3, 43)];
    for (game, _, letters) in GRID_GAMES {
        for (rows, cols) in sizes.into_iter().chain([(23, 23)]) {
            let is_too_large = match game {
                "col" | "snort" => rows * cols > 128,
                "amazons" | "toppling" => rows * cols > 129,
                "hex" => rows.max(cols) > 26,
                _ => false,
            };
            if is_too_large {
                continue;
            }
            let grid = random_grid(&mut random, game, (rows, cols), letters);
            for player in Player::BOTH {
                let mut found = listed(&mut engine, &grid.text(), player);
                let mut plain: Vec<_> = grid.options(player).iter().map(Grid::text).collect();
                found.sort();
                plain.sort();
                assert_eq!(found, plain, "{}, {player} first", grid.text());
            }
        }
    }
}

#[test]
fn chomp_agrees_with_its_rules() {
    let bars: [&[usize]; 8] =
        [&[1], &[6], &[4, 4], &[5, 4], &[3, 3, 3], &[5, 3, 2], &[4, 1, 1, 1], &[5, 5, 4, 2]];
    let rows = |bar: &[usize]| bar.iter().map(|&length| vec!['.'; length]).collect();
    check_all(bars.into_iter().map(|bar| Grid { game: "chomp", rows: rows(bar) }), true);
}

#[test]
fn hackenbush_agrees_with_its_rules() {
    let mut random = Rng::with_seed(3);
    for colours in [&["blue", "red"][..], &["green"], &["blue", "red", "green"]] {
        check_all((0..22).map(|at| Hackenbush::random(&mut random, 2 + at / 2, colours)), true);
    }
}

#[test]
fn colourings_of_graphs_agree_with_their_rules() {
    let mut random = Rng::with_seed(4);
    for game in ["col", "snort", "node-kayles"] {
        check_all((0..16).map(|at| Colouring::random(&mut random, game, 2 + at / 2)), true);
    }
}

#[test]
fn every_board_game_of_the_catalogue_has_a_plain_copy() {
    let games = ask(&mut Engine::new(), json!({ "command": "games" }));
    let boards = games["games"].as_array().unwrap().iter().filter(|game| game["source"].is_null());
    for name in boards.map(|game| game["name"].as_str().unwrap()) {
        let is_grid = GRID_GAMES.iter().any(|(game, ..)| *game == name);
        assert!(
            is_grid || ["octal", "chomp", "hackenbush", "node-kayles", "token"].contains(&name),
            "{name}"
        );
    }
}

#[test]
fn many_boards_of_cram_keep_to_the_memory_limit_together() {
    let sizes = [(3, 11), (3, 12), (4, 9), (2, 19), (2, 21)];
    let both_ways =
        |(rows, cols)| format!("grundy(cram({rows}, {cols})) + grundy(cram({cols}, {rows}))");
    let sum = sizes.map(both_ways).join(" + ");
    let line = format!("eval 'grundy(cram(5, 7)) + {sum}' --threads 1 --memory-limit 100M");
    assert_eq!(crate::run(&line).out.trim(), "9");
}
