//! Patterns whose size may be open, as rectangles of cells that are alike.

use grundy_expr::term::{Datum, LetterSet, Offset, Op, Term, Type, Ways};
use grundy_expr::{Expr, Operator};
use grundy_logic::Formula;

use super::case::{CELL, Case, Frame, any_cell};
use super::guards::{MOST_CASES, TOO_MANY};
use super::terms::{Reader, is_on, small, unread};
use crate::library::Cell;
use crate::refusal::require;
use crate::{Checked, Refusal};

const UNREAD: Refusal = Refusal::Unfit("a pattern is not made of a few rectangles");

/// A row of a pattern: each cell, with how often it is repeated.
type Strip = Vec<(LetterSet, Expr)>;
/// Each row, with how often it is repeated. The last is there once, and may be empty.
type Text = Vec<(Strip, Expr)>;

struct Tile {
    set: LetterSet,
    /// Down and along, from 0.
    first: [Expr; 2],
    size: [Expr; 2],
}

pub(super) struct Tiles {
    tiles: Vec<Tile>,
    size: [Expr; 2],
}

/// Where a pattern's first cell is, and where a step down and a step along lead.
struct Laid {
    place: Cell,
    steps: [Offset; 2],
}

fn plus(a: &Expr, b: &Expr) -> Expr {
    match (small(a), small(b)) {
        (Some(a), Some(b)) => (a + b).into(),
        (Some(0), _) => b.clone(),
        _ => a.clone() + b,
    }
}

impl Laid {
    fn cell(&self, [down, along]: &[Expr; 2]) -> Cell {
        let [(a, b), (c, d)] = self.steps;
        let moved =
            |from: &Expr, x: i64, y: i64| from.clone() + down.clone() * x + along.clone() * y;
        [moved(&self.place[0], a, c), moved(&self.place[1], b, d)]
    }

    /// The first and the last cell.
    fn ends(&self, tile: &Tile) -> [Cell; 2] {
        let last = [0, 1].map(|at| tile.first[at].clone() + &tile.size[at] - 1);
        [self.cell(&tile.first), self.cell(&last)]
    }

    fn covers(&self, tile: &Tile) -> Expr {
        let [row, col] = [0, 1].map(|at| any_cell()[at].clone() - &self.place[at]);
        let towards = |(x, y): Offset| row.clone() * x + col.clone() * y;
        let inside = match self.steps {
            [(0, 0), (x, y)] => [towards((-x, y)), towards((x, 0))],
            steps => steps.map(towards),
        };
        Expr::all(inside.into_iter().zip(&tile.first).zip(&tile.size).map(|((at, first), size)| {
            at.clone().at_least(first).and(at.less_than(plus(first, size)))
        }))
    }
}

impl Reader {
    fn text(&mut self, term: &Term) -> Checked<Text> {
        let parts = &term.parts[..];
        let strip = |row: &Vec<LetterSet>| -> (Strip, Expr) {
            (row.chunk_by(|a, b| a == b).map(|run| (run[0], run.len().into())).collect(), 1.into())
        };
        match (self.known(term)?, &term.op) {
            (Some(Datum::Pattern(pattern)), _) => Ok(pattern.rows().iter().map(strip).collect()),
            (Some(Datum::Letter(letter)), _) => Ok(vec![strip(&vec![LetterSet(1 << letter)])]),
            (None, Op::Defined(instance)) => self.inside(term, |inner| inner.text(&instance.body)),
            (None, Op::Binary(Operator::Add)) => {
                let (mut first, mut second) = (self.text(&parts[0])?, self.text(&parts[1])?);
                let may_be_block = |it: &Text| it.len() > 1 && !it[it.len() - 1].0.is_empty();
                let are_blocks = may_be_block(&first) && may_be_block(&second);
                let (open, _) = first.pop().ok_or(UNREAD)?;
                if are_blocks || !open.is_empty() && second[0].1 != 1.into() {
                    return Err(UNREAD);
                }
                second[0].0.splice(..0, open);
                Ok([first, second].concat())
            }
            (None, Op::Binary(Operator::Multiply)) => {
                let counted = usize::from(parts[1].ty == Type::NUMBER);
                let (mut text, times) =
                    (self.text(&parts[1 - counted])?, self.blind(&parts[counted])?);
                self.needs.push(times.clone().at_least(0));
                let count = match &mut text[..] {
                    [(strip, _)] if strip.len() == 1 => &mut strip[0].1,
                    [(_, count), (last, _)] if last.is_empty() => count,
                    _ => return Err(UNREAD),
                };
                *count = if *count == 1.into() { times } else { count.clone() * times };
                Ok(text)
            }
            _ => Err(UNREAD),
        }
    }

