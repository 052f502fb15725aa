//! Random rule files and pictures. Most rules have some symmetry, or nearly so.

use fastrand::Rng;

const GUARDS: [&str; 13] = [
    "even(r + c)",
    "r != 1",
    "c == 1 or c == cols",
    "cell(r - 1, c) != \"X\"",
    "cell(r, c + 1) == \"#\" or cell(r, c - 1) == \"#\"",
    "cell(1, 1) in [\"X\", \"#\"]",
    "not any(cell(r + i, c + j) == \"X\" for i in -1..1, j in -1..1 if abs(i + j) == 1)",
    "all(cell(r, j) != \"O\" for j in 1..cols if cell(r + 1, j) != \".\")",
    "if cell(r, c - 2) == \".\" then r > 1 else beside(r, c, \"O\")",
    "not beside(r, c, \"X\")",
    "cell(r, c - 1) == cell(r, c + 1)",
    "count(\"X\") >= count(\"O\")",
    "not has(\"XX\" turned)",
];

const CONDITIONS: [&str; 16] = [
    "has(\"XX\" turned)",
    "has(\"XXX\" any way)",
    "has(\"X.X\")",
    "has(\"XX\" diagonally) or has(\"X|X|X\")",
    "has(\"#X\" turned) and not has(\"XO\")",
    "has(\"X?|[O#]X\")",
    "has(\"[#X][#X]|[#X][#X]\")",
    "count(\"X\") == 0",
    "count(\".\") <= 1",
    "count(\"XO\" turned) >= 2",
    "2 < count(\"[XO].\" any way)",
    "count(\"X?\" turned) == 3",
    "count(\"X\") > count(\"O\") + 1",
    "any(cell(1, j) == \"X\" for j in 1..cols)",
    "cell(rows, cols) != \".\"",
    "has(\"X\") and cell(1, 1) == \"O\"",
];

pub struct Random(pub Rng);

fn other_colour(text: &str) -> String {
    text.replace('X', "\0").replace('O', "X").replace('\0', "O")
}

