//! Large boards, by the theorems about pairings and safe cells.

use grundy_core::{Player, Result};
use grundy_expr::Env;
use grundy_expr::term::Cells;
use grundy_kernel::boards::{Argument, BoardModel};
use grundy_kernel::{Checked, Refusal};
use grundy_prove::boards::BoardTheorem;
use grundy_rulebook::State;
use grundy_search::Board;
use grundy_walk::Verdict;

use super::large::Known;
use super::part::BookPart;
use super::{BookGame, mirrored};
use crate::analysis::{Analyst, Basis, Finding, Reason, Reply};
use crate::part::{Part, PartMove};
use crate::position::Position;

const PAIRING: (&str, &str) = (
    "a pairing strategy",
    "Each empty cell that the loser can reach is paired with another, one move away. The winner \
     always steps to the partner, and so is never stuck",
);
const ONWARD: (&str, &str) = (
    "safe cells",
    "The winner always takes the token to a safe cell, from which the loser can reach none",
);
const BLOCKING: (&str, &str) = (
    "a pairing strategy",
    "The cells can be paired so that every goal holds a pair. Whoever answers each stone on its \
     partner keeps the other from every goal",
);

struct Paired {
    /// The method, and why it works.
    words: (&'static str, &'static str),
    spelling: String,
    /// One that keeps the verdict.
    made: Option<PartMove>,
}

/// What `theorem` says of `part`, whose cells are `board`. In a negative, `mover` has the other
/// `role` in the rules.
pub(super) fn finding(
    theorem: &BoardTheorem,
    (known, part): (&Known, &Part),
    board: &Cells,
    (mover, role): (Player, Player),
) -> Result<Option<Finding>> {
    let (model, of, state) = (theorem.game(), &known.of, State::Cells(board.clone()));
    let sizes = Env::of(&["rows", "cols"], &[board.rows, board.cols]);
    let mut arguments = Vec::new();
    for (piece, argument) in theorem.statement().pieces.iter().zip(theorem.certificate()) {
        let is_mirror = matches!(argument, Argument::Mirror(_));
        if !is_mirror && model.domain().holds(&sizes)? && piece.sizes.holds(&sizes)? {
            arguments.push(argument);
        }
    }
    if arguments.is_empty() || of.game.ending(&state, role)?.is_some() {
        return Ok(None);
    }
    let found = match by_token(&arguments, (model, &sizes), of, board, role) {
        Ok(None) => by_blocking(&arguments, &sizes, board, role),
        found => found,
    };
    let (verdict, words, after) = match found {
        Ok(Some(found)) => found,
        Err(Refusal::Stopped(error)) => return Err(error),
        _ => return Ok(None),
    };
    let made = match (after, part.downcast::<BookPart>(), part.downcast::<Board>()) {
        (Some(after), Some(part), _) => Some(part.move_leaving(vec![after])),
        (Some(after), _, Some(board)) => {
            let (wanted, mut moves) = (known.part(&after)?, board.moves(mover)?.into_iter());
            moves.find(|made| wanted.downcast() == Some(&made.to)).map(PartMove::from)
        }
        _ => None,
    };
    let basis = Paired { words, spelling: of.subject(), made };
    Ok(Some(Finding { verdict, basis: std::sync::Arc::new(basis) }))
}

/// The blocker's answer on a large board, where looking ahead for goals would take too long.
pub(super) fn reply(sum: &Position, mover: Player, analyst: &mut Analyst) -> Result<Option<Reply>> {
    let finding = match sum.endings().map(|_| mirrored::finding(sum, mover, analyst)) {
        Some(Ok(Some(finding))) => finding,
        Some(Err(error)) if !error.is_limit() => return Err(error),
        _ => return Ok(None),
    };
    let Some((index, made)) = finding.basis.known_move() else { return Ok(None) };
    let made = sum.making(index, made, analyst.arena, analyst.budget)?;
    Ok(Some(Reply { made, prospect: Some(finding.verdict) }))
}

/// Of an argument about a token: who wins, whether moving first, the method, and what to do.
pub(super) fn strategy(
    argument: &Argument,
    of: &BookGame,
) -> Option<(Player, bool, &'static str, String)> {
    let (winner, opens, method, place) = match argument {
        Argument::Pairing(it) => (it.winner, it.opens, PAIRING.0, "the partner of its cell"),
        Argument::Onward(it) => (it.winner, it.opens, ONWARD.0, "a safe cell"),
        _ => return None,
    };
    let told = format!("take the token to {place}, as `grundy prove {}` shows", of.subject());
    Some((winner, opens, method, told))
}

type Found = Checked<Option<(Verdict, (&'static str, &'static str), Option<State>)>>;

fn by_token(
    arguments: &[&Argument],
    (model, sizes): (&BoardModel, &Env),
    of: &BookGame,
    board: &Cells,
    mover: Player,
) -> Found {
    for argument in arguments {
        type Test<'a> = Box<dyn Fn(&Cells) -> Checked<bool> + 'a>;
        let (winner, words, is_balanced): (_, _, Test) = match argument {
            Argument::Pairing(pairing) => {
                let laid = pairing.laid((board.rows, board.cols), sizes, model)?;
                (pairing.winner, PAIRING, Box::new(move |it| Ok(laid.is_balanced(it))))
            }
            Argument::Onward(onward) => {
                (onward.winner, ONWARD, Box::new(|it| onward.is_balanced(it, sizes)))
            }
            _ => continue,
        };
        if (of.is_impartial || winner != mover) && is_balanced(board)? {
            return Ok(Some((Verdict::Loss, words, None)));
        }
        if of.is_impartial || winner == mover {
            for option in of.game.options(&State::Cells(board.clone()), mover, usize::MAX)?.concat()
            {
                if option.cells().map_or(Ok(false), &is_balanced)?
                    && of
                        .game
                        .ending(&option, mover.opponent())?
                        .is_none_or(|it| it == Verdict::Loss)
                {
                    return Ok(Some((Verdict::Win, words, Some(option))));
                }
            }
        }
    }
    Ok(None)
}

fn by_blocking(arguments: &[&Argument], sizes: &Env, board: &Cells, mover: Player) -> Found {
    let (mut after, mut is_held_off) = (None, false);
    for argument in arguments {
        let Argument::Blocking(blocking) = argument else { continue };
        let Some(owed) = blocking.owed(board, sizes)? else { continue };
        if blocking.blocker != mover && owed.is_empty() {
            if blocking.wins {
                return Ok(Some((Verdict::Loss, BLOCKING, None)));
            }
            is_held_off = true;
        } else if blocking.blocker == mover && owed.len() <= 1 {
            let mut letters = board.letters.to_vec();
            let any = || letters.iter().position(|&it| it == blocking.filling.empty);
            let Some(cell) = owed.first().copied().or_else(any) else { continue };
            letters[cell] = blocking.filling.stones[mover as usize];
            after = Some(State::Cells(Cells { letters: letters.into(), ..board.clone() }));
            if blocking.wins {
                return Ok(Some((Verdict::Win, BLOCKING, after)));
            }
        }
    }
    Ok((is_held_off && after.is_some()).then_some((Verdict::Draw, BLOCKING, after)))
}

impl Basis for Paired {
    fn known_move(&self) -> Option<(usize, PartMove)> {
        Some((0, self.made.clone()?))
    }

    fn reason(&self, _: &Position) -> Result<Reason> {
        let sentences = vec![format!("{} (`grundy prove {}`).", self.words.1, self.spelling)];
        Ok(Reason::Argument { method: self.words.0.to_owned(), sentences })
    }
}
