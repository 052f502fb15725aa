//! Boards, strips and graphs: any game that the specialists' search plays.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use grundy_calc::GameCall;
use grundy_core::{Budget, ErrorKind, Player, Result, Span};
use grundy_draw::Picture;
use grundy_games::Entry;
use grundy_kernel::LibraryGame;
use grundy_rulebook::Rulebook;
use grundy_search::{Board, BoardSolver, Sum, SumMove, ValueSolver, Wanted};
use grundy_values::Arena;

use super::rulebook::{large, mirrored};
use super::{chomp, hackenbush};
use crate::analysis::{Analyst, Basis, Finding, Tables, Valued};
use crate::family::{Family, Listing, Twist, Written};
use crate::part::{CloseCheckpoint, Part, PartMove, PartMoves, Playable, WorkedStep};
use crate::position::Position;

impl Family for &'static Entry {
    fn listing(&self) -> Listing {
        Listing::built_in(self.name, self.takes, self.rules, self.example, self.is_impartial)
    }

    fn position(
        &self,
        call: &GameCall,
        span: Span,
        twist: Twist,
        tables: &mut Tables,
    ) -> Result<Written> {
        match (self.build(&call.arguments, span), large::by_rule_file(self, call, twist, tables)) {
            (Err(error), Some(large)) if error.kind() == ErrorKind::Unsettled => Ok(large.into()),
            (board, _) => Ok(twisted(board?, twist)),
        }
    }

    fn on_grids(&self) -> Option<Arc<Rulebook>> {
        large::rules_of(self)
    }

    fn theorem(&self) -> Option<LibraryGame> {
        (self.name == chomp::NAME).then_some(LibraryGame::Chomp)
    }

    fn is_sized_as_board(&self) -> bool {
        true
    }
}

pub(super) fn twisted(board: Board, twist: Twist) -> Written {
    let board = if twist.is_negated { board.negated() } else { board };
    Part::new(if twist.is_made_impartial { board.impartial() } else { board }).into()
}

impl From<grundy_search::BoardMove<Board>> for PartMove {
    fn from(made: grundy_search::BoardMove<Board>) -> Self {
        Self { words: made.words, cells: made.cells, to: vec![Part::new(made.to)] }
    }
}

fn boards(sum: &Position) -> Vec<Board> {
    sum.parts.iter().filter_map(Part::downcast).cloned().collect()
}

impl Playable for Board {
    fn text(&self, _: &mut Arena, _: &Budget) -> Result<String> {
        Ok(self.text())
    }

    fn moves(&self, player: Player, _: &mut Arena, _: &Budget) -> Result<PartMoves> {
        Ok(Box::new(self.moves(player)?.into_iter().map(|made| Ok(made.into()))))
    }

    fn moves_at(&self, player: Player, cell: &str, _: &Budget) -> Result<Vec<PartMove>> {
        let moves = self.moves(player)?.into_iter();
        Ok(moves.filter(|made| made.words.contains(cell)).map(PartMove::from).collect())
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial()
    }

    fn options(
        &self,
        player: Player,
        _: &mut Arena,
        _: &Budget,
    ) -> Result<Box<dyn Iterator<Item = Result<Vec<Part>>>>> {
        let options = self.options(player)?.into_iter();
        Ok(Box::new(options.map(|boards| Ok(boards.into_iter().map(Part::new).collect()))))
    }

    fn shortcut(
        &self,
        sum: &Position,
        mover: Player,
        analyst: &mut Analyst,
    ) -> Result<Option<Finding>> {
        if let Some(finding) = super::rulebook::lists::finding(sum, mover, analyst)? {
            return Ok(Some(finding));
        }
        if sum.misere {
            let boards = boards(sum);
            if boards.len() < sum.parts.len() {
                return Ok(None);
            }
            let wins =
                analyst.tables.of::<BoardSolver>().wins_misere(&boards, mover, analyst.budget)?;
            return Ok(Some(Finding::new(wins, MisereSearch)));
        }
        if let Some(finding) = (sum.parts.len() == 1).then(|| chomp::finding(self)).flatten() {
            return Ok(Some(finding));
        }
        if boards(sum).iter().all(|board| hackenbush::value(board, analyst.arena).is_some()) {
            return Ok(None);
        }
        if let Some(finding) = mirrored::finding(sum, mover, analyst)? {
            return Ok(Some(finding));
        }
        let searched = with_others_as_value(sum, analyst)?;
        searched.map(|searched| search_or_add(sum, &searched, mover, analyst)).transpose()
    }