impl Random {
    fn one<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.0.usize(..choices.len())]
    }

    fn chance(&mut self, one_in: u32) -> bool {
        self.0.u32(..one_in) == 0
    }

    /// Mostly of a few cells; sometimes those lie among the walls of a wide board.
    pub fn picture(&mut self, is_word: bool, letters: &str) -> String {
        let sizes = [(1, 6), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (5, 1), (2, 2)];
        let (rows, cols) =
            if is_word { (1, self.0.usize(1..10)) } else { sizes[self.0.usize(..8)] };
        let larger = [(8, 8), (9, 10), (3, 21), (12, 5), (2, 64), (1, 128), (1, 64)];
        let (height, width): (usize, usize) = match self.chance(6) {
            true => larger[self.0.usize(if is_word { 5 } else { 0 }..7)],
            false => (rows, cols),
        };
        let (top, left) = (height.saturating_sub(rows), width.saturating_sub(cols));
        let (top, left) = if self.chance(2) { (top, left) } else { (0, self.0.usize(..=left)) };
        let mut letter = |row: usize, col: usize| match row.wrapping_sub(top) < rows {
            true if col.wrapping_sub(left) < cols => {
                self.0.choice(letters.chars().collect::<Vec<_>>()).unwrap()
            }
            _ => '#',
        };
        let rows = (0..height).map(|row| (0..width).map(|col| letter(row, col)).collect());
        rows.collect::<Vec<String>>().join("|")
    }

    /// The cells before and after.
    fn cells(&mut self, count: usize) -> Vec<(&'static str, &'static str)> {
        let kept = [".", "X", "O", "?", "#", "[X#]", "[XO]", "[.O]", "[XO#]", "B", "[.B]"];
        let mut cells: Vec<_> = (0..count).map(|_| (self.one(&kept), "?")).collect();
        let used = [(".", "#"), (".", "X"), ("X", "#"), ("X", "B"), ("O", "#"), ("[XO]", "B")];
        let odd = [("?", "#"), ("[.#]", "#"), ("#", "B"), ("O", "X"), ("X", "."), ("?", "B")];
        let (first, second) = (self.0.usize(..count), self.0.usize(..count));
        match self.0.u32(..8) {
            0 | 1 => (cells[second], cells[first]) = ((".", "X"), ("X", ".")),
            2 => (cells[second], cells[first]) = (("O", "X"), ("X", ".")),
            3 => (cells[second], cells[first]) = (odd[self.0.usize(..6)], used[self.0.usize(..6)]),
            4 => cells.fill((".", "#")),
            _ => (cells[second], cells[first]) = (used[self.0.usize(..6)], used[self.0.usize(..6)]),
        }
        cells
    }

    fn moves(&mut self, is_word: bool) -> String {
        let (mut text, twin, is_even) = (String::new(), self.0.u32(..6), !self.chance(4));
        let ways = self.one(&["", "", " turned", " turned", " any way", " diagonally"]);
        for _ in 0..self.0.u32(1..4) {
            let rows = if is_word || ways.len() > 7 { 1 } else { self.0.usize(1..3) };
            let cols = self.0.usize(1..=4 - rows);
            let cells = self.cells(rows * cols);
            let side = |cells: &[(&str, &str)], cols: usize, is_after: bool| {
                let row = |row: &[(&str, &str)]| {
                    row.iter().map(|it| if is_after { it.1 } else { it.0 }).collect()
                };
                cells.chunks(cols).map(row).collect::<Vec<String>>().join("|")
            };
            let mut tail = if is_even || self.chance(2) { ways.to_owned() } else { String::new() };
            if self.chance(6) {
                tail += &format!(" at (r, c) if {}", self.one(&GUARDS));
            }
            let rule = |cells: &[(&str, &str)], cols| {
                format!(
                    "\"{}\" -> \"{}\"{tail}\n",
                    side(cells, cols, false),
                    side(cells, cols, true)
                )
            };
            let own = rule(&cells, cols);
            let backwards: Vec<_> = cells.iter().rev().copied().collect();
            let across: Vec<_> =
                (0..rows * cols).map(|at| cells[at % rows * cols + at / rows]).collect();
            text += &match twin {
                0 => format!("move {own}"),
                1 => format!("{} {own}", self.one(&["left", "right", "move"])),
                2 => format!("left {own}right {}", other_colour(&rule(&backwards, cols))),
                3 if !is_word && ways.len() <= 7 => {
                    format!("left {own}right {}", other_colour(&rule(&across, rows)))
                }
                _ => format!("left {own}right {}", other_colour(&own)),
            };
        }
        if self.chance(10) {
            text += "move \".\" * k + \"X\" -> \"B\" * k + \"#\" for k in 1..cols if k < 3 and has(\"O\")\n";
        }
        if self.chance(10) {
            text += &format!("where not ({})\n", self.one(&CONDITIONS));
        }
        text
    }

    fn header(is_word: bool) -> String {
        let shape = if is_word { "word \".XOB\"" } else { "board \"X#.BO\"" };
        let beside = "let beside(i, j, it) = cell(i, j - 1) == it or cell(i, j + 1) == it";
        format!("game g\n{shape}\n{beside}\n")
    }

    /// Rules where the last move decides.
    pub fn plain_rules(&mut self, is_word: bool) -> String {
        let mut text = Self::header(is_word) + &self.moves(is_word);
        if self.chance(8) {
            text += &format!("ends when {}\n", self.one(&CONDITIONS));
        }
        text
    }

    /// Rules with goals or draws.
    pub fn contest_rules(&mut self, is_word: bool) -> String {
        let mut text = Self::header(is_word) + &self.moves(is_word);
        for _ in 0..self.0.u32(..3) {
            let (condition, result) = (self.one(&CONDITIONS), self.one(&["wins", "loses"]));
            let twin = other_colour(condition);
            text += &match self.0.u32(..9) {
                0 => format!("draw when {condition}\n"),
                1 => format!("mover {result} when {condition}\n"),
                2 => format!("left {result} when {condition}\n"),
                3 => format!("ends when {condition} or {twin}\n"),
                4 => format!("right {result} when stuck and {condition}\n"),
                _ => format!("left {result} when {condition}\nright {result} when {twin}\n"),
            };
        }
        text += self.one(&[
            "draw when stuck\n",
            "mover loses when stuck\n",
            "left wins when stuck\n",
            "",
        ]);
        text + self.one(&["draw when endless\n", "draw when endless\n", "draw when false\n"])
    }

    /// Rules where stones are put down to make lines.
    pub fn line_rules(&mut self) -> String {
        let puts = [
            "\".\" -> \"X\"",
            "\".\" -> \"X\"",
            "\".\" -> \"X\"",
            "\".|[XOB#]\" -> \"X|?\"",
            "\".|[XO#]\" -> \"X|?\"",
            "\"[XOB#].\" -> \"?X\"",
            "\".[X#]\" -> \"X?\" turned",
            "\"..\" -> \"X?\" turned",
            "\"[.O].\" -> \"?X\" any way",
            "\".\" -> \"X\" at (r, c) if r + c != 3",
        ];
        let lines = [
            "\"XXX\" any way",
            "\"XXX\" turned",
            "\"XX\" diagonally",
            "\"XX|X?\" turned",
            "\"X?X\"",
            "\"XX|XX\"",
        ];
        let (put, line) = (self.one(&puts), self.one(&lines));
        let theirs = |random: &mut Self, own, all| {
            other_colour(if random.chance(4) { random.one(all) } else { own })
        };
        let (their_put, their_line) = (theirs(self, put, &puts), theirs(self, line, &lines));
        let endings = match (self.0.u32(..6), self.one(&["wins", "wins", "wins", "loses"])) {
            (0, result) => format!("mover {result} when has({line}) or has({their_line})"),
            (1, result) => format!("left {result} when has({line})"),
            (_, result) => {
                format!("left {result} when has({line})\nright {result} when has({their_line})")
            }
        };
        let stuck = self.one(&[
            "draw when stuck",
            "draw when stuck",
            "draw when stuck",
            "draw when not has(\".\")",
            "",
            "mover loses when stuck",
        ]);
        format!("{}left {put}\nright {their_put}\n{endings}\n{stuck}\n", Self::header(false))
    }
}
