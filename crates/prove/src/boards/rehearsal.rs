//! Trying a mirror on a few small boards, which is much quicker than deciding it.

use grundy_core::Result;
use grundy_expr::Env;
use grundy_expr::term::Cells;
use grundy_kernel::boards::{BoardModel, Mirror};
use grundy_rulebook::{Game, State};

/// The game whose unset parameters are as in `sizes`.
pub fn game_at(model: &BoardModel, sizes: &Env) -> Result<Game> {
    let played = model.played();
    let unset =
        played.unset().filter_map(|it| Some((it.name.clone(), sizes.get(&it.name)?.clone())));
    let settings: Vec<_> = played.settings.iter().cloned().chain(unset).collect();
    let mut game = Game::new(played.book.clone(), &settings)?;
    game.shares_moves = played.shares_moves;
    Ok(game)
}

/// Whether the copier can answer the opponent's first move at one of `samples`. If the opening
/// can be made at none of them, they show nothing, and it may yet work.
pub(super) fn may_work<'a>(
    mirror: &Mirror,
    model: &BoardModel,
    samples: impl Iterator<Item = &'a Env>,
) -> bool {
    let mut tried = samples.filter_map(|sizes| is_answered(mirror, model, sizes).ok()?).peekable();
    tried.peek().is_none() || tried.any(|is_answered| is_answered)
}

fn is_answered(mirror: &Mirror, model: &BoardModel, sizes: &Env) -> Result<Option<bool>> {
    let (game, Ok(opened)) = (game_at(model, sizes)?, mirror.opened_board(model, sizes)) else {
        return Ok(None);
    };
    let options =
        |state: &State, player| game.options(state, player, usize::MAX).map(|it| it.concat());
    let (start, first) = (game.start(opened.rows, opened.cols)?, State::Cells(opened.clone()));
    if mirror.opening.is_some() && !options(&start, mirror.copier)?.contains(&first) {
        return Ok(None);
    }
    for moved in options(&first, mirror.copier.opponent())? {
        let (Some(board), None) = (moved.cells(), game.ending(&moved, mirror.copier)?) else {
            continue;
        };
        let changed =
            (0..opened.letters.len()).filter(|&at| board.letters[at] != opened.letters[at]);
        let (partners, letters): (Vec<_>, Vec<_>) = changed
            .map(|at| (mirror.partner(at, board), mirror.symmetry.letter(board.letters[at])))
            .unzip();
        let is_image = |reply: &Cells| {
            partners.iter().zip(&letters).all(|(&at, &letter)| reply.letters[at] == letter)
                && mirror.unbalanced(reply, &opened, model).is_none()
        };
        let replies = game.options_changing(&moved, mirror.copier, &partners)?;
        if !replies.iter().filter_map(State::cells).any(is_image) {
            return Ok(Some(false));
        }
    }
    Ok(Some(true))
}
