//! Large boards, by the theorems about mirrors: a board that is balanced is lost for the
//! copier's opponent, and one that the copier can balance is won.

use std::collections::HashMap;
use std::time::Duration;

use grundy_core::{Player, Result};
use grundy_expr::Env;
use grundy_expr::term::Cells;
use grundy_kernel::boards::{self, BoardModel, Mirror};
use grundy_kernel::{Checked, Decider, Played, Refusal};
use grundy_prove::boards::{BoardTheorem, Survey};
use grundy_rulebook::State;
use grundy_search::{Board, Sum, Wanted};
use grundy_walk::Verdict;

use super::BookGame;
use super::large::{Known, SMALL, ensure_searchable};
use super::part::BookPart;
use crate::analysis::{Analyst, Basis, Finding, Reason, Valued};
use crate::part::{Part, PartMove};
use crate::position::Position;

/// Boards of at most so many cells are left to search, even by the interpreter.
const TINY: usize = 16;
const PROVING_TIME: Duration = Duration::from_secs(4);

/// By the key of each game that has been asked about.
#[derive(Default)]
struct Theorems(HashMap<String, Option<BoardTheorem>>);

/// For one large board in normal play.
pub(in crate::games) fn finding(
    sum: &Position,
    mover: Player,
    analyst: &mut Analyst,
) -> Result<Option<Finding>> {
    let found = match (sum.lone(), sum.misere) {
        (Some(part), false) => judged(part, mover, analyst)?,
        (None, false) => return Ok(None),
        (_, true) => None,
    };
    if found.is_none() {
        sum.parts.iter().try_for_each(|part| ensure_searchable(part, analyst.tables))?;
    }
    Ok(found)
}

