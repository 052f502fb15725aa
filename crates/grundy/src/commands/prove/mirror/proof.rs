//! Putting a proposed mirror to the kernel.

use grundy_core::Player;
use grundy_english::{Form, Image};
use grundy_kernel::boards::{self as kernel, BoardModel, Flip, Mirror, Symmetry};
use grundy_kernel::{Checked, Decider, Played, Refusal};
use grundy_prose::{Report, boards as prose};
use grundy_prove::boards::{self as prover, Summary, Survey};

use super::{Copier, Proposal};
use crate::subject::Subject;

impl Proposal<'_> {
    /// The theorem that the first of `copiers` to have one gives.
    pub fn prove(&self, copiers: &[Copier], decider: &mut Decider) -> Checked<(Report, Image)> {
        let Subject { book, family, twist, .. } = self.subject;
        let rules = book.clone().or_else(|| Some((family.on_grids()?, Vec::new())));
        let (book, settings) =
            rules.ok_or(Refusal::Unfit("the prover has no rule file for this game"))?;
        let (misere, shares_moves) = (self.subject.is_misere(), twist.is_made_impartial);
        let played = Played { book, settings, misere, shares_moves };
        let model = BoardModel::read(&played, decider)?;
        let is_fit =
            self.sizes.free_names().iter().all(|it| model.names().iter().any(|name| name == it));
        if !is_fit || self.sizes.may_fail() {
            return Err(Refusal::Unfit("the prover cannot take these sizes"));
        }
        let mut first = None;
        for copier in copiers {
            match self.prove_one(copier, &model, decider) {
                Ok(report) => return Ok((report, copier.image)),
                Err(Refusal::Stopped(limit)) => return Err(limit.into()),
                Err(refusal) => _ = first.get_or_insert(refusal),
            }
        }
        Err(first.unwrap_or(Refusal::Unfit("there is no mirror")))
    }

    fn prove_one(
        &self,
        copier: &Copier,
        model: &BoardModel,
        decider: &mut Decider,
    ) -> Checked<Report> {
        let flips =
            [Flip::HalfTurn, Flip::LeftRight, Flip::TopBottom, Flip::Diagonal, Flip::OtherDiagonal];
        let letter = |shown| model.letters().find(|&it| model.alphabet().shown(it) == shown);
        let [one, other] = copier.colours.unwrap_or(['X', 'O']).map(letter);
        let exchanged = one.zip(other).filter(|_| copier.swaps).map(Into::into);
        let symmetry = Symmetry { flip: flips[copier.image as usize], exchanged };
        let sizes = kernel::with_small_factors(self.sizes.clone());
        let (mut survey, mut fault) = (Survey::new(model, None, decider)?, None);
        survey.borrow_words(&sizes, decider)?;
        for player in Player::BOTH.into_iter().take(if self.game.is_impartial { 1 } else { 2 }) {
            let mirror = prover::mirror(model, symmetry, (player, None), decider)?;
            let openings = match copier.opens {
                true => prover::openings(model, player).into_iter().map(Some).collect(),
                false => vec![None],
            };
            for opening in openings {
                let argument = kernel::Argument::Mirror(Mirror { opening, ..mirror.clone() });
                match survey.consider(argument, decider) {
                    Err(Refusal::Stopped(limit)) => return Err(limit.into()),
                    tried => fault = fault.or(tried.err()),
                }
            }
        }
        if survey.is_empty() {
            return Err(fault.unwrap_or(Refusal::Unfit("there is no opening in the centre")));
        }
        let form = Form::If(if copier.opens { "N" } else { "P" });
        if decider.follows(model.domain(), &sizes.negated()).is_ok() {
            return Err(Refusal::Unfit("no board has such sizes"));
        }
        let theorem = survey.prove(&[(form, sizes)], decider)?;
        let about = self.about(None, vec![format!("{form} {}", self.sizes)]);
        // Every size that was asked about is settled.
        let summary = Summary { claims: Vec::new(), is_partial: false, open: None };
        Ok(prose::report(&about, &theorem, (&summary, &prose::Searched::default()), decider))
    }
}
