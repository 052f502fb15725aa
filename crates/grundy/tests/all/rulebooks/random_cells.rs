//! Random rule files on words and boards, against plain Rust.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::plain::{ENDINGS, MOVERS, Plain, compare, is_for, rounds};

type Picture = Vec<Vec<char>>;
/// Each cell is written as in a pattern.
type Pattern = Vec<Vec<&'static str>>;

const BEFORE: [&str; 10] = [".", ".", ".", ".", "X", "X", "O", "#", "?", "[X.]"];
const AFTER: [&str; 8] = [".", "X", "X", "O", "O", "#", "?", "?"];
const WAYS: [&str; 5] = ["", "turned", "turned", "diagonally", "any way"];
const LONGEST_WORD: usize = 5;

fn pattern(random: &mut Rng, (rows, cols): (usize, usize), cells: &[&'static str]) -> Pattern {
    (0..rows).map(|_| (0..cols).map(|_| cells[random.usize(..cells.len())]).collect()).collect()
}

fn quoted(pattern: &Pattern) -> String {
    format!("\"{}\"", pattern.iter().map(|row| row.concat()).collect::<Vec<_>>().join("|"))
}

fn at(picture: &Picture, (row, col): (i32, i32)) -> Option<char> {
    picture.get(usize::try_from(row).ok()?)?.get(usize::try_from(col).ok()?).copied()
}

/// Each list of cells, in the pattern's order, that it fits.
fn places(picture: &Picture, pattern: &Pattern, ways: &str) -> Vec<Vec<(i32, i32)>> {
    let cells = (0..)
        .zip(pattern)
        .flat_map(|(row, cells)| (0..cells.len() as i32).map(move |col| (row, col)));
    let mut shapes: Vec<Vec<(i32, i32)>> = Vec::new();
    let mut add_turns = |mut shape: Vec<(i32, i32)>, turns: usize| {
        for _ in 0..turns {
            shapes.push(shape.clone());
            shape = shape.iter().map(|&(row, col)| (col, -row)).collect();
        }
    };
    let is_turned = ["turned", "any way"].contains(&ways);
    add_turns(cells.clone().collect(), if is_turned { 4 } else { usize::from(ways.is_empty()) });
    add_turns(cells.clone().map(|(row, col)| (row, -col)).collect(), if is_turned { 4 } else { 0 });
    let is_diagonal = ["diagonally", "any way"].contains(&ways);
    add_turns(cells.map(|(_, col)| (col, col)).collect(), if is_diagonal { 4 } else { 0 });
    let mut found = Vec::new();
    for (shape, code) in shapes.iter().flat_map(|shape| (0..70).map(move |code| (shape, code))) {
        let cells: Vec<_> =
            shape.iter().map(|(row, col)| (row + code / 10 - 2, col + code % 10 - 2)).collect();
        let fits = |(&cell, set): (&(i32, i32), &&str)| {
            *set == "?" || set.contains(at(picture, cell).unwrap_or('#'))
        };
        if cells.iter().zip(pattern.iter().flatten()).all(fits)
            && cells.iter().any(|&cell| at(picture, cell).is_some())
        {
            found.push(cells);
        }
    }
    found
}

struct Line {
    mover: &'static str,
    before: Pattern,
    after: Pattern,
    ways: &'static str,
    /// An index into the guards of `rules`.
    guard: usize,
}

struct Game {
    is_word: bool,
    lines: Vec<Line>,
    /// Each with a pattern, its ways, and how often it must fit. With 0, `stuck`.
    endings: Vec<(&'static str, Pattern, &'static str, usize)>,
}

impl Game {
    fn random(random: &mut Rng, is_word: bool) -> Self {
        let shape = |random: &mut Rng| {
            let rows = if is_word { 1 } else { [1, 1, 2][random.usize(..3)] };
            (
                (rows, [1, 2, 2, 3][random.usize(..5 - rows)]),
                WAYS[random.usize(..if rows == 1 { 5 } else { 3 })],
            )
        };
        let line = |random: &mut Rng| {
            let ((shape, ways), mover) = (shape(random), MOVERS[random.usize(..4)]);
            let length = random.usize(..4);
            if is_word && length != shape.1 && random.bool() {
                let [before, after] =
                    [shape, (1, length)].map(|shape| pattern(random, shape, &BEFORE[2..8]));
                return Line { mover, before, after, ways: WAYS[random.usize(..2)], guard: 0 };
            }
            let (before, after) = (pattern(random, shape, &BEFORE), pattern(random, shape, &AFTER));
            Line { mover, before, after, ways, guard: random.usize(..8).saturating_sub(4) }
        };
        let ending = |random: &mut Rng| {
            let (shape, ways) = shape(random);
            (
                ENDINGS[random.usize(..8)],
                pattern(random, shape, &BEFORE[3..]),
                ways,
                random.usize(..4),
            )
        };
        Self {
            is_word,
            lines: (0..random.usize(1..5)).map(|_| line(random)).collect(),
            endings: (0..random.usize(..3)).map(|_| ending(random)).collect(),
        }
    }

    fn rules(&self) -> String {
        let mut text = format!("game g\n{} \".xo\"\n", if self.is_word { "word" } else { "board" });
        if self.lines.iter().any(|line| line.before[0].len() < line.after[0].len()) {
            text += &format!("where cols <= {LONGEST_WORD}\n");
        }
        for Line { mover, before, after, ways, guard } in &self.lines {
            let guard = [
                "",
                "at (r, c) if even(r + c)",
                "at (r, c) if cell(r, c + 1) != \"O\"",
                "if count(\"X\") < 3",
            ][*guard];
            text += &format!("{mover} {} -> {} {ways} {guard}\n", quoted(before), quoted(after));
        }
        for (who, pattern, ways, least) in &self.endings {
            text += &match least {
                0 => format!("{who} when stuck\n"),
                1 => format!("{who} when has({} {ways})\n", quoted(pattern)),
                _ => format!("{who} when count({} {ways}) >= {least}\n", quoted(pattern)),
            };
        }
        text
    }
}

/// The words that rewriting `before` as `after` leaves.
fn respelled(word: &[char], before: &str, after: &str) -> Vec<Picture> {
    const EDGE: &str = "###";
    let whole = format!("{EDGE}{}{EDGE}", String::from_iter(word));
    let inside = EDGE.len()..EDGE.len() + word.len();
    let starts = (0..whole.len()).filter(|&at| whole[at..].starts_with(before));
    let starts = starts.filter(|&at| (at..at + before.len()).any(|cell| inside.contains(&cell)));
    let new = starts.filter_map(|at| {
        let new = format!("{}{after}{}", &whole[..at], &whole[at + before.len()..]);
        // The edge must be whole in what was written, and not be made up by the word's own `#`.
        let (over_start, over_end) =
            (inside.start.saturating_sub(at), (at + before.len()).saturating_sub(inside.end));
        (after.len() >= over_start + over_end).then_some(())?;
        Some(vec![new.strip_prefix(EDGE)?.strip_suffix(EDGE)?.chars().collect::<Vec<_>>()])
    });
    new.filter(|word| word[0].len() <= LONGEST_WORD).collect()
}

impl Plain for Game {
    type State = Picture;

    fn text(&self, picture: &Picture) -> String {
        format!("g(\"{}\")", picture.iter().map(String::from_iter).collect::<Vec<_>>().join("|"))
    }

    fn moves(&self, picture: &Picture, player: usize) -> BTreeSet<Picture> {
        let mut moves = BTreeSet::new();
        for line in self.lines.iter().filter(|line| is_for(line.mover, player)) {
            if line.before[0].len() != line.after[0].len() {
                let sides = [&line.before, &line.after].map(|side| side[0].concat());
                moves.extend(respelled(&picture[0], &sides[0], &sides[1]));
                let [before, after] = sides.map(|side| side.chars().rev().collect::<String>());
                moves.extend(
                    respelled(&picture[0], &before, &after)
                        .into_iter()
                        .filter(|_| !line.ways.is_empty()),
                );
                continue;
            }
            for cells in places(picture, &line.before, line.ways) {
                let ((row, col), mut to) = (cells[0], picture.clone());
                let crosses = picture.iter().flatten().filter(|&&letter| letter == 'X').count();
                let mut is_legal = [
                    true,
                    (row + col) % 2 == 0,
                    at(picture, (row, col + 1)) != Some('O'),
                    crosses < 3,
                ][line.guard];
                for (&cell, &new) in
                    cells.iter().zip(line.after.iter().flatten()).filter(|(_, new)| **new != "?")
                {
                    match at(picture, cell) {
                        Some(_) => to[cell.0 as usize][cell.1 as usize] = new.parse().unwrap(),
                        None => is_legal &= new == "#",
                    }
                }
                moves.extend(is_legal.then_some(to));
            }
        }
        moves
    }

    fn ending(&self, picture: &Picture, is_stuck: bool) -> Option<&'static str> {
        let holds = |(_, pattern, ways, least): &&(_, Pattern, &str, usize)| {
            let sets = places(picture, pattern, ways).into_iter().map(BTreeSet::from_iter);
            if *least == 0 { is_stuck } else { sets.collect::<BTreeSet<_>>().len() >= *least }
        };
        self.endings.iter().find(holds).map(|ending| ending.0)
    }
}

fn round(random: &mut Rng, is_word: bool) -> [i8; 2] {
    let game = Game::random(random, is_word);
    let shape = if is_word {
        (1, random.usize(1..5))
    } else {
        [(2, 2), (2, 3), (3, 2), (1, 4)][random.usize(..4)]
    };
    let letters = pattern(random, shape, &BEFORE[..8]);
    compare(
        &game,
        &game.rules(),
        &letters.iter().map(|row| row.concat().chars().collect()).collect(),
        random,
    )
}

#[test]
fn words_play_as_their_patterns_say() {
    rounds(300, |random| round(random, true));
}

#[test]
fn boards_play_as_their_patterns_say() {
    rounds(300, |random| round(random, false));
}