    fn value(&self, analyst: &mut Analyst) -> Result<Option<Valued>> {
        let Analyst { tables, arena, budget } = analyst;
        if let Some(value) = hackenbush::value(self, arena) {
            return Ok(Some(value.into()));
        }
        let value = match self.is_impartial() {
            true => {
                arena.nimber(tables.of::<BoardSolver>().grundy(std::slice::from_ref(self), budget)?)
            }
            false => tables.of::<ValueSolver>().value(self, arena, budget)?,
        };
        Ok(Some(value.into()))
    }

    fn keep_checkpoint(
        &self,
        sum: &Position,
        path: &Path,
        analyst: &mut Analyst,
    ) -> Result<Option<CloseCheckpoint>> {
        if sum.misere {
            return Ok(None);
        }
        let title = sum.text(analyst.arena, analyst.budget)?;
        analyst.tables.of::<BoardSolver>().keep_checkpoint(
            path,
            &title,
            &boards(sum),
            analyst.budget,
        )?;
        Ok(Some(|tables| tables.of::<BoardSolver>().close_checkpoint()))
    }

    fn picture(&self, _: &[(usize, char)]) -> Option<Picture> {
        Some(self.picture())
    }

    fn working(&self) -> Option<Vec<WorkedStep>> {
        hackenbush::working(self)
    }

    fn is_negated(&self) -> bool {
        self.is_negated()
    }
}

/// The boards of `sum`, with the other parts as one value, unless that is beyond search.
fn with_others_as_value(sum: &Position, analyst: &mut Analyst) -> Result<Option<Sum>> {
    let mut values = Vec::new();
    for part in sum.parts.iter().filter(|part| part.downcast::<Board>().is_none()) {
        let Valued { value, is_by_theorem } = analyst.part_value(part)?;
        if analyst.has_large_nimber(value) || is_by_theorem && !analyst.has_few_moves(part)? {
            return Ok(None);
        }
        values.push(value);
    }
    Ok(Some(Sum { boards: boards(sum), value: analyst.arena.sum(&values, analyst.budget)? }))
}

/// Search settles one large board, and values settle a sum of many that each
/// have few followers. Which a sum is cannot be told in advance.
fn search_or_add(
    sum: &Position,
    searched: &Sum,
    mover: Player,
    analyst: &mut Analyst,
) -> Result<Finding> {
    let search = |Analyst { tables, arena, budget }: &mut Analyst| {
        let wins = tables.of::<BoardSolver>().wins_first(searched, mover, arena, budget)?;
        Ok(Finding::new(wins, searched.clone()))
    };
    for milliseconds in [30, 1500].into_iter().filter(|_| sum.parts.len() > 1) {
        let turn = Duration::from_millis(milliseconds);
        if analyst.within(turn, |analyst| analyst.values(&sum.parts))?.is_some() {
            return analyst.judge_by_values(&sum.parts, mover);
        }
        if let Some(found) = analyst.within(10 * turn, search)? {
            return Ok(found);
        }
    }
    search(analyst)
}

/// The search in normal play.
impl Basis for Sum {
    fn winning_moves(
        &self,
        sum: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let (boards, others): (Vec<usize>, Vec<usize>) =
            (0..sum.parts.len()).partition(|&index| sum.parts[index].downcast::<Board>().is_some());
        let solver = analyst.tables.of::<BoardSolver>();
        let moves = solver.winning_moves(self, mover, wanted, analyst.arena, analyst.budget)?;
        let mut found: Vec<_> =
            moves.into_iter().map(|SumMove { index, made }| (boards[index], made.into())).collect();
        if wanted == Wanted::All || found.is_empty() {
            found.extend(analyst.by_trial(sum, others, mover, wanted)?);
        }
        found.sort_by_key(|&(index, _)| index);
        Ok(found)
    }
}

struct MisereSearch;

impl Basis for MisereSearch {
    fn winning_moves(
        &self,
        sum: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let solver = analyst.tables.of::<BoardSolver>();
        let moves = solver.winning_misere_moves(&boards(sum), mover, wanted, analyst.budget)?;
        Ok(moves.into_iter().map(|SumMove { index, made }| (index, made.into())).collect())
    }
}
