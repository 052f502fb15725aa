//! Pairings that block goals: a pattern of pairs that repeats, with one in every goal.

use grundy_core::{Player, effort};
use grundy_expr::Env;
use grundy_expr::term::Offset;
use grundy_kernel::boards::{Argument, Blocking, BoardModel, CELL, Case, Filling, Pairs};
use grundy_kernel::{Checked, Decider};
use grundy_logic::Formula;
use grundy_rulebook::Winner;

use super::layouts::repeating;
use super::{Survey, passable};

const PERIODS: [usize; 6] = [1, 2, 3, 4, 6, 8];
/// A goal is seen only as far as this from its first cell.
const REACH: i64 = 12;
/// Partners are at most so many rows and columns apart.
const WIDEST_PAIR: i64 = 2;
/// The choices that are looked at, for each period.
const MOST_WORK: usize = 3_000_000;

/// The cells that a goal needs, from its first.
type Shape = Vec<Offset>;

impl Survey<'_> {
    pub(super) fn try_blocking(&mut self, filling: Filling, decider: &mut Decider) -> Checked {
        let model = self.model;
        let Some((full, goals)) = model.ends().split_last() else { return Ok(()) };
        let mut known: Option<(Vec<Shape>, Option<Pairs>)> = None;
        for blocker in [Player::Right, Player::Left] {
            let wins = full.winner == Winner::Player(blocker);
            if !wins && full.winner != Winner::Nobody || model.played().unset().next().is_some() {
                continue;
            }
            let theirs = goals.iter().filter(|end| end.winner != Winner::Player(blocker));
            let mut shapes: Vec<Shape> = theirs
                .filter_map(|end| shape(end.case.as_ref()?, filling, blocker, model))
                .collect();
            shapes.sort();
            shapes.dedup();
            if known.as_ref().is_none_or(|known| known.0 != shapes) {
                let pairs = pattern(&shapes, model.is_word())?;
                known = Some((shapes, pairs));
            }
            if let Some((_, Some(pairs))) = known.clone() {
                let blocking = Blocking { filling, blocker, pairs, wins };
                passable(self.consider(Argument::Blocking(blocking), decider))?;
            }
        }
        Ok(())
    }
}

/// Unless it needs none of the other's stones, or does not lie on a large board.
fn shape(goal: &Case, filling: Filling, blocker: Player, model: &BoardModel) -> Option<Shape> {
    let (mut env, middle) = (Env::new(), 4 * REACH);
    model.names().iter().for_each(|side| env.set(side, 2 * middle as u32));
    goal.names.iter().for_each(|name| env.set(name, middle as u32));
    let shift =
        goal.frame.as_ref().and_then(|it| i64::try_from(it.shift.evaluate(&env).ok()?).ok());
    let near = || (-REACH..=REACH).map(|at| middle - shift.unwrap_or(0) + at);
    let mut cells = Vec::new();
    for (row, col) in near().flat_map(|row| near().map(move |col| (row, col))) {
        env.set(CELL[0], row.max(0) as u32);
        env.set(CELL[1], col.max(0) as u32);
        if holds(&goal.forbids(filling.stones[blocker as usize]), &env) {
            cells.push((row, col));
        }
    }
    let (top, left) = *cells.first()?;
    let lies = !model.is_word() || cells.iter().all(|it| it.0 == top);
    lies.then(|| cells.iter().map(|(row, col)| (row - top, col - left)).collect())
}

fn holds(formula: &Formula, env: &Env) -> bool {
    match formula {
        Formula::Holds(condition) => condition.holds(env) == Ok(true),
        Formula::Or(all) => all.iter().any(|it| holds(it, env)),
        _ => false,
    }
}

fn pattern(shapes: &[Shape], is_word: bool) -> Checked<Option<Pairs>> {
    let mut periods: Vec<_> =
        PERIODS.iter().flat_map(|&rows| PERIODS.map(|cols| (rows, cols))).collect();
    periods.retain(|&(rows, _)| !shapes.is_empty() && (rows == 1 || !is_word));
    periods.sort_by_key(|(rows, cols)| rows * cols);
    for period in periods {
        let mut torus = Torus::new(shapes, period);
        if torus.fill(period.0 * period.1 / 2)? {
            return Ok(Some(repeating(period, &torus.ways)));
        }
    }
    Ok(None)
}

