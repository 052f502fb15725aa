//! The games on grids and strips, written from their rules, a letter for each cell.

use grundy::Player;

use super::Plain;

type Cell = (i32, i32);

const ROOK: &[Cell] = &[(0, 1), (1, 0), (0, -1), (-1, 0)];
const QUEEN: &[Cell] = &[(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const HEXAGON: &[Cell] = &[(0, 1), (1, 0), (0, -1), (-1, 0), (-1, 1), (1, -1)];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub game: &'static str,
    pub rows: Vec<Vec<char>>,
}

fn step((row, col): Cell, (down, right): Cell, times: i32) -> Cell {
    (row + down * times, col + right * times)
}

impl Grid {
    fn cells(&self) -> Vec<Cell> {
        let rows = (0..).zip(&self.rows);
        rows.flat_map(|(row, letters)| (0..letters.len() as i32).map(move |col| (row, col)))
            .collect()
    }

    /// A space, off the board.
    fn at(&self, (row, col): Cell) -> char {
        *self.rows.get(row as usize).and_then(|row| row.get(col as usize)).unwrap_or(&' ')
    }

    fn with(&self, changes: &[(Cell, char)]) -> Self {
        let mut after = self.clone();
        for &((row, col), letter) in changes {
            after.rows[row as usize][col as usize] = letter;
        }
        after
    }

    fn touches(&self, cell: Cell, letter: char) -> bool {
        ROOK.iter().any(|&way| self.at(step(cell, way, 1)) == letter)
    }

    /// The cells of one letter that are joined to `start`.
    fn block(&self, start: Cell, ways: &[Cell]) -> Vec<Cell> {
        let (mut block, mut open) = (vec![start], vec![start]);
        while let Some(cell) = open.pop() {
            for next in ways.iter().map(|&way| step(cell, way, 1)) {
                if self.at(next) == self.at(start) && !block.contains(&next) {
                    block.push(next);
                    open.push(next);
                }
            }
        }
        block
    }

    fn queen_moves(&self, from: Cell) -> Vec<Cell> {
        let ray = |&way| (1..).map(move |far| step(from, way, far));
        QUEEN.iter().flat_map(|way| ray(way).take_while(|&cell| self.at(cell) == '.')).collect()
    }

    fn has_hex_chain(&self) -> bool {
        let (bottom, right) = (self.rows.len() as i32 - 1, self.rows[0].len() as i32 - 1);
        self.cells().into_iter().any(|start| match (self.at(start), start) {
            ('X', (0, _)) => self.block(start, HEXAGON).iter().any(|cell| cell.0 == bottom),
            ('O', (_, 0)) => self.block(start, HEXAGON).iter().any(|cell| cell.1 == right),
            _ => false,
        })
    }

    fn is_legal(&self) -> bool {
        let mut stones = self.cells().into_iter().filter(|&cell| "XO".contains(self.at(cell)));
        let breathes = |stone| self.block(stone, ROOK).iter().any(|&cell| self.touches(cell, '.'));
        match self.game {
            "nogo" => stones.all(breathes),
            "col" => stones.all(|stone| !self.touches(stone, self.at(stone))),
            "snort" => stones.all(|stone| self.at(stone) == 'O' || !self.touches(stone, 'O')),
            _ => true,
        }
    }

    pub fn is_a_start(&self) -> bool {
        self.is_legal() && !(self.game == "hex" && self.has_hex_chain())
    }

    fn options_at(&self, cell: Cell, player: Player) -> Vec<Self> {
        let is_left = player == Player::Left;
        let (own, other) = if is_left { ('X', 'O') } else { ('O', 'X') };
        let next = |way, times| step(cell, way, times);
        let domino = |way| {
            (self.at(next(way, 1)) == '.').then(|| self.with(&[(cell, '#'), (next(way, 1), '#')]))
        };
        let mut options = Vec::new();
        match (self.game, self.at(cell)) {
            ("domineering", '.') => options.extend(domino(if is_left { (1, 0) } else { (0, 1) })),
            ("cram", '.') => options.extend([(1, 0), (0, 1)].into_iter().flat_map(domino)),
            ("nogo" | "col" | "snort" | "hex", '.') => options.push(self.with(&[(cell, own)])),
            ("clobber", stone) if stone == own => {
                for &way in ROOK.iter().filter(|&&way| self.at(next(way, 1)) == other) {
                    options.push(self.with(&[(cell, '.'), (next(way, 1), own)]));
                }
            }
            ("amazons", stone) if stone == own => {
                for to in self.queen_moves(cell) {
                    let moved = self.with(&[(cell, '.'), (to, own)]);
                    let arrows = moved.queen_moves(to).into_iter();
                    options.extend(arrows.map(|arrow| moved.with(&[(arrow, '#')])));
                }
            }
            ("konane", stone) if stone == own => {
                for &way in ROOK {
                    let (mut after, mut far) = (self.clone(), 0);
                    while self.at(next(way, far + 1)) == other && self.at(next(way, far + 2)) == '.'
                    {
                        let [from, over, to] = [0, 1, 2].map(|more| next(way, far + more));
                        after = after.with(&[(from, '.'), (over, '.'), (to, own)]);
                        options.push(after.clone());
                        far += 2;
                    }
                }
            }
            ("toads-and-frogs", animal) if animal == if is_left { 'T' } else { 'F' } => {
                let (way, other) = if is_left { ((0, 1), 'F') } else { ((0, -1), 'T') };
                let to = next(way, if self.at(next(way, 1)) == other { 2 } else { 1 });
                if self.at(to) == '.' {
                    options.push(self.with(&[(cell, '.'), (to, animal)]));
                }
            }
            ("toppling", domino) if domino != other => {
                let (row, at) = (&self.rows[0], cell.1 as usize);
                for standing in [&row[..at], &row[at + 1..]] {
                    options.push(Self { game: self.game, rows: vec![standing.to_vec()] });
                }
            }
            ("chomp", _) if cell != (0, 0) => {
                let mut after = self.clone();
                for row in &mut after.rows[cell.0 as usize..] {
                    row.truncate(cell.1 as usize);
                }
                after.rows.retain(|row| !row.is_empty());
                options.push(after);
            }
            _ => {}
        }
        options
    }
}

impl Plain for Grid {
    fn text(&self) -> String {
        if self.game == "chomp" {
            return format!("chomp({:?})", self.rows.iter().map(Vec::len).collect::<Vec<_>>());
        }
        let lines: Vec<String> = self.rows.iter().map(String::from_iter).collect();
        format!("{}(\"{}\")", self.game, lines.join("|"))
    }

    fn options(&self, player: Player) -> Vec<Self> {
        if self.game == "hex" && self.has_hex_chain() {
            return Vec::new();
        }
        let options = self.cells().into_iter().flat_map(|cell| self.options_at(cell, player));
        options.filter(Self::is_legal).collect()
    }
}
