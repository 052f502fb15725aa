//! The mirror strategy.
//!
//! Take the board as the start and the opening leave it. A cell is *odd* if its letter there
//! is not the image of its partner's. Call a board *balanced* if each cell has a letter that
//! its own can become, and each cell that is not odd has the image of its partner's. The
//! hypotheses say that from a balanced board, the image of any move is legal after it, and
//! leaves a balanced board. So the copier is never stuck; and play ends.

use grundy_core::Player;
use grundy_expr::term::{Cells, Letter};
use grundy_expr::{Env, Expr};
use grundy_logic::Formula;
use grundy_rulebook::Winner;

use super::case::{CELL, Case, Instance};
use super::terms::is_letter;
use super::{BoardModel, Hypothesis, Symmetry};
use crate::refusal::require;
use crate::{Checked, Refusal};

#[derive(Clone, Debug)]
pub struct Mirror {
    pub symmetry: Symmetry,
    pub copier: Player,
    /// The copier's first move. With none, the opponent starts.
    pub opening: Option<Instance>,
    /// For each case of the opponent's moves, the copier's move that is its image.
    pub replies: Vec<Instance>,
}

impl Mirror {
    fn opening(&self, model: &BoardModel) -> Checked<Option<Case>> {
        self.opening
            .as_ref()
            .map(|it| model.instance(model.moves(self.copier), it, &[]))
            .transpose()
    }

    /// The number of the letter in a cell, after the opening.
    pub fn opened(&self, model: &BoardModel) -> Checked<Expr> {
        let writes = self.opening(model)?.into_iter().flat_map(|case| case.writes).enumerate();
        let writes = writes.filter(|(_, cells)| *cells != false.into());
        Ok(writes.fold(model.start().clone(), |old, (new, cells)| Expr::if_else(cells, new, old)))
    }

    /// The cells that need not have the image of their partner's letter.
    pub fn odd(&self, model: &BoardModel) -> Checked<Formula> {
        Ok(!self.symmetry.keeps(&self.opened(model)?, model))
    }

    pub(super) fn hypotheses(&self, model: &BoardModel) -> Checked<Vec<Hypothesis>> {
        require(!model.played().misere, "in misère play, the copier is left with the last move")?;
        let (own, theirs) = (model.moves(self.copier), model.moves(self.copier.opponent()));
        require(self.replies.len() == theirs.len(), "a move has no reply")?;
        let mut all = vec![self.symmetry.suits(model)?];
        if let Some(opening) = self.opening(model)? {
            let is_legal = opening.when.clone().and(model.fits_start(&opening));
            all.push(Hypothesis::new(is_legal, "the opening is not legal"));
        }
        for (case, reply) in theirs.iter().zip(&self.replies) {
            let reply = model.instance(own, reply, &case.names)?;
            let is_image = self.symmetry.takes(case, &reply, model);
            all.push(Hypothesis::new(is_image, "the image of a move is not a move"));
        }
        for case in theirs {
            all.push(Hypothesis::new(
                self.spares_image(case, model)?,
                "a move may spoil its own image",
            ));
        }
        for end in model.ends().iter().filter(|end| end.winner != Winner::Player(self.copier)) {
            const HURTS: &str = "an ending may go against the copier";
            let is_usual = end.winner == Winner::Mover;
            let harmless = match &end.case {
                None if is_usual => continue,
                None => return Err(Refusal::Unfit(HURTS)),
                // It may end the game only where the copier would be stuck.
                Some(ended) if is_usual => ended.always(Formula::all(own.iter().map(|case| {
                    let clash = model.letters().map(|it| ended.forbids(it).or(case.forbids(it)));
                    case.always(model.somewhere(Formula::all(clash)))
                }))),
                Some(ended) => ended.always(Expr::from(false)),
            };
            all.push(Hypothesis::new(harmless, HURTS));
        }
        all.extend(model.play_ends());
        Ok(all)
    }

    /// That after a move of `case` from a balanced board, its image is legal and balances it.
    /// The image asks of each cell what the move asked of the partner, which held; so only
    /// the cells that are written or odd are in doubt.
    fn spares_image(&self, case: &Case, model: &BoardModel) -> Checked<Formula> {
        let (symmetry, opened, odd) = (self.symmetry, self.opened(model)?, self.odd(model)?);
        let may_have = |letter: Letter| {
            let sources = model.letters().filter(|&old| model.futures(old).has(letter));
            let may = Formula::any(sources.map(|old| is_letter(&opened, old)));
            may.and(!case.forbids(letter))
        };
        let image_allows = |it| !symmetry.across(case.forbids(symmetry.letter(it)), model);
        let may_be_legal =
            model.letters().map(|it| may_have(it).and(odd.clone().or(image_allows(it))));
        let is_spared = model.letters().map(|letter| {
            let stays = Formula::all([odd.clone(), !case.written(), may_have(letter)]);
            let is_rewritten = Formula::all([
                case.writes(letter),
                !odd.clone(),
                symmetry.across(case.written(), model),
            ]);
            let agrees = symmetry.across(case.writes(symmetry.letter(letter)), model);
            case.writes(letter)
                .or(stays)
                .implies(image_allows(letter))
                .and(is_rewritten.implies(agrees))
        });
        let may_be_legal = model.everywhere(Formula::any(may_be_legal));
        Ok(case.always(may_be_legal.implies(model.everywhere(Formula::all(is_spared)))))
    }

    /// The board after the opening. `sizes` has a value for each of the model's names.
    pub fn opened_board(&self, model: &BoardModel, sizes: &Env) -> Checked<Cells> {
        let small = |number: &Expr, env: &Env| -> Checked<usize> {
            usize::try_from(number.evaluate(env)?).map_err(|_| Refusal::Unfit("it is too large"))
        };
        let (rows, cols) = (small(&model.sides()[0], sizes)?, small(&model.sides()[1], sizes)?);
        Cells::ensure_room(rows.saturating_mul(cols))?;
        let (opened, mut env) = (self.opened(model)?, sizes.clone());
        let letters = (0..rows * cols).map(|cell| {
            env.set(CELL[0], (cell / cols + 1) as u32);
            env.set(CELL[1], (cell % cols + 1) as u32);
            Ok(small(&opened, &env)? as Letter)
        });
        let (letters, wall) = (letters.collect::<Checked<_>>()?, model.alphabet().wall());
        Ok(Cells { rows, cols, letters, wall })
    }

    /// The index of the image of the cell with this index.
    pub fn partner(&self, cell: usize, board: &Cells) -> usize {
        let (row, col) = (cell / board.cols, cell % board.cols);
        let [row, col] =
            self.symmetry.flip.choose([row, col], [board.rows - 1 - row, board.cols - 1 - col]);
        row * board.cols + col
    }

    /// The first cell that keeps `board` from being balanced. With none, the copier wins it
    /// moving second, if it is legal and the hypotheses hold at its size. It has the size of
    /// `opened`, which is [`Self::opened_board`].
    pub fn unbalanced(&self, board: &Cells, opened: &Cells, model: &BoardModel) -> Option<usize> {
        (0..board.letters.len()).find(|&cell| {
            let partner = self.partner(cell, board);
            let is_kept =
                |it: &Cells| it.letters[partner] == self.symmetry.letter(it.letters[cell]);
            !model.futures(opened.letters[cell]).has(board.letters[cell])
                || is_kept(opened) && !is_kept(board)
        })
    }
}