/// One period of the board, whose opposite edges are joined.
struct Torus {
    choices: Vec<Choice>,
    /// For each place of each shape, the choices that block it, and how many of them are made.
    goals: Vec<(Vec<usize>, usize)>,
    ways: Vec<Option<Offset>>,
    /// The most goals that one choice blocks.
    best: usize,
    work: usize,
}

struct Choice {
    cells: [usize; 2],
    way: Offset,
    blocks: Vec<usize>,
}

impl Torus {
    fn new(shapes: &[Shape], (rows, cols): (usize, usize)) -> Self {
        let area = rows * cols;
        let moved = |cell: usize, (down, right): Offset| {
            let row = ((cell / cols) as i64 + down).rem_euclid(rows as i64);
            row as usize * cols + ((cell % cols) as i64 + right).rem_euclid(cols as i64) as usize
        };
        let near = || -WIDEST_PAIR..=WIDEST_PAIR;
        let mut ways: Vec<Offset> =
            near().flat_map(|down| near().map(move |right| (down, right))).collect();
        ways.retain(|&way| way > (0, 0) && moved(0, way) != 0);
        ways.sort_by_key(|it| it.0.abs() + it.1.abs());
        let (mut choices, mut goals) = (Vec::new(), vec![(Vec::new(), 0); shapes.len() * area]);
        for (way, cell) in ways.into_iter().flat_map(|way| (0..area).map(move |cell| (way, cell))) {
            let mut blocks = Vec::new();
            for (at, shape) in shapes.iter().enumerate() {
                let firsts =
                    shape.iter().filter(|it| shape.contains(&(it.0 + way.0, it.1 + way.1)));
                blocks.extend(firsts.map(|first| at * area + moved(cell, (-first.0, -first.1))));
            }
            blocks.sort_unstable();
            blocks.dedup();
            blocks.iter().for_each(|&goal| goals[goal].0.push(choices.len()));
            choices.push(Choice { cells: [cell, moved(cell, way)], way, blocks });
        }
        let best = choices.iter().map(|it| it.blocks.len()).max().unwrap_or(0);
        Self { choices, goals, ways: vec![None; area], best, work: 0 }
    }

    /// Blocks the goals that are open with at most so many more pairs, the hardest goal first.
    fn fill(&mut self, pairs: usize) -> Checked<bool> {
        let is_open = |goal: &&usize| self.goals[**goal].1 == 0;
        let open = self.goals.iter().filter(|goal| goal.1 == 0);
        let Some(spare) = (pairs * self.best).checked_sub(open.clone().count()) else {
            return Ok(false);
        };
        let is_fit = |choice: &Choice| {
            choice.blocks.len() + spare >= self.best
                && choice.cells.iter().all(|&cell| self.ways[cell].is_none())
                && choice.blocks.iter().filter(is_open).count() + spare >= self.best
        };
        let are_fit: Vec<bool> = self.choices.iter().map(is_fit).collect();
        let hardest = open.min_by_key(|goal| goal.0.iter().filter(|&&it| are_fit[it]).count());
        let Some((hardest, _)) = hardest.cloned() else { return Ok(true) };
        self.work += self.choices.len();
        effort::spend(self.choices.len() as u64 * 8)?;
        for at in hardest.into_iter().filter(|&at| are_fit[at]) {
            self.choose(at, true);
            if self.work < MOST_WORK && self.fill(pairs - 1)? {
                return Ok(true);
            }
            self.choose(at, false);
        }
        Ok(false)
    }

    fn choose(&mut self, at: usize, is_made: bool) {
        let Choice { cells, way, blocks } = &self.choices[at];
        self.ways[cells[0]] = is_made.then_some(*way);
        self.ways[cells[1]] = is_made.then_some((-way.0, -way.1));
        for &goal in blocks {
            let made = &mut self.goals[goal].1;
            *made = if is_made { *made + 1 } else { *made - 1 };
        }
    }
}
