//! `solve`: who wins a position, by which move, and why.

mod line;
mod nim_sum;
mod principles;
mod why;
mod working;
mod write;

use grundy_core::{Budget, Error, Player, Result};
use grundy_search::Wanted;
use grundy_walk::Verdict;

use crate::analysis::{Analyst, Finding};
use crate::position::{Figure, Position, PositionMove};
use crate::{Answer, Engine, Move, PositionType, Request};
pub(super) use principles::Principles;

/// How it goes when one player moves first.
#[derive(Clone)]
struct Start {
    player: Player,
    finding: Finding,
    /// The moves that keep the verdict, unless it is a loss, and each as it is written.
    made: Vec<PositionMove>,
    moves: Vec<Move>,
    /// If it was asked for. A draw that may go on for ever has none.
    length: Option<Option<u32>>,
    line: Option<line::Line>,
}

struct Starts {
    position: Position,
    text: String,
    is_impartial: bool,
    /// Left's and Right's, or only that of `--first`.
    each: Vec<Start>,
}

struct Solved {
    starts: Starts,
    to_move: Option<Player>,
    figure: Figure,
    reasons: why::Reasons,
    working: Option<working::Working>,
    /// It is shown in place of the working. JSON has both.
    principles: Option<Principles>,
}

pub(crate) fn answer(engine: &mut Engine, request: &Request, budget: &Budget) -> Result<Answer> {
    let (position, to_move) = engine.position(request, budget)?;
    let analyst = &mut engine.analyst(budget);
    let close = request.checkpoint.as_ref().map(|path| {
        let close = match request.length {
            true => None,
            false => {
                position.ask_each_kind(|part| part.keep_checkpoint(&position, path, analyst))?
            }
        };
        close.ok_or_else(|| {
            Error::bad_input(
                "`solve` keeps a checkpoint only for boards whose play ends, and not for \
                 --length; if they can be added, only in normal play",
            )
            .with_help("leave out --checkpoint")
        })
    });
    let close = close.transpose()?;
    let starts = Starts::find(position, request, analyst);
    close.iter().try_for_each(|close| close(analyst.tables))?;
    let starts = starts?;
    let reasons = why::reasons(&starts, analyst)?;
    let principles = request.explain.then(|| Principles::of(&starts.position, analyst));
    let principles = principles.transpose()?.flatten();
    let working = match request.explain.then(|| working::Working::of(&starts.position, analyst)) {
        Some(Err(error)) if error.is_limit() && principles.is_some() => None,
        working => working.transpose()?,
    };
    let figure = starts.figure(analyst)?;
    let summary = starts.summary();
    Ok(Answer::new(summary, Solved { starts, to_move, figure, reasons, working, principles }))
}

impl Starts {
    fn find(position: Position, request: &Request, analyst: &mut Analyst) -> Result<Self> {
        let text = position.text(analyst.arena, analyst.budget)?;
        let (is_impartial, mut each) = (position.is_impartial(), Vec::<Start>::new());
        for player in request.first.map_or(Player::BOTH.to_vec(), |first| vec![first]) {
            each.push(match each.first() {
                Some(left) if is_impartial => Start { player, ..left.clone() },
                _ => Start::find(&position, player, request, analyst)?,
            });
        }
        Ok(Self { position, text, is_impartial, each })
    }

    fn of(&self, player: Player) -> Option<&Start> {
        self.each.iter().find(|start| start.player == player)
    }

    fn position_type(&self) -> Option<PositionType> {
        let [left, right] = &self.each[..] else { return None };
        Some(PositionType::new(left.verdict(), right.verdict()))
    }

    /// Those that differ: of an impartial game, one.
    fn distinct(&self) -> &[Start] {
        if self.is_impartial { &self.each[..1] } else { &self.each }
    }

    /// The position's picture. Where moves are cells, those that were found are marked.
    fn figure(&self, analyst: &mut Analyst) -> Result<Figure> {
        let cells = |player| {
            self.of(player).into_iter().flat_map(|start| &start.made).flat_map(|made| &made.cells)
        };
        let mark = |&cell: &usize| match Player::BOTH
            .map(|player| cells(player).any(|&own| own == cell))
        {
            [left, right] if left == right || self.each.len() == 1 => (cell, '*'),
            [left, _] => (cell, if left { 'L' } else { 'R' }),
        };
        let marked =
            self.position.lone().filter(|part| part.is_played_by_cell()).and_then(|part| {
                part.picture(
                    &Player::BOTH.into_iter().flat_map(cells).map(mark).collect::<Vec<_>>(),
                )
            });
        marked.map_or_else(
            || self.position.figure(analyst.arena, analyst.budget),
            |marked| Ok(marked.into()),
        )
    }
}

impl Start {
    fn find(
        position: &Position,
        player: Player,
        request: &Request,
        analyst: &mut Analyst,
    ) -> Result<Self> {
        let finding = analyst.judge(position, player)?;
        let length = request.length.then(|| analyst.length(position, player)).transpose()?;
        // In an endless game, the quickest move comes first unasked.
        let is_sorted = request.length && !position.may_be_endless();
        let wanted = if request.all_moves || is_sorted { Wanted::All } else { Wanted::One };
        let mut made = analyst.best_moves(position, player, &finding, wanted)?;
        if is_sorted {
            made = analyst.sort_by_length(position, player, made)?;
            made.truncate(if request.all_moves { usize::MAX } else { 1 });
        }
        let moves = made.iter().map(|one| Move::of(one, analyst.arena, analyst.budget));
        let moves = moves.collect::<Result<_>>()?;
        let line = request
            .line
            .then(|| line::Line::of(position, (player, made.first()), request.length, analyst));
        Ok(Self { player, finding, moves, length, line: line.transpose()?, made })
    }

    fn verdict(&self) -> Verdict {
        self.finding.verdict
    }
}