/// Whether each player can copy the other.
pub(super) fn is_zero(part: &BookPart, analyst: &mut Analyst) -> Result<bool> {
    let part = Part::new(part.clone());
    for mover in Player::BOTH {
        if judged(&part, mover, analyst)?.is_none_or(|it| it.verdict != Verdict::Loss) {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn value(part: &BookPart, analyst: &mut Analyst) -> Result<Option<Valued>> {
    if part.state.cells().is_none() {
        return Ok(None);
    }
    match is_zero(part, analyst)? {
        true => Ok(Some(Valued { value: analyst.arena.nimber(0_u32), is_by_theorem: true })),
        false => ensure_searchable(&Part::new(part.clone()), analyst.tables).map(|()| None),
    }
}

fn judged(part: &Part, mover: Player, analyst: &mut Analyst) -> Result<Option<Finding>> {
    if !crate::engine::IS_WHOLE {
        return Ok(None);
    }
    let (known, state, least) = match (part.downcast::<BookPart>(), part.downcast::<Board>()) {
        (Some(part), _) => (Known { of: part.of.clone(), entry: None }, part.state.clone(), TINY),
        (_, Some(board)) if let Some((known, state)) = Known::of_board(board, analyst.tables) => {
            (known, state, SMALL)
        }
        _ => return Ok(None),
    };
    let Some(cells) = state.cells().filter(|cells| cells.letters.len() > least) else {
        return Ok(None);
    };
    let Some(theorem) = theorem(&known.of, analyst)? else { return Ok(None) };
    let role = if known.of.is_negated { mover.opponent() } else { mover };
    let paired = || super::paired::finding(&theorem, (&known, part), cells, (mover, role));
    if let Some(finding) = analyst.budget.watch(paired)? {
        return Ok(Some(finding));
    }
    let outcome = analyst.budget.watch(|| by_mirror(&theorem, &known.of, cells, role))?;
    Ok(outcome.map(|(mirror, balanced)| {
        let how = grundy_prose::boards::described(mirror.symmetry, theorem.game());
        Finding::new(balanced.is_some(), Mirrored { known, how, balanced })
    }))
}

/// A mirror that settles `board`, with the move that balances it if `mover` is the copier.
fn by_mirror<'a>(
    theorem: &'a BoardTheorem,
    of: &BookGame,
    board: &Cells,
    mover: Player,
) -> Result<Option<(&'a Mirror, Option<State>)>> {
    let (model, state) = (theorem.game(), State::Cells(board.clone()));
    let sizes = Env::of(&["rows", "cols"], &[board.rows, board.cols]);
    if of.game.ending(&state, mover)?.is_some() || !model.domain().holds(&sizes)? {
        return Ok(None);
    }
    for (piece, argument) in theorem.statement().pieces.iter().zip(theorem.certificate()) {
        let boards::Argument::Mirror(mirror) = argument else { continue };
        if !piece.sizes.holds(&sizes)? {
            continue;
        }
        let Ok(opened) = mirror.opened_board(model, &sizes) else { continue };
        let may_be = |player| of.is_impartial || player == mover;
        let Some(cell) = mirror.unbalanced(board, &opened, model) else {
            if may_be(mirror.copier.opponent()) {
                return Ok(Some((mirror, None)));
            }
            continue;
        };
        let cells = [cell, mirror.partner(cell, board)];
        for option in of
            .game
            .options_changing(&state, mover, &cells)?
            .into_iter()
            .filter(|_| may_be(mirror.copier))
        {
            let is_balanced =
                option.cells().is_some_and(|it| mirror.unbalanced(it, &opened, model).is_none());
            if is_balanced && of.game.ending(&option, mover.opponent())?.is_none() {
                return Ok(Some((mirror, Some(option))));
            }
        }
    }
    Ok(None)
}

/// The mirrors and pairings of a game with every parameter set.
pub(super) fn theorem(of: &BookGame, analyst: &mut Analyst) -> Result<Option<BoardTheorem>> {
    if !crate::engine::IS_WHOLE {
        return Ok(None);
    }
    if let Some(known) = analyst.tables.of::<Theorems>().0.get(&of.key) {
        return Ok(known.clone());
    }
    let (book, settings) = (of.game.book().clone(), of.game.settings().to_vec());
    let played = Played { misere: book.misere, book, settings, shares_moves: of.game.shares_moves };
    let prove = |decider: &mut Decider| -> Checked<BoardTheorem> {
        let model = BoardModel::read(&played, decider)?;
        let mut survey = Survey::new(&model, None, decider)?;
        survey.try_pairings(decider)?;
        survey.try_mirrors(decider)?;
        survey.theorem_of(&[], decider)
    };
    let slice = analyst.budget.clone().with_time(PROVING_TIME);
    let found = slice
        .watch(|| Ok(prove(&mut Decider::new(&slice))))
        .unwrap_or_else(|limit| Err(Refusal::Stopped(limit)));
    analyst.budget.check()?;
    analyst.tables.of::<Theorems>().0.insert(of.key.clone(), found.clone().ok());
    Ok(found.ok())
}

struct Mirrored {
    known: Known,
    /// The symmetry, in marked words.
    how: String,
    /// What the winning move leaves.
    balanced: Option<State>,
}

impl Basis for Mirrored {
    fn winning_moves(
        &self,
        sum: &Position,
        mover: Player,
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        let (part, balanced) =
            (&sum.parts[0], self.balanced.as_ref().filter(|_| wanted == Wanted::One));
        let made = match (part.downcast::<BookPart>(), part.downcast::<Board>(), balanced) {
            (Some(part), _, Some(balanced)) => Some(part.move_leaving(vec![balanced.clone()])),
            (_, Some(board), Some(balanced)) => {
                let wanted = self.known.part(balanced)?;
                let mut moves = board.moves(mover)?.into_iter();
                moves.find(|made| wanted.downcast() == Some(&made.to)).map(PartMove::from)
            }
            (_, Some(board), None) => {
                return Sum::from(board.clone()).winning_moves(sum, mover, wanted, analyst);
            }
            _ => None,
        };
        made.map_or_else(|| analyst.by_trial(sum, [0], mover, wanted), |made| Ok(vec![(0, made)]))
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        let how = grundy_document::Document::default().paragraph(&self.how).to_plain();
        let lead = match self.balanced {
            Some(_) => "After that move, the winner can answer",
            None => "The second player can answer",
        };
        let sentences = vec![
            format!("{lead} every move with its image under {how}."),
            format!("So that player is never stuck (`grundy prove {}`).", self.known.of.subject()),
        ];
        Ok(Reason::Argument { method: "a mirror strategy".to_owned(), sentences })
    }
}
