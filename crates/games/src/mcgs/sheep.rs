//! Battle Sheep. Herds stand on the cells of a Hex board: Left's as positive numbers, and
//! Right's as negative ones. A move sends some of a herd, but not all, as far as they can go
//! in a straight line over empty cells. Whoever cannot move loses.
//!
//! `mcgs-sheep("2 0 -2")` is ∗. A rule file cannot say this game, since its cells hold numbers.

use grundy_core::text::count;
use grundy_core::{Error, Player, Result};
use grundy_search::{Board, BoardMove, Bounds, Judgement, Ruleset};

use crate::Entry;
use crate::call::Call;
use crate::grid::{cell_name, own_first};

pub const ENTRY: Entry = Entry {
    name: "mcgs-sheep",
    rules: "Battle Sheep: send part of one of your herds as far as it can go in a straight line, \
            on the cells of a Hex board. Left's herds are positive, and Right's negative.",
    takes: "rows of numbers, with `|` between the rows",
    example: "mcgs-sheep(\"3 0 0|0 0 -3\")",
    is_impartial: false,
    on_grids: None,
    constructor: build,
};

const MOST_CELLS: usize = 4096;
const STEPS: [(isize, isize); 6] = [(-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1)];
/// A lone sheep never moves, so it serves as a wall.
const WALL: i8 = 1;

#[derive(PartialEq)]
struct Sheep;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Pasture {
    cols: usize,
    herds: Box<[i8]>,
}

fn build(call: &Call) -> Result<Board> {
    let text = call.text().ok_or_else(|| call.misfit())?;
    let fault = |message: String| call.explained(Error::bad_input(message)).at(text.span);
    let herd = |word: &str| {
        let size = word.replace('−', "-").parse().ok().filter(|&size| size != i8::MIN);
        size.ok_or_else(|| {
            fault(format!("`{}` is not a herd of at most 127 sheep", word.escape_debug()))
        })
    };
    let mut rows: Vec<Vec<i8>> = Vec::new();
    for line in text.text.split('|') {
        let words = line.split(|letter: char| letter == ',' || letter.is_whitespace());
        rows.push(words.filter(|word| !word.is_empty()).map(herd).collect::<Result<_>>()?);
    }
    rows.retain(|row| !row.is_empty());
    let cols = rows.first().map_or(1, Vec::len);
    if let Some(at) = rows.iter().position(|row| row.len() != cols) {
        let cells = count(rows[at].len(), "cell");
        return Err(fault(format!("row {} has {cells}, but row 1 has {cols}", at + 1)));
    }
    if rows.len() * cols > MOST_CELLS {
        return Err(Error::unsettled(format!("a board may have at most {MOST_CELLS} cells")));
    }
    Ok(Board::new(Sheep, Pasture { cols, herds: rows.concat().into() }))
}

impl Pasture {
    fn rows(&self) -> usize {
        self.herds.len() / self.cols
    }

    fn step(&self, at: usize, (down, across): (isize, isize)) -> Option<usize> {
        let row = (at / self.cols).checked_add_signed(down).filter(|&row| row < self.rows())?;
        let col = (at % self.cols).checked_add_signed(across).filter(|&col| col < self.cols)?;
        Some(row * self.cols + col)
    }

    fn free_step(&self, at: usize, step: (isize, isize)) -> Option<usize> {
        self.step(at, step).filter(|&to| self.herds[to] == 0)
    }

    /// The cells of `player`'s herds that can be divided.
    fn herds_of(&self, player: Player) -> impl Iterator<Item = usize> {
        let (sign, _) = own_first(player, 1, -1);
        (0..self.herds.len()).filter(move |&at| self.herds[at] * sign > 1)
    }

    /// No more moves than this are left to `player`: each makes one more herd.
    fn most_moves(&self, player: Player) -> i32 {
        self.herds_of(player).map(|at| i32::from(self.herds[at].abs()) - 1).sum()
    }

    /// Gives `emit` where each move starts and ends, and its result.
    fn each_move(&self, player: Player, mut emit: impl FnMut(usize, usize, Self)) {
        for from in self.herds_of(player) {
            for step in STEPS {
                let path = std::iter::successors(Some(from), |&at| self.free_step(at, step));
                let Some(to) = path.skip(1).last() else { continue };
                for sent in (1..self.herds[from].abs()).map(|it| it * self.herds[from].signum()) {
                    let mut after = self.clone();
                    after.herds[from] -= sent;
                    after.herds[to] = sent;
                    emit(from, to, after);
                }
            }
        }
    }