    pub fn tiles(&mut self, term: &Term) -> Checked<Tiles> {
        let (mut tiles, mut top, mut widths) = (Vec::new(), Expr::from(0), Vec::new());
        for (strip, height) in self.text(term)?.into_iter().filter(|row| !row.0.is_empty()) {
            let mut left = Expr::from(0);
            for (set, width) in strip {
                let first = [top.clone(), left.clone()];
                left = plus(&left, &width);
                tiles.push(Tile { set, first, size: [height.clone(), width] });
            }
            top = plus(&top, &height);
            widths.push(left);
        }
        require(tiles.len() <= MOST_CASES, TOO_MANY)?;
        let width = widths.pop().ok_or(UNREAD)?;
        self.needs.extend(widths.into_iter().map(|other| other.equals(&width)));
        Ok(Tiles { tiles, size: [top, width] })
    }

    /// Where it is `wanted` that `pattern` fits somewhere.
    pub fn found(&mut self, pattern: &Term, ways: Ways, wanted: bool) -> Checked<Vec<Case>> {
        let pattern = self.tiles(pattern)?;
        if wanted {
            return Ok(self.laid(&pattern, None, ways)?.into_iter().map(|it| it.0).collect());
        }
        if pattern.size != [1.into(), 1.into()] || pattern.tiles.len() != 1 {
            return Err(super::terms::UNREAD);
        }
        let forbids = |letter| Expr::from(pattern.tiles[0].set.has(letter as u8)).into();
        let forbids = (0..self.letters).map(forbids).collect();
        Ok(vec![Case { forbids, looks: true, ..Case::when(Expr::from(true), self.letters) }])
    }

    /// A case for each way that `before` may lie, with the place of its first cell.
    pub fn laid(
        &mut self,
        before: &Tiles,
        after: Option<&Tiles>,
        ways: Ways,
    ) -> Checked<Vec<(Case, Cell)>> {
        let [is_row, is_column] = before.size.each_ref().map(|it| *it == 1.into());
        if let Some(after) = after {
            let is_plain = |it: &Tile| it.set == LetterSet::ANY || it.set.only().is_some();
            require(after.tiles.iter().all(is_plain), "a rule may have no value")?;
            require(is_row || self.sides[0] != 1.into(), "a rule may have no value")?;
            self.needs.extend([0, 1].map(|at| before.size[at].clone().equals(&after.size[at])));
        }
        let (mut seen, mut all) = (Vec::new(), Vec::new());
        for &(along, down) in ways.steps(if is_row { 1 } else { 2 }).map_err(unread)? {
            let felt = [(!is_row).then_some(down), (!is_column).then_some(along)];
            if !seen.contains(&felt) {
                seen.push(felt);
                all.push(self.laid_by([down, along], before, after));
            }
        }
        Ok(all)
    }

    fn laid_by(
        &mut self,
        steps: [Offset; 2],
        before: &Tiles,
        after: Option<&Tiles>,
    ) -> (Case, Cell) {
        let (names, wall) = ([self.fresh(), self.fresh()], self.wall);
        let is_inside = |tile: &Tile| !tile.set.has(wall);
        let is_certain =
            |tile: &Tile| tile.size.iter().all(|it| small(it).is_some_and(|it| it > 0));
        let first = &before.tiles[0];
        // Names are natural numbers, but the first cell may be beyond the edge.
        let shift =
            match before.tiles.iter().all(is_inside) || is_inside(first) && is_certain(first) {
                true => 0.into(),
                false => plus(&before.size[0], &before.size[1]),
            };
        let laid = Laid { place: names.each_ref().map(|name| Expr::name(name) - &shift), steps };
        let has_cells = |tile: &Tile| Expr::all(tile.size.iter().map(|it| it.clone().at_least(1)));
        let written = after.map_or(&[][..], |after| &after.tiles);
        let lies_inside =
            before.tiles.iter().chain(written).filter(|it| is_inside(it)).map(|tile| {
                let ends = laid.ends(tile).map(|end| is_on(&end, &self.sides));
                has_cells(tile).negated().or(Expr::all(ends))
            });
        let touches = before.tiles.iter().map(|tile| match is_inside(tile) {
            true => has_cells(tile).into(),
            false => Formula::exists(CELL, is_on(&any_cell(), &self.sides).and(laid.covers(tile))),
        });
        let cells = |tiles: &[Tile], test: &dyn Fn(LetterSet) -> bool| {
            Expr::any(tiles.iter().filter(|tile| test(tile.set)).map(|tile| laid.covers(tile)))
        };
        let letters = 0..self.letters as u8;
        let [height, width] = before.size.clone().map(|it| it - 1);
        let corners = [
            [0.into(), 0.into()],
            [0.into(), width.clone()],
            [height.clone(), 0.into()],
            [height, width],
        ];
        let case = Case {
            names: names.to_vec(),
            when: Formula::any(touches).and(Expr::all(lies_inside)),
            forbids: letters
                .clone()
                .map(|it| cells(&before.tiles, &|set| !set.has(it)).into())
                .collect(),
            writes: letters.map(|it| cells(written, &|set| set.only() == Some(it))).collect(),
            looks: true,
            frame: Some(Frame { place: names, shift, corners: corners.map(|it| laid.cell(&it)) }),
            line: 0,
        };
        (case, laid.place)
    }
}
