//! The start of a board with too many cells to be written out. Only a theorem can judge it.

use std::sync::Arc;

use grundy_core::{Budget, Error, Player, Result};
use grundy_expr::arithmetic::numeral;
use grundy_expr::term::Cells;
use grundy_expr::{Argument, Env};
use grundy_kernel::boards;
use grundy_search::Wanted;
use grundy_values::Arena;
use num_bigint::BigInt;
use num_traits::Signed;

use super::{BookGame, mirrored, paired};
use crate::analysis::{Analyst, Basis, Finding, Reason, Valued};
use crate::part::{Part, PartMove, PartMoves, Playable};
use crate::position::Position;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Vast {
    of: Arc<BookGame>,
    /// Rows and columns, or the length of a word.
    sides: Vec<BigInt>,
}

fn too_large() -> Error {
    Error::unsettled(format!("a board, a word or a pattern may have at most {} cells", Cells::MOST))
}

impl Vast {
    /// If `given` are the sides of such a board, and the last move decides the game.
    pub fn read(of: &Arc<BookGame>, given: &[Argument]) -> Option<Part> {
        let book = of.game.book();
        let count = if book.board()?.is_word { 1 } else { 2 };
        let side =
            |it: &Argument| it.number().ok().filter(|side| side.is_positive() && !it.is_text());
        let sides = given.iter().map(side).collect::<Option<Vec<_>>>()?;
        let is_vast = sides.len() == count && sides.iter().product::<BigInt>() > Cells::MOST.into();
        (is_vast && !book.has_goals() && !book.is_endless)
            .then(|| Part::new(Self { of: of.clone(), sides }))
    }

    /// Whether `mover` wins moving first, and by which strategy.
    fn judged(&self, mover: Player, analyst: &mut Analyst) -> Result<(bool, ByTheorem)> {
        let theorem = mirrored::theorem(&self.of, analyst)?.ok_or_else(too_large)?;
        let (model, role) =
            (theorem.game(), if self.of.is_negated { mover.opponent() } else { mover });
        let sizes = Env::of(model.names(), &self.sides);
        for (piece, argument) in theorem.statement().pieces.iter().zip(theorem.certificate()) {
            let (winner, opens, method, told) = match argument {
                boards::Argument::Mirror(it) => {
                    let told = grundy_prose::boards::strategy(it, model);
                    (it.copier, it.opening.is_some(), "a mirror strategy", told)
                }
                _ if let Some(strategy) = paired::strategy(argument, &self.of) => strategy,
                _ => continue,
            };
            if (self.of.is_impartial || (winner == role) == opens)
                && model.domain().holds(&sizes)?
                && piece.sizes.holds(&sizes)?
            {
                return Ok((opens, ByTheorem(told, method)));
            }
        }
        Err(too_large())
    }
}

impl Playable for Vast {
    fn text(&self, _: &mut Arena, _: &Budget) -> Result<String> {
        Ok(self.of.twisted(
            self.of.game.call(&self.of.spelling, self.sides.iter().map(numeral).collect()),
        ))
    }

    fn moves(&self, _: Player, _: &mut Arena, _: &Budget) -> Result<PartMoves> {
        Err(too_large())
    }

    fn is_impartial(&self) -> bool {
        self.of.is_impartial
    }

    fn is_negated(&self) -> bool {
        self.of.is_negated
    }

    fn shortcut(
        &self,
        sum: &Position,
        mover: Player,
        analyst: &mut Analyst,
    ) -> Result<Option<Finding>> {
        if sum.misere || sum.lone().is_none() {
            return Ok(None);
        }
        let (wins, strategy) = self.judged(mover, analyst)?;
        Ok(Some(Finding::new(wins, strategy)))
    }

    fn value(&self, analyst: &mut Analyst) -> Result<Option<Valued>> {
        for mover in Player::BOTH {
            if self.judged(mover, analyst)?.0 {
                return Err(too_large());
            }
        }
        Ok(Some(Valued { value: analyst.arena.nimber(0_u32), is_by_theorem: true }))
    }
}

/// The strategy, in marked words, and its kind.
struct ByTheorem(String, &'static str);

impl Basis for ByTheorem {
    /// What a move leaves cannot be written, so the reason tells the move.
    fn winning_moves(
        &self,
        _: &Position,
        _: Player,
        wanted: Wanted,
        _: &mut Analyst,
    ) -> Result<Vec<(usize, PartMove)>> {
        if wanted == Wanted::One { Ok(Vec::new()) } else { Err(too_large()) }
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        let told = format!("The winner's strategy is to {}.", self.0);
        let sentences = vec![grundy_document::Document::default().paragraph(told).to_plain()];
        Ok(Reason::Argument { method: self.1.to_owned(), sentences })
    }
}