    /// These cells alone, in the least board that holds them.
    fn cut_out(&self, cells: &[usize]) -> Self {
        let range = |line: &dyn Fn(usize) -> usize| {
            let lines = cells.iter().map(|&at| line(at));
            let (least, most) = lines.fold((usize::MAX, 0), |(a, b), it| (a.min(it), b.max(it)));
            (least, most + 1 - least)
        };
        let ((top, rows), (left, cols)) =
            (range(&|at| at / self.cols), range(&|at| at % self.cols));
        let mut herds = vec![WALL; rows * cols];
        for &at in cells {
            herds[(at / self.cols - top) * cols + at % self.cols - left] = self.herds[at];
        }
        Self { cols, herds: herds.into() }
    }

    fn transposed(&self) -> Self {
        let column = |col| self.herds.iter().copied().skip(col).step_by(self.cols);
        Self { cols: self.rows().max(1), herds: (0..self.cols).flat_map(column).collect() }
    }

    fn least_by_half_turn(mut self) -> Self {
        if self.herds.iter().rev().lt(self.herds.iter()) {
            self.herds.reverse();
        }
        self
    }
}

impl Ruleset for Sheep {
    type Position = Pasture;

    fn options(&self, pasture: &Pasture, player: Player, out: &mut Vec<Pasture>) -> Result<()> {
        pasture.each_move(player, |_, _, after| out.push(after));
        Ok(())
    }

    fn moves(&self, pasture: &Pasture, player: Player) -> Result<Vec<BoardMove<Pasture>>> {
        let name = |at: usize| cell_name((at / pasture.cols) as u32, (at % pasture.cols) as u32);
        let mut moves = Vec::new();
        pasture.each_move(player, |from, to, after| {
            let words =
                format!("send {} from {} to {}", after.herds[to].abs(), name(from), name(to));
            moves.push(BoardMove { words, cells: vec![from, to], to: after });
        });
        Ok(moves)
    }

    fn text(&self, pasture: &Pasture) -> String {
        let line = |row: &[i8]| row.iter().map(i8::to_string).collect::<Vec<_>>().join(" ");
        let lines: Vec<_> = pasture.herds.chunks(pasture.cols).map(line).collect();
        format!("mcgs-sheep(\"{}\")", lines.join("|"))
    }

    fn is_impartial(&self) -> bool {
        false
    }

    /// Sheep cross only empty cells, so two herds side by side are not tied by that alone.
    fn components(&self, pasture: &Pasture, out: &mut Vec<Pasture>) -> Result<()> {
        let herds = &pasture.herds;
        let mut is_taken: Vec<bool> = herds.iter().map(|herd| herd.abs() == WALL).collect();
        for seed in (0..herds.len()).filter(|&at| herds[at] != 0) {
            if std::mem::replace(&mut is_taken[seed], true) {
                continue;
            }
            let (mut cells, mut done) = (vec![seed], 0);
            while let Some(&at) = cells.get(done) {
                done += 1;
                for to in STEPS.into_iter().filter_map(|step| pasture.step(at, step)) {
                    let is_tied = herds[at] == 0 || herds[to] == 0;
                    if is_tied && !std::mem::replace(&mut is_taken[to], true) {
                        cells.push(to);
                    }
                }
            }
            out.extend((cells.len() > 1).then(|| pasture.cut_out(&cells)));
        }
        Ok(())
    }

    /// A half turn and the mirror in the long diagonal each keep the six steps.
    fn canonical(&self, pasture: Pasture) -> Pasture {
        pasture.transposed().least_by_half_turn().min(pasture.least_by_half_turn())
    }

    fn negative(&self, pasture: &Pasture) -> Option<Pasture> {
        let exchanged = |&herd: &i8| if herd == WALL { WALL } else { -herd };
        Some(Pasture { herds: pasture.herds.iter().map(exchanged).collect(), ..*pasture })
    }

    fn size(&self, pasture: &Pasture) -> Option<u32> {
        Some(Player::BOTH.map(|player| pasture.most_moves(player).unsigned_abs()).iter().sum())
    }

    fn small_size(&self) -> Option<u32> {
        Some(3)
    }

    /// A player who can make at most n moves has no more than n free ones would give.
    fn judge(&self, pasture: &Pasture, mover: Player) -> Judgement {
        let freedom = |player| -> i32 {
            let ways =
                |at| STEPS.iter().filter(|&&step| pasture.free_step(at, step).is_some()).count();
            // Two herds have more room than one of twice the size.
            let worth = |at: usize| (256 * (i32::from(pasture.herds[at].abs()) - 1)).isqrt();
            pasture.herds_of(player).map(|at| worth(at) * ways(at) as i32).sum()
        };
        let [left, right] = Player::BOTH.map(|player| pasture.most_moves(player));
        Judgement {
            bounds: Bounds::between(-right, left),
            promise: 4 * (freedom(mover) - freedom(mover.opponent())),
        }
    }
}
